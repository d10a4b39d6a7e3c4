#include "canvas_test.h"

static bool in_sweep(const limn_shape *shape, double x, double y) {
    const double angle = atan2(shape->sweep < 0 ? -y : y, x);
    return (angle < 0 ? angle + 2 * SDL_PI_D : angle) <= fabsf(shape->sweep);
}

static bool box_holds(const limn_shape *shape, double x, double y) {
    const double radius = shape->corners[y < 0 ? x > 0 : 2 + (x < 0)];
    const double dx = fabs(x) - shape->width / 2 + radius, dy = fabs(y) - shape->height / 2 + radius;
    return dx > 0 && dy > 0 ? hypot(dx, dy) < radius : dx < radius && dy < radius;
}

static bool star_holds(const limn_shape *shape, double x, double y) {
    limn_vec2 points[16];
    const uint32_t count = shape->kind == LIMN_SHAPE_STAR ? 2 * shape->sides : shape->sides;
    for (uint32_t i = 0; i < count; i++) {
        const float radius = shape->kind == LIMN_SHAPE_STAR && i % 2 ? shape->inner_radius : shape->radius;
        const float angle = LIMN_TAU * (float)i / (float)count;
        points[i] = (limn_vec2){radius * sinf(angle), -radius * cosf(angle)};
    }
    return polygon_holds(points, count, x, y);
}

static bool curve_holds(const limn_shape *shape, double x, double y) {
    const limn_vec2 *p = shape->points;
    limn_vec2 from = p[0];
    for (int i = 1; i <= 32; i++) {
        const float t = (float)i / 32, a = (1 - t) * (1 - t), b = 2 * t * (1 - t), c = t * t;
        const limn_vec2 to = {a * p[0].x + b * p[1].x + c * p[2].x, a * p[0].y + b * p[1].y + c * p[2].y};
        if (segment_distance(from, to, x, y) < shape->radius) {
            return true;
        }
        from = to;
    }
    return false;
}

static bool shape_holds(const void *user, double px, double py) {
    const limn_shape *s = user;
    const double x = px * cosf(s->rotation) + py * sinf(s->rotation),
                 y = py * cosf(s->rotation) - px * sinf(s->rotation);
    const double distance = sqrt(x * x + y * y);
    const bool in_ring = distance < s->radius && distance >= s->inner_radius;
    const double middle = (s->radius + s->inner_radius) / 2, half = s->radius - middle;
    switch (s->kind) {
    case LIMN_SHAPE_CIRCLE:
        return s->stroke > 0 ? fabs(distance - s->radius) < s->stroke / 2 : in_ring;
    case LIMN_SHAPE_RING:
        return in_ring;
    case LIMN_SHAPE_ARC:
        return (in_ring && in_sweep(s, x, y)) || hypot(x - middle, y) < half ||
               hypot(x - middle * cosf(s->sweep), y - middle * sinf(s->sweep)) < half;
    case LIMN_SHAPE_PIE:
        return in_ring && in_sweep(s, x, y);
    case LIMN_SHAPE_ELLIPSE:
        return hypot(x / s->width, y / s->height) < 0.5;
    case LIMN_SHAPE_BOX:
        return box_holds(s, x, y);
    case LIMN_SHAPE_CAPSULE:
        return segment_distance(s->points[0], s->points[1], x, y) < s->radius;
    case LIMN_SHAPE_TRIANGLE:
        return polygon_holds(s->points, 3, x, y);
    case LIMN_SHAPE_CURVE:
        return curve_holds(s, x, y);
    default:
        return star_holds(s, x, y);
    }
}

