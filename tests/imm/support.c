#include "support.h"

pen bind_pen(limn_context *ctx, limn_program program) {
    limn_format format = {0};
    pen p;
    p.pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    p.color = limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    p.imm = limn_bind_program(ctx, program, &format);
    return p;
}

pen start(limn_context *ctx, limn_program program) {
    limn_imm *imm = limn_immediate(ctx);
    limn_set_render_state(imm, NULL);
    limn_load_identity(imm);
    limn_pixel_projection(imm);
    limn_line_width(imm, 1);
    limn_point_size(imm, 1);
    limn_begin_pass(ctx, NULL);
    return bind_pen(ctx, program.id ? program : limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR));
}

void put(const pen *p, float x, float y, limn_color color) {
    limn_attr_color(p->imm, p->color, color);
    limn_vertex2f(p->imm, p->pos, x, y);
}

void put_quad(const pen *p, limn_irect rect, limn_color color) {
    limn_begin(p->imm, LIMN_QUADS, 4);
    put(p, rect.x, rect.y, color);
    put(p, rect.x + rect.width, rect.y, color);
    put(p, rect.x + rect.width, rect.y + rect.height, color);
    put(p, rect.x, rect.y + rect.height, color);
    limn_end(p->imm);
}

test_picture finish(limn_context *ctx) {
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    return test_read_screen(ctx);
}

void finish_with_only(limn_context *ctx, limn_irect rect, limn_color color) {
    test_picture picture = finish(ctx);
    assert_only_rect(&picture, rect, color, 0);
    test_free_picture(&picture);
}

uint32_t count_covered(const test_picture *picture) {
    uint32_t covered = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        covered += picture->pixels[i] != 0;
    }
    return covered;
}

limn_program user_program(limn_context *ctx, const limn_shader *vertex, const limn_shader *fragment) {
    const limn_program program = limn_create_program(ctx, &(limn_program_desc){.vertex = vertex, .fragment = fragment});
    assert_ok(program.id);
    return program;
}
