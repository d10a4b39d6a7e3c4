#include "base/array.h"

#include <SDL3/SDL_error.h>
#include <string.h>

bool limn_array_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size) {
    const size_t grown = SDL_max(needed, *capacity + *capacity / 2 + 4);
    size_t size;
    if (!SDL_size_mul_check_overflow(grown, item_size, &size)) {
        return SDL_OutOfMemory();
    }
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = SDL_realloc(items, size);
    if (!items) {
        return false;
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}
