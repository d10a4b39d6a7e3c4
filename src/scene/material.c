#include "scene/tree.h"

#include <SDL3/SDL.h>

enum { MORE_MAPS_SIZE = 1024 };

bool limn_slot_holds_color(limn_gltf_slot slot) {
    const uint32_t slots = 1U << LIMN_GLTF_BASE_COLOR_MAP | 1U << LIMN_GLTF_EMISSIVE_MAP |
                           1U << LIMN_GLTF_SPECULAR_COLOR_MAP | 1U << LIMN_GLTF_SHEEN_COLOR_MAP |
                           1U << LIMN_GLTF_DIFFUSE_TRANSMISSION_COLOR_MAP | 1U << LIMN_GLTF_DIFFUSE_MAP |
                           1U << LIMN_GLTF_SPECULAR_GLOSSINESS_MAP;
    return slots >> slot & 1;
}

static bool is_glossy(const limn_gltf_material *factors) {
    return (factors->features & (LIMN_GLTF_SPECULAR_GLOSSINESS | LIMN_GLTF_UNLIT)) == LIMN_GLTF_SPECULAR_GLOSSINESS;
}

// The two maps of pbrSpecularGlossiness take the first two places.
static limn_gltf_slot core_slot(const limn_gltf_material *factors, uint32_t place) {
    return (limn_gltf_slot)(is_glossy(factors) && place < 2 ? LIMN_GLTF_DIFFUSE_MAP + place : place);
}

static void set_map_transform(map_record *record, const limn_gltf_map *map) {
    const float cosine = cosf(map->rotation);
    const float sine = sinf(map->rotation);
    record->u = (limn_vec3){cosine * map->scale.x, sine * map->scale.y, map->offset.x};
    record->v = (limn_vec3){-sine * map->scale.x, cosine * map->scale.y, map->offset.y};
}

static float absorption(float color, float distance) {
    return distance > 0 ? -logf(glm_clamp(color, 1e-9F, 1)) / distance : 0;
}

static void set_extension_factors(material_record *record, const limn_gltf_material *factors) {
    record->sheen_color = factors->sheen_color;
    record->sheen_roughness = factors->sheen_roughness;
    record->clearcoat = factors->clearcoat;
    record->clearcoat_roughness = factors->clearcoat_roughness;
    record->clearcoat_normal_scale = factors->maps[LIMN_GLTF_CLEARCOAT_NORMAL_MAP].strength;
    record->ior = factors->ior != 0 ? factors->ior : 1000; // zero stands for infinity
    record->absorption = (limn_vec3){absorption(factors->attenuation_color.x, factors->attenuation_distance),
                                     absorption(factors->attenuation_color.y, factors->attenuation_distance),
                                     absorption(factors->attenuation_color.z, factors->attenuation_distance)};
    record->thickness = factors->thickness;
    record->iridescence = factors->iridescence;
    record->iridescence_ior = factors->iridescence_ior;
    record->iridescence_thickness_min = factors->iridescence_thickness_min;
    record->iridescence_thickness_max = factors->iridescence_thickness_max;
    record->anisotropy_direction = (limn_vec2){cosf(factors->anisotropy_rotation), sinf(factors->anisotropy_rotation)};
    record->anisotropy = factors->anisotropy;
    record->transmission = factors->transmission;
    record->diffuse_transmission_color = factors->diffuse_transmission_color;
    record->diffuse_transmission = factors->diffuse_transmission;
    record->dispersion = factors->dispersion;
    for (uint32_t i = 0; i < record->extension_map_count; i++) {
        set_map_transform(&record->extension_maps[i], &factors->maps[CORE_MAPS + record->extension_maps[i].route]);
    }
}

// The twin of the shaders' limn_lobes.
static void set_lobes(material_record *record) {
    const float metallic = glm_clamp_zo(record->metallic);
    const limn_vec3 coat = v3_scale(v3_min(record->reflectance, (limn_vec3){1, 1, 1}), record->specular);
    record->coat_peak = fmaxf(coat.x, fmaxf(coat.y, coat.z));
    record->diffuse = v3_scale(v3_of(record->base_color), (1 - metallic) / GLM_PIf);
    record->alpha_squared = glm_pow2(glm_clamp(glm_pow2(record->roughness), 0.002F, 1));
    record->head_on = v3_step(v3_scale(coat, 1 - metallic), v3_of(record->base_color), metallic);
    record->grazing = glm_lerp(record->specular, 1, metallic);
}

