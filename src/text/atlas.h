// A glyph atlas: one texture, packed in shelves. It grows downwards, which leaves glyphs where they are;
// full at its limit, it starts again empty. Either way it moves to a new texture, and the old one lasts out the frame
// for what has been drawn from it.
#ifndef LIMN_TEXT_ATLAS_H
#define LIMN_TEXT_ATLAS_H

#include "canvas/glyphs.h"
#include "text/raster.h"
#include "text/shape.h"

enum { LIMN_MIN_ATLAS_SIDE = 256, LIMN_MAX_ATLAS_SIDE = 4096, LIMN_SHELF_STEP = 4 };

// Set the first three fields of a zeroed one.
typedef struct limn_atlas {
    limn_context *ctx;
    bool colored;    // it holds the glyphs that have colours of their own, rather than the rest
    uint32_t limit;  // its width, and its greatest height
    uint32_t height; // zero while there is no texture
    limn_texture texture;
    uint32_t epoch; // quads are good for as long as this stays the same
    uint32_t top;   // of the next shelf
    struct limn_shelf {
        uint16_t y, room;
    } shelves[LIMN_MAX_ATLAS_SIDE / LIMN_SHELF_STEP + 1]; // the open one of each height
    struct limn_atlas_glyph *table;
    uint32_t glyph_count, table_size;
    LIMN_ARRAY(limn_texture) retired;
    limn_raster raster;
    uint64_t rasterized, evictions;
} limn_atlas;

// Texels to a logical pixel for text of this size: `scale`, unless that makes glyphs too large or small to rasterise.
static inline float limn_atlas_density(const limn_atlas *atlas, float size, float scale) {
    const float largest = (float)SDL_min(atlas->limit / 4, 512), pixels = size * scale;
    return pixels > largest ? largest / size : pixels < 1 ? 1 / size : scale;
}

typedef struct limn_placement {
    const limn_chain *chain;
    float size, density;
    const limn_glyph *next, *end; // the glyphs still to place
} limn_placement;

// Writes a quad for each glyph of the atlas's kind that has ink, and counts them. It stops early if the atlas is full:
// draw those quads, evict, and go on. False if the memory or the device failed.
bool limn_place_glyphs(limn_atlas *atlas, limn_placement *placement, limn_glyph_quad *quads, size_t *count);

// Forgets every glyph and retires the texture.
bool limn_empty_atlas(limn_atlas *atlas);
// The same, and it starts small again.
bool limn_reset_atlas(limn_atlas *atlas, uint32_t limit);
void limn_destroy_retired_atlases(limn_atlas *atlas);
// Leaves the textures to the context.
void limn_free_atlas(limn_atlas *atlas);

#endif
