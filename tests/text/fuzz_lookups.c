// A libFuzzer target for the one part of a font that Limn reads itself.
#include "text/lookups.h"

#include <stddef.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hb_blob_t *table = hb_blob_create((const char *)data, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_set_t *glyphs = hb_set_create();
    hb_set_add_range(glyphs, 1, 300);
    for (uint32_t index = 0; index < 4; index++) {
        limn_lookup_reach(table, index % 2 ? HB_OT_TAG_GPOS : HB_OT_TAG_GSUB, index / 2, glyphs);
    }
    hb_set_destroy(glyphs);
    hb_blob_destroy(table);
    return 0;
}
