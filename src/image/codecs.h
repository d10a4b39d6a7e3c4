// What each format supplies. A decoder is called only after its probe has passed, with a target of the probed size
// whose pitch is filled in and whose `premultiplied` says what to write. It never reads the target's pixels.
#ifndef LIMN_IMAGE_CODECS_H
#define LIMN_IMAGE_CODECS_H

#include <SDL3/SDL.h>
#include <SDL3/SDL_intrin.h>
#include <limn/image.h>

#if defined(SDL_SSE2_INTRINSICS) && (defined(__SSE2__) || defined(_M_X64))
#define LIMN_IMAGE_SSE2
#endif

bool limn_png_probe(const uint8_t *data, size_t size, limn_image_info *info);
bool limn_png_decode(const uint8_t *data, size_t size, const limn_image *target);
bool limn_jpeg_probe(const uint8_t *data, size_t size, limn_image_info *info);
bool limn_jpeg_decode(const uint8_t *data, size_t size, const limn_image *target);
bool limn_webp_probe(const uint8_t *data, size_t size, limn_image_info *info);
bool limn_webp_decode(const uint8_t *data, size_t size, const limn_image *target);
bool limn_hdr_probe(const uint8_t *data, size_t size, limn_image_info *info);
// Pixels to SDL_free, or NULL.
float *limn_hdr_decode(const uint8_t *data, size_t size, const limn_image_info *info);

// Copies `count` rows of straight alpha with no padding into the target from row `first`, premultiplying if it asks.
void limn_store_image_rows(const limn_image *target, uint32_t first, uint32_t count, const uint8_t *rows);
void limn_unpremultiply(uint8_t *straight, const uint8_t *premultiplied, size_t pixels);

// From a PNG's filtered rows of 3 or 4 bytes a pixel, followed by this many rows and pixels of zeros. With SSE2 only.
enum { LIMN_UNFILTER_BAND = 4 };
bool limn_unfilter(const uint8_t *rows, size_t channels, const limn_image *target);

// SDL_malloc, for memory that is about to be filled.
void *limn_allocate_pixels(size_t size);

// Checks a caller's image, and copies it with the pitch filled in.
bool limn_check_image(const limn_image *image, limn_image *checked);

// value * factor / 255, rounded to nearest.
static inline uint8_t limn_scale_byte(uint32_t value, uint32_t factor) {
    return (uint8_t)((value * factor + 128) * 257 >> 16);
}

#endif
