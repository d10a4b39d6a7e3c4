#include "canvas_test.h"

#include "canvas_test_shaders.h"

enum { WAYS = 9 };

// Fills the square from (0, 0) to (100, 100) with white, by each kind of drawing in turn.
static void flood(limn_context *ctx, int way) {
    static const limn_vec2 square[] = {{-9, -9}, {109, -9}, {109, 109}, {-9, 109}};
    if (way == 0) {
        limn_draw_circle(ctx, 50, 50, 90, LIMN_WHITE);
    } else if (way == 1) {
        limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_POLYGON, 50, 50, .radius = 120, .sides = 5});
    } else if (way == 2) {
        limn_draw_line(ctx, 0, 50, 100, 50, 120, LIMN_WHITE);
    } else if (way == 3) {
        limn_draw_sprite(ctx, &(limn_sprite){solid_texture(ctx, LIMN_WHITE), 50, 50, 160, 160, {0.5f, 0.5f}, 1});
    } else if (way == 4) {
        limn_draw_polygon(ctx, square, 4, LIMN_WHITE);
    } else if (way == 5) {
        const limn_model2d model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = square, .point_count = 4});
        for (int i = 100; i >= 0; i--) { // the last, in a strip, is the only one in sight
            limn_draw_model2d(ctx, &(limn_instance2d){model, .x = 500 * (float)i});
        }
    } else if (way == 6) {
        const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 90});
        limn_burst_particles(ctx, particles, &(limn_emitter){.x = 50, .y = 50}, 1);
        limn_draw_particles(ctx, particles, 1);
    } else if (way == 7) {
        limn_begin_recording(ctx);
        limn_draw_rect(ctx, (limn_rect){0, 0, 100, 100}, LIMN_WHITE);
        limn_draw_recording(ctx, limn_end_recording(ctx));
    } else {
        limn_begin_layer(ctx);
        limn_draw_rect(ctx, (limn_rect){0, 0, 100, 100}, LIMN_WHITE);
        limn_end_layer(ctx, LIMN_WHITE);
    }
}

static void transforms_and_clips_apply_to_everything(void **state) {
    for (int way = 0; way < WAYS; way++) {
        limn_context *ctx = begin(state);
        limn_translate(ctx, -1000, 0);
        limn_push_clip(ctx, (limn_rect){1005, 8, 30, 100});
        limn_translate(ctx, 1060, 0);
        limn_rotate(ctx, LIMN_PI / 2);
        limn_scale(ctx, 0.5f, 0.5f);
        limn_push_clip(ctx, (limn_rect){0, 0, 60, 90});
        flood(ctx, way);
        assert_only_rect(finish(ctx), ((limn_irect){15, 8, 20, 22}), LIMN_WHITE, CLEAR);
    }
}

static void a_users_shader_and_a_blend_mode_apply_to_everything(void **state) {
    limn_context *ctx = *state;
    const limn_program program =
        limn_create_program(ctx, &(limn_program_desc){limn_canvas_vertex_shader(), .fragment = &test_shader_mix_frag});
    for (int way = 0; way < WAYS; way++) {
        limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(10, 10, 10)});
        limn_set_canvas_program(ctx, program);
        limn_set_blend_mode(ctx, LIMN_MODE_ADD);
        limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, &(limn_vec4){0.2f, 0, 0, 1}, sizeof(limn_vec4));
        limn_bind_texture(ctx, LIMN_FRAGMENT, LIMN_CANVAS_TEXTURES, solid_texture(ctx, LIMN_RGBA(0, 70, 0, 0)),
                          (limn_sampler){0});
        limn_push_clip(ctx, (limn_rect){4, 4, 9, 9});
        flood(ctx, way);
        assert_only_rect(finish(ctx), ((limn_irect){4, 4, 9, 9}), LIMN_RGB(61, 80, 10), LIMN_RGB(10, 10, 10));
    }
    limn_destroy_program(ctx, program);
}

