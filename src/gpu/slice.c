// Slices: each slab is a buffer cut into up to 64 of one size. A large slice is a buffer of its own.
#include "gpu/context.h"

#include "base/platform.h"

enum { SMALLEST_SLICE = 256, LARGEST_SLICE = 256 << 10, LARGEST_SLAB = 1 << 20, MOST_SLICES = 64 };

typedef struct limn_slab {
    limn_buffer buffer;
    limn_buffer_usage usage;
    uint32_t slice_size;
    uint64_t all, free; // a bit for each slice
    // Those destroyed in one submission. Its draws may read them, so they are not written again before the next.
    uint64_t resting, resting_in;
} limn_slab;

static uint64_t usable_slices(const limn_context *ctx, const limn_slab *slab) {
    return slab->free & ~(slab->resting_in == ctx->submission ? slab->resting : 0);
}

static limn_slab *find_room(limn_context *ctx, const limn_buffer_desc *desc, uint32_t slice_size) {
    for (size_t i = ctx->slabs.count; i-- > 0;) {
        limn_slab *slab = &ctx->slabs.items[i];
        if (slab->slice_size == slice_size && slab->usage == desc->usage && usable_slices(ctx, slab)) {
            return slab;
        }
    }
    if (!LIMN_ARRAY_RESERVE(&ctx->slabs, ctx->slabs.count + 1)) {
        return NULL;
    }
    const uint32_t count = SDL_min(LARGEST_SLAB / slice_size, MOST_SLICES);
    const uint64_t all = UINT64_MAX >> (MOST_SLICES - count);
    const limn_buffer buffer = limn_create_buffer(
        ctx, &(limn_buffer_desc){.size = (size_t)count * slice_size, .usage = desc->usage, .label = desc->label});
    if (!buffer.id) {
        return NULL;
    }
    ctx->slabs.items[ctx->slabs.count] = (limn_slab){buffer, desc->usage, slice_size, all, all, 0, 0};
    return &ctx->slabs.items[ctx->slabs.count++];
}

void *limn_create_slice(limn_context *ctx, const limn_buffer_desc *desc, limn_buffer_binding *slice) {
    *slice = (limn_buffer_binding){0};
    if (desc->size > LARGEST_SLICE) {
        slice->buffer = limn_create_buffer(ctx, desc);
        return slice->buffer.id ? limn_map_buffer(ctx, slice->buffer, 0, desc->size) : NULL;
    }
    uint32_t slice_size = SMALLEST_SLICE;
    while (slice_size < desc->size) {
        slice_size *= 2;
    }
    limn_slab *slab = find_room(ctx, desc, slice_size);
    if (!slab) {
        return NULL;
    }
    const uint32_t index = limn_lowest_bit(usable_slices(ctx, slab));
    slab->free &= ~((uint64_t)1 << index);
    *slice = (limn_buffer_binding){slab->buffer, index * slice_size};
    return limn_map_unused_bytes(ctx, slice->buffer, slice->offset, (desc->size + 3) / 4 * 4);
}

void limn_destroy_slice(limn_context *ctx, limn_buffer_binding slice) {
    for (size_t i = ctx->slabs.count; i-- > 0;) {
        limn_slab *slab = &ctx->slabs.items[i];
        if (slab->buffer.id != slice.buffer.id) {
            continue;
        }
        const uint64_t bit = (uint64_t)1 << slice.offset / slab->slice_size;
        slab->resting = (slab->resting_in == ctx->submission ? slab->resting : 0) | bit;
        slab->resting_in = ctx->submission;
        slab->free |= bit;
        if (slab->free != slab->all) {
            return;
        }
        *slab = ctx->slabs.items[--ctx->slabs.count];
        break;
    }
    limn_destroy_buffer(ctx, slice.buffer);
}
