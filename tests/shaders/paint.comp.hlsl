// Writes a texture and a buffer from a sampled texture, a buffer and a uniform.
Texture2D image : register(t0, space0);
SamplerState image_sampler : register(s0, space0);
StructuredBuffer<uint> numbers : register(t1, space0);
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> painted : register(u0, space1);
RWStructuredBuffer<uint> products : register(u1, space1);

cbuffer Factor : register(b0, space2) {
    uint factor;
};

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    painted[id.xy] = image.SampleLevel(image_sampler, 0.5, 0).bgra;
    products[id.x] = numbers[id.x] * factor;
}
