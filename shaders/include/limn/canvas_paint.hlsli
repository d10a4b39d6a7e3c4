// Works out an item's colour and coverage at one pixel. HLSL and, by macros, GLSL.
#include "canvas_shapes.hlsli"

struct limn_pixel {
    float4 color;    // what the canvas would draw, before its edge is smoothed: the texture times the tint
    float4 tint;     // the item's colour or gradient; both are premultiplied
    float2 uv;       // from 0 to 1 across the item; a model's own
    float2 texcoord; // in the item's texture
    float2 position; // in the target's pixels
};

// Samples one of the draw's textures.
float4 limn_sample_slot(uint slot, float2 texcoord);

// The canvas works on colours as they are stored, but an sRGB texture gives linear light.
float4 limn_sample_item(uint head, float2 texcoord) {
    float4 texel = limn_sample_slot(head >> LIMN_SLOT_SHIFT & LIMN_SLOT_MASK, texcoord);
    if (!LIMN_HAS(LIMN_HAS_REST) || (head & LIMN_HEAD_SRGB_TEXTURE) == 0u) {
        return texel;
    }
    float alpha = texel.a > 0.0 ? texel.a : 1.0;
    float3 light = saturate(texel.rgb / alpha);
    float3 curved = 1.055 * pow(light, float3(1.0, 1.0, 1.0) / 2.4) - 0.055;
    return float4(lerp(12.92 * light, curved, step(0.0031308, light)) * alpha, texel.a);
}

// And an sRGB target takes it. Light that is added has no alpha.
float4 limn_for_target(uint head, float4 color) {
    if (!LIMN_HAS(LIMN_HAS_REST) || (head & LIMN_HEAD_SRGB_TARGET) == 0u) {
        return color;
    }
    float alpha = color.a > 0.0 ? color.a : 1.0;
    float3 stored = saturate(color.rgb / alpha);
    float3 curved = pow((stored + 0.055) / 1.055, float3(2.4, 2.4, 2.4));
    return float4(lerp(stored / 12.92, curved, step(0.04045, stored)) * alpha, color.a);
}

float4 limn_unpack_tint(uint2 halves) {
    return float4(limn_unpack_halves(halves.x), limn_unpack_halves(halves.y));
}

// For the tiers that pass a colour as four bytes with straight alpha.
float4 limn_tint_of_color(uint bytes, bool adds) {
    float4 color = limn_unpack_color(bytes);
    return float4(color.rgb, adds ? 0.0 : 1.0) * color.a;
}

// Pixels to a unit of `distance`, across the edge that it measures to. The derivatives give only the direction, since
// their size is wrong wherever the distance has a crease.
float limn_pixels_across(float2 at, float distance) {
    float2 dx = ddx(at), dy = ddy(at), normal = float2(ddx(distance) + 1e-9 * length(dx), ddy(distance));
    return length(normal.x * dy - normal.y * dx) / max(length(normal) * abs(limn_cross(dx, dy)), 1e-36);
}

// at: from the centre, in pixels. a.x: the corners' radius and half a pixel. b: the half sizes, less the radius.
float limn_box_coverage(limn_fragment item) {
    if (!LIMN_HAS(LIMN_HAS_BOXES)) {
        float2 sides = saturate(item.a.x - abs(item.at));
        return LIMN_HAS(LIMN_HAS_SQUARES) ? sides.x * sides.y : saturate(item.a.x - length(item.at));
    }
    float2 q = abs(item.at) - item.b;
    float depth = item.a.x - length(max(q, 0.0)) - min(max(q.x, q.y), 0.0);
    if (LIMN_HAS(LIMN_HAS_SKEW) && (item.head & LIMN_HEAD_SKEWED) != 0u) {
        depth = 0.5 + (depth - 0.5) * limn_pixels_across(item.at, depth);
    }
    return saturate(depth);
}

// The coverage that, blended over `before`, comes to what `own` alone would have.
float limn_top_up(float own, float before, float alpha) {
    return saturate((own - before) / max(1.0 - before * alpha, 1e-4));
}

