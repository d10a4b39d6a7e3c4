// A material as it is drawn: its shader tier, its uniform block and its textures.
#ifndef LIMN_SCENE_MATERIAL_H
#define LIMN_SCENE_MATERIAL_H

#include "scene/state.h"

enum { UV_SETS = 4 };

typedef struct custom_shading {
    limn_program program;
    limn_texture_binding textures[LIMN_MATERIAL_TEXTURES];
    size_t uniform_size;
    uint8_t uniforms[];
} custom_shading;

typedef struct scene_material {
    material_record record;
    limn_texture_binding maps[CORE_MAPS + BOUND_EXTENSION_MAPS];
    limn_texture more_maps; // an array of the extension maps that got no slot
    custom_shading *custom;
    uint32_t serial; // orders materials the same way in every run
    shader_tier tier;
    bool double_sided, masked;
} scene_material;

typedef struct user_material {
    scene_material base;
    bool was_used;
} user_material;

typedef struct material_map {
    limn_texture_binding binding; // zero for an empty slot
    uint32_t flags;               // as in a map_record
} material_map;

// Whether it is drawn after the opaque ones, from back to front.
static inline bool material_is_sorted(const scene_material *material) {
    return material->record.flags & (MATERIAL_BLENDED | MATERIAL_REFRACTS);
}

bool limn_slot_holds_color(limn_gltf_slot slot);

// An upper limit of the GPU memory that limn_build_material takes.
uint64_t limn_material_gpu_bytes(const limn_gltf_material *factors);

// `animated` keeps the extensions whose factors are zero for now.
bool limn_build_material(scene_state *state, const char *call, scene_material *material,
                         const limn_gltf_material *factors, const material_map maps[LIMN_GLTF_SLOT_COUNT],
                         bool animated);

// Takes over the factors and texture transforms, and leaves the rest.
void limn_set_material_factors(scene_material *material, const limn_gltf_material *factors);

#endif
