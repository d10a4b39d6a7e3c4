// Models and filled polygons. A few among other items are drawn as quads, one for each two vertices of their strips,
// and so stay in the batch. Many in a row get a batch of their own: one long strip, with one item for each model.
#include "canvas/canvas.h"

enum {
    STREAK_FOR_STRIP = 1024, // vertices, which cost about as much as a draw when written as quads
    SMALLEST_STORE = 1 << 16,
    TABLE_BLOCK = 16, // entries, enough for most models
};

typedef struct model {
    limn_texture texture;
    uint32_t vertex_count, features;
    // Where its vertices were last put, in the store and among the rows.
    uint64_t store_generation, rows_generation;
    uint32_t store_row, copied_row;
    limn_mesh_vertex vertices[];
} model;

static size_t vertex_bytes(size_t count) {
    return count * sizeof(limn_mesh_vertex);
}

static bool check_points(limn_context *ctx, const char *call, const limn_model2d_desc *desc) {
    if (!desc->points || desc->point_count > LIMN_MAX_POLYGON_POINTS) {
        return LIMN_REFUSE(ctx, call, "points is NULL, or there are more than %d", LIMN_MAX_POLYGON_POINTS);
    }
    return limn_check_numbers(ctx, call, limn_sum_points(desc->points, desc->point_count), 0);
}

static bool check_triangles(limn_context *ctx, const char *call, const limn_model2d_desc *desc) {
    const size_t count = desc->indices ? desc->index_count : desc->vertex_count;
    if (!desc->vertices || count % 3 != 0) {
        return LIMN_REFUSE(ctx, call, "vertices is NULL, or the triangles' %zu corners are no multiple of 3", count);
    }
    if (SDL_max(count, desc->vertex_count) > 3 * (size_t)LIMN_MAX_MODEL2D_TRIANGLES) {
        return LIMN_REFUSE(ctx, call, "a model has at most %d triangles, and three times as many vertices",
                           LIMN_MAX_MODEL2D_TRIANGLES);
    }
    for (size_t i = 0; desc->indices && i < count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return LIMN_REFUSE(ctx, call, "indices[%zu] is %u, but there are %zu vertices", i, desc->indices[i],
                               desc->vertex_count);
        }
    }
    float sum = 0;
    for (size_t i = 0; i < desc->vertex_count; i++) {
        sum += desc->vertices[i].x + desc->vertices[i].y + desc->vertices[i].u + desc->vertices[i].v;
    }
    return limn_check_numbers(ctx, call, sum, 0) &&
           (desc->texture.id == 0 || limn_measure_texture(ctx, call, &(limn_canvas_texture){.texture = desc->texture}));
}

static bool check_desc(limn_context *ctx, const char *call, const limn_model2d_desc *desc) {
    if (!desc || (uint32_t)desc->kind > LIMN_MODEL_TRIANGLES) {
        return LIMN_REFUSE(ctx, call, "the desc is NULL, or its kind is not one of the enum's");
    }
    if (desc->kind == LIMN_MODEL_TRIANGLES) {
        return check_triangles(ctx, call, desc);
    }
    if (desc->vertices || desc->texture.id != 0) {
        return LIMN_REFUSE(ctx, call, "vertices and a texture need the kind LIMN_MODEL_TRIANGLES");
    }
    return check_points(ctx, call, desc);
}

limn_model2d limn_create_model2d(limn_context *ctx, const limn_model2d_desc *desc) {
    limn_model2d handle = {0};
    limn_canvas *canvas = limn_get_canvas(ctx);
    if (!canvas || !check_desc(ctx, __func__, desc) || !limn_build_mesh(&canvas->mesh, desc)) {
        return handle;
    }
    const size_t size = vertex_bytes(canvas->mesh.strip.count);
    if (size == 0) {
        limn_report(ctx, __func__, "the model covers nothing: it has too few different points, or no area");
        return handle;
    }
    model *made = limn_pool_add(&canvas->models, sizeof *made + size, &handle.id);
    if (!made) {
        return (limn_model2d){0};
    }
    made->texture = desc->texture;
    made->features = LIMN_HAS_MESHES | (desc->kind == LIMN_MODEL_TRIANGLES ? LIMN_HAS_SHADES : 0) |
                     (desc->texture.id != 0 ? LIMN_HAS_REST : 0);
    made->vertex_count = (uint32_t)canvas->mesh.strip.count;
    made->store_generation = made->rows_generation = UINT64_MAX;
    memcpy(made->vertices, canvas->mesh.strip.items, size);
    canvas->store.wanted += size;
    return handle;
}

static model *find_model(limn_context *ctx, const char *call, limn_model2d handle) {
    const limn_canvas *canvas = limn_find_canvas(ctx);
    model *found = canvas ? limn_pool_find(&canvas->models, handle.id) : NULL;
    if (LIMN_UNLIKELY(!found)) {
        limn_report(ctx, call, "the model is zero or has been destroyed");
    }
    return found;
}

