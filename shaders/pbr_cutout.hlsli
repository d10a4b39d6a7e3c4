// A masked material. It has a shader of its own because deciding coverage delays the depth test.
#define LIMN_TIER 1
#include <limn/material.hlsli>

float4 main(LimnVaryings input, bool front : SV_IsFrontFace, out uint coverage : SV_Coverage) : SV_Target0 {
    const LimnSurface surface = limn_surface(input, front);
    coverage = limn_coverage(input, surface);
    return limn_shade(surface);
}
