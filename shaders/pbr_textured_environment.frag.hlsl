// A material with maps or vertex colours, under an environment and no lights.
#define LIMN_TIER 1
#define LIMN_LIGHTING LIMN_ENVIRONMENT
#include "pbr_core.hlsli"
