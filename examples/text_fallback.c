// A fallback font for the scripts that the built-in font lacks, and text that runs both ways.
// Give the path of a font with Hebrew and Arabic, if DejaVu Sans is not where Debian puts it.
#include <SDL3/SDL_log.h>
#include <SDL3/SDL_main.h> // gives Windows its arguments in UTF-8
#include <limn/limn.h>

static bool init(limn_context *ctx, void *path) {
    const limn_font font = limn_load_font(ctx, &(limn_font_desc){.path = path});
    if (!font.id) {
        SDL_Log("Drawing boxes for the missing letters: %s", SDL_GetError());
    }
    return limn_set_font_fallbacks(ctx, (limn_font){0}, &font, 1);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    static const char text[] = "Good morning ☀ Καλημέρα ♞ Доброе утро\n"
                               "בוקר טוב, עולם!\n"
                               "صباح الخير يا عالم\n"
                               "The word שלום means peace.\n"
                               "גרסה 2 של Limn (חדשה)\n"
                               "∑ x² ≠ ∞ → ✓";
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    const limn_text_style style = {
        .size = 28, .align = LIMN_ALIGN_START, .wrap_width = SDL_max(frame->width - 48, 1), .line_spacing = 1.55f};
    limn_draw_text(ctx, text, 24, 24, &style);
    limn_end_pass(ctx);
}

int main(int argc, char **argv) {
    static char dejavu[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    return limn_run(&(limn_app_desc){.title = "Fallback",
                                     .width = 640,
                                     .height = 360,
                                     .user = argc > 1 ? argv[1] : dejavu,
                                     .init = init,
                                     .draw = draw});
}
