// Recordings: the items, rows and draws that a batch would have sent to the frame, kept in buffers of their own.
#include "canvas/canvas.h"

// The text module may replace or reuse an atlas after the frame, so the recording copies the part that it draws from.
typedef struct atlas_copy {
    limn_texture atlas, copy;
    uint32_t width, height;
} atlas_copy;

typedef struct limn_recorded {
    uint32_t id;
    limn_buffer items, rows;
    LIMN_ARRAY(limn_canvas_draw) draws;
    LIMN_ARRAY(atlas_copy) atlases;
} limn_recorded;

static void free_arrays(limn_recorded *recorded) {
    LIMN_ARRAY_FREE(&recorded->draws);
    LIMN_ARRAY_FREE(&recorded->atlases);
}

static void destroy_recorded(limn_canvas *canvas, limn_recorded *recorded) {
    limn_destroy_buffer(canvas->ctx, recorded->items);
    limn_destroy_buffer(canvas->ctx, recorded->rows);
    for (size_t i = 0; i < recorded->atlases.count; i++) {
        limn_destroy_texture(canvas->ctx, recorded->atlases.items[i].copy);
    }
    free_arrays(recorded);
    limn_pool_remove(&canvas->recordings, recorded->id);
}

static void free_recorder(limn_canvas_recorder *recorder) {
    limn_free_stream(&recorder->items);
    limn_free_stream(&recorder->rows);
    *recorder = (limn_canvas_recorder){0};
}

void limn_free_recordings(limn_canvas *canvas) {
    for (size_t i = 0; i < canvas->recordings.slots.count; i++) {
        if (canvas->recordings.slots.items[i].object) {
            free_arrays(canvas->recordings.slots.items[i].object);
        }
    }
    limn_pool_free(&canvas->recordings);
    free_recorder(&canvas->recorder);
}

void limn_begin_recording(limn_context *ctx) {
    limn_canvas *canvas = limn_get_canvas(ctx);
    if (!canvas) {
        limn_fail_frame(ctx);
        return;
    }
    if (canvas->recorder.recorded || canvas->sort.serial) {
        limn_report(ctx, __func__, "a recording or a sort is already open");
        return;
    }
    limn_finish_batch(canvas, __func__);
    uint32_t id = 0;
    limn_recorded *recorded = limn_pool_add(&canvas->recordings, sizeof *recorded, &id);
    if (!recorded || !limn_push_scope(canvas, UINT64_MAX)) {
        limn_pool_remove(&canvas->recordings, id);
        limn_fail_frame(ctx);
        return;
    }
    recorded->id = id;
    canvas->recorder.recorded = recorded;
    limn_choose_streams(canvas);
}

void limn_record_draw(limn_canvas *canvas, const limn_canvas_draw *draw) {
    limn_canvas_draw *kept = LIMN_ARRAY_PUSH(&canvas->recorder.recorded->draws);
    if (!kept) {
        limn_fail_canvas(canvas);
        return;
    }
    *kept = *draw;
}

static atlas_copy *find_atlas(const limn_recorded *recorded, limn_texture atlas) {
    for (size_t i = 0; i < recorded->atlases.count; i++) {
        if (recorded->atlases.items[i].atlas.id == atlas.id) {
            return &recorded->atlases.items[i];
        }
    }
    return NULL;
}

void limn_record_atlas(limn_canvas *canvas, limn_texture atlas, uint32_t width, uint32_t height) {
    limn_recorded *recorded = canvas->recorder.recorded;
    atlas_copy *known = find_atlas(recorded, atlas);
    if (!known) {
        known = LIMN_ARRAY_PUSH(&recorded->atlases);
        if (!known) {
            limn_fail_canvas(canvas);
            return;
        }
        *known = (atlas_copy){.atlas = atlas};
    }
    known->width = SDL_max(known->width, width);
    known->height = SDL_max(known->height, height);
}

static bool copy_atlas(limn_context *ctx, atlas_copy *atlas) {
    const limn_texture_desc whole = limn_describe_texture(ctx, atlas->atlas);
    atlas->width = SDL_min(atlas->width, whole.width);
    atlas->height = SDL_min(atlas->height, whole.height);
    const limn_texture_desc part = {
        .width = atlas->width, .height = atlas->height, .format = whole.format, .label = "recorded glyphs"};
    atlas->copy = limn_create_texture(ctx, &part);
    return atlas->copy.id != 0 && limn_copy_texture(ctx, atlas->copy, NULL, atlas->atlas,
                                                    &(limn_region){.width = atlas->width, .height = atlas->height});
}

