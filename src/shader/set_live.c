#include "shader/set.h"

#include <SDL3/SDL.h>

static const limn_watched_shader *open_shader(void *watcher, const char *file, limn_stage stage) {
    return limn_watch_shader(watcher, file, LIMN_STAGE_IS_NAMED, stage);
}

static bool collect(void *watcher, bool wait) {
    return limn_collect_shaders(watcher, wait);
}

static void destroy(void *watcher) {
    limn_destroy_watcher(watcher);
}

limn_shader_set *limn_create_shader_set(limn_context *ctx, const limn_shader_set_desc *desc) {
    if (!ctx) {
        SDL_InvalidParamError("ctx");
        return NULL;
    }
    limn_shader_set_desc d = desc ? *desc : (limn_shader_set_desc){0};
    d.options.formats |= 1u << limn_device_format(ctx);
    limn_watcher *watcher = limn_create_watcher(d.folder ? d.folder : "", &d.options, d.poll_ms);
    return watcher ? limn_create_fed_set(ctx, &(limn_shader_feed){watcher, open_shader, collect, destroy}) : NULL;
}
