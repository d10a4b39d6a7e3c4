// What the scene module keeps in a context.
#ifndef LIMN_SCENE_STATE_H
#define LIMN_SCENE_STATE_H

#include "base/pool.h"
#include "gpu/module.h"
#include "scene/records.h"

// Fragment shaders for surfaces, from the cheapest.
typedef enum shader_tier {
    TIER_PLAIN,
    TIER_TEXTURED,
    TIER_CUTOUT,
    TIER_EXTENDED,
    TIER_DEPTH,
    TIER_DEPTH_CUTOUT,
    TIER_COUNT,
} shader_tier;

// Some tiers also come without the light that a view lacks.
typedef enum view_lighting { LIT_BY_ANYTHING, LIT_BY_ENVIRONMENT, LIT_BY_SUN, LIGHTING_COUNT } view_lighting;

typedef enum helper_program {
    PROGRAM_SKY,
    PROGRAM_TONEMAP,
    PROGRAM_PREFILTER,
    PROGRAM_COPY,
    PROGRAM_CULL,
    PROGRAM_SCATTER,
    HELPER_PROGRAM_COUNT,
} helper_program;

typedef struct scene_environment {
    limn_texture picture; // equirectangular, for the sky
    limn_texture cube;    // a level for each roughness
    float scale;          // by which the texels were divided to fit in half floats
} scene_environment;

typedef struct known_pipeline {
    uint32_t key;
    limn_pipeline pipeline;
} known_pipeline;

// Float targets for the scenes that blend or refract, by size, since a frame may draw into several.
typedef struct float_target {
    limn_target target;
    limn_texture mipmapped; // its texture, if it is a backdrop
    uint32_t width, height, samples;
    uint64_t last_frame;
} float_target;

typedef struct scene_state {
    limn_context *ctx;
    limn_pool scenes, models, materials, environments;
    uint32_t node_serial, material_serial, model_serial;
    uint32_t material_revision; // changes when a material may have to be drawn in another order
    uint64_t frame;

    limn_program surface_programs[TIER_COUNT][LIGHTING_COUNT][2]; // rigid and deformed
    limn_program helper_programs[HELPER_PROGRAM_COUNT];
    LIMN_ARRAY(known_pipeline) pipelines;

    limn_texture white, white_array, no_shadows, brdf_table;
    limn_buffer no_rows;
    scene_environment darkness;
    limn_sampler shadow_sampler, repeating_sampler, sky_sampler;
    bool has_stand_ins; // the above, for slots that a draw has no use for
    scene_environment studio;

    LIMN_ARRAY(float_target) float_targets;
    limn_texture shadow_maps;
    limn_target shadow_targets[LIMN_MAX_SHADOW_MAPS];
} scene_state;

// Creates it on first use. NULL if there is no memory.
scene_state *limn_scene_state(limn_context *ctx);

static inline scene_state *find_scene_state(const limn_context *ctx) {
    return limn_find_module(ctx, LIMN_MODULE_SCENE);
}

// The object of a handle in the pool at `pool_offset` of the state. If there is none, a mistake, unless `call` is NULL.
void *limn_scene_lookup(limn_context *ctx, const char *call, size_t pool_offset, const char *kind, uint32_t id);

#define SCENE_LOOKUP(ctx, call, kind, handle)                                                                          \
    limn_scene_lookup(ctx, call, offsetof(scene_state, kind##s), #kind, (handle).id)

// pipelines.c

typedef struct surface_pipeline {
    limn_program program; // the user's, or zero for the tier's
    shader_tier tier;
    view_lighting lighting;
    uint32_t layout;
    limn_gltf_mode mode;
    limn_cull cull;
    bool clockwise, blended, wireframe;
} surface_pipeline;

limn_pipeline limn_surface_pipeline(scene_state *state, const char *call, const surface_pipeline *desc);
limn_program limn_helper_program(scene_state *state, helper_program which);

// Covers the viewport with a helper program, at the far plane.
bool limn_fill_viewport(scene_state *state, const char *call, helper_program which, limn_render_state render,
                        const limn_bindings *fragment);

// The same over one layer and level of a texture.
bool limn_fill_texture(scene_state *state, const char *call, helper_program which, const limn_target_desc *place,
                       const limn_bindings *fragment);

// environment.c and brdf.c

enum { ENVIRONMENT_LEVELS = 6 };

const scene_environment *limn_studio_environment(scene_state *state, const char *call);
limn_texture limn_create_brdf_table(limn_context *ctx);

// For values from zero to the largest half float.
static inline uint16_t half_of(float value) {
    const float rebiased = value * 0x1p-112F;
    uint32_t bits;
    SDL_memcpy(&bits, &rebiased, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

// draw.c and lights.c

void limn_release_float_targets(scene_state *state, uint64_t used_before_frame);
void limn_release_shadow_maps(scene_state *state);

#endif
