// The tile painter must give the picture that triangles do.
#include "canvas_test.h"

#include <limn/interop.h>

enum { WIDTH = 100, HEIGHT = 75, ROUNDING = 4 }; // no whole number of tiles

typedef struct drawing {
    void (*draw)(limn_context *ctx, const struct drawing *what, Uint64 *random);
    uint32_t count;
    float size;
    uint32_t seed;
    limn_blend_mode blend;
    const limn_transform2d *transform;
    bool clipped, inset;
    limn_model2d models[2];
    limn_particles particles;
    limn_recording recording;
    limn_target_desc target;
} drawing;

static float between(Uint64 *random, float low, float high) {
    return low + (high - low) * SDL_randf_r(random);
}

static limn_vec2 any_point(Uint64 *random) {
    const float x = between(random, -10, WIDTH + 10);
    return (limn_vec2){x, between(random, -10, HEIGHT + 10)};
}

static limn_color any_color(Uint64 *random) {
    return SDL_rand_bits_r(random) | LIMN_RGBA(0, 0, 0, 128);
}

static void draw_circles(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < what->count; i++) {
        const limn_vec2 at = any_point(random);
        const float radius = between(random, 0.1f, what->size);
        limn_draw_circle(ctx, at.x, at.y, radius, any_color(random));
    }
}

static void draw_shapes(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < what->count; i++) {
        const limn_color color = any_color(random);
        const float width = between(random, 0.2f, what->size / 3);
        limn_vec2 points[4] = {any_point(random)};
        for (size_t k = 1; k < SDL_arraysize(points); k++) {
            points[k].x = points[k - 1].x + between(random, -what->size, what->size);
            points[k].y = points[k - 1].y + between(random, -what->size, what->size);
        }
        if (i % 4 == 0) {
            limn_draw_circle(ctx, points[0].x, points[0].y, width, color);
        } else if (i % 4 == 1) {
            limn_draw_rounded_rect(ctx, (limn_rect){points[0].x, points[0].y, 2 * width, 5}, (float)(i % 3), color);
        } else {
            limn_draw_polyline(ctx, points, 4, &(limn_line_style){width, .color = color, .closed = i % 4 == 2});
        }
    }
}

static void draw_walks(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < what->count; i++) {
        limn_vec2 points[12] = {any_point(random)};
        for (size_t k = 1; k < SDL_arraysize(points); k++) {
            points[k].x = points[k - 1].x + between(random, -what->size, what->size);
            points[k].y = points[k - 1].y + between(random, -what->size, what->size);
        }
        limn_draw_polyline(ctx, points, SDL_arraysize(points), &(limn_line_style){1.5f, .color = any_color(random)});
    }
}

static void draw_models(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < what->count; i++) {
        const limn_vec2 at = any_point(random);
        limn_instance2d instance = {what->models[i % 2], at.x, at.y, .color = any_color(random)};
        instance.rotation = between(random, 0, 6);
        instance.scale = between(random, 0.2f, what->size);
        limn_draw_model2d(ctx, &instance);
    }
}

static void draw_particles(limn_context *ctx, const drawing *what, Uint64 *random) {
    limn_draw_particles(ctx, what->particles, SDL_randf_r(random));
}

static void draw_recording(limn_context *ctx, const drawing *what, Uint64 *random) {
    limn_translate(ctx, between(random, -5, 5), 0);
    limn_draw_recording(ctx, what->recording);
}

// With something beneath and something above, since tiles split the pass.
static test_picture paint(limn_context *ctx, const drawing *what, limn_painter painter) {
    limn_target_desc desc = what->target;
    desc.width = desc.width ? desc.width : WIDTH;
    desc.height = desc.height ? desc.height : HEIGHT;
    const limn_target target = limn_create_target(ctx, &desc);
    assert_ok(limn_begin_pass(ctx, &(limn_pass_desc){.target = target, .clear = LIMN_RGBA(0, 40, 0, 200)}));
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_STAR, 50, 40, 0, 30, 10, .sides = 5, .color = BLUE});
    if (what->inset) {
        limn_set_viewport(ctx, &(limn_irect){7, 5, 90, 66});
        limn_set_scissor(ctx, &(limn_irect){2, 9, 88, 66});
    }
    limn_set_canvas_painter(ctx, painter);
    limn_set_blend_mode(ctx, what->blend);
    if (what->clipped) {
        limn_push_clip(ctx, (limn_rect){20, 10, 51, 47});
    }
    limn_set_transform(ctx, what->transform);
    what->draw(ctx, what, &(Uint64){what->seed + 1});
    limn_set_canvas_painter(ctx, LIMN_PAINT_TRIANGLES);
    limn_draw_rect(ctx, (limn_rect){30, 30, 6, 6}, RED);
    limn_end_pass(ctx);
    const test_picture picture = test_read_target(ctx, target);
    assert_ok(limn_end_frame(ctx));
    limn_destroy_target(ctx, target);
    return picture;
}

