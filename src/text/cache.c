#include "text/cache.h"

#include <string.h> // for copies of fixed size, which compilers turn into loads

enum {
    UNUSED_ALLOWANCE = 256 << 10, // bytes that may always go unused
    ADDED_LIMIT = 64 << 20,       // bytes of new entries that count as a frame, for programs that end none
    FIRST_TABLE_SIZE = 256,
    LOOK_AHEAD = 6, // calls
    MAX_HINTS = 1 << 17,
    HOT_LINES = 7, // of a label's entry
};

typedef struct limn_cache_slot {
    limn_entry *entry; // NULL in a free slot
    uint32_t hash;
    uint32_t frame; // when it was last used
} limn_cache_slot;

typedef struct limn_block {
    struct limn_block *next;
} limn_block;

static uint64_t mix(uint64_t hash, const void *eight_bytes) {
    uint64_t word;
    memcpy(&word, eight_bytes, sizeof word);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

// Eight bytes a step: the hash is most of what an unchanged label costs here.
static uint32_t hash_key(const limn_cache_key *key) {
    SDL_COMPILE_TIME_ASSERT(style_is_three_words, sizeof key->style == 24);
    const uint8_t *style = (const uint8_t *)&key->style;
    const uint64_t of_style = mix(mix(mix(0, style), style + 8), style + 16);
    uint64_t hash = key->length;
    if (key->length >= 8) {
        for (uint32_t at = 0; at < key->length - 8; at += 8) {
            hash = mix(hash, key->text + at);
        }
        hash = mix(hash, key->text + key->length - 8);
    } else {
        for (uint32_t at = 0; at < key->length; at++) {
            hash = hash << 8 | (uint8_t)key->text[at];
        }
    }
    return (uint32_t)mix(hash, &of_style);
}

static void insert(limn_cache_slot *table, uint32_t size, limn_cache_slot slot) {
    uint32_t i = slot.hash;
    while (table[i & (size - 1)].entry) {
        i++;
    }
    table[i & (size - 1)] = slot;
}

static bool resize_table(limn_cache *cache, uint32_t size) {
    size = SDL_max(size, FIRST_TABLE_SIZE);
    limn_cache_slot *table = SDL_calloc(size, sizeof *table);
    if (!table) {
        return false;
    }
    for (uint32_t i = 0; i < cache->table_size; i++) {
        if (cache->table[i].entry) {
            insert(table, size, cache->table[i]);
        }
    }
    SDL_free(cache->table);
    cache->table = table;
    cache->table_size = size;
    return true;
}

// Inlined by force, since GCC drops a call that only prefetches.
LIMN_INLINE void prefetch(uintptr_t address, size_t lines) {
    for (size_t line = 0; line < lines; line++) {
        LIMN_PREFETCH_WRITE((void *)(address + line * LIMN_CACHE_LINE));
    }
}

// `size` is in whole cache lines.
static void *take_block(limn_cache *cache, size_t size) {
    const size_t lines = size / LIMN_CACHE_LINE;
    limn_block *block = lines < LIMN_BLOCK_CLASSES ? cache->blocks[lines] : NULL;
    if (!block) {
        return SDL_malloc(size);
    }
    cache->blocks[lines] = block->next;
    cache->spare -= size;
    prefetch((uintptr_t)block->next, lines);
    return block;
}

static void drop_entry(limn_cache *cache, limn_entry *entry) {
    const size_t size = entry->size, lines = size / LIMN_CACHE_LINE;
    cache->count--;
    cache->held -= size;
    if (lines < LIMN_BLOCK_CLASSES) {
        limn_block *block = (void *)entry;
        block->next = cache->blocks[lines];
        cache->blocks[lines] = block;
        cache->spare += size;
    } else {
        SDL_free(entry);
    }
}

static void free_spare_blocks(limn_cache *cache) {
    for (size_t lines = 0; lines < LIMN_BLOCK_CLASSES; lines++) {
        while (cache->blocks[lines]) {
            SDL_free(take_block(cache, lines * LIMN_CACHE_LINE));
        }
    }
}

// Starts from a free slot, so that each entry that stays can move back over the gaps left before it.
static void drop_unused(limn_cache *cache) {
    uint32_t start = 0;
    while (cache->table[start].entry) {
        start++;
    }
    for (uint32_t i = start; i < start + cache->table_size; i++) {
        limn_cache_slot *place = &cache->table[i & (cache->table_size - 1)];
        const limn_cache_slot slot = *place;
        place->entry = NULL;
        if (slot.entry && slot.frame == cache->frame) {
            insert(cache->table, cache->table_size, slot);
        } else if (slot.entry) {
            drop_entry(cache, slot.entry);
        }
    }
}

static limn_entry *note_use(limn_cache *cache, limn_entry *entry, uint32_t hash) {
    if (cache->calls < MAX_HINTS && LIMN_ARRAY_RESERVE(&cache->hints, cache->calls + 1)) {
        cache->hints.items[cache->calls++] = (limn_cache_hint){(uintptr_t)entry, hash};
    }
    return entry;
}

limn_entry *limn_find_entry(limn_cache *cache, limn_cache_key *key) {
    const uint32_t mask = cache->table_size - 1;
    // A frame mostly repeats the last one's calls, and waiting for entries to come from memory would be most of their
    // cost.
    if (cache->calls + LOOK_AHEAD < cache->hints.count) {
        const limn_cache_hint hint = cache->hints.items[cache->calls + LOOK_AHEAD];
        prefetch((uintptr_t)&cache->table[hint.hash & mask], 1);
        prefetch(hint.entry + offsetof(limn_entry, style), HOT_LINES);
    }
    key->hash = hash_key(key);
    for (uint32_t i = key->hash; cache->table && cache->table[i & mask].entry; i++) {
        limn_cache_slot *slot = &cache->table[i & mask];
        limn_entry *entry = slot->entry;
        if (slot->hash == key->hash && entry->length == key->length &&
            memcmp((const void *)&entry->style, (const void *)&key->style, sizeof key->style) == 0 &&
            memcmp(entry + 1, key->text, key->length) == 0) {
            cache->used += slot->frame == cache->frame ? 0 : entry->size;
            slot->frame = cache->frame;
            return note_use(cache, entry, key->hash);
        }
    }
    return NULL;
}

static void copy(void *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(to, from, size);
    }
}

