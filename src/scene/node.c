// Adding, removing and changing nodes.
#include "scene/tree.h"

#include <SDL3/SDL.h>

static void link_node(scene_tree *scene, uint32_t slot, uint32_t parent) {
    scene_node *nodes = scene->nodes.items;
    node_detail *details = scene->details.items;
    const uint32_t first = nodes[parent].first_child;
    nodes[slot].parent = parent;
    nodes[slot].next_sibling = 0;
    if (first) {
        details[slot].previous_sibling = details[first].previous_sibling;
        nodes[details[first].previous_sibling].next_sibling = slot;
        details[first].previous_sibling = slot;
    } else {
        nodes[parent].first_child = details[slot].previous_sibling = slot;
    }
}

static void unlink_node(scene_tree *scene, uint32_t slot) {
    scene_node *nodes = scene->nodes.items;
    node_detail *details = scene->details.items;
    uint32_t *first = &nodes[nodes[slot].parent].first_child;
    const uint32_t previous = details[slot].previous_sibling;
    const uint32_t next = nodes[slot].next_sibling;
    details[next ? next : *first].previous_sibling = previous;
    *(*first == slot ? first : &nodes[previous].next_sibling) = next;
}

static uint32_t take_slot(scene_tree *scene) {
    const uint32_t slot = scene->free_node;
    if (slot) {
        scene->free_node = scene->nodes.items[slot].next_sibling;
        return slot;
    }
    const size_t count = scene->nodes.count + 1;
    if (count > LIMN_MAX_NODES) {
        SDL_SetError("a scene cannot have %d nodes or more", LIMN_MAX_NODES);
        return 0;
    }
    if (!LIMN_ARRAY_RESERVE(&scene->nodes, count) || !LIMN_ARRAY_RESERVE(&scene->details, count) ||
        !LIMN_ARRAY_RESERVE(&scene->moved, count) || !LIMN_ARRAY_RESERVE(&scene->touched, count) ||
        !LIMN_ARRAY_RESERVE(&scene->shifted, count)) {
        return 0;
    }
    scene->nodes.count = scene->details.count = count;
    scene->nodes.items[count - 1].flags = 0;
    return (uint32_t)count - 1;
}

uint32_t limn_new_node(scene_tree *scene, uint32_t parent) {
    const uint32_t slot = take_slot(scene);
    if (!slot) {
        return 0;
    }
    scene_state *state = scene->state;
    state->node_serial = state->node_serial % ((1U << NODE_SERIAL_BITS) - 1) + 1;
    scene_node *node = &scene->nodes.items[slot];
    *node = (scene_node){
        .local.transform = {.rotation.w = 1, .scale = {1, 1, 1}},
        .serial = state->node_serial,
        .flags = node->flags,
        .first_object = NONE,
    };
    scene->details.items[slot] = (node_detail){.index = NONE, .mesh = NONE, .light = NONE};
    scene->node_count++;
    link_node(scene, slot, parent);
    mark_moved(scene, slot);
    return slot;
}

scene_light *limn_give_light(scene_tree *scene, uint32_t slot) {
    uint32_t *index = &scene->details.items[slot].light;
    if (*index == NONE) {
        if (!ARRAY_APPEND(&scene->lights, (scene_light){0})) {
            return NULL;
        }
        *index = (uint32_t)scene->lights.count - 1;
    }
    scene->lights.items[*index] = (scene_light){.node = slot};
    return &scene->lights.items[*index];
}

static void take_light(scene_tree *scene, uint32_t slot) {
    const uint32_t index = scene->details.items[slot].light;
    if (index != NONE) {
        scene->lights.items[index] = scene->lights.items[--scene->lights.count];
        scene->details.items[scene->lights.items[index].node].light = index;
        scene->details.items[slot].light = NONE;
    }
}

static bool check_light(limn_context *ctx, const char *call, const limn_light *light) {
    return (uint32_t)light->type <= LIMN_SPOT_LIGHT || limn_report(ctx, call, "limn_light.type is not a type of light");
}

static bool set_light(scene_tree *scene, uint32_t slot, const limn_light *light) {
    if (light->type == LIMN_NO_LIGHT) {
        take_light(scene, slot);
        return true;
    }
    scene_light *given = limn_give_light(scene, slot);
    if (given) {
        given->no_shadow = light->no_shadow;
        given->own = (limn_gltf_light){
            .type = (limn_gltf_light_type)(light->type - LIMN_DIRECTIONAL_LIGHT),
            .color = v3_is_zero(light->color) ? (limn_vec3){1, 1, 1} : light->color,
            .intensity = light->intensity,
            .range = light->range,
            .inner_cone_angle = light->inner_cone,
            .outer_cone_angle = light->outer_cone != 0 ? light->outer_cone : GLM_PI_4f,
        };
    }
    return given != NULL;
}

