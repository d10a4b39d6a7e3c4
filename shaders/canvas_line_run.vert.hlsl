#define LIMN_TIER LIMN_TIER_LINES
#define LIMN_FROM LIMN_FROM_POINTS
#include "canvas_vertex.hlsli"
