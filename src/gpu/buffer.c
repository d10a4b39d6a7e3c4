#include "gpu/context.h"

#include "gpu/formats.h"

#include <string.h>

// Metal copies whole words, so a buffer's last word is always there in full.
static uint32_t whole_words(size_t size) {
    return ((uint32_t)size + 3) & ~3U;
}

static bool check_desc(limn_context *ctx, const char *call, const limn_buffer_desc *desc) {
    if (!desc || (uint32_t)desc->usage >= LIMN_BUFFER_USAGE_COUNT) {
        return limn_report(ctx, call, "the desc is NULL or its usage is unknown");
    }
    const size_t limit =
        desc->usage == LIMN_STORAGE_BUFFER || desc->writable ? LIMN_MAX_STORAGE_SIZE : LIMN_MAX_BUFFER_SIZE;
    if (desc->size == 0 || desc->size > limit) {
        return limn_report(ctx, call, "limn_buffer_desc.size is %zu, and must be from 1 to %zu", desc->size, limit);
    }
    return true;
}

limn_buffer limn_create_buffer(limn_context *ctx, const limn_buffer_desc *desc) {
    static const SDL_GPUBufferUsageFlags usages[] = {
        SDL_GPU_BUFFERUSAGE_VERTEX,
        SDL_GPU_BUFFERUSAGE_INDEX,
        SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ,
        SDL_GPU_BUFFERUSAGE_INDIRECT,
    };
    limn_buffer handle = {0};
    if (!check_desc(ctx, __func__, desc) || !limn_expect_mortal(ctx)) {
        return handle;
    }
    limn_buffer_object *buffer = limn_pool_add(&ctx->buffers, sizeof *buffer, &handle.id);
    if (!buffer) {
        limn_bury(ctx, LIMN_GRAVE_BUFFER, NULL);
        return handle;
    }
    *buffer = (limn_buffer_object){.size = (uint32_t)desc->size, .usage = desc->usage, .writable = desc->writable};
    limn_copy_label(buffer->label, desc->label, "buffer", handle.id);
    ctx->stats.buffer_bytes += buffer->size;
    const SDL_GPUBufferCreateInfo info = {
        .usage = usages[desc->usage] | (desc->writable ? SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE : 0),
        .size = whole_words(desc->size),
        .props = limn_name_properties(SDL_PROP_GPU_BUFFER_CREATE_NAME_STRING, buffer->label),
    };
    buffer->sdl = SDL_CreateGPUBuffer(ctx->device, &info);
    SDL_DestroyProperties(info.props);
    if (!buffer->sdl || (desc->data && !limn_write_buffer(ctx, handle, 0, desc->size, desc->data))) {
        limn_delete_buffer(ctx, handle);
        handle.id = 0;
    }
    return handle;
}

void limn_delete_buffer(limn_context *ctx, limn_buffer buffer) {
    const limn_buffer_object *object = limn_pool_find(&ctx->buffers, buffer.id);
    if (object) {
        ctx->stats.buffer_bytes -= object->size;
        limn_bury(ctx, LIMN_GRAVE_BUFFER, object->sdl);
        limn_pool_remove(&ctx->buffers, buffer.id);
    }
}

// A buffer that the caller may change or destroy.
static limn_buffer_object *require_own(limn_context *ctx, const char *call, limn_buffer buffer) {
    limn_buffer_object *object = limn_require(ctx, call, &ctx->buffers, buffer.id, "buffer");
    if (object && object->streamed) {
        limn_report(ctx, call, "the buffer is part of the frame's stream, which Limn owns");
        return NULL;
    }
    return object;
}

void limn_destroy_buffer(limn_context *ctx, limn_buffer buffer) {
    const limn_buffer_object *object = buffer.id ? require_own(ctx, __func__, buffer) : NULL;
    if (object) {
        if (limn_is_used(ctx, &object->use)) {
            limn_close_batch(ctx, __func__);
        }
        limn_delete_buffer(ctx, buffer);
    }
}

static bool check_range(limn_context *ctx, const char *call, const limn_buffer_object *buffer, size_t offset,
                        size_t size) {
    if (offset > buffer->size || size > buffer->size - offset) {
        return limn_report(ctx, call, "%zu bytes at offset %zu reach past the %u bytes of '%s'", size, offset,
                           buffer->size, buffer->label);
    }
    return offset % 4 == 0 ||
           limn_report(ctx, call, "the offset %zu in '%s' is not a multiple of 4", offset, buffer->label);
}

static bool check_written_range(limn_context *ctx, const char *call, const limn_buffer_object *buffer, size_t offset,
                                size_t size) {
    return check_range(ctx, call, buffer, offset, size) &&
           (size % 4 == 0 || offset + size == buffer->size ||
            limn_report(ctx, call, "%zu bytes is not a multiple of 4, and stops short of the end of '%s'", size,
                        buffer->label));
}