// A copy whose root this is joins `removed`, since more of its nodes may be elsewhere.
static void remove_leaf(scene_tree *scene, uint32_t slot, scene_copy **removed) {
    scene_node *node = &scene->nodes.items[slot];
    node_detail *detail = &scene->details.items[slot];
    limn_detach_mesh(scene, slot);
    take_light(scene, slot);
    if (node->flags & NODE_OF_MODEL) {
        node->copy->nodes[detail->index] = 0;
    } else if (node->copy) {
        node->copy->next = *removed;
        *removed = node->copy;
    }
    if (detail->model) {
        detail->model->users--;
    }
    SDL_free(detail->name);
    unlink_node(scene, slot);
    *node = (scene_node){
        .flags = node->flags & (NODE_QUEUED | NODE_SHIFTED), .next_sibling = scene->free_node, .first_object = NONE};
    *detail = (node_detail){0};
    scene->free_node = slot;
    scene->node_count--;
}

static void remove_nodes(scene_tree *scene, uint32_t root, scene_copy **removed) {
    const scene_node *nodes = scene->nodes.items;
    for (uint32_t slot = root; nodes[root].serial;) {
        while (nodes[slot].first_child) {
            slot = nodes[slot].first_child;
        }
        const uint32_t parent = nodes[slot].parent;
        remove_leaf(scene, slot, removed);
        slot = parent;
    }
}

void limn_remove_tree(scene_tree *scene, uint32_t root) {
    limn_apply_poses(scene);
    scene_copy *removed = NULL;
    remove_nodes(scene, root, &removed);
    while (removed) {
        scene_copy *copy = removed;
        removed = copy->next;
        for (uint32_t i = 0; i < copy->model->gltf->node_count; i++) {
            if (copy->nodes[i]) {
                remove_nodes(scene, copy->nodes[i], &removed);
            }
        }
        limn_stop_playing(scene, copy);
        limn_free_copy(copy);
    }
}

static bool find_parent(limn_context *ctx, const char *call, const scene_tree *scene, limn_node handle,
                        uint32_t *slot) {
    const node_place parent = find_node(ctx, NULL, handle);
    *slot = parent.slot;
    return !handle.id || parent.scene == scene ||
           limn_report(ctx, call, parent.scene ? "the parent is in another scene" : "the parent's handle is stale");
}

static bool find_material(limn_context *ctx, const char *call, limn_material handle, const scene_material **material) {
    user_material *found = handle.id ? SCENE_LOOKUP(ctx, call, material, handle) : NULL;
    if (found) {
        found->was_used = true;
    }
    *material = found ? &found->base : NULL;
    return found || !handle.id;
}

bool limn_resolve_node_desc(limn_context *ctx, const char *call, limn_scene scene, const limn_node_desc *desc,
                            node_parts *parts) {
    *parts = (node_parts){.scene = SCENE_LOOKUP(ctx, call, scene, scene)};
    return parts->scene && find_parent(ctx, call, parts->scene, desc->parent, &parts->parent) &&
           find_material(ctx, call, desc->material, &parts->material) && check_light(ctx, call, &desc->light) &&
           (!desc->model.id || (parts->model = find_model(ctx, call, desc->model)));
}

static void set_transform(scene_node *node, const limn_transform *transform) {
    limn_transform *local = &node->local.transform;
    *local = *transform;
    local->scale = v3_is_zero(local->scale) ? (limn_vec3){1, 1, 1} : local->scale;
    local->rotation.w = v3_is_zero(v3_of(local->rotation)) ? 1 : local->rotation.w;
    node->flags &= ~(uint32_t)NODE_HAS_MATRIX;
}

uint32_t limn_new_described_node(const node_parts *parts, const limn_node_desc *desc) {
    scene_tree *scene = parts->scene;
    const uint32_t slot = limn_new_node(scene, parts->parent);
    if (!slot) {
        return 0;
    }
    node_detail *detail = &scene->details.items[slot];
    set_transform(&scene->nodes.items[slot], &desc->transform);
    detail->material = parts->material;
    detail->model = parts->model;
    if (parts->model) {
        parts->model->users++;
    }
    if ((desc->name && !(detail->name = SDL_strdup(desc->name))) || !set_light(scene, slot, &desc->light)) {
        limn_remove_tree(scene, slot);
        return 0;
    }
    return slot;
}

