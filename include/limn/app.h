// The loop: a window, a context, input, and a simulation that advances in fixed steps.
//
//     static void draw(limn_context *ctx, const limn_frame *frame) { ... }
//     int main(void) { return limn_run(&(limn_app_desc){.title = "Hello", .draw = draw}); }
//
// Each frame calls `update` once for every step that is due, which may be none, then `draw`, then limn_end_frame.
// Draw each object between its last two states, by the frame's `alpha`. While the window is minimised, time stands
// still and the program sleeps.
//
// A headless run has no window. It draws a set number of frames on a simulated clock, so its pictures repeat, and it
// fails if any call was a mistake. Ask for one in the desc, or for any program through the environment, which wins:
//
//     LIMN_FRAMES=60 LIMN_PICTURE=out.png ./program
//
// LIMN_RECORD and LIMN_REPLAY likewise name the files of `record` and `replay`.
//
// Callbacks run on the main thread, and only limn_request_redraw may be called from another.
#ifndef LIMN_APP_H
#define LIMN_APP_H

#include <SDL3/SDL_init.h>
#include <limn/gpu.h>
#include <limn/input.h>

LIMN_BEGIN_DECLS

// What `update` may depend on, if a replay is to repeat it.
typedef struct limn_step {
    void *user;
    const limn_input *input; // each press is in exactly one step
    uint64_t index;          // from zero
    float dt;                // the step's length in seconds, which never changes
} limn_step;

typedef struct limn_frame {
    void *user;
    const limn_input *input; // for programs with no `update`: each press is in exactly one frame. Never replayed
    uint64_t index;          // from zero
    double time;             // seconds that the loop has run, without its sleeps and stalls
    float dt;                // how far `time` moved since the last frame
    float alpha;             // from 0 up to 1: how far to draw from the state before the last step to the one after
    float width, height;     // of the screen, in logical pixels
    float scale;             // pixels to a logical pixel
} limn_frame;

// Every callback may be NULL. The strings need only last until the loop has started.
typedef struct limn_app_desc {
    void *user;
    // Returns false, with SDL's error set, to fail the program.
    bool (*init)(limn_context *ctx, void *user);
    void (*update)(limn_context *ctx, const limn_step *step);
    void (*draw)(limn_context *ctx, const limn_frame *frame);
    // Every SDL event, as it arrives and in SDL's window coordinates. Text needs SDL_StartTextInput.
    void (*event)(limn_context *ctx, const SDL_Event *event, void *user);
    // Every `poll_ms`, whether or not frames are being drawn: the place to look for changed files.
    void (*poll)(limn_context *ctx, void *user);
    // Before the context is destroyed. It is called whenever `init` was, even if that failed.
    void (*quit)(limn_context *ctx, void *user);

    const char *title;
    uint32_t width, height; // in logical pixels; 1280 by 720
    uint32_t samples;       // for MSAA; 1
    bool fixed_size;
    bool fullscreen;
    bool no_vsync;
    bool confirm_quit; // closing the window only sends `event` SDL_EVENT_QUIT, and the program calls limn_quit

    // Sleep until there is a reason to draw: limn_request_redraw, a change to the window, a key, a button, the wheel,
    // a drag, text or a dropped file. Gamepads are left off, since SDL has to poll them.
    bool on_demand;
    uint32_t poll_ms; // 100
    uint64_t step_ns; // 16 ms; from LIMN_MIN_STEP_NS to LIMN_MAX_STEP_NS

    uint64_t seed;      // see limn_seed
    const char *record; // a file to write each step's input to
    const char *replay; // a file to take the input, step and seed from. The loop quits at its end

    // Either of the first two asks for a headless run.
    uint64_t frames;     // how many to draw; with only a picture, one, or all of a replay
    const char *picture; // a PNG of the last frame
    uint32_t fps;        // the simulated display's rate; 60
} limn_app_desc;

// Runs the program on SDL's main callbacks, shuts SDL down, and returns the exit status: what limn_quit was given, or
// 1 after a failure, whose cause it prints on standard error. Having no display is one, unless the run is headless.
LIMN_API int limn_run(const limn_app_desc *desc);

// Ends the loop when the current callback returns; a frame being drawn is finished. A failure is never overwritten.
LIMN_API void limn_quit(limn_context *ctx, int status);

// Prints SDL's error on standard error, and quits with status 1.
LIMN_API void limn_fail(limn_context *ctx);

// Has an on-demand program draw one more frame; call it from `draw` to animate. Any thread may call it, until `quit`
// returns.
LIMN_API void limn_request_redraw(limn_context *ctx);

// Whether this is a headless run of the loop. False for a context that the loop did not make.
LIMN_API bool limn_is_headless(const limn_context *ctx);

// NULL in a headless run.
LIMN_API SDL_Window *limn_window(const limn_context *ctx);

// Does nothing in a headless run.
LIMN_API void limn_toggle_fullscreen(limn_context *ctx);

// The seed for the simulation, which a recording stores: a replay's, or else the desc's. If that is zero and there is
// a window, it differs from run to run.
LIMN_API uint64_t limn_seed(const limn_context *ctx);

// ## Inside your own main callbacks
//
// Call each of these from its namesake, with SDL's `appstate`.

LIMN_API SDL_AppResult limn_app_init(void **appstate, const limn_app_desc *desc);
LIMN_API SDL_AppResult limn_app_event(void *appstate, const SDL_Event *event);
LIMN_API SDL_AppResult limn_app_iterate(void *appstate);
// Returns the exit status. `appstate` may be NULL, and is gone afterwards.
LIMN_API int limn_app_quit(void *appstate);

LIMN_END_DECLS

#endif
