// What live and loaded shader sets share. Each kind is in a file of its own, so that a program which only loads does
// not link the compiler driver.
#ifndef LIMN_SHADER_SET_H
#define LIMN_SHADER_SET_H

#include "shader/watch.h"

#include <limn/interop.h>
#include <limn/reload.h>

// The one that limn_create_program takes.
static inline limn_bytecode_format limn_device_format(const limn_context *ctx) {
    const SDL_GPUShaderFormat accepted = SDL_GetGPUShaderFormats(limn_sdl_device(ctx));
    if (accepted & SDL_GPU_SHADERFORMAT_MSL) {
        return LIMN_MSL;
    }
    return accepted & SDL_GPU_SHADERFORMAT_SPIRV ? LIMN_SPIRV : LIMN_DXIL;
}

// Where a set's shaders come from. The calls are those of watch.h.
typedef struct limn_shader_feed {
    void *self;
    const limn_watched_shader *(*open)(void *self, const char *file, limn_stage stage);
    bool (*collect)(void *self, bool wait); // NULL if nothing ever changes
    void (*destroy)(void *self);
} limn_shader_feed;

// Owns the feed, even if it fails.
limn_shader_set *limn_create_fed_set(limn_context *ctx, const limn_shader_feed *feed);

#endif
