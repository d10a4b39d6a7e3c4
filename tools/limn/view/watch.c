#include "view/watch.h"

#include <SDL3/SDL.h>

// A missing file counts as an empty one from the dawn of time.
static bool look(watched_file *file) {
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(file->path, &info)) {
        info = (SDL_PathInfo){0};
    }
    const bool changed = info.modify_time != file->modified || info.size != file->size;
    file->modified = info.modify_time;
    file->size = info.size;
    return changed;
}

bool watch_add(watch *self, const char *path, const watch *before) {
    const size_t place = self->files.count;
    watched_file file = {.path = SDL_strdup(path)};
    if (!file.path || !LIMN_ARRAY_RESERVE(&self->files, place + 1)) {
        SDL_free(file.path);
        return false;
    }
    if (before && place < before->files.count && SDL_strcmp(before->files.items[place].path, path) == 0) {
        file.modified = before->files.items[place].modified;
        file.size = before->files.items[place].size;
    } else {
        look(&file);
    }
    self->files.items[self->files.count++] = file;
    return true;
}

bool watch_poll(watch *self) {
    const bool was_changing = self->changed;
    self->changed = false;
    for (size_t i = 0; i < self->files.count; i++) {
        self->changed |= look(&self->files.items[i]);
    }
    return was_changing && !self->changed;
}

void watch_clear(watch *self) {
    for (size_t i = 0; i < self->files.count; i++) {
        SDL_free(self->files.items[i].path);
    }
    LIMN_ARRAY_FREE(&self->files);
    self->changed = false;
}
