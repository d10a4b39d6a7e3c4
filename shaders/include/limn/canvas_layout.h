// The numbers that the canvas's C code and its shaders share. src/canvas/records.h lays out the records.
#ifndef LIMN_CANVAS_LAYOUT_H
#define LIMN_CANVAS_LAYOUT_H

// An item's head holds its kind, its texture's slot and the row of its state.
#define LIMN_KIND_MASK 15u
#define LIMN_SLOT_SHIFT 4u
#define LIMN_SLOT_MASK 7u
#define LIMN_STATE_SHIFT 8u

// The fragment shader gets the kind and the slot, these flags, and above them those of a segment or a shape's kinds.
#define LIMN_HEAD_CLIPPED 0x100u
#define LIMN_HEAD_SKEWED 0x200u
#define LIMN_HEAD_TEXTURED 0x400u
#define LIMN_HEAD_SRGB_TARGET 0x800u
#define LIMN_HEAD_SRGB_TEXTURE 0x1000u
#define LIMN_DETAIL_SHIFT 16u

#define LIMN_KIND_SPRITE 0u
#define LIMN_KIND_GLYPH 1u
#define LIMN_KIND_COLOR_GLYPH 2u
#define LIMN_KIND_DISC 3u
#define LIMN_KIND_BOX 4u
#define LIMN_KIND_ROUND_LINE 5u // a segment with round joins and caps
#define LIMN_KIND_LINE 6u
#define LIMN_KIND_MESH 7u
#define LIMN_KIND_SHAPE 8u

// What a draw's items need of their shaders. Each pair of shaders has some of these, and is the leaner for the rest.
#define LIMN_HAS_SPRITES 0x1u
#define LIMN_HAS_SHEETS 0x2u // sprites with a source rectangle
#define LIMN_HAS_GLYPHS 0x4u
#define LIMN_HAS_SLOTS 0x8u // more than one texture
#define LIMN_HAS_DISCS 0x10u
#define LIMN_HAS_BOXES 0x20u
#define LIMN_HAS_ROUND_LINES 0x40u
#define LIMN_HAS_MESHES 0x80u
#define LIMN_HAS_CLIPS 0x100u
#define LIMN_HAS_SKEW 0x200u    // a transform that does not keep angles
#define LIMN_HAS_SQUARES 0x400u // particles, in place of discs
#define LIMN_HAS_SHADES 0x800u  // meshes whose vertices have colours
#define LIMN_HAS_REST 0x1000u
#define LIMN_HAS_DOTS 0x2000u // particles that are discs with no softness
#define LIMN_HAS_ALL 0x3fffu

// How a draw's items blend, which any shader can do.
#define LIMN_SOME_COVER 0x4000u
#define LIMN_SOME_ADD 0x8000u

#define LIMN_TIER_SPRITES LIMN_HAS_SPRITES
#define LIMN_TIER_SLOTS (LIMN_HAS_SPRITES | LIMN_HAS_SLOTS)
#define LIMN_TIER_SHEETS (LIMN_TIER_SLOTS | LIMN_HAS_SHEETS)
#define LIMN_TIER_GLYPHS LIMN_HAS_GLYPHS
#define LIMN_TIER_DISCS LIMN_HAS_DISCS
#define LIMN_TIER_DOTS (LIMN_HAS_DISCS | LIMN_HAS_DOTS)
#define LIMN_TIER_SQUARES (LIMN_HAS_DISCS | LIMN_HAS_SQUARES)
#define LIMN_TIER_BOXES (LIMN_HAS_DISCS | LIMN_HAS_BOXES)
#define LIMN_TIER_LINES LIMN_HAS_ROUND_LINES
#define LIMN_TIER_OUTLINES LIMN_HAS_MESHES
#define LIMN_TIER_MESHES (LIMN_HAS_MESHES | LIMN_HAS_SHADES)
#define LIMN_TIER_WIDGETS (LIMN_TIER_SHEETS | LIMN_TIER_BOXES | LIMN_HAS_GLYPHS | LIMN_HAS_CLIPS)
#define LIMN_TIER_MIXED (LIMN_TIER_WIDGETS | LIMN_HAS_ROUND_LINES | LIMN_HAS_MESHES)

// The tile painter has two more, since varyings cost it little.
#define LIMN_TIER_TILED_QUADS (LIMN_TIER_BOXES | LIMN_HAS_ROUND_LINES | LIMN_HAS_SLOTS | LIMN_HAS_CLIPS)
#define LIMN_TIER_TILED_MESHES (LIMN_TIER_MESHES | LIMN_HAS_SLOTS | LIMN_HAS_CLIPS)

