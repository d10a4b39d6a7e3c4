// A morphed or skinned mesh's positions and normals.
#define LIMN_TIER 0
#define DEFORMED
#include "scene_vertex.hlsli"
