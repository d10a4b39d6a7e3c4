// What the viewer's overlay is drawn with.
#ifndef LIMN_VIEW_WIDGETS_H
#define LIMN_VIEW_WIDGETS_H

#include "view/viewer.h"

#include <limn/canvas.h>
#include <limn/text.h>

#define INK LIMN_RGB(232, 234, 240)
#define FAINT_INK LIMN_RGB(150, 156, 170)
#define ACCENT LIMN_RGB(245, 184, 84)
#define PANEL LIMN_RGBA(17, 19, 24, 228)
#define TROUGH LIMN_RGB(62, 67, 80)

#define MARGIN 14.0f
#define PADDING 12.0f
#define TEXT_SIZE 14.0f

// Returns whether the pointer is over it.
bool add_hot_spot(viewer *self, hot_spot spot);
void draw_panel(viewer *self, limn_rect rect);

// One line, centred on `y`, that ends in an ellipsis if it is wider than `room`.
void draw_fitted_text(limn_context *ctx, const char *text, float x, float y, float room, limn_text_style style);

enum { MAX_FACTS = 16 };

// Names and values, for a panel of two columns.
typedef struct facts {
    struct {
        const char *name;
        char value[128];
    } rows[MAX_FACTS];
    uint32_t count;
} facts;

void add_fact(facts *table, const char *name, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);
// Returns the y below the panel.
float draw_facts(viewer *self, const char *title, const facts *table, float x, float y);

// ## inspector.c

// Each returns the y below its panel.
float draw_statistics(viewer *self, float x, float y);
float draw_selection(viewer *self, float x, float y);

// ## help.c

void draw_help(viewer *self);

#endif
