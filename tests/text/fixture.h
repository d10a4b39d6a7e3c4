// What the text tests share: one context, whose mistakes fail a test unless it takes them.
#ifndef LIMN_TEST_TEXT_FIXTURE_H
#define LIMN_TEST_TEXT_FIXTURE_H

#include "support/test.h"

#include <limn/canvas.h>
#include <limn/text.h>

enum { WIDTH = 256, HEIGHT = 128 };

extern limn_context *ctx;

// The latest mistake's message, which then no longer fails the test.
const char *take_mistake(void);
// DejaVu Sans, until the test ends. Skips the test if it is not installed.
limn_font second_font(void);

int finish_test(void **state);
#define TEXT_TEST(name) cmocka_unit_test_teardown(name, finish_test)

#define assert_near(a, b) assert_float_equal((a), (b), 0.01)

static inline float width_of(const char *text, const limn_text_style *style) {
    return limn_measure_text(ctx, text, style).bounds.width;
}

static inline limn_rect caret(const char *text, const limn_text_style *style, size_t offset) {
    return limn_text_caret(ctx, text, LIMN_UNTIL_NUL, style, offset);
}

int run_font_tests(void);
int run_layout_tests(void);
int run_drawing_tests(void);

#endif
