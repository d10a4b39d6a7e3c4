// Creating and destroying textures.
#include "gpu/context.h"

#include "gpu/formats.h"

#include <SDL3/SDL_bits.h>

static bool check_shape(limn_context *ctx, const char *call, const limn_texture_desc *desc) {
    const uint32_t limit = desc->kind == LIMN_TEXTURE_3D ? LIMN_MAX_TEXTURE_LAYERS : LIMN_MAX_TEXTURE_SIZE;
    if (desc->width == 0 || desc->height == 0 || desc->width > limit || desc->height > limit) {
        return limn_report(ctx, call, "the width and height are %u and %u, and must be from 1 to %u", desc->width,
                           desc->height, limit);
    }
    const bool cubes = desc->kind == LIMN_TEXTURE_CUBE || desc->kind == LIMN_TEXTURE_CUBE_ARRAY;
    if (cubes && desc->width != desc->height) {
        return limn_report(ctx, call, "a cube's faces must be square, not %u by %u", desc->width, desc->height);
    }
    const bool one_set = desc->kind == LIMN_TEXTURE_2D || desc->kind == LIMN_TEXTURE_CUBE;
    const uint32_t set = cubes ? 6 : 1;
    if (desc->layers % set != 0 || desc->layers > (one_set ? set : LIMN_MAX_TEXTURE_LAYERS)) {
        return limn_report(ctx, call, "a %s texture cannot have %u layers", limn_kind_name(desc->kind), desc->layers);
    }
    return true;
}

// The desc with its defaults filled in. False after a mistake.
static bool complete_desc(limn_context *ctx, const char *call, const limn_texture_desc *given,
                          limn_texture_desc *desc) {
    if (!given) {
        return limn_report(ctx, call, "the desc is NULL");
    }
    *desc = *given;
    desc->pixels = NULL;
    desc->format = desc->format ? desc->format : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    if (!limn_is_texture_format(desc->format) || (uint32_t)desc->kind > LIMN_TEXTURE_CUBE_ARRAY ||
        desc->usage > (LIMN_TEXTURE_TARGET | LIMN_TEXTURE_WRITABLE | LIMN_TEXTURE_STORAGE)) {
        return limn_report(ctx, call, "the texture's format, kind or usage is unknown");
    }
    if (desc->layers == 0) {
        desc->layers = desc->kind >= LIMN_TEXTURE_CUBE ? 6 : 1;
    }
    if (!check_shape(ctx, call, desc)) {
        return false;
    }
    const uint32_t longest = desc->width | desc->height | (desc->kind == LIMN_TEXTURE_3D ? desc->layers : 0);
    const uint32_t most_levels = (uint32_t)SDL_MostSignificantBitIndex32(longest) + 1;
    desc->levels = SDL_clamp(desc->levels, 1, most_levels);
    if (desc->kind == LIMN_TEXTURE_3D && desc->levels > 1 && (desc->usage & LIMN_TEXTURE_TARGET)) {
        return limn_report(ctx, call, "SDL cannot draw into a 3D texture that has mipmaps");
    }
    if (limn_is_depth_format(desc->format) && (desc->usage > LIMN_TEXTURE_TARGET || desc->kind == LIMN_TEXTURE_3D)) {
        return limn_report(ctx, call, "a depth texture can only be drawn into and sampled, and cannot be 3D");
    }
    return true;
}

static bool is_sampleable(const limn_texture_desc *desc) {
    return !(desc->usage & LIMN_TEXTURE_STORAGE) && limn_format_scalar(desc->format) == LIMN_SHADER_FLOAT;
}

// On Vulkan SDL rearranges the channels of two formats as they are sampled, and overlooks that nothing else can.
static bool supports(const limn_context *ctx, SDL_GPUTextureFormat format, SDL_GPUTextureType type,
                     SDL_GPUTextureUsageFlags usage) {
    const bool rearranged = format == SDL_GPU_TEXTUREFORMAT_A8_UNORM || format == SDL_GPU_TEXTUREFORMAT_B4G4R4A4_UNORM;
    return (!rearranged || usage == SDL_GPU_TEXTUREUSAGE_SAMPLER) &&
           SDL_GPUTextureSupportsFormat(ctx->device, format, type, usage);
}

static SDL_GPUTextureUsageFlags sdl_usage(const limn_context *ctx, const limn_texture_desc *desc, uint32_t samples) {
    SDL_GPUTextureUsageFlags usage = 0;
    if (samples == 1) {
        usage = is_sampleable(desc)
                    ? SDL_GPU_TEXTUREUSAGE_SAMPLER
                    : SDL_GPU_TEXTUREUSAGE_GRAPHICS_STORAGE_READ | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_READ;
    }
    if (limn_is_depth_format(desc->format)) {
        return usage | SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET;
    }
    if ((desc->usage & LIMN_TEXTURE_TARGET) || limn_can_generate_mipmaps(ctx, desc)) {
        usage |= SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    }
    return usage | (desc->usage & LIMN_TEXTURE_WRITABLE ? SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE : 0);
}

