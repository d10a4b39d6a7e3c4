// Pictures in files and in memory: PNG, JPEG and WebP to RGBA bytes, Radiance .hdr to floats, and RGBA bytes to PNG.
//
//     limn_image image;
//     if (limn_load_image("hero.png", NULL, &image)) {
//         limn_save_png("copy.png", &image);
//         limn_free_image(&image);
//     }
//
// A format is known by its first bytes, never by a file's name. Colour profiles, gamma and orientation tags are
// ignored, as glTF asks. Nothing here needs a GPU or keeps state, so any threads may call it at once. Options may be
// NULL.
#ifndef LIMN_IMAGE_H
#define LIMN_IMAGE_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

typedef enum limn_image_format {
    LIMN_IMAGE_UNKNOWN,
    LIMN_IMAGE_PNG,
    LIMN_IMAGE_JPEG,
    LIMN_IMAGE_WEBP,
    LIMN_IMAGE_HDR,
    LIMN_IMAGE_KTX2, // recognised, so that errors can name it, but not decoded
} limn_image_format;

typedef struct limn_image_options {
    bool premultiply;    // multiply red, green and blue by alpha, rounding to nearest
    uint32_t max_side;   // refuse a wider or taller picture before allocating anything; default 16,384
    uint64_t max_pixels; // likewise for width times height; default 16,384 squared
} limn_image_options;

typedef struct limn_image_info {
    limn_image_format format;
    uint32_t width, height;
    bool has_alpha; // the file stores transparency, though every pixel may still be opaque
} limn_image_info;

// Rows from the top, four bytes to a pixel: red, green, blue, alpha.
typedef struct limn_image {
    uint8_t *pixels;
    uint32_t width, height;
    size_t pitch; // bytes from one row to the next; zero means width * 4, which is what decoding gives
    bool premultiplied;
} limn_image;

// Rows from the top with no padding, four floats to a pixel: linear red, green and blue, then 1.
typedef struct limn_hdr_image {
    float *pixels;
    uint32_t width, height;
} limn_hdr_image;

// Looks at the first bytes alone, and sets no error.
LIMN_API limn_image_format limn_identify_image(const void *data, size_t size);

// Reads the header and checks the limits. Fails for a format that this build cannot decode.
LIMN_API bool limn_probe_image(const void *data, size_t size, const limn_image_options *options, limn_image_info *info);

// Decode a PNG, JPEG or WebP into new memory, for limn_free_image. On failure the image is zeroed.
LIMN_API bool limn_decode_image(const void *data, size_t size, const limn_image_options *options, limn_image *image);
LIMN_API bool limn_load_image(const char *path, const limn_image_options *options, limn_image *image);

// Decodes into the caller's pixels, which are written forwards and never read, so they may be mapped upload memory.
// The target's width and height must be those that limn_probe_image gives; options, not the target, say whether to
// premultiply. After a failure some rows may have been written.
LIMN_API bool limn_decode_image_into(const void *data, size_t size, const limn_image_options *options,
                                     const limn_image *target);

// Frees the pixels and zeroes the image. Harmless on a zeroed one.
LIMN_API void limn_free_image(limn_image *image);

// Decode a Radiance .hdr into new memory, for limn_free_hdr_image. On failure the image is zeroed.
LIMN_API bool limn_decode_hdr_image(const void *data, size_t size, const limn_image_options *options,
                                    limn_hdr_image *image);
LIMN_API bool limn_load_hdr_image(const char *path, const limn_image_options *options, limn_hdr_image *image);
LIMN_API void limn_free_hdr_image(limn_hdr_image *image);

// An 8-bit RGBA PNG, to SDL_free, or NULL. PNG's alpha is straight, so a premultiplied image is converted on the way.
LIMN_API void *limn_encode_png(const limn_image *image, size_t *size);
// The same into a file. A failure leaves what was there.
LIMN_API bool limn_save_png(const char *path, const limn_image *image);

LIMN_END_DECLS

#endif
