// Checks skins, and that the vertices of a skinned node use only its skin's joints.
#include "gltf/read.h"

static bool check_skin(const limn_gltf *gltf, const limn_gltf_skin *skin) {
    if (skin->joint_count == 0) {
        return SDL_SetError("joints: there are none");
    }
    const uint32_t matrices = skin->inverse_bind_matrices;
    if (matrices == LIMN_GLTF_NONE) {
        return true;
    }
    if (!limn_gltf_expect_shape(gltf, matrices, LIMN_GLTF_MAT4)) {
        return limn_prefix_error("inverseBindMatrices");
    }
    return gltf->accessors[matrices].count >= skin->joint_count ||
           SDL_SetError("inverseBindMatrices: %" SDL_PRIu32 " matrices are fewer than the %" SDL_PRIu32 " joints",
                        gltf->accessors[matrices].count, skin->joint_count);
}

// One more than the largest joint that has weight, and at most UINT32_MAX, which no skin reaches.
static uint32_t count_joints(const limn_gltf_accessor *joints, const limn_gltf_accessor *weights) {
    uint32_t needed = 0;
    for (uint32_t done = 0, length; done < joints->count; done += length) {
        uint32_t indices[4 * GLTF_BATCH];
        float shares[4 * GLTF_BATCH];
        length = SDL_min(joints->count - done, (uint32_t)GLTF_BATCH);
        limn_gltf_read_range(joints, done, length, GLTF_AS_INTEGERS, 4, indices, 4 * sizeof *indices);
        limn_gltf_read_range(weights, done, length, GLTF_AS_FLOATS, 4, shares, 4 * sizeof *shares);
        for (uint32_t i = 0; i < 4 * length; i++) {
            const uint32_t count = (indices[i] + (indices[i] != UINT32_MAX)) & (0 - (uint32_t)(shares[i] != 0));
            needed = SDL_max(needed, count);
        }
    }
    return needed;
}

// What a mesh asks of any skin that it is drawn with, and which attribute asks it.
typedef struct demand {
    uint32_t joints, primitive;
    const char *attribute;
    bool known;
} demand;

static bool add_demand(gltf_loader *loader, const limn_gltf_attributes *attributes, uint32_t primitive, demand *most) {
    const limn_gltf *gltf = loader->gltf;
    for (uint32_t i = 0; i < attributes->count; i++) {
        const limn_gltf_attribute *joints = &attributes->items[i];
        const limn_gltf_accessor *weights = joints->semantic == LIMN_GLTF_JOINTS
                                                ? limn_gltf_find(gltf, attributes, LIMN_GLTF_WEIGHTS, joints->set)
                                                : NULL;
        if (!weights) {
            continue;
        }
        gltf_survey *facts = &loader->facts[joints->accessor];
        const uint32_t weight_index = (uint32_t)(weights - gltf->accessors);
        if (!facts->joints_seen || facts->joint_weights != weight_index) {
            if (!limn_gltf_scan(loader, (uint64_t)weights->count * weights->stride)) {
                return false;
            }
            facts->joints_needed = count_joints(&gltf->accessors[joints->accessor], weights);
            facts->joint_weights = weight_index;
            facts->joints_seen = true;
        }
        if (facts->joints_needed > most->joints) {
            *most = (demand){facts->joints_needed, primitive, joints->name, true};
        }
    }
    return true;
}

static bool check_skinned_node(gltf_loader *loader, uint32_t index, demand *demands) {
    const limn_gltf_node *node = &loader->gltf->nodes[index];
    const limn_gltf_mesh *mesh = &loader->gltf->meshes[node->mesh];
    demand *most = &demands[node->mesh];
    if (!most->known) {
        most->known = true;
        for (uint32_t i = 0; i < mesh->primitive_count; i++) {
            if (!add_demand(loader, &mesh->primitives[i].attributes, i, most)) {
                return limn_prefix_error("meshes[%" SDL_PRIu32 "].primitives[%" SDL_PRIu32 "]", node->mesh, i);
            }
        }
    }
    const uint32_t joint_count = loader->gltf->skins[node->skin].joint_count;
    return most->joints <= joint_count ||
           SDL_SetError("meshes[%" SDL_PRIu32 "].primitives[%" SDL_PRIu32 "].attributes.%s: joint %" SDL_PRIu32
                        " has weight, but is not below the joint count of %" SDL_PRIu32 " in skin %" SDL_PRIu32
                        ", which node %" SDL_PRIu32 " uses",
                        node->mesh, most->primitive, most->attribute, most->joints - 1, joint_count, node->skin, index);
}

bool limn_gltf_check_skins(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    if (gltf->skin_count == 0) {
        return true;
    }
    for (uint32_t i = 0; i < gltf->skin_count; i++) {
        if (!check_skin(gltf, &gltf->skins[i])) {
            return limn_gltf_fail_within("skins[%" SDL_PRIu32 "]", i);
        }
    }
    demand *demands = limn_arena_calloc(&loader->scratch, gltf->mesh_count, sizeof *demands);
    for (uint32_t i = 0; demands && i < gltf->node_count; i++) {
        const limn_gltf_node *node = &gltf->nodes[i];
        if (node->skin != LIMN_GLTF_NONE && node->mesh != LIMN_GLTF_NONE && !check_skinned_node(loader, i, demands)) {
            return false;
        }
    }
    return demands != NULL;
}
