// What the floors' vertex shaders share. Each pulls its records from one buffer; bench/floors has their C twins.

ByteAddressBuffer records : register(t0, space0);

float4 to_clip(float2 pixel) {
    return float4(pixel * float2(2.0 / 1920, -2.0 / 1080) + float2(-1, 1), 0, 1);
}

float4 unpack_color(uint color) {
    return float4((color >> uint4(0, 8, 16, 24)) & 255) / 255;
}

// Quad n has the vertices 4n to 4n + 3, in rows.
float2 quad_corner(uint vertex) {
    return float2(vertex & 1, (vertex >> 1) & 1);
}

float2 turn(float2 p, float angle) {
    return cos(angle) * p + sin(angle) * float2(-p.y, p.x);
}

// For color.frag.
struct Flat {
    float4 color : TEXCOORD0;
    float4 position : SV_Position;
};

Flat flat_vertex(float2 pixel, uint color) {
    const Flat output = {unpack_color(color), to_clip(pixel)};
    return output;
}

// For capsule.frag, sprite.frag and widget.frag, which say what `place` means.
struct Shaded {
    float4 color : TEXCOORD0;
    float4 place : TEXCOORD1;
    float4 position : SV_Position;
};

Shaded capsule_vertex(uint vertex, float2 from, float2 to, float radius, uint color) {
    const float half_length = 0.5 * distance(from, to);
    const float2 along = half_length > 0 ? (to - from) / (2 * half_length) : float2(1, 0);
    const float2 local = (2 * quad_corner(vertex) - 1) * (float2(half_length, 0) + radius + 0.5);
    const float2 pixel = 0.5 * (from + to) + local.x * along + local.y * float2(-along.y, along.x);
    const Shaded output = {unpack_color(color), float4(local, half_length, radius), to_clip(pixel)};
    return output;
}
