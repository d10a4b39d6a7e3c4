#version 450
#extension GL_GOOGLE_include_directive : require
#include <limn/canvas.glsl>

vec4 limn_shade(limn_pixel pixel) {
    return vec4(pixel.uv, limn_sample(pixel.texcoord).b, 1);
}
