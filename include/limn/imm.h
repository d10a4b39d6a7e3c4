// Immediate mode: give vertices one at a time, in a format of your own, to a built-in program or to yours.
//
//     limn_format format = {0};
//     limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
//     limn_attr color = limn_add_attr(&format, "color", LIMN_U8, 3, LIMN_NORMALIZE);
//     limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR), &format);
//     limn_begin(imm, LIMN_TRIANGLES, 3);
//     limn_attr3ub(imm, color, 255, 0, 0);
//     limn_vertex2f(imm, pos, 10, 10);
//     limn_attr3ub(imm, color, 0, 0, 255);
//     limn_vertex2f(imm, pos, 90, 10);
//     limn_vertex2f(imm, pos, 50, 80);   // the colour carries over
//     limn_end(imm);
//
// Neighbouring blocks become one draw. With a built-in program that holds across primitives, colours, matrices and
// sizes; a new program, format, texture, render state, viewport or scissor starts another draw.
//
// State lasts until it is changed, across passes and frames, and changes only between blocks. The texture, viewport
// and scissor are the pass's: see limn_bind_texture, limn_set_viewport and limn_set_scissor.
//
// Every call is checked, unless Limn is built with LIMN_CHECKS off. A mistake is reported at once, with your file and
// line, and drops the block that it is in. Each function is wrapped in a macro of the same name that supplies `call`.
// The thread is the context's.
#ifndef LIMN_IMM_H
#define LIMN_IMM_H

#include <limn/gpu.h>

LIMN_BEGIN_DECLS

typedef struct limn_imm limn_imm;

enum {
    LIMN_MAX_FORMAT_ATTRS = 14,
    LIMN_MAX_ATTR_NAME = 27,
    LIMN_MAX_MATRIX_DEPTH = 256,
    LIMN_MAX_BLOCK_SIZE = 127 << 20, // bytes of vertices: eleven million, with a 2D position and a colour
};

// ## Formats

typedef enum limn_component { LIMN_F32, LIMN_I8, LIMN_U8, LIMN_I16, LIMN_U16, LIMN_I32, LIMN_U32 } limn_component;

// What the shader gets.
typedef enum limn_fetch {
    LIMN_KEEP_FLOAT, // for LIMN_F32
    LIMN_KEEP_INT,   // an int or a uint
    LIMN_NORMALIZE,  // a float, with the type's largest value as 1
    LIMN_TO_FLOAT,   // a float of the same value
} limn_fetch;

typedef struct limn_attr {
    uint32_t bits;
} limn_attr;

// Start from zero, and fill it with limn_add_attr alone.
typedef struct limn_format {
    const char *problem;
    uint32_t count, words;
    struct {
        limn_attr attr;
        char name[LIMN_MAX_ATTR_NAME + 1];
    } attrs[LIMN_MAX_FORMAT_ATTRS];
} limn_format;

// Adds an attribute of 1 to 4 components. Its name is that of a shader input (for HLSL, the semantic) in any letter
// case. The shader ignores extra components, and reads missing ones from (0, 0, 0, 1). The result serves any equal
// format. A wrong argument is reported when the format is bound. Vertices are quickest with the position first.
LIMN_API limn_attr limn_add_attr(limn_format *format, const char *name, limn_component component, uint32_t count,
                                 limn_fetch fetch);

// ## Programs

// They read "pos" (or "position"), of which the 2D ones take x and y. Colours have straight alpha, and textures
// premultiplied. Those from TEXTURE_COLOR on take "color" if the format has it, and the uniform colour otherwise.
typedef enum limn_builtin {
    LIMN_2D_UNIFORM_COLOR,
    LIMN_3D_UNIFORM_COLOR,
    LIMN_2D_FLAT_COLOR, // "color", from the vertex that OpenGL takes it from: a primitive's last
    LIMN_3D_FLAT_COLOR,
    LIMN_2D_SMOOTH_COLOR, // "color"
    LIMN_3D_SMOOTH_COLOR,
    LIMN_2D_TEXTURE, // "uv" (or "texcoord"), and the texture in fragment slot 0
    LIMN_3D_TEXTURE,
    LIMN_2D_TEXTURE_COLOR,
    LIMN_3D_TEXTURE_COLOR,
    LIMN_2D_ROUND_POINTS, // with smooth edges
    LIMN_3D_ROUND_POINTS,
    LIMN_2D_DASHED_LINES, // see limn_line_dashes
    LIMN_3D_DASHED_LINES,
    LIMN_2D_LIGHTING, // "normal"; see limn_light_from
    LIMN_3D_LIGHTING,
    LIMN_BUILTIN_COUNT,
} limn_builtin;

