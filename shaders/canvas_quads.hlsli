// Each kind of item, made into one vertex of its quad. canvas_paint.hlsli says what the varyings mean.
#include "canvas_records.hlsli"

struct vertex {
    float2 position;  // in the viewport's pixels
    float2 low, high; // bounds of the whole quad; none, if it is not to be drawn
    float4 color;
    limn_fragment fragment;
};

// Just over a half, so that sums that should end in one all round the same way.
float2 snap(float2 p) {
    return floor(p + 0.51);
}

float2 to_pixels(float2 p) {
    return p * view_scale + view_offset;
}

// From the item's own axes to the viewport's pixels.
affine place(affine world, float2 position, float rotation, bool snapped) {
    float2 x = world.x * view_scale, y = world.y * view_scale, origin = move(world, position);
    float2 d = rotation == 0 ? float2(1, 0) : float2(cos(rotation), sin(rotation));
    return make_affine(x * d.x + y * d.y, y * d.x - x * d.y, to_pixels(snapped ? snap(origin) : origin));
}

float scale_of(affine by) {
    return sqrt(abs(limn_cross(by.x, by.y)));
}

// Pixels to a unit along each axis, measured square to the other one.
float2 widths_of(affine by) {
    return abs(limn_cross(by.x, by.y)) * rsqrt(max(float2(dot(by.y, by.y), dot(by.x, by.x)), 1e-36));
}

// Covers from `low` to `high` of the placed axes, and returns this vertex's point in them.
float2 cover(inout vertex v, affine placed, float2 low, float2 high, float2 corner) {
    float2 start = move(placed, low), across = placed.x * (high.x - low.x), down = placed.y * (high.y - low.y);
    float2 p = low * (1 - corner) + high * corner;
    v.position = move(placed, p);
    v.low = start + min(across, 0) + min(down, 0);
    v.high = start + max(across, 0) + max(down, 0);
    v.fragment.uv = corner;
    return p;
}

// A small distance field is quicker on one triangle that holds its quad than on the quad's two, whose shared edge has
// the target's tiles blended twice over. This moves a corner to that triangle, and the fourth onto the second.
float2 spread_corner(float2 corner, float2 pixels, bool disc) {
    bool small = !LIMN_HAS(LIMN_HAS_CLIPS) && pixels.x * pixels.y <= (disc ? 128 : 64);
    if (LIMN_IN_TILES != 0 || (!small && triangles == 0)) {
        return corner;
    }
    if (disc) {
        return corner.x != 0 ? float2(1.3661, 0) : corner.y != 0 ? float2(0.5, 1.5) : float2(-0.3661, 0);
    }
    return corner.x != 0 ? float2(2, 0) : 2 * corner;
}

// An upright rectangle snaps by both its corners, so that tiles still meet under any zoom.
void snap_upright(inout item it, inout affine world, inout float2 origin) {
    if (it.rotation != 0 || world.x.y != 0 || world.y.x != 0) {
        world.origin += snap(move(world, it.position)) - move(world, it.position);
        return;
    }
    float2 start = snap(move(world, it.position - origin * it.size));
    float2 span = snap(move(world, it.position + (1 - origin) * it.size)) - start;
    float2 scale = span / max(it.size, 1e-20);
    world = make_affine(float2(scale.x, 0), float2(0, scale.y), start);
    it.position = origin = 0;
}

void sprite_vertex(inout vertex v, item it, affine world, float2 corner) {
    float2 origin = it.pair;
    if (snaps && !(it.flags & LIMN_SPRITE_UNSNAPPED)) {
        snap_upright(it, world, origin);
    }
    cover(v, place(world, it.position, it.rotation, false), -origin * it.size, (1 - origin) * it.size, corner);
    float2 at = abs(corner - float2(it.flags & LIMN_SPRITE_FLIP_X, (it.flags & LIMN_SPRITE_FLIP_Y) >> 1));
    v.fragment.at = at;
    v.fragment.b = 1;
    if (LIMN_HAS(LIMN_HAS_SHEETS) && it.words.y != 0) {
        float4 part = unpack_shorts(it.words);
        float2 texel = texel_size(it.head);
        v.fragment.at = (part.xy + at * part.zw) * texel;
        v.fragment.a = (part.xy + 0.5) * texel;
        v.fragment.b = (part.xy + part.zw - 0.5) * texel;
    }
}

void glyph_vertex(inout vertex v, item it, affine world, float2 corner) {
    affine placed = place(world, it.position, 0, snaps);
    placed.x *= it.size.x;
    placed.y *= it.size.x;
    bool exact = dot(abs(float4(placed.x, placed.y) - float4(1, 0, 0, 1)), 1) < 1e-3;
    if (exact) {
        placed = make_affine(float2(1, 0), float2(0, 1), snap(placed.origin));
    }
    // Unless texels fall on pixels, the filter spreads a glyph half a texel into the clear ones around it.
    float spread = exact && all(it.pair == floor(it.pair)) ? 0 : 0.5;
    float4 part = unpack_shorts(it.words);
    float2 p = cover(v, placed, it.pair - spread, it.pair + part.zw + spread, corner);
    v.fragment.at = (part.xy + (p - it.pair)) * texel_size(it.head);
    v.fragment.b = 1;
}

