#include "oracle.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONAL(index, count) REQUIRE((index) == LIMN_GLTF_NONE || (index) < (count))

void oracle_fail(const char *condition, const char *place) {
    fprintf(stderr, "%s: not so: %s (last error: %s)\n", place, condition, SDL_GetError());
    abort();
}

uint8_t *pack_glb(const char *json, const void *binary, size_t binary_size, size_t *size) {
    const size_t length = strlen(json), padded = (length + 3) / 4 * 4;
    *size = 20 + padded + 8 + binary_size;
    uint8_t *glb = SDL_malloc(*size);
    REQUIRE(glb);
    memcpy(glb, (uint32_t[]){0x46546C67, 2, (uint32_t)*size, (uint32_t)padded, 0x4E4F534A}, 20);
    for (size_t i = 0; i < padded; i++) {
        glb[20 + i] = i < length ? (uint8_t)json[i] : ' ';
    }
    memcpy(glb + 20 + padded, (uint32_t[]){(uint32_t)binary_size, 0x004E4942}, 8);
    if (binary_size) {
        memcpy(glb + 28 + padded, binary, binary_size);
    }
    return glb;
}

static void touch(const void *bytes, uint64_t size) {
    const volatile uint8_t *ends = bytes;
    REQUIRE(size == 0 || ends[0] + ends[size - 1] >= 0);
}

static void walk_text(const char *name, const limn_gltf_extra *extra) {
    REQUIRE(name);
    for (const char *p = name; *p;) {
        const char *start = p;
        REQUIRE(SDL_StepUTF8(&p, NULL) != SDL_INVALID_UNICODE_CODEPOINT || strncmp(start, "\xEF\xBF\xBD", 3) == 0);
    }
    REQUIRE(!extra || !extra->extras || strlen(extra->extras) > 0);
    for (uint32_t i = 0; extra && i < extra->extension_count; i++) {
        REQUIRE(strlen(extra->extensions[i].name) + strlen(extra->extensions[i].json) > 0);
    }
}

// Exactly as large as the header says, so that a sanitizer sees any write beyond.
static void *read_all(const limn_gltf_accessor *accessor, bool integers) {
    void *values = SDL_malloc((size_t)accessor->count * accessor->width * 4);
    REQUIRE(values);
    (integers ? limn_gltf_read_integers : limn_gltf_read_floats)(accessor, values, 0);
    return values;
}

static void walk_data(const limn_gltf *model) {
    for (uint32_t i = 0; i < model->view_count; i++) {
        const limn_gltf_view *view = &model->views[i];
        walk_text(view->name, view->extra);
        REQUIRE(view->buffer < model->buffer_count && view->data);
        REQUIRE(view->meshopt || view->offset + view->size <= model->buffers[view->buffer].size);
        touch(view->data, view->size);
    }
    for (uint32_t i = 0; i < model->accessor_count; i++) {
        const limn_gltf_accessor *accessor = &model->accessors[i];
        walk_text(accessor->name, accessor->extra);
        OPTIONAL(accessor->view, model->view_count);
        REQUIRE(accessor->view == LIMN_GLTF_NONE ||
                accessor->offset + (uint64_t)(accessor->count - 1) * accessor->stride + accessor->width <=
                    model->views[accessor->view].size);
        touch(accessor->min, accessor->min ? 4 * accessor->width : 0);
        touch(accessor->max, accessor->max ? 4 * accessor->width : 0);
        SDL_free(read_all(accessor, i % 2));
    }
    for (uint32_t i = 0; i < model->image_count; i++) {
        walk_text(model->images[i].name, model->images[i].extra);
        touch(model->images[i].data, model->images[i].size);
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        OPTIONAL(model->textures[i].image, model->image_count);
        OPTIONAL(model->textures[i].sampler, model->sampler_count);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        walk_text(model->materials[i].name, model->materials[i].extra);
        for (uint32_t slot = 0; slot < LIMN_GLTF_SLOT_COUNT; slot++) {
            OPTIONAL(model->materials[i].maps[slot].texture, model->texture_count);
        }
    }
}

