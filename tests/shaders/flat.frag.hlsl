float4 main(nointerpolation float4 color : TEXCOORD0) : SV_Target {
    return color;
}
