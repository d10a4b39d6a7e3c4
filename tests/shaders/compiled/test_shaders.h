// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef TEST_TEST_SHADERS_H
#define TEST_TEST_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader test_flat_frag;
extern const limn_shader test_float_value_vert;
extern const limn_shader test_instanced_vert;
extern const limn_shader test_int_value_vert;
extern const limn_shader test_paint_comp;
extern const limn_shader test_plain_vert;
extern const limn_shader test_smooth_frag;
extern const limn_shader test_tinted_frag;
extern const limn_shader test_uint_value_vert;
extern const limn_shader test_wide_vert;
extern const limn_shader test_wide_glsl_vert;

LIMN_END_DECLS

#endif
