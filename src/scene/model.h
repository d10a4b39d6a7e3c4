// A model: its glTF, what was worked out from that on any thread, and then its GPU objects.
#ifndef LIMN_SCENE_MODEL_H
#define LIMN_SCENE_MODEL_H

#include "base/arena.h"
#include "gpu/module.h"
#include "scene/material.h"

typedef struct limn_prepared_model scene_model;

// What a vertex holds besides a position and a normal, which is zero if the file has none.
enum {
    LAYOUT_UV_COUNT = 7, // the low bits
    LAYOUT_TANGENT = 1 << 3,
    LAYOUT_COLOR = 1 << 4,
    LAYOUT_JOINTS = 1 << 5,
    LAYOUT_MORE_JOINTS = 1 << 6,
    LAYOUT_COUNT = 1 << 7,
    // These tell shaders what to do, and take no room:
    LAYOUT_SKINNED = 1 << 7,
    LAYOUT_MORPHED = 1 << 8,
};

// Byte offsets, which are zero for what is missing.
typedef struct vertex_layout {
    uint32_t normal, tangent, color, uvs[UV_SETS], joints[2], weights[2];
    uint32_t stride;
} vertex_layout;

typedef struct scene_primitive {
    centered_box box;
    const limn_gltf_primitive *source;
    const scene_model *model;
    uint32_t layout;
    uint32_t region;       // the byte of the vertex buffer where its layout's vertices start
    uint32_t first_vertex; // in that region. It is added to the indices, since back ends disagree on base vertices
    uint32_t first_index, index_count; // the count is zero if there is nothing to draw
    uint32_t morph_table;              // the word of the model's morph rows where its table starts, or NONE
    bool shares_vertices;              // with an earlier primitive
    bool has_normals;
} scene_primitive;

typedef struct scene_mesh {
    scene_primitive *primitives;
    uint32_t primitive_count, weight_count;
    uint64_t triangles;
    centered_box box;
    centered_box *joint_boxes; // of the vertices that each joint moves; the extent is negative if there are none
    uint32_t joint_box_count;
    limn_vec3 *reaches; // for each morph target, the farthest that it moves a vertex along each axis
} scene_mesh;

typedef struct scene_skin {
    const limn_gltf_skin *source;
    affine *inverse_binds;
} scene_skin;

typedef struct clip_channel {
    const float *times, *values;
    uint32_t key_count;
    limn_gltf_interpolation interpolation;
    limn_gltf_path path;
    uint32_t target, offset, width;
} clip_channel;

typedef struct scene_clip {
    clip_channel *channels; // in the order of limn_compare_channels
    uint32_t *top_nodes;    // those of the nodes it drives that are below none of the others
    uint32_t channel_count, top_node_count;
    float end;
    bool drives_materials;
} scene_clip;

typedef struct scene_image {
    limn_texture texture;
    void *pixels; // between preparing and uploading
    bool holds_color, holds_data, used;
} scene_image;

struct limn_prepared_model {
    const limn_gltf *gltf;
    limn_gltf *loaded; // the same, unless it was made from arrays
    const char *name;  // for errors
    limn_arena arena;
    uint64_t gpu_bytes, triangles;
    uint64_t spare_bytes; // that planning may still read or make
    uint32_t missing_images;

    uint32_t uv_sets[UV_SETS]; // which of the file's TEXCOORD sets each of ours holds
    scene_primitive *primitives;
    size_t primitive_count;
    scene_mesh *meshes;
    scene_skin *skins;
    scene_clip *clips;
    scene_image *images;
    affine **instances; // by node, or NULL if none has any
    bool *animated_materials;
    LIMN_ARRAY(morph_entry) morph_rows; // for each morphed primitive, a table of its vertices' entries, then those
    uint64_t vertex_bytes, index_count;
    uint32_t index_size;

    limn_model handle;
    uint32_t serial;
    uint32_t users; // nodes
    limn_buffer_binding vertices, indices;
    limn_buffer morphs;
    scene_material *materials; // and last the default one
};

typedef struct model_entry {
    scene_model *model;
} model_entry;

static inline scene_model *find_model(limn_context *ctx, const char *call, limn_model handle) {
    const model_entry *entry = SCENE_LOOKUP(ctx, call, model, handle);
    return entry ? entry->model : NULL;
}

static inline const limn_gltf_accessor *primitive_attribute(const scene_primitive *primitive,
                                                            limn_gltf_semantic semantic, uint32_t set) {
    return limn_gltf_find(primitive->model->gltf, &primitive->source->attributes, semantic, set);
}

// For two primitives that draw something.
static inline bool same_stored_vertices(const scene_primitive *a, const scene_primitive *b) {
    return a->model == b->model && a->layout == b->layout && a->first_vertex == b->first_vertex;
}

// model.c: checks the budgets and works out all that needs no GPU, but for decoding images.
bool limn_plan_model(scene_model *model, const limn_model_desc *desc);
// Counts what planning reads or makes, since a small file can refer to the same data any number of times.
bool limn_spend_on_model(scene_model *model, uint64_t bytes, const char *what);

// geometry.c
vertex_layout limn_lay_out_vertex(uint32_t layout);
bool limn_plan_geometry(scene_model *model);
bool limn_measure_geometry(scene_model *model);
bool limn_upload_geometry(limn_context *ctx, scene_model *model);

// A vertex as skinning on the processor reads it.
typedef struct skin_vertex {
    limn_vec3 position;
    uint16_t joints[8], weights[8];
} skin_vertex;

bool limn_read_skin_vertices(const scene_primitive *primitive, skin_vertex *vertices);

// morph.c
bool limn_gather_morphs(scene_model *model, scene_mesh *mesh, scene_primitive *primitive);
limn_vec3 limn_morph_position(const scene_primitive *primitive, uint32_t vertex, const float *weights,
                              limn_vec3 position);

// clips.c
bool limn_read_clips(scene_model *model);
int limn_compare_channels(const void *left, const void *right);

// textures.c
bool limn_plan_textures(scene_model *model, bool skip_images);
bool limn_decode_textures(scene_model *model, limn_gltf_progress_fn progress, void *user);
bool limn_upload_textures(limn_context *ctx, scene_model *model, limn_gltf_progress_fn progress, void *user);
bool limn_build_model_materials(scene_state *state, const char *call, scene_model *model);

#endif
