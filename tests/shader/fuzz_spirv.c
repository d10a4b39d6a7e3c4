// Any bytes as SPIR-V. A module that gets a point size is still made of whole instructions.
#include "shader/spirv.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *aligned = memcpy(malloc(size), data, size);
    limn_arena arena = {0};
    limn_spirv spirv;
    if (limn_open_spirv(&spirv, aligned, size) && spirv.words[3] < 100000) {
        uint32_t id_count;
        limn_find_sampled_textures(&spirv, &arena, &id_count);
        if (limn_add_point_size(&spirv, &arena) && !limn_open_spirv(&spirv, spirv.words, spirv.count * 4)) {
            abort();
        }
    }
    limn_arena_free(&arena);
    free(aligned);
    return 0;
}
