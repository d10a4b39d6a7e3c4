// A material's factors and maps, and the surface that they describe at a pixel.
#ifndef LIMN_SCENE_SURFACE_HLSLI
#define LIMN_SCENE_SURFACE_HLSLI

#include <limn/scene/varyings.hlsli>
#include <limn/scene/view.hlsli>

static const uint LIMN_MAP_PRESENT = 4, LIMN_MAP_DECODE_SRGB = 8, LIMN_MAP_PREMULTIPLIED = 16;
static const uint LIMN_UNLIT = 1, LIMN_BLENDED = 2, LIMN_GLOSSINESS = 4, LIMN_FACETED = 16;

// Besides the other light, the last two leave out what unlit materials and meshes without normals need.
#define LIMN_ANYTHING 0
#define LIMN_ENVIRONMENT 1
#define LIMN_SUN 2
#ifndef LIMN_LIGHTING
#define LIMN_LIGHTING LIMN_ANYTHING
#endif

struct LimnMap {
    float3 u;
    uint flags;
    float3 v;
    uint route;
};

struct LimnMaterial {
    float4 base_color;
    float3 emissive;
    float alpha_cutoff; // negative unless the material is masked
    float3 reflectance;
    float specular;
    float metallic, roughness;
    uint flags;
    float coat_peak;
    float3 diffuse;
    float alpha_squared;
    float3 head_on;
    float grazing;
#if LIMN_TIER > 0
    float normal_scale, occlusion_strength;
    float2 unused_scales;
    LimnMap maps[5];
#endif
#if LIMN_TIER > 1
    float3 sheen_color;
    float sheen_roughness;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, ior;
    float3 absorption;
    float thickness;
    float iridescence, iridescence_ior, iridescence_thickness_min, iridescence_thickness_max;
    float2 anisotropy_direction;
    float anisotropy, transmission;
    float3 diffuse_transmission_color;
    float diffuse_transmission;
    float dispersion;
    uint extension_map_count;
    uint2 unused_counts;
    LimnMap extension_maps[14];
#endif
};

cbuffer LimnMaterialBlock : register(b1, space3) {
    LimnMaterial limn_material;
};

