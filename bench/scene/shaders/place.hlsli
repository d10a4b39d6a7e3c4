#include "varyings.hlsli"

cbuffer View : register(b0, space1) {
    float4x4 to_clip;
    float4 eye;
};

cbuffer Primitive : register(b1, space1) {
    float4 color_and_roughness;
    float4 rows[3 * MATRICES];
};

float3x4 matrix_at(uint index) {
    return float3x4(rows[3 * index], rows[3 * index + 1], rows[3 * index + 2]);
}

Varyings place(float3x4 to_world, float3 position, float3 normal) {
    const float3 world = mul(to_world, float4(position, 1));
    Varyings output;
    output.to_eye = eye.xyz - world;
    output.normal = mul((float3x3)to_world, normal);
    output.color_and_roughness = color_and_roughness;
    output.position = mul(to_clip, float4(world, 1));
    return output;
}
