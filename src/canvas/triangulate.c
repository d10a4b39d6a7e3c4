// Ear clipping. Cutting an ear changes only whether its two neighbours are ears, so they alone are queued to be tried
// again; and only a corner that is not convex can lie in an ear, so those are kept in a grid.
#include "canvas/mesh.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FOR_GRID = 32 }; // corners

typedef struct limn_ear {
    uint32_t before, after; // among the corners that are left
    uint32_t beyond;        // the edge of a triangle already cut that lies along the way to `after`
    uint32_t next_in_cell, next_in_queue;
    bool queued, cut;
} limn_ear;

typedef struct clipper {
    limn_mesh *mesh;
    limn_ear *ears;
    float winding;
    uint32_t queue_head, queue_tail;
    uint32_t side; // of the grid, in cells
    limn_vec2 low;
    double cells_per_unit[2];
} clipper;

typedef struct grid_point {
    double x, y;
} grid_point;

static limn_vec2 position(const clipper *c, uint32_t corner) {
    return c->mesh->corners.items[corner].position;
}

// Positive where the way from a through b to p turns as the polygon does.
static double turn(const clipper *c, limn_vec2 a, limn_vec2 b, limn_vec2 p) {
    return c->winding * (((double)b.x - a.x) * ((double)p.y - a.y) - ((double)b.y - a.y) * ((double)p.x - a.x));
}

static double turn_at(const clipper *c, uint32_t corner) {
    return turn(c, position(c, c->ears[corner].before), position(c, corner), position(c, c->ears[corner].after));
}

// In cells from the grid's corner.
static grid_point on_grid(const clipper *c, limn_vec2 p) {
    return (grid_point){((double)p.x - c->low.x) * c->cells_per_unit[0],
                        ((double)p.y - c->low.y) * c->cells_per_unit[1]};
}

static uint32_t cell_of(const clipper *c, double place) {
    return (uint32_t)SDL_clamp(place, 0, c->side - 1.0);
}

static void add_triangle(limn_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *triangle = &mesh->triangles.items[mesh->triangles.count];
    triangle[0] = a;
    triangle[1] = b;
    triangle[2] = c;
    mesh->triangles.count += 3;
}

static bool fill_grid(clipper *c, uint32_t count) {
    limn_vec2 high = c->low = position(c, 0);
    for (uint32_t i = 1; i < count; i++) {
        const limn_vec2 p = position(c, i);
        c->low = (limn_vec2){SDL_min(c->low.x, p.x), SDL_min(c->low.y, p.y)};
        high = (limn_vec2){SDL_max(high.x, p.x), SDL_max(high.y, p.y)};
    }
    c->side = count < FEWEST_FOR_GRID ? 1 : (uint32_t)sqrtf((float)count);
    c->cells_per_unit[0] = c->side / fmax((double)high.x - c->low.x, 1e-30);
    c->cells_per_unit[1] = c->side / fmax((double)high.y - c->low.y, 1e-30);
    if (!LIMN_ARRAY_RESERVE(&c->mesh->cells, (size_t)c->side * c->side)) {
        return false;
    }
    memset(c->mesh->cells.items, 0xff, (size_t)c->side * c->side * sizeof(uint32_t)); // LIMN_NO_INDEX
    for (uint32_t i = 0; i < count; i++) {
        if (turn_at(c, i) <= 0) {
            const grid_point at = on_grid(c, position(c, i));
            uint32_t *cell = &c->mesh->cells.items[cell_of(c, at.y) * c->side + cell_of(c, at.x)];
            c->ears[i].next_in_cell = *cell;
            *cell = i;
        }
    }
    return true;
}

// Its own corners do not count, nor do others in the same places, as at the ends of a bridge to a hole.
static bool lies_in(const clipper *c, const limn_vec2 triangle[3], limn_vec2 p) {
    for (size_t i = 0; i < 3; i++) {
        if (turn(c, triangle[i], triangle[(i + 1) % 3], p) < 0 || (triangle[i].x == p.x && triangle[i].y == p.y)) {
            return false;
        }
    }
    return true;
}

static bool cell_blocks(const clipper *c, uint32_t *link, const limn_vec2 triangle[3]) {
    while (*link != LIMN_NO_INDEX) {
        limn_ear *other = &c->ears[*link];
        if (other->cut) {
            *link = other->next_in_cell;
        } else if (lies_in(c, triangle, position(c, *link))) {
            return true;
        } else {
            link = &other->next_in_cell;
        }
    }
    return false;
}

// Only the cells that the triangle crosses, since a long thin one has a box that is nearly all beside it.
static bool row_blocks(const clipper *c, uint32_t row, const limn_vec2 triangle[3], const grid_point t[3]) {
    const double slack = 1.0 / 64, top = row - slack, bottom = row + 1 + slack;
    double left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const grid_point a = t[i], b = t[(i + 1) % 3];
        if (SDL_max(a.y, b.y) >= top && SDL_min(a.y, b.y) <= bottom) {
            const double slope = a.y != b.y ? (b.x - a.x) / (b.y - a.y) : 0;
            const double from = a.x + (SDL_clamp(a.y, top, bottom) - a.y) * slope;
            const double to = b.x + (SDL_clamp(b.y, top, bottom) - b.y) * slope;
            left = SDL_min(left, SDL_min(from, to));
            right = SDL_max(right, SDL_max(from, to));
        }
    }
    for (uint32_t column = cell_of(c, left - slack), last = cell_of(c, right + slack); column <= last; column++) {
        if (cell_blocks(c, &c->mesh->cells.items[row * c->side + column], triangle)) {
            return true;
        }
    }
    return false;
}