bool limn_can_generate_mipmaps(const limn_context *ctx, const limn_texture_desc *desc) {
    uint32_t block_width, block_height;
    limn_format_block(desc->format, &block_width, &block_height);
    return desc->levels > 1 && desc->kind != LIMN_TEXTURE_3D && block_width == 1 && is_sampleable(desc) &&
           !limn_is_depth_format(desc->format) &&
           supports(ctx, desc->format, (SDL_GPUTextureType)desc->kind,
                    SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET);
}

static limn_texture_object *add_texture(limn_context *ctx, const limn_texture_desc *desc, limn_texture *handle) {
    if (!limn_expect_mortal(ctx)) {
        return NULL;
    }
    limn_texture_object *texture = limn_pool_add(&ctx->textures, sizeof *texture, &handle->id);
    if (!texture) {
        limn_bury(ctx, LIMN_GRAVE_TEXTURE, NULL);
        return NULL;
    }
    texture->desc = *desc;
    texture->desc.label = texture->label;
    texture->sampleable = is_sampleable(desc);
    limn_copy_label(texture->label, desc->label, "texture", handle->id);
    return texture;
}

static uint64_t texture_bytes(const limn_texture_desc *desc) {
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < desc->levels; level++) {
        const limn_region all = limn_whole_level(desc, level);
        bytes += limn_image_size(desc->format, all.width, all.height) * all.layer;
    }
    return bytes;
}

uint32_t limn_first_thin_level(const limn_texture_desc *desc) {
    return (uint32_t)SDL_MostSignificantBitIndex32(SDL_min(desc->width, desc->height)) + 1;
}

limn_region limn_whole_level(const limn_texture_desc *desc, uint32_t level) {
    return (limn_region){
        .width = SDL_max(desc->width >> level, 1),
        .height = SDL_max(desc->height >> level, 1),
        .layer = desc->kind == LIMN_TEXTURE_3D ? SDL_max(desc->layers >> level, 1) : desc->layers,
        .level = level,
    };
}

limn_texture limn_new_texture(limn_context *ctx, const char *call, const limn_texture_desc *given, uint32_t samples) {
    limn_texture handle = {0};
    limn_texture_desc desc;
    if (!complete_desc(ctx, call, given, &desc)) {
        return handle;
    }
    SDL_GPUTextureCreateInfo info = {
        .type = (SDL_GPUTextureType)desc.kind,
        .format = desc.format,
        .usage = sdl_usage(ctx, &desc, samples),
        .width = desc.width,
        .height = desc.height,
        .layer_count_or_depth = desc.layers,
        .num_levels = desc.levels,
        .sample_count = limn_sample_count(samples),
    };
    if (!supports(ctx, info.format, info.type, info.usage)) {
        SDL_SetError("%s: this device has no %s textures in %s for that usage", call, limn_kind_name(desc.kind),
                     limn_format_name(desc.format));
        return handle;
    }
    const uint64_t bytes = texture_bytes(&desc) * samples;
    if (bytes > LIMN_MAX_TEXTURE_BYTES) {
        limn_report(ctx, call, "the texture would take %" SDL_PRIu64 " MiB, over the limit of %u", bytes >> 20,
                    LIMN_MAX_TEXTURE_BYTES >> 20);
        return handle;
    }
    limn_texture_object *texture = add_texture(ctx, &desc, &handle);
    if (!texture) {
        return handle;
    }
    texture->bytes = bytes;
    ctx->stats.texture_bytes += bytes;
    info.props = limn_name_properties(SDL_PROP_GPU_TEXTURE_CREATE_NAME_STRING, texture->label);
    SDL_SetFloatProperty(info.props, SDL_PROP_GPU_TEXTURE_CREATE_D3D12_CLEAR_DEPTH_FLOAT, 1);
    texture->sdl = SDL_CreateGPUTexture(ctx->device, &info);
    SDL_DestroyProperties(info.props);
    if (!texture->sdl) {
        limn_delete_texture(ctx, handle);
        handle.id = 0;
    }
    return handle;
}

