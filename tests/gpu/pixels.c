// Passes, blends and transfers, judged by the pixels that come back.
#include "quads.h"

static const limn_render_state REPLACE = {0};

static void a_rectangle_touches_its_own_pixels_only(void **state) {
    limn_context *ctx = *state;
    const limn_irect rect = {5, 9, 21, 13};
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = BLUE, .label = "rectangle"});
    limn_push_group(ctx, "inner");
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), rect, RED);
    limn_pop_group(ctx);
    limn_end_pass(ctx);
    expect_only_rect(ctx, rect, RED, BLUE);
}

static void an_unscaled_copy_is_identical(void **state) {
    limn_context *ctx = *state;
    enum { WIDTH = 37, HEIGHT = 23 };
    limn_color texels[WIDTH * HEIGHT];
    uint64_t seed = 1;
    for (size_t i = 0; i < SDL_arraysize(texels); i++) {
        texels[i] = SDL_rand_bits_r(&seed);
    }
    const limn_texture texture =
        limn_create_texture(ctx, &(limn_texture_desc){.width = WIDTH, .height = HEIGHT, .pixels = texels});
    limn_begin_pass(ctx, NULL);
    copy(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE), (limn_irect){11, 30, WIDTH, HEIGHT}, texture);
    limn_end_pass(ctx);
    limn_color copied[WIDTH * HEIGHT];
    assert_ok(limn_read_texture(ctx, limn_target_texture(ctx, (limn_target){0}), &(limn_region){11, 30, WIDTH, HEIGHT},
                                copied));
    assert_memory_equal(copied, texels, sizeof texels);
}

static limn_color random_premultiplied(uint64_t *seed) {
    const int32_t alpha = SDL_rand_r(seed, 256);
    return LIMN_RGBA(SDL_rand_r(seed, alpha + 1), SDL_rand_r(seed, alpha + 1), SDL_rand_r(seed, alpha + 1), alpha);
}

static double blended(limn_blend blend, double source, double source_alpha, double target, bool is_alpha) {
    switch (blend) {
    case LIMN_BLEND_REPLACE:
        return source;
    case LIMN_BLEND_OVER:
        return source + target * (1 - source_alpha);
    case LIMN_BLEND_ADD:
        return SDL_min(source + target, 1);
    case LIMN_BLEND_MULTIPLY:
        return is_alpha ? target : source * target + target * (1 - source_alpha);
    default:
        return SDL_max(target - source, 0);
    }
}

static void blends_are_within_two_steps(void **state) {
    limn_context *ctx = *state;
    enum { COUNT = TEST_SCREEN_SIZE * TEST_SCREEN_SIZE };
    static limn_color sources[COUNT], targets[COUNT];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT; i++) {
        sources[i] = random_premultiplied(&seed);
        targets[i] = random_premultiplied(&seed);
    }
    const limn_texture source =
        limn_create_texture(ctx, &(limn_texture_desc){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, .pixels = sources});
    const limn_blend_rule subtract = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE,
                                      SDL_GPU_BLENDOP_REVERSE_SUBTRACT};
    for (limn_blend blend = LIMN_BLEND_REPLACE; blend <= LIMN_BLEND_CUSTOM; blend++) {
        assert_ok(limn_write_texture(ctx, limn_target_texture(ctx, (limn_target){0}), NULL, targets));
        limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_KEEP});
        copy(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, (limn_render_state){blend, subtract, subtract}), WHOLE, source);
        limn_end_pass(ctx);
        test_picture picture = test_read_screen(ctx);
        for (size_t i = 0; i < COUNT; i++) {
            for (int shift = 0; shift < 32; shift += 8) {
                const double exact = blended(blend, (sources[i] >> shift & 255) / 255.0, (sources[i] >> 24) / 255.0,
                                             (targets[i] >> shift & 255) / 255.0, shift == 24);
                assert_true(SDL_fabs((picture.pixels[i] >> shift & 255) / 255.0 - exact) <= 2.0 / 256);
            }
        }
        test_free_picture(&picture);
    }
}