// A box about the placed origin. One less than a pixel wide is drawn a pixel wide, and that much fainter.
void round_box_vertex(inout vertex v, affine placed, float2 half_size, float radius, float fade, float2 corner) {
    float2 widths = scale_of(placed), pixels = widths;
    if (LIMN_HAS(LIMN_HAS_BOXES)) {
        widths = widths_of(placed);
        bool skewed = radius > 0 && any(abs(widths - pixels) > 1e-3 * pixels);
        pixels = skewed ? pixels : widths;
        v.fragment.head |= skewed ? LIMN_HEAD_SKEWED : 0;
    }
    float2 true_size = half_size * pixels, drawn = max(true_size, 0.5);
    float drawn_radius = LIMN_HAS(LIMN_HAS_BOXES) ? min(radius * pixels.x * (drawn.x / max(true_size.x, 1e-20)),
                                                        min(drawn.x, drawn.y))
                                                  : drawn.x;
    float2 reach = drawn / max(pixels, 1e-20) + margin / max(widths, 1e-20);
    corner = spread_corner(corner, 2 * (drawn + margin), !LIMN_HAS(LIMN_HAS_BOXES | LIMN_HAS_SQUARES));
    float2 p = cover(v, placed, -reach, reach, corner);
    float steepness = 1 / max(fade * drawn_radius, 1);
    v.color *= true_size.x * true_size.y / (drawn.x * drawn.y);
    v.fragment.at = p * pixels * steepness;
    v.fragment.a.x = (drawn_radius + 0.5) * steepness;
    v.fragment.b = (drawn - drawn_radius) * steepness;
    v.fragment.uv = 0.5 + 0.5 * p / max(half_size, 1e-20);
}

void disc_or_box_vertex(inout vertex v, item it, affine world, float2 corner) {
    bool box = LIMN_HAS(LIMN_HAS_BOXES) && (it.head & LIMN_KIND_MASK) == LIMN_KIND_BOX;
    float2 half_size = it.size.x;
    float radius = it.size.x;
    if (box) {
        float2 origin = 0;
        radius = it.rotation;
        it.rotation = 0;
        if (snaps) {
            snap_upright(it, world, origin);
        }
        half_size = 0.5 * it.size;
        it.position += half_size;
    }
    round_box_vertex(v, place(world, it.position, 0, snaps && !box), half_size, radius, 0, corner);
}

float2 direction_of(float2 v) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * rsqrt(squared) : float2(1, 0);
}

// Returns half the width to draw, which is at least `least`: a thinner line is that much fainter.
float stroke_width(inout vertex v, float width, affine world, float least) {
    float pixels = width > 0 ? width * view_scale * scale_of(world) : 1;
    v.color *= min(pixels / least, 1);
    return 0.5 * max(pixels, least);
}

// Sets where the join is cut off, and returns how far it reaches back from the segment's start, in half widths.
float shape_join(inout vertex v, uint flags, float2 along, float2 before, float half_width) {
    float2 incoming = float2(dot(before, along), limn_cross(along, before));
    float half_cosine = sqrt(saturate(0.5 + 0.5 * incoming.x));
    bool mitred = (flags & LIMN_LINE_MITER) && half_cosine * LIMN_MITER_LIMIT >= 1;
    bool cut = !mitred && half_cosine < 0.999;
    v.fragment.c.xyz = float3(direction_of(incoming - float2(1, 0)), cut ? half_width * half_cosine + 0.5 : 1e9);
    return mitred ? max(sqrt(1 / (half_cosine * half_cosine) - 0.999), 1) : 1;
}

// Whether this is a recording's copy of the line for another zoom.
bool is_spare_copy(item it) {
    float spacing = LIMN_LINE_SPACING / (view_scale * max(length(outer_axes.xy), length(outer_axes.zw)));
    return it.words.y != 0 && (spacing < asfloat(it.words.x) || spacing >= asfloat(it.words.y));
}

