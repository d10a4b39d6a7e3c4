// A record for each glyph, icon or box: where it goes, where it is in the atlas, its size, its colour and its clip.
#include "floor.hlsli"

int2 unpack_pair(uint pair) {
    return asint(pair << uint2(16, 0)) >> 16;
}

// The clip is how many pixels to cut from the top, the right and the bottom.
Shaded main(uint vertex : SV_VertexID) {
    const uint4 record = records.Load4(vertex / 4 * 16);
    const float2 size = (record.z >> uint2(0, 8)) & 255;
    const float3 cut = (record.z >> uint3(16, 21, 27)) & uint3(31, 63, 31);
    const float2 first = float2(0, cut.x);
    const float2 local = lerp(first, max(first, size - cut.yz), quad_corner(vertex));
    const float2 source = unpack_pair(record.y);
    const float4 place = source.x < 0 ? float4(local - size / 2, size / 2) : float4((source + local) / 512, 0, 0);
    const Shaded output = {unpack_color(record.w), place, to_clip(unpack_pair(record.x) + local)};
    return output;
}
