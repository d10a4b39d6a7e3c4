// Scenes: trees of nodes that hold models and lights, drawn with physically based shading.
//
//     limn_model fox = limn_load_model(ctx, &(limn_model_desc){.path = "fox.glb"});
//     limn_scene scene = limn_create_scene(ctx, NULL);
//     limn_node copy = limn_place_model(ctx, scene, &(limn_node_desc){.model = fox});
//     limn_view_desc view = {0};
//     limn_frame_bounds(&view.camera, limn_node_bounds(ctx, copy), 16.0f / 9);
//     ...
//     limn_draw_scene(ctx, scene, &view);   // in a pass, among any other drawing
//
// Equal primitives are instanced, only what changed is uploaded, and large scenes are culled on the GPU, so a frame's
// processor time follows what moves and not what exists. Handles, mistakes and threads are as in <limn/gpu.h>.
#ifndef LIMN_SCENE_H
#define LIMN_SCENE_H

#include <limn/camera.h>
#include <limn/model.h>

LIMN_BEGIN_DECLS

// clang-format off
typedef struct limn_scene { uint32_t id; } limn_scene;
typedef struct limn_node  { uint64_t id; } limn_node;
// clang-format on

enum {
    LIMN_MAX_SCENES = 4096,
    LIMN_MAX_NODES = 1 << 24,         // in a scene
    LIMN_MAX_SCENE_OBJECTS = 1600000, // an object is one primitive in one place
    LIMN_MAX_LIGHTS = 256,            // in view at once; the nearest are kept
    LIMN_MAX_SHADOW_MAPS = 16,        // a spot light takes one, and a directional light up to four
};

// ## Scenes

typedef struct limn_scene_desc {
    uint64_t max_triangles; // adding a mesh that would take the scene past this fails; 500 million
} limn_scene_desc;

// `desc` may be NULL.
LIMN_API limn_scene limn_create_scene(limn_context *ctx, const limn_scene_desc *desc);
LIMN_API void limn_destroy_scene(limn_context *ctx, limn_scene scene);

typedef struct limn_scene_stats {
    uint32_t nodes, lights;
    uint32_t objects;   // primitives in their places, hidden ones included
    uint32_t batches;   // sets of objects that are drawn as instances
    uint64_t triangles; // of all objects, before culling
    uint64_t cpu_bytes; // held by the scene itself, without its models
    uint64_t gpu_bytes;
} limn_scene_stats;

LIMN_API limn_scene_stats limn_get_scene_stats(limn_context *ctx, limn_scene scene);

// ## Nodes

// Scales, then rotates, then moves.
typedef struct limn_transform {
    limn_vec3 position;
    limn_vec4 rotation; // a quaternion, which Limn normalises; all zero is no rotation
    limn_vec3 scale;    // all zero is 1, 1, 1
} limn_transform;

// The quaternion that turns counter-clockwise about an axis.
LIMN_API limn_vec4 limn_axis_rotation(limn_vec3 axis, float radians);

// The quaternion that turns -Z, along which lights shine, to a direction.
LIMN_API limn_vec4 limn_aim_rotation(limn_vec3 direction);

typedef enum limn_light_type {
    LIMN_NO_LIGHT,
    LIMN_DIRECTIONAL_LIGHT,
    LIMN_POINT_LIGHT,
    LIMN_SPOT_LIGHT,
} limn_light_type;

typedef struct limn_light {
    limn_light_type type;
    limn_vec3 color;              // linear; all zero is white
    float intensity;              // lux if directional, else candela; zero is off. At pi lux, matt white is white
    float range;                  // metres; without end
    float inner_cone, outer_cone; // radians from a spot's axis; 0 and pi / 4
    bool no_shadow;
} limn_light;

// In place of a scene's number: all of a model's root nodes, which is also the default if it has no scene.
#define LIMN_ALL_ROOTS UINT32_MAX

