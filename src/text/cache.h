// Layouts, found by their text and style.
//
// When the entries that a frame did not use come to a quarter of those that it did, they are dropped, and their blocks
// go to the next new ones. So memory follows what is on screen, and stays small enough to be in the processor's caches.
#ifndef LIMN_TEXT_CACHE_H
#define LIMN_TEXT_CACHE_H

#include "canvas/glyphs.h"
#include "text/layout.h"

// After it come its text; room for a quad to each glyph; and its glyphs, rules and cells.
typedef struct limn_entry {
    limn_text_metrics metrics;
    uint32_t cell_count;
    limn_layout_style style;
    uint32_t length, size; // in bytes: of its text, and of all of it
    uint32_t glyph_count, rule_count;
    bool colored; // it may have glyphs with colours of their own, which have no quads here
    // The quads are for this density, which is zero until there are any, and this epoch of the atlas.
    uint32_t quad_count, epoch;
    float density;
} limn_entry;

enum { LIMN_CACHE_LINE = 64, LIMN_BLOCK_CLASSES = 64 };

// Where a call of the last frame found its entry. It is only prefetched, so it may be stale.
typedef struct limn_cache_hint {
    uintptr_t entry;
    uint32_t hash;
} limn_cache_hint;

// A zeroed cache is empty and ready.
typedef struct limn_cache {
    struct limn_cache_slot *table;
    uint32_t count, table_size;
    uint32_t frame;
    uint32_t calls; // in this frame
    LIMN_ARRAY(limn_cache_hint) hints;
    size_t held, used, added; // bytes of all entries, and of those that this frame has used and has made
    size_t spare;             // bytes in the lists below
    struct limn_block *blocks[LIMN_BLOCK_CLASSES]; // by their size in cache lines
} limn_cache;

typedef struct limn_cache_key {
    limn_layout_style style;
    const char *text;
    uint32_t length;
    uint32_t hash; // filled in by limn_find_entry
} limn_cache_key;

// An entry lasts until another is added or the frame ends. These give NULL if there is none, or no memory.
limn_entry *limn_find_entry(limn_cache *cache, limn_cache_key *key);
limn_entry *limn_add_entry(limn_cache *cache, const limn_cache_key *key, const limn_layout *layout);

void limn_age_cache(limn_cache *cache); // once a frame
void limn_clear_cache(limn_cache *cache);
size_t limn_cache_size(const limn_cache *cache);

static inline limn_glyph_quad *limn_entry_quads(limn_entry *entry) {
    return (void *)((uint8_t *)(entry + 1) + ((entry->length + 3) & ~3U));
}

static inline limn_glyph *limn_entry_glyphs(limn_entry *entry) {
    return (void *)(limn_entry_quads(entry) + entry->glyph_count);
}

static inline limn_rect *limn_entry_rules(limn_entry *entry) {
    return (void *)(limn_entry_glyphs(entry) + entry->glyph_count);
}

static inline limn_cell *limn_entry_cells(limn_entry *entry) {
    return (void *)(limn_entry_rules(entry) + entry->rule_count);
}

#endif
