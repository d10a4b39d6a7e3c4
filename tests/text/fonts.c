// Loading fonts, falling back between them, and shaping with them.
#include "fixture.h"

#include <hb.h>

// Holds every cluster's caret, and the width, against HarfBuzz itself.
static void assert_shapes_as_harfbuzz(const char *path, const char *feature) {
    const limn_font font = limn_load_font(ctx, &(limn_font_desc){.path = path, .features = feature});
    assert_ok(font.id);
    hb_blob_t *blob = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *reference = hb_font_create(face);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_feature_t features[1];
    const unsigned feature_count = hb_feature_from_string(feature, -1, features);
    const limn_text_style style = {.font = font, .size = (float)hb_face_get_upem(face) / 16};
    Uint64 random = 1;
    static const struct {
        uint16_t tricky[25]; // the first is a letter
        hb_script_t script;
    } alphabets[] = {{u"fffiiltAVTo. 1/2-=>éÄíßł", HB_SCRIPT_LATIN},
                     {u"ΓΑΥΤάοςλτΐΏ,. 1/2-=>«ϊΡγ", HB_SCRIPT_GREEK},
                     {u"ГАУТЪдяотйґё. 1/2-=>»Їг,", HB_SCRIPT_CYRILLIC}};
    for (size_t round = 0; round < 900; round++) {
        const size_t alphabet = round < 600 ? 0 : 1 + round % 2;
        const uint16_t *tricky = alphabets[alphabet].tricky;
        char text[32] = {0}, *end = alphabet ? SDL_UCS4ToUTF8(tricky[0], text) : text;
        for (int i = SDL_rand_r(&random, 12); i >= 0; i--) {
            const int code = alphabet || round % 2 ? tricky[SDL_rand_r(&random, 24)] : ' ' + SDL_rand_r(&random, 95);
            end = SDL_UCS4ToUTF8((Uint32)code, end);
        }
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf8(buffer, text, -1, 0, -1);
        hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer, alphabets[alphabet].script);
        hb_shape(reference, buffer, features, feature_count);
        float pen = 0;
        for (unsigned i = 0; i < hb_buffer_get_length(buffer); i++) {
            assert_near(caret(text, &style, hb_buffer_get_glyph_infos(buffer, NULL)[i].cluster).x, pen);
            pen += (float)hb_buffer_get_glyph_positions(buffer, NULL)[i].x_advance / 16;
        }
        assert_near(width_of(text, &style), pen);
    }
    hb_buffer_destroy(buffer);
    hb_font_destroy(reference);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    limn_destroy_font(ctx, font);
}

static void alphabets_shape_as_harfbuzz_does(void **state) {
    (void)state;
    static const char *const features[] = {"", "tnum", "-kern", "dlig", "frac", "smcp"};
    for (size_t i = 0; i < SDL_arraysize(features); i++) {
        assert_shapes_as_harfbuzz(BUILTIN_FONT, features[i]);
    }
    second_font();
    assert_shapes_as_harfbuzz(SECOND_FONT, "");
}

static void kerns_and_ligates(void **state) {
    (void)state;
    const limn_text_style style = {.font = second_font(), .size = 100};
    assert_true(width_of("AV", &style) < width_of("A", &style) + width_of("V", &style) - 2);
    assert_near(caret("fi", &style, 1).x, width_of("fi", &style) / 2);
    assert_near(width_of("fi", &style), width_of("ﬁ", &style));
    const limn_text_style spaced = {.font = style.font, .size = 100, .letter_spacing = 3};
    assert_near(caret("fi", &spaced, 1).x, width_of("f", &style) + 3);
    assert_near(width_of("HHH", &spaced), width_of("HHH", &style) + 6);
    assert_true(width_of("ببب", &style) < 3 * width_of("ب", &style) - 50); // joined forms are narrower
}

static void falls_back_in_order(void **state) {
    (void)state;
    const limn_text_style second = {.font = second_font()};
    const limn_font copy = limn_load_font(ctx, &(limn_font_desc){.path = SECOND_FONT});
    const limn_text_style first = {.font = limn_load_font(ctx, &(limn_font_desc){0})};
    const float boxes = width_of("שלום", &first);
    assert_ok(limn_set_font_fallbacks(ctx, first.font, &copy, 1));
    assert_near(width_of("Hשלום", &first), width_of("H", NULL) + width_of("שלום", &second));
    assert_near(width_of("שלום", NULL), boxes);
    limn_destroy_font(ctx, copy);
    assert_near(width_of("שלום", &first), boxes);
    limn_destroy_font(ctx, first.font);
}

static void assert_refused(limn_font_desc desc, const char *cause) {
    assert_int_equal(limn_load_font(ctx, &desc).id, 0);
    assert_error(cause);
}

