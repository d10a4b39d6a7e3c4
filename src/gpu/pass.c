// Passes as the user sees them, and the SDL passes that they become.
//
// Nothing is recorded until a pass draws, so work that comes before its first draw splits nothing, and a pass that
// never tests depth has none. A clear rides on the first SDL pass. If there is none, or the texture is read before
// it, the place that the clear holds in the list becomes a pass of its own.
#include "gpu/context.h"

#include "gpu/formats.h"

#include <math.h>
#include <string.h>

limn_pass *limn_top_pass(limn_context *ctx) {
    return ctx->pass_count - 1 < LIMN_MAX_PASS_NESTING ? &ctx->passes[ctx->pass_count - 1] : NULL;
}

uint64_t limn_pass_serial(const limn_context *ctx) {
    return ctx->pass_count - 1 < LIMN_MAX_PASS_NESTING ? ctx->passes[ctx->pass_count - 1].serial : 0;
}

limn_pass_info limn_current_pass(const limn_context *ctx) {
    return limn_pass_serial(ctx) ? ctx->passes[ctx->pass_count - 1].info : (limn_pass_info){0};
}

bool limn_require_pass(limn_context *ctx, const char *call) {
    if (ctx->pass_count == 0) {
        return limn_report(ctx, call, "no pass is open: call limn_begin_pass first");
    }
    const limn_pass *pass = limn_top_pass(ctx);
    return pass && !pass->failed;
}

// ## Debug groups
//
// Metal needs them balanced inside each SDL pass, so all that are open are pushed as one begins and popped as it ends.

static void record_group(const limn_context *ctx, limn_command_list *list, limn_command_kind kind, uint32_t index) {
    if (index < LIMN_MAX_GROUPS) {
        limn_add_extra_command(list, (limn_command){.kind = kind}, ctx->groups[index], strlen(ctx->groups[index]) + 1);
    }
}

void limn_record_groups(limn_context *ctx, limn_command_list *list, limn_command_kind push_or_pop) {
    for (uint32_t i = 0; i < ctx->group_count; i++) {
        record_group(ctx, list, push_or_pop, i);
    }
}

void limn_push_group(limn_context *ctx, const char *name) {
    limn_close_batch(ctx, __func__);
    if (ctx->group_count < LIMN_MAX_GROUPS) {
        limn_copy_label(ctx->groups[ctx->group_count], name, "group", ctx->group_count);
    }
    if (ctx->pass_list) {
        record_group(ctx, ctx->pass_list, LIMN_COMMAND_PUSH_GROUP, ctx->group_count);
    }
    ctx->group_count++;
}

void limn_pop_group(limn_context *ctx) {
    limn_close_batch(ctx, __func__);
    const limn_pass *pass = limn_top_pass(ctx);
    if (ctx->group_count <= (pass ? pass->own_groups : 0)) {
        limn_report(ctx, __func__, "no group is open%s", pass ? " in this pass" : "");
        return;
    }
    ctx->group_count--;
    if (ctx->pass_list) {
        record_group(ctx, ctx->pass_list, LIMN_COMMAND_POP_GROUP, ctx->group_count);
    }
}

// ## SDL passes

static limn_irect whole_target(const limn_pass *pass) {
    return (limn_irect){0, 0, (int32_t)pass->info.width, (int32_t)pass->info.height};
}

static void record_rect(limn_context *ctx, limn_command_kind kind, limn_irect *bound, limn_irect rect) {
    if (memcmp(bound, &rect, sizeof rect) != 0) {
        *bound = rect;
        limn_add_command(ctx->pass_list, (limn_command){kind, .rect = rect});
    }
}

static void record_rects(limn_context *ctx, limn_irect viewport, limn_irect scissor) {
    record_rect(ctx, LIMN_COMMAND_VIEWPORT, &ctx->bound.viewport, viewport);
    record_rect(ctx, LIMN_COMMAND_SCISSOR, &ctx->bound.scissor, scissor);
}

void limn_end_sdl_pass(limn_context *ctx) {
    if (ctx->pass_list) {
        limn_record_groups(ctx, ctx->pass_list, LIMN_COMMAND_POP_GROUP);
        if (ctx->pass_list == &ctx->external) {
            record_rects(ctx, ctx->external_rect, ctx->external_rect);
        } else {
            limn_add_command(ctx->pass_list, (limn_command){.kind = LIMN_COMMAND_END_PASS});
        }
        ctx->pass_list = NULL;
    }
}

bool limn_leave_pass(limn_context *ctx, const char *call) {
    limn_close_batch(ctx, call);
    if (ctx->external_state == LIMN_EXTERNAL_DRAWN) {
        return limn_report(ctx, call, "this would split the external pass, or come after it: do it before that draws");
    }
    limn_end_sdl_pass(ctx);
    return true;
}

