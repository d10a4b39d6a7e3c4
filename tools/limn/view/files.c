// Opening models and environments, and opening them again when they change.
#include "view/viewer.h"

#include "base/error.h"
#include "paths.h"

#include <SDL3/SDL.h>

// `path` may belong to the watch.
static void request(viewer *self, loader *loads, watch *files, const char *path) {
    watch fresh = {0};
    if ((path && !watch_add(&fresh, path, NULL)) || !loader_request(loads, path)) {
        viewer_show_error(self);
    }
    watch_clear(files);
    *files = fresh;
    limn_request_redraw(self->ctx);
}

void viewer_open_environment(viewer *self, const char *path) {
    request(self, &self->environment_loader, &self->environment_file, path);
}

void viewer_open(viewer *self, const char *path) {
    if (path && SDL_strcasecmp(path_extension(path), ".hdr") == 0) {
        viewer_open_environment(self, path);
    } else {
        request(self, &self->model_loader, &self->tried_files, path);
    }
}

// The dialog may answer on another thread, and after the viewer has gone, so it leaves its answer here.
static void *chosen_path;
static SDL_AtomicInt dialog_failed;

static void SDLCALL receive_choice(void *user, const char *const *paths, int filter) {
    (void)user;
    (void)filter;
    SDL_SetAtomicInt(&dialog_failed, !paths);
    SDL_free(SDL_SetAtomicPointer(&chosen_path, paths && *paths ? SDL_strdup(*paths) : NULL));
}

void viewer_choose_file(viewer *self) {
    static const SDL_DialogFileFilter filters[] = {{"Models and environments", "glb;gltf;hdr"}, {"All files", "*"}};
    SDL_ShowOpenFileDialog(receive_choice, NULL, limn_window(self->ctx), filters, SDL_arraysize(filters), NULL, false);
}

void viewer_open_chosen(viewer *self) {
    char *path = SDL_SetAtomicPointer(&chosen_path, NULL);
    if (path) {
        viewer_open(self, path);
    } else if (SDL_SetAtomicInt(&dialog_failed, 0)) {
        viewer_notify(self, "The system's file dialog did not open: drop a file on the window instead");
    }
    SDL_free(path);
}

static bool watch_model(viewer *self) {
    const stage *shown = &self->stage;
    watch files = {0};
    bool watching = !shown->path || watch_add(&files, shown->path, &self->tried_files);
    for (uint32_t i = 1; watching && shown->path && i < shown->gltf->file_count; i++) {
        watching = watch_add(&files, shown->gltf->files[i], &self->shown_files);
    }
    watch_clear(&self->shown_files);
    watch_clear(&self->tried_files);
    self->shown_files = files;
    return watching;
}

static bool take_model(viewer *self) {
    loader *loads = &self->model_loader;
    const limn_model model = limn_upload_model(self->ctx, loads->model);
    loads->model = NULL;
    if (!model.id) {
        return false;
    }
    if (!stage_show(self, model, loads->path)) {
        return limn_prefix_error("%s", loads->path ? loads->path : "the sample");
    }
    self->stage.load_seconds = (double)(SDL_GetTicksNS() - loads->started_ns) / SDL_NS_PER_SECOND;
    if (limn_describe_model(self->ctx, model).missing_images) {
        viewer_notify(self, "Shown without its KTX2 images, for which the transcoder is missing");
    }
    if (limn_window(self->ctx)) {
        char title[320];
        SDL_utf8strlcpy(title, stage_name(&self->stage), 256);
        SDL_strlcat(title, " - Limn", sizeof title);
        SDL_SetWindowTitle(limn_window(self->ctx), title);
    }
    return watch_model(self);
}

static bool take_environment(viewer *self) {
    loader *loads = &self->environment_loader;
    const limn_environment environment = limn_load_environment(
        self->ctx,
        &(limn_environment_desc){.pixels = loads->sky.pixels, .width = loads->sky.width, .height = loads->sky.height});
    limn_free_hdr_image(&loads->sky);
    if (!environment.id) {
        return limn_prefix_error("%s", loads->path);
    }
    if (self->environment.id) {
        limn_destroy_environment(self->ctx, self->environment);
    } else if (self->settings[SETTING_BACKGROUND] < BACKGROUND_BLURRED) {
        self->settings[SETTING_BACKGROUND] = BACKGROUND_BLURRED;
    }
    self->environment = environment;
    viewer_notify(self, "Lit by %s", path_name(loads->path));
    return true;
}

static void collect(viewer *self, loader *loads, bool (*take)(viewer *self), bool wait) {
    const loader_outcome outcome = loader_collect(loads, wait);
    if (outcome == LOADER_LOADED && take(self)) {
        // An error about the other kind of file still stands.
        self->error[0] = self->failed_loader == loads || !self->failed_loader ? '\0' : self->error[0];
    } else if (outcome != LOADER_NOTHING) {
        viewer_show_error(self);
        self->failed_loader = loads;
    }
}

void viewer_collect_loads(viewer *self, bool wait) {
    collect(self, &self->environment_loader, take_environment, wait);
    collect(self, &self->model_loader, take_model, wait);
}

void viewer_reload_changed(viewer *self) {
    if (!self->environment_loader.busy && watch_poll(&self->environment_file)) {
        viewer_open_environment(self, self->environment_file.files.items[0].path);
    }
    if (self->model_loader.busy) {
        return;
    }
    const bool tried_changed = watch_poll(&self->tried_files), shown_changed = watch_poll(&self->shown_files);
    if (tried_changed || shown_changed) {
        viewer_open(self, (tried_changed ? &self->tried_files : &self->shown_files)->files.items[0].path);
    }
}

void viewer_close_files(viewer *self) {
    loader_close(&self->model_loader);
    loader_close(&self->environment_loader);
    watch_clear(&self->shown_files);
    watch_clear(&self->tried_files);
    watch_clear(&self->environment_file);
}
