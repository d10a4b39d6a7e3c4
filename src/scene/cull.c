// Finding what a view sees. A small scene is culled here, into the frame's stream. A large one lives on the GPU,
// which gets only the objects that changed, and culls them into instances and indirect draws.
#include "scene/render.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

enum { GROUP_SIZE = 64, NANOSECONDS_PER_OBJECT = 10, COMMAND_WORDS = sizeof(SDL_GPUIndexedIndirectDrawCommand) / 4 };

// Its contents are lost if it grows.
static bool grow_buffer(limn_context *ctx, growing_buffer *buffer, size_t size, const limn_buffer_desc *desc) {
    if (size <= buffer->size) {
        return true;
    }
    limn_buffer_desc grown = *desc;
    grown.size = (SDL_clamp(buffer->size + buffer->size / 2, size, LIMN_MAX_STORAGE_SIZE) + 15) & ~(size_t)15;
    limn_destroy_buffer(ctx, buffer->buffer);
    buffer->buffer = limn_create_buffer(ctx, &grown);
    buffer->size = buffer->buffer.id ? grown.size : 0;
    return buffer->buffer.id != 0;
}

bool limn_upload_poses(scene_tree *scene) {
    const size_t row = sizeof(limn_vec4);
    limn_context *ctx = scene->state->ctx;
    if (scene->pose_rows.count * row > scene->gpu_rows.size) {
        scene->first_changed_row = 0;
        scene->last_changed_row = scene->pose_rows.count;
        if (!grow_buffer(ctx, &scene->gpu_rows, scene->pose_rows.count * row,
                         &(limn_buffer_desc){.usage = LIMN_STORAGE_BUFFER, .label = "scene poses"})) {
            return false;
        }
    }
    const size_t first = scene->first_changed_row;
    if (scene->last_changed_row > 0 &&
        !limn_write_buffer(ctx, scene->gpu_rows.buffer, first * row, (scene->last_changed_row - first) * row,
                           &scene->pose_rows.items[first])) {
        return false;
    }
    scene->last_changed_row = 0;
    return true;
}

static view_frustum render_frustum(const scene_render *render) {
    return limn_make_frustum(&render->eye.to_clip, v3_of(render->eye.origin));
}

// Streams a record and an instance for each of `count` object numbers, which are `stride` words apart.
static bool stream_instances(const scene_render *render, const uint32_t *objects, size_t stride, size_t count,
                             instance_source *streamed) {
    limn_context *ctx = render->scene->state->ctx;
    const limn_span records = limn_allocate(ctx, LIMN_STORAGE_BUFFER, count * sizeof(object_record));
    const limn_span rows = limn_allocate(ctx, LIMN_VERTEX_BUFFER, count * sizeof(uint32_t));
    if (!records.data || !rows.data) {
        return false;
    }
    object_record record = {0};
    for (size_t i = 0; i < count; i++) {
        read_object(render->scene, objects[i * stride], &record);
        ((object_record *)records.data)[i] = record;
        ((uint32_t *)rows.data)[i] = (uint32_t)(records.offset / sizeof(limn_vec4) + i * OBJECT_ROWS);
    }
    *streamed = (instance_source){{rows.buffer, rows.offset}, records.buffer};
    return true;
}

static bool cull_on_processor(scene_render *render) {
    scene_tree *scene = render->scene;
    scene_batch *batches = scene->batches.items;
    if (!LIMN_ARRAY_RESERVE(&scene->visible, 2 * scene->objects.count)) {
        return false;
    }
    for (size_t i = 0; i < scene->order.count; i++) {
        scene->order.items[i]->visible = 0;
    }
    const view_frustum frustum = render_frustum(render);
    uint32_t *seen = scene->visible.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        object_record record;
        read_object(scene, i, &record);
        if (record.batch != NONE && frustum_sees(&frustum, object_box(&record)) &&
            !material_is_sorted(batches[record.batch].material)) {
            batches[record.batch].visible++;
            seen[count++] = i;
        }
    }
    uint32_t end = 0;
    for (size_t i = 0; i < scene->order.count; i++) {
        scene_batch *batch = scene->order.items[i];
        batch->first = end += batch->visible;
    }
    uint32_t *by_batch = seen + count;
    for (uint32_t i = count; i-- > 0;) {
        by_batch[--batches[scene->objects.items[seen[i]].batch].first] = seen[i];
    }
    return count == 0 || stream_instances(render, by_batch, 1, count, &render->instances);
}

