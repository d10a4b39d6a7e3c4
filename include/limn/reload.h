// Live reload: programs that follow their source files. Link limn::reload.
//
//     limn_shader_set *set = limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = "shaders"});
//     limn_program sky = limn_add_program(set, &(limn_program_files){.vertex = "sky.vert", .fragment = "sky.frag"});
//     ...
//     limn_update_shader_set(set); // each frame
//
// A thread of the set's own watches and compiles, so a frame waits for neither the disk nor a compiler. A program's
// handle never changes, and whatever draws with it follows. A broken shader is logged once, through SDL's log, and the
// program keeps its last good shaders; until it has had any, it draws nothing.
//
// To ship, run `limn shaders build` and call limn_load_shader_set in place of limn_create_shader_set.
//
// A set belongs to its context's thread, and is destroyed before the context.
#ifndef LIMN_RELOAD_H
#define LIMN_RELOAD_H

#include <limn/gpu.h>
#include <limn/shader_build.h>

LIMN_BEGIN_DECLS

typedef struct limn_shader_set limn_shader_set;

typedef struct limn_shader_set_desc {
    const char *folder; // of the sources. Default: the current one
    // The version string, the preamble and the compilers. By default only the format that the device takes is made.
    limn_shader_options options;
    uint32_t poll_ms; // between looks at the files' timestamps. Default: 50
} limn_shader_set_desc;

// `desc` may be NULL, and is read during the call only.
LIMN_API limn_shader_set *limn_create_shader_set(limn_context *ctx, const limn_shader_set_desc *desc);

// The same, from the folder's compiled output: no source, compiler or thread is needed, and nothing is ever reloaded.
LIMN_API limn_shader_set *limn_load_shader_set(limn_context *ctx, const limn_shader_set_desc *desc);

// Destroys the set's programs too. Waits for a compiler that is running.
LIMN_API void limn_destroy_shader_set(limn_shader_set *set);

// A vertex and a fragment shader, or a compute shader.
typedef struct limn_program_files {
    const char *vertex, *fragment, *compute; // sources in the set's folder, such as "sky.frag.hlsl"
    // In place of a file, a shader that never changes, such as limn_canvas_vertex_shader(). It outlives the set.
    const limn_shader *vertex_shader, *fragment_shader;
    // A shader with one of these blocks is broken while the block differs from the C struct. They outlive the set.
    const limn_struct_layout *layouts;
    uint32_t layout_count;
} limn_program_files;

// Returns at once; the program gets its shaders in a later update. A source that is missing or broken is the program's
// status, not a failure. Zero if the names are not those of a program's stages, or if a loaded set lacks a shader.
LIMN_API limn_program limn_add_program(limn_shader_set *set, const limn_program_files *files);

// Gives programs what has been compiled since the last call. True if any program's shaders or status changed, so that
// the picture may have. When nothing has, it reads one flag. In a headless run of the loop it waits for a program's
// first compile, so that pictures repeat, and fails the run if a shader is broken then.
LIMN_API bool limn_update_shader_set(limn_shader_set *set);

// Looks at every file now, waits for the compilers and updates: for start-up, tools and tests. False if any program is
// broken, with its message as the error.
LIMN_API bool limn_wait_for_shader_set(limn_shader_set *set);

typedef enum limn_program_state {
    LIMN_PROGRAM_UNKNOWN,   // not a program of this set
    LIMN_PROGRAM_COMPILING, // for the first time; it draws nothing yet
    LIMN_PROGRAM_READY,     // it draws with its sources as they were last compiled
    LIMN_PROGRAM_OUTDATED,  // a source is broken, and it draws with its last good shaders
    LIMN_PROGRAM_FAILED,    // a source is broken, and it has never had good shaders, so it draws nothing
} limn_program_state;

typedef struct limn_program_status {
    limn_program_state state;
    const char *message; // what is broken, or else empty; it lasts until the set is next updated
    uint32_t generation; // how many times the program has been given shaders
} limn_program_status;

LIMN_API limn_program_status limn_get_program_status(const limn_shader_set *set, limn_program program);

LIMN_END_DECLS

#endif
