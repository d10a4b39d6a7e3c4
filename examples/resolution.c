// Pixel art on a canvas of 100 by 56 units, scaled by a whole number to fit any window. The ship follows the mouse.
#include <limn/limn.h>

static const limn_resolution resolution = {.width = 100, .height = 56, .whole_scale = true, .snap = true};
static limn_texture sheet;

static bool init(limn_context *ctx, void *user) {
    (void)user;
    static const uint16_t rows[8] = {0x3c18, 0x7e18, 0xdb3c, 0xff24, 0x7ebd, 0x54ff, 0x54db, 0xa881};
    limn_color pixels[8][16];
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 16; x++) {
            pixels[y][x] = rows[y] >> (15 - x) & 1 ? LIMN_WHITE : LIMN_TRANSPARENT;
        }
    }
    sheet = limn_create_texture(ctx, &(limn_texture_desc){.width = 16, .height = 8, .pixels = pixels});
    return sheet.id != 0;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    limn_set_resolution(ctx, &resolution);
    limn_set_filter(ctx, LIMN_NEAREST);
    limn_draw_rect(ctx, (limn_rect){0, 0, resolution.width, resolution.height}, LIMN_RGB(28, 32, 52));
    for (int i = 0; i < 21; i++) {
        const int column = i % 7, row = i / 7;
        limn_draw_sprite(ctx, &(limn_sprite){sheet, 10 + 12 * (float)column + 7 * limn_sin(2 * (float)frame->time),
                                             4 + 11 * (float)row, .source = {0, 0, 8, 8}, .flip_x = i % 2 == 0,
                                             .tint = LIMN_RGB(255, 120 + 50 * row, 170 - 40 * row)});
    }
    const limn_vec2 mouse = limn_screen_to_canvas(ctx, &resolution, frame->input->mouse.position);
    limn_draw_sprite(ctx, &(limn_sprite){sheet, SDL_clamp(mouse.x, 12, 88), 53, .source = {8, 0, 8, 8},
                                         .origin = {0.5f, 1}, .tint = LIMN_RGB(110, 210, 255)});
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(
        &(limn_app_desc){.title = "A virtual resolution", .width = 640, .height = 360, .init = init, .draw = draw});
}
