#include "background.h"

#include <SDL3/SDL.h>

static int SDLCALL run(void *user) {
    background *task = user;
    if (!task->work(task->user)) {
        task->failed = true;
        SDL_utf8strlcpy(task->error, SDL_GetError(), sizeof task->error);
    }
    return 0;
}

void background_start(background *task, bool (*work)(void *user), void *user) {
    *task = (background){.work = work, .user = user};
    task->thread = SDL_CreateThread(run, "limn background", task);
    if (!task->thread) {
        run(task);
    }
}

bool background_finish(background *task) {
    SDL_WaitThread(task->thread, NULL);
    const bool failed = task->failed;
    task->thread = NULL;
    task->failed = false;
    return !failed || SDL_SetError("%s", task->error);
}
