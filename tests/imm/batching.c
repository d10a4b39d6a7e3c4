// Merging blocks into draws changes no pixel.
#include "support.h"

#include "test_shaders.h"

static const limn_program SMOOTH = {0};

typedef struct stage {
    limn_context *ctx;
    limn_program programs[6]; // the last cannot expand, and the first has no colour attribute
    limn_texture textures[2];
    uint64_t seed;
    size_t program;
    pen p;
    limn_attr uv;
} stage;

static int32_t roll(stage *s, int32_t sides) {
    return SDL_rand_r(&s->seed, sides);
}

static void bind_random_program(stage *s) {
    s->program = (size_t)roll(s, SDL_arraysize(s->programs));
    limn_format format = {0};
    s->p.pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    s->p.color = s->program != 0 ? limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE) : (limn_attr){0};
    s->uv = s->program == 3 ? limn_add_attr(&format, "uv", LIMN_U16, 2, LIMN_NORMALIZE) : (limn_attr){0};
    s->p.imm = limn_bind_program(s->ctx, s->programs[s->program], &format);
    limn_line_width(s->p.imm, 1);
    limn_point_size(s->p.imm, 1);
}

static void change_random_state(stage *s) {
    limn_imm *imm = s->p.imm;
    const float size = s->program == 5 ? 1 : 1 + (float)roll(s, 4);
    const int32_t a = roll(s, 24), b = roll(s, 24);
    const limn_color color = SDL_rand_bits_r(&s->seed);
    switch (roll(s, 12)) {
    case 0:
        bind_random_program(s);
        break;
    case 1:
        limn_set_blend(imm, (limn_blend)(a % 3));
        break;
    case 2:
        limn_bind_texture(s->ctx, LIMN_FRAGMENT, 0, s->textures[a % 2], (limn_sampler){0});
        break;
    case 3:
        limn_write_texture(s->ctx, s->textures[a % 2], NULL, &color);
        break;
    case 4:
        limn_set_scissor(s->ctx, &(limn_irect){a, b, 40, 40});
        break;
    case 5:
        limn_line_width(imm, size);
        break;
    case 6:
        limn_point_size(imm, size);
        break;
    case 7:
        limn_imm_circle(imm, (limn_vec2){2 * a, 2 * b}, 5, 7, (limn_imm_style)(a % 2), color);
        break;
    case 8:
        limn_uniform_color(imm, color);
        break;
    default:
        limn_load_identity(imm);
        limn_translate3f(imm, (float)a - 12, (float)b - 12, 0);
        break;
    }
}

static void draw_random_block(stage *s) {
    const limn_primitive primitive = (limn_primitive)roll(s, LIMN_PRIMITIVE_COUNT);
    uint32_t count = (uint32_t)roll(s, roll(s, 40) == 0 ? 3000 : 12);
    while (!limn_imm_usable_count(primitive, count)) {
        count++;
    }
    limn_imm *imm = s->p.imm;
    if (roll(s, 3) == 0) {
        limn_begin_at_most(imm, primitive, count + (uint32_t)roll(s, 5000));
    } else {
        limn_begin(imm, primitive, count);
    }
    const float x = SDL_randf_r(&s->seed) * 52, y = SDL_randf_r(&s->seed) * 52;
    for (uint32_t i = 0; i < count; i++) {
        if (s->p.color.bits && (i == 0 || roll(s, 2))) {
            limn_attr_color(imm, s->p.color, SDL_rand_bits_r(&s->seed));
        }
        if (s->uv.bits) {
            limn_attr2us(imm, s->uv, 100, 100);
        }
        const float dx = SDL_randf_r(&s->seed) * 12;
        limn_vertex2f(imm, s->p.pos, x + dx, y + SDL_randf_r(&s->seed) * 12);
    }
    limn_end(imm);
}

