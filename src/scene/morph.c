// Morph targets are stored by vertex, without their zeros, so many sparse targets cost only what they move.
#include "scene/model.h"

#include <SDL3/SDL.h>

typedef struct found_entry {
    morph_entry entry;
    uint32_t vertex;
} found_entry;

typedef struct gathering {
    scene_model *model;
    LIMN_ARRAY(found_entry) found;
    LIMN_ARRAY(limn_vec4) values;
    LIMN_ARRAY(uint32_t) vertices;
    size_t room; // how many entries may be found
} gathering;

static uint32_t component_size(limn_gltf_component component) {
    return component <= LIMN_GLTF_U8 ? 1 : component <= LIMN_GLTF_U16 ? 2 : 4;
}

static bool too_large(void) {
    return SDL_SetError("its morph targets are past the budget of %d bytes", LIMN_MAX_STORAGE_SIZE);
}

static bool add_entry(gathering *g, uint32_t vertex, limn_vec3 delta, uint32_t key) {
    if (v3_is_zero(delta)) {
        return true;
    }
    if (g->found.count >= g->room) {
        return too_large();
    }
    found_entry *added = LIMN_ARRAY_PUSH(&g->found);
    if (added) {
        *added = (found_entry){{delta, key}, vertex};
    }
    return added != NULL;
}

static bool gather_accessor(gathering *g, const limn_gltf_accessor *accessor, uint32_t key) {
    if (!accessor || (!accessor->data && !accessor->sparse)) {
        return true;
    }
    limn_gltf_accessor values = *accessor;
    const limn_gltf_sparse *sparse = accessor->data ? NULL : accessor->sparse;
    if (sparse) { // read its two lists, and not all the zeros between
        values.data = sparse->values;
        values.sparse = NULL;
        values.count = sparse->count;
        values.stride = (uint16_t)(accessor->width * component_size(accessor->component));
        if (!LIMN_ARRAY_RESERVE(&g->vertices, sparse->count)) {
            return false;
        }
        const limn_gltf_accessor indices = {
            .data = sparse->indices,
            .count = sparse->count,
            .component = sparse->index_component,
            .stride = (uint16_t)component_size(sparse->index_component),
            .width = 1,
        };
        limn_gltf_read_integers(&indices, g->vertices.items, 0);
    }
    if (!limn_spend_on_model(g->model, (uint64_t)values.count * sizeof(limn_vec3), "morph targets") ||
        !LIMN_ARRAY_RESERVE(&g->values, values.count)) {
        return false;
    }
    SDL_memset(g->values.items, 0, values.count * sizeof(limn_vec4));
    limn_gltf_read_floats(&values, g->values.items, sizeof(limn_vec4));
    for (uint32_t i = 0; i < values.count; i++) {
        const uint32_t vertex = sparse ? g->vertices.items[i] : i;
        const limn_vec4 value = g->values.items[i];
        if (!add_entry(g, vertex, v3_of(value), key) ||
            (key % 8 == MORPHED_COLOR && !add_entry(g, vertex, (limn_vec3){value.w, 0, 0}, key + 1))) {
            return false;
        }
    }
    return true;
}

static bool gather_targets(gathering *g, const scene_primitive *primitive) {
    const scene_model *model = primitive->model;
    const struct {
        limn_gltf_semantic semantic;
        uint32_t set;
        morphed_attribute attribute;
    } kinds[] = {
        {LIMN_GLTF_POSITION, 0, MORPHED_POSITION},
        {LIMN_GLTF_NORMAL, 0, MORPHED_NORMAL},
        {LIMN_GLTF_TANGENT, 0, MORPHED_TANGENT},
        {LIMN_GLTF_COLOR, 0, MORPHED_COLOR},
        {LIMN_GLTF_TEXCOORD, model->uv_sets[0], MORPHED_UV0},
        {LIMN_GLTF_TEXCOORD, model->uv_sets[1], MORPHED_UV1},
    };
    for (size_t k = 0; k < SDL_arraysize(kinds); k++) {
        const bool present = primitive_attribute(primitive, kinds[k].semantic, kinds[k].set) != NULL;
        for (uint32_t target = 0; present && target < primitive->source->target_count; target++) {
            const limn_gltf_accessor *accessor =
                limn_gltf_find(model->gltf, &primitive->source->targets[target], kinds[k].semantic, kinds[k].set);
            if (!gather_accessor(g, accessor, target * 8 + kinds[k].attribute)) {
                return false;
            }
        }
    }
    return true;
}

static size_t table_rows(const scene_primitive *primitive) {
    return primitive->source->vertex_count / 4 + 1; // four words to a row, and one more word than vertices
}

// A counting sort by vertex.
static bool store_entries(scene_model *model, const gathering *g, scene_primitive *primitive) {
    const size_t table_row = model->morph_rows.count;
    const size_t first_entry = table_row + table_rows(primitive);
    uint32_t *starts = SDL_calloc(table_rows(primitive), sizeof(morph_entry));
    if (!starts || !LIMN_ARRAY_RESERVE(&model->morph_rows, first_entry + g->found.count)) {
        SDL_free(starts);
        return false;
    }
    starts[0] = (uint32_t)first_entry;
    for (size_t i = 0; i < g->found.count; i++) {
        starts[g->found.items[i].vertex + 1]++;
    }
    for (uint32_t vertex = 0; vertex < primitive->source->vertex_count; vertex++) {
        starts[vertex + 1] += starts[vertex];
    }
    SDL_memcpy(&model->morph_rows.items[table_row], starts, table_rows(primitive) * sizeof(morph_entry));
    for (size_t i = 0; i < g->found.count; i++) {
        model->morph_rows.items[starts[g->found.items[i].vertex]++] = g->found.items[i].entry;
    }
    model->morph_rows.count = first_entry + g->found.count;
    primitive->morph_table = (uint32_t)table_row * 4;
    SDL_free(starts);
    return true;
}

bool limn_gather_morphs(scene_model *model, scene_mesh *mesh, scene_primitive *primitive) {
    const size_t max_rows = LIMN_MAX_STORAGE_SIZE / sizeof(morph_entry);
    const size_t used = model->morph_rows.count + table_rows(primitive);
    gathering g = {.model = model, .room = used < max_rows ? max_rows - used : 0};
    const bool ok = gather_targets(&g, primitive) && (g.found.count == 0 || store_entries(model, &g, primitive));
    for (size_t i = 0; i < g.found.count; i++) {
        const morph_entry *entry = &g.found.items[i].entry;
        if (entry->key % 8 == MORPHED_POSITION) {
            mesh->reaches[entry->key / 8] = v3_max(v3_abs(entry->delta), mesh->reaches[entry->key / 8]);
        }
    }
    LIMN_ARRAY_FREE(&g.found);
    LIMN_ARRAY_FREE(&g.values);
    LIMN_ARRAY_FREE(&g.vertices);
    return ok;
}

limn_vec3 limn_morph_position(const scene_primitive *primitive, uint32_t vertex, const float *weights,
                              limn_vec3 position) {
    const morph_entry *rows = primitive->model->morph_rows.items;
    uint32_t range[2];
    SDL_memcpy(range, (const char *)rows + (primitive->morph_table + vertex) * sizeof(uint32_t), sizeof range);
    for (const morph_entry *entry = rows + range[0]; entry < rows + range[1]; entry++) {
        if (entry->key % 8 == MORPHED_POSITION) {
            position = v3_step(position, entry->delta, weights[entry->key / 8]);
        }
    }
    return position;
}
