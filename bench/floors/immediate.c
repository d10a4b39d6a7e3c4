#include "floors.h"

#include "floor_shaders.h"
#include "immediate_input.h"

#include <string.h>

static const bench_tolerance same_triangles = {.levels = 2, .share = 0.01};

static uint32_t fill_triangles(void *records, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate input = *(const bench_immediate *)user;
    bench_dot *out = records;
    for (uint32_t i = 0; i < input.count; i++) {
        const bench_triangle t = input.triangles[i];
        *out++ = (bench_dot){t.x, t.y, t.colors[0]};
        *out++ = (bench_dot){t.x + BENCH_TRIANGLE_SIZE, t.y, t.colors[1]};
        *out++ = (bench_dot){t.x, t.y + BENCH_TRIANGLE_SIZE, t.colors[2]};
    }
    return input.count * 3;
}

static uint32_t fill_quads(void *records, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate input = *(const bench_immediate *)user;
    bench_dot *out = records;
    for (uint32_t i = 0; i < input.count; i++) {
        const bench_quad q = input.quads[i];
        const float right = q.x + BENCH_QUAD_SIZE, bottom = q.y + BENCH_QUAD_SIZE;
        *out++ = (bench_dot){q.x, q.y, q.color};
        *out++ = (bench_dot){right, q.y, q.color};
        *out++ = (bench_dot){right, bottom, q.color};
        *out++ = (bench_dot){q.x, q.y, q.color};
        *out++ = (bench_dot){right, bottom, q.color};
        *out++ = (bench_dot){q.x, bottom, q.color};
    }
    return input.count * 6;
}

static bool time_vertices(bench *b, bench_immediate *input, bench_fill fill, size_t vertices_each) {
    return bench_time_floor(b, &(bench_floor){&bench_shader_vertices_vert, &bench_shader_color_frag, fill, input,
                                              .size = input->count * vertices_each * sizeof(bench_dot),
                                              .tolerance = same_triangles});
}

bool bench_floor_tris(bench *b) {
    bench_immediate input;
    return bench_make_triangles(b, &input) && time_vertices(b, &input, fill_triangles, 3);
}

bool bench_floor_blocks(bench *b) {
    bench_immediate input;
    return bench_make_quads(b, &input) && time_vertices(b, &input, fill_quads, 6);
}

static uint32_t count_strip_quads(uint32_t strips) {
    static const uint32_t before[BENCH_STRIP_KINDS + 1] = {0, 7, 15, 18, 21};
    return strips / BENCH_STRIP_KINDS * before[BENCH_STRIP_KINDS] + before[strips % BENCH_STRIP_KINDS];
}

static uint32_t fill_strips(void *records, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate *input = user;
    memcpy(records, input->strips, input->count * sizeof(bench_strip));
    return count_strip_quads(input->count);
}

bool bench_floor_strips(bench *b) {
    bench_immediate input;
    return bench_make_strips(b, &input) &&
           bench_time_floor(b, &(bench_floor){&bench_shader_strips_vert, &bench_shader_color_frag, fill_strips, &input,
                                              .size = input.count * sizeof(bench_strip),
                                              .max_quads = count_strip_quads(input.count),
                                              .tolerance = {.levels = 2, .share = 0.1}});
}
