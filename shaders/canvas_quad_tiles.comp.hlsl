#define LIMN_TIER LIMN_TIER_TILED_QUADS
#define LIMN_FROM LIMN_FROM_QUADS
#include "canvas_tiles.hlsli"
