#include "scene/tree.h"

#include <SDL3/SDL.h>

limn_scene limn_create_scene(limn_context *ctx, const limn_scene_desc *desc) {
    scene_state *state = limn_scene_state(ctx);
    limn_scene handle = {0};
    scene_tree *scene = state ? limn_pool_add(&state->scenes, sizeof *scene, &handle.id) : NULL;
    if (!scene) {
        return (limn_scene){0};
    }
    *scene = (scene_tree){
        .state = state,
        .handle = handle,
        .max_triangles = desc && desc->max_triangles ? desc->max_triangles : 500000000,
        .free_object = NONE,
        .free_batch = NONE,
    };
    const bool numbered = (handle.id & LIMN_POOL_SLOT_MASK) < LIMN_MAX_SCENES ||
                          SDL_SetError("a context cannot have more than %d scenes", LIMN_MAX_SCENES);
    const scene_node top = {.world = AFFINE_IDENTITY, .first_object = NONE};
    if (!numbered || !ARRAY_APPEND(&scene->details, (node_detail){0}) || !ARRAY_APPEND(&scene->nodes, top)) {
        limn_destroy_scene(ctx, handle);
        return (limn_scene){0};
    }
    return handle;
}

// Applies X to each of a scene's arrays.
#define SCENE_ARRAYS(X)                                                                                                \
    X(nodes), X(details), X(moved), X(touched), X(lights), X(to_pose), X(playing), X(to_deform), X(pose_rows),         \
        X(objects), X(changed), X(shifted), X(batches), X(buckets), X(order), X(unordered), X(visible), X(sorted)

void limn_release_scene(scene_tree *scene) {
    scene->to_pose.count = 0;
    while (scene->nodes.count > 0 && scene->nodes.items[0].first_child) {
        limn_remove_tree(scene, scene->nodes.items[0].first_child);
    }
#define RELEASE(array) SDL_free((void *)scene->array.items)
    SCENE_ARRAYS(RELEASE);
#undef RELEASE
}

void limn_destroy_scene(limn_context *ctx, limn_scene scene) {
    scene_tree *found = scene.id ? SCENE_LOOKUP(ctx, __func__, scene, scene) : NULL;
    if (found) {
        limn_destroy_buffer(ctx, found->gpu_objects.buffer);
        limn_destroy_buffer(ctx, found->gpu_changes.buffer);
        limn_destroy_buffer(ctx, found->gpu_instances.buffer);
        limn_destroy_buffer(ctx, found->gpu_commands.buffer);
        limn_destroy_buffer(ctx, found->gpu_rows.buffer);
        limn_release_scene(found);
        limn_pool_remove(&found->state->scenes, scene.id);
    }
}

limn_scene_stats limn_get_scene_stats(limn_context *ctx, limn_scene scene) {
    scene_tree *found = SCENE_LOOKUP(ctx, __func__, scene, scene);
    if (!found) {
        return (limn_scene_stats){0};
    }
    limn_update_scene(found);
    limn_scene_stats stats = {
        .nodes = found->node_count,
        .lights = (uint32_t)found->lights.count,
        .objects = found->object_count,
        .batches = found->batch_count,
        .triangles = found->triangles,
        .gpu_bytes = found->gpu_objects.size + found->gpu_changes.size + found->gpu_instances.size +
                     found->gpu_commands.size + found->gpu_rows.size,
    };
#define COUNT(array) (stats.cpu_bytes += found->array.capacity * sizeof *found->array.items)
    SCENE_ARRAYS(COUNT);
#undef COUNT
    return stats;
}

static void forget(scene_tree *scene, const scene_model *model, const scene_material *material) {
    for (uint32_t slot = 1; slot < scene->nodes.count; slot++) {
        const scene_node *node = &scene->nodes.items[slot];
        node_detail *detail = &scene->details.items[slot];
        if (node->serial && material && detail->material == material) {
            detail->material = NULL;
            limn_rebatch_node(scene, slot);
        } else if (node->serial && model && detail->model == model && node->copy) {
            limn_remove_tree(scene, node->copy->root);
        } else if (node->serial && model && detail->model == model) {
            limn_detach_mesh(scene, slot);
            detail->model->users--;
            detail->model = NULL;
        }
    }
}

void limn_forget_in_scenes(scene_state *state, const scene_model *model, const scene_material *material) {
    for (size_t i = 0; i < state->scenes.slots.count; i++) {
        if (state->scenes.slots.items[i].object) {
            forget(state->scenes.slots.items[i].object, model, material);
        }
    }
}
