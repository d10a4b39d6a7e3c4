// Image files made by the formats' own encoders.
#ifndef LIMN_TEST_SAMPLES_H
#define LIMN_TEST_SAMPLES_H

#include <limn/image.h>
#include <spng.h>

// Free both with free_sample.
typedef struct sample {
    uint8_t *file;
    size_t size;
    uint8_t *rgba; // what it should decode to
} sample;

// Random pixels, with the filters chosen from `filters`. With `keyed`, one colour or each palette entry is transparent.
sample make_png(struct spng_ihdr header, int filters, bool keyed);
// A smooth picture. The format and sampling are TurboJPEG's.
sample make_jpeg(int width, int height, int format, int sampling, int flags);
sample make_webp(int width, int height, bool lossless);
// Pixel (x, y) is (x, y, 128) / 128. It has no `rgba`.
sample make_hdr(int width, int height, bool run_length);
void free_sample(sample *s);

#endif
