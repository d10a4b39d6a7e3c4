// Fonts: HarfBuzz shapes with them and gives their metrics, and FreeType draws their outlines.
#ifndef LIMN_TEXT_FONT_H
#define LIMN_TEXT_FONT_H

#include "base/pool.h"

#include <limn/text.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_SYSTEM_H
#include <hb.h>

enum { LIMN_MAX_FEATURES = 32, LIMN_MAX_CHAIN = LIMN_MAX_FALLBACKS + 2, LIMN_ALPHABET_COUNT = 3 };

// A line drawn along text, in ems: how far its top is below the baseline, and how thick it is.
typedef struct limn_rule {
    float top, thickness;
} limn_rule;

typedef struct limn_face {
    uint32_t id;     // of its handle
    void *file;      // NULL for the built-in font's bytes
    hb_font_t *font; // in font units
    FT_Face outlines;
    bool colored; // some of its glyphs have colours of their own
    float ems_per_unit;
    float ascent, descent, line_gap; // in ems, none negative
    limn_rule underline, strikethrough;
    hb_feature_t features[LIMN_MAX_FEATURES];
    uint32_t feature_count;
    limn_font fallbacks[LIMN_MAX_FALLBACKS];
    uint32_t fallback_count;
    struct limn_plain_table *plain[LIMN_ALPHABET_COUNT]; // each made when first needed
} limn_face;

// A zeroed set is empty and ready, and must not move.
typedef struct limn_fonts {
    struct FT_MemoryRec_ memory;
    FT_Library library;
    limn_face builtin;
    limn_pool loaded;
    bool starved;
} limn_fonts;

// A font, its fallbacks, and the built-in font.
typedef struct limn_chain {
    limn_face *faces[LIMN_MAX_CHAIN];
    uint32_t count;
} limn_chain;

limn_font limn_add_font(limn_fonts *fonts, const limn_font_desc *desc);
void limn_remove_font(limn_fonts *fonts, limn_font font);
void limn_free_fonts(limn_fonts *fonts);

// These fail, with the error set, for a stale handle or if the built-in font cannot be opened.
limn_face *limn_find_face(limn_fonts *fonts, limn_font font);
bool limn_find_chain(limn_fonts *fonts, limn_font font, limn_chain *chain);

// Whether an allocation has failed since the last call. FreeType hides some, and goes on without a table or a hint.
bool limn_freetype_starved(FT_Memory memory);

extern const unsigned char limn_builtin_font[];
extern const size_t limn_builtin_font_size;

#endif
