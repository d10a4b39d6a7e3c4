#define LIMN_TIER LIMN_TIER_SQUARES
#include "canvas_fragment.hlsli"
