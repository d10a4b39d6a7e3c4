#define LIMN_TIER LIMN_TIER_MIXED
#include "canvas_fragment.hlsli"
