// Drawing workloads: Limn's frames, then the baseline's, then the comparison of their pictures.
#include "harness.h"

#include "base/error.h"

#include <limn/interop.h>

enum { PITCH = BENCH_WIDTH * 4 };

typedef struct limn_side {
    limn_context *ctx;
    const bench_drawing *drawing;
    bench_limn_frame draw;
} limn_side;

static bool submit_limn(void *state, uint32_t frame) {
    const limn_side *side = state;
    bool in_pass = !side->drawing->own_passes;
    if (in_pass) {
        limn_begin_pass(side->ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    }
    side->draw(side->ctx, side->drawing->user, frame);
    if (in_pass) {
        limn_end_pass(side->ctx);
    }
    // A mistake has set the error.
    return limn_end_frame(side->ctx) && limn_get_stats(side->ctx).mistakes == 0;
}

static bool finish_limn(void *state) {
    const limn_side *side = state;
    return limn_wait(side->ctx);
}

static bool run_on_limn(bench *b, const bench_drawing *drawing, bool is_baseline, uint8_t *pixels) {
    limn_side side = {bench_context(b), drawing, is_baseline ? drawing->baseline : drawing->limn};
    const char *name = is_baseline ? "baseline" : "limn";
    if (!side.ctx || !bench_time_side(b, &(bench_side){name, &side, submit_limn, finish_limn})) {
        return false;
    }
    if (!is_baseline) {
        bench_report(b, "draws", limn_get_stats(side.ctx).draws);
        bench_report(b, "dispatches", limn_get_stats(side.ctx).dispatches);
    }
    return limn_read_texture(side.ctx, limn_target_texture(side.ctx, (limn_target){0}), NULL, pixels) &&
           bench_save_picture(b, name, pixels);
}

typedef struct renderer_side {
    SDL_Renderer *renderer;
    const bench_drawing *drawing;
    bench_pacer pacer;
} renderer_side;

static bool submit_renderer(void *state, uint32_t frame) {
    renderer_side *side = state;
    SDL_SetRenderDrawColor(side->renderer, 0, 0, 0, 255);
    SDL_RenderClear(side->renderer);
    side->drawing->renderer(side->renderer, side->drawing->user, frame);
    // The renderer gives out no fence, so an empty command buffer after its own marks the end of the frame.
    return SDL_RenderPresent(side->renderer) &&
           bench_pace(&side->pacer, SDL_AcquireGPUCommandBuffer(side->pacer.device));
}

static bool finish_renderer(void *state) {
    renderer_side *side = state;
    return bench_drain(&side->pacer);
}

static bool read_renderer(SDL_Renderer *renderer, uint8_t *pixels) {
    SDL_Surface *surface = SDL_RenderReadPixels(renderer, NULL);
    bool read = surface && SDL_ConvertPixels(surface->w, surface->h, surface->format, surface->pixels, surface->pitch,
                                             SDL_PIXELFORMAT_RGBA32, pixels, PITCH);
    SDL_DestroySurface(surface);
    return read;
}

static bool run_on_renderer(bench *b, const bench_drawing *drawing, uint8_t *pixels) {
    if (!bench_renderer(b)) {
        return false;
    }
    renderer_side side = {b->renderer, drawing, {.device = limn_sdl_device(b->context)}};
    bool timed = bench_time_side(b, &(bench_side){"baseline", &side, submit_renderer, finish_renderer});
    return bench_drain(&side.pacer) && timed && read_renderer(b->renderer, pixels) &&
           bench_save_picture(b, "baseline", pixels);
}

bool bench_draw(bench *b, const bench_drawing *drawing) {
    uint8_t *limn = bench_alloc(b, BENCH_HEIGHT, PITCH);
    if (!limn || !run_on_limn(b, drawing, false, limn)) {
        return false;
    }
    b->picture = limn;
    if (!drawing->renderer && !drawing->baseline) {
        // Against itself, a picture fails only by being blank.
        return bench_check_picture(limn, limn, BENCH_WIDTH, BENCH_HEIGHT, drawing->tolerance, &(double){0});
    }
    bench_name_baseline(b, drawing->renderer ? "SDL_Renderer" : drawing->baseline_name);
    uint8_t *baseline = bench_alloc(b, BENCH_HEIGHT, PITCH);
    if (!baseline ||
        !(drawing->renderer ? run_on_renderer(b, drawing, baseline) : run_on_limn(b, drawing, true, baseline))) {
        return limn_prefix_error("the baseline");
    }
    return bench_compare(b, limn, baseline, BENCH_WIDTH, BENCH_HEIGHT, drawing->tolerance);
}
