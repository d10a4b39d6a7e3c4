// The frame's command lists. Commands hold SDL's own objects and are already checked, so replaying cannot fail.
#ifndef LIMN_GPU_COMMANDS_H
#define LIMN_GPU_COMMANDS_H

#include "base/array.h"

#include <limn/interop.h>

typedef enum limn_command_kind {
    // Between passes.
    LIMN_COMMAND_NOTHING,
    LIMN_COMMAND_CLEAR,      // a pass with no draws; extra: limn_attachments
    LIMN_COMMAND_BEGIN_PASS, // extra: limn_attachments
    LIMN_COMMAND_DISPATCH,   // extra: limn_dispatch_command, then its uniforms
    LIMN_COMMAND_MIPMAPS,
    LIMN_COMMAND_NEXT_COMMAND_BUFFER,
    // In a copy pass, which the replay opens and closes.
    LIMN_COMMAND_UPLOAD_TEXTURE,   // extra: limn_texture_transfer
    LIMN_COMMAND_DOWNLOAD_TEXTURE, // extra: limn_texture_transfer
    LIMN_COMMAND_COPY_TEXTURE,     // extra: limn_texture_copy
    LIMN_COMMAND_UPLOAD_BUFFER,
    LIMN_COMMAND_DOWNLOAD_BUFFER,
    LIMN_COMMAND_COPY_BUFFER,
    // In a render pass.
    LIMN_COMMAND_END_PASS,
    LIMN_COMMAND_VIEWPORT,
    LIMN_COMMAND_SCISSOR,
    LIMN_COMMAND_PIPELINE,
    LIMN_COMMAND_TEXTURE,
    LIMN_COMMAND_STORAGE_TEXTURE,
    LIMN_COMMAND_STORAGE_BUFFER,
    LIMN_COMMAND_UNIFORMS, // extra: the data
    LIMN_COMMAND_VERTICES,
    LIMN_COMMAND_INDICES,
    LIMN_COMMAND_DRAW,
    LIMN_COMMAND_DRAW_INDEXED,
    LIMN_COMMAND_DRAW_INDIRECT,
    LIMN_COMMAND_DRAW_INDEXED_INDIRECT,
    // In a render pass or between passes.
    LIMN_COMMAND_PUSH_GROUP, // extra: the name
    LIMN_COMMAND_POP_GROUP,
    LIMN_COMMAND_CALLBACK, // extra: limn_callback_command
} limn_command_kind;

typedef struct limn_command {
    limn_command_kind kind;
    uint16_t stage, slot;
    union {
        struct {
            size_t offset, size;
        } extra;
        limn_irect rect;
        SDL_GPUGraphicsPipeline *pipeline;
        SDL_GPUTextureSamplerBinding texture;
        SDL_GPUBufferBinding buffer; // for INDICES, `slot` is the SDL_GPUIndexElementSize
        SDL_GPUIndexedIndirectDrawCommand draw;
        struct {
            SDL_GPUTexture *texture, *aside;
            uint32_t width, height, layers;
            uint16_t levels, first_aside;
        } mipmaps;
        SDL_GPUBufferRegion indirect; // `size` is the number of draws
        struct {
            SDL_GPUTransferBufferLocation memory;
            SDL_GPUBufferRegion buffer;
        } transfer;
        struct {
            SDL_GPUBufferLocation from;
            SDL_GPUBufferRegion to;
        } copy;
    };
} limn_command;

// A texture that is NULL is not attached.
typedef struct limn_attachments {
    SDL_GPUColorTargetInfo color;
    SDL_GPUDepthStencilTargetInfo depth;
} limn_attachments;

typedef struct limn_texture_transfer {
    SDL_GPUTextureTransferInfo memory;
    SDL_GPUTextureRegion region;
} limn_texture_transfer;

typedef struct limn_texture_copy {
    SDL_GPUTextureLocation from, to;
    uint32_t width, height;
} limn_texture_copy;

// What a stage reads, as SDL takes it.
typedef struct limn_stage_resources {
    SDL_GPUTextureSamplerBinding textures[LIMN_MAX_TEXTURES];
    SDL_GPUTexture *storage_textures[LIMN_MAX_STORAGE_TEXTURES];
    SDL_GPUBuffer *buffers[LIMN_MAX_STORAGE_BUFFERS];
} limn_stage_resources;

typedef struct limn_dispatch_command {
    SDL_GPUComputePipeline *pipeline;
    limn_stage_resources reads;
    SDL_GPUStorageTextureReadWriteBinding textures[LIMN_MAX_STORAGE_TEXTURES];
    SDL_GPUStorageBufferReadWriteBinding buffers[LIMN_MAX_STORAGE_BUFFERS];
    uint32_t counts[LIMN_RESOURCE_CLASS_COUNT];
    uint32_t uniform_sizes[LIMN_MAX_UNIFORM_BLOCKS];
    uint32_t groups[3];
} limn_dispatch_command;

typedef struct limn_callback_command {
    limn_callback_desc desc;
    limn_callback_info info;
} limn_callback_command;

typedef struct limn_command_list {
    LIMN_ARRAY(limn_command) commands;
    LIMN_ARRAY(uint64_t) extras; // what does not fit in a command
    // Memory ran out. Later commands are dropped, since they may build on the lost one.
    bool truncated;
} limn_command_list;

// These return false, and truncate the list, if there is no memory.
bool limn_grow_commands(limn_command_list *list);
void *limn_add_extra_command(limn_command_list *list, limn_command command, const void *extra, size_t size);

static inline bool limn_add_command(limn_command_list *list, limn_command command) {
    if (LIMN_UNLIKELY(list->truncated || list->commands.count == list->commands.capacity) &&
        !limn_grow_commands(list)) {
        return false;
    }
    list->commands.items[list->commands.count++] = command;
    return true;
}

static inline const void *limn_command_extra(const limn_command_list *list, size_t offset) {
    return list->extras.items + offset;
}

void limn_clear_commands(limn_command_list *list);
void limn_free_commands(limn_command_list *list);

typedef struct limn_replay {
    SDL_GPUDevice *device;          // NULL if the command buffer is the caller's, and so cannot be exchanged
    SDL_GPUCommandBuffer *commands; // NULL after a failed exchange, with the error set
    SDL_GPUCopyPass *copy_pass;
    SDL_GPURenderPass *render_pass;
} limn_replay;

SDL_GPUCopyPass *limn_replay_copy_pass(limn_replay *replay);
void limn_replay_list(limn_replay *replay, const limn_command_list *list);
void limn_end_replay_passes(limn_replay *replay);

#endif
