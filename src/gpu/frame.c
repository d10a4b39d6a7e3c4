// Sending recorded work to the GPU: at the end of a frame, for a read-back, or into the caller's command buffer.
#include "gpu/context.h"

#include "base/error.h"

#include <SDL3/SDL_timer.h>
#include <string.h>

// How long to sleep when a hidden or minimised window has no image to wait for.
enum { NO_IMAGE_DELAY_MS = 10 };

enum { SMALL_DOWNLOAD = 64 << 10 }; // bytes

#define CALL_MODULES(ctx, hook)                                                                                        \
    for (size_t id = 0; id < LIMN_MODULE_COUNT; id++) {                                                                \
        if ((ctx)->head.modules[id] && (ctx)->hooks[id]->hook) {                                                       \
            (ctx)->hooks[id]->hook((ctx)->head.modules[id]);                                                           \
        }                                                                                                              \
    }

bool limn_is_used(const limn_context *ctx, const limn_use *use) {
    return use->read == ctx->submission || limn_is_written(ctx, use);
}

bool limn_is_written(const limn_context *ctx, const limn_use *use) {
    return use->written == ctx->submission || (use->exposed && ctx->last_callback == ctx->submission);
}

limn_command_list *limn_transfer_list(limn_context *ctx, const char *call, limn_use *written, limn_use *read) {
    if (!limn_is_used(ctx, written) && !(read && limn_is_written(ctx, read))) {
        return &ctx->front;
    }
    if (!limn_leave_pass(ctx, call)) {
        return NULL;
    }
    written->written = ctx->submission;
    if (read) {
        read->read = ctx->submission;
    }
    return &ctx->ordered;
}

// SDL has no way to recover a device, so every later submission fails with the first cause.
static bool lose_device(limn_context *ctx) {
    if (!ctx->lost) {
        ctx->lost = true;
        ctx->failure[0] = '\0';
        limn_prefix_error("the GPU device was lost");
        limn_fail_frame(ctx);
    }
    return SDL_SetError("%s", ctx->failure);
}

// Waiting, unlike polling, makes SDL retire the command buffer, which frees its copies of the streams for reuse.
static bool wait_and_release(limn_context *ctx, SDL_GPUFence *fence) {
    if (!fence) {
        return true;
    }
    const bool finished = SDL_WaitForGPUFences(ctx->device, true, &fence, 1) || lose_device(ctx);
    SDL_ReleaseGPUFence(ctx->device, fence);
    return finished;
}

bool limn_wait(limn_context *ctx) {
    SDL_GPUFence *fence = ctx->fence;
    ctx->fence = NULL;
    return wait_and_release(ctx, fence) && (!ctx->lost || lose_device(ctx));
}

static void note_truncation(limn_context *ctx, const limn_command_list *list) {
    if (list->truncated) {
        SDL_OutOfMemory();
        limn_fail_frame(ctx);
    }
}

// Empties the streams and all lists but the external one, into the replay's command buffer if it has one.
static void record(limn_context *ctx, limn_replay *replay) {
    limn_upload_streams(ctx, replay);
    if (ctx->front_spends && ctx->descriptors_spent > 0) {
        limn_add_command(&ctx->front, (limn_command){.kind = LIMN_COMMAND_NEXT_COMMAND_BUFFER});
    }
    limn_command_list *const lists[] = {&ctx->front, &ctx->ordered};
    for (size_t i = 0; i < SDL_arraysize(lists); i++) {
        limn_replay_list(replay, lists[i]);
        note_truncation(ctx, lists[i]);
        limn_clear_commands(lists[i]);
    }
    limn_end_replay_passes(replay);
    limn_release_chunks(ctx, false);
    limn_release_blanks(ctx, false);
    if (ctx->external.commands.count == 0) {
        limn_release_graves(ctx);
    }
    ctx->submission++;
    ctx->descriptors_spent = 0;
    ctx->front_spends = false;
    CALL_MODULES(ctx, submitted)
}

static void show_screen(limn_context *ctx, SDL_GPUCommandBuffer *commands) {
    SDL_GPUBlitInfo blit = {.load_op = SDL_GPU_LOADOP_DONT_CARE, .filter = SDL_GPU_FILTER_LINEAR};
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, ctx->window, &blit.destination.texture, &blit.destination.w,
                                               &blit.destination.h)) {
        limn_fail_frame(ctx);
        return;
    }
    if (!blit.destination.texture) {
        SDL_Delay(NO_IMAGE_DELAY_MS);
        return;
    }
    const limn_target_object *screen = limn_pool_find(&ctx->targets, ctx->screen.id);
    const limn_texture_object *texture = limn_pool_find(&ctx->textures, screen->desc.texture.id);
    blit.source = (SDL_GPUBlitRegion){.texture = texture->sdl, .w = screen->desc.width, .h = screen->desc.height};
    SDL_BlitGPUTexture(commands, &blit);
}

// Submits what was recorded, then waits for the submission before it.
static bool submit(limn_context *ctx, bool show) {
    limn_replay replay = {.device = ctx->device};
    if (!ctx->lost) {
        replay.commands = SDL_AcquireGPUCommandBuffer(ctx->device);
    }
    record(ctx, &replay);
    if (!replay.commands) {
        return lose_device(ctx);
    }
    if (show) {
        show_screen(ctx, replay.commands);
    }
    SDL_GPUFence *previous = ctx->fence;
    ctx->fence = SDL_SubmitGPUCommandBufferAndAcquireFence(replay.commands);
    const bool submitted = ctx->fence || lose_device(ctx);
    return wait_and_release(ctx, previous) && submitted;
}

