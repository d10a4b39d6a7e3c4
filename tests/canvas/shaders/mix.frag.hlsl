#include <limn/canvas.hlsli>

Texture2D extra : register(t8, space2);
SamplerState extra_sampler : register(s8, space2);

cbuffer settings : register(b0, space3) {
    float4 scale;
};

float4 limn_shade(limn_pixel pixel) {
    return pixel.color * scale + extra.Sample(extra_sampler, pixel.uv);
}
