#include "support/test.h"

#include "scores.h"

#include <limn/image.h>

#define GAME(...) test_run_program("limn-asteroids", __VA_ARGS__, NULL)

static uint64_t hash_of(test_run run) {
    assert_int_equal(run.status, 0);
    const size_t length = SDL_strlen(run.output);
    assert_true(length > 18 && run.output[length - 18] == '\n');
    const uint64_t hash = SDL_strtoull(run.output + length - 17, NULL, 16);
    test_free_run(&run);
    return hash;
}

static void expect_failure(test_run run, int status, const char *message) {
    assert_contains(run.errors, message);
    assert_int_equal(run.status, status);
    test_free_run(&run);
}

static void the_hash_depends_on_the_seed_and_ticks_alone(void **state) {
    (void)state;
    const uint64_t hash =
        hash_of(GAME("--bots", "--headless", "--seed", "7", "--ticks", "3000", "--record", "bots.replay"));
    const char *rates[] = {"23", "60", "144", "1000"};
    for (size_t i = 0; i < SDL_arraysize(rates); i++) {
        assert_int_equal(hash_of(GAME("--bots", "--headless", "--seed", "7", "--ticks", "3000", "--fps", rates[i])),
                         hash);
    }
    assert_int_equal(hash_of(GAME("--headless", "--replay", "bots.replay", "--fps", "144")), hash);
    assert_int_not_equal(hash_of(GAME("--bots", "--headless", "--seed", "8", "--ticks", "3000")), hash);
    assert_int_not_equal(hash_of(GAME("--bots", "--headless", "--seed", "7", "--ticks", "3001")), hash);
}

static void drawing_leaves_the_hash_alone(void **state) {
    (void)state;
    const uint64_t hash =
        hash_of(GAME("--bots", "--headless", "--ticks", "600", "--wave", "10", "--size", "320x200", "-o", "play.png"));
    assert_int_equal(hash_of(GAME("--bots", "--headless", "--ticks", "600", "--wave", "10")), hash);
    limn_image image;
    assert_ok(limn_load_image("play.png", NULL, &image));
    size_t bright = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        bright += image.pixels[4 * i] > 128;
    }
    assert_true(image.width == 320 && image.height == 200);
    assert_in_range(bright, 100, 320 * 200 / 4);
    limn_free_image(&image);

    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "LIMN_FRAMES", "100", true);
    const uint64_t on_the_loop = hash_of(GAME("--bots", "--ticks", "4", "--size", "64x36"));
    SDL_UnsetEnvironmentVariable(SDL_GetEnvironment(), "LIMN_FRAMES");
    assert_int_equal(hash_of(GAME("--bots", "--headless", "--ticks", "4")), on_the_loop);
}

static void wrong_use_is_explained(void **state) {
    (void)state;
    expect_failure(GAME("--bots", "--headless"), 2, "--headless needs --ticks");
    expect_failure(GAME("--headless", "--ticks", "5", "--fps", "0"), 2, "--fps");
    expect_failure(GAME("--bots"), 1, "there is no display");
    assert_ok(SDL_SaveFile("wrong.replay", "not what it should be", 21));
    expect_failure(GAME("--headless", "--replay", "wrong.replay"), 1, "wrong.replay: not a Limn replay");
}

static void high_scores_are_kept_and_never_lowered(void **state) {
    (void)state;
    char *folder = SDL_GetPrefPath("Limn", "Asteroids"), path[1024];
    SDL_snprintf(path, sizeof path, "%sscores.txt", folder);
    SDL_free(folder);
    if (!SDL_strstr(path, "scratch")) {
        skip(); // those are somebody's real scores
    }
    SDL_RemovePath(path);
    save_high_scores(&(high_scores){.best = {10, 2000, 0}});
    save_high_scores(&(high_scores){.best = {30, 5, 7}});
    test_limit_files(4);
    SDL_SetLogPriorities(SDL_LOG_PRIORITY_CRITICAL);
    save_high_scores(&(high_scores){.best = {40}});
    SDL_ResetLogPriorities();
    test_limit_files(SIZE_MAX);
    high_scores loaded = {0};
    load_high_scores(&loaded);
    assert_true(loaded.best[0] == 30 && loaded.best[1] == 2000 && loaded.best[2] == 7);

    const char newer[] = "limn-asteroids 2 something else";
    assert_ok(SDL_SaveFile(path, newer, sizeof newer));
    save_high_scores(&loaded);
    char *kept = SDL_LoadFile(path, NULL);
    assert_string_equal(kept, newer);
    SDL_free(kept);
}

int main(void) {
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "offscreen", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_depends_on_the_seed_and_ticks_alone),
        cmocka_unit_test(drawing_leaves_the_hash_alone),
        cmocka_unit_test(wrong_use_is_explained),
        cmocka_unit_test(high_scores_are_kept_and_never_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