void limn_destroy_model2d(limn_context *ctx, limn_model2d handle) {
    const model *found = handle.id != 0 ? find_model(ctx, __func__, handle) : NULL;
    if (found) {
        limn_canvas *canvas = limn_find_canvas(ctx);
        canvas->store.wanted -= vertex_bytes(found->vertex_count);
        limn_pool_remove(&canvas->models, handle.id);
    }
}

void limn_trim_models(limn_canvas *canvas) {
    limn_model_store *store = &canvas->store;
    if (store->buffer.id != 0) {
        limn_destroy_buffer(canvas->ctx, store->buffer);
    }
    *store = (limn_model_store){.wanted = store->wanted, .generation = store->generation + 1};
}

void limn_free_models(limn_canvas *canvas) {
    limn_pool_free(&canvas->models);
}

static bool put_in_store(limn_canvas *canvas, const char *call, model *source) {
    limn_model_store *store = &canvas->store;
    const size_t size = vertex_bytes(source->vertex_count);
    if (size > store->size - store->used) {
        limn_finish_batch(canvas, call);
        limn_trim_models(canvas);
        const limn_buffer_desc desc = {
            .size = SDL_clamp(2 * store->wanted, (size_t)SMALLEST_STORE, (size_t)LIMN_MAX_STORAGE_SIZE),
            .usage = LIMN_STORAGE_BUFFER,
            .label = "canvas models",
        };
        store->buffer = limn_create_buffer(canvas->ctx, &desc);
        if (store->buffer.id == 0) {
            return limn_fail_frame(canvas->ctx);
        }
        store->size = desc.size;
    }
    void *room = limn_map_unused_bytes(canvas->ctx, store->buffer, store->used, size);
    if (!room) {
        return limn_fail_frame(canvas->ctx);
    }
    memcpy(room, source->vertices, size);
    source->store_generation = store->generation;
    source->store_row = (uint32_t)(store->used / LIMN_ROW_SIZE);
    store->used += size;
    return true;
}

static size_t quads_in(size_t vertex_count) {
    return vertex_count / 2 - 1;
}

// An instance with its defaults filled in.
typedef struct placing {
    limn_vec2 position, scale;
    float rotation, line_width, blur;
    limn_color color;
    uint32_t flags;
} placing;

LIMN_INLINE void write_item(limn_item *item, uint32_t head, const placing *place, uint32_t first_row) {
    *item = (limn_item){.x = place->position.x,
                        .y = place->position.y,
                        .width = place->scale.x,
                        .height = place->scale.y,
                        .color = place->color,
                        .head = head | LIMN_KIND_MESH,
                        .rotation = place->rotation,
                        .flags = place->flags,
                        .mesh = {place->line_width, place->blur, first_row}};
}

static void write_quads(limn_item_span span, placing place, uint32_t first_row, size_t vertex_count,
                        uint32_t features) {
    limn_item *items = limn_span_items(span);
    for (uint32_t i = 0; i < quads_in(vertex_count); i++) {
        limn_prefetch_after(&items[i]);
        write_item(&items[i], span.head, &place, first_row + 2 * LIMN_ROWS_PER_VERTEX * i);
    }
    limn_commit(span, quads_in(vertex_count), features);
}

// A recording or a sort outlives the store's layout, so it takes a copy of the vertices.
static void draw_copy(limn_canvas *canvas, const char *call, model *source, placing place) {
    const size_t size = vertex_bytes(source->vertex_count);
    const limn_item_request request = {
        .count = quads_in(source->vertex_count), .row_bytes = size, .texture = source->texture};
    const limn_item_span span = limn_reserve_slowly(canvas->ctx, call, &request);
    if (!span.canvas) {
        return;
    }
    if (source->rows_generation != canvas->rows_generation) {
        source->rows_generation = canvas->rows_generation;
        source->copied_row = limn_append_rows(canvas, source->vertices, size);
    }
    place.flags |= LIMN_MESH_IN_ROWS;
    write_quads(span, place, source->copied_row, source->vertex_count, source->features);
}

static void draw_as_quads(limn_canvas *canvas, const char *call, const model *source, placing place) {
    const size_t count = quads_in(source->vertex_count);
    const limn_item_span span = source->texture.id != 0
                                    ? limn_reserve_textured(canvas->ctx, call, count, source->texture, false)
                                    : limn_reserve(canvas->ctx, call, count, 0);
    if (span.canvas) {
        write_quads(span, place, source->store_row, source->vertex_count, source->features);
    }
}

