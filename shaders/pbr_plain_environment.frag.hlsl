// A material with factors alone, under an environment and no lights.
#define LIMN_TIER 0
#define LIMN_LIGHTING LIMN_ENVIRONMENT
#include "pbr_core.hlsli"
