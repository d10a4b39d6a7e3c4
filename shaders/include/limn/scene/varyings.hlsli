// What a scene's vertex shaders hand to its fragment shaders.
#ifndef LIMN_SCENE_VARYINGS_HLSLI
#define LIMN_SCENE_VARYINGS_HLSLI

// 0 has no maps, 1 has glTF's five, and 2 has the extensions.
#ifndef LIMN_TIER
#define LIMN_TIER 1
#define LIMN_USER_MATERIAL
#endif

struct LimnVaryings {
    float3 from_eye : TEXCOORD0; // the position in the world, less the eye's
    float3 normal : TEXCOORD1;   // zero if the mesh has none
#if LIMN_TIER > 0
    float4 tangent : TEXCOORD2; // likewise
    float4 color : TEXCOORD3;
    float4 uv01 : TEXCOORD4;
    float4 uv23 : TEXCOORD5;
    float scale : TEXCOORD6; // from the mesh's units to metres
#endif
    float4 position : SV_Position;
};

// Zero stays zero.
float3 limn_unit(float3 v) {
    return v * rsqrt(max(dot(v, v), 1e-37));
}

#endif
