// Streams: chains of mapped chunks that are uploaded at the front of each submission.
//
// A chunk is mapped with cycling, so SDL hands out another copy while the GPU still reads the last one. Chunks grow
// fourfold until a frame fits in one, and those that stay mostly empty are released.
#include "gpu/context.h"

enum {
    SMALLEST_CHUNK = 64 << 10,
    LARGEST_GROWN_CHUNK = 64 << 20,
    LARGEST_GROWN_STAGING = 4 << 20, // transfers need not share a chunk, as the vertices of one draw must
};

typedef struct chunk {
    SDL_GPUTransferBuffer *memory;
    limn_buffer buffer;
    uint32_t size, used;
    uint32_t idle; // submissions in a row that used little of it
    bool mapped;
} chunk;

typedef struct limn_chunked_stream {
    limn_stream head;
    struct limn_chunked_stream *next;
    LIMN_ARRAY(chunk) chunks;
    size_t current;
    size_t written, written_before; // in this submission's finished chunks, and in the last one that had any
    limn_buffer_usage usage;
    bool staging; // it has no GPU buffers: commands upload from it
    const char *label;
} limn_chunked_stream;

limn_stream *limn_create_stream(limn_context *ctx, limn_buffer_usage usage, const char *label) {
    limn_chunked_stream *stream = SDL_calloc(1, sizeof *stream);
    if (!stream) {
        return NULL;
    }
    *stream = (limn_chunked_stream){.next = ctx->streams, .usage = usage, .label = label};
    ctx->streams = stream;
    return &stream->head;
}

static void release_chunk(limn_context *ctx, limn_chunked_stream *stream, size_t index) {
    chunk *released = &stream->chunks.items[index];
    if (released->mapped) {
        SDL_UnmapGPUTransferBuffer(ctx->device, released->memory);
    }
    if (released->memory) {
        SDL_ReleaseGPUTransferBuffer(ctx->device, released->memory);
    }
    limn_delete_buffer(ctx, released->buffer);
    ctx->stats.upload_bytes -= released->size;
    *released = stream->chunks.items[--stream->chunks.count];
}

static chunk *add_chunk(limn_context *ctx, limn_chunked_stream *stream, size_t needed) {
    size_t size = SMALLEST_CHUNK;
    const size_t largest = stream->staging ? LARGEST_GROWN_STAGING : LARGEST_GROWN_CHUNK;
    while (size < largest && size < SDL_max(2 * stream->written, stream->written_before) + needed) {
        size *= 4;
    }
    // Rounding up lets a request that creeps upwards reuse its chunk.
    const size_t step = SDL_max(size / 4, SMALLEST_CHUNK);
    size = SDL_max(size, (needed + step - 1) / step * step);

    chunk *added = LIMN_ARRAY_PUSH(&stream->chunks);
    if (!added) {
        return NULL;
    }
    *added = (chunk){.size = (uint32_t)size};
    ctx->stats.upload_bytes += size;
    added->memory = SDL_CreateGPUTransferBuffer(
        ctx->device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                        .size = added->size + LIMN_STREAM_SLACK});
    if (added->memory && !stream->staging) {
        added->buffer =
            limn_create_buffer(ctx, &(limn_buffer_desc){.size = size, .usage = stream->usage, .label = stream->label});
    }
    limn_buffer_object *buffer = limn_pool_find(&ctx->buffers, added->buffer.id);
    if (buffer) {
        buffer->streamed = true;
    } else if (!added->memory || !stream->staging) {
        release_chunk(ctx, stream, stream->chunks.count - 1);
        return NULL;
    }
    return added;
}

// The smallest free chunk that should last the frame, or else the largest that holds `needed`.
static chunk *choose_chunk(const limn_chunked_stream *stream, size_t needed) {
    const size_t expected = stream->written_before - SDL_min(stream->written, stream->written_before);
    chunk *best = NULL;
    for (size_t i = 0; i < stream->chunks.count; i++) {
        chunk *candidate = &stream->chunks.items[i];
        if (candidate->mapped || candidate->size < needed) {
            continue;
        }
        if (!best || (best->size < expected ? candidate->size > best->size
                                            : candidate->size >= expected && candidate->size < best->size)) {
            best = candidate;
        }
    }
    return best;
}

static void finish_chunk(limn_chunked_stream *stream) {
    if (stream->head.base) {
        const uint32_t used = limn_stream_offset(&stream->head);
        stream->chunks.items[stream->current].used = used;
        stream->written += used;
        stream->head = (limn_stream){0};
    }
}

static bool next_chunk(limn_context *ctx, limn_chunked_stream *stream, size_t size) {
    finish_chunk(stream);
    chunk *next = choose_chunk(stream, size);
    const bool outgrown = next && !stream->staging && stream->written == 0 &&
                          next->size < SDL_min(stream->written_before, LARGEST_GROWN_CHUNK);
    next = next && !outgrown ? next : add_chunk(ctx, stream, size);
    uint8_t *base = next ? SDL_MapGPUTransferBuffer(ctx->device, next->memory, true) : NULL;
    if (!base) {
        return false;
    }
    next->mapped = true;
    stream->current = (size_t)(next - stream->chunks.items);
    stream->head = (limn_stream){base, base, base + next->size, next->buffer};
    return true;
}

