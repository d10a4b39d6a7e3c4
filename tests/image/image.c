#include "samples.h"
#include "support/test.h"

#include <turbojpeg.h>

enum { WIDTH = 37, HEIGHT = 22 };

static struct spng_ihdr header_of(uint8_t type, uint8_t depth) {
    return (struct spng_ihdr){.width = WIDTH, .height = HEIGHT, .bit_depth = depth, .color_type = type};
}

// Also frees the sample.
static void assert_decodes(sample s, limn_image_info expected, int tolerance) {
    limn_image_info info;
    limn_image image;
    assert_ok(limn_probe_image(s.file, s.size, NULL, &info));
    assert_int_equal(info.format, expected.format);
    assert_int_equal(info.has_alpha, expected.has_alpha);
    assert_ok(limn_decode_image(s.file, s.size, NULL, &image));
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    for (size_t i = 0; i < (size_t)image.width * image.height * 4; i++) {
        if (SDL_abs(image.pixels[i] - s.rgba[i]) > tolerance) {
            fail_msg("byte %zu is %d, not %d", i, image.pixels[i], s.rgba[i]);
        }
    }
    limn_free_image(&image);
    free_sample(&s);
}

static void decodes_every_kind_of_png(void **state) {
    (void)state;
    static const uint8_t kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                       {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < SDL_arraysize(kinds) * 4; i++) {
        struct spng_ihdr header = header_of(kinds[i / 4][0], kinds[i / 4][1]);
        header.interlace_method = i & 1;
        const bool alpha = header.color_type & 4, keyed = (i & 2) && !alpha;
        assert_decodes(make_png(header, SPNG_FILTER_CHOICE_ALL, keyed),
                       (limn_image_info){LIMN_IMAGE_PNG, WIDTH, HEIGHT, alpha || keyed}, 0);
    }
}

static void undoes_every_filter_at_every_small_size(void **state) {
    (void)state;
    static const int filters[] = {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB,   SPNG_FILTER_CHOICE_UP,
                                  SPNG_FILTER_CHOICE_AVG,  SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL};
    for (size_t f = 0; f < SDL_arraysize(filters); f++) {
        for (uint32_t i = 0; i < 2 * 6 * 9; i++) {
            const uint32_t width = i / 2 % 6 == 5 ? 700 : 1 + i / 2 % 6, height = 1 + i / 12;
            assert_decodes(make_png((struct spng_ihdr){width, height, 8, i & 1 ? 6 : 2}, filters[f], false),
                           (limn_image_info){LIMN_IMAGE_PNG, width, height, i & 1}, 0);
        }
    }
}

static void decodes_jpeg(void **state) {
    (void)state;
    const limn_image_info info = {LIMN_IMAGE_JPEG, WIDTH, HEIGHT, false};
    assert_decodes(make_jpeg(WIDTH, HEIGHT, TJPF_RGBA, TJSAMP_444, 0), info, 4);
    assert_decodes(make_jpeg(WIDTH, HEIGHT, TJPF_RGBA, TJSAMP_420, TJFLAG_PROGRESSIVE), info, 6);
    assert_decodes(make_jpeg(WIDTH, HEIGHT, TJPF_RGBA, TJSAMP_GRAY, 0), info, 2);
    assert_decodes(make_jpeg(WIDTH, HEIGHT, TJPF_CMYK, TJSAMP_444, 0), info, 4);
}

static void decodes_webp_or_says_it_is_off(void **state) {
    (void)state;
#ifdef LIMN_HAS_WEBP
    assert_decodes(make_webp(WIDTH, HEIGHT, true), (limn_image_info){LIMN_IMAGE_WEBP, WIDTH, HEIGHT, true}, 0);
    assert_decodes(make_webp(WIDTH, HEIGHT, false), (limn_image_info){LIMN_IMAGE_WEBP, WIDTH, HEIGHT, true}, 8);
#else
    assert_false(limn_probe_image("RIFF....WEBP", 12, NULL, &(limn_image_info){0}));
    assert_error("switched off");
#endif
}

