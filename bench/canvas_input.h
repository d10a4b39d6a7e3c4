// The input of the canvas's workloads. It needs only SDL, so that other libraries can be timed on the same work.
//
// Each bench_make function fills an array of `count` items from the same seed every time.
#ifndef LIMN_BENCH_CANVAS_INPUT_H
#define LIMN_BENCH_CANVAS_INPUT_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

// A sprite, circle or model, by its centre. Its colour is opaque.
typedef struct bench_thing {
    float x, y, angle;
    limn_color color;
} bench_thing;

void bench_make_things(bench_thing *things, uint32_t count);

// Everything turns as the frames go by.
static inline float bench_angle(const bench_thing *thing, uint32_t frame) {
    return thing->angle + 0.01f * (float)frame;
}

// ## sprites, mixedtex and circles
//
// Sprite i shows all of texture i % textures, filtered linearly, tinted and blended.

enum { BENCH_SPRITES = 200000, BENCH_MIXED_SPRITES = 20000, BENCH_MIXED_TEXTURES = 8 };
enum { BENCH_SPRITE_SIZE = 8, BENCH_TEXTURE_SIZE = 16 };
enum { BENCH_CIRCLES = 50000, BENCH_CIRCLE_RADIUS = 4, BENCH_CIRCLE_SEGMENTS = 16 };

// Opaque RGBA.
void bench_make_texture(limn_color pixels[BENCH_TEXTURE_SIZE * BENCH_TEXTURE_SIZE], uint32_t index);

// ## lines

enum { BENCH_POLYLINES = 1000, BENCH_POLYLINE_SEGMENTS = 100, BENCH_LINE_WIDTH = 3 };

typedef struct bench_polyline {
    limn_vec2 points[BENCH_POLYLINE_SEGMENTS + 1];
    limn_color color;
} bench_polyline;

void bench_make_polylines(bench_polyline *polylines, uint32_t count);

// ## models
//
// Thing i is a closed line, one pixel wide, through outline i % BENCH_OUTLINES.

enum { BENCH_MODELS = 20000, BENCH_OUTLINES = 16, BENCH_MAX_OUTLINE_POINTS = 24 };

typedef struct bench_outline {
    uint32_t count;
    limn_vec2 points[BENCH_MAX_OUTLINE_POINTS];
} bench_outline;

void bench_make_outlines(bench_outline outlines[BENCH_OUTLINES]);

// ## particles
//
// Fountains, each at a thing and of its colour, emit evenly in every direction and keep BENCH_FOUNTAIN_PARTICLES alive.
// A particle is a blended square that falls, shrinks and fades out. Each frame is one step, then a draw.

enum { BENCH_FOUNTAINS = 100, BENCH_FOUNTAIN_PARTICLES = 10000, BENCH_PARTICLE_STEPS = 120 };

#define BENCH_PARTICLE_STEP (1.0f / 60)
#define BENCH_PARTICLE_LIFE (BENCH_PARTICLE_STEPS * BENCH_PARTICLE_STEP)
#define BENCH_PARTICLE_MIN_SPEED 40.0f
#define BENCH_PARTICLE_MAX_SPEED 160.0f
#define BENCH_PARTICLE_GRAVITY 50.0f
#define BENCH_PARTICLE_START_RADIUS 1.5f
#define BENCH_PARTICLE_END_RADIUS 0.5f

// The same particles on the processor, for libraries that have none.
typedef struct bench_particle {
    float x, y, velocity_x, velocity_y, age;
    limn_color color;
} bench_particle;

typedef struct bench_fountains {
    const bench_thing *fountains;
    uint32_t fountain_count;
    bench_particle *particles; // BENCH_FOUNTAIN_PARTICLES for each fountain
    uint64_t random;
    uint32_t oldest; // to draw them as Limn does, start here and wrap around
} bench_fountains;

// Fills `particles` with particles of every age.
void bench_start_fountains(bench_fountains *fountains);
void bench_step_fountains(bench_fountains *fountains);

static inline float bench_particle_radius(const bench_particle *particle) {
    return BENCH_PARTICLE_START_RADIUS +
           particle->age * ((BENCH_PARTICLE_END_RADIUS - BENCH_PARTICLE_START_RADIUS) / BENCH_PARTICLE_LIFE);
}

static inline float bench_particle_opacity(const bench_particle *particle) {
    return 1 - particle->age * (1 / BENCH_PARTICLE_LIFE);
}

LIMN_END_DECLS

#endif
