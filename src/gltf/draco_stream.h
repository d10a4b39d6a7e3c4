// Google's Draco library, as C.
#ifndef LIMN_GLTF_DRACO_STREAM_H
#define LIMN_GLTF_DRACO_STREAM_H

#include <limn/gltf.h>

LIMN_BEGIN_DECLS

typedef struct draco_mesh draco_mesh;

typedef struct draco_counts {
    uint32_t points, faces;
} draco_counts;

// What a stream says it holds, read without decoding it. Seams in attributes can add points.
bool limn_draco_peek(const void *bytes, size_t size, draco_counts *counts);
draco_mesh *limn_draco_decode(const void *bytes, size_t size, draco_counts *counts);
// Writes `width` packed components for each point.
bool limn_draco_read_attribute(const draco_mesh *mesh, uint32_t id, limn_gltf_component component, uint32_t width,
                               void *out);
// Writes three indices for each face.
void limn_draco_read_indices(const draco_mesh *mesh, limn_gltf_component component, void *out);
void limn_draco_free(draco_mesh *mesh);

LIMN_END_DECLS

#endif
