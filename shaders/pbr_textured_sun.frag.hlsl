// A material with maps or vertex colours, under one directional light that casts no shadows.
#define LIMN_TIER 1
#define LIMN_LIGHTING LIMN_SUN
#include "pbr_core.hlsli"
