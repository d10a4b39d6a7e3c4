// The model on show: its scene, its animation and its selected node.
#include "view/viewer.h"

#include "paths.h"

#include <SDL3/SDL.h>
#include <math.h>

const char *stage_name(const stage *shown) {
    return shown->path ? path_name(shown->path) : "Orrery";
}

void stage_clear(limn_context *ctx, stage *shown) {
    if (shown->scene.id) {
        limn_destroy_scene(ctx, shown->scene);
    }
    if (shown->model.id) {
        limn_destroy_model(ctx, shown->model);
    }
    SDL_free(shown->path);
    *shown = (stage){0};
}

// Gives the stage a new scene, leaving its old one to the caller.
static bool place(limn_context *ctx, stage *shown, uint32_t scene) {
    const limn_node_desc desc = {.model = shown->model, .scene = shown->gltf->scene_count ? &scene : NULL};
    shown->selection = (limn_hit){0};
    shown->scene = limn_create_scene(ctx, NULL);
    shown->copy = shown->scene.id ? limn_place_model(ctx, shown->scene, &desc) : (limn_node){0};
    if (shown->copy.id) {
        shown->rest_bounds = limn_node_bounds(ctx, shown->copy);
    }
    return shown->copy.id != 0;
}

static bool is_same_file(const stage *shown, const char *path) {
    return shown->gltf && (path && shown->path ? SDL_strcmp(path, shown->path) == 0 : path == shown->path);
}

// A file that is loaded again keeps the camera, the time, and every choice that it still has.
static void keep_choices(viewer *self, const stage *before) {
    for (int which = SETTING_CAMERA; which <= SETTING_VARIANT; which++) {
        self->settings[which] = self->settings[which] < setting_count(self, (setting)which) ? self->settings[which] : 0;
    }
    stage_change_animation(self);
    self->stage.playing &= before->playing;
    stage_set_time(self, before->time);
    viewer_notify(self, "Reloaded %s", stage_name(&self->stage));
}

bool stage_show(viewer *self, limn_model model, const char *path) {
    stage before = self->stage;
    stage next = {
        .path = path ? SDL_strdup(path) : NULL, .model = model, .gltf = limn_describe_model(self->ctx, model).gltf};
    const bool again = is_same_file(&before, path);
    const uint32_t chosen = self->settings[SETTING_SCENE];
    const uint32_t scene = again && chosen < next.gltf->scene_count ? chosen : next.gltf->scene;
    if ((path && !next.path) || !place(self->ctx, &next, scene)) {
        stage_clear(self->ctx, &next);
        return false;
    }
    self->stage = next;
    self->settings[SETTING_SCENE] = next.gltf->scene_count ? scene : 0;
    if (again) {
        keep_choices(self, &before);
    } else {
        self->settings[SETTING_CAMERA] = self->settings[SETTING_VARIANT] = 0;
        self->settings[SETTING_ANIMATION] = next.gltf->animation_count ? 1 : 0;
        stage_change_animation(self);
    }
    if (!again || !bounds_are_usable(before.rest_bounds)) {
        camera_reset(self);
        self->view = self->goal;
    }
    stage_change_variant(self);
    stage_clear(self->ctx, &before);
    return true;
}

bool stage_change_scene(viewer *self) {
    stage next = self->stage;
    const bool placed = place(self->ctx, &next, self->settings[SETTING_SCENE]);
    const limn_scene unwanted = placed ? self->stage.scene : next.scene;
    if (unwanted.id) {
        limn_destroy_scene(self->ctx, unwanted);
    }
    if (placed) {
        self->stage = next;
        self->settings[SETTING_CAMERA] = 0;
        stage_change_variant(self);
        stage_set_time(self, next.time);
        camera_frame(self);
        self->view = self->goal;
    }
    return placed;
}

void stage_change_variant(viewer *self) {
    const uint32_t chosen = self->settings[SETTING_VARIANT];
    limn_set_variant(self->ctx, self->stage.copy, chosen ? chosen - 1 : LIMN_GLTF_NONE);
}

void stage_change_animation(viewer *self) {
    const uint32_t chosen = self->settings[SETTING_ANIMATION];
    self->stage.duration = chosen ? SDL_max(self->stage.gltf->animations[chosen - 1].end, 0) : 0;
    self->stage.playing = self->stage.duration > 0;
    stage_set_time(self, 0);
}

void stage_set_time(viewer *self, float time) {
    stage *shown = &self->stage;
    const uint32_t chosen = self->settings[SETTING_ANIMATION];
    shown->time = SDL_clamp(time, 0, shown->duration);
    shown->selection_moved = true;
    if (shown->gltf) {
        limn_set_pose(self->ctx, shown->copy,
                      chosen ? &(limn_pose_desc){.animation = chosen - 1, .time = shown->time} : NULL);
    }
}

bool stage_advance(viewer *self, float seconds) {
    stage *shown = &self->stage;
    const bool playing = shown->playing && self->pointer.drag != DRAG_TIME;
    if (playing) {
        stage_set_time(self, fmodf(shown->time + seconds, shown->duration));
    }
    if (shown->selection.node.id && shown->selection_moved) {
        shown->selection_bounds = limn_node_bounds(self->ctx, shown->selection.node);
        shown->selection_moved = false;
    }
    return playing;
}

bool stage_select(viewer *self, limn_vec2 at) {
    stage *shown = &self->stage;
    if (!shown->gltf) {
        return false;
    }
    const limn_camera camera = viewer_camera(self);
    const limn_ray ray = limn_camera_ray(&camera, (limn_rect){0, 0, self->size.x, self->size.y}, at.x, at.y);
    if (!limn_pick(self->ctx, shown->scene, ray, &shown->selection)) {
        shown->selection = (limn_hit){0};
    }
    shown->selection_moved = true;
    return shown->selection.node.id != 0;
}
