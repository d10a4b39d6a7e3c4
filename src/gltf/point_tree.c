#include "gltf/space.h"

enum { LEAF_POINTS = 24, MOST_UNEVEN_SPLITS = 32 };

static extent box_of(const limn_vec3 *points, uint32_t count) {
    limn_vec3 min = points[0], max = points[0];
    for (uint32_t i = 1; i < count; i++) {
        const limn_vec3 p = points[i];
        min = (limn_vec3){SDL_min(p.x, min.x), SDL_min(p.y, min.y), SDL_min(p.z, min.z)};
        max = (limn_vec3){SDL_max(p.x, max.x), SDL_max(p.y, max.y), SDL_max(p.z, max.z)};
    }
    return (extent){{min.x, min.y, min.z}, {max.x, max.y, max.z}};
}

// Moves to the front the points before the middle of the box's longest side, and counts them.
static uint32_t partition(limn_vec3 *points, uint32_t count, const extent *box) {
    int axis = 0;
    for (int other = 1; other < 3; other++) {
        axis = box->max[other] - box->min[other] > box->max[axis] - box->min[axis] ? other : axis;
    }
    const double middle = (box->min[axis] + box->max[axis]) / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        const limn_vec3 point = points[i];
        points[i] = points[before];
        points[before] = point;
        before += (axis == 0 ? point.x : axis == 1 ? point.y : point.z) < middle;
    }
    return before;
}

// Far down it splits evenly, so the recursion is never deeper than 64.
static bool add_branch(point_tree *tree, uint32_t first, uint32_t count, uint32_t depth) {
    limn_vec3 *points = &tree->points.items[first];
    const size_t index = tree->branches.count;
    point_branch *branch = LIMN_ARRAY_PUSH(&tree->branches);
    if (!branch) {
        return false;
    }
    *branch = (point_branch){box_of(points, count), first, count, 0};
    if (count > LEAF_POINTS) {
        uint32_t before = depth < MOST_UNEVEN_SPLITS ? partition(points, count, &branch->box) : 0;
        before = before > 0 && before < count ? before : count / 2;
        if (!add_branch(tree, first, before, depth + 1) ||
            !add_branch(tree, first + before, count - before, depth + 1)) {
            return false;
        }
    }
    tree->branches.items[index].next = (uint32_t)tree->branches.count;
    return true;
}

bool limn_gltf_build_tree(point_tree *tree) {
    uint32_t kept = 0;
    for (size_t i = 0; i < tree->points.count; i++) {
        const limn_vec3 point = tree->points.items[kept] = tree->points.items[i];
        kept += !isnan(point.x) && !isnan(point.y) && !isnan(point.z);
    }
    tree->points.count = kept;
    tree->branches.count = 0;
    return kept == 0 || add_branch(tree, 0, kept, 0);
}

void limn_gltf_include_moved_tree(extent *whole, const transform *by, const point_tree *tree) {
    for (size_t i = 0; i < tree->branches.count;) {
        const point_branch *branch = &tree->branches.items[i];
        bool tight;
        const extent moved = move_box(by, &branch->box, &tight);
        const bool inside = contains(whole, &moved);
        if (!inside && branch->count <= LEAF_POINTS) {
            include_moved_points(whole, by, &tree->points.items[branch->first], branch->count);
        }
        i = inside ? branch->next : i + 1;
    }
}
