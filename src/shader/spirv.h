// The little that Limn reads and changes in SPIR-V itself; SPIRV-Cross does the rest.
#ifndef LIMN_SHADER_SPIRV_H
#define LIMN_SHADER_SPIRV_H

#include "base/arena.h"

// A module whose instructions are known to end within it.
typedef struct limn_spirv {
    const uint32_t *words;
    size_t count;
} limn_spirv;

// Borrows `bytes`, which are aligned for words.
bool limn_open_spirv(limn_spirv *spirv, const void *bytes, size_t size);

// Makes a vertex shader start by setting its point size to 1, unless it has an output of its own for that.
bool limn_add_point_size(limn_spirv *spirv, limn_arena *arena);

// A flag for each id below *id_count: whether it is a texture that is loaded and then combined with a sampler.
const bool *limn_find_sampled_textures(const limn_spirv *spirv, limn_arena *arena, uint32_t *id_count);

#endif
