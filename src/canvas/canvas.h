// The canvas's insides. A drawing call reserves items, writes them and commits them. Reserving is one comparison
// while nothing has changed; every change of state makes it fail, and the slow path in batch.c catches up.
#ifndef LIMN_CANVAS_PRIVATE_H
#define LIMN_CANVAS_PRIVATE_H

#include "base/array.h"
#include "base/pool.h"
#include "canvas/mesh.h"
#include "canvas/records.h"
#include "gpu/module.h"
#include <math.h>
#include <string.h>

#define LIMN_VAST 1e9f // stands for no clip

// Reports a mistake, as a false that the compiler can see. If a cold call might return true, GCC may take all that
// follows a check for cold, and compile it for size.
#define LIMN_REFUSE(...) (limn_report(__VA_ARGS__), false)

enum {
    LIMN_MAX_TIERS = 19,
    LIMN_TILE_TIERS = 7,
    LIMN_WINDOW_ITEMS = 4096,
    LIMN_SLOT_HINTS = 64,
    LIMN_PREFETCH_DISTANCE = 2048, // bytes
};

// What limn_save keeps.
typedef struct limn_canvas_state {
    limn_transform2d transform;
    limn_blend_mode blend;
    limn_filter filter;
    limn_program program;
    int32_t sort_layer;
} limn_canvas_state;

// All that belongs to one pass, or to a recording.
typedef struct limn_canvas_scope {
    uint64_t serial;
    limn_canvas_state state;
    limn_vec4 clip; // left, top, right and bottom
    bool clipped;
    bool srgb; // its target
    limn_resolution resolution;
    size_t first_save, first_clip; // where its part of each stack begins
} limn_canvas_scope;

// What items must agree on to share a draw.
typedef struct limn_canvas_material {
    limn_blend_mode blend;
    limn_program program;
    limn_buffer rows;
    uint32_t source;      // a LIMN_FROM number
    uint32_t shared_head; // of a run
} limn_canvas_material;

typedef struct limn_canvas_texture {
    limn_texture texture;
    limn_filter filter;
    uint32_t width, height;
    bool srgb;
} limn_canvas_texture;

typedef struct limn_canvas_draw {
    limn_canvas_material material;
    uint32_t features;
    uint32_t first, count; // a row and quads, a particle and particles, or vertices of a strip
    bool triangles;        // three vertices for each particle instead of four
    limn_buffer items;
    uint32_t texture_count;
    limn_canvas_texture textures[LIMN_CANVAS_TEXTURES];
} limn_canvas_draw;

// Items gather in a window of a few thousand. A full one joins the draw if it needs the same shaders, so one rich
// item does not slow down a great many plain ones.
typedef struct limn_canvas_batch {
    bool open;
    limn_canvas_draw draw;
    uint32_t window_start; // an offset in the items' stream
    uint32_t window_features;
    uint8_t slot_hints[LIMN_SLOT_HINTS]; // by the low bits of a texture's id
} limn_canvas_batch;

// A draw of its own, which a sort has to hold back whole.
typedef void (*limn_canvas_replay)(limn_context *ctx, uint32_t id, float alpha);

typedef struct limn_canvas_sort {
    uint64_t serial; // of its scope; zero if there is no sort
    limn_sort_order order;
    limn_stream items;
    LIMN_ARRAY(struct limn_sort_entry) entries;
    LIMN_ARRAY(struct limn_sort_replay) replays;
    LIMN_ARRAY(struct limn_sort_key) keys;
} limn_canvas_sort;

typedef struct limn_canvas_recorder {
    struct limn_recorded *recorded; // NULL unless a recording is open
    char failure[128];              // why it cannot be finished, or empty
    limn_stream items, rows;
} limn_canvas_recorder;

// A cache of models' vertices. When it is full a new one takes over, and each model comes back as it is drawn.
typedef struct limn_model_store {
    limn_buffer buffer;
    size_t size, used, wanted; // bytes; `wanted` is what all models would take
    uint64_t generation;
    const uint8_t *streak_end; // of the last model's items
    size_t streak;             // vertices of the models drawn in a row
} limn_model_store;

typedef struct limn_open_layer {
    limn_target target;
    uint64_t serial; // of its pass; zero if it failed to begin
} limn_open_layer;

typedef struct limn_canvas_layers {
    LIMN_ARRAY(struct limn_layer_target) targets;
    limn_open_layer open[LIMN_MAX_PASS_NESTING];
    uint32_t depth; // may be past the end of `open`, after mistakes
} limn_canvas_layers;

typedef struct limn_canvas_tiles {
    limn_painter painter;
    limn_program programs[LIMN_TILE_TIERS], composite;
    limn_texture picture;
    limn_buffer masks, draws;
    size_t mask_bytes;
} limn_canvas_tiles;

