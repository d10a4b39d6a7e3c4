// A bench_polyline for each record: 101 points and a colour.
#include "floor.hlsli"

Shaded main(uint vertex : SV_VertexID) {
    const uint record = vertex / 4 / 100 * 812;
    const float4 ends = asfloat(records.Load4(record + vertex / 4 % 100 * 8));
    return capsule_vertex(vertex, ends.xy, ends.zw, 1.5, records.Load(record + 808));
}
