// Text on real pixels, and the memory behind it.
#include "fixture.h"

typedef struct picture {
    uint8_t at[HEIGHT][WIDTH][4];
} picture;

static picture drawn, expected;

static void begin(void) {
    assert_ok(limn_begin_pass(ctx, NULL));
}

static void finish(picture *into) {
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    assert_ok(limn_read_texture(ctx, limn_target_texture(ctx, (limn_target){0}), NULL, into));
}

static void draw_alone(const char *text, float x, float y, const limn_text_style *style, picture *into) {
    begin();
    limn_draw_text(ctx, text, x, y, style);
    finish(into);
}

typedef struct ink {
    int left, top, right, bottom;
    float area; // in whole pixels
} ink;

static ink find_ink(const picture *p) {
    ink found = {WIDTH, HEIGHT};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        if (p->at[y][x][3]) {
            found = (ink){SDL_min(found.left, x), SDL_min(found.top, y), SDL_max(found.right, x + 1),
                          SDL_max(found.bottom, y + 1), found.area + (float)p->at[y][x][3] / 255};
        }
    }
    return found;
}

static void assert_as_expected(void) {
    assert_true(find_ink(&expected).area > 10);
    for (size_t i = 0; i < sizeof drawn; i++) {
        if (SDL_abs(((uint8_t *)&drawn)[i] - ((uint8_t *)&expected)[i]) > 1) {
            fail_msg("pixel %zu, %zu differs", i / 4 % WIDTH, i / 4 / WIDTH);
        }
    }
}

static void draws_inside_its_measure(void **state) {
    (void)state;
    const limn_text_metrics m = limn_measure_text(ctx, "Hello", NULL);
    draw_alone("Hello", 20, 20, NULL, &expected);
    const ink hello = find_ink(&expected);
    assert_in_range(hello.left, 20, 22);
    assert_in_range(hello.right, 18 + m.bounds.width, 21 + m.bounds.width);
    assert_in_range(hello.bottom, 20 + m.baseline, 22 + m.baseline);
    assert_in_range(hello.bottom - hello.top, 14, 17);

    draw_alone("Hello", 20.3f, 19.8f, NULL, &drawn);
    assert_as_expected();
    begin();
    limn_draw_textf(ctx, 20, 20, NULL, "%s%300s", "Hello", "");
    finish(&drawn);
    assert_as_expected();
    begin();
    limn_draw_labels(ctx, (limn_label[]){{"Hello", 20, 20}, {NULL}, {""}, {" \t\n\x01"}}, 4);
    finish(&drawn);
    assert_as_expected();

    draw_alone("Hello", 20, 20, &(limn_text_style){.color = LIMN_RGBA(255, 0, 128, 128)}, &drawn);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint8_t *pixel = expected.at[i / WIDTH][i % WIDTH];
        SDL_memcpy(pixel, (uint8_t[]){(pixel[3] + 1) / 2, 0, (pixel[3] + 2) / 4, (pixel[3] + 1) / 2}, 4);
    }
    assert_as_expected();
}

// The bars of an E and an underline cover whole rows, with nothing smeared into the next.
static void is_sharp_at_any_scale(void **state) {
    (void)state;
    for (int quarters = 4; quarters <= 8; quarters++) {
        assert_ok(limn_resize_screen(ctx, WIDTH, HEIGHT, (float)quarters / 4));
        draw_alone("E", 10.4f, 10.4f, &(limn_text_style){.valign = LIMN_VALIGN_MIDDLE}, &drawn);
        const ink e = find_ink(&drawn);
        assert_in_range(drawn.at[e.bottom - 1][(e.left + e.right) / 2][3], 250, 255);
        draw_alone("    ", 10.4f, 10.4f, &(limn_text_style){.underline = true}, &drawn);
        const ink line = find_ink(&drawn);
        assert_float_equal(line.area, (line.right - line.left) * (line.bottom - line.top), 0.5);
        assert_float_equal(line.right - line.left, width_of("    ", NULL) * quarters / 4, 1);
    }
    assert_ok(limn_resize_screen(ctx, WIDTH, HEIGHT, 1));
}

