// Written by `limn shaders build`. Edit the shaders, not this file.
// clang-format off
#ifndef LIMN_SHADER_SHADERS_H
#define LIMN_SHADER_SHADERS_H

#include <limn/shader.h>

LIMN_BEGIN_DECLS

extern const limn_shader limn_shader_canvas_frag;
extern const limn_shader limn_shader_canvas_vert;
extern const limn_shader limn_shader_canvas_box_particles_vert;
extern const limn_shader limn_shader_canvas_boxes_frag;
extern const limn_shader limn_shader_canvas_boxes_vert;
extern const limn_shader limn_shader_canvas_disc_particles_vert;
extern const limn_shader limn_shader_canvas_discs_frag;
extern const limn_shader limn_shader_canvas_discs_vert;
extern const limn_shader limn_shader_canvas_glyphs_frag;
extern const limn_shader limn_shader_canvas_glyphs_vert;
extern const limn_shader limn_shader_canvas_lines_frag;
extern const limn_shader limn_shader_canvas_lines_vert;
extern const limn_shader limn_shader_canvas_meshes_frag;
extern const limn_shader limn_shader_canvas_meshes_vert;
extern const limn_shader limn_shader_canvas_sheets_frag;
extern const limn_shader limn_shader_canvas_sheets_vert;
extern const limn_shader limn_shader_canvas_slots_frag;
extern const limn_shader limn_shader_canvas_slots_vert;
extern const limn_shader limn_shader_canvas_sprite_particles_vert;
extern const limn_shader limn_shader_canvas_sprites_frag;
extern const limn_shader limn_shader_canvas_sprites_vert;
extern const limn_shader limn_shader_canvas_widgets_frag;
extern const limn_shader limn_shader_canvas_widgets_vert;
extern const limn_shader limn_shader_quad_vert;
extern const limn_shader limn_shader_solid_frag;
extern const limn_shader limn_shader_texture_frag;

LIMN_END_DECLS

#endif
