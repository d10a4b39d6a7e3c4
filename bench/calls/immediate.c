// Immediate mode's blocks, state and helpers. An item is one block of twelve vertices, or one helper.
#include "calls.h"

#include "test_shaders.h"

enum { VERTICES = 12, MOST_BLOCKS = 100000 };

typedef struct pen {
    limn_imm *imm;
    limn_format format;
    limn_attr pos, color;
    limn_program program;
} pen;

// Binds the run's program if it has one.
static pen take_pen(const call_run *r, limn_builtin builtin) {
    pen p = {.program = r->program.id ? r->program : limn_builtin_program(r->ctx, builtin)};
    p.pos = limn_add_attr(&p.format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    p.color = limn_add_attr(&p.format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    p.imm = limn_bind_program(r->ctx, p.program, &p.format);
    return p;
}

static void fill_block(const pen *p, const call_item *it) {
    static const limn_vec2 ring[VERTICES] = {{2, 0},  {2, 1},   {1, 2},   {0, 2},  {-1, 2}, {-2, 1},
                                             {-2, 0}, {-2, -1}, {-1, -2}, {0, -2}, {1, -2}, {2, -1}};
    limn_imm *imm = p->imm;
    const limn_attr pos = p->pos;
    limn_attr_color(imm, p->color, it->color);
    for (size_t i = 0; i < VERTICES; i++) {
        limn_vertex2f(imm, pos, it->x + ring[i].x, it->y + ring[i].y);
    }
    limn_end(imm);
}

static void block(const call_run *r, const pen *p, const call_item *it) {
    limn_begin(p->imm, (limn_primitive)r->variant, VERTICES);
    fill_block(p, it);
}

// The statements see the pen as `p`, and need not undo what they set.
#define EACH_BLOCK(name, builtin, ...)                                                                                 \
    static void name(call_run *r) {                                                                                    \
        const pen p = take_pen(r, builtin);                                                                            \
        FOR_ITEMS(r, __VA_ARGS__)                                                                                      \
        limn_line_width(p.imm, 1);                                                                                     \
        limn_point_size(p.imm, 1);                                                                                     \
        limn_set_blend(p.imm, LIMN_BLEND_OVER);                                                                        \
    }

// clang-format off
EACH_BLOCK(plain, LIMN_2D_SMOOTH_COLOR, block(r, &p, it))
EACH_BLOCK(flat, LIMN_2D_FLAT_COLOR, block(r, &p, it))
EACH_BLOCK(dashed, LIMN_2D_DASHED_LINES, block(r, &p, it))
EACH_BLOCK(round_points, LIMN_2D_ROUND_POINTS, limn_point_size(p.imm, it->size); block(r, &p, it))
EACH_BLOCK(wide, LIMN_2D_SMOOTH_COLOR, limn_line_width(p.imm, it->size); block(r, &p, it))
EACH_BLOCK(at_most, LIMN_2D_SMOOTH_COLOR, limn_begin_at_most(p.imm, LIMN_TRIANGLES, 300); fill_block(&p, it))
EACH_BLOCK(matrices, LIMN_2D_SMOOTH_COLOR,
           limn_push_matrix(p.imm);
           limn_translate3f(p.imm, it->size, it->size, 0);
           limn_rotate3f(p.imm, it->angle * 0.01F, 0, 0, 1);
           block(r, &p, it);
           limn_pop_matrix(p.imm))
EACH_BLOCK(binds, LIMN_2D_SMOOTH_COLOR,
           limn_bind_program(r->ctx, p.program, &p.format);
           block(r, &p, it);
           limn_unbind_program(p.imm))
EACH_BLOCK(programs, LIMN_2D_SMOOTH_COLOR,
           const pen other = take_pen(r, i % 2 ? LIMN_2D_FLAT_COLOR : LIMN_2D_SMOOTH_COLOR);
           block(r, &other, it))
EACH_BLOCK(blends, LIMN_2D_SMOOTH_COLOR,
           limn_set_blend(p.imm, i % 2 ? LIMN_BLEND_ADD : LIMN_BLEND_OVER);
           block(r, &p, it))
EACH_BLOCK(uniforms, LIMN_2D_SMOOTH_COLOR,
           limn_uniform3f(p.imm, "tint", it->angle, 1, 1);
           limn_uniform1f(p.imm, "gain", it->size);
           limn_uniform1i(p.imm, "swap", 0);
           block(r, &p, it))
EACH_BLOCK(with_canvas, LIMN_2D_SMOOTH_COLOR,
           block(r, &p, it);
           limn_draw_circle(r->ctx, it->x, it->y, it->size, it->color))
EACH_BLOCK(with_helpers, LIMN_2D_SMOOTH_COLOR,
           block(r, &p, it);
           limn_imm_rect(p.imm, call_rect(it), LIMN_OUTLINED, it->color))
EACH_BLOCK(rects, LIMN_2D_SMOOTH_COLOR, limn_imm_rect(p.imm, call_rect(it), (limn_imm_style)r->variant, it->color))
EACH_BLOCK(circles, LIMN_2D_SMOOTH_COLOR,
           limn_imm_circle(p.imm, (limn_vec2){it->x, it->y}, it->size, 16, (limn_imm_style)r->variant, it->color))
EACH_BLOCK(boxes, LIMN_2D_SMOOTH_COLOR,
           limn_imm_box(p.imm, (limn_vec3){it->x, it->y, 0}, (limn_vec3){it->x + 3, it->y + 3, 0.5F},
                        (limn_imm_style)r->variant, it->color))
EACH_BLOCK(grids, LIMN_2D_SMOOTH_COLOR, limn_imm_grid(p.imm, 2, it->size, it->color))
EACH_BLOCK(axes, LIMN_2D_SMOOTH_COLOR, limn_imm_axes(p.imm, it->size))
// clang-format on

static void create_program(call_run *r, const limn_shader *vertex, const limn_shader *fragment) {
    r->program = limn_create_program(r->ctx, &(limn_program_desc){.vertex = vertex, .fragment = fragment});
}

static void own(call_run *r) {
    create_program(r, &test_plain_vert, &test_smooth_frag);
}

static void own_tinted(call_run *r) {
    create_program(r, &test_plain_vert, &test_tinted_frag);
}

static void own_wide(call_run *r) {
    create_program(r, &test_wide_vert, &test_smooth_frag);
}

const call_case calls_immediate[] = {
    {"points", plain, NULL, LIMN_POINTS, MOST_BLOCKS},
    {"lines", plain, NULL, LIMN_LINES, MOST_BLOCKS},
    {"line strip", plain, NULL, LIMN_LINE_STRIP, MOST_BLOCKS},
    {"line loop", plain, NULL, LIMN_LINE_LOOP, MOST_BLOCKS},
    {"triangles", plain, NULL, LIMN_TRIANGLES, MOST_BLOCKS},
    {"triangle strip", plain, NULL, LIMN_TRIANGLE_STRIP, MOST_BLOCKS},
    {"triangle fan", plain, NULL, LIMN_TRIANGLE_FAN, MOST_BLOCKS},
    {"quads", plain, NULL, LIMN_QUADS, MOST_BLOCKS},
    {"flat quads", flat, NULL, LIMN_QUADS, MOST_BLOCKS},
    {"dashed lines", dashed, NULL, LIMN_LINE_STRIP, MOST_BLOCKS},
    {"size, round points", round_points, NULL, LIMN_POINTS, MOST_BLOCKS},
    {"width, lines", wide, NULL, LIMN_LINE_STRIP, MOST_BLOCKS},
    {"at most", at_most, NULL, 0, MOST_BLOCKS},
    {"matrix, block", matrices, NULL, LIMN_TRIANGLES, MOST_BLOCKS},
    {"bind, block", binds, NULL, LIMN_TRIANGLES, MOST_BLOCKS},
    {"other program, block", programs, NULL, LIMN_TRIANGLES, 10000},
    {"other blend, block", blends, NULL, LIMN_TRIANGLES, 10000},
    {"block, canvas circle", with_canvas, NULL, LIMN_TRIANGLES, 10000},
    {"block, helper", with_helpers, NULL, LIMN_TRIANGLES, 10000},
    {"own: triangles", plain, own, LIMN_TRIANGLES, MOST_BLOCKS},
    {"own: fan", plain, own, LIMN_TRIANGLE_FAN, MOST_BLOCKS},
    {"own: lines", plain, own, LIMN_LINE_STRIP, MOST_BLOCKS},
    {"own: width, lines", wide, own_wide, LIMN_LINE_STRIP, 20000},
    {"own: bind, block", binds, own, LIMN_TRIANGLES, MOST_BLOCKS},
    {"own: matrix, block", matrices, own, LIMN_TRIANGLES, 20000},
    {"own: uniforms, block", uniforms, own_tinted, LIMN_TRIANGLES, 20000},
    {"rect", rects, NULL, LIMN_FILLED, MOST_BLOCKS},
    {"rect outline", rects, NULL, LIMN_OUTLINED, MOST_BLOCKS},
    {"circle of 16", circles, NULL, LIMN_FILLED, MOST_BLOCKS},
    {"box", boxes, NULL, LIMN_FILLED, MOST_BLOCKS},
    {"box outline", boxes, NULL, LIMN_OUTLINED, MOST_BLOCKS},
    {"grid of 10 lines", grids, NULL, 0, MOST_BLOCKS},
    {"axes", axes, NULL, 0, MOST_BLOCKS},
    {0},
};
