// A model's images on the GPU, and its materials.
#include "base/parallel.h"
#include "scene/model.h"

#include <SDL3/SDL.h>

static uint32_t map_image(const limn_gltf *gltf, const limn_gltf_map *map) {
    return map->texture != NONE ? gltf->textures[map->texture].image : NONE;
}

static size_t image_bytes(const limn_gltf_image *image) {
    return (size_t)image->width * image->height * 4;
}

// An sRGB format leaves alpha as it is, so these maps suit either format.
static bool reads_only_alpha(limn_gltf_slot slot) {
    return slot == LIMN_GLTF_SPECULAR_MAP || slot == LIMN_GLTF_SHEEN_ROUGHNESS_MAP ||
           slot == LIMN_GLTF_DIFFUSE_TRANSMISSION_MAP;
}

static uint32_t find_uv_set(const scene_model *model, uint32_t texcoord) {
    for (uint32_t set = 0; set < UV_SETS; set++) {
        if (model->uv_sets[set] == texcoord) {
            return set;
        }
    }
    return NONE;
}

// The first sets keep their places, and later ones take the places that no material uses.
static void assign_uv_sets(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    SDL_memset(model->uv_sets, 0xFF, sizeof model->uv_sets);
    for (int later = 0; later < 2; later++) {
        for (size_t i = 0; i < (size_t)gltf->material_count * LIMN_GLTF_SLOT_COUNT; i++) {
            const limn_gltf_map *map = &gltf->materials[i / LIMN_GLTF_SLOT_COUNT].maps[i % LIMN_GLTF_SLOT_COUNT];
            if (map->texture == NONE || find_uv_set(model, map->texcoord) != NONE) {
                continue;
            }
            const uint32_t set = later ? find_uv_set(model, NONE) : map->texcoord;
            if (set < UV_SETS) {
                model->uv_sets[set] = map->texcoord;
            }
        }
    }
    for (uint32_t set = 0; set < 2; set++) { // a material put in the model's place may want these
        model->uv_sets[set] = model->uv_sets[set] != NONE ? model->uv_sets[set] : set;
    }
}

bool limn_plan_textures(scene_model *model, bool skip_images) {
    const limn_gltf *gltf = model->gltf;
    if (!(model->images = limn_arena_calloc(&model->arena, gltf->image_count, sizeof *model->images))) {
        return false;
    }
    assign_uv_sets(model);
    for (uint32_t i = 0; i < gltf->material_count; i++) {
        model->gpu_bytes += limn_material_gpu_bytes(&gltf->materials[i]);
        for (limn_gltf_slot slot = 0; slot < LIMN_GLTF_SLOT_COUNT; slot++) {
            const limn_gltf_map *map = &gltf->materials[i].maps[slot];
            if (map_image(gltf, map) == NONE) {
                continue;
            }
            if (find_uv_set(model, map->texcoord) == NONE) {
                return SDL_SetError("its materials use more than %d sets of texture coordinates", UV_SETS);
            }
            scene_image *image = &model->images[map_image(gltf, map)];
            image->used = true;
            image->holds_color |= limn_slot_holds_color(slot);
            image->holds_data |= !limn_slot_holds_color(slot) && !reads_only_alpha(slot);
        }
    }
    for (uint32_t i = 0; i < gltf->image_count; i++) {
        const limn_gltf_image *source = &gltf->images[i];
        if (model->images[i].used && (source->format == LIMN_GLTF_KTX2 || !source->data || skip_images)) {
            model->images[i].used = false;
            model->missing_images++;
        }
        if (model->images[i].used && image_bytes(source) == 0) {
            return SDL_SetError("images[%u] is not a picture that can be decoded", i);
        }
        model->gpu_bytes += model->images[i].used ? (uint64_t)image_bytes(source) * 4 / 3 : 0;
    }
    return true;
}

// Decodes a few images at a time, so that progress is reported and a cancellation is heard.
static bool decode_into(const scene_model *model, void **pixels, limn_gltf_progress_fn progress, void *user) {
    enum { MAX_STEPS = 64 };
    const uint32_t count = model->gltf->image_count;
    const uint32_t step = SDL_max(2 * limn_parallel_width(), count / MAX_STEPS);
    void **some = pixels + count;
    for (uint32_t first = 0; first < count; first += step) {
        const size_t size = SDL_min(step, count - first) * sizeof *pixels;
        SDL_memcpy((void *)(some + first), (void *)(pixels + first), size);
        if (!progress(user, (float)first / (float)count) || !limn_gltf_decode_images(model->gltf, some)) {
            return false;
        }
        SDL_memset((void *)(some + first), 0, size);
    }
    return progress(user, 1);
}

static void **pixel_lists(const scene_model *model) {
    return (void **)SDL_calloc(model->gltf->image_count, 2 * sizeof(void *));
}

bool limn_decode_textures(scene_model *model, limn_gltf_progress_fn progress, void *user) {
    void **pixels = pixel_lists(model);
    bool ok = pixels != NULL;
    for (uint32_t i = 0; ok && i < model->gltf->image_count; i++) {
        if (model->images[i].used) {
            pixels[i] = model->images[i].pixels = SDL_malloc(image_bytes(&model->gltf->images[i]));
            ok = pixels[i] != NULL;
        }
    }
    ok = ok && decode_into(model, pixels, progress, user);
    SDL_free((void *)pixels);
    return ok;
}

