// Long polylines. A target would round away what a very short segment adds, so points that crowd are thinned out.
#include "canvas/canvas.h"

static float squared_step(const limn_transform2d *by, limn_vec2 from, limn_vec2 to) {
    const float x = by->x_axis.x * (to.x - from.x) + by->y_axis.x * (to.y - from.y);
    const float y = by->x_axis.y * (to.x - from.x) + by->y_axis.y * (to.y - from.y);
    return x * x + y * y;
}

// Only a stretch of short steps does harm, so a sample of them tells.
static bool is_crowded(limn_transform2d by, const limn_vec2 *points, size_t count, float spacing) {
    enum { STRIDE = 8 };
    uint32_t short_steps = 0;
    for (size_t i = 1; i < count; i += STRIDE) {
        short_steps += squared_step(&by, points[i - 1], points[i]) < spacing * spacing;
    }
    return short_steps >= LIMN_FEW_POINTS / STRIDE;
}

// Keeps the ends, and each point that the transform puts `spacing` from the last one kept. The result is in
// `canvas->thinned`, where the points may already be.
static bool thin(limn_canvas *canvas, const limn_vec2 **points, size_t *count, float spacing) {
    if (!LIMN_ARRAY_RESERVE(&canvas->thinned, *count)) {
        return limn_fail_canvas(canvas);
    }
    const limn_transform2d by = canvas->scope.state.transform;
    const limn_vec2 *given = *points;
    limn_vec2 *kept = canvas->thinned.items, last = *kept++ = given[0];
    for (size_t i = 1; i < *count - 1; i++) {
        if (squared_step(&by, last, given[i]) >= spacing * spacing) {
            *kept++ = last = given[i];
        }
    }
    *kept++ = given[*count - 1];
    *points = canvas->thinned.items;
    *count = (size_t)(kept - *points);
    return true;
}

// A recording may be drawn at any zoom, so it gets ever thinner copies, of which the shader shows one. Together they
// have a sixth as many points as the line.
static void record_polyline(limn_canvas *canvas, const char *call, const limn_vec2 *points, size_t count,
                            const limn_line_style *style) {
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        length += sqrtf(squared_step(&canvas->scope.state.transform, points[i - 1], points[i]));
    }
    limn_vec2 spacings = {0, (float)(8 * length / (double)count)};
    while (count > LIMN_FEW_POINTS && isnormal(spacings.y * spacings.y)) {
        limn_draw_segments(canvas->ctx, call, points, count, style, spacings);
        if (!thin(canvas, &points, &count, spacings.y)) {
            return;
        }
        spacings = (limn_vec2){spacings.y, 4 * spacings.y};
    }
    limn_draw_segments(canvas->ctx, call, points, count, style, (limn_vec2){spacings.x, INFINITY});
}

void limn_draw_long_polyline(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                             const limn_line_style *style) {
    limn_canvas *canvas = limn_current_canvas(ctx, call);
    if (!canvas) {
        return;
    }
    if (canvas->recorder.recorded) {
        record_polyline(canvas, call, points, count, style);
        return;
    }
    const limn_pass_info pass = limn_current_pass(ctx);
    const float spacing = LIMN_LINE_SPACING / limn_view_of(canvas, &pass).scale;
    if (!is_crowded(canvas->scope.state.transform, points, count, spacing) || thin(canvas, &points, &count, spacing)) {
        limn_draw_segments(ctx, call, points, count, style, (limn_vec2){0});
    }
}
