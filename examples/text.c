// Text in the built-in font: sizes, colours, decorations, formatting and a transform.
#include <limn/limn.h>

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    limn_draw_text(ctx, "Hello", 20, 20, NULL);

    float y = 56;
    for (int size = 10; size <= 34; size += size / 3) {
        const limn_text_style style = {.size = (float)size};
        limn_draw_textf(ctx, 20, y, &style, "%d px: AVATAR, office, café, Ωμέγα, Привет", size);
        y += limn_measure_text(ctx, "", &style).line_height;
    }

    limn_draw_text(ctx, "Underlined", 20, 220, &(limn_text_style){.color = LIMN_RGB(110, 190, 255), .underline = true});
    limn_draw_text(ctx, "Struck out", 20, 255,
                   &(limn_text_style){.color = LIMN_RGB(255, 120, 110), .strikethrough = true});
    limn_draw_text(ctx, "SPACED", 20, 290, &(limn_text_style){.letter_spacing = 6});

    limn_translate(ctx, 420, 265);
    limn_rotate(ctx, -0.2f * SDL_cosf((float)frame->time));
    const limn_text_style title = {
        .size = 110, .color = LIMN_RGB(255, 170, 40), .align = LIMN_ALIGN_CENTER, .valign = LIMN_VALIGN_MIDDLE};
    limn_draw_text(ctx, "Limn", 0, 0, &title);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Text", .width = 640, .height = 360, .draw = draw});
}
