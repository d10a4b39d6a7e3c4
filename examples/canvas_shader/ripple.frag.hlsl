#include <limn/canvas.hlsli>

cbuffer ripple : register(b0, space3) {
    float time;
};

// Rings of light that spread from the middle of the window, and scan lines.
float4 limn_shade(limn_pixel pixel) {
    float wave = 0.5 + 0.5 * sin(length(pixel.position - float2(320, 180)) / 7 - 3 * time);
    float3 light = lerp(float3(0.45, 0.3, 1), float3(0.4, 1, 0.9), wave);
    float scan = 0.92 + 0.08 * sin(pixel.position.y * 1.57);
    return pixel.color * float4(light * scan, 1);
}
