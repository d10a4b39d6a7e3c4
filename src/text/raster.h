// From a font's glyph to texels.
#ifndef LIMN_TEXT_RASTER_H
#define LIMN_TEXT_RASTER_H

#include "text/font.h"

// Small glyphs are fitted to the pixel grid vertically, and drawn in four horizontal phases within a pixel, so they are
// sharp and still spaced as the layout says. Large ones need neither.
enum { LIMN_LARGEST_SMALL_SIZE = 48, LIMN_PHASE_BITS = 2 };

typedef struct limn_raster_request {
    const limn_face *face;
    uint16_t glyph;
    float size; // of the em, in texels
    uint32_t phase;
    bool colored; // premultiplied RGBA, rather than a byte of coverage. A glyph is one kind, and blank as the other.
    uint32_t max_side;
} limn_raster_request;

// Its rows have a clear texel on every side, which the size counts. It is reused; zeroed, it is ready.
typedef struct limn_raster {
    uint32_t width, height; // zero if the glyph is blank, damaged or too large
    float x, y;             // of its top left corner, from the pen
    LIMN_ARRAY(uint8_t) texels;
} limn_raster;

// False if there is no memory.
bool limn_rasterize(limn_raster *raster, const limn_raster_request *request);

#endif
