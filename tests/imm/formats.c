// Every type, count and fetch reaches the shader with the right value.
#include "support.h"

#include "test_shaders.h"

#include <math.h>

typedef struct attr_case {
    limn_component component;
    uint32_t count;
    limn_fetch fetch;
} attr_case;

static const struct {
    double values[4], largest;
    bool is_signed;
} samples[] = {
    [LIMN_F32] = {{0.25, -2.5, 1000, 0.5}, 1, true},
    [LIMN_I8] = {{-128, 127, -5, 64}, INT8_MAX, true},
    [LIMN_U8] = {{255, 3, 128, 64}, UINT8_MAX, false},
    [LIMN_I16] = {{-32768, 32767, -5, 9000}, INT16_MAX, true},
    [LIMN_U16] = {{65535, 3, 40000, 9000}, UINT16_MAX, false},
    [LIMN_I32] = {{INT32_MIN, INT32_MAX, -5, 1 << 29}, INT32_MAX, true},
    [LIMN_U32] = {{UINT32_MAX, 3, 3e9, 1 << 29}, UINT32_MAX, false},
};

#define GIVE_COUNT(letters, n, ...)                                                                                    \
    case n:                                                                                                            \
        form == 0   ? limn_attr##n##letters(imm, attr, __VA_ARGS__)                                                    \
        : form == 1 ? limn_attr##n##letters##v(imm, attr, v)                                                           \
        : form == 2 ? limn_vertex##n##letters(imm, attr, __VA_ARGS__)                                                  \
                    : limn_vertex##n##letters##v(imm, attr, v);                                                        \
        break;
#define GIVER(letters, type)                                                                                           \
    static void give_##letters(limn_imm *imm, limn_attr attr, const double *from, uint32_t count, int form) {          \
        const type v[4] = {(type)from[0], (type)from[1], (type)from[2], (type)from[3]};                                \
        switch (count) {                                                                                               \
            GIVE_COUNT(letters, 1, v[0])                                                                               \
            GIVE_COUNT(letters, 2, v[0], v[1])                                                                         \
            GIVE_COUNT(letters, 3, v[0], v[1], v[2])                                                                   \
            GIVE_COUNT(letters, 4, v[0], v[1], v[2], v[3])                                                             \
        }                                                                                                              \
    }
GIVER(f, float)
GIVER(b, int8_t)
GIVER(ub, uint8_t)
GIVER(s, int16_t)
GIVER(us, uint16_t)
GIVER(i, int32_t)
GIVER(ui, uint32_t)

static void (*const givers[])(limn_imm *, limn_attr, const double *, uint32_t, int) = {give_f,  give_b, give_ub, give_s,
                                                                                       give_us, give_i, give_ui};

