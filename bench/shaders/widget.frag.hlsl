Texture2DArray image : register(t0, space2);
SamplerState image_sampler : register(s0, space2);

// `place` is a UV and zeros, or the pixel from the middle of a box with corners of radius 4, and half its size.
float4 main(float4 color : TEXCOORD0, float4 place : TEXCOORD1) : SV_Target0 {
    if (place.z == 0) {
        return color * image.SampleLevel(image_sampler, place.xyz, 0);
    }
    return float4(color.rgb, saturate(4.5 - length(max(abs(place.xy) - place.zw + 4, 0))));
}
