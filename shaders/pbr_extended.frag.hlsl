// A material with extensions.
#include "pbr_extended.hlsli"
