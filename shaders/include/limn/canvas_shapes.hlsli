// The shapes of LIMN_SHAPES. Each function takes a point and what src/canvas/shapes.c packed, and returns the signed
// distance to the edge and the shape's thickness, by which one thinner than a pixel fades. HLSL and, by macros, GLSL.

float limn_segment_distance(float2 p, float2 from, float2 to) {
    float2 along = to - from;
    return length(p - from - along * saturate(dot(p - from, along) / max(dot(along, along), 1e-30)));
}

// a: the radius, the inner radius, and the share of a turn. b: the cosine and sine of half the sweep.
float2 limn_ring_distance(float2 p, float4 a, float4 b) {
    float radius = length(p);
    return a.y > 0.0 ? float2(max(radius - a.x, a.y - radius), a.x - a.y) : float2(radius - a.x, 2.0 * a.x);
}

// Turns the middle of the sweep to +X, and mirrors its first half onto its second.
float2 limn_fold_sweep(float2 p, float4 b) {
    return float2(dot(p, b.xy), abs(limn_cross(b.xy, p)));
}

float2 limn_arc_distance(float2 p, float4 a, float4 b) {
    float2 q = limn_fold_sweep(p, b), end = float2(b.x, abs(b.y));
    float middle = 0.5 * (a.x + a.y);
    float to_middle = limn_cross(end, q) <= 0.0 || a.z >= 1.0 ? abs(length(q) - middle) : length(q - middle * end);
    return float2(to_middle - (a.x - middle), a.z > 0.0 ? a.x - a.y : 0.0);
}

float2 limn_pie_distance(float2 p, float4 a, float4 b) {
    float2 q = limn_fold_sweep(p, b), end = float2(b.x, abs(b.y)), ring = limn_ring_distance(p, a, b);
    float to_end = limn_segment_distance(q, a.y * end, a.x * end);
    float to_edge = a.z >= 1.0 ? ring.x : limn_cross(end, q) <= 0.0 ? max(ring.x, -to_end) : to_end;
    return float2(to_edge, a.z < 0.25 ? min(ring.y, 2.0 * length(p) * end.y) : ring.y);
}

// a: the half axes. The nearest point is found by taking the ellipse, again and again, for its circle of curvature.
float2 limn_ellipse_distance(float2 p, float4 a, float4 b) {
    float2 q = abs(p), axes = max(a.xy, 1e-4 * max(a.x, a.y) + 1e-12), t = float2(0.7071, 0.7071);
    float2 evolute = (axes.x * axes.x - axes.y * axes.y) * float2(1.0, -1.0) / axes;
    for (int i = 0; i < 4; i++) {
        float2 centre = evolute * t * t * t, way = q - centre;
        float2 nearer = centre + way * (length(axes * t - centre) / max(length(way), 1e-20));
        t = normalize(clamp(nearer / axes, 1e-6, 1.0));
    }
    float side = dot(q / axes, q / axes) < 1.0 ? -1.0 : 1.0;
    return float2(side * length(q - axes * t), 2.0 * min(a.x, a.y));
}

// a: the half sizes, and whether it glows. b: the radii. An outline keeps a square corner square, and a glow does not.
float2 limn_box_distance(float2 p, float4 a, float4 b) {
    float radius = p.y < 0.0 ? (p.x < 0.0 ? b.x : b.y) : (p.x < 0.0 ? b.w : b.z);
    float2 q = abs(p) - a.xy + radius;
    float square = max(q.x, q.y);
    float rounded = length(max(q, 0.0)) + min(square, 0.0) - radius;
    return float2(radius + a.z > 0.0 ? rounded : square, 2.0 * min(a.x, a.y));
}

// a and b.xy: the points. b.z: the radius.
float2 limn_capsule_distance(float2 p, float4 a, float4 b) {
    return float2(limn_segment_distance(p, a.xy, a.zw) - b.z, 2.0 * b.z);
}

float2 limn_triangle_distance(float2 p, float4 a, float4 b) {
    float2 u = a.xy, v = a.zw, w = b.xy;
    float to_edge =
        min(min(limn_segment_distance(p, u, v), limn_segment_distance(p, v, w)), limn_segment_distance(p, w, u));
    float area = limn_cross(v - u, w - u);
    float3 sides = sign(area) * float3(limn_cross(v - u, p - u), limn_cross(w - v, p - v), limn_cross(u - w, p - w));
    bool inside = min(min(sides.x, sides.y), sides.z) > 0.0;
    float longest = max(max(length(v - u), length(w - v)), max(length(u - w), 1e-20));
    return float2((inside ? -to_edge : to_edge) - b.z, abs(area) / longest + 2.0 * b.z);
}

// The squared distance is a quartic in t, so it has at most two minima: Newton's method finds one from each end.
float2 limn_curve_distance(float2 p, float4 a, float4 b) {
    float2 start = a.xy - p, slope = 2.0 * (a.zw - a.xy), bend = a.xy - 2.0 * a.zw + b.xy;
    float4 cubic = float4(dot(start, slope), dot(slope, slope) + 2.0 * dot(start, bend), 3.0 * dot(slope, bend),
                          2.0 * dot(bend, bend));
    float2 t = float2(0.001, 0.999);
    for (int i = 0; i < 10; i++) {
        float2 value = cubic.x + t * (cubic.y + t * (cubic.z + t * cubic.w));
        float2 rise = cubic.y + t * (2.0 * cubic.z + t * (3.0 * cubic.w));
        t = saturate(t - value / max(rise, 1e-20));
    }
    float nearest = min(length(start + t.x * (slope + t.x * bend)), length(start + t.y * (slope + t.y * bend)));
    return float2(nearest - b.z, 2.0 * b.z);
}

// a: the radius, half the angle between points, and the inner corner next to a point on +X.
float2 limn_star_distance(float2 p, float4 a, float4 b) {
    float bearing = atan2(abs(p.x) + 1e-20, -p.y);
    float folded = abs(bearing - 2.0 * a.y * round(bearing / (2.0 * a.y)));
    float2 q = length(p) * float2(cos(folded), sin(folded)), tip = float2(a.x, 0.0);
    float to_edge = limn_segment_distance(q, tip, a.zw);
    return float2(limn_cross(a.zw - tip, q - tip) > 0.0 ? -to_edge : to_edge, 2.0 * min(a.x, length(a.zw)));
}

float2 limn_shape_distance(uint kind, float2 p, float4 a, float4 b) {
    switch (int(kind)) {
#define LIMN_SHAPE_CASE(name, number, pack, function)                                                                  \
    case number:                                                                                                       \
        return function(p, a, b);
        LIMN_SHAPES(LIMN_SHAPE_CASE)
    }
    return float2(0.0, 0.0);
}
