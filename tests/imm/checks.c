// Each mistake is reported once, at its line, and spoils nothing around it.
#include "support.h"

#include "test_shaders.h"

static const limn_program SMOOTH = {0};

static void expect_at(int line, const char *message) {
    char expected[256];
    SDL_snprintf(expected, sizeof expected, "checks.c:%d: %s", line, message);
    assert_mistake(expected);
}

#define REPORTS(call, message) ((void)(call), expect_at(__LINE__, message))

// Every test starts with the left half of a rectangle, and ends with the right half and nothing else.
static pen before(limn_context *ctx) {
    const pen p = start(ctx, SMOOTH);
    put_quad(&p, (limn_irect){4, 4, 4, 4}, GREEN);
    return p;
}

static void after(limn_context *ctx) {
    const pen p = bind_pen(ctx, limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR));
    put_quad(&p, (limn_irect){8, 4, 4, 4}, GREEN);
    finish_with_only(ctx, (limn_irect){4, 4, 8, 4}, GREEN);
}

static void put_triangle(const pen *p) {
    put(p, 20, 20, RED);
    put(p, 60, 20, RED);
    put(p, 20, 60, RED);
}

static void more_vertices_than_promised(void **state) {
    const pen p = before(*state);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    put_triangle(&p);
    REPORTS(limn_vertex2f(p.imm, p.pos, 0, 0), "limn_vertex2f: the block has more vertices than the 3 promised");
    for (int i = 0; i < 100000; i++) {
        put(&p, 1, 1, RED);
    }
    limn_end(p.imm);
    after(*state);
}

static void fewer_vertices_than_promised(void **state) {
    const pen p = before(*state);
    limn_begin(p.imm, LIMN_TRIANGLES, 6);
    put_triangle(&p);
    REPORTS(limn_end(p.imm), "limn_end: the block has 3 vertices, fewer than the 6 promised");
    after(*state);
}

static void calls_outside_a_block(void **state) {
    const pen p = before(*state);
    REPORTS(limn_attr4ub(p.imm, p.color, 1, 2, 3, 4), "limn_attr4ub: called outside a block");
    REPORTS(limn_vertex2f(p.imm, p.pos, 1, 2), "limn_vertex2f: called outside a block");
    REPORTS(limn_end(p.imm), "limn_end: no block is open");
    after(*state);
}

static void a_call_of_another_type_or_size(void **state) {
    const pen p = before(*state);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    REPORTS(limn_attr3ub(p.imm, p.color, 1, 2, 3), "limn_attr3ub: the call gives 3 LIMN_U8, but 'color' is 4 LIMN_U8");
    put_triangle(&p);
    limn_end(p.imm);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    put(&p, 0, 0, RED);
    REPORTS(limn_vertex2i(p.imm, p.pos, 1, 2), "limn_vertex2i: the call gives 2 LIMN_I32, but 'pos' is 2 LIMN_F32");
    limn_end(p.imm);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    REPORTS(limn_attr4f(p.imm, (limn_attr){UINT32_MAX}, 1, 2, 3, 4), "limn_attr4f: the attribute is not one of the");
    limn_end(p.imm);
    after(*state);
}

