// A compiled shader as plain data: its bytecode for each back end, and what reflection found in it.
//
// `limn shaders build` writes these tables, so nobody fills one in by hand or counts bindings. A resource's
// position in its list is its slot. A table never changes, so any threads may read it at once.
#ifndef LIMN_SHADER_H
#define LIMN_SHADER_H

#include <limn/base.h>

typedef enum limn_stage { LIMN_VERTEX, LIMN_FRAGMENT, LIMN_COMPUTE } limn_stage;

typedef enum limn_bytecode_format { LIMN_SPIRV, LIMN_DXIL, LIMN_MSL, LIMN_BYTECODE_FORMAT_COUNT } limn_bytecode_format;

typedef enum limn_shader_scalar { LIMN_SHADER_FLOAT, LIMN_SHADER_INT, LIMN_SHADER_UINT } limn_shader_scalar;

typedef enum limn_texture_kind {
    LIMN_TEXTURE_2D,
    LIMN_TEXTURE_2D_ARRAY,
    LIMN_TEXTURE_3D,
    LIMN_TEXTURE_CUBE,
    LIMN_TEXTURE_CUBE_ARRAY,
} limn_texture_kind;

// SDL_GPU's limits for one stage.
enum {
    LIMN_MAX_TEXTURES = 16,
    LIMN_MAX_STORAGE_TEXTURES = 8,
    LIMN_MAX_STORAGE_BUFFERS = 8,
    LIMN_MAX_UNIFORM_BLOCKS = 4,
    LIMN_MAX_UNIFORM_SIZE = 4096, // bytes in one block
    LIMN_MAX_ATTRIBUTES = 16,
};

typedef struct limn_bytecode {
    const uint8_t *data; // NULL if this format was not built
    size_t size;
    const char *entry;
} limn_bytecode;

// An input or output of a stage. Built-ins, such as the position, are not listed.
typedef struct limn_shader_variable {
    const char *name; // for HLSL, the semantic
    uint32_t location;
    limn_shader_scalar scalar;
    uint32_t components;
    bool flat; // a fragment input that is not interpolated
} limn_shader_variable;

// A member of a uniform block. Members of nested structs are listed as "outer.inner".
typedef struct limn_shader_field {
    const char *name;
    uint32_t offset;
    uint32_t size; // from its first byte to its last, with the padding between array elements and matrix columns
} limn_shader_field;

typedef struct limn_shader_block {
    const char *name;
    uint32_t size; // up to the last member's last byte
    uint32_t field_count;
    const limn_shader_field *fields;
} limn_shader_block;

typedef struct limn_shader_resource {
    const char *name;
    limn_texture_kind kind; // textures only
} limn_shader_resource;

typedef enum limn_resource_class {
    LIMN_SAMPLED_TEXTURES,
    LIMN_STORAGE_TEXTURES,
    LIMN_STORAGE_BUFFERS,
    LIMN_WRITABLE_TEXTURES, // compute only
    LIMN_WRITABLE_BUFFERS,  // compute only
    LIMN_RESOURCE_CLASS_COUNT,
} limn_resource_class;

typedef struct limn_shader_resources {
    uint32_t count;
    const limn_shader_resource *slots;
} limn_shader_resources;

typedef struct limn_shader {
    const char *name; // such as "quad.vert"
    limn_stage stage;
    limn_bytecode code[LIMN_BYTECODE_FORMAT_COUNT];
    limn_shader_resources resources[LIMN_RESOURCE_CLASS_COUNT];
    uint32_t block_count, input_count, output_count;
    const limn_shader_block *blocks;
    const limn_shader_variable *inputs;  // by rising location
    const limn_shader_variable *outputs; // by rising location
    uint32_t threads[3];                 // a compute shader's work-group size
} limn_shader;

#endif
