// The GLSL twin of canvas.hlsli. Include this, and define one function:
//
//     #version 450
//     #extension GL_GOOGLE_include_directive : require
//     #include <limn/canvas.glsl>
//
//     vec4 limn_shade(limn_pixel pixel) {
//         return vec4(pixel.color.a - pixel.color.rgb, pixel.color.a);
//     }
//
// Uniform blocks start at (set = 3, binding = 0), and textures of your own at (set = 2, binding = 8).
#ifndef LIMN_CANVAS_GLSL
#define LIMN_CANVAS_GLSL

#include "canvas_layout.h"

#define float2 vec2
#define float3 vec3
#define float4 vec4
#define uint2 uvec2
#define saturate(x) clamp(x, 0.0, 1.0)
#define lerp mix
#define atan2 atan
#define ddx dFdx
#define ddy dFdy
#define limn_unpack_halves unpackHalf2x16
#define LIMN_TIER LIMN_HAS_ALL
#define LIMN_HAS(features) ((LIMN_TIER & (features)) != 0u)

layout(location = 0) in vec2 limn_at;
layout(location = 1) flat in uvec2 limn_tint;
layout(location = 2) in vec2 limn_also;
layout(location = 3) flat in vec2 limn_a;
layout(location = 4) flat in vec2 limn_b;
layout(location = 5) flat in uint limn_head;
layout(location = 6) flat in uvec2 limn_clip;
layout(location = 7) in vec4 limn_vertex_shade;
layout(location = 8) flat in vec4 limn_c;
layout(location = 9) flat in vec4 limn_d;
layout(location = 10) flat in uvec2 limn_end_tint;
layout(location = 11) in vec2 limn_uv;
layout(location = 0) out vec4 limn_output;

#define LIMN_TEXTURE(slot) layout(set = 2, binding = slot) uniform sampler2D limn_texture##slot;
#define LIMN_SAMPLE(slot, texcoord) texture(limn_texture##slot, texcoord)
LIMN_TEXTURE(0) LIMN_TEXTURE(1) LIMN_TEXTURE(2) LIMN_TEXTURE(3)
LIMN_TEXTURE(4) LIMN_TEXTURE(5) LIMN_TEXTURE(6) LIMN_TEXTURE(7)

#include "canvas_item.hlsli"
#include "canvas_paint.hlsli"

#undef float2
#undef float3
#undef float4
#undef uint2
#undef saturate
#undef lerp
#undef atan2
#undef ddx
#undef ddy

// The texture of the sprite, glyph, model or layer being drawn.
vec4 limn_sample(vec2 texcoord) {
    return limn_sample_item(limn_head, texcoord);
}

vec4 limn_shade(limn_pixel pixel);

void main() {
    limn_fragment item = limn_fragment(limn_at, limn_also, limn_a, limn_b, limn_uv, limn_tint, limn_end_tint, limn_clip,
                                       limn_head, 0u, limn_vertex_shade, limn_c, limn_d);
    limn_pixel pixel;
    float coverage = limn_paint(item, gl_FragCoord.xy, pixel);
    limn_output = limn_for_target(item.head, limn_shade(pixel)) * coverage;
}

#endif
