// `place` is the pixel from the capsule's middle, half its length and its radius.
float4 main(float4 color : TEXCOORD0, float4 place : TEXCOORD1) : SV_Target0 {
    const float away = length(float2(max(abs(place.x) - place.z, 0), place.y));
    return float4(color.rgb, saturate(place.w + 0.5 - away));
}