static void nothing_appears_outside_a_scissor(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline solid = quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE);
    const limn_irect scissor = {40, 3, 24, 17};
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    assert_ok(limn_set_scissor(ctx, &scissor));
    fill(ctx, solid, WHOLE, GREEN);
    assert_ok(limn_set_scissor(ctx, &(limn_irect){10, 10, 0, 5}));
    fill(ctx, solid, WHOLE, RED);
    limn_end_pass(ctx);
    expect_only_rect(ctx, scissor, GREEN, LIMN_BLACK);
}

static void a_viewport_places_clip_space(void **state) {
    limn_context *ctx = *state;
    limn_begin_pass(ctx, NULL);
    assert_ok(limn_set_viewport(ctx, &(limn_irect){-8, 16, 32, 16}));
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), (limn_irect){0, 0, 32, 8}, RED);
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){0, 16, 24, 8}, RED, LIMN_TRANSPARENT);
}

static void passes_clear_keep_or_do_not_care(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline solid = quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGBA(255, 0, 0, 102)});
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_KEEP, .clear = GREEN});
    fill(ctx, solid, (limn_irect){1, 2, 3, 4}, BLUE);
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){1, 2, 3, 4}, BLUE, LIMN_RGBA(102, 0, 0, 102));
    limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_DONT_CARE});
    fill(ctx, solid, WHOLE, GREEN);
    limn_end_pass(ctx);
    expect_only_rect(ctx, WHOLE, GREEN, 0);
}

static void a_write_between_draws_shows_old_then_new(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline textured = quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE);
    const limn_texture texture = one_texel(ctx, RED);
    limn_begin_pass(ctx, NULL);
    copy(ctx, textured, WHOLE, texture);
    // A texture that is new to the frame splits nothing.
    copy(ctx, textured, (limn_irect){0, 0, 8, 8}, one_texel(ctx, BLUE));
    assert_ok(limn_write_texture(ctx, texture, NULL, &(limn_color){GREEN}));
    copy(ctx, textured, (limn_irect){0, 0, 8, 8}, texture);
    limn_destroy_texture(ctx, texture);
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    const limn_stats stats = limn_get_stats(ctx);
    assert_int_equal(stats.passes, 2);
    assert_int_equal(stats.draws, 3);
    assert_int_equal(stats.bytes_uploaded, 12);
    expect_only_rect(ctx, (limn_irect){0, 0, 8, 8}, GREEN, RED);
}

static void a_nested_pass_sees_the_outer_clear_and_keeps_its_state(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline textured = quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE);
    const limn_target inner = limn_create_target(ctx, &(limn_target_desc){.width = 4, .height = 4});
    const limn_irect scissor = {8, 8, 16, 16};
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = RED});
    limn_set_scissor(ctx, &scissor);
    limn_begin_pass(ctx, &(limn_pass_desc){.target = inner});
    copy(ctx, textured, (limn_irect){0, 0, 4, 4}, limn_target_texture(ctx, (limn_target){0}));
    limn_end_pass(ctx);
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), WHOLE, GREEN);
    limn_end_pass(ctx);
    expect_only_rect(ctx, scissor, GREEN, RED);
    test_picture picture = test_read_target(ctx, inner);
    assert_only_rect(&picture, WHOLE, RED, 0);
    test_free_picture(&picture);
}

// quad.vert draws at one depth, so LIMN_LESS lets the first draw win.
static void depth_is_cleared_kept_and_shared(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline tested = quad_pipeline(ctx, LIMN_SOLID_FRAG, (limn_render_state){.depth_test = LIMN_LESS});
    const limn_target other = limn_create_target(ctx, &(limn_target_desc){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE});
    const limn_irect rect = {10, 20, 30, 5};
    limn_begin_pass(ctx, NULL);
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), WHOLE, BLUE);
    limn_begin_pass(ctx, &(limn_pass_desc){.target = other, .share_depth = true});
    fill(ctx, tested, rect, RED);
    limn_end_pass(ctx);
    limn_end_pass(ctx);
    limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_KEEP, .depth_load = LIMN_KEEP});
    fill(ctx, tested, WHOLE, GREEN);
    limn_end_pass(ctx);
    expect_only_rect(ctx, rect, BLUE, GREEN);

    // The clear holds although its own pass never tests depth.
    limn_begin_pass(ctx, NULL);
    limn_end_pass(ctx);
    limn_begin_pass(ctx, &(limn_pass_desc){.depth_load = LIMN_KEEP});
    fill(ctx, tested, WHOLE, RED);
    limn_end_pass(ctx);
    expect_only_rect(ctx, WHOLE, RED, 0);
}

