// Checks that the nodes form trees, and orders them, without recursion.
#include "gltf/loader.h"

static bool adopt_children(const limn_gltf *gltf, uint32_t parent) {
    const limn_gltf_node *node = &gltf->nodes[parent];
    for (uint32_t i = 0; i < node->child_count; i++) {
        const uint32_t index = node->children[i];
        limn_gltf_node *child = gltf_writable(&gltf->nodes[index]);
        if (index == parent) {
            return SDL_SetError("children[%" SDL_PRIu32 "]: the node is its own child, which makes a cycle", i);
        }
        if (child->parent != LIMN_GLTF_NONE) {
            return SDL_SetError("children[%" SDL_PRIu32 "]: node %" SDL_PRIu32
                                " already has a parent, node %" SDL_PRIu32,
                                i, index, child->parent);
        }
        child->parent = parent;
    }
    return true;
}

static bool check_instance_attribute(const limn_gltf *gltf, limn_gltf_instances *instances,
                                     limn_gltf_attribute *attribute) {
    attribute->semantic = LIMN_GLTF_CUSTOM;
    attribute->set = 0;
    const uint32_t count = gltf->accessors[attribute->accessor].count;
    if (count != instances->count) {
        return SDL_SetError("its count is %" SDL_PRIu32 ", but the first attribute's is %" SDL_PRIu32, count,
                            instances->count);
    }
    uint32_t *role = strcmp(attribute->name, "TRANSLATION") == 0 ? &instances->translation
                     : strcmp(attribute->name, "ROTATION") == 0  ? &instances->rotation
                     : strcmp(attribute->name, "SCALE") == 0     ? &instances->scale
                                                                 : NULL;
    if (!role) {
        return true;
    }
    *role = attribute->accessor;
    return limn_gltf_expect_shape(gltf, *role, role == &instances->rotation ? LIMN_GLTF_VEC4 : LIMN_GLTF_VEC3);
}

static bool check_instances(const limn_gltf *gltf, limn_gltf_node *node) {
    limn_gltf_instances *instances = gltf_writable(node->instances);
    if (instances->attributes.count == 0) {
        node->instances = NULL;
        return true;
    }
    limn_gltf_attribute *items = gltf_writable(instances->attributes.items);
    instances->count = gltf->accessors[items[0].accessor].count;
    for (uint32_t i = 0; i < instances->attributes.count; i++) {
        if (!check_instance_attribute(gltf, instances, &items[i])) {
            return limn_prefix_error("extensions.EXT_mesh_gpu_instancing.attributes.%.60s", items[i].name);
        }
    }
    return true;
}

static bool settle_weights(gltf_loader *loader, limn_gltf_node *node) {
    const limn_gltf_mesh *mesh = node->mesh == LIMN_GLTF_NONE ? NULL : &loader->gltf->meshes[node->mesh];
    if (mesh && node->weight_count) {
        return limn_gltf_fit_weights(loader, &node->weights, &node->weight_count, mesh->weight_count) ||
               limn_prefix_error("weights");
    }
    node->weights = mesh ? mesh->weights : NULL;
    node->weight_count = mesh ? mesh->weight_count : 0;
    return true;
}

// No node has two parents, so whatever cannot be reached from a root hangs from a cycle.
static bool order_nodes(gltf_loader *loader) {
    const limn_gltf_node *nodes = loader->gltf->nodes;
    const uint32_t count = loader->gltf->node_count;
    uint32_t *order = limn_gltf_alloc(loader, (uint64_t)count * sizeof *order);
    if (!order) {
        return false;
    }
    // The order grows from the front of the array, and the stack of nodes to visit from its back.
    uint32_t done = 0;
    for (uint32_t root = 0, top = count; root < count; root++) {
        if (nodes[root].parent == LIMN_GLTF_NONE) {
            order[--top] = root;
        }
        while (top < count) {
            const uint32_t index = order[top++];
            order[done++] = index;
            for (uint32_t i = nodes[index].child_count; i > 0; i--) {
                order[--top] = nodes[index].children[i - 1];
            }
        }
    }
    loader->gltf->node_order = order;
    if (done == count) {
        return true;
    }
    bool *reached = limn_arena_calloc(&loader->scratch, count, sizeof *reached);
    if (!reached) {
        return false;
    }
    for (uint32_t i = 0; i < done; i++) {
        reached[order[i]] = true;
    }
    uint32_t index = (uint32_t)((const bool *)memchr(reached, false, count) - reached);
    for (; !reached[index]; index = nodes[index].parent) {
        reached[index] = true;
    }
    return SDL_SetError("nodes[%" SDL_PRIu32 "]: the node is its own ancestor, which makes a cycle", index);
}