// SDL puts barriers around each upload, so one that carries on from the last command becomes part of it.
static bool extend_upload(limn_command_list *list, const limn_command *upload) {
    limn_command *last =
        list->commands.count && !list->truncated ? &list->commands.items[list->commands.count - 1] : NULL;
    if (!last || last->kind != LIMN_COMMAND_UPLOAD_BUFFER) {
        return false;
    }
    const SDL_GPUTransferBufferLocation *from = &last->transfer.memory;
    SDL_GPUBufferRegion *to = &last->transfer.buffer;
    const bool follows = from->transfer_buffer == upload->transfer.memory.transfer_buffer &&
                         from->offset + to->size == upload->transfer.memory.offset &&
                         to->buffer == upload->transfer.buffer.buffer &&
                         to->offset + to->size == upload->transfer.buffer.offset;
    to->size += follows ? upload->transfer.buffer.size : 0;
    return follows;
}

static void *map(limn_context *ctx, const char *call, limn_buffer handle, size_t offset, size_t size, bool unread) {
    limn_buffer_object *buffer = require_own(ctx, call, handle);
    if (!buffer || !check_written_range(ctx, call, buffer, offset, size)) {
        return NULL;
    }
    limn_command upload = {LIMN_COMMAND_UPLOAD_BUFFER,
                           .transfer.buffer = {buffer->sdl, (uint32_t)offset, whole_words(size)}};
    void *data = limn_stage_upload(ctx, whole_words(size), 16, &upload.transfer.memory);
    if (!data || size == 0) {
        return data;
    }
    limn_command_list *list =
        unread && !limn_is_written(ctx, &buffer->use) ? &ctx->front : limn_transfer_list(ctx, call, &buffer->use, NULL);
    return list && (extend_upload(list, &upload) || limn_add_command(list, upload)) ? data : NULL;
}

void *limn_map_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size) {
    return map(ctx, __func__, buffer, offset, size, false);
}

void *limn_map_unused_bytes(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size) {
    return map(ctx, __func__, buffer, offset, size, true);
}

bool limn_write_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size, const void *data) {
    if (!data && size) {
        return limn_report(ctx, __func__, "the data is NULL");
    }
    void *mapped = map(ctx, __func__, buffer, offset, size, false);
    return mapped && (size == 0 || memcpy(mapped, data, size));
}

bool limn_copy_buffer(limn_context *ctx, limn_buffer to, size_t to_offset, limn_buffer from, size_t from_offset,
                      size_t size) {
    limn_buffer_object *target = require_own(ctx, __func__, to);
    limn_buffer_object *source = target ? limn_require(ctx, __func__, &ctx->buffers, from.id, "buffer") : NULL;
    if (!source || !check_written_range(ctx, __func__, target, to_offset, size) ||
        !check_range(ctx, __func__, source, from_offset, size)) {
        return false;
    }
    if (source == target) {
        return limn_report(ctx, __func__, "'%s' cannot be copied into itself", source->label);
    }
    if (size == 0) {
        return true;
    }
    limn_command_list *list = limn_transfer_list(ctx, __func__, &target->use, &source->use);
    const limn_command copy = {
        LIMN_COMMAND_COPY_BUFFER,
        .copy = {{source->sdl, (uint32_t)from_offset}, {target->sdl, (uint32_t)to_offset, whole_words(size)}}};
    return list && limn_add_command(list, copy);
}

static bool record_download(limn_command_list *list, SDL_GPUTransferBuffer *memory, const void *region) {
    return limn_add_command(list, (limn_command){LIMN_COMMAND_DOWNLOAD_BUFFER,
                                                 .transfer = {{memory, 0}, *(const SDL_GPUBufferRegion *)region}});
}

bool limn_read_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size, void *data) {
    const limn_buffer_object *object = limn_require(ctx, __func__, &ctx->buffers, buffer.id, "buffer");
    if (!object || !check_range(ctx, __func__, object, offset, size)) {
        return false;
    }
    const SDL_GPUBufferRegion region = {object->sdl, (uint32_t)offset, whole_words(size)};
    return size == 0 || limn_download(ctx, __func__, size, data, record_download, &region);
}

limn_buffer_object *limn_check_buffer(limn_context *ctx, const char *call, limn_buffer buffer,
                                      limn_buffer_usage usage) {
    limn_buffer_object *object = limn_require(ctx, call, &ctx->buffers, buffer.id, "buffer");
    if (object && object->usage != usage) {
        limn_report(ctx, call, "'%s' is a %s, where a %s is needed", object->label, limn_usage_name(object->usage),
                    limn_usage_name(usage));
        return NULL;
    }
    return object;
}

bool limn_use_buffer(limn_context *ctx, const char *call, limn_buffer buffer, limn_buffer_usage usage) {
    limn_buffer_object *object = limn_check_buffer(ctx, call, buffer, usage);
    if (object) {
        object->use.read = ctx->submission;
    }
    return object != NULL;
}

SDL_GPUBuffer *limn_sdl_buffer(limn_context *ctx, limn_buffer buffer) {
    limn_buffer_object *object = limn_require(ctx, __func__, &ctx->buffers, buffer.id, "buffer");
    if (!object) {
        return NULL;
    }
    object->use.exposed = true;
    return object->sdl;
}
