#include "shader/watch.h"

#include "base/parallel.h"
#include "shader/compile.h"

#include <SDL3/SDL.h>
#include <string.h>

enum { DEFAULT_POLL_MS = 50 };

typedef struct result {
    limn_arena arena;
    limn_compilation compilation;
    const char *error; // NULL if it compiled
} result;

// A path that some shader reads, or would read if a file were there.
typedef struct watched_file {
    const char *path;
    SDL_PathInfo stamp;
    uint64_t round; // the last in which it was looked at
    bool changed;   // in that round
    bool young;     // it was so new then that another save could leave the same timestamp
} watched_file;

typedef struct watched {
    limn_watcher *watcher;
    const char *file;
    struct watched *next; // in the watcher's list, where it never changes

    // The owner's
    limn_watched_shader news;
    result *current;

    // Under the lock
    result *finished;

    // The thread's
    LIMN_ARRAY(watched_file *) files;
    limn_digest content; // of the sources, or of the reason that they could not be read
    limn_sources sources;
    result *made;
} watched;

struct limn_watcher {
    limn_shader_settings settings;
    limn_toolchain toolchain;
    uint32_t poll_ms;
    SDL_Thread *thread;
    SDL_AtomicInt has_finished, quitting;

    // The owner's
    limn_arena arena;
    SDL_PropertiesID shaders_by_file;

    // Under the lock
    SDL_Mutex *lock;
    SDL_Condition *request_made, *request_served;
    watched *shaders; // the newest first
    uint64_t requested, served;

    // The thread's
    limn_arena file_arena;
    SDL_PropertiesID files_by_path;
    uint64_t round;
    LIMN_ARRAY(watched *) batch;
};

static void free_result(result *r) {
    if (r) {
        limn_arena_free(&r->arena);
        SDL_free(r);
    }
}

// Many shaders share a file, and it is looked at once a round.
static bool has_changed(const limn_watcher *watcher, watched_file *file) {
    if (file->round == watcher->round) {
        return file->changed;
    }
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    SDL_PathInfo stamp;
    if (!SDL_GetPathInfo(file->path, &stamp)) {
        stamp = (SDL_PathInfo){0};
    }
    file->changed = file->young || stamp.type != file->stamp.type || stamp.size != file->stamp.size ||
                    stamp.modify_time != file->stamp.modify_time || stamp.create_time != file->stamp.create_time;
    // File systems count in ticks of a few milliseconds, or in one or two whole seconds.
    const SDL_Time tick = stamp.modify_time % SDL_NS_PER_SECOND ? 50 * SDL_NS_PER_MS : 2100 * SDL_NS_PER_MS;
    file->young = stamp.modify_time > now - tick && stamp.modify_time < now + tick;
    file->stamp = stamp;
    file->round = watcher->round;
    return file->changed;
}

// The stamp is taken before the file is read, so a save between the two is noticed in the next round.
static bool observe_path(void *user, const char *path) {
    watched *w = user;
    limn_watcher *watcher = w->watcher;
    watched_file *file = SDL_GetPointerProperty(watcher->files_by_path, path, NULL);
    if (!file) {
        file = limn_arena_calloc(&watcher->file_arena, 1, sizeof *file);
        if (file) {
            file->path = limn_arena_string(&watcher->file_arena, path);
        }
        if (!file || !file->path || !SDL_SetPointerProperty(watcher->files_by_path, path, file)) {
            return false;
        }
    }
    has_changed(watcher, file);
    if (!LIMN_ARRAY_RESERVE(&w->files, w->files.count + 1)) {
        return false;
    }
    w->files.items[w->files.count++] = file;
    return true;
}

static bool needs_reading(watched *w) {
    bool changed = w->files.count == 0;
    for (size_t i = 0; i < w->files.count; i++) {
        changed = has_changed(w->watcher, w->files.items[i]) || changed;
    }
    return changed;
}

static limn_digest digest_sources(const limn_sources *sources) {
    limn_digest chain[3] = {0};
    for (size_t i = 0; i < sources->files.count; i++) {
        const limn_shader_input *input = &sources->files.items[i].input;
        chain[1] = limn_digest_of(input->path, strlen(input->path));
        chain[2] = input->digest;
        chain[0] = limn_digest_of(chain, sizeof chain);
    }
    return chain[0];
}

