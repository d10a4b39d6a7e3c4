// Converts a primitive to the caller's vertices and indices. Each is put together in a tile that stays in the
// cache, and copied out from there, so the output is only ever written forwards.
#include "gltf/read.h"

enum { TILE_SIZE = 4 * LIMN_GLTF_MAX_VERTEX_SIZE };

static const struct {
    uint8_t size;
    bool integer;
    float least, scale; // of a normalised format
    uint32_t one;
    limn_gltf_component same; // the component type whose bytes it takes as they are
} formats[] = {
    [LIMN_GLTF_AS_F32] = {4, false, 0, 0, 0x3F800000, LIMN_GLTF_F32},
    [LIMN_GLTF_AS_U32] = {4, true, 0, 0, 1, LIMN_GLTF_U32},
    [LIMN_GLTF_AS_U16] = {2, true, 0, 0, 1, LIMN_GLTF_U16},
    [LIMN_GLTF_AS_U8] = {1, true, 0, 0, 1, LIMN_GLTF_U8},
    [LIMN_GLTF_AS_UNORM16] = {2, false, 0, 65535, 65535, LIMN_GLTF_U16},
    [LIMN_GLTF_AS_UNORM8] = {1, false, 0, 255, 255, LIMN_GLTF_U8},
    [LIMN_GLTF_AS_SNORM16] = {2, false, -1, 32767, 32767, LIMN_GLTF_I16},
    [LIMN_GLTF_AS_SNORM8] = {1, false, -1, 127, 127, LIMN_GLTF_I8},
};

typedef struct fill_job {
    const limn_gltf_fill_desc *desc;
    const limn_gltf_primitive *primitive;
    const limn_gltf_accessor *indices; // or NULL
    const limn_gltf_accessor *sources[LIMN_GLTF_MAX_FIELDS];
} fill_job;

LIMN_INLINE void scatter(const uint32_t *values, uint32_t count, uint32_t width, uint8_t *out, size_t stride,
                         size_t size) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width; k++) {
            memcpy(out + i * stride + k * size, &values[i * width + k], size);
        }
    }
}

// For the formats of fewer than 32 bits.
static void write_narrow(const limn_gltf_field *field, const limn_gltf_accessor *source, uint32_t first, uint32_t count,
                         uint8_t *out, size_t stride) {
    uint32_t values[4 * GLTF_BATCH];
    const uint32_t width = SDL_min(field->width, source->width), size = formats[field->format].size;
    const bool integer = formats[field->format].integer;
    const bool same = source->component == formats[field->format].same && (integer || source->normalized);
    limn_gltf_read_range(source, first, count, integer || same ? GLTF_AS_INTEGERS : GLTF_AS_FLOATS, width, values,
                         width * sizeof *values);
    if (integer && !same) {
        const uint32_t most = UINT32_MAX >> (32 - 8 * size);
        for (uint32_t i = 0; i < count * width; i++) {
            values[i] = SDL_min(values[i], most);
        }
    } else if (!same) {
        const float least = formats[field->format].least, scale = formats[field->format].scale;
        for (uint32_t i = 0; i < count * width; i++) {
            float value;
            memcpy(&value, &values[i], sizeof value);
            value = SDL_max(value, least);
            value = SDL_min(value, 1.0f) * scale;
            values[i] = (uint32_t)(int32_t)(value + (value < 0 ? -0.5f : 0.5f));
        }
    }
    if (size == 2) {
        scatter(values, count, width, out, stride, 2);
    } else {
        scatter(values, count, width, out, stride, 1);
    }
}

