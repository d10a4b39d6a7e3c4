// What the canvas's tests share. They are one program with one context, so each pipeline is compiled once.
#ifndef LIMN_CANVAS_TEST_H
#define LIMN_CANVAS_TEST_H

#include "support/gpu.h"

#include <limn/limn.h>
#include <math.h>

enum { SIZE = TEST_SCREEN_SIZE };

#define RED LIMN_RGB(255, 0, 0)
#define GREEN LIMN_RGB(0, 255, 0)
#define BLUE LIMN_RGB(0, 0, 255)
#define HALF_WHITE LIMN_RGBA(255, 255, 255, 128)
#define CLEAR LIMN_TRANSPARENT

typedef struct test_list {
    const struct CMUnitTest *tests;
    size_t count;
} test_list;

#define TEST_LIST(name, ...)                                                                                           \
    static const struct CMUnitTest name##_array[] = {__VA_ARGS__};                                                     \
    const test_list name = {name##_array, SDL_arraysize(name##_array)}

extern const test_list shape_tests, line_tests, sprite_tests, model_tests, particle_tests, state_tests, order_tests,
    memory_tests, painter_tests;

// Begins a pass on the screen, cleared to transparent.
limn_context *begin(void **state);
// Ends the pass and reads the screen. The picture lasts until the call after the next, so two can be compared.
const test_picture *finish(limn_context *ctx);
// Ends the pass and the frame, and counts its draws.
uint32_t count_draws(limn_context *ctx);

void assert_same_picture(const test_picture *a, const test_picture *b, uint32_t tolerance);
float alpha_at(const test_picture *picture, uint32_t x, uint32_t y);
float total_alpha(const test_picture *picture);
limn_vec2 centre_of_alpha(const test_picture *picture);
limn_texture solid_texture(limn_context *ctx, limn_color color);

// A figure, by whether it holds a point.
typedef struct figure {
    const char *name;
    bool (*holds)(const void *user, double x, double y);
    const void *user;
    limn_transform2d transform; // that it was drawn under
    float opacity;
    float worst, mean; // errors allowed in the coverage of one pixel, and over the pixels of its edge
} figure;

// Holds the picture's alpha against the figure, sampled 12 by 12 times in each pixel near its edge.
void assert_coverage(const test_picture *picture, const figure *expected);

double segment_distance(limn_vec2 from, limn_vec2 to, double x, double y);
bool polygon_holds(const limn_vec2 *points, size_t count, double x, double y);

// Upright, turned, magnified and mirrored, and skewed; each takes the origin to about the middle of the screen.
extern const limn_transform2d test_transforms[4];

#endif
