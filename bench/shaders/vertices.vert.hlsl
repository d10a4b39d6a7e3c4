// A record for each vertex: x, y and a colour.
#include "floor.hlsli"

Flat main(uint vertex : SV_VertexID) {
    const uint3 record = records.Load3(vertex * 12);
    return flat_vertex(asfloat(record.xy), record.z);
}
