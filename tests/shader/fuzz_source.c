// Any text as a source, as a path, and as the HLSL whose signature is rewritten.
#include "base/platform.h"
#include "shader/cross.h"
#include "shader/sources.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

static char *folder;

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

// Includes may not leave the fuzzer's own folder.
static bool is_inside(void *user, const char *path) {
    (void)user;
    return limn_after_prefix(path, folder) && !strstr(path, "..");
}

static void try_as_source(limn_arena *arena, const char *text) {
    const char *path = limn_join_path(arena, folder, "a.frag");
    SDL_SaveFile(path, text, strlen(text));
    const char *saved = limn_read_text(arena, path);
    limn_sources sources = {.observer = is_inside};
    if (limn_gather_sources(&sources, &(limn_shader_settings){.folder = folder, .version = "450"}, "a.frag")) {
        if (count_lines(sources.files.items[0].text) != count_lines(saved) + 1) {
            abort();
        }
        limn_locate_error(&sources, "name");
    }
    limn_free_sources(&sources);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    folder = folder ? folder : limn_create_temporary_folder();
    limn_arena arena = {0};
    const char *clean = limn_clean_text(&arena, (const char *)data, size);
    char *text = clean ? SDL_strdup(clean) : NULL; // outside the arena, where a sanitizer sees its ends
    if (text) {
        try_as_source(&arena, text);
        const char *tidy = limn_tidy_path(&arena, text);
        if (strcmp(tidy, limn_tidy_path(&arena, tidy)) != 0) {
            abort();
        }
        limn_source_name name;
        limn_parse_source_name(&arena, text, &name);
        limn_fix_signature(&arena, text, &(limn_shader){.stage = size % 2 ? LIMN_VERTEX : LIMN_FRAGMENT});
    }
    SDL_free(text);
    limn_arena_free(&arena);
    return 0;
}
