#include "scene/tree.h"

#include <SDL3/SDL.h>

static void destroy_state(void *opaque) {
    scene_state *state = opaque;
    for (size_t i = 0; i < state->scenes.slots.count; i++) {
        if (state->scenes.slots.items[i].object) {
            limn_release_scene(state->scenes.slots.items[i].object);
        }
    }
    for (size_t i = 0; i < state->models.slots.count; i++) {
        const model_entry *entry = state->models.slots.items[i].object;
        limn_free_prepared_model(entry ? entry->model : NULL);
    }
    for (size_t i = 0; i < state->materials.slots.count; i++) {
        const user_material *material = state->materials.slots.items[i].object;
        SDL_free(material ? material->base.custom : NULL);
    }
    limn_pool_free(&state->scenes);
    limn_pool_free(&state->models);
    limn_pool_free(&state->materials);
    limn_pool_free(&state->environments);
    LIMN_ARRAY_FREE(&state->pipelines);
    LIMN_ARRAY_FREE(&state->float_targets);
}

static void end_frame(void *opaque) {
    enum { FRAMES_KEPT = 2 }; // few, since each step of a window's resizing leaves a target behind
    scene_state *state = opaque;
    if (++state->frame > FRAMES_KEPT) {
        limn_release_float_targets(state, state->frame - FRAMES_KEPT);
    }
}

static void trim(void *opaque) {
    scene_state *state = opaque;
    limn_release_float_targets(state, UINT64_MAX);
    limn_release_shadow_maps(state);
}

scene_state *limn_scene_state(limn_context *ctx) {
    static const limn_module_hooks hooks = {.destroy = destroy_state, .frame_ended = end_frame, .trim = trim};
    scene_state *state = find_scene_state(ctx);
    if (!state && (state = limn_add_module(ctx, LIMN_MODULE_SCENE, sizeof *state, &hooks))) {
        state->ctx = ctx;
    }
    return state;
}

void *limn_scene_lookup(limn_context *ctx, const char *call, size_t pool_offset, const char *kind, uint32_t id) {
    const char *state = limn_find_module(ctx, LIMN_MODULE_SCENE);
    void *object = state ? limn_pool_find((const limn_pool *)(state + pool_offset), id) : NULL;
    if (!object && call) {
        limn_report(ctx, call, id ? "the %s's handle is stale" : "the %s's handle is zero", kind);
    }
    return object;
}
