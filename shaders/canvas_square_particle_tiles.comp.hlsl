#define LIMN_TIER LIMN_TIER_SQUARES
#define LIMN_FROM LIMN_FROM_PARTICLES
#include "canvas_tiles.hlsli"
