// A material with extensions, under an environment and no lights.
#define LIMN_LIGHTING LIMN_ENVIRONMENT
#include "pbr_extended.hlsli"
