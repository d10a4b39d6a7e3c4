// What the files of the harness share, and workloads do not need.
#ifndef LIMN_BENCH_HARNESS_H
#define LIMN_BENCH_HARNESS_H

#include "base/arena.h"
#include "bench.h"

#include <cJSON.h>

typedef struct bench_options {
    const char *program; // this program's path
    const char *out_dir; // may be NULL
    const char *task;    // set in a process that bench_spawn started
    int64_t frames;      // zero leaves it to the workload
    float scale;
    bool json;
} bench_options;

struct bench {
    const bench_options *options;
    const char *name;
    cJSON *figures;
    limn_arena memory;
    const char *temporary_folder; // once it has been made
    limn_context *context;
    SDL_Renderer *renderer;
    const uint8_t *picture; // Limn's last frame, after bench_draw
};

// Frees all that a workload was given, except its figures.
void bench_release(bench *b);

// A string that lasts for the run. NULL if there is no memory.
const char *bench_format(bench *b, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

// One way of drawing a workload.
typedef struct bench_side {
    const char *name; // "limn" is reported as limn_ms and limn_cpu_ms
    void *state;
    bool (*submit)(void *state, uint32_t frame); // draws and sends a frame, then waits for the one before it
    bool (*finish)(void *state);                 // waits for every frame
} bench_side;

bool bench_time_side(bench *b, const bench_side *side);

// Paces frames that do not go through Limn.
typedef struct bench_pacer {
    SDL_GPUDevice *device;
    SDL_GPUFence *fence; // of the last frame
} bench_pacer;

// Submits `commands`, which may be NULL after a failure, and waits for the frame before them.
bool bench_pace(bench_pacer *pacer, SDL_GPUCommandBuffer *commands);
bool bench_drain(bench_pacer *pacer);

// bench_compare with no report: `mismatch` gets the share of the covered pixels that differ.
bool bench_check_picture(const uint8_t *limn, const uint8_t *other, uint32_t width, uint32_t height,
                         bench_tolerance tolerance, double *mismatch);

// Writes `pixels`, a whole frame, to --out-dir as WORKLOAD-SIDE.png. Without that option it does nothing.
bool bench_save_picture(bench *b, const char *side, uint8_t *pixels);

#endif
