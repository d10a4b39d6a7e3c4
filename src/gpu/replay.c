// Turns a command list into SDL calls.
#include "gpu/commands.h"

SDL_GPUCopyPass *limn_replay_copy_pass(limn_replay *replay) {
    if (!replay->copy_pass) {
        replay->copy_pass = SDL_BeginGPUCopyPass(replay->commands);
    }
    return replay->copy_pass;
}

static void end_copy_pass(limn_replay *replay) {
    if (replay->copy_pass) {
        SDL_EndGPUCopyPass(replay->copy_pass);
        replay->copy_pass = NULL;
    }
}

void limn_end_replay_passes(limn_replay *replay) {
    end_copy_pass(replay);
    if (replay->render_pass) {
        SDL_EndGPURenderPass(replay->render_pass);
        replay->render_pass = NULL;
    }
}

static void begin_render_pass(limn_replay *replay, const limn_attachments *attachments) {
    replay->render_pass =
        SDL_BeginGPURenderPass(replay->commands, &attachments->color, attachments->color.texture != NULL,
                               attachments->depth.texture ? &attachments->depth : NULL);
}

static void dispatch(SDL_GPUCommandBuffer *commands, const limn_dispatch_command *command) {
    const uint32_t *counts = command->counts;
    SDL_GPUComputePass *pass = SDL_BeginGPUComputePass(commands, command->textures, counts[LIMN_WRITABLE_TEXTURES],
                                                       command->buffers, counts[LIMN_WRITABLE_BUFFERS]);
    SDL_BindGPUComputePipeline(pass, command->pipeline);
    SDL_BindGPUComputeSamplers(pass, 0, command->reads.textures, counts[LIMN_SAMPLED_TEXTURES]);
    SDL_BindGPUComputeStorageTextures(pass, 0, command->reads.storage_textures, counts[LIMN_STORAGE_TEXTURES]);
    SDL_BindGPUComputeStorageBuffers(pass, 0, command->reads.buffers, counts[LIMN_STORAGE_BUFFERS]);
    const uint8_t *uniforms = (const uint8_t *)(command + 1);
    for (uint32_t slot = 0; slot < LIMN_MAX_UNIFORM_BLOCKS && command->uniform_sizes[slot]; slot++) {
        SDL_PushGPUComputeUniformData(commands, slot, uniforms, command->uniform_sizes[slot]);
        uniforms += command->uniform_sizes[slot];
    }
    SDL_DispatchGPUCompute(pass, command->groups[0], command->groups[1], command->groups[2]);
    SDL_EndGPUComputePass(pass);
}

static void copy_level(SDL_GPUCommandBuffer *commands, SDL_GPUBlitRegion from, SDL_GPUBlitRegion to) {
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_CopyGPUTextureToTexture(
        pass, &(SDL_GPUTextureLocation){from.texture, from.mip_level, from.layer_or_depth_plane, 0, 0, 0},
        &(SDL_GPUTextureLocation){to.texture, to.mip_level, to.layer_or_depth_plane, 0, 0, 0}, to.w, to.h, 1, false);
    SDL_EndGPUCopyPass(pass);
}

// Levels that SDL would get wrong take turns in the two layers of `aside`, and are copied from there.
static void generate_mipmaps(SDL_GPUCommandBuffer *commands, const limn_command *command) {
    for (uint32_t layer = 0; layer < command->mipmaps.layers; layer++) {
        SDL_GPUBlitInfo blit = {.load_op = SDL_GPU_LOADOP_DONT_CARE, .filter = SDL_GPU_FILTER_LINEAR};
        for (uint32_t level = 0; level < command->mipmaps.levels; level++) {
            const uint32_t width = SDL_max(command->mipmaps.width >> level, 1);
            const uint32_t height = SDL_max(command->mipmaps.height >> level, 1);
            const SDL_GPUBlitRegion own = {command->mipmaps.texture, level, layer, 0, 0, width, height};
            const SDL_GPUBlitRegion aside = {command->mipmaps.aside, 0, level % 2, 0, 0, width, height};
            const bool is_aside = level >= command->mipmaps.first_aside;
            blit.source = blit.destination;
            blit.destination = is_aside ? aside : own;
            if (level > 0) {
                SDL_BlitGPUTexture(commands, &blit);
            }
            if (is_aside) {
                copy_level(commands, level > 0 ? aside : own, level > 0 ? own : aside);
            }
        }
    }
}

