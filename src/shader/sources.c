#include "shader/sources.h"

#include "base/error.h"

#include <SDL3/SDL.h>
#include <string.h>

enum { MAX_FILES = 1024 };

#define COPY_NAME "\"" LIMN_COPY_PREFIX "%zu" LIMN_COPY_SUFFIX "\""

typedef struct gathering {
    limn_sources *sources;
    const limn_shader_settings *settings;
    const char *version;
} gathering;

typedef enum lookup { LOOKUP_FAILED, LOOKUP_ABSENT, LOOKUP_FOUND } lookup;

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

bool limn_resolve_settings(limn_arena *arena, const char *folder, const limn_shader_options *options,
                           limn_shader_settings *settings) {
    if (options->formats & ~(uint32_t)LIMN_ALL_FORMATS) {
        return SDL_SetError("limn_shader_options.formats has a bit that is no limn_bytecode_format");
    }
    const char *version = options->version ? skip_blanks(options->version) : "450";
    const char *number = limn_after_prefix(version, "#version");
    version = number ? skip_blanks(number) : version;
    const size_t length = strspn(version, "0123456789abcdefghijklmnopqrstuvwxyz ");
    if (!SDL_isdigit(version[0]) || version[length + strspn(version + length, "\r\n")]) {
        return SDL_SetError("'%s' is not a GLSL version, such as 450", options->version);
    }
    *settings = (limn_shader_settings){
        .folder = limn_arena_string(arena, folder),
        .version = limn_arena_printf(arena, "%.*s", (int)length, version),
        .formats = options->formats ? options->formats : LIMN_ALL_FORMATS,
    };
    if (options->preamble) {
        settings->preamble = limn_relative_path(arena, folder, options->preamble);
    }
    if (options->include_folder) {
        const char *inside = limn_join_path(arena, options->include_folder, "");
        settings->include_folder = inside ? limn_relative_path(arena, folder, inside) : NULL;
    }
    return settings->folder && settings->version && !options->preamble == !settings->preamble &&
           !options->include_folder == !settings->include_folder;
}

static bool is_known(const limn_sources *sources, const char *path, size_t *index) {
    for (*index = 0; *index < sources->files.count; ++*index) {
        if (strcmp(sources->files.items[*index].input.path, path) == 0) {
            return true;
        }
    }
    return false;
}

static lookup add_file(limn_sources *sources, const char *path, const char *shown, const char *text) {
    if (sources->files.count == MAX_FILES) {
        SDL_SetError("%s: it includes more than %d files", sources->files.items[0].shown, MAX_FILES);
        return LOOKUP_FAILED;
    }
    limn_source_file *file = text ? LIMN_ARRAY_PUSH(&sources->files) : NULL;
    if (!file) {
        return LOOKUP_FAILED;
    }
    *file = (limn_source_file){.input = {path, limn_digest_of(text, strlen(text))}, .shown = shown, .text = text};
    return LOOKUP_FOUND;
}

static lookup open_file(const gathering *g, const char *base, const char *name, bool required, size_t *index) {
    limn_sources *sources = g->sources;
    const char *joined = limn_join_path(&sources->arena, base, name);
    const char *path = joined ? limn_tidy_path(&sources->arena, joined) : NULL;
    if (path && is_known(sources, path, index)) {
        return LOOKUP_FOUND;
    }
    const char *shown = path ? limn_join_path(&sources->arena, g->settings->folder, path) : NULL;
    if (!shown || (sources->observer && !sources->observer(sources->observer_user, shown))) {
        return LOOKUP_FAILED;
    }
    SDL_PathInfo info;
    if (!required && (!SDL_GetPathInfo(shown, &info) || info.type != SDL_PATHTYPE_FILE)) {
        return LOOKUP_ABSENT;
    }
    return add_file(sources, path, shown, limn_read_text(&sources->arena, shown));
}

static lookup open_supplied(limn_sources *sources, const char *name, size_t *index) {
    for (const limn_supplied_file *file = limn_supplied_files; file->name; file++) {
        if (strcmp(file->name, name) != 0) {
            continue;
        }
        const char *path = limn_arena_printf(&sources->arena, "<%s>", name);
        if (!path) {
            return LOOKUP_FAILED;
        }
        return is_known(sources, path, index)
                   ? LOOKUP_FOUND
                   : add_file(sources, path, path, limn_clean_text(&sources->arena, file->text, strlen(file->text)));
    }
    return LOOKUP_ABSENT;
}

