// Lines, directions, carets and selections.
#include "fixture.h"

static uint32_t lines_of(const char *text, const limn_text_style *style) {
    return limn_measure_text(ctx, text, style).lines;
}

static size_t step(const char *text, const limn_text_style *style, size_t offset, int32_t steps) {
    return limn_step_caret(ctx, text, LIMN_UNTIL_NUL, style, offset, steps);
}

static size_t click(const char *text, const limn_text_style *style, float x, float y) {
    return limn_text_offset_at(ctx, text, LIMN_UNTIL_NUL, style, x, y);
}

static void measures_empty_blank_and_malformed_text(void **state) {
    (void)state;
    const limn_text_metrics empty = limn_measure_text(ctx, NULL, NULL);
    assert_true(empty.lines == 1 && empty.bounds.width == 0 && empty.bounds.height > 20);
    assert_near(width_of("   ", NULL), 3 * width_of(" ", NULL));
    assert_near(width_of("\xef\xbb\xbfH\x01\x7fH", NULL), width_of("HH", NULL));
    assert_near(limn_measure_text_n(ctx, "H\0HH", 3, NULL).bounds.width, width_of("HH", NULL));
    assert_near(width_of("H\xffH\xc3", NULL), width_of("H\uFFFDH\uFFFD", NULL));
    assert_near(width_of("e\xcc\x81", NULL), width_of("é", NULL));
    assert_int_equal(lines_of("a\nb\r\nc\rd\xe2\x80\xa8\n", NULL), 6);
    assert_near(width_of("ab\r\n", NULL), width_of("ab", NULL));
    assert_near(caret("i\tx", NULL, 2).x, 4 * width_of(" ", NULL));
    assert_near(caret("\t\tx", NULL, 2).x, 8 * width_of(" ", NULL));
}

static void aligns(void **state) {
    (void)state;
    static const char text[] = "Wide line\nab";
    const float wide = width_of("Wide line", NULL), narrow = width_of("ab", NULL);
    const float height = limn_measure_text(ctx, text, NULL).bounds.height;
    const limn_text_style centered = {.align = LIMN_ALIGN_CENTER, .valign = LIMN_VALIGN_MIDDLE};
    const limn_rect bounds = limn_measure_text(ctx, text, &centered).bounds;
    assert_near(bounds.x, -wide / 2);
    assert_near(bounds.y, -height / 2);
    assert_near(caret(text, &centered, 10).x, -narrow / 2);
    const limn_text_style right = {.align = LIMN_ALIGN_RIGHT, .valign = LIMN_VALIGN_BOTTOM, .wrap_width = 300};
    assert_near(caret(text, &right, 10).x, 300 - narrow);
    assert_near(caret(text, &right, 10).y, -height / 2);
    assert_near(limn_measure_text(ctx, text, &(limn_text_style){.valign = LIMN_VALIGN_BASELINE}).baseline, 0);
    assert_near(limn_measure_text(ctx, text, &(limn_text_style){.line_spacing = 2}).bounds.height, 2 * height);
}

// Where the second line starts, when the first has room for `fits`.
static size_t wrap_point(const char *text, const char *fits) {
    const limn_text_style style = {.wrap_width = width_of(fits, NULL) + 0.5f};
    return click(text, &style, -10, 1.5f * caret(text, &style, 0).height);
}

static void wraps_where_lines_may_break(void **state) {
    (void)state;
    assert_int_equal(wrap_point("one men mum", "one men mu"), 8);
    assert_int_equal(wrap_point("one men    mum", "one men"), 11);
    assert_int_equal(wrap_point("one men-mum", "one men-mu"), 8);
    assert_int_equal(wrap_point("one men\u00a0mum", "one men mu"), 4);
    assert_int_equal(wrap_point("HHHHHHHH", "HHH"), 3);
    assert_int_equal(wrap_point("日本語。です", "日本語"), 6); // a full stop never starts a line
    assert_int_equal(lines_of("HHH", &(limn_text_style){.wrap_width = 1}), 3);
    static const char text[] = "Some words that were measured";
    assert_int_equal(lines_of(text, &(limn_text_style){.wrap_width = width_of(text, NULL)}), 1);
    const limn_text_style right = {.align = LIMN_ALIGN_RIGHT, .wrap_width = width_of("Some words t", NULL)};
    assert_near(caret(text, &right, 10).x, right.wrap_width); // the space hangs outside
}