static void a_replaced_shader_takes_over_in_mid_batch(void **state) {
    limn_context *ctx = begin(state);
    limn_program_desc desc = {limn_canvas_vertex_shader(), .fragment = &test_shader_mix_frag};
    const limn_program program = limn_create_program(ctx, &desc);
    const limn_texture blue = solid_texture(ctx, BLUE);
    limn_set_canvas_program(ctx, program);
    limn_bind_texture(ctx, LIMN_FRAGMENT, LIMN_CANVAS_TEXTURES, solid_texture(ctx, RED), (limn_sampler){0});
    for (int i = 0; i < 2; i++) {
        limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, &(limn_vec4){0, 0, (float)i, 0}, sizeof(limn_vec4));
        limn_draw_texture(ctx, blue, (float)i, 0);
    }
    desc.fragment = &test_shader_uv_frag;
    assert_ok(limn_replace_program(ctx, program, &desc));
    limn_draw_sprite(ctx, &(limn_sprite){blue, 10, 10, 2, 10});
    const test_picture *picture = finish(ctx);
    assert_pixel(picture, 0, 0, RED, 0);
    assert_pixel(picture, 1, 0, RED | BLUE, 0);
    assert_pixel(picture, 11, 12, LIMN_RGB(191, 64, 255), 1);
}

static void blend_modes_follow_their_formulas(void **state) {
    const limn_color expected[LIMN_MODE_COUNT] = {LIMN_RGB(150, 100, 25), LIMN_RGB(200, 200, 50), LIMN_RGB(89, 100, 25),
                                                  LIMN_RGB(161, 200, 50), LIMN_RGBA(50, 100, 25, 127)};
    limn_context *ctx = *state;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(100, 200, 50)});
    for (int mode = 0; mode < LIMN_MODE_COUNT; mode++) {
        limn_set_blend_mode(ctx, (limn_blend_mode)mode);
        limn_draw_rect(ctx, (limn_rect){(float)mode, 0, 1, 1}, LIMN_RGBA(200, 0, 0, 128));
    }
    const test_picture *picture = finish(ctx);
    for (uint32_t mode = 0; mode < LIMN_MODE_COUNT; mode++) {
        assert_pixel(picture, mode, 0, expected[mode], 1);
    }
}

static void each_pass_has_its_own_state(void **state) {
    limn_context *ctx = begin(state);
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){.width = 8, .height = 8, .scale = 2});
    limn_translate(ctx, 20, 20);
    limn_save(ctx);
    limn_translate(ctx, 9, 9);
    for (int i = 0; i < 2; i++) {
        limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
        limn_draw_rect(ctx, (limn_rect){1, 1, 2, 1}, RED);
        limn_save(ctx);
        limn_push_clip(ctx, (limn_rect){0});
        limn_end_pass(ctx);
    }
    limn_restore(ctx);
    limn_draw_texture(ctx, limn_target_texture(ctx, target), 0, 0);
    assert_only_rect(finish(ctx), ((limn_irect){22, 22, 4, 2}), RED, CLEAR);
}

static void the_canvas_starts_at_the_viewport(void **state) {
    limn_context *ctx = begin(state);
    limn_set_viewport(ctx, &(limn_irect){10, 20, 30, 16});
    assert_float_equal(limn_canvas_size(ctx).y, 16, 0);
    limn_push_clip(ctx, (limn_rect){2, 3, 5, 99});
    limn_begin_layer(ctx);
    limn_draw_circle(ctx, 0, 0, 99, RED);
    limn_end_layer(ctx, LIMN_WHITE);
    assert_only_rect(finish(ctx), ((limn_irect){12, 23, 5, 13}), RED, CLEAR);
}

static void a_camera_maps_both_ways(void **state) {
    const limn_camera2d camera = {{100, 50}, 2, LIMN_PI / 2};
    const limn_vec2 size = {SIZE, SIZE}, shown = limn_world_to_canvas(&camera, size, (limn_vec2){105, 50});
    assert_float_equal(shown.x, 32, 1e-3);
    assert_float_equal(shown.y, 22, 1e-3);
    assert_float_equal(limn_canvas_to_world(&camera, size, shown).x, 105, 1e-3);
    limn_context *ctx = begin(state);
    limn_apply_camera2d(ctx, &camera);
    assert_float_equal(limn_visible_rect(ctx).x, 84, 1e-3);
    assert_float_equal(limn_visible_rect(ctx).height, 32, 1e-3);
    limn_draw_circle(ctx, 105, 50, 2, RED);
    assert_float_equal(centre_of_alpha(finish(ctx)).y, 22, 0.01);
}