// An image that is colour to one map and data to another stays as it is, and the shader decodes the colour.
static bool is_srgb(const scene_image *image) {
    return image->holds_color && !image->holds_data;
}

bool limn_upload_textures(limn_context *ctx, scene_model *model, limn_gltf_progress_fn progress, void *user) {
    const limn_gltf *gltf = model->gltf;
    void **mapped = pixel_lists(model);
    bool ok = mapped != NULL;
    for (uint32_t i = 0; ok && i < gltf->image_count; i++) {
        scene_image *image = &model->images[i];
        if (!image->used) {
            continue;
        }
        const limn_texture_desc desc = {
            .width = gltf->images[i].width,
            .height = gltf->images[i].height,
            .format = is_srgb(image) ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
            .levels = LIMN_ALL_LEVELS,
            .pixels = image->pixels,
            .label = *gltf->images[i].name ? gltf->images[i].name : "model image",
        };
        image->texture = limn_create_texture(ctx, &desc);
        ok = image->texture.id && (image->pixels || (mapped[i] = limn_map_texture(ctx, image->texture, NULL)));
        SDL_free(image->pixels);
        image->pixels = NULL;
    }
    ok = ok && decode_into(model, mapped, progress, user);
    for (uint32_t i = 0; ok && i < gltf->image_count; i++) {
        ok = !mapped[i] || limn_generate_mipmaps(ctx, model->images[i].texture);
    }
    SDL_free((void *)mapped);
    return ok;
}

static limn_wrap wrap_of(limn_gltf_wrap wrap) {
    return wrap == LIMN_GLTF_CLAMP_TO_EDGE ? LIMN_CLAMP : wrap == LIMN_GLTF_MIRRORED_REPEAT ? LIMN_MIRROR : LIMN_REPEAT;
}

static limn_sampler_desc sampler_of(const limn_gltf *gltf, uint32_t index) {
    const limn_gltf_sampler source = index != NONE ? gltf->samplers[index] : (limn_gltf_sampler){0};
    const limn_gltf_filter min = source.min_filter;
    const bool nearest_texel =
        min == LIMN_GLTF_NEAREST || min == LIMN_GLTF_NEAREST_MIPMAP_NEAREST || min == LIMN_GLTF_NEAREST_MIPMAP_LINEAR;
    const bool nearest_level = min == LIMN_GLTF_NEAREST_MIPMAP_NEAREST || min == LIMN_GLTF_LINEAR_MIPMAP_NEAREST;
    limn_sampler_desc desc = {
        .min_filter = nearest_texel ? LIMN_NEAREST : LIMN_LINEAR,
        .mag_filter = source.mag_filter == LIMN_GLTF_NEAREST ? LIMN_NEAREST : LIMN_LINEAR,
        .mip_filter = nearest_level ? LIMN_NEAREST : LIMN_LINEAR,
        .wrap_u = wrap_of(source.wrap_s),
        .wrap_v = wrap_of(source.wrap_t),
        .no_mipmaps = min == LIMN_GLTF_NEAREST || min == LIMN_GLTF_LINEAR,
    };
    const bool smooth = !nearest_level && !desc.no_mipmaps && desc.mag_filter == LIMN_LINEAR;
    desc.anisotropy = smooth ? 16 : 0;
    return desc;
}

static bool find_map(limn_context *ctx, const scene_model *model, limn_gltf_slot slot, const limn_gltf_map *source,
                     material_map *map) {
    const uint32_t index = map_image(model->gltf, source);
    if (index == NONE || !model->images[index].used) {
        return true;
    }
    const scene_image *image = &model->images[index];
    const limn_sampler_desc sampler = sampler_of(model->gltf, model->gltf->textures[source->texture].sampler);
    map->binding = (limn_texture_binding){image->texture, limn_get_sampler(ctx, &sampler)};
    map->flags = MAP_PRESENT | find_uv_set(model, source->texcoord) | (uint32_t)sampler.wrap_u << MAP_WRAP_U_SHIFT |
                 (uint32_t)sampler.wrap_v << MAP_WRAP_V_SHIFT |
                 (limn_slot_holds_color(slot) && !is_srgb(image) ? MAP_DECODE_SRGB : 0U);
    return map->binding.sampler.id != 0;
}

bool limn_build_model_materials(scene_state *state, const char *call, scene_model *model) {
    const uint32_t count = model->gltf->material_count;
    model->materials = limn_arena_calloc(&model->arena, (size_t)count + 1, sizeof *model->materials);
    bool ok = model->materials != NULL;
    for (uint32_t i = 0; ok && i <= count; i++) {
        const limn_gltf_material *factors = i < count ? &model->gltf->materials[i] : limn_gltf_default_material();
        material_map maps[LIMN_GLTF_SLOT_COUNT] = {0};
        for (limn_gltf_slot slot = 0; ok && slot < LIMN_GLTF_SLOT_COUNT; slot++) {
            ok = find_map(state->ctx, model, slot, &factors->maps[slot], &maps[slot]);
        }
        ok = ok && limn_build_material(state, call, &model->materials[i], factors, maps, model->animated_materials[i]);
    }
    return ok;
}
