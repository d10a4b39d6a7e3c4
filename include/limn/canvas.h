// The canvas: shapes, lines and sprites, and the state that applies to them and to models, particles and text.
//
// Draw inside a pass. Things appear in call order, each as one small record, and neighbours share a draw. A draw is
// split by another shader, by a blend mode other than over and add, by a ninth texture, by a particle system or a
// recording, and by any drawing that is not the canvas's.
//
// Units are logical pixels from the top left of the viewport, until a transform says otherwise. Angles are radians,
// clockwise from +X. Colours have straight alpha, and textures premultiplied alpha, as limn_load_texture makes them.
// Each pass starts with the default state, and a pass begun inside another leaves the outer one's state as it was.
//
// Arguments are read during the call only. Call from the context's thread. A negative size, a number that is not
// finite or a stale handle is a mistake, and draws nothing.
#ifndef LIMN_CANVAS_H
#define LIMN_CANVAS_H

#include <limn/gpu.h>

LIMN_BEGIN_DECLS

// The colour with its alpha multiplied by `opacity`, from 0 to 1. It is never zero, which in a desc means white.
LIMN_API limn_color limn_fade(limn_color color, float opacity);

// ## Shapes

LIMN_API void limn_draw_circle(limn_context *ctx, float x, float y, float radius, limn_color color);
LIMN_API void limn_draw_rect(limn_context *ctx, limn_rect rect, limn_color color);
LIMN_API void limn_draw_rounded_rect(limn_context *ctx, limn_rect rect, float radius, limn_color color);

// Each kind reads the fields of limn_shape that stand beside it.
typedef enum limn_shape_kind {
    LIMN_SHAPE_CIRCLE,   // radius
    LIMN_SHAPE_RING,     // radius, inner_radius
    LIMN_SHAPE_ARC,      // radius, inner_radius, sweep: part of a ring, with round ends
    LIMN_SHAPE_PIE,      // radius, inner_radius, sweep: the same with straight ends
    LIMN_SHAPE_ELLIPSE,  // width, height
    LIMN_SHAPE_BOX,      // width, height, and corners or one radius for all four
    LIMN_SHAPE_CAPSULE,  // two points, radius
    LIMN_SHAPE_TRIANGLE, // three points; radius grows it, with round corners
    LIMN_SHAPE_POLYGON,  // radius, sides: a regular one, with a corner straight up
    LIMN_SHAPE_STAR,     // radius, inner_radius, sides (its points, one of them straight up)
    LIMN_SHAPE_CURVE,    // three points of a quadratic Bézier curve, radius (half its thickness)
    LIMN_SHAPE_KIND_COUNT,
} limn_shape_kind;

typedef enum limn_gradient_kind { LIMN_NO_GRADIENT, LIMN_LINEAR_GRADIENT, LIMN_RADIAL_GRADIENT } limn_gradient_kind;

// From the shape's colour at `from` to this one at `to`; a radial one is centred on `from`. The points are relative
// to the shape's x and y, and turn with it. If they are equal, it runs down the shape, or from its middle to its rim.
typedef struct limn_gradient {
    limn_gradient_kind kind;
    limn_color color;
    limn_vec2 from, to;
} limn_gradient;

typedef struct limn_shape {
    limn_shape_kind kind;
    float x, y;     // its centre, or what its points are relative to
    float rotation; // about x and y; an arc or a pie starts at this angle
    float radius, inner_radius;
    float sweep; // clockwise, or counter-clockwise if negative
    uint32_t sides;
    float width, height;
    float corners[4]; // radii, clockwise from the top left
    limn_vec2 points[3];
    limn_color color; // white
    float stroke;     // the width of an outline centred on the edge, drawn in place of the fill
    float glow;       // how far past the edge the colour fades out
    limn_gradient gradient;
} limn_shape;

LIMN_API void limn_draw_shape(limn_context *ctx, const limn_shape *shape);
LIMN_API void limn_draw_shapes(limn_context *ctx, const limn_shape *shapes, size_t count);

// ## Lines and polygons

typedef enum limn_join { LIMN_JOIN_ROUND, LIMN_JOIN_MITER, LIMN_JOIN_BEVEL } limn_join;
typedef enum limn_cap { LIMN_CAP_ROUND, LIMN_CAP_BUTT, LIMN_CAP_SQUARE } limn_cap;

enum { LIMN_MAX_POLYLINE_POINTS = 1 << 21, LIMN_MAX_POLYGON_POINTS = 1 << 16 };

