// Textures from and to picture files.
#include "gpu/context.h"

#include "base/error.h"
#include "gpu/formats.h"

#include <limn/image.h>

static limn_texture decode(limn_context *ctx, const limn_picture_desc *desc, const void *bytes, size_t size) {
    const limn_image_options options = {.premultiply = true, .max_side = LIMN_MAX_TEXTURE_SIZE};
    limn_image_info info;
    if (!limn_probe_image(bytes, size, &options, &info)) {
        return (limn_texture){0};
    }
    const limn_texture texture =
        limn_create_texture(ctx, &(limn_texture_desc){.width = info.width,
                                                      .height = info.height,
                                                      .levels = desc->mipmaps ? LIMN_ALL_LEVELS : 1,
                                                      .label = desc->path});
    const limn_image target = {
        .pixels = texture.id ? limn_map_texture(ctx, texture, NULL) : NULL, .width = info.width, .height = info.height};
    if (target.pixels && limn_decode_image_into(bytes, size, &options, &target) &&
        limn_generate_mipmaps(ctx, texture)) {
        return texture;
    }
    limn_delete_texture(ctx, texture);
    return (limn_texture){0};
}

static limn_texture decode_file(limn_context *ctx, const limn_picture_desc *desc) {
    size_t size;
    void *bytes = SDL_LoadFile(desc->path, &size);
    const limn_texture texture = bytes ? decode(ctx, desc, bytes, size) : (limn_texture){0};
    if (bytes && !texture.id) {
        limn_prefix_error("%s", desc->path);
    }
    SDL_free(bytes);
    return texture;
}

limn_texture limn_load_texture(limn_context *ctx, const limn_picture_desc *desc) {
    if (!desc || !desc->path == !desc->bytes) {
        limn_report(ctx, __func__, "the desc needs either a path or bytes");
        return (limn_texture){0};
    }
    const limn_texture texture = desc->bytes ? decode(ctx, desc, desc->bytes, desc->size) : decode_file(ctx, desc);
    if (!texture.id) {
        limn_note_failed_load(ctx);
    }
    return texture;
}

bool limn_save_texture(limn_context *ctx, limn_texture texture, const char *path) {
    texture = texture.id ? texture : limn_target_texture(ctx, (limn_target){0});
    const limn_texture_object *object = limn_require(ctx, __func__, &ctx->textures, texture.id, "texture");
    if (!object) {
        return false;
    }
    const limn_texture_desc *desc = &object->desc;
    if (desc->format != SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM &&
        desc->format != SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB) {
        return limn_report(ctx, __func__, "'%s' is %s, not 8-bit RGBA", object->label, limn_format_name(desc->format));
    }
    if (!path) {
        return limn_report(ctx, __func__, "the path is NULL");
    }
    const limn_image image = {.pixels = SDL_malloc((size_t)desc->width * desc->height * 4),
                              .width = desc->width,
                              .height = desc->height,
                              .premultiplied = true};
    const bool saved =
        image.pixels && limn_read_texture(ctx, texture, NULL, image.pixels) && limn_save_png(path, &image);
    SDL_free(image.pixels);
    return saved;
}
