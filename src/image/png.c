// PNG, through libspng.
#include "image/codecs.h"

#include <spng.h>

static bool check(int status) {
    return status == SPNG_OK || (status == SPNG_EMEM ? SDL_OutOfMemory() : SDL_SetError("%s", spng_strerror(status)));
}

static spng_ctx *create(int flags) {
    return spng_ctx_new2(&(struct spng_alloc){SDL_malloc, SDL_realloc, SDL_calloc, SDL_free}, flags);
}

bool limn_png_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    spng_ctx *png = create(0);
    struct spng_ihdr header;
    const bool read = png && check(spng_set_png_buffer(png, data, size)) && check(spng_get_ihdr(png, &header));
    if (read) {
        info->width = header.width;
        info->height = header.height;
        info->has_alpha = (header.color_type & 4) || spng_get_trns(png, &(struct spng_trns){0}) == SPNG_OK;
    }
    spng_ctx_free(png);
    return read;
}

bool limn_png_decode(const uint8_t *data, size_t size, const limn_image *target) {
    const size_t bytes = (size_t)target->width * target->height * 4;
    uint8_t *rows = SDL_malloc(bytes);
    spng_ctx *png = create(0);
    const bool decoded = rows && png && check(spng_set_png_buffer(png, data, size)) &&
                         check(spng_decode_image(png, rows, bytes, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    if (decoded) {
        limn_store_image_rows(target, 0, target->height, rows);
    }
    spng_ctx_free(png);
    SDL_free(rows);
    return decoded;
}

static bool encode_rows(spng_ctx *png, const limn_image *image) {
    const size_t row_size = (size_t)image->width * 4;
    uint8_t *straight = SDL_malloc(row_size);
    int status = straight ? SPNG_OK : SPNG_EMEM;
    for (uint32_t y = 0; status == SPNG_OK; y++) {
        const uint8_t *row = image->pixels + y * image->pitch;
        if (image->premultiplied) {
            limn_unpremultiply(straight, row, image->width);
            row = straight;
        }
        status = spng_encode_row(png, row, row_size);
    }
    SDL_free(straight);
    return status == SPNG_EOI || check(status);
}

void *limn_encode_png(const limn_image *image, size_t *size) {
    limn_image checked;
    spng_ctx *png = limn_check_image(image, &checked) ? create(SPNG_CTX_ENCODER) : NULL;
    if (!png) {
        return NULL;
    }
    struct spng_ihdr header = {
        .width = image->width, .height = image->height, .bit_depth = 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    void *data = NULL;
    if (check(spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1)) &&
        check(spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 2)) &&
        check(spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP)) && check(spng_set_ihdr(png, &header)) &&
        check(spng_encode_image(png, NULL, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE)) &&
        encode_rows(png, &checked)) {
        int status;
        data = spng_get_png_buffer(png, size, &status);
        check(status);
    }
    spng_ctx_free(png);
    return data;
}