void limn_set_material_factors(scene_material *material, const limn_gltf_material *factors) {
    material_record *record = &material->record;
    const bool glossy = is_glossy(factors);
    record->base_color = glossy ? factors->diffuse : factors->base_color;
    record->emissive =
        v3_scale(factors->emissive, factors->features & LIMN_GLTF_UNLIT ? 0 : factors->emissive_strength);
    record->alpha_cutoff = material->masked ? factors->alpha_cutoff : -1;
    const float head_on = glm_pow2((factors->ior - 1) / (factors->ior + 1));
    record->reflectance = glossy ? factors->glossy_specular : v3_scale(factors->specular_color, head_on);
    record->specular = factors->specular;
    record->metallic = glossy ? 0 : factors->metallic;
    record->roughness = glossy ? 1 - factors->glossiness : factors->roughness;
    record->normal_scale = factors->maps[LIMN_GLTF_NORMAL_MAP].strength;
    record->occlusion_strength = factors->maps[LIMN_GLTF_OCCLUSION_MAP].strength;
    for (uint32_t place = 0; place < CORE_MAPS; place++) {
        set_map_transform(&record->maps[place], &factors->maps[core_slot(factors, place)]);
    }
    set_extension_factors(record, factors);
    set_lobes(record);
}

uint64_t limn_material_gpu_bytes(const limn_gltf_material *factors) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < EXTENSION_MAPS; i++) {
        count += factors->maps[CORE_MAPS + i].texture != NONE;
    }
    const uint64_t layer_bytes = (uint64_t)MORE_MAPS_SIZE * MORE_MAPS_SIZE * 8 * 4 / 3;
    return count > BOUND_EXTENSION_MAPS ? (count - BOUND_EXTENSION_MAPS + 1) * layer_bytes : 0;
}

// Resamples the maps that got no slot into the layers of one array.
static bool gather_more_maps(scene_state *state, const char *call, scene_material *material, const material_map *maps) {
    const map_record *records = &material->record.extension_maps[BOUND_EXTENSION_MAPS];
    const uint32_t count = material->record.extension_map_count - BOUND_EXTENSION_MAPS;
    limn_texture_desc desc = {
        .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
        .kind = LIMN_TEXTURE_2D_ARRAY,
        .layers = SDL_max(count, 2),
        .levels = LIMN_ALL_LEVELS,
        .usage = LIMN_TEXTURE_TARGET,
        .label = "more material maps",
    };
    for (uint32_t i = 0; i < count; i++) {
        const limn_texture_desc map =
            limn_describe_texture(state->ctx, maps[CORE_MAPS + records[i].route].binding.texture);
        desc.width = SDL_clamp(map.width, desc.width, MORE_MAPS_SIZE);
        desc.height = SDL_clamp(map.height, desc.height, MORE_MAPS_SIZE);
    }
    material->more_maps = limn_create_texture(state->ctx, &desc);
    bool ok = material->more_maps.id != 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = limn_fill_texture(
            state, call, PROGRAM_COPY, &(limn_target_desc){.texture = material->more_maps, .layer = i},
            &(limn_bindings){.textures[0].texture = maps[CORE_MAPS + records[i].route].binding.texture});
    }
    return ok && limn_generate_mipmaps(state->ctx, material->more_maps);
}

static bool shows_extensions(const limn_gltf_material *factors, bool animated) {
    const uint32_t layers = LIMN_GLTF_CLEARCOAT | LIMN_GLTF_SHEEN | LIMN_GLTF_TRANSMISSION | LIMN_GLTF_IRIDESCENCE |
                            LIMN_GLTF_ANISOTROPY | LIMN_GLTF_DIFFUSE_TRANSMISSION;
    return is_glossy(factors) || (animated && factors->features & layers) || factors->clearcoat != 0 ||
           !v3_is_zero(factors->sheen_color) || factors->transmission != 0 || factors->iridescence != 0 ||
           factors->anisotropy != 0 || factors->diffuse_transmission != 0;
}