static void a_format_that_does_not_match_the_shader(void **state) {
    limn_context *ctx = *state;
    const pen p = before(ctx);
    const limn_program builtin = limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR);
    const limn_program own = user_program(ctx, &test_plain_vert, &test_smooth_frag);
    limn_format format = {0};
    REPORTS(limn_bind_program(ctx, own, &format), "limn_bind_program: the format is wrong: it has no attributes");
    limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    REPORTS(limn_bind_program(ctx, builtin, &format), "limn_bind_program: LIMN_2D_SMOOTH_COLOR reads 'color', but no");
    REPORTS(limn_bind_program(ctx, own, &format), "limn_bind_program: plain.vert reads 'COLOR0', but no attribute");
    limn_format integers = format;
    limn_add_attr(&integers, "color", LIMN_U8, 4, LIMN_KEEP_INT);
    REPORTS(limn_bind_program(ctx, builtin, &integers), "limn_bind_program: LIMN_2D_SMOOTH_COLOR reads 'color' as");
    REPORTS(limn_bind_program(ctx, own, &integers), "limn_bind_program: plain.vert reads 'COLOR0' as float, but");
    limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    limn_add_attr(&format, "uv", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    REPORTS(limn_bind_program(ctx, builtin, &format), "limn_bind_program: the format has 'uv', which LIMN_2D_SMOOTH");
    REPORTS(limn_bind_program(ctx, own, &format), "limn_bind_program: the format has 'uv', which plain.vert does");
    limn_add_attr(&format, "UV", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    REPORTS(limn_bind_program(ctx, own, &format), "limn_bind_program: the format has two attributes named 'UV'");
    limn_add_attr(&format, "five", LIMN_F32, 5, LIMN_KEEP_FLOAT);
    REPORTS(limn_bind_program(ctx, own, &format), "limn_bind_program: the format is wrong: an attribute has fewer");
    // What follows a failed bind is dropped without more reports.
    put_quad(&p, (limn_irect){20, 20, 9, 9}, RED);
    after(ctx);
}

static void a_count_that_the_primitive_cannot_use(void **state) {
    const pen p = before(*state);
    REPORTS(limn_begin(p.imm, LIMN_LINES, 5), "limn_begin: LIMN_LINES cannot use 5 vertices");
    put_triangle(&p);
    limn_end(p.imm);
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLE_FAN, 2), "limn_begin: LIMN_TRIANGLE_FAN cannot use 2 vertices");
    limn_end(p.imm);
    REPORTS(limn_begin(p.imm, LIMN_POINTS, UINT32_MAX), "limn_begin: 4294967295 vertices of 12 bytes are over");
    limn_end(p.imm);
    limn_begin_at_most(p.imm, LIMN_QUADS, 9);
    put_triangle(&p);
    REPORTS(limn_end(p.imm), "limn_end: LIMN_QUADS cannot use 3 vertices");
    after(*state);
}

static void a_first_vertex_with_an_attribute_unset(void **state) {
    const pen p = before(*state);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    REPORTS(limn_vertex2f(p.imm, p.pos, 0, 0), "limn_vertex2f: 'color' is not set for the block's first vertex");
    put_triangle(&p);
    limn_end(p.imm);
    after(*state);
}

static void a_begin_with_no_program_or_no_pass(void **state) {
    limn_context *ctx = *state;
    pen p = bind_pen(ctx, limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR));
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLES, 3), "limn_begin: no pass is open");
    limn_end(p.imm);
    p = before(ctx);
    limn_unbind_program(p.imm);
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLES, 3), "limn_begin: no program is bound");
    put_triangle(&p);
    limn_end(p.imm);
    const limn_program program = user_program(ctx, &test_plain_vert, &test_smooth_frag);
    bind_pen(ctx, program);
    limn_destroy_program(ctx, program);
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLES, 3), "limn_begin: the bound program's handle is stale");
    limn_end(p.imm);
    after(ctx);
}

static void a_nested_begin(void **state) {
    const pen p = before(*state);
    limn_begin(p.imm, LIMN_TRIANGLES, 3);
    put_triangle(&p);
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLES, 0), "limn_begin: the block begun at ");
    limn_end(p.imm);
    after(*state);
}

#define REFUSED_IN_A_BLOCK(call)                                                                                       \
    (limn_begin(p.imm, LIMN_TRIANGLES, 3), put_triangle(&p), (void)(call), limn_end(p.imm),                            \
     expect_at(__LINE__, "limn_"))

