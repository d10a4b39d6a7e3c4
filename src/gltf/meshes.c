// Checks primitives, down to each vertex index, and counts what they draw.
#include "gltf/read.h"

#include <SDL3/SDL_intrin.h>

LIMN_INLINE uint32_t largest_of(const uint8_t *bytes, uint32_t size, size_t count) {
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = gltf_unsigned_at(bytes, size, i);
        largest = SDL_max(largest, index);
    }
    return largest;
}

LIMN_INLINE uint32_t largest_by_size(const uint8_t *bytes, uint32_t size, size_t count) {
    return size == 4   ? largest_of(bytes, 4, count)
           : size == 2 ? largest_of(bytes, 2, count)
                       : largest_of(bytes, 1, count);
}

#ifdef SDL_AVX2_INTRINSICS
// SSE2 has no unsigned maximum.
SDL_TARGETING("avx2") static uint32_t largest_with_avx2(const uint8_t *bytes, uint32_t size, size_t count) {
    return largest_by_size(bytes, size, count);
}
#endif

static uint32_t largest_packed(const uint8_t *bytes, uint32_t size, size_t count) {
#ifdef SDL_AVX2_INTRINSICS
    if (SDL_HasAVX2()) {
        return largest_with_avx2(bytes, size, count);
    }
#endif
    return largest_by_size(bytes, size, count);
}

typedef struct index_search {
    const limn_gltf_accessor *accessor;
    uint32_t largest[GLTF_MOST_PARTS];
} index_search;

static void search_indices(void *user, uint32_t first, uint32_t count, uint32_t part) {
    index_search *search = user;
    const limn_gltf_accessor *accessor = search->accessor;
    const uint32_t size = gltf_component_size(accessor->component);
    uint32_t largest = 0;
    if (accessor->data && !accessor->sparse && accessor->stride == size) {
        largest = largest_packed(accessor->data + (size_t)first * size, size, count);
    } else {
        for (uint32_t done = 0, length; done < count; done += length) {
            uint32_t indices[GLTF_BATCH];
            length = SDL_min(count - done, (uint32_t)GLTF_BATCH);
            limn_gltf_read_range(accessor, first + done, length, GLTF_AS_INTEGERS, 1, indices, sizeof *indices);
            const uint32_t found = largest_packed((const uint8_t *)indices, sizeof *indices, length);
            largest = SDL_max(largest, found);
        }
    }
    search->largest[part] = largest;
}

static bool check_indices(gltf_loader *loader, const limn_gltf_primitive *primitive) {
    const limn_gltf_accessor *accessor = &loader->gltf->accessors[primitive->indices];
    gltf_survey *facts = &loader->facts[primitive->indices];
    if (!facts->indices_seen) {
        if (!gltf_is_unsigned(accessor->component)) {
            return SDL_SetError("accessor %" SDL_PRIu32 " holds %s, not unsigned integers", primitive->indices,
                                accessor->component == LIMN_GLTF_F32 ? "floats" : "signed integers");
        }
        if (!limn_gltf_expect_shape(loader->gltf, primitive->indices, LIMN_GLTF_SCALAR) ||
            !limn_gltf_scan(loader, (uint64_t)accessor->count * accessor->stride)) {
            return false;
        }
        index_search search = {accessor, {0}};
        const uint32_t parts = limn_gltf_for_ranges(accessor->count, accessor->stride, search_indices, &search);
        facts->largest_index = largest_of((const uint8_t *)search.largest, sizeof *search.largest, parts);
        facts->indices_seen = true;
    }
    return facts->largest_index < primitive->vertex_count ||
           SDL_SetError("index %" SDL_PRIu32 " is not below the vertex count of %" SDL_PRIu32, facts->largest_index,
                        primitive->vertex_count);
}

static bool check_attribute(const limn_gltf *gltf, const limn_gltf_attribute *attribute, bool in_target,
                            uint32_t count) {
    const limn_gltf_accessor *accessor = &gltf->accessors[attribute->accessor];
    const limn_gltf_shape found = accessor->shape;
    const limn_gltf_shape shapes[] = {
        [LIMN_GLTF_POSITION] = LIMN_GLTF_VEC3,
        [LIMN_GLTF_NORMAL] = LIMN_GLTF_VEC3,
        [LIMN_GLTF_TANGENT] = in_target ? LIMN_GLTF_VEC3 : LIMN_GLTF_VEC4,
        [LIMN_GLTF_TEXCOORD] = LIMN_GLTF_VEC2,
        [LIMN_GLTF_COLOR] = found == LIMN_GLTF_VEC3 ? found : LIMN_GLTF_VEC4,
        [LIMN_GLTF_JOINTS] = LIMN_GLTF_VEC4,
        [LIMN_GLTF_WEIGHTS] = LIMN_GLTF_VEC4,
        [LIMN_GLTF_CUSTOM] = found,
    };
    if (found != shapes[attribute->semantic]) {
        return limn_gltf_expect_shape(gltf, attribute->accessor, shapes[attribute->semantic]);
    }
    return accessor->count == count || SDL_SetError("accessor %" SDL_PRIu32 " has a count of %" SDL_PRIu32
                                                    ", but the primitive's first attribute has %" SDL_PRIu32,
                                                    attribute->accessor, accessor->count, count);
}

