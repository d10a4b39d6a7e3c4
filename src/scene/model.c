// Loading and unloading models.
#include "base/error.h"
#include "scene/tree.h"

#include <SDL3/SDL.h>

// The loader and the decoders each report a part of the caller's progress.
typedef struct progress_share {
    const limn_gltf_options *options;
    float start, length;
} progress_share;

static const float LOADER_SHARE = 0.3F;

static bool report_progress(void *user, float fraction) {
    const progress_share *share = user;
    const limn_gltf_options *options = share->options;
    return !options->progress || options->progress(options->user, share->start + share->length * fraction) ||
           SDL_SetError("cancelled");
}

static void *read_for_caller(void *user, const char *path, size_t *size) {
    const limn_gltf_options *options = ((const progress_share *)user)->options;
    return options->read(options->user, path, size);
}

static bool load_gltf(scene_model *model, const limn_model_desc *desc) {
    progress_share share = {&desc->options, 0, LOADER_SHARE};
    limn_gltf_options options = desc->options;
    options.user = &share;
    options.progress = options.progress ? report_progress : NULL;
    options.read = options.read ? read_for_caller : NULL;
    if (desc->path) {
        model->loaded = limn_load_gltf(desc->path, &options);
    } else if (desc->bytes) {
        const void *bytes = limn_arena_copy(&model->arena, desc->bytes, desc->size, 1);
        model->loaded = bytes ? limn_load_gltf_memory(bytes, desc->size, &options) : NULL;
    } else {
        SDL_SetError("limn_model_desc has no path, bytes or gltf");
    }
    return model->loaded != NULL;
}

static uint64_t saturating_sum(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static bool count_triangles(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    uint64_t *below = SDL_calloc((size_t)gltf->node_count + 1, sizeof *below);
    if (!below) {
        return false;
    }
    for (uint32_t i = gltf->node_count; i-- > 0;) {
        const uint32_t index = gltf->node_order[i];
        const limn_gltf_node *node = &gltf->nodes[index];
        if (node->mesh != NONE) {
            const uint64_t each = SDL_min(model->meshes[node->mesh].triangles, UINT32_MAX);
            below[index] = saturating_sum(below[index], each * (node->instances ? node->instances->count : 1));
        }
        const uint32_t parent = node->parent != NONE ? node->parent : gltf->node_count;
        below[parent] = saturating_sum(below[parent], below[index]);
    }
    model->triangles = gltf->scene_count == 0 ? below[gltf->node_count] : 0;
    for (uint32_t i = 0; i < gltf->scene_count; i++) {
        uint64_t sum = 0;
        for (uint32_t root = 0; root < gltf->scenes[i].node_count; root++) {
            sum = saturating_sum(sum, below[gltf->scenes[i].nodes[root]]);
        }
        model->triangles = SDL_max(model->triangles, sum);
    }
    SDL_free(below);
    return true;
}

static bool check_budgets(const scene_model *model, const limn_model_desc *desc) {
    const uint64_t max_bytes = desc->max_gpu_bytes ? desc->max_gpu_bytes : (uint64_t)2 << 30;
    const uint64_t max_triangles = desc->max_triangles ? desc->max_triangles : 100000000;
    if (model->gpu_bytes > max_bytes) {
        return SDL_SetError("it needs %" SDL_PRIu64 " bytes of GPU memory, and the budget is %" SDL_PRIu64,
                            model->gpu_bytes, max_bytes);
    }
    if (model->triangles > max_triangles) {
        return SDL_SetError("it draws %" SDL_PRIu64 " triangles, and the budget is %" SDL_PRIu64, model->triangles,
                            max_triangles);
    }
    return true;
}

// Real files refer to each byte once or twice.
static uint64_t planning_budget(const limn_gltf *gltf) {
    uint64_t budget = 256 << 20;
    for (uint32_t i = 0; i < gltf->buffer_count; i++) {
        budget += gltf->buffers[i].data ? 64 * gltf->buffers[i].size : 0;
    }
    return budget;
}

bool limn_spend_on_model(scene_model *model, uint64_t bytes, const char *what) {
    if (bytes > model->spare_bytes) {
        return SDL_SetError("its %s repeat so much that they pass the limit of %" SDL_PRIu64
                            " bytes for a model of this size",
                            what, planning_budget(model->gltf));
    }
    model->spare_bytes -= bytes;
    return true;
}

static bool read_skins(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    model->skins = limn_arena_alloc(&model->arena, gltf->skin_count, sizeof *model->skins);
    for (uint32_t i = 0; model->skins && i < gltf->skin_count; i++) {
        const limn_gltf_skin *skin = &gltf->skins[i];
        const limn_gltf_accessor *given =
            skin->inverse_bind_matrices != NONE ? &gltf->accessors[skin->inverse_bind_matrices] : NULL;
        affine *binds = limn_arena_alloc(&model->arena, skin->joint_count, sizeof *binds);
        limn_mat4 *matrices = binds && given ? SDL_malloc(skin->joint_count * sizeof *matrices) : NULL;
        if (!binds || (given && !matrices)) {
            return false;
        }
        if (given) {
            limn_gltf_accessor needed = *given; // it may have more
            needed.count = skin->joint_count;
            limn_gltf_read_floats(&needed, matrices, 0);
        }
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            binds[joint] = given ? limn_affine_from_mat4(&matrices[joint]) : AFFINE_IDENTITY;
        }
        SDL_free(matrices);
        model->skins[i] = (scene_skin){skin, binds};
    }
    return model->skins != NULL;
}

