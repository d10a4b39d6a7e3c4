// Targets: a texture to draw into, with its multisampled twin and its depth buffer. The screen is one of them.
#include "gpu/context.h"

#include "gpu/formats.h"

#include <math.h>

static bool supports_samples(const limn_context *ctx, SDL_GPUTextureFormat format, uint32_t samples) {
    return SDL_GPUTextureSupportsSampleCount(ctx->device, format, limn_sample_count(samples)) &&
           SDL_GPUTextureSupportsSampleCount(ctx->device, ctx->depth_format, limn_sample_count(samples));
}

static uint32_t nearest_samples(const limn_context *ctx, SDL_GPUTextureFormat format, uint32_t wanted) {
    for (uint32_t samples = wanted; samples > 1 && samples <= 4; samples *= 2) {
        if (supports_samples(ctx, format, samples)) {
            return samples;
        }
    }
    while (wanted > 1 && !supports_samples(ctx, format, wanted)) {
        wanted /= 2;
    }
    return wanted;
}

static limn_texture add_attachment(limn_context *ctx, const char *call, const limn_target_object *target,
                                   SDL_GPUTextureFormat format, uint32_t samples) {
    const limn_texture_desc desc = {.width = target->desc.width,
                                    .height = target->desc.height,
                                    .format = format,
                                    .usage = LIMN_TEXTURE_TARGET,
                                    .label = target->label};
    const limn_texture texture = limn_new_texture(ctx, call, &desc, samples);
    limn_texture_object *object = limn_pool_find(&ctx->textures, texture.id);
    if (object) {
        object->target_owned = true;
    }
    return texture;
}

static void delete_attachments(limn_context *ctx, const limn_target_object *target) {
    limn_delete_texture(ctx, target->multisampled);
    limn_delete_texture(ctx, target->depth);
    if (target->owns_texture) {
        limn_delete_texture(ctx, target->desc.texture);
    }
}

static bool take_size_from_texture(limn_context *ctx, const char *call, limn_target_desc *desc) {
    const limn_texture_object *texture = limn_require(ctx, call, &ctx->textures, desc->texture.id, "texture");
    if (!texture) {
        return false;
    }
    if (!(texture->desc.usage & LIMN_TEXTURE_TARGET)) {
        return limn_report(ctx, call, "'%s' lacks the usage LIMN_TEXTURE_TARGET", texture->label);
    }
    if (desc->texture.id == limn_target_texture(ctx, (limn_target){0}).id) {
        return limn_report(ctx, call, "the screen's texture changes size, so only the zero target draws into it");
    }
    if (desc->level >= texture->desc.levels || desc->layer >= limn_whole_level(&texture->desc, desc->level).layer ||
        (limn_is_depth_format(texture->desc.format) && desc->layer > UINT8_MAX)) {
        return limn_report(ctx, call, "'%s' has no layer %u in level %u to draw into", texture->label, desc->layer,
                           desc->level);
    }
    if (desc->level >= limn_first_thin_level(&texture->desc)) {
        return limn_report(ctx, call, "SDL cannot draw into level %u of '%s', which comes after a side has shrunk to 1",
                           desc->level, texture->label);
    }
    if (desc->samples > 1 && texture->desc.kind == LIMN_TEXTURE_3D) {
        return limn_report(ctx, call, "'%s' is 3D, so MSAA cannot be resolved into it", texture->label);
    }
    const limn_region whole = limn_whole_level(&texture->desc, desc->level);
    desc->width = whole.width;
    desc->height = whole.height;
    desc->format = texture->desc.format;
    return true;
}

static bool complete_desc(limn_context *ctx, const char *call, limn_target_desc *desc) {
    desc->format = desc->format ? desc->format : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    desc->samples = desc->samples ? desc->samples : 1;
    desc->scale = desc->scale != 0 ? desc->scale : 1;
    if (desc->texture.id && !take_size_from_texture(ctx, call, desc)) {
        return false;
    }
    if (!desc->texture.id && (desc->layer || desc->level || !limn_is_texture_format(desc->format))) {
        return limn_report(ctx, call, "the format is unknown, or a layer or level is given with no texture");
    }
    if (!(desc->scale > 0) || !isfinite(desc->scale)) {
        return limn_report(ctx, call, "the scale is %g, and must be above 0", (double)desc->scale);
    }
    if (desc->samples > 8 || (desc->samples & (desc->samples - 1))) {
        return limn_report(ctx, call, "samples is %u, and must be 1, 2, 4 or 8", desc->samples);
    }
    if (desc->samples > 1 &&
        (limn_is_depth_format(desc->format) || limn_format_scalar(desc->format) != LIMN_SHADER_FLOAT)) {
        return limn_report(ctx, call, "MSAA cannot be resolved into %s", limn_format_name(desc->format));
    }
    desc->samples = nearest_samples(ctx, desc->format, desc->samples);
    return true;
}

