#define LIMN_TIER LIMN_TIER_DOTS
#define LIMN_FROM LIMN_FROM_PARTICLES
#include "canvas_vertex.hlsli"
