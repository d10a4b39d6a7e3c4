// Placed copies of models.
#include "scene/tree.h"

#include <SDL3/SDL.h>

static void *duplicate(const void *items, size_t count, size_t item_size) {
    void *copy = count > 0 ? SDL_malloc(count * item_size) : NULL;
    return copy ? SDL_memcpy(copy, items, count * item_size) : NULL;
}

void limn_free_copy(scene_copy *copy) {
    for (uint32_t i = 0; copy->materials && i < copy->model->gltf->material_count; i++) {
        SDL_free(copy->materials[i]);
    }
    SDL_free((void *)copy->materials);
    SDL_free(copy->lights);
    SDL_free(copy->cameras);
    SDL_free(copy);
}

static scene_copy *new_copy(scene_model *model, uint32_t root) {
    const limn_gltf *gltf = model->gltf;
    scene_copy *copy = SDL_calloc(1, sizeof *copy + gltf->node_count * sizeof *copy->nodes);
    if (!copy) {
        return NULL;
    }
    copy->model = model;
    copy->root = root;
    copy->variant = copy->playing_index = copy->applied[0] = copy->applied[1] = NONE;
    copy->pose.animation = NONE;
    copy->lights = duplicate(gltf->lights, gltf->light_count, sizeof *gltf->lights);
    copy->cameras = duplicate(gltf->cameras, gltf->camera_count, sizeof *gltf->cameras);
    if ((gltf->light_count > 0 && !copy->lights) || (gltf->camera_count > 0 && !copy->cameras)) {
        limn_free_copy(copy);
        return NULL;
    }
    return copy;
}

// A `bare` node is there only to be a joint.
static bool place_node(scene_tree *scene, scene_copy *copy, uint32_t index, bool bare) {
    scene_model *model = copy->model;
    const limn_gltf_node *source = &model->gltf->nodes[index];
    const uint32_t slot = limn_new_node(scene, source->parent != NONE ? copy->nodes[source->parent] : copy->root);
    if (!slot) {
        return false;
    }
    copy->nodes[index] = slot;
    scene_node *node = &scene->nodes.items[slot];
    node->copy = copy;
    node->flags |= NODE_OF_MODEL | (source->visible ? 0U : NODE_HIDDEN) | (source->matrix ? NODE_HAS_MATRIX : 0U);
    if (source->matrix) {
        node->local.matrix = limn_affine_from_mat4(source->matrix);
    } else {
        node->local.transform = (limn_transform){source->translation, source->rotation, source->scale};
    }
    node_detail *detail = &scene->details.items[slot];
    detail->model = model;
    detail->index = index;
    detail->material = scene->details.items[copy->root].material;
    model->users++;
    if (!bare && source->light != NONE) {
        scene_light *light = limn_give_light(scene, slot);
        if (!light) {
            return false;
        }
        light->of_copy = &copy->lights[source->light];
    }
    return bare || source->mesh == NONE ||
           limn_attach_mesh(scene, slot, source->mesh, source->skin != NONE ? &model->skins[source->skin] : NULL);
}

// The new nodes serve as the queue: each one that the walk reaches gets its children.
static bool place_tree(scene_tree *scene, scene_copy *copy, uint32_t index, bool bare) {
    if (!place_node(scene, copy, index, bare)) {
        return false;
    }
    const uint32_t root = copy->nodes[index];
    for (uint32_t slot = root; slot; slot = next_in_tree(scene->nodes.items, root, slot)) {
        const limn_gltf_node *source = &copy->model->gltf->nodes[scene->details.items[slot].index];
        for (uint32_t i = 0; i < source->child_count; i++) {
            if (!place_node(scene, copy, source->children[i], bare)) {
                return false;
            }
        }
    }
    return true;
}

// Some exporters leave a skeleton out of the scene that uses it.
static bool place_skin(scene_tree *scene, scene_copy *copy, const limn_gltf_skin *skin) {
    const limn_gltf_node *sources = copy->model->gltf->nodes;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t top = skin->joints[i];
        while (!copy->nodes[top] && sources[top].parent != NONE) {
            top = sources[top].parent;
        }
        if (!copy->nodes[top] && !place_tree(scene, copy, top, true)) {
            return false;
        }
        scene->nodes.items[copy->nodes[skin->joints[i]]].flags |= NODE_JOINT;
    }
    return true;
}

static bool place_joints(scene_tree *scene, scene_copy *copy) {
    if (!copy->first_skinned) {
        return true;
    }
    bool *placed = SDL_calloc(copy->model->gltf->skin_count, sizeof *placed);
    bool ok = placed != NULL;
    for (const scene_deformer *deformer = copy->first_skinned; ok && deformer; deformer = deformer->next_skinned) {
        const ptrdiff_t skin = deformer->skin - copy->model->skins;
        ok = placed[skin] || place_skin(scene, copy, deformer->skin->source);
        placed[skin] = true;
    }
    SDL_free(placed);
    return ok;
}