static void a_virtual_resolution_letterboxes_and_snaps(void **state) {
    limn_resolution resolution = {.width = 20, .height = 10};
    limn_context *ctx = begin(state);
    limn_set_resolution(ctx, &resolution);
    limn_draw_circle(ctx, 0, 0, 99, RED);
    assert_only_rect(finish(ctx), ((limn_irect){0, 16, 64, 32}), RED, CLEAR);

    resolution.whole_scale = resolution.snap = true;
    const limn_vec2 mouse = limn_screen_to_canvas(ctx, &resolution, (limn_vec2){11, 20});
    assert_float_equal(mouse.x, 3, 1e-4);
    assert_float_equal(mouse.y, 1, 1e-4);
    for (int way = 0; way < 3; way++) {
        limn_set_resolution(begin(state), &resolution);
        limn_translate(ctx, 0.4f, 0);
        limn_begin_layer(ctx);
        if (way == 0) {
            limn_draw_sprite(ctx, &(limn_sprite){solid_texture(ctx, RED), 2.3f, 1.3f, 4, 2});
        } else if (way == 1) {
            limn_draw_rect(ctx, (limn_rect){2.3f, 1.3f, 4.2f, 1.8f}, RED);
        } else {
            limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_BOX, 4.3f, 2.3f, .width = 4, .height = 2, .color = RED});
        }
        limn_end_layer(ctx, LIMN_WHITE);
        assert_only_rect(finish(ctx), ((limn_irect){11, 20, 12, 6}), RED, CLEAR);
    }
}

static void a_layer_fades_as_one_picture(void **state) {
    limn_context *ctx = begin(state);
    for (int i = 0; i < 2; i++) {
        assert_ok(limn_begin_layer(ctx));
        limn_draw_rect(ctx, (limn_rect){8, 8 + 4 * (float)i, 6, 4}, RED);
        assert_ok(limn_begin_layer(ctx));
        limn_draw_rect(ctx, (limn_rect){10, 8 + 4 * (float)i, 6, 4}, RED);
        limn_end_layer(ctx, LIMN_WHITE);
        limn_end_layer(ctx, HALF_WHITE);
    }
    assert_only_rect(finish(ctx), ((limn_irect){8, 8, 8, 8}), LIMN_RGBA(128, 0, 0, 128), CLEAR);
}

static void draw_round_things(limn_context *ctx) {
    limn_draw_circle(ctx, 15.3f, 15, 9, RED);
    limn_draw_rounded_rect(ctx, (limn_rect){30.2f, 4.7f, 20, 20}, 4, GREEN);
    limn_draw_polyline(ctx, (limn_vec2[]){{5, 40}, {30, 55}, {55, 35}}, 3, &(limn_line_style){5, .color = HALF_WHITE});
}

static void multisampling_leaves_smooth_edges_as_they_are(void **state) {
    limn_context *ctx = begin(state);
    draw_round_things(ctx);
    const test_picture *plain = finish(ctx);
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){SIZE, SIZE, .samples = 4});
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
    draw_round_things(ctx);
    limn_end_pass(ctx);
    test_picture multisampled = test_read_target(ctx, target);
    assert_same_picture(&multisampled, plain, 2);
    test_free_picture(&multisampled);
}

