// The text module's part of a context.
#ifndef LIMN_TEXT_STATE_H
#define LIMN_TEXT_STATE_H

#include "gpu/module.h"
#include "text/atlas.h"
#include "text/cache.h"

typedef struct limn_text_state {
    limn_cache cache;
    limn_fonts fonts;
    limn_layout layout;
    uint64_t layouts;
    limn_atlas atlas, color_atlas;
    LIMN_ARRAY(limn_glyph_quad) color_quads; // scratch
} limn_text_state;

// Adds the module to the context on first use. NULL if there is no memory.
limn_text_state *limn_get_text_state(limn_context *ctx);

// The text's layout, until the next call on the cache; `flags` adds to the style's. NULL after a mistake, or with no
// memory, which also fails the frame if a pass or a recording is open.
limn_entry *limn_get_layout(limn_context *ctx, const char *call, const char *text, size_t length,
                            const limn_text_style *style, uint8_t flags);

#endif
