// A record for each square: x, y, a radius and a colour.
#include "floor.hlsli"

Flat main(uint vertex : SV_VertexID) {
    const uint4 record = records.Load4(vertex / 4 * 16);
    return flat_vertex(asfloat(record.xy) + (2 * quad_corner(vertex) - 1) * asfloat(record.z), record.w);
}