static bool begin_sdl_pass(limn_context *ctx, const char *call, limn_pass *pass, bool depth) {
    const limn_target_object *target = limn_pool_find(&ctx->targets, pass->target.id);
    limn_attachments attachments = limn_target_attachments(ctx, target, pass->load, pass->clear);
    ctx->pass_formats = (limn_pass_formats){.color = pass->info.format, .samples = pass->info.samples};
    if (attachments.depth.texture) {
        ctx->pass_formats.depth = target->desc.format;
    } else if (depth) {
        if (!limn_attach_depth(ctx, call, limn_pool_find(&ctx->targets, pass->depth_target.id), &attachments)) {
            return false;
        }
        ctx->pass_formats.depth = ctx->depth_format;
    }
    limn_clear_from_blanks(ctx, &target->desc, &attachments);
    pass->load = LIMN_KEEP;
    ctx->pass_list = &ctx->ordered;
    limn_add_extra_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_BEGIN_PASS}, &attachments,
                           sizeof attachments);
    ctx->bound = (limn_bound_state){.viewport = whole_target(pass), .scissor = whole_target(pass)};
    ctx->counting.passes++;
    return true;
}

bool limn_enter_pass(limn_context *ctx, const char *call, bool depth) {
    limn_pass *pass = limn_top_pass(ctx);
    if (pass->info.external && depth && !pass->external_depth) {
        return limn_report(ctx, call, "this tests depth, but the external pass has no depth_format");
    }
    if (depth && !ctx->pass_formats.depth) {
        limn_end_sdl_pass(ctx);
    }
    if (!ctx->pass_list) {
        if (pass->info.external) {
            ctx->external_state = LIMN_EXTERNAL_DRAWN;
            ctx->external_rect = whole_target(pass);
            ctx->pass_formats = (limn_pass_formats){pass->info.format, pass->external_depth, pass->info.samples};
            ctx->pass_list = &ctx->external;
            ctx->bound = (limn_bound_state){0};
        } else if (!begin_sdl_pass(ctx, call, pass, depth)) {
            return false;
        }
        limn_record_groups(ctx, ctx->pass_list, LIMN_COMMAND_PUSH_GROUP);
    }
    record_rects(ctx, pass->info.viewport, pass->info.scissor);
    return true;
}

static void settle(limn_context *ctx, limn_pass *pass) {
    if (pass->load == LIMN_CLEAR && pass->clear_command < ctx->ordered.commands.count) {
        ctx->ordered.commands.items[pass->clear_command].kind = LIMN_COMMAND_CLEAR;
        ctx->counting.passes++;
    }
    pass->load = LIMN_KEEP;
}

bool limn_settle_texture(limn_context *ctx, limn_texture texture) {
    bool open = false;
    for (uint32_t i = 0; i < SDL_min(ctx->pass_count, LIMN_MAX_PASS_NESTING); i++) {
        if (ctx->passes[i].texture.id == texture.id) {
            settle(ctx, &ctx->passes[i]);
            open = true;
        }
    }
    return open;
}

// ## The user's passes

// The new pass counts as failed until it is filled in, so that limn_end_pass always has one to end.
static limn_pass *push_pass(limn_context *ctx, const char *call) {
    const bool left = limn_leave_pass(ctx, call);
    if (ctx->pass_count++ >= LIMN_MAX_PASS_NESTING) {
        limn_report(ctx, call, "more than %d passes are open: is limn_end_pass missing?", LIMN_MAX_PASS_NESTING);
        return NULL;
    }
    limn_pass *pass = limn_top_pass(ctx);
    *pass = (limn_pass){.serial = ++ctx->pass_serial,
                        .load = LIMN_KEEP,
                        .outer_groups = ctx->group_count,
                        .own_groups = ctx->group_count,
                        .failed = true};
    return left ? pass : NULL;
}

static bool open_pass(limn_pass *pass, limn_pass_info info) {
    pass->info = info;
    pass->info.viewport = pass->info.scissor = whole_target(pass);
    pass->failed = false;
    return true;
}

// A clear colour is stored as given, but SDL takes linear values for an sRGB target.
static SDL_FColor clear_color(limn_color color, SDL_GPUTextureFormat format) {
    const bool srgb = limn_is_srgb_format(format);
    const float alpha = (float)(color >> 24) / 255;
    float channels[3];
    for (int i = 0; i < 3; i++) {
        const float value = (float)(color >> 8 * i & 255) / 255;
        channels[i] = alpha * (!srgb               ? value
                               : value <= 0.04045f ? value / 12.92f
                                                   : powf((value + 0.055f) / 1.055f, 2.4f));
    }
    return (SDL_FColor){channels[0], channels[1], channels[2], alpha};
}

