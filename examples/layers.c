// Above: the blend modes over, add, multiply and screen. Below: translucent discs, opaque ones faded as one layer, and
// a layer with a hole erased in it.
#include <limn/limn.h>

static void draw_discs(limn_context *ctx, float x, float y, float opacity) {
    limn_draw_circle(ctx, x, y - 22, 40, limn_fade(LIMN_RGB(235, 70, 100), opacity));
    limn_draw_circle(ctx, x - 24, y + 20, 40, limn_fade(LIMN_RGB(70, 200, 130), opacity));
    limn_draw_circle(ctx, x + 24, y + 20, 40, limn_fade(LIMN_RGB(80, 130, 250), opacity));
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    limn_draw_rounded_rect(ctx, (limn_rect){325, 18, 144, 150}, 10, LIMN_RGB(235, 235, 240));
    for (int i = 0; i < 7; i++) {
        limn_draw_rect(ctx, (limn_rect){0, 196 + 22 * (float)i, 640, 8}, LIMN_RGB(52, 58, 88));
    }
    for (int mode = LIMN_MODE_OVER; mode <= LIMN_MODE_SCREEN; mode++) {
        limn_set_blend_mode(ctx, (limn_blend_mode)mode);
        draw_discs(ctx, 89 + 154 * (float)mode, 94, 1);
    }
    limn_set_blend_mode(ctx, LIMN_MODE_OVER);

    draw_discs(ctx, 130, 266, 0.6f);

    limn_begin_layer(ctx);
    draw_discs(ctx, 320, 266, 1);
    limn_end_layer(ctx, limn_fade(LIMN_WHITE, 0.6f));

    limn_begin_layer(ctx);
    draw_discs(ctx, 510, 266, 1);
    limn_set_blend_mode(ctx, LIMN_MODE_ERASE);
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_STAR, 510, 272, (float)frame->time, 42, 19, .sides = 5});
    limn_end_layer(ctx, LIMN_WHITE);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Blend modes and layers", .width = 640, .height = 360, .draw = draw});
}
