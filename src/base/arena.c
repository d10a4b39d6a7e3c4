#include "base/arena.h"

#include <SDL3/SDL_error.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 4096, LARGEST_SHARED_BLOCK = 1 << 20 };

typedef struct limn_arena_block {
    struct limn_arena_block *next;
    uint64_t bytes[];
} limn_arena_block;

static uint8_t *add_block(limn_arena *arena, size_t size) {
    limn_arena_block *block = SDL_malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    arena->capacity += size;
    return (uint8_t *)block->bytes;
}

void *limn_arena_alloc(limn_arena *arena, size_t count, size_t item_size) {
    size_t size;
    if (!SDL_size_mul_check_overflow(count, item_size, &size) || size > SIZE_MAX / 2) {
        SDL_OutOfMemory();
        return NULL;
    }
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->cursor || size > (size_t)(arena->end - arena->cursor)) {
        const size_t block_size = SDL_clamp(arena->capacity, (size_t)SMALLEST_BLOCK, (size_t)LARGEST_SHARED_BLOCK);
        if (size > block_size / 4) {
            return add_block(arena, size);
        }
        uint8_t *bytes = add_block(arena, block_size);
        if (!bytes) {
            return NULL;
        }
        arena->cursor = bytes;
        arena->end = bytes + block_size;
    }
    uint8_t *items = arena->cursor;
    arena->cursor += size;
    return items;
}

void *limn_arena_calloc(limn_arena *arena, size_t count, size_t item_size) {
    void *items = limn_arena_alloc(arena, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *limn_arena_copy(limn_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = limn_arena_alloc(arena, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *limn_arena_string(limn_arena *arena, const char *text) {
    return limn_arena_copy(arena, text, strlen(text) + 1, 1);
}

void limn_arena_free(limn_arena *arena) {
    for (limn_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        SDL_free(block);
    }
    *arena = (limn_arena){0};
}
