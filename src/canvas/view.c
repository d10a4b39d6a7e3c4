// From units to pixels and back: virtual resolutions and cameras.
#include "canvas/canvas.h"
#include "canvas/glyphs.h"

static limn_canvas_view fit(const limn_resolution *resolution, float width, float height, float scale) {
    if (resolution->width == 0) {
        return (limn_canvas_view){.scale = scale};
    }
    scale = limn_minf(width / resolution->width, height / resolution->height);
    if (resolution->whole_scale && scale >= 1) {
        scale = floorf(scale);
    }
    const limn_vec2 spare = {limn_maxf(width - scale * resolution->width, 0),
                             limn_maxf(height - scale * resolution->height, 0)};
    return (limn_canvas_view){{floorf(spare.x / 2), floorf(spare.y / 2)}, scale};
}

limn_canvas_view limn_view_of(const limn_canvas *canvas, const limn_pass_info *pass) {
    return fit(&canvas->scope.resolution, (float)pass->viewport.width, (float)pass->viewport.height, pass->scale);
}

static bool check_resolution(limn_context *ctx, const char *call, const limn_resolution *resolution) {
    return (resolution->width > 0 && resolution->height > 0 && isfinite(resolution->width + resolution->height)) ||
           LIMN_REFUSE(ctx, call, "the resolution is %g by %g; both must be above zero", (double)resolution->width,
                       (double)resolution->height);
}

void limn_set_resolution(limn_context *ctx, const limn_resolution *resolution) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas || (resolution && !check_resolution(ctx, __func__, resolution))) {
        return;
    }
    if (canvas->recorder.recorded || canvas->sort.serial) {
        limn_report(ctx, __func__, "the resolution cannot change inside a recording or a sort");
        return;
    }
    limn_finish_batch(canvas, __func__);
    canvas->scope.resolution = resolution ? *resolution : (limn_resolution){0};
    if (!resolution) {
        limn_set_scissor(ctx, NULL);
        return;
    }
    const limn_pass_info pass = limn_current_pass(ctx);
    const limn_canvas_view view = limn_view_of(canvas, &pass);
    const limn_vec2 corner = {(float)pass.viewport.x + view.offset.x, (float)pass.viewport.y + view.offset.y};
    const limn_vec4 shown =
        limn_intersect_bounds((limn_vec4){corner.x, corner.y, corner.x + roundf(view.scale * resolution->width),
                                          corner.y + roundf(view.scale * resolution->height)},
                              (limn_vec4){0, 0, (float)pass.width, (float)pass.height});
    const limn_irect scissor = {(int32_t)shown.x, (int32_t)shown.y, (int32_t)(shown.z - shown.x),
                                (int32_t)(shown.w - shown.y)};
    limn_set_scissor(ctx, scissor.width > 0 ? &scissor : &(limn_irect){0});
}

static limn_vec2 canvas_size(const limn_canvas *canvas) {
    const limn_resolution *resolution = &canvas->scope.resolution;
    if (resolution->width != 0 || canvas->recorder.recorded) {
        return (limn_vec2){resolution->width, resolution->height};
    }
    const limn_pass_info pass = limn_current_pass(canvas->ctx);
    return (limn_vec2){(float)pass.viewport.width / pass.scale, (float)pass.viewport.height / pass.scale};
}

limn_vec2 limn_canvas_size(limn_context *ctx) {
    const limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    return canvas ? canvas_size(canvas) : (limn_vec2){0};
}

limn_vec2 limn_screen_to_canvas(limn_context *ctx, const limn_resolution *resolution, limn_vec2 point) {
    const limn_screen_size screen = limn_input_screen(ctx);
    if (!resolution || !check_resolution(ctx, __func__, resolution) || screen.width <= 0 || screen.height <= 0) {
        return point;
    }
    const limn_canvas_view view = fit(resolution, screen.width, screen.height, screen.scale);
    return (limn_vec2){(point.x * screen.scale - view.offset.x) / view.scale,
                       (point.y * screen.scale - view.offset.y) / view.scale};
}

