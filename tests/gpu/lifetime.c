// Memory is counted, reaches a plateau, and comes back.
#include "quads.h"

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

int test_lifetime(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(statistics_count_what_is_held),
        gpu_test(streams_grow_to_a_plateau_and_shrink_after_a_peak),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
