// The input of the text and ui workloads. It needs only SDL, so that other libraries can be timed on the same work.
//
// Text is in the built-in font. A size is that of the em in pixels, and a label's y is its baseline.
#ifndef LIMN_BENCH_TEXT_INPUT_H
#define LIMN_BENCH_TEXT_INPUT_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

// ## text

enum { BENCH_LABELS = 5000, BENCH_LABEL_LENGTH = 20, BENCH_TEXT_SIZES = 3 };

extern const float bench_text_sizes[BENCH_TEXT_SIZES];

typedef struct bench_label {
    char text[BENCH_LABEL_LENGTH + 1];
    uint8_t size; // an index
    float x, y;
    limn_color color;
} bench_label;

void bench_make_labels(bench_label *labels, uint32_t count);

// Gives a tenth of the labels, another tenth each frame, words and a number that they have not had before.
void bench_change_labels(bench_label *labels, uint32_t count, uint32_t frame);

// ## ui
//
// Each panel is a scissor over BENCH_PANEL_WIDGETS widgets, which scroll under it. A widget is a rounded box, then an
// icon from one sheet of 16 in a row, then a white label; the longer labels run past the scissor.

enum { BENCH_PANELS = 200, BENCH_PANEL_WIDGETS = 10, BENCH_ICONS = 16, BENCH_ICON_SIZE = 12 };
enum { BENCH_WIDGET_WIDTH = 88, BENCH_WIDGET_HEIGHT = 14, BENCH_WIDGET_RADIUS = 4, BENCH_WIDGET_TEXT_SIZE = 11 };
// From a widget's top left corner:
enum { BENCH_ICON_X = 2, BENCH_ICON_Y = 1, BENCH_WIDGET_TEXT_X = 17, BENCH_WIDGET_BASELINE = 11 };

typedef struct bench_widget {
    char text[BENCH_LABEL_LENGTH + 1];
    uint8_t icon;
    limn_color color;
} bench_widget;

typedef struct bench_panel {
    limn_irect scissor;
    bench_widget widgets[BENCH_PANEL_WIDGETS];
} bench_panel;

void bench_make_panels(bench_panel *panels, uint32_t count);

// Opaque RGBA, BENCH_ICON_SIZE high.
void bench_make_icons(limn_color pixels[BENCH_ICONS * BENCH_ICON_SIZE * BENCH_ICON_SIZE]);

// Widgets are close enough to overlap, so that all ten are at least partly in sight.
static inline limn_rect bench_widget_box(const bench_panel *panel, uint32_t widget, uint32_t frame) {
    const int32_t y = panel->scissor.y + (int32_t)widget * 11 - (int32_t)(frame % 8);
    const limn_rect box = {(float)panel->scissor.x + 2, (float)y, BENCH_WIDGET_WIDTH, BENCH_WIDGET_HEIGHT};
    return box;
}

LIMN_END_DECLS

#endif
