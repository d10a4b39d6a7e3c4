// The fragment shader of materials that use no extension of their shading.
#include <limn/material.hlsli>

float4 main(LimnVaryings input, bool front : SV_IsFrontFace) : SV_Target0 {
    return limn_shade(limn_surface(input, front));
}