// Reads a shader's files, and adds it to the batch if their content is new.
static void read_shader(watched *w) {
    limn_watcher *watcher = w->watcher;
    result *r = SDL_calloc(1, sizeof *r);
    w->files.count = 0; // so that the next round tries again if there is no memory now
    if (!r || !LIMN_ARRAY_RESERVE(&watcher->batch, watcher->batch.count + 1)) {
        free_result(r);
        return;
    }
    w->sources = (limn_sources){.observer = observe_path, .observer_user = w};
    if (!limn_gather_sources(&w->sources, &watcher->settings, w->file)) {
        r->error = limn_keep_error(&r->arena);
    }
    const limn_digest content = r->error ? limn_digest_of(r->error, strlen(r->error)) : digest_sources(&w->sources);
    if (limn_same_digest(&content, &w->content)) {
        limn_free_sources(&w->sources);
        free_result(r);
        return;
    }
    w->content = content;
    free_result(w->made);
    w->made = r;
    watcher->batch.items[watcher->batch.count++] = w;
}

static bool compile_shader(void *user, size_t index) {
    limn_watcher *watcher = user;
    watched *w = watcher->batch.items[index];
    result *r = w->made;
    if (!r->error && !SDL_GetAtomicInt(&watcher->quitting) &&
        !limn_compile_shader(&watcher->toolchain, &w->sources, watcher->settings.formats, &r->arena, &r->compilation)) {
        r->error = limn_keep_error(&r->arena);
    }
    limn_free_sources(&w->sources);
    return true;
}

// Returns whether anything failed.
static bool compile_changes(limn_watcher *watcher, watched *shaders) {
    watcher->round++;
    watcher->batch.count = 0;
    for (watched *w = shaders; w; w = w->next) {
        if (needs_reading(w)) {
            read_shader(w);
        }
    }
    limn_parallel_for(watcher->batch.count, compile_shader, watcher);
    bool failed = false;
    for (size_t i = 0; i < watcher->batch.count; i++) {
        failed = failed || watcher->batch.items[i]->made->error;
    }
    return failed;
}

static void publish(limn_watcher *watcher, watched *shaders) {
    for (watched *w = shaders; w; w = w->next) {
        if (w->made) {
            free_result(w->finished);
            w->finished = w->made;
            w->made = NULL;
            SDL_SetAtomicInt(&watcher->has_finished, 1);
        }
    }
}

static int watch(void *user) {
    // An editor that saves in steps leaves a file missing or half written for a moment, so a failure gets a second
    // look.
    enum { SECOND_LOOK_MS = 30 };
    limn_watcher *watcher = user;
    SDL_LockMutex(watcher->lock);
    while (!SDL_GetAtomicInt(&watcher->quitting)) {
        const uint64_t serving = watcher->requested;
        watched *shaders = watcher->shaders;
        SDL_UnlockMutex(watcher->lock);
        if (compile_changes(watcher, shaders)) {
            SDL_Delay(SECOND_LOOK_MS);
            compile_changes(watcher, shaders);
        }
        SDL_LockMutex(watcher->lock);
        publish(watcher, shaders);
        watcher->served = serving;
        SDL_BroadcastCondition(watcher->request_served);
        if (watcher->requested == serving) {
            SDL_WaitConditionTimeout(watcher->request_made, watcher->lock, (Sint32)watcher->poll_ms);
        }
    }
    SDL_UnlockMutex(watcher->lock);
    return 0;
}

// SDL_CreateThread would start it with a null argument if there were no memory to note that.
static SDL_Thread *start_thread(limn_watcher *watcher) {
    const union {
        SDL_ThreadFunction function;
        void *pointer;
    } entry = {watch};
    const SDL_PropertiesID properties = SDL_CreateProperties();
    const bool described =
        SDL_SetPointerProperty(properties, SDL_PROP_THREAD_CREATE_ENTRY_FUNCTION_POINTER, entry.pointer) &&
        SDL_SetPointerProperty(properties, SDL_PROP_THREAD_CREATE_USERDATA_POINTER, watcher) &&
        SDL_SetStringProperty(properties, SDL_PROP_THREAD_CREATE_NAME_STRING, "limn shaders");
    SDL_Thread *thread = described ? SDL_CreateThreadWithProperties(properties) : NULL;
    SDL_DestroyProperties(properties);
    return thread;
}

// Called with the lock held.
static void request_round(limn_watcher *watcher) {
    watcher->requested++;
    SDL_SignalCondition(watcher->request_made);
}

