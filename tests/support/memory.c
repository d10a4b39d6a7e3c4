#include "support/test.h"

#include <stdlib.h>

static SDL_AtomicInt live, total, doomed;

static bool may_allocate(void) {
    return SDL_AddAtomicInt(&total, 1) + 1 != SDL_GetAtomicInt(&doomed);
}

static void *counted(void *memory) {
    SDL_AddAtomicInt(&live, memory != NULL);
    return memory;
}

static void *watched_malloc(size_t size) {
    return may_allocate() ? counted(malloc(size)) : NULL;
}

static void *watched_calloc(size_t count, size_t size) {
    return may_allocate() ? counted(calloc(count, size)) : NULL;
}

static void *watched_realloc(void *memory, size_t size) {
    if (!memory) {
        return watched_malloc(size);
    }
    return may_allocate() ? realloc(memory, size) : NULL;
}

static void watched_free(void *memory) {
    SDL_AddAtomicInt(&live, -(memory != NULL));
    free(memory);
}

void test_watch_memory(void) {
    SDL_SetMemoryFunctions(watched_malloc, watched_calloc, watched_realloc, watched_free);
}

int32_t test_live_allocations(void) {
    return SDL_GetAtomicInt(&live);
}

int32_t test_total_allocations(void) {
    return SDL_GetAtomicInt(&total);
}

bool test_fail_allocation(int32_t number) {
    const int32_t made = SDL_GetAtomicInt(&total);
    const int32_t previous = SDL_SetAtomicInt(&doomed, number ? made + number : 0);
    return previous != 0 && previous <= made;
}
