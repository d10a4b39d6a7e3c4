#include "app/window.h"
#include "gpu/module.h"

#include <SDL3/SDL.h>
#include <limn/clock.h>
#include <limn/replay.h>
#include <stdio.h>

#define SDL_MAIN_HANDLED
#include <SDL3/SDL_main.h>

enum { DEFAULT_FPS = 60, DEFAULT_POLL_MS = 100 };

typedef struct app {
    limn_app_desc desc; // with the environment and the defaults applied
    char title[128];
    char *picture;
    SDL_InitFlags subsystems;
    SDL_Window *window; // NULL in a headless run
    limn_context *ctx;
    limn_input_queue *step_input, *frame_input;
    limn_input input;
    limn_recorder *recorder;
    limn_replay *replay;

    limn_clock clock;
    uint64_t steps, frames;
    uint64_t skipped_ns; // spent asleep, which the clock does not see
    uint64_t next_poll_ns;

    SDL_AtomicInt redraw;
    uint32_t wake_event;
    int status;
    bool initialised, quitting, slept;
    // While a window is dragged, Windows and macOS have SDL iterate from inside the call that waits for events.
    bool sleeping, in_frame;
} app;

static app *find_app(const limn_context *ctx) {
    app *const *slot = ctx ? limn_find_module(ctx, LIMN_MODULE_APP) : NULL;
    return slot ? *slot : NULL;
}

static void quit(app *self, int status) {
    self->quitting = true;
    self->status = self->status ? self->status : status;
}

static void print_error(const char *title) {
    (void)fprintf(stderr, "%s: %s\n", title ? title : "Limn", SDL_GetError());
}

static void fail(app *self) {
    print_error(self->title);
    quit(self, 1);
}

static void fail_on_mistakes(app *self) {
    const uint64_t mistakes = limn_get_stats(self->ctx).mistakes;
    if (!self->window && mistakes > 0 && !self->status) {
        SDL_SetError("%" SDL_PRIu64 " of its calls to Limn %s", mistakes,
                     mistakes == 1 ? "was a mistake" : "were mistakes");
        fail(self);
    }
}

// All of ending that can fail, done before SDL is told the result. Doing it again does nothing.
static void conclude(app *self) {
    if (self->ctx) {
        fail_on_mistakes(self); // first, so that a failed run leaves no picture
    }
    if (self->picture && !self->status && !limn_save_texture(self->ctx, (limn_texture){0}, self->picture)) {
        fail(self);
    }
    if (!limn_finish_recorder(self->recorder) && !self->status) {
        fail(self);
    }
    SDL_free(self->picture);
    self->picture = NULL;
    self->recorder = NULL;
}

static SDL_AppResult result(app *self) {
    if (!self->quitting || self->in_frame) {
        return SDL_APP_CONTINUE;
    }
    conclude(self);
    return self->status ? SDL_APP_FAILURE : SDL_APP_SUCCESS;
}

// ## Starting

static const char *setting(const char *name, const char *otherwise) {
    const char *value = SDL_getenv(name);
    return value && *value ? value : otherwise;
}

static bool read_environment(limn_app_desc *desc) {
    desc->picture = setting("LIMN_PICTURE", desc->picture);
    desc->record = setting("LIMN_RECORD", desc->record);
    desc->replay = setting("LIMN_REPLAY", desc->replay);
    const char *frames = setting("LIMN_FRAMES", NULL);
    if (!frames) {
        return true;
    }
    char *end;
    desc->frames = SDL_strtoull(frames, &end, 10);
    return (SDL_isdigit(*frames) && !*end && desc->frames > 0) ||
           SDL_SetError("LIMN_FRAMES is \"%s\", which is not a positive number", frames);
}

static bool check_desc(const limn_app_desc *desc) {
    if (desc->width > LIMN_MAX_TEXTURE_SIZE || desc->height > LIMN_MAX_TEXTURE_SIZE) {
        return SDL_SetError("limn_app_desc.width and height may be at most %d", LIMN_MAX_TEXTURE_SIZE);
    }
    if (desc->step_ns && (desc->step_ns < LIMN_MIN_STEP_NS || desc->step_ns > LIMN_MAX_STEP_NS)) {
        return SDL_SetError("limn_app_desc.step_ns is %" SDL_PRIu64 ", and must be from %d to %d nanoseconds",
                            desc->step_ns, LIMN_MIN_STEP_NS, LIMN_MAX_STEP_NS);
    }
    return true;
}

static bool is_headless(const limn_app_desc *desc) {
    return desc->frames || desc->picture;
}

