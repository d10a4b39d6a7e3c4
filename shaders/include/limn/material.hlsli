// For a fragment shader that takes the place of a material in a scene. See limn_material_desc.
//
//     #include <limn/material.hlsli>
//
//     cbuffer Stripes : register(b2, space3) { float width; };
//
//     float4 main(LimnVaryings input, bool front : SV_IsFrontFace) : SV_Target0 {
//         LimnSurface surface = limn_surface(input, front);   // the material's own factors and maps
//         surface.base_color *= step(0.5, frac(limn_world_position(surface).y / width));
//         return limn_shade(surface);
//     }
//
// The material's `textures` are limn_texture0 to limn_texture3, with limn_texture0_sampler and so on. To light the
// surface yourself, use limn_light and limn_environment_light, and return limn_output(light, alpha).
#ifndef LIMN_MATERIAL_HLSLI
#define LIMN_MATERIAL_HLSLI

#include <limn/scene/light.hlsli>

// glTF's mix of a metal and a dielectric, gathered into one diffuse and one specular lobe.
struct LimnLobes {
    float3 diffuse, head_on;
    float grazing, alpha_squared;
    float coat_peak; // the dielectric's highest reflectance head on
};

LimnLobes limn_lobes(LimnSurface surface) {
#if LIMN_TIER == 0
    const LimnLobes lobes = {limn_material.diffuse, limn_material.head_on, limn_material.grazing,
                             limn_material.alpha_squared, limn_material.coat_peak};
#else
    const float metallic = saturate(surface.metallic);
    const float3 coat = min(surface.reflectance, 1) * surface.specular;
    const LimnLobes lobes = {surface.base_color * ((1 - metallic) / LIMN_PI), lerp(coat, surface.base_color, metallic),
                             lerp(surface.specular, 1, metallic), limn_alpha_squared(surface.roughness),
                             limn_max3(coat)};
#endif
    return lobes;
}

// The BRDF times the cosine of the light's angle.
float3 limn_reflect_light(LimnSurface surface, float3 to_light) {
    const LimnLobes lobes = limn_lobes(surface);
    const float3 h = limn_unit(to_light + surface.to_viewer);
    const float3 cosines = saturate(mul(float3x3(to_light, surface.to_viewer, h), surface.normal));
    const float fresnel = limn_pow5(saturate(1 - dot(surface.to_viewer, h)));
    const float glossy = cosines.x * limn_ggx(lobes.alpha_squared, cosines.x, cosines.y, cosines.z);
    const float matt = cosines.x * (1 - lerp(lobes.coat_peak, surface.specular, fresnel));
    return lobes.diffuse * matt + lobes.head_on * (glossy * (1 - fresnel)) + lobes.grazing * glossy * fresnel;
}

float3 limn_reflect_environment(LimnSurface surface) {
    const float3 n = surface.normal, v = surface.to_viewer;
    const float n_v = saturate(dot(n, v));
    const float roughness = saturate(surface.roughness), metallic = saturate(surface.metallic);
    const float2 table = limn_brdf_table(n_v, roughness).xy;
    const LimnReflection metal = limn_reflection(surface.base_color, 1, n_v, roughness, table);
    const LimnReflection coat = limn_reflection(min(surface.reflectance, 1), surface.specular, n_v, roughness, table);
    const float3 diffuse = surface.base_color * (1 - limn_max3(coat.single + coat.multiple)) + coat.multiple;
    const float3 mirrored = limn_environment_light(reflect(-v, n), limn_environment_level(roughness));
    return (mirrored * lerp(coat.single, metal.single, metallic) +
            limn_environment_light(n, LIMN_MATT_LEVEL) * lerp(diffuse, metal.multiple, metallic)) *
           (surface.occlusion * limn_view.environment_intensity);
}

// The light that leaves a surface towards the viewer, by glTF's metallic-roughness model.
float3 limn_surface_light(LimnSurface surface) {
    float3 total = surface.emissive;
#if LIMN_LIGHTING == LIMN_SUN
    total += limn_view.sun * limn_reflect_light(surface, limn_view.to_sun);
#elif LIMN_LIGHTING == LIMN_ENVIRONMENT
    total += limn_reflect_environment(surface);
#else
    [branch] if (limn_view.environment_intensity != 0) {
        total += limn_reflect_environment(surface);
    }
    [loop] for (uint i = 0; i < limn_view.light_count; i++) {
        const LimnLight light = limn_light(surface, i);
        total += light.irradiance * limn_reflect_light(surface, light.direction);
    }
#endif
    return total;
}

#if LIMN_TIER > 0
// For SV_Coverage: the samples of the pixel that a masked material covers. Under MSAA each of four samples reads the
// alpha at its own place and size. An alpha filtered over the whole pixel would thin fine parts at a high cutoff, and
// thicken them at a low one.
uint limn_coverage(LimnVaryings input, LimnSurface surface) {
    static const float2 places[4] = {{-0.125, -0.375}, {0.375, -0.125}, {-0.375, 0.125}, {0.125, 0.375}};
    const LimnMap map = limn_material.maps[0];
    const float3 centre = float3(limn_map_uv(input, map), limn_material.base_color.a * input.color.a);
    const float3 across = ddx(centre), down = ddy(centre);
    [branch] if (limn_view.samples == 1 || limn_material.alpha_cutoff <= 0) {
        return surface.alpha >= limn_material.alpha_cutoff ? 0xff : 0;
    }
    uint covered = 0;
    [unroll] for (uint i = 0; i < 4; i++) {
        float3 here = centre + places[i].x * across + places[i].y * down;
        [branch] if ((map.flags & LIMN_MAP_PRESENT) != 0) {
            here.z *= limn_base_color_map.SampleBias(limn_base_color_map_sampler, here.xy, -1).a;
        }
        covered |= uint(here.z >= limn_material.alpha_cutoff) << i;
    }
    return limn_view.samples == 2 ? (covered & 1) << 1 | covered >> 3 : covered * 0x11;
}
#endif

// Applies the material's alpha mode, and gives what the target stores.
float4 limn_finish(LimnSurface surface, float3 light) {
#ifdef LIMN_USER_MATERIAL
    if (surface.alpha < limn_material.alpha_cutoff) {
        discard;
    }
#endif
    return limn_output(light, (limn_material.flags & LIMN_BLENDED) != 0 ? saturate(surface.alpha) : 1);
}

float4 limn_shade(LimnSurface surface) {
    float3 light = surface.base_color + surface.emissive;
    [branch] if (LIMN_LIGHTING != LIMN_ANYTHING || (limn_material.flags & LIMN_UNLIT) == 0) {
        light = limn_surface_light(surface);
    }
    return limn_finish(surface, light);
}

#endif
