// Any text as a manifest. One that is accepted can be embedded, and comes back the same from being written.
#include "shader/manifest.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_arena arena = {0};
    const char *json = limn_clean_text(&arena, (const char *)data, size);
    limn_manifest manifest, again;
    if (json && limn_parse_manifest(&arena, json, &manifest)) {
        if (manifest.embedding.header) {
            limn_write_header(&arena, &manifest);
            limn_write_source(&arena, &manifest);
        }
        const char *written = limn_write_manifest(&arena, &manifest);
        if (!limn_parse_manifest(&arena, written, &again) ||
            strcmp(written, limn_write_manifest(&arena, &again)) != 0) {
            abort();
        }
    }
    limn_arena_free(&arena);
    return 0;
}
