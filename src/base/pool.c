#include "base/pool.h"

#include <SDL3/SDL_error.h>

static const uint32_t GENERATION = 1U << LIMN_POOL_SLOT_BITS;

static limn_pool_slot *take_slot(limn_pool *pool) {
    if (pool->first_free) {
        limn_pool_slot *slot = &pool->slots.items[pool->first_free - 1];
        pool->first_free = slot->next_free;
        return slot;
    }
    if (pool->slots.count == GENERATION) {
        SDL_SetError("more than %u objects of one kind", GENERATION);
        return NULL;
    }
    limn_pool_slot *slot = LIMN_ARRAY_PUSH(&pool->slots);
    if (slot) {
        slot->id = (uint32_t)pool->slots.count - 1;
    }
    return slot;
}

void *limn_pool_add(limn_pool *pool, size_t size, uint32_t *id) {
    void *object = SDL_calloc(1, size);
    limn_pool_slot *slot = object ? take_slot(pool) : NULL;
    if (!slot) {
        SDL_free(object);
        *id = 0;
        return NULL;
    }
    slot->object = object;
    slot->id += GENERATION;
    *id = slot->id;
    return object;
}

void limn_pool_remove(limn_pool *pool, uint32_t id) {
    if (!limn_pool_find(pool, id)) {
        return;
    }
    const uint32_t index = id & LIMN_POOL_SLOT_MASK;
    limn_pool_slot *slot = &pool->slots.items[index];
    SDL_free(slot->object);
    slot->object = NULL;
    if (id <= UINT32_MAX - GENERATION) {
        slot->next_free = pool->first_free;
        pool->first_free = index + 1;
    }
}

void limn_pool_free(limn_pool *pool) {
    for (size_t i = 0; i < pool->slots.count; i++) {
        SDL_free(pool->slots.items[i].object);
    }
    LIMN_ARRAY_FREE(&pool->slots);
    pool->first_free = 0;
}
