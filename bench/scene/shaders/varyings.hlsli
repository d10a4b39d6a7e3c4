// The material rides in the varyings, so that one push serves both stages.
struct Varyings {
    float3 to_eye : TEXCOORD0;
    float3 normal : TEXCOORD1;
    nointerpolation float4 color_and_roughness : TEXCOORD2;
    float4 position : SV_Position;
};
