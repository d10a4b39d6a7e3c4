// A record for each circle of radius 4: x, y and a colour.
#include "floor.hlsli"

Shaded main(uint vertex : SV_VertexID) {
    const uint3 record = records.Load3(vertex / 4 * 12);
    return capsule_vertex(vertex, asfloat(record.xy), asfloat(record.xy), 4, record.z);
}