void line_vertex(inout vertex v, item it, affine world, float2 corner) {
    if (is_spare_copy(it)) {
        return;
    }
    affine placed = place(world, it.position, 0, false);
    float2 way = turn(placed, it.size - it.position), way_before = turn(placed, it.position - it.pair);
    float2 along = direction_of(way), before = direction_of(way_before);
    float2 lengths = float2(dot(way, along), dot(way_before, before));
    float half_width = stroke_width(v, it.rotation, world, 1), reach = half_width + margin;
    bool yields = it.flags & LIMN_LINE_YIELDS;
    float2 ends = float2(yields ? 0 : reach, reach);
    if (LIMN_HAS(LIMN_HAS_REST) && (it.head & LIMN_KIND_MASK) == LIMN_KIND_LINE) {
        ends = float2(reach * shape_join(v, it.flags, along, before, half_width),
                      it.flags & LIMN_LINE_LEADS ? margin : reach);
        v.fragment.head |= it.flags << LIMN_DETAIL_SHIFT;
        yields = true;
    } else if (yields) {
        ends.x = 2 * (margin - 0.5);
    }
    affine frame = make_affine(along, float2(-along.y, along.x), placed.origin);
    corner = spread_corner(corner, float2(ends.x + lengths.x + ends.y, 2 * reach), false);
    float2 p = cover(v, frame, float2(-ends.x, -reach), float2(lengths.x + ends.y, reach), corner);
    float2 offset = turn(frame, p);
    v.fragment.at = float2(p.x - 0.5 * lengths.x, p.y);
    v.fragment.also = yields ? float2(dot(offset, before) + 0.5 * lengths.y, limn_cross(before, offset)) : float2(0, 1e9);
    v.fragment.a.x = half_width + 0.5;
    v.fragment.b = 0.5 * lengths;
    v.fragment.uv = float2(p.x / max(lengths.x, 1e-6), 0.5 + 0.5 * p.y / half_width);
}

uint2 pack_tint(float4 color, uint state_flags) {
    uint4 halves = f32tof16(float4(color.rgb, state_flags & LIMN_STATE_ADDS ? 0 : color.a));
    return halves.xz | halves.yw << 16;
}

void shape_vertex(inout vertex v, item it, state st, float2 corner) {
    affine placed = place(st.transform, it.position, it.rotation, snaps);
    uint4 style = rows[it.flags + 2];
    float4 gradient = asfloat(rows[it.flags + 3]);
    float2 reach = it.size + margin / max(widths_of(placed), 1e-20);
    float2 p = cover(v, placed, it.pair - reach, it.pair + reach, corner);
    float2 run = gradient.zw - gradient.xy;
    v.fragment.at = p;
    v.fragment.also = float2(dot(run, p - gradient.xy), limn_cross(run, p - gradient.xy)) / max(dot(run, run), 1e-20);
    v.fragment.a = asfloat(style.xy);
    v.fragment.c = asfloat(rows[it.flags]);
    v.fragment.d = asfloat(rows[it.flags + 1]);
    v.fragment.end_tint = pack_tint(premultiply(limn_unpack_color(style.z)), st.flags);
    v.fragment.head |= style.w << LIMN_DETAIL_SHIFT;
    v.fragment.uv = 0.5 + 0.5 * (p - it.pair) / max(it.size, 1e-20);
}

float2 placed_normal(affine placed, uint packed) {
    float2 normal = float2(int2(packed << 16, packed) >> 16) / 32767;
    float2 edge = turn(placed, float2(-normal.y, normal.x));
    return direction_of(float2(edge.y, -edge.x)) * (limn_cross(placed.x, placed.y) < 0 ? -1 : 1);
}

// An edge's vertices move along its miter by a distance in pixels, which keeps it as soft under any transform.
void mesh_vertex(inout vertex v, item it, affine world, uint index) {
    uint row = it.words.x + 2 * index;
    uint4 a, b;
    if (LIMN_HAS(~LIMN_TIER_MESHES) && it.flags & LIMN_MESH_IN_ROWS) {
        a = rows[row];
        b = rows[row + 1];
    } else {
        a = store[row];
        b = store[row + 1];
    }
    affine placed = place(world, it.position, it.rotation, false);
    placed.x *= it.size.x;
    placed.y *= it.size.y;
    float2 before = placed_normal(placed, a.z), after = placed_normal(placed, a.w);
    float2 miter = (before + after) / max(1 + dot(before, after), 2 / (LIMN_MITER_LIMIT * LIMN_MITER_LIMIT));
    float soft = max(it.pair.y * view_scale * scale_of(world), 1), shift;
    if (b.w >= LIMN_EDGE_LEFT) {
        float reach = stroke_width(v, it.pair.x, world, soft) + 0.5 * soft;
        shift = b.w == LIMN_EDGE_LEFT ? -reach : reach;
        v.fragment.at = float2(shift, reach) / soft;
    } else {
        shift = soft * (b.w == LIMN_EDGE_NONE ? 0 : b.w == LIMN_EDGE_INSIDE ? -0.5 : 0.5);
        v.fragment.at = float2(b.w == LIMN_EDGE_OUTSIDE, 1);
    }
    v.position = move(placed, asfloat(a.xy)) + miter * shift;
    v.low = -1e9;
    v.high = 1e9;
    if (LIMN_HAS(LIMN_HAS_SHADES)) {
        v.color *= premultiply(limn_unpack_color(b.z));
    }
    v.fragment.uv = asfloat(b.xy);
    v.fragment.head |= it.flags & LIMN_MESH_TEXTURED ? LIMN_HEAD_TEXTURED : 0;
}
