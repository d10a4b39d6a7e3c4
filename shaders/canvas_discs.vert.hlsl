#define LIMN_TIER LIMN_TIER_DISCS
#include "canvas_vertex.hlsli"
