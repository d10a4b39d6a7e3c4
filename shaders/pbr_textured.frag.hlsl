// A material with maps or vertex colours.
#define LIMN_TIER 1
#include "pbr_core.hlsli"
