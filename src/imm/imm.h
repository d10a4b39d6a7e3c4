// Immediate mode's state, and what its files call of each other.
#ifndef LIMN_IMM_PRIVATE_H
#define LIMN_IMM_PRIVATE_H

#define LIMN_IMM_NO_MACROS
#include <limn/imm.h>

#include "base/arena.h"
#include "base/array.h"
#include "gpu/module.h"
#include "imm/pulled.h"

// Values of `block` and `plain_block` that no primitive has.
enum { LIMN_BLOCK_DROPPED = 1 << 9, LIMN_BLOCK_NONE = 1 << 10 };

// A member of a uniform block, or the whole block.
typedef struct limn_imm_uniform {
    const char *name;
    uint8_t *data;
    uint32_t size;
    uint32_t members; // for a block, how many follow it
    bool is_block, set;
} limn_imm_uniform;

// The values of one of the user's programs.
typedef struct limn_imm_uniforms {
    limn_program program;
    uint32_t revision;
    limn_arena arena;
    limn_imm_uniform *items;
    size_t count;
    limn_uniform_binding blocks[LIMN_FRAGMENT + 1][LIMN_MAX_UNIFORM_BLOCKS];
    bool has_matrices;
} limn_imm_uniforms;

// A program with a format.
typedef struct limn_imm_binding {
    limn_format format;
    limn_program program;
    uint32_t revision;
    uint32_t stride; // in words, with those that Limn adds after the format's, but without the state's number
    bool flat;       // so even lists need indices, to put OpenGL's provoking vertex first
    bool pulled;

    // A built-in program's:
    limn_pulled_uniforms layout;
    bool uniform_color; // in the word after the format

    // A user's program's:
    limn_imm_uniforms *uniforms;
    limn_attr expanded; // the position, if the shader expands lines and points; the other end follows the format
    limn_pipeline_desc pipeline;
} limn_imm_binding;

typedef struct limn_imm_matrices {
    limn_mat4 model_view, projection;
    bool pixels; // the projection follows the viewport
} limn_imm_matrices;

typedef struct limn_imm_batch {
    const limn_imm_binding *binding; // NULL if none is open
    SDL_GPUPrimitiveType topology;
    limn_render_state render_state;
    limn_pass_info pass;
    limn_stream *stream;
    uint32_t *base;        // vertex 0
    uint32_t stride;       // in words
    uint32_t vertex_count; // kept only if indexed
    uint32_t first_index;
    uint32_t list_run; // vertices of plain lists that were given indices, since a block last needed them
    bool indexed;
    bool tagged; // each vertex ends with the number of its limn_pulled_state
    limn_draw_state draw;
    limn_bindings stages[LIMN_FRAGMENT + 1];
    limn_pulled_uniforms uniforms;
} limn_imm_batch;

typedef struct limn_imm_state {
    limn_imm head;
    limn_context *ctx; // NULL in the stand-in for a state that could not be allocated

    limn_imm_binding *binding;
    bool bind_failed; // which has been reported, so blocks are dropped quietly
    LIMN_ARRAY(limn_imm_binding *) bindings;
    LIMN_ARRAY(limn_imm_uniforms *) uniforms;
    limn_program builtins[LIMN_BUILTIN_COUNT];
    limn_imm_binding *helper_binding;

    limn_render_state render_state;
    limn_imm_matrices matrices;
    LIMN_ARRAY(limn_imm_matrices) matrix_stack;
    const char *pushed_at; // the outermost push
    float line_width, point_size, dash, gap;
    limn_vec4 light;
    bool matrices_changed, style_changed; // since the batch took them; the style is the sizes and the light

    limn_imm_batch batch;
    uint32_t state_number;
    limn_stream *pulled_vertices, *vertices, *indices, *states;
    LIMN_ARRAY(uint32_t) scratch; // a block that is expanded at its end
    bool in_scratch;
    uint32_t sink[2 * LIMN_IMM_WORDS]; // where the writes of a dropped block go
} limn_imm_state;

static inline limn_imm_state *limn_imm_state_of(limn_imm *imm) {
    return (limn_imm_state *)imm;
}

static inline bool limn_imm_in_block(const limn_imm_state *imm) {
    return imm->head.unset != LIMN_IMM_OUTSIDE;
}

// Whether state may change now. If so, the next begin takes the slow path and looks at it.
static inline bool limn_imm_may_change(limn_imm_state *imm, const char *call) {
    if (LIMN_UNLIKELY(limn_imm_in_block(imm)) && !limn_imm_refuse_change(&imm->head, call)) {
        return false;
    }
    imm->head.ready = 0;
    return true;
}

// format.c
static inline limn_component limn_attr_component(limn_attr attr) {
    return (limn_component)(attr.bits >> 28);
}

static inline uint32_t limn_attr_count(limn_attr attr) {
    return attr.bits >> 24 & 15;
}

uint32_t limn_attr_words(limn_attr attr);
SDL_GPUVertexElementFormat limn_attr_element(limn_attr attr);
// The attribute's index, or -1.
int32_t limn_find_attr(const limn_format *format, const char *name);

// binding.c
// Finds or makes the binding. NULL after a mistake.
limn_imm_binding *limn_imm_get_binding(limn_imm_state *imm, limn_program program, const limn_format *format,
                                       const char *call);
void limn_imm_select(limn_imm_state *imm, limn_imm_binding *binding);
// Follows a reloaded program. False if it cannot draw, after any mistake.
bool limn_imm_relink(limn_imm_state *imm, limn_imm_binding *binding, const char *call);
void limn_imm_forget_bindings(limn_imm_state *imm, bool all);

// pulled.c
bool limn_imm_link_builtin(limn_imm_state *imm, limn_imm_binding *binding, limn_builtin builtin, const char *call);
// Writes the matrices and sizes as the next state. False if the stream's chunk is full.
bool limn_imm_write_state(limn_imm_state *imm, const limn_imm_binding *binding, const limn_pass_info *pass);
// 1 or -1: the way round that expanded lines and points must go so as not to be culled.
float limn_imm_winding(const limn_render_state *state);

// uniforms.c
limn_imm_uniforms *limn_imm_get_uniforms(limn_imm_state *imm, limn_program program);
// Sets the matrices, and checks that every other member has a value.
bool limn_imm_complete_uniforms(limn_imm_state *imm, limn_imm_uniforms *uniforms, const char *call);
void limn_imm_forget_uniforms(limn_imm_state *imm, bool all);

// matrix.c
limn_mat4 limn_imm_projection(const limn_imm_state *imm, const limn_pass_info *pass);
limn_mat4 limn_imm_mvp(const limn_imm_state *imm, const limn_pass_info *pass);

// batch.c
// Makes sure that a batch is open which takes this block, with room for its vertices. False if it cannot be drawn.
bool limn_imm_join_batch(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call);
void limn_imm_close_batch(limn_imm_state *imm, const char *call);
// Draws what the batch has so far, and goes on with another chunk of indices. False if the batch had to close.
bool limn_imm_next_index_chunk(limn_imm_state *imm, size_t size, const char *call);

// block.c
// Drops the block: its calls do nothing from here on.
void limn_imm_drop_block(limn_imm_state *imm);

// indices.c: adds the indices for `count` vertices at the end of the batch.
void limn_imm_index_block(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call);
void limn_imm_index_quads(limn_imm_state *imm, uint32_t count, const char *call);

// expand.c: turns the lines or points in the scratch into quads.
void limn_imm_expand_block(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call);

#endif
