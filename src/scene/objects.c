// A node's mesh becomes objects, and each object joins the batch of its primitive, material and winding.
#include "scene/tree.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

static uint32_t *bucket_of(const scene_tree *scene, const scene_batch *batch) {
    const uint64_t key = (uint64_t)(uintptr_t)batch->primitive * 31 + (uint64_t)(uintptr_t)batch->material;
    return &scene->buckets.items[(key * 0x9E3779B97F4A7C15U >> 32) & (scene->buckets.count - 1)];
}

static void enter_bucket(scene_tree *scene, uint32_t index) {
    uint32_t *bucket = bucket_of(scene, &scene->batches.items[index]);
    scene->batches.items[index].next = *bucket;
    *bucket = index;
}

static bool make_room_for_batch(scene_tree *scene) {
    if (scene->batch_count >= scene->buckets.count) {
        const size_t count = SDL_max(16, 2 * scene->buckets.count);
        if (!LIMN_ARRAY_RESERVE(&scene->buckets, count)) {
            return false;
        }
        scene->buckets.count = count;
        SDL_memset4(scene->buckets.items, NONE, count);
        for (uint32_t i = 0; i < scene->batches.count; i++) {
            if (scene->batches.items[i].primitive) {
                enter_bucket(scene, i);
            }
        }
    }
    if (scene->free_batch == NONE && ARRAY_APPEND(&scene->batches, (scene_batch){.next = NONE})) {
        scene->free_batch = (uint32_t)scene->batches.count - 1;
    }
    return scene->free_batch != NONE;
}

static bool same_batch(const scene_batch *a, const scene_batch *b) {
    return a->primitive == b->primitive && a->material == b->material && a->mirrored == b->mirrored &&
           a->skinned == b->skinned;
}

static bool join_batch(scene_tree *scene, scene_object *object, const scene_batch *wanted) {
    uint32_t index = scene->buckets.count > 0 ? *bucket_of(scene, wanted) : NONE;
    while (index != NONE && !same_batch(&scene->batches.items[index], wanted)) {
        index = scene->batches.items[index].next;
    }
    if (index == NONE) {
        if (!make_room_for_batch(scene)) {
            return false;
        }
        index = scene->free_batch;
        scene->free_batch = scene->batches.items[index].next;
        scene->batches.items[index] = *wanted;
        enter_bucket(scene, index);
        scene->batch_count++;
        scene->order_is_stale = true;
    }
    scene->batches.items[index].count++;
    scene->unordered_is_stale |= material_is_sorted(wanted->material);
    object->batch = index;
    return true;
}

static void leave_batch(scene_tree *scene, scene_object *object) {
    const uint32_t index = object->batch;
    if (index == NONE) {
        return;
    }
    object->batch = NONE;
    scene_batch *batch = &scene->batches.items[index];
    scene->unordered_is_stale |= material_is_sorted(batch->material);
    if (--batch->count == 0) {
        uint32_t *link = bucket_of(scene, batch);
        while (*link != index) {
            link = &scene->batches.items[*link].next;
        }
        *link = batch->next;
        *batch = (scene_batch){.next = scene->free_batch};
        scene->free_batch = index;
        scene->batch_count--;
        scene->order_is_stale = true;
    }
}

static const scene_material *model_material(const scene_copy *copy, const scene_primitive *primitive) {
    const limn_gltf_primitive *source = primitive->source;
    uint32_t index = source->material;
    for (uint32_t i = 0; copy && copy->variant != NONE && i < source->mapping_count; i++) {
        for (uint32_t k = 0; k < source->mappings[i].variant_count; k++) {
            index = source->mappings[i].variants[k] == copy->variant ? source->mappings[i].material : index;
        }
    }
    if (index != NONE && copy && copy->materials && copy->materials[index]) {
        return &copy->materials[index]->material;
    }
    return &primitive->model->materials[index != NONE ? index : primitive->model->gltf->material_count];
}