limn_entry *limn_add_entry(limn_cache *cache, const limn_cache_key *key, const limn_layout *layout) {
    uint64_t size = sizeof(limn_entry) + ((key->length + 3) & ~3U) +
                    (uint64_t)layout->glyphs.count * (sizeof(limn_glyph_quad) + sizeof(limn_glyph)) +
                    layout->rules.count * sizeof(limn_rect) + layout->cells.count * sizeof(limn_cell);
    size += (0 - size) % LIMN_CACHE_LINE;
    if (cache->added > ADDED_LIMIT) {
        limn_age_cache(cache);
    }
    const bool room = (size <= UINT32_MAX || SDL_OutOfMemory()) &&
                      (cache->count * 2 < cache->table_size || resize_table(cache, cache->table_size * 2));
    limn_entry *entry = room ? take_block(cache, (size_t)size) : NULL;
    if (!entry) {
        return NULL;
    }
    *entry = (limn_entry){.metrics = layout->metrics,
                          .cell_count = (uint32_t)layout->cells.count,
                          .style = key->style,
                          .length = key->length,
                          .size = (uint32_t)size,

                          .glyph_count = (uint32_t)layout->glyphs.count,
                          .rule_count = (uint32_t)layout->rules.count,
                          .colored = layout->paragraph.colored};
    copy(entry + 1, key->text, key->length);
    copy(limn_entry_glyphs(entry), layout->glyphs.items, layout->glyphs.count * sizeof(limn_glyph));
    copy(limn_entry_rules(entry), layout->rules.items, layout->rules.count * sizeof(limn_rect));
    copy(limn_entry_cells(entry), layout->cells.items, layout->cells.count * sizeof(limn_cell));

    insert(cache->table, cache->table_size, (limn_cache_slot){entry, key->hash, cache->frame});
    cache->count++;
    cache->held += entry->size;
    cache->used += entry->size;
    cache->added += SDL_min(entry->size, ADDED_LIMIT / 16); // a few vast texts must not push each other out
    return note_use(cache, entry, key->hash);
}

void limn_age_cache(limn_cache *cache) {
    const size_t allowance = cache->used / 4 + UNUSED_ALLOWANCE;
    if (cache->spare > 2 * allowance) { // of sizes that are no longer wanted
        free_spare_blocks(cache);
    }
    if (cache->held - cache->used > allowance) {
        drop_unused(cache);
        if (cache->table_size > SDL_max(cache->count, 1024) * 16) { // left from a burst, and slow to go through
            resize_table(cache, cache->table_size / 4);
        }
    }
    cache->hints.count = cache->calls;
    cache->used = cache->added = cache->calls = 0;
    cache->frame++;
}

void limn_clear_cache(limn_cache *cache) {
    free_spare_blocks(cache);
    for (uint32_t i = 0; i < cache->table_size; i++) {
        SDL_free(cache->table[i].entry);
    }
    SDL_free(cache->table);
    SDL_free(cache->hints.items);
    *cache = (limn_cache){0};
}

size_t limn_cache_size(const limn_cache *cache) {
    return cache->held + cache->spare + cache->table_size * sizeof(limn_cache_slot) +
           cache->hints.capacity * sizeof(limn_cache_hint);
}