// Makes the textures that `target->desc` asks for, and clears them at the front of the frame.
static bool build(limn_context *ctx, const char *call, limn_target_object *target) {
    limn_target_desc *desc = &target->desc;
    if (!complete_desc(ctx, call, desc)) {
        return false;
    }
    target->owns_texture = !desc->texture.id;
    if (target->owns_texture) {
        desc->texture = add_attachment(ctx, call, target, desc->format, 1);
    }
    if (desc->texture.id && desc->samples > 1) {
        target->multisampled = add_attachment(ctx, call, target, desc->format, desc->samples);
    }
    bool built = desc->texture.id && (desc->samples == 1 || target->multisampled.id);
    if (built && (target->owns_texture || desc->samples > 1)) {
        limn_attachments clear = limn_target_attachments(ctx, target, LIMN_CLEAR, (SDL_FColor){0});
        if (!target->owns_texture) {
            clear.color.store_op = SDL_GPU_STOREOP_STORE;
            clear.color.resolve_texture = NULL;
        }
        built = limn_add_extra_command(&ctx->front, (limn_command){.kind = LIMN_COMMAND_CLEAR}, &clear, sizeof clear);
    }
    if (!built) {
        delete_attachments(ctx, target);
    }
    return built;
}

static limn_target create(limn_context *ctx, const char *call, const limn_target_desc *desc) {
    limn_target handle = {0};
    limn_target_object *target = limn_pool_add(&ctx->targets, sizeof *target, &handle.id);
    if (target) {
        target->desc = *desc;
        target->desc.label = target->label;
        limn_copy_label(target->label, desc->label, "target", handle.id);
        if (!build(ctx, call, target)) {
            limn_pool_remove(&ctx->targets, handle.id);
            handle.id = 0;
        }
    }
    return handle;
}

limn_target limn_create_target(limn_context *ctx, const limn_target_desc *desc) {
    return create(ctx, __func__, desc ? desc : &(const limn_target_desc){0});
}

void limn_destroy_target(limn_context *ctx, limn_target target) {
    const limn_target_object *object =
        target.id ? limn_require(ctx, __func__, &ctx->targets, target.id, "target") : NULL;
    if (object && target.id == ctx->screen.id) {
        limn_report(ctx, __func__, "the screen belongs to the context");
    } else if (object && limn_let_go_of_texture(ctx, __func__, object->desc.texture)) {
        delete_attachments(ctx, object);
        limn_pool_remove(&ctx->targets, target.id);
    }
}

static limn_target_desc window_shape(SDL_Window *window) {
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    return (limn_target_desc){.width = (uint32_t)SDL_clamp(width, 1, LIMN_MAX_TEXTURE_SIZE),
                              .height = (uint32_t)SDL_clamp(height, 1, LIMN_MAX_TEXTURE_SIZE),
                              .scale = SDL_GetWindowDisplayScale(window)};
}

bool limn_open_screen(limn_context *ctx, const limn_context_desc *desc) {
    limn_target_desc screen = {
        .width = desc->width ? desc->width : 1280, .height = desc->height ? desc->height : 720, .scale = desc->scale};
    screen = ctx->window ? window_shape(ctx->window) : screen;
    screen.samples = desc->samples;
    screen.label = "screen";
    ctx->screen = create(ctx, "limn_create_context", &screen);
    return ctx->screen.id != 0;
}

// The screen's texture keeps its handle, so the new texture moves into the old one's object.
static bool resize_screen(limn_context *ctx, const char *call, limn_target_desc shape) {
    limn_target_object *screen = limn_pool_find(&ctx->targets, ctx->screen.id);
    shape.scale = shape.scale != 0 ? shape.scale : 1;
    if (shape.width == screen->desc.width && shape.height == screen->desc.height && shape.scale == screen->desc.scale) {
        return true;
    }
    limn_target_object resized = {.desc = shape, .label = "screen"};
    resized.desc.samples = screen->desc.samples;
    resized.desc.label = screen->label;
    if (!limn_let_go_of_texture(ctx, call, screen->desc.texture) || !build(ctx, call, &resized)) {
        return false;
    }
    limn_texture_object *kept = limn_pool_find(&ctx->textures, screen->desc.texture.id);
    limn_texture_object *made = limn_pool_find(&ctx->textures, resized.desc.texture.id);
    const limn_texture_object old = *kept;
    *kept = *made;
    kept->desc.label = kept->label;
    *made = old;
    const limn_texture kept_handle = screen->desc.texture;
    screen->desc.texture = resized.desc.texture;
    delete_attachments(ctx, screen);
    *screen = resized;
    screen->desc.texture = kept_handle;
    return true;
}

