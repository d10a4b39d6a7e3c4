// What city, street and crowd share: their light, and a baseline of raw SDL calls that makes one uniform push and one
// draw for each primitive, with the same shading and no culling.
#ifndef LIMN_BENCH_SCENE_BASELINE_H
#define LIMN_BENCH_SCENE_BASELINE_H

#include "bench.h"
#include "model_file.h"

#include <limn/interop.h>
#include <limn/scene.h>

#define SCENE_BASELINE_NAME "a draw per primitive"

// The sides round positions differently, and only Limn corrects a normal for the stretch of blended joints.
#define SCENE_TOLERANCE ((bench_tolerance){.levels = 6, .share = 0.03})

typedef struct scene_vertex {
    limn_vec3 position, normal;
    uint16_t joints[4];
    float weights[4];
} scene_vertex;

typedef struct scene_geometry {
    const scene_vertex *vertices;
    const uint16_t *indices;
    uint32_t vertex_count, index_count;
} scene_geometry;

// Adds a mesh. `paint` is a colour and a roughness.
int add_scene_material(model_file *file, limn_vec4 paint);
int add_scene_mesh(model_file *file, const scene_geometry *geometry, int material, bool skinned);

// With the one directional light that the baseline's shader has built in.
limn_scene create_sunlit_scene(limn_context *ctx);
void draw_sunlit_scene(limn_context *ctx, limn_scene scene, const limn_camera *camera);

typedef struct scene_baseline {
    SDL_GPUDevice *device;
    SDL_GPUGraphicsPipeline *pipeline;
    SDL_GPUBufferBinding vertices, indices;
    limn_camera camera;
    void (*draw)(void *user, const limn_callback_info *info); // pushes to vertex slot 1, and draws
    void *user;
} scene_baseline;

// The caller has set `camera`, `draw` and `user`.
bool open_scene_baseline(limn_context *ctx, scene_baseline *baseline, const scene_geometry *geometry, bool skinned);
void record_scene_baseline(limn_context *ctx, scene_baseline *baseline);
void close_scene_baseline(scene_baseline *baseline);

#endif
