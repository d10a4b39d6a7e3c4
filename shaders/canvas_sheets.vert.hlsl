#define LIMN_TIER LIMN_TIER_SHEETS
#include "canvas_vertex.hlsli"
