// From text to lines of glyphs, in logical pixels from the point that it is drawn at. Nothing here depends on a scale.
#ifndef LIMN_TEXT_LAYOUT_H
#define LIMN_TEXT_LAYOUT_H

#include "text/shape.h"

enum { LIMN_UNDERLINED = 1, LIMN_STRUCK = 2, LIMN_WANTS_CELLS = 4 };

// All of a style that a layout depends on. It has no padding, so that it can be hashed and compared as bytes.
typedef struct limn_layout_style {
    limn_font font;
    float size, wrap_width, line_spacing, letter_spacing; // with the defaults filled in
    uint8_t align, valign, direction, flags;
} limn_layout_style;

// A grapheme's box, for carets. A line that ends a paragraph has one more, of no width, for its end.
typedef struct limn_cell {
    uint32_t offset, line;
    float x, width;
    bool reversed; // it runs right to left
} limn_cell;

// The latest layout, and scratch for the next. Zeroed, it is ready.
typedef struct limn_layout {
    limn_text_metrics metrics;
    LIMN_ARRAY(limn_glyph) glyphs; // line by line
    LIMN_ARRAY(limn_rect) rules;   // underlines and strikethroughs
    LIMN_ARRAY(limn_cell) cells;   // in the order of the text; made instead of the two above if the style wants them
    limn_paragraph paragraph;
} limn_layout;

bool limn_lay_out(limn_layout *layout, const limn_chain *chain, const limn_layout_style *style, const char *text,
                  uint32_t length);
void limn_free_layout(limn_layout *layout);

#endif
