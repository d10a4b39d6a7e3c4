// `limn view`: its command line and its frame.
#include "view/viewer.h"

#include "commands.h"
#include "paths.h"

#include <SDL3/SDL.h>
#include <limn/canvas.h>
#include <math.h>
#include <stdio.h>

enum { POLL_MS = 200, MAX_SCREENSHOTS = 9999 };

typedef struct launch {
    viewer viewer;
    const char *model, *environment;
} launch;

static void draw_backdrop(viewer *self) {
    const bool light = self->settings[SETTING_BACKGROUND] == BACKGROUND_LIGHT;
    const limn_vec2 size = self->size;
    limn_draw_shape(self->ctx,
                    &(limn_shape){.kind = LIMN_SHAPE_BOX,
                                  .x = size.x / 2,
                                  .y = size.y / 2,
                                  .width = size.x + 4,
                                  .height = size.y + 4,
                                  .color = light ? LIMN_RGB(246, 246, 248) : LIMN_RGB(62, 67, 78),
                                  .gradient = {.kind = LIMN_RADIAL_GRADIENT,
                                               .color = light ? LIMN_RGB(204, 207, 214) : LIMN_RGB(28, 30, 37),
                                               .to = {size.x / 2, size.y / 2}}});
}

static void draw_model(viewer *self, const limn_camera *camera, bool alone) {
    const uint32_t *settings = self->settings;
    const bool sky = !alone && self->stage.gltf && settings[SETTING_BACKGROUND] >= BACKGROUND_BLURRED;
    if (!alone && !sky) {
        draw_backdrop(self);
    }
    const limn_view_desc view = {.camera = *camera,
                                 .environment = self->environment,
                                 .environment_rotation = self->light_angle,
                                 .sky = sky,
                                 .sky_blur = settings[SETTING_BACKGROUND] == BACKGROUND_BLURRED ? 0.35f : 0,
                                 .exposure = exp2f(((float)settings[SETTING_EXPOSURE] - EXPOSURE_STEPS) / 2),
                                 .tonemap = (limn_tonemap)settings[SETTING_TONEMAP],
                                 .shadows = settings[SETTING_SHADOWS],
                                 .channel = (limn_channel)settings[SETTING_CHANNEL],
                                 .wireframe = settings[SETTING_WIREFRAME]};
    if (self->stage.gltf && !limn_draw_scene(self->ctx, self->stage.scene, &view) && !*self->error) {
        viewer_show_error(self);
    }
    if (!alone) {
        draw_guides(self, camera);
    }
}

// NAME-001.png in the current folder, or the next number that is free.
static bool name_screenshot(const stage *shown, char *path, size_t size) {
    const char *name = stage_name(shown);
    char stem[200];
    SDL_utf8strlcpy(stem, name, SDL_min((size_t)(path_extension(name) - name) + 1, sizeof stem));
    for (int number = 1; number <= MAX_SCREENSHOTS; number++) {
        SDL_snprintf(path, size, "%s-%03d.png", stem, number);
        if (!SDL_GetPathInfo(path, NULL)) {
            return true;
        }
    }
    return SDL_SetError("this folder already has %d screenshots of %s", MAX_SCREENSHOTS, name);
}

static void take_screenshot(viewer *self, const limn_camera *camera) {
    limn_begin_pass(self->ctx, NULL);
    draw_model(self, camera, self->screenshot == TRANSPARENT_SCREENSHOT);
    limn_end_pass(self->ctx);
    self->screenshot = NO_SCREENSHOT;
    char path[256];
    if (name_screenshot(&self->stage, path, sizeof path) && limn_save_texture(self->ctx, (limn_texture){0}, path)) {
        viewer_notify(self, "Saved %s", path);
        puts(path);
        (void)fflush(stdout);
    } else {
        viewer_show_error(self);
    }
}

static void follow_window(viewer *self, const limn_frame *frame) {
    const limn_vec2 size = {SDL_max(frame->width, 1), SDL_max(frame->height, 1)};
    const bool reshaped = size.x != self->size.x || size.y != self->size.y;
    self->size = size;
    if (reshaped && self->untouched && !self->settings[SETTING_CAMERA] && !self->stage.selection.node.id) {
        camera_frame(self);
        self->view = self->goal;
    }
}

