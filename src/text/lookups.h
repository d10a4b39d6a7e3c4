// How far an OpenType lookup looks. HarfBuzz tells neither a lookup's type nor its ligatures, so this reads the table.
#ifndef LIMN_TEXT_LOOKUPS_H
#define LIMN_TEXT_LOOKUPS_H

#include <hb-ot.h>

typedef enum limn_reach {
    LIMN_REACHES_PAIRS,   // at most: it acts on single glyphs, pairs or marks
    LIMN_REACHES_OTHERS,  // each of its ligatures needs a glyph from outside the given set
    LIMN_REACHES_FURTHER, // or might
} limn_reach;

// `table` is a font's GSUB or GPOS, as `tag` says, and may be damaged.
limn_reach limn_lookup_reach(hb_blob_t *table, hb_tag_t tag, uint32_t index, const hb_set_t *glyphs);

#endif
