#define LIMN_TIER LIMN_TIER_BOXES
#include "canvas_fragment.hlsli"
