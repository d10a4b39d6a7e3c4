// What a model owns, and the limit on how much a file may ask for.
#include "gltf/loader.h"

enum { LARGEST_IN_ARENA = 64 << 10 };

bool limn_gltf_grow(gltf_block *block, size_t used, uint64_t capacity) {
    if (capacity > SIZE_MAX / 2) {
        return SDL_OutOfMemory();
    }
    // Page faults are most of the cost of filling a large block, so it starts and ends on a large page.
    const size_t page = capacity >= LIMN_LARGE_PAGE / 2 ? LIMN_LARGE_PAGE : 1;
    const size_t rounded = ((size_t)capacity + page - 1) / page * page;
    uint8_t *allocation = SDL_malloc(rounded + page - 1);
    if (!allocation) {
        return false;
    }
    uint8_t *bytes = allocation + (size_t)(0 - (uintptr_t)allocation) % page;
    limn_prefer_large_pages(bytes, rounded);
    if (used) {
        memcpy(bytes, block->bytes, used);
    }
    SDL_free(block->allocation);
    *block = (gltf_block){bytes, (size_t)capacity, allocation};
    return true;
}

void *limn_gltf_keep(gltf_loader *loader, gltf_block *block, size_t used) {
    gltf_block kept = *block;
    *block = (gltf_block){0};
    if (!kept.allocation || used <= LARGEST_IN_ARENA) {
        void *copy = gltf_alloc_small(loader, used);
        if (copy && used) {
            memcpy(copy, kept.bytes, used);
        }
        SDL_free(kept.allocation);
        return copy;
    }
    const size_t lead = (size_t)(kept.bytes - (uint8_t *)kept.allocation);
    if (used < kept.capacity / 2) {
        void *smaller = SDL_realloc(kept.allocation, lead + used);
        if (!smaller) {
            SDL_free(kept.allocation);
            return NULL;
        }
        kept.allocation = smaller;
    }
    return limn_gltf_hold(loader, kept.allocation, 0) ? (uint8_t *)kept.allocation + lead : NULL;
}

void *limn_gltf_alloc(gltf_loader *loader, uint64_t size) {
    if (size <= LARGEST_IN_ARENA) {
        return gltf_alloc_small(loader, (size_t)size);
    }
    gltf_block block = {0};
    return limn_gltf_grow(&block, 0, size) ? limn_gltf_keep(loader, &block, (size_t)size) : NULL;
}

static void release(void *bytes, size_t mapped_size) {
    if (mapped_size) {
        limn_unmap_input(bytes, mapped_size);
    } else {
        SDL_free(bytes);
    }
}

bool limn_gltf_hold(gltf_loader *loader, void *bytes, size_t mapped_size) {
    gltf_held *held = gltf_alloc_small(loader, sizeof *held);
    if (!held) {
        release(bytes, mapped_size);
        return false;
    }
    *held = (gltf_held){loader->model->held, bytes, mapped_size};
    loader->model->held = held;
    return true;
}

void limn_gltf_release(gltf_model *model) {
    for (const gltf_held *held = model->held; held; held = held->next) {
        release(held->bytes, held->mapped_size);
    }
    limn_arena_free(&model->arena);
    SDL_free(model);
}

bool limn_gltf_spend(gltf_loader *loader, uint64_t size) {
    const uint64_t limit = loader->options.limits.max_decoded_bytes;
    if (!gltf_fits(loader->spent, size, limit)) {
        return SDL_SetError(
            "the model needs more than the limit of %" SDL_PRIu64 " decoded bytes (limits.max_decoded_bytes)", limit);
    }
    loader->spent += size;
    const uint64_t earned = limn_gltf_earned(loader, 256 << 20);
    return !loader->decoding_follows_input || loader->spent <= earned ||
           SDL_SetError("it decodes to more than the limit of %" SDL_PRIu64
                        " bytes for a model of this size (limits.max_decoded_bytes)",
                        earned);
}

uint64_t limn_gltf_earned(const gltf_loader *loader, uint64_t free_bytes) {
    enum { BEST_RATIO = 1024 }; // about deflate's, on a picture of one colour
    return free_bytes + BEST_RATIO * loader->input_bytes;
}
