// How the packed tiers fit an item into three varying numbers, or a round line into seven. NVIDIA's GPUs set up small
// triangles a quarter slower with one more.
//
// The colour is four bytes with straight alpha. Lengths are in units of a.x, which is not passed: `at` is in pixels
// along axes at right angles, so the fragment finds that unit from how fast at.y changes. A line adds if b.x is negative.

void limn_pack_item(inout limn_fragment item, float4 color, bool adds) {
    uint4 bytes = uint4(255 * saturate(float4(color.rgb / max(color.a, 1e-30), color.a)) + 0.5);
    item.color = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    float unit = max(item.a.x, 1);
    item.at /= unit;
    item.also /= unit;
    item.b /= unit;
    item.b.x = adds ? -1 - item.b.x : item.b.x;
}

void limn_unpack_item(inout limn_fragment item) {
    bool adds = item.b.x < 0;
    float4 color = limn_unpack_color(item.color);
    item.shade = float4(color.rgb, adds ? 0 : 1) * color.a;
    float2 slope = float2(ddx(item.at.y), ddy(item.at.y));
    float unit = rsqrt(max(dot(slope, slope), 1e-16));
    item.a.x = unit;
    item.at *= unit;
    item.also *= unit;
    item.b = float2(adds ? -1 - item.b.x : item.b.x, item.b.y) * unit;
}
