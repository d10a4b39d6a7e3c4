// Lays a scene that was drawn in linear light over the pass.
#include <limn/scene/view.hlsli>

Texture2D scene : register(t0, space2);
SamplerState scene_sampler : register(s0, space2);

float4 main(float4 position : SV_Position) : SV_Target0 {
    const float4 light = scene.Load(int3(position.xy, 0));
    return limn_output(light.rgb / max(light.a, 1e-6), saturate(light.a));
}
