// Appends each object in view to its batch's instances, and counts it in that batch's indirect draw.

RWStructuredBuffer<uint4> objects : register(u0, space1);   // five rows each
RWStructuredBuffer<uint> commands : register(u1, space1);   // five words each, and then the table
RWStructuredBuffer<uint> instances : register(u2, space1);

cbuffer Cull : register(b0, space2) {
    float4 planes[6];
    uint object_count, table;
    uint2 unused;
};

static const uint NONE = 0xFFFFFFFF;

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x >= object_count) {
        return;
    }
    const uint row = 5 * thread.x;
    const uint4 center = objects[row + 3];
    if (center.w == NONE) {
        return;
    }
    const float3x4 to_world = {asfloat(objects[row]), asfloat(objects[row + 1]), asfloat(objects[row + 2])};
    const float3 extent = asfloat(objects[row + 4].xyz);
    bool seen = true;
    [unroll] for (int i = 0; i < 6; i++) {
        const float4 plane = mul(planes[i].xyz, to_world);
        seen = seen && dot(plane.xyz, asfloat(center.xyz)) + plane.w + planes[i].w + dot(abs(plane.xyz), extent) >= 0;
    }
    if (!seen) {
        return;
    }
    const uint command = commands[table + center.w];
    if (command == NONE) {
        return;
    }
    uint earlier;
    InterlockedAdd(commands[5 * command + 1], 1, earlier);
    instances[commands[5 * command + 4] + earlier] = row;
}
