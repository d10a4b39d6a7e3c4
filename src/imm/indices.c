// List indices for every primitive. Each is a pattern of six that repeats with a fixed step. A triangle starts with
// the vertex that OpenGL takes a flat value from, since SDL's back ends all take the first.
#include "imm/imm.h"

enum { GROUP = 6, LANES = 8 }; // two spare lanes make a group two vector stores; the next group overwrites them

typedef struct pattern {
    uint32_t first[LANES], step[LANES];
} pattern;

#define EVERY(step)                                                                                                    \
    { step, step, step, step, step, step }
#define CORNER(vertex, role, side) ((vertex) << LIMN_CORNER_BITS | (role) | (side))
// The sides are left and right as seen from each end, so they swap between the two.
#define LINE_CORNERS(start, start_role, end, end_role)                                                                 \
    {                                                                                                                  \
        CORNER(end, end_role, 1), CORNER(start, start_role, 1), CORNER(start, start_role, 0),                          \
            CORNER(end, end_role, 1), CORNER(end, end_role, 0), CORNER(start, start_role, 1)                           \
    }
#define TRIANGLE_PATTERNS(v)                                                                                           \
    [LIMN_TRIANGLES] = {{0, v, 2 * (v), 3 * (v), 4 * (v), 5 * (v)}, EVERY(6 * (v))},                                   \
    [LIMN_TRIANGLE_STRIP] = {{2 * (v), 0, v, 3 * (v), 2 * (v), v}, EVERY(2 * (v))},                                    \
    [LIMN_TRIANGLE_FAN] = {{2 * (v), 0, v, 3 * (v), 0, 2 * (v)}, {2 * (v), 0, 2 * (v), 2 * (v), 0, 2 * (v)}},          \
    [LIMN_QUADS] = {{3 * (v), 0, v, 3 * (v), v, 2 * (v)}, EVERY(4 * (v))},                                             \
    [FLAT_TRIANGLES] = {{2 * (v), 0, v, 5 * (v), 3 * (v), 4 * (v)}, EVERY(6 * (v))}

enum {
    FLAT_TRIANGLES = LIMN_PRIMITIVE_COUNT,
    CLOSING_LINE,
    FLAT_LINES,
    FLAT_LINE_STRIP,
    EXPANDED_QUADS,
    PATTERN_COUNT
};
enum { PULLED_VERTEX = 1 << LIMN_CORNER_BITS };

static const pattern pulled_patterns[PATTERN_COUNT] = {
    TRIANGLE_PATTERNS(PULLED_VERTEX),
    [LIMN_POINTS] = {{LIMN_POINT_BOTTOM, LIMN_POINT_BOTTOM | 1, LIMN_POINT_TOP | 1, LIMN_POINT_BOTTOM,
                      LIMN_POINT_TOP | 1, LIMN_POINT_TOP},
                     EVERY(PULLED_VERTEX)},
    [LIMN_LINES] = {LINE_CORNERS(0, LIMN_LINE_START, 1, LIMN_LINE_END), EVERY(2 * PULLED_VERTEX)},
    [LIMN_LINE_STRIP] = {LINE_CORNERS(0, LIMN_LINE_START, 1, LIMN_LINE_END), EVERY(PULLED_VERTEX)},
    [CLOSING_LINE] = {LINE_CORNERS(0, LIMN_LOOP_START, 0, LIMN_LOOP_END), EVERY(0)},
};

static const pattern user_patterns[PATTERN_COUNT] = {
    TRIANGLE_PATTERNS(1),
    [LIMN_LINES] = {{0, 1, 2, 3, 4, 5}, EVERY(6)},
    [LIMN_LINE_STRIP] = {{0, 1, 1, 2, 2, 3}, EVERY(3)},
    [FLAT_LINES] = {{1, 0, 3, 2, 5, 4}, EVERY(6)},
    [FLAT_LINE_STRIP] = {{1, 0, 2, 1, 3, 2}, EVERY(3)},
    [EXPANDED_QUADS] = {{3, 1, 0, 3, 2, 1}, EVERY(4)},
};

LIMN_INLINE void fill(limn_stream *stream, const pattern *from, uint32_t base, size_t first_group, size_t count) {
    uint32_t group[LANES], step[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        step[lane] = from->step[lane];
        group[lane] = base + from->first[lane] + (uint32_t)first_group * step[lane];
    }
    uint8_t *to = stream->cursor;
    uint8_t *const end = to + count * sizeof(uint32_t);
    stream->cursor = end;
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)to + 2048));
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)to + 2048 + 64));
    for (; to < end; to += GROUP * sizeof(uint32_t)) {
        memcpy(to, group, sizeof group);
        for (size_t lane = 0; lane < LANES; lane++) {
            group[lane] += step[lane];
        }
    }
}

