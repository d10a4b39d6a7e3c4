// Brings a folder's output up to date. Everything is made in memory first, so that a failure changes nothing.
#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"
#include "shader/compile.h"
#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <string.h>

typedef struct unit {
    limn_sources sources; // whose arena holds the rest
    limn_manifest_entry *entry;
    bool stale;
    const char *warnings;
    const char *fault; // NULL if there is none
} unit;

typedef struct pending_file {
    const char *path, *staged;
} pending_file;

typedef struct build {
    const limn_shader_build_desc *desc;
    limn_arena arena;
    limn_toolchain toolchain;
    limn_source_list list;
    limn_manifest previous, manifest;
    unit *units;
    LIMN_ARRAY(pending_file) pending;
} build;

static bool fail_unit(unit *u) {
    u->fault = limn_keep_error(&u->sources.arena);
    return true; // the other shaders go on, so that one build reports every fault
}

static bool can_reuse(const build *b, unit *u) {
    const limn_shader_settings *now = &b->manifest.settings, *then = &b->previous.settings;
    const limn_manifest_entry *old = limn_find_manifest_entry(&b->previous, u->sources.name.shader);
    if (!old || b->desc->force || b->previous.revision != LIMN_SHADER_REVISION ||
        !limn_same_text(now->preamble, then->preamble) ||
        (u->sources.name.language == LIMN_LANGUAGE_GLSL && !limn_same_text(now->version, then->version))) {
        return false;
    }
    *u->entry = *old;
    return limn_match_sources(old, &u->sources) && limn_load_bytecode(&u->sources.arena, now, u->entry);
}

static bool survey_unit(void *user, size_t index) {
    const build *b = user;
    unit *u = &b->units[index];
    u->entry = &b->manifest.entries[index];
    if (!limn_gather_sources(&u->sources, &b->manifest.settings, b->list.names[index].file)) {
        return fail_unit(u);
    }
    u->stale = !can_reuse(b, u);
    return true;
}

static bool compile_unit(void *user, size_t index) {
    build *b = user;
    unit *u = &b->units[index];
    if (!u->stale) {
        return true;
    }
    limn_arena *arena = &u->sources.arena;
    const size_t input_count = u->sources.files.count;
    limn_shader_input *inputs = limn_arena_alloc(arena, input_count, sizeof *inputs);
    limn_compilation result;
    if (!inputs || !limn_compile_shader(&b->toolchain, &u->sources, b->manifest.settings.formats, arena, &result)) {
        return fail_unit(u);
    }
    for (size_t i = 0; i < input_count; i++) {
        inputs[i] = u->sources.files.items[i].input;
    }
    u->warnings = result.warnings;
    *u->entry = (limn_manifest_entry){
        .shader = result.shader, .tools = result.tools, .input_count = (uint32_t)input_count, .inputs = inputs};
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        const limn_bytecode *code = &result.shader.code[format];
        if (code->data) {
            u->entry->outputs[format] = limn_digest_of(code->data, code->size);
        }
    }
    return true;
}

// NAME.vert and NAME.frag are taken to be one program.
static bool check_pair(build *b, size_t index) {
    const limn_shader *vertex = &b->manifest.entries[index].shader;
    const int stem_length = (int)(strrchr(vertex->name, '.') - vertex->name);
    const char *name = limn_arena_printf(&b->arena, "%.*s.frag", stem_length, vertex->name);
    const limn_manifest_entry *fragment = name ? limn_find_manifest_entry(&b->manifest, name) : NULL;
    if (!fragment) {
        return name != NULL;
    }
    const bool both_hlsl = b->list.names[index].language == LIMN_LANGUAGE_HLSL &&
                           b->list.names[fragment - b->manifest.entries].language == LIMN_LANGUAGE_HLSL;
    return limn_check_varyings(vertex, &fragment->shader) &&
           (!both_hlsl || limn_check_semantics(vertex, &fragment->shader));
}

