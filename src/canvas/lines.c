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

// `color` stands for the style's.
LIMN_INLINE void draw_polyline(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                               const limn_line_style *style, limn_color color) {
    if (count == 0 || !check_polyline(ctx, call, points, count, style)) {
        return;
    }
    const limn_item_span span = limn_reserve(ctx, call, count, 0);
    if (!span.canvas) {
        return;
    }
    // Repeated points have no direction, so they are passed over. Those at the end go now, to know the last segment.
    while (count > 1 && same_point(points[count - 1], points[style->closed ? 0 : count - 2])) {
        count--;
    }
    const bool closed = style->closed && count > 1;
    const bool round = style->join == LIMN_JOIN_ROUND && (closed || style->cap == LIMN_CAP_ROUND);
    const uint32_t manner = (uint32_t)style->join | (uint32_t)style->cap << LIMN_LINE_CAP_SHIFT;
    const uint32_t head = span.head | (round ? LIMN_KIND_ROUND_LINE : LIMN_KIND_LINE);
    const float width = style->width;
    uint32_t start = 0;
    if (closed) {
        const bool hole = has_hole(points, count, width / 2 + 1 / limn_pixel_scale(span.canvas));
        start = LIMN_LINE_FOLLOWS | (hole ? LIMN_LINE_YIELDS : 0);
    }
    limn_item *const first = limn_span_items(span), *item = first;
    limn_vec2 previous = points[count - 1], from = points[0];
    const size_t last = closed || count == 1 ? count : count - 1;
    for (size_t i = 1; i <= last; i++) {
        const limn_vec2 to = points[i < count ? i : 0];
        if (same_point(from, to) && count > 1) {
            continue;
        }
        limn_prefetch_after(item);
        *item++ = (limn_item){.x = from.x,
                              .y = from.y,
                              .width = to.x,
                              .height = to.y,
                              .color = color,
                              .head = head,
                              .line_width = width,
                              .flags = manner | start | (closed || i < last ? LIMN_LINE_LEADS : 0),
                              .previous = previous};
        start = LIMN_LINE_FOLLOWS | LIMN_LINE_YIELDS;
        previous = from;
        from = to;
    }
    limn_commit(span, (size_t)(item - first), round ? LIMN_HAS_ROUND_LINES : LIMN_HAS_REST);
}

void limn_draw_line(limn_context *ctx, float x0, float y0, float x1, float y1, float width, limn_color color) {
    const limn_vec2 points[] = {{x0, y0}, {x1, y1}};
    draw_polyline(ctx, __func__, points, 2, &(limn_line_style){.width = width}, color);
}

void limn_draw_polyline(limn_context *ctx, const limn_vec2 *points, size_t count, const limn_line_style *style) {
    const limn_line_style given = style ? *style : (limn_line_style){0};
    draw_polyline(ctx, __func__, points, count, &given, limn_or_white(given.color));
}
