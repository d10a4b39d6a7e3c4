#include "canvas_test.h"

static const test_picture *show(void **state, limn_particles particles, float alpha) {
    limn_draw_particles(begin(state), particles, alpha);
    return finish(*state);
}

static void motion_matches_small_steps(void **state) {
    const float drags[] = {0, 0.05f, 2};
    for (size_t i = 0; i < SDL_arraysize(drags); i++) {
        const limn_particles particles = limn_create_particles(
            *state, &(limn_particles_desc){.start_radius = 3, .end_radius = 3, .gravity = {5, 40}, .drag = drags[i]});
        limn_burst_particles(*state, particles, &(limn_emitter){10, 30, .velocity = {30, -20}, .life.min = 9}, 1);
        limn_step_particles(*state, particles, 0.5f);
        limn_step_particles(*state, particles, 1);
        double x = 10, y = 30, vx = 30, vy = -20;
        for (int step = 0; step < 7500; step++) {
            x += vx * 1e-4;
            y += vy * 1e-4;
            vx += (5 - drags[i] * vx) * 1e-4;
            vy += (40 - drags[i] * vy) * 1e-4;
        }
        const limn_vec2 centre = centre_of_alpha(show(state, particles, 0.25f));
        assert_float_equal(centre.x, x, 0.05);
        assert_float_equal(centre.y, y, 0.05);
        limn_destroy_particles(*state, particles);
    }
}

static void radius_rotation_and_colour_go_from_start_to_end(void **state) {
    limn_context *ctx = *state;
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 4,
                                                                                       .end_radius = 20,
                                                                                       .end_rotation = LIMN_PI / 2,
                                                                                       .start_color = RED,
                                                                                       .end_color = BLUE,
                                                                                       .square = true});
    limn_burst_particles(ctx, particles, &(limn_emitter){.x = 32, .y = 32}, 1);
    limn_step_particles(ctx, particles, 1);
    assert_only_rect(show(state, particles, 0), ((limn_irect){28, 28, 8, 8}), RED, CLEAR);
    const test_picture *halfway = show(state, particles, 0.5f);
    limn_draw_shape(begin(state), &(limn_shape){LIMN_SHAPE_BOX, 32, 32, LIMN_PI / 4, .width = 24, .height = 24,
                                                .color = LIMN_RGB(128, 0, 128)});
    assert_same_picture(halfway, finish(ctx), 40); // a distance field rounds the pixel at a corner
    assert_float_equal(total_alpha(show(state, particles, 1)), 0, 0);
    limn_destroy_particles(ctx, particles);
}

static void particles_can_be_sprites_and_streaks(void **state) {
    limn_context *ctx = *state;
    const limn_texture sheet = limn_create_texture(
        ctx, &(limn_texture_desc){.width = 3, .height = 1, .pixels = (limn_color[]){RED, GREEN, GREEN}});
    limn_particles_desc desc = {
        .start_radius = 8, .end_radius = 8, .end_color = LIMN_WHITE, .texture = sheet, .source = {1, 0, 2, 1}};
    const limn_particles sprites = limn_create_particles(ctx, &desc);
    limn_burst_particles(ctx, sprites, &(limn_emitter){.x = 20, .y = 20}, 1);
    assert_only_rect(show(state, sprites, 1), ((limn_irect){12, 16, 16, 8}), GREEN, CLEAR);

    desc = (limn_particles_desc){.start_radius = 2, .end_radius = 2, .end_color = LIMN_WHITE, .streak = 0.25f};
    const limn_particles sparks = limn_create_particles(ctx, &desc);
    limn_burst_particles(ctx, sparks, &(limn_emitter){10, 10, .velocity = {80, 40}}, 1);
    limn_step_particles(ctx, sparks, 0.5f);
    const test_picture *spark = show(state, sparks, 1);
    limn_draw_line(begin(state), 30, 20, 50, 30, 4, LIMN_WHITE);
    assert_same_picture(spark, finish(ctx), 3);
}

static void tiny_particles_are_whole(void **state) {
    for (int i = 0; i < 4; i++) {
        const limn_particles particles =
            limn_create_particles(*state, &(limn_particles_desc){.start_radius = 2, .square = i % 2});
        limn_burst_particles(*state, particles, &(limn_emitter){.x = 20.3f, .y = 20.6f}, 1);
        limn_context *ctx = begin(state);
        if (i >= 2) { // which takes the full shaders
            limn_push_clip(ctx, (limn_rect){0, 0, 40, 40});
        }
        limn_draw_particles(ctx, particles, 1);
        const test_picture *picture = finish(ctx);
        assert_float_equal(total_alpha(picture), (i % 2 ? 16 : 4 * LIMN_PI), 0.6);
        assert_float_equal(centre_of_alpha(picture).y, 20.6, 0.03);
        limn_destroy_particles(ctx, particles);
    }
}

