// Layers: nested passes into pooled targets, each composited as one sprite.
#include "canvas/canvas.h"

typedef struct limn_layer_target {
    limn_target target;
    limn_target_desc desc;
    uint64_t last_frame;
} limn_layer_target;

static bool is_open(const limn_canvas_layers *layers, limn_target target) {
    for (uint32_t i = 0; i < layers->depth && i < LIMN_MAX_PASS_NESTING; i++) {
        if (layers->open[i].target.id == target.id) {
            return true;
        }
    }
    return false;
}

static void destroy_unused(limn_canvas *canvas, uint64_t since_frame) {
    limn_canvas_layers *layers = &canvas->layers;
    for (size_t i = layers->targets.count; i-- > 0;) {
        if (layers->targets.items[i].last_frame < since_frame) {
            limn_destroy_target(canvas->ctx, layers->targets.items[i].target);
            layers->targets.items[i] = layers->targets.items[--layers->targets.count];
        }
    }
}

void limn_trim_layers(limn_canvas *canvas) {
    destroy_unused(canvas, UINT64_MAX);
    LIMN_ARRAY_FREE(&canvas->layers.targets);
}

// One with a full alpha channel and the pass's precision, that is sampled as it was written.
static SDL_GPUTextureFormat layer_format(SDL_GPUTextureFormat format) {
    switch (format) {
    case SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT:
    case SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT:
    case SDL_GPU_TEXTUREFORMAT_R11G11B10_UFLOAT:
    case SDL_GPU_TEXTUREFORMAT_R10G10B10A2_UNORM:
        return SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;
    default:
        return SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    }
}

static limn_target find_target(limn_canvas *canvas) {
    limn_canvas_layers *layers = &canvas->layers;
    const limn_pass_info pass = limn_current_pass(canvas->ctx);
    const limn_target_desc desc = {.width = (uint32_t)pass.viewport.width,
                                   .height = (uint32_t)pass.viewport.height,
                                   .format = layer_format(pass.format),
                                   .samples = pass.samples,
                                   .scale = pass.scale,
                                   .label = "canvas layer"};
    const uint64_t frame = limn_get_stats(canvas->ctx).frames + 1;
    for (size_t i = 0; i < layers->targets.count; i++) {
        limn_layer_target *kept = &layers->targets.items[i];
        if (kept->desc.width == desc.width && kept->desc.height == desc.height && kept->desc.format == desc.format &&
            kept->desc.samples == desc.samples && kept->desc.scale == desc.scale && !is_open(layers, kept->target)) {
            kept->last_frame = frame;
            return kept->target;
        }
    }
    destroy_unused(canvas, frame - 1); // such as those of a window's earlier sizes
    limn_target target = {0};
    if (LIMN_ARRAY_RESERVE(&layers->targets, layers->targets.count + 1)) {
        target = limn_create_target(canvas->ctx, &desc);
    }
    if (target.id != 0) {
        layers->targets.items[layers->targets.count++] = (limn_layer_target){target, desc, frame};
    }
    return target;
}

bool limn_begin_layer(limn_context *ctx) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return false;
    }
    limn_canvas_layers *layers = &canvas->layers;
    if (layers->depth++ >= LIMN_MAX_PASS_NESTING) {
        return LIMN_REFUSE(ctx, __func__, "layers are already %d deep", LIMN_MAX_PASS_NESTING);
    }
    limn_open_layer *layer = &layers->open[layers->depth - 1];
    *layer = (limn_open_layer){0};
    if (canvas->recorder.recorded || canvas->sort.serial) {
        return LIMN_REFUSE(ctx, __func__, "a layer cannot be part of a recording or a sort");
    }
    const limn_target target = find_target(canvas);
    if (target.id == 0) {
        return limn_fail_frame(ctx);
    }
    const limn_canvas_scope outer = canvas->scope;
    if (!limn_begin_pass(ctx, &(limn_pass_desc){.target = target, .label = "canvas layer"}) ||
        !limn_sync_canvas(ctx, __func__)) {
        limn_end_pass(ctx);
        return false;
    }
    *layer = (limn_open_layer){target, canvas->scope.serial};
    canvas->scope.state.transform = outer.state.transform;
    canvas->scope.state.filter = outer.state.filter;
    canvas->scope.resolution = outer.resolution;
    return true;
}

static void composite(limn_canvas *canvas, const char *call, limn_target target, limn_color tint) {
    limn_context *ctx = canvas->ctx;
    const limn_pass_info pass = limn_current_pass(ctx);
    const limn_canvas_view view = limn_view_of(canvas, &pass);
    const limn_canvas_state state = canvas->scope.state;
    limn_set_transform(ctx, NULL);
    const limn_item_span span = limn_reserve_textured(ctx, call, 1, limn_target_texture(ctx, target), true);
    if (span.canvas) {
        *limn_span_items(span) = (limn_item){.x = -view.offset.x / view.scale,
                                             .y = -view.offset.y / view.scale,
                                             .width = (float)pass.viewport.width / view.scale,
                                             .height = (float)pass.viewport.height / view.scale,
                                             .color = tint,
                                             .head = span.head | LIMN_KIND_SPRITE,
                                             .flags = LIMN_SPRITE_UNSNAPPED};
        limn_commit(span, 1, LIMN_HAS_SPRITES);
    }
    canvas->scope.state = state;
    limn_touch_state(canvas);
}

void limn_end_layer(limn_context *ctx, limn_color tint) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    limn_canvas_layers *layers = &canvas->layers;
    if (layers->depth == 0) {
        limn_report(ctx, __func__, "there is no limn_begin_layer to match it");
        return;
    }
    const limn_open_layer layer =
        layers->depth <= LIMN_MAX_PASS_NESTING ? layers->open[layers->depth - 1] : (limn_open_layer){0};
    if (layer.serial != 0 && (layer.serial != canvas->scope.serial || canvas->sort.serial)) {
        limn_report(ctx, __func__, "a pass, a sort or a recording that began inside the layer has not ended");
        return;
    }
    layers->depth--;
    if (layer.serial == 0) {
        return;
    }
    limn_end_pass(ctx);
    if (limn_sync_canvas(ctx, __func__)) {
        composite(canvas, __func__, layer.target, tint);
    }
}
