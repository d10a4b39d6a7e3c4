// Which pixels each primitive covers, with built-in programs and with users'.
#include "support.h"

#include "test_shaders.h"

static const limn_program SMOOTH = {0};

typedef struct programs {
    limn_program items[4];
    size_t count;
} programs;

// The last one cannot expand lines or points.
static programs all_programs(limn_context *ctx, bool flat) {
    const limn_shader *fragment = flat ? &test_flat_frag : &test_smooth_frag;
    return (programs){{limn_builtin_program(ctx, flat ? LIMN_2D_FLAT_COLOR : LIMN_2D_SMOOTH_COLOR),
                       user_program(ctx, &test_wide_vert, fragment), user_program(ctx, &test_wide_glsl_vert, fragment),
                       user_program(ctx, &test_plain_vert, fragment)},
                      4};
}

static void put_all(const pen *p, limn_primitive primitive, const limn_vec2 *points, uint32_t count,
                    const limn_color *colors) {
    limn_begin(p->imm, primitive, count);
    for (uint32_t i = 0; i < count; i++) {
        put(p, points[i].x, points[i].y, colors ? colors[i] : RED);
    }
    limn_end(p->imm);
}

static void every_filled_primitive_covers_the_same_rectangle_facing_one_way(void **state) {
    limn_context *ctx = *state;
    // Counter-clockwise on the screen.
    static const struct {
        limn_primitive primitive;
        uint32_t count;
        limn_vec2 points[8];
    } blocks[] = {
        {LIMN_TRIANGLES, 6, {{4, 6}, {4, 20}, {30, 6}, {30, 6}, {4, 20}, {30, 20}}},
        {LIMN_TRIANGLE_STRIP, 7, {{4, 6}, {4, 20}, {10, 6}, {10, 20}, {20, 6}, {30, 20}, {30, 6}}},
        {LIMN_TRIANGLE_FAN, 5, {{4, 6}, {4, 20}, {11, 20}, {30, 20}, {30, 6}}},
        {LIMN_QUADS, 8, {{4, 6}, {4, 20}, {9, 20}, {9, 6}, {9, 6}, {9, 20}, {30, 20}, {30, 6}}},
    };
    const programs all = all_programs(ctx, false);
    for (size_t i = 0; i < all.count * SDL_arraysize(blocks); i++) {
        const pen p = start(ctx, all.items[i % all.count]);
        limn_set_cull(p.imm, LIMN_CULL_BACK);
        put_all(&p, blocks[i / all.count].primitive, blocks[i / all.count].points, blocks[i / all.count].count, NULL);
        limn_set_cull(p.imm, LIMN_CULL_FRONT);
        limn_translate3f(p.imm, 30, 30, 0);
        put_all(&p, blocks[i / all.count].primitive, blocks[i / all.count].points, blocks[i / all.count].count, NULL);
        finish_with_only(ctx, (limn_irect){4, 6, 26, 14}, RED);
    }
}

static void lines_and_points_have_their_size_and_are_never_culled(void **state) {
    limn_context *ctx = *state;
    const programs all = all_programs(ctx, false);
    for (size_t i = 0; i < 3 * (all.count - 1); i++) {
        pen p = start(ctx, all.items[i / 3]);
        limn_set_cull(p.imm, (limn_cull)(i % 3));
        limn_line_width(p.imm, 6);
        put_all(&p, LIMN_LINES, (limn_vec2[]){{10, 20}, {25, 20}, {40, 20}, {25, 20}}, 4, NULL);
        finish_with_only(ctx, (limn_irect){10, 17, 30, 6}, RED);

        p = start(ctx, all.items[i / 3]);
        limn_set_cull(p.imm, (limn_cull)(i % 3));
        limn_point_size(p.imm, 8);
        put_all(&p, LIMN_POINTS, (limn_vec2[]){{20, 30}, {28, 30}}, 2, NULL);
        finish_with_only(ctx, (limn_irect){16, 26, 16, 8}, RED);
    }
}

static void thin_lines_and_points_cover_single_pixels(void **state) {
    limn_context *ctx = *state;
    const programs all = all_programs(ctx, false);
    for (size_t i = 0; i < all.count; i++) {
        pen p = start(ctx, all.items[i]);
        put_all(&p, LIMN_POINTS, &(limn_vec2){7.5f, 9.5f}, 1, NULL);
        finish_with_only(ctx, (limn_irect){7, 9, 1, 1}, RED);

        p = start(ctx, all.items[i]);
        put_all(&p, LIMN_LINE_STRIP, (limn_vec2[]){{0, 3.3f}, {32, 25.3f}, {64, 47.3f}}, 3, NULL);
        test_picture picture = finish(ctx);
        // The device draws the last program's lines, by its own rules.
        assert_in_range(count_covered(&picture), 64 - (i == 3), i == 3 ? 80 : 64);
        test_free_picture(&picture);
    }
}