static LIMN_COLD void write_in_pieces(limn_imm_state *imm, const pattern *from, uint32_t base, size_t count,
                                      const char *call) {
    const size_t group_size = GROUP * sizeof(uint32_t);
    for (size_t done = 0; done < count && imm->batch.binding;) {
        const size_t fitting = SDL_min(limn_stream_room(imm->indices) / group_size * GROUP, count - done);
        if (fitting > 0) {
            fill(imm->indices, from, base, done / GROUP, fitting);
            done += fitting;
        } else {
            limn_imm_next_index_chunk(
                imm, SDL_min((count - done) * sizeof(uint32_t) + group_size, LIMN_MAX_STORAGE_SIZE / 2), call);
        }
    }
}

LIMN_INLINE void write_indices(limn_imm_state *imm, const pattern *from, uint32_t base, size_t count,
                               const char *call) {
    if (LIMN_LIKELY(limn_stream_room(imm->indices) >= count * sizeof(uint32_t))) {
        fill(imm->indices, from, base, 0, count);
    } else {
        write_in_pieces(imm, from, base, count, call);
    }
}

static void close_loop(limn_imm_state *imm, uint32_t first, uint32_t count, const char *call) {
    limn_imm_batch *batch = &imm->batch;
    if (batch->binding->pulled) {
        *imm->head.cursor = count;
        imm->head.cursor += batch->stride;
        write_indices(imm, &pulled_patterns[CLOSING_LINE], batch->vertex_count++ * PULLED_VERTEX, GROUP, call);
    } else {
        const pattern line = {{batch->binding->flat ? 0 : count - 1, batch->binding->flat ? count - 1 : 0}, {0}};
        write_indices(imm, &line, first, 2, call);
    }
}

void limn_imm_index_block(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call) {
    // A primitive's elements are (count - shared) >> own_shift, and each has so many indices.
    static const struct {
        uint8_t shared, own_shift, pulled_indices, user_indices;
    } shapes[LIMN_PRIMITIVE_COUNT] = {
        [LIMN_POINTS] = {0, 0, 6, 1},       [LIMN_LINES] = {0, 1, 6, 2},     [LIMN_LINE_STRIP] = {1, 0, 6, 2},
        [LIMN_LINE_LOOP] = {1, 0, 6, 2},    [LIMN_TRIANGLES] = {0, 0, 1, 1}, [LIMN_TRIANGLE_STRIP] = {2, 0, 3, 3},
        [LIMN_TRIANGLE_FAN] = {2, 0, 3, 3}, [LIMN_QUADS] = {0, 2, 6, 6},
    };
    limn_imm_batch *batch = &imm->batch;
    const limn_imm_binding *binding = batch->binding;
    const uint32_t first = batch->vertex_count;
    batch->vertex_count += count;
    if (count <= shapes[primitive].shared) {
        return;
    }
    size_t index = primitive == LIMN_LINE_LOOP ? LIMN_LINE_STRIP : primitive;
    if (LIMN_UNLIKELY(binding->flat)) {
        const bool native = !binding->pulled;
        index = index == LIMN_TRIANGLES              ? FLAT_TRIANGLES
                : native && index == LIMN_LINES      ? FLAT_LINES
                : native && index == LIMN_LINE_STRIP ? FLAT_LINE_STRIP
                                                     : index;
    }
    // A plain list is the one primitive that an indexed batch is not ready for.
    if (imm->head.ready >> primitive & 1) {
        batch->list_run = 0;
    }
    const size_t elements = (count - shapes[primitive].shared) >> shapes[primitive].own_shift;
    write_indices(imm, binding->pulled ? &pulled_patterns[index] : &user_patterns[index],
                  binding->pulled ? first * PULLED_VERTEX : first,
                  elements * (binding->pulled ? shapes[primitive].pulled_indices : shapes[primitive].user_indices),
                  call);
    if (primitive == LIMN_LINE_LOOP && batch->binding) {
        close_loop(imm, first, count, call);
    }
}

void limn_imm_index_quads(limn_imm_state *imm, uint32_t count, const char *call) {
    const uint32_t first = imm->batch.vertex_count;
    imm->batch.vertex_count += 4 * count;
    write_indices(imm, &user_patterns[EXPANDED_QUADS], first, (size_t)count * GROUP, call);
}
