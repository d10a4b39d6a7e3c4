#include "shader/compile.h"

#include "base/error.h"
#include "shader/cross.h"

#include <SDL3/SDL.h>
#include <string.h>

#define ROOT_NAME "limn-root"

static const char *const profiles[LIMN_STAGE_COUNT] = {"vs_6_0", "ps_6_0", "cs_6_0"};

typedef struct job {
    limn_toolchain *toolchain;
    const limn_sources *sources;
    limn_arena *arena;
    limn_scratch scratch;
    limn_compilation *result;
} job;

static bool needs_tool(limn_language tool, limn_language language, uint32_t formats) {
    return tool == language || (tool == LIMN_LANGUAGE_HLSL && formats & 1 << LIMN_DXIL);
}

bool limn_require_tools(limn_toolchain *toolchain, limn_language language, uint32_t formats) {
    for (limn_language tool = 0; tool < LIMN_LANGUAGE_COUNT; tool++) {
        if (needs_tool(tool, language, formats) && !limn_find_tool(toolchain, tool)) {
            return false;
        }
    }
    return true;
}

static const char *list_tools(const job *j, uint32_t formats) {
    limn_string list = {0};
    for (limn_language tool = 0; tool < LIMN_LANGUAGE_COUNT; tool++) {
        if (needs_tool(tool, j->sources->name.language, formats)) {
            limn_string_printf(&list, "%s %s, ", tool == LIMN_LANGUAGE_HLSL ? "DXC" : "glslang",
                               j->toolchain->tools[tool].version);
        }
    }
    unsigned major, minor, patch;
    spvc_get_version(&major, &minor, &patch);
    limn_string_printf(&list, "SPIRV-Cross %u.%u.%u", major, minor, patch);
    return limn_string_finish(&list, j->arena);
}

// Copies a line of a compiler's output, with the user's paths in place of those of the copies.
static void restore_paths(const job *j, const char *line, limn_string *out) {
    const limn_source_file *files = j->sources->files.items;
    while (*line) {
        const char *inside = limn_after_prefix(line, j->scratch.folder);
        const char *name = inside ? inside + strspn(inside, "/\\.") : line;
        const char *number = limn_after_prefix(name, LIMN_COPY_PREFIX);
        char *suffix = NULL;
        const size_t index = number ? SDL_strtoul(number, &suffix, 10) : 0;
        const char *rest = limn_after_prefix(number ? suffix : name, number ? LIMN_COPY_SUFFIX : ROOT_NAME);
        if (rest && index < j->sources->files.count) {
            limn_string_printf(out, "%s", files[index].shown);
            line = rest;
        } else {
            limn_string_add(out, line++, 1);
        }
    }
}

static bool is_noise(const char *line, bool first) {
    // glslang stops at its first error, and then says all that it did not get to see.
    const bool consequence = strstr(line, "missing #endif") || strstr(line, "Missing entry point") ||
                             strstr(line, "No code generated") || strstr(line, "SPIR-V is not generated");
    return (consequence && !first) || (limn_after_prefix(line, "In file included from") && strstr(line, ROOT_NAME));
}

static const char *clean_messages(const job *j, const char *output) {
    char *text = limn_arena_string(j->scratch.arena, output);
    limn_string out = {.failed = !text};
    char *state = NULL;
    for (char *line = text ? SDL_strtok_r(text, "\n", &state) : NULL; line; line = SDL_strtok_r(NULL, "\n", &state)) {
        if (out.chars.count && strstr(line, "compilation terminated")) {
            break;
        }
        if (!is_noise(line, out.chars.count == 0)) {
            // Editors look for the place at the start of the line, where glslang has this word.
            const char *rest = limn_after_prefix(line, "ERROR: ");
            limn_string_add(&out, "\n", out.chars.count ? 1 : 0);
            restore_paths(j, rest ? rest : line, &out);
        }
    }
    return limn_string_finish(&out, j->arena);
}

// Returns the compiler's messages if it succeeds, and makes them the error if not.
static const char *run_compiler(const job *j, const char *const *arguments) {
    int exit_code;
    const char *output = limn_run_tool(&j->scratch, arguments, &exit_code);
    const char *messages = output ? clean_messages(j, output) : NULL;
    if (!messages || exit_code == 0) {
        return messages;
    }
    if (*messages) {
        SDL_SetError("%s", messages);
    } else {
        SDL_SetError("%s ended with status %d and no message", arguments[0], exit_code);
    }
    return NULL;
}

static const char *guarded_text(limn_arena *arena, const limn_source_file *file, size_t id) {
    if (file->once) {
        return limn_arena_printf(arena, "#ifndef LIMN_ONCE_%zu\n#define LIMN_ONCE_%zu\n#line 1\n%s\n#endif\n", id, id,
                                 file->text);
    }
    if (!file->revisited) {
        return file->text;
    }
    // glslang follows a cycle of includes until memory runs out, so a file may be open twice and no more.
    return limn_arena_printf(
        arena,
        "#ifdef LIMN_TWICE_%zu\n#line 1\n#error this file includes itself without end\n#else\n"
        "#ifdef LIMN_OPEN_%zu\n#define LIMN_TWICE_%zu\n#endif\n#define LIMN_OPEN_%zu\n"
        "#line 1\n%s\n"
        "#ifdef LIMN_TWICE_%zu\n#undef LIMN_TWICE_%zu\n#else\n#undef LIMN_OPEN_%zu\n#endif\n#endif\n",
        id, id, id, id, file->text, id, id, id);
}

