// JPEG, through TurboJPEG.
#include "image/codecs.h"

#include <turbojpeg.h>

static bool fail(tjhandle jpeg) {
    return SDL_SetError("%s", tjGetErrorStr2(jpeg));
}

// Stray bytes between markers are common and lose nothing, unlike what else the library only warns of.
static bool check(tjhandle jpeg, int status) {
    return status == 0 ||
           (tjGetErrorCode(jpeg) == TJERR_WARNING && SDL_strstr(tjGetErrorStr2(jpeg), "extraneous bytes")) ||
           fail(jpeg);
}

typedef struct decoder {
    tjhandle jpeg;
    int width, height, color_space;
} decoder;

static bool open_decoder(decoder *d, const uint8_t *data, size_t size) {
    *d = (decoder){.jpeg = tjInitDecompress()};
    if (!d->jpeg) {
        return fail(NULL);
    }
    int sampling;
    const int status =
        tjDecompressHeader3(d->jpeg, data, (unsigned long)size, &d->width, &d->height, &sampling, &d->color_space);
    return d->width > 0 || check(d->jpeg, status); // it also fails for rare chroma samplings, which do decode
}

static void close_decoder(const decoder *d) {
    if (d->jpeg) {
        tjDestroy(d->jpeg);
    }
}

bool limn_jpeg_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    decoder d;
    const bool read = open_decoder(&d, data, size);
    info->width = (uint32_t)d.width;
    info->height = (uint32_t)d.height;
    close_decoder(&d);
    return read;
}

static bool decompress(const decoder *d, const uint8_t *data, size_t size, uint8_t *pixels, size_t pitch, int format) {
    return check(d->jpeg, tjDecompress2(d->jpeg, data, (unsigned long)size, pixels, d->width, (int)pitch, d->height,
                                        format, TJFLAG_LIMITSCANS));
}

// Inks are stored inverted, as Photoshop writes them, so each colour is its ink times the black.
static bool decode_inks(const decoder *d, const uint8_t *data, size_t size, const limn_image *target) {
    const size_t bytes = (size_t)target->width * target->height * 4;
    uint8_t *inks = limn_allocate_pixels(bytes);
    const bool decoded = inks && decompress(d, data, size, inks, 0, TJPF_CMYK);
    if (decoded) {
        for (uint8_t *pixel = inks; pixel < inks + bytes; pixel += 4) {
            for (int channel = 0; channel < 3; channel++) {
                pixel[channel] = limn_scale_byte(pixel[channel], pixel[3]);
            }
            pixel[3] = 255;
        }
        limn_store_image_rows(target, 0, target->height, inks);
    }
    SDL_free(inks);
    return decoded;
}

bool limn_jpeg_decode(const uint8_t *data, size_t size, const limn_image *target) {
    decoder d;
    const bool decoded =
        open_decoder(&d, data, size) && (d.color_space == TJCS_CMYK || d.color_space == TJCS_YCCK
                                             ? decode_inks(&d, data, size, target)
                                             : decompress(&d, data, size, target->pixels, target->pitch, TJPF_RGBA));
    close_decoder(&d);
    return decoded;
}