bool limn_rebatch_node(scene_tree *scene, uint32_t slot) {
    scene_node *node = &scene->nodes.items[slot];
    const node_detail *detail = &scene->details.items[slot];
    bool ok = true;
    for (uint32_t index = node->first_object; index != NONE; index = scene->objects.items[index].next) {
        scene_object *object = &scene->objects.items[index];
        const scene_primitive *primitive = &detail->model->meshes[detail->mesh].primitives[object->primitive];
        scene_batch wanted = {
            .box = primitive->box,
            .primitive = primitive,
            .material = detail->material ? detail->material : model_material(node->copy, primitive),
            .skinned = detail->deformer && detail->deformer->skin && primitive->layout & LAYOUT_JOINTS,
        };
        wanted.mirrored = wanted.skinned ? detail->deformer->mirrored : (node->flags & NODE_MIRRORED) != 0;
        if (object->instance != NONE && !wanted.skinned) {
            wanted.mirrored ^= affine_mirrors(&detail->model->instances[detail->index][object->instance]);
        }
        if (object->batch == NONE || !same_batch(&scene->batches.items[object->batch], &wanted)) {
            leave_batch(scene, object);
            ok &= join_batch(scene, object, &wanted);
            mark_changed(scene, index);
        }
    }
    node->flags &= ~(uint32_t)NODE_REBATCH;
    if (!ok) { // the next update tries again
        node->flags |= NODE_REBATCH;
        mark_moved(scene, slot);
    }
    return ok;
}

static uint32_t instance_count(const node_detail *detail) {
    const limn_gltf_instances *instances =
        detail->index != NONE ? detail->model->gltf->nodes[detail->index].instances : NULL;
    return instances ? instances->count : 0;
}

static uint64_t node_triangles(const node_detail *detail, const scene_mesh *mesh) {
    return mesh->triangles * SDL_max(instance_count(detail), 1);
}

static void add_object(scene_tree *scene, scene_object object) {
    uint32_t index = scene->free_object;
    if (index != NONE) {
        scene->free_object = scene->objects.items[index].next;
        object.queued = scene->objects.items[index].queued;
    } else {
        index = (uint32_t)scene->objects.count++;
    }
    object.next = scene->nodes.items[object.node].first_object;
    scene->nodes.items[object.node].first_object = index;
    scene->objects.items[index] = object;
    scene->object_count++;
}

bool limn_attach_mesh(scene_tree *scene, uint32_t slot, uint32_t mesh, const scene_skin *skin) {
    node_detail *detail = &scene->details.items[slot];
    const scene_mesh *source = &detail->model->meshes[mesh];
    const uint32_t instances = instance_count(detail);
    const uint64_t needed = scene->object_count + (uint64_t)source->primitive_count * SDL_max(instances, 1);
    if (needed > LIMN_MAX_SCENE_OBJECTS) {
        return SDL_SetError("a scene cannot draw primitives in more than %d places", LIMN_MAX_SCENE_OBJECTS);
    }
    if (node_triangles(detail, source) > scene->max_triangles - scene->triangles) {
        return SDL_SetError("the scene would draw more than its budget of %" SDL_PRIu64 " triangles",
                            scene->max_triangles);
    }
    skin = source->joint_box_count > 0 ? skin : NULL;
    if (!LIMN_ARRAY_RESERVE(&scene->objects, (size_t)needed) || !LIMN_ARRAY_RESERVE(&scene->changed, (size_t)needed) ||
        ((skin || source->weight_count > 0) && !limn_add_deformer(scene, slot, source, skin))) {
        return false;
    }
    detail->mesh = mesh;
    scene->triangles += node_triangles(detail, source);
    for (uint32_t primitive = 0; primitive < source->primitive_count; primitive++) {
        for (uint32_t i = 0; source->primitives[primitive].index_count > 0 && i < SDL_max(instances, 1); i++) {
            add_object(
                scene,
                (scene_object){.node = slot, .batch = NONE, .primitive = primitive, .instance = instances ? i : NONE});
        }
    }
    scene_node *node = &scene->nodes.items[slot];
    node->flags |= NODE_REBATCH; // once its winding is known
    if (node->first_object != NONE && source->primitive_count == 1 && instances == 0 && !detail->deformer) {
        node->flags |= NODE_ONE_OBJECT;
    }
    return true;
}

