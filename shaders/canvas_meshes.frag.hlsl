#define LIMN_TIER LIMN_TIER_MESHES
#include "canvas_fragment.hlsli"
