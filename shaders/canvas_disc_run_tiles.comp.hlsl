#define LIMN_TIER LIMN_TIER_DISCS
#define LIMN_FROM LIMN_FROM_DISCS
#include "canvas_tiles.hlsli"
