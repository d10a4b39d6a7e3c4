#include "gpu/context.h"

#include "gpu/formats.h"

static bool same_sampler(const limn_sampler_desc *a, const limn_sampler_desc *b) {
    return a->min_filter == b->min_filter && a->mag_filter == b->mag_filter && a->mip_filter == b->mip_filter &&
           a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v && a->wrap_w == b->wrap_w && a->compare == b->compare &&
           a->anisotropy == b->anisotropy && a->no_mipmaps == b->no_mipmaps;
}

static bool add_sampler(limn_context *ctx, const limn_sampler_desc *desc) {
    static const SDL_GPUSamplerAddressMode wraps[] = {SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                                      SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
                                                      SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT};
    // Direct3D 12 has one anisotropic filter, linear throughout. SDL would pass it any other mixture as an invalid
    // value.
    const bool anisotropic =
        desc->anisotropy > 1 && desc->mag_filter == LIMN_LINEAR && desc->mip_filter == LIMN_LINEAR && !desc->no_mipmaps;
    const SDL_GPUSamplerCreateInfo info = {
        .min_filter = desc->min_filter == LIMN_LINEAR || anisotropic ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
        .mag_filter = desc->mag_filter == LIMN_LINEAR ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
        .mipmap_mode = desc->mip_filter == LIMN_LINEAR && !desc->no_mipmaps ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR
                                                                            : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
        .address_mode_u = wraps[desc->wrap_u],
        .address_mode_v = wraps[desc->wrap_v],
        .address_mode_w = wraps[desc->wrap_w],
        .max_anisotropy = (float)SDL_clamp(desc->anisotropy, 1, 16),
        .enable_anisotropy = anisotropic,
        .compare_op = (SDL_GPUCompareOp)desc->compare,
        .enable_compare = desc->compare != LIMN_NO_TEST,
        // A quarter, not zero, keeps the choice between the minifying and the magnifying filter.
        .max_lod = desc->no_mipmaps ? 0.25f : 1000.0f,
    };
    if (!LIMN_ARRAY_RESERVE(&ctx->samplers, ctx->samplers.count + 1)) {
        return false;
    }
    SDL_GPUSampler *sampler = SDL_CreateGPUSampler(ctx->device, &info);
    if (sampler) {
        ctx->samplers.items[ctx->samplers.count++] = (limn_sampler_object){sampler, *desc};
    }
    return sampler != NULL;
}

bool limn_open_samplers(limn_context *ctx) {
    return add_sampler(ctx, &(limn_sampler_desc){0});
}

limn_sampler limn_get_sampler(limn_context *ctx, const limn_sampler_desc *desc) {
    desc = desc ? desc : &(const limn_sampler_desc){0};
    for (uint32_t i = 0; i < ctx->samplers.count; i++) {
        if (same_sampler(&ctx->samplers.items[i].desc, desc)) {
            return (limn_sampler){i + 1};
        }
    }
    if ((uint32_t)(desc->min_filter | desc->mag_filter | desc->mip_filter) > LIMN_NEAREST ||
        (uint32_t)desc->wrap_u > LIMN_MIRROR || (uint32_t)desc->wrap_v > LIMN_MIRROR ||
        (uint32_t)desc->wrap_w > LIMN_MIRROR || (uint32_t)desc->compare > LIMN_ALWAYS) {
        limn_report(ctx, __func__, "a filter, wrap or comparison is unknown");
        return (limn_sampler){0};
    }
    return (limn_sampler){add_sampler(ctx, desc) ? (uint32_t)ctx->samplers.count : 0};
}

SDL_GPUSampler *limn_sdl_sampler(limn_context *ctx, limn_sampler sampler) {
    return sampler.id <= ctx->samplers.count ? ctx->samplers.items[sampler.id ? sampler.id - 1 : 0].sdl : NULL;
}

SDL_GPUSampler *limn_sampler_for(limn_context *ctx, const char *call, const limn_texture_object *texture,
                                 limn_sampler sampler) {
    if (sampler.id > ctx->samplers.count) {
        limn_report(ctx, call, "the sampler for '%s' is not one of this context", texture->label);
        return NULL;
    }
    const limn_sampler_object *given = &ctx->samplers.items[sampler.id ? sampler.id - 1 : 0];
    const bool compares = given->desc.compare != LIMN_NO_TEST;
    if (compares == limn_is_depth_format(texture->desc.format)) {
        return given->sdl;
    }
    if (compares) {
        limn_report(ctx, call, "the sampler for '%s' compares, which needs a depth texture", texture->label);
        return NULL;
    }
    limn_sampler_desc desc = given->desc;
    desc.min_filter = desc.mag_filter = desc.mip_filter = LIMN_NEAREST;
    desc.anisotropy = 0;
    const limn_sampler nearest = limn_get_sampler(ctx, &desc);
    if (!nearest.id) {
        limn_fail_frame(ctx);
        return NULL;
    }
    return limn_sdl_sampler(ctx, nearest);
}
