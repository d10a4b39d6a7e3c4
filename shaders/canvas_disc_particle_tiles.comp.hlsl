#define LIMN_TIER LIMN_TIER_DISCS
#define LIMN_FROM LIMN_FROM_PARTICLES
#include "canvas_tiles.hlsli"
