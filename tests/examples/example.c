// Runs the example that it is given for a few frames with no display. The loop fails on a mistake, and
// test_run_program on a validation message; this looks at the picture, which stays in the test's folder.
#include "support/test.h"

#include <limn/image.h>
#include <stdio.h>

#define PICTURE "picture.png"

static void it_draws_something(void **state) {
    SDL_RemovePath(PICTURE);
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "LIMN_FRAMES", "3", true);
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "LIMN_PICTURE", PICTURE, true);
    test_run run = test_run_program(*state, NULL);
    printf("%s%s", run.output, run.errors);
    const int status = run.status;
    test_free_run(&run);
    assert_int_equal(status, 0);

    limn_image image;
    assert_ok(limn_load_image(PICTURE, NULL, &image));
    const size_t count = (size_t)image.width * image.height;
    size_t drawn = 0;
    for (size_t i = 0; i < count; i++) {
        drawn += SDL_memcmp(&image.pixels[i * 4], image.pixels, 4) != 0;
    }
    limn_free_image(&image);
    if (drawn < count / 1000) {
        fail_msg("the picture is blank: %d of its pixels differ from the first", (int)drawn);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(it_draws_something, argv[argc - 1])};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