typedef struct limn_node_desc {
    limn_node parent; // none
    limn_transform transform;
    const char *name; // copied
    limn_model model;
    uint32_t mesh;          // for limn_add_node: which of the model's meshes the node draws, without its skin
    const uint32_t *scene;  // for limn_place_model: which of the model's scenes; its default one
    limn_material material; // instead of the model's own
    limn_light light;
} limn_node_desc;

// One node, with or without a mesh and a light. `desc` may be NULL.
LIMN_API limn_node limn_add_node(limn_context *ctx, limn_scene scene, const limn_node_desc *desc);

// A copy of a model: a new node, with the model's own nodes below it in their rest pose. Copies share the model's
// GPU memory, and each has its own pose, time and variant. Calls that take a `copy` want the node returned here.
LIMN_API limn_node limn_place_model(limn_context *ctx, limn_scene scene, const limn_node_desc *desc);

// Removes its descendants too, and for a copy all of its nodes, wherever they are now.
LIMN_API void limn_remove_node(limn_context *ctx, limn_node node);

// The node keeps its own transform, unless `stay` asks that it keep its place in the world. A zero parent is none.
LIMN_API bool limn_set_parent(limn_context *ctx, limn_node node, limn_node parent, bool stay);

// These are relative to the parent. A matrix may shear; its last row is ignored.
LIMN_API bool limn_set_node_transform(limn_context *ctx, limn_node node, const limn_transform *transform);
LIMN_API bool limn_set_node_position(limn_context *ctx, limn_node node, limn_vec3 position);
LIMN_API bool limn_set_node_matrix(limn_context *ctx, limn_node node, const limn_mat4 *matrix);

// A hidden node hides the meshes and lights of its descendants too.
LIMN_API bool limn_set_node_visible(limn_context *ctx, limn_node node, bool visible);

// For the node and the descendants that it has now. Zero brings back the models' own materials.
LIMN_API bool limn_set_node_material(limn_context *ctx, limn_node node, limn_material material);

// NULL takes its light away.
LIMN_API bool limn_set_node_light(limn_context *ctx, limn_node node, const limn_light *light);

// Sets the first `count` morph weights of the node's mesh.
LIMN_API bool limn_set_node_weights(limn_context *ctx, limn_node node, const float *weights, uint32_t count);

// One of the model's material variants, or LIMN_GLTF_NONE for none.
LIMN_API bool limn_set_variant(limn_context *ctx, limn_node copy, uint32_t variant);

typedef struct limn_node_info {
    const char *name; // until the node is removed; "" if it has none, and NULL if the handle is stale
    limn_node parent, first_child, next_sibling;
    limn_node copy; // the placed copy that it is part of, or zero
    limn_model model;
    uint32_t index, mesh; // among that model's nodes and meshes, or LIMN_GLTF_NONE
    limn_transform transform;
    limn_mat4 world;
    bool visible; // its own setting
} limn_node_info;

// A stale handle is no mistake here.
LIMN_API limn_node_info limn_describe_node(limn_context *ctx, limn_node node);

// The first of the scene's nodes that have no parent. The others are its siblings.
LIMN_API limn_node limn_first_node(limn_context *ctx, limn_scene scene);

// The first node of that name in the tree that starts at `root`, or zero.
LIMN_API limn_node limn_find_node(limn_context *ctx, limn_node root, const char *name);

// A copy's node for one of its model's nodes, or zero if that is not in the copy.
LIMN_API limn_node limn_copy_node(limn_context *ctx, limn_node copy, uint32_t index);

// The exact box in the world of what the node and its descendants show, as they are posed, skinned and morphed now.
// It may visit every vertex.
LIMN_API limn_bounds limn_node_bounds(limn_context *ctx, limn_node node);

// One of the model's cameras, from the first of the copy's nodes that carries it, as posed now. Fails if none does.
LIMN_API bool limn_copy_camera(limn_context *ctx, limn_node copy, uint32_t index, limn_camera *camera);

typedef struct limn_hit {
    limn_node node;
    uint32_t primitive, triangle, instance; // within the node's mesh
    float distance;                         // in lengths of the ray's direction
    limn_vec3 position, normal;             // the triangle's normal, on the ray's side
} limn_hit;

