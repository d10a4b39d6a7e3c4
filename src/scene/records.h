// What the scene shaders read. Each struct has a twin in <limn/material.hlsli> or in the scene shaders.
#ifndef LIMN_SCENE_RECORDS_H
#define LIMN_SCENE_RECORDS_H

#include "scene/affine.h"

#define NONE UINT32_MAX

// One primitive in one place. An instance is only the number of its record's first row.
typedef struct object_record {
    affine matrix;
    limn_vec3 center; // of its box, before the matrix
    uint32_t batch;   // NONE if it is not drawn
    limn_vec3 extent;
    uint32_t pose; // the row of its first joint; its morph weights lie before that, backwards
} object_record;

enum { OBJECT_ROWS = sizeof(object_record) / sizeof(limn_vec4) };

static inline centered_box object_box(const object_record *record) {
    return affine_box(&record->matrix, (centered_box){record->center, record->extent});
}

typedef struct cull_record {
    view_frustum frustum;
    uint32_t object_count;
    uint32_t table; // the word of the command buffer from which each batch has its command's number
    uint32_t unused[2];
} cull_record;

// Shaders work relative to the eye, which keeps precision far from the origin.
typedef struct eye_record {
    limn_mat4 to_clip;
    limn_vec4 origin;
} eye_record;

typedef struct geometry_record {
    uint32_t layout;
    uint32_t morph_table; // plus a vertex's index, the word that says where its morph entries start
    uint32_t unused[2];
} geometry_record;

// What a morph target adds to one attribute of one vertex.
typedef enum morphed_attribute {
    MORPHED_POSITION,
    MORPHED_NORMAL,
    MORPHED_TANGENT,
    MORPHED_COLOR,
    MORPHED_ALPHA,
    MORPHED_UV0,
    MORPHED_UV1,
} morphed_attribute;

typedef struct morph_entry {
    limn_vec3 delta;
    uint32_t key; // the target's number times 8, plus the morphed_attribute
} morph_entry;

enum { TONEMAP_LATER = LIMN_TONEMAP_NONE + 1 };

// A value up to the knee is multiplied by the slope, and any other becomes lerp(1, value ^ power, scale).
typedef struct output_encoding {
    float knee, slope, power, scale;
} output_encoding;

typedef struct view_record {
    limn_mat4 to_clip;
    limn_vec3 eye;
    float perspective; // 1 or 0
    limn_vec3 back;    // towards an orthographic camera, or zero
    float exposure;
    limn_vec2 environment_turn; // cosine and sine
    float environment_intensity;
    float backdrop_levels;
    output_encoding encoding;
    limn_vec3 to_sun; // the only light, for the shaders that are made for just one
    uint32_t tonemap;
    limn_vec3 sun;
    uint32_t channel;
    uint32_t first_light_row, light_count, samples;
    float shadow_texel;
} view_record;

typedef struct sky_record {
    limn_vec4 ahead, right, up; // ahead.w is the blur, and right.w the picture's level
} sky_record;

typedef struct light_record {
    limn_vec3 position;
    float inverse_range; // squared
    limn_vec3 color;
    float directional; // 1 or 0
    limn_vec3 direction;
    float cone_scale;
    float cone_offset;
    float first_shadow, end_shadow; // its range of the shadow records, which follow the lights
    float unused;
} light_record;

typedef struct shadow_record {
    limn_mat4 to_clip;
    float texel, texel_per_metre; // a texel's size in the world, and its growth with distance from the light
    float unused[2];
} shadow_record;

enum {
    MAP_UV_SET = 3, // the low bits of a map's flags
    MAP_PRESENT = 1 << 2,
    MAP_DECODE_SRGB = 1 << 3,
    MAP_PREMULTIPLIED = 1 << 4,
    MAP_WRAP_U_SHIFT = 5,
    MAP_WRAP_V_SHIFT = 7,
};

typedef struct map_record {
    limn_vec3 u;
    uint32_t flags;
    limn_vec3 v;
    uint32_t route; // which of the extensions' maps this is
} map_record;

enum {
    MATERIAL_UNLIT = 1 << 0,
    MATERIAL_BLENDED = 1 << 1,
    MATERIAL_GLOSSINESS = 1 << 2,
    MATERIAL_REFRACTS = 1 << 3,
    MATERIAL_FACETED = 1 << 4, // for a mesh with no normals
};

enum {
    CORE_MAPS = LIMN_GLTF_EMISSIVE_MAP + 1,
    EXTENSION_MAPS = LIMN_GLTF_DIFFUSE_MAP - CORE_MAPS,
    BOUND_EXTENSION_MAPS = 6, // the others share a texture array
};

// Each tier of shaders reads a longer start of this.
typedef struct material_record {
    limn_vec4 base_color;
    limn_vec3 emissive;
    float alpha_cutoff;
    limn_vec3 reflectance; // of the dielectric, head on
    float specular;
    float metallic, roughness;
    uint32_t flags;
    float coat_peak; // this and the next four follow from the above, for shaders that have no maps
    limn_vec3 diffuse;
    float alpha_squared;
    limn_vec3 head_on;
    float grazing;

    float normal_scale, occlusion_strength, unused_scales[2];
    map_record maps[CORE_MAPS];

    limn_vec3 sheen_color;
    float sheen_roughness;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, ior;
    limn_vec3 absorption; // per metre
    float thickness;
    float iridescence, iridescence_ior, iridescence_thickness_min, iridescence_thickness_max;
    limn_vec2 anisotropy_direction;
    float anisotropy, transmission;
    limn_vec3 diffuse_transmission_color;
    float diffuse_transmission;
    float dispersion;
    uint32_t extension_map_count, unused_counts[2];
    map_record extension_maps[EXTENSION_MAPS];
} material_record;

#endif
