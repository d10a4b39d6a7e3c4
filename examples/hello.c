// The smallest program: a window, a circle and a line of text.
#include <limn/limn.h>

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    limn_draw_circle(ctx, frame->width / 2, frame->height / 2, 80, LIMN_RGB(255, 128, 0));
    limn_draw_text(ctx, "Hello", 20, 20, NULL);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Hello", .draw = draw});
}
