// Compares a C struct with the uniform block that it fills.
#include "shader/layout.h"

#include <SDL3/SDL.h>
#include <string.h>

// The shader's sizes stop at the last byte in use; C's may run on to the end of that 16-byte row.
static size_t whole_rows(size_t size) {
    return (size + 15) / 16 * 16;
}

// The length of "outer." if every field's name starts with it, or else zero.
static size_t wrapper_length(const limn_shader_block *block) {
    const char *dot = block->field_count ? strchr(block->fields[0].name, '.') : NULL;
    const size_t length = dot ? (size_t)(dot + 1 - block->fields[0].name) : 0;
    for (uint32_t i = 0; i < block->field_count; i++) {
        if (strncmp(block->fields[i].name, block->fields[0].name, length) != 0) {
            return 0;
        }
    }
    return length;
}

static const limn_shader_field *find_field(const limn_struct_layout *layout, const char *name) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (strcmp(layout->fields[i].name, name) == 0) {
            return &layout->fields[i];
        }
    }
    return NULL;
}

static bool check_block(const char *shader, const limn_shader_block *block, const limn_struct_layout *layout) {
    const size_t wrapper = wrapper_length(block);
    for (uint32_t i = 0; i < block->field_count; i++) {
        const limn_shader_field *theirs = &block->fields[i];
        const limn_shader_field *ours = find_field(layout, theirs->name);
        ours = ours ? ours : find_field(layout, theirs->name + wrapper);
        if (!ours) {
            return SDL_SetError("%s: field '%s' of block '%s' is not among the C struct's", shader, theirs->name,
                                block->name);
        }
        if (ours->offset != theirs->offset) {
            return SDL_SetError("%s: field '%s' of block '%s' is at byte %u in the shader, but at byte %u in C", shader,
                                ours->name, block->name, theirs->offset, ours->offset);
        }
        if (ours->size != theirs->size && (theirs->size <= 16 || ours->size != whole_rows(theirs->size))) {
            return SDL_SetError("%s: field '%s' of block '%s' has %u bytes in the shader, but %u in C", shader,
                                ours->name, block->name, theirs->size, ours->size);
        }
    }
    return (layout->size >= block->size && layout->size <= whole_rows(block->size)) ||
           SDL_SetError("%s: block '%s' has %u bytes in the shader, but its C struct has %zu", shader, block->name,
                        block->size, layout->size);
}

bool limn_check_layout(const limn_shader *shader, const limn_struct_layout *layout) {
    if (!shader || !layout || !layout->block || (layout->field_count && !layout->fields)) {
        return SDL_SetError("limn_check_layout takes a shader, and a layout with a block's name and its fields");
    }
    const limn_shader_block *block = limn_find_block(shader, layout->block);
    return block ? check_block(shader->name, block, layout)
                 : SDL_SetError("%s has no uniform block '%s'", shader->name, layout->block);
}
