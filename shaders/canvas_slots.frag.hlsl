#define LIMN_TIER LIMN_TIER_SLOTS
#include "canvas_fragment.hlsli"
