// test-endurance-random [FIRST_SEED [COUNT]]: random public calls, wrong ones too, on a new context for each seed.
// Afterwards the context must draw a frame of every module exactly as a new one does, and leave nothing behind.
//
// With arguments the calls also vary what needs another pipeline. LIMN_TRACE=1 prints each call and each mistake.
// LIMN_DRY=1 keeps the random draws from the driver, to try more seeds in the time.
#include "assets.h"
#include "dice.h"
#include "go_between.h"
#include "mix.h"

#include <stdio.h>

enum { DEFAULT_SEEDS = 10, TURNS = 3000, TURNS_IN_A_MOOD = 300 };

static uint64_t first_seed = 1, seed_count = DEFAULT_SEEDS;

static void print_mistake(void *user, const limn_mistake *mistake) {
    (void)user;
    if (dice.trace) {
        (void)fprintf(stderr, "    %s: %s\n", mistake->call, mistake->message);
    }
}

// Each mood leaves out some modules and has its own share of odd values, so that the rest get further.
static void make_calls(limn_context *ctx) {
    static void (*const modules[])(limn_context *) = {call_resources, call_draws, call_immediate,
                                                      call_canvas,    call_text,  call_scene};
    static const uint32_t oddnesses[] = {0, 3, 10, 40, 150};
    uint32_t chosen = 0;
    for (uint32_t turn = 0; turn < (dice.varied ? 4 * TURNS : TURNS); turn++) {
        if (turn % TURNS_IN_A_MOOD == 0) {
            chosen = below(1 << SDL_arraysize(modules)) | (turn == 0);
            dice.oddness = oddnesses[below(SDL_arraysize(oddnesses))];
        }
        const uint32_t module = below(SDL_arraysize(modules));
        if (chosen >> module & 1) {
            call_frames(ctx);
            modules[module](ctx);
        }
    }
}

// Ends the frame, whatever is open, and brings back the state that lasts across frames.
static void tidy_up(limn_context *ctx) {
    assert_ok(limn_end_frame(ctx));
    go_between_skip_draws(false);
    test_watch_mistakes(ctx);
    assert_ok(limn_resize_screen(ctx, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, 1));
    limn_set_canvas_painter(ctx, LIMN_PAINT_FASTEST);
    limn_imm *imm = limn_immediate(ctx);
    limn_set_render_state(imm, NULL);
    limn_load_identity(imm);
    limn_pixel_projection(imm);
}

static test_picture draw_mix(limn_context *ctx) {
    mix m = {.own_environment = true};
    mix_create_programs(ctx, &m);
    mix_create(ctx, &m);
    limn_begin_pass(ctx, NULL);
    mix_draw(ctx, &m, 0);
    limn_end_pass(ctx);
    assert_string_equal(test_first_mistake(), "");
    assert_ok(!m.failed);
    return test_read_screen(ctx);
}

static void wrong_calls_leave_the_context_sound(void **state) {
    (void)state;
    const limn_context_desc desc = {.device = go_between_open(), .width = 16, .height = 16};
    limn_context *ctx = limn_create_context(&desc);
    tidy_up(ctx);
    test_picture expected = draw_mix(ctx);
    limn_destroy_context(ctx);
    const int32_t objects = go_between_live_objects();
    uint64_t mistakes = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        (void)fprintf(stderr, "seed %" SDL_PRIu64 "\n", seed);
        seed_dice(seed);
        forget_attributes();
        ctx = limn_create_context(&desc);
        limn_set_mistake_handler(ctx, print_mistake, NULL);
        go_between_skip_draws(SDL_GetHintBoolean("LIMN_DRY", false));
        make_calls(ctx);
        mistakes += limn_get_stats(ctx).mistakes;
        // Every fourth context is destroyed in the middle of whatever it was doing.
        if (seed % 4 != 0) {
            tidy_up(ctx);
            test_picture found = draw_mix(ctx);
            for (uint32_t i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
                assert_pixel(&found, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE, expected.pixels[i], 1);
            }
            test_free_picture(&found);
        }
        limn_destroy_context(ctx);
        assert_int_equal(go_between_live_objects(), objects);
    }
    print_message("%" SDL_PRIu64 " random steps made %" SDL_PRIu64 " mistakes\n", calls_made(), mistakes);
    test_free_picture(&expected);
    go_between_close();
}

int main(int argc, char **argv) {
    test_get_assets();
    dice = (dice_settings){.varied = argc > 1, .trace = SDL_GetHintBoolean("LIMN_TRACE", false)};
    if (argc > 1) {
        first_seed = SDL_strtoull(argv[1], NULL, 10);
        seed_count = argc > 2 ? SDL_strtoull(argv[2], NULL, 10) : 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(wrong_calls_leave_the_context_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