static affine *read_instances(scene_model *model, const limn_gltf_instances *instances) {
    affine *matrices = limn_arena_alloc(&model->arena, instances->count, sizeof *matrices);
    limn_transform *transforms = matrices ? SDL_calloc(instances->count, sizeof *transforms) : NULL;
    if (!transforms) {
        return NULL;
    }
    const uint32_t accessors[] = {instances->translation, instances->rotation, instances->scale};
    void *const members[] = {&transforms->position, &transforms->rotation, &transforms->scale};
    for (size_t i = 0; i < SDL_arraysize(accessors); i++) {
        if (accessors[i] != NONE) {
            limn_gltf_read_floats(&model->gltf->accessors[accessors[i]], members[i], sizeof *transforms);
        }
    }
    for (uint32_t i = 0; i < instances->count; i++) {
        transforms[i].scale = instances->scale != NONE ? transforms[i].scale : (limn_vec3){1, 1, 1};
        matrices[i] = affine_compose(&transforms[i]);
    }
    SDL_free(transforms);
    return matrices;
}

static bool read_all_instances(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    uint64_t total = 0;
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        if (!gltf->nodes[i].instances || gltf->nodes[i].mesh == NONE) {
            continue;
        }
        if ((total += gltf->nodes[i].instances->count) > LIMN_MAX_SCENE_OBJECTS) {
            return SDL_SetError("it has more than %d instances", LIMN_MAX_SCENE_OBJECTS);
        }
        if (!model->instances) {
            model->instances = limn_arena_calloc(&model->arena, gltf->node_count, sizeof *model->instances);
        }
        if (!model->instances || !(model->instances[i] = read_instances(model, gltf->nodes[i].instances))) {
            return false;
        }
    }
    return true;
}

bool limn_plan_model(scene_model *model, const limn_model_desc *desc) {
    model->spare_bytes = planning_budget(model->gltf);
    // Morph targets count only what is not zero, so the second check is the first to include them.
    return limn_plan_textures(model, desc->options.skip_images) && limn_plan_geometry(model) &&
           count_triangles(model) && check_budgets(model, desc) && limn_measure_geometry(model) &&
           check_budgets(model, desc) && read_skins(model) && read_all_instances(model) && limn_read_clips(model);
}

static scene_model *fail(scene_model *model) {
    if (model->name) {
        limn_prefix_error("%s", model->name);
    }
    limn_free_prepared_model(model);
    return NULL;
}

static scene_model *open_model(const limn_model_desc *desc) {
    if (!desc) {
        SDL_InvalidParamError("desc");
        return NULL;
    }
    scene_model *model = SDL_calloc(1, sizeof *model);
    if (!model) {
        limn_free_gltf(desc->gltf);
        return NULL;
    }
    model->loaded = desc->gltf;
    if (!model->loaded && !load_gltf(model, desc)) {
        return fail(model);
    }
    model->gltf = model->loaded;
    model->name = !desc->bytes && model->gltf->file_count > 0 ? model->gltf->files[0] : NULL;
    return limn_plan_model(model, desc) ? model : fail(model);
}

