#include "scene/affine.h"

#include <string.h>

affine limn_affine_from_mat4(const limn_mat4 *matrix) {
    affine m;
    for (int i = 0; i < 12; i++) {
        m.rows[i / 4][i % 4] = matrix->m[i % 4 * 4 + i / 4];
    }
    return m;
}

limn_mat4 limn_affine_to_mat4(const affine *m) {
    limn_mat4 matrix = {.m[15] = 1};
    for (int i = 0; i < 12; i++) {
        matrix.m[i % 4 * 4 + i / 4] = m->rows[i / 4][i % 4];
    }
    return matrix;
}

bool limn_affine_invert(const affine *m, affine *inverse) {
    const float determinant = v3_dot(affine_row(m, 0), v3_cross(affine_row(m, 1), affine_row(m, 2)));
    if (!isnormal(determinant)) {
        return false;
    }
    for (int row = 0; row < 3; row++) {
        const limn_vec3 cofactors = v3_cross(affine_column(m, (row + 1) % 3), affine_column(m, (row + 2) % 3));
        const limn_vec3 linear = v3_scale(cofactors, 1 / determinant);
        const limn_vec4 whole = v4_of(linear, -v3_dot(linear, affine_column(m, 3)));
        memcpy(inverse->rows[row], &whole, sizeof whole);
    }
    return true;
}

static limn_vec4 rotation_of_axes(limn_vec3 x, limn_vec3 y, limn_vec3 z) {
    mat3 axes = {{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}};
    versor q;
    glm_mat3_quat(axes, q);
    return (limn_vec4){q[0], q[1], q[2], q[3]};
}

limn_transform limn_affine_decompose(const affine *m) {
    const float sign = affine_mirrors(m) ? -1.0F : 1.0F;
    const limn_vec3 x = v3_scale(affine_column(m, 0), sign);
    const limn_vec3 y = affine_column(m, 1);
    const limn_vec3 z = affine_column(m, 2);
    return (limn_transform){
        .position = affine_column(m, 3),
        .rotation = rotation_of_axes(v3_unit_or(x, (limn_vec3){1, 0, 0}), v3_unit_or(y, (limn_vec3){0, 1, 0}),
                                     v3_unit_or(z, (limn_vec3){0, 0, 1})),
        .scale = {sign * v3_length(x), v3_length(y), v3_length(z)},
    };
}

limn_mat4 limn_mat4_product(limn_mat4 a, limn_mat4 b) {
    limn_mat4 product;
    glm_mat4_mul((vec4 *)a.m, (vec4 *)b.m, (vec4 *)product.m);
    return product;
}

limn_vec4 limn_axis_rotation(limn_vec3 axis, float radians) {
    return v4_of(v3_scale(v3_unit_or(axis, (limn_vec3){0, 1, 0}), sinf(radians / 2)), cosf(radians / 2));
}

limn_vec4 limn_aim_rotation(limn_vec3 direction) {
    const camera_frame frame = limn_camera_frame(&(limn_camera){.target = direction}, 1);
    return rotation_of_axes(frame.right, frame.up, frame.back);
}

view_frustum limn_make_frustum(const limn_mat4 *to_clip, limn_vec3 origin) {
    // Each plane is a sum of the matrix's rows: w + x, w - x, w + y, w - y, z and w - z.
    view_frustum frustum;
    for (int i = 0; i < 6; i++) {
        float plane[4];
        for (int column = 0; column < 4; column++) {
            const float *entries = &to_clip->m[column * 4];
            plane[column] = (i == 4 ? 0 : entries[3]) + (i % 2 ? -entries[i / 2] : entries[i / 2]);
        }
        const limn_vec3 normal = {plane[0], plane[1], plane[2]};
        frustum.planes[i] = v4_of(normal, plane[3] - v3_dot(normal, origin));
    }
    return frustum;
}
