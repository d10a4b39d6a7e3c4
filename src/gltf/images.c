// Finds each image's encoded bytes, holds its size against the limits, and decodes on request.
#include "gltf/loader.h"

#include <limn/image.h>

// The loader applies its own limits, so that its errors can name them.
static const limn_image_options no_limits = {.max_side = UINT32_MAX, .max_pixels = UINT64_MAX};

// A header that cannot be read leaves the size at zero: the rest of the model is still good.
static bool read_header(limn_gltf_image *image) {
    static const limn_gltf_image_format formats[] = {[LIMN_IMAGE_PNG] = LIMN_GLTF_PNG,
                                                     [LIMN_IMAGE_JPEG] = LIMN_GLTF_JPEG,
                                                     [LIMN_IMAGE_WEBP] = LIMN_GLTF_WEBP,
                                                     [LIMN_IMAGE_KTX2] = LIMN_GLTF_KTX2};
    enum { KTX2_WIDTH = 20, KTX2_HEIGHT = 24 };
    image->format = formats[limn_identify_image(image->data, (size_t)image->size)];
    limn_image_info info;
    if (image->format == LIMN_GLTF_KTX2 && image->size >= KTX2_HEIGHT + sizeof image->height) {
        memcpy(&image->width, image->data + KTX2_WIDTH, sizeof image->width);
        memcpy(&image->height, image->data + KTX2_HEIGHT, sizeof image->height);
    } else if (image->format) {
        if (!limn_probe_image(image->data, (size_t)image->size, &no_limits, &info)) {
            return !strstr(SDL_GetError(), "Out of memory");
        }
        image->width = info.width;
        image->height = info.height;
    }
    return true;
}

static bool load_image(gltf_loader *loader, limn_gltf_image *image, uint64_t *decoded_bytes, float fraction) {
    if (image->view != LIMN_GLTF_NONE) {
        image->data = loader->gltf->views[image->view].data;
        image->size = loader->gltf->views[image->view].size;
    }
    if (loader->options.skip_images) {
        return true;
    }
    if (!image->data && !image->uri) {
        return SDL_SetError("it has neither a uri nor a bufferView");
    }
    if (!image->data && !limn_gltf_fetch(loader, image->uri, &image->data, &image->size, fraction)) {
        return false;
    }
    if (!read_header(image)) {
        return false;
    }
    const limn_gltf_limits *limits = &loader->options.limits;
    if (image->width > limits->max_image_size || image->height > limits->max_image_size) {
        return SDL_SetError("%" SDL_PRIu32 " by %" SDL_PRIu32 " pixels is over the limit of %" SDL_PRIu32
                            " a side (limits.max_image_size)",
                            image->width, image->height, limits->max_image_size);
    }
    const uint64_t pixels = (uint64_t)image->width * image->height;
    if (pixels > (limits->max_image_bytes - *decoded_bytes) / 4) {
        return SDL_SetError("the images together decode to more than the limit of %" SDL_PRIu64
                            " bytes (limits.max_image_bytes)",
                            limits->max_image_bytes);
    }
    *decoded_bytes += 4 * pixels;
    return true;
}

static uint32_t image_to_draw(const limn_gltf_texture *texture) {
    if (texture->webp_source != LIMN_GLTF_NONE && (LIMN_GLTF_READS_WEBP || texture->source == LIMN_GLTF_NONE)) {
        return texture->webp_source;
    }
    return texture->source != LIMN_GLTF_NONE ? texture->source : texture->ktx2_source;
}

bool limn_gltf_load_images(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    uint64_t decoded_bytes = 0;
    for (uint32_t i = 0; i < gltf->image_count; i++) {
        const float fraction =
            GLTF_DECOMPRESSED + (GLTF_IMAGES_READ - GLTF_DECOMPRESSED) * (float)(i + 1) / (float)gltf->image_count;
        if (!load_image(loader, gltf_writable(&gltf->images[i]), &decoded_bytes, fraction)) {
            return limn_prefix_error("images[%" SDL_PRIu32 "]", i);
        }
    }
    const uint64_t limit = limn_gltf_earned(loader, 256 << 20);
    if (loader->images_follow_input && decoded_bytes > limit) {
        return SDL_SetError("images: they decode to %" SDL_PRIu64 " bytes, more than the limit of %" SDL_PRIu64
                            " for a model of this size (limits.max_image_bytes)",
                            decoded_bytes, limit);
    }
    for (uint32_t i = 0; i < gltf->texture_count; i++) {
        limn_gltf_texture *texture = gltf_writable(&gltf->textures[i]);
        texture->image = image_to_draw(texture);
    }
    return true;
}

static bool decode_image(const limn_gltf_image *image, void *pixels) {
    if (!image->data || !image->format) {
        return SDL_SetError("it is not a PNG, JPEG or WebP image, or the model was loaded with skip_images");
    }
    if (image->format == LIMN_GLTF_KTX2) {
        return SDL_SetError("it is KTX2 (KHR_texture_basisu), and Limn has no Basis Universal transcoder");
    }
    limn_image_info info;
    if (image->width == 0) {
        // Probing again brings back the reason.
        return limn_probe_image(image->data, (size_t)image->size, &no_limits, &info) &&
               SDL_SetError("its size is unknown");
    }
    limn_prefer_large_pages(pixels, (size_t)image->width * image->height * 4);
    const limn_image target = {.pixels = pixels, .width = image->width, .height = image->height};
    return limn_decode_image_into(image->data, (size_t)image->size, &no_limits, &target);
}

typedef struct decoding {
    const limn_gltf *model;
    void *const *pixels;
} decoding;

static bool decode_one(void *user, size_t index) {
    const decoding *job = user;
    return !job->pixels[index] || decode_image(&job->model->images[index], job->pixels[index]) ||
           limn_prefix_error("images[%" SDL_PRIu64 "]", (uint64_t)index);
}

bool limn_gltf_decode_images(const limn_gltf *model, void *const *pixels) {
    if (!model || (!pixels && model->image_count)) {
        return SDL_InvalidParamError(model ? "pixels" : "model");
    }
    return limn_parallel_for(model->image_count, decode_one, &(decoding){model, pixels});
}
