// A shader's source and all that it includes, read once into memory.
//
// The compilers never open a user's file. They get clean copies under plain names, with each #include pointed at its
// copy. So what was hashed is what is compiled, no path reaches the output, and a shader's inputs are known without a
// compiler. Includes are followed whether or not an #if leaves them out; one that is missing becomes an #error.
#ifndef LIMN_SHADER_SOURCES_H
#define LIMN_SHADER_SOURCES_H

#include "shader/names.h"

#include <limn/shader_build.h>

// What decides a shader's output, beside its files. Paths are relative to `folder`; NULL is none.
typedef struct limn_shader_settings {
    const char *folder;
    const char *version; // "450"
    const char *preamble;
    const char *include_folder;
    uint32_t formats;
} limn_shader_settings;

bool limn_resolve_settings(limn_arena *arena, const char *folder, const limn_shader_options *options,
                           limn_shader_settings *settings);

typedef struct limn_shader_input {
    const char *path; // relative to the folder, or "<limn/NAME>" for a file that Limn supplies
    limn_digest digest;
} limn_shader_input;

typedef struct limn_source_file {
    limn_shader_input input;
    const char *shown; // the path for messages
    const char *text;  // what the compiler gets, line for line
    bool once;         // it had #pragma once, which glslang lacks
    bool revisited;    // it is included by itself or by a file found later, as one in every cycle is
} limn_source_file;

// Called with each path just before it is tried, whether or not a file is there.
typedef bool (*limn_path_observer)(void *user, const char *path);

typedef struct limn_sources {
    limn_path_observer observer; // may be NULL
    void *observer_user;

    limn_arena arena;
    limn_source_name name;
    LIMN_ARRAY(limn_source_file) files; // the shader's own comes first
    const char *root;                   // the text that the compiler starts from
} limn_sources;

// The copy of files[i] is called LIMN_COPY_PREFIX, then i, then LIMN_COPY_SUFFIX.
#define LIMN_COPY_PREFIX "limn-copy-"
#define LIMN_COPY_SUFFIX ".h"

// Fills `sources`, which is zeroed but for the observer. Free it also after a failure.
bool limn_gather_sources(limn_sources *sources, const limn_shader_settings *settings, const char *file);
void limn_free_sources(limn_sources *sources);

// Puts the file and line that declare `name`, which may be NULL, before the current error. Returns false.
bool limn_locate_error(const limn_sources *sources, const char *name);

typedef struct limn_supplied_file {
    const char *name; // NULL ends the table
    const char *text;
} limn_supplied_file;

extern const limn_supplied_file limn_supplied_files[];

#endif
