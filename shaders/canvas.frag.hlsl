#define LIMN_TIER LIMN_HAS_ALL
#include "canvas_fragment.hlsli"
