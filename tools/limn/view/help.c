// The list of the viewer's controls.
#include "view/widgets.h"

#include <SDL3/SDL.h>

enum { COLUMNS = 2, ROWS = 16 };

// A row with no meaning is a heading.
static const struct {
    const char *keys, *meaning;
} rows[COLUMNS][ROWS] = {
    {
        {"Camera", NULL},
        {"Drag", "Orbit"},
        {"Right or Shift drag", "Pan"},
        {"Wheel, Up, Down", "Zoom"},
        {"Double click", "Orbit about that point"},
        {"F", "Frame the selection or model"},
        {"1  2  3", "Front, side, top"},
        {"0, Home", "Reset"},
        {"C,  U", "Model's cameras, turntable"},
        {"Model", NULL},
        {"O, or drop a file", "Open a .glb, .gltf or .hdr"},
        {"Click", "Select a node"},
        {"Backspace", "Select its parent"},
        {"S,  V,  A", "Scene, variant, animation"},
        {"Space, Left, Right", "Play or pause, step"},
        {"R", "Reload"},
    },
    {
        {"Picture", NULL},
        {"W,  N", "Wireframe, normals"},
        {"M", "Material channels"},
        {"T,  E", "Tone map, exposure"},
        {"B,  G,  D", "Background, grid, shadows"},
        {"Ctrl drag", "Turn the light"},
        {"P", "Screenshot"},
        {"Shift P", "Transparent screenshot"},
        {"Shift with a key", "Step the other way"},
        {"Window", NULL},
        {"I", "Statistics"},
        {"Tab", "Hide the panels"},
        {"F11", "Full screen"},
        {"H, F1", "This help"},
        {"Esc", "Close, or deselect"},
        {"Q", "Quit"},
    },
};

void draw_help(viewer *self) {
    limn_context *ctx = self->ctx;
    const float column_width = 350, row_height = 25, gap = 14, edge = 26;
    const float width = COLUMNS * column_width + edge, height = ROWS * row_height + gap + 2 * edge - 8;
    const limn_rect window = {0, 0, self->size.x, self->size.y};
    add_hot_spot(self, (hot_spot){window, .control = CONTROL_DISMISS});
    limn_draw_rect(ctx, window, LIMN_RGBA(0, 0, 0, 130));
    const float scale = SDL_min(1, SDL_min(window.width / (width + MARGIN), window.height / (height + MARGIN)));
    limn_save(ctx);
    limn_translate(ctx, SDL_roundf((window.width - width * scale) / 2),
                   SDL_roundf((window.height - height * scale) / 2));
    limn_scale(ctx, scale, scale);
    limn_draw_rounded_rect(ctx, (limn_rect){-1, -1, width + 2, height + 2}, 13, TROUGH);
    limn_draw_rounded_rect(ctx, (limn_rect){0, 0, width, height}, 12, LIMN_RGB(28, 31, 38));
    for (int column = 0; column < COLUMNS; column++) {
        const float x = edge + (float)column * column_width;
        float y = edge;
        for (int row = 0; row < ROWS; row++) {
            const char *meaning = rows[column][row].meaning;
            y += !meaning && row ? gap : 0;
            limn_draw_text(ctx, rows[column][row].keys, x, y,
                           &(limn_text_style){.size = TEXT_SIZE, .color = meaning ? INK : ACCENT});
            limn_draw_text(ctx, meaning, x + 136, y, &(limn_text_style){.size = TEXT_SIZE, .color = FAINT_INK});
            y += row_height;
        }
    }
    limn_restore(ctx);
}