limn_texture limn_create_texture(limn_context *ctx, const limn_texture_desc *desc) {
    const limn_texture texture = limn_new_texture(ctx, __func__, desc, 1);
    if (!texture.id || !desc->pixels) {
        return texture;
    }
    const limn_texture_desc made = limn_describe_texture(ctx, texture);
    const size_t layer_size = (size_t)limn_image_size(made.format, made.width, made.height);
    bool filled = true;
    for (uint32_t layer = 0; filled && layer < made.layers; layer++) {
        filled = limn_write_texture(ctx, texture, &(limn_region){.layer = layer},
                                    (const uint8_t *)desc->pixels + layer * layer_size);
    }
    if (filled && limn_generate_mipmaps(ctx, texture)) {
        return texture;
    }
    limn_delete_texture(ctx, texture);
    return (limn_texture){0};
}

limn_texture limn_wrap_texture(limn_context *ctx, SDL_GPUTexture *texture, const limn_texture_desc *desc) {
    limn_texture handle = {0};
    limn_texture_desc complete;
    if (!texture) {
        limn_report(ctx, __func__, "the texture is NULL");
    } else if (complete_desc(ctx, __func__, desc, &complete)) {
        limn_texture_object *object = add_texture(ctx, &complete, &handle);
        if (object) {
            object->sdl = texture;
            object->borrowed = object->use.exposed = true;
        }
    }
    return handle;
}

void limn_delete_texture(limn_context *ctx, limn_texture texture) {
    const limn_texture_object *object = limn_pool_find(&ctx->textures, texture.id);
    if (object) {
        ctx->stats.texture_bytes -= object->bytes;
        limn_bury(ctx, LIMN_GRAVE_TEXTURE, object->borrowed ? NULL : object->sdl);
        if (object->aside) {
            limn_bury(ctx, LIMN_GRAVE_TEXTURE, object->aside);
        }
        limn_pool_remove(&ctx->textures, texture.id);
    }
}

bool limn_let_go_of_texture(limn_context *ctx, const char *call, limn_texture texture) {
    const limn_texture_object *object = limn_pool_find(&ctx->textures, texture.id);
    if (!object) {
        return true;
    }
    if (limn_settle_texture(ctx, texture)) {
        return limn_report(ctx, call, "a pass is still open on '%s'", object->label);
    }
    if (limn_is_used(ctx, &object->use)) {
        limn_close_batch(ctx, call);
    }
    return true;
}

void limn_destroy_texture(limn_context *ctx, limn_texture texture) {
    const limn_texture_object *object =
        texture.id ? limn_require(ctx, __func__, &ctx->textures, texture.id, "texture") : NULL;
    if (object && object->target_owned) {
        limn_report(ctx, __func__, "'%s' belongs to a target: destroy that", object->label);
    } else if (object && limn_let_go_of_texture(ctx, __func__, texture)) {
        limn_delete_texture(ctx, texture);
    }
}

limn_texture_desc limn_describe_texture(const limn_context *ctx, limn_texture texture) {
    const limn_texture_object *object = limn_pool_find(&ctx->textures, texture.id);
    return object ? object->desc : (limn_texture_desc){0};
}

limn_texture_object *limn_read_from(limn_context *ctx, const char *call, limn_texture texture, limn_texture_kind kind,
                                    bool sampled) {
    limn_texture_object *object = limn_require(ctx, call, &ctx->textures, texture.id, "texture");
    if (!object) {
        return NULL;
    }
    if (object->desc.kind != kind) {
        limn_report(ctx, call, "'%s' is a %s texture, where a %s one is needed", object->label,
                    limn_kind_name(object->desc.kind), limn_kind_name(kind));
        return NULL;
    }
    if (object->sampleable != sampled) {
        limn_report(ctx, call,
                    sampled ? "'%s' is a storage or integer texture, which cannot be sampled"
                            : "'%s' is read with no sampler, so it needs the usage LIMN_TEXTURE_STORAGE",
                    object->label);
        return NULL;
    }
    object->use.read = ctx->submission;
    if (object->use.written == ctx->submission) {
        limn_settle_texture(ctx, texture);
    }
    return object;
}

bool limn_check_not_target(limn_context *ctx, const char *call, limn_texture texture) {
    const limn_pass *pass = limn_top_pass(ctx);
    return !pass || pass->texture.id != texture.id ||
           limn_report(ctx, call, "'%s' is the current target, so it cannot be sampled in this pass",
                       limn_describe_texture(ctx, texture).label);
}

bool limn_use_texture(limn_context *ctx, const char *call, limn_texture texture, limn_texture_kind kind) {
    return limn_read_from(ctx, call, texture, kind, true) && limn_check_not_target(ctx, call, texture);
}

SDL_GPUTexture *limn_sdl_texture(limn_context *ctx, limn_texture texture) {
    limn_texture_object *object = limn_require(ctx, __func__, &ctx->textures, texture.id, "texture");
    if (!object) {
        return NULL;
    }
    object->use.exposed = true;
    return object->sdl;
}
