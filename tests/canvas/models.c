#include "canvas_test.h"

typedef struct polygon {
    const limn_vec2 *points;
    size_t count;
} polygon;

static const limn_vec2 unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static bool fill_holds(const void *user, double x, double y) {
    const polygon *p = user;
    return polygon_holds(p->points, p->count, x, y);
}

static void check_fill(void **state, polygon p, size_t placing) {
    limn_context *ctx = begin(state);
    limn_set_transform(ctx, &test_transforms[placing]);
    limn_draw_polygon(ctx, p.points, p.count, HALF_WHITE);
    assert_coverage(finish(ctx),
                    &(figure){"polygon", fill_holds, &p, test_transforms[placing], 128.0f / 255, 0.4f, 0.045f});
}

static void concave_polygons_match_the_reference(void **state) {
    const limn_vec2 comb[] = {{-20, -18}, {0, -18}, {20, -18}, {20, 18},  {12, 18},  {12, -8},  {4, -8},
                              {4, 18},    {-4, 18}, {-4, -8},  {-12, -8}, {-12, 18}, {-20, 18}, {-20, -18}};
    Uint64 random = 5;
    for (size_t i = 0; i < 16; i++) {
        limn_vec2 blob[12];
        for (size_t j = 0; j < 12; j++) {
            const float angle = (i < 8 ? LIMN_TAU : -LIMN_TAU) * (float)j / 12, radius = 14 + 9 * SDL_randf_r(&random);
            blob[j] = (limn_vec2){radius * cosf(angle), radius * sinf(angle)};
        }
        check_fill(state, i < 4 ? (polygon){comb, SDL_arraysize(comb)} : (polygon){blob, 12}, i % 4);
    }
}

static void a_long_spiral_is_filled_once(void **state) {
    enum { HALF = 2000 };
    static limn_vec2 spiral[2 * HALF];
    for (size_t i = 0; i < HALF; i++) {
        const float turns = 2.5f * (float)i / (HALF - 1), radius = 8 + 8 * turns;
        const limn_vec2 way = {cosf(LIMN_TAU * turns), sinf(LIMN_TAU * turns)};
        spiral[i] = (limn_vec2){32 + (radius + 2) * way.x, 32 + (radius + 2) * way.y};
        spiral[2 * HALF - 1 - i] = (limn_vec2){32 + (radius - 2) * way.x, 32 + (radius - 2) * way.y};
    }
    limn_draw_polygon(begin(state), spiral, SDL_arraysize(spiral), HALF_WHITE);
    assert_float_equal(total_alpha(finish(*state)) * 255 / 128, 2.5 * LIMN_TAU * 18 * 4, 15);
}

static void tangled_polygons_do_no_harm(void **state) {
    Uint64 random = 9;
    limn_context *ctx = begin(state);
    for (size_t i = 0; i < 200; i++) {
        limn_vec2 points[24];
        for (size_t j = 0; j < 24; j++) {
            points[j].x = (float)(20 + 4 * SDL_rand_r(&random, 6));
            points[j].y = (float)(20 + 4 * SDL_rand_r(&random, 6));
        }
        limn_draw_polygon(ctx, points, 1 + i % 24, LIMN_WHITE);
    }
    assert_in_range(total_alpha(finish(ctx)), 20 * 20 - 4, 24 * 24);
}

static void an_outline_keeps_its_width_under_any_scale(void **state) {
    limn_context *ctx = begin(state);
    const limn_model2d model =
        limn_create_model2d(ctx, &(limn_model2d_desc){LIMN_MODEL_OUTLINE, unit_square, .point_count = 4});
    limn_draw_model2d(
        ctx, &(limn_instance2d){model, 52, 10, .scale = 10, .stretch = {-4, 2}, .color = HALF_WHITE, .line_width = 4});
    limn_destroy_model2d(ctx, model);
    const test_picture *drawn = finish(ctx);
    const limn_vec2 corners[] = {{12, 10}, {52, 10}, {52, 30}, {12, 30}};
    limn_draw_polyline(begin(state), corners, 4, &(limn_line_style){4, HALF_WHITE, LIMN_JOIN_MITER, .closed = true});
    assert_same_picture(drawn, finish(ctx), 1);
}

