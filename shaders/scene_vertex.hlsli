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
    uint object : OBJECT; // the first row of its record
#if LIMN_TIER > 0
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float4 uv01 : FIRST_UVS;
    float4 uv23 : LAST_UVS;
#endif
#ifdef DEFORMED
    uint4 first_joints : FIRST_JOINTS; // four joints and then their weights, in 16 bits each
    uint4 last_joints : LAST_JOINTS;
    uint index : SV_VertexID;
#endif
};

StructuredBuffer<uint4> objects : register(t0, space0);

#ifdef DEFORMED
StructuredBuffer<float4> poses : register(t1, space0);
StructuredBuffer<uint4> morphs : register(t2, space0);

uint morph_word(uint word) {
    return morphs[word / 4][word % 4];
}

void morph(uint pose, inout Vertex vertex) {
    const uint end = morph_word(morph_table + vertex.index + 1);
    [loop] for (uint i = morph_word(morph_table + vertex.index); i < end; i++) {
        const uint4 entry = morphs[i];
        const uint target = entry.w / 8, attribute = entry.w % 8;
        const float3 delta = asfloat(entry.xyz) * poses[pose - 1 - target / 4][target % 4];
        vertex.position += attribute == 0 ? delta : 0;
        vertex.normal += attribute == 1 ? delta : 0;
#if LIMN_TIER > 0
        vertex.tangent.xyz += attribute == 2 ? delta : 0;
        vertex.color += attribute == 3 ? float4(delta, 0) : attribute == 4 ? float4(0, 0, 0, delta.x) : 0;
        vertex.uv01.xy += attribute == 5 ? delta.xy : 0;
        vertex.uv01.zw += attribute == 6 ? delta.xy : 0;
#endif
    }
}

// A joint with no weight may lie outside the skin, so it is not read.
void add_joints(uint pose, uint4 packed, inout float3x4 sum, inout float total) {
    [unroll] for (int i = 0; i < 4; i++) {
        const float weight = packed[2 + i / 2] >> i % 2 * 16 & 0xFFFF;
        [branch] if (weight > 0) {
            const uint row = pose + 3 * (packed[i / 2] >> i % 2 * 16 & 0xFFFF);
            sum += float3x4(poses[row], poses[row + 1], poses[row + 2]) * weight;
            total += weight;
        }
    }
}

float3x4 skin(uint pose, Vertex vertex) {
    float3x4 sum = 0;
    float total = 0;
    add_joints(pose, vertex.first_joints, sum, total);
    [branch] if ((layout_bits & HAS_MORE_JOINTS) != 0) {
        add_joints(pose, vertex.last_joints, sum, total);
    }
    return sum * (1 / total);
}
#endif

float3x4 object_matrix(uint row) {
    return float3x4(asfloat(objects[row]), asfloat(objects[row + 1]), asfloat(objects[row + 2]));
}

LimnVaryings main(Vertex vertex) {
    float3x4 to_world;
#ifdef DEFORMED
    const uint pose = objects[vertex.object + 4].w;
    [branch] if ((layout_bits & MORPHED) != 0) {
        morph(pose, vertex);
    }
    [branch] if ((layout_bits & SKINNED) != 0) {
        to_world = skin(pose, vertex);
    } else {
        to_world = object_matrix(vertex.object);
    }
#else
    to_world = object_matrix(vertex.object);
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
    output.uv01 = float4(uv_count > 0 ? vertex.uv01.xy : 0, uv_count > 1 ? vertex.uv01.zw : 0);
    output.uv23 = float4(uv_count > 2 ? vertex.uv23.xy : 0, uv_count > 3 ? vertex.uv23.zw : 0);
    output.scale = pow(abs(determinant), 1.0 / 3);
#endif
    return output;
}
