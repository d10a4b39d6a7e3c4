// The files of the loading workloads.
#ifndef LIMN_BENCH_GLTF_INPUT_H
#define LIMN_BENCH_GLTF_INPUT_H

#include <SDL3/SDL.h>
#include <limn/base.h>

typedef struct gltf_vertex {
    float position[3], normal[3], texcoord[2];
} gltf_vertex;

typedef enum gltf_storage { GLTF_BESIDE, GLTF_IN_DATA_URI, GLTF_IN_GLB } gltf_storage;

// Each mesh is a grid of its own vertices.
typedef struct gltf_recipe {
    uint32_t nodes, meshes, materials;
    uint32_t columns, rows; // of vertices
    gltf_storage storage;
    bool indented;
} gltf_recipe;

// Writes the model, and with GLTF_BESIDE its buffer to "gltf-buffer.bin", which `buffer_path` names. The checksum
// covers each mesh's vertices, then its indices, and last each node's translation, rotation and scale.
bool gltf_generate(const gltf_recipe *recipe, const char *path, const char *buffer_path, uint32_t *checksum);

#endif
