#include "shader/names.h"

#include "base/error.h"
#include "base/platform.h"

#include <SDL3/SDL.h>
#include <string.h>

const char *const limn_stage_extensions[] = {"vert", "frag", "comp"};
const char *const limn_stage_words[] = {"vertex", "fragment", "compute"};
const char *const limn_format_extensions[] = {"spv", "dxil", "msl"};
const char *const limn_format_entries[] = {"main", "main", "main0"};

// Takes ".extension" off the first *length characters of `file`, if they end so.
static bool strip_extension(const char *file, size_t *length, const char *extension) {
    const size_t size = strlen(extension);
    if (*length <= size + 1 || file[*length - size - 1] != '.' ||
        SDL_strncasecmp(file + *length - size, extension, size) != 0) {
        return false;
    }
    *length -= size + 1;
    return true;
}

typedef enum name_kind { NOT_A_SOURCE, UNSUPPORTED_STAGE, SOURCE } name_kind;

static name_kind classify(const char *file, limn_source_name *name, size_t *stem_length) {
    *stem_length = strlen(file);
    name->language = strip_extension(file, stem_length, "hlsl") ? LIMN_LANGUAGE_HLSL : LIMN_LANGUAGE_GLSL;
    if (name->language == LIMN_LANGUAGE_GLSL) {
        strip_extension(file, stem_length, "glsl");
    }
    for (int stage = 0; stage < LIMN_STAGE_COUNT; stage++) {
        if (strip_extension(file, stem_length, limn_stage_extensions[stage])) {
            name->stage = (limn_stage)stage;
            return SOURCE;
        }
    }
    const bool unsupported = strip_extension(file, stem_length, "geom") || strip_extension(file, stem_length, "tesc") ||
                             strip_extension(file, stem_length, "tese");
    return unsupported ? UNSUPPORTED_STAGE : NOT_A_SOURCE;
}

bool limn_parse_source_name(limn_arena *arena, const char *file, limn_naming naming, limn_source_name *name) {
    const char *base = limn_file_name(file);
    size_t stem_length;
    switch (classify(base, name, &stem_length)) {
    case NOT_A_SOURCE:
        if (naming == LIMN_FRAGMENT_UNLESS_NAMED) {
            name->stage = LIMN_FRAGMENT;
            break;
        }
        return SDL_SetError("%s: the name must end in .vert, .frag or .comp, followed by .hlsl for HLSL", file);
    case UNSUPPORTED_STAGE:
        return SDL_SetError("%s: SDL_GPU has no such stage: it has no geometry or tessellation shaders, only vertex, "
                            "fragment and compute",
                            file);
    case SOURCE:
        break;
    }
    name->file = limn_arena_string(arena, file);
    name->shader = limn_arena_printf(arena, "%.*s.%s", (int)stem_length, base, limn_stage_extensions[name->stage]);
    return name->file && name->shader;
}

typedef struct listing {
    limn_arena *arena;
    LIMN_ARRAY(limn_source_name) names;
} listing;

static SDL_EnumerationResult list_file(void *user, const char *folder, const char *file) {
    listing *list = user;
    limn_source_name name;
    size_t stem_length;
    // Hidden files are editors' locks and other systems' metadata.
    if (file[0] == '.' || classify(file, &name, &stem_length) == NOT_A_SOURCE) {
        return SDL_ENUM_CONTINUE;
    }
    const char *path = limn_join_path(list->arena, folder, file);
    if (!path || !limn_parse_source_name(list->arena, path, LIMN_STAGE_IS_NAMED, &name) ||
        !LIMN_ARRAY_RESERVE(&list->names, list->names.count + 1)) {
        return SDL_ENUM_FAILURE;
    }
    name.file = limn_file_name(name.file);
    list->names.items[list->names.count++] = name;
    return SDL_ENUM_CONTINUE;
}

static int compare_names(const void *a, const void *b) {
    const limn_source_name *left = a, *right = b;
    const int order = strcmp(left->shader, right->shader);
    return order ? order : strcmp(left->file, right->file);
}

