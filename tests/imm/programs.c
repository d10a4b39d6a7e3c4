// The built-in programs' shading, render state, and users' uniforms.
#include "support.h"

#include "test_shaders.h"

static const limn_program SMOOTH = {0};
static const limn_irect SQUARE = {8, 8, 16, 16};

static void draw_with_extra(limn_context *ctx, limn_builtin builtin, const char *name, limn_vec3 extra) {
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    const limn_attr attr = limn_add_attr(&format, name, LIMN_F32, 3, LIMN_KEEP_FLOAT);
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, builtin), &format);
    limn_begin(imm, LIMN_TRIANGLE_STRIP, 4);
    limn_attr3f(imm, attr, extra.x, extra.y, extra.z);
    for (int i = 0; i < 4; i++) {
        limn_vertex2f(imm, pos, i & 1 ? 24 : 8, i & 2 ? 24 : 8);
    }
    limn_end(imm);
}

static void expect_centre(limn_context *ctx, limn_color color) {
    test_picture picture = finish(ctx);
    assert_pixel(&picture, 16, 16, color, 1);
    test_free_picture(&picture);
}

static void textures_are_drawn_plain_or_times_a_colour(void **state) {
    limn_context *ctx = *state;
    const limn_color texels[] = {RED, LIMN_RGB(200, 100, 50)};
    const limn_texture texture = limn_create_texture(ctx, &(limn_texture_desc){2, 1, .pixels = texels});
    for (limn_builtin builtin = LIMN_2D_TEXTURE; builtin <= LIMN_3D_TEXTURE_COLOR; builtin++) {
        const pen p = start(ctx, SMOOTH);
        limn_uniform_color(p.imm, LIMN_RGBA(255, 0, 255, 128));
        limn_bind_texture(ctx, LIMN_FRAGMENT, 0, texture, (limn_sampler){0});
        draw_with_extra(ctx, builtin, "uv", (limn_vec3){0.75f, 0.5f, 0});
        expect_centre(ctx, builtin < LIMN_2D_TEXTURE_COLOR ? texels[1] : LIMN_RGBA(100, 0, 25, 128));
    }
}

static void lighting_follows_the_normal_through_an_uneven_scale(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    limn_uniform_color(p.imm, LIMN_RGB(200, 200, 0));
    limn_light_from(p.imm, (limn_vec3){0, 0, 7}, 0.5f);
    // The normal becomes (3, 0, 4) / 5, so the light is 0.5 + 0.5 * 0.8.
    limn_scale3f(p.imm, 1, 1, -0.25f);
    draw_with_extra(ctx, LIMN_3D_LIGHTING, "normal", (limn_vec3){3, 0, -1});
    expect_centre(ctx, LIMN_RGB(180, 180, 0));
}

static void round_points_have_a_circles_area(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, limn_builtin_program(ctx, LIMN_2D_ROUND_POINTS));
    limn_point_size(p.imm, 20);
    limn_begin(p.imm, LIMN_POINTS, 1);
    put(&p, 30.3f, 31.7f, RED);
    limn_end(p.imm);
    test_picture picture = finish(ctx);
    double area = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        area += (picture.pixels[i] >> 24) / 255.0;
    }
    assert_true(SDL_fabs(area - SDL_PI_D * 100) < 2);
    assert_pixel(&picture, 22, 23, 0, 0);
    test_free_picture(&picture);
}

static void dashes_run_on_through_short_segments(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, limn_builtin_program(ctx, LIMN_2D_DASHED_LINES));
    limn_line_dashes(p.imm, 5, 3);
    for (int axis = 0; axis < 2; axis++) {
        limn_begin(p.imm, LIMN_LINE_STRIP, 33);
        for (int i = 0; i <= 32; i++) {
            put(&p, axis ? 6.5f : 2 * i, axis ? 2 * i : 6.5f, RED);
        }
        limn_end(p.imm);
    }
    test_picture picture = finish(ctx);
    for (uint32_t i = 0; i < 64; i++) {
        assert_pixel(&picture, i, 6, i % 8 < 5 ? RED : 0, 0);
        assert_pixel(&picture, 6, i, i % 8 < 5 ? RED : 0, 0);
    }
    test_free_picture(&picture);
}

static void blends_and_the_colour_mask_apply(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    put_quad(&p, SQUARE, LIMN_RGB(200, 0, 100));
    put_quad(&p, SQUARE, LIMN_RGBA(0, 200, 0, 128));
    limn_set_blend(p.imm, LIMN_BLEND_ADD);
    limn_set_color_mask(p.imm, false, true, true, true);
    put_quad(&p, SQUARE, LIMN_RGB(10, 20, 30));
    expect_centre(ctx, LIMN_RGB(100, 120, 80));
}