typedef struct object_upload {
    const scene_tree *scene;
    const uint32_t *indices; // or NULL for all
    object_record *records;
} object_upload;

static void write_objects(void *user, size_t first, size_t end) {
    const object_upload *upload = user;
    object_record record = {0};
    for (size_t i = first; i < end; i++) {
        const uint32_t index = upload->indices ? upload->indices[i] : (uint32_t)i;
        read_object(upload->scene, index, &record);
        upload->scene->objects.items[index].queued = false;
        upload->records[i] = record;
    }
}

static uint32_t group_count(size_t threads) {
    return (uint32_t)((threads + GROUP_SIZE - 1) / GROUP_SIZE);
}

// Buffers that compute shaders only read are bound as writable too, since SDL 3.4.12 has no barrier for such reads.
static const limn_buffer_desc OBJECTS = {.usage = LIMN_STORAGE_BUFFER, .writable = true, .label = "scene objects"};

static bool upload_all(scene_tree *scene) {
    limn_context *ctx = scene->state->ctx;
    const size_t count = scene->objects.count;
    object_upload upload = {scene, NULL, NULL};
    if (!grow_buffer(ctx, &scene->gpu_objects, count * sizeof(object_record), &OBJECTS) ||
        !(upload.records = limn_map_buffer(ctx, scene->gpu_objects.buffer, 0, count * sizeof(object_record)))) {
        return false;
    }
    limn_split_work(count, count * NANOSECONDS_PER_OBJECT, write_objects, &upload);
    return true;
}

// Whole records, then matrices, then the objects that each of those belongs to.
static bool upload_changes(scene_tree *scene) {
    limn_context *ctx = scene->state->ctx;
    const uint32_t counts[2] = {(uint32_t)scene->changed.count, (uint32_t)scene->shifted.count};
    const size_t total = (size_t)counts[0] + counts[1];
    const size_t size = counts[0] * sizeof(object_record) + counts[1] * sizeof(affine) + total * sizeof(uint32_t);
    object_upload upload = {scene, scene->changed.items, NULL};
    if (!grow_buffer(ctx, &scene->gpu_changes, size, &OBJECTS) ||
        !(upload.records = limn_map_buffer(ctx, scene->gpu_changes.buffer, 0, size))) {
        return false;
    }
    limn_split_work(counts[0], (size_t)counts[0] * NANOSECONDS_PER_OBJECT, write_objects, &upload);
    affine *matrices = (affine *)(upload.records + counts[0]);
    uint32_t *places = (uint32_t *)(matrices + counts[1]);
    SDL_memcpy(places, scene->changed.items, counts[0] * sizeof *places);
    for (uint32_t i = 0; i < counts[1]; i++) {
        scene_node *node = &scene->nodes.items[scene->shifted.items[i]];
        prefetch_node(scene, scene->shifted.items[SDL_min(i + 2 * NODES_AHEAD, counts[1] - 1)]);
        node->flags &= ~(uint32_t)NODE_SHIFTED;
        matrices[i] = node->world;
        places[counts[0] + i] = node->flags & NODE_ONE_OBJECT ? node->first_object : NONE; // it may have been removed
    }
    return limn_dispatch(ctx, &(limn_dispatch_desc){
                                  .program = limn_helper_program(scene->state, PROGRAM_SCATTER),
                                  .groups = {group_count(total)},
                                  .reads.uniforms = {{counts, sizeof counts}},
                                  .writable_buffers = {scene->gpu_changes.buffer, scene->gpu_objects.buffer},
                              });
}

static bool upload_objects(scene_tree *scene) {
    const size_t count = scene->objects.count;
    const bool all = !scene->objects_are_on_gpu || count * sizeof(object_record) > scene->gpu_objects.size ||
                     2 * scene->changed.count + scene->shifted.count > count;
    if (!all && scene->changed.count + scene->shifted.count == 0) {
        return true;
    }
    scene->objects_are_on_gpu = all ? upload_all(scene) : upload_changes(scene);
    scene->bounds_credit = scene->bounds_hold_shifted || scene->shifted.count == 0 ? scene->bounds_credit : 0;
    for (size_t i = 0; (all || !scene->objects_are_on_gpu) && i < scene->shifted.count; i++) {
        scene->nodes.items[scene->shifted.items[i]].flags &= ~(uint32_t)NODE_SHIFTED;
    }
    scene->changed.count = scene->shifted.count = 0;
    return scene->objects_are_on_gpu;
}

