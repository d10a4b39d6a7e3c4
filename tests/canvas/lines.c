#include "canvas_test.h"

typedef struct polyline {
    const limn_vec2 *points;
    size_t count;
    limn_line_style style;
} polyline;

static limn_vec2 direction(limn_vec2 from, limn_vec2 to) {
    const float length = hypotf(to.x - from.x, to.y - from.y);
    return (limn_vec2){(to.x - from.x) / length, (to.y - from.y) / length};
}

static bool join_holds(const polyline *line, limn_vec2 before, limn_vec2 at, limn_vec2 after, double x, double y) {
    const float half = line->style.width / 2;
    if (line->style.join == LIMN_JOIN_ROUND) {
        return hypot(x - at.x, y - at.y) < half;
    }
    const limn_vec2 in = direction(before, at), out = direction(at, after);
    const float side = in.x * out.y - in.y * out.x > 0 ? half : -half, cosine = in.x * out.x + in.y * out.y;
    const float reach = line->style.join == LIMN_JOIN_MITER && 1 + cosine > 0.125f ? side / (1 + cosine) : side / 2;
    const limn_vec2 wedge[] = {at,
                               {at.x + in.y * side, at.y - in.x * side},
                               {at.x + (in.y + out.y) * reach, at.y - (in.x + out.x) * reach},
                               {at.x + out.y * side, at.y - out.x * side}};
    return polygon_holds(wedge, 4, x, y);
}

static bool line_holds(const void *user, double x, double y) {
    const polyline *line = user;
    const limn_vec2 *p = line->points;
    const size_t n = line->count, segments = line->style.closed ? n : n - 1;
    const double half = line->style.width / 2, cap = line->style.cap == LIMN_CAP_SQUARE ? half : 0;
    for (size_t i = 0; i < segments; i++) {
        const limn_vec2 from = p[i], to = p[(i + 1) % n];
        if (segment_distance(from, to, x, y) > 4 * half) {
            continue;
        }
        const limn_vec2 d = direction(from, to);
        const bool first = i == 0 && !line->style.closed, last = i + 1 == segments && !line->style.closed;
        if ((fabs((x - from.x) * d.y - (y - from.y) * d.x) < half &&
             (x - from.x) * d.x + (y - from.y) * d.y >= (first ? -cap : 0) &&
             (x - to.x) * d.x + (y - to.y) * d.y <= (last ? cap : 0)) ||
            (!first && join_holds(line, p[(i + n - 1) % n], from, to, x, y))) {
            return true;
        }
    }
    return !line->style.closed && line->style.cap == LIMN_CAP_ROUND &&
           fmin(hypot(x - p[0].x, y - p[0].y), hypot(x - p[n - 1].x, y - p[n - 1].y)) < half;
}

// Translucent, so that a pixel blended twice is out by a half.
static void check_line(void **state, polyline line, size_t placing) {
    char name[80];
    SDL_snprintf(name, sizeof name, "%zu points, width %g, join %d, cap %d", line.count, line.style.width,
                 line.style.join, line.style.cap);
    line.style.color = HALF_WHITE;
    limn_context *ctx = begin(state);
    limn_set_transform(ctx, &test_transforms[placing]);
    limn_draw_polyline(ctx, line.points, line.count, &line.style);
    assert_coverage(finish(ctx),
                    &(figure){name, line_holds, &line, test_transforms[placing], 128.0f / 255, 0.36f, 0.045f});
}

static void joins_and_caps_blend_once(void **state) {
    const limn_vec2 points[] = {{-20, 12}, {-8, -12}, {6, 10}, {21, 2}};
    for (size_t i = 0; i < 9; i++) {
        const limn_line_style style = {i % 2 ? 9 : 2.5f, .join = (limn_join)(i / 3), .cap = (limn_cap)(i % 3)};
        check_line(state, (polyline){points, 4, style}, i % 3);
    }
    const limn_vec2 corner[] = {{-12, 14}, {-8, -8}, {14, -6}}, spike[] = {{-20, -4}, {18, 0}, {-20, 6}};
    for (size_t join = 0; join < 3; join++) {
        check_line(state, (polyline){corner, 3, {32, .join = (limn_join)join, .cap = LIMN_CAP_BUTT}}, 0);
        check_line(state, (polyline){spike, 3, {6, .join = (limn_join)join}}, 0);
    }
}