// The nearest visible triangle on a ray, as posed now. The back of a one-sided material is not hit. False for none.
LIMN_API bool limn_pick(limn_context *ctx, limn_scene scene, limn_ray ray, limn_hit *hit);

// ## Animation

typedef struct limn_pose_desc {
    uint32_t animation; // LIMN_GLTF_NONE is the rest pose
    float time;         // seconds; outside the animation's keys it holds the nearest, unless it loops
    bool loop;          // over the time from 0 to its last key
    // A cross-fade: how much, from 0 to 1, to take from another animation.
    float blend;
    uint32_t blend_animation;
    float blend_time;
} limn_pose_desc;

// Poses a copy, and stops what it was playing. NULL is the rest pose. The work is put off until its result is needed,
// so that many copies are posed at once on several threads.
LIMN_API bool limn_set_pose(limn_context *ctx, limn_node copy, const limn_pose_desc *desc);

typedef struct limn_play_desc {
    uint32_t animation; // LIMN_GLTF_NONE is the rest pose
    float time;         // to start at
    float speed;        // 1
    float fade;         // seconds over which it takes over from the animation before
    bool once;          // holds its last key instead of looping
    const char *name;   // in place of `animation`; one that the model lacks is a mistake
} limn_play_desc;

// Has limn_advance_scene pose the copy. NULL loops the first animation.
LIMN_API bool limn_play_animation(limn_context *ctx, limn_node copy, const limn_play_desc *desc);

// Moves on the time of every copy that is playing. Returns how many of them have not finished.
LIMN_API uint32_t limn_advance_scene(limn_context *ctx, limn_scene scene, float seconds);

// ## Drawing

typedef enum limn_tonemap {
    LIMN_TONEMAP_NEUTRAL, // Khronos PBR Neutral
    LIMN_TONEMAP_ACES,    // Stephen Hill's fit of the colour over 0.6, with a power of 1 / 2.2
    LIMN_TONEMAP_NONE,    // the sRGB transfer alone
} limn_tonemap;

// What to show of each surface. All but the first are free of light, exposure and tone mapping.
typedef enum limn_channel {
    LIMN_CHANNEL_SHADED,
    LIMN_CHANNEL_BASE_COLOR,
    LIMN_CHANNEL_NORMAL,          // in the world, with its map, as n / 2 + 1 / 2
    LIMN_CHANNEL_GEOMETRY_NORMAL, // without the map
    LIMN_CHANNEL_METALLIC,
    LIMN_CHANNEL_ROUGHNESS,
    LIMN_CHANNEL_OCCLUSION,
    LIMN_CHANNEL_EMISSIVE,
    LIMN_CHANNEL_ALPHA,
    LIMN_CHANNEL_UV,
    LIMN_CHANNEL_COUNT,
} limn_channel;

typedef struct limn_view_desc {
    limn_camera camera;
    limn_rect crop; // the part of the camera's picture that fills the viewport, in fractions from the top left; all
    limn_environment environment; // a built-in studio
    float environment_intensity;  // 1
    float environment_rotation;   // radians about +Y
    bool no_environment;          // only the scene's own lights shine
    bool sky;                     // shows the environment behind the scene; otherwise what the pass holds stays
    float sky_blur;               // from 0 to 1
    float exposure;               // multiplies all light; 1
    limn_tonemap tonemap;
    bool shadows;          // from directional and spot lights
    uint32_t shadow_size;  // pixels along a shadow map's side; 2048
    float shadow_distance; // metres from the eye at which a directional light's shadows end; the whole scene
    limn_channel channel;
    bool wireframe;
} limn_view_desc;

// Draws into the current pass's viewport, with its samples, and tests and writes its depth. The result has
// premultiplied alpha. It is sRGB-encoded, unless the target's format is sRGB or float, which gets linear values.
LIMN_API bool limn_draw_scene(limn_context *ctx, limn_scene scene, const limn_view_desc *view);

LIMN_END_DECLS

#endif
