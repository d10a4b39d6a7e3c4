// A record for each 8 by 8 sprite: x, y, an angle, and a colour whose alpha is the texture's layer.
#include "floor.hlsli"

Shaded main(uint vertex : SV_VertexID) {
    const uint4 record = records.Load4(vertex / 4 * 16);
    const float2 uv = quad_corner(vertex);
    const float2 pixel = asfloat(record.xy) + turn(8 * uv - 4, asfloat(record.z));
    const Shaded output = {unpack_color(record.w | 0xff000000), float4(uv, record.w >> 24, 0), to_clip(pixel)};
    return output;
}
