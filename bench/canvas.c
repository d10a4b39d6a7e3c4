// The canvas's workloads, through its one-at-a-time calls.
#include "canvas_baseline.h"
#include "workloads.h"

static bool make_things(bench *b, bench_canvas *work, uint32_t full_count) {
    work->count = bench_size(b, full_count);
    work->things = bench_alloc(b, work->count, sizeof *work->things);
    if (work->things) {
        bench_make_things(work->things, work->count);
    }
    return work->things != NULL;
}

static void draw_sprites(limn_context *ctx, void *user, uint32_t frame) {
    const bench_canvas *work = user;
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_thing *thing = &work->things[i];
        limn_draw_sprite(ctx, &(limn_sprite){.texture = work->textures[i & work->texture_mask],
                                             .x = thing->x,
                                             .y = thing->y,
                                             .width = BENCH_SPRITE_SIZE,
                                             .height = BENCH_SPRITE_SIZE,
                                             .origin = {0.5f, 0.5f},
                                             .rotation = bench_angle(thing, frame),
                                             .tint = thing->color});
    }
}

// `textures` is a power of two.
static bool run_sprites(bench *b, uint32_t full_count, uint32_t textures) {
    bench_canvas work = {.texture_mask = textures - 1};
    limn_context *ctx = bench_context(b);
    SDL_Renderer *renderer = bench_renderer(b);
    if (!ctx || !renderer || !make_things(b, &work, full_count)) {
        return false;
    }
    for (uint32_t i = 0; i < textures; i++) {
        limn_color pixels[BENCH_TEXTURE_SIZE * BENCH_TEXTURE_SIZE];
        bench_make_texture(pixels, i);
        work.textures[i] = limn_create_texture(
            ctx, &(limn_texture_desc){.width = BENCH_TEXTURE_SIZE, .height = BENCH_TEXTURE_SIZE, .pixels = pixels});
        work.sdl_textures[i] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                 BENCH_TEXTURE_SIZE, BENCH_TEXTURE_SIZE);
        if (!work.textures[i].id || !work.sdl_textures[i] ||
            !SDL_UpdateTexture(work.sdl_textures[i], NULL, pixels, BENCH_TEXTURE_SIZE * sizeof *pixels)) {
            return false;
        }
    }
    // A pixel whose centre is on an edge may fall either way.
    return bench_draw(b, &(bench_drawing){.user = &work,
                                          .limn = draw_sprites,
                                          .renderer = bench_render_sprites,
                                          .tolerance = {.levels = 3, .share = 0.01}});
}

bool bench_sprites(bench *b) {
    return run_sprites(b, BENCH_SPRITES, 1);
}

bool bench_mixedtex(bench *b) {
    return run_sprites(b, BENCH_MIXED_SPRITES, BENCH_MIXED_TEXTURES);
}

// The baseline's edges are hard, so the means of squares are compared.
static const bench_tolerance smooth_edges = {.levels = 20, .share = 0.02, .cell = 8};

static void draw_circles(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_canvas *work = user;
    for (uint32_t i = 0; i < work->count; i++) {
        limn_draw_circle(ctx, work->things[i].x, work->things[i].y, BENCH_CIRCLE_RADIUS, work->things[i].color);
    }
}

bool bench_circles(bench *b) {
    bench_canvas work = {0};
    return make_things(b, &work, BENCH_CIRCLES) &&
           bench_draw(b, &(bench_drawing){&work, draw_circles, bench_render_circles, .tolerance = smooth_edges});
}

static void draw_lines(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_canvas *work = user;
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_polyline *line = &work->polylines[i];
        limn_draw_polyline(ctx, line->points, SDL_arraysize(line->points),
                           &(limn_line_style){.width = BENCH_LINE_WIDTH, .color = line->color});
    }
}

