// A morphed or skinned mesh with all its attributes.
#define LIMN_TIER 1
#define DEFORMED
#include "scene_vertex.hlsli"
