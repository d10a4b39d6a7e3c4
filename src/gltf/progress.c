// Progress and cancelling. The caller's function only ever runs on the loading thread.
#include "gltf/loader.h"

bool limn_gltf_report(gltf_loader *loader, float fraction) {
    loader->progress = SDL_max(loader->progress, fraction);
    if (loader->options.progress && !loader->cancelled) {
        loader->cancelled = !loader->options.progress(loader->options.user, loader->progress);
    }
    return !loader->cancelled || SDL_SetError("cancelled");
}

typedef struct reported_loop {
    gltf_loader *loader;
    SDL_ThreadID loading_thread;
    limn_task task;
    void *user;
    float start, step;
} reported_loop;

static bool run_and_report(void *user, size_t index) {
    const reported_loop *loop = user;
    if (SDL_GetCurrentThreadID() == loop->loading_thread &&
        !limn_gltf_report(loop->loader, loop->start + loop->step * (float)index)) {
        return false;
    }
    return loop->task(loop->user, index);
}

bool limn_gltf_run(gltf_loader *loader, size_t count, limn_task task, void *user, float fraction) {
    if (!loader->options.progress || count == 0) {
        return limn_parallel_for(count, task, user);
    }
    const float step = (fraction - loader->progress) / (float)count;
    reported_loop loop = {loader, SDL_GetCurrentThreadID(), task, user, loader->progress, step};
    return limn_parallel_for(count, run_and_report, &loop);
}
