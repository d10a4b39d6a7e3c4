// From a draw's records to its vertices, for the features of LIMN_TIER and the items of LIMN_FROM.
#include "canvas_quads.hlsli"

bool is_from(uint which) {
    return (LIMN_FROM == LIMN_FROM_ANY ? source : LIMN_FROM) == which;
}

// `index` is of the vertex in its quad, or in the strip.
vertex item_vertex(item it, state st, uint index, float2 corner) {
    vertex v = (vertex)0;
    v.color = LIMN_TIER == LIMN_TIER_OUTLINES ? 1 : premultiply(limn_unpack_color(it.color));
    v.fragment.color = it.color;
    v.fragment.head = it.head & ((1u << LIMN_STATE_SHIFT) - 1);
    uint kind = it.head & LIMN_KIND_MASK;
    if (limn_is(kind == LIMN_KIND_SPRITE, LIMN_HAS_SPRITES)) {
        sprite_vertex(v, it, st.transform, corner);
    } else if (limn_is(kind <= LIMN_KIND_COLOR_GLYPH, LIMN_HAS_GLYPHS)) {
        glyph_vertex(v, it, st.transform, corner);
    } else if (limn_is(kind <= LIMN_KIND_BOX, LIMN_HAS_DISCS)) {
        disc_or_box_vertex(v, it, st.transform, corner);
    } else if (limn_is(kind <= LIMN_KIND_LINE, LIMN_HAS_ROUND_LINES)) {
        line_vertex(v, it, st.transform, corner);
    } else if (limn_is(kind == LIMN_KIND_MESH, LIMN_HAS_MESHES)) {
        mesh_vertex(v, it, st.transform, index);
    } else if (LIMN_HAS(LIMN_HAS_REST)) {
        shape_vertex(v, it, st, corner);
    }
    return v;
}

// Motion under gravity and a drag proportional to speed, in closed form.
void fly(inout float2 position, inout float2 velocity, float age) {
    if (drag == 0) {
        position += age * (velocity + gravity * (0.5 * age));
        velocity += gravity * age;
        return;
    }
    float x = drag * age, kept = exp(-x);
    // (1 - e^-x) / x and its integral, by their series where the subtraction would lose too much.
    float coasted = x < 0.1 ? 1 - x * (0.5 - x * (1.0 / 6 - x / 24)) : (1 - kept) / x;
    float fallen = x < 0.1 ? 0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x / 120)) : (1 - coasted) / x;
    position += age * (velocity * coasted + gravity * (age * fallen));
    velocity = velocity * kept + gravity * (age * coasted);
}

vertex particle_vertex(uint particle, affine world, float2 corner) {
    vertex v = (vertex)0;
    uint4 motion = items[2 * particle], traits = items[2 * particle + 1];
    int ticks = int(now - traits.x), life = int(traits.y & 0xfffff) * 1000;
    if (ticks < 0 || ticks >= life) {
        return v;
    }
    float age = ticks * 1e-6, t = float(ticks) / life;
    float2 position = asfloat(motion.xy), velocity = asfloat(motion.zw);
    fly(position, velocity, age);
    float2 half_size = lerp(particle_radii.x, particle_radii.y, t) * asfloat(traits.z << 16);
    float radius = half_size.x;
    float rotation = (traits.y >> 20) * (6.2831853 / 4096) + lerp(particle_rotations.x, particle_rotations.y, t) +
                     asfloat(traits.z & 0xffff0000) * age;
    if (LIMN_HAS(LIMN_HAS_BOXES | LIMN_HAS_SPRITES) && streak > 0) {
        float2 half_tail = 0.5 * min(streak, age) * velocity;
        position -= half_tail;
        half_size.x += length(half_tail);
        rotation = atan2(velocity.y, velocity.x + 1e-20);
    }
    v.color = premultiply(lerp(start_color, end_color, t) * limn_unpack_color(traits.w));
    v.fragment.head = particle_head;
    if (limn_is(particle_head == LIMN_KIND_SPRITE, LIMN_HAS_SPRITES)) {
        float2 texels = particle_source.y != 0 ? unpack_shorts(particle_source).zw : 1 / texel_size(0);
        item it = {position, 2 * half_size * float2(1, texels.y / texels.x), 0, 0, rotation, 0, 0.5.xx, particle_source};
        sprite_vertex(v, it, world, corner);
    } else {
        bool square = LIMN_HAS(LIMN_HAS_BOXES) && particle_head == LIMN_KIND_BOX;
        affine placed = place(world, position, LIMN_HAS(LIMN_HAS_BOXES | LIMN_HAS_SQUARES) ? rotation : 0, snaps);
        round_box_vertex(v, placed, half_size, square ? 0 : radius, softness, corner);
    }
    return v;
}