static bool keep_stream(limn_context *ctx, const limn_stream *stream, limn_buffer *buffer) {
    const limn_buffer_desc desc = {
        .size = limn_stream_offset(stream), .usage = LIMN_STORAGE_BUFFER, .data = stream->base, .label = "recording"};
    *buffer = limn_create_buffer(ctx, &desc);
    return buffer->id != 0;
}

static bool move_to_gpu(limn_canvas *canvas) {
    const limn_canvas_recorder *recorder = &canvas->recorder;
    limn_recorded *recorded = recorder->recorded;
    if (recorder->failure[0]) {
        return SDL_SetError("%s", recorder->failure);
    }
    if (recorded->draws.count > 0 && (!keep_stream(canvas->ctx, &recorder->items, &recorded->items) ||
                                      !keep_stream(canvas->ctx, &recorder->rows, &recorded->rows))) {
        return false;
    }
    for (size_t i = 0; i < recorded->atlases.count; i++) {
        if (!copy_atlas(canvas->ctx, &recorded->atlases.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < recorded->draws.count; i++) {
        limn_canvas_draw *draw = &recorded->draws.items[i];
        draw->items = recorded->items;
        draw->material.rows = recorded->rows;
        for (uint32_t slot = 0; slot < draw->texture_count; slot++) {
            const atlas_copy *atlas = find_atlas(recorded, draw->textures[slot].texture);
            if (atlas) {
                draw->textures[slot] =
                    (limn_canvas_texture){.texture = atlas->copy, .width = atlas->width, .height = atlas->height};
            }
        }
    }
    return true;
}

static void stop_recording(limn_canvas *canvas) {
    free_recorder(&canvas->recorder);
    canvas->batch.open = false;
    limn_pop_scope(canvas);
    limn_choose_streams(canvas);
}

void limn_abandon_recording(limn_canvas *canvas) {
    destroy_recorded(canvas, canvas->recorder.recorded);
    stop_recording(canvas);
}

limn_recording limn_end_recording(limn_context *ctx) {
    limn_canvas *canvas = limn_find_canvas(ctx);
    if (!canvas || !canvas->recorder.recorded || canvas->sort.serial) {
        limn_report(ctx, __func__, "no recording is open, or a sort inside it has not ended");
        return (limn_recording){0};
    }
    limn_finish_batch(canvas, __func__);
    if (!move_to_gpu(canvas)) {
        limn_abandon_recording(canvas);
        return (limn_recording){0};
    }
    const limn_recording handle = {canvas->recorder.recorded->id};
    stop_recording(canvas);
    return handle;
}

static limn_recorded *find_recorded(limn_context *ctx, const char *call, limn_recording recording) {
    const limn_canvas *canvas = limn_find_canvas(ctx);
    limn_recorded *recorded = canvas ? limn_pool_find(&canvas->recordings, recording.id) : NULL;
    if (!recorded) {
        limn_report(ctx, call, "the recording is zero or has been destroyed");
    }
    return recorded;
}

void limn_destroy_recording(limn_context *ctx, limn_recording recording) {
    limn_recorded *recorded = recording.id != 0 ? find_recorded(ctx, __func__, recording) : NULL;
    if (recorded) {
        destroy_recorded(limn_find_canvas(ctx), recorded);
    }
}

static void replay(limn_context *ctx, uint32_t id, float alpha) {
    static const char call[] = "limn_draw_recording";
    (void)alpha;
    limn_canvas *canvas = limn_find_canvas(ctx);
    const limn_canvas_state *state = &canvas->scope.state;
    const limn_recorded *recorded = find_recorded(ctx, call, (limn_recording){id});
    limn_finish_batch(canvas, call);
    for (size_t i = 0; recorded && i < recorded->draws.count; i++) {
        limn_canvas_draw draw = recorded->draws.items[i];
        draw.material.blend = draw.material.blend != LIMN_MODE_OVER ? draw.material.blend : state->blend;
        draw.material.program = draw.material.program.id != 0 ? draw.material.program : state->program;
        limn_submit_draw(canvas, call, &draw, true, NULL);
    }
}

void limn_draw_recording(limn_context *ctx, limn_recording recording) {
    if (find_recorded(ctx, __func__, recording)) {
        limn_draw_whole(ctx, __func__, replay, recording.id, 0);
    }
}