typedef struct limn_canvas {
    limn_stream *items;       // the frame's, the recorder's or the sort's
    uint8_t *quad_end;        // how far the fast path may write quads, or NULL
    uint8_t *strip_end;       // the same for the models of a strip
    uint8_t *disc_end;        // for a run of discs
    uint8_t *point_end;       // and for a run of round lines
    uint32_t head, features;  // that the state gives each item
    bool state_written;       // whether `head` is up to date
    uint64_t rows_generation; // changes when the rows written so far go out of reach
    limn_canvas_batch batch;
    limn_stream *rows, *frame_items, *frame_rows;
    limn_stream *strip_table; // four bytes for each four vertices, so its offsets count vertices

    limn_context *ctx;
    limn_canvas_scope scope;
    LIMN_ARRAY(limn_canvas_scope) outer_scopes;
    LIMN_ARRAY(limn_canvas_state) saves;
    LIMN_ARRAY(limn_vec4) clips;

    limn_program programs[LIMN_MAX_TIERS];
    limn_pipeline pipelines[LIMN_MAX_TIERS][2][LIMN_MODE_COUNT]; // for quads, and for a strip
    limn_buffer quad_indices;
    limn_texture white;
    limn_sampler nearest;

    limn_canvas_sort sort;
    limn_canvas_recorder recorder;
    limn_canvas_layers layers;
    limn_canvas_tiles tiles;
    limn_model_store store;
    limn_mesh mesh;
    LIMN_ARRAY(limn_vec2) thinned;
    limn_pool models, particle_systems, recordings;
} limn_canvas;

static inline limn_color limn_or_white(limn_color color) {
    return color != 0 ? color : LIMN_WHITE;
}

static inline float limn_or_one(float value) {
    return value != 0 ? value : 1;
}

// Unlike fminf and fmaxf these are one instruction; the arguments have been checked to be numbers.
static inline float limn_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float limn_maxf(float a, float b) {
    return a > b ? a : b;
}

// Those of a draw's features that call for something of its shaders. All but discs and boxes are right under any skew.
static inline uint32_t limn_needed_features(uint32_t features) {
    return features & (features & (LIMN_HAS_DISCS | LIMN_HAS_BOXES) ? LIMN_HAS_ALL : LIMN_HAS_ALL & ~LIMN_HAS_SKEW);
}

// ## canvas.c

static inline limn_canvas *limn_find_canvas(const limn_context *ctx) {
    return limn_find_module(ctx, LIMN_MODULE_CANVAS);
}

// Creates it on first use. NULL if there is no memory.
limn_canvas *limn_get_canvas(limn_context *ctx);

limn_canvas *limn_sync_canvas(limn_context *ctx, const char *call);

// The canvas with the scope of the current pass or recording. NULL, after a report, if there is none.
static inline limn_canvas *limn_current_canvas(limn_context *ctx, const char *call) {
    limn_canvas *canvas = limn_find_canvas(ctx);
    return LIMN_LIKELY(canvas && canvas->batch.open) ? canvas : limn_sync_canvas(ctx, call);
}

bool limn_push_scope(limn_canvas *canvas, uint64_t serial);
void limn_pop_scope(limn_canvas *canvas);

// Points the streams at the frame, the recorder or the sort, after one of those has begun or ended.
void limn_choose_streams(limn_canvas *canvas);

static inline void limn_stop_fast_paths(limn_canvas *canvas) {
    canvas->quad_end = canvas->strip_end = canvas->disc_end = canvas->point_end = NULL;
}

static inline void limn_touch_state(limn_canvas *canvas) {
    limn_stop_fast_paths(canvas);
    canvas->state_written = false;
}

// For work that had to be dropped: fails the open recording, or else the frame. Returns false.
LIMN_COLD bool limn_fail_canvas(limn_canvas *canvas);

// Reports that a number is not finite, or else that a size is negative.
LIMN_COLD void limn_report_numbers(limn_context *ctx, const char *call, float sum);

// `sum` is that of a call's numbers, and `least` the least of its sizes.
static inline bool limn_check_numbers(limn_context *ctx, const char *call, float sum, float least) {
    return LIMN_LIKELY(isfinite(sum) && least >= 0) || (limn_report_numbers(ctx, call, sum), false);
}

// ## batch.c

typedef struct limn_item_request {
    size_t count;     // the most items that will be written
    size_t row_bytes; // room wanted in the rows
    limn_texture texture;
    bool linear;        // whatever the state's filter
    uint32_t source;    // a LIMN_FROM number
    size_t table_bytes; // room wanted in the strip's table
} limn_item_request;

// Room for items, and what to write into them.
typedef struct limn_item_span {
    limn_canvas *canvas; // NULL if there is no room
    uint32_t head;       // all but the kind
} limn_item_span;

limn_item_span limn_reserve_slowly(limn_context *ctx, const char *call, const limn_item_request *request);

