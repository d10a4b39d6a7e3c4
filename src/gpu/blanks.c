// Clears for a GPU with few graphics units. An H100 takes 0.14 ms to clear 1920 by 1080 pixels and next to nothing to
// copy them, so a clear that keeps coming back is copied from a blank: a texture that was cleared that way once.
#include "gpu/context.h"

enum {
    LEAST_PIXELS = 512 * 512,
    MOST_PIXELS = 4096 * 4096,
    CLEARS_TO_EARN_A_BLANK = 2,
};

static void release(limn_context *ctx, limn_blank *blank) {
    limn_delete_texture(ctx, blank->texture);
    *blank = (limn_blank){0};
}

void limn_release_blanks(limn_context *ctx, bool all) {
    for (limn_blank *blank = ctx->blanks; blank < ctx->blanks + LIMN_MAX_BLANKS; blank++) {
        if (blank->clears > 0 && (all || ctx->submission - blank->last_use > LIMN_IDLE_SUBMISSIONS)) {
            release(ctx, blank);
        }
    }
}

static bool same_clear(const limn_blank *a, const limn_blank *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format && a->color.r == b->color.r &&
           a->color.g == b->color.g && a->color.b == b->color.b && a->color.a == b->color.a;
}

// A new clear takes the place of the one that was least lately used.
static limn_blank *count_clear(limn_context *ctx, const limn_blank *wanted) {
    limn_blank *found = NULL, *oldest = ctx->blanks;
    for (limn_blank *blank = ctx->blanks; blank < ctx->blanks + LIMN_MAX_BLANKS; blank++) {
        found = same_clear(blank, wanted) ? blank : found;
        oldest = blank->last_use < oldest->last_use ? blank : oldest;
    }
    if (!found) {
        found = oldest;
        release(ctx, found);
        *found = *wanted;
    }
    found->clears++;
    found->last_use = ctx->submission;
    return found;
}

// `clear` has one attachment, which is to be cleared. Returns false if that is still to be done.
static bool copy_blank(limn_context *ctx, const limn_target_desc *target, SDL_GPUTextureFormat format,
                       limn_attachments clear) {
    SDL_GPUTexture **attached = clear.color.texture ? &clear.color.texture : &clear.depth.texture;
    limn_blank *blank = count_clear(
        ctx, &(limn_blank){
                 .width = target->width, .height = target->height, .format = format, .color = clear.color.clear_color});
    const bool earned = blank->clears == CLEARS_TO_EARN_A_BLANK;
    if (earned) {
        const limn_texture_desc desc = {.width = target->width,
                                        .height = target->height,
                                        .format = format,
                                        .usage = LIMN_TEXTURE_TARGET,
                                        .label = "blank"};
        blank->texture = limn_create_texture(ctx, &desc);
    }
    const limn_texture_object *texture = limn_pool_find(&ctx->textures, blank->texture.id);
    if (!texture) {
        return false;
    }
    const limn_texture_copy copy = {{.texture = texture->sdl}, {.texture = *attached}, target->width, target->height};
    *attached = texture->sdl;
    if (earned) {
        limn_add_extra_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_CLEAR}, &clear, sizeof clear);
    }
    if (!limn_add_extra_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_COPY_TEXTURE}, &copy, sizeof copy)) {
        release(ctx, blank); // its own clear may be lost too
    }
    return true;
}

void limn_clear_from_blanks(limn_context *ctx, const limn_target_desc *target, limn_attachments *attachments) {
    const uint32_t pixels = target->width * target->height;
    // Direct3D 12 does not allow a copy of depth to name a box, as SDL's does.
    if (!ctx->few_graphics_units || ctx->direct3d || target->samples > 1 || target->level > 0 || target->layer > 0 ||
        pixels < LEAST_PIXELS || pixels > MOST_PIXELS) {
        return;
    }
    SDL_GPUColorTargetInfo *color = &attachments->color;
    SDL_GPUDepthStencilTargetInfo *depth = &attachments->depth;
    if (color->texture && color->load_op == SDL_GPU_LOADOP_CLEAR &&
        copy_blank(ctx, target, target->format, (limn_attachments){.color = *color})) {
        color->load_op = SDL_GPU_LOADOP_LOAD;
    }
    if (depth->texture && depth->load_op == SDL_GPU_LOADOP_CLEAR && ctx->pass_formats.depth == ctx->depth_format &&
        copy_blank(ctx, target, ctx->depth_format, (limn_attachments){.depth = *depth})) {
        depth->load_op = SDL_GPU_LOADOP_LOAD;
    }
}
