// Passes an attribute on as floats, as the shader got it.
struct Output {
    float4 value : TEXCOORD0;
    float4 position : SV_Position;
};

Output main(float2 position : POS, VALUE value : GIVEN) {
    Output output;
    output.value = float4(value);
    output.position = float4(position, 0, 1);
    return output;
}
