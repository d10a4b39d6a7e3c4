// The environment behind a scene.
#include <limn/scene/view.hlsli>
#include "ibl_picture.hlsli"

TextureCube filtered : register(t0, space2);
SamplerState filtered_sampler : register(s0, space2);
Texture2D picture : register(t1, space2);
SamplerState picture_sampler : register(s1, space2);

cbuffer Sky : register(b1, space3) {
    float3 ahead;
    float blur;
    float3 right;
    float picture_level;
    float4 up;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    const float3 direction = limn_to_environment(ahead + (2 * uv.x - 1) * right + (1 - 2 * uv.y) * up.xyz);
    float3 light;
    [branch] if (blur > 0) {
        light = filtered.SampleLevel(filtered_sampler, direction, limn_environment_level(blur)).rgb;
    } else {
        light = picture.SampleLevel(picture_sampler, picture_uv(direction), picture_level).rgb;
    }
    return limn_output(light * limn_view.environment_intensity, 1);
}
