#define LIMN_TIER LIMN_TIER_MESHES
#define LIMN_FROM LIMN_FROM_STRIP
#include "canvas_vertex.hlsli"