static void has_one_layout_at_every_scale(void **state) {
    (void)state;
    static const char text[] = "Wavy office text that wraps, à la carte";
    const limn_text_style small = {.size = 11, .wrap_width = 100, .underline = true};
    draw_alone(text, 10, 10, &(limn_text_style){.size = 22, .wrap_width = 200, .underline = true}, &expected);
    draw_alone(text, 5, 5, &small, &drawn);
    const uint64_t layouts = limn_get_text_stats(ctx).layouts;
    begin();
    limn_scale(ctx, 2, 2);
    limn_draw_text(ctx, text, 5, 5, &small);
    finish(&drawn);
    assert_as_expected();
    assert_ok(limn_resize_screen(ctx, WIDTH, HEIGHT, 2));
    draw_alone(text, 5, 5, &small, &drawn);
    assert_ok(limn_resize_screen(ctx, WIDTH, HEIGHT, 1));
    assert_as_expected();
    assert_int_equal(limn_get_text_stats(ctx).layouts, layouts);
}

// A character outside Latin, even an invisible one, sends the whole paragraph to HarfBuzz.
static void latin_draws_as_harfbuzz_does(void **state) {
    (void)state;
    static const char *const lines[] = {"Profile: waffles fly off", "AVATAR Tôt, Łódź, Größe", "fi",
                                        "ffi ffl fifty 17.7"};
    for (int i = 0; i < 8; i++) {
        const limn_text_style style = {.font = i < 4 ? (limn_font){0} : second_font()};
        draw_alone(lines[i % 4], 0, 0, &style, &drawn);
        begin();
        limn_draw_textf(ctx, 0, 0, &style, "%s\u200b", lines[i % 4]);
        finish(&expected);
        assert_as_expected();
    }
}

static void draws_right_to_left_and_fallback_glyphs(void **state) {
    (void)state;
    const limn_text_style second = {.font = second_font(), .valign = LIMN_VALIGN_BASELINE};
    draw_alone("\xe2\x80\xad(ג)בא\xe2\x80\xac", 10, 40, &second, &expected); // forced left to right
    draw_alone("אב(ג)", 10, 40, &second, &drawn);
    assert_as_expected();
    draw_alone("سلام", 10, 40, &second, &expected);
    assert_ok(limn_set_font_fallbacks(ctx, (limn_font){0}, &second.font, 1));
    draw_alone("سلام", 10, 40, &(limn_text_style){.valign = LIMN_VALIGN_BASELINE}, &drawn);
    assert_as_expected();
}

static void emoji_keep_their_colors(void **state) {
    (void)state;
    if (!SDL_GetPathInfo(EMOJI_FONT, NULL)) {
        skip();
    }
    const limn_font fonts[] = {second_font(), limn_load_font(ctx, &(limn_font_desc){.path = EMOJI_FONT})};
    assert_ok(limn_set_font_fallbacks(ctx, (limn_font){0}, fonts, 2));
    const limn_text_style style = {.size = 40, .color = LIMN_RGB(0, 255, 0)};
    assert_near(width_of("👩🏽\u200d🚀", &style), width_of("🚀", &style));
    draw_alone("❤❤\ufe0f", 0, 0, &style, &drawn);
    const int first = (int)width_of("❤", &style), second = (int)width_of("❤\ufe0f", &style);
    assert_memory_equal(drawn.at[24][first / 2], ((uint8_t[]){0, 255, 0, 255}), 4);
    const uint8_t *heart = drawn.at[24][first + second / 2];
    assert_true(heart[0] > 200 && heart[1] < 100 && heart[2] < 100 && heart[3] == 255);
    assert_in_range(find_ink(&drawn).right, first + second - 5, first + second + 1);
    limn_destroy_font(ctx, fonts[1]);
}

