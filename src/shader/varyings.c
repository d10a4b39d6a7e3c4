// Whether a vertex shader and a fragment shader fit together.
#include "base/varyings.h"
#include "shader/compile.h"

#include <SDL3/SDL.h>

bool limn_check_varyings(const limn_shader *vertex, const limn_shader *fragment) {
    if (!vertex || !fragment || vertex->stage != LIMN_VERTEX || fragment->stage != LIMN_FRAGMENT) {
        return SDL_SetError("limn_check_varyings takes a vertex shader and a fragment shader");
    }
    return limn_varyings_fit(vertex, fragment);
}

// COLOR is COLOR0.
static bool same_semantic(const char *a, const char *b) {
    for (; *a && SDL_toupper(*a) == SDL_toupper(*b); a++, b++) {
        if (SDL_isdigit(*a)) {
            return SDL_strcasecmp(a, b) == 0;
        }
    }
    return (!*a || SDL_strcmp(a, "0") == 0) && (!*b || SDL_strcmp(b, "0") == 0);
}

bool limn_check_semantics(const limn_shader *vertex, const limn_shader *fragment) {
    for (uint32_t i = 0; i < fragment->input_count; i++) {
        const limn_shader_variable *input = &fragment->inputs[i];
        const limn_shader_variable *output = limn_variable_at(vertex->outputs, vertex->output_count, input->location);
        if (output && !same_semantic(input->name, output->name)) {
            return SDL_SetError("%s reads varying '%s' at location %u, where %s writes '%s'; use one semantic in both",
                                fragment->name, input->name, input->location, vertex->name, output->name);
        }
    }
    return true;
}