bool limn_resize_screen(limn_context *ctx, uint32_t width, uint32_t height, float scale) {
    if (ctx->window) {
        return limn_report(ctx, __func__, "the screen follows the window: resize that");
    }
    return resize_screen(ctx, __func__, (limn_target_desc){.width = width, .height = height, .scale = scale});
}

limn_target_object *limn_find_target(limn_context *ctx, limn_target *target) {
    if (!target->id) {
        *target = ctx->screen;
        if (ctx->window && !ctx->screen_sized) {
            ctx->screen_sized = true;
            if (!resize_screen(ctx, "limn_begin_pass", window_shape(ctx->window))) {
                limn_fail_frame(ctx);
            }
        }
    }
    return limn_pool_find(&ctx->targets, target->id);
}

limn_target_desc limn_describe_target(limn_context *ctx, limn_target target) {
    const limn_target_object *object = limn_find_target(ctx, &target);
    return object ? object->desc : (limn_target_desc){0};
}

limn_texture limn_target_texture(limn_context *ctx, limn_target target) {
    // Asking for the screen's texture must not resize it, or a screenshot after the frame could find it blank.
    const limn_target_object *object =
        limn_require(ctx, __func__, &ctx->targets, target.id ? target.id : ctx->screen.id, "target");
    return object ? object->desc.texture : (limn_texture){0};
}

static SDL_GPUTexture *sdl_texture(const limn_context *ctx, limn_texture texture) {
    const limn_texture_object *object = limn_pool_find(&ctx->textures, texture.id);
    return object ? object->sdl : NULL;
}

static SDL_GPULoadOp load_op(limn_load load) {
    return load == LIMN_CLEAR  ? SDL_GPU_LOADOP_CLEAR
           : load == LIMN_KEEP ? SDL_GPU_LOADOP_LOAD
                               : SDL_GPU_LOADOP_DONT_CARE;
}

static SDL_GPUDepthStencilTargetInfo depth_attachment(SDL_GPUTexture *texture, limn_load load) {
    return (SDL_GPUDepthStencilTargetInfo){.texture = texture,
                                           .clear_depth = 1,
                                           .load_op = load_op(load),
                                           .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
                                           .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE};
}

bool limn_attach_depth(limn_context *ctx, const char *call, limn_target_object *target, limn_attachments *attachments) {
    if (!target->depth.id) {
        target->depth = add_attachment(ctx, call, target, ctx->depth_format, target->desc.samples);
    }
    if (!target->depth.id) {
        return limn_fail_frame(ctx);
    }
    attachments->depth = depth_attachment(sdl_texture(ctx, target->depth), target->depth_load);
    target->depth_load = LIMN_KEEP;
    return true;
}

limn_attachments limn_target_attachments(const limn_context *ctx, const limn_target_object *target, limn_load load,
                                         SDL_FColor clear) {
    const limn_target_desc *desc = &target->desc;
    SDL_GPUTexture *texture = sdl_texture(ctx, desc->texture);
    limn_attachments attachments = {.color = {.clear_color = clear, .load_op = load_op(load)}};
    if (limn_is_depth_format(desc->format)) {
        attachments.depth = depth_attachment(texture, load);
        attachments.depth.mip_level = (uint8_t)desc->level;
        attachments.depth.layer = (uint8_t)desc->layer;
    } else if (desc->samples > 1) {
        attachments.color.texture = sdl_texture(ctx, target->multisampled);
        attachments.color.store_op = SDL_GPU_STOREOP_RESOLVE_AND_STORE;
        attachments.color.resolve_texture = texture;
        attachments.color.resolve_mip_level = desc->level;
        attachments.color.resolve_layer = desc->layer;
    } else {
        attachments.color.texture = texture;
        attachments.color.mip_level = desc->level;
        attachments.color.layer_or_depth_plane = desc->layer;
    }
    return attachments;
}

void limn_set_input_screen(limn_context *ctx, limn_screen_size size) {
    ctx->step_screen = size;
}

limn_screen_size limn_input_screen(limn_context *ctx) {
    if (ctx->step_screen.scale > 0) {
        return ctx->step_screen;
    }
    const limn_target_desc screen = limn_describe_target(ctx, (limn_target){0});
    return (limn_screen_size){(float)screen.width, (float)screen.height, screen.scale > 0 ? screen.scale : 1};
}
