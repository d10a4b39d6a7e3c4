#define LIMN_TIER LIMN_TIER_DOTS
#include "canvas_fragment.hlsli"
