// Shapes. Plain discs and boxes fit in an item; the others add a record of their own to the rows.
#include "canvas/canvas.h"

// Once plain discs have filled a window, those that follow in the same state are a run.
static limn_item_span reserve_disc_slowly(limn_context *ctx, const char *call) {
    const bool run = limn_follows_run(limn_find_canvas(ctx), LIMN_HAS_DISCS);
    const limn_item_request request = {.count = 1, .source = run ? LIMN_FROM_DISCS : LIMN_FROM_QUADS};
    return limn_reserve_slowly(ctx, call, &request);
}

LIMN_INLINE void draw_disc(limn_context *ctx, const char *call, float x, float y, float radius, limn_color color) {
    limn_canvas *canvas = limn_find_canvas(ctx);
    const bool fits =
        canvas && (limn_items_fit(canvas, canvas->disc_end, 1) || limn_items_fit(canvas, canvas->quad_end, 1));
    const limn_item_span span =
        LIMN_LIKELY(fits) ? (limn_item_span){canvas, canvas->head} : reserve_disc_slowly(ctx, call);
    if (!span.canvas || !limn_check_numbers(ctx, call, x + y + radius, radius)) {
        return;
    }
    if (span.canvas->disc_end) {
        *(limn_disc *)limn_span_items(span) = (limn_disc){x, y, radius, color};
        limn_commit_bytes(span, sizeof(limn_disc), LIMN_HAS_DISCS);
    } else {
        *limn_span_items(span) =
            (limn_item){.x = x, .y = y, .width = radius, .color = color, .head = span.head | LIMN_KIND_DISC};
        limn_commit(span, 1, LIMN_HAS_DISCS);
    }
}

// The rectangle comes in two registers. Volatile keeps GCC from storing those and waiting to load them as one, which
// would be most of the call.
LIMN_INLINE void draw_box(limn_context *ctx, const char *call, const volatile limn_rect *given, float radius,
                          limn_color color) {
    const limn_rect rect = {given->x, given->y, given->width, given->height};
    const limn_item_span span = limn_reserve(ctx, call, 1, 0);
    if (span.canvas && limn_check_numbers(ctx, call, rect.x + rect.y + rect.width + rect.height + radius,
                                          limn_minf(limn_minf(rect.width, rect.height), radius))) {
        *limn_span_items(span) = (limn_item){.x = rect.x,
                                             .y = rect.y,
                                             .width = rect.width,
                                             .height = rect.height,
                                             .color = color,
                                             .head = span.head | LIMN_KIND_BOX,
                                             .corner_radius = radius};
        limn_commit(span, 1, LIMN_HAS_BOXES);
    }
}

void limn_draw_circle(limn_context *ctx, float x, float y, float radius, limn_color color) {
    draw_disc(ctx, __func__, x, y, radius, color);
}

void limn_draw_rect(limn_context *ctx, limn_rect rect, limn_color color) {
    draw_box(ctx, __func__, &rect, 0, color);
}

void limn_draw_rounded_rect(limn_context *ctx, limn_rect rect, float radius, limn_color color) {
    draw_box(ctx, __func__, &rect, radius, color);
}

// What a distance function is given, and the box that holds the shape.
typedef struct packed_shape {
    limn_vec4 a, b;
    limn_vec2 middle, reach;
    const char *problem;
} packed_shape;

static packed_shape pack_circle(const limn_shape *shape) {
    return (packed_shape){.a.x = shape->radius, .reach = {shape->radius, shape->radius}};
}

static packed_shape pack_ring(const limn_shape *shape) {
    const float half_sweep = SDL_clamp(shape->sweep / 2, -SDL_PI_F, SDL_PI_F);
    return (packed_shape){
        .a = {shape->radius, shape->inner_radius, fabsf(half_sweep) / SDL_PI_F, 0},
        .b = {cosf(half_sweep), sinf(half_sweep), 0, 0},
        .reach = {shape->radius, shape->radius},
        .problem = shape->inner_radius > shape->radius ? "inner_radius is greater than radius" : NULL,
    };
}

static packed_shape pack_star(const limn_shape *shape) {
    if (shape->sides < 2) {
        return (packed_shape){.problem = "sides is less than 2"};
    }
    const float half_step = SDL_PI_F / (float)shape->sides;
    const float reach = limn_maxf(shape->radius, shape->inner_radius);
    return (packed_shape){
        .a = {shape->radius, half_step, shape->inner_radius * cosf(half_step), shape->inner_radius * sinf(half_step)},
        .reach = {reach, reach},
    };
}

static packed_shape pack_polygon(const limn_shape *shape) {
    if (shape->sides < 3) {
        return (packed_shape){.problem = "sides is less than 3"};
    }
    limn_shape star = *shape;
    star.inner_radius = shape->radius * cosf(SDL_PI_F / (float)shape->sides);
    return pack_star(&star);
}

static float sum_of_corners(const limn_shape *shape) {
    return shape->corners[0] + shape->corners[1] + shape->corners[2] + shape->corners[3];
}

static packed_shape pack_box(const limn_shape *shape) {
    const limn_vec2 reach = {shape->width / 2, shape->height / 2};
    float radii[4];
    for (size_t i = 0; i < 4; i++) {
        radii[i] =
            limn_minf(sum_of_corners(shape) > 0 ? shape->corners[i] : shape->radius, limn_minf(reach.x, reach.y));
    }
    return (packed_shape){
        .a = {reach.x, reach.y, shape->glow > 0, 0}, .b = {radii[0], radii[1], radii[2], radii[3]}, .reach = reach};
}