static bool finish_frame(limn_context *ctx) {
    ctx->stats.draws = ctx->counting.draws;
    ctx->stats.dispatches = ctx->counting.dispatches;
    ctx->stats.passes = ctx->counting.passes;
    ctx->stats.bytes_uploaded = ctx->counting.bytes_uploaded;
    ctx->stats.frames++;
    ctx->counting = (limn_stats){0};
    ctx->screen_sized = ctx->screen_drawn = false;
    CALL_MODULES(ctx, frame_ended)
    if (!ctx->failure[0]) {
        return true;
    }
    SDL_SetError("%s", ctx->failure);
    if (!ctx->lost) {
        ctx->failure[0] = '\0';
    }
    return false;
}

static void drop_external_pass(limn_context *ctx) {
    note_truncation(ctx, &ctx->external);
    limn_clear_commands(&ctx->external);
    ctx->external_state = LIMN_EXTERNAL_NONE;
}

bool limn_end_frame(limn_context *ctx) {
    limn_unwind_passes(ctx, __func__);
    if (ctx->external_state != LIMN_EXTERNAL_NONE) {
        limn_report(ctx, __func__,
                    "a frame with an external pass ends with limn_record_frame and limn_record_external_pass");
        drop_external_pass(ctx);
    }
    submit(ctx, ctx->window && ctx->screen_drawn);
    return finish_frame(ctx);
}

bool limn_record_frame(limn_context *ctx, SDL_GPUCommandBuffer *commands) {
    if (!commands) {
        return limn_report(ctx, __func__, "the command buffer is NULL");
    }
    limn_unwind_passes(ctx, __func__);
    if (ctx->external_state == LIMN_EXTERNAL_WAITING) {
        limn_report(ctx, __func__, "the last frame's external pass never reached limn_record_external_pass");
        drop_external_pass(ctx);
    }
    record(ctx, &(limn_replay){.commands = commands});
    if (ctx->external_state == LIMN_EXTERNAL_NONE) {
        return finish_frame(ctx);
    }
    ctx->external_state = LIMN_EXTERNAL_WAITING;
    return true;
}

bool limn_record_external_pass(limn_context *ctx, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass) {
    if (!commands || !pass) {
        return limn_report(ctx, __func__, "the command buffer or the render pass is NULL");
    }
    if (ctx->external_state != LIMN_EXTERNAL_WAITING) {
        return limn_report(ctx, __func__, "limn_begin_external_pass and limn_record_frame must come first");
    }
    limn_unwind_passes(ctx, __func__);
    limn_replay_list(&(limn_replay){.commands = commands, .render_pass = pass}, &ctx->external);
    drop_external_pass(ctx);
    return finish_frame(ctx);
}

bool limn_download(limn_context *ctx, const char *call, size_t size, void *data, limn_download_recorder record_download,
                   const void *user) {
    if (ctx->pass_count > 0 || ctx->external_state != LIMN_EXTERNAL_NONE) {
        return limn_report(ctx, call, "nothing can be read back inside a pass, or before an external pass is recorded");
    }
    if (!data) {
        return limn_report(ctx, call, "the destination is NULL");
    }
    // Small reads, such as a pick in each frame, keep their memory, so that the driver need not allocate it each time.
    const bool kept = size <= SMALL_DOWNLOAD;
    SDL_GPUTransferBuffer *memory = kept ? ctx->small_download : NULL;
    if (!memory) {
        const SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                      .size = (SDL_max((uint32_t)size, SMALL_DOWNLOAD) + 3) & ~3U};
        memory = SDL_CreateGPUTransferBuffer(ctx->device, &info);
    }
    if (!memory) {
        return false;
    }
    const bool finished = record_download(&ctx->ordered, memory, user) && submit(ctx, false) && limn_wait(ctx);
    const void *mapped = finished ? SDL_MapGPUTransferBuffer(ctx->device, memory, false) : NULL;
    if (mapped) {
        memcpy(data, mapped, size);
        SDL_UnmapGPUTransferBuffer(ctx->device, memory);
    }
    if (kept) {
        ctx->small_download = memory;
    } else {
        SDL_ReleaseGPUTransferBuffer(ctx->device, memory);
    }
    // What was read lacks whatever the frame has dropped.
    return mapped && (!ctx->failure[0] || SDL_SetError("%s", ctx->failure));
}

void limn_release_download(limn_context *ctx) {
    if (ctx->small_download) {
        SDL_ReleaseGPUTransferBuffer(ctx->device, ctx->small_download);
        ctx->small_download = NULL;
    }
}

void limn_trim(limn_context *ctx) {
    if (ctx->pass_count > 0 || ctx->external_state != LIMN_EXTERNAL_NONE) {
        limn_report(ctx, __func__, "call it between frames, not inside a pass");
        return;
    }
    CALL_MODULES(ctx, trim)
    limn_release_blanks(ctx, true);
    submit(ctx, false);
    limn_release_chunks(ctx, true);
    limn_release_download(ctx);
    limn_free_commands(&ctx->front);
    limn_free_commands(&ctx->ordered);
    limn_free_commands(&ctx->external);
    // SDL frees what was released as it retires a command buffer.
    limn_wait(ctx);
}
