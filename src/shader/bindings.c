// Sorts a shader's resources into SDL_GPU's classes, and holds each to the set and binding that SDL gives it.
#include "shader/cross.h"

#include <SDL3/SDL.h>
#include <string.h>

// Beyond the classes of limn_resource_class.
enum { UNIFORM_BLOCKS = LIMN_RESOURCE_CLASS_COUNT, SAMPLERS, GROUP_COUNT };

static const struct {
    const char *noun;
    char register_letter;
    uint32_t limit;
} groups[GROUP_COUNT] = {
    [LIMN_SAMPLED_TEXTURES] = {"sampled texture", 't', LIMN_MAX_TEXTURES},
    [LIMN_STORAGE_TEXTURES] = {"storage texture", 't', LIMN_MAX_STORAGE_TEXTURES},
    [LIMN_STORAGE_BUFFERS] = {"storage buffer", 't', LIMN_MAX_STORAGE_BUFFERS},
    [LIMN_WRITABLE_TEXTURES] = {"writable texture", 'u', LIMN_MAX_STORAGE_TEXTURES},
    [LIMN_WRITABLE_BUFFERS] = {"writable buffer", 'u', LIMN_MAX_STORAGE_BUFFERS},
    [UNIFORM_BLOCKS] = {"uniform block", 'b', LIMN_MAX_UNIFORM_BLOCKS},
    [SAMPLERS] = {"sampler", 's', LIMN_MAX_TEXTURES},
};

typedef struct binding {
    limn_shader_resource resource;
    const spvc_reflected_resource *reflected;
    uint32_t group, set, number;
} binding;

typedef LIMN_ARRAY(binding) binding_list;

uint32_t limn_descriptor_set(limn_stage stage, limn_resource_class group) {
    const uint32_t first = stage == LIMN_FRAGMENT ? 2 : 0;
    if (group == LIMN_RESOURCE_CLASS_COUNT) {
        return first + (stage == LIMN_COMPUTE ? 2 : 1);
    }
    return first + (group >= LIMN_WRITABLE_TEXTURES);
}

static const char *name_of(const limn_cross *cross, const spvc_reflected_resource *resource) {
    // DXC names a block's type "type.NAME"; a GLSL block's variable often has no name.
    return cross->language == LIMN_LANGUAGE_HLSL ? spvc_compiler_get_name(cross->reflector, resource->id)
                                                 : resource->name;
}

static bool is_read_only(const limn_cross *cross, const spvc_reflected_resource *buffer) {
    const SpvDecoration *decorations;
    size_t count = 0;
    spvc_compiler_get_buffer_block_decorations(cross->reflector, buffer->id, &decorations, &count);
    for (size_t i = 0; i < count; i++) {
        if (decorations[i] == SpvDecorationNonWritable) {
            return true;
        }
    }
    return false;
}

static bool find_texture_kind(limn_cross *cross, spvc_type type, limn_shader_resource *texture) {
    const SpvDim dimension = spvc_type_get_image_dimension(type);
    const bool layered = spvc_type_get_image_arrayed(type);
    if (spvc_type_get_image_multisampled(type)) {
        return limn_cross_refuse(cross, texture->name,
                                 "'%s' is multisampled; SDL_GPU lets shaders read only its resolved copy",
                                 texture->name);
    }
    if (dimension == SpvDim2D) {
        texture->kind = layered ? LIMN_TEXTURE_2D_ARRAY : LIMN_TEXTURE_2D;
    } else if (dimension == SpvDimCube) {
        texture->kind = layered ? LIMN_TEXTURE_CUBE_ARRAY : LIMN_TEXTURE_CUBE;
    } else if (dimension == SpvDim3D) {
        texture->kind = LIMN_TEXTURE_3D;
    } else {
        return limn_cross_refuse(
            cross, texture->name,
            "'%s' is a kind of texture that SDL_GPU lacks; use a 2D, 3D or cube texture, or a storage buffer",
            texture->name);
    }
    return true;
}

static bool describe(limn_cross *cross, binding *b) {
    const char *name = b->resource.name;
    const bool hlsl = cross->language == LIMN_LANGUAGE_HLSL;
    const spvc_type type = spvc_compiler_get_type_handle(cross->reflector, b->reflected->type_id);
    if (spvc_type_get_num_array_dimensions(type) > 0) {
        return limn_cross_refuse(cross, name,
                                 "'%s' is an array of %ss, which SDL_GPU cannot bind; declare each on its own", name,
                                 groups[b->group].noun);
    }
    if (strcmp(name, "$Globals") == 0) {
        const char *member = spvc_compiler_get_member_name(cross->reflector, b->reflected->base_type_id, 0);
        return limn_cross_refuse(cross, member,
                                 "'%s' is a uniform outside any block; make it static const, or put it in a cbuffer at "
                                 "register(b0, space%u)",
                                 member, limn_descriptor_set(cross->shader->stage, LIMN_RESOURCE_CLASS_COUNT));
    }
    if (b->group == LIMN_WRITABLE_BUFFERS && is_read_only(cross, b->reflected)) {
        b->group = LIMN_STORAGE_BUFFERS;
    }
    const bool compute = cross->shader->stage == LIMN_COMPUTE;
    if (b->group == LIMN_WRITABLE_BUFFERS && !compute) {
        return limn_cross_refuse(cross, name, "only compute shaders can write to buffers; declare '%s' as %s", name,
                                 hlsl ? "StructuredBuffer or ByteAddressBuffer" : "a readonly buffer");
    }
    const bool unwritten = spvc_compiler_has_decoration(cross->reflector, b->reflected->id, SpvDecorationNonWritable);
    if (b->group == LIMN_WRITABLE_TEXTURES && (!compute || (unwritten && b->set == 0))) {
        return limn_cross_refuse(cross, name, "SDL_GPU binds '%s' here for reading only; declare it as %s", name,
                                 hlsl ? "Texture2D and use Load" : "texture2D and use texelFetch");
    }
    const bool texture = b->group <= LIMN_STORAGE_TEXTURES || b->group == LIMN_WRITABLE_TEXTURES;
    return !texture || find_texture_kind(cross, type, &b->resource);
}