static inline bool limn_items_fit(const limn_canvas *canvas, const uint8_t *end, size_t count) {
    return (uintptr_t)canvas->items->cursor + count * sizeof(limn_item) <= (uintptr_t)end;
}

// A run is of one kind of item in one state, with a row for each in place of three.
static inline bool limn_state_allows_run(const limn_canvas *canvas) {
    return !canvas->recorder.recorded && !canvas->sort.serial && canvas->scope.state.program.id == 0 &&
           !canvas->scope.clipped && !canvas->scope.srgb;
}

// For a call that did not fit: whether it follows a window or a run that has only this feature, in the same state.
static inline bool limn_follows_run(const limn_canvas *canvas, uint32_t feature) {
    return canvas && (canvas->quad_end || canvas->disc_end || canvas->point_end) && limn_state_allows_run(canvas) &&
           limn_needed_features(canvas->batch.window_features | canvas->features) == feature;
}

// `count` is at least one.
LIMN_INLINE limn_item_span limn_reserve(limn_context *ctx, const char *call, size_t count, size_t row_bytes) {
    limn_canvas *canvas = limn_find_canvas(ctx);
    if (LIMN_LIKELY(canvas && limn_items_fit(canvas, canvas->quad_end, count) &&
                    (row_bytes == 0 || row_bytes <= limn_stream_room(canvas->rows)))) {
        return (limn_item_span){canvas, canvas->head};
    }
    return limn_reserve_slowly(ctx, call, &(limn_item_request){.count = count, .row_bytes = row_bytes});
}

// `texture` is not zero.
LIMN_INLINE limn_item_span limn_reserve_textured(limn_context *ctx, const char *call, size_t count,
                                                 limn_texture texture, bool linear) {
    limn_canvas *canvas = limn_find_canvas(ctx);
    if (LIMN_LIKELY(canvas && limn_items_fit(canvas, canvas->quad_end, count))) {
        const uint32_t slot = canvas->batch.slot_hints[texture.id % LIMN_SLOT_HINTS];
        const limn_canvas_texture *bound = &canvas->batch.draw.textures[slot];
        if (LIMN_LIKELY(bound->texture.id == texture.id &&
                        bound->filter == (linear ? LIMN_LINEAR : canvas->scope.state.filter))) {
            return (limn_item_span){canvas, canvas->head | slot << LIMN_SLOT_SHIFT};
        }
    }
    return limn_reserve_slowly(ctx, call, &(limn_item_request){.count = count, .texture = texture, .linear = linear});
}

static inline limn_item *limn_span_items(limn_item_span span) {
    return (limn_item *)(void *)span.canvas->items->cursor;
}

static inline const limn_canvas_texture *limn_span_texture(limn_item_span span) {
    return &span.canvas->batch.draw.textures[span.head >> LIMN_SLOT_SHIFT & LIMN_SLOT_MASK];
}

// Upload memory is never in the cache, so each item asks for the line of a later one.
static inline void limn_prefetch_after(const void *item) {
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)item + LIMN_PREFETCH_DISTANCE));
}

static inline void limn_commit_bytes(limn_item_span span, size_t size, uint32_t features) {
    limn_canvas *canvas = span.canvas;
    limn_prefetch_after(limn_span_items(span));
    canvas->items->cursor += size;
    canvas->batch.window_features |= features | canvas->features;
}

static inline void limn_commit(limn_item_span span, size_t count, uint32_t features) {
    limn_commit_bytes(span, count * sizeof(limn_item), features);
}

// Appends to the rows, which must have room, and returns the first new one.
static inline uint32_t limn_append_rows(limn_canvas *canvas, const void *data, size_t size) {
    const uint32_t row = limn_stream_offset(canvas->rows) / LIMN_ROW_SIZE;
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)canvas->rows->cursor + LIMN_PREFETCH_DISTANCE));
    memcpy(canvas->rows->cursor, data, size);
    canvas->rows->cursor += size;
    return row;
}

// Opens a batch, or goes on with the open one, that has room for the request, and returns the texture's slot, or -1.
int32_t limn_join_batch(limn_canvas *canvas, const char *call, const limn_canvas_material *material,
                        const limn_item_request *request, limn_filter filter);
void limn_finish_batch(limn_canvas *canvas, const char *call);

// False, after a report, if the texture is stale.
bool limn_measure_texture(limn_context *ctx, const char *call, limn_canvas_texture *texture);

// For the streams of a recorder or a sort, which are plain memory.
bool limn_grow_stream(limn_stream *stream, size_t room);
void limn_free_stream(limn_stream *stream);

// ## draws.c

bool limn_create_canvas_resources(limn_canvas *canvas);

