#define LIMN_TIER LIMN_TIER_GLYPHS
#include "canvas_fragment.hlsli"