float limn_capsule_coverage(float2 at, float half_length, float reach) {
    return saturate(reach - length(float2(max(abs(at.x) - half_length, 0.0), at.y)));
}

// at, also: along and across this segment and the one before, from their middles, in pixels. a.x: half the width and
// half a pixel. b: half of each one's length.
float limn_round_line_coverage(limn_fragment item, float alpha) {
    return limn_top_up(limn_capsule_coverage(item.at, item.b.x, item.a.x),
                       limn_capsule_coverage(item.also, item.b.y, item.a.x), alpha);
}

// A hard edge that neighbours overlap by a little, so that rounding leaves no gap between them.
float limn_seam(float inside) {
    return saturate(16.0 * inside + 1.0);
}

// `past` is how far beyond the end the pixel is.
float limn_end_coverage(bool joined, uint flags, float past, float across, float reach) {
    float side = saturate(reach - abs(across));
    if (joined) {
        return side * limn_seam(-past);
    }
    if ((flags & (LIMN_LINE_BUTT | LIMN_LINE_SQUARE)) != 0u) {
        return side * saturate(((flags & LIMN_LINE_BUTT) != 0u ? 0.5 : reach) - past);
    }
    return saturate(reach - length(float2(max(past, 0.0), across)));
}

// As above, and c: the direction of the join's outer corner, and how far that way it reaches.
float limn_line_coverage(limn_fragment item, float alpha) {
    uint flags = item.head >> LIMN_DETAIL_SHIFT;
    bool follows = (flags & LIMN_LINE_FOLLOWS) != 0u, leads = (flags & LIMN_LINE_LEADS) != 0u;
    float reach = item.a.x;
    float2 from_start = float2(item.at.x + item.b.x, item.at.y);
    float own = min(limn_end_coverage(follows, flags, -from_start.x, item.at.y, reach),
                    limn_end_coverage(leads, flags, item.at.x - item.b.x, item.at.y, reach));
    if (!follows) {
        return own;
    }
    float join = (flags & LIMN_LINE_JOIN_MASK) == 0u
                     ? reach - length(from_start)
                     : min(reach - max(abs(item.at.y), abs(item.also.y)), item.c.z - dot(from_start, item.c.xy));
    own = max(own, saturate(join) * limn_seam(-from_start.x) * limn_seam(item.also.x - item.b.y));
    float before = saturate(reach - abs(item.also.y)) * limn_seam(item.b.y - abs(item.also.x));
    return (flags & LIMN_LINE_YIELDS) != 0u ? limn_top_up(own, before, alpha) : own;
}

// at: in the shape's own units. a: the stroke and the glow. c, d: for its distance function.
float limn_shape_coverage(limn_fragment item) {
    float2 shape = limn_shape_distance(item.head >> LIMN_DETAIL_SHIFT & 255u, item.at, item.c, item.d);
    float pixels = limn_pixels_across(item.at, shape.x);
    if (item.a.x > 0.0) {
        shape = float2(abs(shape.x) - 0.5 * item.a.x, item.a.x);
    }
    float coverage = saturate(0.5 - shape.x * pixels) - saturate(0.5 - (shape.x + shape.y) * pixels);
    if (item.a.y > 0.0) {
        float glow = saturate(1.0 - shape.x / item.a.y);
        coverage = lerp(0.6 * glow * glow * glow, 1.0, coverage);
    }
    return coverage;
}

// also: from 0 to 1 along a linear gradient in x, or outwards along a radial one.
float4 limn_gradient_tint(limn_fragment item, float4 tint) {
    uint kind = item.head >> (LIMN_DETAIL_SHIFT + LIMN_GRADIENT_SHIFT);
    float t = kind == 0u ? 0.0 : saturate(kind == 1u ? item.also.x : length(item.also));
    return lerp(tint, limn_unpack_tint(item.end_tint), t);
}