limn_node limn_add_node(limn_context *ctx, limn_scene scene, const limn_node_desc *desc) {
    desc = desc ? desc : &(const limn_node_desc){0};
    node_parts parts;
    if (!limn_resolve_node_desc(ctx, __func__, scene, desc, &parts)) {
        return (limn_node){0};
    }
    if (parts.model && desc->mesh >= parts.model->gltf->mesh_count) {
        limn_report(ctx, __func__, "limn_node_desc.mesh is %u, but the model has %u meshes", desc->mesh,
                    parts.model->gltf->mesh_count);
        return (limn_node){0};
    }
    uint32_t slot = limn_new_described_node(&parts, desc);
    if (slot && parts.model && !limn_attach_mesh(parts.scene, slot, desc->mesh, NULL)) {
        limn_remove_tree(parts.scene, slot);
        slot = 0;
    }
    return node_handle(parts.scene, slot);
}

void limn_remove_node(limn_context *ctx, limn_node node) {
    const node_place place = find_node(ctx, node.id ? __func__ : NULL, node);
    if (place.scene) {
        limn_remove_tree(place.scene, place.slot);
    }
}

// A pose that was asked for earlier is applied first, so that it does not undo the change.
LIMN_INLINE scene_node *node_to_change(node_place place) {
    scene_node *node = &place.scene->nodes.items[place.slot];
    if (node->flags & NODE_OF_MODEL && node->copy->pose_is_queued) {
        limn_apply_poses(place.scene);
    }
    return node;
}

// The node, marked as moved.
static scene_node *change_node(limn_context *ctx, const char *call, limn_node handle) {
    const node_place place = find_node(ctx, call, handle);
    if (!place.scene) {
        return NULL;
    }
    mark_moved(place.scene, place.slot);
    return node_to_change(place);
}

// Most of what moves in a large scene is leaves, which are cheaper to finish at once than to mark and come back to. If
// an ancestor is marked, the update works this one out again.
LIMN_INLINE bool moves_alone(node_place place, const scene_node *node) {
    return place.scene->objects_are_on_gpu && !node->first_child &&
           (node->flags & (NODE_ONE_OBJECT | NODE_JOINT | NODE_QUEUED)) == NODE_ONE_OBJECT;
}

LIMN_INLINE void take_new_local(node_place place, scene_node *node) {
    if (moves_alone(place, node)) {
        node->world = node_in_world(node, &place.scene->nodes.items[node->parent]);
        if (affine_mirrors(&node->world) == ((node->flags & NODE_MIRRORED) != 0)) {
            mark_shifted(place.scene, node, place.slot);
            return;
        }
    }
    mark_moved(place.scene, place.slot);
}

bool limn_set_parent(limn_context *ctx, limn_node node, limn_node parent, bool stay) {
    const node_place place = find_node(ctx, __func__, node);
    scene_tree *scene = place.scene;
    uint32_t parent_slot;
    if (!scene || !find_parent(ctx, __func__, scene, parent, &parent_slot)) {
        return false;
    }
    scene_node *nodes = scene->nodes.items;
    scene_node *moving = &nodes[place.slot];
    for (uint32_t above = parent_slot; above; above = moving->first_child ? nodes[above].parent : 0) {
        if (above == place.slot) {
            return limn_report(ctx, __func__, "the parent is the node itself or one of its descendants");
        }
    }
    if (stay) {
        affine to_parent;
        limn_update_scene(scene);
        if (!limn_affine_invert(&nodes[parent_slot].world, &to_parent)) {
            return limn_report(ctx, __func__, "the node cannot stay in place under a parent whose scale is zero");
        }
        moving->local.matrix = affine_multiply(&to_parent, &moving->world);
        moving->flags |= NODE_HAS_MATRIX;
    }
    if (moving->flags & NODE_OF_MODEL) {
        moving->copy->rearranged = true;
    }
    unlink_node(scene, place.slot);
    link_node(scene, place.slot, parent_slot);
    mark_moved(scene, place.slot);
    return true;
}

bool limn_set_node_transform(limn_context *ctx, limn_node node, const limn_transform *transform) {
    static const limn_transform none;
    const node_place place = find_node(ctx, __func__, node);
    if (place.scene) {
        scene_node *found = node_to_change(place);
        set_transform(found, transform ? transform : &none);
        take_new_local(place, found);
    }
    return place.scene != NULL;
}

static inline void set_translation(affine *matrix, limn_vec3 translation) {
    matrix->rows[0][3] = translation.x;
    matrix->rows[1][3] = translation.y;
    matrix->rows[2][3] = translation.z;
}

