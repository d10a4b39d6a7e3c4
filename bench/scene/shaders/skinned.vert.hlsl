#define MATRICES 19
#include "place.hlsli"

Varyings main(float3 position : POSITION, float3 normal : NORMAL, uint4 joints : JOINTS, float4 weights : WEIGHTS) {
    return place(matrix_at(joints.x) * weights.x + matrix_at(joints.y) * weights.y + matrix_at(joints.z) * weights.z +
                     matrix_at(joints.w) * weights.w,
                 position, normal);
}
