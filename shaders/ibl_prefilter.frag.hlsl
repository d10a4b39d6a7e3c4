// One face of an environment's cube map: from the picture, or as GGX of one roughness reflects it head on.
#include "ibl_picture.hlsli"

Texture2D picture : register(t0, space2);
SamplerState picture_sampler : register(s0, space2);
TextureCube sharp : register(t1, space2);
SamplerState sharp_sampler : register(s1, space2);

cbuffer Prefilter : register(b0, space3) {
    uint face, samples;
    float alpha, level;
};

float3 face_direction(float2 uv) {
    const float2 p = 2 * uv - 1;
    const float side = (face & 1) != 0 ? -1 : 1;
    return normalize(face < 2   ? float3(side, -p.y, -side * p.x)
                     : face < 4 ? float3(p.x, side, side * p.y)
                                : float3(side * p.x, -p.y, side));
}

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    const float3 n = face_direction(uv);
    [branch] if (samples == 0) {
        return picture.SampleLevel(picture_sampler, picture_uv(n), level);
    }
    const float3 t = normalize(cross(abs(n.y) < 0.999 ? float3(0, 1, 0) : float3(1, 0, 0), n));
    const float3 b = cross(n, t);
    const float a2 = alpha * alpha;
    const float above_horizon = 1 / (1 + a2); // the share of half vectors whose light is in front of the surface
    const float2 golden_turn = float2(-0.73736888, 0.67549029);
    float2 around = float2(1, 0);
    float4 sum = 0;
    [loop] for (uint i = 0; i < samples; i++) {
        const float share = (i + 0.5) / samples * above_horizon;
        const float spread = 1 / (1 + (a2 - 1) * share);
        const float n_l = 2 * (1 - share) * spread - 1;
        const float2 sideways = around * sqrt(saturate(1 - n_l * n_l));
        const float steradians = 4 * 3.14159265 * a2 * spread * spread * above_horizon; // one over the density
        const float3 l = sideways.x * t + sideways.y * b + n_l * n;
        sum += float4(sharp.SampleLevel(sharp_sampler, l, level + 0.5 * log2(steradians) + 0.5).rgb, 1) * n_l;
        around = float2(around.x * golden_turn.x - around.y * golden_turn.y, dot(around, golden_turn.yx));
    }
    return sum / sum.a;
}
