// One shader, from its sources to bytecode and reflection. Builds and live reload both come this way.
#ifndef LIMN_SHADER_COMPILE_H
#define LIMN_SHADER_COMPILE_H

#include "shader/sources.h"
#include "shader/tools.h"

typedef struct limn_compilation {
    limn_shader shader;
    const char *tools;    // the names and versions of those that ran
    const char *warnings; // empty if there are none
} limn_compilation;

// Whether the compilers that `language` and `formats` call for are there.
bool limn_require_tools(limn_toolchain *toolchain, limn_language language, uint32_t formats);

// The result lives in `arena`. A fault in the shader is reported as "file:line: ...".
bool limn_compile_shader(limn_toolchain *toolchain, const limn_sources *sources, uint32_t formats, limn_arena *arena,
                         limn_compilation *result);

// For two HLSL stages that pass limn_check_varyings: whether the varyings at each location have one semantic.
bool limn_check_semantics(const limn_shader *vertex, const limn_shader *fragment);

// Direct3D 12 refuses DXIL whose container has no digest.
bool limn_is_signed_dxil(const limn_bytecode *dxil);

#endif