static void follows_the_canvas_in_one_draw(void **state) {
    (void)state;
    draw_alone("Turn", 100, 10, NULL, &expected);
    const ink upright = find_ink(&expected);
    begin();
    limn_translate(ctx, 100, 10);
    limn_rotate(ctx, 0.7f);
    limn_draw_text(ctx, "Turn", 0, 0, NULL);
    finish(&drawn);
    assert_float_equal(find_ink(&drawn).area, upright.area, upright.area / 30);
    assert_true(find_ink(&drawn).bottom > upright.bottom + 15);

    begin();
    limn_draw_text(ctx, "Hidden", 0, 50, NULL);
    limn_draw_rect(ctx, (limn_rect){0, 50, 90, 30}, LIMN_BLACK);
    limn_push_clip(ctx, (limn_rect){0, 0, 120, HEIGHT});
    limn_draw_text(ctx, "Turn", 100, 10, NULL);
    limn_pop_clip(ctx);
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    assert_int_equal(limn_get_stats(ctx).draws, 1);
    assert_ok(limn_read_texture(ctx, limn_target_texture(ctx, (limn_target){0}), NULL, &drawn));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        assert_int_equal(drawn.at[y][x][0], x < 120 ? expected.at[y][x][0] : 0);
    }
}

static void draws_only_the_lines_in_sight(void **state) {
    (void)state;
    enum { LINES = 5000 };
    char *text = SDL_calloc(LINES, 8);
    for (int i = 0; i < LINES; i++) {
        SDL_snprintf(text + i * 7, 8, "Åg%03d\n", i % 1000);
    }
    const limn_text_style style = {.line_spacing = 32 / limn_measure_text(ctx, "", NULL).line_height};
    begin();
    limn_draw_text_n(ctx, text + 700, 70, 0, -48, &style);
    finish(&expected);
    begin();
    limn_draw_text(ctx, text, 0, -48 - 100 * 32, &style);
    finish(&drawn);
    assert_as_expected();
    begin();
    limn_draw_text(ctx, text, 0, -50000, &style);
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    assert_in_range(limn_get_stats(ctx).bytes_uploaded, 1, 10000);
    SDL_free(text);
}

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// Fills the atlas from out of sight.
static void crowd_atlas(float size) {
    limn_draw_text(ctx, alphabet, WIDTH, 0, &(limn_text_style){.size = size});
}

static void draw_around(float crowding_size) {
    limn_draw_text(ctx, "Before", 0, 0, NULL);
    crowd_atlas(crowding_size);
    limn_draw_text(ctx, "Before", 0, 30, NULL);
    limn_draw_text(ctx, "Quite new", 0, 60, NULL);
}

static void atlas_grows_and_evicts_in_mid_frame(void **state) {
    (void)state;
    begin();
    draw_around(20);
    finish(&expected);
    for (int sorted = 0; sorted < 2; sorted++) {
        for (uint32_t limit = 256; limit <= 4096; limit *= 16) {
            assert_ok(limn_set_atlas_limit(ctx, limit));
            limn_trim(ctx);
            const uint64_t evictions = limn_get_text_stats(ctx).evictions;
            begin();
            if (sorted) {
                limn_begin_sort(ctx, LIMN_SORT_BY_Y);
            }
            draw_around(300);
            if (sorted) {
                limn_end_sort(ctx);
            }
            finish(&drawn);
            assert_as_expected();
            const limn_text_stats stats = limn_get_text_stats(ctx);
            assert_int_equal(stats.evictions > evictions, limit == 256);
            assert_in_range(stats.atlas_height, limit == 256 ? 256 : 512, limit);
        }
    }
}

static void text_larger_than_the_atlas_is_whole(void **state) {
    (void)state;
    const limn_text_style style = {.size = 64, .letter_spacing = -32};
    draw_alone(alphabet, 0, 0, &style, &expected);
    assert_ok(limn_set_atlas_limit(ctx, 256));
    for (int frame = 0; frame < 2; frame++) {
        const uint64_t evictions = limn_get_text_stats(ctx).evictions;
        draw_alone(alphabet, 0, 0, &style, &drawn);
        assert_as_expected();
        assert_true(limn_get_text_stats(ctx).evictions > evictions);
    }
}

