// The body of expand.hlsli and expand.glsl, valid in both languages.

// Which way the line from `position` to `other` runs on the screen. This holds even if an end is behind the eye.
LIMN_EXPAND_2 limn_line_direction(LIMN_EXPAND_4 position, LIMN_EXPAND_4 other, LIMN_EXPAND_2 half_size) {
    return (other.xy * position.w - position.xy * other.w) / half_size;
}

// expansion.x is the side, or 0 for a triangle's vertex; zw is half the size, in clip space. y is the other side for
// a point, 0 for a wide line, and 0.5 for a line that should cover one pixel in each row or in each column.
LIMN_EXPAND_4 limn_expand(LIMN_EXPAND_4 position, LIMN_EXPAND_4 other, LIMN_EXPAND_4 expansion) {
    if (expansion.x == 0.0) {
        return position;
    }
    LIMN_EXPAND_2 offset = expansion.xy;
    if (abs(expansion.y) != 1.0) {
        LIMN_EXPAND_2 along = limn_line_direction(position, other, expansion.zw);
        if (expansion.y != 0.0) {
            along = abs(along.x) >= abs(along.y) ? LIMN_EXPAND_2(along.x, 0.0) : LIMN_EXPAND_2(0.0, along.y);
        }
        along /= max(max(abs(along.x), abs(along.y)), 1e-30);
        offset = LIMN_EXPAND_2(-along.y, along.x) * (expansion.x / max(length(along), 1.0));
        // A quad with corners behind the eye would fold over, so such an end moves up to the near plane.
        if (position.z < 0.0 && other.z > 0.0) {
            position += (other - position) * (position.z / (position.z - other.z));
        }
    }
    position.xy += offset * expansion.zw * position.w;
    return position;
}