static void decodes_hdr(void **state) {
    (void)state;
    for (int run_length = 0; run_length < 2; run_length++) {
        sample s = make_hdr(WIDTH, HEIGHT, run_length);
        limn_hdr_image image;
        assert_ok(SDL_SaveFile("sky é.HDR", s.file, s.size) && limn_load_hdr_image("sky é.HDR", NULL, &image));
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH, y = i / WIDTH;
            const float expected[] = {(float)x / 128, (float)y / 128, 1, 1};
            assert_memory_equal(image.pixels + i * 4, expected, sizeof expected);
        }
        limn_free_hdr_image(&image);
        for (size_t size = 0; size < s.size; size++) {
            assert_false(limn_decode_hdr_image(s.file, size, NULL, &image));
        }
        assert_error("cut short");
        assert_false(limn_decode_image(s.file, s.size, NULL, &(limn_image){0}));
        assert_error("limn_load_hdr_image");
        free_sample(&s);
    }
}

static void premultiplies_exactly_and_back(void **state) {
    (void)state;
    enum { SIDE = 256, PITCH = (SIDE + 3) * 4 + 8 };
    const limn_image straight = {SDL_malloc((SIDE + 3) * SIDE * 4), SIDE + 3, SIDE};
    for (int i = 0; i < (SIDE + 3) * SIDE; i++) {
        SDL_memcpy(straight.pixels + i * 4, (uint8_t[]){i % (SIDE + 3), 255, i, i / (SIDE + 3)}, 4);
    }
    size_t size;
    void *file = limn_encode_png(&straight, &size);
    const limn_image_options options = {.premultiply = true};
    const limn_image target = {SDL_calloc(SIDE, PITCH), SIDE + 3, SIDE, PITCH, true};
    assert_ok(limn_decode_image_into(file, size, &options, &target));
    limn_image again;
    assert_ok(limn_save_png("back.png", &target) && limn_load_image("back.png", &options, &again));
    for (int y = 0; y < SIDE; y++) {
        const uint8_t *row = target.pixels + y * PITCH, *from = straight.pixels + y * (SIDE + 3) * 4;
        for (int i = 0; i < (SIDE + 3) * 4; i++) {
            assert_int_equal(row[i], i % 4 == 3 ? y : (from[i] * y + 127) / 255);
        }
        assert_memory_equal(row + PITCH - 8, (uint8_t[8]){0}, 8);
        assert_memory_equal(row, again.pixels + y * again.pitch, again.pitch);
    }
    limn_free_image(&again);
    SDL_free(target.pixels);
    SDL_free(straight.pixels);
    SDL_free(file);
}

static void libspng_reads_what_is_encoded(void **state) {
    (void)state;
    sample s = make_png(header_of(6, 8), 0, false);
    size_t size;
    void *file = limn_encode_png(&(limn_image){s.rgba, WIDTH, HEIGHT}, &size);
    uint8_t pixels[WIDTH * HEIGHT * 4];
    spng_ctx *png = spng_ctx_new(0);
    spng_set_png_buffer(png, file, size);
    assert_int_equal(spng_decode_image(png, pixels, sizeof pixels, SPNG_FMT_RGBA8, 0), 0);
    assert_int_equal(spng_decode_chunks(png), 0);
    assert_memory_equal(pixels, s.rgba, sizeof pixels);
    spng_ctx_free(png);
    SDL_free(file);
    free_sample(&s);
}

