// Scrolling lists whose rows clip their own contents. Clips nest, and all of this is one draw.
#include <limn/limn.h>

static void draw_row(limn_context *ctx, limn_rect row, int index) {
    const limn_color color = LIMN_RGB(110 + 37 * (index % 4), 210 - 22 * (index % 5), 255 - 50 * (index % 3));
    limn_draw_rect(ctx, row, LIMN_RGB(44, 50, 78));
    limn_push_clip(ctx, row);
    limn_draw_circle(ctx, row.x + 6, row.y + row.height, 40, color);
    limn_draw_rounded_rect(ctx, (limn_rect){row.x + 58, row.y + 13, 60 + 23 * (float)(index % 4), 9}, 4.5f, color);
    limn_draw_rounded_rect(ctx, (limn_rect){row.x + 58, row.y + 30, 200, 7}, 3.5f, LIMN_RGB(90, 98, 135));
    limn_pop_clip(ctx);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    for (int list = 0; list < 3; list++) {
        const limn_rect panel = {20 + 206 * (float)list, 30, 188, 300};
        const float scroll = 130 + 120 * limn_sin(0.5f * (float)frame->time + 2 * (float)list);
        limn_draw_rect(ctx, panel, LIMN_RGB(28, 32, 52));
        limn_push_clip(ctx, panel);
        for (int i = 0; i < 10; i++) {
            draw_row(ctx, (limn_rect){panel.x + 10, panel.y + 58 * (float)i - scroll, 168, 50}, i + 3 * list);
        }
        limn_pop_clip(ctx);
    }
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Clips", .width = 640, .height = 360, .draw = draw});
}