// Draws over a viewport of one pixel. Forms 2 and 3 end each vertex with the attribute, and not with the position.
static void draw_case(limn_context *ctx, limn_program program, const char *name, attr_case test, int form) {
    static const float corners[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    const limn_attr attr = limn_add_attr(&format, name, test.component, test.count, test.fetch);
    limn_imm *imm = limn_bind_program(ctx, program, &format);
    limn_begin(imm, LIMN_TRIANGLES, 3);
    for (size_t i = 0; i < 3; i++) {
        if (form >= 2) {
            limn_attr2fv(imm, pos, corners[i]);
        }
        if (form >= 2 || i == 0) {
            givers[test.component](imm, attr, samples[test.component].values, test.count, form);
        }
        if (form < 2) {
            limn_vertex2fv(imm, pos, corners[i]);
        }
    }
    limn_end(imm);
}

static void check_case(attr_case test, const float *found, bool premultiplied) {
    double expected[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < test.count; i++) {
        const double value = samples[test.component].values[i];
        expected[i] = test.fetch == LIMN_NORMALIZE ? fmax(value / samples[test.component].largest, -1) : value;
    }
    for (size_t i = 0; i < 4; i++) {
        const double wanted = expected[i] * (premultiplied && i < 3 ? expected[3] : 1);
        if (fabs(found[i] - wanted) > 1e-4 * fmax(fabs(wanted), 1)) {
            fail_msg("component %d of type %d, count %u, fetch %d is %g, not %g", (int)i, test.component, test.count,
                     test.fetch, found[i], wanted);
        }
    }
}

static void every_format_reaches_the_shader(void **state) {
    limn_context *ctx = *state;
    enum { FORMS = 4, ROWS = FORMS + 1, CASES = 4 + 6 * 4 * 3 };
    const limn_program programs[] = {user_program(ctx, &test_float_value_vert, &test_flat_frag),
                                     user_program(ctx, &test_int_value_vert, &test_flat_frag),
                                     user_program(ctx, &test_uint_value_vert, &test_flat_frag)};
    const limn_target target =
        limn_create_target(ctx, &(limn_target_desc){CASES, ROWS, SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT});
    attr_case cases[CASES];
    for (uint32_t i = 0; i < CASES; i++) {
        cases[i] = i < 4 ? (attr_case){LIMN_F32, i + 1, LIMN_KEEP_FLOAT}
                         : (attr_case){1 + (i - 4) / 12, i % 4 + 1, 1 + (i - 4) / 4 % 3};
    }
    limn_imm *imm = limn_immediate(ctx);
    limn_set_blend(imm, LIMN_BLEND_REPLACE);
    limn_ortho(imm, -1, 1, -1, 1, -1, 1);
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
    for (int32_t i = 0; i < CASES * ROWS; i++) {
        const attr_case test = cases[i / ROWS];
        limn_set_viewport(ctx, &(limn_irect){i / ROWS, i % ROWS, 1, 1});
        const size_t program = test.fetch != LIMN_KEEP_INT ? 0 : samples[test.component].is_signed ? 1 : 2;
        if (i % ROWS < FORMS) {
            draw_case(ctx, programs[program], "Given", test, i % ROWS);
        } else if (program == 0) {
            draw_case(ctx, limn_builtin_program(ctx, LIMN_2D_FLAT_COLOR), "color", test, 0);
        }
    }
    limn_end_pass(ctx);
    static float found[ROWS][CASES][4];
    assert_ok(limn_read_texture(ctx, limn_target_texture(ctx, target), NULL, found));
    for (size_t i = 0; i < (size_t)CASES * ROWS; i++) {
        if (i % ROWS < FORMS || cases[i / ROWS].fetch != LIMN_KEEP_INT) {
            check_case(cases[i / ROWS], found[i % ROWS][i / ROWS], i % ROWS == FORMS);
        }
    }
}

static void attributes_carry_over_whichever_ends_the_vertex(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, (limn_program){0});
    limn_begin(p.imm, LIMN_POINTS, 4);
    put(&p, 1.5f, 1.5f, RED);
    limn_vertex4ub(p.imm, p.color, 0, 255, 0, 255);
    limn_vertex2f(p.imm, p.pos, 3.5f, 1.5f);
    limn_vertex2f(p.imm, p.pos, 2.5f, 1.5f);
    limn_end(p.imm);
    finish_with_only(ctx, (limn_irect){1, 1, 3, 1}, GREEN);
}

static void a_2d_program_ignores_extra_components_in_any_order(void **state) {
    limn_context *ctx = *state;
    start(ctx, (limn_program){0});
    limn_format format = {0};
    const limn_attr color = limn_add_attr(&format, "COLOR", LIMN_F32, 3, LIMN_KEEP_FLOAT);
    const limn_attr pos = limn_add_attr(&format, "Position", LIMN_I32, 4, LIMN_TO_FLOAT);
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR), &format);
    limn_begin(imm, LIMN_QUADS, 4);
    limn_attr3f(imm, color, 0, 0, 1);
    for (int32_t i = 0; i < 4; i++) {
        limn_vertex4i(imm, pos, i == 1 || i == 2 ? 9 : 2, i < 2 ? 3 : 5, 77, -4);
    }
    limn_end(imm);
    finish_with_only(ctx, (limn_irect){2, 3, 7, 2}, BLUE);
}

static void the_calls_work_from_cpp(void **state) {
    limn_context *ctx = *state;
    start(ctx, (limn_program){0});
    draw_from_cpp(ctx);
    finish_with_only(ctx, (limn_irect){3, 4, 6, 8}, GREEN);
}

int test_formats(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_format_reaches_the_shader),
        gpu_test(attributes_carry_over_whichever_ends_the_vertex),
        gpu_test(a_2d_program_ignores_extra_components_in_any_order),
        gpu_test(the_calls_work_from_cpp),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
