// Whether a vertex shader and a fragment shader fit together.
#include "shader/compile.h"

#include <SDL3/SDL.h>

typedef struct type_name {
    char text[16];
} type_name;

static type_name name_type(const limn_shader_variable *variable) {
    static const char *const scalars[] = {"float", "int", "uint"};
    type_name name;
    SDL_snprintf(name.text, sizeof name.text, variable->components > 1 ? "%s%u" : "%s", scalars[variable->scalar],
                 variable->components);
    return name;
}

static const limn_shader_variable *at_location(const limn_shader_variable *list, uint32_t count, uint32_t location) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].location == location) {
            return &list[i];
        }
    }
    return NULL;
}

static bool check_input(const limn_shader *vertex, const limn_shader *fragment, const limn_shader_variable *input) {
    const limn_shader_variable *output = at_location(vertex->outputs, vertex->output_count, input->location);
    // The names need not agree, but one that stands at another location is a slip.
    for (uint32_t i = 0; i < vertex->output_count && !(output && SDL_strcasecmp(output->name, input->name) == 0); i++) {
        if (SDL_strcasecmp(vertex->outputs[i].name, input->name) == 0) {
            return SDL_SetError("%s reads varying '%s' at location %u, but %s writes it at location %u; declare the "
                                "varyings in the same order and at the same locations in both",
                                fragment->name, input->name, input->location, vertex->name,
                                vertex->outputs[i].location);
        }
    }
    if (!output) {
        return SDL_SetError("%s reads varying '%s' at location %u, which %s does not write; add a %s output there",
                            fragment->name, input->name, input->location, vertex->name, name_type(input).text);
    }
    if (output->scalar != input->scalar || output->components != input->components) {
        return SDL_SetError("%s reads varying '%s' at location %u as %s, but %s writes '%s' there as %s",
                            fragment->name, input->name, input->location, name_type(input).text, vertex->name,
                            output->name, name_type(output).text);
    }
    return true;
}

bool limn_check_varyings(const limn_shader *vertex, const limn_shader *fragment) {
    if (!vertex || !fragment || vertex->stage != LIMN_VERTEX || fragment->stage != LIMN_FRAGMENT) {
        return SDL_SetError("limn_check_varyings takes a vertex shader and a fragment shader");
    }
    for (uint32_t i = 0; i < fragment->input_count; i++) {
        if (!check_input(vertex, fragment, &fragment->inputs[i])) {
            return false;
        }
    }
    // In DXIL a skipped location is filled with a float4, and Direct3D 12 compares the types.
    const uint32_t last = fragment->input_count ? fragment->inputs[fragment->input_count - 1].location : 0;
    for (uint32_t i = 0; fragment->code[LIMN_DXIL].data && i < vertex->output_count; i++) {
        const limn_shader_variable *output = &vertex->outputs[i];
        if (output->location < last && output->scalar != LIMN_SHADER_FLOAT &&
            !at_location(fragment->inputs, fragment->input_count, output->location)) {
            return SDL_SetError("%s skips the integer varying '%s' that %s writes at location %u, which Direct3D 12 "
                                "cannot link; declare it",
                                fragment->name, output->name, vertex->name, output->location);
        }
    }
    return true;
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
        const limn_shader_variable *output = at_location(vertex->outputs, vertex->output_count, input->location);
        if (output && !same_semantic(input->name, output->name)) {
            return SDL_SetError("%s reads varying '%s' at location %u, where %s writes '%s'; use one semantic in both",
                                fragment->name, input->name, input->location, vertex->name, output->name);
        }
    }
    return true;
}
