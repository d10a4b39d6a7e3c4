// compiled/manifest.json: what each shader was made from, what was made, and its reflection.
#ifndef LIMN_SHADER_MANIFEST_H
#define LIMN_SHADER_MANIFEST_H

#include "shader/sources.h"

#define LIMN_MANIFEST_PATH "compiled/manifest.json"

enum {
    // Rises when an older reader could not follow. Every earlier format stays readable.
    LIMN_MANIFEST_FORMAT = 1,
    // Rises when the same sources would give other output, so that a build makes it afresh.
    LIMN_SHADER_REVISION = 2,
};

typedef struct limn_manifest_entry {
    limn_shader shader; // without bytecode, until that is loaded
    const char *tools;
    uint32_t input_count;
    const limn_shader_input *inputs; // the source comes first
    limn_digest outputs[LIMN_BYTECODE_FORMAT_COUNT];
} limn_manifest_entry;

// The C files that hold the shaders. Paths are relative to the sources' folder; NULL is none.
typedef struct limn_embedding {
    const char *header, *source, *prefix;
} limn_embedding;

typedef struct limn_manifest {
    uint32_t revision;
    limn_shader_settings settings;
    limn_embedding embedding;
    uint32_t count;
    limn_manifest_entry *entries; // sorted by name
} limn_manifest;

// The manifest's words for Limn's enumerations, each ending in NULL.
extern const char *const limn_scalar_words[], *const limn_texture_kind_words[], *const limn_resource_class_words[];

// Results live in the arena.
const char *limn_write_manifest(limn_arena *arena, const limn_manifest *manifest);
bool limn_parse_manifest(limn_arena *arena, const char *json, limn_manifest *manifest);
bool limn_read_manifest(limn_arena *arena, const char *folder, limn_manifest *manifest);

limn_manifest_entry *limn_find_manifest_entry(const limn_manifest *manifest, const char *shader);

// Reads an entry's bytecode into it. Fails, naming the file, on any that is missing, unsigned or altered.
bool limn_load_bytecode(limn_arena *arena, const limn_shader_settings *settings, limn_manifest_entry *entry);

// Fails, naming the first file that differs, unless the entry was made from these sources.
bool limn_match_sources(const limn_manifest_entry *entry, const limn_sources *sources);

// Calls `visit` with the path of each bytecode file in the output folder that the manifest does not list.
bool limn_visit_strays(const limn_manifest *manifest, void (*visit)(void *user, const char *path), void *user);

// The text of the embedding's header, and of its source if it has one. All bytecode must be loaded.
const char *limn_write_header(limn_arena *arena, const limn_manifest *manifest);
const char *limn_write_source(limn_arena *arena, const limn_manifest *manifest);
// The part of one of those that defines one shader.
const char *limn_write_table(limn_arena *arena, const limn_embedding *embedding, const limn_shader *shader);

// How both of them start.
#define LIMN_EMBEDDING_BANNER "// Written by `limn shaders build`. Edit the shaders, not this file.\n"

#endif
