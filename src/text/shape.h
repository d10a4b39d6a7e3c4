// From one paragraph of UTF-8 to glyphs and advances, still in the order of the text.
#ifndef LIMN_TEXT_SHAPE_H
#define LIMN_TEXT_SHAPE_H

#include "text/font.h"

#include <fribidi.h>

// On its baseline, in logical pixels.
typedef struct limn_glyph {
    float x, y;
    uint16_t id;
    uint16_t face; // its place in the chain
} limn_glyph;

// A code point. A grapheme is what a reader sees as one character; its first code point has its whole advance. A
// cluster is the graphemes that share glyphs, as in a ligature; its first code point has them all, relative to its own
// left edge.
typedef struct limn_char {
    uint32_t offset; // in the text
    float advance;
    uint32_t first_glyph, glyph_count;
    bool starts_grapheme, starts_cluster;
} limn_char;

// Scratch that is reused from one paragraph to the next. Zeroed, it is ready.
typedef struct limn_paragraph {
    uint32_t count;      // of code points
    uint32_t end;        // the offset of its line end, or of the text's end
    uint32_t next;       // the offset of the next paragraph; equal to `end` for the last
    uint8_t alphabet;    // of the plain short cut
    bool alphabetic;     // all of it is in that alphabet, or printable ASCII
    bool has_levels;     // otherwise all of it runs left to right
    bool colored;        // a font with colours has been used, since the caller cleared this
    FriBidiParType base; // its own direction
    LIMN_ARRAY(limn_glyph) glyphs;
    hb_buffer_t *buffer;
    // One block, with an item of each for every code point:
    size_t capacity;
    limn_char *chars;
    uint32_t *codes;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiStrIndex *order;
    FriBidiLevel *levels;
    char *breaks;
} limn_paragraph;

// Two of these make a flag.
static inline bool limn_is_regional_indicator(uint32_t code) {
    return code >= 0x1f1e6 && code <= 0x1f1ff;
}

// Decodes from `start` to the next line end.
bool limn_read_paragraph(limn_paragraph *paragraph, const char *text, uint32_t start, uint32_t length);
bool limn_shape_paragraph(limn_paragraph *paragraph, const limn_chain *chain, float size, limn_direction direction,
                          bool ligatures);
void limn_free_paragraph(limn_paragraph *paragraph);

#endif
