// Ordinary attributes and uniforms, with no expansion.
cbuffer Camera : register(b0, space1) {
    float4x4 limn_mvp;
};

struct Output {
    float4 color : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(float4 position : Pos, float4 color : COLOR0) {
    Output output;
    output.color = color;
    output.position = mul(limn_mvp, position);
    return output;
}
