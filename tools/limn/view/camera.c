// Moving the viewer's camera. Drags move it at once; everything else sets a goal that it glides to.
#include "view/viewer.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>

static const float glide_rate = 16;       // per second
static const float turntable_rate = 0.4f; // radians per second

// With room for an animation to stray, and for the grid.
static limn_bounds roomy_bounds(const viewer *self) {
    const float room = 6 * fmaxf(bounds_radius(self->stage.rest_bounds), self->view.radius / 4);
    vec3 center;
    bounds_center(self->stage.rest_bounds, center);
    return (limn_bounds){{center[0] - room, center[1] - room, center[2] - room},
                         {center[0] + room, center[1] + room, center[2] + room}};
}

static bool find_model_camera(viewer *self, limn_camera *camera) {
    const uint32_t chosen = self->settings[SETTING_CAMERA];
    const bool found = chosen && limn_copy_camera(self->ctx, self->stage.copy, chosen - 1, camera);
    camera->aspect = 0;
    return found;
}

limn_camera viewer_camera(viewer *self) {
    limn_camera camera;
    return find_model_camera(self, &camera) ? camera : orbit_camera(&self->view, roomy_bounds(self));
}

// Moving a model's camera hands over to the orbit, which starts from the same place.
static void take_control(viewer *self) {
    limn_camera camera;
    if (find_model_camera(self, &camera)) {
        vec3 eye = {camera.eye.x, camera.eye.y, camera.eye.z}, back, center;
        glm_vec3_sub(eye, (vec3){camera.target.x, camera.target.y, camera.target.z}, back);
        glm_vec3_normalize(back);
        bounds_center(self->stage.rest_bounds, center);
        orbit *view = &self->view;
        view->theta = atan2f(back[0], back[2]);
        view->phi = acosf(glm_clamp(back[1], -1, 1));
        view->radius = fmaxf(glm_vec3_distance(eye, center), bounds_radius(self->stage.rest_bounds) / 10);
        view->fov = camera.height > 0 ? view->fov : camera.fov;
        glm_vec3_muladds(back, -view->radius, eye);
        glm_vec3_copy(eye, view->target);
        self->goal = *view;
    }
    self->settings[SETTING_CAMERA] = 0;
    self->untouched = false;
}

// Backs away to keep a playing animation in the window, but does not follow one that travels far.
static void make_room_to_move(viewer *self, framing frame) {
    enum { POSES = 8 };
    const float now = self->stage.time, farthest = 1.6f * self->goal.radius;
    frame.fill[0] = frame.fill[1] = 0.92f;
    for (int i = 0; i < POSES; i++) {
        stage_set_time(self, self->stage.duration * (float)i / POSES);
        self->goal.radius = glm_clamp(orbit_fit_radius(self->ctx, &self->goal, &frame), self->goal.radius, farthest);
    }
    stage_set_time(self, now);
}

void camera_frame(viewer *self) {
    take_control(self);
    const stage *shown = &self->stage;
    const limn_node node = shown->selection.node.id ? shown->selection.node : shown->copy;
    const framing frame = {
        .copy = shown->copy, .node = node, .aspect = self->size.x / self->size.y, .fill = {0.72f, 0.74f}};
    if (!shown->gltf || !orbit_fit(self->ctx, &self->goal, &frame)) {
        bounds_center(shown->rest_bounds, self->goal.target);
        self->goal.radius = bounds_radius(shown->rest_bounds) > 0 ? 4 * bounds_radius(shown->rest_bounds) : 4;
    } else {
        // The target slides along the line of sight to the model's middle, so that it turns in place.
        vec3 center;
        bounds_center(limn_node_bounds(self->ctx, node), center);
        glm_vec3_sub(center, self->goal.target, center);
        orbit_axes axes = orbit_find_axes(&self->goal);
        const float slide = fminf(glm_vec3_dot(center, axes.back), self->goal.radius / 2);
        glm_vec3_muladds(axes.back, slide, self->goal.target);
        self->goal.radius -= slide;
    }
    self->untouched = !shown->selection.node.id;
    if (self->untouched && shown->playing) {
        make_room_to_move(self, frame);
    }
}

void camera_look_from(viewer *self, float theta_degrees, float phi_degrees) {
    take_control(self);
    self->goal.theta = self->view.theta + remainderf(glm_rad(theta_degrees) - self->view.theta, 2 * GLM_PIf);
    self->goal.phi = glm_rad(phi_degrees);
    camera_frame(self);
}

void camera_reset(viewer *self) {
    take_control(self);
    self->stage.selection = (limn_hit){0};
    self->goal.fov = glm_rad(35);
    camera_look_from(self, ORBIT_THETA, ORBIT_PHI);
}

void camera_focus(viewer *self, limn_vec3 point) {
    take_control(self);
    vec3 eye, target = {point.x, point.y, point.z};
    glm_vec3_copy(self->view.target, eye);
    orbit_axes axes = orbit_find_axes(&self->view);
    glm_vec3_muladds(axes.back, self->view.radius, eye);
    self->goal.radius = glm_vec3_distance(eye, target) * 0.7f;
    glm_vec3_copy(target, self->goal.target);
}

void camera_turn(viewer *self, float x, float y) {
    take_control(self);
    const float rate = 1.5f * GLM_PIf / self->size.y;
    self->goal.theta = self->view.theta -= x * rate;
    self->goal.phi = self->view.phi = glm_clamp(self->view.phi - y * rate, 0, GLM_PIf);
}

void camera_pan(viewer *self, float x, float y) {
    take_control(self);
    // What is at the target's depth stays under the pointer.
    const float metres = 2 * self->view.radius * tanf(self->view.fov / 2) / self->size.y;
    orbit_axes axes = orbit_find_axes(&self->view);
    vec3 move;
    glm_vec3_scale(axes.right, -x * metres, move);
    glm_vec3_muladds(axes.up, y * metres, move);
    glm_vec3_add(self->view.target, move, self->view.target);
    glm_vec3_add(self->goal.target, move, self->goal.target);
}

void camera_zoom(viewer *self, float notches) {
    take_control(self);
    const float size = bounds_radius(self->stage.rest_bounds) > 0 ? bounds_radius(self->stage.rest_bounds) : 1;
    self->goal.radius = glm_clamp(self->goal.radius * powf(0.87f, notches), size / 1e4f, size * 1e3f);
}

// Returns whether the value moved, and is still further than `close` from its goal.
static bool glide(float *value, float goal, float amount, float close) {
    const float next = *value + (goal - *value) * amount;
    const bool moving = fabsf(goal - next) > close && (next != *value || amount == 0);
    *value = moving ? next : goal;
    return moving;
}

bool camera_advance(viewer *self, float seconds) {
    orbit *view = &self->view, *goal = &self->goal;
    const bool turning = self->settings[SETTING_TURNTABLE] && !self->settings[SETTING_CAMERA];
    if (turning && self->pointer.drag == DRAG_NONE) {
        view->theta -= turntable_rate * seconds;
        goal->theta -= turntable_rate * seconds;
    }
    const float amount = 1 - expf(-glide_rate * seconds), close = 1e-3f;
    bool moving = turning;
    moving |= glide(&view->theta, goal->theta, amount, close);
    moving |= glide(&view->phi, goal->phi, amount, close);
    moving |= glide(&view->fov, goal->fov, amount, close);
    moving |= glide(&view->radius, goal->radius, amount, close * goal->radius);
    for (int axis = 0; axis < 3; axis++) {
        moving |= glide(&view->target[axis], goal->target[axis], amount, close * goal->radius / 2);
    }
    return moving;
}
