// Wide lines and sized points for your own immediate-mode programs. Declare two more inputs, which Limn fills in:
//
//     float3 pos : POS;
//     float3 other : LIMN_OTHER_POS;       // after LIMN_OTHER_, the name of your position
//     float4 expansion : LIMN_EXPANSION;
//
//     output.position = limn_expand(mul(limn_mvp, float4(pos, 1)), mul(limn_mvp, float4(other, 1)), expansion);
//
// Triangles pass through unchanged. For a point, expansion.xy is the corner, from -1 to 1.
#ifndef LIMN_EXPAND_HLSLI
#define LIMN_EXPAND_HLSLI

#define LIMN_EXPAND_2 float2
#define LIMN_EXPAND_4 float4
#include <limn/expand_shared.inc>

#endif
