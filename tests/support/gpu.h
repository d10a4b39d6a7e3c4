// Helpers for tests on real pixels. Link limn_test_gpu.
//
//     static void a_test(void **state) { limn_context *ctx = *state; ... }
//     cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);   // with each test as gpu_test(a_test)
#ifndef LIMN_TEST_GPU_H
#define LIMN_TEST_GPU_H

#include "support/test.h"

#include <limn/gpu.h>

LIMN_BEGIN_DECLS

enum { TEST_SCREEN_SIZE = 64 };

// One context for the whole group, with a screen of TEST_SCREEN_SIZE a side.
int test_open_gpu(void **state);
int test_close_gpu(void **state);

// Ends the frame after the test, and fails it if a mistake was made that it did not claim with assert_mistake.
#define gpu_test(function) cmocka_unit_test_teardown(function, test_end_gpu_test)
int test_end_gpu_test(void **state);

// Collects the mistakes of a context that the test made itself.
void test_watch_mistakes(limn_context *ctx);

// Claims the mistakes since the last claim: there must be exactly one, and "file:line: call: message" must hold `part`.
#define assert_mistake(part) test_assert_mistake((part), __FILE__, __LINE__)
void test_assert_mistake(const char *part, const char *file, int line);
// Claims them all, and says how many there were.
uint32_t test_claim_mistakes(void);
// The first of those not yet claimed.
const char *test_first_mistake(void);

// Stored bytes, so premultiplied.
typedef struct test_picture {
    limn_color *pixels;
    uint32_t width, height;
} test_picture;

// Reads an 8-bit RGBA target back; zero is the screen. Free the picture with test_free_picture.
test_picture test_read_target(limn_context *ctx, limn_target target);
test_picture test_read_screen(limn_context *ctx);
void test_free_picture(test_picture *picture);

limn_color test_pixel(const test_picture *picture, uint32_t x, uint32_t y);
// The largest difference among the four channels.
uint32_t test_color_distance(limn_color a, limn_color b);

#define assert_pixel(picture, x, y, color, tolerance)                                                                  \
    test_assert_pixel((picture), (x), (y), (color), (tolerance), __FILE__, __LINE__)
void test_assert_pixel(const test_picture *picture, uint32_t x, uint32_t y, limn_color color, uint32_t tolerance,
                       const char *file, int line);

// Every pixel in the rectangle is `inside`, and every other one `outside`.
#define assert_only_rect(picture, rect, inside, outside)                                                               \
    test_assert_only_rect((picture), (rect), (inside), (outside), __FILE__, __LINE__)
void test_assert_only_rect(const test_picture *picture, limn_irect rect, limn_color inside, limn_color outside,
                           const char *file, int line);

LIMN_END_DECLS

#endif