// A transform that stretches one way more than the other moves a line's points, and leaves its width even.
typedef struct limn_line_style {
    float width;      // zero is a hairline: one pixel at any zoom
    limn_color color; // white
    limn_join join;   // a miter more than four widths long becomes a bevel
    limn_cap cap;
    bool closed;
} limn_line_style;

// With round ends. A zero width is a hairline.
LIMN_API void limn_draw_line(limn_context *ctx, float x0, float y0, float x1, float y1, float width, limn_color color);

// A translucent line is blended once at its joins, and twice only where it crosses itself. `style` may be NULL.
LIMN_API void limn_draw_polyline(limn_context *ctx, const limn_vec2 *points, size_t count,
                                 const limn_line_style *style);

// Fills a polygon of either winding, which may be concave but should not cross itself. It is cut into triangles at
// each call, so make a model of one that is drawn often.
LIMN_API void limn_draw_polygon(limn_context *ctx, const limn_vec2 *points, size_t count, limn_color color);

// ## Sprites

typedef struct limn_sprite {
    limn_texture texture;
    float x, y;          // where its origin goes
    float width, height; // if both are zero, the source's; if only one is, nothing shows
    limn_vec2 origin;    // as a fraction of its size: (0, 0) is its top left corner, and (0.5, 0.5) its middle
    float rotation;      // about the origin
    limn_color tint;     // white
    limn_irect source;   // in texels; the whole texture. Texels outside it never show, except through mipmaps.
    bool flip_x, flip_y; // mirror the picture within its place
} limn_sprite;

// The whole texture at its own size, with its top left corner at x, y.
LIMN_API void limn_draw_texture(limn_context *ctx, limn_texture texture, float x, float y);
LIMN_API void limn_draw_sprite(limn_context *ctx, const limn_sprite *sprite);
LIMN_API void limn_draw_sprites(limn_context *ctx, const limn_sprite *sprites, size_t count);

typedef struct limn_borders {
    int32_t left, top, right, bottom; // in texels
    float scale;                      // units to a texel; 1
} limn_borders;

// Stretches the middle and the sides, but not the corners. Borders too large for the sprite's size shrink to fit.
LIMN_API void limn_draw_nine_slice(limn_context *ctx, const limn_sprite *sprite, const limn_borders *borders);

// ## State

enum { LIMN_MAX_CANVAS_DEPTH = 4096 }; // of limn_save, and of limn_push_clip

// Keep and bring back the transform, the blend mode, the filter, the shader and the sort layer.
LIMN_API void limn_save(limn_context *ctx);
LIMN_API void limn_restore(limn_context *ctx);

// Takes the point (x, y) to x * x_axis + y * y_axis + origin.
typedef struct limn_transform2d {
    limn_vec2 x_axis, y_axis, origin;
} limn_transform2d;

// These apply to what is drawn before the transforms already in force do.
LIMN_API void limn_translate(limn_context *ctx, float x, float y);
LIMN_API void limn_rotate(limn_context *ctx, float angle);
LIMN_API void limn_scale(limn_context *ctx, float x, float y);
LIMN_API void limn_apply_transform(limn_context *ctx, const limn_transform2d *transform);

// NULL is the identity.
LIMN_API void limn_set_transform(limn_context *ctx, const limn_transform2d *transform);
LIMN_API limn_transform2d limn_get_transform(limn_context *ctx);

// Draws only inside `rect` and the clips already pushed. The rectangle is transformed now, and the clip is the whole
// pixels of its upright bounding box. Clips never split a draw.
LIMN_API void limn_push_clip(limn_context *ctx, limn_rect rect);
LIMN_API void limn_pop_clip(limn_context *ctx);

// A box in the current units outside which nothing shows, to skip what is out of sight. In a recording it is vast.
LIMN_API limn_rect limn_visible_rect(limn_context *ctx);

typedef enum limn_blend_mode {
    LIMN_MODE_OVER,
    LIMN_MODE_ADD, // leaves the target's alpha as it is, so it stays light when a layer is composited
    LIMN_MODE_MULTIPLY,
    LIMN_MODE_SCREEN,
    LIMN_MODE_ERASE, // makes the target transparent, to cut holes in a layer
    LIMN_MODE_COUNT,
} limn_blend_mode;

LIMN_API void limn_set_blend_mode(limn_context *ctx, limn_blend_mode mode);

// For textures other than text; linear by default.
LIMN_API void limn_set_filter(limn_context *ctx, limn_filter filter);

// Draws through a program made of limn_canvas_vertex_shader() and a fragment shader that includes
// <limn/canvas.hlsli>; zero is the canvas's own. It follows limn_replace_program. Give it uniforms and textures with
// limn_set_uniforms and limn_bind_texture, where its own textures start at slot LIMN_CANVAS_TEXTURES.
LIMN_API void limn_set_canvas_program(limn_context *ctx, limn_program program);
LIMN_API const limn_shader *limn_canvas_vertex_shader(void);