static void walk_attributes(const limn_gltf *model, const limn_gltf_attributes *attributes, uint32_t count) {
    for (uint32_t i = 0; i < attributes->count; i++) {
        walk_text(attributes->items[i].name, NULL);
        REQUIRE(attributes->items[i].accessor < model->accessor_count);
        REQUIRE(model->accessors[attributes->items[i].accessor].count == count);
    }
}

static void walk_primitive(const limn_gltf *model, const limn_gltf_primitive *primitive) {
    static const limn_gltf_field fields[] = {
        {.semantic = LIMN_GLTF_POSITION, .offset = 0, .width = 3},
        {.semantic = LIMN_GLTF_NORMAL, .offset = 12, .width = 3, .format = LIMN_GLTF_AS_SNORM16},
        {.semantic = LIMN_GLTF_JOINTS, .offset = 18, .width = 4, .format = LIMN_GLTF_AS_U16},
        {.semantic = LIMN_GLTF_COLOR, .offset = 26, .width = 4, .format = LIMN_GLTF_AS_UNORM8},
    };
    OPTIONAL(primitive->material, model->material_count);
    walk_attributes(model, &primitive->attributes, primitive->vertex_count);
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        walk_attributes(model, &primitive->targets[i], primitive->vertex_count);
    }
    for (uint32_t i = 0; i < primitive->mapping_count; i++) {
        REQUIRE(primitive->mappings[i].material < model->material_count);
        for (uint32_t k = 0; k < primitive->mappings[i].variant_count; k++) {
            REQUIRE(primitive->mappings[i].variants[k] < model->variant_count);
        }
    }
    uint32_t *indices = SDL_malloc((size_t)primitive->index_count * 4);
    const limn_gltf_fill_desc desc = {.vertices = SDL_malloc((size_t)primitive->vertex_count * 30),
                                      .vertex_size = 30,
                                      .fields = fields,
                                      .field_count = SDL_arraysize(fields),
                                      .indices = indices};
    REQUIRE(indices && desc.vertices && limn_gltf_fill(model, primitive, &desc));
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        REQUIRE(indices[i] < primitive->vertex_count);
    }
    SDL_free(desc.vertices);
    SDL_free(indices);
}

static void walk_joints(const limn_gltf *model, const limn_gltf_mesh *mesh, uint32_t joint_count) {
    for (uint32_t i = 0; i < 2 * mesh->primitive_count; i++) {
        const limn_gltf_attributes *attributes = &mesh->primitives[i / 2].attributes;
        const limn_gltf_accessor *joints = limn_gltf_find(model, attributes, LIMN_GLTF_JOINTS, i % 2);
        const limn_gltf_accessor *weights = limn_gltf_find(model, attributes, LIMN_GLTF_WEIGHTS, i % 2);
        if (joints && weights) {
            uint32_t *indices = read_all(joints, true);
            float *shares = read_all(weights, false);
            for (size_t k = 0; k < 4 * (size_t)joints->count; k++) {
                REQUIRE(shares[k] == 0 || indices[k] < joint_count);
            }
            SDL_free(indices);
            SDL_free(shares);
        }
    }
}

