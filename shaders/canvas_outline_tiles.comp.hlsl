#define LIMN_TIER LIMN_TIER_OUTLINES
#define LIMN_FROM LIMN_FROM_STRIP
#include "canvas_tiles.hlsli"
