// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef LIMN_SHADER_SHADERS_H
#define LIMN_SHADER_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader limn_shader_quad_vert;
extern const limn_shader limn_shader_solid_frag;
extern const limn_shader limn_shader_texture_frag;

LIMN_END_DECLS

#endif
