// Writing, copying and reading textures. Rows are tight, since Metal ignores a row pitch, except where Limn itself
// copies them for Direct3D 12.
#include "gpu/context.h"

#include "gpu/formats.h"

#include <string.h>

// At other offsets and pitches, SDL makes Direct3D 12 a temporary buffer for each upload.
enum { TEXTURE_ALIGNMENT = 512, ROW_ALIGNMENT = 256 };

typedef struct located_region {
    limn_texture_object *texture;
    SDL_GPUTextureRegion sdl;
    size_t size;
    uint32_t row_texels; // in the upload; 0 for tight rows
} located_region;

static bool fits_blocks(uint32_t start, uint32_t length, uint32_t whole, uint32_t block) {
    return start % block == 0 && (length % block == 0 || start + length == whole);
}

static bool locate(limn_context *ctx, const char *call, limn_texture handle, const limn_region *given,
                   located_region *located) {
    limn_texture_object *texture = limn_require(ctx, call, &ctx->textures, handle.id, "texture");
    if (!texture) {
        return false;
    }
    const limn_texture_desc *desc = &texture->desc;
    limn_region region = given ? *given : (limn_region){0};
    if (region.level >= desc->levels || region.layer >= limn_whole_level(desc, region.level).layer) {
        return limn_report(ctx, call, "'%s' has no layer %u in level %u", texture->label, region.layer, region.level);
    }
    const limn_region whole = limn_whole_level(desc, region.level);
    if (region.width == 0 && region.height == 0) {
        region.width = whole.width;
        region.height = whole.height;
    }
    if (region.width == 0 || region.height == 0 || (uint64_t)region.x + region.width > whole.width ||
        (uint64_t)region.y + region.height > whole.height) {
        return limn_report(ctx, call,
                           "the region of %u by %u at (%u, %u) is empty or reaches past the %u by %u of '%s'",
                           region.width, region.height, region.x, region.y, whole.width, whole.height, texture->label);
    }
    uint32_t block_width, block_height;
    limn_format_block(desc->format, &block_width, &block_height);
    if (!fits_blocks(region.x, region.width, whole.width, block_width) ||
        !fits_blocks(region.y, region.height, whole.height, block_height)) {
        return limn_report(ctx, call, "the region cuts through the %u by %u blocks of '%s'", block_width, block_height,
                           texture->label);
    }
    const uint64_t size = limn_image_size(desc->format, region.width, region.height);
    if (size > LIMN_MAX_BUFFER_SIZE) {
        return limn_report(ctx, call, "the region holds more than %d bytes", LIMN_MAX_BUFFER_SIZE);
    }
    if (desc->format >= SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT && limn_is_depth_format(desc->format)) {
        return limn_report(ctx, call, "'%s' has a stencil, so SDL cannot transfer it", texture->label);
    }
    const bool volume = desc->kind == LIMN_TEXTURE_3D;
    *located = (located_region){texture,
                                {texture->sdl, region.level, volume ? 0 : region.layer, region.x, region.y,
                                 volume ? region.layer : 0, region.width, region.height, 1},
                                (size_t)size,
                                0};
    limn_settle_texture(ctx, handle);
    return true;
}

static void *map(limn_context *ctx, const char *call, const located_region *region, bool unread) {
    SDL_GPUTransferBufferLocation memory;
    void *data = limn_stage_upload(ctx, region->size, TEXTURE_ALIGNMENT, &memory);
    if (!data) {
        return NULL;
    }
    limn_use *use = &region->texture->use;
    limn_command_list *list =
        unread && !limn_is_written(ctx, use) ? &ctx->front : limn_transfer_list(ctx, call, use, NULL);
    const limn_texture_transfer upload = {{memory.transfer_buffer, memory.offset, region->row_texels, 0}, region->sdl};
    return list && limn_add_extra_command(list, (limn_command){.kind = LIMN_COMMAND_UPLOAD_TEXTURE}, &upload,
                                          sizeof upload)
               ? data
               : NULL;
}

void *limn_map_texture(limn_context *ctx, limn_texture texture, const limn_region *region) {
    located_region located;
    return locate(ctx, __func__, texture, region, &located) ? map(ctx, __func__, &located, false) : NULL;
}