static void fill_vertices(void *user, uint32_t first, uint32_t count, uint32_t part) {
    (void)part;
    const fill_job *job = user;
    const limn_gltf_fill_desc *desc = job->desc;
    const size_t stride = desc->vertex_size;
    const uint32_t most = SDL_min(count, SDL_min(TILE_SIZE / desc->vertex_size, (uint32_t)GLTF_BATCH));
    uint8_t tile[TILE_SIZE];
    memset(tile, 0, most * stride);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const limn_gltf_field *field = &desc->fields[i];
        const size_t size = formats[field->format].size;
        if (field->width == 4 && (field->semantic == LIMN_GLTF_COLOR || field->semantic == LIMN_GLTF_TANGENT)) {
            for (size_t k = 0; k < most; k++) {
                memcpy(tile + k * stride + field->offset + 3 * size, &formats[field->format].one, size);
            }
        }
    }
    for (uint32_t done = 0, length; done < count; done += length) {
        length = SDL_min(count - done, most);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            const limn_gltf_field *field = &desc->fields[i];
            if (job->sources[i] && formats[field->format].size == 4) {
                limn_gltf_read_range(job->sources[i], first + done, length,
                                     formats[field->format].integer ? GLTF_AS_INTEGERS : GLTF_AS_FLOATS, field->width,
                                     tile + field->offset, stride);
            } else if (job->sources[i]) {
                write_narrow(field, job->sources[i], first + done, length, tile + field->offset, stride);
            }
        }
        memcpy((uint8_t *)desc->vertices + (first + done) * stride, tile, length * stride);
    }
}

// The vertices that the file lists from position `first`.
static void read_listed(const fill_job *job, uint32_t first, uint32_t count, uint32_t *listed) {
    if (job->indices) {
        limn_gltf_read_range(job->indices, first, count, GLTF_AS_INTEGERS, 1, listed, sizeof *listed);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = first + i;
    }
}

// How many list indices each step along the file's own makes.
static uint32_t indices_per_step(limn_gltf_mode mode) {
    return mode > LIMN_GLTF_TRIANGLES ? 3 : mode == LIMN_GLTF_LINE_LOOP || mode == LIMN_GLTF_LINE_STRIP ? 2 : 1;
}

static void unroll(const fill_job *job, uint32_t first, uint32_t count, uint32_t *list) {
    const limn_gltf_mode mode = job->primitive->mode;
    const uint32_t corners = indices_per_step(mode);
    const bool closes = mode == LIMN_GLTF_LINE_LOOP && first + count == job->primitive->index_count / 2;
    uint32_t listed[GLTF_BATCH + 2], start;
    read_listed(job, 0, 1, &start);
    listed[count] = start;
    read_listed(job, first, count + corners - 1 - closes, listed);
    for (uint32_t i = 0; i < count; i++, list += corners) {
        if (corners == 2) {
            list[0] = listed[i];
            list[1] = listed[i + 1];
        } else if (mode == LIMN_GLTF_TRIANGLE_STRIP) {
            const uint32_t odd = (first + i) % 2;
            list[0] = listed[i];
            list[1] = listed[i + 1 + odd];
            list[2] = listed[i + 2 - odd];
        } else {
            list[0] = listed[i + 1];
            list[1] = listed[i + 2];
            list[2] = start;
        }
    }
}

LIMN_INLINE void write_indices(const uint32_t *list, uint32_t count, uint32_t base, uint8_t *out, size_t size) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = list[i] + base;
        const uint16_t narrow = (uint16_t)index;
        memcpy(out + i * size, size == 2 ? (const void *)&narrow : &index, size);
    }
}

static void fill_indices(void *user, uint32_t first, uint32_t count, uint32_t part) {
    (void)part;
    const fill_job *job = user;
    const limn_gltf_fill_desc *desc = job->desc;
    const uint32_t per_step = indices_per_step(job->primitive->mode);
    const size_t size = desc->index_size == 2 ? 2 : 4;
    uint8_t *out = (uint8_t *)desc->indices + (size_t)first * per_step * size;
    if (per_step == 1 && size == 4 && desc->base_vertex == 0 && job->indices && !job->indices->sparse) {
        limn_gltf_read_range(job->indices, first, count, GLTF_AS_INTEGERS, 1, out, size);
        return;
    }
    for (uint32_t done = 0, length; done < count; done += length, out += (size_t)length * per_step * size) {
        uint32_t list[3 * GLTF_BATCH];
        length = SDL_min(count - done, (uint32_t)GLTF_BATCH);
        if (per_step == 1) {
            read_listed(job, first + done, length, list);
        } else {
            unroll(job, first + done, length, list);
        }
        if (size == 2) {
            write_indices(list, length * per_step, desc->base_vertex, out, 2);
        } else {
            write_indices(list, length * per_step, desc->base_vertex, out, 4);
        }
    }
}