static void advance(viewer *self, float seconds) {
    const bool playing = stage_advance(self, seconds), gliding = camera_advance(self, seconds);
    const float smoothed = self->frame_seconds > 0 ? self->frame_seconds * 0.9f + seconds * 0.1f : seconds;
    self->frame_seconds = self->was_moving && (playing || gliding) ? smoothed : 0;
    self->was_moving = playing || gliding;
    if (self->was_moving) {
        limn_request_redraw(self->ctx);
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    viewer *self = frame->user;
    const bool headless = !limn_window(ctx);
    follow_window(self, frame);
    viewer_collect_loads(self, headless);
    if (headless && *self->error) {
        limn_quit(ctx, CLI_FAILED); // nobody is there to read it, or to drop another file
    }
    advance(self, frame->dt);
    const limn_camera camera = viewer_camera(self);
    if (self->screenshot) {
        take_screenshot(self, &camera);
    }
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    draw_model(self, &camera, false);
    draw_overlay(self, &camera);
    limn_end_pass(ctx);
}

static bool start(limn_context *ctx, void *user) {
    launch *request = user;
    viewer *self = &request->viewer;
    self->ctx = ctx;
    self->model_loader = (loader){.ctx = ctx, .root = self->root};
    self->environment_loader = (loader){.ctx = ctx, .is_environment = true};
    self->size = (limn_vec2){1, 1};
    self->pointer.at = (limn_vec2){-1, -1};
    self->settings[SETTING_EXPOSURE] = EXPOSURE_STEPS;
    self->settings[SETTING_GRID] = self->settings[SETTING_SHADOWS] = 1;
    camera_reset(self);
    self->view = self->goal;
    viewer_open(self, request->model);
    if (request->environment) {
        viewer_open_environment(self, request->environment);
    }
    return true;
}

static void handle_event(limn_context *ctx, const SDL_Event *event, void *user) {
    (void)ctx;
    viewer_handle_event(user, event);
}

static void look_around(limn_context *ctx, void *user) {
    viewer *self = user;
    viewer_open_chosen(self);
    viewer_reload_changed(self);
    if (*self->notice && SDL_GetTicks() >= self->notice_until_ms) {
        self->notice[0] = '\0';
        limn_request_redraw(ctx);
    }
}

static void stop(limn_context *ctx, void *user) {
    viewer *self = user;
    viewer_close_files(self);
    stage_clear(ctx, &self->stage);
}

// A mistyped name is better told where it was typed than in a window.
static bool check_exists(const char *path) {
    return !path || SDL_GetPathInfo(path, NULL) || SDL_SetError("%s: there is no such file", path);
}

cli_status command_view(int argc, char **argv) {
    launch request = {0};
    uint32_t size[2] = {1280, 800};
    const cli_option table[] = {
        {"--env", CLI_TEXT, (void *)&request.environment, "FILE.hdr", .help = "the light (default: a built-in studio)"},
        {"--size", CLI_SIZE, size, "WxH", "of the window (default: 1280x800)", .min = 1, .max = LIMN_MAX_TEXTURE_SIZE},
        {"--root", CLI_TEXT, (void *)&request.viewer.root, "DIR", .help = "the only folder that models may read from"},
        {0},
    };
    const cli_command command = {
        "limn view", "[MODEL]", "Opens a .gltf or .glb file, or a sample, in a window. H lists the controls.",
        table,       0,         1};
    cli_status status;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    request.model = argc ? argv[0] : NULL;
    if (!check_exists(request.model) || !check_exists(request.environment)) {
        return cli_failure(command.name);
    }
    return (cli_status)limn_run(&(limn_app_desc){.user = &request, // which starts with the viewer
                                                 .init = start,
                                                 .draw = draw,
                                                 .event = handle_event,
                                                 .poll = look_around,
                                                 .quit = stop,
                                                 .title = command.name,
                                                 .width = size[0],
                                                 .height = size[1],
                                                 .samples = 4,
                                                 .on_demand = true,
                                                 .poll_ms = POLL_MS});
}
