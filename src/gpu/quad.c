// The stock shaders, and the uniform that places their quad.
#include <limn/gpu.h>

#include "shaders.h"

limn_quad limn_make_quad(limn_rect target, float viewport_width, float viewport_height, limn_rect source,
                         float texture_width, float texture_height) {
    return (limn_quad){
        .target = {2 * target.x / viewport_width - 1, 1 - 2 * target.y / viewport_height,
                   2 * (target.x + target.width) / viewport_width - 1,
                   1 - 2 * (target.y + target.height) / viewport_height},
        .source = {source.x / texture_width, source.y / texture_height, (source.x + source.width) / texture_width,
                   (source.y + source.height) / texture_height},
    };
}

const limn_shader *limn_get_shader(limn_stock_shader shader) {
    static const limn_shader *const shaders[] = {&limn_shader_quad_vert, &limn_shader_texture_frag,
                                                 &limn_shader_solid_frag};
    return (size_t)shader < SDL_arraysize(shaders) ? shaders[shader] : NULL;
}
