// Loads anything, and walks what loads. Seed it with valid .gltf and .glb files, and give it the schema's keys as a
// dictionary.
#include "oracle.h"

#include <SDL3/SDL.h>

// Every external file is 16 KiB of zeros, and one with a longer name has small numbers in it.
static void *read_file(void *user, const char *path, size_t *size) {
    (void)user;
    *size = 16 << 10;
    uint8_t *bytes = SDL_calloc(*size, 1);
    for (size_t i = 0; bytes && SDL_strlen(path) > 24 && i < *size; i += 4) {
        bytes[i] = (uint8_t)(i % 3);
    }
    return bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const limn_gltf_options options = {.read = read_file, .limits.max_decoded_bytes = 1 << 20};
    limn_gltf *model = limn_load_gltf_memory(data, size, &options);
    if (model) {
        walk_model(model);
    }
    REQUIRE(model || *SDL_GetError());
    limn_free_gltf(model);
    SDL_ClearError();
    return 0;
}