static bool is_ear(const clipper *c, uint32_t corner) {
    const double bend = turn_at(c, corner);
    if (bend <= 0) {
        return bend == 0;
    }
    const limn_vec2 t[] = {position(c, c->ears[corner].before), position(c, corner),
                           position(c, c->ears[corner].after)};
    if (c->side == 1) {
        return !cell_blocks(c, c->mesh->cells.items, t);
    }
    const grid_point g[] = {on_grid(c, t[0]), on_grid(c, t[1]), on_grid(c, t[2])};
    const uint32_t bottom = cell_of(c, SDL_max(SDL_max(g[0].y, g[1].y), g[2].y));
    for (uint32_t row = cell_of(c, SDL_min(SDL_min(g[0].y, g[1].y), g[2].y)); row <= bottom; row++) {
        if (row_blocks(c, row, t, g)) {
            return false;
        }
    }
    return true;
}

static void enqueue(clipper *c, uint32_t corner) {
    if (c->ears[corner].queued) {
        return;
    }
    c->ears[corner].queued = true;
    c->ears[corner].next_in_queue = LIMN_NO_INDEX;
    *(c->queue_head == LIMN_NO_INDEX ? &c->queue_head : &c->ears[c->queue_tail].next_in_queue) = corner;
    c->queue_tail = corner;
}

// Only a polygon that crosses itself runs out of ears. It then loses `fallback`, so the work always ends.
static uint32_t next_ear(clipper *c, uint32_t fallback) {
    while (c->queue_head != LIMN_NO_INDEX) {
        const uint32_t corner = c->queue_head;
        c->queue_head = c->ears[corner].next_in_queue;
        c->ears[corner].queued = false;
        if (is_ear(c, corner)) {
            return corner;
        }
    }
    return fallback;
}

// Returns the edge along the cut.
static uint32_t add_ear(const clipper *c, uint32_t corner, bool last) {
    const limn_ear *ear = &c->ears[corner];
    const uint32_t edge = (uint32_t)c->mesh->triangles.count;
    add_triangle(c->mesh, ear->before, corner, ear->after);
    memset(&c->mesh->edges.items[edge], 0, 3 * sizeof(limn_half_edge));
    limn_pair_edges(c->mesh, edge, c->ears[ear->before].beyond);
    limn_pair_edges(c->mesh, edge + 1, ear->beyond);
    limn_pair_edges(c->mesh, edge + 2, last ? c->ears[ear->after].beyond : LIMN_NO_INDEX);
    return edge + 2;
}

static void clip_ears(clipper *c, uint32_t count) {
    // Every other corner first, which keeps the triangles small.
    for (uint32_t start = 0; start < 2; start++) {
        for (uint32_t i = start; i < count; i += 2) {
            enqueue(c, i);
        }
    }
    for (uint32_t left = count, survivor = 0; left > 2; left--) {
        const uint32_t corner = next_ear(c, survivor);
        limn_ear *ear = &c->ears[corner];
        c->ears[ear->before].beyond = turn_at(c, corner) >= 0 ? add_ear(c, corner, left == 3) : LIMN_NO_INDEX;
        ear->cut = true;
        c->ears[ear->before].after = survivor = ear->after;
        c->ears[ear->after].before = ear->before;
        enqueue(c, ear->before);
        enqueue(c, ear->after);
    }
}

// From side to side, which is one strip.
static void zigzag(limn_mesh *mesh, uint32_t count) {
    uint32_t low = 0, high = count - 1;
    for (uint32_t i = 0; i + 2 < count; i++) {
        if (i % 2 == 0) {
            add_triangle(mesh, low, high, low + 1);
            low++;
        } else {
            add_triangle(mesh, high, low, high - 1);
            high--;
        }
    }
}

bool limn_triangulate(limn_mesh *mesh, float winding) {
    const uint32_t count = (uint32_t)mesh->corners.count;
    mesh->triangles.count = 0;
    if (!LIMN_ARRAY_RESERVE(&mesh->triangles, 3 * (size_t)count) || !LIMN_ARRAY_RESERVE(&mesh->ears, count)) {
        return false;
    }
    clipper c = {.mesh = mesh, .ears = mesh->ears.items, .winding = winding, .queue_head = LIMN_NO_INDEX};
    bool convex = true;
    for (uint32_t i = 0; i < count; i++) {
        c.ears[i] =
            (limn_ear){.before = (i > 0 ? i : count) - 1, .after = i + 1 < count ? i + 1 : 0, .beyond = LIMN_NO_INDEX};
        convex = convex && turn_at(&c, i) >= 0;
    }
    if (convex) {
        zigzag(mesh, count);
        return true;
    }
    if (!LIMN_ARRAY_RESERVE(&mesh->edges, 3 * (size_t)count) || !fill_grid(&c, count)) {
        return false;
    }
    clip_ears(&c, count);
    limn_flip_slivers(mesh, winding);
    return true;
}
