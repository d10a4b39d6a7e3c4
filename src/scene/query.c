// Exact bounds and ray picking, which pose vertices on the processor as the vertex shader does on the GPU.
#include "scene/tree.h"

#include <SDL3/SDL.h>

typedef struct posed_geometry {
    const scene_primitive *primitive; // whose vertices and indices are here
    LIMN_ARRAY(skin_vertex) vertices;
    LIMN_ARRAY(uint32_t) indices;
    LIMN_ARRAY(limn_vec3) positions; // in the world
} posed_geometry;

static void free_geometry(posed_geometry *geometry) {
    LIMN_ARRAY_FREE(&geometry->vertices);
    LIMN_ARRAY_FREE(&geometry->indices);
    LIMN_ARRAY_FREE(&geometry->positions);
}

static bool read_primitive(posed_geometry *geometry, const scene_primitive *primitive) {
    if (geometry->primitive == primitive) {
        return true;
    }
    const bool has_vertices = geometry->primitive && same_stored_vertices(geometry->primitive, primitive);
    const bool ok = LIMN_ARRAY_RESERVE(&geometry->vertices, primitive->source->vertex_count) &&
                    LIMN_ARRAY_RESERVE(&geometry->positions, primitive->source->vertex_count) &&
                    LIMN_ARRAY_RESERVE(&geometry->indices, primitive->index_count) &&
                    (has_vertices || limn_read_skin_vertices(primitive, geometry->vertices.items)) &&
                    limn_gltf_fill(primitive->model->gltf, primitive->source,
                                   &(limn_gltf_fill_desc){.indices = geometry->indices.items});
    geometry->primitive = ok ? primitive : NULL;
    return ok;
}

static limn_vec3 skin_position(const limn_vec4 *rows, const skin_vertex *vertex, limn_vec3 position) {
    limn_vec3 sum = {0};
    float total = 0;
    for (int i = 0; i < 8; i++) {
        if (vertex->weights[i] > 0) {
            affine joint;
            SDL_memcpy(&joint, &rows[3 * vertex->joints[i]], sizeof joint);
            sum = v3_step(sum, affine_point(&joint, position), vertex->weights[i]);
            total += (float)vertex->weights[i];
        }
    }
    return v3_scale(sum, 1 / total); // not a number if it has no weight, and then it is not drawn either
}

static bool pose_object(const scene_tree *scene, uint32_t index, const object_record *record,
                        posed_geometry *geometry) {
    const scene_batch *batch = &scene->batches.items[record->batch];
    const scene_primitive *primitive = batch->primitive;
    const scene_deformer *deformer = scene->details.items[scene->objects.items[index].node].deformer;
    if (!read_primitive(geometry, primitive)) {
        return false;
    }
    // A primitive may use only a few of the vertices that it shares with others.
    const bool by_index = primitive->index_count < primitive->source->vertex_count;
    for (uint32_t step = 0; step < SDL_min(primitive->index_count, primitive->source->vertex_count); step++) {
        const uint32_t i = by_index ? geometry->indices.items[step] : step;
        limn_vec3 position = geometry->vertices.items[i].position;
        if (primitive->morph_table != NONE) {
            position = limn_morph_position(primitive, i, deformer->weights, position);
        }
        if (batch->skinned) {
            position = skin_position(&scene->pose_rows.items[deformer->row], &geometry->vertices.items[i], position);
        }
        geometry->positions.items[i] = affine_point(&record->matrix, position);
    }
    return true;
}

static void grow_bounds(const scene_tree *scene, uint32_t index, posed_geometry *geometry, limn_bounds *bounds) {
    object_record record;
    read_object(scene, index, &record);
    if (record.batch == NONE) {
        return;
    }
    limn_bounds loose = *bounds;
    bounds_add_box(&loose, object_box(&record));
    if (v3_is_zero(v3_sub(loose.min, bounds->min)) && v3_is_zero(v3_sub(loose.max, bounds->max)) &&
        !bounds_empty(loose)) {
        return;
    }
    if (!pose_object(scene, index, &record, geometry)) {
        *bounds = loose;
        return;
    }
    for (uint32_t i = 0; i < geometry->primitive->index_count; i++) {
        const limn_vec3 position = geometry->positions.items[geometry->indices.items[i]];
        if (isfinite(position.x + position.y + position.z)) {
            bounds_add_point(bounds, position);
        }
    }
}