static bool compile_all(build *b) {
    if (!limn_parallel_for(b->list.count, survey_unit, b)) {
        return false;
    }
    for (size_t i = 0; i < b->list.count; i++) {
        const limn_source_name *name = &b->list.names[i];
        if (b->units[i].stale && !limn_require_tools(&b->toolchain, name->language, b->manifest.settings.formats)) {
            return limn_prefix_error("%s", name->file);
        }
    }
    if (!limn_parallel_for(b->list.count, compile_unit, b)) {
        return false;
    }
    limn_string faults = {0};
    for (const unit *u = b->units; u < b->units + b->list.count; u++) {
        if (u->fault) {
            SDL_SetError("%s", u->fault);
            limn_note_fault(&faults);
        } else if (u->warnings && *u->warnings) {
            SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "%s", u->warnings);
        }
    }
    const bool compiled = faults.chars.count == 0 && !faults.failed;
    for (uint32_t i = 0; compiled && i < b->manifest.count; i++) {
        if (b->list.names[i].stage == LIMN_VERTEX && !check_pair(b, i)) {
            limn_note_fault(&faults);
        }
    }
    return limn_report_faults(&faults);
}

// Writes beside `path`, to be renamed once every file has been written.
static bool stage_file(build *b, const char *path, const void *data, size_t size) {
    SDL_PathInfo info;
    if (SDL_GetPathInfo(path, &info) && info.type != SDL_PATHTYPE_FILE) {
        return SDL_SetError("cannot write %s: it is not a file", path);
    }
    const char *staged = limn_arena_printf(&b->arena, "%s.%" SDL_PRIx64 ".new", path, SDL_GetPerformanceCounter());
    pending_file *file = staged ? LIMN_ARRAY_PUSH(&b->pending) : NULL;
    if (!file) {
        return false;
    }
    *file = (pending_file){path, staged};
    return limn_save_file(staged, data, size) || limn_prefix_error("cannot write %s", path);
}

// A file that already has this text keeps its timestamp, so nothing that depends on it is rebuilt.
static bool stage_text(build *b, const char *file, const char *text) {
    const char *path = text ? limn_join_path(&b->arena, b->desc->folder, file) : NULL;
    return path && (limn_same_text(limn_read_text(&b->arena, path), text) || stage_file(b, path, text, strlen(text)));
}

static bool stage_bytecode(build *b, const limn_shader *shader) {
    for (limn_bytecode_format format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        const limn_bytecode *code = &shader->code[format];
        const char *path = limn_bytecode_path(&b->arena, b->desc->folder, shader->name, format);
        if (!path || (code->data && !stage_file(b, path, code->data, code->size))) {
            return false;
        }
    }
    return true;
}

static bool was_generated(build *b, const char *file) {
    const char *path = limn_join_path(&b->arena, b->desc->folder, file);
    const char *text = path ? limn_read_text(&b->arena, path) : NULL;
    return text && limn_after_prefix(text, LIMN_EMBEDDING_BANNER);
}

static bool choose_embedding(build *b) {
    const limn_shader_build_desc *desc = b->desc;
    limn_embedding *embedding = &b->manifest.embedding;
    if (!desc->header) {
        // Otherwise it would go stale unnoticed. The banner keeps a manifest from naming just any file to overwrite.
        const limn_embedding *old = &b->previous.embedding;
        if (old->header && was_generated(b, old->header) && (!old->source || was_generated(b, old->source))) {
            *embedding = *old;
        }
        return true;
    }
    embedding->prefix = desc->prefix ? desc->prefix : "shader_";
    embedding->header = limn_relative_path(&b->arena, desc->folder, desc->header);
    if (embedding->header && desc->source) {
        embedding->source = limn_relative_path(&b->arena, desc->folder, desc->source);
        return embedding->source && (strcmp(embedding->source, embedding->header) != 0 ||
                                     SDL_SetError("the header and the source are both %s", desc->header));
    }
    return embedding->header != NULL;
}

