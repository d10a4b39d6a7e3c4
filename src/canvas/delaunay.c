// Lawson's edge flips. Ear clipping leaves slivers that run along a curved edge, and those would turn over, and blend
// twice, when the edge moves inwards to be smoothed; a Delaunay triangulation's run across it.
#include "canvas/mesh.h"

// The worst polygons need a number of flips that grows with the square of their size, and are left a little short.
enum { FLIPS_PER_EDGE = 32 };

typedef struct flipper {
    limn_mesh *mesh;
    uint32_t stack;
} flipper;

static uint32_t next_edge(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static void push(flipper *f, uint32_t edge) {
    limn_half_edge *half = &f->mesh->edges.items[edge];
    if (!half->waiting && half->twin != LIMN_NO_INDEX) {
        half->waiting = true;
        half->next_waiting = f->stack;
        f->stack = edge;
    }
}

// Whether the fourth corner is well inside the circle through the first three.
static bool is_in_circle(const limn_mesh *mesh, const uint32_t corners[4], float winding) {
    const limn_vec2 p = mesh->corners.items[corners[3]].position;
    double x[3], y[3], sum = 0, scale = 0;
    for (size_t i = 0; i < 3; i++) {
        x[i] = (double)mesh->corners.items[corners[i]].position.x - p.x;
        y[i] = (double)mesh->corners.items[corners[i]].position.y - p.y;
    }
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        const double term = (x[i] * x[i] + y[i] * y[i]) * (x[j] * y[k] - x[k] * y[j]);
        sum += term;
        scale += term < 0 ? -term : term;
    }
    return winding * sum > 1e-4 * scale;
}

void limn_flip_slivers(limn_mesh *mesh, float winding) {
    uint32_t *starts = mesh->triangles.items;
    const limn_half_edge *edges = mesh->edges.items;
    flipper f = {mesh, LIMN_NO_INDEX};
    for (uint32_t edge = 0; edge < mesh->triangles.count; edge++) {
        push(&f, edge);
    }
    for (size_t budget = FLIPS_PER_EDGE * mesh->triangles.count; f.stack != LIMN_NO_INDEX && budget > 0;) {
        const uint32_t a = f.stack, b = edges[a].twin;
        f.stack = edges[a].next_waiting;
        mesh->edges.items[a].waiting = false;
        if (b == LIMN_NO_INDEX) {
            continue;
        }
        const uint32_t before_a = next_edge(next_edge(a)), before_b = next_edge(next_edge(b));
        if (!is_in_circle(mesh, (uint32_t[]){starts[a], starts[b], starts[before_a], starts[before_b]}, winding)) {
            continue;
        }
        const uint32_t beyond_a = edges[before_a].twin, beyond_b = edges[before_b].twin;
        starts[a] = starts[before_b];
        starts[b] = starts[before_a];
        limn_pair_edges(mesh, a, beyond_b);
        limn_pair_edges(mesh, b, beyond_a);
        limn_pair_edges(mesh, before_a, before_b);
        push(&f, a);
        push(&f, b);
        push(&f, next_edge(a));
        push(&f, next_edge(b));
        budget--;
    }
}
