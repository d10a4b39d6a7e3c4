// Left of x = 0 it keeps its material's colour, and to the right it takes its texture's times its uniform.
#include <limn/material.hlsli>

cbuffer Tint : register(b2, space3) {
    float4 tint;
};

float4 main(LimnVaryings input, bool front : SV_IsFrontFace) : SV_Target0 {
    LimnSurface surface = limn_surface(input, front);
    const float4 texel = limn_texture1.Sample(limn_texture1_sampler, input.uv01.xy);
    surface.base_color = limn_world_position(surface).x < 0 ? surface.base_color : texel.rgb * tint.rgb;
    return limn_shade(surface);
}