bool limn_set_node_position(limn_context *ctx, limn_node node, limn_vec3 position) {
    const node_place place = find_node(ctx, __func__, node);
    if (!place.scene) {
        return false;
    }
    scene_node *found = node_to_change(place);
    if (found->flags & NODE_HAS_MATRIX) {
        set_translation(&found->local.matrix, position);
    } else {
        found->local.transform.position = position;
    }
    if (moves_alone(place, found)) {
        const affine *parent = &place.scene->nodes.items[found->parent].world;
        set_translation(&found->world, found->parent ? affine_point(parent, position) : position);
        mark_shifted(place.scene, found, place.slot);
    } else {
        mark_moved(place.scene, place.slot);
    }
    return true;
}

bool limn_set_node_matrix(limn_context *ctx, limn_node node, const limn_mat4 *matrix) {
    const node_place place = find_node(ctx, __func__, node);
    if (place.scene) {
        scene_node *found = node_to_change(place);
        found->local.matrix = matrix ? limn_affine_from_mat4(matrix) : AFFINE_IDENTITY;
        found->flags |= NODE_HAS_MATRIX;
        take_new_local(place, found);
    }
    return place.scene != NULL;
}

bool limn_set_node_visible(limn_context *ctx, limn_node node, bool visible) {
    scene_node *found = change_node(ctx, __func__, node);
    if (found) {
        found->flags = (found->flags & ~(uint32_t)NODE_HIDDEN) | (visible ? 0U : NODE_HIDDEN);
    }
    return found != NULL;
}

bool limn_set_node_material(limn_context *ctx, limn_node node, limn_material material) {
    const node_place place = find_node(ctx, __func__, node);
    const scene_material *found;
    if (!place.scene || !find_material(ctx, __func__, material, &found)) {
        return false;
    }
    bool ok = true;
    for (uint32_t slot = place.slot; slot; slot = next_in_tree(place.scene->nodes.items, place.slot, slot)) {
        place.scene->details.items[slot].material = found;
        ok &= limn_rebatch_node(place.scene, slot);
    }
    return ok;
}

bool limn_set_node_light(limn_context *ctx, limn_node node, const limn_light *light) {
    const node_place place = find_node(ctx, __func__, node);
    light = light ? light : &(const limn_light){0};
    return place.scene && check_light(ctx, __func__, light) && set_light(place.scene, place.slot, light);
}

bool limn_set_node_weights(limn_context *ctx, limn_node node, const float *weights, uint32_t count) {
    if (!change_node(ctx, __func__, node)) {
        return false;
    }
    const node_place place = find_node(ctx, __func__, node);
    scene_deformer *deformer = place.scene->details.items[place.slot].deformer;
    const uint32_t targets = deformer ? deformer->mesh->weight_count : 0;
    if (count > targets) {
        return limn_report(ctx, __func__, "%u weights were given, but the node has %u morph targets", count, targets);
    }
    for (uint32_t i = 0; i < count; i++) {
        deformer->weights[i] = weights ? weights[i] : 0;
    }
    return true;
}

static const char *node_name(const node_detail *detail) {
    return detail->name ? detail->name : detail->index != NONE ? detail->model->gltf->nodes[detail->index].name : "";
}

limn_node_info limn_describe_node(limn_context *ctx, limn_node node) {
    const node_place place = find_node(ctx, NULL, node);
    scene_tree *scene = place.scene;
    if (!scene) {
        return (limn_node_info){.index = NONE, .mesh = NONE};
    }
    limn_update_scene(scene);
    scene_node found = scene->nodes.items[place.slot];
    const node_detail *detail = &scene->details.items[place.slot];
    return (limn_node_info){
        .name = node_name(detail),
        .parent = node_handle(scene, found.parent),
        .first_child = node_handle(scene, found.first_child),
        .next_sibling = node_handle(scene, found.next_sibling),
        .copy = node_handle(scene, found.copy ? found.copy->root : 0),
        .model = detail->model ? detail->model->handle : (limn_model){0},
        .index = detail->index,
        .mesh = detail->mesh,
        .world = limn_affine_to_mat4(&found.world),
        .visible = !(scene->nodes.items[place.slot].flags & NODE_HIDDEN),
        .transform = *node_transform(&found),
    };
}

limn_node limn_first_node(limn_context *ctx, limn_scene scene) {
    const scene_tree *found = SCENE_LOOKUP(ctx, __func__, scene, scene);
    return found ? node_handle(found, found->nodes.items[0].first_child) : (limn_node){0};
}

limn_node limn_find_node(limn_context *ctx, limn_node root, const char *name) {
    const node_place place = find_node(ctx, __func__, root);
    for (uint32_t slot = place.slot; slot && name; slot = next_in_tree(place.scene->nodes.items, place.slot, slot)) {
        if (SDL_strcmp(node_name(&place.scene->details.items[slot]), name) == 0) {
            return node_handle(place.scene, slot);
        }
    }
    return (limn_node){0};
}