static void state_changes_inside_a_block(void **state) {
    limn_context *ctx = *state;
    const pen p = before(ctx);
    const limn_texture texture = limn_create_texture(ctx, &(limn_texture_desc){1, 1});
    REFUSED_IN_A_BLOCK(limn_set_blend(p.imm, LIMN_BLEND_ADD));
    REFUSED_IN_A_BLOCK(limn_translate3f(p.imm, 5, 5, 0));
    REFUSED_IN_A_BLOCK(limn_push_matrix(p.imm));
    REFUSED_IN_A_BLOCK(limn_line_width(p.imm, 2));
    REFUSED_IN_A_BLOCK(limn_uniform_color(p.imm, RED));
    REFUSED_IN_A_BLOCK(limn_unbind_program(p.imm));
    REFUSED_IN_A_BLOCK(limn_imm_axes(p.imm, 30));
    REFUSED_IN_A_BLOCK(limn_set_scissor(ctx, &(limn_irect){0, 0, 50, 50}));
    REFUSED_IN_A_BLOCK(limn_bind_texture(ctx, LIMN_FRAGMENT, 0, texture, (limn_sampler){0}));
    after(ctx);
}

static void a_frame_ended_inside_a_block(void **state) {
    limn_context *ctx = *state;
    const pen p = before(ctx);
    limn_begin(p.imm, LIMN_TRIANGLES, 3000);
    put_triangle(&p);
    assert_ok(limn_end_frame(ctx));
    assert_contains(test_first_mistake(), "checks.c:");
    assert_contains(test_first_mistake(), "limn_end_frame was called inside the block begun here");
    assert_int_equal(test_claim_mistakes(), 2); // the pass was open too
    REPORTS(limn_vertex2f(p.imm, p.pos, 0, 0), "limn_vertex2f: called outside a block");
    limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_KEEP});
    after(ctx);
}

static void what_would_draw_nothing_is_named(void **state) {
    limn_context *ctx = *state;
    before(ctx);
    pen p = bind_pen(ctx, user_program(ctx, &test_plain_vert, &test_tinted_frag));
    limn_uniform3f(p.imm, "tint", 1, 1, 1);
    REPORTS(limn_uniform2f(p.imm, "gain", 1, 1), "limn_uniform2f: the uniform 'gain' has 4 bytes, but was given 8");
    REPORTS(limn_uniform1f(p.imm, "gian", 1), "limn_uniform1f: the program has no uniform named 'gian'");
    REPORTS(limn_begin(p.imm, LIMN_TRIANGLES, 3), "limn_begin: the uniform 'gain' has no value");
    limn_end(p.imm);
    limn_line_width(p.imm, 2);
    REPORTS(limn_begin(p.imm, LIMN_LINES, 2), "limn_begin: the line width is 2, but a size other than 1 needs");
    limn_end(p.imm);
    REPORTS(limn_perspective(p.imm, 60, 1, 1, 9), "limn_perspective: the angle is 60");
    REPORTS(limn_ortho(p.imm, 1, 1, 0, 1, 0, 1), "limn_ortho: the matrix is not finite");
    REPORTS(limn_pop_matrix(p.imm), "limn_pop_matrix: no matrix is pushed");
    REPORTS(limn_point_size(p.imm, 0), "limn_point_size: 0 is not a length");
    after(ctx);
    REPORTS((limn_push_matrix(p.imm), limn_end_frame(ctx)), "limn_push_matrix: the frame ended before");
}

int test_checks(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(more_vertices_than_promised),
        gpu_test(fewer_vertices_than_promised),
        gpu_test(calls_outside_a_block),
        gpu_test(a_call_of_another_type_or_size),
        gpu_test(a_format_that_does_not_match_the_shader),
        gpu_test(a_count_that_the_primitive_cannot_use),
        gpu_test(a_first_vertex_with_an_attribute_unset),
        gpu_test(a_begin_with_no_program_or_no_pass),
        gpu_test(a_nested_begin),
        gpu_test(state_changes_inside_a_block),
        gpu_test(a_frame_ended_inside_a_block),
        gpu_test(what_would_draw_nothing_is_named),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
