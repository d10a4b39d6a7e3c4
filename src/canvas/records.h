// What the canvas's vertex shaders read. Storage buffers are arrays of 16-byte rows.
#ifndef LIMN_CANVAS_RECORDS_H
#define LIMN_CANVAS_RECORDS_H

#include "../../shaders/include/limn/canvas_layout.h"
#include <limn/canvas.h>

enum { LIMN_ROW_SIZE = 16 };

// A rectangle of texels, with x in the low half of each word. Zero is a whole texture.
typedef struct limn_source {
    uint32_t corner, size;
} limn_source;

// One quad, or one model in a strip. Write it straight to its place: a copy of one just made on the stack has to wait
// for every store before it, which costs more than all the rest of a call.
typedef struct limn_item {
    float x, y;
    // A size. For a disc, `width` is the radius; for a glyph, a texel's size. A segment has its end here, and a mesh
    // its scale.
    float width, height;
    limn_color color;
    uint32_t head;
    union {
        float rotation;
        float corner_radius; // of a box
        float line_width;    // of a segment
    };
    union {
        uint32_t flags;
        uint32_t shape_row;
    };
    union {
        struct {
            limn_vec2 origin; // a glyph has its offset here
            limn_source source;
        } sprite;
        struct {
            limn_vec2 previous; // where the segment before this one starts
            // It shows if LIMN_LINE_SPACING, in a recording's units, is from x up to y. Zeros show always.
            limn_vec2 spacings;
        } line;
        limn_vec2 shape_middle; // of its bounds, which reach `width` and `height` each way
        struct {
            float line_width, blur;
            uint32_t first_row; // where vertex zero of its quad, or of the whole strip, would be
        } mesh;
    };
} limn_item;

// A disc of a long run, which is a third as much to upload.
typedef struct limn_disc {
    float x, y, radius;
    limn_color color;
} limn_disc;

// A point of a long run of round lines.
typedef struct limn_line_point {
    limn_vec2 at;
    uint32_t width; // a float, but for the LIMN_POINT flags
    limn_color color;
} limn_line_point;

// What items share with their neighbours.
typedef struct limn_state_record {
    limn_transform2d transform;
    uint32_t flags, unused;
    limn_vec4 clip; // left, top, right and bottom
} limn_state_record;

typedef struct limn_shape_record {
    limn_vec4 a, b; // for its distance function
    float stroke, glow;
    limn_color gradient_color;
    uint32_t kinds; // of shape and of gradient
    limn_vec2 gradient_from, gradient_to;
} limn_shape_record;

typedef struct limn_mesh_vertex {
    limn_vec2 position;
    int16_t normals[4]; // of the edges before and after it
    limn_vec2 uv;
    limn_color color;
    uint32_t edge;
} limn_mesh_vertex;

typedef struct limn_particle {
    limn_vec2 position, velocity;
    uint32_t birth;         // in microseconds, which wrap around
    uint32_t life_rotation; // 20 bits of milliseconds, under 12 bits of a turn
    uint32_t size_spin;     // the upper halves of two floats
    limn_color tint;
} limn_particle;

typedef struct limn_particle_uniforms {
    float start_radius, end_radius, start_rotation, end_rotation;
    limn_vec2 gravity;
    float drag, softness;
    limn_vec4 start_color, end_color;
    uint32_t now, index_mask;
    uint32_t head;
    float streak;
    limn_source source;
    float padding[2];
} limn_particle_uniforms;

typedef struct limn_canvas_uniforms {
    limn_vec2 offset;  // of the canvas in the viewport, in pixels
    float scale;       // pixels to a unit
    float margin;      // pixels that a smoothed edge needs outside it
    limn_vec2 to_clip; // from pixels
    limn_vec2 viewport_corner;
    limn_state_record outer; // what a recording or a particle system is drawn under
    uint32_t first, count, per_instance, source;
    uint32_t has_outer, snaps, triangles, shared_head;
    uint32_t srgb_slots, unused[3]; // a bit for each
    limn_vec2 texel_sizes[LIMN_CANVAS_TEXTURES];
    limn_particle_uniforms particles;
} limn_canvas_uniforms;

typedef struct limn_tile_uniforms {
    limn_vec2 corner; // of the picture, in the viewport
    uint32_t columns, rows;
    uint32_t pieces, painting;
    float covering;
    uint32_t most_in_tile;
    uint32_t triangle_count, triangle_instances, unused[2];
} limn_tile_uniforms;

enum { LIMN_ROWS_PER_VERTEX = sizeof(limn_mesh_vertex) / LIMN_ROW_SIZE };

_Static_assert(sizeof(limn_item) == 48 && sizeof(limn_state_record) == 48 && sizeof(limn_shape_record) == 64 &&
                   sizeof(limn_mesh_vertex) == 32 && sizeof(limn_particle) == 32 && sizeof(limn_disc) == 16 &&
                   sizeof(limn_line_point) == 16,
               "the shaders count on these sizes");

#endif
