// Reads and decodes one model or environment at a time, off the main thread.
#ifndef LIMN_VIEW_LOADER_H
#define LIMN_VIEW_LOADER_H

#include "background.h"

#include <SDL3/SDL_atomic.h>
#include <limn/image.h>
#include <limn/model.h>

enum { LOADER_FULL = 200 }; // steps of progress

typedef struct loader {
    limn_context *ctx; // is asked for a frame as the work moves on
    const char *root;
    bool is_environment;

    bool busy;
    char *path; // NULL for the sample
    uint64_t started_ns;
    background task;
    SDL_AtomicInt progress, cancelled, done;
    bool has_next; // a later request waits for this one to give up
    char *next_path;

    // The result, which the caller may take.
    limn_prepared_model *model;
    limn_hdr_image sky; // with three floats to a pixel
} loader;

// Takes the place of any earlier request, without waiting for it.
bool loader_request(loader *self, const char *path);

typedef enum loader_outcome { LOADER_NOTHING, LOADER_LOADED, LOADER_FAILED } loader_outcome;

// Each outcome is given once; a failure sets the error. `path` and the result last until the next request.
loader_outcome loader_collect(loader *self, bool wait);

void loader_close(loader *self);

#endif
