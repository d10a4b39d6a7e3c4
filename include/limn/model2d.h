// 2D models: geometry that is kept on the GPU and drawn on the canvas, each copy with its own place and colour.
//
// All models share one vertex storage buffer, so any number of different ones take one draw. The conventions of
// <limn/canvas.h> hold here, and calls belong to the context's thread.
#ifndef LIMN_MODEL2D_H
#define LIMN_MODEL2D_H

#include <limn/canvas.h>

LIMN_BEGIN_DECLS

// clang-format off
typedef struct limn_model2d { uint32_t id; } limn_model2d;
// clang-format on

enum { LIMN_MAX_MODEL2D_TRIANGLES = 1 << 18 };

typedef struct limn_vertex2d {
    float x, y;
    float u, v;
    limn_color color; // white
} limn_vertex2d;

typedef enum limn_model2d_kind {
    LIMN_MODEL_FILLED,    // the polygon through the points, which may be concave
    LIMN_MODEL_OUTLINE,   // a closed line through the points
    LIMN_MODEL_OPEN_LINE, // the same, not closed
    LIMN_MODEL_TRIANGLES, // the vertices as they are, with edges that are not smoothed
} limn_model2d_kind;

typedef struct limn_model2d_desc {
    limn_model2d_kind kind;
    const limn_vec2 *points; // up to LIMN_MAX_POLYGON_POINTS
    size_t point_count;
    const limn_vertex2d *vertices;
    size_t vertex_count;
    const uint32_t *indices; // three to a triangle; without them, each three vertices are one
    size_t index_count;
    limn_texture texture; // for vertices; it must outlive the model
} limn_model2d_desc;

// Zero on failure. A model may be destroyed as soon as it has been drawn.
LIMN_API limn_model2d limn_create_model2d(limn_context *ctx, const limn_model2d_desc *desc);
LIMN_API void limn_destroy_model2d(limn_context *ctx, limn_model2d model);

typedef struct limn_instance2d {
    limn_model2d model;
    float x, y;
    float rotation;
    float scale;       // 1
    limn_vec2 stretch; // multiplies the scale along the model's own axes, and mirrors it if negative; (1, 1)
    limn_color color;  // white
    float line_width;  // of a line, whatever the scale; zero is a hairline, one pixel at any zoom
    float blur;        // how wide the smoothed edge is, for a glow; at least a pixel
} limn_instance2d;

LIMN_API void limn_draw_model2d(limn_context *ctx, const limn_instance2d *instance);
LIMN_API void limn_draw_models2d(limn_context *ctx, const limn_instance2d *instances, size_t count);

LIMN_END_DECLS

#endif
