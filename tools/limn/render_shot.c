// One model's pictures: its pose, its camera, and drawing them.
#include "render.h"

#include <SDL3/SDL.h>
#include <cglm/util.h>

enum {
    MAX_TILE = 4096,    // a larger picture is drawn in parts, which bounds the GPU memory that it takes
    MAX_FIT_FRAMES = 72 // framing looks at no more of a sequence than this
};

// The share of the picture that the rest pose fills, and that any other pose may before the camera backs away.
static const float rest_fill = 0.84f, posed_fill = 0.94f;

// The parts are equal, so that the last is not mostly waste.
static uint32_t tile_size(uint32_t size) {
    const uint32_t tiles = (size + MAX_TILE - 1) / MAX_TILE;
    return (size + tiles - 1) / tiles;
}

static void ignore_mistake(void *user, const limn_mistake *mistake) {
    (void)user;
    (void)mistake;
}

limn_context *render_create_context(const render_options *options) {
    limn_context *ctx = limn_create_context(&(limn_context_desc){
        .width = tile_size(options->size[0]), .height = tile_size(options->size[1]), .samples = 4});
    if (ctx) {
        limn_set_mistake_handler(ctx, ignore_mistake,
                                 NULL); // the call fails, and that is reported with the model's name
    }
    return ctx;
}

static bool check_choice(const char *kind, int64_t number, uint32_t count) {
    if (number < count) {
        return true;
    }
    return count ? SDL_SetError("there is no %s %" SDL_PRIs64 ": the last is %" SDL_PRIu32, kind, number, count - 1)
                 : SDL_SetError("there is no %s %" SDL_PRIs64 ": the model has none", kind, number);
}

static bool plan_frames(const limn_gltf *gltf, render_shot *shot) {
    const render_options *options = shot->options;
    const bool sequence = options->frames || options->turntable || options->fps > 0;
    const bool plays = options->has_time || options->frames || options->fps > 0;
    shot->animation = plays && gltf->animation_count ? 0 : LIMN_GLTF_NONE;
    shot->animation = options->animation >= 0 ? (uint32_t)options->animation : shot->animation;
    if (sequence && shot->animation != LIMN_GLTF_NONE) {
        shot->loop_start = gltf->animations[shot->animation].start;
        shot->loop_length = gltf->animations[shot->animation].end - shot->loop_start;
    }
    shot->start = options->has_time ? options->time : shot->loop_start;
    if (!sequence) {
        return true;
    }
    double frames = (double)(options->frames + options->turntable);
    frames = frames > 0 ? frames : SDL_max(SDL_round((double)shot->loop_length * options->fps), 1);
    if (frames > RENDER_MAX_FRAMES) {
        return SDL_SetError("its animation would take %.0f frames, and the limit is %d", frames, RENDER_MAX_FRAMES);
    }
    shot->frames = (uint32_t)frames;
    shot->step = options->fps > 0 ? 1 / options->fps : shot->loop_length / (float)frames;
    return true;
}

static bool set_pose(limn_context *ctx, const render_shot *shot, uint32_t frame) {
    float time = shot->start + shot->step * (float)frame;
    if (shot->loop_length > 0 && time > shot->loop_start + shot->loop_length) {
        time = shot->loop_start + fmodf(time - shot->loop_start, shot->loop_length);
    }
    return shot->animation == LIMN_GLTF_NONE ||
           limn_set_pose(ctx, shot->copy, &(limn_pose_desc){.animation = shot->animation, .time = time});
}

static orbit view_of_frame(const render_shot *shot, uint32_t frame) {
    orbit view = shot->view;
    // The camera goes clockwise, so that the model seems to turn counter-clockwise.
    view.theta -= shot->options->turntable ? 2 * GLM_PIf * (float)frame / (float)shot->frames : 0;
    return view;
}

static framing frame_filled(const render_shot *shot, float fill) {
    const uint32_t *size = shot->options->size;
    framing frame = {.copy = shot->copy, .node = shot->copy, .aspect = (float)size[0] / (float)size[1]};
    for (int axis = 0; axis < 2; axis++) {
        // Even a tiny picture keeps a clear pixel at each side, if it has one to spare.
        const float pixels = (float)size[axis];
        frame.fill[axis] = pixels < 3 ? fill : fminf(fmaxf(pixels - 2.5f, 1) / pixels, fill);
    }
    return frame;
}

