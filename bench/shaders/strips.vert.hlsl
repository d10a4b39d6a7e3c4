// A bench_strip for each record. Four in a row are 21 quads: 7 and 8 for the lines, then 3 for each of the others.
#include "floor.hlsli"

static const uint record_size = 72;

float2 strip_point(uint record, uint index) {
    return asfloat(records.Load2(record + 8 + index % 8 * 8));
}

Flat main(uint vertex : SV_VertexID) {
    const uint group = vertex / 4 / 21, quad = vertex / 4 % 21, corner = vertex & 3;
    const uint kind = uint(quad >= 7) + uint(quad >= 15) + uint(quad >= 18);
    const uint step = quad - uint4(0, 7, 15, 18)[kind];
    const uint record = (group * 4 + kind) * record_size;
    const uint color = records.Load(record + 4);
    if (kind >= 2) {
        const uint in_fan = corner == 1 ? 0 : 2 * step + max(corner, 1);
        return flat_vertex(strip_point(record, kind == 2 ? 2 * step + corner : in_fan), color);
    }
    const float2 from = strip_point(record, step), to = strip_point(record, step + 1);
    const float2 across = abs(to.x - from.x) < abs(to.y - from.y) ? float2(1, 0) : float2(0, 1);
    return flat_vertex((corner < 2 ? from : to) + across * (quad_corner(vertex).x - 0.5), color);
}
