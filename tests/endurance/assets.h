// Small files, made in memory.
#ifndef LIMN_TEST_ASSETS_H
#define LIMN_TEST_ASSETS_H

#include <stddef.h>
#include <stdint.h>

typedef struct test_assets {
    uint8_t png[256];
    // A textured triangle with a skin, a morph target, two animations, a variant, a camera and a light, beside a rigid
    // one. Its nodes are named "body", "hip", "knee" and "prop".
    uint8_t glb[4096];
    size_t png_size, glb_size;
} test_assets;

// Makes them at the first call.
const test_assets *test_get_assets(void);

#endif
