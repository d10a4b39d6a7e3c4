// What things are called: paths, sources, stages and formats. Results live in the arena; NULL means the error is set.
#ifndef LIMN_SHADER_NAMES_H
#define LIMN_SHADER_NAMES_H

#include "shader/text.h"

#include <limn/shader.h>

typedef enum limn_language { LIMN_LANGUAGE_HLSL, LIMN_LANGUAGE_GLSL, LIMN_LANGUAGE_COUNT } limn_language;

enum { LIMN_STAGE_COUNT = LIMN_COMPUTE + 1, LIMN_ALL_FORMATS = (1 << LIMN_BYTECODE_FORMAT_COUNT) - 1 };

extern const char *const limn_stage_extensions[LIMN_STAGE_COUNT];
extern const char *const limn_stage_words[LIMN_STAGE_COUNT];
extern const char *const limn_format_extensions[LIMN_BYTECODE_FORMAT_COUNT];
extern const char *const limn_format_entries[LIMN_BYTECODE_FORMAT_COUNT];

typedef struct limn_source_name {
    const char *file;   // "sky.frag.hlsl"
    const char *shader; // "sky.frag"
    limn_stage stage;
    limn_language language;
} limn_source_name;

// A folder's sources must name their stage, which tells them from includes. A file that is played need not.
typedef enum limn_naming { LIMN_STAGE_IS_NAMED, LIMN_FRAGMENT_UNLESS_NAMED } limn_naming;

// Fails unless that gives a stage that SDL_GPU has.
bool limn_parse_source_name(limn_arena *arena, const char *file, limn_naming naming, limn_source_name *name);

typedef struct limn_source_list {
    size_t count;
    limn_source_name *names; // sorted by shader
} limn_source_list;

bool limn_list_sources(limn_arena *arena, const char *folder, limn_source_list *list);

// `path` as seen from `folder`, which may be empty. An absolute path stays as it is.
char *limn_join_path(limn_arena *arena, const char *folder, const char *path);
// With forward slashes, and without the "." and ".." steps that can be taken out.
char *limn_tidy_path(limn_arena *arena, const char *path);
// The way from `folder` to `path`. The folder that holds `path` must exist.
char *limn_relative_path(limn_arena *arena, const char *folder, const char *path);
// The last step of a path, inside it.
static inline const char *limn_file_name(const char *path) {
    const char *name = path + SDL_strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}
// All but the last step, which may be nothing.
char *limn_parent_path(limn_arena *arena, const char *path);

// "FOLDER/compiled/sky.frag.spv"
char *limn_bytecode_path(limn_arena *arena, const char *folder, const char *shader, limn_bytecode_format format);

#endif