// Returns how many draws were painted in tiles. A GPU's own rasteriser may give a pixel on a hard edge to the other
// side.
static uint32_t assert_painters_agree(limn_context *ctx, const drawing *what, uint32_t hard_pixels) {
    test_picture triangles = paint(ctx, what, LIMN_PAINT_TRIANGLES);
    assert_int_equal(limn_get_stats(ctx).dispatches, 0);
    test_picture tiles = paint(ctx, what, LIMN_PAINT_TILES);
    for (uint32_t i = 0; i < tiles.width * tiles.height; i++) {
        if (test_color_distance(tiles.pixels[i], triangles.pixels[i]) > ROUNDING && hard_pixels-- == 0) {
            fail_msg("seed %u: pixel (%u, %u) is %08x in tiles and %08x in triangles", what->seed, i % tiles.width,
                     i / tiles.width, tiles.pixels[i], triangles.pixels[i]);
        }
    }
    test_free_picture(&triangles);
    test_free_picture(&tiles);
    return limn_get_stats(ctx).dispatches / 2;
}

static void assert_tiles_in_every_state(limn_context *ctx, drawing what, uint32_t hard_pixels) {
    for (what.seed = 0; what.seed < 8; what.seed++) {
        what.transform = what.seed % 3 == 0 ? NULL : &test_transforms[what.seed % 3];
        what.blend = what.seed == 3 ? LIMN_MODE_ADD : LIMN_MODE_OVER;
        what.clipped = what.seed >= 6 && what.draw != draw_particles;
        what.inset = what.seed % 2 == 1;
        assert_true(assert_painters_agree(ctx, &what, hard_pixels) > 0);
    }
}

static void tiles_paint_circles_boxes_and_lines(void **state) {
    assert_tiles_in_every_state(*state, (drawing){draw_shapes, .count = 400, .size = 9}, 0);
    assert_tiles_in_every_state(*state, (drawing){draw_shapes, .count = 7, .size = 150}, 0);
    assert_tiles_in_every_state(*state, (drawing){draw_circles, .count = 4500, .size = 1.5f}, 0);
    assert_tiles_in_every_state(*state, (drawing){draw_walks, .count = 420, .size = 2}, 0);
}

static void tiles_paint_models(void **state) {
    const limn_vec2 dart[] = {{-4, -4}, {5, 0}, {-4, 4}, {-2, 0}};
    const limn_vertex2d corners[] = {{0, 0, .color = RED}, {9, 1, .color = HALF_WHITE}, {2, 8, .color = GREEN}};
    drawing what = {draw_models, .count = 300, .size = 1.5f};
    what.models[0] = limn_create_model2d(*state, &(limn_model2d_desc){LIMN_MODEL_FILLED, dart, 4});
    what.models[1] = limn_create_model2d(*state, &(limn_model2d_desc){LIMN_MODEL_OUTLINE, dart, 4});
    assert_tiles_in_every_state(*state, what, 8);
    what.models[0] =
        limn_create_model2d(*state, &(limn_model2d_desc){LIMN_MODEL_TRIANGLES, .vertices = corners, .vertex_count = 3});
    assert_tiles_in_every_state(*state, what, 8);
}

// Its edges run through the centres of pixels, where one blended twice or not at all would show.
static void tiles_leave_no_seam_between_triangles(void **state) {
    enum { CELLS = 16, STEP = SIZE / CELLS };
    static limn_vertex2d vertices[CELLS * CELLS * 6];
    for (uint32_t i = 0; i < SDL_arraysize(vertices); i++) {
        const uint32_t corner = (const uint32_t[]){0, 1, 2, 3, 1, 2}[i % 6];
        const uint32_t x = i / 6 % CELLS + corner % 2, y = i / 6 / CELLS + corner / 2;
        vertices[i] = (limn_vertex2d){.x = (float)(STEP * x) + 0.5f, .y = (float)(STEP * y) + 0.5f};
    }
    limn_context *ctx = begin(state);
    const limn_model2d grid = limn_create_model2d(
        ctx, &(limn_model2d_desc){LIMN_MODEL_TRIANGLES, .vertices = vertices, .vertex_count = SDL_arraysize(vertices)});
    limn_set_canvas_painter(ctx, LIMN_PAINT_TILES);
    limn_draw_model2d(ctx, &(limn_instance2d){grid, 8, -STEP, .color = HALF_WHITE});
    limn_set_canvas_painter(ctx, LIMN_PAINT_TRIANGLES);
    assert_only_rect(finish(ctx), ((limn_irect){8, 0, SIZE - 8, SIZE - STEP}), LIMN_RGBA(128, 128, 128, 128), CLEAR);
    assert_int_equal(limn_get_stats(ctx).dispatches, 2);
}

