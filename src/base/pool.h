// Objects behind handles. An id holds a slot and that slot's generation, so zero is never valid and an id that
// outlives its object finds nothing. A slot whose generations run out is not used again.
#ifndef LIMN_BASE_POOL_H
#define LIMN_BASE_POOL_H

#include "base/array.h"

enum { LIMN_POOL_SLOT_BITS = 20, LIMN_POOL_SLOT_MASK = (1 << LIMN_POOL_SLOT_BITS) - 1 };

typedef struct limn_pool_slot {
    void *object; // NULL while the slot is free
    uint32_t id;
    uint32_t next_free; // a slot's index plus one, or zero
} limn_pool_slot;

// A zeroed pool is empty and ready. Objects never move.
typedef struct limn_pool {
    LIMN_ARRAY(limn_pool_slot) slots;
    uint32_t first_free;
} limn_pool;

// A zeroed object of `size` bytes, or NULL with the error set.
void *limn_pool_add(limn_pool *pool, size_t size, uint32_t *id);
// Frees the object. Does nothing for an id that finds none.
void limn_pool_remove(limn_pool *pool, uint32_t id);
// Frees the pool and the objects left in it.
void limn_pool_free(limn_pool *pool);

static inline void *limn_pool_find(const limn_pool *pool, uint32_t id) {
    const uint32_t index = id & LIMN_POOL_SLOT_MASK;
    return index < pool->slots.count && pool->slots.items[index].id == id ? pool->slots.items[index].object : NULL;
}

#endif