enum { LIMN_CANVAS_TEXTURES = 8 };

// ## Cameras and virtual resolutions

typedef struct limn_camera2d {
    limn_vec2 center; // the point of the world that shows in the middle of the canvas
    float zoom;       // 1
    float rotation;   // of the camera, so the world turns the other way
} limn_camera2d;

LIMN_API void limn_apply_camera2d(limn_context *ctx, const limn_camera2d *camera);

// Between a canvas of `size` and the world that the camera shows on it. They need no context.
LIMN_API limn_vec2 limn_canvas_to_world(const limn_camera2d *camera, limn_vec2 size, limn_vec2 point);
LIMN_API limn_vec2 limn_world_to_canvas(const limn_camera2d *camera, limn_vec2 size, limn_vec2 point);

typedef struct limn_resolution {
    float width, height;
    bool whole_scale; // a whole number of pixels to each unit, if the viewport has room for one
    bool snap;        // put sprites, rectangles, text and the centres of shapes on whole units
} limn_resolution;

// Makes the canvas this size for the rest of the pass, scaled to fit the viewport and centred, and sets the scissor
// to it; the bars keep the pass's clear colour. NULL brings back logical pixels and the whole scissor.
LIMN_API void limn_set_resolution(limn_context *ctx, const limn_resolution *resolution);

// The virtual resolution, or else the viewport in logical pixels.
LIMN_API limn_vec2 limn_canvas_size(limn_context *ctx);

// Where a point of the screen in logical pixels, such as the mouse, falls on a canvas of this resolution that fills
// the screen. It needs no pass. In the loop's `update` the screen is the one in the step's input, so replays repeat.
LIMN_API limn_vec2 limn_screen_to_canvas(limn_context *ctx, const limn_resolution *resolution, limn_vec2 point);

// ## Layers

// Draws off screen, into a nested pass that starts transparent and keeps the transform, the filter and the
// resolution. Ending it composites the result as one picture, multiplied by `tint`, with the clip, blend mode and
// shader that were in force when it began. End the layer even if this fails.
LIMN_API bool limn_begin_layer(limn_context *ctx);
LIMN_API void limn_end_layer(limn_context *ctx, limn_color tint);

// ## Sorting

typedef enum limn_sort_order {
    LIMN_SORT_BY_LAYER,
    LIMN_SORT_BY_Y, // by layer, then by the transformed y that each call was given: put a sprite's origin at its feet
} limn_sort_order;

// Holds back the canvas's drawing, and draws it at limn_end_sort from the lowest to the highest, with ties in call
// order. What it uses must last until then, and uniforms are read then. Both calls belong to one pass.
LIMN_API void limn_begin_sort(limn_context *ctx, limn_sort_order order);
LIMN_API void limn_set_sort_layer(limn_context *ctx, int32_t layer);
LIMN_API void limn_end_sort(limn_context *ctx);

// ## Recordings

// clang-format off
typedef struct limn_recording { uint32_t id; } limn_recording;
// clang-format on

// Keeps the canvas's drawing on the GPU instead of showing it, as for a tile map. It needs no pass, starts with the
// default state, and takes all but particles, layers, resolutions and other recordings. It copies models and glyphs;
// textures and programs must outlive it. The result is zero on failure.
LIMN_API void limn_begin_recording(limn_context *ctx);
LIMN_API limn_recording limn_end_recording(limn_context *ctx);
LIMN_API void limn_destroy_recording(limn_context *ctx, limn_recording recording);

// Replays it under the current transform and clip, with no upload. The current blend mode and shader apply to what
// was recorded with the default ones.
LIMN_API void limn_draw_recording(limn_context *ctx, limn_recording recording);

// ## Painters

// How a draw of plain circles, rectangles, round lines, untextured models or particles becomes pixels. The pictures
// are the same but for rounding. Tiles are painted by compute shaders, which wins on a GPU with few graphics units;
// they split the pass, and hold 8 bytes a pixel until limn_trim. Whatever they cannot paint is drawn as triangles.
typedef enum limn_painter {
    LIMN_PAINT_FASTEST, // tiles for a dense draw on such a GPU, and else triangles
    LIMN_PAINT_TRIANGLES,
    LIMN_PAINT_TILES,
} limn_painter;

// It lasts across passes and frames.
LIMN_API void limn_set_canvas_painter(limn_context *ctx, limn_painter painter);

LIMN_END_DECLS

#endif
