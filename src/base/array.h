// Arrays that grow. A zeroed one is empty and ready.
//
//     LIMN_ARRAY(light) lights = {0};
//     light *added = LIMN_ARRAY_PUSH(&lights);   // NULL, with the error set, if there is no memory
//     LIMN_ARRAY_FREE(&lights);
//
// The macros evaluate their arguments more than once.
#ifndef LIMN_BASE_ARRAY_H
#define LIMN_BASE_ARRAY_H

#include <SDL3/SDL_stdinc.h>
#include <limn/base.h>

#define LIMN_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                                       \
        size_t count, capacity;                                                                                        \
    }

// Makes room for `needed` items in all. False, with the array as it was, if there is no memory.
#define LIMN_ARRAY_RESERVE(array, needed)                                                                              \
    ((needed) <= (array)->capacity ||                                                                                  \
     limn_array_grow((void *)&(array)->items, &(array)->capacity, (needed), sizeof *(array)->items))

// A new last item, not cleared.
#define LIMN_ARRAY_PUSH(array)                                                                                         \
    (LIMN_ARRAY_RESERVE(array, (array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

#define LIMN_ARRAY_FREE(array) (SDL_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool limn_array_grow(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);

#endif
