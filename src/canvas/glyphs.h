// What the text module uses of the canvas, beyond <limn/canvas.h>.
#ifndef LIMN_CANVAS_GLYPHS_H
#define LIMN_CANVAS_GLYPHS_H

#include <limn/canvas.h>

// How many of the target's pixels one unit covers under the current transform, which is the scale to rasterise glyphs
// at. Zero if nothing can be drawn: outside a pass, which it reports, or under a transform that flattens everything.
float limn_canvas_pixel_scale(limn_context *ctx, const char *call);

// A rectangle of an atlas, with a clear texel on each side of it.
typedef struct limn_glyph_quad {
    float x, y; // of its top left corner, in texels from the run's origin
    uint16_t left, top, width, height;
} limn_glyph_quad;

// The atlas must last, and the texels in use must stay as they are, until the frame ends: a sort draws them late.
typedef struct limn_glyph_run {
    limn_texture atlas;
    bool colored; // premultiplied RGBA, which takes only the alpha of `color`; otherwise R8 coverage
    limn_color color;
    float x, y;       // the origin, in the canvas's current units
    float texel_size; // in those units
    const limn_glyph_quad *quads;
    size_t count; // up to 1 << 21
} limn_glyph_run;

// If the transform is upright and a texel covers one pixel, the origin moves to the nearest pixel corner, so quads at
// whole texels are copied exactly.
void limn_draw_glyphs(limn_context *ctx, const char *call, const limn_glyph_run *run);

// Whether a pass or a recording is open.
bool limn_canvas_is_open(const limn_context *ctx);

#endif
