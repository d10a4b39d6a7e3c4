// Each allocation fails in turn, and the device is lost at each call in turn.
//
// Every failure costs a context and a frame, so by default a spread of them is tried. LIMN_FAILURE=all tries each, and
// LIMN_FAILURE=N tries the Nth alone and, under a sanitizer, prints where it struck.
#include "assets.h"
#include "go_between.h"
#include "mix.h"

enum { SPREAD = 19 };

typedef struct outcome {
    bool failed; // the program was told of a failure
    limn_color pixels[TEST_SCREEN_SIZE * TEST_SCREEN_SIZE];
} outcome;

static SDL_GPUDevice *device;
static SDL_Window *window;
static outcome expected;
static int faults_found;

static void complain(int32_t number, const char *complaint) {
    print_error("after failure %d %s\n", (int)number, complaint);
    faults_found++;
}

static limn_context *create_context(void) {
    limn_context *ctx = limn_create_context(&(limn_context_desc){
        .window = window, .device = device, .width = TEST_SCREEN_SIZE, .height = TEST_SCREEN_SIZE});
    if (ctx) {
        test_watch_mistakes(ctx);
    }
    return ctx;
}

static void draw_mix(limn_context *ctx, outcome *result) {
    mix m = {.own_environment = true};
    mix_create_programs(ctx, &m);
    mix_create(ctx, &m);
    m.failed |= !limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    mix_draw(ctx, &m, 3);
    limn_end_pass(ctx);
    m.failed |= !limn_end_frame(ctx);
    m.failed |= !limn_read_texture(ctx, limn_target_texture(ctx, (limn_target){0}), NULL, result->pixels);
    mix_destroy(ctx, &m);
    mix_destroy_programs(ctx, &m);
    limn_trim(ctx);
    m.failed |= !limn_end_frame(ctx);
    result->failed = (test_claim_mistakes() > 0) | m.failed;
}

static bool is_right(const outcome *result) {
    return SDL_memcmp(result->pixels, expected.pixels, sizeof expected.pixels) == 0;
}

static int open_device(void **state) {
    (void)state;
    device = go_between_open();
    limn_context *ctx = create_context();
    draw_mix(ctx, &expected);
    assert_ok(!expected.failed);
    limn_destroy_context(ctx);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    go_between_close();
    return 0;
}

// False once `number` is past the last call. LeakSanitizer looks for the memory that is left.
static bool survive(fault kind, int32_t number) {
    const int32_t objects = go_between_live_objects();
    outcome result = {.failed = true};
    go_between_fail(kind, number);
    limn_context *ctx = create_context();
    if (ctx) {
        draw_mix(ctx, &result);
    }
    if (!result.failed && !is_right(&result)) {
        complain(number, "the picture is spoilt, and no call said so");
    }
    bool struck = false;
    if (ctx && kind == ONE_ALLOCATION) {
        struck = go_between_fail(NO_FAULT, 0);
        draw_mix(ctx, &result);
        if (result.failed || !is_right(&result)) {
            complain(number, "the context did not recover");
        }
    } else if (ctx && kind == DEVICE_LOST && result.failed) {
        assert_false(limn_end_frame(ctx));
        assert_error("the GPU device was lost: VK_ERROR_DEVICE_LOST");
        assert_false(limn_wait(ctx));
    }
    limn_destroy_context(ctx);
    struck |= go_between_fail(NO_FAULT, 0);
    if (go_between_live_objects() != objects) {
        complain(number, "GPU objects are left");
    }
    return struck;
}

static void fail_in_turn(fault kind, int32_t step, int32_t at_least) {
    const char *chosen = SDL_getenv("LIMN_FAILURE");
    faults_found = 0;
    if (chosen && SDL_atoi(chosen) > 0) {
        survive(kind, SDL_atoi(chosen));
    } else {
        int32_t number = 1;
        while (survive(kind, number)) {
            number += chosen ? 1 : step;
        }
        print_message("there are fewer than %d calls to fail\n", (int)number);
        assert_true(number > at_least);
    }
    assert_int_equal(faults_found, 0);
}

static void a_failed_allocation_is_reported_and_the_context_recovers(void **state) {
    (void)state;
    fail_in_turn(ONE_ALLOCATION, SPREAD, 100);
}

static void running_out_of_memory_for_good_ends_cleanly(void **state) {
    (void)state;
    fail_in_turn(ALL_ALLOCATIONS, SPREAD, 100);
}

static void a_lost_device_fails_every_later_frame(void **state) {
    (void)state;
    window = SDL_CreateWindow("Lost", TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, 0);
    assert_ok(window);
    fail_in_turn(DEVICE_LOST, 1, 8);
    SDL_DestroyWindow(window);
    window = NULL;
}

static void clear_screen(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, NULL);
    limn_end_pass(ctx);
    if (frame->index == 1) {
        limn_quit(ctx, 0);
    }
}

static void count_quit(limn_context *ctx, void *user) {
    (void)ctx;
    ++*(int *)user;
}

// The second frame acquires commands and an image, submits, and waits for the frame before.
static void a_lost_device_ends_the_loop_with_a_failure(void **state) {
    (void)state;
    for (int32_t number = 4; number <= 7; number++) {
        const int32_t objects = go_between_live_objects();
        int quits = 0;
        go_between_fail(DEVICE_LOST, number);
        const int status = limn_run(
            &(limn_app_desc){.user = &quits, .draw = clear_screen, .quit = count_quit, .width = 8, .height = 8});
        assert_true(go_between_fail(NO_FAULT, 0));
        assert_int_equal(status, 1);
        assert_int_equal(quits, 1);
        assert_int_equal(go_between_live_objects(), objects);
    }
}

int main(void) {
    test_get_assets();
    const struct CMUnitTest on_one_device[] = {
        cmocka_unit_test(a_failed_allocation_is_reported_and_the_context_recovers),
        cmocka_unit_test(running_out_of_memory_for_good_ends_cleanly),
        cmocka_unit_test(a_lost_device_fails_every_later_frame),
    };
    const struct CMUnitTest loop[] = {cmocka_unit_test(a_lost_device_ends_the_loop_with_a_failure)};
    return cmocka_run_group_tests(on_one_device, open_device, close_device) + cmocka_run_group_tests(loop, NULL, NULL);
}
