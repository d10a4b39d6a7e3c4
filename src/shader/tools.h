// Finding and running the compilers.
#ifndef LIMN_SHADER_TOOLS_H
#define LIMN_SHADER_TOOLS_H

#include "shader/names.h"

#include <SDL3/SDL_mutex.h>
#include <limn/shader_build.h>

typedef struct limn_tool {
    const char *chosen;         // by the user, or NULL
    const char *path, *version; // NULL until it is found
} limn_tool;

// Several threads may share one.
typedef struct limn_toolchain {
    SDL_Mutex *lock;
    limn_arena arena;
    limn_tool tools[LIMN_LANGUAGE_COUNT];
} limn_toolchain;

// Free it also after a failure.
bool limn_init_toolchain(limn_toolchain *toolchain, const limn_shader_options *options);
void limn_free_toolchain(limn_toolchain *toolchain);

// The language's compiler, which is looked for when first needed. If there is none, the error says where to get it.
const limn_tool *limn_find_tool(limn_toolchain *toolchain, limn_language language);

// A private temporary folder for one compilation.
typedef struct limn_scratch {
    limn_arena *arena;
    char *folder;
} limn_scratch;

bool limn_open_scratch(limn_scratch *scratch, limn_arena *arena);
void limn_close_scratch(limn_scratch *scratch);
// The path of a file there, after writing `text` to it unless that is NULL.
const char *limn_scratch_file(const limn_scratch *scratch, const char *name, const char *text);

// Runs a program, with no shell, and returns all that it printed. NULL if it could not be run.
const char *limn_run_tool(const limn_scratch *scratch, const char *const *arguments, int *exit_code);

#endif
