// The sample's textures.
#ifndef LIMN_SAMPLE_PAINT_H
#define LIMN_SAMPLE_PAINT_H

#include "sample/glb.h"

typedef enum pattern {
    PATTERN_GLOBE, // gilded land on an enamel sea
    PATTERN_SCALE, // a twelfth of an engraved dial
    PATTERN_AGATE, // bands of polished stone
    PATTERN_COUNT,
} pattern;

// The members of a material that shows a pattern.
typedef struct painted {
    char json[256];
} painted;

void add_patterns(glb *file, painted materials[PATTERN_COUNT]);

#endif
