// What the material extensions add to a surface, and their terms. Each follows its specification.
#include <limn/scene/light.hlsli>

// The extensions' maps, in the order of limn_gltf_slot.
static const uint SPECULAR_MAP = 0, SPECULAR_COLOR_MAP = 1, CLEARCOAT_MAP = 2, CLEARCOAT_ROUGHNESS_MAP = 3,
                  CLEARCOAT_NORMAL_MAP = 4, SHEEN_COLOR_MAP = 5, SHEEN_ROUGHNESS_MAP = 6, TRANSMISSION_MAP = 7,
                  THICKNESS_MAP = 8, IRIDESCENCE_MAP = 9, IRIDESCENCE_THICKNESS_MAP = 10, ANISOTROPY_MAP = 11,
                  DIFFUSE_TRANSMISSION_MAP = 12, DIFFUSE_TRANSMISSION_COLOR_MAP = 13, EXTENSION_MAPS = 14;
static const uint BOUND_MAPS = 6;

struct Layers {
    float clearcoat, clearcoat_roughness;
    float3 clearcoat_normal;
    float3 sheen_color;
    float sheen_roughness;
    float transmission, thickness; // in metres
    float iridescence, film_thickness;
    float anisotropy;
    float3 grain; // the direction in which the surface is rougher
    float diffuse_transmission;
    float3 diffuse_transmission_color;
};

// The array has one sampler, which repeats, so the other ways to wrap are done here.
float wrap_coordinate(float x, uint mode, float half_texel) {
    const float folded = mode == 2 ? 1 - abs(2 * frac(x / 2) - 1) : x;
    return mode == 1 ? x : clamp(folded, half_texel, 1 - half_texel);
}

float4 read_from_array(float2 uv, LimnMap map, uint layer) {
    float3 size;
    limn_more_maps.GetDimensions(size.x, size.y, size.z);
    const float2 half_texel = max(0.5 / size.xy, max(abs(ddx(uv)), abs(ddy(uv))));
    const float2 wrapped = float2(wrap_coordinate(uv.x, map.flags >> 5 & 3, min(half_texel.x, 0.5)),
                                  wrap_coordinate(uv.y, map.flags >> 7 & 3, min(half_texel.y, 0.5)));
    return limn_more_maps.SampleGrad(limn_more_maps_sampler, float3(wrapped, layer), ddx(uv), ddy(uv));
}

// Returns a bit for each map that the material has. The others are white.
uint read_extension_maps(LimnVaryings input, out float4 texels[EXTENSION_MAPS], inout LimnMap tangent_map) {
    uint present = 0;
    [unroll] for (uint route = 0; route < EXTENSION_MAPS; route++) {
        texels[route] = 1;
    }
    [loop] for (uint i = 0; i < limn_material.extension_map_count; i++) {
        const LimnMap map = limn_material.extension_maps[i];
        const float2 uv = limn_map_uv(input, map);
        float4 texel;
        [branch] if (i == 0) {
            texel = limn_texture0.Sample(limn_texture0_sampler, uv);
        } else [branch] if (i == 1) {
            texel = limn_texture1.Sample(limn_texture1_sampler, uv);
        } else [branch] if (i == 2) {
            texel = limn_texture2.Sample(limn_texture2_sampler, uv);
        } else [branch] if (i == 3) {
            texel = limn_texture3.Sample(limn_texture3_sampler, uv);
        } else [branch] if (i == 4) {
            texel = limn_texture4.Sample(limn_texture4_sampler, uv);
        } else [branch] if (i == 5) {
            texel = limn_texture5.Sample(limn_texture5_sampler, uv);
        } else {
            texel = read_from_array(uv, map, i - BOUND_MAPS);
        }
        texel = limn_decode_texel(texel, map);
        [unroll] for (uint each = 0; each < EXTENSION_MAPS; each++) { // constant indices keep the texels in registers
            texels[each] = each == map.route ? texel : texels[each];
        }
        present |= 1u << map.route;
        if ((tangent_map.flags & LIMN_MAP_PRESENT) == 0 &&
            (map.route == CLEARCOAT_NORMAL_MAP || map.route == ANISOTROPY_MAP)) {
            tangent_map = map;
        }
    }
    return present;
}

Layers read_layers(LimnVaryings input, bool front, inout LimnSurface surface) {
    float4 texels[EXTENSION_MAPS];
    LimnMap tangent_map = limn_material.maps[2];
    const uint present = read_extension_maps(input, texels, tangent_map);
    limn_find_tangents(input, tangent_map, front, surface);
    surface.specular *= texels[SPECULAR_MAP].a;
    surface.reflectance = min(surface.reflectance * texels[SPECULAR_COLOR_MAP].rgb, 1);
    surface.metallic = saturate(surface.metallic);
    surface.roughness = saturate(surface.roughness);

    Layers layers;
    layers.clearcoat = limn_material.clearcoat * texels[CLEARCOAT_MAP].r;
    layers.clearcoat_roughness = saturate(limn_material.clearcoat_roughness * texels[CLEARCOAT_ROUGHNESS_MAP].g);
    layers.clearcoat_normal = surface.geometry_normal;
    if ((present >> CLEARCOAT_NORMAL_MAP & 1) != 0) {
        layers.clearcoat_normal =
            limn_bend_normal(surface, texels[CLEARCOAT_NORMAL_MAP].rgb, limn_material.clearcoat_normal_scale);
    }
    layers.sheen_color = limn_material.sheen_color * texels[SHEEN_COLOR_MAP].rgb;
    layers.sheen_roughness = saturate(limn_material.sheen_roughness * texels[SHEEN_ROUGHNESS_MAP].a);
    layers.transmission = limn_material.transmission * texels[TRANSMISSION_MAP].r;
    layers.thickness = limn_material.thickness * texels[THICKNESS_MAP].g * input.scale;
    layers.film_thickness = lerp(limn_material.iridescence_thickness_min, limn_material.iridescence_thickness_max,
                                 texels[IRIDESCENCE_THICKNESS_MAP].g);
    layers.iridescence = layers.film_thickness > 0 ? limn_material.iridescence * texels[IRIDESCENCE_MAP].r : 0;
    layers.anisotropy = limn_material.anisotropy * texels[ANISOTROPY_MAP].b;
    const float2 turn = limn_material.anisotropy_direction;
    const float2 grain = (present >> ANISOTROPY_MAP & 1) != 0 ? texels[ANISOTROPY_MAP].rg * 2 - 1 : float2(1, 0);
    layers.grain = limn_unit((turn.x * grain.x - turn.y * grain.y) * surface.tangent +
                             (turn.y * grain.x + turn.x * grain.y) * surface.bitangent);
    layers.diffuse_transmission = limn_material.diffuse_transmission * texels[DIFFUSE_TRANSMISSION_MAP].a;
    layers.diffuse_transmission_color =
        limn_material.diffuse_transmission_color * texels[DIFFUSE_TRANSMISSION_COLOR_MAP].rgb;
    return layers;
}

