#include "orbit.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>

orbit_axes orbit_find_axes(const orbit *view) {
    const float sin_theta = sinf(view->theta), cos_theta = cosf(view->theta);
    const float sin_phi = sinf(view->phi), cos_phi = cosf(view->phi);
    return (orbit_axes){.right = {cos_theta, 0, -sin_theta},
                        .up = {-cos_phi * sin_theta, sin_phi, -cos_phi * cos_theta},
                        .back = {sin_phi * sin_theta, cos_phi, sin_phi * cos_theta}};
}

bool bounds_are_usable(limn_bounds bounds) {
    const float x = bounds.max.x - bounds.min.x, y = bounds.max.y - bounds.min.y, z = bounds.max.z - bounds.min.z;
    return x >= 0 && y >= 0 && z >= 0 && isfinite(x + y + z);
}

float bounds_radius(limn_bounds bounds) {
    const float x = bounds.max.x - bounds.min.x, y = bounds.max.y - bounds.min.y, z = bounds.max.z - bounds.min.z;
    return bounds_are_usable(bounds) ? hypotf(hypotf(x, y), z) / 2 : 0;
}

void bounds_center(limn_bounds bounds, float center[3]) {
    bounds = bounds_are_usable(bounds) ? bounds : (limn_bounds){0};
    center[0] = bounds.min.x / 2 + bounds.max.x / 2;
    center[1] = bounds.min.y / 2 + bounds.max.y / 2;
    center[2] = bounds.min.z / 2 + bounds.max.z / 2;
}

limn_bounds bounds_join(limn_bounds a, limn_bounds b) {
    if (!bounds_are_usable(a) || !bounds_are_usable(b)) {
        return bounds_are_usable(a) ? a : b;
    }
    return (limn_bounds){{fminf(a.min.x, b.min.x), fminf(a.min.y, b.min.y), fminf(a.min.z, b.min.z)},
                         {fmaxf(a.max.x, b.max.x), fmaxf(a.max.y, b.max.y), fmaxf(a.max.z, b.max.z)}};
}

static limn_vec3 to_vec3(const float v[3]) {
    return (limn_vec3){v[0], v[1], v[2]};
}

limn_camera orbit_camera(const orbit *view, limn_bounds bounds) {
    orbit_axes axes = orbit_find_axes(view);
    vec3 eye = {view->target[0], view->target[1], view->target[2]}, ahead, center;
    glm_vec3_muladds(axes.back, view->radius, eye);
    bounds_center(bounds, center);
    glm_vec3_sub(eye, center, center);
    const float depth = glm_vec3_dot(center, axes.back), size = bounds_radius(bounds);
    float zfar = fmaxf(fmaxf(depth + size, view->radius), size) * 1.05f;
    zfar = zfar > 0 ? zfar : 1;
    // Among the geometry, the near plane comes as close as the depth buffer's precision allows.
    const float closest = view->radius > 0 ? glm_clamp(view->radius / 20, zfar / 1e5f, zfar / 1e3f) : zfar / 1e4f;
    // The point that gives the direction is far enough away to keep its digits, whatever the radius.
    glm_vec3_copy(eye, ahead);
    glm_vec3_muladds(axes.back, -fmaxf(zfar, fabsf(eye[0]) + fabsf(eye[1]) + fabsf(eye[2])), ahead);
    return (limn_camera){.eye = to_vec3(eye),
                         .target = to_vec3(ahead),
                         .up = to_vec3(axes.up),
                         .fov = view->fov,
                         .znear = fmaxf((depth - size) * 0.9f, closest),
                         .zfar = zfar};
}

// ## Framing
//
// A point p is inside the frame's right side if p . (right + slope * back) is no more than the eye's, and likewise for
// the other three. So only the model's greatest reach in those four directions matters. The scene measures reaches
// along X, Y and Z, and a matrix whose rows are other directions makes it measure along those.

enum { RIGHT, LEFT, TOP, BOTTOM, SIDES };

// From the orbit's target.
typedef struct reach {
    float slopes[SIDES];
    float sides[SIDES];
    float front, depth; // towards the eye, and from there to the back
} reach;

static limn_bounds measure_along(limn_context *ctx, const orbit *view, const framing *frame, vec3 rows[3]) {
    limn_mat4 matrix = {.m[15] = 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.m[column * 4 + row] = rows[row][column];
            matrix.m[12 + row] -= rows[row][column] * view->target[column];
        }
    }
    limn_set_node_matrix(ctx, frame->copy, &matrix);
    return limn_node_bounds(ctx, frame->node);
}

static bool measure(limn_context *ctx, const orbit *view, const framing *frame, reach *found) {
    orbit_axes axes = orbit_find_axes(view);
    vec3 rows[6];
    for (int side = 0; side < SIDES; side++) {
        const bool across = side < TOP;
        found->slopes[side] = tanf(view->fov / 2) * (across ? frame->aspect * frame->fill[0] : frame->fill[1]);
        glm_vec3_scale(across ? axes.right : axes.up, side == RIGHT || side == TOP ? 1.0f : -1.0f, rows[side]);
        glm_vec3_muladds(axes.back, found->slopes[side], rows[side]);
    }
    glm_vec3_copy(axes.back, rows[4]);
    glm_vec3_copy(axes.right, rows[5]);
    const limn_bounds first = measure_along(ctx, view, frame, rows), second = measure_along(ctx, view, frame, rows + 3);
    limn_set_node_transform(ctx, frame->copy, &(limn_transform){0});
    found->sides[RIGHT] = first.max.x;
    found->sides[LEFT] = first.max.y;
    found->sides[TOP] = first.max.z;
    found->sides[BOTTOM] = second.max.x;
    found->front = second.max.y;
    found->depth = second.max.y - second.min.y;
    return bounds_are_usable(first) && bounds_are_usable(second) && bounds_radius(first) > 0;
}

// A spike that points at the eye fits any frame, but must not touch the lens.
static float clear_of_front(const reach *found) {
    return found->front + found->depth / 32;
}

float orbit_fit_radius(limn_context *ctx, const orbit *view, const framing *frame) {
    reach found;
    if (!measure(ctx, view, frame, &found)) {
        return 0;
    }
    float radius = fmaxf(clear_of_front(&found), 0);
    for (int side = 0; side < SIDES; side++) {
        radius = fmaxf(radius, found.sides[side] / found.slopes[side]);
    }
    return radius;
}

bool orbit_fit(limn_context *ctx, orbit *view, const framing *frame) {
    orbit centered = *view;
    bounds_center(limn_node_bounds(ctx, frame->node), centered.target);
    reach found;
    if (!measure(ctx, &centered, frame, &found)) {
        return false;
    }
    const float *sides = found.sides;
    const float radii[2] = {(sides[RIGHT] + sides[LEFT]) / 2 / found.slopes[RIGHT],
                            (sides[TOP] + sides[BOTTOM]) / 2 / found.slopes[TOP]};
    centered.radius = fmaxf(fmaxf(radii[0], radii[1]), clear_of_front(&found));
    orbit_axes axes = orbit_find_axes(view);
    glm_vec3_muladds(axes.right, (sides[RIGHT] - sides[LEFT]) / 2, centered.target);
    glm_vec3_muladds(axes.up, (sides[TOP] - sides[BOTTOM]) / 2, centered.target);
    *view = centered;
    return true;
}
