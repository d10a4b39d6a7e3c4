// What a workload of limn-bench is written against.
//
// A workload is one function, listed in workloads.c. It makes its input from BENCH_SEED, has it timed, frees what it
// made, and returns false with SDL's error set if anything failed or Limn's result is wrong:
//
//     bool bench_dots(bench *b) {
//         uint32_t count = bench_size(b, 50000);
//         dots input = {count, bench_alloc(b, count, sizeof(dot))};
//         return input.items && scatter(&input) &&
//                bench_draw(b, &(bench_drawing){.user = &input, .limn = draw_dots, .renderer = render_dots});
//     }
//
// One that draws no frames times itself and calls bench_report; it gets a GPU only if it asks for one.
#ifndef LIMN_BENCH_H
#define LIMN_BENCH_H

#include <SDL3/SDL.h>
#include <limn/gpu.h>

LIMN_BEGIN_DECLS

enum { BENCH_WIDTH = 1920, BENCH_HEIGHT = 1080 };

// The first state of SDL_rand_r, SDL_randf_r and SDL_rand_bits_r.
enum { BENCH_SEED = 1 };

// One run of one workload. What these calls return belongs to it, and is freed when the workload returns.
typedef struct bench bench;

// ## Input

// `full` times --scale, and at least 1.
uint32_t bench_size(const bench *b, uint32_t full);

// How many frames, samples or processes to time: --frames, or else `usual`.
uint32_t bench_repeats(const bench *b, uint32_t usual);

// Zeroed, and aligned to 8 bytes. NULL if there is no memory.
void *bench_alloc(bench *b, size_t count, size_t item_size);

// Where to put a generated file: in --out-dir, or else in a temporary folder. `name` has no folder. NULL on failure.
const char *bench_path(bench *b, const char *name);

// Each is created on first use, and NULL on failure. The context's screen is BENCH_WIDTH by BENCH_HEIGHT, and so is
// the target of the renderer, which is SDL's GPU driver on the same device.
limn_context *bench_context(bench *b);
SDL_Renderer *bench_renderer(bench *b);

// ## Drawing

// Each draws one frame over opaque black; the harness clears, submits and paces. `frame` counts from zero for Limn and
// again for the baseline, up to the same number. A mistake or a failed frame fails the workload.
typedef void (*bench_limn_frame)(limn_context *ctx, void *user, uint32_t frame);
typedef void (*bench_renderer_frame)(SDL_Renderer *renderer, void *user, uint32_t frame);

// How far Limn's last frame may be from the baseline's; all zero is exact. Pixels that are black in both do not count,
// and Limn's frame must not be all black.
typedef struct bench_tolerance {
    uint32_t levels; // the difference in red, green or blue, of 255, that still counts as equal
    double share;    // of the covered pixels, from 0 to 1, that may differ by more
    uint32_t cell;   // compare the means of squares this many pixels wide, for smooth edges against hard ones; 1
} bench_tolerance;

typedef struct bench_drawing {
    void *user;
    bench_limn_frame limn;
    // The baseline is one of these two, or none. It runs after all of Limn's frames.
    bench_renderer_frame renderer;
    bench_limn_frame baseline;
    const char *baseline_name; // of `baseline`
    bench_tolerance tolerance;
    bool own_passes; // `limn` and `baseline` begin and end their passes; by default they are called inside one
} bench_drawing;

// Times each side, reports the times and Limn's draws, saves the pictures to --out-dir and compares them.
bool bench_draw(bench *b, const bench_drawing *drawing);

// Compares tight RGBA rows, for a workload that makes its own pictures.
bool bench_compare(bench *b, const uint8_t *limn, const uint8_t *baseline, uint32_t width, uint32_t height,
                   bench_tolerance tolerance);

static inline SDL_FColor bench_float_color(limn_color color) {
    const float unit = 1.0f / 255;
    const SDL_FColor result = {(float)(color & 255) * unit, (float)(color >> 8 & 255) * unit,
                               (float)(color >> 16 & 255) * unit, (float)(color >> 24) * unit};
    return result;
}

// ## Results

// Sets a figure of the workload's line, such as "limn_ms", "baseline_ms", "warm_ms" or "peak_mb".
void bench_report(bench *b, const char *key, double value);
void bench_name_baseline(bench *b, const char *name);

// The time since `start`, a value of SDL_GetTicksNS.
double bench_ms_since(uint64_t start);

// Sorts the values.
double bench_median(double *values, size_t count);

// Runs this workload again in bench_repeats(b, 15) fresh processes, one at a time, and reports the least value of
// each figure that they report. There bench_task returns `task`, and sizes and paths are those of this process:
//
//     if (bench_task(b)) {
//         return strcmp(bench_task(b), "limn") == 0 ? time_limn(b) : time_baseline(b);
//     }
//     return generate_file(b) && bench_spawn(b, "limn") && bench_spawn(b, "baseline");
bool bench_spawn(bench *b, const char *task);
const char *bench_task(const bench *b);

LIMN_END_DECLS

#endif