static void closed_and_dense_lines_blend_once(void **state) {
    const limn_vec2 square[] = {{-15, -15}, {15, -15}, {15, 15}, {-15, 15}};
    limn_vec2 circle[48];
    for (size_t i = 0; i < 48; i++) {
        circle[i] = (limn_vec2){16 * cosf(LIMN_TAU * (float)i / 48), 16 * sinf(LIMN_TAU * (float)i / 48)};
    }
    for (size_t join = 0; join < 3; join++) {
        check_line(state, (polyline){square, 4, {8, .join = (limn_join)join, .closed = true}}, join);
        check_line(state, (polyline){circle, 48, {12, .join = (limn_join)join, .closed = true}}, 0);
        check_line(state, (polyline){circle, 30, {12, .join = (limn_join)join, .cap = (limn_cap)join}}, 0);
    }
}

static void a_loop_narrower_than_its_line_has_no_hole(void **state) {
    const limn_vec2 points[] = {{30, 30}, {35, 30}, {32, 35}};
    limn_draw_polyline(begin(state), points, 3, &(limn_line_style){20, .closed = true});
    assert_pixel(finish(*state), 32, 32, LIMN_WHITE, 0);
}

static void repeated_points_change_nothing(void **state) {
    const limn_vec2 plain[] = {{10, 10}, {50, 14}, {30, 50}};
    const limn_vec2 repeated[] = {{10, 10}, {10, 10}, {50, 14}, {50, 14}, {30, 50}, {30, 50}, {10, 10}};
    for (size_t closed = 0; closed < 2; closed++) {
        const limn_line_style style = {7, HALF_WHITE, LIMN_JOIN_MITER, LIMN_CAP_SQUARE, closed};
        limn_draw_polyline(begin(state), plain, 3, &style);
        const test_picture *expected = finish(*state);
        limn_draw_polyline(begin(state), repeated, 6 + closed, &style);
        assert_same_picture(finish(*state), expected, 0);
    }
    limn_draw_line(begin(state), 30, 30, 30, 30, 10, LIMN_WHITE);
    assert_float_equal(total_alpha(finish(*state)), LIMN_PI * 25, 1);
}

static void thin_lines_keep_their_weight(void **state) {
    limn_context *ctx = begin(state);
    limn_scale(ctx, 100, 100);
    limn_draw_line(ctx, -1, 0.105f, 1, 0.105f, 0, RED);
    assert_only_rect(finish(ctx), ((limn_irect){0, 10, SIZE, 1}), RED, CLEAR);
    limn_draw_line(begin(state), -9, 10.2f, 99, 10.2f, 0.25f, LIMN_WHITE);
    assert_float_equal(total_alpha(finish(ctx)), SIZE * 0.25, 0.5);
}

static void wrong_lines_are_reported(void **state) {
    limn_context *ctx = begin(state);
    limn_draw_polyline(ctx, NULL, 0, NULL);
    limn_draw_polyline(ctx, NULL, 2, NULL);
    assert_mistake("points is NULL");
    limn_draw_line(ctx, 0, 0, INFINITY, 0, 1, RED);
    assert_mistake("limn_draw_line: a number is not finite");
    limn_draw_polyline(ctx, &(limn_vec2){0}, (size_t)LIMN_MAX_POLYLINE_POINTS + 1, NULL);
    assert_mistake("more than");
    assert_int_equal(count_draws(ctx), 0);
}

// A gentle wave, in units that the transform stretches unevenly.
static void draw_wave(limn_context *ctx, size_t count, const limn_line_style *style) {
    static limn_vec2 points[100000];
    for (size_t i = 0; i < count; i++) {
        const float along = (float)i / (float)(count - 1);
        points[i] = (limn_vec2){0.01f * sinf(6 * along), 900 * along};
    }
    limn_apply_transform(ctx, &(limn_transform2d){{0, 800}, {0.05f, 0}, {9, 32}});
    limn_draw_polyline(ctx, points, count, style);
}

static void crowded_points_draw_what_sparse_ones_do(void **state) {
    for (uint32_t i = 0; i < 6; i++) {
        const limn_line_style style = {i % 2 ? 0.8f : 0, HALF_WHITE, .join = i % 3, .cap = i % 3};
        draw_wave(begin(state), 32, &style);
        const test_picture *sparse = finish(*state);
        draw_wave(begin(state), 100000, &style);
        assert_same_picture(finish(*state), sparse, 24);
        assert_in_range(limn_get_stats(*state).bytes_uploaded, 1000, 20000);
    }
}