static bool stage_all(build *b) {
    for (size_t i = 0; i < b->list.count; i++) {
        if (b->units[i].stale && !stage_bytecode(b, &b->units[i].entry->shader)) {
            return false;
        }
    }
    const limn_embedding *embedding = &b->manifest.embedding;
    return choose_embedding(b) &&
           (!embedding->header || stage_text(b, embedding->header, limn_write_header(&b->arena, &b->manifest))) &&
           (!embedding->source || stage_text(b, embedding->source, limn_write_source(&b->arena, &b->manifest))) &&
           stage_text(b, LIMN_MANIFEST_PATH, limn_write_manifest(&b->arena, &b->manifest));
}

static void remove_stray(void *user, const char *path) {
    (void)user;
    SDL_RemovePath(path);
}

static bool write_output(build *b) {
    const char *folder = limn_join_path(&b->arena, b->desc->folder, "compiled");
    if (!folder) {
        return false;
    }
    const bool existed = SDL_GetPathInfo(folder, NULL);
    bool written = (SDL_CreateDirectory(folder) || limn_prefix_error("cannot create %s", folder)) && stage_all(b);
    for (size_t i = 0; i < b->pending.count; i++) {
        const pending_file *file = &b->pending.items[i];
        written =
            written && (SDL_RenamePath(file->staged, file->path) || limn_prefix_error("cannot write %s", file->path));
        if (!written) {
            SDL_RemovePath(file->staged);
        }
    }
    if (!written && !existed) {
        SDL_RemovePath(folder);
    }
    return written && limn_visit_strays(&b->manifest, remove_stray, NULL);
}

static bool prepare(build *b) {
    const limn_shader_build_desc *desc = b->desc;
    if (!limn_init_toolchain(&b->toolchain, &desc->options) || !limn_list_sources(&b->arena, desc->folder, &b->list) ||
        !limn_resolve_settings(&b->arena, desc->folder, &desc->options, &b->manifest.settings)) {
        return false;
    }
    // Without a manifest that can be read, everything is compiled.
    limn_read_manifest(&b->arena, desc->folder, &b->previous);
    if (b->list.count == 0 && b->previous.count == 0) {
        return SDL_SetError(
            "%s has no shaders: sources are NAME.vert, NAME.frag or NAME.comp, followed by .hlsl for HLSL",
            desc->folder);
    }
    b->manifest.revision = LIMN_SHADER_REVISION;
    b->manifest.count = (uint32_t)b->list.count;
    b->manifest.entries = limn_arena_calloc(&b->arena, b->list.count, sizeof *b->manifest.entries);
    b->units = limn_arena_calloc(&b->arena, b->list.count, sizeof *b->units);
    return b->manifest.entries && b->units;
}

static limn_shader_build_stats count_work(const build *b) {
    limn_shader_build_stats stats = {0};
    for (size_t i = 0; i < b->list.count; i++) {
        stats.compiled += b->units[i].stale;
        stats.unchanged += !b->units[i].stale;
    }
    for (uint32_t i = 0; i < b->previous.count; i++) {
        stats.removed += !limn_find_manifest_entry(&b->manifest, b->previous.entries[i].shader.name);
    }
    return stats;
}

bool limn_build_shaders(const limn_shader_build_desc *desc, limn_shader_build_stats *stats) {
    if (!desc || !desc->folder) {
        return SDL_SetError("limn_shader_build_desc.folder is NULL");
    }
    if (!desc->header && (desc->source || desc->prefix)) {
        return SDL_SetError("limn_shader_build_desc.source and .prefix need a .header");
    }
    build b = {.desc = desc};
    const bool built = prepare(&b) && compile_all(&b) && write_output(&b);
    if (stats) {
        *stats = built ? count_work(&b) : (limn_shader_build_stats){0};
    }
    for (size_t i = 0; b.units && i < b.list.count; i++) {
        limn_free_sources(&b.units[i].sources);
    }
    LIMN_ARRAY_FREE(&b.pending);
    limn_free_toolchain(&b.toolchain);
    limn_arena_free(&b.arena);
    return built;
}
