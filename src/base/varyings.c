#include "base/varyings.h"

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

const limn_shader_variable *limn_variable_at(const limn_shader_variable *list, uint32_t count, uint32_t location) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].location == location) {
            return &list[i];
        }
    }
    return NULL;
}

// A table written by hand may have no names.
static bool same_name(const limn_shader_variable *a, const limn_shader_variable *b) {
    return a && b && a->name && b->name && *a->name && SDL_strcasecmp(a->name, b->name) == 0;
}

static bool check_input(const limn_shader *vertex, const limn_shader *fragment, const limn_shader_variable *input) {
    const limn_shader_variable *output = limn_variable_at(vertex->outputs, vertex->output_count, input->location);
    // The names need not agree, but one that stands at another location is a slip.
    for (uint32_t i = 0; i < vertex->output_count && !same_name(output, input); i++) {
        if (same_name(&vertex->outputs[i], input)) {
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

// Whether it is one of several locations of an array or a matrix.
static bool spans(const limn_shader_variable *list, uint32_t count, const limn_shader_variable *variable) {
    return (variable > list && same_name(variable - 1, variable)) ||
           (variable + 1 < list + count && same_name(variable + 1, variable));
}

// In DXIL a skipped location is filled with a float4, and Direct3D 12 compares the types. Scalars and vectors are
// widened to match, but the rows of arrays and matrices are not.
static bool check_registers(const limn_shader *vertex, const limn_shader *fragment,
                            const limn_shader_variable *output) {
    const limn_shader_variable *input = limn_variable_at(fragment->inputs, fragment->input_count, output->location);
    const bool narrow = output->components < 4 && spans(vertex->outputs, vertex->output_count, output);
    if (!input && (narrow || output->scalar != LIMN_SHADER_FLOAT)) {
        return SDL_SetError("%s skips the %s varying '%s' that %s writes at location %u, which Direct3D 12 cannot "
                            "link; declare it",
                            fragment->name, narrow ? "matrix or array" : "integer", output->name, vertex->name,
                            output->location);
    }
    if (input && narrow != (input->components < 4 && spans(fragment->inputs, fragment->input_count, input))) {
        return SDL_SetError("the varying '%s' at location %u is part of a matrix or array in only one of %s and %s, "
                            "which Direct3D 12 cannot link; declare it alike in both",
                            input->name, input->location, vertex->name, fragment->name);
    }
    return true;
}

bool limn_varyings_fit(const limn_shader *vertex, const limn_shader *fragment) {
    for (uint32_t i = 0; i < fragment->input_count; i++) {
        if (!check_input(vertex, fragment, &fragment->inputs[i])) {
            return false;
        }
    }
    if (!fragment->code[LIMN_DXIL].data || fragment->input_count == 0) {
        return true;
    }
    const uint32_t last = fragment->inputs[fragment->input_count - 1].location;
    for (uint32_t i = 0; i < vertex->output_count && vertex->outputs[i].location <= last; i++) {
        if (!check_registers(vertex, fragment, &vertex->outputs[i])) {
            return false;
        }
    }
    return true;
}
