// Compiling shaders, checking that compiled ones are current, and loading them. Link limn::shader; no device is needed.
//
// Sources are NAME.vert.hlsl, NAME.frag.hlsl and NAME.comp.hlsl, compiled by DXC, or GLSL in NAME.vert, NAME.frag and
// NAME.comp, compiled by glslang. The entry point is `main`. `limn shaders build` and `limn shaders check` are
// limn_build_shaders and limn_check_shaders; docs/shaders.md has the rules that a shader must follow.
//
// Paths are UTF-8. Any thread may call these functions.
#ifndef LIMN_SHADER_BUILD_H
#define LIMN_SHADER_BUILD_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

typedef struct limn_shader_options {
    // What a GLSL source with no #version line gets: "460", "450 core" or "#version 450". Default: "450".
    const char *version;
    // A file that is read before every source, after <limn/shader_types.h>. Default: none.
    const char *preamble;
    // Searched for includes after the including file's folder and the sources' folder. Default: none.
    const char *include_folder;
    // The compilers. Default: looked for on PATH, then in the Vulkan SDK.
    const char *dxc, *glslang;
    // A bit for each format to make, such as 1 << LIMN_SPIRV. Default: all.
    uint32_t formats;
} limn_shader_options;

typedef struct limn_shader_build_desc {
    const char *folder; // holds the sources; the output goes to its subfolder "compiled"
    limn_shader_options options;
    // A C header to write, with a limn_shader table for each source. Default: the one that the last build wrote, if
    // it is still there.
    const char *header;
    // A C file to hold the tables, which the header then only declares. Default: they are static, in the header.
    const char *source;
    const char *prefix; // of the tables' names. Default: "shader_", so sky.frag.hlsl is shader_sky_frag.
    bool force;         // compile also what has not changed
} limn_shader_build_desc;

typedef struct limn_shader_build_stats {
    uint32_t compiled, unchanged, removed;
} limn_shader_build_stats;

// Compiles what has changed, in parallel. On failure the output is as it was, and the error has the messages of every
// shader that failed. Warnings go to SDL's log. `stats` may be NULL.
LIMN_API bool limn_build_shaders(const limn_shader_build_desc *desc, limn_shader_build_stats *stats);

// Whether the folder's output matches its sources. If not, the error has a line for each fault. Runs no compiler.
LIMN_API bool limn_check_shaders(const char *folder);

// The compiled shaders of one folder, in memory.
typedef struct limn_shader_pack limn_shader_pack;

// Reads `folder`/compiled, which may be all that is left of the folder. Fails on bytecode that is missing or altered.
LIMN_API limn_shader_pack *limn_load_shader_pack(const char *folder);
LIMN_API void limn_destroy_shader_pack(limn_shader_pack *pack);

// `name` is a shader's, "sky.frag", or its source's, "sky.frag.hlsl". The result lives as long as the pack.
LIMN_API const limn_shader *limn_find_shader(const limn_shader_pack *pack, const char *name);

// Whether every input of `fragment` is an output of `vertex`, on every back end. If not, the error names the input.
LIMN_API bool limn_check_varyings(const limn_shader *vertex, const limn_shader *fragment);

// A C struct that fills a uniform block:
//
//     static const limn_shader_field fields[] = {LIMN_FIELD(light, position), LIMN_FIELD(light, radius)};
//     static const limn_struct_layout layout = {"Light", sizeof(light), fields, 2};
typedef struct limn_struct_layout {
    const char *block; // its name in the shader
    size_t size;
    // All that the block has; others count as padding. A nested struct's are listed singly, as in
    // LIMN_FIELD(scene, sun.color). If the block holds one struct and nothing else, that struct's name may be left out.
    const limn_shader_field *fields;
    uint32_t field_count;
} limn_struct_layout;

#define LIMN_FIELD(type, member)                                                                                       \
    { #member, (uint32_t)offsetof(type, member), (uint32_t)sizeof(((type *)0)->member) }

// Whether the shader's block has the struct's layout. If not, the error names the first field that differs.
LIMN_API bool limn_check_layout(const limn_shader *shader, const limn_struct_layout *layout);

LIMN_END_DECLS

#endif
