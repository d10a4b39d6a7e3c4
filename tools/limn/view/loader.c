#include "view/loader.h"

#include "sample/sample.h"

#include <SDL3/SDL.h>
#include <limn/app.h>

static bool report_progress(void *user, float fraction) {
    loader *self = user;
    const int progress = (int)(fraction * LOADER_FULL);
    if (SDL_SetAtomicInt(&self->progress, progress) != progress) {
        limn_request_redraw(self->ctx);
    }
    return !SDL_GetAtomicInt(&self->cancelled);
}

static bool load_model(loader *self) {
    // A person chose this file, so it may reach for its neighbours' textures, unless they also chose a root.
    limn_model_desc desc = {
        .path = self->path,
        .options = {
            .root = self->root, .allow_parent_folders = !self->root, .progress = report_progress, .user = self}};
    void *sample = self->path ? NULL : sample_generate(&desc.size);
    desc.bytes = sample;
    self->model = self->path || sample ? limn_prepare_model(&desc) : NULL;
    SDL_free(sample);
    return self->model != NULL;
}

static bool load_environment(loader *self) {
    if (!limn_load_hdr_image(self->path, NULL, &self->sky)) {
        return false;
    }
    float *pixels = self->sky.pixels;
    for (size_t i = 0; i < (size_t)self->sky.width * self->sky.height * 3; i++) {
        pixels[i] = pixels[i + i / 3];
    }
    return true;
}

static bool load(void *user) {
    loader *self = user;
    const bool loaded = self->is_environment ? load_environment(self) : load_model(self);
    SDL_SetAtomicInt(&self->done, 1);
    limn_request_redraw(self->ctx);
    return loaded;
}

static void drop_result(loader *self) {
    limn_free_prepared_model(self->model);
    limn_free_hdr_image(&self->sky);
    SDL_free(self->path);
    self->model = NULL;
    self->path = NULL;
}

static void start_next(loader *self) {
    drop_result(self);
    self->path = self->next_path;
    self->next_path = NULL;
    self->has_next = false;
    self->busy = true;
    self->started_ns = SDL_GetTicksNS();
    SDL_SetAtomicInt(&self->progress, 0);
    SDL_SetAtomicInt(&self->cancelled, 0);
    SDL_SetAtomicInt(&self->done, 0);
    background_start(&self->task, load, self);
}

bool loader_request(loader *self, const char *path) {
    char *copy = path ? SDL_strdup(path) : NULL;
    if (path && !copy) {
        return false;
    }
    SDL_free(self->next_path);
    self->next_path = copy;
    self->has_next = true;
    SDL_SetAtomicInt(&self->cancelled, 1);
    if (!self->busy) {
        start_next(self);
    }
    return true;
}

loader_outcome loader_collect(loader *self, bool wait) {
    while (self->busy && (wait || SDL_GetAtomicInt(&self->done))) {
        const bool loaded = background_finish(&self->task);
        self->busy = false;
        if (!self->has_next) {
            return loaded ? LOADER_LOADED : LOADER_FAILED;
        }
        start_next(self);
    }
    return LOADER_NOTHING;
}

void loader_close(loader *self) {
    SDL_SetAtomicInt(&self->cancelled, 1);
    background_finish(&self->task);
    drop_result(self);
    SDL_free(self->next_path);
}