static void depth_is_sampled_without_filtering(void **state) {
    limn_context *ctx = *state;
    const limn_texture depth = limn_create_texture(
        ctx, &(limn_texture_desc){2, 1, SDL_GPU_TEXTUREFORMAT_D16_UNORM, .pixels = (const uint16_t[]){UINT16_MAX, 0}});
    limn_begin_pass(ctx, NULL);
    copy(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE), WHOLE, depth);
    limn_end_pass(ctx);
    test_picture picture = test_read_screen(ctx);
    assert_int_equal(test_pixel(&picture, TEST_SCREEN_SIZE / 2 - 1, 0) & 255, 255);
    assert_int_equal(test_pixel(&picture, TEST_SCREEN_SIZE / 2, 0) & 255, 0);
    test_free_picture(&picture);
}

static void msaa_covers_part_of_a_pixel_and_survives_a_split(void **state) {
    limn_context *ctx = *state;
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){.width = 8, .height = 8, .samples = 4});
    assert_int_equal(limn_describe_target(ctx, target).samples, 4);
    const limn_pipeline solid = quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE);
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target, .clear = LIMN_BLACK});
    fill(ctx, solid, (limn_irect){0, 0, 2, 8}, LIMN_WHITE);
    const limn_quad half = limn_make_quad((limn_rect){2, 0, 0.5f, 8}, 8, 8, (limn_rect){0}, 1, 1);
    limn_set_uniforms(ctx, LIMN_VERTEX, 0, &half, sizeof half);
    limn_draw(ctx, &(limn_draw_desc){.count = 4});
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, (limn_render_state){.depth_test = LIMN_LESS}),
         (limn_irect){7, 0, 1, 8}, RED);
    limn_end_pass(ctx);
    test_picture picture = test_read_target(ctx, target);
    assert_pixel(&picture, 1, 4, LIMN_WHITE, 0);
    assert_pixel(&picture, 2, 4, LIMN_RGB(128, 128, 128), 1);
    assert_pixel(&picture, 3, 4, LIMN_BLACK, 0);
    assert_pixel(&picture, 7, 4, RED, 0);
    test_free_picture(&picture);
}

static void levels_layers_and_copies_hold_their_texels(void **state) {
    limn_context *ctx = *state;
    const limn_color texels[8] = {LIMN_WHITE, LIMN_BLACK, LIMN_BLACK, LIMN_WHITE, RED, RED, RED, RED};
    const limn_texture array = limn_create_texture(
        ctx, &(limn_texture_desc){2, 2, .kind = LIMN_TEXTURE_2D_ARRAY, .layers = 2, .levels = LIMN_ALL_LEVELS,
                                  .usage = LIMN_TEXTURE_TARGET, .pixels = texels});
    const limn_texture single = one_texel(ctx, 0);
    limn_color texel;
    assert_ok(limn_copy_texture(ctx, single, NULL, array, &(limn_region){.level = 1}));
    assert_ok(limn_read_texture(ctx, single, NULL, &texel));
    assert_true(test_color_distance(texel, LIMN_RGB(128, 128, 128)) <= 1);

    const limn_target target = limn_create_target(ctx, &(limn_target_desc){.texture = array, .layer = 1, .level = 1});
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target, .clear = GREEN});
    limn_end_pass(ctx);
    assert_ok(limn_read_texture(ctx, array, &(limn_region){.layer = 1, .level = 1}, &texel));
    assert_int_equal(texel, GREEN);
    assert_ok(limn_read_texture(ctx, array, &(limn_region){1, 1, 1, 1, .layer = 1}, &texel));
    assert_int_equal(texel, RED);
}