bool bench_lines(bench *b) {
    bench_canvas work = {.count = bench_size(b, BENCH_POLYLINES)};
    work.polylines = bench_alloc(b, work.count, sizeof *work.polylines);
    if (!work.polylines) {
        return false;
    }
    bench_make_polylines(work.polylines, work.count);
    return bench_draw(b, &(bench_drawing){&work, draw_lines, bench_render_lines, .tolerance = smooth_edges});
}

static void draw_models(limn_context *ctx, void *user, uint32_t frame) {
    const bench_canvas *work = user;
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_thing *thing = &work->things[i];
        limn_draw_model2d(ctx, &(limn_instance2d){.model = work->models[i % BENCH_OUTLINES],
                                                  .x = thing->x,
                                                  .y = thing->y,
                                                  .rotation = bench_angle(thing, frame),
                                                  .color = thing->color,
                                                  .line_width = 1});
    }
}

bool bench_models(bench *b) {
    bench_canvas work = {0};
    limn_context *ctx = bench_context(b);
    if (!ctx || !make_things(b, &work, BENCH_MODELS)) {
        return false;
    }
    bench_make_outlines(work.outlines);
    for (uint32_t i = 0; i < BENCH_OUTLINES; i++) {
        work.models[i] = limn_create_model2d(ctx, &(limn_model2d_desc){.kind = LIMN_MODEL_OUTLINE,
                                                                       .points = work.outlines[i].points,
                                                                       .point_count = work.outlines[i].count});
        if (!work.models[i].id) {
            return false;
        }
    }
    return bench_draw(b, &(bench_drawing){&work, draw_models, bench_render_models, .tolerance = smooth_edges});
}

static void step_particles(limn_context *ctx, const bench_canvas *work) {
    limn_step_particles(ctx, work->particles, BENCH_PARTICLE_STEP);
    for (uint32_t i = 0; i < work->count; i++) {
        limn_emit_particles(ctx, work->particles,
                            &(limn_emitter){.x = work->things[i].x,
                                            .y = work->things[i].y,
                                            .rate = BENCH_FOUNTAIN_PARTICLES / BENCH_PARTICLE_LIFE,
                                            .speed = {BENCH_PARTICLE_MIN_SPEED, BENCH_PARTICLE_MAX_SPEED},
                                            .life.min = BENCH_PARTICLE_LIFE,
                                            .tint = work->things[i].color});
    }
}

static void draw_particles(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_canvas *work = user;
    step_particles(ctx, work);
    limn_draw_particles(ctx, work->particles, 1);
}

bool bench_particles(bench *b) {
    bench_canvas work = {0};
    limn_context *ctx = bench_context(b);
    if (!ctx || !make_things(b, &work, BENCH_FOUNTAINS)) {
        return false;
    }
    const uint32_t wanted = work.count * BENCH_FOUNTAIN_PARTICLES;
    work.fountains =
        (bench_fountains){work.things, work.count, .particles = bench_alloc(b, wanted, sizeof(bench_particle))};
    work.particles = limn_create_particles(ctx, &(limn_particles_desc){.seed = BENCH_SEED,
                                                                       .start_radius = BENCH_PARTICLE_START_RADIUS,
                                                                       .end_radius = BENCH_PARTICLE_END_RADIUS,
                                                                       .gravity = {0, BENCH_PARTICLE_GRAVITY},
                                                                       .square = true});
    if (!work.fountains.particles || !work.particles.id) {
        return false;
    }
    bench_start_fountains(&work.fountains);
    for (uint32_t i = 0; i < BENCH_PARTICLE_STEPS; i++) {
        step_particles(ctx, &work);
    }
    // The two sides draw different random numbers, so only the density of their particles can agree.
    const bench_tolerance same_density = {.levels = 20, .share = 0.03, .cell = 40};
    if (!bench_draw(b, &(bench_drawing){&work, draw_particles, bench_render_particles, .tolerance = same_density})) {
        return false;
    }
    const uint32_t alive = limn_count_particles(ctx, work.particles);
    return SDL_abs((int)alive - (int)wanted) <= (int)work.count ||
           SDL_SetError("%u particles are alive, not %u", alive, wanted);
}
