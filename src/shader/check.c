// Compares a folder's output with its sources, without a compiler.
#include "base/error.h"
#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <string.h>

bool limn_match_sources(const limn_manifest_entry *entry, const limn_sources *sources) {
    for (size_t i = 0; i < sources->files.count; i++) {
        const limn_source_file *file = &sources->files.items[i];
        if (i == entry->input_count || strcmp(file->input.path, entry->inputs[i].path) != 0) {
            break;
        }
        if (!limn_same_digest(&file->input.digest, &entry->inputs[i].digest)) {
            return SDL_SetError("%s has changed since it was compiled", file->shown);
        }
    }
    for (size_t i = 0; i < entry->input_count; i++) {
        if (i == sources->files.count || strcmp(sources->files.items[i].input.path, entry->inputs[i].path) != 0) {
            return SDL_SetError("it was compiled from %s, which is gone or hidden by another file",
                                entry->inputs[i].path);
        }
    }
    return sources->files.count == entry->input_count ||
           SDL_SetError("it was compiled without %s", sources->files.items[entry->input_count].shown);
}

typedef struct stray_search {
    const limn_manifest *manifest;
    limn_arena arena;
    void (*visit)(void *user, const char *path);
    void *user;
} stray_search;

// A file that no build would have named so is the user's own.
static bool is_shader_name(const char *name) {
    const char *dot = strrchr(name, '.');
    for (int stage = 0; dot && stage < LIMN_STAGE_COUNT; stage++) {
        if (strcmp(dot + 1, limn_stage_extensions[stage]) == 0) {
            return true;
        }
    }
    return false;
}

static SDL_EnumerationResult visit_if_stray(void *user, const char *folder, const char *file) {
    stray_search *search = user;
    const char *dot = strrchr(file, '.');
    for (int format = 0; dot && file[0] != '.' && format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        if (strcmp(dot + 1, limn_format_extensions[format]) != 0) {
            continue;
        }
        const char *shader = limn_arena_printf(&search->arena, "%.*s", (int)(dot - file), file);
        const char *path = limn_join_path(&search->arena, folder, file);
        if (!shader || !path) {
            return SDL_ENUM_FAILURE;
        }
        const bool listed =
            limn_find_manifest_entry(search->manifest, shader) && search->manifest->settings.formats >> format & 1;
        if (!listed && is_shader_name(shader)) {
            search->visit(search->user, path);
        }
    }
    return SDL_ENUM_CONTINUE;
}

bool limn_visit_strays(const limn_manifest *manifest, void (*visit)(void *user, const char *path), void *user) {
    stray_search search = {.manifest = manifest, .visit = visit, .user = user};
    const char *folder = limn_join_path(&search.arena, manifest->settings.folder, "compiled");
    const bool done = folder && SDL_EnumerateDirectory(folder, visit_if_stray, &search);
    limn_arena_free(&search.arena);
    return done;
}

static void note_stray(void *faults, const char *path) {
    SDL_SetError("%s is bytecode without a source", path);
    limn_note_fault(faults);
}

static void note_shader(limn_string *faults, const char *shader) {
    limn_prefix_error("%s", shader);
    limn_note_fault(faults);
}

static bool check_source(const limn_manifest *manifest, const limn_source_name *name) {
    const limn_manifest_entry *entry = limn_find_manifest_entry(manifest, name->shader);
    if (!entry) {
        return SDL_SetError("the source %s has no bytecode", name->file);
    }
    limn_sources sources = {0};
    const bool current =
        limn_gather_sources(&sources, &manifest->settings, name->file) && limn_match_sources(entry, &sources);
    limn_free_sources(&sources);
    return current;
}

// Both lists are sorted by shader.
static void check_sources(const limn_manifest *manifest, const limn_source_list *list, limn_string *faults) {
    for (size_t i = 0; i < list->count; i++) {
        if (!check_source(manifest, &list->names[i])) {
            note_shader(faults, list->names[i].shader);
        }
    }
    for (size_t i = 0, next = 0; i < manifest->count; i++) {
        const limn_manifest_entry *entry = &manifest->entries[i];
        while (next < list->count && strcmp(list->names[next].shader, entry->shader.name) < 0) {
            next++;
        }
        if (next == list->count || strcmp(list->names[next].shader, entry->shader.name) != 0) {
            SDL_SetError("it is bytecode without a source: %s is gone", entry->inputs[0].path);
            note_shader(faults, entry->shader.name);
        }
    }
}

static bool check_embedded(limn_arena *arena, const limn_manifest *manifest, const char *file, const char *expected) {
    const char *path = expected ? limn_join_path(arena, manifest->settings.folder, file) : NULL;
    const char *text = path ? limn_read_text(arena, path) : NULL;
    if (!text || strcmp(text, expected) == 0) {
        return text != NULL;
    }
    const bool has_tables = file == manifest->embedding.source || !manifest->embedding.source;
    const char *rest = text;
    for (uint32_t i = 0; has_tables && i < manifest->count; i++) {
        const limn_shader *shader = &manifest->entries[i].shader;
        const char *table = limn_write_table(arena, &manifest->embedding, shader);
        rest = table ? strstr(rest, table) : NULL;
        if (!rest) {
            return SDL_SetError("%s: its embedded table in %s disagrees with the compiled output", shader->name, path);
        }
    }
    return SDL_SetError("%s disagrees with the compiled output", path);
}

static bool check_embedding(limn_arena *arena, const limn_manifest *manifest) {
    const limn_embedding *embedding = &manifest->embedding;
    return (!embedding->source ||
            check_embedded(arena, manifest, embedding->source, limn_write_source(arena, manifest))) &&
           (!embedding->header ||
            check_embedded(arena, manifest, embedding->header, limn_write_header(arena, manifest)));
}

static void check_folder(limn_arena *arena, const char *folder, limn_string *faults) {
    limn_source_list list;
    limn_manifest manifest;
    if (!limn_list_sources(arena, folder, &list)) {
        limn_note_fault(faults);
        return;
    }
    if (!limn_read_manifest(arena, folder, &manifest)) {
        limn_note_fault(faults);
        check_sources(&(limn_manifest){0}, &list, faults);
        return;
    }
    check_sources(&manifest, &list, faults);
    bool all_loaded = true;
    for (uint32_t i = 0; i < manifest.count; i++) {
        if (!limn_load_bytecode(arena, &manifest.settings, &manifest.entries[i])) {
            note_shader(faults, manifest.entries[i].shader.name);
            all_loaded = false;
        }
    }
    if (!limn_visit_strays(&manifest, note_stray, faults) || (all_loaded && !check_embedding(arena, &manifest))) {
        limn_note_fault(faults);
    }
}

bool limn_check_shaders(const char *folder) {
    if (!folder) {
        return SDL_InvalidParamError("folder");
    }
    limn_arena arena = {0};
    limn_string faults = {0};
    check_folder(&arena, folder, &faults);
    limn_arena_free(&arena);
    return limn_report_faults(&faults);
}