LIMN_INLINE void draw_in_strip(limn_canvas *canvas, const char *call, const model *source, placing place) {
    limn_stream *table = canvas->strip_table;
    const size_t table_bytes = source->vertex_count;
    limn_item_span span = {canvas, canvas->head};
    if (!limn_items_fit(canvas, canvas->strip_end, 1) || limn_stream_room(table) < table_bytes ||
        source->texture.id != 0) {
        const limn_item_request request = {
            .count = 1, .texture = source->texture, .source = LIMN_FROM_STRIP, .table_bytes = table_bytes};
        span = limn_reserve_slowly(canvas->ctx, call, &request);
        if (!span.canvas) {
            return;
        }
    }
    write_item(limn_span_items(span), span.head, &place,
               source->store_row - limn_stream_offset(table) * LIMN_ROWS_PER_VERTEX);
    const uint32_t row = limn_stream_offset(canvas->items) / LIMN_ROW_SIZE;
    uint32_t *entries = (uint32_t *)(void *)table->cursor;
    table->cursor += table_bytes;
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)entries + LIMN_PREFETCH_DISTANCE));
    // In whole blocks, the last of which may run into the stream's slack.
    for (size_t done = 0; done < table_bytes; done += TABLE_BLOCK * sizeof row, entries += TABLE_BLOCK) {
        for (size_t i = 0; i < TABLE_BLOCK; i++) {
            entries[i] = row;
        }
    }
    limn_commit(span, 1, source->features);
}

LIMN_INLINE void draw_instance(limn_context *ctx, const char *call, const limn_instance2d *instance) {
    limn_canvas *canvas = limn_current_canvas(ctx, call);
    model *source = canvas ? find_model(ctx, call, instance->model) : NULL;
    if (!source) {
        return;
    }
    const float scale = limn_or_one(instance->scale);
    const placing place = {
        .position = {instance->x, instance->y},
        .scale = {scale * limn_or_one(instance->stretch.x), scale * limn_or_one(instance->stretch.y)},
        .rotation = instance->rotation,
        .line_width = instance->line_width,
        .blur = instance->blur,
        .color = limn_or_white(instance->color),
        .flags = source->texture.id != 0 ? LIMN_MESH_TEXTURED : 0,
    };
    const float sum = (place.position.x + place.position.y) + (place.scale.x + place.scale.y) +
                      (place.line_width + place.blur) + place.rotation;
    if (!limn_check_numbers(ctx, call, sum, limn_minf(instance->line_width, instance->blur))) {
        return;
    }
    if (canvas->recorder.recorded || canvas->sort.serial) {
        draw_copy(canvas, call, source, place);
        return;
    }
    limn_model_store *store = &canvas->store;
    if (source->store_generation != store->generation && !put_in_store(canvas, call, source)) {
        return;
    }
    store->streak = (store->streak_end == canvas->items->cursor ? store->streak : 0) + source->vertex_count;
    if (store->streak >= STREAK_FOR_STRIP) {
        draw_in_strip(canvas, call, source, place);
    } else {
        draw_as_quads(canvas, call, source, place);
    }
    store->streak_end = canvas->items->cursor;
}

static void draw_instances(limn_context *ctx, const char *call, const limn_instance2d *instances, size_t count) {
    if (!instances && count > 0) {
        limn_report(ctx, call, "the instance is NULL");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        draw_instance(ctx, call, &instances[i]);
    }
}

void limn_draw_model2d(limn_context *ctx, const limn_instance2d *instance) {
    draw_instances(ctx, __func__, instance, 1);
}

void limn_draw_models2d(limn_context *ctx, const limn_instance2d *instances, size_t count) {
    draw_instances(ctx, __func__, instances, count);
}

void limn_draw_polygon(limn_context *ctx, const limn_vec2 *points, size_t count, limn_color color) {
    const limn_model2d_desc desc = {.points = points, .point_count = count};
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas || count == 0 || !check_points(ctx, __func__, &desc)) {
        return;
    }
    if (!limn_build_mesh(&canvas->mesh, &desc)) {
        limn_fail_canvas(canvas);
        return;
    }
    limn_mesh_vertex *vertices = canvas->mesh.strip.items;
    const size_t vertex_count = canvas->mesh.strip.count;
    if (vertex_count == 0) {
        return;
    }
    const limn_item_span span = limn_reserve(ctx, __func__, quads_in(vertex_count), vertex_bytes(vertex_count));
    if (!span.canvas) {
        return;
    }
    // Its first point is its place, which is what a sort goes by.
    for (size_t i = 0; i < vertex_count; i++) {
        vertices[i].position.x -= points[0].x;
        vertices[i].position.y -= points[0].y;
    }
    const placing place = {.position = points[0], .scale = {1, 1}, .color = color, .flags = LIMN_MESH_IN_ROWS};
    write_quads(span, place, limn_append_rows(canvas, vertices, vertex_bytes(vertex_count)), vertex_count,
                LIMN_HAS_MESHES);
}
