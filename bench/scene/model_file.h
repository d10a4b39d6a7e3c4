// The generated models of the scene workloads. After a failure the calls do nothing, and model_save reports it.
#ifndef LIMN_BENCH_MODEL_FILE_H
#define LIMN_BENCH_MODEL_FILE_H

#include <SDL3/SDL.h>
#include <cJSON.h>
#include <limn/gltf.h>

typedef struct model_file {
    cJSON *json;
    SDL_IOStream *binary;
    bool failed;
} model_file;

model_file model_begin(void);

// Adds an item to one of the file's arrays, such as "nodes", and returns its number. Write ' for ".
int model_add(model_file *file, const char *array, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);

int model_add_view(model_file *file, const void *bytes, size_t size);

// Of floats or of 16-bit integers, whose elements are `stride` bytes apart in `elements`.
int model_add_accessor(model_file *file, const void *elements, size_t stride, size_t count, uint32_t width,
                       limn_gltf_component component);

// The last item of "nodes" is the scene's root. Writes a .glb, and frees the file.
bool model_save(model_file *file, const char *path);

#endif