limn_watcher *limn_create_watcher(const char *folder, const limn_shader_options *options, uint32_t poll_ms) {
    limn_watcher *watcher = SDL_calloc(1, sizeof *watcher);
    if (!watcher) {
        return NULL;
    }
    watcher->poll_ms = poll_ms ? SDL_min(poll_ms, INT32_MAX) : DEFAULT_POLL_MS;
    watcher->lock = SDL_CreateMutex();
    watcher->request_made = SDL_CreateCondition();
    watcher->request_served = SDL_CreateCondition();
    watcher->shaders_by_file = SDL_CreateProperties();
    watcher->files_by_path = SDL_CreateProperties();
    if (watcher->lock && watcher->request_made && watcher->request_served && watcher->shaders_by_file &&
        watcher->files_by_path && limn_init_toolchain(&watcher->toolchain, options) &&
        limn_resolve_settings(&watcher->arena, folder, options, &watcher->settings)) {
        watcher->thread = start_thread(watcher);
    }
    if (!watcher->thread) {
        limn_destroy_watcher(watcher);
        return NULL;
    }
    return watcher;
}

void limn_destroy_watcher(limn_watcher *watcher) {
    if (!watcher) {
        return;
    }
    if (watcher->thread) {
        SDL_LockMutex(watcher->lock);
        SDL_SetAtomicInt(&watcher->quitting, 1);
        request_round(watcher);
        SDL_UnlockMutex(watcher->lock);
        SDL_WaitThread(watcher->thread, NULL);
    }
    for (watched *w = watcher->shaders; w; w = w->next) {
        free_result(w->current);
        free_result(w->finished);
        LIMN_ARRAY_FREE(&w->files);
    }
    LIMN_ARRAY_FREE(&watcher->batch);
    SDL_DestroyProperties(watcher->files_by_path);
    SDL_DestroyProperties(watcher->shaders_by_file);
    SDL_DestroyCondition(watcher->request_served);
    SDL_DestroyCondition(watcher->request_made);
    SDL_DestroyMutex(watcher->lock);
    limn_free_toolchain(&watcher->toolchain);
    limn_arena_free(&watcher->file_arena);
    limn_arena_free(&watcher->arena);
    SDL_free(watcher);
}

const limn_watched_shader *limn_watch_shader(limn_watcher *watcher, const char *file, limn_naming naming,
                                             limn_stage stage) {
    limn_source_name name;
    if (!limn_parse_source_name(&watcher->arena, file, naming, &name)) {
        return NULL;
    }
    if (name.stage != stage) {
        SDL_SetError("%s is not a %s shader", file, limn_stage_words[stage]);
        return NULL;
    }
    watched *w = SDL_GetPointerProperty(watcher->shaders_by_file, file, NULL);
    if (w) {
        return &w->news;
    }
    w = limn_arena_calloc(&watcher->arena, 1, sizeof *w);
    if (!w || !SDL_SetPointerProperty(watcher->shaders_by_file, file, w)) {
        return NULL;
    }
    SDL_LockMutex(watcher->lock);
    *w = (watched){.watcher = watcher, .file = name.file, .next = watcher->shaders};
    watcher->shaders = w;
    request_round(watcher);
    SDL_UnlockMutex(watcher->lock);
    return &w->news;
}

static void take_result(watched *w) {
    free_result(w->current);
    const result *r = w->current = w->finished;
    w->finished = NULL;
    w->news = (limn_watched_shader){
        .version = w->news.version + 1,
        .shader = r->error ? NULL : &r->compilation.shader,
        .message = r->error ? r->error : r->compilation.warnings,
    };
    if (*w->news.message) {
        SDL_LogMessage(SDL_LOG_CATEGORY_APPLICATION, r->error ? SDL_LOG_PRIORITY_ERROR : SDL_LOG_PRIORITY_WARN, "%s",
                       w->news.message);
    }
}

bool limn_collect_shaders(limn_watcher *watcher, bool wait) {
    if (!wait && !SDL_GetAtomicInt(&watcher->has_finished)) {
        return false;
    }
    SDL_LockMutex(watcher->lock);
    if (wait) {
        request_round(watcher);
        while (watcher->served != watcher->requested) {
            SDL_WaitCondition(watcher->request_served, watcher->lock);
        }
    }
    const bool any = SDL_SetAtomicInt(&watcher->has_finished, 0);
    for (watched *w = watcher->shaders; any && w; w = w->next) {
        if (w->finished) {
            take_result(w);
        }
    }
    SDL_UnlockMutex(watcher->lock);
    return any;
}