static void orders_mixed_directions(void **state) {
    (void)state;
    const limn_text_style style = {.font = second_font(), .align = LIMN_ALIGN_START, .wrap_width = 500};
    static const char inner[] = "ab אבג cd";
    const float left = width_of("ab ", &style), right = left + width_of("אבג", &style);
    assert_near(caret(inner, &style, 3).x, right);
    assert_near(caret(inner, &style, 7).x, left + width_of("ג", &style));
    assert_int_equal(click(inner, &style, right - 1, 5), 3);
    limn_rect boxes[3];
    assert_int_equal(limn_text_selection(ctx, inner, LIMN_UNTIL_NUL, &style, 5, 0, boxes, 3), 2);
    assert_near(boxes[0].width, left);
    assert_near(boxes[1].x, right - width_of("א", &style));
    assert_int_equal(limn_text_selection(ctx, inner, LIMN_UNTIL_NUL, &style, 0, 99, boxes, 3), 1);
    assert_near(boxes[0].width, width_of(inner, &style));

    static const char outer[] = "אב 12 ג";
    assert_near(caret(outer, &style, 0).x, 500);
    assert_near(caret(outer, &style, 6).x - caret(outer, &style, 5).x, width_of("1", &style));
    assert_near(caret(outer, &style, 99).x, 500 - width_of(outer, &style));
    assert_int_equal(click(outer, &style, 0, 0), sizeof outer - 1);
    assert_int_equal(click(outer, &style, 900, 0), 0);
    const limn_text_style forced = {.font = style.font, .direction = LIMN_RIGHT_TO_LEFT};
    assert_near(caret("ab!", &forced, 0).x, width_of("!", &forced));

    // Lines break in the order of the text, and only then turn round.
    const limn_text_style narrow = {.font = style.font, .wrap_width = width_of("אב גד ה", &style)};
    assert_near(caret("אב גד הוז", &narrow, 0).x, width_of("אב גד", &style));
    assert_true(caret("אב גד הוז", &narrow, 10).y > 0);
}

static void steps_over_whole_characters(void **state) {
    (void)state;
    static const char *const characters[] = {
        "f", "i", "e\xcc\x81\xcc\xa3", "\r\n", "🇫🇷", "🇩🇪", "👩🏽\u200d🚀", "\xff", "ש\u05b8"};
    char text[100] = "";
    for (size_t i = 0; i < SDL_arraysize(characters); i++) {
        SDL_strlcat(text, characters[i], sizeof text);
    }
    size_t offset = 0;
    for (size_t i = 0; i < SDL_arraysize(characters); i++) {
        const size_t next = offset + SDL_strlen(characters[i]);
        assert_int_equal(step(text, NULL, offset, 1), next);
        assert_int_equal(step(text, NULL, next, -1), offset);
        assert_int_equal(step(text, NULL, next - 1, 0), offset);
        offset = next;
    }
    assert_int_equal(step(text, NULL, 0, INT32_MAX), offset);
    assert_int_equal(step(text, NULL, SIZE_MAX, INT32_MIN), 0);
}

static void random_text(char *text, size_t size, const char *const *pieces, int piece_count, Uint64 *random) {
    text[0] = '\0';
    for (int i = SDL_rand_r(random, 30); i > 0; i--) {
        SDL_strlcat(text, pieces[SDL_rand_r(random, piece_count)], size);
    }
}