static void uniforms_are_set_by_name_or_as_a_struct_and_survive_a_reload(void **state) {
    limn_context *ctx = *state;
    const limn_program program = user_program(ctx, &test_plain_vert, &test_tinted_frag);
    pen p = start(ctx, program);
    const struct {
        limn_vec3 tint;
        float gain;
        int32_t swap;
    } tint = {{1, 0.5f, 0}, 0.8f, 0};
    limn_uniform(p.imm, "Tint", &tint, sizeof tint);
    put_quad(&p, SQUARE, LIMN_WHITE);
    limn_uniform1i(p.imm, "swap", 1);
    limn_uniform1f(p.imm, "gain", 1);
    limn_translate3f(p.imm, 30, 0, 0);
    put_quad(&p, SQUARE, LIMN_WHITE);
    assert_ok(limn_replace_program(ctx, program, &(limn_program_desc){&test_wide_vert, &test_tinted_frag}));
    limn_line_width(p.imm, 4);
    limn_begin(p.imm, LIMN_LINES, 2);
    put(&p, 0, 40, RED);
    put(&p, 20, 40, RED);
    limn_end(p.imm);
    test_picture picture = finish(ctx);
    assert_pixel(&picture, 16, 16, LIMN_RGB(204, 102, 0), 1);
    assert_pixel(&picture, 46, 16, LIMN_RGB(0, 128, 255), 1);
    assert_pixel(&picture, 40, 38, BLUE, 0);
    test_free_picture(&picture);
}

static void a_program_that_never_compiled_draws_nothing_until_it_does(void **state) {
    limn_context *ctx = *state;
    const limn_program program = limn_create_program(ctx, &(limn_program_desc){0});
    const pen p = start(ctx, program);
    limn_uniform1f(p.imm, "anything", 1);
    put_quad(&p, (limn_irect){0, 0, 64, 64}, RED);
    assert_ok(limn_replace_program(ctx, program, &(limn_program_desc){&test_plain_vert, &test_smooth_frag}));
    put_quad(&p, SQUARE, GREEN);
    finish_with_only(ctx, SQUARE, GREEN);
}

static void a_built_in_takes_its_colour_by_name_too(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    limn_uniform3f(p.imm, "color", 0, 2, 0.2f);
    limn_light_from(p.imm, (limn_vec3){0, 0, 1}, 1);
    draw_with_extra(ctx, LIMN_2D_LIGHTING, "nor", (limn_vec3){0});
    expect_centre(ctx, LIMN_RGB(0, 255, 51));
}

static void a_built_in_that_was_replaced_comes_back(void **state) {
    limn_context *ctx = *state;
    assert_ok(limn_replace_program(ctx, limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR), &(limn_program_desc){0}));
    const pen p = start(ctx, SMOOTH);
    put_quad(&p, (limn_irect){1, 2, 3, 4}, LIMN_WHITE);
    finish_with_only(ctx, (limn_irect){1, 2, 3, 4}, LIMN_WHITE);
}

static void lines_of_many_widths_share_a_draw(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, user_program(ctx, &test_wide_vert, &test_smooth_frag));
    for (uint32_t i = 1; i <= 4; i++) {
        limn_line_width(p.imm, 2 * (float)i);
        limn_begin(p.imm, LIMN_LINES, 2);
        put(&p, 10, 12 * (float)i, RED);
        put(&p, 20, 12 * (float)i, RED);
        limn_end(p.imm);
    }
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    assert_int_equal(limn_get_stats(ctx).draws, 1);
    test_picture picture = test_read_screen(ctx);
    assert_int_equal(count_covered(&picture), 10 * (2 + 4 + 6 + 8));
    test_free_picture(&picture);
}

int test_programs(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(textures_are_drawn_plain_or_times_a_colour),
        gpu_test(lighting_follows_the_normal_through_an_uneven_scale),
        gpu_test(round_points_have_a_circles_area),
        gpu_test(dashes_run_on_through_short_segments),
        gpu_test(lines_of_many_widths_share_a_draw),
        gpu_test(blends_and_the_colour_mask_apply),
        gpu_test(uniforms_are_set_by_name_or_as_a_struct_and_survive_a_reload),
        gpu_test(a_program_that_never_compiled_draws_nothing_until_it_does),
        gpu_test(a_built_in_takes_its_colour_by_name_too),
        gpu_test(a_built_in_that_was_replaced_comes_back),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
