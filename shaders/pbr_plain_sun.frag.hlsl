// A material with factors alone, under one directional light that casts no shadows.
#define LIMN_TIER 0
#define LIMN_LIGHTING LIMN_SUN
#include "pbr_core.hlsli"