bool limn_build_material(scene_state *state, const char *call, scene_material *material,
                         const limn_gltf_material *factors, const material_map maps[LIMN_GLTF_SLOT_COUNT],
                         bool animated) {
    *material = (scene_material){
        .serial = ++state->material_serial,
        .double_sided = factors->double_sided,
        .masked = factors->alpha_mode == LIMN_GLTF_MASK,
    };
    material_record *record = &material->record;
    const bool lit = !(factors->features & LIMN_GLTF_UNLIT);
    for (uint32_t place = 0; place < (lit ? CORE_MAPS : 1); place++) {
        const material_map *map = &maps[core_slot(factors, place)];
        material->maps[place] = map->binding;
        record->maps[place].flags = map->flags;
        material->tier = map->flags & MAP_PRESENT ? TIER_TEXTURED : material->tier;
    }
    for (uint32_t route = 0; lit && route < EXTENSION_MAPS; route++) {
        const material_map *map = &maps[CORE_MAPS + route];
        if (map->flags & MAP_PRESENT) {
            const uint32_t place = record->extension_map_count++;
            record->extension_maps[place] = (map_record){.flags = map->flags, .route = route};
            if (place < BOUND_EXTENSION_MAPS) {
                material->maps[CORE_MAPS + place] = map->binding;
            }
        }
    }
    const bool extended = lit && (record->extension_map_count > 0 || shows_extensions(factors, animated));
    const bool refracts =
        lit && (factors->transmission != 0 || (animated && factors->features & LIMN_GLTF_TRANSMISSION));
    material->tier = extended ? TIER_EXTENDED : material->masked ? TIER_CUTOUT : material->tier;
    record->flags = (lit ? 0U : MATERIAL_UNLIT) | (factors->alpha_mode == LIMN_GLTF_BLEND ? MATERIAL_BLENDED : 0U) |
                    (is_glossy(factors) ? MATERIAL_GLOSSINESS : 0U) | (refracts ? MATERIAL_REFRACTS : 0U);
    limn_set_material_factors(material, factors);
    return record->extension_map_count <= BOUND_EXTENSION_MAPS || gather_more_maps(state, call, material, maps);
}

