#define LIMN_TIER LIMN_TIER_LINES
#include "canvas_fragment.hlsli"
