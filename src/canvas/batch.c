// Gathers items into draws.
#include "canvas/canvas.h"

enum { WINDOW_BYTES = LIMN_WINDOW_ITEMS * sizeof(limn_item) };

bool limn_grow_stream(limn_stream *stream, size_t room) {
    const size_t used = limn_stream_offset(stream);
    if (room > LIMN_MAX_STORAGE_SIZE - used) {
        return SDL_SetError("a recording or a sort holds at most %d MiB of items", LIMN_MAX_STORAGE_SIZE >> 20);
    }
    const size_t size = SDL_min(2 * (used + room), (size_t)LIMN_MAX_STORAGE_SIZE);
    uint8_t *base = SDL_realloc(stream->base, size);
    if (!base) {
        return false;
    }
    *stream = (limn_stream){.base = base, .cursor = base + used, .end = base + size};
    return true;
}

void limn_free_stream(limn_stream *stream) {
    SDL_free(stream->base);
    *stream = (limn_stream){0};
}

static bool is_run(uint32_t source) {
    return source == LIMN_FROM_DISCS || source == LIMN_FROM_POINTS;
}

static void emit_draw(limn_canvas *canvas, const char *call) {
    limn_canvas_draw *draw = &canvas->batch.draw;
    if (draw->count == 0) {
        return;
    }
    if (canvas->recorder.recorded) {
        limn_record_draw(canvas, draw);
    } else {
        limn_submit_draw(canvas, call, draw, false, NULL);
    }
    draw->count = draw->features = 0;
}

static void finish_window(limn_canvas *canvas, const char *call) {
    limn_canvas_batch *batch = &canvas->batch;
    limn_canvas_draw *draw = &batch->draw;
    const uint32_t end = limn_stream_offset(canvas->items);
    if (end == batch->window_start) {
        return;
    }
    uint32_t features = batch->window_features;
    if (draw->texture_count > 1 && features & (LIMN_HAS_SPRITES | LIMN_HAS_GLYPHS | LIMN_HAS_REST)) {
        features |= LIMN_HAS_SLOTS;
    }
    if (draw->material.source == LIMN_FROM_STRIP) {
        draw->count = limn_stream_offset(canvas->strip_table) - draw->first;
    } else {
        if (limn_choose_tier(&draw->material, features) != limn_choose_tier(&draw->material, draw->features)) {
            emit_draw(canvas, call);
        }
        if (draw->count == 0) {
            draw->first = batch->window_start / LIMN_ROW_SIZE;
        }
        const bool run = is_run(draw->material.source);
        draw->count += (end - batch->window_start) / (uint32_t)(run ? LIMN_ROW_SIZE : sizeof(limn_item));
    }
    draw->features |= features;
    batch->window_start = end;
    batch->window_features = 0;
}

static void close_batch(void *state, const char *call) {
    limn_canvas *canvas = state;
    finish_window(canvas, call);
    emit_draw(canvas, call);
    canvas->batch.open = false;
    limn_stop_fast_paths(canvas);
}

void limn_finish_batch(limn_canvas *canvas, const char *call) {
    if (!canvas->recorder.recorded) {
        limn_close_batch(canvas->ctx, call);
    } else if (canvas->batch.open) {
        close_batch(canvas, call);
    }
}

// A new chunk is another buffer, so it ends the batch.
static bool make_room(limn_canvas *canvas, const char *call, limn_stream *stream, size_t size) {
    if (limn_stream_room(stream) >= size) {
        return true;
    }
    if (canvas->recorder.recorded) {
        return limn_grow_stream(stream, size) || limn_fail_canvas(canvas);
    }
    limn_finish_batch(canvas, call);
    if (stream == canvas->rows) {
        limn_touch_state(canvas);
        canvas->rows_generation++;
    }
    return limn_next_chunk(canvas->ctx, stream, size);
}

static void open_batch(limn_canvas *canvas, const char *call, const limn_canvas_material *material) {
    if (!canvas->recorder.recorded) {
        limn_open_batch(canvas->ctx, call, close_batch, canvas);
    }
    limn_canvas_batch *batch = &canvas->batch;
    batch->open = true;
    batch->draw = (limn_canvas_draw){.material = *material, .items = canvas->items->buffer};
    if (material->source == LIMN_FROM_STRIP) {
        batch->draw.first = limn_stream_offset(canvas->strip_table);
    }
    batch->window_start = limn_stream_offset(canvas->items);
    batch->window_features = 0;
}

bool limn_measure_texture(limn_context *ctx, const char *call, limn_canvas_texture *texture) {
    const limn_texture_desc desc = limn_describe_texture(ctx, texture->texture);
    texture->width = desc.width;
    texture->height = desc.height;
    texture->srgb = limn_is_srgb_format(desc.format);
    return desc.width != 0 || LIMN_REFUSE(ctx, call, "the texture is zero or has been destroyed");
}

