#define LIMN_TIER LIMN_TIER_OUTLINES
#include "canvas_fragment.hlsli"
