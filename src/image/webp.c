// WebP, through libwebp.
#include "image/codecs.h"

#ifdef LIMN_HAS_WEBP
#include <webp/decode.h>

bool limn_webp_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data, size, &features) != VP8_STATUS_OK) {
        return SDL_SetError("the header is damaged or cut short");
    }
    info->width = (uint32_t)features.width;
    info->height = (uint32_t)features.height;
    info->has_alpha = features.has_alpha;
    return !features.has_animation || SDL_SetError("animations are not supported");
}

// The library goes back over its output to add alpha, so it gets ordinary memory.
bool limn_webp_decode(const uint8_t *data, size_t size, const limn_image *target) {
    const size_t row_size = (size_t)target->width * 4, bytes = row_size * target->height;
    uint8_t *rows = limn_allocate_pixels(bytes);
    const bool decoded = rows && (WebPDecodeRGBAInto(data, size, rows, bytes, (int)row_size) ||
                                  SDL_SetError("the data is damaged or cut short"));
    if (decoded) {
        limn_store_image_rows(target, 0, target->height, rows);
    }
    SDL_free(rows);
    return decoded;
}

#else

bool limn_webp_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    (void)data, (void)size, (void)info;
    return SDL_SetError("WebP is switched off in this build of Limn (LIMN_WEBP)");
}

bool limn_webp_decode(const uint8_t *data, size_t size, const limn_image *target) {
    (void)target;
    return limn_webp_probe(data, size, NULL);
}

#endif
