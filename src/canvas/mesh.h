// Turns points and triangles into the one form that models are drawn in: a triangle strip that starts and ends with a
// repeated vertex, so that strips can follow each other, and whose length is a multiple of four.
#ifndef LIMN_CANVAS_MESH_H
#define LIMN_CANVAS_MESH_H

#include "base/array.h"
#include "canvas/records.h"
#include <limn/model2d.h>

#define LIMN_NO_INDEX UINT32_MAX

// Edge i starts at the corner triangles[i], and its twin is the same edge of the triangle on the other side.
typedef struct limn_half_edge {
    uint32_t twin, next_waiting;
    bool waiting;
} limn_half_edge;

// A zeroed one is ready, and keeps its memory from one mesh to the next.
typedef struct limn_mesh {
    LIMN_ARRAY(limn_mesh_vertex) strip;
    LIMN_ARRAY(limn_mesh_vertex) corners;
    LIMN_ARRAY(uint32_t) triangles;
    LIMN_ARRAY(struct limn_ear) ears;
    LIMN_ARRAY(limn_half_edge) edges;
    LIMN_ARRAY(uint32_t) cells;
} limn_mesh;

// Replaces the strip, which is empty if the desc covers nothing. The desc has been checked. False if memory ran out.
bool limn_build_mesh(limn_mesh *mesh, const limn_model2d_desc *desc);
void limn_free_mesh(limn_mesh *mesh);

// Cuts the polygon through the corners, of which there are at least three, into `triangles`. `winding` is the sign
// of its area.
bool limn_triangulate(limn_mesh *mesh, float winding);

void limn_flip_slivers(limn_mesh *mesh, float winding);

static inline void limn_pair_edges(limn_mesh *mesh, uint32_t edge, uint32_t twin) {
    mesh->edges.items[edge].twin = twin;
    if (twin != LIMN_NO_INDEX) {
        mesh->edges.items[twin].twin = edge;
    }
}

// Not finite if one of the points is not.
static inline float limn_sum_points(const limn_vec2 *points, size_t count) {
    limn_vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum.x += points[i].x;
        sum.y += points[i].y;
    }
    return sum.x + sum.y;
}

#endif
