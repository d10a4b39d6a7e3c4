// The light that reaches a surface, and the terms of glTF's BRDF.
#ifndef LIMN_SCENE_LIGHT_HLSLI
#define LIMN_SCENE_LIGHT_HLSLI

#include <limn/scene/surface.hlsli>

// The environment's light from around a direction, before limn_view.environment_intensity.
float3 limn_environment_light(float3 direction, float level) {
    return limn_environment.SampleLevel(limn_environment_sampler, limn_to_environment(direction), level).rgb;
}

// The factors of the reflectance head on and at grazing angles, and the albedo of sheen.
float3 limn_brdf_table(float n_v, float roughness) {
    return limn_brdf.SampleLevel(limn_brdf_sampler, (float2(n_v, roughness) * 31 + 0.5) / 32, 0).rgb;
}

float limn_pow5(float x) {
    const float squared = x * x;
    return squared * squared * x;
}

// What GGX reflects of an even environment at the first bounce, and at all later ones. This follows Fdez-Agüera, "A
// Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting", with its roughness-dependent Fresnel term.
struct LimnReflection {
    float3 single, multiple;
};

LimnReflection limn_reflection(float3 head_on, float weight, float n_v, float roughness, float2 table) {
    const float3 fresnel = lerp(head_on, max(1 - roughness, head_on), limn_pow5(1 - n_v));
    LimnReflection reflection;
    reflection.single = weight * (fresnel * table.x + table.y);
    const float3 lost = weight * (1 - table.x - table.y) * lerp(head_on, 1, 1.0 / 21);
    reflection.multiple = reflection.single * lost / (1 - lost);
    return reflection;
}

float3 limn_fresnel(float3 head_on, float cosine) {
    return lerp(head_on, 1, limn_pow5(saturate(1 - cosine)));
}

float limn_alpha_squared(float roughness) {
    const float alpha = clamp(roughness * roughness, 0.002, 1);
    return alpha * alpha;
}

// The distribution times the visibility.
float limn_ggx(float a2, float n_l, float n_v, float n_h) {
    const float spread = (1 - n_h * n_h) + n_h * n_h * a2;
    const float hidden = n_l * sqrt(lerp(n_v * n_v, 1, a2)) + n_v * sqrt(lerp(n_l * n_l, 1, a2));
    return a2 / (spread * spread * (2 * LIMN_PI * hidden + 1e-6));
}

// The receiver steps off its surface by about a texel, in place of a bias in the map.
float limn_shadow(LimnSurface surface, float3 to_light, float distance, uint first, uint end) {
    const float3 normal = surface.geometry_normal * (dot(surface.geometry_normal, to_light) < 0 ? -1 : 1);
    const float3 step_off = 2 * normal + to_light;
    float3 place = 0;
    uint found = end;
    [loop] for (uint map = first; map < end && found == end; map++) {
        const uint row = limn_view.first_light_row + 4 * limn_view.light_count + 5 * map;
        const float2 texel = limn_lights[row + 4].xy;
        const float3 p = surface.from_eye + step_off * (texel.x + texel.y * distance);
        const float4 clip = limn_lights[row] * p.x + limn_lights[row + 1] * p.y + limn_lights[row + 2] * p.z +
                            limn_lights[row + 3];
        place = clip.xyz / clip.w;
        found = clip.w > 0 && all(abs(place.xy) < 1 - 4 * limn_view.shadow_texel) ? map : end;
    }
    float lit = 0;
    [loop] for (uint tap = 0; tap < 4; tap++) {
        const float2 uv = place.xy * float2(0.5, -0.5) + 0.5 + (float2(tap & 1, tap >> 1) - 0.5) * limn_view.shadow_texel;
        lit += limn_shadows.SampleCmpLevelZero(limn_shadows_sampler, float3(uv, found), saturate(place.z));
    }
    return found == end ? 1 : lit / 4;
}

struct LimnLight {
    float3 direction;  // towards the light
    float3 irradiance; // on a surface that faces it, with its range, cone and shadow applied
};

// One of the view's limn_view.light_count punctual lights.
LimnLight limn_light(LimnSurface surface, uint index) {
    const uint row = limn_view.first_light_row + 4 * index;
    const float4 place = limn_lights[row];
    const float4 color = limn_lights[row + 1];
    const float4 axis = limn_lights[row + 2];
    const float4 more = limn_lights[row + 3];
    const bool directional = color.w != 0;
    const float3 offset = directional ? -axis.xyz : place.xyz - surface.from_eye;
    const float squared = max(dot(offset, offset), 1e-12);
    const float reach = directional ? 0 : squared * place.w;

    LimnLight light;
    light.direction = offset * rsqrt(squared);
    const float cone = saturate(more.x - dot(axis.xyz, light.direction) * axis.w);
    float strength = saturate(1 - reach * reach) / squared * cone * cone;
    [branch] if (more.y < more.z && strength > 0) {
        strength *= limn_shadow(surface, light.direction, sqrt(squared), uint(more.y), uint(more.z));
    }
    light.irradiance = color.rgb * strength;
    return light;
}

#endif
