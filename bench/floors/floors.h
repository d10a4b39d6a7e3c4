// The floors: what a frame costs when a loop written for that one workload fills a mapped buffer and draws once, in
// plain SDL_GPU.
#ifndef LIMN_BENCH_FLOORS_H
#define LIMN_BENCH_FLOORS_H

#include "bench.h"

// Times the floor of the workload that has just been drawn, if it has one, as floor_ms and floor_cpu_ms.
bool bench_run_floor(bench *b, const char *workload);

// Writes a frame's records, and returns how many vertices or quads to draw.
typedef uint32_t (*bench_fill)(void *records, void *user, uint32_t frame);

typedef struct bench_floor {
    const limn_shader *vertex, *fragment;
    bench_fill fill;
    void *user;
    size_t size;        // in bytes, of the records
    uint32_t max_quads; // zero draws a list of triangles
    bool blend;
    // Square layers of straight RGBA, if the fragment shader has a texture.
    const limn_color *texels;
    uint32_t texture_size, layers;
    bench_tolerance tolerance; // against Limn's picture, so that a floor cannot be low by drawing less
} bench_floor;

bool bench_time_floor(bench *b, const bench_floor *floor);

bool bench_floor_tris(bench *b);
bool bench_floor_blocks(bench *b);
bool bench_floor_strips(bench *b);
bool bench_floor_sprites(bench *b);
bool bench_floor_mixedtex(bench *b);
bool bench_floor_circles(bench *b);
bool bench_floor_lines(bench *b);
bool bench_floor_models(bench *b);
bool bench_floor_particles(bench *b);
bool bench_floor_text(bench *b);
bool bench_floor_ui(bench *b);

// The record of vertices.vert and circles.vert.
typedef struct bench_dot {
    float x, y;
    limn_color color;
} bench_dot;

#endif