static test_picture draw_random_sequence(stage *s, uint64_t seed, bool merged) {
    s->seed = seed;
    limn_uniform_color(start(s->ctx, SMOOTH).imm, LIMN_WHITE);
    limn_write_texture(s->ctx, s->textures[0], NULL, &(limn_color){RED});
    limn_write_texture(s->ctx, s->textures[1], NULL, &(limn_color){BLUE});
    limn_bind_texture(s->ctx, LIMN_FRAGMENT, 0, s->textures[0], (limn_sampler){0});
    bind_random_program(s);
    for (int i = 0; i < 60; i++) {
        roll(s, 3) == 0 ? change_random_state(s) : draw_random_block(s);
        if (!merged) {
            limn_push_group(s->ctx, "apart");
            limn_pop_group(s->ctx);
        }
    }
    return finish(s->ctx);
}

static void random_sequences_give_the_same_pixels_merged_or_not(void **state) {
    limn_context *ctx = *state;
    stage s = {
        .ctx = ctx,
        .programs = {limn_builtin_program(ctx, LIMN_2D_UNIFORM_COLOR), limn_builtin_program(ctx, LIMN_2D_SMOOTH_COLOR),
                     limn_builtin_program(ctx, LIMN_2D_FLAT_COLOR), limn_builtin_program(ctx, LIMN_2D_TEXTURE_COLOR),
                     user_program(ctx, &test_wide_vert, &test_flat_frag),
                     user_program(ctx, &test_plain_vert, &test_smooth_frag)},
        .textures = {limn_create_texture(ctx, &(limn_texture_desc){1, 1}),
                     limn_create_texture(ctx, &(limn_texture_desc){1, 1})},
    };
    uint32_t draws[2] = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        test_picture pictures[2];
        for (int merged = 0; merged < 2; merged++) {
            // Small chunks put their ends in other places.
            if ((seed + merged) % 4 == 0) {
                limn_trim(ctx);
            }
            pictures[merged] = draw_random_sequence(&s, seed * 7919, merged);
            draws[merged] += limn_get_stats(ctx).draws;
        }
        assert_true(count_covered(&pictures[0]) > 20);
        if (SDL_memcmp(pictures[0].pixels, pictures[1].pixels, sizeof(limn_color) * 64 * 64) != 0) {
            fail_msg("seed %d differs", (int)seed);
        }
        test_free_picture(&pictures[0]);
        test_free_picture(&pictures[1]);
    }
    assert_true(draws[1] * 2 < draws[0]);
}

static void two_strips_never_join(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    for (int strip = 0; strip < 2; strip++) {
        limn_begin(p.imm, LIMN_TRIANGLE_STRIP, 4);
        for (int i = 0; i < 4; i++) {
            put(&p, 30 * strip + (i & 2 ? 10 : 0), i & 1 ? 10 : 0, RED);
        }
        limn_end(p.imm);
    }
    test_picture picture = finish(ctx);
    assert_int_equal(count_covered(&picture), 200);
    assert_int_equal(limn_get_stats(ctx).draws, 1);
    test_free_picture(&picture);
}

static void each_block_sees_the_texture_as_it_was(void **state) {
    limn_context *ctx = *state;
    const limn_texture a = limn_create_texture(ctx, &(limn_texture_desc){1, 1, .pixels = &(limn_color){RED}});
    const limn_texture b = limn_create_texture(ctx, &(limn_texture_desc){1, 1, .pixels = &(limn_color){GREEN}});
    start(ctx, SMOOTH);
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    const limn_attr uv = limn_add_attr(&format, "uv", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_TEXTURE), &format);
    for (int i = 0; i < 3; i++) {
        limn_bind_texture(ctx, LIMN_FRAGMENT, 0, i == 0 ? a : b, (limn_sampler){0});
        if (i == 2) {
            limn_write_texture(ctx, b, NULL, &(limn_color){BLUE});
        }
        limn_begin(imm, LIMN_POINTS, 1);
        limn_attr2f(imm, uv, 0, 0);
        limn_vertex2f(imm, pos, i + 0.5f, 0.5f);
        limn_end(imm);
    }
    test_picture picture = finish(ctx);
    assert_memory_equal(picture.pixels, ((limn_color[]){RED, GREEN, BLUE, 0}), 16);
    test_free_picture(&picture);
}

