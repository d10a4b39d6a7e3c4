// Wide lines and sized points for your own immediate-mode programs. Declare two more inputs, which Limn fills in:
//
//     layout(location = 0) in vec3 pos;
//     layout(location = 1) in vec3 limn_other_pos;   // after limn_other_, the name of your position
//     layout(location = 2) in vec4 limn_expansion;
//
//     gl_Position = limn_expand(limn_mvp * vec4(pos, 1), limn_mvp * vec4(limn_other_pos, 1), limn_expansion);
//
// Triangles pass through unchanged. For a point, limn_expansion.xy is the corner, from -1 to 1.
#ifndef LIMN_EXPAND_GLSL
#define LIMN_EXPAND_GLSL

#define LIMN_EXPAND_2 vec2
#define LIMN_EXPAND_4 vec4
#include <limn/expand_shared.inc>

#endif
