// Paragraphs that wrap to the window's width, in three alignments, each on a panel that is measured to fit.
#include <limn/limn.h>

static const char story[] = "The lighthouse keeper counted forty-two steps on the way up and forty-three on the way "
                            "down.\n\nHe decided, after some thought, to stay at the top.";

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    const float column = SDL_max(frame->width / 3, 80);
    const limn_align aligns[] = {LIMN_ALIGN_LEFT, LIMN_ALIGN_CENTER, LIMN_ALIGN_RIGHT};
    for (int i = 0; i < 3; i++) {
        const limn_text_style style = {.size = 17,
                                       .color = LIMN_RGB(30, 30, 40),
                                       .align = aligns[i],
                                       .wrap_width = column - 48,
                                       .line_spacing = 1.2f};
        const float x = (float)i * column + 24, height = limn_measure_text(ctx, story, &style).bounds.height;
        limn_draw_rounded_rect(ctx, (limn_rect){x - 14, 30, style.wrap_width + 28, height + 28}, 8,
                               LIMN_RGB(240, 236, 225));
        limn_draw_text(ctx, story, x, 44, &style);
    }
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Wrapping", .width = 640, .height = 360, .draw = draw});
}