static bool collect(limn_cross *cross, binding_list *list) {
    static const struct {
        spvc_resource_type type;
        uint32_t group;
    } types[] = {
        {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, LIMN_SAMPLED_TEXTURES},
        {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, LIMN_STORAGE_TEXTURES},
        {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, LIMN_WRITABLE_TEXTURES},
        {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, LIMN_WRITABLE_BUFFERS},
        {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, UNIFORM_BLOCKS},
        {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, SAMPLERS},
    };
    for (size_t t = 0; t < SDL_arraysize(types); t++) {
        const limn_cross_list found = limn_cross_resources(cross, types[t].type);
        for (size_t i = 0; i < found.count; i++) {
            const spvc_reflected_resource *r = &found.items[i];
            binding *b = LIMN_ARRAY_PUSH(list);
            if (!b) {
                return false;
            }
            *b = (binding){
                .resource.name = limn_arena_string(cross->arena, name_of(cross, r)),
                .reflected = r,
                .group = types[t].group,
                .set = spvc_compiler_get_decoration(cross->reflector, r->id, SpvDecorationDescriptorSet),
                .number = spvc_compiler_get_decoration(cross->reflector, r->id, SpvDecorationBinding),
            };
            if (!b->resource.name || !describe(cross, b)) {
                return false;
            }
        }
    }
    return true;
}

static bool refuse_what_sdl_lacks(limn_cross *cross) {
    static const struct {
        spvc_resource_type type;
        const char *noun, *remedy;
    } lacking[] = {
        {SPVC_RESOURCE_TYPE_PUSH_CONSTANT, "push constants", "a uniform block"},
        {SPVC_RESOURCE_TYPE_SUBPASS_INPUT, "subpass inputs", "a texture"},
        {SPVC_RESOURCE_TYPE_ATOMIC_COUNTER, "atomic counters", "a writable buffer"},
        {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, "acceleration structures", "a storage buffer"},
    };
    for (size_t i = 0; i < SDL_arraysize(lacking); i++) {
        const limn_cross_list found = limn_cross_resources(cross, lacking[i].type);
        if (found.count) {
            const char *name = name_of(cross, found.items);
            return limn_cross_refuse(cross, name, "SDL_GPU has no %s; make '%s' %s", lacking[i].noun, name,
                                     lacking[i].remedy);
        }
    }
    return true;
}

