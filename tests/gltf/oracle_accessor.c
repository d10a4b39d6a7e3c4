// An accessor reader written straight from the specification, one component at a time.
#include "oracle.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <string.h>

static const struct {
    uint32_t code, size;
    double largest;
} components[] = {{5120, 1, 127},   {5121, 1, 255},          {5122, 2, 32767},
                  {5123, 2, 65535}, {5125, 4, 4294967295.0}, {5126, 4, 0}};

static const struct {
    const char *name;
    uint32_t rows, columns;
} shapes[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
              {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};

enum { FLOAT_TYPE = 5 };

typedef struct recipe {
    const uint8_t *buffer;
    size_t size;
    uint32_t type, shape, count, offset, stride, width, column_size, element_size;
    uint32_t sparse_count, index_type, index_offset, value_offset;
    uint32_t gap, format, field_width;
    bool normalized, has_view;
} recipe;

static recipe read_recipe(const uint8_t *bytes, size_t size) {
    recipe r = {.buffer = bytes + ACCESSOR_RECIPE_SIZE,
                .size = size - ACCESSOR_RECIPE_SIZE,
                .type = bytes[0] % 6,
                .shape = bytes[1] % 7,
                .count = 1 + bytes[2] + 256 * (bytes[3] % 3),
                .offset = bytes[4],
                .sparse_count = bytes[6] % 2 ? bytes[7] % 32 : 0,
                .index_type = (uint32_t[]){1, 3, 4}[bytes[8] % 3],
                .index_offset = bytes[9],
                .value_offset = bytes[10],
                .gap = bytes[11] % 2 * (bytes[11] % 7),
                .format = bytes[12] % 8,
                .field_width = 1 + bytes[13] % 4,
                .normalized = bytes[14] % 2,
                .has_view = bytes[15] % 8 != 0};
    r.width = shapes[r.shape].rows * shapes[r.shape].columns;
    r.column_size = shapes[r.shape].rows * components[r.type].size;
    while (shapes[r.shape].columns > 1 && r.column_size % 4) {
        r.column_size++;
    }
    r.element_size = r.column_size * shapes[r.shape].columns;
    r.stride = bytes[5] % 2 ? r.element_size + bytes[5] % 9 : 0;
    return r;
}

static double value_at(const uint8_t *bytes, uint32_t type) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } as = {.u32 = 0};
    memcpy(&as, bytes, components[type].size);
    return (double[]){as.i8, as.u8, as.i16, as.u16, as.u32, as.f32}[type];
}

static double sparse_index(const recipe *r, uint32_t position) {
    return value_at(r->buffer + r->index_offset + position * components[r->index_type].size, r->index_type);
}

static bool fits(const recipe *r) {
    const uint32_t stride = r->stride ? r->stride : r->element_size;
    if (r->has_view && r->offset + (r->count - 1) * stride + r->element_size > r->size) {
        return false;
    }
    if (r->sparse_count && (r->index_offset + r->sparse_count * components[r->index_type].size > r->size ||
                            r->value_offset + r->sparse_count * r->element_size > r->size)) {
        return false;
    }
    for (uint32_t i = 0; i < r->sparse_count; i++) {
        if (sparse_index(r, i) >= r->count || (i && sparse_index(r, i) <= sparse_index(r, i - 1))) {
            return false;
        }
    }
    return true;
}

static double stored_value(const recipe *r, uint32_t element, uint32_t component) {
    const uint8_t *bytes =
        r->has_view ? r->buffer + r->offset + element * (r->stride ? r->stride : r->element_size) : NULL;
    for (uint32_t i = 0; i < r->sparse_count; i++) {
        bytes = sparse_index(r, i) == element ? r->buffer + r->value_offset + i * r->element_size : bytes;
    }
    const uint32_t rows = shapes[r->shape].rows;
    return bytes ? value_at(bytes + component / rows * r->column_size + component % rows * components[r->type].size,
                            r->type)
                 : 0;
}

static float as_float(const recipe *r, double value) {
    return r->normalized && r->type != FLOAT_TYPE ? fmaxf((float)value / (float)components[r->type].largest, -1)
                                                  : (float)value;
}

static uint32_t as_integer(const recipe *r, double value) {
    return (uint32_t)(int64_t)(r->type == FLOAT_TYPE ? fmin(value > 0 ? value : 0, UINT32_MAX) : value);
}

