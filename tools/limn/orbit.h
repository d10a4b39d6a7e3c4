// The camera of `limn render` and `limn view`: it circles a target, and frames a model's silhouette.
#ifndef LIMN_ORBIT_H
#define LIMN_ORBIT_H

#include <limn/scene.h>

// In degrees: where a model is first seen from.
enum { ORBIT_THETA = 30, ORBIT_PHI = 70 };

typedef struct orbit {
    float target[3];
    float theta, phi; // radians: about +Y from +Z towards +X, and down from +Y
    float radius;     // at zero the eye is the target, and still looks the same way
    float fov;        // radians, vertical
} orbit;

typedef struct orbit_axes {
    float right[3], up[3], back[3];
} orbit_axes;

orbit_axes orbit_find_axes(const orbit *view);

// With near and far planes that hold `bounds`, which may be empty.
limn_camera orbit_camera(const orbit *view, limn_bounds bounds);

bool bounds_are_usable(limn_bounds bounds);
// Half the diagonal, or zero if they are not usable.
float bounds_radius(limn_bounds bounds);
// The origin if they are not usable.
void bounds_center(limn_bounds bounds, float center[3]);
limn_bounds bounds_join(limn_bounds a, limn_bounds b);

typedef struct framing {
    limn_node copy; // a placed model, whose own transform is the identity
    limn_node node; // the part of it to show, as it is posed now
    float aspect;
    float fill[2]; // the most of the picture's width and height that it may take
} framing;

// The least radius at which every vertex is in the frame. Zero if there is nothing to show.
float orbit_fit_radius(limn_context *ctx, const orbit *view, const framing *frame);

// Sets the target and the radius so that the silhouette is centred and fills the frame. False, with nothing changed,
// if there is nothing to show.
bool orbit_fit(limn_context *ctx, orbit *view, const framing *frame);

#endif