// A command with no instances for each batch in order, and then each batch's place in that order.
static bool upload_commands(scene_tree *scene) {
    static const limn_buffer_desc desc = {.usage = LIMN_INDIRECT_BUFFER, .writable = true, .label = "scene draws"};
    limn_context *ctx = scene->state->ctx;
    const size_t size = (scene->order.count * COMMAND_WORDS + scene->batches.count) * sizeof(uint32_t);
    SDL_GPUIndexedIndirectDrawCommand *commands = NULL;
    if (!LIMN_ARRAY_RESERVE(&scene->visible, scene->batches.count) ||
        !grow_buffer(ctx, &scene->gpu_commands, size, &desc) ||
        !(commands = limn_map_buffer(ctx, scene->gpu_commands.buffer, 0, size))) {
        return false;
    }
    uint32_t *places = SDL_memset4(scene->visible.items, NONE, scene->batches.count);
    uint32_t first = 0;
    for (uint32_t i = 0; i < scene->order.count; i++) {
        const scene_batch *batch = scene->order.items[i];
        commands[i] = (SDL_GPUIndexedIndirectDrawCommand){.num_indices = batch->primitive->index_count,
                                                          .first_index = batch->primitive->first_index,
                                                          .first_instance = first};
        places[batch - scene->batches.items] = i;
        first += batch->count;
    }
    SDL_memcpy(commands + scene->order.count, places, scene->batches.count * sizeof *places);
    return true;
}

static bool cull_on_gpu(scene_render *render) {
    static const limn_buffer_desc instances = {.writable = true, .label = "scene instances"};
    scene_tree *scene = render->scene;
    limn_context *ctx = scene->state->ctx;
    if (!upload_commands(scene) || !upload_objects(scene) ||
        !grow_buffer(ctx, &scene->gpu_instances, scene->object_count * sizeof(uint32_t), &instances)) {
        return false;
    }
    render->instances = (instance_source){{scene->gpu_instances.buffer, 0}, scene->gpu_objects.buffer};
    render->commands = scene->gpu_commands.buffer;
    const cull_record record = {
        .frustum = render_frustum(render),
        .object_count = (uint32_t)scene->objects.count,
        .table = (uint32_t)scene->order.count * COMMAND_WORDS,
    };
    return limn_dispatch(
        ctx, &(limn_dispatch_desc){
                 .program = limn_helper_program(scene->state, PROGRAM_CULL),
                 .groups = {group_count(scene->objects.count)},
                 .reads.uniforms = {{&record, sizeof record}},
                 .writable_buffers = {scene->gpu_objects.buffer, render->commands, scene->gpu_instances.buffer},
             });
}

bool limn_cull_batches(scene_render *render) {
    // The GPU's way costs a dispatch, and a command for every batch whether it is seen or not.
    enum { FEW_OBJECTS = 1024, OBJECTS_PER_BATCH = 2 };
    const scene_tree *scene = render->scene;
    if (scene->order.count == 0) {
        return true;
    }
    const size_t opaque = scene->object_count - scene->unordered.count;
    return opaque > FEW_OBJECTS + OBJECTS_PER_BATCH * scene->order.count ? cull_on_gpu(render)
                                                                         : cull_on_processor(render);
}

static int compare_depths(const void *left, const void *right) {
    const sorted_object *a = left;
    const sorted_object *b = right;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth)
                                : (a->object > b->object) - (a->object < b->object);
}

void limn_sort_objects(scene_tree *scene) {
    if (scene->sorted.count > 1) {
        qsort(scene->sorted.items, scene->sorted.count, sizeof(sorted_object), compare_depths);
    }
}

bool limn_cull_unordered(scene_render *render, limn_vec3 back) {
    scene_tree *scene = render->scene;
    scene->sorted.count = 0;
    if (!LIMN_ARRAY_RESERVE(&scene->sorted, scene->unordered.count)) {
        return false;
    }
    const view_frustum frustum = render_frustum(render);
    for (size_t i = 0; i < scene->unordered.count; i++) {
        object_record record;
        read_object(scene, scene->unordered.items[i], &record);
        if (record.batch != NONE && frustum_sees(&frustum, object_box(&record))) {
            const float depth = v3_dot(object_box(&record).center, back);
            scene->sorted.items[scene->sorted.count++] =
                (sorted_object){isnan(depth) ? 0 : depth, scene->unordered.items[i]};
        }
    }
    limn_sort_objects(scene);
    return scene->sorted.count == 0 ||
           stream_instances(render, &scene->sorted.items->object, sizeof(sorted_object) / sizeof(uint32_t),
                            scene->sorted.count, &render->sorted_instances);
}
