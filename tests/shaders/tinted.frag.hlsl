cbuffer Tint : register(b0, space3) {
    float3 tint;
    float gain;
    int swap;
};

float4 main(float4 color : TEXCOORD0) : SV_Target {
    const float3 tinted = color.rgb * tint * gain;
    return float4(swap != 0 ? tinted.bgr : tinted, 1);
}
