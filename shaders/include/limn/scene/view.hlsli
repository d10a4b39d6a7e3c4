// What a scene's fragment shaders know of the view, and how they turn light into the target's values.
#ifndef LIMN_SCENE_VIEW_HLSLI
#define LIMN_SCENE_VIEW_HLSLI

static const float LIMN_PI = 3.14159265;

struct LimnView {
    float4x4 to_clip; // from positions that are relative to the eye
    float3 eye;
    float perspective;
    float3 back;
    float exposure;
    float2 environment_turn;
    float environment_intensity;
    float backdrop_levels; // negative if there is no backdrop
    float4 encoding; // a knee, the slope below it, and a power and a scale for what is above
    float3 to_sun;
    uint tonemap;
    float3 sun;
    uint channel;
    uint first_light_row, light_count, samples;
    float shadow_texel;
};

cbuffer LimnViewBlock : register(b0, space3) {
    LimnView limn_view;
};

float limn_max3(float3 v) {
    return max(v.x, max(v.y, v.z));
}

float3 limn_to_environment(float3 direction) {
    const float2 turn = limn_view.environment_turn;
    return float3(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

static const float LIMN_MATT_LEVEL = 5;

// More of the levels go to low roughness, where the look changes fastest.
float limn_environment_level(float roughness) {
    return LIMN_MATT_LEVEL * roughness * (1.7 - 0.7 * roughness);
}

// Khronos PBR Neutral.
float3 limn_tonemap_neutral(float3 color) {
    const float darkest = min(min(color.r, color.g), min(color.b, 0.08));
    color -= darkest - 6.25 * darkest * darkest;
    const float peak = limn_max3(color);
    if (peak > 0.76) {
        const float new_peak = 1 - 0.0576 / (peak - 0.52);
        color = lerp(new_peak, color * (new_peak / peak), 1 / (0.15 * (peak - new_peak) + 1));
    }
    return color;
}

// Stephen Hill's fit of ACES.
float3 limn_tonemap_aces(float3 color) {
    const float3x3 into = {0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777};
    const float3x3 out_of = {1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602};
    const float3 v = mul(into / 0.6, color);
    return saturate(mul(out_of, (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)));
}

float3 limn_encode(float3 color) {
    const float4 curve = limn_view.encoding;
    const float3 bent = pow(color, curve.z) * curve.w + (1 - curve.w);
    return select(color <= curve.x, color * curve.y, bent);
}

// From linear light, with straight alpha, to what the target stores.
float4 limn_output(float3 light, float alpha) {
    [branch] if (limn_view.tonemap == 0) {
        light = limn_tonemap_neutral(light * limn_view.exposure);
    } else {
        light = min(max(light, 0), 65000);
        if (limn_view.tonemap == 3) { // a later pass does the rest
            return float4(light * alpha, alpha);
        }
        light *= limn_view.exposure;
        light = limn_view.tonemap == 1 ? limn_tonemap_aces(light) : limn_view.encoding.x < 1 ? saturate(light) : light;
    }
    return float4(limn_encode(light) * alpha, alpha);
}

#endif
