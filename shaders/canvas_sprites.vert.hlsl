#define LIMN_TIER LIMN_TIER_SPRITES
#include "canvas_vertex.hlsli"