limn_prepared_model *limn_prepare_model(const limn_model_desc *desc) {
    scene_model *model = open_model(desc);
    if (!model) {
        return NULL;
    }
    progress_share share = {&desc->options, LOADER_SHARE, 1 - LOADER_SHARE};
    return limn_decode_textures(model, report_progress, &share) ? model : fail(model);
}

void limn_free_prepared_model(limn_prepared_model *prepared) {
    if (!prepared) {
        return;
    }
    for (uint32_t i = 0; prepared->images && i < prepared->gltf->image_count; i++) {
        SDL_free(prepared->images[i].pixels);
    }
    LIMN_ARRAY_FREE(&prepared->morph_rows);
    limn_free_gltf(prepared->loaded);
    limn_arena_free(&prepared->arena);
    SDL_free(prepared);
}

static void release_gpu_objects(limn_context *ctx, const scene_model *model) {
    limn_destroy_slice(ctx, model->vertices);
    limn_destroy_slice(ctx, model->indices);
    limn_destroy_buffer(ctx, model->morphs);
    for (uint32_t i = 0; i < model->gltf->image_count; i++) {
        limn_destroy_texture(ctx, model->images[i].texture);
    }
    for (uint32_t i = 0; model->materials && i < model->gltf->material_count; i++) {
        limn_destroy_texture(ctx, model->materials[i].more_maps);
    }
}

static limn_model upload(limn_context *ctx, const char *call, scene_model *model, const limn_gltf_options *options) {
    if (!model) {
        return (limn_model){0};
    }
    progress_share share = {options, LOADER_SHARE, 1 - LOADER_SHARE};
    scene_state *state = limn_scene_state(ctx);
    const bool uploaded = state && limn_upload_geometry(ctx, model) &&
                          limn_upload_textures(ctx, model, report_progress, &share) &&
                          limn_build_model_materials(state, call, model);
    model_entry *entry = uploaded ? limn_pool_add(&state->models, sizeof *entry, &model->handle.id) : NULL;
    if (!entry) {
        release_gpu_objects(ctx, model);
        fail(model);
        return (limn_model){0};
    }
    entry->model = model;
    model->serial = ++state->model_serial;
    return model->handle;
}

limn_model limn_upload_model(limn_context *ctx, limn_prepared_model *prepared) {
    return upload(ctx, __func__, prepared, &(limn_gltf_options){0});
}

limn_model limn_load_model(limn_context *ctx, const limn_model_desc *desc) {
    const limn_model model = upload(ctx, __func__, open_model(desc), desc ? &desc->options : NULL);
    if (!model.id) {
        limn_note_failed_load(ctx);
    }
    return model;
}

void limn_destroy_model(limn_context *ctx, limn_model model) {
    scene_model *found = model.id ? find_model(ctx, __func__, model) : NULL;
    if (found) {
        scene_state *state = find_scene_state(ctx);
        if (found->users > 0) {
            limn_forget_in_scenes(state, found, NULL);
        }
        release_gpu_objects(ctx, found);
        limn_free_prepared_model(found);
        limn_pool_remove(&state->models, model.id);
    }
}

limn_model_info limn_describe_model(const limn_context *ctx, limn_model model) {
    const scene_state *state = find_scene_state(ctx);
    const model_entry *entry = state ? limn_pool_find(&state->models, model.id) : NULL;
    if (!entry) {
        return (limn_model_info){0};
    }
    const scene_model *found = entry->model;
    return (limn_model_info){found->gltf, found->gpu_bytes, found->triangles, found->missing_images};
}

uint32_t limn_find_animation(const limn_context *ctx, limn_model model, const char *name) {
    const limn_gltf *gltf = limn_describe_model(ctx, model).gltf;
    for (uint32_t i = 0; gltf && name && i < gltf->animation_count; i++) {
        if (SDL_strcmp(gltf->animations[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}