static void a_recorded_line_is_whole_at_any_zoom(void **state) {
    limn_context *ctx = *state;
    const limn_line_style style = {.color = HALF_WHITE};
    limn_begin_recording(ctx);
    draw_wave(ctx, 100000, &style);
    const limn_recording recording = limn_end_recording(ctx);
    for (uint32_t step = 0; step < 14; step++) {
        const float zoom = 0.1f * (float)(1U << step);
        float ink[2];
        for (size_t recorded = 0; recorded < 2; recorded++) {
            limn_apply_camera2d(begin(state), &(limn_camera2d){.center = {9, 32}, .zoom = zoom});
            if (recorded) {
                limn_draw_recording(ctx, recording);
            } else {
                draw_wave(ctx, 100000, &style);
            }
            ink[recorded] = total_alpha(finish(ctx));
        }
        assert_true(ink[0] > 2);
        assert_float_equal(ink[1], ink[0], 0.05f * ink[0]);
    }
    limn_destroy_recording(ctx, recording);
}

// Lines of every sort, in two states. A rectangle after each keeps them from being a run.
static void draw_many_lines(limn_context *ctx, bool interrupted) {
    Uint64 random = 0x9e3779b97f4a7c15;
    for (uint32_t i = 0; i < 2400; i++) {
        limn_vec2 points[16];
        points[0].x = 5 * SIZE * SDL_randf_r(&random);
        points[0].y = SIZE * SDL_randf_r(&random);
        for (size_t k = 1; k < SDL_arraysize(points); k++) {
            points[k].x = points[k - 1].x + (float)SDL_rand_r(&random, 5) - 2;
            points[k].y = points[k - 1].y + (float)SDL_rand_r(&random, 5) - 2;
        }
        if (i == 1200) {
            limn_translate(ctx, 1.5f, 0.25f);
        }
        const limn_line_style style = {0.4f * (float)(i % 5), LIMN_RGBA(i, i * 3, i * 5, 200), .closed = i % 3 == 0,
                                       .join = i == 1100 ? LIMN_JOIN_MITER : LIMN_JOIN_ROUND};
        limn_draw_polyline(ctx, points, 1 + i % SDL_arraysize(points), &style);
        if (interrupted) {
            limn_draw_rect(ctx, (limn_rect){-9, -9, 1, 1}, RED);
        }
    }
}

static void a_run_of_lines_draws_what_single_ones_do(void **state) {
    draw_many_lines(begin(state), true);
    const test_picture *singly = finish(*state);
    const uint64_t bytes = limn_get_stats(*state).bytes_uploaded;
    draw_many_lines(begin(state), false);
    assert_same_picture(finish(*state), singly, 4);
    assert_in_range(limn_get_stats(*state).bytes_uploaded, bytes / 4, bytes * 4 / 5);
}

static void each_long_line_is_a_run_in_its_own_state(void **state) {
    static limn_vec2 points[5000];
    for (size_t i = 0; i < SDL_arraysize(points); i++) {
        points[i] = (limn_vec2){0.5f * (float)i - 9, 10.5f};
    }
    limn_context *ctx = begin(state);
    for (uint32_t i = 0; i < 3; i++) {
        limn_draw_polyline(ctx, points, SDL_arraysize(points), &(limn_line_style){1, RED});
        limn_translate(ctx, 0, 1);
    }
    const test_picture *picture = finish(ctx);
    for (uint32_t y = 9; y < 14; y++) {
        assert_pixel(picture, 30, y, y > 9 && y < 13 ? RED : CLEAR, 2);
    }
    assert_in_range(limn_get_stats(ctx).bytes_uploaded, 3 * sizeof points, 7 * sizeof points);
}

TEST_LIST(line_tests, gpu_test(crowded_points_draw_what_sparse_ones_do), gpu_test(a_recorded_line_is_whole_at_any_zoom),
          gpu_test(a_run_of_lines_draws_what_single_ones_do), gpu_test(each_long_line_is_a_run_in_its_own_state),
          gpu_test(joins_and_caps_blend_once), gpu_test(closed_and_dense_lines_blend_once),
          gpu_test(a_loop_narrower_than_its_line_has_no_hole), gpu_test(repeated_points_change_nothing),
          gpu_test(thin_lines_keep_their_weight), gpu_test(wrong_lines_are_reported));
