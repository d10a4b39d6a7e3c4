// What the immediate-mode workloads draw. It needs no GPU, so that any library can be given the same.
#ifndef LIMN_BENCH_IMMEDIATE_INPUT_H
#define LIMN_BENCH_IMMEDIATE_INPUT_H

#include "bench.h"

LIMN_BEGIN_DECLS

enum { BENCH_TRIANGLE_SIZE = 2, BENCH_TRIANGLES_IN_BLOCK = 1000, BENCH_QUAD_SIZE = 4, BENCH_STRIP_VERTICES = 8 };

// A right angle at x, y. The colours are those of that corner, the one to its right and the one below it.
typedef struct bench_triangle {
    float x, y;
    limn_color colors[3];
} bench_triangle;

typedef struct bench_quad {
    float x, y; // the top left corner
    limn_color color;
} bench_quad;

typedef enum bench_strip_kind {
    BENCH_LINE_STRIP,
    BENCH_LINE_LOOP,
    BENCH_TRIANGLE_STRIP,
    BENCH_TRIANGLE_FAN,
    BENCH_STRIP_KINDS,
} bench_strip_kind;

typedef struct bench_strip {
    bench_strip_kind kind;
    limn_color color;
    limn_vec2 points[BENCH_STRIP_VERTICES];
} bench_strip;

// All colours are opaque.
typedef struct bench_immediate {
    uint32_t count;
    union {
        const bench_triangle *triangles;
        const bench_quad *quads;
        const bench_strip *strips;
    };
} bench_immediate;

bool bench_make_triangles(bench *b, bench_immediate *input);
bool bench_make_quads(bench *b, bench_immediate *input);
bool bench_make_strips(bench *b, bench_immediate *input);

enum { BENCH_MAX_STRIP_CORNERS = BENCH_STRIP_VERTICES * 6 };

// Writes a strip as a triangle list, with each line as a quad one pixel thick, and returns the number of corners.
// Where a change of primitive splits a batch, this is the fast way to draw them.
uint32_t bench_triangulate_strip(const bench_strip *strip, limn_vec2 corners[BENCH_MAX_STRIP_CORNERS]);

LIMN_END_DECLS

#endif