static void apply_defaults(limn_app_desc *desc) {
    desc->step_ns = desc->step_ns ? desc->step_ns : LIMN_DEFAULT_STEP_NS;
    desc->poll_ms = desc->poll_ms ? desc->poll_ms : DEFAULT_POLL_MS;
    desc->fps = desc->fps ? desc->fps : DEFAULT_FPS;
    if (desc->picture && !desc->frames) {
        desc->frames = desc->replay ? UINT64_MAX : 1;
    }
    SDL_Time now;
    if (!desc->seed && !is_headless(desc) && SDL_GetCurrentTime(&now)) {
        desc->seed = (uint64_t)now;
    }
}

static bool open_replay(app *self) {
    self->replay = limn_load_replay(self->desc.replay);
    if (!self->replay) {
        return false;
    }
    const limn_replay_info info = limn_describe_replay(self->replay);
    if (info.cut_short) {
        SDL_Log("%s: the recording was cut short, after %" SDL_PRIu64 " steps", self->desc.replay, info.steps);
    }
    self->desc.seed = info.seed;
    self->desc.step_ns = info.step_ns;
    self->desc.on_demand = false;
    return true;
}

static bool start_subsystem(app *self, SDL_InitFlags subsystem) {
    const bool started = SDL_InitSubSystem(subsystem);
    self->subsystems |= started ? subsystem : 0;
    return started;
}

static bool open_window(app *self) {
    if (!start_subsystem(self, SDL_INIT_VIDEO)) {
        return limn_no_display(SDL_GetError());
    }
    self->window = limn_open_window(&self->desc);
    if (self->window && !self->desc.on_demand && !start_subsystem(self, SDL_INIT_GAMEPAD)) {
        SDL_Log("%s: going on without gamepads: %s", self->title, SDL_GetError());
    }
    return self->window != NULL;
}

static bool create_context(app *self) {
    static const limn_module_hooks no_hooks = {0};
    const limn_app_desc *desc = &self->desc;
    self->ctx = limn_create_context(&(limn_context_desc){.window = self->window,
                                                         .width = self->window ? 0 : desc->width,
                                                         .height = self->window ? 0 : desc->height,
                                                         .samples = desc->samples,
                                                         .no_vsync = desc->no_vsync});
    app **slot = self->ctx ? limn_add_module(self->ctx, LIMN_MODULE_APP, sizeof(app *), &no_hooks) : NULL;
    if (slot) {
        *slot = self;
    }
    return slot != NULL;
}

static bool start(app *self) {
    limn_app_desc *desc = &self->desc;
    if (!read_environment(desc) || !check_desc(desc)) {
        return false;
    }
    apply_defaults(desc);
    if ((desc->replay && !open_replay(self)) || (!is_headless(desc) && !open_window(self)) || !create_context(self)) {
        return false;
    }
    self->step_input = limn_create_input_queue();
    self->frame_input = limn_create_input_queue();
    self->picture = desc->picture ? SDL_strdup(desc->picture) : NULL;
    if (!self->step_input || !self->frame_input || (desc->picture && !self->picture)) {
        return false;
    }
    self->clock.step_ns = desc->step_ns;
    self->wake_event = SDL_RegisterEvents(1);
    SDL_SetAtomicInt(&self->redraw, 1);
    self->initialised = true;
    SDL_ClearError();
    if (desc->init && !desc->init(self->ctx, desc->user)) {
        return *SDL_GetError() ? false : SDL_SetError("its init returned false, with no cause given by SDL_SetError");
    }
    // Last, so that a program that cannot start leaves an earlier recording alone.
    self->recorder = desc->record ? limn_create_recorder(desc->record, desc->seed, desc->step_ns) : NULL;
    return (!desc->record || self->recorder) && (!self->window || self->quitting || SDL_ShowWindow(self->window));
}

SDL_AppResult limn_app_init(void **appstate, const limn_app_desc *desc) {
    app *self = SDL_calloc(1, sizeof *self);
    *appstate = self;
    if (!self) {
        print_error(desc ? desc->title : NULL);
        return SDL_APP_FAILURE;
    }
    self->desc = desc ? *desc : (limn_app_desc){0};
    self->desc.title = self->desc.title ? self->desc.title : "Limn";
    SDL_utf8strlcpy(self->title, self->desc.title, sizeof self->title);
    if (!start(self) && !self->status) {
        fail(self);
    }
    return result(self);
}

// ## Running

SDL_AppResult limn_app_event(void *appstate, const SDL_Event *event) {
    app *self = appstate;
    if (self->quitting || event->type == self->wake_event) {
        return result(self);
    }
    limn_queue_event(self->step_input, event);
    limn_queue_event(self->frame_input, event);
    if (limn_event_needs_frame(event)) {
        SDL_SetAtomicInt(&self->redraw, 1);
    }
    if (self->desc.event) {
        self->desc.event(self->ctx, event, self->desc.user);
    }
    if (event->type == SDL_EVENT_QUIT && !(self->desc.confirm_quit && self->window)) {
        quit(self, 0);
    }
    return result(self);
}