static lookup open_include(const gathering *g, const char *includer, const char *name, size_t *index) {
    limn_arena *arena = &g->sources->arena;
    if (limn_after_prefix(includer, "<limn/")) {
        const char *supplied =
            limn_after_prefix(name, "limn/") ? name : limn_arena_printf(arena, "limn/%s", limn_file_name(name));
        return supplied ? open_supplied(g->sources, supplied, index) : LOOKUP_FAILED;
    }
    const char *bases[] = {limn_parent_path(arena, includer), "", g->settings->include_folder};
    lookup result = bases[0] ? LOOKUP_ABSENT : LOOKUP_FAILED;
    for (size_t i = 0; i < SDL_arraysize(bases) && bases[i] && result == LOOKUP_ABSENT; i++) {
        result = open_file(g, bases[i], name, false, index);
    }
    return result == LOOKUP_ABSENT ? open_supplied(g->sources, name, index) : result;
}

// Each rewrite_ function takes the text after a directive's word, writes what replaces the directive, and returns
// where copying goes on, or NULL on failure. None adds or removes a line, so line numbers stay true.
static const char *rewrite_include(const gathering *g, size_t includer, const char *text, limn_string *out) {
    const char closer = *text == '<' ? '>' : '"';
    const size_t length = *text == '<' || *text == '"' ? strcspn(text + 1, closer == '>' ? ">\n" : "\"\n") : 0;
    if (length == 0 || text[1 + length] != closer) {
        limn_string_printf(out, "#error an include takes a file name in quotes or angle brackets: ");
        return text;
    }
    const char *name = limn_arena_printf(&g->sources->arena, "%.*s", (int)length, text + 1);
    size_t index;
    const lookup result =
        name ? open_include(g, g->sources->files.items[includer].input.path, name, &index) : LOOKUP_FAILED;
    if (result == LOOKUP_FOUND) {
        g->sources->files.items[index].revisited |= index <= includer;
        limn_string_printf(out, "#include " COPY_NAME, index);
    } else if (result == LOOKUP_ABSENT) {
        limn_string_printf(out, "#error cannot find the include \"%s\"", name);
    }
    return result == LOOKUP_FAILED ? NULL : text + length + 2;
}

// #version must come before the preamble, so it moves to the root.
static const char *rewrite_version(gathering *g, size_t index, const char *text) {
    const size_t length = strcspn(text, "/\n");
    if (index == 0) {
        g->version = limn_arena_printf(&g->sources->arena, "%.*s", (int)length, text);
    }
    return g->version ? text + length : NULL;
}

static const char *after_word(const char *text, const char *word) {
    const char *rest = limn_after_prefix(text, word);
    return rest && !limn_is_name_character(*rest) ? skip_blanks(rest) : NULL;
}

static const char *rewrite_directive(gathering *g, size_t index, const char *hash, limn_string *out, bool *once) {
    const char *word = skip_blanks(hash + 1);
    const char *include = after_word(word, "include");
    const char *version = after_word(word, "version");
    const char *pragma = after_word(word, "pragma");
    if (include) {
        return rewrite_include(g, index, include, out);
    }
    if (version && g->sources->name.language == LIMN_LANGUAGE_GLSL) {
        return rewrite_version(g, index, version);
    }
    if (pragma && after_word(pragma, "once")) {
        *once = true;
        return after_word(pragma, "once");
    }
    limn_string_add(out, "#", 1);
    return hash + 1;
}

// The end of the comment, string or single character that starts at `text`.
static const char *skip_token(const char *text) {
    if (text[0] == '/' && text[1] == '*') {
        for (text += 2; *text && !(text[0] == '*' && text[1] == '/'); text++) {
        }
        return *text ? text + 2 : text;
    }
    if (text[0] == '/' && text[1] == '/') {
        for (; *text && (*text != '\n' || text[-1] == '\\'); text++) {
        }
        return text;
    }
    if (text[0] == '"') {
        text += 1 + strcspn(text + 1, "\"\n");
        return text + (*text == '"');
    }
    return text + (text[0] == '\\' && text[1] == '\n' ? 2 : 1);
}