bool limn_next_chunk(limn_context *ctx, limn_stream *stream, size_t size) {
    if (size > LIMN_MAX_STORAGE_SIZE) {
        SDL_SetError("%zu bytes in one piece of a stream is over the limit of %d", size, LIMN_MAX_STORAGE_SIZE);
        return limn_fail_frame(ctx);
    }
    return next_chunk(ctx, (limn_chunked_stream *)stream, size) || limn_fail_frame(ctx);
}

static uint8_t *take(limn_context *ctx, limn_stream *stream, size_t size, size_t alignment) {
    const size_t padding = (alignment - limn_stream_offset(stream) % alignment) % alignment;
    if (stream->base && limn_stream_room(stream) >= padding + size) {
        stream->cursor += padding;
    } else if (!next_chunk(ctx, (limn_chunked_stream *)stream, size)) {
        return NULL;
    }
    stream->cursor += size;
    return stream->cursor - size;
}

void *limn_stage_upload(limn_context *ctx, size_t size, size_t alignment, SDL_GPUTransferBufferLocation *location) {
    ctx->staging = ctx->staging ? ctx->staging : limn_create_stream(ctx, LIMN_VERTEX_BUFFER, NULL);
    limn_chunked_stream *stream = (limn_chunked_stream *)ctx->staging;
    if (!stream) {
        return NULL;
    }
    stream->staging = true;
    uint8_t *data = take(ctx, ctx->staging, size, alignment);
    if (data) {
        location->transfer_buffer = stream->chunks.items[stream->current].memory;
        location->offset = (uint32_t)(data - ctx->staging->base);
        ctx->counting.bytes_uploaded += size;
    }
    return data;
}

limn_span limn_allocate(limn_context *ctx, limn_buffer_usage usage, size_t size) {
    if ((uint32_t)usage >= LIMN_BUFFER_USAGE_COUNT || size > LIMN_MAX_STORAGE_SIZE) {
        limn_report(ctx, __func__, "the usage is unknown, or %zu bytes is over the limit of %d", size,
                    LIMN_MAX_STORAGE_SIZE);
        return (limn_span){0};
    }
    limn_stream **stream = &ctx->user_streams[usage];
    *stream = *stream ? *stream : limn_create_stream(ctx, usage, "limn_allocate");
    uint8_t *data = *stream ? take(ctx, *stream, size, 16) : NULL;
    return data ? (limn_span){data, (*stream)->buffer, (uint32_t)(data - (*stream)->base)} : (limn_span){0};
}

static void upload_chunk(limn_context *ctx, limn_replay *replay, chunk *filled) {
    SDL_UnmapGPUTransferBuffer(ctx->device, filled->memory);
    filled->mapped = false;
    const limn_buffer_object *buffer = limn_pool_find(&ctx->buffers, filled->buffer.id);
    if (buffer && filled->used && replay->commands) {
        const uint32_t size = SDL_min((filled->used + 3) & ~3U, filled->size);
        SDL_UploadToGPUBuffer(limn_replay_copy_pass(replay), &(SDL_GPUTransferBufferLocation){filled->memory, 0},
                              &(SDL_GPUBufferRegion){buffer->sdl, 0, size}, false);
        ctx->counting.bytes_uploaded += size;
    }
}

void limn_upload_streams(limn_context *ctx, limn_replay *replay) {
    for (limn_chunked_stream *stream = ctx->streams; stream; stream = stream->next) {
        finish_chunk(stream);
        for (size_t i = 0; i < stream->chunks.count; i++) {
            chunk *each = &stream->chunks.items[i];
            const bool earns_its_keep = each->used > each->size / 16 || each->size == SMALLEST_CHUNK;
            each->idle = earns_its_keep ? 0 : each->idle + 1;
            if (each->mapped) {
                upload_chunk(ctx, replay, each);
            }
            each->used = 0;
        }
        stream->written_before = stream->written > 0 ? stream->written : stream->written_before;
        stream->written = 0;
    }
}

void limn_release_chunks(limn_context *ctx, bool all) {
    for (limn_chunked_stream *stream = ctx->streams; stream; stream = stream->next) {
        for (size_t i = stream->chunks.count; i-- > 0;) {
            if (all || stream->chunks.items[i].idle > LIMN_IDLE_SUBMISSIONS) {
                if (all || stream->chunks.items[i].size >= stream->written_before) {
                    stream->written_before = 0;
                }
                release_chunk(ctx, stream, i);
            }
        }
    }
}

void limn_free_streams(limn_context *ctx) {
    limn_release_chunks(ctx, true);
    for (limn_chunked_stream *stream = ctx->streams, *next; stream; stream = next) {
        next = stream->next;
        LIMN_ARRAY_FREE(&stream->chunks);
        SDL_free(stream);
    }
}