static void a_loop_closes_and_a_strip_does_not(void **state) {
    limn_context *ctx = *state;
    const programs all = all_programs(ctx, false);
    static const limn_vec2 corners[] = {{5.5f, 5.5f}, {25.5f, 5.5f}, {25.5f, 25.5f}, {5.5f, 25.5f}};
    for (size_t i = 0; i < all.count; i++) {
        const pen p = start(ctx, all.items[i]);
        put_all(&p, LIMN_LINE_LOOP, corners, 4, NULL);
        put_all(&p, LIMN_LINE_STRIP, (limn_vec2[]){{35.5f, 5.5f}, {55.5f, 5.5f}, {55.5f, 25.5f}, {35.5f, 25.5f}}, 4,
                NULL);
        test_picture picture = finish(ctx);
        assert_pixel(&picture, 5, 15, RED, 0);
        assert_pixel(&picture, 55, 15, RED, 0);
        assert_pixel(&picture, 35, 15, 0, 0);
        assert_in_range(count_covered(&picture), 134, 141);
        assert_int_equal(limn_get_stats(ctx).draws, 1);
        test_free_picture(&picture);
    }
}

static void flat_colour_comes_from_the_vertex_that_opengl_uses(void **state) {
    limn_context *ctx = *state;
    static const limn_color colors[] = {RED, GREEN, BLUE, LIMN_WHITE};
    static const struct {
        limn_primitive primitive;
        uint32_t count;
        limn_vec2 points[4];
        uint32_t probes[2][3]; // x, y and the vertex whose colour is there
    } blocks[] = {
        {LIMN_TRIANGLES, 3, {{0, 0}, {64, 0}, {0, 64}}, {{5, 5, 2}, {40, 5, 2}}},
        {LIMN_TRIANGLE_STRIP, 4, {{0, 0}, {64, 0}, {0, 64}, {64, 64}}, {{5, 5, 2}, {60, 60, 3}}},
        {LIMN_TRIANGLE_FAN, 4, {{0, 0}, {64, 0}, {64, 64}, {0, 64}}, {{60, 5, 2}, {5, 60, 3}}},
        {LIMN_QUADS, 4, {{0, 0}, {64, 0}, {64, 64}, {0, 64}}, {{5, 5, 3}, {60, 60, 3}}},
        {LIMN_LINES, 4, {{0, 5.5f}, {64, 5.5f}, {0, 9.5f}, {64, 9.5f}}, {{5, 5, 1}, {5, 9, 3}}},
        {LIMN_LINE_STRIP, 3, {{0, 5.5f}, {50.5f, 5.5f}, {50.5f, 64}}, {{5, 5, 1}, {50, 20, 2}}},
        {LIMN_LINE_LOOP, 3, {{5.5f, 5.5f}, {50.5f, 5.5f}, {5.5f, 50.5f}}, {{20, 5, 1}, {5, 20, 0}}},
    };
    const programs all = all_programs(ctx, true);
    for (size_t i = 0; i < all.count * SDL_arraysize(blocks); i++) {
        const size_t b = i / all.count;
        const pen p = start(ctx, all.items[i % all.count]);
        put_all(&p, blocks[b].primitive, blocks[b].points, blocks[b].count, colors);
        test_picture picture = finish(ctx);
        for (size_t probe = 0; probe < 2; probe++) {
            const uint32_t *at = blocks[b].probes[probe];
            assert_pixel(&picture, at[0], at[1], colors[at[2]], 0);
        }
        test_free_picture(&picture);
    }
}

static void a_wide_line_from_behind_the_eye_keeps_its_width(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    limn_perspective(p.imm, SDL_PI_F / 2, 1, 0.1f, 100);
    limn_line_width(p.imm, 4);
    limn_translate3f(p.imm, 0, -1, 0);
    limn_imm_box(p.imm, (limn_vec3){0, 0, -4}, (limn_vec3){0, 0, 5}, LIMN_OUTLINED, RED);
    finish_with_only(ctx, (limn_irect){30, 40, 4, 24}, RED);
}

static void at_most_gives_back_what_is_unused(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    for (int i = 0; i < 100; i++) {
        limn_begin_at_most(p.imm, LIMN_TRIANGLES, 1000);
        if (i == 7) {
            put(&p, -64, 0, BLUE);
            put(&p, 200, 0, BLUE);
            put(&p, 0, 200, BLUE);
        }
        limn_end(p.imm);
    }
    finish_with_only(ctx, (limn_irect){0, 0, 64, 64}, BLUE);
    assert_int_equal(limn_get_stats(ctx).draws, 1);
    assert_in_range(limn_get_stats(ctx).bytes_uploaded, 36, 200);
}