static bool share_depth(limn_context *ctx, const char *call, limn_pass *pass, const limn_target_desc *target) {
    const limn_pass *outer = ctx->pass_count > 1 ? pass - 1 : NULL;
    if (!outer || !outer->depth_target.id) {
        return limn_report(ctx, call, "share_depth needs an enclosing pass, with colour, that is not external");
    }
    if (outer->info.width != target->width || outer->info.height != target->height ||
        outer->info.samples != target->samples || limn_is_depth_format(target->format)) {
        return limn_report(ctx, call,
                           "share_depth needs a colour target with the size and samples of the enclosing pass");
    }
    pass->depth_target = outer->depth_target;
    return true;
}

bool limn_begin_pass(limn_context *ctx, const limn_pass_desc *desc) {
    desc = desc ? desc : &(const limn_pass_desc){0};
    limn_pass *pass = push_pass(ctx, __func__);
    if (!pass) {
        return false;
    }
    limn_target handle = desc->target;
    limn_target_object *target = limn_find_target(ctx, &handle);
    if (!target) {
        return limn_require(ctx, __func__, &ctx->targets, handle.id, "target") != NULL;
    }
    limn_texture_object *texture =
        limn_require(ctx, __func__, &ctx->textures, target->desc.texture.id, "target's texture");
    if (!texture || (desc->share_depth && !share_depth(ctx, __func__, pass, &target->desc))) {
        return false;
    }
    if ((uint32_t)desc->load > LIMN_DONT_CARE || (uint32_t)desc->depth_load > LIMN_DONT_CARE) {
        return limn_report(ctx, __func__, "load or depth_load is unknown");
    }
    const bool depth_only = limn_is_depth_format(target->desc.format);
    if (!desc->share_depth && !depth_only) {
        pass->depth_target = handle;
        target->depth_load = desc->depth_load == LIMN_KEEP ? target->depth_load : desc->depth_load;
    }
    limn_settle_texture(ctx, target->desc.texture);
    texture->use.written = ctx->submission;
    ctx->screen_drawn |= handle.id == ctx->screen.id;
    pass->target = handle;
    pass->texture = target->desc.texture;
    pass->load = depth_only ? desc->depth_load : desc->load;
    pass->clear = clear_color(desc->clear, target->desc.format);
    if (pass->load == LIMN_CLEAR) {
        const limn_attachments clear = limn_target_attachments(ctx, target, LIMN_CLEAR, pass->clear);
        pass->clear_command = ctx->ordered.commands.count;
        limn_add_extra_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_NOTHING}, &clear, sizeof clear);
    }
    if (desc->label) {
        limn_push_group(ctx, desc->label);
        pass->own_groups = ctx->group_count;
    }
    return open_pass(pass,
                     (limn_pass_info){.width = target->desc.width,
                                      .height = target->desc.height,
                                      .scale = target->desc.scale,
                                      .samples = target->desc.samples,
                                      .format = depth_only ? SDL_GPU_TEXTUREFORMAT_INVALID : target->desc.format});
}

bool limn_begin_external_pass(limn_context *ctx, const limn_external_pass_desc *desc) {
    limn_pass *pass = push_pass(ctx, __func__);
    if (!pass) {
        return false;
    }
    if (ctx->pass_count > 1 || ctx->external_state != LIMN_EXTERNAL_NONE) {
        return limn_report(ctx, __func__, "a frame has one external pass, which is inside no other");
    }
    if (!desc || desc->width - 1 >= LIMN_MAX_TEXTURE_SIZE || desc->height - 1 >= LIMN_MAX_TEXTURE_SIZE ||
        !limn_is_texture_format(desc->color_format) || limn_is_depth_format(desc->color_format) ||
        (desc->depth_format && !limn_is_depth_format(desc->depth_format)) || desc->samples > 8 ||
        (desc->samples & (desc->samples - 1)) || !(desc->scale >= 0)) {
        return limn_report(ctx, __func__,
                           "the desc needs a width, a height and a color_format, and the rest valid or zero");
    }
    ctx->external_state = LIMN_EXTERNAL_BEGUN;
    pass->external_depth = desc->depth_format;
    return open_pass(pass, (limn_pass_info){.width = desc->width,
                                            .height = desc->height,
                                            .scale = desc->scale > 0 ? desc->scale : 1,
                                            .samples = desc->samples ? desc->samples : 1,
                                            .format = desc->color_format,
                                            .external = true});
}