static void tiles_paint_particles(void **state) {
    for (uint32_t kind = 0; kind < 3; kind++) {
        const limn_particles_desc desc = {1, 3, 0.3f, .end_rotation = 2, .softness = kind == 1, .square = kind == 2};
        const limn_particles particles = limn_create_particles(*state, &desc);
        const limn_emitter emitter = {40, 30, .radius = 40, .speed = {0, 30}, .life = {0.2f, 2}, .tint = RED};
        assert_ok(limn_burst_particles(*state, particles, &emitter, 300));
        limn_step_particles(*state, particles, 0.4f);
        assert_tiles_in_every_state(*state, (drawing){draw_particles, .particles = particles}, 0);
        limn_destroy_particles(*state, particles);
    }
}

static void tiles_paint_a_recording(void **state) {
    limn_begin_recording(*state);
    draw_shapes(*state, &(drawing){.count = 200, .size = 9}, &(Uint64){5});
    const drawing what = {draw_recording, .recording = limn_end_recording(*state)};
    assert_tiles_in_every_state(*state, what, 0);
    limn_destroy_recording(*state, what.recording);
}

// The masks are searched 131,072 pieces at a time, and a tile takes 128 at a time.
static void tiles_keep_the_order_of_a_long_draw(void **state) {
    assert_true(assert_painters_agree(*state, &(drawing){draw_circles, .count = 140000, .size = 1.5f}, 0) > 0);
}

static void tiles_paint_any_target(void **state) {
    drawing what = {draw_shapes, .count = 200, .size = 12};
    const limn_target_desc targets[] = {
        {.width = 1, .height = 1}, {.width = 1300, .height = 33}, {.width = 31, .height = 200, .scale = 2}};
    for (size_t i = 0; i < SDL_arraysize(targets); i++) {
        what.target = targets[i];
        assert_int_equal(assert_painters_agree(*state, &what, 0), 1);
    }
}

static void draw_covering_and_adding(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < 4; i++) {
        limn_set_blend_mode(ctx, i % 2 ? LIMN_MODE_OVER : LIMN_MODE_ADD);
        draw_circles(ctx, what, random);
    }
}

static void what_tiles_cannot_paint_is_triangles(void **state) {
    const drawing drawings[] = {
        {draw_circles, .count = 50, .size = 9, .blend = LIMN_MODE_MULTIPLY},
        {draw_circles, .count = 50, .size = 9, .transform = &test_transforms[3]},
        {draw_circles, .count = 50, .size = 9, .target.samples = 4},
        {draw_covering_and_adding, .count = 50, .size = 9},
    };
    for (size_t i = 0; i < SDL_arraysize(drawings); i++) {
        assert_int_equal(assert_painters_agree(*state, &drawings[i], 0), 0);
    }
}

// In one frame the picture is outgrown, and then used again, while batches are open.
static void tiles_grow_in_mid_frame_and_are_trimmed(void **state) {
    limn_context *ctx = *state;
    limn_trim(ctx);
    const uint64_t before = limn_get_stats(ctx).texture_bytes;
    begin(state);
    limn_set_canvas_painter(ctx, LIMN_PAINT_TILES);
    limn_set_scissor(ctx, &(limn_irect){8, 8, 8, 8});
    limn_draw_rect(ctx, (limn_rect){0, 0, SIZE, SIZE}, RED);
    limn_set_scissor(ctx, NULL);
    limn_draw_rect(ctx, (limn_rect){16, 8, 40, 8}, RED);
    limn_set_scissor(ctx, &(limn_irect){56, 8, 4, 8});
    limn_draw_rect(ctx, (limn_rect){0, 0, SIZE, SIZE}, RED);
    limn_set_canvas_painter(ctx, LIMN_PAINT_TRIANGLES);
    assert_only_rect(finish(ctx), ((limn_irect){8, 8, 52, 8}), RED, CLEAR);
    assert_int_equal(limn_get_stats(ctx).dispatches, 6);
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before + 8 * SIZE * SIZE);
    limn_trim(ctx);
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before);

    limn_set_canvas_painter(ctx, (limn_painter)3);
    assert_mistake("the painter is not one of the enum's");
}