static bool same_float(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

static void check_readers(const recipe *r, const limn_gltf_accessor *accessor) {
    const size_t stride = 4 * r->width + r->gap, size = (r->count - 1) * stride + 4 * r->width;
    uint8_t *floats = SDL_malloc(size), *integers = SDL_malloc(size);
    REQUIRE(floats && integers);
    memset(floats, 0xAB, size);
    limn_gltf_read_floats(accessor, floats, r->gap ? stride : 0);
    limn_gltf_read_integers(accessor, integers, stride);
    float min[3] = {INFINITY, INFINITY, INFINITY}, max[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < r->count; i++) {
        for (uint32_t k = 0; k < SDL_max(r->width, 3); k++) {
            const double value = k < r->width ? stored_value(r, i, k) : 0;
            const float expected = as_float(r, value);
            if (k < r->width) {
                REQUIRE(same_float((float)value_at(floats + i * stride + 4 * k, FLOAT_TYPE), expected));
                REQUIRE(value_at(integers + i * stride + 4 * k, 4) == as_integer(r, value));
            }
            if (k < 3 && !isnan(expected)) {
                min[k] = fminf(min[k], expected);
                max[k] = fmaxf(max[k], expected);
            }
        }
        REQUIRE(!r->gap || !i || floats[i * stride - 1] == 0xAB);
    }
    const limn_gltf_box box = limn_gltf_accessor_bounds(accessor);
    REQUIRE(box.min.x == min[0] && box.min.y == min[1] && box.min.z == min[2]);
    REQUIRE(box.max.x == max[0] && box.max.y == max[1] && box.max.z == max[2]);
    SDL_free(floats);
    SDL_free(integers);
}

static void check_fill(const recipe *r, const limn_gltf *model) {
    const uint32_t type = (uint32_t[]){5, 4, 3, 1, 3, 1, 2, 0}[r->format], size = components[type].size;
    const limn_gltf_field field = {LIMN_GLTF_CUSTOM, r->gap, r->field_width, (limn_gltf_format)r->format, 0, "_X"};
    const uint32_t vertex_size = r->gap + r->field_width * size;
    uint8_t *vertices = SDL_malloc((size_t)r->count * vertex_size);
    REQUIRE(vertices &&
            limn_gltf_fill(model, model->meshes[0].primitives,
                           &(limn_gltf_fill_desc){
                               .vertices = vertices, .vertex_size = vertex_size, .fields = &field, .field_count = 1}));
    for (uint32_t i = 0; i < r->count; i++) {
        REQUIRE(!r->gap || vertices[i * vertex_size] == 0);
        for (uint32_t k = 0; k < r->field_width; k++) {
            const double value = k < r->width ? stored_value(r, i, k) : 0, largest = components[type].largest;
            const double got = value_at(vertices + i * vertex_size + r->gap + k * size, type);
            if (field.format == LIMN_GLTF_AS_F32) {
                REQUIRE(same_float((float)got, as_float(r, value)));
            } else if (field.format <= LIMN_GLTF_AS_U8) {
                REQUIRE(got == fmin(as_integer(r, value), largest));
            } else if (!isnan(value)) {
                const double least = field.format >= LIMN_GLTF_AS_SNORM16 ? -1 : 0;
                REQUIRE(fabs(fmax(got, -largest) - fmin(fmax(as_float(r, value), least), 1) * largest) <= 0.505);
            }
        }
    }
    SDL_free(vertices);
}

bool try_accessor(const uint8_t *bytes, size_t size) {
    if (size < ACCESSOR_RECIPE_SIZE) {
        return false;
    }
    const recipe r = read_recipe(bytes, size);
    char sparse[256] = "", json[1024];
    if (r.sparse_count) {
        SDL_snprintf(sparse, sizeof sparse,
                     ",\"sparse\":{\"count\":%u,\"indices\":{\"bufferView\":0,\"byteOffset\":%u,\"componentType\":%u},"
                     "\"values\":{\"bufferView\":0,\"byteOffset\":%u}}",
                     r.sparse_count, r.index_offset, components[r.index_type].code, r.value_offset);
    }
    SDL_snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":%u}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u,\"byteStride\":%u}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"_X\":0}}]}],"
        "\"accessors\":[{%s\"byteOffset\":%u,\"componentType\":%u,\"type\":\"%s\",\"count\":%u,\"normalized\":%s%s}]}",
        (unsigned)r.size, (unsigned)r.size, r.stride, r.has_view ? "\"bufferView\":0," : "", r.offset,
        components[r.type].code, shapes[r.shape].name, r.count, r.normalized ? "true" : "false", sparse);
    size_t glb_size;
    uint8_t *glb = pack_glb(json, r.buffer, r.size, &glb_size);
    limn_gltf *model = limn_load_gltf_memory(glb, glb_size, NULL);
    const bool loaded = model != NULL;
    REQUIRE(loaded == fits(&r));
    if (loaded) {
        check_readers(&r, model->accessors);
        check_fill(&r, model);
    }
    limn_free_gltf(model);
    SDL_free(glb);
    return loaded;
}
