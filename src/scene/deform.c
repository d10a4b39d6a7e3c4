// Joint matrices, morph weights, and boxes that hold whatever those do to a mesh. Vertices are moved on the GPU.
#include "scene/tree.h"

#include <SDL3/SDL.h>

static uint32_t weight_rows(const scene_mesh *mesh) {
    return (mesh->weight_count + 3) / 4;
}

// Joints past the last one that moves a vertex are left out.
static uint32_t row_count(const scene_mesh *mesh, const scene_skin *skin) {
    return weight_rows(mesh) + (skin ? 3 * mesh->joint_box_count : 0);
}

static void take_rows(scene_tree *scene, scene_deformer *deformer) {
    deformer->row = (uint32_t)scene->pose_rows.count + weight_rows(deformer->mesh);
    scene->pose_rows.count += row_count(deformer->mesh, deformer->skin);
    mark_moved(scene, deformer->node);
}

static void close_gaps(scene_tree *scene) {
    scene->pose_rows.count = scene->dead_rows = scene->last_changed_row = 0;
    for (size_t slot = 1; slot < scene->details.count; slot++) {
        if (scene->details.items[slot].deformer) {
            take_rows(scene, scene->details.items[slot].deformer);
        }
    }
}

bool limn_add_deformer(scene_tree *scene, uint32_t slot, const scene_mesh *mesh, const scene_skin *skin) {
    const size_t max_rows = LIMN_MAX_STORAGE_SIZE / sizeof(limn_vec4);
    const uint32_t rows = row_count(mesh, skin);
    if (scene->dead_rows > (scene->pose_rows.count + scene->nodes.count) / 2 ||
        (scene->dead_rows > 0 && scene->pose_rows.count + rows > max_rows)) {
        close_gaps(scene);
    }
    if (scene->pose_rows.count + rows > max_rows) {
        return SDL_SetError("a scene's joints and morph weights cannot take more than %d bytes", LIMN_MAX_STORAGE_SIZE);
    }
    if (!LIMN_ARRAY_RESERVE(&scene->pose_rows, scene->pose_rows.count + rows) ||
        !LIMN_ARRAY_RESERVE(&scene->to_deform, scene->deformer_count + 1U)) {
        return false;
    }
    scene_deformer *deformer = SDL_calloc(1, sizeof *deformer + weight_rows(mesh) * sizeof(limn_vec4));
    if (!deformer) {
        return false;
    }
    scene_node *node = &scene->nodes.items[slot];
    node_detail *detail = &scene->details.items[slot];
    const limn_gltf *gltf = detail->model->gltf;
    const float *weights =
        detail->index != NONE ? gltf->nodes[detail->index].weights : gltf->meshes[mesh - detail->model->meshes].weights;
    for (uint32_t i = 0; i < mesh->weight_count; i++) {
        deformer->weights[i] = weights[i];
    }
    deformer->mesh = mesh;
    deformer->skin = skin;
    deformer->copy = node->copy;
    deformer->node = slot;
    if (skin) {
        deformer->next_skinned = node->copy->first_skinned;
        deformer->link = &node->copy->first_skinned;
        *deformer->link = deformer;
        if (deformer->next_skinned) {
            deformer->next_skinned->link = &deformer->next_skinned;
        }
    }
    take_rows(scene, deformer);
    node->flags |= NODE_DEFORMED;
    detail->deformer = deformer;
    scene->deformer_count++;
    return true;
}

void limn_remove_deformer(scene_tree *scene, uint32_t slot) {
    scene_deformer *deformer = scene->details.items[slot].deformer;
    if (!deformer) {
        return;
    }
    if (deformer->skin) {
        *deformer->link = deformer->next_skinned;
        if (deformer->next_skinned) {
            deformer->next_skinned->link = deformer->link;
        }
    }
    scene->dead_rows += row_count(deformer->mesh, deformer->skin);
    scene->deformer_count--;
    scene->nodes.items[slot].flags &= ~(uint32_t)NODE_DEFORMED;
    scene->details.items[slot].deformer = NULL;
    SDL_free(deformer);
}

// A skinned vertex is a weighted mean of its places under each joint, so it stays in the box around all of those.
static void skin_mesh(const scene_tree *scene, scene_deformer *deformer, limn_vec3 reach) {
    const scene_mesh *mesh = deformer->mesh;
    const uint32_t *joints = deformer->skin->source->joints;
    limn_vec4 *rows = &scene->pose_rows.items[deformer->row];
    limn_bounds bounds = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < mesh->joint_box_count; i++) {
        const centered_box box = mesh->joint_boxes[i];
        if (box.extent.x < 0) {
            continue;
        }
        const affine *world = &scene->nodes.items[deformer->copy->nodes[joints[i]]].world;
        const affine matrix = affine_multiply(world, &deformer->skin->inverse_binds[i]);
        SDL_memcpy(&rows[3 * i], &matrix, sizeof matrix);
        bounds_add_box(&bounds, affine_box(&matrix, (centered_box){box.center, v3_add(box.extent, reach)}));
        if (i == mesh->joint_box_count - 1) {
            deformer->mirrored = affine_mirrors(&matrix);
        }
    }
    deformer->skinned_box = box_of(bounds);
}

void limn_deform_mesh(const scene_tree *scene, scene_deformer *deformer) {
    const scene_mesh *mesh = deformer->mesh;
    limn_vec3 reach = {0};
    for (uint32_t target = 0; target < mesh->weight_count; target++) {
        reach = v3_step(reach, mesh->reaches[target], fabsf(deformer->weights[target]));
    }
    for (uint32_t row = 0; row < weight_rows(mesh); row++) {
        SDL_memcpy(&scene->pose_rows.items[deformer->row - 1 - row], &deformer->weights[4 * row], sizeof(limn_vec4));
    }
    deformer->morphed_box = (centered_box){mesh->box.center, v3_add(mesh->box.extent, reach)};
    if (deformer->skin) {
        const bool was_mirrored = deformer->mirrored;
        skin_mesh(scene, deformer, reach);
        scene->nodes.items[deformer->node].flags |= deformer->mirrored != was_mirrored ? NODE_REBATCH : 0U;
    }
}

static void deform_range(void *user, size_t first, size_t end) {
    const scene_tree *scene = user;
    for (size_t i = first; i < end; i++) {
        if (!scene->to_deform.items[i]->fresh) {
            limn_deform_mesh(scene, scene->to_deform.items[i]);
        }
    }
}

void limn_deform(scene_tree *scene) {
    enum { NANOSECONDS_PER_ROW = 6 };
    size_t rows = 0;
    for (size_t i = 0; i < scene->to_deform.count; i++) {
        const scene_deformer *deformer = scene->to_deform.items[i];
        const size_t first = deformer->row - weight_rows(deformer->mesh);
        const size_t count = row_count(deformer->mesh, deformer->skin);
        scene->first_changed_row = scene->last_changed_row ? SDL_min(scene->first_changed_row, first) : first;
        scene->last_changed_row = SDL_max(scene->last_changed_row, first + count);
        rows += deformer->fresh ? 0 : count;
    }
    limn_split_work(scene->to_deform.count, rows * NANOSECONDS_PER_ROW, deform_range, scene);
}