static packed_shape pack_points(limn_vec2 p, limn_vec2 q, limn_vec2 r, float radius) {
    const limn_vec2 low = {limn_minf(limn_minf(p.x, q.x), r.x), limn_minf(limn_minf(p.y, q.y), r.y)};
    const limn_vec2 high = {limn_maxf(limn_maxf(p.x, q.x), r.x), limn_maxf(limn_maxf(p.y, q.y), r.y)};
    return (packed_shape){
        .a = {p.x, p.y, q.x, q.y},
        .b = {r.x, r.y, radius, 0},
        .middle = {(low.x + high.x) / 2, (low.y + high.y) / 2},
        .reach = {(high.x - low.x) / 2 + radius, (high.y - low.y) / 2 + radius},
    };
}

static packed_shape pack_two_points(const limn_shape *shape) {
    return pack_points(shape->points[0], shape->points[1], shape->points[1], shape->radius);
}

static packed_shape pack_three_points(const limn_shape *shape) {
    return pack_points(shape->points[0], shape->points[1], shape->points[2], shape->radius);
}

#define PACKER(kind, number, pack, distance) [kind] = (pack),
static packed_shape (*const packers[LIMN_SHAPE_KIND_COUNT])(const limn_shape *) = {LIMN_SHAPES(PACKER)};

#define CHECK_NUMBER(kind, number, pack, distance) _Static_assert((kind) == (number), "the shaders use this number");
LIMN_SHAPES(CHECK_NUMBER)

static bool check_shape(limn_context *ctx, const char *call, const limn_shape *shape) {
    if ((uint32_t)shape->kind >= LIMN_SHAPE_KIND_COUNT || (uint32_t)shape->gradient.kind > LIMN_RADIAL_GRADIENT) {
        return LIMN_REFUSE(ctx, call, "the shape's kind, or its gradient's, is not one of the enum's");
    }
    const float *corners = shape->corners;
    const limn_vec2 *p = shape->points, from = shape->gradient.from, to = shape->gradient.to;
    const float sum = (shape->x + shape->y) + (shape->rotation + shape->sweep) + (shape->radius + shape->inner_radius) +
                      (shape->width + shape->height) + (shape->stroke + shape->glow) + sum_of_corners(shape) +
                      ((p[0].x + p[0].y) + (p[1].x + p[1].y) + (p[2].x + p[2].y)) + ((from.x + from.y) + (to.x + to.y));
    const float least_corner = limn_minf(limn_minf(corners[0], corners[1]), limn_minf(corners[2], corners[3]));
    const float least_size =
        limn_minf(limn_minf(shape->radius, shape->inner_radius), limn_minf(shape->width, shape->height));
    return limn_check_numbers(ctx, call, sum,
                              limn_minf(limn_minf(least_corner, least_size), limn_minf(shape->stroke, shape->glow)));
}

static limn_shape_record make_record(const limn_shape *shape, const packed_shape *packed) {
    const limn_gradient *gradient = &shape->gradient;
    limn_shape_record record = {
        .a = packed->a,
        .b = packed->b,
        .stroke = shape->stroke,
        .glow = shape->glow,
        .gradient_color = gradient->color,
        .kinds = (uint32_t)shape->kind | (uint32_t)gradient->kind << LIMN_GRADIENT_SHIFT,
        .gradient_from = gradient->from,
        .gradient_to = gradient->to,
    };
    if (gradient->from.x == gradient->to.x && gradient->from.y == gradient->to.y) {
        const bool radial = gradient->kind == LIMN_RADIAL_GRADIENT;
        const float reach = radial ? limn_maxf(packed->reach.x, packed->reach.y) : packed->reach.y;
        record.gradient_from = (limn_vec2){packed->middle.x, packed->middle.y - (radial ? 0 : reach)};
        record.gradient_to = (limn_vec2){packed->middle.x, packed->middle.y + reach};
    }
    return record;
}

static void draw_rich_shape(limn_context *ctx, const char *call, const limn_shape *shape) {
    if (!check_shape(ctx, call, shape)) {
        return;
    }
    const packed_shape packed = packers[shape->kind](shape);
    if (packed.problem) {
        limn_report(ctx, call, "limn_shape.%s", packed.problem);
        return;
    }
    const limn_item_span span = limn_reserve(ctx, call, 1, sizeof(limn_shape_record));
    if (!span.canvas) {
        return;
    }
    const limn_shape_record record = make_record(shape, &packed);
    const float spill = shape->stroke / 2 + shape->glow;
    *limn_span_items(span) = (limn_item){.x = shape->x,
                                         .y = shape->y,
                                         .width = packed.reach.x + spill,
                                         .height = packed.reach.y + spill,
                                         .color = limn_or_white(shape->color),
                                         .head = span.head | LIMN_KIND_SHAPE,
                                         .rotation = shape->rotation,
                                         .shape_row = limn_append_rows(span.canvas, &record, sizeof record),
                                         .shape_middle = packed.middle};
    limn_commit(span, 1, LIMN_HAS_REST);
}

static void draw_shapes(limn_context *ctx, const char *call, const limn_shape *shapes, size_t count) {
    if (!shapes && count > 0) {
        limn_report(ctx, call, "the shape is NULL");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const limn_shape *shape = &shapes[i];
        if (shape->kind == LIMN_SHAPE_CIRCLE && shape->stroke == 0 && shape->glow == 0 &&
            shape->gradient.kind == LIMN_NO_GRADIENT) {
            draw_disc(ctx, call, shape->x, shape->y, shape->radius, limn_or_white(shape->color));
        } else {
            draw_rich_shape(ctx, call, shape);
        }
    }
}

void limn_draw_shape(limn_context *ctx, const limn_shape *shape) {
    draw_shapes(ctx, __func__, shape, 1);
}

void limn_draw_shapes(limn_context *ctx, const limn_shape *shapes, size_t count) {
    draw_shapes(ctx, __func__, shapes, count);
}
