// Many allocations that are freed together.
#ifndef LIMN_BASE_ARENA_H
#define LIMN_BASE_ARENA_H

#include <limn/base.h>

// A zeroed arena is empty and ready.
typedef struct limn_arena {
    struct limn_arena_block *blocks;
    uint8_t *cursor, *end;
    size_t capacity; // bytes held in all blocks
} limn_arena;

// Room for `count` items, aligned to 8 bytes and not cleared. NULL, with the error set, if there is no memory or
// the size overflows. A count of zero gives a valid pointer.
void *limn_arena_alloc(limn_arena *arena, size_t count, size_t item_size);
void *limn_arena_calloc(limn_arena *arena, size_t count, size_t item_size);
void *limn_arena_copy(limn_arena *arena, const void *items, size_t count, size_t item_size);
char *limn_arena_string(limn_arena *arena, const char *text);
void limn_arena_free(limn_arena *arena);

#endif