static void triangles_take_colours_and_a_texture(void **state) {
    limn_context *ctx = begin(state);
    const limn_texture texture = limn_create_texture(
        ctx, &(limn_texture_desc){.width = 1, .height = 2, .pixels = (limn_color[]){LIMN_WHITE, LIMN_BLACK}});
    const limn_vertex2d vertices[] = {{0, 0, 0, 0, RED}, {1, 0, 1, 0, BLUE}, {1, 1, 1, 1, BLUE}, {0, 1, 0, 1, RED}};
    const limn_model2d model = limn_create_model2d(
        ctx, &(limn_model2d_desc){LIMN_MODEL_TRIANGLES, .vertices = vertices, .vertex_count = 4,
                                  .indices = (uint32_t[]){0, 1, 2, 0, 2, 3}, .index_count = 6, .texture = texture});
    limn_set_filter(ctx, LIMN_NEAREST);
    for (size_t count = 1; count <= 300; count += 299) { // as quads, and then in a strip
        for (size_t i = 0; i < count; i++) {
            limn_draw_model2d(ctx, &(limn_instance2d){model, .scale = i + 1 < count ? 1 : SIZE});
        }
        const test_picture *picture = finish(ctx);
        assert_pixel(picture, 15, 31, LIMN_RGB(193, 0, 62), 1);
        assert_pixel(picture, 15, 32, LIMN_BLACK, 0);
        limn_set_filter(begin(state), LIMN_NEAREST);
    }
    limn_end_pass(ctx);
}

static void draw_grid(limn_context *ctx, const limn_model2d *models) {
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        limn_draw_model2d(ctx, &(limn_instance2d){models[i], .color = LIMN_RGB(i % SIZE, i / SIZE, 9)});
    }
}

static void thousands_of_different_models_take_two_draws(void **state) {
    limn_context *ctx = *state;
    static limn_model2d models[SIZE * SIZE];
    limn_begin_pass(ctx, NULL);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        const uint32_t row = i / SIZE;
        const float x = (float)(i % SIZE), y = (float)row;
        const limn_vertex2d vertices[] = {{.x = x, .y = y}, {.x = x + 1.4f, .y = y}, {.x = x, .y = y + 1.4f}};
        models[i] = limn_create_model2d(
            ctx, &(limn_model2d_desc){LIMN_MODEL_TRIANGLES, .vertices = vertices, .vertex_count = 3});
        limn_draw_model2d(ctx, &(limn_instance2d){.model = models[i]}); // so the store grows in mid-frame
    }
    assert_only_rect(finish(ctx), ((limn_irect){0, 0, SIZE, SIZE}), LIMN_WHITE, CLEAR);
    draw_grid(begin(state), models);
    const test_picture *picture = finish(ctx);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        assert_int_equal(picture->pixels[i], LIMN_RGB(i % SIZE, i / SIZE, 9));
    }
    draw_grid(begin(state), models);
    count_draws(ctx); // a stream sizes itself by the frame before
    draw_grid(begin(state), models);
    assert_int_equal(count_draws(ctx), 2);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        limn_destroy_model2d(ctx, models[i]);
    }
}

static void wrong_models_are_reported(void **state) {
    limn_context *ctx = begin(state);
    assert_false(limn_create_model2d(ctx, &(limn_model2d_desc){.points = unit_square, .point_count = 2}).id);
    assert_mistake("covers nothing");
    const limn_model2d_desc triangle = {LIMN_MODEL_TRIANGLES, .vertices = (limn_vertex2d[3]){{.x = 0}},
                                        .vertex_count = 3, .indices = (uint32_t[]){0, 1, 3}, .index_count = 3};
    assert_false(limn_create_model2d(ctx, &triangle).id);
    assert_mistake("indices[2] is 3");
    const limn_model2d model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = unit_square, .point_count = 4});
    limn_draw_model2d(ctx, &(limn_instance2d){model, .rotation = NAN});
    assert_mistake("not finite");
    limn_destroy_model2d(ctx, model);
    limn_draw_models2d(ctx, &(limn_instance2d){.model = model}, 1);
    assert_mistake("limn_draw_models2d: the model is zero or has been destroyed");
    assert_int_equal(count_draws(ctx), 0);
}

TEST_LIST(model_tests, gpu_test(concave_polygons_match_the_reference), gpu_test(a_long_spiral_is_filled_once),
          gpu_test(tangled_polygons_do_no_harm), gpu_test(an_outline_keeps_its_width_under_any_scale),
          gpu_test(triangles_take_colours_and_a_texture), gpu_test(thousands_of_different_models_take_two_draws),
          gpu_test(wrong_models_are_reported));
