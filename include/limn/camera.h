// Cameras for 3D drawing. The conventions are glTF's: right-handed, +Y up, metres. Depth runs from 0 at the near plane
// to 1 at the far one. These calls need no context, and may come from any thread.
#ifndef LIMN_CAMERA_H
#define LIMN_CAMERA_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

// Empty if min is above max.
typedef struct limn_bounds {
    limn_vec3 min, max;
} limn_bounds;

typedef struct limn_ray {
    limn_vec3 origin, direction;
} limn_ray;

typedef struct limn_camera {
    limn_vec3 eye, target; // if they are equal, it looks along -Z
    limn_vec3 up;          // +Y
    float fov;             // the full vertical angle in radians; 45 degrees
    float height;          // if not zero, the camera is orthographic and sees this many metres from bottom to top
    float aspect;          // width over height; by default the viewport's
    float znear;           // 0.05, or 0 if orthographic
    float zfar;            // infinite, or 1000 if orthographic
} limn_camera;

// World to eye space, and eye to clip space. With these, immediate mode shares a scene's depth. `aspect` is the
// viewport's width over its height.
LIMN_API limn_mat4 limn_view_matrix(const limn_camera *camera);
LIMN_API limn_mat4 limn_projection_matrix(const limn_camera *camera, float aspect);
LIMN_API limn_mat4 limn_view_projection_matrix(const limn_camera *camera, float aspect);

// Keeps the camera's direction and angle, aims it at the middle of `bounds` and moves it until they fit the viewport
// with a margin. Also sets the near and far planes, and an orthographic camera's height.
LIMN_API void limn_frame_bounds(limn_camera *camera, limn_bounds bounds, float aspect);

// Where a point appears: x and y in the units of `viewport`, from the top left, and its depth in z. False if it is
// behind the eye.
LIMN_API bool limn_project(const limn_camera *camera, limn_rect viewport, limn_vec3 point, limn_vec3 *projected);

// The inverse of limn_project.
LIMN_API limn_vec3 limn_unproject(const limn_camera *camera, limn_rect viewport, limn_vec3 projected);

// The ray through a place in the viewport. It starts on the near plane, and its direction has unit length.
LIMN_API limn_ray limn_camera_ray(const limn_camera *camera, limn_rect viewport, float x, float y);

LIMN_END_DECLS

#endif
