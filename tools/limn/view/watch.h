// Notices when any of the files that something was loaded from changes.
#ifndef LIMN_VIEW_WATCH_H
#define LIMN_VIEW_WATCH_H

#include "base/array.h"

#include <SDL3/SDL_filesystem.h>

typedef struct watched_file {
    char *path;
    SDL_Time modified;
    uint64_t size;
} watched_file;

// A zeroed one watches nothing. Its first file is the one to load again.
typedef struct watch {
    LIMN_ARRAY(watched_file) files;
    bool changed;
} watch;

// Notes how the file is now. If `before`, which may be NULL, has the file in the same place, its note is kept instead,
// so that a change during a load is not missed.
bool watch_add(watch *self, const char *path, const watch *before);

// True once a change has been followed by a look that saw none: an exporter has then finished writing.
bool watch_poll(watch *self);

void watch_clear(watch *self);

#endif
