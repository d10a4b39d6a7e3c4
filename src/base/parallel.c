#include "base/parallel.h"

#include <SDL3/SDL.h>

enum { MAX_THREADS = 16 };

typedef struct loop {
    struct loop *next;
    limn_task task;
    void *user;
    size_t count, started, running;
    size_t failed_index; // `count` while none has failed
    char error[1024];
} loop;

// Lives as long as the process. The mutex guards it and every listed loop.
static struct {
    SDL_InitState init;
    SDL_Mutex *mutex;
    SDL_Condition *work_arrived, *task_ended;
    loop *loops; // those with tasks not yet started
    uint32_t worker_count;
} crew;

static void unlist(const loop *job) {
    for (loop **link = &crew.loops; *link; link = &(*link)->next) {
        if (*link == job) {
            *link = job->next;
            return;
        }
    }
}

// Called with the mutex held, which it releases while the task runs.
static void run_next_task(loop *job) {
    const size_t index = job->started++;
    job->running++;
    if (job->started == job->count) {
        unlist(job);
    }
    SDL_UnlockMutex(crew.mutex);
    const bool done = job->task(job->user, index);
    SDL_LockMutex(crew.mutex);
    if (!done && index < job->failed_index) {
        job->failed_index = index;
        SDL_utf8strlcpy(job->error, SDL_GetError(), sizeof job->error);
        job->started = job->count;
        unlist(job);
    }
    if (--job->running == 0 && job->started == job->count) {
        SDL_BroadcastCondition(crew.task_ended);
    }
}

static int work(void *unused) {
    (void)unused;
    SDL_LockMutex(crew.mutex);
    for (;;) {
        if (crew.loops) {
            run_next_task(crew.loops);
        } else {
            SDL_WaitCondition(crew.work_arrived, crew.mutex);
        }
    }
    return 0;
}

static bool start_crew(void) {
    if (!SDL_ShouldInit(&crew.init)) {
        return true;
    }
    crew.mutex = crew.mutex ? crew.mutex : SDL_CreateMutex();
    crew.work_arrived = crew.work_arrived ? crew.work_arrived : SDL_CreateCondition();
    crew.task_ended = crew.task_ended ? crew.task_ended : SDL_CreateCondition();
    const bool ready = crew.mutex && crew.work_arrived && crew.task_ended;
    SDL_SetInitialized(&crew.init, ready);
    return ready;
}

static void wake_workers(size_t wanted) {
    for (size_t i = 0; i < SDL_min(wanted, crew.worker_count); i++) {
        SDL_SignalCondition(crew.work_arrived);
    }
    for (; crew.worker_count < wanted; crew.worker_count++) {
        SDL_Thread *thread = SDL_CreateThread(work, "limn worker", NULL);
        if (!thread) {
            return;
        }
        SDL_DetachThread(thread);
    }
}

uint32_t limn_parallel_width(void) {
    const int cores = SDL_GetNumLogicalCPUCores();
    return (uint32_t)SDL_clamp(cores, 1, MAX_THREADS);
}

bool limn_parallel_for(size_t count, limn_task task, void *user) {
    if (count < 2 || limn_parallel_width() < 2 || !start_crew()) {
        for (size_t i = 0; i < count; i++) {
            if (!task(user, i)) {
                return false;
            }
        }
        return true;
    }
    loop job = {.task = task, .user = user, .count = count, .failed_index = count};
    SDL_LockMutex(crew.mutex);
    job.next = crew.loops;
    crew.loops = &job;
    wake_workers(SDL_min(count, limn_parallel_width()) - 1);
    while (job.started < count) {
        run_next_task(&job);
    }
    while (job.running) {
        SDL_WaitCondition(crew.task_ended, crew.mutex);
    }
    SDL_UnlockMutex(crew.mutex);
    return job.failed_index == count || SDL_SetError("%s", job.error);
}