static void replay_transfer(SDL_GPUCopyPass *pass, const limn_command_list *list, const limn_command *command) {
    switch (command->kind) {
    case LIMN_COMMAND_UPLOAD_TEXTURE: {
        const limn_texture_transfer *transfer = limn_command_extra(list, command->extra.offset);
        SDL_UploadToGPUTexture(pass, &transfer->memory, &transfer->region, false);
        break;
    }
    case LIMN_COMMAND_DOWNLOAD_TEXTURE: {
        const limn_texture_transfer *transfer = limn_command_extra(list, command->extra.offset);
        SDL_DownloadFromGPUTexture(pass, &transfer->region, &transfer->memory);
        break;
    }
    case LIMN_COMMAND_COPY_TEXTURE: {
        const limn_texture_copy *copy = limn_command_extra(list, command->extra.offset);
        SDL_CopyGPUTextureToTexture(pass, &copy->from, &copy->to, copy->width, copy->height, 1, false);
        break;
    }
    case LIMN_COMMAND_UPLOAD_BUFFER:
        SDL_UploadToGPUBuffer(pass, &command->transfer.memory, &command->transfer.buffer, false);
        break;
    case LIMN_COMMAND_DOWNLOAD_BUFFER:
        SDL_DownloadFromGPUBuffer(pass, &command->transfer.buffer, &command->transfer.memory);
        break;
    default: {
        const SDL_GPUBufferLocation to = {command->copy.to.buffer, command->copy.to.offset};
        SDL_CopyGPUBufferToBuffer(pass, &command->copy.from, &to, command->copy.to.size, false);
        break;
    }
    }
}

static void replay_binding(const limn_replay *replay, const limn_command_list *list, const limn_command *command) {
    SDL_GPURenderPass *pass = replay->render_pass;
    const bool vertex = command->stage == LIMN_VERTEX;
    const uint32_t slot = command->slot;
    switch (command->kind) {
    case LIMN_COMMAND_TEXTURE:
        (vertex ? SDL_BindGPUVertexSamplers : SDL_BindGPUFragmentSamplers)(pass, slot, &command->texture, 1);
        break;
    case LIMN_COMMAND_STORAGE_TEXTURE:
        (vertex ? SDL_BindGPUVertexStorageTextures : SDL_BindGPUFragmentStorageTextures)(pass, slot,
                                                                                         &command->texture.texture, 1);
        break;
    case LIMN_COMMAND_STORAGE_BUFFER:
        (vertex ? SDL_BindGPUVertexStorageBuffers : SDL_BindGPUFragmentStorageBuffers)(pass, slot,
                                                                                       &command->buffer.buffer, 1);
        break;
    case LIMN_COMMAND_UNIFORMS:
        (vertex ? SDL_PushGPUVertexUniformData : SDL_PushGPUFragmentUniformData)(
            replay->commands, slot, limn_command_extra(list, command->extra.offset), (uint32_t)command->extra.size);
        break;
    case LIMN_COMMAND_VERTICES:
        SDL_BindGPUVertexBuffers(pass, slot, &command->buffer, 1);
        break;
    default:
        SDL_BindGPUIndexBuffer(pass, &command->buffer, (SDL_GPUIndexElementSize)slot);
        break;
    }
}

