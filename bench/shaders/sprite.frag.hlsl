Texture2DArray image : register(t0, space2);
SamplerState image_sampler : register(s0, space2);

// `place` is a UV and a layer.
float4 main(float4 color : TEXCOORD0, float4 place : TEXCOORD1) : SV_Target0 {
    return color * image.SampleLevel(image_sampler, place.xyz, 0);
}
