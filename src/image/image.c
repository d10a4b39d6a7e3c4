// The public calls: tells formats apart, holds them to the limits and owns the memory.
#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"
#include "image/codecs.h"

enum { DEFAULT_MAX_SIDE = 16384 };

static bool refuse_unknown(const uint8_t *data, size_t size, limn_image_info *info) {
    (void)data, (void)info;
    return SDL_SetError(size ? "not a PNG, JPEG, WebP or Radiance HDR image" : "the image is empty");
}

static bool refuse_ktx2(const uint8_t *data, size_t size, limn_image_info *info) {
    (void)data, (void)size, (void)info;
    return SDL_SetError("KTX2 (Basis Universal) images are not supported; use PNG, JPEG or WebP");
}

static const struct codec {
    const char *name;
    bool (*probe)(const uint8_t *data, size_t size, limn_image_info *info);
    bool (*decode)(const uint8_t *data, size_t size, const limn_image *target);
} codecs[] = {
    [LIMN_IMAGE_UNKNOWN] = {NULL, refuse_unknown, NULL},
    [LIMN_IMAGE_PNG] = {"PNG", limn_png_probe, limn_png_decode},
    [LIMN_IMAGE_JPEG] = {"JPEG", limn_jpeg_probe, limn_jpeg_decode},
    [LIMN_IMAGE_WEBP] = {"WebP", limn_webp_probe, limn_webp_decode},
    [LIMN_IMAGE_HDR] = {"Radiance HDR", limn_hdr_probe, NULL},
    [LIMN_IMAGE_KTX2] = {NULL, refuse_ktx2, NULL},
};

static bool has_magic(const uint8_t *data, size_t size, size_t offset, const char *magic) {
    const size_t length = SDL_strlen(magic);
    return data && size >= offset + length && SDL_memcmp(data + offset, magic, length) == 0;
}

limn_image_format limn_identify_image(const void *data, size_t size) {
    if (has_magic(data, size, 0, "\x89PNG\r\n\x1a\n")) {
        return LIMN_IMAGE_PNG;
    }
    if (has_magic(data, size, 0, "\xff\xd8\xff")) {
        return LIMN_IMAGE_JPEG;
    }
    if (has_magic(data, size, 0, "RIFF") && has_magic(data, size, 8, "WEBP")) {
        return LIMN_IMAGE_WEBP;
    }
    if (has_magic(data, size, 0, "#?RADIANCE") || has_magic(data, size, 0, "#?RGBE")) {
        return LIMN_IMAGE_HDR;
    }
    return has_magic(data, size, 0, "\xabKTX 20\xbb") ? LIMN_IMAGE_KTX2 : LIMN_IMAGE_UNKNOWN;
}

static bool blame(limn_image_format format) {
    return codecs[format].name && limn_prefix_error("%s image", codecs[format].name);
}

static bool check_limits(const limn_image_info *info, const limn_image_options *options) {
    const uint32_t max_side = options && options->max_side ? options->max_side : DEFAULT_MAX_SIDE;
    uint64_t max_pixels = options && options->max_pixels ? options->max_pixels : DEFAULT_MAX_SIDE * DEFAULT_MAX_SIDE;
    max_pixels = SDL_min(max_pixels, SIZE_MAX / 16); // so that no size in bytes overflows
    if (info->width == 0 || info->height == 0) {
        return SDL_SetError("it has no pixels");
    }
    if (info->width > max_side || info->height > max_side) {
        return SDL_SetError("%" SDL_PRIu32 "x%" SDL_PRIu32 " is over the limit of %" SDL_PRIu32
                            " pixels a side (limn_image_options.max_side)",
                            info->width, info->height, max_side);
    }
    if ((uint64_t)info->width * info->height > max_pixels) {
        return SDL_SetError("%" SDL_PRIu32 "x%" SDL_PRIu32 " is over the limit of %" SDL_PRIu64
                            " pixels (limn_image_options.max_pixels)",
                            info->width, info->height, max_pixels);
    }
    return true;
}

bool limn_probe_image(const void *data, size_t size, const limn_image_options *options, limn_image_info *info) {
    *info = (limn_image_info){.format = limn_identify_image(data, size)};
    return (codecs[info->format].probe(data, size, info) && check_limits(info, options)) || blame(info->format);
}

void *limn_allocate_pixels(size_t size) {
    void *memory = SDL_malloc(size);
    if (memory) {
        limn_prefer_large_pages(memory, size);
    }
    return memory;
}

