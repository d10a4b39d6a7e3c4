// The game under load: its own movement, collisions, sky, rocks and particles, with a tick in every frame.
#include "workloads.h"

#include "view/view.h"

enum { PARTICLE_TICKS = 50 };

typedef struct swarm {
    view view;
    body *rocks;
    grid scratch;
    uint32_t count, births; // of particles, each tick
    uint32_t bursts;
    uint64_t ticks, contacts, collision_ns;
} swarm;

// They cover a fifth of the arena, however many there are.
static void scatter(swarm *s) {
    limn_random random = {BENCH_SEED};
    const float size = SDL_min(sqrtf(ARENA_WIDTH * ARENA_HEIGHT / 5 / LIMN_PI / (float)s->count), 50);
    for (body *rock = s->rocks; rock < s->rocks + s->count; rock++) {
        rock->position.x = limn_random_between(&random, 0, ARENA_WIDTH);
        rock->position.y = limn_random_between(&random, 0, ARENA_HEIGHT);
        rock->position = wrapped(rock->position);
        rock->angle = limn_random_between(&random, 0, LIMN_TAU);
        rock->velocity = polar(rock->angle, limn_random_between(&random, 20, 120));
        rock->spin = limn_random_between(&random, -3, 3);
        rock->radius = size * limn_random_between(&random, 0.6f, 1.4f);
        rock->variant = (int32_t)limn_random_below(&random, ROCK_SHAPES);
        rock->owner = NOBODY;
    }
}

static void collide(void *user, body *a, body *b, vec2 between) {
    swarm *s = user;
    s->contacts++;
    bounce_bodies(a, b, between);
}

// A burst of twenty from one rock after another.
static void add_sparks(swarm *s) {
    age_effects(&s->view);
    for (uint32_t born = 0; born < s->births; born += 20) {
        const body *rock = &s->rocks[s->bursts++ % s->count];
        const float life = PARTICLE_TICKS * TICK + TICK / 2;
        const limn_emitter sparks = {.x = rock->position.x,
                                     .y = rock->position.y,
                                     .speed = {20, 160},
                                     .life = {life, life},
                                     .tint = player_color((int32_t)(s->bursts % 2))};
        spray_particles(&s->view, SPRAY_EMBERS, sparks, SDL_min(s->births - born, 20));
    }
}

static void draw_swarm(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    swarm *s = user;
    for (body *rock = s->rocks; rock < s->rocks + s->count; rock++) {
        remember_body(rock);
        move_body(rock);
    }
    const uint64_t start = SDL_GetTicksNS();
    find_contacts(s->rocks, s->count, s->scratch, collide, s);
    s->collision_ns += SDL_GetTicksNS() - start;
    s->ticks++;
    add_sparks(s);

    begin_arena(ctx, LIMN_CLEAR);
    draw_sky(&s->view, 0.5f);
    draw_sprays(&s->view, 0.5f);
    draw_rocks(&s->view, s->rocks, s->count, 0.5f);
    limn_end_pass(ctx);
}

static double energy(const swarm *s) {
    double sum = 0;
    for (const body *rock = s->rocks; rock < s->rocks + s->count; rock++) {
        sum += (double)(rock->radius * rock->radius * dot(rock->velocity, rock->velocity));
    }
    return sum;
}

bool bench_swarm(bench *b) {
    limn_context *ctx = bench_context(b);
    swarm *s = bench_alloc(b, 1, sizeof *s);
    if (!ctx || !s) {
        return false;
    }
    const uint32_t particles = bench_size(b, 100000);
    s->count = bench_size(b, 10000);
    s->births = (particles + PARTICLE_TICKS - 1) / PARTICLE_TICKS;
    s->rocks = bench_alloc(b, s->count, sizeof *s->rocks);
    s->scratch = (grid){bench_alloc(b, s->count, sizeof(grid_entry)), bench_alloc(b, s->count + 2, sizeof(uint32_t))};
    if (!s->rocks || !s->scratch.entries || !s->scratch.starts || !create_view(&s->view, ctx)) {
        return false;
    }
    scatter(s);
    for (uint32_t tick = 0; tick < PARTICLE_TICKS; tick++) {
        add_sparks(s);
    }
    const double energy_before = energy(s);
    if (!bench_draw(b, &(bench_drawing){.user = s, .limn = draw_swarm, .own_passes = true})) {
        return false;
    }
    const uint32_t alive = limn_count_particles(ctx, s->view.effects.sprays[SPRAY_EMBERS]);
    bench_report(b, "collision_ms", (double)s->collision_ns / (double)s->ticks / SDL_NS_PER_MS);
    bench_report(b, "contacts", (double)s->contacts / (double)s->ticks);
    bench_report(b, "particles", alive);
    if (fabs(energy(s) / energy_before - 1) > 0.001) {
        return SDL_SetError("the collisions did not keep the rocks' energy");
    }
    return alive >= particles || SDL_SetError("only %" SDL_PRIu32 " particles are alive", alive);
}