void limn_detach_mesh(scene_tree *scene, uint32_t slot) {
    node_detail *detail = &scene->details.items[slot];
    if (detail->mesh == NONE) {
        return;
    }
    for (uint32_t *first = &scene->nodes.items[slot].first_object; *first != NONE;) {
        const uint32_t index = *first;
        scene_object *object = &scene->objects.items[index];
        *first = object->next;
        leave_batch(scene, object);
        mark_changed(scene, index);
        object->node = 0;
        object->next = scene->free_object;
        scene->free_object = index;
        scene->object_count--;
    }
    limn_remove_deformer(scene, slot);
    scene->nodes.items[slot].flags &= ~(uint32_t)NODE_ONE_OBJECT;
    scene->triangles -= node_triangles(detail, &detail->model->meshes[detail->mesh]);
    detail->mesh = NONE;
}

void limn_read_placed_object(const scene_tree *scene, const scene_object *object, object_record *record) {
    const node_detail *detail = &scene->details.items[object->node];
    const scene_deformer *deformer = detail->deformer;
    const scene_batch *batch = &scene->batches.items[object->batch];
    const centered_box box = batch->skinned ? deformer->skinned_box : deformer ? deformer->morphed_box : batch->box;
    record->matrix = batch->skinned ? AFFINE_IDENTITY : scene->nodes.items[object->node].world;
    if (object->instance != NONE && !batch->skinned) {
        record->matrix = affine_multiply(&record->matrix, &detail->model->instances[detail->index][object->instance]);
    }
    record->center = box.center;
    record->extent = box.extent;
    record->pose = deformer ? deformer->row : 0;
}

enum { ORDER_KEYS = 7 };

static void order_keys(const scene_batch *batch, uint64_t keys[ORDER_KEYS]) {
    const scene_primitive *primitive = batch->primitive;
    keys[0] = batch->material->tier; // which also puts cutouts after what hides them cheaply
    keys[1] = primitive->model->serial;
    keys[2] = primitive->layout;
    keys[3] = batch->mirrored * 2U + batch->skinned;
    keys[4] = batch->material->serial;
    keys[5] = primitive->source->list_mode;
    keys[6] = primitive->first_index;
}

static int compare_batches(const void *left, const void *right) {
    uint64_t a[ORDER_KEYS];
    uint64_t b[ORDER_KEYS];
    order_keys(*(scene_batch *const *)left, a);
    order_keys(*(scene_batch *const *)right, b);
    for (int i = 0; i < ORDER_KEYS; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

static bool sort_batches(scene_tree *scene) {
    if (!LIMN_ARRAY_RESERVE(&scene->order, scene->batch_count)) {
        return false;
    }
    scene->order.count = 0;
    scene->has_unordered = scene->blends = false;
    for (uint32_t i = 0; i < scene->batches.count; i++) {
        const scene_material *material = scene->batches.items[i].material;
        if (material && material_is_sorted(material)) {
            scene->has_unordered = true;
            scene->blends |= (material->record.flags & MATERIAL_BLENDED) != 0;
        } else if (material) {
            scene->order.items[scene->order.count++] = &scene->batches.items[i];
        }
    }
    if (scene->order.count > 1) {
        qsort((void *)scene->order.items, scene->order.count, sizeof *scene->order.items, compare_batches);
    }
    return true;
}

static bool list_unordered(scene_tree *scene) {
    scene->unordered.count = 0;
    for (uint32_t i = 0; scene->has_unordered && i < scene->objects.count; i++) {
        const uint32_t batch = scene->objects.items[i].batch;
        if (batch != NONE && material_is_sorted(scene->batches.items[batch].material)) {
            if (!ARRAY_APPEND(&scene->unordered, i)) {
                return false;
            }
        }
    }
    return true;
}

bool limn_order_batches(scene_tree *scene) {
    if (scene->material_revision != scene->state->material_revision) {
        scene->material_revision = scene->state->material_revision;
        scene->order_is_stale = scene->unordered_is_stale = true;
    }
    scene->order_is_stale = scene->order_is_stale && !sort_batches(scene);
    scene->unordered_is_stale = scene->unordered_is_stale && (scene->order_is_stale || !list_unordered(scene));
    return !scene->order_is_stale && !scene->unordered_is_stale;
}
