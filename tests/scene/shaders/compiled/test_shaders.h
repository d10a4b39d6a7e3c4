// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef TEST_SHADER_TEST_SHADERS_H
#define TEST_SHADER_TEST_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader test_shader_halves_frag;

LIMN_END_DECLS

#endif