static void wrapped_text_fits_and_clicks_find_carets(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", "office", " ", " ", "W", "é", "-", "\n", "12", "e\xcc\x81", "\t"};
    Uint64 random = 1;
    for (int round = 0; round < 300; round++) {
        char text[256];
        random_text(text, sizeof text, pieces, SDL_arraysize(pieces), &random);
        const limn_text_style style = {.align = (limn_align)(round % 4),
                                       .wrap_width = 40 + 100 * SDL_randf_r(&random),
                                       .letter_spacing = (float)(round % 3)};
        const limn_rect bounds = limn_measure_text(ctx, text, &style).bounds;
        assert_true(bounds.x > -0.01f && bounds.x + bounds.width < style.wrap_width + 0.01f);
        for (size_t offset = 0; text[offset]; offset = step(text, &style, offset, 1)) {
            const limn_rect at = caret(text, &style, offset);
            assert_int_equal(click(text, &style, at.x + 0.1f, at.y + at.height / 2), offset);
        }
    }
}

static void any_bytes_are_harmless(void **state) {
    (void)state;
    static const char *const pieces[] = {"\xe2",
                                         "\x80",
                                         "\xf4\x90",
                                         "\xed\xa0",
                                         "\xc0",
                                         "\xe2\x80\xae",
                                         "\xe2\x81\xa7",
                                         "\xe2\x81\xa9",
                                         "\u200d",
                                         "\xcc\x81",
                                         "لا",
                                         "א",
                                         "(",
                                         ")",
                                         " ",
                                         "\t",
                                         "\r",
                                         "1",
                                         "fi",
                                         "कि",
                                         "\u094d",
                                         "ำ",
                                         "\u00ad",
                                         "\x1d",
                                         "🇫",
                                         "\ufe0f"};
    const limn_font font = second_font();
    Uint64 random = 1;
    limn_begin_pass(ctx, NULL);
    for (int round = 0; round < 2000; round++) {
        char text[256];
        random_text(text, sizeof text, pieces, SDL_arraysize(pieces), &random);
        const size_t length = SDL_strlen(text);
        char *exact = SDL_memcpy(SDL_malloc(length), text, length);
        const limn_text_style style = {.font = round % 2 ? font : (limn_font){0},
                                       .direction = (limn_direction)(round % 3),
                                       .wrap_width = (float)(round % 5 * 15)};
        limn_draw_text_n(ctx, exact, length, 200, 120, &style);
        for (size_t offset = 0, next; offset < length; offset = next) {
            next = limn_step_caret(ctx, exact, length, &style, offset, 1);
            assert_in_range(next, offset + 1, length);
        }
        assert_in_range(limn_text_offset_at(ctx, exact, length, &style, 20, 30), 0, length);
        assert_int_equal(limn_text_selection(ctx, exact, length, &style, 0, length, NULL, 0) > 0, length > 0);
        SDL_free(exact);
    }
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
}

static void wraps_every_character_of_the_first_two_planes(void **state) {
    (void)state;
    char *text = SDL_malloc(4 * 0x20000), *end = text;
    for (Uint32 code = 1; code < 0x20000; code++) {
        end = SDL_UCS4ToUTF8(code, end);
    }
    const limn_text_metrics metrics =
        limn_measure_text_n(ctx, text, (size_t)(end - text), &(limn_text_style){.wrap_width = 900});
    assert_true(metrics.lines > 1000 && metrics.bounds.width < 901);
    SDL_free(text);
}

int run_layout_tests(void) {
    const struct CMUnitTest tests[] = {
        TEXT_TEST(measures_empty_blank_and_malformed_text),
        TEXT_TEST(aligns),
        TEXT_TEST(wraps_where_lines_may_break),
        TEXT_TEST(orders_mixed_directions),
        TEXT_TEST(steps_over_whole_characters),
        TEXT_TEST(wrapped_text_fits_and_clicks_find_carets),
        TEXT_TEST(wraps_every_character_of_the_first_two_planes),
        TEXT_TEST(any_bytes_are_harmless),
    };
    return cmocka_run_group_tests_name("layout", tests, NULL, NULL);
}
