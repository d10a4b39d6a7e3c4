// calls: times each case at three sizes and prints a row for it. `--task TEXT` keeps the cases whose names hold TEXT.
#include "calls.h"

#include "base/error.h"
#include "base/platform.h"
#include "harness/harness.h"
#include "workloads.h"

#include <math.h>
#include <stdio.h>

enum { UNTIMED_FRAMES = 3, ROUNDS = 3, SIZES = 3 };

static const uint32_t sizes[SIZES] = {10, 1000, 1000000};

static const struct group {
    const char *name;
    const call_case *cases;
} groups[] = {
    {"gpu", calls_gpu},         {"format", calls_formats},
#ifdef CALLS_FROM_CPP
    {"c++", calls_formats_cpp},
#endif
    {"imm", calls_immediate},   {"canvas", calls_canvas},
#ifdef BENCH_HAS_TEXT
    {"text", calls_text},
#endif
    {"scene", calls_scene},     {"load", calls_loading},
};

typedef struct timing {
    uint32_t count, draws;
    double cpu_ms, frame_ms;
} timing;

void *call_allocate(call_run *r, size_t count, size_t item_size) {
    r->memory = SDL_calloc(count, item_size);
    r->size = count * item_size;
    call_require(r, r->memory != NULL);
    return r->memory;
}

static void release(const call_run *r) {
    SDL_free(r->memory);
    limn_destroy_scene(r->ctx, r->scene);
    limn_destroy_model(r->ctx, r->model);
    limn_destroy_font(r->ctx, r->font);
    limn_destroy_particles(r->ctx, r->particles);
    limn_destroy_recording(r->ctx, r->recording);
    limn_destroy_model2d(r->ctx, r->model2d);
    limn_destroy_target(r->ctx, r->target);
    limn_destroy_texture(r->ctx, r->texture);
    limn_destroy_buffer(r->ctx, r->buffer);
    limn_destroy_pipeline(r->ctx, r->pipeline);
    limn_destroy_program(r->ctx, r->program);
}

static bool time_frames(call_run *r, const call_case *c, uint32_t frames, timing *best) {
    const uint64_t start = SDL_GetTicksNS(), cpu_start = limn_thread_cpu_ns();
    for (uint32_t i = 0; i < frames && !r->failed; i++, r->frame++) {
        limn_begin_pass(r->ctx, NULL);
        c->frame(r);
        limn_end_pass(r->ctx);
        call_require(r, limn_end_frame(r->ctx) && limn_get_stats(r->ctx).mistakes == 0);
    }
    best->cpu_ms = fmin(best->cpu_ms, (double)(limn_thread_cpu_ns() - cpu_start) / SDL_NS_PER_MS / frames);
    call_require(r, limn_wait(r->ctx));
    best->frame_ms = fmin(best->frame_ms, bench_ms_since(start) / frames);
    best->draws = limn_get_stats(r->ctx).draws;
    return !r->failed;
}

static bool time_case(call_run r, const call_case *c, timing *best) {
    if (c->prepare) {
        c->prepare(&r);
    }
    timing untimed = *best = (timing){r.count, 0, INFINITY, INFINITY};
    bool ok = time_frames(&r, c, UNTIMED_FRAMES, &untimed);
    const uint32_t frames = bench_repeats(r.b, untimed.frame_ms < 2 ? 8 : untimed.frame_ms < 20 ? 3 : 1);
    for (uint32_t round = 0; ok && round < ROUNDS; round++) {
        ok = time_frames(&r, c, frames, best);
    }
    release(&r);
    return ok;
}

static void print_row(const bench *b, const char *name, const timing times[SIZES]) {
    if (b->options->json) {
        for (const timing *t = times; t < times + SIZES; t++) {
            printf("{\"name\":\"calls/%s\",\"items\":%u,\"limn_ms\":%g,\"limn_cpu_ms\":%g,\"draws\":%u}\n", name,
                   t->count, t->frame_ms, t->cpu_ms, t->draws);
        }
    } else {
        printf("%-36s", name);
        for (const timing *t = times; t < times + SIZES; t++) {
            printf(" |%8u %9.1f %9.1f", t->count, t->cpu_ms * 1e6 / t->count, t->frame_ms * 1e6 / t->count);
        }
        printf(" | %u\n", times[SIZES - 1].draws);
    }
    fflush(stdout);
}

static bool run_case(call_run r, const char *name, const call_case *c) {
    timing times[SIZES];
    r.variant = c->variant;
    for (size_t i = 0; i < SIZES; i++) {
        r.count = bench_size(r.b, c->most ? SDL_min(sizes[i], c->most) : sizes[i]);
        if (i > 0 && r.count == times[i - 1].count) {
            times[i] = times[i - 1];
        } else if (!time_case(r, c, &times[i])) {
            return limn_prefix_error("%s", name);
        }
    }
    print_row(r.b, name, times);
    limn_trim(r.ctx);
    return true;
}

// A walk that turns back at the screen's edges.
static void scatter(call_item *items) {
    uint64_t seed = BENCH_SEED;
    limn_vec2 at = {CALL_WIDTH * 0.5F, CALL_HEIGHT * 0.5F};
    float heading = 0;
    for (call_item *it = items; it < items + CALL_ITEMS; it++) {
        heading += 2 * SDL_randf_r(&seed) - 1;
        if (at.x < 20 || at.y < 20 || at.x > CALL_WIDTH - 20 || at.y > CALL_HEIGHT - 20) {
            heading = atan2f(CALL_HEIGHT * 0.5F - at.y, CALL_WIDTH * 0.5F - at.x);
        }
        at = (limn_vec2){at.x + 5 * cosf(heading), at.y + 5 * sinf(heading)};
        *it = (call_item){at.x, at.y, 2 + 3 * SDL_randf_r(&seed), 6 * SDL_randf_r(&seed),
                          SDL_rand_bits_r(&seed) | LIMN_RGBA(0, 0, 0, 128)};
    }
}

bool bench_calls(bench *b) {
    limn_context *ctx = bench_context(b);
    call_item *items = bench_alloc(b, CALL_ITEMS, sizeof *items);
    if (!ctx || !items || !limn_resize_screen(ctx, CALL_WIDTH, CALL_HEIGHT, 1)) {
        return false;
    }
    scatter(items);
    limn_texture textures[CALL_TEXTURES];
    for (size_t i = 0; i < CALL_TEXTURES; i++) {
        textures[i] = limn_create_texture(
            ctx, &(limn_texture_desc){.width = CALL_TEXTURE_SIDE, .height = CALL_TEXTURE_SIDE, .pixels = items + i});
    }
    if (!b->options->json) {
        puts("At each size: items, then nanoseconds an item of the thread's CPU time and of the frame. Last: draws.");
    }
    const uint64_t start = SDL_GetTicksNS();
    const call_run run = {.b = b, .ctx = ctx, .items = items, .textures = textures};
    for (const struct group *group = groups; group < groups + SDL_arraysize(groups); group++) {
        for (const call_case *c = group->cases; c->name; c++) {
            const char *name = bench_format(b, "%s/%s", group->name, c->name);
            if (!name || ((!bench_task(b) || SDL_strstr(name, bench_task(b))) && !run_case(run, name, c))) {
                return false;
            }
        }
    }
    bench_report(b, "limn_ms", bench_ms_since(start));
    return true;
}