// It lasts until the next sample of either queue.
static const limn_input *sample_input(app *self, limn_input_queue *queue) {
    const limn_screen_size screen = limn_input_screen(self->ctx);
    self->input = *limn_sample_input(queue);
    self->input.screen = (limn_vec2){screen.width / screen.scale, screen.height / screen.scale};
    self->input.scale = screen.scale;
    return &self->input;
}

static void run_step(app *self) {
    const limn_input *input = self->replay ? limn_replay_step(self->replay) : sample_input(self, self->step_input);
    if (!input) {
        quit(self, 0);
        return;
    }
    // First, so that the recording of a crash can hold the input that caused it.
    if (self->recorder && !limn_record_step(self->recorder, input)) {
        fail(self);
        return;
    }
    const limn_step step = {.user = self->desc.user,
                            .input = input,
                            .index = self->steps++,
                            .dt = (float)((double)self->desc.step_ns / SDL_NS_PER_SECOND)};
    if (self->desc.update) {
        limn_set_input_screen(self->ctx, (limn_screen_size){SDL_roundf(input->screen.x * input->scale),
                                                            SDL_roundf(input->screen.y * input->scale), input->scale});
        self->desc.update(self->ctx, &step);
        limn_set_input_screen(self->ctx, (limn_screen_size){0});
    }
}

static void draw_frame(app *self) {
    const limn_input *input = sample_input(self, self->frame_input);
    const limn_frame frame = {.user = self->desc.user,
                              .input = input,
                              .index = self->frames++,
                              .time = (double)self->clock.time_ns / SDL_NS_PER_SECOND,
                              .dt = (float)((double)self->clock.frame_ns / SDL_NS_PER_SECOND),
                              .alpha = limn_clock_alpha(&self->clock),
                              .width = input->screen.x,
                              .height = input->screen.y,
                              .scale = input->scale};
    if (self->desc.draw) {
        self->desc.draw(self->ctx, &frame);
    }
    if (!limn_end_frame(self->ctx)) {
        fail(self);
    }
}

static void run_frame(app *self, uint64_t now_ns) {
    self->in_frame = true;
    for (uint32_t steps = limn_advance_clock(&self->clock, now_ns); steps > 0 && !self->quitting; steps--) {
        run_step(self);
    }
    if (!self->status) {
        draw_frame(self);
    }
    self->in_frame = false;
}

static void poll_if_due(app *self, uint64_t now_ns) {
    if (self->desc.poll && now_ns >= self->next_poll_ns) {
        self->next_poll_ns = now_ns + SDL_MS_TO_NS(self->desc.poll_ms);
        self->desc.poll(self->ctx, self->desc.user);
    }
}

static void iterate_headless(app *self) {
    const uint64_t fps = self->desc.fps;
    const uint64_t now_ns = self->frames / fps * SDL_NS_PER_SECOND + self->frames % fps * SDL_NS_PER_SECOND / fps;
    self->clock.max_frame_ns = SDL_NS_PER_SECOND; // a simulated display never stalls
    poll_if_due(self, now_ns);
    if (!self->quitting) {
        run_frame(self, now_ns);
    }
    if (self->frames >= self->desc.frames) {
        quit(self, 0);
    }
}

static void sleep_until_needed(app *self) {
    int32_t timeout_ms = -1;
    if (self->desc.poll) {
        const uint64_t now_ns = SDL_min(SDL_GetTicksNS(), self->next_poll_ns);
        timeout_ms = (int32_t)SDL_min(SDL_NS_TO_MS(self->next_poll_ns - now_ns) + 1, (uint64_t)INT32_MAX);
    }
    self->slept = self->sleeping = true;
    SDL_WaitEventTimeout(NULL, timeout_ms);
    self->sleeping = false;
}

// Vsync normally sets the pace. This holds it where it does not: on a virtual display, or if nothing was drawn.
static void limit_frame_rate(const app *self, uint64_t began_ns) {
    const uint64_t shortest_ns = limn_refresh_ns(self->window) * 7 / 8;
    const uint64_t taken_ns = SDL_GetTicksNS() - began_ns;
    if (!self->desc.no_vsync && taken_ns < shortest_ns) {
        SDL_DelayNS(shortest_ns - taken_ns);
    }
}

