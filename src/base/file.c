#include "base/file.h"

#include "base/error.h"
#include "base/platform.h"

#include <SDL3/SDL.h>

bool limn_save_file(const char *path, const void *data, size_t size) {
    SDL_IOStream *file = SDL_IOFromFile(path, "wb");
    const bool written = file && SDL_WriteIO(file, data, size) == size;
    return file && SDL_CloseIO(file) && written;
}

// Beside `path`, with a name that is cut so that the suffix fits however long it was.
static char *partial_path(const char *path) {
    const char *name = path + SDL_strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    char stem[200], *partial;
    SDL_utf8strlcpy(stem, name, sizeof stem);
    const uint64_t stamp = SDL_GetPerformanceCounter();
    return SDL_asprintf(&partial, "%.*s%s.%" SDL_PRIx64 ".part", (int)(name - path), path, stem, stamp) < 0 ? NULL
                                                                                                            : partial;
}

static bool replace_file(const char *path, const void *data, size_t size) {
    char *partial = partial_path(path);
    if (!partial) {
        return false;
    }
    const bool written =
        limn_create_file_like(partial, path) && limn_save_file(partial, data, size) && SDL_RenamePath(partial, path);
    if (!written) {
        // SDL's message may name the temporary file, which means nothing to the user; the cause is its last part.
        const char *last_part = SDL_strrchr(SDL_GetError(), ':');
        char cause[256];
        SDL_utf8strlcpy(cause, last_part && last_part[1] ? last_part + 2 : SDL_GetError(), sizeof cause);
        SDL_RemovePath(partial);
        SDL_SetError("%s", cause);
    }
    SDL_free(partial);
    return written;
}

bool limn_write_file(const char *path, const void *data, size_t size) {
    SDL_PathInfo info;
    bool written;
    if (!SDL_GetPathInfo(path, &info)) {
        written = replace_file(path, data, size);
    } else if (info.type == SDL_PATHTYPE_DIRECTORY) {
        written = SDL_SetError("it is a folder");
    } else if (info.type == SDL_PATHTYPE_FILE) {
        char *real = limn_real_path(path);
        written = real && replace_file(real, data, size);
        SDL_free(real);
    } else {
        written = limn_save_file(path, data, size);
    }
    return written || limn_prefix_error("cannot write %s", path);
}
