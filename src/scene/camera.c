#include "scene/affine.h"

camera_frame limn_camera_frame(const limn_camera *camera, float aspect) {
    camera_frame frame = {.camera = *camera};
    limn_camera *full = &frame.camera;
    const bool orthographic = full->height != 0;
    full->fov = full->fov != 0 ? full->fov : GLM_PI_4f;
    full->aspect = full->aspect != 0 ? full->aspect : aspect;
    full->znear = full->znear != 0 || orthographic ? full->znear : 0.05F;
    full->zfar = full->zfar != 0 ? full->zfar : orthographic ? 1000 : INFINITY;

    frame.back = v3_unit_or(v3_sub(full->eye, full->target), (limn_vec3){0, 0, 1});
    limn_vec3 right = v3_cross(v3_unit_or(full->up, (limn_vec3){0, 1, 0}), frame.back);
    if (v3_length(right) < 1e-6F) { // it looks along its own up
        right = v3_cross(fabsf(frame.back.z) < 0.5F ? (limn_vec3){0, 0, -frame.back.y} : (limn_vec3){0}, frame.back);
    }
    frame.right = v3_unit_or(right, fabsf(frame.back.x) < 0.5F ? (limn_vec3){1, 0, 0} : (limn_vec3){0, 0, -1});
    frame.up = v3_unit_or(v3_cross(frame.back, frame.right), (limn_vec3){0, 1, 0});
    frame.right = v3_cross(frame.up, frame.back);
    return frame;
}

limn_mat4 limn_view_matrix(const limn_camera *camera) {
    const camera_frame f = limn_camera_frame(camera, 1);
    return limn_affine_to_mat4(&(affine){{
        {f.right.x, f.right.y, f.right.z, -v3_dot(f.right, camera->eye)},
        {f.up.x, f.up.y, f.up.z, -v3_dot(f.up, camera->eye)},
        {f.back.x, f.back.y, f.back.z, -v3_dot(f.back, camera->eye)},
    }});
}

limn_mat4 limn_projection_matrix(const limn_camera *camera, float aspect) {
    const limn_camera full = limn_camera_frame(camera, aspect).camera;
    const float y_scale = 1 / camera_half_height(&full, 1);
    limn_mat4 matrix = {.m = {[0] = y_scale / full.aspect, [5] = y_scale}};
    if (full.height != 0) {
        matrix.m[10] = 1 / (full.znear - full.zfar);
        matrix.m[15] = 1;
    } else {
        matrix.m[10] = 1 / (full.znear / full.zfar - 1);
        matrix.m[11] = -1;
    }
    matrix.m[14] = full.znear * matrix.m[10];
    return matrix;
}

limn_mat4 limn_view_projection_matrix(const limn_camera *camera, float aspect) {
    return limn_mat4_product(limn_projection_matrix(camera, aspect), limn_view_matrix(camera));
}

void limn_frame_bounds(limn_camera *camera, limn_bounds bounds, float aspect) {
    const float margin = 1.12F;
    const camera_frame frame = limn_camera_frame(camera, aspect);
    centered_box box = box_of(bounds);
    if (!isnormal(v3_length(box.extent))) {
        box.extent = (limn_vec3){1, 1, 1};
    }
    const float radius = v3_length(box.extent);
    const float slope = tanf(frame.camera.fov / 2);
    float half_height = radius / 1000;
    float distance = radius * 1.05F;
    for (uint32_t i = 0; i < 8; i++) {
        const limn_vec3 corner = box_corner((centered_box){.extent = box.extent}, i);
        const float across = fabsf(v3_dot(corner, frame.right)) / frame.camera.aspect;
        const float needed = margin * fmaxf(across, fabsf(v3_dot(corner, frame.up)));
        half_height = fmaxf(half_height, needed);
        distance = fmaxf(distance, v3_dot(corner, frame.back) + needed / slope);
    }
    camera->target = box.center;
    camera->eye = v3_step(box.center, frame.back, distance);
    camera->height = camera->height != 0 ? 2 * half_height : 0;
    camera->znear = radius / 50;
    camera->zfar = (distance + radius) * 10;
}

bool limn_project(const limn_camera *camera, limn_rect viewport, limn_vec3 point, limn_vec3 *projected) {
    const limn_mat4 view = limn_view_matrix(camera);
    const affine to_eye = limn_affine_from_mat4(&view);
    const limn_vec3 seen = affine_point(&to_eye, point);
    const limn_mat4 p = limn_projection_matrix(camera, viewport.width / viewport.height);
    const float w = p.m[11] * seen.z + p.m[15];
    *projected =
        (limn_vec3){viewport.x + viewport.width * (1 + p.m[0] * seen.x / w) / 2,
                    viewport.y + viewport.height * (1 - p.m[5] * seen.y / w) / 2, (p.m[10] * seen.z + p.m[14]) / w};
    return w > 0 && seen.z <= fmaxf(0, -camera->znear);
}

// From the eye to what is seen at a place in the viewport, a distance ahead.
static limn_vec3 offset_from_eye(const camera_frame *frame, limn_rect viewport, float x, float y, float distance) {
    const float half_height = camera_half_height(&frame->camera, distance);
    const float across = (2 * (x - viewport.x) / viewport.width - 1) * half_height * frame->camera.aspect;
    const float above = (1 - 2 * (y - viewport.y) / viewport.height) * half_height;
    return v3_step(v3_step(v3_scale(frame->back, -distance), frame->right, across), frame->up, above);
}

limn_vec3 limn_unproject(const limn_camera *camera, limn_rect viewport, limn_vec3 projected) {
    const camera_frame frame = limn_camera_frame(camera, viewport.width / viewport.height);
    const limn_camera *full = &frame.camera;
    const float distance = full->height != 0 ? glm_lerp(full->znear, full->zfar, projected.z)
                                             : 1 / glm_lerp(1 / full->znear, 1 / full->zfar, projected.z);
    return v3_add(full->eye, offset_from_eye(&frame, viewport, projected.x, projected.y, distance));
}

limn_ray limn_camera_ray(const limn_camera *camera, limn_rect viewport, float x, float y) {
    const camera_frame frame = limn_camera_frame(camera, viewport.width / viewport.height);
    const limn_vec3 start = offset_from_eye(&frame, viewport, x, y, frame.camera.znear);
    const limn_vec3 ahead = v3_scale(frame.back, -1);
    return (limn_ray){v3_add(camera->eye, start), camera->height != 0 ? ahead : v3_unit_or(start, ahead)};
}
