// Memory is counted, reaches a plateau, and comes back.
#include "quads.h"

#include <limn/interop.h>

static void statistics_count_what_is_held(void **state) {
    limn_context *ctx = *state;
    const limn_stats before = limn_get_stats(ctx);
    const limn_texture texture = limn_create_texture(ctx, &(limn_texture_desc){4, 4, .levels = LIMN_ALL_LEVELS});
    const limn_buffer buffer = limn_create_buffer(ctx, &(limn_buffer_desc){.size = 1000});
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){8, 8, .samples = 4});
    assert_int_equal(limn_get_stats(ctx).texture_bytes - before.texture_bytes, (16 + 4 + 1) * 4 + 64 * 4 * 5);
    assert_int_equal(limn_get_stats(ctx).buffer_bytes - before.buffer_bytes, 1000);
    limn_destroy_texture(ctx, texture);
    limn_destroy_buffer(ctx, buffer);
    limn_destroy_target(ctx, target);
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before.texture_bytes);
    assert_int_equal(limn_get_stats(ctx).buffer_bytes, before.buffer_bytes);
}

static void stream_frame(limn_context *ctx, size_t pieces) {
    for (size_t i = 0; i < pieces; i++) {
        assert_ok(limn_allocate(ctx, LIMN_VERTEX_BUFFER, 10000).data);
    }
    limn_destroy_texture(ctx, one_texel(ctx, RED));
    assert_ok(limn_end_frame(ctx));
}

static void streams_grow_to_a_plateau_and_shrink_after_a_peak(void **state) {
    limn_context *ctx = *state;
    for (int i = 0; i < 10; i++) {
        stream_frame(ctx, 300);
    }
    const uint64_t plateau = limn_get_stats(ctx).upload_bytes;
    const int32_t allocations = test_live_allocations();
    for (size_t i = 0; i < 30; i++) {
        stream_frame(ctx, 300 - i * 37 % 200);
    }
    assert_in_range(limn_get_stats(ctx).upload_bytes, 3000000, plateau);
    assert_in_range(test_live_allocations(), 0, allocations + 30);
    for (int i = 0; i < 250; i++) {
        stream_frame(ctx, 1);
    }
    assert_in_range(limn_get_stats(ctx).upload_bytes, 0, 256 << 10);
}

// Each frame draws where the last one did not, and tests depth, so whatever a clear left behind would show.
static void assert_frame_is_cleared(limn_context *ctx, limn_pipeline tested, limn_color clear, int32_t frame) {
    const limn_irect rect = {frame, 2 * frame, 30, 5};
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = clear});
    limn_set_viewport(ctx, &WHOLE);
    fill(ctx, tested, rect, RED);
    limn_end_pass(ctx);
    expect_only_rect(ctx, rect, RED, clear);
}

static void clears_that_come_back_are_copied_where_that_is_faster(void **state) {
    enum { SIDE = 512, BYTES = 4 * SIDE * SIDE };
    SDL_SetHint("LIMN_FEW_GRAPHICS_UNITS", "1");
    limn_context *ctx =
        limn_create_context(&(limn_context_desc){.device = limn_sdl_device(*state), .width = SIDE, .height = SIDE});
    SDL_ResetHint("LIMN_FEW_GRAPHICS_UNITS");
    assert_ok(ctx);
    test_watch_mistakes(ctx);
    const limn_pipeline tested = quad_pipeline(ctx, LIMN_SOLID_FRAG, (limn_render_state){.depth_test = LIMN_LESS});
    assert_frame_is_cleared(ctx, tested, BLUE, 0);
    const uint64_t before = limn_get_stats(ctx).texture_bytes;
    const uint64_t blank = SDL_strcmp(SDL_GetGPUDeviceDriver(limn_sdl_device(ctx)), "direct3d12") == 0 ? 0 : BYTES;
    for (int32_t frame = 1; frame < 7; frame++) {
        assert_frame_is_cleared(ctx, tested, frame % 2 ? GREEN : BLUE, frame);
    }
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before + 3 * blank);
    for (int32_t frame = 7; frame < 12; frame++) {
        assert_frame_is_cleared(ctx, tested, LIMN_RGB(0, frame, 0), frame);
    }
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before + blank); // the depth's
    for (int i = 0; i < 250; i++) {
        assert_ok(limn_end_frame(ctx));
    }
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before);
    assert_frame_is_cleared(ctx, tested, BLUE, 12);
    assert_frame_is_cleared(ctx, tested, BLUE, 13);
    limn_trim(ctx);
    assert_int_equal(limn_get_stats(ctx).texture_bytes, before);
    limn_destroy_context(ctx);
}

int test_lifetime(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(statistics_count_what_is_held),
        gpu_test(streams_grow_to_a_plateau_and_shrink_after_a_peak),
        gpu_test(clears_that_come_back_are_copied_where_that_is_faster),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