// Zero, after a mistake or a failure, if it cannot be made.
limn_pipeline limn_canvas_pipeline(limn_context *ctx, const char *call, limn_program program, limn_blend_mode blend,
                                   bool strip);

// The leanest pair of shaders that can draw these features.
uint32_t limn_choose_tier(const limn_canvas_material *material, uint32_t features);

// Records a draw in the current pass. With `outer`, it is placed and clipped by the current state.
void limn_submit_draw(limn_canvas *canvas, const char *call, const limn_canvas_draw *given, bool outer,
                      const limn_particle_uniforms *particles);

// ## tiles.c

typedef struct limn_tile_plan {
    uint32_t tier;
    limn_vec2 size; // of what is in sight, in pixels
    size_t mask_bytes;
    limn_tile_uniforms uniforms;
} limn_tile_plan;

// False if the draw is to be triangles.
bool limn_plan_tiles(const limn_canvas *canvas, const limn_canvas_draw *draw, limn_tile_plan *plan);

// `records` is what the draw's vertex shader reads. Returns true if `triangles` is still to be drawn: it has then
// become an indirect draw, which is empty unless the GPU finds the items too crowded for tiles.
bool limn_paint_tiles(limn_canvas *canvas, const char *call, const limn_tile_plan *plan, const limn_bindings *records,
                      limn_blend_mode blend, limn_draw_desc *triangles);
void limn_trim_tiles(limn_canvas *canvas);

// ## state.c and view.c

limn_vec2 limn_transform_point(const limn_transform2d *transform, limn_vec2 point);
limn_vec4 limn_transform_bounds(const limn_transform2d *transform, limn_vec4 bounds);
limn_vec4 limn_intersect_bounds(limn_vec4 a, limn_vec4 b);

// Writes the current transform and clip, and returns the features that they call for.
uint32_t limn_record_state(const limn_canvas *canvas, uint32_t flags, limn_state_record *record);

// From the canvas's units to the viewport's pixels.
typedef struct limn_canvas_view {
    limn_vec2 offset;
    float scale;
} limn_canvas_view;

limn_canvas_view limn_view_of(const limn_canvas *canvas, const limn_pass_info *pass);

// Pixels to a unit under the current transform.
float limn_pixel_scale(const limn_canvas *canvas);

// ## lines.c and thinning.c, for a polyline that has been checked

enum { LIMN_FEW_POINTS = 32 }; // which need no thinning, even if one pixel has them all

// `spacings` is that of its items.
void limn_draw_segments(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                        const limn_line_style *style, limn_vec2 spacings);
void limn_draw_long_polyline(limn_context *ctx, const char *call, const limn_vec2 *points, size_t count,
                             const limn_line_style *style);

// ## sprites.c

LIMN_COLD void limn_report_source(limn_context *ctx, const char *call, const limn_irect *source,
                                  const limn_canvas_texture *texture);

static inline bool limn_is_whole_source(const limn_irect *source) {
    return (source->x | source->y | source->width | source->height) == 0;
}

static inline bool limn_check_source(limn_context *ctx, const char *call, const limn_irect *source,
                                     const limn_canvas_texture *texture) {
    return limn_is_whole_source(source) ||
           LIMN_LIKELY((source->x | source->y) >= 0 && source->width > 0 && source->height > 0 &&
                       source->width <= (int32_t)texture->width - source->x &&
                       source->height <= (int32_t)texture->height - source->y) ||
           (limn_report_source(ctx, call, source, texture), false);
}

static inline limn_source limn_pack_source(const limn_irect *source) {
    return (limn_source){(uint32_t)source->x | (uint32_t)source->y << 16,
                         (uint32_t)source->width | (uint32_t)source->height << 16};
}

// ## The parts with memory of their own

// Makes an entry for the items that are about to be written.
bool limn_add_sort_entry(limn_canvas *canvas, const char *call, const limn_canvas_material *material,
                         const limn_item_request *request, limn_filter filter);
// Calls `replay` now, or when the open sort comes to it. A recording cannot hold it.
void limn_draw_whole(limn_context *ctx, const char *call, limn_canvas_replay replay, uint32_t id, float alpha);
void limn_abandon_sort(limn_canvas *canvas);
void limn_free_sort(limn_canvas *canvas);

void limn_record_draw(limn_canvas *canvas, const limn_canvas_draw *draw);
// Notes that the recording needs its own copy of an atlas, up to these texels.
void limn_record_atlas(limn_canvas *canvas, limn_texture atlas, uint32_t width, uint32_t height);
void limn_abandon_recording(limn_canvas *canvas);
void limn_free_recordings(limn_canvas *canvas);

void limn_trim_layers(limn_canvas *canvas);
void limn_trim_models(limn_canvas *canvas);
void limn_free_models(limn_canvas *canvas);
void limn_trim_particles(limn_canvas *canvas);
void limn_free_particles(limn_canvas *canvas);

#endif
