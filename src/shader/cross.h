// From SPIR-V onwards, through SPIRV-Cross: reflection, MSL, and the HLSL that becomes DXIL.
#ifndef LIMN_SHADER_CROSS_H
#define LIMN_SHADER_CROSS_H

#include "shader/names.h"
#include "shader/spirv.h"

#include <spirv_cross_c.h>

// Locations that a varying may have. Direct3D 12 has 32 registers, and built-ins need some.
enum { LIMN_MAX_VARYINGS = 28 };

typedef struct limn_cross {
    limn_arena *arena; // for all that is returned
    limn_spirv spirv;
    limn_language language;
    limn_shader *shader; // its stage is set; reflection fills in the rest
    const char *culprit; // after a failure, the name of the declaration at fault, if there is one

    spvc_context context;
    spvc_parsed_ir module;
    spvc_compiler reflector;
    spvc_resources resources;
} limn_cross;

// The fields above the gap are set by the caller. Close it also after a failure.
bool limn_open_cross(limn_cross *cross);
void limn_close_cross(limn_cross *cross);

typedef struct limn_cross_list {
    const spvc_reflected_resource *items;
    size_t count;
} limn_cross_list;

limn_cross_list limn_cross_resources(const limn_cross *cross, spvc_resource_type type);

// Sets the error and the culprit. Returns false.
bool limn_cross_refuse(limn_cross *cross, const char *culprit, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

// Textures, buffers and uniform blocks, which must sit where SDL_GPU binds them.
bool limn_reflect_bindings(limn_cross *cross);
// The descriptor set of a class of resources, or of uniform blocks for LIMN_RESOURCE_CLASS_COUNT.
uint32_t limn_descriptor_set(limn_stage stage, limn_resource_class group);
// The size and fields of the uniform block whose type is `type`.
bool limn_reflect_block(limn_cross *cross, spvc_type_id type, limn_shader_block *block);
// Inputs, outputs and the work-group size.
bool limn_reflect_interface(limn_cross *cross);

// These need the reflection.
const char *limn_write_msl(const limn_cross *cross);
const char *limn_write_hlsl(const limn_cross *cross);

// Rewrites SPIRV-Cross's HLSL so that a varying's register depends on its location alone.
const char *limn_fix_signature(limn_arena *arena, const char *hlsl, const limn_shader *shader);

#endif