static void walk_nodes(const limn_gltf *model) {
    bool *seen = SDL_calloc(model->node_count, sizeof *seen);
    limn_mat4 *matrices = SDL_malloc(model->node_count * sizeof *matrices);
    REQUIRE(seen && matrices);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const uint32_t index = model->node_order[i];
        const limn_gltf_node *node = &model->nodes[index];
        REQUIRE(index < model->node_count && !seen[index] && (node->parent == LIMN_GLTF_NONE || seen[node->parent]));
        seen[index] = true;
        walk_text(node->name, node->extra);
        OPTIONAL(node->mesh, model->mesh_count);
        OPTIONAL(node->skin, model->skin_count);
        OPTIONAL(node->camera, model->camera_count);
        OPTIONAL(node->light, model->light_count);
        REQUIRE(isfinite(node->translation.x) && isfinite(node->rotation.w) && isfinite(node->scale.z));
        REQUIRE(node->weight_count == (node->mesh == LIMN_GLTF_NONE ? 0 : model->meshes[node->mesh].weight_count));
        touch(node->weights, 4 * (uint64_t)node->weight_count);
        for (uint32_t k = 0; k < node->child_count; k++) {
            REQUIRE(node->children[k] < model->node_count && model->nodes[node->children[k]].parent == index);
        }
        if (node->instances) {
            walk_attributes(model, &node->instances->attributes, node->instances->count);
        }
        if (node->skin != LIMN_GLTF_NONE && node->mesh != LIMN_GLTF_NONE) {
            walk_joints(model, &model->meshes[node->mesh], model->skins[node->skin].joint_count);
        }
    }
    limn_gltf_world_matrices(model, matrices);
    SDL_free(seen);
    SDL_free(matrices);
}

static void walk_channel(const limn_gltf *model, const limn_gltf_animation *animation,
                         const limn_gltf_channel *channel) {
    REQUIRE(channel->curve < animation->curve_count);
    const size_t end = channel->offset + 4 * (size_t)channel->width;
    switch (channel->path) {
    case LIMN_GLTF_PATH_OTHER:
        REQUIRE(channel->target == LIMN_GLTF_NONE && channel->width == 0);
        return;
    case LIMN_GLTF_PATH_MATERIAL:
        REQUIRE(channel->target < model->material_count && end <= sizeof(limn_gltf_material));
        break;
    case LIMN_GLTF_PATH_LIGHT:
        REQUIRE(channel->target < model->light_count && end <= sizeof(limn_gltf_light));
        break;
    case LIMN_GLTF_PATH_CAMERA:
        REQUIRE(channel->target < model->camera_count && end <= sizeof(limn_gltf_camera));
        break;
    default:
        REQUIRE(channel->target < model->node_count);
        REQUIRE(channel->path != LIMN_GLTF_PATH_WEIGHTS ||
                channel->offset + channel->width <= model->nodes[channel->target].weight_count);
    }
    const limn_gltf_curve *curve = &animation->curves[channel->curve];
    const limn_gltf_accessor *output = &model->accessors[curve->output];
    REQUIRE((uint64_t)output->count * output->width ==
            (uint64_t)model->accessors[curve->input].count * channel->width *
                (curve->interpolation == LIMN_GLTF_INTERPOLATE_CUBIC ? 3 : 1));
}

void walk_model(const limn_gltf *model) {
    walk_text(model->asset.generator, model->extra);
    walk_data(model);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        walk_text(model->meshes[i].name, model->meshes[i].extra);
        for (uint32_t k = 0; k < model->meshes[i].primitive_count; k++) {
            REQUIRE(model->meshes[i].primitives[k].target_count <= model->meshes[i].weight_count);
            walk_primitive(model, &model->meshes[i].primitives[k]);
        }
    }
    walk_nodes(model);
    for (uint32_t i = 0; i < model->skin_count; i++) {
        for (uint32_t k = 0; k < model->skins[i].joint_count; k++) {
            REQUIRE(model->skins[i].joints[k] < model->node_count);
        }
    }
    for (uint32_t i = 0; i < model->animation_count; i++) {
        const limn_gltf_animation *animation = &model->animations[i];
        REQUIRE(isfinite(animation->start) && isfinite(animation->end) && animation->start <= animation->end);
        for (uint32_t k = 0; k < animation->channel_count; k++) {
            walk_channel(model, animation, &animation->channels[k]);
        }
    }
    OPTIONAL(model->scene, model->scene_count);
    double min[3], max[3];
    REQUIRE(limn_gltf_scene_bounds(model, model->scene, min, max));
}
