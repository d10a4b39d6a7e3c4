// A material with factors alone.
#define LIMN_TIER 0
#include "pbr_core.hlsli"
