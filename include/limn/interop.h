// Limn beside your own SDL_GPU code, in both directions.
//
// To draw inside a render pass of yours, create the context on your device, and each frame:
//
//     limn_begin_external_pass(ctx, &desc);   // then draw with Limn as usual
//     limn_end_pass(ctx);
//     limn_record_frame(ctx, commands);       // uploads, and Limn's own passes
//     SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, ...);
//     limn_record_external_pass(ctx, commands, pass);
//
// These replace limn_end_frame: you submit the command buffer, before Limn records or reads anything else, and you
// pace the frames. All calls, and callbacks, belong to the context's thread, which must have acquired that buffer.
#ifndef LIMN_INTEROP_H
#define LIMN_INTEROP_H

#include <limn/gpu.h>

LIMN_BEGIN_DECLS

// SDL's objects, which stay Limn's. NULL if the handle is stale.
LIMN_API SDL_GPUDevice *limn_sdl_device(const limn_context *ctx);
LIMN_API SDL_GPUTexture *limn_sdl_texture(limn_context *ctx, limn_texture texture);
LIMN_API SDL_GPUBuffer *limn_sdl_buffer(limn_context *ctx, limn_buffer buffer);
LIMN_API SDL_GPUSampler *limn_sdl_sampler(limn_context *ctx, limn_sampler sampler);

// A handle for a texture of yours, which `desc` describes. It stays yours: destroying the handle does not release it.
LIMN_API limn_texture limn_wrap_texture(limn_context *ctx, SDL_GPUTexture *texture, const limn_texture_desc *desc);

typedef struct limn_callback_info {
    SDL_GPUCommandBuffer *commands;
    SDL_GPURenderPass *pass; // NULL if the callback was added outside Limn's passes
    SDL_GPUTextureFormat color_format, depth_format;
    SDL_GPUSampleCount samples;
} limn_callback_info;

// It records raw SDL calls, and must not call Limn.
typedef void (*limn_callback)(void *user, const limn_callback_info *info);

typedef struct limn_callback_desc {
    limn_callback callback;
    void *user; // must last until the frame ends
    bool depth; // whether the pass must have a depth buffer; without this it has none, unless it is an external pass
} limn_callback_desc;

// Has `callback` called at this place in the frame, as Dear ImGui needs. Limn restores its own state afterwards.
LIMN_API bool limn_add_callback(limn_context *ctx, const limn_callback_desc *desc);

typedef struct limn_external_pass_desc {
    uint32_t width, height;
    SDL_GPUTextureFormat color_format;
    SDL_GPUTextureFormat depth_format; // invalid if your pass has no depth
    uint32_t samples;                  // 1
    float scale;                       // 1
} limn_external_pass_desc;

// Begins the frame's last pass, whose draws go into a render pass of yours. End it with limn_end_pass. Once it has
// drawn, what would need to split it is a mistake: another pass, a dispatch, or a write to what it has used.
LIMN_API bool limn_begin_external_pass(limn_context *ctx, const limn_external_pass_desc *desc);

// Records all of the frame but an external pass. No pass of `commands` may be open. If there is no external pass,
// this ends the frame.
LIMN_API bool limn_record_frame(limn_context *ctx, SDL_GPUCommandBuffer *commands);

// Records the external pass's draws and ends the frame. It leaves `pass` open, with the whole target as its viewport
// and scissor, and with Limn's pipeline and resources bound.
LIMN_API bool limn_record_external_pass(limn_context *ctx, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass);

LIMN_END_DECLS

#endif