static const limn_gltf_accessor *find_source(const limn_gltf *model, const limn_gltf_attributes *attributes,
                                             const limn_gltf_field *field) {
    if (field->semantic != LIMN_GLTF_CUSTOM) {
        return limn_gltf_find(model, attributes, field->semantic, field->set);
    }
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (strcmp(attributes->items[i].name, field->name) == 0) {
            return &model->accessors[attributes->items[i].accessor];
        }
    }
    return NULL;
}

static bool check_field(const limn_gltf_field *field, uint32_t vertex_size) {
    if ((uint32_t)field->format >= SDL_arraysize(formats)) {
        return SDL_SetError("format is %d, which is no limn_gltf_format", (int)field->format);
    }
    if (field->width < 1 || field->width > 4) {
        return SDL_SetError("width is %" SDL_PRIu32 ", not 1 to 4", field->width);
    }
    if (field->semantic == LIMN_GLTF_CUSTOM && !field->name) {
        return SDL_SetError("name is NULL, but the semantic is LIMN_GLTF_CUSTOM");
    }
    return gltf_fits(field->offset, (uint64_t)field->width * formats[field->format].size, vertex_size) ||
           SDL_SetError("offset is %" SDL_PRIu32 ", so the field runs past the vertex_size of %" SDL_PRIu32,
                        field->offset, vertex_size);
}

static bool plan_vertices(const limn_gltf *model, fill_job *job) {
    const limn_gltf_fill_desc *desc = job->desc;
    if (desc->vertex_size < 1 || desc->vertex_size > LIMN_GLTF_MAX_VERTEX_SIZE) {
        return SDL_SetError("limn_gltf_fill_desc.vertex_size is %" SDL_PRIu32 ", not 1 to %d", desc->vertex_size,
                            LIMN_GLTF_MAX_VERTEX_SIZE);
    }
    if (!desc->fields || desc->field_count < 1 || desc->field_count > LIMN_GLTF_MAX_FIELDS) {
        return SDL_SetError("limn_gltf_fill_desc.fields and field_count must give 1 to %d fields",
                            LIMN_GLTF_MAX_FIELDS);
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (!check_field(&desc->fields[i], desc->vertex_size)) {
            return limn_gltf_fail_within("limn_gltf_fill_desc.fields[%" SDL_PRIu32 "]", i);
        }
        job->sources[i] = find_source(model, &job->primitive->attributes, &desc->fields[i]);
    }
    return true;
}

static bool check_index_size(const limn_gltf_primitive *primitive, const limn_gltf_fill_desc *desc) {
    if (desc->index_size != 0 && desc->index_size != 2 && desc->index_size != 4) {
        return SDL_SetError("limn_gltf_fill_desc.index_size is %" SDL_PRIu32 ", not 2 or 4", desc->index_size);
    }
    const uint32_t bits = desc->index_size == 2 ? 16 : 32;
    return gltf_fits(desc->base_vertex, primitive->vertex_count, (uint64_t)1 << bits) ||
           SDL_SetError("limn_gltf_fill_desc.index_size: %" SDL_PRIu32 " vertices from base_vertex %" SDL_PRIu32
                        " do not fit indices of %" SDL_PRIu32 " bits",
                        primitive->vertex_count, desc->base_vertex, bits);
}

bool limn_gltf_fill(const limn_gltf *model, const limn_gltf_primitive *primitive, const limn_gltf_fill_desc *desc) {
    if (!model || !primitive || !desc) {
        return SDL_InvalidParamError(!model ? "model" : !primitive ? "primitive" : "desc");
    }
    fill_job job;
    job.desc = desc;
    job.primitive = primitive;
    job.indices = primitive->indices == LIMN_GLTF_NONE ? NULL : &model->accessors[primitive->indices];
    if ((desc->vertices && !plan_vertices(model, &job)) || (desc->indices && !check_index_size(primitive, desc))) {
        return false;
    }
    if (desc->vertices) {
        limn_prefer_large_pages(desc->vertices, (size_t)primitive->vertex_count * desc->vertex_size);
        limn_gltf_for_ranges(primitive->vertex_count, desc->vertex_size, fill_vertices, &job);
    }
    if (desc->indices) {
        const size_t size = desc->index_size == 2 ? 2 : 4;
        const uint32_t per_step = indices_per_step(primitive->mode);
        limn_prefer_large_pages(desc->indices, primitive->index_count * size);
        limn_gltf_for_ranges(primitive->index_count / per_step, per_step * size, fill_indices, &job);
    }
    return true;
}
