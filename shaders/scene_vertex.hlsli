// Places a mesh's vertices. With DEFORMED it morphs and skins them first.
#include <limn/scene/varyings.hlsli>

cbuffer Eye : register(b0, space1) {
    float4x4 to_clip;
    float4 origin;
};

#if LIMN_TIER > 0 || defined(DEFORMED)
cbuffer Geometry : register(b1, space1) {
    uint layout_bits;
    uint morph_table;
    uint2 unused;
};
#endif

static const uint UV_COUNT = 7, HAS_TANGENT = 8, HAS_COLOR = 16, HAS_MORE_JOINTS = 64, SKINNED = 128, MORPHED = 256;

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 row0 : ROW0;
    float4 row1 : ROW1;
    float4 row2 : ROW2;
#if LIMN_TIER > 0
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float2 uv0 : UV0;
    float2 uv1 : UV1;
    float2 uv2 : UV2;
    float2 uv3 : UV3;
#endif
#ifdef DEFORMED
    uint4 joints0 : JOINTS0;
    float4 weights0 : WEIGHTS0;
    uint4 joints1 : JOINTS1;
    float4 weights1 : WEIGHTS1;
    uint pose : POSE;
    uint index : SV_VertexID;
#endif
};

#ifdef DEFORMED
StructuredBuffer<float4> poses : register(t0, space0);
StructuredBuffer<uint4> morphs : register(t1, space0);

uint morph_word(uint word) {
    return morphs[word / 4][word % 4];
}

void morph(inout Vertex vertex) {
    const uint end = morph_word(morph_table + vertex.index + 1);
    [loop] for (uint i = morph_word(morph_table + vertex.index); i < end; i++) {
        const uint4 entry = morphs[i];
        const uint target = entry.w / 8, attribute = entry.w % 8;
        const float3 delta = asfloat(entry.xyz) * poses[vertex.pose - 1 - target / 4][target % 4];
        vertex.position += attribute == 0 ? delta : 0;
        vertex.normal += attribute == 1 ? delta : 0;
#if LIMN_TIER > 0
        vertex.tangent.xyz += attribute == 2 ? delta : 0;
        vertex.color += attribute == 3 ? float4(delta, 0) : attribute == 4 ? float4(0, 0, 0, delta.x) : 0;
        vertex.uv0 += attribute == 5 ? delta.xy : 0;
        vertex.uv1 += attribute == 6 ? delta.xy : 0;
#endif
    }
}

// A joint with no weight may lie outside the skin, so it is not read.
void add_joints(uint pose, uint4 joints, float4 weights, inout float3x4 sum) {
    [unroll] for (int i = 0; i < 4; i++) {
        [branch] if (weights[i] > 0) {
            const uint row = pose + 3 * joints[i];
            sum += float3x4(poses[row], poses[row + 1], poses[row + 2]) * weights[i];
        }
    }
}

float3x4 skin(Vertex vertex) {
    float3x4 sum = 0;
    float total = dot(vertex.weights0, 1);
    add_joints(vertex.pose, vertex.joints0, vertex.weights0, sum);
    [branch] if ((layout_bits & HAS_MORE_JOINTS) != 0) {
        total += dot(vertex.weights1, 1);
        add_joints(vertex.pose, vertex.joints1, vertex.weights1, sum);
    }
    return sum * (1 / total);
}
#endif

LimnVaryings main(Vertex vertex) {
    float3x4 to_world = float3x4(vertex.row0, vertex.row1, vertex.row2);
#ifdef DEFORMED
    [branch] if ((layout_bits & MORPHED) != 0) {
        morph(vertex);
    }
    [branch] if ((layout_bits & SKINNED) != 0) {
        to_world = skin(vertex);
    }
#endif
    const float3x3 linear_part = (float3x3)to_world;
    const float3x3 cofactors = {cross(linear_part[1], linear_part[2]), cross(linear_part[2], linear_part[0]),
                                cross(linear_part[0], linear_part[1])};
    const float determinant = dot(linear_part[0], cofactors[0]);
    const float handedness = determinant < 0 ? -1 : 1;

    LimnVaryings output;
    output.from_eye = mul(linear_part, vertex.position) + (to_world._m03_m13_m23 - origin.xyz);
    output.normal = limn_unit(mul(cofactors, vertex.normal)) * handedness;
    output.position = mul(to_clip, float4(output.from_eye, 1));
#if LIMN_TIER > 0
    const uint uv_count = layout_bits & UV_COUNT;
    const float4 tangent = float4(limn_unit(mul(linear_part, vertex.tangent.xyz)), vertex.tangent.w * handedness);
    output.tangent = (layout_bits & HAS_TANGENT) != 0 ? tangent : 0;
    output.color = (layout_bits & HAS_COLOR) != 0 ? saturate(vertex.color) : 1;
    output.uv01 = float4(uv_count > 0 ? vertex.uv0 : 0, uv_count > 1 ? vertex.uv1 : 0);
    output.uv23 = float4(uv_count > 2 ? vertex.uv2 : 0, uv_count > 3 ? vertex.uv3 : 0);
    output.scale = pow(abs(determinant), 1.0 / 3);
#endif
    return output;
}