static bool rewrite_file(gathering *g, size_t index) {
    limn_arena *arena = &g->sources->arena;
    limn_string out = {0};
    bool at_line_start = true, once = false;
    const char *text = g->sources->files.items[index].text;
    const char *copied = text;
    while (text && *text) {
        if (*text == '#' && at_line_start) {
            limn_string_add(&out, copied, (size_t)(text - copied));
            text = copied = rewrite_directive(g, index, text, &out, &once);
            at_line_start = false;
        } else {
            const bool blank = *text == ' ' || *text == '\t' || (text[0] == '/' && text[1] == '*');
            at_line_start = *text == '\n' || (at_line_start && blank);
            text = skip_token(text);
        }
    }
    limn_string_printf(&out, "%s\n", text ? copied : "");
    const char *copy = limn_string_finish(&out, arena);
    g->sources->files.items[index].once = once;
    g->sources->files.items[index].text = copy;
    return text && copy;
}

bool limn_gather_sources(limn_sources *sources, const limn_shader_settings *settings, const char *file) {
    gathering g = {sources, settings, settings->version};
    size_t own, types = 0, preamble = 0;
    if (!limn_parse_source_name(&sources->arena, file, LIMN_FRAGMENT_UNLESS_NAMED, &sources->name) ||
        open_file(&g, "", file, true, &own) != LOOKUP_FOUND) {
        return false;
    }
    if (settings->preamble && (open_supplied(sources, "limn/shader_types.h", &types) != LOOKUP_FOUND ||
                               open_file(&g, "", settings->preamble, true, &preamble) != LOOKUP_FOUND)) {
        return false;
    }
    for (size_t i = 0; i < sources->files.count; i++) {
        if (!rewrite_file(&g, i)) {
            return false;
        }
    }

    limn_string root = {0};
    if (sources->name.language == LIMN_LANGUAGE_GLSL) {
        limn_string_printf(&root,
                           "#version %s\n#extension GL_GOOGLE_include_directive : require\n"
                           "#extension GL_EXT_samplerless_texture_functions : enable\n#define LIMN_GLSL 1\n",
                           g.version);
    } else {
        limn_string_printf(&root, "#define LIMN_HLSL 1\n");
    }
    if (settings->preamble) {
        limn_string_printf(&root, "#include " COPY_NAME "\n#include " COPY_NAME "\n", types, preamble);
    }
    limn_string_printf(&root, "#include " COPY_NAME "\n", own);
    sources->root = limn_string_finish(&root, &sources->arena);
    return sources->root != NULL;
}

static bool is_word_at(const char *text, const char *at, const char *word) {
    const char *rest = limn_after_prefix(at, word);
    return rest && !limn_is_name_character(*rest) && (at == text || !limn_is_name_character(at[-1]));
}

// The first line that has `name` as a word outside comments, and a binding too if `bound` is set; or zero.
static uint32_t find_line(const char *text, const char *name, bool bound) {
    uint32_t line = 1;
    bool has_name = false, has_binding = !bound;
    for (const char *at = text; *at;) {
        has_name = has_name || is_word_at(text, at, name);
        has_binding = has_binding || is_word_at(text, at, "register") || is_word_at(text, at, "layout");
        if (has_name && has_binding) {
            return line;
        }
        for (const char *end = skip_token(at); at < end; at++) {
            if (*at == '\n') {
                line++;
                has_name = false;
                has_binding = !bound;
            }
        }
    }
    return 0;
}

bool limn_locate_error(const limn_sources *sources, const char *name) {
    // SPIR-V keeps no lines without paths, so the declaration is looked for in the text.
    for (int bound = 1; name && *name && bound >= 0; bound--) {
        for (size_t i = 0; i < sources->files.count; i++) {
            const uint32_t line = find_line(sources->files.items[i].text, name, bound);
            if (line) {
                return limn_prefix_error("%s:%u", sources->files.items[i].shown, line);
            }
        }
    }
    return limn_prefix_error("%s", sources->files.items[0].shown);
}

void limn_free_sources(limn_sources *sources) {
    LIMN_ARRAY_FREE(&sources->files);
    limn_arena_free(&sources->arena);
}