static void mipmaps_reach_the_last_level_of_a_long_texture(void **state) {
    limn_context *ctx = *state;
    limn_color texels[16], last;
    for (size_t i = 0; i < SDL_arraysize(texels); i++) {
        texels[i] = i % 8 < 4 ? RED : BLUE;
    }
    static const uint32_t widths[] = {1, 2, 8, 16};
    for (size_t i = 0; i < SDL_arraysize(widths); i++) {
        const limn_texture texture =
            limn_create_texture(ctx, &(limn_texture_desc){widths[i], 16 / widths[i], .levels = LIMN_ALL_LEVELS,
                                                          .usage = LIMN_TEXTURE_TARGET, .pixels = texels});
        const uint32_t level = limn_describe_texture(ctx, texture).levels - 1;
        assert_ok(limn_read_texture(ctx, texture, &(limn_region){.level = level}, &last));
        assert_true(test_color_distance(last, LIMN_RGB(128, 0, 128)) <= 1);
        assert_false(limn_create_target(ctx, &(limn_target_desc){.texture = texture, .level = level}).id);
        assert_mistake("after a side has shrunk to 1");
    }
}

static void a_cubes_mipmaps_keep_each_face_upright(void **state) {
    limn_context *ctx = *state;
    limn_color faces[6][4][4], level[2][2];
    for (uint32_t i = 0; i < 6 * 4 * 4; i++) {
        const uint32_t face = i / 16, y = i / 4 % 4, x = i % 4;
        faces[face][y][x] = LIMN_RGB(x / 2 * 255, y / 2 * 255, face * 50);
    }
    const limn_texture cube = limn_create_texture(
        ctx, &(limn_texture_desc){4, 4, .kind = LIMN_TEXTURE_CUBE, .levels = LIMN_ALL_LEVELS, .pixels = faces});
    for (uint32_t face = 0; face < 6; face++) {
        assert_ok(limn_read_texture(ctx, cube, &(limn_region){.layer = face, .level = 1}, level));
        for (size_t i = 0; i < 4; i++) {
            assert_true(test_color_distance(level[i / 2][i % 2], faces[face][i / 2 * 2][i % 2 * 2]) <= 1);
        }
    }
}

static void a_picture_survives_saving_and_loading(void **state) {
    limn_context *ctx = *state;
    const limn_color color = LIMN_RGBA(100, 50, 0, 128);
    assert_ok(limn_save_texture(ctx, one_texel(ctx, color), "é texel.PNG"));
    limn_color loaded;
    assert_ok(
        limn_read_texture(ctx, limn_load_texture(ctx, &(limn_picture_desc){.path = "é texel.PNG"}), NULL, &loaded));
    assert_int_equal(loaded, color);
    assert_ok(SDL_SaveFile("bad.png", "nonsense", 8));
    assert_int_equal(limn_load_texture(ctx, &(limn_picture_desc){.path = "bad.png"}).id, 0);
    assert_error("bad.png: ");
}

static void the_screen_keeps_its_texture_handle_when_resized(void **state) {
    limn_context *ctx = *state;
    const limn_texture texture = limn_target_texture(ctx, (limn_target){0});
    assert_ok(limn_resize_screen(ctx, 20, 10, 2));
    assert_int_equal(limn_describe_texture(ctx, texture).width, 20);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = GREEN});
    assert_true(limn_current_pass(ctx).scale == 2);
    limn_end_pass(ctx);
    expect_only_rect(ctx, WHOLE, GREEN, 0);
    assert_ok(limn_resize_screen(ctx, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, 1));
}

int test_pixels(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(a_rectangle_touches_its_own_pixels_only),
        gpu_test(an_unscaled_copy_is_identical),
        gpu_test(blends_are_within_two_steps),
        gpu_test(nothing_appears_outside_a_scissor),
        gpu_test(a_viewport_places_clip_space),
        gpu_test(passes_clear_keep_or_do_not_care),
        gpu_test(a_write_between_draws_shows_old_then_new),
        gpu_test(a_nested_pass_sees_the_outer_clear_and_keeps_its_state),
        gpu_test(depth_is_cleared_kept_and_shared),
        gpu_test(depth_is_sampled_without_filtering),
        gpu_test(msaa_covers_part_of_a_pixel_and_survives_a_split),
        gpu_test(levels_layers_and_copies_hold_their_texels),
        gpu_test(mipmaps_reach_the_last_level_of_a_long_texture),
        gpu_test(a_cubes_mipmaps_keep_each_face_upright),
        gpu_test(a_picture_survives_saving_and_loading),
        gpu_test(the_screen_keeps_its_texture_handle_when_resized),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
