// Appends each object in view to its batch's instances, and counts it in that batch's indirect draw.

RWStructuredBuffer<uint4> objects : register(u0, space1);   // five rows each
RWStructuredBuffer<uint> commands : register(u1, space1);   // five words each, and then the table
RWStructuredBuffer<uint4> instances : register(u2, space1); // four rows each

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
    const uint4 center = objects[row + 3], extent = objects[row + 4];
    bool seen = center.w != NONE;
    [unroll] for (int i = 0; i < 6; i++) {
        const float3 normal = planes[i].xyz;
        seen = seen && dot(normal, asfloat(center.xyz)) + planes[i].w + dot(abs(normal), asfloat(extent.xyz)) >= 0;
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
    const uint to = 4 * (commands[5 * command + 4] + earlier);
    instances[to] = objects[row];
    instances[to + 1] = objects[row + 1];
    instances[to + 2] = objects[row + 2];
    instances[to + 3] = extent.w;
}
