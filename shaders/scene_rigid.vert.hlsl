// A mesh with all its attributes.
#define LIMN_TIER 1
#include "scene_vertex.hlsli"