static void recordings_outlast_the_atlas(void **state) {
    (void)state;
    draw_alone("Kept", 10, 10, NULL, &expected);
    limn_begin_recording(ctx);
    limn_draw_text(ctx, "Kept", 10, 10, NULL);
    const limn_recording recording = limn_end_recording(ctx);
    assert_ok(limn_end_frame(ctx));
    limn_trim(ctx);
    begin();
    crowd_atlas(30);
    limn_draw_recording(ctx, recording);
    finish(&drawn);
    assert_as_expected();
    limn_destroy_recording(ctx, recording);
}

static void drawing_survives_failed_allocations(void **state) {
    (void)state;
    const limn_text_style style = {.size = 33};
    draw_alone("Tight é", 0, 0, &style, &expected);
    bool failed = true;
    for (int32_t number = 1; failed; number++) {
        limn_trim(ctx);
        begin();
        limn_draw_text(ctx, "x", WIDTH, 0, NULL); // SDL's own failures are not the subject
        test_fail_allocation(number);
        limn_draw_text(ctx, "Tight é", 0, 0, &style);
        failed = test_fail_allocation(0);
        limn_end_pass(ctx);
        assert_true(limn_end_frame(ctx) || failed);
        draw_alone("Tight é", 0, 0, &style, &drawn);
        assert_as_expected();
    }
}

static uint64_t bytes_held(void) {
    const limn_stats stats = limn_get_stats(ctx);
    return stats.texture_bytes + stats.buffer_bytes + stats.upload_bytes + limn_get_text_stats(ctx).cache_bytes;
}

static void memory_is_flat_over_10000_frames(void **state) {
    (void)state;
    assert_ok(limn_set_atlas_limit(ctx, 256));
    limn_trim(ctx);
    const limn_text_stats before = limn_get_text_stats(ctx);
    uint64_t bytes = 0;
    int32_t allocations = 0;
    for (int frame = 0; frame < 10000; frame++) {
        begin();
        limn_push_clip(ctx, (limn_rect){0}); // spares a software renderer the pixels
        limn_draw_text(ctx, "Unchanged", 0, 0, NULL);
        const int size = 10 + frame / 50 % 40;
        limn_draw_textf(ctx, 0, 0, &(limn_text_style){.size = (float)size}, "Frame %d", frame);
        limn_draw_textf(ctx, 0, 0, NULL, "Größe %d", frame * 7);
        limn_pop_clip(ctx);
        limn_end_pass(ctx);
        assert_ok(limn_end_frame(ctx));
        if (frame < 3000) {
            bytes = SDL_max(bytes, bytes_held());
            allocations = SDL_max(allocations, test_live_allocations());
        }
    }
    assert_in_range(bytes_held(), 1, bytes);
    assert_in_range(test_live_allocations(), 1, allocations);
    const limn_text_stats after = limn_get_text_stats(ctx);
    assert_int_equal(after.layouts - before.layouts, 1 + 2 * 10000);
    assert_true(after.evictions > before.evictions);
    limn_trim(ctx);
    assert_true(limn_get_text_stats(ctx).cache_bytes == 0 && limn_get_text_stats(ctx).atlas_height == 0);
}

int run_drawing_tests(void) {
    const struct CMUnitTest tests[] = {
        TEXT_TEST(draws_inside_its_measure),
        TEXT_TEST(is_sharp_at_any_scale),
        TEXT_TEST(has_one_layout_at_every_scale),
        TEXT_TEST(latin_draws_as_harfbuzz_does),
        TEXT_TEST(draws_right_to_left_and_fallback_glyphs),
        TEXT_TEST(emoji_keep_their_colors),
        TEXT_TEST(follows_the_canvas_in_one_draw),
        TEXT_TEST(draws_only_the_lines_in_sight),
        TEXT_TEST(atlas_grows_and_evicts_in_mid_frame),
        TEXT_TEST(text_larger_than_the_atlas_is_whole),
        TEXT_TEST(recordings_outlast_the_atlas),
        TEXT_TEST(drawing_survives_failed_allocations),
        TEXT_TEST(memory_is_flat_over_10000_frames),
    };
    return cmocka_run_group_tests_name("drawing", tests, NULL, NULL);
}
