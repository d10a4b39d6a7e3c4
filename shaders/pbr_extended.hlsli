// A material with extensions, and the views of single channels.
#define LIMN_TIER 2
#include <limn/material.hlsli>
#include "pbr_layers.hlsli"

// Light passes straight through a surface whose index is that of air, however rough it is.
float refracted_roughness(float roughness) {
    return roughness * saturate(2 * limn_material.ior - 2);
}

// What is seen through the surface: the scene behind it, and the environment where the scene is empty.
float3 refracted_light(LimnSurface surface, Layers layers) {
    const float roughness = refracted_roughness(surface.roughness);
    const float spread = (limn_material.ior - 1) * 0.025 * limn_material.dispersion;
    const uint rays = spread > 0 ? 3 : 1;
    float3 total = 0;
    [loop] for (uint ray = 0; ray < rays; ray++) {
        const float ior = max(limn_material.ior + spread * (float(ray) - 1), 1);
        const float3 inside = layers.thickness > 0 ? refract(-surface.to_viewer, surface.normal, 1 / ior)
                                                   : -surface.to_viewer;
        float4 behind = 0;
        [branch] if (limn_view.backdrop_levels >= 0) {
            const float4 clip = mul(limn_view.to_clip, float4(surface.from_eye + inside * layers.thickness, 1));
            const float2 uv = clip.xy / clip.w * float2(0.5, -0.5) + 0.5;
            behind = limn_backdrop.SampleLevel(limn_backdrop_sampler, uv, limn_view.backdrop_levels * roughness);
        }
        const float3 around = limn_environment_light(inside, limn_environment_level(roughness));
        const float3 light = behind.rgb + saturate(1 - behind.a) * limn_view.environment_intensity * around;
        total += rays == 1 ? light : light * float3(ray == 0, ray == 1, ray == 2);
    }
    return total;
}

// The direction that a lobe stretched along the grain mostly reflects.
float3 reflected_direction(LimnSurface surface, Layers layers) {
    const float3 mirrored = reflect(-surface.to_viewer, surface.normal);
    if (layers.anisotropy == 0) {
        return mirrored;
    }
    const float3 across = limn_unit(cross(surface.geometry_normal, layers.grain));
    const float3 flat = limn_unit(cross(cross(across, surface.to_viewer), across));
    const float keep = pow(1 - layers.anisotropy * (1 - surface.roughness), 4);
    return reflect(-surface.to_viewer, limn_unit(lerp(flat, surface.normal, keep)));
}

// What the environment and the lights share.
struct Response {
    float n_v;
    float3 film_on_dielectric, film_on_metal;
    float3 passed; // the share of light that crosses the volume
    float sheen_albedo, under_sheen;
    float clearcoat; // its weight times its Fresnel term
};

float3 environment_response(LimnSurface surface, Layers layers, Response response) {
    const float2 table = limn_brdf_table(response.n_v, surface.roughness).xy;
    LimnReflection metal = limn_reflection(surface.base_color, 1, response.n_v, surface.roughness, table);
    LimnReflection coat = limn_reflection(surface.reflectance, surface.specular, response.n_v, surface.roughness, table);
    const float single = table.x + table.y;
    metal.single = lerp(metal.single, response.film_on_metal * single, layers.iridescence);
    metal.multiple = lerp(metal.multiple, response.film_on_metal * (1 - single), layers.iridescence);
    coat.single = lerp(coat.single, response.film_on_dielectric * single, layers.iridescence);
    coat.multiple = lerp(coat.multiple, response.film_on_dielectric * (1 - single), layers.iridescence);

    const float strength = surface.occlusion * limn_view.environment_intensity;
    const float3 matt = strength * limn_environment_light(surface.normal, LIMN_MATT_LEVEL);
    const float3 mirrored = strength * limn_environment_light(reflected_direction(surface, layers),
                                                              limn_environment_level(surface.roughness));
    float3 base = matt * surface.base_color;
    [branch] if (layers.diffuse_transmission > 0) {
        const float3 behind = strength * limn_environment_light(-surface.normal, LIMN_MATT_LEVEL);
        base = lerp(base, behind * layers.diffuse_transmission_color * response.passed, layers.diffuse_transmission);
    }
    [branch] if (layers.transmission > 0) {
        base = lerp(base, refracted_light(surface, layers) * surface.base_color * response.passed, layers.transmission);
    }
    const float3 dielectric =
        base * saturate(1 - limn_max3(coat.single + coat.multiple)) + mirrored * coat.single + matt * coat.multiple;
    float3 total = lerp(dielectric, mirrored * metal.single + matt * metal.multiple, surface.metallic);

    // Sheen's lobe is wide at any roughness, so the matt light stands in for it.
    total = total * response.under_sheen + matt * layers.sheen_color * response.sheen_albedo;
    [branch] if (layers.clearcoat > 0) {
        const float3 coated = limn_environment_light(reflect(-surface.to_viewer, layers.clearcoat_normal),
                                                     limn_environment_level(layers.clearcoat_roughness));
        total = lerp(total, strength * coated, response.clearcoat);
    }
    return total;
}