static bool place_scene(scene_tree *scene, scene_copy *copy, uint32_t which) {
    const limn_gltf *gltf = copy->model->gltf;
    const uint32_t count = which != LIMN_ALL_ROOTS ? gltf->scenes[which].node_count : gltf->node_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = which != LIMN_ALL_ROOTS ? gltf->scenes[which].nodes[i] : i;
        if (gltf->nodes[index].parent == NONE && !place_tree(scene, copy, index, false)) {
            return false;
        }
    }
    return place_joints(scene, copy);
}

static bool choose_scene(limn_context *ctx, const char *call, const scene_model *model, const uint32_t *asked,
                         uint32_t *which) {
    if (!model) {
        return limn_report(ctx, call, "limn_node_desc.model is zero");
    }
    *which = asked ? *asked : model->gltf->scene;
    return *which == LIMN_ALL_ROOTS || *which < model->gltf->scene_count ||
           limn_report(ctx, call, "scene %u was asked for, but the model has %u", *which, model->gltf->scene_count);
}

limn_node limn_place_model(limn_context *ctx, limn_scene scene, const limn_node_desc *desc) {
    desc = desc ? desc : &(const limn_node_desc){0};
    node_parts parts;
    uint32_t which = 0;
    if (!limn_resolve_node_desc(ctx, __func__, scene, desc, &parts) ||
        !choose_scene(ctx, __func__, parts.model, desc->scene, &which)) {
        return (limn_node){0};
    }
    uint32_t root = limn_new_described_node(&parts, desc);
    if (root) {
        scene_copy *copy = parts.scene->nodes.items[root].copy = new_copy(parts.model, root);
        if (!copy || !place_scene(parts.scene, copy, which)) {
            limn_remove_tree(parts.scene, root);
            root = 0;
        }
    }
    return node_handle(parts.scene, root);
}

scene_copy *limn_find_copy(limn_context *ctx, const char *call, limn_node node, scene_tree **scene) {
    const node_place place = find_node(ctx, call, node);
    if (!(*scene = place.scene)) {
        return NULL;
    }
    scene_copy *copy = place.scene->nodes.items[place.slot].copy;
    if (!copy || copy->root != place.slot) {
        limn_report(ctx, call, "the node is not one that limn_place_model returned");
        return NULL;
    }
    return copy;
}

void limn_rebatch_copy(scene_tree *scene, const scene_copy *copy) {
    for (uint32_t i = 0; i < copy->model->gltf->node_count; i++) {
        if (copy->nodes[i]) {
            limn_rebatch_node(scene, copy->nodes[i]);
        }
    }
}

bool limn_set_variant(limn_context *ctx, limn_node copy, uint32_t variant) {
    scene_tree *scene;
    scene_copy *found = limn_find_copy(ctx, __func__, copy, &scene);
    if (!found) {
        return false;
    }
    const uint32_t count = found->model->gltf->variant_count;
    if (variant != NONE && variant >= count) {
        return limn_report(ctx, __func__, "variant %u was asked for, but the model has %u", variant, count);
    }
    found->variant = variant;
    limn_rebatch_copy(scene, found);
    return true;
}

limn_node limn_copy_node(limn_context *ctx, limn_node copy, uint32_t index) {
    scene_tree *scene;
    const scene_copy *found = limn_find_copy(ctx, __func__, copy, &scene);
    return found && index < found->model->gltf->node_count ? node_handle(scene, found->nodes[index]) : (limn_node){0};
}

static limn_camera camera_at(const affine *world, const limn_gltf_camera *source) {
    const limn_vec3 eye = affine_column(world, 3);
    const limn_vec3 back = v3_unit_or(affine_column(world, 2), (limn_vec3){0, 0, 1});
    const bool orthographic = source->projection == LIMN_GLTF_ORTHOGRAPHIC;
    return (limn_camera){
        .eye = eye,
        .target = v3_step(eye, back, -fmaxf(1, v3_length(eye))), // far enough that rounding does not turn it
        .up = affine_column(world, 1),
        .fov = orthographic ? 0 : source->yfov,
        .height = orthographic ? 2 * source->ymag : 0,
        .aspect = orthographic ? source->xmag / source->ymag : source->aspect_ratio,
        .znear = source->znear,
        .zfar = source->zfar,
    };
}

bool limn_copy_camera(limn_context *ctx, limn_node copy, uint32_t index, limn_camera *camera) {
    scene_tree *scene;
    const scene_copy *found = limn_find_copy(ctx, __func__, copy, &scene);
    if (!found) {
        return false;
    }
    if (!camera) {
        return limn_report(ctx, __func__, "the camera is NULL");
    }
    const limn_gltf *gltf = found->model->gltf;
    if (index >= gltf->camera_count) {
        return SDL_SetError("there is no camera %u: the model has %u", index, gltf->camera_count);
    }
    limn_update_scene(scene);
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        if (gltf->nodes[i].camera == index && found->nodes[i]) {
            *camera = camera_at(&scene->nodes.items[found->nodes[i]].world, &found->cameras[index]);
            return true;
        }
    }
    return SDL_SetError("no node of the scene carries camera %u", index);
}