bool limn_check_image(const limn_image *image, limn_image *checked) {
    if (!image || !image->pixels) {
        return SDL_SetError("limn_image.pixels is NULL");
    }
    if (image->width == 0 || image->height == 0) {
        return SDL_SetError("limn_image.%s is 0", image->width ? "height" : "width");
    }
    *checked = *image;
    checked->pitch = image->pitch ? image->pitch : (size_t)image->width * 4;
    if (checked->pitch / 4 < image->width || checked->pitch > INT32_MAX) {
        return SDL_SetError("limn_image.pitch must be at least width * 4, and under 2 GiB");
    }
    return true;
}

static bool probe_bytes(const void *data, size_t size, const limn_image_options *options, limn_image_info *info) {
    return limn_probe_image(data, size, options, info) &&
           (codecs[info->format].decode || SDL_SetError("a Radiance HDR image holds floats: use limn_load_hdr_image"));
}

static bool decode(const void *data, size_t size, const limn_image_options *options, const limn_image_info *info,
                   const limn_image *target) {
    limn_image checked;
    if (!limn_check_image(target, &checked)) {
        return false;
    }
    checked.premultiplied = options && options->premultiply && info->has_alpha;
    return codecs[info->format].decode(data, size, &checked) || blame(info->format);
}

bool limn_decode_image_into(const void *data, size_t size, const limn_image_options *options,
                            const limn_image *target) {
    limn_image_info info;
    if (!probe_bytes(data, size, options, &info)) {
        return false;
    }
    if (target && (target->width != info.width || target->height != info.height)) {
        return SDL_SetError("the image is %" SDL_PRIu32 "x%" SDL_PRIu32 ", but the target is %" SDL_PRIu32
                            "x%" SDL_PRIu32,
                            info.width, info.height, target->width, target->height);
    }
    return decode(data, size, options, &info, target);
}

bool limn_decode_image(const void *data, size_t size, const limn_image_options *options, limn_image *image) {
    *image = (limn_image){0};
    limn_image_info info;
    if (!probe_bytes(data, size, options, &info)) {
        return false;
    }
    *image = (limn_image){.pixels = limn_allocate_pixels((size_t)info.width * info.height * 4),
                          .width = info.width,
                          .height = info.height,
                          .pitch = (size_t)info.width * 4,
                          .premultiplied = options && options->premultiply};
    if (image->pixels && decode(data, size, options, &info, image)) {
        return true;
    }
    limn_free_image(image);
    return false;
}

bool limn_load_image(const char *path, const limn_image_options *options, limn_image *image) {
    *image = (limn_image){0};
    size_t size;
    void *data = SDL_LoadFile(path, &size);
    const bool loaded = data && (limn_decode_image(data, size, options, image) || limn_prefix_error("%s", path));
    SDL_free(data);
    return loaded;
}

void limn_free_image(limn_image *image) {
    SDL_free(image->pixels);
    *image = (limn_image){0};
}

bool limn_decode_hdr_image(const void *data, size_t size, const limn_image_options *options, limn_hdr_image *image) {
    *image = (limn_hdr_image){0};
    if (limn_identify_image(data, size) != LIMN_IMAGE_HDR) {
        return SDL_SetError("not a Radiance HDR image");
    }
    limn_image_info info;
    if (!limn_probe_image(data, size, options, &info)) {
        return false;
    }
    float *pixels = limn_hdr_decode(data, size, &info);
    if (!pixels) {
        return blame(info.format);
    }
    *image = (limn_hdr_image){pixels, info.width, info.height};
    return true;
}

bool limn_load_hdr_image(const char *path, const limn_image_options *options, limn_hdr_image *image) {
    *image = (limn_hdr_image){0};
    size_t size;
    void *data = SDL_LoadFile(path, &size);
    const bool loaded = data && (limn_decode_hdr_image(data, size, options, image) || limn_prefix_error("%s", path));
    SDL_free(data);
    return loaded;
}

void limn_free_hdr_image(limn_hdr_image *image) {
    SDL_free(image->pixels);
    *image = (limn_hdr_image){0};
}

bool limn_save_png(const char *path, const limn_image *image) {
    size_t size;
    void *data = limn_encode_png(image, &size);
    const bool saved = data && limn_write_file(path, data, size);
    SDL_free(data);
    return saved;
}
