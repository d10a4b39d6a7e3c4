#define LIMN_TIER LIMN_TIER_WIDGETS
#include "canvas_fragment.hlsli"
