// An item as a fragment sees it, whichever of its fields the tier has. This is both HLSL and, by macros, GLSL.
struct limn_fragment {
    float2 at, also, a, b, uv;
    uint2 tint, end_tint, clip; // two premultiplied colours as halves, and two corners in pixels
    uint head, color;
    float4 shade, c, d;
};

// Whether the item is of a kind that needs `features`. This is a constant in a tier with no such kind, or no other.
bool limn_is(bool of_kind, uint features) {
    uint kinds = LIMN_HAS_SPRITES | LIMN_HAS_GLYPHS | LIMN_HAS_DISCS | LIMN_HAS_ROUND_LINES | LIMN_HAS_MESHES;
    return LIMN_HAS(features) && (of_kind || !LIMN_HAS((kinds | LIMN_HAS_REST) & ~features));
}

float4 limn_unpack_color(uint bytes) {
    return float4(bytes & 255u, bytes >> 8u & 255u, bytes >> 16u & 255u, bytes >> 24u) / 255.0;
}

float limn_cross(float2 a, float2 b) {
    return a.x * b.y - a.y * b.x;
}