// The context owns it. It serves immediate mode only.
LIMN_API limn_program limn_builtin_program(limn_context *ctx, limn_builtin builtin);

// The context's immediate mode, for setting state before a program is bound. Never NULL.
LIMN_API limn_imm *limn_immediate(limn_context *ctx);

// Copies the format, whose attributes must be the vertex shader's inputs. Returns limn_immediate(ctx), also after a
// mistake. Binding again what was just drawn with costs no draw.
LIMN_API limn_imm *limn_bind_program(limn_context *ctx, limn_program program, const limn_format *format,
                                     const char *call);
LIMN_API void limn_unbind_program(limn_imm *imm, const char *call);

// ## Blocks

typedef enum limn_primitive {
    LIMN_POINTS,
    LIMN_LINES,
    LIMN_LINE_STRIP,
    LIMN_LINE_LOOP,
    LIMN_TRIANGLES,
    LIMN_TRIANGLE_STRIP,
    LIMN_TRIANGLE_FAN,
    LIMN_QUADS,
    LIMN_PRIMITIVE_COUNT,
} limn_primitive;

// Promises exactly `count` vertices, or at most that many. A block may be empty.
LIMN_INLINE void limn_begin(limn_imm *imm, limn_primitive primitive, uint32_t count, const char *call);
LIMN_INLINE void limn_begin_at_most(limn_imm *imm, limn_primitive primitive, uint32_t count, const char *call);
LIMN_INLINE void limn_end(limn_imm *imm, const char *call);

// Inside a block, these macros give the attributes their values:
//
//     limn_attr{1,2,3,4}{f,b,ub,s,us,i,ui}(imm, attr, x, ...)      sets an attribute
//     limn_vertex{1,2,3,4}{f,b,ub,s,us,i,ui}(imm, attr, x, ...)    sets an attribute and ends the vertex
//     limn_attr3fv(imm, attr, values) and so on                    the same, from an array
//     limn_attr_color(imm, attr, color)                            a limn_color, into four LIMN_U8
//
// The letters stand for LIMN_F32, I8, U8, I16, U16, I32 and U32, and the count and the type must be the attribute's.
// A block's first vertex sets every attribute; after that, one that is skipped carries over.

// ## Uniforms

// For the built-in programs; white at first.
LIMN_INLINE void limn_uniform_color(limn_imm *imm, limn_color color, const char *call);

// Sets a member of one of the bound program's uniform blocks, or with the block's name, all of it from a struct. The
// size must be the shader's. The program keeps the value, also when it is reloaded, and every member needs one. Limn
// itself sets the float4x4 members limn_mvp, limn_model_view and limn_projection. Built-in programs have "color".
LIMN_API void limn_uniform(limn_imm *imm, const char *name, const void *data, size_t size, const char *call);
LIMN_API void limn_uniform1i(limn_imm *imm, const char *name, int32_t x, const char *call);
LIMN_API void limn_uniform1f(limn_imm *imm, const char *name, float x, const char *call);
LIMN_API void limn_uniform2f(limn_imm *imm, const char *name, float x, float y, const char *call);
LIMN_API void limn_uniform3f(limn_imm *imm, const char *name, float x, float y, float z, const char *call);
LIMN_API void limn_uniform4f(limn_imm *imm, const char *name, float x, float y, float z, float w, const char *call);

// ## State

// In logical pixels; 1 at first. For other sizes your own program needs <limn/expand.hlsli> or <limn/expand.glsl>.
LIMN_API void limn_line_width(limn_imm *imm, float width, const char *call);
LIMN_API void limn_point_size(limn_imm *imm, float size, const char *call);

// In logical pixels along the screen axis that a line is nearer to, counted from the target's corner, so that dashes
// run on through a curve's short segments; 4 and 4 at first.
LIMN_API void limn_line_dashes(limn_imm *imm, float dash, float gap, const char *call);

// The direction towards the light in eye space, and the share of the colour that shows on a face turned away from it.
// At first the light is above the viewer's left shoulder, and the share is 0.3.
LIMN_API void limn_light_from(limn_imm *imm, limn_vec3 direction, float ambient, const char *call);

