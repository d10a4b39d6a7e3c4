// The canvas's vertex shader.
#include "canvas_items.hlsli"

limn_interface main(uint vertex_id : SV_VertexID, uint instance_id : SV_InstanceID) {
    uint quad = instance_id * per_instance + vertex_id / 4, index = is_from(LIMN_FROM_STRIP) ? vertex_id : vertex_id % 4;
    if (is_from(LIMN_FROM_PARTICLES) && triangles) {
        quad = vertex_id / 3;
        index = vertex_id % 3;
    }
    bool spare = quad >= count && !is_from(LIMN_FROM_STRIP); // the last instance may have a few quads too many
    vertex v = make_vertex(min(quad, count - 1), index);

    limn_interface output;
#define VARYING(interpolation, type, name, number) output.name = v.fragment.name;
#include <limn/canvas_varyings.hlsli>
#undef VARYING
    output.position = float4((spare ? 0 : v.position) * to_clip + float2(-1, 1), 0, 1);
    return output;
}