static const char *write_copies(const job *j) {
    for (size_t i = 0; i < j->sources->files.count; i++) {
        char name[64];
        SDL_snprintf(name, sizeof name, LIMN_COPY_PREFIX "%zu" LIMN_COPY_SUFFIX, i);
        const char *text = guarded_text(j->scratch.arena, &j->sources->files.items[i], i);
        if (!text || !limn_scratch_file(&j->scratch, name, text)) {
            return NULL;
        }
    }
    return limn_scratch_file(&j->scratch, ROOT_NAME, j->sources->root);
}

static bool make_spirv(const job *j, limn_spirv *spirv) {
    const limn_source_name *name = &j->sources->name;
    const char *input = write_copies(j);
    const char *output = input ? limn_scratch_file(&j->scratch, "out.spv", NULL) : NULL;
    if (!output) {
        return false;
    }
    const char *program = j->toolchain->tools[name->language].path;
    // Vulkan 1.0 takes only the strict std140 and std430 layouts, which are also GLSL's.
    const char *dxc[] = {program,
                         "-spirv",
                         "-T",
                         profiles[name->stage],
                         "-fspv-target-env=vulkan1.0",
                         "-fvk-use-gl-layout",
                         "-fvk-use-dx-position-w",
                         "-fspv-preserve-bindings",
                         "-fspv-preserve-interface",
                         "-Fo",
                         output,
                         input,
                         NULL};
    const char *glslang[] = {program, "-V",   "--quiet", "-S", limn_stage_extensions[name->stage],
                             "-o",    output, input,     NULL};
    j->result->warnings = run_compiler(j, name->language == LIMN_LANGUAGE_HLSL ? dxc : glslang);
    size_t size;
    const char *bytes = j->result->warnings ? limn_read_bytes(j->arena, output, &size) : NULL;
    return bytes && limn_open_spirv(spirv, bytes, size) &&
           (name->stage != LIMN_VERTEX || limn_add_point_size(spirv, j->arena));
}

static bool make_dxil(const job *j, const limn_cross *cross, limn_bytecode *dxil) {
    const char *hlsl = limn_write_hlsl(cross);
    const char *input = hlsl ? limn_scratch_file(&j->scratch, "translated.hlsl", hlsl) : NULL;
    const char *output = input ? limn_scratch_file(&j->scratch, "out.dxil", NULL) : NULL;
    if (!output) {
        return false;
    }
    // SPIRV-Cross writes the language of 2018, where ?: and && work on vectors.
    const char *dxc[] = {j->toolchain->tools[LIMN_LANGUAGE_HLSL].path,
                         "-T",
                         profiles[j->sources->name.stage],
                         "-HV",
                         "2018",
                         "-no-warnings",
                         "-Qstrip_reflect",
                         "-Qstrip_debug",
                         "-Fo",
                         output,
                         input,
                         NULL};
    if (!run_compiler(j, dxc)) {
        return limn_prefix_error("DXC cannot make DXIL of it");
    }
    dxil->data = (const uint8_t *)limn_read_bytes(j->arena, output, &dxil->size);
    return dxil->data &&
           (limn_is_signed_dxil(dxil) || SDL_SetError("DXC left the DXIL unsigned, and Direct3D 12 would refuse it; "
                                                      "use DXC 1.8.2502 or later, which signs by itself"));
}

static bool make_format(const job *j, const limn_cross *cross, limn_bytecode_format format) {
    limn_bytecode *code = &j->result->shader.code[format];
    code->entry = limn_format_entries[format];
    if (format == LIMN_DXIL) {
        return make_dxil(j, cross, code);
    }
    if (format == LIMN_MSL) {
        const char *msl = limn_write_msl(cross);
        code->data = (const uint8_t *)msl;
        code->size = msl ? strlen(msl) : 0;
    } else {
        code->data = (const uint8_t *)cross->spirv.words;
        code->size = cross->spirv.count * sizeof *cross->spirv.words;
    }
    return code->data != NULL;
}

static bool translate(const job *j, const limn_spirv *spirv, uint32_t formats) {
    limn_cross cross = {
        .arena = j->arena, .spirv = *spirv, .language = j->sources->name.language, .shader = &j->result->shader};
    bool done = limn_open_cross(&cross) && limn_reflect_bindings(&cross) && limn_reflect_interface(&cross);
    for (limn_bytecode_format format = 0; done && format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        done = !(formats >> format & 1) || make_format(j, &cross, format);
    }
    limn_close_cross(&cross);
    return done || limn_locate_error(j->sources, cross.culprit);
}

bool limn_compile_shader(limn_toolchain *toolchain, const limn_sources *sources, uint32_t formats, limn_arena *arena,
                         limn_compilation *result) {
    *result = (limn_compilation){
        .shader = {.name = limn_arena_string(arena, sources->name.shader), .stage = sources->name.stage}};
    const char *shown = sources->files.items[0].shown;
    if (!result->shader.name || !limn_require_tools(toolchain, sources->name.language, formats)) {
        return limn_prefix_error("%s", shown);
    }
    limn_arena temporary = {0};
    job j = {.toolchain = toolchain, .sources = sources, .arena = arena, .result = result};
    result->tools = list_tools(&j, formats);
    limn_spirv spirv;
    const bool done = result->tools && limn_open_scratch(&j.scratch, &temporary) && make_spirv(&j, &spirv) &&
                      translate(&j, &spirv, formats);
    // A fault in a shared include, or in linking, would not say which shader met it.
    if (!done && !strstr(SDL_GetError(), shown)) {
        const char *message = limn_arena_printf(&temporary, "%s\n(while compiling %s)", SDL_GetError(), shown);
        SDL_SetError("%s", message ? message : "Out of memory");
    }
    limn_close_scratch(&j.scratch);
    limn_arena_free(&temporary);
    return done;
}