static void replay_in_pass(limn_replay *replay, const limn_command_list *list, const limn_command *command) {
    SDL_GPURenderPass *pass = replay->render_pass;
    const limn_irect *rect = &command->rect;
    const SDL_GPUIndexedIndirectDrawCommand *draw = &command->draw;
    const SDL_GPUBufferRegion *indirect = &command->indirect;
    switch (command->kind) {
    case LIMN_COMMAND_END_PASS:
        limn_end_replay_passes(replay);
        break;
    case LIMN_COMMAND_VIEWPORT:
        SDL_SetGPUViewport(
            pass, &(SDL_GPUViewport){(float)rect->x, (float)rect->y, (float)rect->width, (float)rect->height, 0, 1});
        break;
    case LIMN_COMMAND_SCISSOR:
        SDL_SetGPUScissor(pass, &(SDL_Rect){rect->x, rect->y, rect->width, rect->height});
        break;
    case LIMN_COMMAND_PIPELINE:
        SDL_BindGPUGraphicsPipeline(pass, command->pipeline);
        break;
    case LIMN_COMMAND_DRAW:
        SDL_DrawGPUPrimitives(pass, draw->num_indices, draw->num_instances, draw->first_index, draw->first_instance);
        break;
    case LIMN_COMMAND_DRAW_INDEXED:
        SDL_DrawGPUIndexedPrimitives(pass, draw->num_indices, draw->num_instances, draw->first_index,
                                     draw->vertex_offset, draw->first_instance);
        break;
    case LIMN_COMMAND_DRAW_INDIRECT:
        SDL_DrawGPUPrimitivesIndirect(pass, indirect->buffer, indirect->offset, indirect->size);
        break;
    case LIMN_COMMAND_DRAW_INDEXED_INDIRECT:
        SDL_DrawGPUIndexedPrimitivesIndirect(pass, indirect->buffer, indirect->offset, indirect->size);
        break;
    default:
        replay_binding(replay, list, command);
        break;
    }
}

static void replay_other(limn_replay *replay, const limn_command_list *list, const limn_command *command) {
    switch (command->kind) {
    case LIMN_COMMAND_CLEAR:
        begin_render_pass(replay, limn_command_extra(list, command->extra.offset));
        limn_end_replay_passes(replay);
        break;
    case LIMN_COMMAND_BEGIN_PASS:
        begin_render_pass(replay, limn_command_extra(list, command->extra.offset));
        break;
    case LIMN_COMMAND_DISPATCH:
        dispatch(replay->commands, limn_command_extra(list, command->extra.offset));
        break;
    case LIMN_COMMAND_MIPMAPS:
        generate_mipmaps(replay->commands, command);
        break;
    case LIMN_COMMAND_NEXT_COMMAND_BUFFER:
        if (replay->device) {
            const bool submitted = SDL_SubmitGPUCommandBuffer(replay->commands);
            replay->commands = submitted ? SDL_AcquireGPUCommandBuffer(replay->device) : NULL;
        }
        break;
    case LIMN_COMMAND_PUSH_GROUP:
        SDL_PushGPUDebugGroup(replay->commands, limn_command_extra(list, command->extra.offset));
        break;
    case LIMN_COMMAND_POP_GROUP:
        SDL_PopGPUDebugGroup(replay->commands);
        break;
    case LIMN_COMMAND_CALLBACK: {
        limn_callback_command call = *(const limn_callback_command *)limn_command_extra(list, command->extra.offset);
        call.info.commands = replay->commands;
        call.info.pass = replay->render_pass;
        call.desc.callback(call.desc.user, &call.info);
        break;
    }
    default:
        break;
    }
}

void limn_replay_list(limn_replay *replay, const limn_command_list *list) {
    for (size_t i = 0; i < list->commands.count && replay->commands; i++) {
        const limn_command *command = &list->commands.items[i];
        if (command->kind >= LIMN_COMMAND_END_PASS && command->kind < LIMN_COMMAND_PUSH_GROUP) {
            replay_in_pass(replay, list, command);
        } else if (command->kind >= LIMN_COMMAND_UPLOAD_TEXTURE && command->kind < LIMN_COMMAND_END_PASS) {
            replay_transfer(limn_replay_copy_pass(replay), list, command);
        } else if (command->kind != LIMN_COMMAND_NOTHING) {
            end_copy_pass(replay);
            replay_other(replay, list, command);
        }
    }
}
