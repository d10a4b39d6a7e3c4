// What a rasteriser does, for the tile painter. A piece is a quad, or one triangle of a strip.
#define LIMN_IN_TILES 1
#include "canvas_items.hlsli"

// No tier that is painted in tiles takes a derivative.
#define ddx(value) (0 * (value))
#define ddy(value) (0 * (value))
#include <limn/canvas_paint.hlsli>

static const bool IS_TRIANGLE = LIMN_FROM == LIMN_FROM_STRIP;

#define VARYING(interpolation, type, name, number) VARYING_##interpolation(type, name)

struct piece {
    // At a point p, `x * p.x + y * p.y + base` is the weight of each of three corners, times the area.
    float3 x, y, base;
    float per_area; // zero if there is nothing to draw
#define VARYING_linear(type, name) type name, name##_across, name##_down;
#define VARYING_nointerpolation(type, name) type name;
#include <limn/canvas_varyings.hlsli>
#undef VARYING_linear
#undef VARYING_nointerpolation
};

// Two triangles that share an edge get exactly opposite numbers for it, so each pixel falls to one of them.
float3 edge_between(float2 from, float2 to) {
    bool backwards = to.x < from.x || (to.x == from.x && to.y < from.y);
    float2 start = backwards ? to : from, run = (backwards ? from : to) - start;
    return float3(-run.y, run.x, limn_cross(start, run)) * (backwards ? -1 : 1);
}

// The piece and its bounds, in pixels from `origin`.
piece make_piece(uint number, float2 origin, out float4 bounds) {
    vertex v[3];
    [unroll] for (uint i = 0; i < 3; i++) {
        v[i] = make_vertex(number, IS_TRIANGLE ? number + i : i);
        v[i].position = round(v[i].position * 256) / 256 - origin;
    }
    float2 a = v[0].position, b = v[1].position, c = v[2].position, d = IS_TRIANGLE ? a : b + c - a;
    bounds = float4(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
    float area = limn_cross(b - a, c - a);
    float3x3 edges = transpose(float3x3(edge_between(b, c), edge_between(c, a), edge_between(a, b))) * sign(area);

    piece made;
    made.x = edges[0];
    made.y = edges[1];
    made.base = edges[2];
    // A strip goes from one model to the next by triangles with two corners in one place.
    made.per_area = abs(area) > 0 && any(b != c) ? 1 / abs(area) : 0;
#define VARYING_nointerpolation(type, name) made.name = v[0].fragment.name;
#define VARYING_linear(type, name)                                                                              \
    made.name = v[0].fragment.name;                                                                                    \
    made.name##_across = v[1].fragment.name - made.name;                                                               \
    made.name##_down = v[2].fragment.name - made.name;
#include <limn/canvas_varyings.hlsli>
#undef VARYING_linear
#undef VARYING_nointerpolation
    return made;
}

float3 weights_at(piece it, float2 p) {
    return mad(it.x, p.x, mad(it.y, p.y, it.base));
}

// False only if none of the piece is within `reach` of `middle`, along each axis.
bool may_touch(piece it, float2 middle, float2 reach) {
    float3 weights = weights_at(it, middle) * it.per_area;
    float3 slack = (abs(it.x) * reach.x + abs(it.y) * reach.y) * it.per_area;
    return all(weights.yz + slack.yz >= 0) && all(weights.yz - slack.yz <= 1) &&
           (!IS_TRIANGLE || weights.x + slack.x >= 0);
}

// The premultiplied colour at `p`, which is `position` in the target.
float4 paint_piece(piece it, float2 p, float2 position) {
    float3 weights = weights_at(it, p);
    // A pixel on a top or left edge is inside. A quad's own coverage is zero outside it.
    float3 inwards = weights + float3(weights == 0) * (it.x + float3(it.x == 0) * it.y);
    if (IS_TRIANGLE && any(inwards <= 0)) {
        return 0;
    }
    weights *= it.per_area;
    limn_fragment fragment = (limn_fragment)0;
#define VARYING_nointerpolation(type, name) fragment.name = it.name;
#define VARYING_linear(type, name)                                                                              \
    fragment.name = it.name + weights.y * it.name##_across + weights.z * it.name##_down;
#include <limn/canvas_varyings.hlsli>
#undef VARYING_linear
#undef VARYING_nointerpolation
    limn_pixel pixel;
    float coverage = limn_paint(fragment, position, pixel);
    return pixel.color * coverage;
}

#undef VARYING