// At first the blend is LIMN_BLEND_OVER, and the rest is zero. The four after these set one part each.
LIMN_API void limn_set_render_state(limn_imm *imm, const limn_render_state *state, const char *call);
LIMN_API limn_render_state limn_get_render_state(const limn_imm *imm);
LIMN_API void limn_set_blend(limn_imm *imm, limn_blend blend, const char *call);
LIMN_API void limn_set_depth(limn_imm *imm, limn_compare test, bool write, const char *call);
// Points and lines are never culled.
LIMN_API void limn_set_cull(limn_imm *imm, limn_cull cull, const char *call);
LIMN_API void limn_set_color_mask(limn_imm *imm, bool red, bool green, bool blue, bool alpha, const char *call);

// ## Matrices
//
// A position goes through the model-view matrix, then the projection. At first these are the identity and the
// viewport's logical pixels from the top left, with z from 1 (near) to -1.

// Save and restore both. Each push needs its pop before the frame ends.
LIMN_API void limn_push_matrix(limn_imm *imm, const char *call);
LIMN_API void limn_pop_matrix(limn_imm *imm, const char *call);

// The model-view matrix. All but the first two multiply it from the right, as in OpenGL. Angles are radians.
LIMN_API void limn_load_identity(limn_imm *imm, const char *call);
LIMN_API void limn_load_matrix(limn_imm *imm, const limn_mat4 *value, const char *call);
LIMN_API void limn_multiply_matrix(limn_imm *imm, const limn_mat4 *value, const char *call);
LIMN_API void limn_translate3f(limn_imm *imm, float x, float y, float z, const char *call);
LIMN_API void limn_rotate3f(limn_imm *imm, float angle, float x, float y, float z, const char *call);
LIMN_API void limn_scale3f(limn_imm *imm, float x, float y, float z, const char *call);
LIMN_API void limn_look_at(limn_imm *imm, limn_vec3 eye, limn_vec3 target, limn_vec3 up, const char *call);

// Each replaces the projection. The eye looks along -Z, and depth runs from 0 at `znear` to 1 at `zfar`.
LIMN_API void limn_pixel_projection(limn_imm *imm, const char *call);
LIMN_API void limn_load_projection(limn_imm *imm, const limn_mat4 *value, const char *call);
LIMN_API void limn_ortho(limn_imm *imm, float left, float right, float bottom, float top, float znear, float zfar,
                         const char *call);
LIMN_API void limn_frustum(limn_imm *imm, float left, float right, float bottom, float top, float znear, float zfar,
                           const char *call);
// `fov` is the full vertical angle, and `aspect` the width over the height.
LIMN_API void limn_perspective(limn_imm *imm, float fov, float aspect, float znear, float zfar, const char *call);

LIMN_API limn_mat4 limn_get_model_view(const limn_imm *imm);
LIMN_API limn_mat4 limn_get_projection(const limn_imm *imm);

// ## Helpers
//
// These use the matrices, the line width and the render state. They need no bound program and leave it bound.

typedef enum limn_imm_style { LIMN_FILLED, LIMN_OUTLINED } limn_imm_style;

// In the plane z = 0. A circle's `segments` are from 3 to 65536, or zero for 64.
LIMN_API void limn_imm_rect(limn_imm *imm, limn_rect rect, limn_imm_style style, limn_color color, const char *call);
LIMN_API void limn_imm_circle(limn_imm *imm, limn_vec2 center, float radius, uint32_t segments, limn_imm_style style,
                              limn_color color, const char *call);
LIMN_API void limn_imm_box(limn_imm *imm, limn_vec3 min, limn_vec3 max, limn_imm_style style, limn_color color,
                           const char *call);

// In the plane y = 0, with up to 65536 `cells` on each side of the origin.
LIMN_API void limn_imm_grid(limn_imm *imm, uint32_t cells, float spacing, limn_color color, const char *call);

// From the origin along +X in red, +Y in green and +Z in blue.
LIMN_API void limn_imm_axes(limn_imm *imm, float length, const char *call);

LIMN_END_DECLS

#include <limn/imm_inline.h>

#ifndef LIMN_IMM_NO_MACROS
#include <limn/imm_macros.h>
#endif

#endif
