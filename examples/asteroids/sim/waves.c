// What comes when. A wave is a field of rocks and a number of squads that warp in one after another.
#include "rules.h"

typedef struct squad {
    body_kind kind;
    int32_t first_wave;
    int32_t size;
    int32_t growth; // waves for each further member
} squad;

// In the order that they appear. A wave opens with the kind that is new in it.
static const squad squads[] = {
    {KIND_SAUCER, 1, 1, 7}, {KIND_SEEKER, 2, 5, 2}, {KIND_LANCER, 3, 1, 6}, {KIND_SERPENT, 4, 9, 2},
    {KIND_SOWER, 6, 1, 12}, {KIND_WARDEN, 7, 1, 9}, {KIND_WELL, 9, 1, 99},
};

enum { SQUAD_KINDS = sizeof squads / sizeof *squads };

static int32_t at_most(int32_t value, int32_t limit) {
    return value < limit ? value : limit;
}

float tempo(const world *w) {
    return 1 + 0.027f * (float)at_most(w->now.wave - 1, 50);
}

static float clearance(const world *w, vec2 place) {
    float nearest = ARENA_WIDTH;
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        if (traits[b->kind].side == SIDE_SHIP) {
            nearest = clamp(length(way(place, b->position)), 0, nearest);
        }
    }
    return nearest;
}

vec2 roll_safe_place(world *w) {
    vec2 place = {0, 0};
    for (int32_t tries = 0; tries < 20; tries++) {
        place.x = roll(w, 80, ARENA_WIDTH - 80);
        place.y = roll(w, 80, ARENA_HEIGHT - 80);
        if (clearance(w, place) > 380) {
            break;
        }
    }
    return place;
}

body *add_rock(world *w, vec2 position, vec2 velocity, float radius) {
    body *rock = add_body(w, KIND_ROCK, position, velocity);
    rock->radius = rock->last_radius = radius;
    rock->health = radius > 45 ? 5 : radius > 24 ? 2 : 1;
    rock->variant = roll_below(w, ROCK_SHAPES);
    rock->spin = roll(w, -40, 40) / radius;
    rock->phase = radius > 24 && radius < 45 && roll_below(w, 7) == 0 ? ROCK_VOLATILE : ROCK_PLAIN;
    return rock;
}

static void send_squad(world *w) {
    int32_t known = 0;
    while (known < SQUAD_KINDS && squads[known].first_wave <= w->now.wave) {
        known++;
    }
    const bool debut = squads[known - 1].first_wave == w->now.wave && w->now.wave_ticks < 8 * SECOND;
    const squad *chosen = &squads[debut ? known - 1 : roll_below(w, known)];
    const int32_t size = chosen->size + at_most(w->now.wave - chosen->first_wave, 40) / chosen->growth;
    const bool together = chosen->kind == KIND_SEEKER || chosen->kind == KIND_SERPENT;

    vec2 place = roll_safe_place(w);
    int32_t leader = 0;
    for (int32_t i = 0; i < size; i++) {
        // A pack arrives in a coil, which a serpent then unwinds.
        const float turns = sqrtf((float)(size - i) * 2.2f + 1) * 2;
        const vec2 spot = together ? plus(place, polar(turns, turns * 8.5f)) : place;
        body *enemy = add_body(w, chosen->kind, spot, (vec2){0, 0});
        enemy->angle = enemy->last_angle = together ? turns + LIMN_PI / 2 : 0;
        enemy->arriving = ARRIVAL_TICKS;
        enemy->timer = SECOND / 2 + roll_below(w, SECOND);
        enemy->link = chosen->kind == KIND_SERPENT ? leader : 0;
        enemy->variant = i;
        leader = enemy->id;
        place = together ? place : roll_safe_place(w);
    }
}

static void send_rock(world *w) {
    const vec2 place = roll_safe_place(w);
    const vec2 velocity = times(roll_vector(w, 35, 75), tempo(w));
    add_rock(w, place, velocity, roll(w, 54, 68))->arriving = ARRIVAL_TICKS;
}

static void begin_wave(world *w) {
    progress *now = &w->now;
    now->wave++;
    now->wave_ticks = now->quiet = 0;
    const bool boss = now->wave % BOSS_EVERY == 0;
    const int32_t crowd = has_two_players(w) ? 3 : 2; // in halves
    const int32_t rocks = boss ? 2 : at_most(4 + now->wave / 4, 7) * crowd / 2;
    for (int32_t i = 0; i < rocks; i++) {
        send_rock(w);
    }
    if (boss) {
        add_boss(w, roll_safe_place(w));
    }
    now->squads = (boss ? now->wave / 6 : 2 + now->wave / 2) * crowd / 2;
    now->squad_timer = (now->wave == 1 ? 10 : 3) * SECOND;
    announce(w, EVENT_WAVE, NULL, now->wave);
}

// A player with no lives left comes back, if the other can finish the wave.
static void end_wave(world *w) {
    w->now.rest = BREAK_TICKS;
    w->now.score += WAVE_BONUS * w->now.wave;
    for (player *p = w->now.players; p < w->now.players + PLAYER_COUNT; p++) {
        p->lives += p->playing && p->lives == 0;
    }
    announce(w, EVENT_CLEARED, NULL, WAVE_BONUS * w->now.wave);
}

// Pebbles count one each, and anything worth hunting more.
static int32_t opposition(const world *w) {
    int32_t total = 0;
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        if (b->kind == KIND_ROCK || b->kind == KIND_MINE) {
            total += b->radius < 24 ? 1 : 3;
        } else if (traits[b->kind].side == SIDE_ENEMY) {
            total += b->kind == KIND_BOSS ? 100 : 5;
        }
    }
    return total;
}

void step_waves(world *w) {
    progress *now = &w->now;
    if (world_is_lost(w)) {
        return;
    }
    if (now->rest > 0) {
        now->chain_timer += now->chain_timer > 0; // a chain waits for the next wave
        if (--now->rest == 0) {
            begin_wave(w);
        }
        return;
    }
    now->wave_ticks++;
    const int32_t left = opposition(w);
    now->squad_timer -= left < 16 + now->wave ? 3 : 1; // nobody waits in an empty arena
    if (now->squads > 0 && now->squad_timer <= 0) {
        send_squad(w);
        now->squads--;
        for (int32_t i = 0; now->squads > 0 && i < (36 - left) / 12; i++) {
            send_rock(w);
        }
        const float pause = (now->wave % BOSS_EVERY ? 7.5f : 14.0f) * (has_two_players(w) ? 0.7f : 1.0f);
        now->squad_timer = (int32_t)(pause * SECOND / tempo(w));
    } else if (now->squads == 0 && left < 5 && (left == 0 || ++now->quiet > 3 * SECOND)) {
        end_wave(w);
    }
}