static void pop_pass(limn_context *ctx, const char *call) {
    limn_close_batch(ctx, call);
    limn_pass *pass = limn_top_pass(ctx);
    if (pass) {
        if (ctx->group_count != pass->own_groups) {
            limn_report(ctx, call, "a group is still open: limn_pop_group is missing");
        }
        // A pass that was refused has not interrupted the external one.
        if (ctx->pass_list != &ctx->external || pass->info.external) {
            limn_end_sdl_pass(ctx);
        }
        settle(ctx, pass);
        ctx->group_count = pass->outer_groups;
    }
    if (--ctx->pass_count == 0) {
        SDL_zero(ctx->user.draw);
        SDL_zero(ctx->user.indices);
        SDL_zeroa(ctx->user.stages);
    }
}

void limn_end_pass(limn_context *ctx) {
    if (ctx->pass_count == 0) {
        limn_report(ctx, __func__, "no pass is open");
    } else {
        pop_pass(ctx, __func__);
    }
}

void limn_unwind_passes(limn_context *ctx, const char *call) {
    limn_close_batch(ctx, call);
    if (ctx->pass_count > 0) {
        limn_report(ctx, call, "a pass is still open: limn_end_pass is missing");
    }
    while (ctx->pass_count > 0) {
        pop_pass(ctx, call);
    }
    if (ctx->group_count > 0) {
        limn_report(ctx, call, "a group is still open: limn_pop_group is missing");
        ctx->group_count = 0;
    }
}

static bool set_rect(limn_context *ctx, const char *call, limn_irect *current, limn_irect rect) {
    if (memcmp(current, &rect, sizeof rect) != 0) {
        limn_close_batch(ctx, call);
        *current = rect;
    }
    return true;
}

bool limn_set_viewport(limn_context *ctx, const limn_irect *viewport) {
    if (!limn_require_pass(ctx, __func__)) {
        return false;
    }
    limn_pass *pass = limn_top_pass(ctx);
    const limn_irect rect = viewport ? *viewport : whole_target(pass);
    const int32_t limit = LIMN_MAX_TEXTURE_SIZE;
    if (rect.width < 1 || rect.height < 1 || rect.width > limit || rect.height > limit || rect.x < -limit ||
        (int64_t)rect.x + rect.width > pass->info.width || rect.y < -limit ||
        (int64_t)rect.y + rect.height > pass->info.height) {
        return limn_report(
            ctx, __func__,
            "the viewport of %d by %d at (%d, %d) is empty or reaches past the target, which is %u by %u", rect.width,
            rect.height, rect.x, rect.y, pass->info.width, pass->info.height);
    }
    return set_rect(ctx, __func__, &pass->info.viewport, rect);
}

bool limn_set_scissor(limn_context *ctx, const limn_irect *scissor) {
    if (!limn_require_pass(ctx, __func__)) {
        return false;
    }
    limn_pass *pass = limn_top_pass(ctx);
    const limn_irect rect = scissor ? *scissor : whole_target(pass);
    if (rect.x < 0 || rect.y < 0 || rect.width < 0 || rect.height < 0 ||
        (int64_t)rect.x + rect.width > pass->info.width || (int64_t)rect.y + rect.height > pass->info.height) {
        return limn_report(ctx, __func__,
                           "the scissor of %d by %d at (%d, %d) reaches past the target, which is %u by %u", rect.width,
                           rect.height, rect.x, rect.y, pass->info.width, pass->info.height);
    }
    return set_rect(ctx, __func__, &pass->info.scissor, rect);
}

bool limn_add_callback(limn_context *ctx, const limn_callback_desc *desc) {
    if (!desc || !desc->callback) {
        return limn_report(ctx, __func__, "the callback is NULL");
    }
    limn_callback_command call = {.desc = *desc};
    limn_command_list *list = &ctx->ordered;
    if (ctx->pass_count == 0) {
        if (!limn_leave_pass(ctx, __func__)) {
            return false;
        }
    } else {
        limn_close_batch(ctx, __func__);
        if (!limn_require_pass(ctx, __func__)) {
            return false;
        }
        if (!desc->depth && ctx->pass_formats.depth && !limn_top_pass(ctx)->info.external) {
            limn_end_sdl_pass(ctx);
        }
        if (!limn_enter_pass(ctx, __func__, desc->depth)) {
            return false;
        }
        list = ctx->pass_list;
        call.info = (limn_callback_info){.color_format = ctx->pass_formats.color,
                                         .depth_format = ctx->pass_formats.depth,
                                         .samples = limn_sample_count(ctx->pass_formats.samples)};
        ctx->bound = (limn_bound_state){0};
    }
    ctx->last_callback = ctx->submission;
    return limn_add_extra_command(list, (limn_command){.kind = LIMN_COMMAND_CALLBACK}, &call, sizeof call) != NULL;
}
