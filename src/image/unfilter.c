// PNG's row filters, undone four rows at a time.
//
// A pixel is predicted from those to its left, above it and above its left, so a row alone is one long chain of
// dependent steps. Here each quarter of a register works on its own row, one pixel behind the row above.
#include "image/codecs.h"

#ifdef LIMN_IMAGE_SSE2
#include <string.h> // for copies of fixed size, which compilers turn into loads

enum { SUB = 1, UP, AVERAGE, PAETH, BAND = LIMN_UNFILTER_BAND };

static __m128i load_pixel(const uint8_t *from) {
    int32_t pixel;
    memcpy(&pixel, from, 4);
    return _mm_cvtsi32_si128(pixel);
}

static void store_pixel(uint8_t *to, __m128i pixels) {
    const int32_t pixel = _mm_cvtsi128_si32(pixels);
    memcpy(to, &pixel, 4);
}

static __m128i distance(__m128i a, __m128i b) {
    return _mm_or_si128(_mm_subs_epu8(a, b), _mm_subs_epu8(b, a));
}

static __m128i at_most(__m128i a, __m128i b) {
    return _mm_cmpeq_epi8(_mm_min_epu8(a, b), a);
}

static __m128i choose(__m128i mask, __m128i yes, __m128i no) {
    return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
}

// Whichever neighbour is nearest to left + above - corner. The corner cannot be, if both others lie on one side of it.
static __m128i paeth(__m128i left, __m128i above, __m128i corner) {
    const __m128i to_left = distance(above, corner), to_above = distance(left, corner);
    const __m128i one_side = _mm_cmpeq_epi8(at_most(corner, left), at_most(corner, above));
    const __m128i to_corner = _mm_or_si128(distance(to_left, to_above), one_side);
    return choose(at_most(to_left, _mm_min_epu8(to_above, to_corner)), left,
                  choose(at_most(to_above, to_corner), above, corner));
}

static __m128i average(__m128i a, __m128i b) {
    return _mm_sub_epi8(_mm_avg_epu8(a, b), _mm_and_si128(_mm_xor_si128(a, b), _mm_set1_epi8(1))); // rounded down
}

// `out` has the row above the band, and then the band's rows, `pitch` apart with BAND pixels to spare between them.
static void unfilter_band(const uint8_t *in, size_t width, size_t channels, uint8_t *out, size_t pitch) {
    const size_t stride = width * channels + 1, in_step = stride - channels, out_step = pitch - 4;
    const __m128i filters = _mm_setr_epi32(in[0], in[stride], in[2 * stride], in[3 * stride]);
    const __m128i is_sub = _mm_cmpeq_epi32(filters, _mm_set1_epi32(SUB));
    const __m128i is_up = _mm_cmpeq_epi32(filters, _mm_set1_epi32(UP));
    const __m128i is_average = _mm_cmpeq_epi32(filters, _mm_set1_epi32(AVERAGE));
    const __m128i is_paeth = _mm_cmpeq_epi32(filters, _mm_set1_epi32(PAETH));
    const bool any_average = _mm_movemask_epi8(is_average), any_paeth = _mm_movemask_epi8(is_paeth);
    const __m128i opaque = _mm_slli_epi32(_mm_set1_epi32(channels == 3 ? 255 : 0), 24);
    __m128i left = _mm_setzero_si128(), corner = left, started = left;
    in++;
    for (size_t x = 0; x < width + BAND - 1; x++, in += channels, out += 4) {
        started = _mm_or_si128(_mm_slli_si128(started, 4), _mm_cvtsi32_si128(-1));
        const __m128i filtered =
            _mm_unpacklo_epi64(_mm_unpacklo_epi32(load_pixel(in), load_pixel(in + in_step)),
                               _mm_unpacklo_epi32(load_pixel(in + 2 * in_step), load_pixel(in + 3 * in_step)));
        const __m128i above = _mm_or_si128(_mm_slli_si128(left, 4), load_pixel(out));
        __m128i sum = _mm_add_epi8(_mm_add_epi8(_mm_and_si128(filtered, started), _mm_and_si128(left, is_sub)),
                                   _mm_and_si128(above, is_up));
        if (any_average) {
            sum = _mm_add_epi8(sum, _mm_and_si128(average(left, above), is_average));
        }
        if (any_paeth) {
            sum = _mm_add_epi8(sum, _mm_and_si128(paeth(left, above, corner), is_paeth));
        }
        left = sum;
        corner = above;
        const __m128i pixels = _mm_or_si128(sum, opaque);
        store_pixel(out + pitch, pixels);
        store_pixel(out + pitch + out_step, _mm_srli_si128(pixels, 4));
        store_pixel(out + pitch + 2 * out_step, _mm_srli_si128(pixels, 8));
        store_pixel(out + pitch + 3 * out_step, _mm_srli_si128(pixels, 12));
    }
}

bool limn_unfilter(const uint8_t *rows, size_t channels, const limn_image *target) {
    const size_t width = target->width, stride = width * channels + 1, pitch = (width + BAND) * 4;
    for (uint32_t y = 0; y < target->height; y++) {
        if (rows[y * stride] > PAETH) {
            return false;
        }
    }
    uint8_t *band = SDL_calloc(BAND + 1, pitch);
    if (!band) {
        return false;
    }
    for (uint32_t y = 0; y < target->height; y += BAND) {
        unfilter_band(rows + y * stride, width, channels, band, pitch);
        for (uint32_t row = 0; row < BAND && y + row < target->height; row++) {
            limn_store_image_rows(target, y + row, 1, band + (row + 1) * pitch);
        }
        SDL_memcpy(band, band + BAND * pitch, pitch);
    }
    SDL_free(band);
    return true;
}

#endif
