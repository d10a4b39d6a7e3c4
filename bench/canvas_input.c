#include "canvas_input.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>

enum { SEED = 1, WIDTH = 1920, HEIGHT = 1080, SEGMENT_LENGTH = 8, OUTLINE_RADIUS = 12 };

static float random_between(Uint64 *random, float low, float high) {
    return low + (high - low) * SDL_randf_r(random);
}

static bench_thing random_thing(Uint64 *random) {
    bench_thing thing;
    thing.x = random_between(random, 0, WIDTH);
    thing.y = random_between(random, 0, HEIGHT);
    thing.angle = random_between(random, 0, 2 * SDL_PI_F);
    thing.color = SDL_rand_bits_r(random) | LIMN_RGB(64, 64, 64);
    return thing;
}

void bench_make_things(bench_thing *things, uint32_t count) {
    Uint64 random = SEED;
    for (uint32_t i = 0; i < count; i++) {
        things[i] = random_thing(&random);
    }
}

void bench_make_texture(limn_color pixels[BENCH_TEXTURE_SIZE * BENCH_TEXTURE_SIZE], uint32_t index) {
    for (uint32_t y = 0; y < BENCH_TEXTURE_SIZE; y++) {
        for (uint32_t x = 0; x < BENCH_TEXTURE_SIZE; x++) {
            pixels[y * BENCH_TEXTURE_SIZE + x] = LIMN_RGB(255 - 8 * x, 255 - 8 * y, 255 - 30 * index);
        }
    }
}

void bench_make_polylines(bench_polyline *polylines, uint32_t count) {
    Uint64 random = SEED;
    for (uint32_t i = 0; i < count; i++) {
        bench_thing pen = random_thing(&random);
        polylines[i].color = pen.color;
        for (uint32_t j = 0; j <= BENCH_POLYLINE_SEGMENTS; j++) {
            polylines[i].points[j] = (limn_vec2){pen.x, pen.y};
            const bool outside = pen.x < 0 || pen.x > WIDTH || pen.y < 0 || pen.y > HEIGHT;
            pen.angle = outside ? atan2f(0.5f * HEIGHT - pen.y, 0.5f * WIDTH - pen.x)
                                : pen.angle + random_between(&random, -0.5f, 0.5f);
            pen.x += SEGMENT_LENGTH * cosf(pen.angle);
            pen.y += SEGMENT_LENGTH * sinf(pen.angle);
        }
    }
}

void bench_make_outlines(bench_outline outlines[BENCH_OUTLINES]) {
    Uint64 random = SEED;
    for (uint32_t i = 0; i < BENCH_OUTLINES; i++) {
        const uint32_t count = 3 + i * (BENCH_MAX_OUTLINE_POINTS - 3) / (BENCH_OUTLINES - 1);
        outlines[i].count = count;
        for (uint32_t j = 0; j < count; j++) {
            const float angle = 2 * SDL_PI_F * (float)j / (float)count;
            const float radius = OUTLINE_RADIUS * random_between(&random, 0.7f, 1);
            outlines[i].points[j] = (limn_vec2){radius * cosf(angle), radius * sinf(angle)};
        }
    }
}

static void launch(bench_fountains *all, uint32_t index) {
    const bench_thing *fountain = &all->fountains[index % all->fountain_count];
    const float angle = random_between(&all->random, 0, 2 * SDL_PI_F);
    const float speed = random_between(&all->random, BENCH_PARTICLE_MIN_SPEED, BENCH_PARTICLE_MAX_SPEED);
    all->particles[index] =
        (bench_particle){fountain->x, fountain->y, speed * cosf(angle), speed * sinf(angle), 0, fountain->color};
}

static void advance(bench_particle *particle, float seconds) {
    particle->x += particle->velocity_x * seconds;
    particle->y += (particle->velocity_y + 0.5f * BENCH_PARTICLE_GRAVITY * seconds) * seconds;
    particle->velocity_y += BENCH_PARTICLE_GRAVITY * seconds;
    particle->age += seconds;
}

void bench_start_fountains(bench_fountains *fountains) {
    const uint32_t count = fountains->fountain_count * BENCH_FOUNTAIN_PARTICLES;
    fountains->random = SEED;
    fountains->oldest = 0;
    for (uint32_t i = 0; i < count; i++) {
        launch(fountains, i);
        advance(&fountains->particles[i], BENCH_PARTICLE_LIFE * (float)(count - 1 - i) / (float)count);
    }
}

void bench_step_fountains(bench_fountains *fountains) {
    const uint32_t count = fountains->fountain_count * BENCH_FOUNTAIN_PARTICLES;
    for (uint32_t i = 0; i < count; i++) {
        bench_particle *particle = &fountains->particles[i];
        advance(particle, BENCH_PARTICLE_STEP);
        if (particle->age >= BENCH_PARTICLE_LIFE) {
            const float overdue = particle->age - BENCH_PARTICLE_LIFE;
            launch(fountains, i);
            advance(particle, overdue);
            fountains->oldest = fountains->oldest + 1 < count ? fountains->oldest + 1 : 0;
        }
    }
}
