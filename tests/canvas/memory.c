#include "canvas_test.h"

static const limn_vec2 dart[] = {{1, 1}, {9, 5}, {1, 9}, {4, 5}};

// Makes, draws and destroys one of everything.
static void churn(limn_context *ctx, uint32_t load) {
    const limn_model2d model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = dart, .point_count = 4});
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 1});
    limn_burst_particles(ctx, particles, &(limn_emitter){0}, load);
    limn_begin_recording(ctx);
    limn_draw_polygon(ctx, dart, 4, RED);
    const limn_recording recording = limn_end_recording(ctx);

    limn_begin_pass(ctx, NULL);
    limn_begin_layer(ctx);
    limn_save(ctx);
    limn_push_clip(ctx, (limn_rect){0, 0, 9, 9});
    limn_begin_sort(ctx, LIMN_SORT_BY_Y);
    for (uint32_t i = 0; i < load; i++) {
        limn_draw_circle(ctx, 0, (float)(i * 7 % 13), 1, RED);
    }
    limn_draw_recording(ctx, recording);
    limn_end_sort(ctx);
    limn_end_layer(ctx, LIMN_WHITE);
    limn_draw_model2d(ctx, &(limn_instance2d){.model = model});
    limn_draw_particles(ctx, particles, 1);
    limn_end_pass(ctx);

    limn_destroy_recording(ctx, recording);
    limn_destroy_particles(ctx, particles);
    limn_destroy_model2d(ctx, model);
}

static uint64_t gpu_bytes(const limn_context *ctx) {
    const limn_stats stats = limn_get_stats(ctx);
    return stats.texture_bytes + stats.buffer_bytes + stats.upload_bytes;
}

static void memory_levels_off_and_is_trimmed(void **state) {
    limn_context *ctx = *state;
    limn_trim(ctx);
    const uint64_t at_rest = gpu_bytes(ctx);
    uint64_t early = 0;
    for (uint32_t frame = 0; frame < 200; frame++) {
        churn(ctx, 1 + frame * 37 % 200);
        assert_ok(limn_end_frame(ctx));
        early = frame < 20 ? gpu_bytes(ctx) : early;
        assert_true(gpu_bytes(ctx) <= early + 8192);
    }
    limn_trim(ctx);
    assert_int_equal(gpu_bytes(ctx), at_rest);
}

// These calls allocate without reaching SDL's GPU layer, which does not itself survive every failure.
static bool allocate_on_the_processor(limn_context *ctx) {
    const limn_model2d model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = dart, .point_count = 4});
    const limn_particles particles = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 1});
    const bool burst = limn_burst_particles(ctx, particles, &(limn_emitter){0}, 9);
    limn_destroy_particles(ctx, particles);
    limn_begin_recording(ctx);
    limn_save(ctx);
    limn_push_clip(ctx, (limn_rect){0, 0, 9, 9});
    limn_begin_sort(ctx, LIMN_SORT_BY_Y);
    limn_draw_polygon(ctx, dart, 4, RED);
    limn_draw_model2d(ctx, &(limn_instance2d){.model = model});
    limn_end_sort(ctx);
    limn_destroy_model2d(ctx, model);
    return model.id != 0 && burst;
}

static void each_failed_allocation_is_told(void **state) {
    limn_context *ctx = *state;
    bool failed = true;
    int32_t number = 0;
    while (failed) {
        limn_trim(ctx);
        test_fail_allocation(++number);
        const bool made = allocate_on_the_processor(ctx);
        failed = test_fail_allocation(0);
        const limn_recording recording = limn_end_recording(ctx);
        assert_int_equal(limn_end_frame(ctx) && made && recording.id != 0, !failed);
        limn_destroy_recording(ctx, recording);
        test_claim_mistakes();
    }
    assert_true(number > 12);
}

// Whatever chunks the first frame had to grow through.
static void a_steady_load_settles_into_one_draw(void **state) {
    for (uint32_t count = 1500; count < 30000; count = count * 3 / 2) {
        limn_trim(*state);
        uint32_t draws = 0;
        for (uint32_t frame = 0; frame < 2; frame++) {
            limn_context *ctx = begin(state);
            for (uint32_t i = 0; i < count; i++) {
                limn_draw_rect(ctx, (limn_rect){-9, -9, 1, 1}, RED);
            }
            finish(ctx); // which reads back, so the frame ends with an empty submission
            draws = limn_get_stats(ctx).draws;
        }
        assert_int_equal(draws, 1);
    }
}

TEST_LIST(memory_tests, gpu_test(a_steady_load_settles_into_one_draw), gpu_test(memory_levels_off_and_is_trimmed),
          gpu_test(each_failed_allocation_is_told));
