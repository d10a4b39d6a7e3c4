// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef BENCH_SHADER_FLOOR_SHADERS_H
#define BENCH_SHADER_FLOOR_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader bench_shader_capsule_frag;
extern const limn_shader bench_shader_circles_vert;
extern const limn_shader bench_shader_color_frag;
extern const limn_shader bench_shader_lines_vert;
extern const limn_shader bench_shader_models_vert;
extern const limn_shader bench_shader_particles_vert;
extern const limn_shader bench_shader_sprite_frag;
extern const limn_shader bench_shader_sprites_vert;
extern const limn_shader bench_shader_strips_vert;
extern const limn_shader bench_shader_vertices_vert;
extern const limn_shader bench_shader_widget_frag;
extern const limn_shader bench_shader_widgets_vert;

LIMN_END_DECLS

#endif
