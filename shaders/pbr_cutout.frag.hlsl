// A masked material. It has a shader of its own because discarding delays the depth test.
#define LIMN_TIER 1
#define LIMN_CUTOUT
#include "pbr_core.hlsli"
