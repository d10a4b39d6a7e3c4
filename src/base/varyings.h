// Whether a vertex shader and a fragment shader fit together: the shader tools and the GPU layer both ask.
#ifndef LIMN_BASE_VARYINGS_H
#define LIMN_BASE_VARYINGS_H

#include <limn/shader.h>

// NULL if the list has nothing at that location.
const limn_shader_variable *limn_variable_at(const limn_shader_variable *list, uint32_t count, uint32_t location);

// On every back end that they have bytecode for. If not, the error names the varying.
bool limn_varyings_fit(const limn_shader *vertex, const limn_shader *fragment);

#endif
