// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef BENCH_SHADER_SCENE_SHADERS_H
#define BENCH_SHADER_SCENE_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader bench_shader_rigid_vert;
extern const limn_shader bench_shader_skinned_vert;
extern const limn_shader bench_shader_sunlit_frag;

LIMN_END_DECLS

#endif
