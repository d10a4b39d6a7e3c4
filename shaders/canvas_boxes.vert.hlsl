#define LIMN_TIER LIMN_TIER_BOXES
#include "canvas_vertex.hlsli"
