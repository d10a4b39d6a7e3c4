// A count of edges, the edges of all 16 outlines (two points and the outline's number), then a record for each model.
#include "floor.hlsli"

Shaded main(uint vertex : SV_VertexID) {
    const uint edges = records.Load(0);
    const uint edge = 4 + vertex / 4 % edges * 20;
    const uint model = vertex / 4 / edges * 16 + records.Load(edge + 16);
    const float4 ends = asfloat(records.Load4(edge));
    const uint4 record = records.Load4(4 + edges * 20 + model * 16);
    const float2 centre = asfloat(record.xy);
    const float angle = asfloat(record.z);
    return capsule_vertex(vertex, centre + turn(ends.xy, angle), centre + turn(ends.zw, angle), 0.5, record.w);
}
