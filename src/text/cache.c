#include "text/cache.h"

#include "base/platform.h"

#include <string.h> // for copies of fixed size, which compilers turn into loads

enum {
    SPARE = 256 << 10, // that the young generation may always hold
    LIMIT = 32 << 20,  // on it, besides its largest entry, for frames that use more and programs that end none
    FIRST_TABLE_SIZE = 256,
    LOOK_AHEAD = 6, // calls
    MAX_HINTS = 1 << 17,
    CACHE_LINE = 64,
    HOT_LINES = 7, // of a label's entry
};

typedef struct limn_cache_slot {
    uint32_t hash; // never zero, but in a free slot
    uint32_t offset;
} limn_cache_slot;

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
    return (uint32_t)mix(hash, &of_style) | 1U << 31;
}

static limn_entry *find(const limn_generation *generation, const limn_cache_key *key) {
    for (uint32_t i = key->hash; generation->count > 0; i++) {
        const limn_cache_slot slot = generation->table[i & (generation->table_size - 1)];
        if (slot.hash == 0) {
            break;
        }
        limn_entry *entry = (void *)(generation->bytes.items + slot.offset);
        if (slot.hash == key->hash && entry->length == key->length &&
            memcmp((const void *)&entry->style, (const void *)&key->style, sizeof key->style) == 0 &&
            memcmp(entry + 1, key->text, key->length) == 0) {
            return entry;
        }
    }
    return NULL;
}

static void insert(limn_cache_slot *table, uint32_t size, limn_cache_slot slot) {
    uint32_t i = slot.hash;
    while (table[i & (size - 1)].hash) {
        i++;
    }
    table[i & (size - 1)] = slot;
}

static bool grow_table(limn_generation *generation) {
    const uint32_t size = generation->table ? generation->table_size * 2 : FIRST_TABLE_SIZE;
    limn_cache_slot *table = SDL_calloc(size, sizeof *table);
    if (!table) {
        return false;
    }
    for (uint32_t i = 0; i < generation->table_size; i++) {
        if (generation->table[i].hash) {
            insert(table, size, generation->table[i]);
        }
    }
    SDL_free(generation->table);
    generation->table = table;
    generation->table_size = size;
    return true;
}

static bool grow_bytes(limn_generation *generation, size_t needed) {
    if (!LIMN_ARRAY_RESERVE(&generation->bytes, needed)) {
        return false;
    }
    limn_prefer_large_pages(generation->bytes.items, generation->bytes.capacity);
    return true;
}

// Room for an entry that this frame uses, in the young generation.
static limn_entry *allocate(limn_cache *cache, uint32_t hash, uint32_t size) {
    limn_generation *young = &cache->young;
    const size_t offset = young->bytes.count;
    if ((offset + size > young->bytes.capacity && !grow_bytes(young, offset + size)) ||
        (young->count * 3 >= young->table_size && !grow_table(young))) {
        return NULL;
    }
    insert(young->table, young->table_size, (limn_cache_slot){hash, (uint32_t)offset});
    young->count++;
    young->bytes.count += size;
    young->largest = SDL_max(young->largest, size);
    cache->used += size;
    return (void *)(young->bytes.items + offset);
}

static void swap_generations(limn_cache *cache) {
    limn_generation emptied = cache->old;
    if (emptied.count > 0) {
        SDL_memset(emptied.table, 0, emptied.table_size * sizeof *emptied.table);
    }
    emptied.bytes.count = emptied.count = emptied.largest = 0;
    cache->old = cache->young;
    cache->young = emptied;
}

static void *first_slot(const limn_generation *generation, uint32_t hash) {
    return (void *)((uintptr_t)generation->table + (hash & (generation->table_size - 1)) * sizeof(limn_cache_slot));
}

// A frame mostly repeats the last one's calls, and waiting for an entry to come from memory would be most of their
// cost.
// Inlined by force, since GCC drops a call that only prefetches.
LIMN_INLINE void prefetch_ahead(const limn_cache *cache) {
    if (cache->calls + LOOK_AHEAD < cache->hints.count) {
        const limn_cache_hint hint = cache->hints.items[cache->calls + LOOK_AHEAD];
        for (uintptr_t line = 0; line < HOT_LINES; line++) {
            LIMN_PREFETCH_WRITE((void *)(hint.entry + offsetof(limn_entry, style) + line * CACHE_LINE));
        }
        LIMN_PREFETCH_WRITE(first_slot(&cache->young, hint.hash));
        LIMN_PREFETCH_WRITE(first_slot(&cache->old, hint.hash));
    }
}

static limn_entry *note_use(limn_cache *cache, limn_entry *entry, uint32_t hash) {
    if (cache->calls < MAX_HINTS && LIMN_ARRAY_RESERVE(&cache->hints, cache->calls + 1)) {
        cache->hints.items[cache->calls++] = (limn_cache_hint){(uintptr_t)entry, hash};
    }
    entry->frame = cache->frame;
    return entry;
}

limn_entry *limn_find_entry(limn_cache *cache, limn_cache_key *key) {
    prefetch_ahead(cache);
    key->hash = hash_key(key);
    limn_entry *entry = find(&cache->young, key);
    if (LIMN_LIKELY(entry)) {
        cache->used += entry->frame == cache->frame ? 0 : entry->size;
    } else {
        const limn_entry *old = find(&cache->old, key);
        entry = old ? allocate(cache, key->hash, old->size) : NULL;
        if (!entry) {
            return NULL;
        }
        memcpy(entry, old, old->size);
    }
    return note_use(cache, entry, key->hash);
}

static void copy(void *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(to, from, size);
    }
}

limn_entry *limn_add_entry(limn_cache *cache, const limn_cache_key *key, const limn_layout *layout) {
    const uint64_t size = sizeof(limn_entry) + ((key->length + 3) & ~3U) +
                          (uint64_t)layout->glyphs.count * (sizeof(limn_glyph_quad) + sizeof(limn_glyph)) +
                          layout->rules.count * sizeof(limn_rect) + layout->cells.count * sizeof(limn_cell);
    if (size > 1 << 30) { // so that offsets fit
        SDL_OutOfMemory();
        return NULL;
    }
    if (cache->young.bytes.count - cache->young.largest > LIMIT) {
        swap_generations(cache);
    }
    limn_entry *entry = allocate(cache, key->hash, (uint32_t)size);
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
    return note_use(cache, entry, key->hash);
}

void limn_age_cache(limn_cache *cache) {
    if (cache->young.bytes.count > 2 * cache->used + SPARE) {
        swap_generations(cache);
    }
    cache->hints.count = cache->calls;
    cache->used = cache->calls = 0;
    cache->frame++;
}

void limn_clear_cache(limn_cache *cache) {
    SDL_free(cache->young.bytes.items);
    SDL_free(cache->young.table);
    SDL_free(cache->old.bytes.items);
    SDL_free(cache->old.table);
    SDL_free(cache->hints.items);
    *cache = (limn_cache){0};
}

size_t limn_cache_size(const limn_cache *cache) {
    return cache->young.bytes.capacity + cache->old.bytes.capacity + cache->hints.capacity * sizeof(limn_cache_hint) +
           (cache->young.table_size + cache->old.table_size) * sizeof(limn_cache_slot);
}