static void unmatched_calls_are_reported(void **state) {
    limn_context *ctx = begin(state);
    limn_restore(ctx);
    assert_mistake("no limn_save");
    limn_pop_clip(ctx);
    assert_mistake("no limn_push_clip");
    limn_end_layer(ctx, LIMN_WHITE);
    assert_mistake("no limn_begin_layer");
    limn_scale(ctx, NAN, 1);
    assert_mistake("limn_scale: a number is not finite");
    limn_set_resolution(ctx, &(limn_resolution){.width = 10});
    assert_mistake("10 by 0");
    limn_set_canvas_program(
        ctx, limn_create_program(ctx, &(limn_program_desc){limn_get_shader(LIMN_QUAD_VERT),
                                                           .fragment = limn_get_shader(LIMN_SOLID_FRAG)}));
    assert_mistake("limn_canvas_vertex_shader");
    for (int i = 0; i <= LIMN_MAX_CANVAS_DEPTH; i++) {
        limn_save(ctx);
    }
    assert_mistake("deep");
    limn_draw_rect(ctx, (limn_rect){1, 2, 3, 4}, RED);
    assert_only_rect(finish(ctx), ((limn_irect){1, 2, 3, 4}), RED, CLEAR);
}

static void a_layer_that_is_left_open_is_named(void **state) {
    limn_context *ctx = begin(state);
    assert_ok(limn_begin_layer(ctx));
    limn_end_pass(ctx);
    limn_end_frame(ctx);
    assert_int_equal(test_claim_mistakes(), 2); // the first is the pass that is still open
    assert_error("no limn_end_layer");
}

static void a_colour_is_the_same_on_an_srgb_target(void **state) {
    limn_context *ctx = *state;
    const limn_color color = LIMN_RGB(128, 64, 5);
    const limn_target target =
        limn_create_target(ctx, &(limn_target_desc){SIZE, SIZE, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB});
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){1, 3, 3, .start_color = color});
    assert_ok(limn_burst_particles(ctx, particles, &(limn_emitter){36, 4}, 1));
    limn_begin_recording(ctx);
    limn_draw_rect(ctx, (limn_rect){24, 0, 8, 8}, color);
    const limn_recording recording = limn_end_recording(ctx);

    assert_ok(limn_begin_pass(ctx, &(limn_pass_desc){.target = target, .clear = LIMN_BLACK}));
    for (uint32_t i = 0; i < 5000; i++) {
        limn_draw_circle(ctx, i < 4999 ? -9 : 4, 4, 3, color);
    }
    limn_draw_sprite(ctx, &(limn_sprite){solid_texture(ctx, color), 8, 0, 8, 8});
    assert_ok(limn_begin_layer(ctx));
    limn_draw_rect(ctx, (limn_rect){16, 0, 8, 8}, color);
    limn_end_layer(ctx, LIMN_WHITE);
    limn_draw_recording(ctx, recording);
    limn_draw_particles(ctx, particles, 1);
    limn_draw_rect(ctx, (limn_rect){48, 0, 8, 8}, HALF_WHITE);
    limn_set_blend_mode(ctx, LIMN_MODE_ADD);
    limn_draw_rect(ctx, (limn_rect){40, 0, 8, 8}, color);
    limn_end_pass(ctx);
    test_picture picture = test_read_target(ctx, target);
    for (uint32_t x = 4; x < 48; x += 8) {
        assert_pixel(&picture, x, 4, color, 1);
    }
    assert_pixel(&picture, 52, 4, LIMN_RGB(188, 188, 188), 1); // half the light
    limn_draw_sprite(begin(state), &(limn_sprite){limn_target_texture(ctx, target)});
    assert_same_picture(finish(ctx), &picture, 1);
    test_free_picture(&picture);
    limn_destroy_recording(ctx, recording);
    limn_destroy_particles(ctx, particles);
    limn_destroy_target(ctx, target);
}

TEST_LIST(state_tests, gpu_test(a_colour_is_the_same_on_an_srgb_target),
          gpu_test(transforms_and_clips_apply_to_everything),
          gpu_test(a_users_shader_and_a_blend_mode_apply_to_everything),
          gpu_test(a_replaced_shader_takes_over_in_mid_batch), gpu_test(blend_modes_follow_their_formulas),
          gpu_test(each_pass_has_its_own_state), gpu_test(the_canvas_starts_at_the_viewport),
          gpu_test(a_camera_maps_both_ways), gpu_test(a_virtual_resolution_letterboxes_and_snaps),
          gpu_test(a_layer_fades_as_one_picture), gpu_test(multisampling_leaves_smooth_edges_as_they_are),
          gpu_test(unmatched_calls_are_reported), gpu_test(a_layer_that_is_left_open_is_named));