static float determinant(const limn_transform2d *t) {
    return t->x_axis.x * t->y_axis.y - t->x_axis.y * t->y_axis.x;
}

static limn_transform2d invert(const limn_transform2d *t) {
    const float scale = 1 / determinant(t);
    limn_transform2d inverse = {
        {t->y_axis.y * scale, -t->x_axis.y * scale}, {-t->y_axis.x * scale, t->x_axis.x * scale}, {0, 0}};
    inverse.origin = limn_transform_point(&inverse, (limn_vec2){-t->origin.x, -t->origin.y});
    return inverse;
}

float limn_pixel_scale(const limn_canvas *canvas) {
    const limn_pass_info pass = limn_current_pass(canvas->ctx);
    float scale;
    if (pass.width != 0) {
        scale = limn_view_of(canvas, &pass).scale;
    } else { // a recording made outside any pass is most likely for the screen
        scale = limn_or_one(limn_describe_target(canvas->ctx, (limn_target){0}).scale);
    }
    return scale * sqrtf(fabsf(determinant(&canvas->scope.state.transform)));
}

bool limn_canvas_is_open(const limn_context *ctx) {
    const limn_canvas *canvas = limn_find_canvas(ctx);
    return limn_pass_serial(ctx) != 0 || (canvas && canvas->recorder.recorded);
}

float limn_canvas_pixel_scale(limn_context *ctx, const char *call) {
    const limn_canvas *canvas = limn_current_canvas(ctx, call);
    const float scale = canvas ? limn_pixel_scale(canvas) : 0;
    return isfinite(scale) ? scale : 0;
}

limn_rect limn_visible_rect(limn_context *ctx) {
    const limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas || determinant(&canvas->scope.state.transform) == 0) {
        return (limn_rect){0};
    }
    if (canvas->recorder.recorded) {
        return (limn_rect){-LIMN_VAST, -LIMN_VAST, 2 * LIMN_VAST, 2 * LIMN_VAST};
    }
    const limn_vec2 size = canvas_size(canvas);
    const limn_transform2d inverse = invert(&canvas->scope.state.transform);
    const limn_vec4 bounds =
        limn_transform_bounds(&inverse, limn_intersect_bounds(canvas->scope.clip, (limn_vec4){0, 0, size.x, size.y}));
    return (limn_rect){bounds.x, bounds.y, bounds.z - bounds.x, bounds.w - bounds.y};
}

static limn_transform2d camera_transform(const limn_camera2d *camera, limn_vec2 size) {
    static const limn_camera2d at_origin = {{0, 0}, 1, 0};
    camera = camera ? camera : &at_origin;
    const float zoom = limn_or_one(camera->zoom);
    const float cosine = zoom * cosf(camera->rotation), sine = zoom * sinf(camera->rotation);
    limn_transform2d transform = {{cosine, -sine}, {sine, cosine}, {size.x / 2, size.y / 2}};
    transform.origin = limn_transform_point(&transform, (limn_vec2){-camera->center.x, -camera->center.y});
    return transform;
}

void limn_apply_camera2d(limn_context *ctx, const limn_camera2d *camera) {
    const limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    const limn_transform2d transform = camera_transform(camera, canvas_size(canvas));
    if (limn_check_numbers(ctx, __func__, transform.x_axis.x + transform.origin.x + transform.origin.y, 0)) {
        limn_apply_transform(ctx, &transform);
    }
}

limn_vec2 limn_world_to_canvas(const limn_camera2d *camera, limn_vec2 size, limn_vec2 point) {
    const limn_transform2d transform = camera_transform(camera, size);
    return limn_transform_point(&transform, point);
}

limn_vec2 limn_canvas_to_world(const limn_camera2d *camera, limn_vec2 size, limn_vec2 point) {
    const limn_transform2d transform = camera_transform(camera, size);
    const limn_transform2d inverse = invert(&transform);
    return limn_transform_point(&inverse, point);
}
