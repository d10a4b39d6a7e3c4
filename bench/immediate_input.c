#include "immediate_input.h"

#include <math.h>

enum { STRIP_RADIUS = 5 };

static limn_vec2 random_place(Uint64 *seed, float margin) {
    float x = SDL_randf_r(seed), y = SDL_randf_r(seed);
    return (limn_vec2){margin + x * (BENCH_WIDTH - 2 * margin), margin + y * (BENCH_HEIGHT - 2 * margin)};
}

static limn_color random_color(Uint64 *seed) {
    return SDL_rand_bits_r(seed) | LIMN_RGB(64, 64, 64);
}

bool bench_make_triangles(bench *b, bench_immediate *input) {
    Uint64 seed = BENCH_SEED;
    uint32_t count = bench_size(b, 300000);
    bench_triangle *triangles = bench_alloc(b, count, sizeof *triangles);
    for (uint32_t i = 0; triangles && i < count; i++) {
        limn_vec2 place = random_place(&seed, BENCH_TRIANGLE_SIZE);
        triangles[i] = (bench_triangle){.x = place.x, .y = place.y};
        for (size_t corner = 0; corner < 3; corner++) {
            triangles[i].colors[corner] = random_color(&seed);
        }
    }
    *input = (bench_immediate){.count = count, .triangles = triangles};
    return triangles != NULL;
}

bool bench_make_quads(bench *b, bench_immediate *input) {
    Uint64 seed = BENCH_SEED;
    uint32_t count = bench_size(b, 100000);
    bench_quad *quads = bench_alloc(b, count, sizeof *quads);
    for (uint32_t i = 0; quads && i < count; i++) {
        limn_vec2 place = random_place(&seed, BENCH_QUAD_SIZE);
        quads[i] = (bench_quad){place.x, place.y, random_color(&seed)};
    }
    *input = (bench_immediate){.count = count, .quads = quads};
    return quads != NULL;
}

// Each is a turned octagon. A triangle strip zigzags across it, and the others go round.
static void shape_strip(bench_strip *strip, Uint64 *seed) {
    static const uint32_t zigzag[BENCH_STRIP_VERTICES] = {0, 1, 7, 2, 6, 3, 5, 4};
    limn_vec2 centre = random_place(seed, STRIP_RADIUS + 1);
    float turn = SDL_randf_r(seed);
    for (uint32_t i = 0; i < BENCH_STRIP_VERTICES; i++) {
        uint32_t corner = strip->kind == BENCH_TRIANGLE_STRIP ? zigzag[i] : i;
        float angle = 2 * SDL_PI_F * (turn + (float)corner / BENCH_STRIP_VERTICES);
        strip->points[i] = (limn_vec2){centre.x + STRIP_RADIUS * cosf(angle), centre.y + STRIP_RADIUS * sinf(angle)};
    }
}

bool bench_make_strips(bench *b, bench_immediate *input) {
    Uint64 seed = BENCH_SEED;
    uint32_t count = bench_size(b, 50000);
    bench_strip *strips = bench_alloc(b, count, sizeof *strips);
    for (uint32_t i = 0; strips && i < count; i++) {
        strips[i] = (bench_strip){.kind = (bench_strip_kind)(i % BENCH_STRIP_KINDS), .color = random_color(&seed)};
        shape_strip(&strips[i], &seed);
    }
    *input = (bench_immediate){.count = count, .strips = strips};
    return strips != NULL;
}

// As OpenGL's lines are, it is one pixel thick along the axis on which it is shorter.
static void write_line(limn_vec2 *corners, limn_vec2 from, limn_vec2 to) {
    float dx = fabsf(to.x - from.x) < fabsf(to.y - from.y) ? 0.5f : 0, dy = 0.5f - dx;
    corners[0] = (limn_vec2){from.x - dx, from.y - dy};
    corners[1] = corners[4] = (limn_vec2){from.x + dx, from.y + dy};
    corners[2] = corners[3] = (limn_vec2){to.x - dx, to.y - dy};
    corners[5] = (limn_vec2){to.x + dx, to.y + dy};
}

uint32_t bench_triangulate_strip(const bench_strip *strip, limn_vec2 corners[BENCH_MAX_STRIP_CORNERS]) {
    const limn_vec2 *points = strip->points;
    uint32_t count = 0;
    if (strip->kind == BENCH_LINE_STRIP || strip->kind == BENCH_LINE_LOOP) {
        uint32_t lines = strip->kind == BENCH_LINE_LOOP ? BENCH_STRIP_VERTICES : BENCH_STRIP_VERTICES - 1;
        for (uint32_t i = 0; i < lines; i++, count += 6) {
            write_line(corners + count, points[i], points[(i + 1) % BENCH_STRIP_VERTICES]);
        }
        return count;
    }
    for (uint32_t i = 2; i < BENCH_STRIP_VERTICES; i++) {
        corners[count++] = points[strip->kind == BENCH_TRIANGLE_FAN ? 0 : i - 2];
        corners[count++] = points[i - 1];
        corners[count++] = points[i];
    }
    return count;
}
