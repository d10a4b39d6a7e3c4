// A masked material.
#include "pbr_cutout.hlsli"
