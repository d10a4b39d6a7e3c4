#include "text/lookups.h"

#include <limn/base.h>

// Past the end of its table it reads zeros.
typedef struct lookup {
    const uint8_t *table;
    unsigned size;
    uint32_t offset, type;
    bool extended; // its subtables point to the real ones
} lookup;

enum { SUBSTITUTE_LIGATURE = 4, MAX_LIGATURE_READS = 1 << 16 };

static uint32_t read_16(const lookup *k, uint32_t offset) {
    return offset < k->size && k->size - offset >= 2 ? (uint32_t)k->table[offset] << 8 | k->table[offset + 1] : 0;
}

// Follows an offset, which is `at` bytes into the record that it counts from.
static uint32_t follow(const lookup *k, uint32_t record, uint32_t at) {
    return record + read_16(k, record + at);
}

static lookup find_lookup(hb_blob_t *table, hb_tag_t tag, uint32_t index) {
    lookup k = {0};
    k.table = (const uint8_t *)hb_blob_get_data(table, &k.size);
    k.offset = follow(&k, follow(&k, 0, 8), 2 + 2 * index);
    k.extended = read_16(&k, k.offset) == (tag == HB_OT_TAG_GSUB ? 7 : 9);
    k.type = read_16(&k, k.extended ? follow(&k, k.offset, 6) + 2 : k.offset);
    return k;
}

// Substitutions of one glyph are types 1 to 3. Positioning of singles and pairs is 1 and 2, and of marks 4 to 6.
static bool has_context(const lookup *k, hb_tag_t tag) {
    return k->type == 0 || (tag == HB_OT_TAG_GSUB ? k->type > 3 : k->type == 3 || k->type > 6);
}

// Many fonts join every letter to accents by ligatures, which plain text cannot form. True if in doubt.
static bool has_ligature_of(const lookup *k, const hb_set_t *glyphs) {
    int32_t reads = MAX_LIGATURE_READS;
    for (uint32_t i = 0; i < read_16(k, k->offset + 4); i++) {
        uint32_t sets = follow(k, k->offset, 6 + 2 * i);
        sets += k->extended ? read_16(k, sets + 4) << 16 | read_16(k, sets + 6) : 0;
        for (uint32_t j = 0; j < read_16(k, sets + 4) && --reads > 0; j++) {
            const uint32_t set = follow(k, sets, 6 + 2 * j);
            for (uint32_t n = 0; n < read_16(k, set) && --reads > 0; n++) {
                const uint32_t ligature = follow(k, set, 2 + 2 * n), parts = read_16(k, ligature + 2);
                uint32_t part = 1; // the first is not listed
                while (part < parts && --reads > 0 && hb_set_has(glyphs, read_16(k, ligature + 2 + 2 * part))) {
                    part++;
                }
                reads = part >= parts ? 0 : reads;
            }
        }
    }
    return reads <= 0;
}

limn_reach limn_lookup_reach(hb_blob_t *table, hb_tag_t tag, uint32_t index, const hb_set_t *glyphs) {
    const lookup k = find_lookup(table, tag, index);
    if (!has_context(&k, tag)) {
        return LIMN_REACHES_PAIRS;
    }
    const bool ligatures = tag == HB_OT_TAG_GSUB && k.type == SUBSTITUTE_LIGATURE;
    return ligatures && !has_ligature_of(&k, glyphs) ? LIMN_REACHES_OTHERS : LIMN_REACHES_FURTHER;
}
