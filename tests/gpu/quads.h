// Rectangles drawn with the stock shaders.
#ifndef LIMN_TEST_QUADS_H
#define LIMN_TEST_QUADS_H

#include "support/gpu.h"

#define RED LIMN_RGB(255, 0, 0)
#define GREEN LIMN_RGB(0, 255, 0)
#define BLUE LIMN_RGB(0, 0, 255)
#define WHOLE ((limn_irect){0, 0, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE})

// Each file's tests.
int test_buffers(void);
int test_interop(void);
int test_lifetime(void);
int test_mistakes(void);
int test_pixels(void);

void expect_only_rect(limn_context *ctx, limn_irect rect, limn_color inside, limn_color outside);
limn_pipeline quad_pipeline(limn_context *ctx, limn_stock_shader fragment, limn_render_state state);
void set_quad(limn_context *ctx, limn_irect rect);
// `color` is written as it is, so it counts as premultiplied.
void fill(limn_context *ctx, limn_pipeline solid, limn_irect rect, limn_color color);
void copy(limn_context *ctx, limn_pipeline textured, limn_irect rect, limn_texture texture);
limn_texture one_texel(limn_context *ctx, limn_color color);

#endif