static void helpers_draw_and_leave_the_binding(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, limn_builtin_program(ctx, LIMN_2D_FLAT_COLOR));
    limn_imm_rect(p.imm, (limn_rect){0, 0, 10, 10}, LIMN_FILLED, RED);
    limn_imm_rect(p.imm, (limn_rect){20.5f, 0.5f, 10, 10}, LIMN_OUTLINED, GREEN);
    limn_imm_circle(p.imm, (limn_vec2){50, 10}, 8, 0, LIMN_FILLED, BLUE);
    limn_push_matrix(p.imm);
    limn_translate3f(p.imm, 16.5f, 40.5f, 0);
    limn_rotate3f(p.imm, SDL_PI_F / 2, 1, 0, 0);
    limn_imm_grid(p.imm, 2, 5, LIMN_WHITE);
    limn_pop_matrix(p.imm);
    limn_push_matrix(p.imm);
    limn_translate3f(p.imm, 40.5f, 30.5f, 0);
    limn_imm_axes(p.imm, 12);
    limn_pop_matrix(p.imm);
    put_quad(&p, (limn_irect){60, 60, 4, 4}, GREEN);
    test_picture picture = finish(ctx);
    static const uint32_t probes[][3] = {
        {9, 9, RED},
        {25, 0, GREEN},
        {25, 5, 0},
        {56, 10, BLUE},
        {56, 16, 0},
        {21, 33, LIMN_WHITE},
        {9, 50, LIMN_WHITE},
        {18, 42, 0},
        {48, 30, LIMN_RGB(235, 70, 80)},
        {40, 38, LIMN_RGB(120, 200, 60)},
        {62, 62, GREEN},
    };
    for (size_t i = 0; i < SDL_arraysize(probes); i++) {
        assert_pixel(&picture, probes[i][0], probes[i][1], probes[i][2], 0);
    }
    assert_in_range(limn_get_stats(ctx).draws, 2, 3);
    test_free_picture(&picture);
}

static void a_box_faces_outwards_and_depth_orders_it(void **state) {
    limn_context *ctx = *state;
    static const limn_vec3 eyes[] = {{5, 0, 0}, {-5, 0, 0}, {0, 5, 0}, {0, -5, 0}, {0, 0, 5}, {0, 0, -5}};
    for (size_t i = 0; i < SDL_arraysize(eyes); i++) {
        const pen p = start(ctx, SMOOTH);
        limn_ortho(p.imm, -2, 2, -2, 2, 1, 10);
        limn_look_at(p.imm, eyes[i], (limn_vec3){0}, eyes[i].y != 0 ? (limn_vec3){0, 0, 1} : (limn_vec3){0, 1, 0});
        limn_set_cull(p.imm, LIMN_CULL_BACK);
        limn_set_depth(p.imm, LIMN_LESS, true);
        limn_imm_box(p.imm, (limn_vec3){-1, -1, -1}, (limn_vec3){1, 1, 1}, LIMN_FILLED, RED);
        limn_scale3f(p.imm, 0.5f, 0.5f, 0.5f);
        limn_imm_box(p.imm, (limn_vec3){-1, -1, -1}, (limn_vec3){1, 1, 1}, LIMN_FILLED, GREEN);
        finish_with_only(ctx, (limn_irect){16, 16, 32, 32}, RED);
    }
}

static void logical_pixels_follow_the_scale_and_the_viewport(void **state) {
    limn_context *ctx = *state;
    assert_ok(limn_resize_screen(ctx, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, 2));
    const pen p = start(ctx, SMOOTH);
    limn_set_viewport(ctx, &(limn_irect){10, 20, 40, 30});
    limn_line_width(p.imm, 2);
    put_all(&p, LIMN_LINES, (limn_vec2[]){{1, 5}, {11, 5}}, 2, NULL);
    finish_with_only(ctx, (limn_irect){12, 28, 20, 4}, RED);
    assert_ok(limn_resize_screen(ctx, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, 1));
}

int test_primitives(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_filled_primitive_covers_the_same_rectangle_facing_one_way),
        gpu_test(lines_and_points_have_their_size_and_are_never_culled),
        gpu_test(thin_lines_and_points_cover_single_pixels),
        gpu_test(a_loop_closes_and_a_strip_does_not),
        gpu_test(flat_colour_comes_from_the_vertex_that_opengl_uses),
        gpu_test(a_wide_line_from_behind_the_eye_keeps_its_width),
        gpu_test(at_most_gives_back_what_is_unused),
        gpu_test(helpers_draw_and_leave_the_binding),
        gpu_test(a_box_faces_outwards_and_depth_orders_it),
        gpu_test(logical_pixels_follow_the_scale_and_the_viewport),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
