// The vertex shader's view of src/canvas/records.h.
#include <limn/canvas_interface.hlsli>

#ifndef LIMN_FROM
#define LIMN_FROM LIMN_FROM_QUADS
#endif

// SDL changes a buffer's state for each compute slot that has it, so there a slot that is not read is not declared.
StructuredBuffer<uint4> items : register(t0, space0);
#if LIMN_IN_TILES && LIMN_FROM == LIMN_FROM_PARTICLES
#define rows items
#else
StructuredBuffer<uint4> rows : register(t1, space0);
#endif
#if LIMN_IN_TILES && LIMN_FROM != LIMN_FROM_STRIP
#define store items
#define strip_table items
#else
StructuredBuffer<uint4> store : register(t2, space0);
StructuredBuffer<uint> strip_table : register(t3, space0);
#endif

#if LIMN_IN_TILES
cbuffer canvas : register(b0, space2) {
#else
cbuffer canvas : register(b0, space1) {
#endif
    float2 view_offset;
    float view_scale, margin;
    float2 to_clip, viewport_corner;
    float4 outer_axes;
    float2 outer_origin;
    uint outer_flags, outer_unused;
    float4 outer_clip;
    uint first, count, per_instance, source;
    uint has_outer, snaps, triangles, shared_head;
    uint srgb_slots, unused;
    uint2 more_unused;
    float4 texel_sizes[4];

    float2 particle_radii, particle_rotations;
    float2 gravity;
    float drag, softness;
    float4 start_color, end_color;
    uint now, index_mask, particle_head;
    float streak;
    uint2 particle_source;
    float2 padding;
};

struct item {
    float2 position, size;
    uint color;
    uint head;
    float rotation; // or a corner's radius, or a segment's width
    uint flags;     // or a shape's row
    float2 pair;
    uint2 words;
};

struct affine {
    float2 x, y, origin;
};

struct state {
    affine transform;
    uint flags;
    float4 clip;
};

float2 turn(affine by, float2 v) {
    return by.x * v.x + by.y * v.y;
}

float2 move(affine by, float2 p) {
    return by.x * p.x + by.y * p.y + by.origin;
}

affine make_affine(float2 x, float2 y, float2 origin) {
    affine made = {x, y, origin};
    return made;
}

float4 premultiply(float4 color) {
    return float4(color.rgb * color.a, color.a);
}

float4 unpack_shorts(uint2 words) {
    return float4(words.x & 0xffff, words.x >> 16, words.y & 0xffff, words.y >> 16);
}

float2 texel_size(uint head) {
    uint slot = LIMN_HAS(LIMN_HAS_SLOTS) ? head >> LIMN_SLOT_SHIFT & LIMN_SLOT_MASK : 0;
    float4 two = texel_sizes[slot / 2];
    return slot % 2 == 0 ? two.xy : two.zw;
}

item load_item(uint row) {
    uint4 a = items[row], b = items[row + 1], c = items[row + 2];
    item loaded = {asfloat(a.xy), asfloat(a.zw), b.x, b.y, asfloat(b.z), b.w, asfloat(c.xy), c.zw};
    return loaded;
}

item load_disc(uint row) {
    uint4 a = items[row];
    item loaded = (item)0;
    loaded.position = asfloat(a.xy);
    loaded.size = asfloat(a.z);
    loaded.color = a.w;
    loaded.head = shared_head | LIMN_KIND_DISC;
    return loaded;
}

// It has the flag LIMN_LINE_LEADS unless the point is the last of its line, which starts no segment.
item load_segment(uint row) {
    uint4 a = items[row];
    bool starts = a.z & LIMN_POINT_STARTS, yields = a.z & LIMN_POINT_YIELDS;
    item loaded = (item)0;
    loaded.position = asfloat(a.xy);
    loaded.size = asfloat(items[row + uint(starts)].xy);
    loaded.pair = asfloat(items[row - uint(yields)].xy);
    loaded.rotation = asfloat(a.z & ~(LIMN_POINT_STARTS | LIMN_POINT_YIELDS));
    loaded.color = a.w;
    loaded.head = shared_head | LIMN_KIND_ROUND_LINE;
    loaded.flags = (starts ? LIMN_LINE_LEADS : 0) | (yields ? LIMN_LINE_YIELDS : 0);
    return loaded;
}

state outer_state() {
    state outer = {make_affine(outer_axes.xy, outer_axes.zw, outer_origin), outer_flags, outer_clip};
    return outer;
}

state load_state(uint head) {
    uint row = head >> LIMN_STATE_SHIFT;
    uint4 axes = rows[row], rest = rows[row + 1];
    state own = {make_affine(asfloat(axes.xy), asfloat(axes.zw), asfloat(rest.xy)), rest.z, asfloat(rows[row + 2])};
    if (has_outer == 0) {
        return own;
    }
    state both = outer_state();
    affine outer = both.transform;
    both.transform =
        make_affine(turn(outer, own.transform.x), turn(outer, own.transform.y), move(outer, own.transform.origin));
    both.flags |= own.flags;
    if (own.flags & LIMN_STATE_CLIPS) {
        float2 corner = move(outer, own.clip.xy), size = own.clip.zw - own.clip.xy;
        float2 across = outer.x * size.x, down = outer.y * size.y;
        both.clip = float4(max(both.clip.xy, corner + min(across, 0) + min(down, 0)),
                           min(both.clip.zw, corner + max(across, 0) + max(down, 0)));
    }
    return both;
}