static bool lists_a_child(const limn_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->scene_count; i++) {
        for (uint32_t k = 0; k < gltf->scenes[i].node_count; k++) {
            if (gltf->nodes[gltf->scenes[i].nodes[k]].parent != LIMN_GLTF_NONE) {
                return true;
            }
        }
    }
    return false;
}

// UniGLTF, and so many game assets, starts a scene at the child of a node that is in no scene. Viewers take such a
// child as a root, and here it becomes one.
static bool detach_listed_children(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    limn_gltf_node *nodes = gltf_writable(gltf->nodes);
    bool *shown = limn_arena_calloc(&loader->scratch, gltf->node_count, sizeof *shown);
    if (!shown) {
        return false;
    }
    for (uint32_t i = 0; i < gltf->scene_count; i++) {
        for (uint32_t k = 0; k < gltf->scenes[i].node_count; k++) {
            shown[gltf->scenes[i].nodes[k]] = true;
        }
    }
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        const uint32_t parent = gltf->node_order[i];
        uint32_t *children = gltf_writable(nodes[parent].children), kept = 0;
        for (uint32_t k = 0; k < nodes[parent].child_count; k++) {
            const uint32_t child = children[k];
            if (shown[child] && !shown[parent]) {
                nodes[child].parent = LIMN_GLTF_NONE;
            } else {
                shown[child] = shown[parent];
                children[kept++] = child;
            }
        }
        nodes[parent].child_count = kept;
    }
    return order_nodes(loader);
}

// A root that is listed again is dropped, and so is a descendant of one in a file's only scene. While a scene is
// checked, its roots are marked as their own parents.
static bool check_scene(const limn_gltf *gltf, limn_gltf_scene *scene) {
    limn_gltf_node *nodes = gltf_writable(gltf->nodes);
    uint32_t *roots = gltf_writable(scene->nodes), kept = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const uint32_t root = roots[i], parent = nodes[root].parent;
        if (parent == LIMN_GLTF_NONE) {
            roots[kept++] = nodes[root].parent = root;
        } else if (parent != root && gltf->scene_count > 1) {
            return SDL_SetError("nodes[%" SDL_PRIu32 "]: node %" SDL_PRIu32
                                " is not a root, but a child of node %" SDL_PRIu32,
                                i, root, parent);
        }
    }
    scene->node_count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        nodes[roots[i]].parent = LIMN_GLTF_NONE;
    }
    return true;
}

bool limn_gltf_check_nodes(gltf_loader *loader) {
    limn_gltf *gltf = loader->gltf;
    for (uint32_t i = 0; i < gltf->node_count; i++) {
        limn_gltf_node *node = gltf_writable(&gltf->nodes[i]);
        if (!adopt_children(gltf, i) || !settle_weights(loader, node) ||
            (node->instances && !check_instances(gltf, node))) {
            return limn_gltf_fail_within("nodes[%" SDL_PRIu32 "]", i);
        }
    }
    if (!order_nodes(loader) || (lists_a_child(gltf) && !detach_listed_children(loader))) {
        return false;
    }
    for (uint32_t i = 0; i < gltf->scene_count; i++) {
        if (!check_scene(gltf, gltf_writable(&gltf->scenes[i]))) {
            return limn_gltf_fail_within("scenes[%" SDL_PRIu32 "]", i);
        }
    }
    if (gltf->scene == LIMN_GLTF_NONE && gltf->scene_count) {
        gltf->scene = 0;
    }
    return true;
}
