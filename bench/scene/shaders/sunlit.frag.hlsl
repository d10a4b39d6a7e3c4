// glTF's dielectric under the workloads' one light, with Khronos PBR Neutral: what Limn draws for them.
#include "varyings.hlsli"

float4 main(Varyings input) : SV_Target0 {
    const float3 l = float3(0.36, 0.8, 0.48), n = normalize(input.normal), v = normalize(input.to_eye);
    const float3 h = normalize(l + v);
    const float3 cosines = saturate(mul(float3x3(l, v, h), n));
    const float a2 = pow(input.color_and_roughness.w, 4);
    const float spread = 1 + cosines.z * cosines.z * (a2 - 1);
    const float hidden = dot(cosines.xy, sqrt(lerp(cosines.yx * cosines.yx, 1, a2)));
    const float fresnel = 0.04 + 0.96 * pow(saturate(1 - dot(v, h)), 5);
    float3 color = cosines.x * lerp(input.color_and_roughness.rgb, a2 / (spread * spread * max(2 * hidden, 1e-6)), fresnel);

    const float toe = min(0.08, min(color.r, min(color.g, color.b)));
    color += toe * (6.25 * toe - 1);
    const float peak = max(0.76, max(color.r, max(color.g, color.b)));
    const float pressed = 1 - 0.0576 / (peak - 0.52);
    color = saturate(lerp(pressed, color * pressed / peak, rcp(1 + 0.15 * (peak - pressed))));
    return float4(lerp(1.055 * pow(color, 1 / 2.4) - 0.055, 12.92 * color, step(color, 0.0031308)), 1);
}
