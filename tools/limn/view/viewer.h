// What the files of `limn view` share.
#ifndef LIMN_VIEWER_H
#define LIMN_VIEWER_H

#include "base/array.h"
#include "orbit.h"
#include "view/loader.h"
#include "view/watch.h"

#include <limn/app.h>

// What the panel's rows and the keys choose. Each is a number from zero.
typedef enum setting {
    SETTING_SCENE,
    SETTING_CAMERA,    // zero is the orbit
    SETTING_ANIMATION, // zero is the rest pose
    SETTING_VARIANT,   // zero is none
    SETTING_CHANNEL,
    SETTING_TONEMAP,
    SETTING_EXPOSURE,
    SETTING_BACKGROUND,
    SETTING_WIREFRAME,
    SETTING_GRID,
    SETTING_SHADOWS,
    SETTING_TURNTABLE,
    SETTING_STATISTICS,
    SETTING_COUNT,
} setting;

enum { BACKGROUND_DARK, BACKGROUND_LIGHT, BACKGROUND_BLURRED, BACKGROUND_SKY, BACKGROUND_COUNT };
enum { EXPOSURE_STEPS = 40 }; // half stops, on each side of 1

// What a press of the left button does, where the overlay was last drawn.
typedef enum control {
    CONTROL_NONE,
    CONTROL_PANEL, // nothing, but it does not reach the model
    CONTROL_PREVIOUS,
    CONTROL_NEXT,
    CONTROL_PLAY,
    CONTROL_TIMELINE,
    CONTROL_HELP,
    CONTROL_DISMISS,
} control;

typedef struct hot_spot {
    limn_rect rect;
    control control;
    setting setting;
} hot_spot;

enum { MAX_HOT_SPOTS = 2 * SETTING_COUNT + 12 };

// The model on show.
typedef struct stage {
    char *path; // NULL for the sample
    limn_model model;
    const limn_gltf *gltf; // NULL until a model has loaded
    limn_scene scene;
    limn_node copy;
    limn_bounds rest_bounds;
    float time, duration;
    bool playing;
    double load_seconds;
    limn_hit selection; // its node is zero if there is none
    limn_bounds selection_bounds;
    bool selection_moved;
} stage;

typedef enum drag { DRAG_NONE, DRAG_CLICK, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT, DRAG_TIME } drag;

typedef struct pointer {
    limn_vec2 at, pressed_at;
    drag drag;
    uint8_t button;
    SDL_Keymod modifiers; // as of the last event: after a slow frame, SDL_GetModState is ahead of those still queued
    limn_rect track;      // of the timeline, while it is dragged
} pointer;

typedef enum screenshot { NO_SCREENSHOT, OPAQUE_SCREENSHOT, TRANSPARENT_SCREENSHOT } screenshot;

typedef struct viewer {
    limn_context *ctx;
    const char *root;
    limn_vec2 size; // of the window, in logical pixels
    stage stage;
    uint32_t settings[SETTING_COUNT];
    limn_environment environment;
    float light_angle;
    orbit view, goal; // the camera glides from the first to the second
    bool untouched;   // the camera is where framing put it, so it follows the window's shape

    loader model_loader, environment_loader;
    watch shown_files, tried_files; // the second are those of a load that has not succeeded
    watch environment_file;
    const loader *failed_loader; // whose error is on show, or NULL

    pointer pointer;
    hot_spot hot_spots[MAX_HOT_SPOTS];
    uint32_t hot_spot_count;
    bool show_help, hide_overlay;
    screenshot screenshot;
    char error[1024], notice[512];
    uint64_t notice_until_ms;
    bool was_moving;
    float frame_seconds; // smoothed, while frames follow each other
} viewer;

// ## messages.c

// Shows SDL's error until it is dismissed or a load succeeds, and prints it.
void viewer_show_error(viewer *self);
// Shows a line for a few seconds.
void viewer_notify(viewer *self, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

// ## files.c

// A model or an .hdr, by its name. NULL is the sample.
void viewer_open(viewer *self, const char *path);
void viewer_open_environment(viewer *self, const char *path);
// Shows the system's file dialog. viewer_open_chosen acts on the answer.
void viewer_choose_file(viewer *self);
void viewer_open_chosen(viewer *self);
// Takes in what has finished loading. With `wait`, that is everything.
void viewer_collect_loads(viewer *self, bool wait);
void viewer_reload_changed(viewer *self);
void viewer_close_files(viewer *self);

// ## stage.c

// Takes the model over. After a failure the last one is still on show.
bool stage_show(viewer *self, limn_model model, const char *path);
void stage_clear(limn_context *ctx, stage *shown);
const char *stage_name(const stage *shown);
// Each follows its setting.
bool stage_change_scene(viewer *self);
void stage_change_variant(viewer *self);
void stage_change_animation(viewer *self);
void stage_set_time(viewer *self, float time);
// Moves the animation on. Returns whether it is playing.
bool stage_advance(viewer *self, float seconds);
// Selects what is at a place in the window. Returns whether anything is.
bool stage_select(viewer *self, limn_vec2 at);

// ## camera.c

limn_camera viewer_camera(viewer *self);
// Frames the selection, or else the model, from the direction that the camera is heading for.
void camera_frame(viewer *self);
// The same for the model, from the first direction.
void camera_reset(viewer *self);
void camera_look_from(viewer *self, float theta_degrees, float phi_degrees);
void camera_focus(viewer *self, limn_vec3 point);
// By logical pixels, and by notches of the wheel.
void camera_turn(viewer *self, float x, float y);
void camera_pan(viewer *self, float x, float y);
void camera_zoom(viewer *self, float notches);
// Returns whether it is still moving.
bool camera_advance(viewer *self, float seconds);

// ## settings.c

typedef struct setting_info {
    const char *label;
    SDL_Keycode key;
    bool is_switch;
} setting_info;

extern const setting_info setting_infos[SETTING_COUNT];

// How many values it has now. With fewer than two, there is nothing to choose.
uint32_t setting_count(const viewer *self, setting which);
void setting_text(const viewer *self, setting which, char *text, size_t size);
// `step` is 1 or -1.
void setting_step(viewer *self, setting which, int step);

// ## controls.c

void viewer_handle_event(viewer *self, const SDL_Event *event);
const hot_spot *viewer_hot_spot(const viewer *self);

// ## guides.c

#define X_AXIS_COLOR LIMN_RGB(236, 96, 96)
#define Y_AXIS_COLOR LIMN_RGB(128, 204, 96)
#define Z_AXIS_COLOR LIMN_RGB(96, 152, 244)

// The grid, the axes and the selection's box, against the scene's depth.
void draw_guides(viewer *self, const limn_camera *camera);

// ## overlay.c

void draw_overlay(viewer *self, const limn_camera *camera);

#endif
