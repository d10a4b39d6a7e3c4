// The canvas's workloads through SDL_Renderer.
#ifndef LIMN_BENCH_CANVAS_BASELINE_H
#define LIMN_BENCH_CANVAS_BASELINE_H

#include "bench.h"
#include "canvas_input.h"

#include <limn/model2d.h>
#include <limn/particles.h>

// Each workload fills in the fields that it draws from.
typedef struct bench_canvas {
    uint32_t count;
    bench_thing *things;
    bench_polyline *polylines;
    bench_outline outlines[BENCH_OUTLINES];
    limn_model2d models[BENCH_OUTLINES];
    uint32_t texture_mask;
    limn_texture textures[BENCH_MIXED_TEXTURES];
    SDL_Texture *sdl_textures[BENCH_MIXED_TEXTURES];
    bench_fountains fountains;
    limn_particles particles;
} bench_canvas;

// `user` is a bench_canvas.
void bench_render_sprites(SDL_Renderer *renderer, void *user, uint32_t frame);
void bench_render_circles(SDL_Renderer *renderer, void *user, uint32_t frame);
void bench_render_lines(SDL_Renderer *renderer, void *user, uint32_t frame);
void bench_render_models(SDL_Renderer *renderer, void *user, uint32_t frame);
void bench_render_particles(SDL_Renderer *renderer, void *user, uint32_t frame);

#endif