// The eye's response to a thin film's interference, by the Gaussian fits of Belcour and Barla, "A Practical Extension
// to Microfacet Theory for the Modeling of Varying Iridescence". The fourth Gaussian is the second lobe of X.
float3 film_response(float nanometres, float3 shift) {
    const float4 height = float4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
    const float4 middle = float4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const float4 variance = float4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const float3x3 to_rgb = {3.2404542, -1.5371385, -0.4985314, -0.9692660, 1.8760108, 0.0415560,
                             0.0556434, -0.2040259, 1.0572252};
    const float phase = 2e-9 * LIMN_PI * nanometres;
    const float4 lobes =
        height * sqrt(2 * LIMN_PI * variance) * cos(middle * phase + shift.xyzx) * exp(-phase * phase * variance);
    return mul(to_rgb, float3(lobes.x + lobes.w, lobes.yz));
}

float3 reflectance_between(float3 ior, float other_ior) {
    const float3 ratio = (ior - other_ior) / (ior + other_ior);
    return ratio * ratio;
}

float3 film_fresnel(float3 base_reflectance, float thickness, float cosine) {
    const float ior = limn_material.iridescence_ior;
    const float inner_cosine = sqrt(saturate(1 - (1 - cosine * cosine) / (ior * ior)));
    const float3 root = sqrt(clamp(base_reflectance, 0, 0.9999));
    const float3 base_ior = (1 + root) / (1 - root);
    const float top = limn_fresnel(reflectance_between(ior, 1), cosine).x;
    const float3 bottom = limn_fresnel(reflectance_between(base_ior, ior), inner_cosine);
    const float3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    const float3 from_below = (1 - top) * (1 - top) * bottom / (1 - round_trip);
    const float3 shift = LIMN_PI * (1 + step(base_ior, ior));
    float3 total = top + from_below;
    float3 amplitude = from_below - (1 - top);
    [loop] for (int order = 1; order <= 2; order++) {
        amplitude *= sqrt(round_trip);
        total += 2 * amplitude * film_response(order * 2 * ior * thickness * inner_cosine, order * shift);
    }
    return max(total, 0);
}

// The distribution times the visibility, for a surface that is rougher along its grain.
float anisotropic_ggx(LimnSurface surface, Layers layers, float3 l, float3 h) {
    const float across = max(surface.roughness * surface.roughness, 0.002);
    const float along = lerp(across, 1, layers.anisotropy * layers.anisotropy);
    const float3x3 frame = {layers.grain, limn_unit(cross(surface.geometry_normal, layers.grain)), surface.normal};
    const float3 stretch = float3(along, across, 1);
    const float3 local_v = mul(frame, surface.to_viewer), local_l = mul(frame, l), local_h = mul(frame, h) / stretch;
    const float spread = max(dot(local_h, local_h), 1e-6);
    const float hidden = saturate(local_l.z) * length(local_v * stretch) + saturate(local_v.z) * length(local_l * stretch);
    return 0.5 / (LIMN_PI * along * across * spread * spread * max(hidden, 1e-6));
}

float sheen_exponent(float x, float alpha) {
    const float t = (1 - alpha) * (1 - alpha);
    const float4 fit = lerp(float4(21.5473, 3.82987, 0.19823, -1.97760), float4(25.3245, 3.32435, 0.16801, -1.27393), t);
    return fit.x / (1 + fit.y * pow(max(x, 1e-6), fit.z)) + fit.w * x + lerp(-4.32054, -4.85967, t);
}

float sheen_lambda(float cosine, float alpha) {
    const float exponent = sheen_exponent(min(cosine, 1 - cosine), alpha);
    return exp(cosine < 0.5 ? exponent : 2 * sheen_exponent(0.5, alpha) - exponent);
}

// Conty and Kulla's "Charlie" distribution times its visibility.
float sheen_lobe(float roughness, float n_l, float n_v, float n_h) {
    const float alpha = max(roughness * roughness, 0.005);
    const float distribution = (2 + 1 / alpha) * pow(max(1 - n_h * n_h, 1e-6), 0.5 / alpha) / (2 * LIMN_PI);
    const float hidden = (1 + sheen_lambda(n_v, alpha) + sheen_lambda(n_l, alpha)) * 4 * n_v * n_l;
    return distribution / max(hidden, 1);
}
