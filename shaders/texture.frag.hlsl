// A texture as it is.

Texture2D image : register(t0, space2);
SamplerState image_sampler : register(s0, space2);

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    return image.Sample(image_sampler, uv);
}
