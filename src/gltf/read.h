// Reading elements of checked accessors.
#ifndef LIMN_GLTF_READ_H
#define LIMN_GLTF_READ_H

#include "gltf/loader.h"

// Elements that a check or a conversion takes at a time, on the stack; and bytes that are worth a thread's while.
enum { GLTF_BATCH = 256, GLTF_TASK_BYTES = LIMN_LARGE_PAGE };

typedef enum gltf_reading { GLTF_AS_FLOATS, GLTF_AS_INTEGERS } gltf_reading;

// Writes at most `width` 32-bit components of each of `count` elements, `stride` bytes apart.
void limn_gltf_read_range(const limn_gltf_accessor *accessor, uint32_t first, uint32_t count, gltf_reading reading,
                          uint32_t width, void *out, size_t stride);

enum { GLTF_MOST_PARTS = 32 };

// `part` numbers the range, so that each can leave a result of its own.
typedef void (*gltf_range_task)(void *user, uint32_t first, uint32_t count, uint32_t part);

// Calls `task` on ranges that cover `count` items of `item_size` bytes: on several threads if that is much. Returns
// how many ranges there were, at least one.
uint32_t limn_gltf_for_ranges(uint32_t count, size_t item_size, gltf_range_task task, void *user);

static inline uint32_t gltf_component_size(limn_gltf_component component) {
    return component >= LIMN_GLTF_U32 ? 4 : component >= LIMN_GLTF_I16 ? 2 : 1;
}

static inline bool gltf_is_unsigned(limn_gltf_component component) {
    return component == LIMN_GLTF_U8 || component == LIMN_GLTF_U16 || component == LIMN_GLTF_U32;
}

static inline uint32_t gltf_column_count(const limn_gltf_accessor *accessor) {
    return accessor->shape >= LIMN_GLTF_MAT2 ? accessor->shape - LIMN_GLTF_MAT2 + 2 : 1;
}

// Bytes in a packed element. A matrix's columns start on multiples of four.
static inline uint32_t gltf_element_size(const limn_gltf_accessor *accessor) {
    const uint32_t size = gltf_component_size(accessor->component), columns = gltf_column_count(accessor);
    return columns == 1 ? size * accessor->width : (size * columns + 3) / 4 * 4 * columns;
}

LIMN_INLINE uint32_t gltf_unsigned_at(const uint8_t *bytes, uint32_t size, size_t index) {
    uint16_t half;
    uint32_t whole;
    if (size == 1) {
        return bytes[index];
    }
    if (size == 2) {
        memcpy(&half, bytes + 2 * index, sizeof half);
        return half;
    }
    memcpy(&whole, bytes + 4 * index, sizeof whole);
    return whole;
}

static inline uint32_t gltf_sparse_index(const limn_gltf_sparse *sparse, uint32_t position) {
    return gltf_unsigned_at(sparse->indices, gltf_component_size(sparse->index_component), position);
}

#endif