// HLSL's textures come apart from their samplers. One is a sampled texture if it is sampled, if a sampler has its
// number, or if a later one is: SDL_GPU numbers all sampled textures first.
static bool find_sampled_textures(const limn_cross *cross, binding_list *list) {
    uint32_t id_count;
    const bool *sampled = limn_find_sampled_textures(&cross->spirv, cross->arena, &id_count);
    if (!sampled) {
        return false;
    }
    uint64_t sampler_numbers = 0;
    for (size_t i = 0; i < list->count; i++) {
        const binding *b = &list->items[i];
        sampler_numbers |= b->group == SAMPLERS && b->number < 64 ? (uint64_t)1 << b->number : 0;
    }
    int64_t last = -1;
    for (size_t i = 0; i < list->count; i++) {
        const binding *b = &list->items[i];
        const bool paired = b->number < 64 && sampler_numbers >> b->number & 1;
        if (b->group == LIMN_STORAGE_TEXTURES &&
            (paired || (b->reflected->id < id_count && sampled[b->reflected->id]))) {
            last = SDL_max(last, (int64_t)b->number);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        binding *b = &list->items[i];
        b->group = b->group == LIMN_STORAGE_TEXTURES && b->number <= last ? LIMN_SAMPLED_TEXTURES : b->group;
    }
    return true;
}

static int compare_bindings(const void *a, const void *b) {
    const binding *left = a, *right = b;
    if (left->group != right->group) {
        return left->group < right->group ? -1 : 1;
    }
    if (left->number != right->number) {
        return left->number < right->number ? -1 : 1;
    }
    return left->reflected->id < right->reflected->id ? -1 : left->reflected->id > right->reflected->id;
}

typedef struct spelling {
    char text[64];
} spelling;

static spelling spell(const limn_cross *cross, uint32_t group, uint32_t set, uint32_t number) {
    spelling s;
    if (cross->language == LIMN_LANGUAGE_HLSL) {
        SDL_snprintf(s.text, sizeof s.text, "register(%c%u, space%u)", groups[group].register_letter, number, set);
    } else {
        SDL_snprintf(s.text, sizeof s.text, "layout(set = %u, binding = %u)", set, number);
    }
    return s;
}

static bool check_place(limn_cross *cross, const binding *b, uint32_t number) {
    const limn_stage stage = cross->shader->stage;
    const uint32_t set = limn_descriptor_set(stage, b->group == SAMPLERS ? LIMN_SAMPLED_TEXTURES : b->group);
    if (b->set == set && b->number == number) {
        return true;
    }
    const char *rule = "slots count from 0 with no gap: sampled textures, then storage textures, then storage buffers";
    if (b->number == number) {
        rule = "SDL_GPU fixes the set, or space, for each stage and kind of resource";
    } else if (b->group == SAMPLERS) {
        rule = "a sampler has the number of its texture";
    } else if (b->group == UNIFORM_BLOCKS) {
        rule = "slots count from 0 with no gap";
    } else if (b->group >= LIMN_WRITABLE_TEXTURES) {
        rule = "slots count from 0 with no gap: writable textures, then writable buffers";
    }
    return limn_cross_refuse(cross, b->resource.name, "%s '%s' is at %s, but in this %s shader it must be at %s (%s)",
                             groups[b->group].noun, b->resource.name, spell(cross, b->group, b->set, b->number).text,
                             limn_stage_words[stage], spell(cross, b->group, set, number).text, rule);
}

static bool check_samplers(limn_cross *cross, const binding *samplers, uint32_t count) {
    const uint32_t texture_count = cross->shader->resources[LIMN_SAMPLED_TEXTURES].count;
    for (uint32_t i = 0; i < count; i++) {
        const binding *b = &samplers[i];
        if (i >= texture_count) {
            return limn_cross_refuse(
                cross, b->resource.name,
                "sampler '%s' has no texture of its own; SDL_GPU binds them in pairs, so declare a "
                "texture at %s",
                b->resource.name,
                spell(cross, LIMN_SAMPLED_TEXTURES, limn_descriptor_set(cross->shader->stage, LIMN_SAMPLED_TEXTURES), i)
                    .text);
        }
        const uint32_t lowest = i ? samplers[i - 1].number + 1 : 0;
        if (!check_place(cross, b, b->number >= lowest && b->number < texture_count ? b->number : lowest)) {
            return false;
        }
    }
    return true;
}

static bool store_blocks(limn_cross *cross, const binding *first, uint32_t count) {
    limn_shader_block *blocks = limn_arena_calloc(cross->arena, count, sizeof *blocks);
    for (uint32_t i = 0; blocks && i < count; i++) {
        blocks[i].name = first[i].resource.name;
        if (!limn_reflect_block(cross, first[i].reflected->base_type_id, &blocks[i])) {
            return false;
        }
    }
    cross->shader->blocks = blocks;
    cross->shader->block_count = count;
    return blocks != NULL;
}

static bool store_resources(const limn_cross *cross, uint32_t group, const binding *first, uint32_t count) {
    limn_shader_resource *slots = limn_arena_alloc(cross->arena, count, sizeof *slots);
    for (uint32_t i = 0; slots && i < count; i++) {
        slots[i] = first[i].resource;
    }
    cross->shader->resources[group] = (limn_shader_resources){count, slots};
    return slots != NULL;
}

static bool assign_slots(limn_cross *cross, const binding *sorted, size_t total) {
    uint32_t number = 0;
    for (uint32_t group = 0, count; total > 0; group++, sorted += count, total -= count) {
        for (count = 0; count < total && sorted[count].group == group; count++) {
        }
        if (count > groups[group].limit) {
            const char *name = sorted[groups[group].limit].resource.name;
            return limn_cross_refuse(cross, name, "'%s' is one %s too many: SDL_GPU's limit is %u in a stage", name,
                                     groups[group].noun, groups[group].limit);
        }
        if (group == SAMPLERS) {
            return check_samplers(cross, sorted, count);
        }
        number = group == LIMN_WRITABLE_TEXTURES || group == UNIFORM_BLOCKS ? 0 : number;
        for (uint32_t i = 0; i < count; i++) {
            if (!check_place(cross, &sorted[i], number++)) {
                return false;
            }
        }
        if (!(group == UNIFORM_BLOCKS ? store_blocks(cross, sorted, count)
                                      : store_resources(cross, group, sorted, count))) {
            return false;
        }
    }
    return true;
}

bool limn_reflect_bindings(limn_cross *cross) {
    binding_list list = {0};
    bool done = refuse_what_sdl_lacks(cross) && collect(cross, &list) && find_sampled_textures(cross, &list);
    if (done && list.count) {
        SDL_qsort(list.items, list.count, sizeof *list.items, compare_bindings);
        done = assign_slots(cross, list.items, list.count);
    }
    LIMN_ARRAY_FREE(&list);
    return done;
}
