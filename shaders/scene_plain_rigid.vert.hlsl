// A mesh's positions and normals.
#define LIMN_TIER 0
#include "scene_vertex.hlsli"