static void names_what_is_wrong_with_a_font(void **state) {
    (void)state;
    assert_refused((limn_font_desc){.path = "missing.ttf"}, "missing.ttf");
    assert_ok(SDL_SaveFile("é note.TTF", "Dear reader", 11));
    assert_refused((limn_font_desc){.path = "é note.TTF"}, "é note.TTF: not a TrueType or OpenType font");
    assert_refused((limn_font_desc){.bytes = "", .size = 0}, "not a TrueType");
    assert_refused((limn_font_desc){.bytes = "wOF2....", .size = 8}, "WOFF");
    assert_refused((limn_font_desc){.index = 1}, "index is 1");
    assert_refused((limn_font_desc){.features = "kern, a b c"}, "\"a b c\"");
    assert_refused((limn_font_desc){.variations = "nope=3"}, "no axis for \"nope=3\"");
    size_t size;
    void *file = SDL_LoadFile(BUILTIN_FONT, &size);
    for (size_t part = 1; part < 8; part++) {
        assert_refused((limn_font_desc){.bytes = file, .size = size * part / 8}, "cut short");
    }
    SDL_free(file);
}

static void reports_mistakes(void **state) {
    (void)state;
    const limn_font gone = limn_load_font(ctx, &(limn_font_desc){0});
    assert_true(width_of("a", &(limn_text_style){.font = gone}) > 0);
    limn_destroy_font(ctx, gone);
    assert_true(width_of("a", &(limn_text_style){.font = gone}) == 0);
    assert_contains(take_mistake(), "limn_measure_text: the font was destroyed");
    assert_false(limn_set_font_fallbacks(ctx, (limn_font){0}, &gone, 1));
    assert_contains(take_mistake(), "destroyed");
    assert_false(limn_set_font_fallbacks(ctx, (limn_font){0}, &gone, LIMN_MAX_FALLBACKS + 1));
    assert_contains(take_mistake(), "over the limit");
    width_of("a", &(limn_text_style){.size = -1});
    assert_contains(take_mistake(), "limn_text_style.size is -1");
    width_of("a", &(limn_text_style){.wrap_width = SDL_sqrtf(-1)});
    assert_contains(take_mistake(), "wrap_width");
    width_of("a", &(limn_text_style){.valign = (limn_valign)256});
    assert_contains(take_mistake(), "valign");
    limn_measure_text_n(ctx, "a", LIMN_MAX_TEXT_LENGTH + 1, NULL);
    assert_contains(take_mistake(), "over the limit");
    assert_false(limn_set_atlas_limit(ctx, 100));
    assert_contains(take_mistake(), "side is 100");
    limn_draw_text(ctx, "a", 0, 0, NULL);
    assert_contains(take_mistake(), "pass");
}

static void survives_damaged_fonts(void **state) {
    (void)state;
    size_t size;
    uint8_t *file = SDL_LoadFile(BUILTIN_FONT, &size), *copy = SDL_malloc(size);
    Uint64 random = 1;
    int loaded = 0;
    for (int round = 0; round < 40; round++) {
        SDL_memcpy(copy, file, size);
        for (int i = 0; i < (round % 2 ? 150 : 2); i++) {
            copy[round % 2 ? 600 + SDL_rand_r(&random, (Sint32)size - 600) : SDL_rand_r(&random, 600)] =
                (uint8_t)SDL_rand_bits_r(&random);
        }
        const limn_font font = limn_load_font(ctx, &(limn_font_desc){.bytes = copy, .size = size});
        loaded += font.id != 0;
        limn_begin_pass(ctx, NULL);
        limn_draw_text(ctx, "Waffle 12\nçà é\xcc\x81", 0, 0,
                       &(limn_text_style){.font = font, .wrap_width = 50, .underline = true});
        limn_end_pass(ctx);
        limn_destroy_font(ctx, font);
        assert_ok(limn_end_frame(ctx));
    }
    assert_true(loaded > 10);
    SDL_free(copy);
    SDL_free(file);
}

static void survives_failed_allocations(void **state) {
    (void)state;
    static const char text[] = "Office hours\nשלום naïve";
    const float expected = width_of(text, NULL);
    bool failed = true;
    for (int32_t number = 1; failed; number++) {
        limn_trim(ctx);
        test_fail_allocation(number);
        const limn_text_style style = {.font = limn_load_font(ctx, &(limn_font_desc){0}), .underline = true};
        const float width = width_of(text, &style);
        const size_t boxes = limn_text_selection(ctx, text, LIMN_UNTIL_NUL, &style, 0, 5, NULL, 0);
        failed = test_fail_allocation(0);
        assert_true((width == expected || (failed && width == 0)) && (boxes == 1 || failed));
        limn_destroy_font(ctx, style.font);
    }
}

int run_font_tests(void) {
    const struct CMUnitTest tests[] = {
        TEXT_TEST(alphabets_shape_as_harfbuzz_does), TEXT_TEST(kerns_and_ligates), TEXT_TEST(falls_back_in_order),
        TEXT_TEST(names_what_is_wrong_with_a_font),  TEXT_TEST(reports_mistakes),  TEXT_TEST(survives_damaged_fonts),
        TEXT_TEST(survives_failed_allocations),
    };
    return cmocka_run_group_tests_name("fonts", tests, NULL, NULL);
}
