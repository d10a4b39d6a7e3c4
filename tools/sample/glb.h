// Writes a .glb file, an object at a time. After a failure the calls do nothing, and glb_finish reports it.
#ifndef LIMN_SAMPLE_GLB_H
#define LIMN_SAMPLE_GLB_H

#include "base/array.h"

typedef enum glb_list {
    GLB_VIEWS,
    GLB_ACCESSORS,
    GLB_IMAGES,
    GLB_TEXTURES,
    GLB_MATERIALS,
    GLB_MESHES,
    GLB_NODES,
    GLB_CURVES,   // of the one animation
    GLB_CHANNELS, // likewise
    GLB_LIST_COUNT,
} glb_list;

typedef LIMN_ARRAY(char) glb_bytes;

// A zeroed one is empty and ready.
typedef struct glb {
    glb_bytes lists[GLB_LIST_COUNT], binary;
    uint32_t counts[GLB_LIST_COUNT];
    bool failed;
} glb;

// Adds an object and returns its number. JSON is written here with ' for ", which C would have to escape.
uint32_t glb_add(glb *file, glb_list list, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);

// These return an accessor's number. `width` is from 1 to 4.
uint32_t glb_add_floats(glb *file, const float *values, uint32_t count, uint32_t width);
uint32_t glb_add_indices(glb *file, const uint16_t *indices, uint32_t count);

// Returns the number of a texture that has sampler 0.
uint32_t glb_add_png(glb *file, const void *bytes, size_t size);

// `members` are the top object's other members. Frees `file`, and returns bytes to SDL_free, or NULL.
void *glb_finish(glb *file, const char *members, const char *animation_name, size_t *size);

#endif
