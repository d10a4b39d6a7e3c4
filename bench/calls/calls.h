// The `calls` workload: a table of cases, each a frame that makes one kind of call for some number of items.
#ifndef LIMN_BENCH_CALLS_H
#define LIMN_BENCH_CALLS_H

#include "bench.h"

#include <limn/imm.h>
#include <limn/model2d.h>
#include <limn/particles.h>
#include <limn/scene.h>
#include <limn/text.h>

LIMN_BEGIN_DECLS

enum {
    CALL_WIDTH = 640,
    CALL_HEIGHT = 360,
    CALL_ITEMS = 4096, // they repeat, so that what is timed is the call and not the reading of its input
    CALL_TEXTURES = 32,
    CALL_TEXTURE_SIDE = 64,
};

// Each is a few pixels from the one before.
typedef struct call_item {
    float x, y, size, angle;
    limn_color color;
} call_item;

// One case at one size.
typedef struct call_run {
    bench *b;
    limn_context *ctx;
    const call_item *items;
    const limn_texture *textures;
    uint32_t count, variant, frame;
    bool failed; // by a call that is no mistake

    // What a case may prepare. Each is freed after the run.
    void *memory;
    size_t size;
    limn_program program;
    limn_pipeline pipeline;
    limn_buffer buffer;
    limn_texture texture;
    limn_target target;
    limn_model2d model2d;
    limn_recording recording;
    limn_particles particles;
    limn_font font;
    limn_model model;
    limn_scene scene;
} call_run;

// A table of these ends with a NULL name.
typedef struct call_case {
    const char *name;
    void (*frame)(call_run *r);   // called inside a pass
    void (*prepare)(call_run *r); // may be NULL
    uint32_t variant;
    uint32_t most; // items, where a million would pass a limit or take seconds; otherwise zero
} call_case;

extern const call_case calls_gpu[], calls_formats[], calls_formats_cpp[], calls_immediate[], calls_canvas[],
    calls_text[], calls_scene[], calls_loading[];

// Sets and returns `memory`, zeroed. NULL fails the run.
void *call_allocate(call_run *r, size_t count, size_t item_size);

static inline void call_require(call_run *r, bool done) {
    if (!done) {
        r->failed = true;
    }
}

static inline limn_rect call_rect(const call_item *it) {
    const limn_rect rect = {it->x, it->y, 2 * it->size, it->size};
    return rect;
}

// Runs its statements for each item, as `it`, and its number `i`.
#define FOR_ITEMS(r, ...)                                                                                              \
    for (uint32_t i = 0, count_ = (r)->count; i < count_; i++) {                                                       \
        const call_item *const it = &(r)->items[i % CALL_ITEMS];                                                       \
        (void)it;                                                                                                      \
        __VA_ARGS__;                                                                                                   \
    }

// Defines a frame that is nothing but that.
#define EACH_ITEM(name, ...)                                                                                           \
    static void name(call_run *r) {                                                                                    \
        limn_context *const ctx = r->ctx;                                                                              \
        (void)ctx;                                                                                                     \
        FOR_ITEMS(r, __VA_ARGS__)                                                                                      \
    }

LIMN_END_DECLS

#endif
