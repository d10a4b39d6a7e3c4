// The objects behind the GPU layer's handles.
#ifndef LIMN_GPU_OBJECTS_H
#define LIMN_GPU_OBJECTS_H

#include "base/arena.h"
#include "base/array.h"
#include "gpu/module.h"

enum { LIMN_LABEL_SIZE = 64 };

// The submissions in whose ordered commands a resource was last read and written. A transfer that cannot tell the
// difference moves to the front of the frame, where it splits no pass.
typedef struct limn_use {
    uint64_t read, written;
    bool exposed; // the user has SDL's object, so any callback may have read or written it
} limn_use;

typedef struct limn_texture_object {
    SDL_GPUTexture *sdl;
    SDL_GPUTexture *aside; // two layers, for generating the levels that SDL cannot; NULL until there are any
    limn_texture_desc desc;
    limn_use use;
    uint64_t bytes;
    bool borrowed;     // the user's own, wrapped
    bool target_owned; // goes when its target does
    bool sampleable;
    char label[LIMN_LABEL_SIZE];
} limn_texture_object;

typedef struct limn_buffer_object {
    SDL_GPUBuffer *sdl;
    uint32_t size;
    limn_buffer_usage usage;
    limn_use use;
    bool writable;
    bool streamed; // a stream's chunk
    char label[LIMN_LABEL_SIZE];
} limn_buffer_object;

typedef struct limn_sampler_object {
    SDL_GPUSampler *sdl;
    limn_sampler_desc desc;
} limn_sampler_object;

typedef struct limn_target_object {
    limn_target_desc desc;
    limn_texture multisampled, depth;
    limn_load depth_load; // for the next SDL pass that attaches the depth
    bool owns_texture;
    char label[LIMN_LABEL_SIZE];
} limn_target_object;

typedef struct limn_program_code {
    limn_arena arena;
    const limn_shader *shaders[LIMN_COMPUTE + 1];
    SDL_GPUShader *stages[LIMN_FRAGMENT + 1];
    SDL_GPUComputePipeline *compute;
} limn_program_code;

typedef struct limn_program_object {
    limn_program_code code;
    uint32_t revision;
    LIMN_ARRAY(limn_pipeline) shared_pipelines;
    char label[LIMN_LABEL_SIZE];
} limn_program_object;

// What an SDL pipeline must know of its pass.
typedef struct limn_pass_formats {
    SDL_GPUTextureFormat color, depth;
    uint32_t samples;
} limn_pass_formats;

typedef struct limn_pipeline_variant {
    limn_pass_formats formats;
    SDL_GPUGraphicsPipeline *sdl;
} limn_pipeline_variant;

// The buffers that the shader reads, in SDL's slots: packed from zero, as Direct3D 12 needs them.
typedef struct limn_vertex_layout {
    uint32_t buffer_count, attribute_count;
    SDL_GPUVertexBufferDescription buffers[LIMN_MAX_VERTEX_BUFFERS];
    SDL_GPUVertexAttribute attributes[LIMN_MAX_ATTRIBUTES];
    uint32_t user_slots[LIMN_MAX_VERTEX_BUFFERS];
    uint32_t extents[LIMN_MAX_VERTEX_BUFFERS]; // bytes read of one element
} limn_vertex_layout;

typedef struct limn_pipeline_object {
    limn_pipeline_desc desc;
    limn_arena names;
    uint32_t revision; // of the program, when the layout and variants were made
    limn_vertex_layout layout;
    LIMN_ARRAY(limn_pipeline_variant) variants;
    char label[LIMN_LABEL_SIZE];
} limn_pipeline_object;

#endif
