// What scenes are made of: models, materials and environments on the GPU. <limn/scene.h> places and draws them.
//
// They belong to a context and follow the rules of <limn/gpu.h>. Only the calls that take no context may come from
// other threads.
#ifndef LIMN_MODEL_H
#define LIMN_MODEL_H

#include <limn/gltf.h>
#include <limn/gpu.h>

LIMN_BEGIN_DECLS

// clang-format off
typedef struct limn_model       { uint32_t id; } limn_model;
typedef struct limn_material    { uint32_t id; } limn_material;
typedef struct limn_environment { uint32_t id; } limn_environment;
// clang-format on

// ## Models

typedef struct limn_model_desc {
    const char *path;  // a .gltf or .glb file, or else
    const void *bytes; // a file's contents, which are copied, or else
    size_t size;
    limn_gltf *gltf;           // one already loaded. Limn takes it over, and frees it even if the call fails
    limn_gltf_options options; // for the loader. Its `progress` also covers decoding, and can cancel that

    // A model past a budget is refused before any of it is decoded or uploaded.
    uint64_t max_gpu_bytes; // of geometry and textures with their mipmaps; 2 GiB
    uint64_t max_triangles; // drawn by one copy of any of its scenes, points and lines included; 100 million
} limn_model_desc;

// Loads a model, decoding its images on several threads straight into upload memory. The error names the file.
LIMN_API limn_model limn_load_model(limn_context *ctx, const limn_model_desc *desc);

// The same in two steps, for loading in the background. The first does the slow work, on any thread.
typedef struct limn_prepared_model limn_prepared_model;

LIMN_API limn_prepared_model *limn_prepare_model(const limn_model_desc *desc);
// Frees `prepared`, even if it fails. NULL gives a zero handle and leaves the error as it is.
LIMN_API limn_model limn_upload_model(limn_context *ctx, limn_prepared_model *prepared);
LIMN_API void limn_free_prepared_model(limn_prepared_model *prepared);

// Each array but `indices` has `vertex_count` items, and all but `positions` may be NULL. They are copied.
typedef struct limn_mesh_desc {
    const limn_vec3 *positions;
    const limn_vec3 *normals; // without them, faces are flat
    const limn_vec4 *tangents;
    const limn_vec2 *uvs;
    const limn_vec4 *colors; // linear
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    SDL_GPUPrimitiveType primitive;     // a triangle list, whose fronts are counter-clockwise
    const limn_gltf_material *material; // its maps are ignored; matt white
} limn_mesh_desc;

// A model with one mesh on one node.
LIMN_API limn_model limn_create_mesh(limn_context *ctx, const limn_mesh_desc *desc);

typedef enum limn_solid_kind {
    LIMN_SOLID_BOX,
    LIMN_SOLID_PLANE, // at y = 0, facing +Y
    LIMN_SOLID_SPHERE,
    LIMN_SOLID_CYLINDER, // about the Y axis
    LIMN_SOLID_CONE,     // with its tip at +Y
} limn_solid_kind;

enum { LIMN_MAX_SOLID_SEGMENTS = 1024 };

typedef struct limn_solid_desc {
    limn_solid_kind kind;
    limn_vec3 size;                     // of the box that it fills, centred on the origin; each is 1
    uint32_t segments;                  // around a round one, from 3; 48
    const limn_gltf_material *material; // its maps are ignored; matt white
} limn_solid_desc;

// A mesh with normals and UVs, for a floor, a marker or a stand-in. `desc` may be NULL, for a cube.
LIMN_API limn_model limn_create_solid(limn_context *ctx, const limn_solid_desc *desc);

// Gives its memory back. Its placed copies are removed from their scenes, and other nodes that drew it draw nothing.
LIMN_API void limn_destroy_model(limn_context *ctx, limn_model model);

typedef struct limn_model_info {
    // Its names, scenes, cameras, animations, variants and files, until it is destroyed. NULL if the handle is stale.
    const limn_gltf *gltf;
    uint64_t gpu_bytes;
    uint64_t triangles;      // drawn by the largest of its scenes
    uint32_t missing_images; // KTX2 images, and those that the options skip: materials are drawn without those maps
} limn_model_info;

LIMN_API limn_model_info limn_describe_model(const limn_context *ctx, limn_model model);

// The number of the model's first animation of that name, or LIMN_GLTF_NONE.
LIMN_API uint32_t limn_find_animation(const limn_context *ctx, limn_model model, const char *name);

// ## Materials

// Factors to start from. It is blended if the colour is not opaque.
LIMN_API limn_gltf_material limn_basic_material(limn_color color, float metallic, float roughness);

enum { LIMN_MATERIAL_TEXTURES = 4 };

typedef struct limn_material_desc {
    const limn_gltf_material *factors; // of its maps, all but `texture` is used; matt white
    // By limn_gltf_slot. They stay yours. Colour maps in an 8-bit UNORM format are taken to be as limn_load_texture
    // makes them: sRGB and premultiplied. A zero sampler repeats.
    limn_texture_binding maps[LIMN_GLTF_SLOT_COUNT];

    // Your own shading: a program made of limn_material_vertex_shader() and a fragment shader that includes
    // <limn/material.hlsli>, with the textures and the uniform block that it adds.
    limn_program program;
    limn_texture_binding textures[LIMN_MATERIAL_TEXTURES];
    limn_uniform_binding uniforms; // copied
} limn_material_desc;

LIMN_API limn_material limn_create_material(limn_context *ctx, const limn_material_desc *desc);

// Replaces all of it, for scenes drawn from now on.
LIMN_API bool limn_update_material(limn_context *ctx, limn_material material, const limn_material_desc *desc);

// Nodes that used it go back to their models' own materials.
LIMN_API void limn_destroy_material(limn_context *ctx, limn_material material);

LIMN_API const limn_shader *limn_material_vertex_shader(void);

// ## Environments

// An equirectangular picture of the light from all around. Direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2 pi and
// v = acos(y) / pi, where v = 0 is the top row.
typedef struct limn_environment_desc {
    const char *path;  // a Radiance .hdr file, or else
    const void *bytes; // a file's contents, or else
    size_t size;
    const float *pixels; // tight rows of linear red, green and blue
    uint32_t width, height;
} limn_environment_desc;

// Uploads the picture and filters it on the GPU for every roughness, which takes 17 MB beside the picture.
LIMN_API limn_environment limn_load_environment(limn_context *ctx, const limn_environment_desc *desc);
LIMN_API void limn_destroy_environment(limn_context *ctx, limn_environment environment);

LIMN_END_DECLS

#endif
