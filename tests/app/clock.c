#include "support/test.h"

#include <limn/clock.h>
#include <limn/maths.h>
#include <stdlib.h>

#define MS INT64_C(1000000)

static void any_display_rate_gives_the_same_steps(void **state) {
    (void)state;
    const uint64_t rates[] = {5, 23, 60, 144, 1000, 100000};
    for (size_t i = 0; i < SDL_arraysize(rates); i++) {
        limn_clock clock = {0};
        uint64_t steps = 0;
        for (uint64_t frame = 0; frame <= 10 * rates[i] + rates[i] / 200; frame++) {
            steps += limn_advance_clock(&clock, 12345 + frame * SDL_NS_PER_SECOND / rates[i]);
            assert_true(limn_clock_alpha(&clock) >= 0 && limn_clock_alpha(&clock) < 1);
        }
        assert_in_range(steps, rates[i] < 200 ? 624 : 625, 625);
        assert_int_equal(steps, clock.steps);
    }
}

static void alpha_is_the_part_of_a_step_that_has_passed(void **state) {
    (void)state;
    limn_clock clock = {.step_ns = 20 * MS};
    assert_int_equal(limn_advance_clock(&clock, 1000 * MS), 0);
    assert_int_equal(limn_advance_clock(&clock, 1045 * MS), 2);
    assert_float_equal(limn_clock_alpha(&clock), 0.25f, 0);
    assert_int_equal(limn_advance_clock(&clock, 1090 * MS), 2);
    assert_float_equal(limn_clock_alpha(&clock), 0.5f, 0);
}

static void a_stall_is_capped_and_not_made_up(void **state) {
    (void)state;
    limn_clock clock = {0};
    uint64_t now = 0;
    for (int frame = 0; frame < 200; frame++) {
        now += frame == 100 ? 3600000 * MS : 16 * MS;
        const uint32_t steps = limn_advance_clock(&clock, now);
        assert_in_range(steps, frame == 100 ? 15 : 0, frame == 100 ? 16 : 2);
    }
    assert_in_range(clock.steps, 212, 214);
    assert_int_equal(limn_advance_clock(&clock, 5), 0); // time ran backwards
    assert_in_range(limn_advance_clock(&clock, UINT64_MAX), 15, 16);
}

// Frames are shown on the beat, but wake up to 5 ms after it, and now and then miss one.
static void jitter_does_not_reach_the_motion(void **state) {
    (void)state;
    const int64_t refresh = 16683350;
    limn_random random = {1};
    limn_clock clock = {0};
    for (int64_t frame = 0, beat = 0; frame < 20000; frame++) {
        const int64_t beats = frame % 97 == 96 ? 2 : 1;
        beat += beats;
        limn_advance_clock(&clock, (uint64_t)(beat * refresh) + limn_random_below(&random, 5 * MS));
        if (frame > 64) {
            assert_in_range(clock.frame_ns, beats * refresh - MS / 3, beats * refresh + MS / 3);
            assert_in_range(clock.time_ns, (beat - 1) * refresh - 5 * MS, (beat - 1) * refresh + 5 * MS);
        }
    }
}

static void it_stays_within_a_frame_of_any_timing(void **state) {
    (void)state;
    limn_random random = {2};
    limn_clock clock = {0};
    limn_advance_clock(&clock, 0);
    int64_t now = 0;
    for (int run = 0; run < 2000; run++) {
        const uint32_t pace = 1 + limn_random_below(&random, 40 * MS), noise = limn_random_below(&random, pace);
        for (uint32_t frames = limn_random_below(&random, 100); frames > 0; frames--) {
            now += pace + limn_random_below(&random, noise);
            limn_advance_clock(&clock, (uint64_t)now);
            assert_true(llabs(now - (int64_t)clock.time_ns) < 80 * MS);
        }
    }
}

static void a_new_display_rate_is_followed_at_once(void **state) {
    (void)state;
    const int64_t paces[] = {16666667, 6944444, 16666667, 33333333, 1000000, 11111111, 16666667, 13333333};
    limn_clock clock = {0};
    uint64_t now = 0;
    for (size_t i = 0; i < SDL_arraysize(paces); i++) {
        for (int frame = 0; frame < 200; frame++) {
            limn_advance_clock(&clock, now += (uint64_t)paces[i]);
            if (frame > 20) {
                assert_in_range(clock.frame_ns, paces[i] - paces[i] / 20, paces[i] + paces[i] / 20);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_display_rate_gives_the_same_steps),
        cmocka_unit_test(alpha_is_the_part_of_a_step_that_has_passed),
        cmocka_unit_test(a_stall_is_capped_and_not_made_up),
        cmocka_unit_test(jitter_does_not_reach_the_motion),
        cmocka_unit_test(it_stays_within_a_frame_of_any_timing),
        cmocka_unit_test(a_new_display_rate_is_followed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