// A round or square particle, from a fraction of a pixel to thousands wide, with an edge in sight.
static const test_picture *show_random(void **state, uint32_t seed, bool clipped) {
    Uint64 random = seed;
    const float radius = 0.1f * powf(20000, SDL_randf_r(&random));
    const limn_color color = SDL_rand_bits_r(&random) | LIMN_RGBA(128, 0, 0, 128);
    const limn_particles particles = limn_create_particles(
        *state, &(limn_particles_desc){.start_radius = radius, .start_color = color, .square = seed % 2});
    limn_burst_particles(*state, particles, &(limn_emitter){.x = radius}, 1);
    limn_context *ctx = begin(state);
    limn_draw_rect(ctx, (limn_rect){0, 0, SIZE, SIZE}, LIMN_RGB(20, 40, 60));
    if (clipped) { // which takes the full shaders
        limn_push_clip(ctx, (limn_rect){0, 0, SIZE, SIZE});
    }
    limn_set_blend_mode(ctx, seed % 3 ? LIMN_MODE_OVER : LIMN_MODE_ADD);
    limn_translate(ctx, SIZE / 2.0f, SIZE / 2.0f);
    limn_rotate(ctx, (float)seed);
    limn_draw_particles(ctx, particles, 1);
    limn_destroy_particles(ctx, particles);
    return finish(ctx);
}

static void packed_particles_match_the_full_shaders(void **state) {
    for (uint32_t seed = 0; seed < 60; seed++) {
        const test_picture *packed = show_random(state, seed, false);
        assert_same_picture(packed, show_random(state, seed, true), 2);
    }
}

static const test_picture *spray(void **state, uint64_t seed, bool watched) {
    const limn_particles particles = limn_create_particles(*state, &(limn_particles_desc){seed, .start_radius = 1});
    const limn_emitter emitter = {32, 32, .radius = 4, .rate = 900, .speed = {10, 60}, .life = {0.2f, 0.5f}};
    for (int step = 0; step < 30; step++) {
        limn_step_particles(*state, particles, 0.05f);
        assert_ok(limn_emit_particles(*state, particles, &emitter));
        if (watched) {
            limn_draw_particles(begin(state), particles, 1);
            assert_int_equal(count_draws(*state), 1);
        }
    }
    if (watched) {
        assert_in_range(limn_get_stats(*state).bytes_uploaded, 44 * 32, 46 * 32);
    }
    const test_picture *picture = show(state, particles, 0.5f);
    limn_destroy_particles(*state, particles);
    return picture;
}

static void a_seed_repeats_however_often_it_is_drawn(void **state) {
    const test_picture *first = spray(state, 1, false), *again = spray(state, 1, true);
    assert_same_picture(first, again, 0);
    assert_memory_not_equal(spray(state, 2, false)->pixels, again->pixels, sizeof(limn_color) * SIZE * SIZE);
}

static void the_count_follows_the_rate_even_after_days(void **state) {
    limn_context *ctx = *state;
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 1});
    for (int age = 0; age < 3; age++) {
        for (int step = 0; step < 300; step++) {
            limn_step_particles(ctx, particles, 0.01f);
            limn_emit_particles(ctx, particles, &(limn_emitter){.rate = 35, .life.min = 2});
        }
        assert_in_range(limn_count_particles(ctx, particles), 69, 71);
        for (int step = 0; step < 100; step++) {
            limn_step_particles(ctx, particles, 1e9f);
            assert_int_equal(limn_count_particles(ctx, particles), 0);
        }
    }
    limn_burst_particles(ctx, particles, &(limn_emitter){0}, 5);
    limn_clear_particles(ctx, particles);
    assert_int_equal(limn_count_particles(ctx, particles), 0);
}

static void wrong_particles_are_reported(void **state) {
    limn_context *ctx = *state;
    assert_false(limn_create_particles(ctx, &(limn_particles_desc){0}).id);
    assert_mistake("start_radius and end_radius");
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 1});
    assert_false(limn_burst_particles(ctx, particles, &(limn_emitter){.life.min = 1e6f}, 1));
    assert_mistake("lives at most");
    assert_false(limn_emit_particles(ctx, particles, &(limn_emitter){.rate = NAN}));
    assert_mistake("not finite");
    limn_step_particles(ctx, particles, -1);
    assert_mistake("negative");
    limn_destroy_particles(ctx, particles);
    limn_draw_particles(ctx, particles, 1);
    assert_mistake("destroyed");
}

TEST_LIST(particle_tests, gpu_test(motion_matches_small_steps),
          gpu_test(radius_rotation_and_colour_go_from_start_to_end), gpu_test(particles_can_be_sprites_and_streaks),
          gpu_test(a_seed_repeats_however_often_it_is_drawn), gpu_test(the_count_follows_the_rate_even_after_days),
          gpu_test(tiny_particles_are_whole), gpu_test(packed_particles_match_the_full_shaders),
          gpu_test(wrong_particles_are_reported));
