#include "support/test.h"

#include <limn/maths.h>
#include <math.h>

static void trigonometry_is_accurate(void **state) {
    (void)state;
    limn_random random = {1};
    for (int i = 0; i < 200000; i++) {
        const float angle = limn_random_between(&random, -1, 1) * (i % 2 ? 7 : 1e6f);
        assert_true(fabs(limn_sin(angle) - sin((double)angle)) < 1e-7);
        assert_true(fabs(limn_cos(angle) - cos((double)angle)) < 1e-7);
        const float x = limn_random_between(&random, -100, 100), y = limn_random_between(&random, -100, 100);
        assert_true(fabs(limn_atan2(y, x) - atan2((double)y, (double)x)) < 2e-7);
    }
    assert_true(limn_sin(0) == 0 && limn_cos(0) == 1 && limn_sin(1e-20f) == 1e-20f);
    assert_true(limn_sin(NAN) == 0 && limn_cos(INFINITY) == 1);
    assert_true(limn_atan2(0, 0) == 0 && limn_atan2(NAN, 1) == 0 && limn_atan2(0, -1) == LIMN_PI);
    assert_true(limn_atan2(INFINITY, 1) == LIMN_PI / 2 && limn_atan2(INFINITY, INFINITY) == LIMN_PI / 4);
}

// Stored replays depend on these.
static void results_keep_their_bits(void **state) {
    (void)state;
    assert_int_equal(limn_random_bits(&(limn_random){0}), UINT64_C(0xe220a8397b1dcdaf)); // SplitMix64's first
    limn_random random = {42};
    uint32_t checksum = 0;
    for (int i = 0; i < 100000; i++) {
        const float x = limn_random_between(&random, -50, 50), y = limn_random_between(&random, -50, 50);
        const float results[] = {limn_sin(x), limn_cos(y), limn_atan2(y, x), limn_lerp_angle(x, y, 0.3f)};
        for (size_t k = 0; k < SDL_arraysize(results); k++) {
            const float stored = SDL_SwapFloatLE(results[k]);
            checksum = SDL_crc32(checksum, &stored, sizeof stored);
        }
    }
    assert_int_equal(checksum, 0xe2c0616c);
}

static void random_numbers_fill_their_range_evenly(void **state) {
    (void)state;
    limn_random random = {3};
    int below[7] = {0}, between[7] = {0};
    for (int i = 0; i < 70000; i++) {
        below[limn_random_below(&random, 7)]++;
        between[(int)limn_random_between(&random, 3, 9.9999f) - 3]++;
    }
    for (int i = 0; i < 7; i++) {
        assert_in_range(below[i], 9600, 10400);
        assert_in_range(between[i], 9600, 10400);
    }
    assert_int_equal(limn_random_below(&random, 0), 0);
}

static void interpolation_takes_the_short_way_round(void **state) {
    (void)state;
    assert_float_equal(limn_lerp_wrapped(98, 6, 0.125f, 100), 99, 0);
    assert_float_equal(limn_lerp_wrapped(98, 6, 0.5f, 100), 2, 0);
    assert_float_equal(limn_lerp_wrapped(6, 98, 0.875f, 100), 99, 0);
    assert_float_equal(limn_lerp_angle(LIMN_TAU - 0.1f, 0.3f, 0.5f), 0.1f, 1e-6f);
    assert_float_equal(limn_wrapped_offset(1010, -20, 100), -30, 0);
    assert_true(limn_wrap_around(-1e-9f, 100) == 0 && limn_wrap_around(100, 100) == 0);
    assert_true(limn_lerp(1e8f, 0.1f, 1) == 0.1f && limn_lerp_vec2((limn_vec2){0, 2}, (limn_vec2){4, 4}, 0.5f).y == 3);
    assert_int_equal(limn_lerp_color(LIMN_RGBA(0, 100, 255, 0), LIMN_RGB(10, 200, 55), 0.2f),
                     LIMN_RGBA(2, 120, 215, 51));
    assert_int_equal(limn_lerp_color(LIMN_BLACK, LIMN_WHITE, 9), LIMN_WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_accurate),
        cmocka_unit_test(results_keep_their_bits),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
        cmocka_unit_test(interpolation_takes_the_short_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