static void iterate_windowed(app *self) {
    poll_if_due(self, SDL_GetTicksNS());
    if (self->quitting) {
        return;
    }
    if (!limn_window_visible(self->window) || (self->desc.on_demand && !SDL_SetAtomicInt(&self->redraw, 0))) {
        if (!self->sleeping) {
            sleep_until_needed(self);
        }
        return;
    }
    const uint64_t now_ns = SDL_GetTicksNS();
    const uint64_t step_due_ns = self->clock.last_ns + self->desc.step_ns;
    if (self->slept && now_ns - self->skipped_ns > step_due_ns) {
        self->skipped_ns = now_ns - step_due_ns;
    }
    self->slept = false;
    run_frame(self, now_ns - self->skipped_ns);
    if (limn_input_waiting(self->frame_input) || (self->desc.update && limn_input_waiting(self->step_input))) {
        SDL_SetAtomicInt(&self->redraw, 1);
    }
    limit_frame_rate(self, now_ns);
}

SDL_AppResult limn_app_iterate(void *appstate) {
    app *self = appstate;
    if (self->quitting || self->in_frame) {
        return result(self);
    }
    if (self->window) {
        iterate_windowed(self);
    } else {
        iterate_headless(self);
    }
    return result(self);
}

// ## Ending

int limn_app_quit(void *appstate) {
    app *self = appstate;
    if (!self) {
        return 1;
    }
    conclude(self);
    if (self->initialised && self->desc.quit) {
        self->desc.quit(self->ctx, self->desc.user);
        fail_on_mistakes(self);
    }
    limn_free_replay(self->replay);
    limn_destroy_input_queue(self->step_input);
    limn_destroy_input_queue(self->frame_input);
    limn_destroy_context(self->ctx);
    if (self->window) {
        SDL_DestroyWindow(self->window);
    }
    SDL_QuitSubSystem(self->subsystems);
    const int status = self->status;
    SDL_free(self);
    return status;
}

// ## limn_run

// SDL's main callbacks take no pointer of ours, and there is one set of them in a process.
static const limn_app_desc *run_desc;
static int run_status;

static SDL_AppResult SDLCALL on_init(void **appstate, int argc, char **argv) {
    (void)argc;
    (void)argv;
    return limn_app_init(appstate, run_desc);
}

static SDL_AppResult SDLCALL on_iterate(void *appstate) {
    return limn_app_iterate(appstate);
}

static SDL_AppResult SDLCALL on_event(void *appstate, SDL_Event *event) {
    return limn_app_event(appstate, event);
}

static void SDLCALL on_quit(void *appstate, SDL_AppResult outcome) {
    if (appstate && outcome == SDL_APP_FAILURE && !((app *)appstate)->status) {
        fail(appstate); // it was SDL that failed
    }
    run_status = limn_app_quit(appstate);
}

int limn_run(const limn_app_desc *desc) {
    run_desc = desc;
    run_status = 0;
    SDL_SetMainReady();
    SDL_EnterAppMainCallbacks(0, NULL, on_init, on_iterate, on_event, on_quit);
    return run_status;
}

// ## Calls from the program

static app *require_app(limn_context *ctx, const char *call) {
    app *self = find_app(ctx);
    if (!self && ctx) {
        limn_report(ctx, call, "the context was not made by limn_run or limn_app_init");
    }
    return self;
}

void limn_quit(limn_context *ctx, int status) {
    app *self = require_app(ctx, "limn_quit");
    if (self) {
        quit(self, status);
    }
}

void limn_fail(limn_context *ctx) {
    app *self = require_app(ctx, "limn_fail");
    if (self) {
        fail(self);
    }
}

void limn_request_redraw(limn_context *ctx) {
    app *self = find_app(ctx);
    // The flag is the request. The event only ends the main thread's sleep, so one is enough.
    if (self && !SDL_SetAtomicInt(&self->redraw, 1) && !SDL_IsMainThread()) {
        SDL_PushEvent(&(SDL_Event){.type = self->wake_event});
    }
}

bool limn_is_headless(const limn_context *ctx) {
    const app *self = find_app(ctx);
    return self && !self->window;
}

SDL_Window *limn_window(const limn_context *ctx) {
    const app *self = find_app(ctx);
    return self ? self->window : NULL;
}

void limn_toggle_fullscreen(limn_context *ctx) {
    const app *self = require_app(ctx, "limn_toggle_fullscreen");
    if (self && self->window) {
        SDL_SetWindowFullscreen(self->window, !(SDL_GetWindowFlags(self->window) & SDL_WINDOW_FULLSCREEN));
    }
}

uint64_t limn_seed(const limn_context *ctx) {
    const app *self = find_app(ctx);
    return self ? self->desc.seed : 0;
}