// Each point adds one to its pixel, so one that is dropped or doubled shows.
static void draw_counted_points(limn_context *ctx, limn_program program, uint32_t layers, uint32_t per_block) {
    const pen p = start(ctx, program);
    limn_set_blend(p.imm, LIMN_BLEND_ADD);
    for (uint32_t i = 0; i < layers * 4096; i += per_block) {
        limn_begin(p.imm, LIMN_POINTS, per_block);
        limn_attr4ub(p.imm, p.color, 1, 0, 0, 255);
        for (uint32_t j = i; j < i + per_block; j++) {
            limn_vertex2f(p.imm, p.pos, (float)(j % 64) + 0.5f, (float)(j >> 6 & 63) + 0.5f);
        }
        limn_end(p.imm);
    }
    finish_with_only(ctx, (limn_irect){0, 0, 64, 64}, LIMN_RGB(layers, 0, 0));
}

static void nothing_is_dropped_where_the_streams_grow(void **state) {
    limn_context *ctx = *state;
    const limn_program programs[] = {SMOOTH, user_program(ctx, &test_wide_vert, &test_smooth_frag),
                                     user_program(ctx, &test_plain_vert, &test_smooth_frag)};
    for (size_t i = 0; i < 2 * SDL_arraysize(programs); i++) {
        limn_trim(ctx);
        draw_counted_points(ctx, programs[i / 2], 10, i % 2 ? 10 * 4096 : 8);
    }
}

static void a_block_holds_millions_of_vertices(void **state) {
    limn_context *ctx = *state;
    const pen p = start(ctx, SMOOTH);
    enum { COUNT = 2100000 };
    limn_begin(p.imm, LIMN_TRIANGLES, COUNT);
    limn_attr_color(p.imm, p.color, RED);
    for (uint32_t i = 0; i < COUNT - 3; i++) {
        limn_vertex2f(p.imm, p.pos, -5, -5);
    }
    put(&p, -64, 0, GREEN);
    put(&p, 200, 0, GREEN);
    put(&p, 0, 200, GREEN);
    limn_end(p.imm);
    finish_with_only(ctx, (limn_irect){0, 0, 64, 64}, GREEN);
    limn_trim(ctx);
    assert_int_equal(limn_get_stats(ctx).upload_bytes, 0);
}

static void draw_widgets(limn_context *ctx) {
    start(ctx, SMOOTH);
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    for (uint32_t i = 0; i < 600; i++) {
        limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_UNIFORM_COLOR), &format);
        limn_uniform_color(imm, LIMN_RGB(i, 0, 0));
        limn_line_width(imm, (float)(1 + i % 3));
        limn_push_matrix(imm);
        limn_translate3f(imm, (float)(i % 60), 0, 0);
        limn_begin(imm, (limn_primitive)(i % LIMN_PRIMITIVE_COUNT), 12);
        for (int j = 0; j < 12; j++) {
            limn_vertex2f(imm, pos, (float)(j % 2), (float)j);
        }
        limn_end(imm);
        limn_pop_matrix(imm);
        limn_unbind_program(imm);
    }
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
}

static void colours_matrices_and_widths_share_a_draw_and_a_steady_frame_allocates_nothing(void **state) {
    limn_context *ctx = *state;
    for (int i = 0; i < 8; i++) {
        draw_widgets(ctx);
    }
    assert_in_range(limn_get_stats(ctx).draws, 1, 2);
    const int32_t before = test_total_allocations();
    for (int i = 0; i < 8; i++) {
        draw_widgets(ctx);
    }
    assert_int_equal(test_total_allocations(), before);
}

int test_batching(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(random_sequences_give_the_same_pixels_merged_or_not),
        gpu_test(two_strips_never_join),
        gpu_test(each_block_sees_the_texture_as_it_was),
        gpu_test(nothing_is_dropped_where_the_streams_grow),
        gpu_test(a_block_holds_millions_of_vertices),
        gpu_test(colours_matrices_and_widths_share_a_draw_and_a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
