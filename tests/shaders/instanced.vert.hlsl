// A corner for each vertex, a place for each instance, and a colour from a storage buffer.
StructuredBuffer<float4> palette : register(t0, space0);

struct Output {
    float4 color : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(float2 corner : CORNER, float2 place : PLACE, uint shade : SHADE) {
    Output output;
    output.color = palette[shade];
    output.position = float4(corner + place, 0, 1);
    return output;
}
