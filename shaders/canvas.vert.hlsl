#define LIMN_TIER LIMN_HAS_ALL
#define LIMN_FROM LIMN_FROM_ANY
#include "canvas_vertex.hlsli"