// Returns the name of the first attribute that is wrong, or NULL.
static const char *find_wrong(const limn_gltf *gltf, const limn_gltf_attributes *attributes, bool in_target,
                              uint32_t count) {
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (!check_attribute(gltf, &attributes->items[i], in_target, count)) {
            return attributes->items[i].name;
        }
    }
    return NULL;
}

static uint64_t list_length(limn_gltf_mode mode, uint64_t count) {
    switch (mode) {
    case LIMN_GLTF_POINTS:
        return count;
    case LIMN_GLTF_LINES:
        return count - count % 2;
    case LIMN_GLTF_LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case LIMN_GLTF_LINE_STRIP:
        return count < 2 ? 0 : 2 * (count - 1);
    case LIMN_GLTF_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : 3 * (count - 2);
    }
}

// An error starts with the key of the member at fault.
static bool check_primitive(gltf_loader *loader, limn_gltf_primitive *primitive) {
    const limn_gltf *gltf = loader->gltf;
    const limn_gltf_attributes *attributes = &primitive->attributes;
    uint32_t count = primitive->vertex_count =
        attributes->count ? gltf->accessors[attributes->items[0].accessor].count : 0;
    const char *wrong = find_wrong(gltf, attributes, false, count);
    if (wrong) {
        return limn_prefix_error("attributes.%.60s", wrong);
    }
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        wrong = find_wrong(gltf, &primitive->targets[i], true, count);
        if (wrong) {
            return limn_prefix_error("targets[%" SDL_PRIu32 "].%.60s", i, wrong);
        }
    }
    if (primitive->indices != LIMN_GLTF_NONE) {
        if (!check_indices(loader, primitive)) {
            return limn_prefix_error("indices");
        }
        count = gltf->accessors[primitive->indices].count;
    }
    const limn_gltf_mode mode = primitive->mode;
    if ((uint32_t)mode > LIMN_GLTF_TRIANGLE_FAN) {
        return SDL_SetError("mode: %u is not a mode that glTF defines", (unsigned)mode);
    }
    const uint64_t length = list_length(mode, count);
    primitive->index_count = (uint32_t)length;
    primitive->list_mode = mode >= LIMN_GLTF_TRIANGLES ? LIMN_GLTF_TRIANGLES : SDL_min(mode, LIMN_GLTF_LINES);
    return length <= UINT32_MAX || SDL_SetError("mode: as a list it has more than 2^32 indices");
}

bool limn_gltf_fit_weights(gltf_loader *loader, const float **weights, uint32_t *count, uint32_t wanted) {
    if (*count < wanted) {
        float *padded = limn_gltf_spend(loader, (uint64_t)wanted * sizeof *padded)
                            ? limn_arena_calloc(&loader->model->arena, wanted, sizeof *padded)
                            : NULL;
        if (!padded) {
            return false;
        }
        *weights = *count ? memcpy(padded, *weights, *count * sizeof *padded) : padded;
    }
    *count = wanted;
    return true;
}

bool limn_gltf_check_meshes(gltf_loader *loader) {
    for (uint32_t i = 0; i < loader->gltf->mesh_count; i++) {
        limn_gltf_mesh *mesh = gltf_writable(&loader->gltf->meshes[i]);
        uint32_t target_count = 0;
        for (uint32_t k = 0; k < mesh->primitive_count; k++) {
            if (!check_primitive(loader, gltf_writable(&mesh->primitives[k]))) {
                return limn_gltf_fail_within("meshes[%" SDL_PRIu32 "].primitives[%" SDL_PRIu32 "]", i, k);
            }
            target_count = SDL_max(target_count, mesh->primitives[k].target_count);
        }
        if (!limn_gltf_fit_weights(loader, &mesh->weights, &mesh->weight_count, target_count)) {
            return limn_prefix_error("meshes[%" SDL_PRIu32 "].weights", i);
        }
    }
    return true;
}
