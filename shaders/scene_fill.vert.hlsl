// One triangle that covers the viewport, at the far plane.

struct Output {
    float2 uv : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(uint vertex : SV_VertexID) {
    Output output;
    output.uv = float2(vertex & 2, (vertex & 1) * 2);
    output.position = float4(output.uv * float2(2, -2) + float2(-1, 1), 1, 1);
    return output;
}
