// Polylines: one item for each segment. It knows the segment before it, and adds only the coverage that that one
// lacks, so over any run of neighbours a pixel gets the greatest of their coverages, once.
#include "canvas/canvas.h"

_Static_assert(LIMN_JOIN_MITER == LIMN_LINE_MITER && LIMN_JOIN_BEVEL == LIMN_LINE_BEVEL &&
                   LIMN_CAP_BUTT << LIMN_LINE_CAP_SHIFT == LIMN_LINE_BUTT &&
                   LIMN_CAP_SQUARE << LIMN_LINE_CAP_SHIFT == LIMN_LINE_SQUARE,
               "a segment's flags hold these as they are");

static bool same_point(limn_vec2 a, limn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// If every segment of a loop covered some pixel, each would leave it to the one before. No point is within `reach` of
// them all if the loop's area is more than that of the triangles from such a point to its sides could be.
static bool has_hole(const limn_vec2 *points, size_t count, float reach) {
    float twice_area = 0, perimeter = 0;
    for (size_t i = 0; i < count; i++) {
        const limn_vec2 from = points[i], to = points[i + 1 < count ? i + 1 : 0];
        const limn_vec2 side = {to.x - from.x, to.y - from.y};
        twice_area += (from.x - points[0].x) * side.y - (from.y - points[0].y) * side.x;
        perimeter += sqrtf(side.x * side.x + side.y * side.y);
    }
    return fabsf(twice_area) > perimeter * reach;
}

static bool check_polyline(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                           const limn_line_style *style) {
    if (!points || count > LIMN_MAX_POLYLINE_POINTS) {
        return LIMN_REFUSE(ctx, call, "points is NULL, or there are more than %d", LIMN_MAX_POLYLINE_POINTS);
    }
    if ((uint32_t)style->join > LIMN_JOIN_BEVEL || (uint32_t)style->cap > LIMN_CAP_SQUARE) {
        return LIMN_REFUSE(ctx, call, "the join or the cap is not one of the enum's");
    }
    return limn_check_numbers(ctx, call, style->width + limn_sum_points(points, count), style->width);
}

// A polyline as it is drawn.
typedef struct polyline {
    const limn_vec2 *points;
    size_t count;
    bool closed, round;
    float width;
    limn_color color;
    uint32_t manner, start; // flags of each segment, and of the first
    limn_vec2 spacings;
} polyline;

// The room that a line takes in a run, where a loop has a point more at each end.
static size_t items_in_run(size_t count) {
    return ((count + 2) * sizeof(limn_line_point) + sizeof(limn_item) - 1) / sizeof(limn_item);
}

// In a run, the last point of each line costs the GPU a quad, so a run begins only with a line of several.
static limn_item_span reserve_slowly(limn_context *ctx, const char *call, size_t count, bool round) {
    enum { SEVERAL = 8 };
    const limn_canvas *canvas = limn_current_canvas(ctx, call);
    if (!canvas) {
        return (limn_item_span){0};
    }
    const bool run = round && (count >= LIMN_WINDOW_ITEMS ? limn_state_allows_run(canvas)
                                                          : (count >= SEVERAL || canvas->point_end) &&
                                                                limn_follows_run(canvas, LIMN_HAS_ROUND_LINES));
    const limn_item_request request = {.count = run ? items_in_run(count) : count,
                                       .source = run ? LIMN_FROM_POINTS : LIMN_FROM_QUADS};
    return limn_reserve_slowly(ctx, call, &request);
}

LIMN_INLINE void write_segments(limn_item_span span, polyline line, bool run) {
    const uint32_t head = span.head | (line.round ? LIMN_KIND_ROUND_LINE : LIMN_KIND_LINE);
    uint32_t start = line.start, width;
    memcpy(&width, &line.width, sizeof width);
    width &= ~(LIMN_POINT_STARTS | LIMN_POINT_YIELDS);
    limn_item *item = limn_span_items(span);
    limn_line_point *point = (limn_line_point *)item;
    limn_vec2 previous = line.points[line.count - 1], from = line.points[0];
    if (run && start & LIMN_LINE_YIELDS) {
        *point++ = (limn_line_point){.at = previous};
    }
    const size_t last = line.closed || line.count == 1 ? line.count : line.count - 1;
    for (size_t i = 1; i <= last; i++) {
        const limn_vec2 to = line.points[i < line.count ? i : 0];
        if (same_point(from, to) && line.count > 1) {
            continue;
        }
        limn_prefetch_after(run ? (const void *)point : item);
        if (run) {
            const uint32_t flags = LIMN_POINT_STARTS | (start & LIMN_LINE_YIELDS ? LIMN_POINT_YIELDS : 0);
            *point++ = (limn_line_point){from, width | flags, line.color};
        } else {
            *item++ = (limn_item){.x = from.x,
                                  .y = from.y,
                                  .width = to.x,
                                  .height = to.y,
                                  .color = line.color,
                                  .head = head,
                                  .line_width = line.width,
                                  .flags = line.manner | start | (line.closed || i < last ? LIMN_LINE_LEADS : 0),
                                  .line = {previous, line.spacings}};
        }
        start = LIMN_LINE_FOLLOWS | LIMN_LINE_YIELDS;
        previous = from;
        from = to;
    }
    if (run) {
        *point++ = (limn_line_point){.at = from};
    }
    const uint8_t *end = run ? (uint8_t *)point : (uint8_t *)item;
    limn_commit_bytes(span, (size_t)(end - span.canvas->items->cursor),
                      line.round ? LIMN_HAS_ROUND_LINES : LIMN_HAS_REST);
}

// `color` stands for the style's.
LIMN_INLINE void draw_points(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                             const limn_line_style *style, limn_color color, limn_vec2 spacings) {
    // Repeated points have no direction, so they are passed over. Those at the end go now, to know the last segment.
    while (count > 1 && same_point(points[count - 1], points[style->closed ? 0 : count - 2])) {
        count--;
    }
    polyline line = {.points = points,
                     .count = count,
                     .closed = style->closed && count > 1,
                     .width = style->width,
                     .color = color,
                     .spacings = spacings,
                     .manner = (uint32_t)style->join | (uint32_t)style->cap << LIMN_LINE_CAP_SHIFT};
    line.round = style->join == LIMN_JOIN_ROUND && (line.closed || style->cap == LIMN_CAP_ROUND);
    limn_canvas *canvas = limn_find_canvas(ctx);
    const bool fits = canvas && (limn_items_fit(canvas, canvas->quad_end, count) ||
                                 (line.round && limn_items_fit(canvas, canvas->point_end, items_in_run(count))));
    const limn_item_span span =
        LIMN_LIKELY(fits) ? (limn_item_span){canvas, canvas->head} : reserve_slowly(ctx, call, count, line.round);
    if (!span.canvas) {
        return;
    }
    if (line.closed) {
        const bool hole = has_hole(points, count, line.width / 2 + 1 / limn_pixel_scale(span.canvas));
        line.start = LIMN_LINE_FOLLOWS | (hole ? LIMN_LINE_YIELDS : 0);
    }
    if (span.canvas->point_end) {
        write_segments(span, line, true);
    } else {
        write_segments(span, line, false);
    }
}

void limn_draw_line(limn_context *ctx, float x0, float y0, float x1, float y1, float width, limn_color color) {
    const limn_vec2 points[] = {{x0, y0}, {x1, y1}};
    const limn_line_style style = {.width = width};
    if (check_polyline(ctx, __func__, points, 2, &style)) {
        draw_points(ctx, __func__, points, 2, &style, color, (limn_vec2){0});
    }
}

void limn_draw_segments(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                        const limn_line_style *style, limn_vec2 spacings) {
    draw_points(ctx, call, points, count, style, limn_or_white(style->color), spacings);
}

void limn_draw_polyline(limn_context *ctx, const limn_vec2 *points, size_t count, const limn_line_style *style) {
    const limn_line_style given = style ? *style : (limn_line_style){0};
    if (count == 0 || !check_polyline(ctx, __func__, points, count, &given)) {
        return;
    }
    if (count > LIMN_FEW_POINTS) {
        limn_draw_long_polyline(ctx, __func__, points, count, &given);
    } else {
        limn_draw_segments(ctx, __func__, points, count, &given, (limn_vec2){0});
    }
}
