// The vector maths of scenes, on the public types.
#ifndef LIMN_SCENE_AFFINE_H
#define LIMN_SCENE_AFFINE_H

#include <cglm/cglm.h>
#include <limn/scene.h>

// The first three rows of a matrix, which is how shaders read them too.
typedef struct affine {
    float rows[3][4];
} affine;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
#define EMPTY_BOUNDS ((limn_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

// A box by its middle and half its size, the form in which it is cheap to move and to cull.
typedef struct centered_box {
    limn_vec3 center, extent;
} centered_box;

static inline limn_vec3 v3_add(limn_vec3 a, limn_vec3 b) {
    return (limn_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline limn_vec3 v3_sub(limn_vec3 a, limn_vec3 b) {
    return (limn_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline limn_vec3 v3_scale(limn_vec3 v, float factor) {
    return (limn_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline limn_vec3 v3_step(limn_vec3 from, limn_vec3 direction, float distance) {
    return v3_add(from, v3_scale(direction, distance));
}

static inline limn_vec3 v3_abs(limn_vec3 v) {
    return (limn_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

// These two pass over NaNs in `a`.
static inline limn_vec3 v3_min(limn_vec3 a, limn_vec3 b) {
    return (limn_vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline limn_vec3 v3_max(limn_vec3 a, limn_vec3 b) {
    return (limn_vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline float v3_dot(limn_vec3 a, limn_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline limn_vec3 v3_cross(limn_vec3 a, limn_vec3 b) {
    return (limn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float v3_length(limn_vec3 v) {
    return sqrtf(v3_dot(v, v));
}

static inline bool v3_is_zero(limn_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline limn_vec3 v3_unit_or(limn_vec3 v, limn_vec3 fallback) {
    const float length = v3_length(v);
    return length > 0 ? v3_scale(v, 1 / length) : fallback;
}

static inline limn_vec4 v4_of(limn_vec3 v, float w) {
    return (limn_vec4){v.x, v.y, v.z, w};
}

static inline limn_vec3 v3_of(limn_vec4 v) {
    return (limn_vec3){v.x, v.y, v.z};
}

static inline bool bounds_empty(limn_bounds bounds) {
    return !(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y && bounds.min.z <= bounds.max.z);
}

static inline void bounds_add_point(limn_bounds *bounds, limn_vec3 point) {
    *bounds = (limn_bounds){v3_min(point, bounds->min), v3_max(point, bounds->max)};
}

static inline void bounds_add_box(limn_bounds *bounds, centered_box box) {
    *bounds = (limn_bounds){v3_min(v3_sub(box.center, box.extent), bounds->min),
                            v3_max(v3_add(box.center, box.extent), bounds->max)};
}

// Empty bounds become a point at the origin.
static inline centered_box box_of(limn_bounds bounds) {
    const limn_vec3 low = v3_scale(bounds.min, 0.5F);
    const limn_vec3 high = v3_scale(bounds.max, 0.5F);
    return bounds_empty(bounds) ? (centered_box){0} : (centered_box){v3_add(low, high), v3_sub(high, low)};
}

static inline limn_vec3 box_corner(centered_box box, uint32_t corner) {
    return v3_add(box.center,
                  (limn_vec3){corner & 1 ? box.extent.x : -box.extent.x, corner & 2 ? box.extent.y : -box.extent.y,
                              corner & 4 ? box.extent.z : -box.extent.z});
}

static inline limn_vec3 affine_row(const affine *m, int row) {
    return (limn_vec3){m->rows[row][0], m->rows[row][1], m->rows[row][2]};
}

static inline limn_vec3 affine_column(const affine *m, int column) {
    return (limn_vec3){m->rows[0][column], m->rows[1][column], m->rows[2][column]};
}

static inline limn_vec3 affine_point(const affine *m, limn_vec3 p) {
    return (limn_vec3){v3_dot(affine_row(m, 0), p) + m->rows[0][3], v3_dot(affine_row(m, 1), p) + m->rows[1][3],
                       v3_dot(affine_row(m, 2), p) + m->rows[2][3]};
}

static inline centered_box affine_box(const affine *m, centered_box box) {
    return (centered_box){affine_point(m, box.center),
                          {v3_dot(v3_abs(affine_row(m, 0)), box.extent), v3_dot(v3_abs(affine_row(m, 1)), box.extent),
                           v3_dot(v3_abs(affine_row(m, 2)), box.extent)}};
}

static inline bool affine_mirrors(const affine *m) {
    return v3_dot(affine_row(m, 0), v3_cross(affine_row(m, 1), affine_row(m, 2))) < 0;
}

// Written so that compilers make each row three vector products.
LIMN_INLINE affine affine_multiply(const affine *a, const affine *b) {
    static const float last_row[4] = {0, 0, 0, 1};
    affine product;
    for (int row = 0; row < 3; row++) {
        const float *left = a->rows[row];
        for (int column = 0; column < 4; column++) {
            product.rows[row][column] = left[0] * b->rows[0][column] + left[1] * b->rows[1][column] +
                                        left[2] * b->rows[2][column] + left[3] * last_row[column];
        }
    }
    return product;
}

// The rotation need not have unit length, and zero is none.
LIMN_INLINE affine affine_compose(const limn_transform *transform) {
    const limn_vec4 q = transform->rotation;
    const limn_vec3 s = transform->scale;
    const limn_vec3 t = transform->position;
    const float norm = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    const limn_vec3 twice = v3_scale(v3_of(q), norm > 0 ? 2 / norm : 0);
    const limn_vec3 x = v3_scale(twice, q.x);
    const limn_vec3 w = v3_scale(twice, q.w);
    const float yy = q.y * twice.y;
    const float yz = q.y * twice.z;
    const float zz = q.z * twice.z;
    return (affine){{{(1 - yy - zz) * s.x, (x.y - w.z) * s.y, (x.z + w.y) * s.z, t.x},
                     {(x.y + w.z) * s.x, (1 - x.x - zz) * s.y, (yz - w.x) * s.z, t.y},
                     {(x.z - w.y) * s.x, (yz + w.x) * s.y, (1 - x.x - yy) * s.z, t.z}}};
}

affine limn_affine_from_mat4(const limn_mat4 *matrix);
limn_mat4 limn_affine_to_mat4(const affine *m);

// False if the matrix flattens space.
bool limn_affine_invert(const affine *m, affine *inverse);

// Shear is lost.
limn_transform limn_affine_decompose(const affine *m);

limn_mat4 limn_mat4_product(limn_mat4 a, limn_mat4 b);

// The camera with its defaults filled in, and its axes in the world.
typedef struct camera_frame {
    limn_camera camera;
    limn_vec3 right, up, back;
} camera_frame;

camera_frame limn_camera_frame(const limn_camera *camera, float aspect);

// Half the height of what the camera sees, at a distance in front of it.
static inline float camera_half_height(const limn_camera *camera, float distance) {
    return camera->height != 0 ? camera->height / 2 : distance * tanf(camera->fov / 2);
}

// Points inside have dot(plane.xyz, point) + plane.w >= 0 for each plane.
typedef struct view_frustum {
    limn_vec4 planes[6];
} view_frustum;

// `to_clip` takes points that are relative to `origin`.
view_frustum limn_make_frustum(const limn_mat4 *to_clip, limn_vec3 origin);

static inline bool frustum_sees(const view_frustum *frustum, centered_box box) {
    for (int i = 0; i < 6; i++) {
        const limn_vec3 normal = v3_of(frustum->planes[i]);
        if (v3_dot(normal, box.center) + frustum->planes[i].w + v3_dot(v3_abs(normal), box.extent) < 0) {
            return false;
        }
    }
    return true;
}

#endif
