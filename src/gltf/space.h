// Transforms and boxes, in doubles.
#ifndef LIMN_GLTF_SPACE_H
#define LIMN_GLTF_SPACE_H

#include "base/array.h"
#include "gltf/read.h"

#include <math.h>

// Three axes and an origin. glTF's matrices are affine.
typedef struct transform {
    double columns[4][3];
} transform;

typedef struct extent {
    double min[3], max[3];
} extent;

static const extent nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void include(extent *whole, const extent *part) {
    for (int axis = 0; axis < 3; axis++) {
        whole->min[axis] = SDL_min(part->min[axis], whole->min[axis]);
        whole->max[axis] = SDL_max(part->max[axis], whole->max[axis]);
    }
}

static inline bool contains(const extent *whole, const extent *part) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        inside &= part->min[axis] >= whole->min[axis] && part->max[axis] <= whole->max[axis];
    }
    return inside;
}

// The box around a moved box. It is *tight, touched by the points on every side, unless the move turns it askew.
static inline extent move_box(const transform *by, const extent *box, bool *tight) {
    extent moved;
    *tight = true;
    for (int row = 0; row < 3; row++) {
        int terms = 0;
        moved.min[row] = moved.max[row] = by->columns[3][row];
        for (int axis = 0; axis < 3; axis++) {
            const double factor = by->columns[axis][row], a = factor * box->min[axis], b = factor * box->max[axis];
            moved.min[row] += SDL_min(a, b);
            moved.max[row] += SDL_max(a, b);
            terms += factor != 0;
        }
        *tight &= terms <= 1;
    }
    return moved;
}

static inline void include_moved_points(extent *whole, const transform *by, const limn_vec3 *points, size_t count) {
    const transform world = *by;
    extent moved = *whole;
    for (size_t i = 0; i < count; i++) {
        for (int row = 0; row < 3; row++) {
            const double value = world.columns[3][row] + world.columns[0][row] * points[i].x +
                                 world.columns[1][row] * points[i].y + world.columns[2][row] * points[i].z;
            moved.min[row] = SDL_min(value, moved.min[row]);
            moved.max[row] = SDL_max(value, moved.max[row]);
        }
    }
    *whole = moved;
}

// point_tree.c

typedef struct point_branch {
    extent box;
    uint32_t first, count; // its points
    uint32_t next;         // the branch after its descendants, which follow it
} point_branch;

// Boxes within boxes, so that a copy's extreme points are found without moving the rest.
typedef struct point_tree {
    LIMN_ARRAY(limn_vec3) points;
    LIMN_ARRAY(point_branch) branches;
} point_tree;

// Reorders the points, and drops those that are not numbers.
bool limn_gltf_build_tree(point_tree *tree);
void limn_gltf_include_moved_tree(extent *whole, const transform *by, const point_tree *tree);

#endif
