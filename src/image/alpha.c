// Between straight and premultiplied alpha.
#include "image/codecs.h"

#ifdef LIMN_IMAGE_SSE2
// limn_scale_byte on two pixels of 16-bit channels. Alpha is scaled by 255, which keeps it.
static __m128i premultiply_pair(__m128i channels) {
    const __m128i alpha = _mm_shufflehi_epi16(_mm_shufflelo_epi16(channels, 0xff), 0xff);
    const __m128i factor = _mm_or_si128(alpha, _mm_set_epi16(255, 0, 0, 0, 255, 0, 0, 0));
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(channels, factor), _mm_set1_epi16(128)), _mm_set1_epi16(257));
}
#endif

static void premultiply(uint8_t *to, const uint8_t *from, size_t pixels) {
#ifdef LIMN_IMAGE_SSE2
    for (; pixels >= 4; pixels -= 4, from += 16, to += 16) {
        const __m128i four = _mm_loadu_si128((const void *)from), zero = _mm_setzero_si128();
        _mm_storeu_si128((void *)to, _mm_packus_epi16(premultiply_pair(_mm_unpacklo_epi8(four, zero)),
                                                      premultiply_pair(_mm_unpackhi_epi8(four, zero))));
    }
#endif
    for (; pixels > 0; pixels--, from += 4, to += 4) {
        for (int channel = 0; channel < 3; channel++) {
            to[channel] = limn_scale_byte(from[channel], from[3]);
        }
        to[3] = from[3];
    }
}

void limn_store_image_rows(const limn_image *target, uint32_t first, uint32_t count, const uint8_t *rows) {
    const size_t row_size = (size_t)target->width * 4;
    for (uint32_t row = 0; row < count; row++) {
        uint8_t *to = target->pixels + (first + row) * target->pitch;
        if (target->premultiplied) {
            premultiply(to, rows + row * row_size, target->width);
        } else {
            SDL_memcpy(to, rows + row * row_size, row_size);
        }
    }
}

void limn_unpremultiply(uint8_t *straight, const uint8_t *premultiplied, size_t pixels) {
    SDL_memcpy(straight, premultiplied, pixels * 4);
    for (; pixels > 0; pixels--, straight += 4) {
        const uint32_t alpha = straight[3];
        if (alpha == 0 || alpha == 255) {
            continue;
        }
        for (int channel = 0; channel < 3; channel++) {
            const uint32_t value = (straight[channel] * 255U + alpha / 2) / alpha;
            straight[channel] = (uint8_t)SDL_min(value, 255); // additive blending can leave colour above alpha
        }
    }
}