static limn_context *create_context(void **state, const char *few_graphics_units) {
    SDL_SetHint("LIMN_FEW_GRAPHICS_UNITS", few_graphics_units);
    limn_context *ctx = limn_create_context(&(limn_context_desc){.device = limn_sdl_device(*state)});
    SDL_ResetHint("LIMN_FEW_GRAPHICS_UNITS");
    assert_ok(ctx);
    test_watch_mistakes(ctx);
    return ctx;
}

static void by_default_tiles_are_for_dense_draws_on_few_graphics_units(void **state) {
    for (uint32_t few = 0; few < 2; few++) {
        limn_context *ctx = create_context(state, few ? "1" : "0");
        for (uint32_t dense = 0; dense < 2; dense++) {
            const drawing what = {draw_circles, .count = dense ? 40000 : 4000, .size = 0.5f};
            test_picture picture = paint(ctx, &what, LIMN_PAINT_FASTEST);
            test_free_picture(&picture);
            assert_int_equal(limn_get_stats(ctx).dispatches > 0, few && dense);
        }
        limn_destroy_context(ctx);
    }
}

// So faint that an 8-bit target's rounding tells the painters apart. They are spread over a square of `size`.
static void draw_faint_things(limn_context *ctx, const drawing *what, Uint64 *random) {
    for (uint32_t i = 0; i < what->count; i++) {
        const float x = between(random, 0, what->size), y = between(random, 0, what->size);
        if (what->models[0].id) {
            limn_draw_model2d(ctx, &(limn_instance2d){what->models[0], x, y, .color = LIMN_RGBA(255, 99, 0, 1)});
        } else {
            limn_draw_rect(ctx, (limn_rect){x, y, 9, 9}, LIMN_RGBA(255, 99, 0, 1));
        }
    }
}

static void by_default_a_crowd_in_one_tile_is_left_to_triangles(void **state) {
    limn_context *ctx = create_context(state, "1");
    const limn_vec2 corners[] = {{0, 0}, {12, 0}, {0, 12}};
    const limn_model2d model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = corners, .point_count = 3});
    for (uint32_t i = 0; i < 4; i++) {
        const bool crowded = i % 2 == 1;
        drawing what = {draw_faint_things, i < 2 ? 12000 : 2000, crowded ? 20 : 256, .target = {256, 256}};
        what.models[0] = i < 2 ? (limn_model2d){0} : model;
        test_picture pictures[3];
        // Triangles go first, since a frame is split where its stream grows.
        for (uint32_t frame = 0; frame < 3; frame++) {
            const limn_painter painter = (LIMN_PAINT_TRIANGLES + frame) % 3;
            pictures[painter] = paint(ctx, &what, painter);
        }
        const size_t bytes = sizeof(limn_color) * 256 * 256;
        assert_memory_not_equal(pictures[LIMN_PAINT_TRIANGLES].pixels, pictures[LIMN_PAINT_TILES].pixels, bytes);
        assert_same_picture(&pictures[LIMN_PAINT_FASTEST], &pictures[crowded ? LIMN_PAINT_TRIANGLES : LIMN_PAINT_TILES],
                            0);
        for (size_t k = 0; k < SDL_arraysize(pictures); k++) {
            test_free_picture(&pictures[k]);
        }
    }
    limn_destroy_context(ctx);
}

TEST_LIST(painter_tests, gpu_test(by_default_a_crowd_in_one_tile_is_left_to_triangles),
          gpu_test(by_default_tiles_are_for_dense_draws_on_few_graphics_units),
          gpu_test(tiles_paint_circles_boxes_and_lines), gpu_test(tiles_paint_models),
          gpu_test(tiles_leave_no_seam_between_triangles), gpu_test(tiles_paint_particles),
          gpu_test(tiles_paint_a_recording), gpu_test(tiles_keep_the_order_of_a_long_draw),
          gpu_test(tiles_paint_any_target), gpu_test(what_tiles_cannot_paint_is_triangles),
          gpu_test(tiles_grow_in_mid_frame_and_are_trimmed));