bool limn_is_clipped(limn_fragment item, float2 position) {
    if (!LIMN_HAS(LIMN_HAS_CLIPS) || (item.head & LIMN_HEAD_CLIPPED) == 0u) {
        return false;
    }
    uint2 pixel = uint2(position);
    return pixel.x < (item.clip.x & 0xffffu) || pixel.y < item.clip.x >> 16u || pixel.x >= (item.clip.y & 0xffffu) ||
           pixel.y >= item.clip.y >> 16u;
}

// Returns the coverage.
float limn_paint(limn_fragment item, float2 position, out limn_pixel pixel) {
    uint kind = item.head & LIMN_KIND_MASK;
    float coverage = 1.0;
    bool textured = false;
    pixel.tint = LIMN_IS_PACKED ? limn_tint_of_color(item.color, false) : limn_unpack_tint(item.tint);
    pixel.uv = item.uv;
    pixel.texcoord = item.uv;
    pixel.position = position;
    if (limn_is(kind <= LIMN_KIND_COLOR_GLYPH, LIMN_HAS_SPRITES | LIMN_HAS_GLYPHS)) {
        // at: the texture coordinate. a, b: the least and the greatest that keep the filter inside the source.
        pixel.texcoord = LIMN_HAS(LIMN_HAS_SHEETS) ? clamp(item.at, item.a, item.b) : item.at;
        textured = true;
    } else if (limn_is(kind <= LIMN_KIND_BOX, LIMN_HAS_DISCS)) {
        coverage = limn_box_coverage(item);
    } else if (limn_is(kind == LIMN_KIND_ROUND_LINE, LIMN_HAS_ROUND_LINES)) {
        coverage = limn_round_line_coverage(item, pixel.tint.a);
    } else if (limn_is(kind == LIMN_KIND_MESH, LIMN_HAS_MESHES)) {
        // at: how far across the edge this is, and where the coverage ends.
        coverage = saturate(abs(item.at.y) - abs(item.at.x));
        if (LIMN_HAS(LIMN_HAS_SHADES)) {
            pixel.tint = item.shade;
        } else if (LIMN_TIER == LIMN_TIER_OUTLINES) {
            pixel.tint = limn_tint_of_color(item.color, item.at.y < 0.0);
        }
        textured = LIMN_HAS(LIMN_HAS_REST) && (item.head & LIMN_HEAD_TEXTURED) != 0u;
    } else if (limn_is(kind == LIMN_KIND_LINE, LIMN_HAS_REST)) {
        coverage = limn_line_coverage(item, pixel.tint.a);
    } else if (LIMN_HAS(LIMN_HAS_REST)) {
        coverage = limn_shape_coverage(item);
        pixel.tint = limn_gradient_tint(item, pixel.tint);
    }
    pixel.color = pixel.tint;
    if (textured) {
        float4 texel = limn_sample_item(item.head, pixel.texcoord);
        if (limn_is(kind == LIMN_KIND_GLYPH, LIMN_HAS_GLYPHS)) {
            coverage = texel.r;
        } else {
            pixel.color *= texel;
        }
    }
    return limn_is_clipped(item, position) ? 0.0 : coverage;
}

// A slot is the same over a whole triangle, so the derivatives inside these branches are sound.
float4 limn_sample_slot(uint slot, float2 texcoord) {
#ifdef LIMN_ONE_TEXTURE
    return LIMN_SAMPLE(0, texcoord);
#elif defined(LIMN_SAMPLE)
    if (slot < 4u) {
        if (slot < 2u) {
            if (slot == 0u) {
                return LIMN_SAMPLE(0, texcoord);
            }
            return LIMN_SAMPLE(1, texcoord);
        }
        if (slot == 2u) {
            return LIMN_SAMPLE(2, texcoord);
        }
        return LIMN_SAMPLE(3, texcoord);
    }
    if (slot < 6u) {
        if (slot == 4u) {
            return LIMN_SAMPLE(4, texcoord);
        }
        return LIMN_SAMPLE(5, texcoord);
    }
    if (slot == 6u) {
        return LIMN_SAMPLE(6, texcoord);
    }
    return LIMN_SAMPLE(7, texcoord);
#else
    return float4(1.0, 1.0, 1.0, 1.0);
#endif
}
