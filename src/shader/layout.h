#ifndef LIMN_SHADER_LAYOUT_H
#define LIMN_SHADER_LAYOUT_H

#include <SDL3/SDL_stdinc.h>
#include <limn/shader_build.h>

// The shader's uniform block of that name, or NULL.
static inline const limn_shader_block *limn_find_block(const limn_shader *shader, const char *name) {
    for (uint32_t i = 0; i < shader->block_count; i++) {
        if (SDL_strcmp(shader->blocks[i].name, name) == 0) {
            return &shader->blocks[i];
        }
    }
    return NULL;
}

#endif
