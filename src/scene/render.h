// Drawing a scene from one point of view: the camera's, or a light's for its shadow map.
#ifndef LIMN_SCENE_RENDER_H
#define LIMN_SCENE_RENDER_H

#include "scene/tree.h"

// The fragment shaders' slots.
enum {
    SLOT_ENVIRONMENT,
    SLOT_BRDF,
    SLOT_SHADOWS,
    SLOT_MAPS,
    SLOT_USER_TEXTURES = SLOT_MAPS + CORE_MAPS,
    SLOT_MORE_MAPS = SLOT_MAPS + CORE_MAPS + BOUND_EXTENSION_MAPS,
    SLOT_BACKDROP,
};

typedef struct instance_source {
    limn_buffer_binding rows; // a vertex buffer that says where each instance's record starts
    limn_buffer records;
} instance_source;

typedef struct scene_render {
    scene_tree *scene;
    const char *call;
    eye_record eye;
    limn_bindings fragment; // with the view's own slots filled in
    view_lighting lighting;
    bool depth_only, wireframe, shows_channel;
    bool failed; // a draw was refused

    // What culling left: instances, and for a large scene a command for each batch of the scene's order.
    instance_source instances, sorted_instances;
    limn_buffer commands;
} scene_render;

static inline const scene_batch *sorted_batch(const scene_tree *scene, size_t place) {
    return &scene->batches.items[scene->objects.items[scene->sorted.items[place].object].batch];
}

// cull.c

bool limn_upload_poses(scene_tree *scene);

// The opaque objects in view, by batch.
bool limn_cull_batches(scene_render *render);

// The other objects in view, into the scene's `sorted` list from back to front. `back` points at the viewer.
bool limn_cull_unordered(scene_render *render, limn_vec3 back);

// surfaces.c
void limn_draw_batches(scene_render *render);
void limn_draw_sorted(scene_render *render, size_t count);

// lights.c

limn_texture limn_create_shadow_array(limn_context *ctx, uint32_t size, uint32_t layers);

// Draws the shadow maps, and sets the lights and shadows of `render` and `view`.
bool limn_prepare_lights(scene_render *render, const limn_view_desc *desc, const camera_frame *camera,
                         view_record *view);

#endif
