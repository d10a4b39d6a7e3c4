// The module's life, and the scopes that give each pass its own state.
#include "canvas/canvas.h"

static const limn_canvas_scope default_scope = {
    .state.transform = {.x_axis = {1, 0}, .y_axis = {0, 1}},
    .clip = {-LIMN_VAST, -LIMN_VAST, LIMN_VAST, LIMN_VAST},
};

static void forget_scopes(limn_canvas *canvas) {
    canvas->scope = default_scope;
    canvas->outer_scopes.count = canvas->saves.count = canvas->clips.count = 0;
}

static void free_scratch(limn_canvas *canvas) {
    LIMN_ARRAY_FREE(&canvas->outer_scopes);
    LIMN_ARRAY_FREE(&canvas->saves);
    LIMN_ARRAY_FREE(&canvas->clips);
    LIMN_ARRAY_FREE(&canvas->thinned);
    limn_free_sort(canvas);
    limn_free_mesh(&canvas->mesh);
}

static void destroy(void *state) {
    limn_canvas *canvas = state;
    limn_free_recordings(canvas);
    limn_free_models(canvas);
    limn_free_particles(canvas);
    LIMN_ARRAY_FREE(&canvas->layers.targets);
    free_scratch(canvas);
}

static bool is_idle(const limn_canvas *canvas) {
    return !canvas->recorder.recorded && !canvas->sort.serial && limn_pass_serial(canvas->ctx) == 0;
}

static void submitted(void *state) {
    limn_canvas *canvas = state;
    if (canvas->sort.serial && !canvas->recorder.recorded) {
        limn_report(canvas->ctx, "limn_begin_sort", "the pass ended with no limn_end_sort, so nothing was drawn");
        limn_abandon_sort(canvas);
    }
    if (is_idle(canvas)) {
        forget_scopes(canvas);
    }
    limn_touch_state(canvas);
    canvas->rows_generation++;
}

static void frame_ended(void *state) {
    limn_canvas *canvas = state;
    if (canvas->recorder.recorded) {
        limn_report(canvas->ctx, "limn_begin_recording", "the frame ended with no limn_end_recording");
        limn_abandon_sort(canvas);
        limn_abandon_recording(canvas);
    }
    if (canvas->layers.depth > 0) {
        limn_report(canvas->ctx, "limn_begin_layer", "the frame ended with no limn_end_layer");
    }
    canvas->layers.depth = 0;
    forget_scopes(canvas);
}

static void trim(void *state) {
    limn_canvas *canvas = state;
    if (is_idle(canvas)) {
        forget_scopes(canvas);
        free_scratch(canvas);
        limn_trim_layers(canvas);
        limn_trim_tiles(canvas);
        limn_trim_models(canvas);
        limn_trim_particles(canvas);
    }
}

void limn_choose_streams(limn_canvas *canvas) {
    const bool recording = canvas->recorder.recorded != NULL;
    canvas->rows = recording ? &canvas->recorder.rows : canvas->frame_rows;
    canvas->items = recording ? &canvas->recorder.items : canvas->frame_items;
    if (canvas->sort.serial) {
        canvas->items = &canvas->sort.items;
    }
    limn_touch_state(canvas);
    canvas->rows_generation++;
}

static bool create_stream(limn_context *ctx, limn_stream **stream, const char *label) {
    if (!*stream) {
        *stream = limn_create_stream(ctx, LIMN_STORAGE_BUFFER, label);
    }
    return *stream != NULL;
}

limn_canvas *limn_get_canvas(limn_context *ctx) {
    static const limn_module_hooks hooks = {destroy, submitted, frame_ended, trim};
    limn_canvas *canvas = limn_find_canvas(ctx);
    if (canvas && canvas->quad_indices.id != 0) {
        return canvas;
    }
    if (!canvas) {
        canvas = limn_add_module(ctx, LIMN_MODULE_CANVAS, sizeof *canvas, &hooks);
        if (!canvas) {
            return NULL;
        }
        canvas->ctx = ctx;
        canvas->scope = default_scope;
        canvas->items = &canvas->sort.items; // an empty stream, so the fast path fails even if what follows does
    }
    if (!create_stream(ctx, &canvas->frame_items, "canvas items") ||
        !create_stream(ctx, &canvas->frame_rows, "canvas rows") ||
        !create_stream(ctx, &canvas->strip_table, "canvas strip table") || !limn_create_canvas_resources(canvas)) {
        return NULL;
    }
    limn_choose_streams(canvas);
    return canvas;
}

bool limn_push_scope(limn_canvas *canvas, uint64_t serial) {
    limn_canvas_scope *outer = LIMN_ARRAY_PUSH(&canvas->outer_scopes);
    if (!outer) {
        return false;
    }
    *outer = canvas->scope;
    canvas->scope = default_scope;
    canvas->scope.serial = serial;
    canvas->scope.first_save = canvas->saves.count;
    canvas->scope.first_clip = canvas->clips.count;
    limn_touch_state(canvas);
    return true;
}

void limn_pop_scope(limn_canvas *canvas) {
    canvas->saves.count = canvas->scope.first_save;
    canvas->clips.count = canvas->scope.first_clip;
    canvas->scope = canvas->outer_scopes.items[--canvas->outer_scopes.count];
    limn_touch_state(canvas);
}

limn_canvas *limn_sync_canvas(limn_context *ctx, const char *call) {
    limn_canvas *canvas = limn_get_canvas(ctx);
    if (!canvas) {
        limn_fail_frame(ctx);
        return NULL;
    }
    if (canvas->recorder.recorded) {
        return canvas;
    }
    if (!limn_require_pass(ctx, call)) {
        return NULL;
    }
    // Serials rise, so a scope with a higher one belongs to a pass that has ended.
    const uint64_t serial = limn_pass_serial(ctx);
    while (canvas->scope.serial > serial) {
        limn_pop_scope(canvas);
    }
    if (canvas->scope.serial == serial) {
        return canvas;
    }
    if (!limn_push_scope(canvas, serial)) {
        limn_fail_frame(ctx);
        return NULL;
    }
    canvas->scope.srgb = limn_is_srgb_format(limn_current_pass(ctx).format);
    return canvas;
}

bool limn_fail_canvas(limn_canvas *canvas) {
    if (!canvas->recorder.recorded) {
        return limn_fail_frame(canvas->ctx);
    }
    SDL_strlcpy(canvas->recorder.failure, SDL_GetError(), sizeof canvas->recorder.failure);
    return false;
}

void limn_report_numbers(limn_context *ctx, const char *call, float sum) {
    limn_report(ctx, call, "%s", isfinite(sum) ? "a size is negative" : "a number is not finite");
}

limn_color limn_fade(limn_color color, float opacity) {
    const float alpha = (float)(color >> 24) * (opacity > 0 ? limn_minf(opacity, 1) : 0);
    const limn_color faded = (color & 0xffffffu) | (limn_color)lrintf(alpha) << 24;
    return faded != 0 ? faded : LIMN_RGBA(1, 0, 0, 0);
}
