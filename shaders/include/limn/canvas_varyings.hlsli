// The canvas's varyings, as VARYING(interpolation, type, name, number). Each tier of shaders has only those it needs,
// since they are the greater part of what a small quad costs. canvas_paint.hlsli says what each kind keeps in them.
// None is `noperspective`, though w is 1: Mesa's lavapipe gets those wrong in some triangles that it clips.
VARYING(linear, float2, at, 0)
#if LIMN_TIER == LIMN_TIER_OUTLINES || LIMN_IS_PACKED
VARYING(nointerpolation, uint, color, 1)
#elif LIMN_TIER != LIMN_TIER_MESHES
VARYING(nointerpolation, uint2, tint, 1)
#endif
#if LIMN_HAS(LIMN_HAS_ROUND_LINES)
VARYING(linear, float2, also, 2)
#endif
#if LIMN_HAS(LIMN_HAS_SHEETS | LIMN_HAS_DISCS | LIMN_HAS_ROUND_LINES) && !LIMN_IS_PACKED
VARYING(nointerpolation, float2, a, 3)
#endif
#if LIMN_HAS(LIMN_HAS_SHEETS | LIMN_HAS_BOXES | LIMN_HAS_ROUND_LINES)
VARYING(nointerpolation, float2, b, 4)
#endif
#if LIMN_HAS(LIMN_HAS_SLOTS)
VARYING(nointerpolation, uint, head, 5)
#endif
#if LIMN_HAS(LIMN_HAS_CLIPS)
VARYING(nointerpolation, uint2, clip, 6)
#endif
#if LIMN_HAS(LIMN_HAS_SHADES)
VARYING(linear, float4, shade, 7)
#endif
#if LIMN_HAS(LIMN_HAS_REST)
VARYING(nointerpolation, float4, c, 8)
VARYING(nointerpolation, float4, d, 9)
VARYING(nointerpolation, uint2, end_tint, 10)
VARYING(linear, float2, uv, 11)
#endif
