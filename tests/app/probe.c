// A program on SDL's own main callbacks that prints what the loop does, for the tests to drive. Its argument is
// "demand" to draw on demand, "mistake" to make one, or "fail" or "mute" to fail in `init`, with a cause or none.
#define SDL_MAIN_USE_CALLBACKS
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <limn/app.h>
#include <stdio.h>

static const char *mode = "";
static unsigned iterations, frames, steps, polls;
static SDL_Thread *worker;
static SDL_AtomicInt asked;

#define SAY(...) (printf(__VA_ARGS__), (void)fflush(stdout))

static int SDLCALL ask_for_a_frame(void *ctx) {
    SDL_Delay(300);
    SDL_SetAtomicInt(&asked, 1);
    limn_request_redraw(ctx);
    return 0;
}

static bool init(limn_context *ctx, void *user) {
    (void)user;
    if (limn_window(ctx)) {
        SDL_StartTextInput(limn_window(ctx));
    }
    if (SDL_strcmp(mode, "mute") == 0) {
        return false;
    }
    return SDL_strcmp(mode, "fail") != 0 || SDL_SetError("the level is missing");
}

static void update(limn_context *ctx, const limn_step *step) {
    steps++;
    if (limn_key_pressed(step->input, SDL_SCANCODE_A)) {
        SAY("pressed a\n");
    }
    if (limn_mouse_pressed(step->input, SDL_BUTTON_LEFT)) {
        SAY("clicked %g %g\n", step->input->mouse.position.x, step->input->mouse.position.y);
    }
    if (limn_key_pressed(step->input, SDL_SCANCODE_Q)) {
        limn_quit(ctx, 0);
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    frames++;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(10, 200, frame->index)});
    limn_end_pass(ctx);
    if (SDL_strcmp(mode, "mistake") == 0) {
        limn_load_texture(ctx, &(limn_picture_desc){.path = "absent.png"});
        limn_end_pass(ctx);
    }
    SAY("frame %gx%g scale %g\n", frame->width, frame->height, frame->scale);
    if (SDL_SetAtomicInt(&asked, 0)) {
        SAY("woken\n");
    }
    if (limn_key_pressed(frame->input, SDL_SCANCODE_F)) {
        limn_toggle_fullscreen(ctx);
    }
    if (limn_key_released(frame->input, SDL_SCANCODE_T) && !worker) {
        SAY("asking\n");
        worker = SDL_CreateThread(ask_for_a_frame, "worker", ctx);
    }
}

static void event(limn_context *ctx, const SDL_Event *e, void *user) {
    (void)ctx;
    (void)user;
    if (e->type == SDL_EVENT_TEXT_INPUT) {
        SAY("text %s\n", e->text.text);
    } else if (e->type == SDL_EVENT_WINDOW_HIDDEN || e->type == SDL_EVENT_WINDOW_MINIMIZED) {
        SAY("hidden\n");
    }
}

static void poll(limn_context *ctx, void *user) {
    (void)ctx;
    (void)user;
    SAY("poll %u iterations %u frames %u steps %u\n", ++polls, iterations, frames, steps);
}

static void quit(limn_context *ctx, void *user) {
    (void)ctx;
    (void)user;
    SDL_WaitThread(worker, NULL);
    SAY("quit\n");
}

SDL_AppResult SDL_AppInit(void **appstate, int argc, char **argv) {
    mode = argc > 1 ? argv[1] : "";
    return limn_app_init(appstate, &(limn_app_desc){.title = "Probe",
                                                    .width = 160,
                                                    .height = 120,
                                                    .on_demand = SDL_strcmp(mode, "demand") == 0,
                                                    .poll_ms = 50,
                                                    .init = init,
                                                    .update = update,
                                                    .draw = draw,
                                                    .event = event,
                                                    .poll = poll,
                                                    .quit = quit});
}

SDL_AppResult SDL_AppEvent(void *appstate, SDL_Event *e) {
    return limn_app_event(appstate, e);
}

SDL_AppResult SDL_AppIterate(void *appstate) {
    iterations++;
    return limn_app_iterate(appstate);
}

void SDL_AppQuit(void *appstate, SDL_AppResult result) {
    (void)result;
    limn_app_quit(appstate);
}