static int32_t find_slot(limn_canvas *canvas, const char *call, limn_canvas_texture wanted) {
    limn_canvas_draw *draw = &canvas->batch.draw;
    for (uint32_t slot = 0; slot < draw->texture_count; slot++) {
        if (draw->textures[slot].texture.id == wanted.texture.id && draw->textures[slot].filter == wanted.filter) {
            return (int32_t)slot;
        }
    }
    if (draw->texture_count == LIMN_CANVAS_TEXTURES) {
        const limn_canvas_material material = draw->material;
        limn_finish_batch(canvas, call);
        open_batch(canvas, call, &material);
    }
    if (!limn_measure_texture(canvas->ctx, call, &wanted) ||
        (!canvas->recorder.recorded && !limn_use_texture(canvas->ctx, call, wanted.texture, LIMN_TEXTURE_2D))) {
        return -1;
    }
    draw->textures[draw->texture_count] = wanted;
    return (int32_t)draw->texture_count++;
}

static bool same_material(const limn_canvas_material *a, const limn_canvas_material *b) {
    return a->blend == b->blend && a->program.id == b->program.id && a->rows.id == b->rows.id &&
           a->source == b->source && a->shared_head == b->shared_head;
}

int32_t limn_join_batch(limn_canvas *canvas, const char *call, const limn_canvas_material *material,
                        const limn_item_request *request, limn_filter filter) {
    limn_canvas_batch *batch = &canvas->batch;
    const size_t size = request->count * sizeof(limn_item);
    if (!make_room(canvas, call, canvas->items, size) ||
        !make_room(canvas, call, canvas->strip_table, request->table_bytes)) {
        return -1;
    }
    if (!batch->open || !same_material(&batch->draw.material, material)) {
        limn_finish_batch(canvas, call);
        open_batch(canvas, call, material);
    } else if (limn_stream_offset(canvas->items) - batch->window_start + size > WINDOW_BYTES) {
        finish_window(canvas, call);
    }
    if (request->texture.id == 0) {
        return 0;
    }
    const int32_t slot = find_slot(canvas, call, (limn_canvas_texture){.texture = request->texture, .filter = filter});
    if (slot >= 0) {
        batch->slot_hints[request->texture.id % LIMN_SLOT_HINTS] = (uint8_t)slot;
    }
    return slot;
}

// Adding is blending over with no alpha, so it travels in the state's record. A user's shader sees true colours.
static bool adds_by_record(const limn_canvas_state *state) {
    return state->blend == LIMN_MODE_ADD && state->program.id == 0;
}

static void write_state(limn_canvas *canvas) {
    limn_state_record *record = (limn_state_record *)(void *)canvas->rows->cursor;
    canvas->head = limn_stream_offset(canvas->rows) / LIMN_ROW_SIZE << LIMN_STATE_SHIFT;
    canvas->rows->cursor += sizeof *record;
    const bool adds = adds_by_record(&canvas->scope.state);
    canvas->features =
        limn_record_state(canvas, adds ? LIMN_STATE_ADDS : 0, record) | (adds ? LIMN_SOME_ADD : LIMN_SOME_COVER);
    canvas->state_written = true;
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)record + LIMN_PREFETCH_DISTANCE));
}

static void allow_fast_path(limn_canvas *canvas) {
    const limn_stream *items = canvas->items;
    if (canvas->batch.draw.material.source == LIMN_FROM_STRIP) {
        canvas->strip_end = items->end;
    } else if (canvas->batch.draw.material.source == LIMN_FROM_DISCS) {
        canvas->disc_end = items->end;
    } else if (canvas->batch.draw.material.source == LIMN_FROM_POINTS) {
        canvas->point_end = items->end;
    } else {
        const size_t window_end = (size_t)canvas->batch.window_start + WINDOW_BYTES;
        canvas->quad_end = items->base + SDL_min(window_end, (size_t)(items->end - items->base));
    }
}

limn_item_span limn_reserve_slowly(limn_context *ctx, const char *call, const limn_item_request *request) {
    const limn_item_span none = {0};
    limn_canvas *canvas = limn_current_canvas(ctx, call);
    if (!canvas) {
        return none;
    }
    limn_stop_fast_paths(canvas);
    if (!make_room(canvas, call, canvas->rows, sizeof(limn_state_record) + request->row_bytes)) {
        return none;
    }
    if (!canvas->state_written) {
        write_state(canvas);
    }
    const limn_canvas_state *state = &canvas->scope.state;
    const limn_filter filter = request->linear ? LIMN_LINEAR : state->filter;
    const limn_canvas_material material = {
        .blend = adds_by_record(state) ? LIMN_MODE_OVER : state->blend,
        .program = state->program,
        .rows = canvas->rows->buffer,
        .source = request->source,
        .shared_head = is_run(request->source) ? canvas->head : 0,
    };
    if (canvas->sort.serial) {
        return limn_add_sort_entry(canvas, call, &material, request, filter) ? (limn_item_span){canvas, canvas->head}
                                                                             : none;
    }
    const int32_t slot = limn_join_batch(canvas, call, &material, request, filter);
    if (slot < 0) {
        return none;
    }
    allow_fast_path(canvas);
    return (limn_item_span){canvas, canvas->head | (uint32_t)slot << LIMN_SLOT_SHIFT};
}