// The rest pose decides, so that pictures of different moments share a camera wherever that crops nothing.
static bool place_camera(limn_context *ctx, render_shot *shot) {
    const render_options *options = shot->options;
    shot->view = options->view;
    const framing rest = frame_filled(shot, rest_fill);
    if (!options->has_target && !options->has_radius && !options->turntable && orbit_fit(ctx, &shot->view, &rest)) {
        if (shot->animation == LIMN_GLTF_NONE) {
            return true;
        }
    } else if (!options->has_target) {
        bounds_center(limn_node_bounds(ctx, shot->copy), shot->view.target);
    }
    if (options->has_radius) {
        return true;
    }
    const bool framed = shot->view.radius > 0;
    shot->view.radius = framed ? shot->view.radius : orbit_fit_radius(ctx, &shot->view, &rest);
    const framing posed = frame_filled(shot, options->turntable ? rest_fill : posed_fill);
    const uint32_t samples = SDL_clamp(shot->frames, 1, MAX_FIT_FRAMES);
    for (uint32_t i = 0; i < samples; i++) {
        const uint32_t frame = i * shot->frames / samples;
        if (!set_pose(ctx, shot, frame)) {
            return false;
        }
        const orbit view = view_of_frame(shot, frame);
        shot->view.radius = fmaxf(shot->view.radius, orbit_fit_radius(ctx, &view, &posed));
    }
    shot->view.radius = shot->view.radius > 0 ? shot->view.radius : 1;
    return true;
}

bool render_begin_shot(limn_context *ctx, const render_options *options, limn_model model, render_shot *shot) {
    *shot = (render_shot){.options = options, .model = model};
    const limn_gltf *gltf = limn_describe_model(ctx, model).gltf;
    if (!check_choice("scene", options->scene, gltf->scene_count) ||
        !check_choice("camera", options->camera, gltf->camera_count) ||
        !check_choice("animation", options->animation, gltf->animation_count) ||
        !check_choice("variant", options->variant, gltf->variant_count) || !plan_frames(gltf, shot)) {
        return false;
    }
    const uint32_t scene = (uint32_t)options->scene;
    shot->scene = limn_create_scene(ctx, NULL);
    if (shot->scene.id) {
        shot->copy = limn_place_model(ctx, shot->scene,
                                      &(limn_node_desc){.model = model, .scene = options->scene >= 0 ? &scene : NULL});
    }
    return shot->copy.id && (options->variant < 0 || limn_set_variant(ctx, shot->copy, (uint32_t)options->variant)) &&
           (options->camera >= 0 || place_camera(ctx, shot));
}

void render_end_shot(limn_context *ctx, const render_shot *shot) {
    if (shot->scene.id) {
        limn_destroy_scene(ctx, shot->scene);
    }
    limn_destroy_model(ctx, shot->model);
}

static bool find_camera(limn_context *ctx, const render_shot *shot, uint32_t frame, limn_camera *camera) {
    if (shot->options->camera < 0) {
        const orbit view = view_of_frame(shot, frame);
        *camera = orbit_camera(&view, limn_node_bounds(ctx, shot->copy));
        return true;
    }
    return limn_copy_camera(ctx, shot->copy, (uint32_t)shot->options->camera, camera);
}

// Copies the screen into its place in a picture that is wider.
static bool read_narrow_tile(limn_context *ctx, limn_texture screen, const limn_region *region, uint8_t *to,
                             size_t pitch) {
    const size_t row = (size_t)region->width * 4;
    uint8_t *tile = SDL_malloc(row * region->height);
    const bool read = tile && limn_read_texture(ctx, screen, region, tile);
    for (size_t y = 0; read && y < region->height; y++) {
        SDL_memcpy(to + y * pitch, tile + y * row, row);
    }
    SDL_free(tile);
    return read;
}

static bool draw_tile(limn_context *ctx, const render_shot *shot, limn_view_desc view, uint32_t x, uint32_t y,
                      uint8_t *pixels) {
    const uint32_t width = shot->options->size[0], height = shot->options->size[1];
    const limn_region region = {.width = SDL_min(tile_size(width), width - x),
                                .height = SDL_min(tile_size(height), height - y)};
    view.camera.aspect = (float)width / (float)height; // never a model camera's own, which would stretch it
    view.crop = (limn_rect){(float)x / (float)width, (float)y / (float)height, (float)region.width / (float)width,
                            (float)region.height / (float)height};
    const bool drawn = limn_begin_pass(ctx, &(limn_pass_desc){.clear = shot->options->background}) &&
                       limn_set_viewport(ctx, &(limn_irect){0, 0, (int32_t)region.width, (int32_t)region.height}) &&
                       limn_draw_scene(ctx, shot->scene, &view);
    limn_end_pass(ctx);
    const limn_texture screen = limn_target_texture(ctx, (limn_target){0});
    uint8_t *to = pixels + ((size_t)y * width + x) * 4;
    const bool read = drawn && (region.width == width ? limn_read_texture(ctx, screen, &region, to)
                                                      : read_narrow_tile(ctx, screen, &region, to, (size_t)width * 4));
    return limn_end_frame(ctx) && read;
}

bool render_draw_frame(limn_context *ctx, const render_shot *shot, uint32_t frame, uint8_t *pixels) {
    const uint32_t *size = shot->options->size;
    limn_view_desc view = shot->options->look;
    bool drawn = set_pose(ctx, shot, frame) && find_camera(ctx, shot, frame, &view.camera);
    for (uint32_t y = 0; drawn && y < size[1]; y += tile_size(size[1])) {
        for (uint32_t x = 0; drawn && x < size[0]; x += tile_size(size[0])) {
            drawn = draw_tile(ctx, shot, view, x, y, pixels);
        }
    }
    return drawn;
}
