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

// The light that leaves a surface towards the viewer, by glTF's metallic-roughness model.
float3 limn_surface_light(LimnSurface surface) {
    const float3 n = surface.normal, v = surface.to_viewer;
    const float n_v = saturate(dot(n, v));
    const float roughness = saturate(surface.roughness), metallic = saturate(surface.metallic);
    const float3 reflectance = min(surface.reflectance, 1);

    float3 total = surface.emissive;
    [branch] if (limn_view.environment_intensity != 0) {
        const float2 table = limn_brdf_table(n_v, roughness).xy;
        const LimnReflection metal = limn_reflection(surface.base_color, 1, n_v, roughness, table);
        const LimnReflection coat = limn_reflection(reflectance, surface.specular, n_v, roughness, table);
        const float3 diffuse = surface.base_color * (1 - limn_max3(coat.single + coat.multiple)) + coat.multiple;
        const float3 mirrored = limn_environment_light(reflect(-v, n), limn_environment_level(roughness));
        total += (mirrored * lerp(coat.single, metal.single, metallic) +
                  limn_environment_light(n, LIMN_MATT_LEVEL) * lerp(diffuse, metal.multiple, metallic)) *
                 (surface.occlusion * limn_view.environment_intensity);
    }
    [loop] for (uint i = 0; i < limn_view.light_count; i++) {
        const LimnLight light = limn_light(surface, i);
        const float3 h = limn_unit(light.direction + v);
        const float n_l = saturate(dot(n, light.direction)), v_h = dot(v, h);
        const float lobe = limn_ggx(roughness, n_l, n_v, saturate(dot(n, h)));
        const float3 fresnel = limn_fresnel(reflectance, v_h) * surface.specular;
        const float3 dielectric = surface.base_color / LIMN_PI * (1 - limn_max3(fresnel)) + fresnel * lobe;
        total += light.irradiance * n_l * lerp(dielectric, limn_fresnel(surface.base_color, v_h) * lobe, metallic);
    }
    return total;
}

// For SV_Coverage: the samples of the pixel that a masked material covers, so that MSAA smooths its edges too.
uint limn_coverage(LimnSurface surface) {
    const float margin = surface.alpha - limn_material.alpha_cutoff;
    const float change = max(abs(ddx(surface.alpha)), abs(ddy(surface.alpha)));
    const float share = change > 0 && limn_material.alpha_cutoff > 0 ? saturate(margin / change + 0.5) : margin >= 0;
    return (1u << uint(share * limn_view.samples + 0.5)) - 1;
}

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
    [branch] if ((limn_material.flags & LIMN_UNLIT) == 0) {
        light = limn_surface_light(surface);
    }
    return limn_finish(surface, light);
}

#endif