// A quad that is wholly outside is dropped here, and only one that the clip cuts is tested for each pixel.
void apply_clip(inout vertex v, float4 bounds) {
    float2 low = snap(to_pixels(bounds.xy)), high = snap(to_pixels(bounds.zw));
    if (any(v.high <= low) || any(v.low >= high)) {
        v.position = 0;
    } else if (any(v.low < low) || any(v.high > high)) {
        uint4 corners = uint4(clamp(float4(low, high) + viewport_corner.xyxy, 0, 65535));
        v.fragment.head |= LIMN_HEAD_CLIPPED;
        v.fragment.clip = corners.xz | corners.yw << 16;
    }
}

// Vertex `index` of one of the draw's quads, or of its strip.
vertex make_vertex(uint quad, uint index) {
    float2 corner = float2(index & 1, index >> 1 & 1);
    state st;
    vertex v;
    if (is_from(LIMN_FROM_PARTICLES)) {
        st = outer_state();
        v = particle_vertex((first + quad) & index_mask, st.transform, corner);
    } else {
        uint row = first + 3 * quad;
        if (is_from(LIMN_FROM_STRIP)) {
            index += first;
            row = strip_table[index / 4].x;
        }
        item it;
        if (LIMN_FROM == LIMN_FROM_DISCS) {
            it = load_disc(first + quad);
        } else if (LIMN_FROM == LIMN_FROM_POINTS) {
            it = load_segment(first + quad);
        } else {
            it = load_item(row);
        }
        st = load_state(it.head);
        v = item_vertex(it, st, index, corner);
        if (LIMN_FROM == LIMN_FROM_POINTS && !(it.flags & LIMN_LINE_LEADS)) {
            v.position = 0;
        }
    }
    if (LIMN_HAS(LIMN_HAS_CLIPS) && st.flags & LIMN_STATE_CLIPS) {
        apply_clip(v, st.clip);
    }
    if (LIMN_HAS(LIMN_HAS_REST)) {
        uint slot = v.fragment.head >> LIMN_SLOT_SHIFT & LIMN_SLOT_MASK;
        v.fragment.head |= (st.flags & LIMN_STATE_SRGB_TARGET ? LIMN_HEAD_SRGB_TARGET : 0) |
                           (srgb_slots >> slot & 1 ? LIMN_HEAD_SRGB_TEXTURE : 0);
    }
    v.fragment.tint = pack_tint(v.color, st.flags);
    v.fragment.shade = float4(v.color.rgb, st.flags & LIMN_STATE_ADDS ? 0 : v.color.a);
    if (LIMN_TIER == LIMN_TIER_OUTLINES) {
        // The colour travels as it was given. Only a line whose coverage peaks at 1 is faded, so that can scale `at`,
        // whose sign says whether it adds.
        v.fragment.at *= st.flags & LIMN_STATE_ADDS ? -v.color.a : v.color.a;
    } else if (LIMN_IS_PACKED) {
        limn_pack_item(v.fragment, v.color);
    }
    return v;
}
