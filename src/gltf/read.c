// Converts accessors of every layout. One inline loop is specialised for each component type and width.
#include "gltf/read.h"

#include <math.h>

typedef struct run {
    const uint8_t *source;
    size_t source_stride;
    uint8_t *out;
    size_t stride;
    size_t count;
} run;

typedef enum scaling { INTEGERS, FLOATS, NORMALIZED } scaling;

LIMN_INLINE uint32_t convert(const uint8_t *element, size_t index, limn_gltf_component component, scaling to) {
    const uint32_t size = gltf_component_size(component);
    uint32_t bits = gltf_unsigned_at(element, size, index);
    float value;
    if (component == LIMN_GLTF_F32) {
        memcpy(&value, &bits, sizeof value);
        return to != INTEGERS ? bits : value >= 4294967296.0f ? UINT32_MAX : value > 0 ? (uint32_t)value : 0;
    }
    const bool is_signed = !gltf_is_unsigned(component);
    const uint32_t largest = UINT32_MAX >> (32 - 8 * size + is_signed);
    if (is_signed) {
        bits = (bits ^ (largest + 1)) - (largest + 1);
    }
    if (to == INTEGERS) {
        return bits;
    }
    // Two codes stand for -1.
    const int32_t small = is_signed && to == NORMALIZED ? SDL_max((int32_t)bits, -(int32_t)largest) : (int32_t)bits;
    value = size == 4 ? (float)bits : (float)small;
    value = to == NORMALIZED ? value / (float)largest : value;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

LIMN_INLINE void convert_elements(run at, uint32_t width, limn_gltf_component component, scaling to) {
    const bool unchanged = component == (to == INTEGERS ? LIMN_GLTF_U32 : LIMN_GLTF_F32);
    for (size_t i = 0; i < at.count; i++, at.source += at.source_stride, at.out += at.stride) {
        if (unchanged) {
            memcpy(at.out, at.source, 4 * (size_t)width);
            continue;
        }
        uint32_t values[4];
        for (uint32_t k = 0; k < width; k++) {
            values[k] = convert(at.source, k, component, to);
        }
        for (uint32_t k = 0; k < width; k++) {
            memcpy(at.out + 4 * (size_t)k, &values[k], 4);
        }
    }
}

LIMN_INLINE void convert_by_width(const run *at, uint32_t width, limn_gltf_component component, scaling to) {
    const size_t size = gltf_component_size(component);
    if (at->source_stride == width * size && at->stride == 4 * (size_t)width) {
        // With no gaps on either side it is one row of scalars, which compilers vectorise.
        convert_elements((run){at->source, size, at->out, 4, at->count * width}, 1, component, to);
    } else if (width == 3) {
        convert_elements(*at, 3, component, to);
    } else if (width == 2) {
        convert_elements(*at, 2, component, to);
    } else if (width == 4) {
        convert_elements(*at, 4, component, to);
    } else {
        convert_elements(*at, 1, component, to);
    }
}

LIMN_INLINE void convert_by_scaling(const run *at, uint32_t width, limn_gltf_component component, scaling to) {
    if (to == INTEGERS) {
        convert_by_width(at, width, component, INTEGERS);
    } else if (to == FLOATS || component == LIMN_GLTF_F32) {
        convert_by_width(at, width, component, FLOATS);
    } else {
        convert_by_width(at, width, component, NORMALIZED);
    }
}

static void convert_vectors(const run *at, uint32_t width, limn_gltf_component component, scaling to) {
    switch (component) {
    case LIMN_GLTF_I8:
        convert_by_scaling(at, width, LIMN_GLTF_I8, to);
        break;
    case LIMN_GLTF_U8:
        convert_by_scaling(at, width, LIMN_GLTF_U8, to);
        break;
    case LIMN_GLTF_I16:
        convert_by_scaling(at, width, LIMN_GLTF_I16, to);
        break;
    case LIMN_GLTF_U16:
        convert_by_scaling(at, width, LIMN_GLTF_U16, to);
        break;
    case LIMN_GLTF_U32:
        convert_by_scaling(at, width, LIMN_GLTF_U32, to);
        break;
    case LIMN_GLTF_F32:
        convert_by_scaling(at, width, LIMN_GLTF_F32, to);
        break;
    }
}

static void convert_run(const limn_gltf_accessor *accessor, run at, uint32_t width, scaling to) {
    const uint32_t columns = gltf_column_count(accessor), rows = columns == 1 ? accessor->width : columns;
    for (uint32_t done = 0; done < width; done += rows) {
        if (done) {
            at.source += gltf_element_size(accessor) / columns;
            at.out += 4 * (size_t)rows;
        }
        convert_vectors(&at, SDL_min(rows, width - done), accessor->component, to);
    }
}

static uint32_t first_sparse_from(const limn_gltf_sparse *sparse, uint32_t element) {
    uint32_t low = 0, high = sparse->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (gltf_sparse_index(sparse, middle) < element) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void limn_gltf_read_range(const limn_gltf_accessor *accessor, uint32_t first, uint32_t count, gltf_reading reading,
                          uint32_t width, void *out, size_t stride) {
    static const uint8_t zeros[64];
    const scaling to = reading == GLTF_AS_INTEGERS ? INTEGERS : accessor->normalized ? NORMALIZED : FLOATS;
    width = SDL_min(width, accessor->width);
    const uint8_t *source = accessor->data ? accessor->data + (size_t)first * accessor->stride : zeros;
    convert_run(accessor, (run){source, accessor->data ? accessor->stride : 0, out, stride, count}, width, to);

    const limn_gltf_sparse *sparse = accessor->sparse;
    if (!sparse) {
        return;
    }
    const size_t size = gltf_element_size(accessor);
    const uint32_t end = first_sparse_from(sparse, first + count);
    for (uint32_t i = first_sparse_from(sparse, first), length; i < end; i += length) {
        const uint32_t element = gltf_sparse_index(sparse, i);
        for (length = 1; i + length < end && gltf_sparse_index(sparse, i + length) == element + length;) {
            length++;
        }
        uint8_t *place = (uint8_t *)out + (element - first) * stride;
        convert_run(accessor, (run){sparse->values + i * size, size, place, stride, length}, width, to);
    }
}

typedef struct ranges {
    gltf_range_task task;
    void *user;
    uint32_t count, step;
} ranges;

static bool run_range(void *user, size_t index) {
    const ranges *job = user;
    const uint32_t first = (uint32_t)index * job->step;
    job->task(job->user, first, SDL_min(job->step, job->count - first), (uint32_t)index);
    return true;
}

uint32_t limn_gltf_for_ranges(uint32_t count, size_t item_size, gltf_range_task task, void *user) {
    if ((uint64_t)count * item_size <= GLTF_TASK_BYTES) {
        task(user, 0, count, 0);
        return 1;
    }
    // Threads that first touch the same large page would each clear one, so big jobs get long ranges.
    const uint32_t shortest = (uint32_t)(GLTF_TASK_BYTES / 2 / item_size) + 1;
    const uint32_t most_parts = SDL_min(2 * limn_parallel_width(), (uint32_t)GLTF_MOST_PARTS);
    ranges job = {task, user, count, SDL_max(shortest, count / most_parts + 1)};
    const uint32_t parts = (count - 1) / job.step + 1;
    limn_parallel_for(parts, run_range, &job);
    return parts;
}

typedef struct whole_read {
    const limn_gltf_accessor *accessor;
    gltf_reading reading;
    uint8_t *out;
    size_t stride;
} whole_read;

static void read_part(void *user, uint32_t first, uint32_t count, uint32_t part) {
    (void)part;
    const whole_read *job = user;
    limn_gltf_read_range(job->accessor, first, count, job->reading, job->accessor->width,
                         job->out + first * job->stride, job->stride);
}

static void read_whole(const limn_gltf_accessor *accessor, gltf_reading reading, void *out, size_t stride) {
    const size_t size = 4 * (size_t)accessor->width;
    whole_read job = {accessor, reading, out, stride ? stride : size};
    limn_prefer_large_pages(out, (accessor->count - 1) * job.stride + size);
    limn_gltf_for_ranges(accessor->count, size, read_part, &job);
}

void limn_gltf_read_floats(const limn_gltf_accessor *accessor, void *out, size_t stride) {
    read_whole(accessor, GLTF_AS_FLOATS, out, stride);
}

void limn_gltf_read_integers(const limn_gltf_accessor *accessor, void *out, size_t stride) {
    read_whole(accessor, GLTF_AS_INTEGERS, out, stride);
}

const limn_gltf_accessor *limn_gltf_find(const limn_gltf *model, const limn_gltf_attributes *attributes,
                                         limn_gltf_semantic semantic, uint32_t set) {
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (attributes->items[i].semantic == semantic && attributes->items[i].set == set) {
            return &model->accessors[attributes->items[i].accessor];
        }
    }
    return NULL;
}

typedef struct measurement {
    const limn_gltf_accessor *accessor;
    float min[GLTF_MOST_PARTS][3], max[GLTF_MOST_PARTS][3];
} measurement;

static void measure(void *user, uint32_t first, uint32_t count, uint32_t part) {
    // Sixteen points side by side, so that each lane always sees the same axis and the loop is plain vector work.
    enum { POINTS = 16, LANES = 3 * POINTS };
    measurement *job = user;
    float points[GLTF_BATCH + POINTS][3], min[LANES], max[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        min[lane] = INFINITY;
        max[lane] = -INFINITY;
    }
    if (job->accessor->width < 3) {
        memset(points, 0, sizeof points);
    }
    for (uint32_t done = 0, size; done < count; done += size) {
        size = SDL_min(count - done, (uint32_t)GLTF_BATCH);
        limn_gltf_read_range(job->accessor, first + done, size, GLTF_AS_FLOATS, 3, points, sizeof *points);
        for (uint32_t i = size; i % POINTS; i++) {
            memcpy(points[i], points[0], sizeof *points);
        }
        for (uint32_t i = 0; i < size; i += POINTS) {
            float values[LANES];
            memcpy(values, &points[i], sizeof values);
            for (uint32_t lane = 0; lane < LANES; lane++) {
                min[lane] = SDL_min(values[lane], min[lane]);
                max[lane] = SDL_max(values[lane], max[lane]);
            }
        }
    }
    for (uint32_t lane = 3; lane < LANES; lane++) {
        min[lane % 3] = SDL_min(min[lane], min[lane % 3]);
        max[lane % 3] = SDL_max(max[lane], max[lane % 3]);
    }
    memcpy(job->min[part], min, sizeof *job->min);
    memcpy(job->max[part], max, sizeof *job->max);
}

limn_gltf_box limn_gltf_accessor_bounds(const limn_gltf_accessor *accessor) {
    measurement job;
    job.accessor = accessor;
    const uint32_t parts = limn_gltf_for_ranges(accessor->count, sizeof(limn_vec3), measure, &job);
    float *min = job.min[0], *max = job.max[0];
    for (uint32_t i = 3; i < 3 * parts; i++) {
        min[i % 3] = SDL_min(job.min[i / 3][i % 3], min[i % 3]);
        max[i % 3] = SDL_max(job.max[i / 3][i % 3], max[i % 3]);
    }
    return (limn_gltf_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}