static void names_what_is_wrong(void **state) {
    (void)state;
    sample s = make_png(header_of(6, 8), 0, false);
    limn_image image;
    assert_false(limn_decode_image(s.file, s.size, &(limn_image_options){.max_side = WIDTH - 1}, &image));
    assert_error("PNG image: 37x22 is over the limit of 36 pixels a side");
    assert_false(limn_decode_image(s.file, s.size, &(limn_image_options){.max_pixels = 100}, &image));
    assert_error("max_pixels");
    assert_false(limn_decode_image_into(s.file, s.size, NULL, &(limn_image){s.rgba, 4, 4}));
    assert_error("the target is 4x4");
    assert_false(limn_decode_image_into(s.file, s.size, NULL, &(limn_image){s.rgba, WIDTH, HEIGHT, 8}));
    assert_error("pitch");
    assert_false(limn_decode_image("\xabKTX 20\xbb\r\n\x1a\n", 12, NULL, &image));
    assert_error("KTX2");
    assert_false(limn_decode_image(NULL, 0, NULL, &image));
    assert_error("empty");
    assert_ok(SDL_SaveFile("note.png", "GIF89a", 6));
    assert_false(limn_load_image("note.png", NULL, &image));
    assert_error("note.png: not a PNG");
    assert_false(limn_load_image("missing.png", NULL, &image));
    assert_error("missing.png");
    assert_false(limn_save_png("no/such/folder.png", &(limn_image){s.rgba, WIDTH, HEIGHT}));
    assert_error("no/such/folder.png");
    static const char huge[] = "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8000 +X 8000\n\2\2";
    assert_false(limn_decode_hdr_image(huge, sizeof huge, NULL, &(limn_hdr_image){0}));
    assert_error("cut short");
    free_sample(&s);
}

static bool try_decoding(const uint8_t *file, size_t size) {
    const limn_image_options options = {.premultiply = true, .max_side = 512};
    limn_image image = {0};
    limn_hdr_image floats = {0};
    SDL_ClearError();
    const bool decoded = limn_identify_image(file, size) == LIMN_IMAGE_HDR
                             ? limn_decode_hdr_image(file, size, &options, &floats)
                             : limn_decode_image(file, size, &options, &image);
    assert_true(decoded || (*SDL_GetError() && !image.pixels && !floats.pixels));
    limn_free_image(&image);
    limn_free_hdr_image(&floats);
    return decoded;
}

static void survives_damage_and_failed_allocations(void **state) {
    (void)state;
    sample samples[] = {
        make_png(header_of(6, 8), SPNG_FILTER_CHOICE_ALL, false),
        make_png(header_of(3, 4), 0, true),
        make_jpeg(WIDTH, HEIGHT, TJPF_RGBA, TJSAMP_420, 0),
        make_jpeg(WIDTH, HEIGHT, TJPF_CMYK, TJSAMP_444, TJFLAG_PROGRESSIVE),
        make_hdr(WIDTH, HEIGHT, true),
#ifdef LIMN_HAS_WEBP
        make_webp(WIDTH, HEIGHT, false),
#endif
    };
    Uint64 random = 1;
    for (sample *s = samples; s < samples + SDL_arraysize(samples); s++) {
        assert_false(try_decoding(s->file, s->size - 24));
        const int32_t live = test_live_allocations();
        for (int i = 0; i < 500; i++) {
            const size_t size = i % 4 ? s->size : 1 + (size_t)SDL_rand_r(&random, (Sint32)s->size);
            uint8_t *copy = SDL_memcpy(SDL_malloc(size), s->file, size);
            copy[SDL_rand_r(&random, (Sint32)(i % 2 ? size : SDL_min(size, 200)))] = SDL_rand_bits_r(&random);
            try_decoding(copy, size);
            SDL_free(copy);
        }
        bool failed = true;
        for (int32_t number = 1; failed; number++) {
            test_fail_allocation(number);
            const bool decoded = try_decoding(s->file, s->size);
            SDL_free(s->rgba ? limn_encode_png(&(limn_image){s->rgba, WIDTH, HEIGHT}, &(size_t){0}) : NULL);
            failed = test_fail_allocation(0);
            assert_true(decoded || failed);
        }
        assert_int_equal(test_live_allocations(), live);
        free_sample(s);
    }
}

int main(void) {
    test_watch_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_every_kind_of_png),
        cmocka_unit_test(undoes_every_filter_at_every_small_size),
        cmocka_unit_test(decodes_jpeg),
        cmocka_unit_test(decodes_webp_or_says_it_is_off),
        cmocka_unit_test(decodes_hdr),
        cmocka_unit_test(premultiplies_exactly_and_back),
        cmocka_unit_test(libspng_reads_what_is_encoded),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(survives_damage_and_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