// The BSDF times the cosine of the light's angle.
float3 light_response(LimnSurface surface, Layers layers, Response response, float3 l) {
    const float3 n = surface.normal, v = surface.to_viewer;
    const float facing = dot(n, l);
    const float n_l = saturate(facing), behind = saturate(-facing);
    const float3 h = limn_unit(l + 2 * behind * n + v); // a light behind the surface is mirrored to its front
    const float n_h = saturate(dot(n, h)), v_h = dot(v, h);

    float3 base = lerp(surface.base_color * n_l, layers.diffuse_transmission_color * response.passed * behind,
                       layers.diffuse_transmission) / LIMN_PI;
    const float through = behind * limn_ggx(limn_alpha_squared(refracted_roughness(surface.roughness)),
                                            behind, response.n_v, n_h);
    base = lerp(base, surface.base_color * response.passed * through, layers.transmission);

    const float a2 = limn_alpha_squared(surface.roughness);
    const float lobe = n_l * (layers.anisotropy > 0 ? anisotropic_ggx(surface, layers, l, h)
                                                    : limn_ggx(a2, n_l, response.n_v, n_h));
    const float3 coat =
        lerp(limn_fresnel(surface.reflectance, v_h) * surface.specular, response.film_on_dielectric, layers.iridescence);
    const float3 metal = lerp(limn_fresnel(surface.base_color, v_h), response.film_on_metal, layers.iridescence);
    float3 total = lerp(base * saturate(1 - limn_max3(coat)) + coat * lobe, metal * lobe, surface.metallic);

    [branch] if (limn_max3(layers.sheen_color) > 0) {
        total = total * response.under_sheen +
                layers.sheen_color * n_l * sheen_lobe(layers.sheen_roughness, n_l, response.n_v, n_h);
    }
    const float3 cosines = saturate(mul(float3x3(l, v, limn_unit(l + v)), layers.clearcoat_normal));
    const float coat_lobe = limn_ggx(limn_alpha_squared(layers.clearcoat_roughness), cosines.x, cosines.y, cosines.z);
    return lerp(total, cosines.x * coat_lobe, response.clearcoat);
}

float3 layered_light(LimnSurface surface, Layers layers) {
    Response response = (Response)0;
    response.n_v = saturate(dot(surface.normal, surface.to_viewer));
    [branch] if (layers.iridescence > 0) {
        response.film_on_dielectric =
            film_fresnel(surface.reflectance * surface.specular, layers.film_thickness, response.n_v);
        response.film_on_metal = film_fresnel(surface.base_color, layers.film_thickness, response.n_v);
    }
    response.passed = exp(-limn_material.absorption * layers.thickness);
    response.sheen_albedo = limn_brdf_table(response.n_v, layers.sheen_roughness).b;
    response.under_sheen = 1 - limn_max3(layers.sheen_color) * response.sheen_albedo;
    response.clearcoat = layers.clearcoat * limn_fresnel(0.04, abs(dot(layers.clearcoat_normal, surface.to_viewer))).x;

    float3 total = environment_response(surface, layers, response) + surface.emissive * (1 - response.clearcoat);
    [loop] for (uint i = 0; LIMN_LIGHTING == LIMN_ANYTHING && i < limn_view.light_count; i++) {
        const LimnLight light = limn_light(surface, i);
        total += light.irradiance * light_response(surface, layers, response, light.direction);
    }
    return total;
}

// In the order of limn_channel.
float3 channel_value(LimnVaryings input, LimnSurface surface) {
    const uint channel = limn_view.channel;
    return channel == 1   ? limn_encode(surface.base_color)
           : channel == 2 ? surface.normal / 2 + 0.5
           : channel == 3 ? surface.geometry_normal / 2 + 0.5
           : channel == 4 ? surface.metallic
           : channel == 5 ? surface.roughness
           : channel == 6 ? surface.occlusion
           : channel == 7 ? limn_encode(surface.emissive)
           : channel == 8 ? surface.alpha
                          : float3(frac(input.uv01.xy), 0);
}

float4 main(LimnVaryings input, bool front : SV_IsFrontFace, out uint coverage : SV_Coverage) : SV_Target0 {
    LimnSurface surface = limn_surface(input, front);
    coverage = limn_coverage(input, surface);
    const Layers layers = read_layers(input, front, surface);
    float3 light = surface.base_color + surface.emissive;
    [branch] if ((limn_material.flags & LIMN_UNLIT) == 0 && limn_view.channel == 0) {
        light = layered_light(surface, layers);
    }
    const float4 shaded = limn_finish(surface, light);
    return limn_view.channel == 0 ? shaded : float4(channel_value(input, surface), 1);
}
