// How a particle with a hard edge fits into three varying numbers. An H100 draws tiny triangles a quarter slower with
// four. Its pipeline has the blend mode, so no particle adds by itself.
//
// The colour is four bytes with straight alpha. `at` is in units of a.x, which is not passed: it was in pixels, along
// axes at right angles, so the fragment finds that unit from how fast it changes.

void limn_pack_item(inout limn_fragment item, float4 color) {
    uint4 bytes = uint4(255 * saturate(float4(color.rgb / max(color.a, 1e-30), color.a)) + 0.5);
    item.color = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    item.at /= max(item.a.x, 1);
}

void limn_unpack_item(inout limn_fragment item) {
    float2 slope = float2(ddx(item.at.y), ddy(item.at.y));
    item.a.x = rsqrt(max(dot(slope, slope), 1e-16));
    item.at *= item.a.x;
}