static float linear_of(uint32_t byte) {
    const float value = (float)(byte & 0xFF) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

limn_gltf_material limn_basic_material(limn_color color, float metallic, float roughness) {
    limn_gltf_material factors = *limn_gltf_default_material();
    factors.base_color =
        (limn_vec4){linear_of(color), linear_of(color >> 8), linear_of(color >> 16), (float)(color >> 24) / 255};
    factors.alpha_mode = color >> 24 == 0xFF ? LIMN_GLTF_OPAQUE : LIMN_GLTF_BLEND;
    factors.metallic = metallic;
    factors.roughness = roughness;
    return factors;
}

static bool take_user_map(limn_context *ctx, const char *call, limn_gltf_slot slot, uint32_t uv_set,
                          limn_texture_binding binding, material_map *map) {
    const limn_texture_desc texture = limn_describe_texture(ctx, binding.texture);
    if (texture.width == 0 || texture.kind != LIMN_TEXTURE_2D) {
        return limn_report(ctx, call, "limn_material_desc.maps[%d] is stale or not a 2D texture", slot);
    }
    if (uv_set >= UV_SETS) {
        return limn_report(ctx, call, "the texcoord of map %d is %u, but there are %d sets", slot, uv_set, UV_SETS);
    }
    *map = (material_map){binding, MAP_PRESENT | uv_set};
    if (!binding.sampler.id) {
        map->binding.sampler =
            limn_get_sampler(ctx, &(limn_sampler_desc){.wrap_u = LIMN_REPEAT, .wrap_v = LIMN_REPEAT, .anisotropy = 8});
    }
    map->flags |= LIMN_REPEAT << MAP_WRAP_U_SHIFT | LIMN_REPEAT << MAP_WRAP_V_SHIFT;
    if (limn_slot_holds_color(slot) && (texture.format == SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM ||
                                        texture.format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM)) {
        map->flags |= MAP_DECODE_SRGB | MAP_PREMULTIPLIED;
    }
    return map->binding.sampler.id != 0;
}

static bool take_custom_shading(limn_context *ctx, const char *call, const limn_material_desc *desc,
                                scene_material *material) {
    if (!limn_program_revision(ctx, desc->program)) {
        return limn_report(ctx, call, "limn_material_desc.program is stale");
    }
    const size_t size = desc->uniforms.data ? desc->uniforms.size : 0;
    if (size > LIMN_MAX_UNIFORM_SIZE) {
        return limn_report(ctx, call, "limn_material_desc.uniforms has more than %d bytes", LIMN_MAX_UNIFORM_SIZE);
    }
    custom_shading *custom = SDL_malloc(sizeof *custom + size);
    if (!custom) {
        return false;
    }
    custom->program = desc->program;
    custom->uniform_size = size;
    SDL_memcpy(custom->textures, desc->textures, sizeof desc->textures);
    if (size > 0) {
        SDL_memcpy(custom->uniforms, desc->uniforms.data, size);
    }
    material->custom = custom;
    material->tier = TIER_CUTOUT;
    material->record.flags &= ~(uint32_t)MATERIAL_REFRACTS;
    return true;
}

static void release_material(limn_context *ctx, scene_material *material) {
    limn_destroy_texture(ctx, material->more_maps);
    SDL_free(material->custom);
}

static bool build_user_material(scene_state *state, const char *call, const limn_material_desc *desc,
                                scene_material *material) {
    const limn_gltf_material matt_white = limn_basic_material(LIMN_WHITE, 0, 1);
    desc = desc ? desc : &(const limn_material_desc){0};
    const limn_gltf_material *factors = desc->factors ? desc->factors : &matt_white;
    material_map maps[LIMN_GLTF_SLOT_COUNT] = {0};
    for (limn_gltf_slot slot = 0; slot < LIMN_GLTF_SLOT_COUNT; slot++) {
        if (desc->maps[slot].texture.id &&
            !take_user_map(state->ctx, call, slot, factors->maps[slot].texcoord, desc->maps[slot], &maps[slot])) {
            return false;
        }
    }
    if (!limn_build_material(state, call, material, factors, maps, false) ||
        (desc->program.id && !take_custom_shading(state->ctx, call, desc, material))) {
        release_material(state->ctx, material);
        return false;
    }
    return true;
}

limn_material limn_create_material(limn_context *ctx, const limn_material_desc *desc) {
    scene_state *state = limn_scene_state(ctx);
    limn_material handle = {0};
    user_material *material = state ? limn_pool_add(&state->materials, sizeof *material, &handle.id) : NULL;
    if (material && !build_user_material(state, __func__, desc, &material->base)) {
        limn_pool_remove(&state->materials, handle.id);
        return (limn_material){0};
    }
    return handle;
}

bool limn_update_material(limn_context *ctx, limn_material material, const limn_material_desc *desc) {
    user_material *found = SCENE_LOOKUP(ctx, __func__, material, material);
    scene_state *state = find_scene_state(ctx);
    scene_material built;
    if (!found || !build_user_material(state, __func__, desc, &built)) {
        return false;
    }
    state->material_revision += built.tier != found->base.tier || built.record.flags != found->base.record.flags;
    built.serial = found->base.serial;
    release_material(ctx, &found->base);
    found->base = built;
    return true;
}

void limn_destroy_material(limn_context *ctx, limn_material material) {
    user_material *found = material.id ? SCENE_LOOKUP(ctx, __func__, material, material) : NULL;
    if (found) {
        scene_state *state = find_scene_state(ctx);
        if (found->was_used) {
            limn_forget_in_scenes(state, NULL, &found->base);
        }
        release_material(ctx, &found->base);
        limn_pool_remove(&state->materials, material.id);
    }
}