limn_bounds limn_node_bounds(limn_context *ctx, limn_node node) {
    const node_place place = find_node(ctx, __func__, node);
    scene_tree *scene = place.scene;
    limn_bounds bounds = EMPTY_BOUNDS;
    if (!scene) {
        return bounds;
    }
    limn_update_scene(scene);
    posed_geometry geometry = {0};
    for (uint32_t slot = place.slot; slot; slot = next_in_tree(scene->nodes.items, place.slot, slot)) {
        for (uint32_t i = scene->nodes.items[slot].first_object; i != NONE; i = scene->objects.items[i].next) {
            grow_bounds(scene, i, &geometry, &bounds);
        }
    }
    free_geometry(&geometry);
    return bounds;
}

// Where the ray enters the object's box, or infinity.
static float box_distance(limn_ray ray, centered_box box) {
    const limn_vec3 offset = v3_sub(box.center, ray.origin);
    const float slack = 1e-5F * v3_length(offset); // rounding must not lose a flat box
    const float axes[3][3] = {{offset.x, box.extent.x, ray.direction.x},
                              {offset.y, box.extent.y, ray.direction.y},
                              {offset.z, box.extent.z, ray.direction.z}};
    float enter = 0;
    float leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        const float half = copysignf(axes[i][1] + slack, axes[i][2]);
        const float low = (axes[i][0] - half) / axes[i][2];
        const float high = (axes[i][0] + half) / axes[i][2];
        enter = low > enter ? low : enter;
        leave = high < leave ? high : leave;
    }
    return enter <= leave ? enter : INFINITY;
}

// Möller and Trumbore's test. Lowers hit->distance if the primitive has a nearer triangle.
static bool hit_triangles(const posed_geometry *geometry, const scene_batch *batch, limn_ray ray, limn_hit *hit) {
    const float edge_slack = 1e-6F; // so that a ray cannot slip between neighbours
    bool found = false;
    for (uint32_t triangle = 0; triangle < batch->primitive->index_count / 3; triangle++) {
        const uint32_t *corners = &geometry->indices.items[3 * triangle];
        const limn_vec3 a = geometry->positions.items[corners[0]];
        const limn_vec3 ab = v3_sub(geometry->positions.items[corners[1]], a);
        const limn_vec3 ac = v3_sub(geometry->positions.items[corners[2]], a);
        const limn_vec3 normal = v3_cross(ab, ac);
        const float facing = -v3_dot(normal, ray.direction);
        const limn_vec3 from_a = v3_sub(ray.origin, a);
        const limn_vec3 swept = v3_cross(from_a, ray.direction);
        const float u = v3_dot(ac, swept) / facing;
        const float v = -v3_dot(ab, swept) / facing;
        const float distance = v3_dot(from_a, normal) / facing;
        if (u >= -edge_slack && v >= -edge_slack && u + v <= 1 + edge_slack && distance >= 0 &&
            distance < hit->distance && (batch->material->double_sided || (facing > 0) != batch->mirrored)) {
            hit->distance = distance;
            hit->triangle = triangle;
            hit->normal = v3_unit_or(v3_scale(normal, copysignf(1, facing)), normal);
            found = true;
        }
    }
    return found;
}

static bool list_candidates(scene_tree *scene, limn_ray ray) {
    scene->sorted.count = 0;
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        object_record record;
        read_object(scene, i, &record);
        const float distance = record.batch != NONE ? box_distance(ray, object_box(&record)) : INFINITY;
        if (distance < INFINITY &&
            scene->batches.items[record.batch].primitive->source->list_mode == LIMN_GLTF_TRIANGLES) {
            if (!ARRAY_APPEND(&scene->sorted, ((sorted_object){distance, i}))) {
                return false;
            }
        }
    }
    limn_sort_objects(scene);
    return true;
}

bool limn_pick(limn_context *ctx, limn_scene scene, limn_ray ray, limn_hit *hit) {
    scene_tree *found = SCENE_LOOKUP(ctx, __func__, scene, scene);
    bool ok = found && limn_update_scene(found) && list_candidates(found, ray);
    posed_geometry geometry = {0};
    limn_hit nearest = {.distance = INFINITY};
    for (size_t i = 0; ok && i < found->sorted.count && found->sorted.items[i].depth <= nearest.distance; i++) {
        const uint32_t index = found->sorted.items[i].object;
        const scene_object *object = &found->objects.items[index];
        object_record record;
        read_object(found, index, &record);
        ok = pose_object(found, index, &record, &geometry);
        if (ok && hit_triangles(&geometry, &found->batches.items[record.batch], ray, &nearest)) {
            nearest.node = node_handle(found, object->node);
            nearest.primitive = object->primitive;
            nearest.instance = object->instance != NONE ? object->instance : 0;
            nearest.position = v3_step(ray.origin, ray.direction, nearest.distance);
        }
    }
    free_geometry(&geometry);
    if (hit) {
        *hit = ok && nearest.node.id ? nearest : (limn_hit){0};
    }
    return ok && nearest.node.id;
}