static bool write_rows(limn_context *ctx, const char *call, limn_texture texture, const limn_region *region,
                       const uint8_t *pixels, bool unread) {
    located_region located;
    if (!locate(ctx, call, texture, region, &located)) {
        return false;
    }
    size_t row = located.size, pitch = row;
    const SDL_GPUTextureFormat format = located.texture->desc.format;
    const size_t texel = SDL_GPUTextureFormatTexelBlockSize(format);
    if (ctx->direct3d && limn_image_size(format, 2, 1) > texel) { // not compressed
        row = located.sdl.w * texel;
        pitch = (row + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
        located.row_texels = (uint32_t)(pitch / texel);
        located.size = pitch * located.sdl.h;
    }
    uint8_t *mapped = map(ctx, call, &located, unread);
    for (size_t y = 0; mapped && y < located.size / pitch; y++) {
        memcpy(mapped + y * pitch, pixels + y * row, row);
        ctx->counting.bytes_uploaded -= pitch - row; // padding is not copied to the texture
    }
    return mapped != NULL;
}

bool limn_write_unused_texels(limn_context *ctx, limn_texture texture, const limn_region *region, const void *pixels) {
    return write_rows(ctx, __func__, texture, region, pixels, true);
}

bool limn_write_texture(limn_context *ctx, limn_texture texture, const limn_region *region, const void *pixels) {
    return pixels ? write_rows(ctx, __func__, texture, region, pixels, false)
                  : limn_report(ctx, __func__, "the pixels are NULL");
}

static SDL_GPUTextureLocation corner(const SDL_GPUTextureRegion *region) {
    return (SDL_GPUTextureLocation){region->texture, region->mip_level, region->layer, region->x, region->y, region->z};
}

bool limn_copy_texture(limn_context *ctx, limn_texture to, const limn_region *to_region, limn_texture from,
                       const limn_region *from_region) {
    located_region source, target;
    if (!locate(ctx, __func__, from, from_region, &source)) {
        return false;
    }
    limn_region place = to_region ? *to_region : (limn_region){0};
    place.width = source.sdl.w;
    place.height = source.sdl.h;
    if (!locate(ctx, __func__, to, &place, &target)) {
        return false;
    }
    if (source.texture->desc.format != target.texture->desc.format) {
        return limn_report(ctx, __func__, "'%s' is %s but '%s' is %s", source.texture->label,
                           limn_format_name(source.texture->desc.format), target.texture->label,
                           limn_format_name(target.texture->desc.format));
    }
    if ((source.texture->desc.kind == LIMN_TEXTURE_3D) != (target.texture->desc.kind == LIMN_TEXTURE_3D)) {
        return limn_report(ctx, __func__, "a 3D texture can only be copied to and from another");
    }
    if (source.texture == target.texture && source.sdl.layer == target.sdl.layer &&
        source.sdl.mip_level == target.sdl.mip_level) {
        return limn_report(ctx, __func__, "'%s' cannot be copied within one layer and level", source.texture->label);
    }
    limn_command_list *list = limn_transfer_list(ctx, __func__, &target.texture->use, &source.texture->use);
    const limn_texture_copy copy = {corner(&source.sdl), corner(&target.sdl), place.width, place.height};
    return list && limn_add_extra_command(list, (limn_command){.kind = LIMN_COMMAND_COPY_TEXTURE}, &copy, sizeof copy);
}

// SDL's blit cannot write a thin level, and on Direct3D 12 and Metal it reads a cube's top and bottom upside down.
static uint32_t first_level_aside(const limn_texture_desc *desc) {
    return desc->kind >= LIMN_TEXTURE_CUBE ? 0 : limn_first_thin_level(desc);
}

static bool prepare_aside(limn_context *ctx, limn_texture_object *texture) {
    const uint32_t first = first_level_aside(&texture->desc);
    if (texture->aside || first >= texture->desc.levels) {
        return true;
    }
    if (!limn_expect_mortal(ctx)) {
        return false;
    }
    const limn_region largest = limn_whole_level(&texture->desc, first);
    const SDL_GPUTextureCreateInfo info = {.type = SDL_GPU_TEXTURETYPE_2D_ARRAY,
                                           .format = texture->desc.format,
                                           .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                           .width = largest.width,
                                           .height = largest.height,
                                           .layer_count_or_depth = 2,
                                           .num_levels = 1};
    texture->aside = SDL_CreateGPUTexture(ctx->device, &info);
    if (!texture->aside) {
        limn_bury(ctx, LIMN_GRAVE_TEXTURE, NULL);
    }
    return texture->aside != NULL;
}

bool limn_generate_mipmaps(limn_context *ctx, limn_texture texture) {
    limn_texture_object *object = limn_require(ctx, __func__, &ctx->textures, texture.id, "texture");
    if (!object || object->desc.levels == 1) {
        return object != NULL;
    }
    if (!limn_can_generate_mipmaps(ctx, &object->desc)) {
        return limn_report(ctx, __func__, "the levels of '%s', which is %s in %s, cannot be generated: write each one",
                           object->label, limn_kind_name(object->desc.kind), limn_format_name(object->desc.format));
    }
    if (!prepare_aside(ctx, object)) {
        return false;
    }
    limn_settle_texture(ctx, texture);
    limn_command_list *list = limn_transfer_list(ctx, __func__, &object->use, NULL);
    const limn_texture_desc *desc = &object->desc;
    if (list == &ctx->front) {
        ctx->front_spends = true;
    } else if (list) {
        limn_spend_descriptors(ctx, desc->layers * desc->levels * LIMN_SAMPLER_COST);
    }
    const limn_command command = {LIMN_COMMAND_MIPMAPS,
                                  .mipmaps = {object->sdl, object->aside, desc->width, desc->height, desc->layers,
                                              (uint16_t)desc->levels, (uint16_t)first_level_aside(desc)}};
    return list && limn_add_command(list, command);
}

static bool record_download(limn_command_list *list, SDL_GPUTransferBuffer *memory, const void *region) {
    const limn_texture_transfer download = {{.transfer_buffer = memory}, *(const SDL_GPUTextureRegion *)region};
    return limn_add_extra_command(list, (limn_command){.kind = LIMN_COMMAND_DOWNLOAD_TEXTURE}, &download,
                                  sizeof download);
}

bool limn_read_texture(limn_context *ctx, limn_texture texture, const limn_region *region, void *pixels) {
    located_region located;
    return locate(ctx, __func__, texture, region, &located) &&
           limn_download(ctx, __func__, located.size, pixels, record_download, &located.sdl);
}
