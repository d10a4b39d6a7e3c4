// What the immediate-mode tests share.
#ifndef LIMN_TEST_IMM_H
#define LIMN_TEST_IMM_H

#include "support/gpu.h"

#include <limn/imm.h>

LIMN_BEGIN_DECLS

#define RED LIMN_RGB(255, 0, 0)
#define GREEN LIMN_RGB(0, 255, 0)
#define BLUE LIMN_RGB(0, 0, 255)

// Each file's tests, run with a context of their own.
int test_batching(void);
int test_checks(void);
int test_formats(void);
int test_primitives(void);
int test_programs(void);

void draw_from_cpp(limn_context *ctx);

// The format of most tests: "pos" as two floats, and "color" as four bytes.
typedef struct pen {
    limn_imm *imm;
    limn_attr pos, color;
} pen;

pen bind_pen(limn_context *ctx, limn_program program);
// Begins a pass on a transparent screen, with immediate mode's state as it is at first.
pen start(limn_context *ctx, limn_program program);
void put(const pen *p, float x, float y, limn_color color);
void put_quad(const pen *p, limn_irect rect, limn_color color);
// Ends the pass and the frame, and reads the screen.
test_picture finish(limn_context *ctx);
void finish_with_only(limn_context *ctx, limn_irect rect, limn_color color);
uint32_t count_covered(const test_picture *picture);

limn_program user_program(limn_context *ctx, const limn_shader *vertex, const limn_shader *fragment);

LIMN_END_DECLS

#endif