static void shapes_match_a_supersampled_reference(void **state) {
    static const limn_shape shapes[] = {
        {LIMN_SHAPE_CIRCLE, .radius = 20},
        {LIMN_SHAPE_CIRCLE, .radius = 20, .stroke = 5},
        {LIMN_SHAPE_CIRCLE, .radius = 20, .stroke = 0.4f},
        {LIMN_SHAPE_RING, .radius = 22, .inner_radius = 12},
        {LIMN_SHAPE_ARC, .radius = 22, .inner_radius = 14, .sweep = 4, .rotation = 1},
        {LIMN_SHAPE_ARC, .radius = 22, .inner_radius = 21.5f, .sweep = -2},
        {LIMN_SHAPE_PIE, .radius = 22, .sweep = 1.2f},
        {LIMN_SHAPE_PIE, .radius = 22, .inner_radius = 8, .sweep = -4.5f, .rotation = 0.3f},
        {LIMN_SHAPE_PIE, .radius = 22, .sweep = 7},
        {LIMN_SHAPE_ELLIPSE, .width = 46, .height = 20, .rotation = 0.4f},
        {LIMN_SHAPE_ELLIPSE, .width = 30, .height = 30},
        {LIMN_SHAPE_BOX, .width = 40, .height = 30, .corners = {12, 0, 5, 9}},
        {LIMN_SHAPE_CAPSULE, .points = {{-15, -8}, {12, 10}}, .radius = 7},
        {LIMN_SHAPE_TRIANGLE, .points = {{-20, 15}, {2, -20}, {20, 12}}},
        {LIMN_SHAPE_TRIANGLE, .points = {{-20, 15}, {20, 12}, {2, -20}}},
        {LIMN_SHAPE_POLYGON, .radius = 22, .sides = 7},
        {LIMN_SHAPE_STAR, .radius = 23, .inner_radius = 12, .sides = 5},
        {LIMN_SHAPE_CURVE, .points = {{-18, 15}, {5, -45}, {16, 18}}, .radius = 3},
        {LIMN_SHAPE_CURVE, .points = {{-18, -9}, {0, 0}, {18, 9}}, .radius = 2},
    };
    for (size_t i = 0; i < SDL_arraysize(shapes) * SDL_arraysize(test_transforms); i++) {
        const size_t which = i / SDL_arraysize(test_transforms), placing = i % SDL_arraysize(test_transforms);
        char name[48];
        SDL_snprintf(name, sizeof name, "shape %zu under transform %zu", which, placing);
        limn_context *ctx = begin(state);
        limn_set_transform(ctx, &test_transforms[placing]);
        limn_draw_shape(ctx, &shapes[which]);
        // A distance field overstates the pixel at the tip of a sharp corner.
        const limn_shape_kind kind = shapes[which].kind;
        const float worst =
            kind == LIMN_SHAPE_TRIANGLE || kind == LIMN_SHAPE_STAR || kind == LIMN_SHAPE_PIE ? 0.42f : 0.25f;
        assert_coverage(finish(ctx),
                        &(figure){name, shape_holds, &shapes[which], test_transforms[placing], 1, worst, 0.05f});
    }
}

static void rounded_rects_match_the_reference(void **state) {
    const limn_shape box = {LIMN_SHAPE_BOX, .width = 40, .height = 30, .corners = {9, 9, 9, 9}};
    for (size_t i = 0; i < SDL_arraysize(test_transforms); i++) {
        limn_context *ctx = begin(state);
        limn_set_transform(ctx, &test_transforms[i]);
        limn_draw_rounded_rect(ctx, (limn_rect){-20, -15, 40, 30}, 9, LIMN_WHITE);
        assert_coverage(finish(ctx), &(figure){"rounded rect", shape_holds, &box, test_transforms[i], 1, 0.1f, 0.03f});
    }
}

static void rects_on_whole_pixels_are_exact(void **state) {
    limn_context *ctx = begin(state);
    limn_draw_rect(ctx, (limn_rect){3, 5, 20, 1}, RED);
    assert_only_rect(finish(ctx), ((limn_irect){3, 5, 20, 1}), RED, CLEAR);
    limn_scale(begin(state), 5, 2);
    limn_draw_rect(ctx, (limn_rect){1, 2, 7, 9}, HALF_WHITE);
    assert_only_rect(finish(ctx), ((limn_irect){5, 4, 35, 18}), LIMN_RGBA(128, 128, 128, 128), CLEAR);
}

static void edges_are_one_pixel_soft_at_any_zoom(void **state) {
    const float zooms[] = {0.001f, 1, 1000};
    for (size_t i = 0; i < 3 * SDL_arraysize(zooms); i++) {
        const float zoom = zooms[i / 3], radius = 3000 / zoom;
        limn_context *ctx = begin(state);
        limn_translate(ctx, 20.25f - 3000, 32);
        limn_scale(ctx, zoom, zoom);
        if (i % 3 == 0) {
            limn_draw_circle(ctx, 0, 0, radius, LIMN_WHITE);
        } else if (i % 3 == 1) {
            limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_BOX, .width = 2 * radius, .height = radius});
        } else {
            limn_draw_polygon(ctx, (limn_vec2[]){{0, 0}, {radius, -radius}, {radius, radius}}, 3, LIMN_WHITE);
        }
        const test_picture *picture = finish(ctx);
        assert_float_equal(alpha_at(picture, 19, 32), 1, 0.01);
        assert_float_equal(alpha_at(picture, 20, 32), 0.25, 0.02);
        assert_float_equal(alpha_at(picture, 21, 32), 0, 0.01);
    }
}

