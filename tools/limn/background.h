// One call on a thread of its own, whose result and error are collected later.
#ifndef LIMN_BACKGROUND_H
#define LIMN_BACKGROUND_H

#include <SDL3/SDL_thread.h>
#include <limn/base.h>

// A zeroed one is idle. It must not move while it runs.
typedef struct background {
    SDL_Thread *thread;
    bool (*work)(void *user);
    void *user;
    bool failed;
    char error[1024];
} background;

// If no thread can be started, the work is done before this returns.
void background_start(background *task, bool (*work)(void *user), void *user);

// Waits, and returns what the work did, with its error. True for an idle one.
bool background_finish(background *task);

#endif