#define LIMN_TILE_SIZE 32u     // pixels
#define LIMN_TILE_THREADS 128u // in a group
// Each thread searches 32 words of a mask at a time.
#define LIMN_TILE_BLOCK (LIMN_TILE_THREADS * 32u * 32u)

#ifndef LIMN_IN_TILES
#define LIMN_IN_TILES 0 // one, in the tile painter's shaders
#endif

// In a shader, whether canvas_packing.hlsli applies.
#define LIMN_IS_PACKED (LIMN_IN_TILES == 0 && (LIMN_TIER == LIMN_TIER_DOTS || LIMN_TIER == LIMN_TIER_SQUARES))

// How a vertex finds its item.
#define LIMN_FROM_QUADS 0u     // four indexed vertices to an item
#define LIMN_FROM_STRIP 1u     // one triangle strip of many models, with a table entry for each four vertices
#define LIMN_FROM_PARTICLES 2u // four indexed vertices to a particle
#define LIMN_FROM_ANY 3u       // a shader that is told by its uniforms
#define LIMN_FROM_DISCS 4u     // as quads, from one row for each disc, all in one state
#define LIMN_FROM_POINTS 5u    // the same, for each point of round lines

#define LIMN_STATE_ADDS 1u
#define LIMN_STATE_CLIPS 2u
#define LIMN_STATE_SRGB_TARGET 4u

#define LIMN_SPRITE_FLIP_X 1u
#define LIMN_SPRITE_FLIP_Y 2u
#define LIMN_SPRITE_UNSNAPPED 4u

// A segment's flags: its limn_join, its limn_cap, and how it meets its neighbours.
#define LIMN_LINE_JOIN_MASK 3u
#define LIMN_LINE_MITER 1u
#define LIMN_LINE_BEVEL 2u
#define LIMN_LINE_CAP_SHIFT 2u
#define LIMN_LINE_BUTT 4u
#define LIMN_LINE_SQUARE 8u
#define LIMN_LINE_FOLLOWS 16u // it starts with a join
#define LIMN_LINE_YIELDS 32u  // it leaves out what the segment before it covers
#define LIMN_LINE_LEADS 64u   // it ends in a join
#define LIMN_MITER_LIMIT 4.0f
#define LIMN_LINE_SPACING 0.25f // pixels, to which crowded points are thinned out

// A point of a run has these in the lowest bits of its width.
#define LIMN_POINT_STARTS 1u // a segment goes from it to the next
#define LIMN_POINT_YIELDS 2u

#define LIMN_MESH_IN_ROWS 1u // its vertices are among the rows, not in the model store
#define LIMN_MESH_TEXTURED 2u

// Which way a mesh's vertex moves to smooth an edge.
#define LIMN_EDGE_NONE 0u
#define LIMN_EDGE_INSIDE 1u
#define LIMN_EDGE_OUTSIDE 2u
#define LIMN_EDGE_LEFT 3u
#define LIMN_EDGE_RIGHT 4u

// The shapes. A row names a limn_shape_kind and its number, the function of src/canvas/shapes.c that packs its
// fields, and its distance function in canvas_shapes.hlsli.
#define LIMN_SHAPES(ROW)                                                                                               \
    ROW(LIMN_SHAPE_CIRCLE, 0, pack_circle, limn_ring_distance)                                                         \
    ROW(LIMN_SHAPE_RING, 1, pack_ring, limn_ring_distance)                                                             \
    ROW(LIMN_SHAPE_ARC, 2, pack_ring, limn_arc_distance)                                                               \
    ROW(LIMN_SHAPE_PIE, 3, pack_ring, limn_pie_distance)                                                               \
    ROW(LIMN_SHAPE_ELLIPSE, 4, pack_box, limn_ellipse_distance)                                                        \
    ROW(LIMN_SHAPE_BOX, 5, pack_box, limn_box_distance)                                                                \
    ROW(LIMN_SHAPE_CAPSULE, 6, pack_two_points, limn_capsule_distance)                                                 \
    ROW(LIMN_SHAPE_TRIANGLE, 7, pack_three_points, limn_triangle_distance)                                             \
    ROW(LIMN_SHAPE_POLYGON, 8, pack_polygon, limn_star_distance)                                                       \
    ROW(LIMN_SHAPE_STAR, 9, pack_star, limn_star_distance)                                                             \
    ROW(LIMN_SHAPE_CURVE, 10, pack_three_points, limn_curve_distance)

#define LIMN_GRADIENT_SHIFT 8u

#endif