static void what_is_smaller_than_a_pixel_fades(void **state) {
    limn_context *ctx = begin(state);
    limn_draw_circle(ctx, 10.2f, 10.7f, 0.25f, LIMN_WHITE);
    assert_float_equal(total_alpha(finish(ctx)), LIMN_PI / 16, 0.08);
    limn_draw_rect(begin(state), (limn_rect){4, 10.3f, 50, 0.2f}, LIMN_WHITE);
    assert_float_equal(total_alpha(finish(ctx)), 10, 0.2);
    limn_draw_circle(begin(state), 10.5f, 10.5f, 0, LIMN_WHITE);
    for (int kind = 0; kind < LIMN_SHAPE_KIND_COUNT; kind++) {
        limn_draw_shape(ctx, &(limn_shape){(limn_shape_kind)kind, 10.5f, 10.5f, .sides = 3});
    }
    assert_float_equal(total_alpha(finish(ctx)), 0, 0);
}

static void gradients_run_between_their_points(void **state) {
    limn_shape box = {LIMN_SHAPE_BOX, 32, 32, .width = 64, .height = 64, .color = RED};
    box.gradient = (limn_gradient){LIMN_LINEAR_GRADIENT, BLUE, {-15.5f, 0}, {16.5f, 0}};
    limn_draw_shape(begin(state), &box);
    const test_picture *picture = finish(*state);
    assert_pixel(picture, 3, 9, RED, 0);
    assert_pixel(picture, 24, 50, LIMN_RGB(191, 0, 64), 1);
    assert_pixel(picture, 60, 9, BLUE, 0);

    // Fading out keeps the hue, since the ends are premultiplied.
    box.gradient = (limn_gradient){LIMN_RADIAL_GRADIENT, .color = CLEAR};
    limn_draw_shape(begin(state), &box);
    assert_pixel(finish(*state), 32, 16, LIMN_RGBA(131, 0, 0, 131), 1);
}

static void a_glow_fades_out_past_the_edge(void **state) {
    limn_draw_shape(begin(state), &(limn_shape){LIMN_SHAPE_CIRCLE, 32, 32.5f, .radius = 8, .glow = 16});
    const test_picture *picture = finish(*state);
    assert_pixel(picture, 39, 32, LIMN_WHITE, 0);
    for (uint32_t x = 40; x < 53; x++) {
        assert_true(alpha_at(picture, x, 32) < alpha_at(picture, x - 1, 32));
    }
    assert_pixel(picture, 56, 32, CLEAR, 0);
}

static void wrong_shapes_are_reported(void **state) {
    limn_context *ctx = *state;
    limn_draw_circle(ctx, 1, 1, 1, RED);
    assert_mistake("limn_draw_circle: no pass is open");
    limn_draw_circle(begin(state), 9, 9, -1, RED);
    assert_mistake("limn_draw_circle: a size is negative");
    limn_draw_rect(ctx, (limn_rect){NAN, 0, 9, 9}, RED);
    assert_mistake("limn_draw_rect: a number is not finite");
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_POLYGON, .radius = 9});
    assert_mistake("limn_shape.sides");
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_RING, .radius = 9, .inner_radius = 10});
    assert_mistake("inner_radius is greater");
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_KIND_COUNT, .radius = 9});
    assert_mistake("kind");
    limn_draw_shapes(ctx, NULL, 2);
    assert_mistake("NULL");
    assert_int_equal(count_draws(ctx), 0);
}

static void a_circle_across_the_edge_of_the_target_is_round(void **state) {
    Uint64 random = 0x9e3779b97f4a7c15;
    for (uint32_t i = 0; i < 300; i++) {
        const float centre_x = 2 * SIZE * SDL_randf_r(&random) - 0.5f * SIZE;
        const float centre_y = 2 * SIZE * SDL_randf_r(&random) - 0.5f * SIZE, radius = 10 + 40 * SDL_randf_r(&random);
        limn_draw_circle(begin(state), centre_x, centre_y, radius, LIMN_WHITE);
        const test_picture *picture = finish(*state);
        for (uint32_t y = 0; y < SIZE; y++) {
            for (uint32_t x = 0; x < SIZE; x++) {
                const float depth = radius + 0.5f - hypotf((float)x + 0.5f - centre_x, (float)y + 0.5f - centre_y);
                assert_float_equal(alpha_at(picture, x, y), SDL_clamp(depth, 0, 1), 0.02);
            }
        }
    }
}

TEST_LIST(shape_tests, gpu_test(a_circle_across_the_edge_of_the_target_is_round),
          gpu_test(shapes_match_a_supersampled_reference), gpu_test(rounded_rects_match_the_reference),
          gpu_test(rects_on_whole_pixels_are_exact), gpu_test(edges_are_one_pixel_soft_at_any_zoom),
          gpu_test(what_is_smaller_than_a_pixel_fades), gpu_test(gradients_run_between_their_points),
          gpu_test(a_glow_fades_out_past_the_edge), gpu_test(wrong_shapes_are_reported));
