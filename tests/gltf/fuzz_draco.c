// Takes the input as a primitive's Draco stream. Seed it with streams from valid files.
#include "oracle.h"

#include <SDL3/SDL.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char json[1024];
    SDL_snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":%u}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u}],"
        "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":1},"
        "{\"componentType\":5126,\"type\":\"VEC2\",\"count\":1}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"extensions\":{"
        "\"KHR_draco_mesh_compression\":{\"bufferView\":0,\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1}}}}]}]}",
        (unsigned)size, (unsigned)size);
    size_t glb_size;
    uint8_t *glb = pack_glb(json, data, size, &glb_size);
    limn_gltf *model = limn_load_gltf_memory(glb, glb_size, &(limn_gltf_options){.limits.max_decoded_bytes = 1 << 20});
    if (model) {
        walk_model(model);
    }
    limn_free_gltf(model);
    SDL_free(glb);
    return 0;
}