#define LIMN_TEXTURE(type, name, slot)                                                                                 \
    type name : register(t##slot, space2);                                                                             \
    SamplerState name##_sampler : register(s##slot, space2)

LIMN_TEXTURE(TextureCube, limn_environment, 0);
LIMN_TEXTURE(Texture2D, limn_brdf, 1);
Texture2DArray<float> limn_shadows : register(t2, space2);
SamplerComparisonState limn_shadows_sampler : register(s2, space2);
#if LIMN_TIER > 0
LIMN_TEXTURE(Texture2D, limn_base_color_map, 3);
LIMN_TEXTURE(Texture2D, limn_roughness_map, 4);
LIMN_TEXTURE(Texture2D, limn_normal_map, 5);
LIMN_TEXTURE(Texture2D, limn_occlusion_map, 6);
LIMN_TEXTURE(Texture2D, limn_emissive_map, 7);
#endif
#if LIMN_TIER > 1 || defined(LIMN_USER_MATERIAL)
LIMN_TEXTURE(Texture2D, limn_texture0, 8);
LIMN_TEXTURE(Texture2D, limn_texture1, 9);
LIMN_TEXTURE(Texture2D, limn_texture2, 10);
LIMN_TEXTURE(Texture2D, limn_texture3, 11);
#endif
#if LIMN_TIER > 1
LIMN_TEXTURE(Texture2D, limn_texture4, 12);
LIMN_TEXTURE(Texture2D, limn_texture5, 13);
LIMN_TEXTURE(Texture2DArray, limn_more_maps, 14);
LIMN_TEXTURE(Texture2D, limn_backdrop, 15);
StructuredBuffer<float4> limn_lights : register(t16, space2);
#elif defined(LIMN_USER_MATERIAL)
StructuredBuffer<float4> limn_lights : register(t12, space2);
#elif LIMN_TIER > 0
StructuredBuffer<float4> limn_lights : register(t8, space2);
#else
StructuredBuffer<float4> limn_lights : register(t3, space2);
#endif

// Colours are linear, and directions have unit length and are in the world.
struct LimnSurface {
    float3 base_color;
    float alpha;
    float metallic, roughness, occlusion;
    float3 emissive;
    float3 normal;
    float3 reflectance; // of the part that is not metal, head on
    float specular;     // scales all of that part's reflection

    float3 from_eye, to_viewer;
    float3 geometry_normal;             // on the viewer's side
    float3 tangent, bitangent;          // along which a normal map's red and green point
};

#if LIMN_TIER > 0
float2 limn_map_uv(LimnVaryings input, LimnMap map) {
    const float4 pair = (map.flags & 2) != 0 ? input.uv23 : input.uv01;
    const float3 uv = float3((map.flags & 1) != 0 ? pair.zw : pair.xy, 1);
    return float2(dot(map.u, uv), dot(map.v, uv));
}

float4 limn_decode_texel(float4 texel, LimnMap map) {
    [branch] if ((map.flags & LIMN_MAP_DECODE_SRGB) != 0) {
        const float3 v = (map.flags & LIMN_MAP_PREMULTIPLIED) != 0 ? texel.rgb / max(texel.a, 1e-4) : texel.rgb;
        texel.rgb = lerp(pow((v + 0.055) / 1.055, 2.4), v / 12.92, step(v, 0.04045));
    }
    return texel;
}

// White if the material lacks the map.
float4 limn_read_map(LimnVaryings input, LimnMap map, Texture2D image, SamplerState filter) {
    float4 texel = 1;
    [branch] if ((map.flags & LIMN_MAP_PRESENT) != 0) {
        texel = image.Sample(filter, limn_map_uv(input, map));
    }
    return texel;
}

#define LIMN_READ_MAP(input, map, image) limn_read_map(input, map, image, image##_sampler)

float4 limn_base_color(LimnVaryings input) {
    const float4 texel = LIMN_READ_MAP(input, limn_material.maps[0], limn_base_color_map);
    return limn_material.base_color * input.color * limn_decode_texel(texel, limn_material.maps[0]);
}

// Without tangents in the mesh, they follow the texture coordinates of `map` across the pixel.
void limn_find_tangents(LimnVaryings input, LimnMap map, bool front, inout LimnSurface surface) {
    const float3 normal = surface.geometry_normal;
    const float side = front ? 1 : -1;
    const float2 uv = limn_map_uv(input, map);
    const float2 uv_x = ddx(uv), uv_y = ddy(uv);
    const float3 p_x = ddx(input.from_eye), p_y = ddy(input.from_eye);
    const float flip = uv_x.x * uv_y.y < uv_y.x * uv_x.y ? -1 : 1;
    const float3 along_u = (uv_y.y * p_x - uv_x.y * p_y) * flip;
    const float3 along_v = (uv_x.x * p_y - uv_y.x * p_x) * flip;

    const bool given = input.tangent.w != 0;
    const float3 tangent = given ? input.tangent.xyz : along_u;
    const float3 unit_tangent = limn_unit(tangent - normal * dot(normal, tangent));
    const float3 across = cross(normal, unit_tangent);
    const bool turned = given ? input.tangent.w * side < 0 : dot(across, along_v) > 0;
    surface.tangent = unit_tangent * side;
    surface.bitangent = across * (turned ? -side : side);
}

float3 limn_bend_normal(LimnSurface surface, float3 texel, float scale) {
    const float3 bend = (texel * 2 - 1) * float3(scale, scale, 1);
    return limn_unit(bend.x * surface.tangent + bend.y * surface.bitangent + bend.z * surface.geometry_normal);
}

void limn_apply_maps(LimnVaryings input, bool front, inout LimnSurface surface) {
    const float4 base_color = limn_base_color(input);
    surface.base_color = base_color.rgb;
    surface.alpha = base_color.a;

    const float4 packed = LIMN_READ_MAP(input, limn_material.maps[1], limn_roughness_map);
    surface.metallic *= packed.b;
    surface.roughness *= packed.g;
#if LIMN_TIER > 1
    if ((limn_material.flags & LIMN_GLOSSINESS) != 0) {
        surface.reflectance *= limn_decode_texel(packed, limn_material.maps[1]).rgb;
        surface.roughness = 1 - (1 - limn_material.roughness) * packed.a;
    }
#endif

    const float occlusion = LIMN_READ_MAP(input, limn_material.maps[3], limn_occlusion_map).r;
    surface.occlusion = lerp(1, occlusion, limn_material.occlusion_strength);
    const float4 emissive = LIMN_READ_MAP(input, limn_material.maps[4], limn_emissive_map);
    surface.emissive *= limn_decode_texel(emissive, limn_material.maps[4]).rgb;

    const LimnMap normal_map = limn_material.maps[2];
#ifdef LIMN_USER_MATERIAL
    limn_find_tangents(input, normal_map, front, surface);
#endif
    [branch] if ((normal_map.flags & LIMN_MAP_PRESENT) != 0) {
        limn_find_tangents(input, normal_map, front, surface);
        const float3 texel = limn_normal_map.Sample(limn_normal_map_sampler, limn_map_uv(input, normal_map)).rgb;
        surface.normal = limn_bend_normal(surface, texel, limn_material.normal_scale);
    }
}
#endif

// The material as it is at this pixel. `front` is SV_IsFrontFace.
LimnSurface limn_surface(LimnVaryings input, bool front) {
    LimnSurface surface = (LimnSurface)0;
    surface.base_color = limn_material.base_color.rgb;
    surface.alpha = limn_material.base_color.a;
    surface.metallic = limn_material.metallic;
    surface.roughness = limn_material.roughness;
    surface.occlusion = 1;
    surface.emissive = limn_material.emissive;
    surface.reflectance = limn_material.reflectance;
    surface.specular = limn_material.specular;
    surface.from_eye = input.from_eye;
    surface.to_viewer = limn_unit(limn_view.back - input.from_eye * limn_view.perspective);

    float3 normal = front ? input.normal : -input.normal;
    [branch] if (LIMN_LIGHTING == LIMN_ANYTHING && (limn_material.flags & LIMN_FACETED) != 0) {
        normal = cross(ddy(input.from_eye), ddx(input.from_eye));
        normal = dot(normal, surface.to_viewer) < 0 ? -normal : normal;
    }
    surface.normal = surface.geometry_normal = limn_unit(normal);
#if LIMN_TIER > 0
    limn_apply_maps(input, front, surface);
#endif
    return surface;
}

float3 limn_world_position(LimnSurface surface) {
    return surface.from_eye + limn_view.eye;
}

#endif
