// A rectangle with no vertex buffer: draw four vertices as a triangle strip.

cbuffer Quad : register(b0, space1) {
    float4 target; // left, top, right and bottom in clip space
    float4 source; // the same in texture coordinates
};

struct Output {
    float2 uv : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(uint vertex : SV_VertexID) {
    // Down the left side, then down the right, which winds counter-clockwise.
    const bool right = (vertex & 2) != 0;
    const bool bottom = (vertex & 1) != 0;
    Output output;
    output.uv = float2(right ? source.z : source.x, bottom ? source.w : source.y);
    output.position = float4(right ? target.z : target.x, bottom ? target.w : target.y, 0, 1);
    return output;
}
