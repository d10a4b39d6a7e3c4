#include <limn/expand.hlsli>

cbuffer Camera : register(b0, space1) {
    float4x4 limn_mvp;
};

struct Output {
    float4 color : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(float4 position : POS, float4 color : COLOR, float4 other : LIMN_OTHER_POS, float4 expansion : LIMN_EXPANSION) {
    Output output;
    output.color = color;
    output.position = limn_expand(mul(limn_mvp, position), mul(limn_mvp, other), expansion);
    return output;
}