bool limn_list_sources(limn_arena *arena, const char *folder, limn_source_list *list) {
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(folder, &info) || info.type != SDL_PATHTYPE_DIRECTORY) {
        return SDL_SetError("%s: there is no such folder", folder);
    }
    listing found = {.arena = arena};
    const bool listed = SDL_EnumerateDirectory(folder, list_file, &found);
    list->count = found.names.count;
    list->names = listed ? limn_arena_copy(arena, found.names.items, list->count, sizeof *list->names) : NULL;
    LIMN_ARRAY_FREE(&found.names);
    if (!list->names) {
        return false;
    }
    SDL_qsort(list->names, list->count, sizeof *list->names, compare_names);
    for (size_t i = 1; i < list->count; i++) {
        const limn_source_name *pair = &list->names[i - 1];
        if (strcmp(pair[0].shader, pair[1].shader) == 0) {
            return SDL_SetError("%s: %s and %s would both be the shader %s; rename one", folder, pair[0].file,
                                pair[1].file, pair[0].shader);
        }
    }
    return true;
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (SDL_isalpha(path[0]) && path[1] == ':' && is_separator(path[2]));
}

char *limn_join_path(limn_arena *arena, const char *folder, const char *path) {
    if (!*folder || is_absolute(path)) {
        return limn_arena_string(arena, path);
    }
    return limn_arena_printf(arena, "%s%s%s", folder, is_separator(folder[strlen(folder) - 1]) ? "" : "/", path);
}

char *limn_tidy_path(limn_arena *arena, const char *path) {
    char *tidy = limn_arena_alloc(arena, strlen(path) + 2, 1);
    if (!tidy) {
        return NULL;
    }
    size_t length = 0;
    for (; is_separator(*path); path++) {
        tidy[length++] = '/';
    }
    const size_t root = length;
    size_t removable = 0; // how many of the steps so far ".." can take back
    while (*path) {
        const size_t step = strcspn(path, "/\\");
        const bool up = step == 2 && path[0] == '.' && path[1] == '.';
        if (up && removable) {
            removable--;
            do {
                length--;
            } while (length > root && tidy[length - 1] != '/');
        } else if (step > 1 || (step == 1 && path[0] != '.')) {
            memcpy(tidy + length, path, step);
            length += step;
            tidy[length++] = '/';
            removable += !up;
        }
        path += step + (path[step] != '\0');
    }
    tidy[length > root ? length - 1 : length] = '\0';
    return tidy;
}

char *limn_parent_path(limn_arena *arena, const char *path) {
    return limn_arena_printf(arena, "%.*s", (int)(limn_file_name(path) - path), path);
}

// Absolute, tidy and ending in a slash.
static char *real_folder(limn_arena *arena, const char *folder) {
    char *real = limn_real_path(*folder ? folder : ".");
    if (!real) {
        limn_prefix_error("cannot find the folder %s", folder);
        return NULL;
    }
    const char *tidy = limn_tidy_path(arena, real);
    SDL_free(real);
    return tidy ? limn_join_path(arena, tidy, "") : NULL;
}

char *limn_relative_path(limn_arena *arena, const char *folder, const char *path) {
    const char *parent = limn_parent_path(arena, path);
    const char *from = parent ? real_folder(arena, folder) : NULL;
    const char *to = from ? real_folder(arena, parent) : NULL;
    if (!to) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    limn_string way = {0};
    // Folders on two drives share nothing, and no relative path joins them.
    for (const char *c = from + shared; shared && *c; c++) {
        limn_string_add(&way, "../", *c == '/' ? 3 : 0);
    }
    limn_string_printf(&way, "%s%s", to + shared, limn_file_name(path));
    const char *relative = limn_string_finish(&way, arena);
    return relative ? limn_tidy_path(arena, relative) : NULL;
}

char *limn_bytecode_path(limn_arena *arena, const char *folder, const char *shader, limn_bytecode_format format) {
    const char *file = limn_arena_printf(arena, "compiled/%s.%s", shader, limn_format_extensions[format]);
    return file ? limn_join_path(arena, folder, file) : NULL;
}
