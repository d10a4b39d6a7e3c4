#include "samples.h"

#include "support/test.h"

#include <stdlib.h>
#include <turbojpeg.h>
#ifdef LIMN_HAS_WEBP
#include <webp/encode.h>
#endif

static void keep_file(sample *s, const void *file, size_t size) {
    s->file = SDL_memcpy(SDL_malloc(size), file, size);
    s->size = size;
}

static uint32_t read_value(const uint8_t *row, uint32_t index, uint32_t depth) {
    if (depth == 16) {
        return (uint32_t)row[index * 2] << 8 | row[index * 2 + 1];
    }
    return row[index * depth / 8] >> (8 - depth - index * depth % 8) & ((1U << depth) - 1);
}

static limn_color png_pixel(const struct spng_ihdr *header, const uint32_t v[4], const uint32_t *key) {
    const uint32_t depth = header->bit_depth;
    uint32_t b[4];
    for (int i = 0; i < 4; i++) {
        b[i] = depth == 16 ? v[i] >> 8 : v[i] * 255 / ((1U << depth) - 1);
    }
    switch (header->color_type) {
    case SPNG_COLOR_TYPE_INDEXED:
        return LIMN_RGBA(v[0], 255 - v[0], v[0] * 7, key ? v[0] * 3 : 255);
    case SPNG_COLOR_TYPE_GRAYSCALE:
        return LIMN_RGBA(b[0], b[0], b[0], key && v[0] == key[0] ? 0 : 255);
    case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA:
        return LIMN_RGBA(b[0], b[0], b[0], b[1]);
    case SPNG_COLOR_TYPE_TRUECOLOR:
        return LIMN_RGBA(b[0], b[1], b[2], key && SDL_memcmp(v, key, 3 * sizeof *v) == 0 ? 0 : 255);
    default:
        return LIMN_RGBA(b[0], b[1], b[2], b[3]);
    }
}

static void set_png_tables(spng_ctx *png, const struct spng_ihdr *header, const uint32_t *key) {
    struct spng_trns transparency = {0};
    if (key) {
        transparency = (struct spng_trns){.gray = key[0], .red = key[0], .green = key[1], .blue = key[2]};
    }
    if (header->color_type == SPNG_COLOR_TYPE_INDEXED) {
        struct spng_plte palette = {.n_entries = 1U << header->bit_depth};
        transparency.n_type3_entries = palette.n_entries;
        for (uint32_t i = 0; i < palette.n_entries; i++) {
            palette.entries[i] = (struct spng_plte_entry){i, 255 - i, i * 7};
            transparency.type3_alpha[i] = i * 3;
        }
        assert_int_equal(spng_set_plte(png, &palette), 0);
    }
    assert_int_equal(key ? spng_set_trns(png, &transparency) : 0, 0);
    assert_int_equal(spng_set_gama(png, 1), 0); // which decoding must ignore
}

sample make_png(struct spng_ihdr header, int filters, bool keyed) {
    const uint32_t channels = (const uint32_t[]){1, 0, 3, 1, 2, 0, 4}[header.color_type];
    const size_t stride = (header.width * channels * header.bit_depth + 7) / 8, size = stride * header.height;
    uint8_t *rows = SDL_malloc(size);
    Uint64 random = size;
    for (size_t i = 0; i < size; i++) { // half of them near the extremes, where predictions tie and overflow
        rows[i] = SDL_rand_r(&random, 2) ? SDL_rand_r(&random, 256) : SDL_rand_r(&random, 5) - 2;
    }
    sample s = {.rgba = SDL_malloc((size_t)header.width * header.height * 4)};
    uint32_t key[4] = {0};
    for (uint32_t i = 0; i < header.width * header.height; i++) {
        uint32_t values[4] = {0};
        for (uint32_t c = 0; c < channels; c++) {
            values[c] = read_value(rows + i / header.width * stride, i % header.width * channels + c, header.bit_depth);
            key[c] = i == 0 ? values[c] : key[c];
        }
        const limn_color color = SDL_Swap32LE(png_pixel(&header, values, keyed ? key : NULL));
        SDL_memcpy(s.rgba + i * 4, &color, 4);
    }
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png, SPNG_FILTER_CHOICE, filters);
    assert_int_equal(spng_set_ihdr(png, &header), 0);
    set_png_tables(png, &header, keyed ? key : NULL);
    assert_int_equal(spng_encode_image(png, rows, size, SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    size_t length;
    void *file = spng_get_png_buffer(png, &length, &(int){0});
    keep_file(&s, file, length);
    free(file);
    spng_ctx_free(png);
    SDL_free(rows);
    return s;
}

static sample make_gradient(int width, int height, bool grey, bool translucent) {
    sample s = {.rgba = SDL_malloc((size_t)width * height * 4)};
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width, red = 40 + 2 * x;
        const uint8_t pixel[] = {red, grey ? red : 200 - 2 * y, grey ? red : 90, translucent ? 255 - x - y : 255};
        SDL_memcpy(s.rgba + i * 4, pixel, 4);
    }
    return s;
}

sample make_jpeg(int width, int height, int format, int sampling, int flags) {
    sample s = make_gradient(width, height, sampling == TJSAMP_GRAY, false);
    tjhandle jpeg = tjInitCompress();
    uint8_t *file = NULL;
    unsigned long size = 0;
    assert_int_equal(tjCompress2(jpeg, s.rgba, width, 0, height, format, &file, &size, sampling, 98, flags), 0);
    keep_file(&s, file, size);
    tjFree(file);
    tjDestroy(jpeg);
    return s;
}

#ifdef LIMN_HAS_WEBP
sample make_webp(int width, int height, bool lossless) {
    sample s = make_gradient(width, height, false, true);
    uint8_t *file;
    const size_t size = lossless ? WebPEncodeLosslessRGBA(s.rgba, width, height, width * 4, &file)
                                 : WebPEncodeRGBA(s.rgba, width, height, width * 4, 98, &file);
    keep_file(&s, file, size);
    WebPFree(file);
    return s;
}
#endif

sample make_hdr(int width, int height, bool run_length) {
    sample s = {.file = SDL_malloc(100 + (size_t)(width + 4) * height * 4)};
    uint8_t *at = s.file + SDL_snprintf((char *)s.file, 100,
                                        "#?RADIANCE\n# a note\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", height, width);
    for (int y = 0; y < height; y++) {
        if (run_length) {
            at = (uint8_t *)SDL_memcpy(at, (uint8_t[]){2, 2, 0, width, width}, 5) + 5;
        }
        for (int x = 0; x < width; x++) {
            SDL_memcpy(at, (uint8_t[]){x, y, 128, 129}, 4);
            at += run_length ? 1 : 4;
        }
        if (run_length) {
            at = (uint8_t *)SDL_memcpy(at, (uint8_t[]){128 + width, y, 128 + width, 128, 128 + width, 129}, 6) + 6;
        }
    }
    s.size = (size_t)(at - s.file);
    return s;
}

void free_sample(sample *s) {
    SDL_free(s->file);
    SDL_free(s->rgba);
}
