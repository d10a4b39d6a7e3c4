#include "rules.h"

#include <string.h>

const kind_traits traits[KIND_COUNT] = {
    [KIND_ROCK] = {SIDE_ROCK, 60, 1, 20},      [KIND_DART] = {SIDE_SHIP, 13, 1, 0},
    [KIND_FLAIL] = {SIDE_SHIP, 13, 1, 0},      [KIND_SHOT] = {SIDE_WEAPON, 6, 1, 0},
    [KIND_BALL] = {SIDE_WEAPON, 17, 1, 0},     [KIND_NOVA] = {SIDE_WEAPON, 10, 1, 0},
    [KIND_SAUCER] = {SIDE_ENEMY, 26, 4, 200},  [KIND_SEEKER] = {SIDE_ENEMY, 13, 1, 40},
    [KIND_LANCER] = {SIDE_ENEMY, 20, 4, 250},  [KIND_SOWER] = {SIDE_ENEMY, 30, 9, 300},
    [KIND_MINE] = {SIDE_ENEMY, 12, 1, 30},     [KIND_SERPENT] = {SIDE_ENEMY, 17, 3, 60},
    [KIND_WARDEN] = {SIDE_ENEMY, 29, 8, 400},  [KIND_WELL] = {SIDE_ENEMY, 28, 22, 500},
    [KIND_BOSS] = {SIDE_ENEMY, 72, 150, 5000}, [KIND_PLATE] = {SIDE_ENEMY, 27, 12, 100},
    [KIND_BULLET] = {SIDE_BULLET, 5, 1, 0},    [KIND_PICKUP] = {SIDE_PICKUP, 22, 1, 0},
};

body *add_body(world *w, body_kind kind, vec2 position, vec2 velocity) {
    body *added = w->body_count < MAX_BODIES ? &w->bodies[w->body_count++] : &w->overflow;
    *added = (body){.kind = kind,
                    .id = ++w->now.next_id,
                    .position = wrapped(position),
                    .velocity = velocity,
                    .angle = angle_of(velocity),
                    .radius = traits[kind].radius,
                    .health = traits[kind].health,
                    .owner = NOBODY};
    remember_body(added);
    return added;
}

const body *find_body(const world *w, int32_t id) {
    uint32_t low = 0, high = w->body_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (w->bodies[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < w->body_count && w->bodies[low].id == id && w->bodies[low].health > 0 ? &w->bodies[low] : NULL;
}

bool is_target(const body *b) {
    const side its = traits[b->kind].side;
    return (its == SIDE_ROCK || its == SIDE_ENEMY) && b->health > 0 && !b->arriving;
}

void announce(world *w, event_kind kind, const body *subject, int32_t value) {
    if (w->event_count < MAX_EVENTS) {
        const body middle = {.position = {ARENA_WIDTH / 2, ARENA_HEIGHT / 2}};
        w->events[w->event_count++] = (event){kind, value, subject ? *subject : middle};
    }
}

float roll(world *w, float low, float high) {
    return limn_random_between(&w->random, low, high);
}

int32_t roll_below(world *w, int32_t count) {
    return (int32_t)limn_random_below(&w->random, (uint32_t)count);
}

vec2 roll_vector(world *w, float shortest, float longest) {
    const float angle = roll(w, 0, LIMN_TAU);
    return polar(angle, roll(w, shortest, longest));
}

bool has_two_players(const world *w) {
    return w->now.players[DART].playing && w->now.players[FLAIL].playing;
}

int32_t score_multiplier(const world *w) {
    return w->now.chain < 105 ? 1 + w->now.chain / 15 : 8;
}

bool world_is_lost(const world *w) {
    return w->now.players[DART].lives + w->now.players[FLAIL].lives == 0;
}

void start_world(world *w, uint64_t seed, bool dart, bool flail, int32_t wave) {
    memset(w, 0, sizeof *w);
    w->random.state = seed;
    w->now.wave = wave - 1;
    w->now.rest = SECOND / 2;
    w->now.next_life_score = 15000;
    for (int32_t i = 0; i < PLAYER_COUNT; i++) {
        if (i == DART ? dart : flail) {
            w->now.players[i] = (player){.playing = true, .lives = dart && flail ? 3 : 5, .novas = 1};
        }
    }
}

static void count_down(int32_t *ticks) {
    *ticks -= *ticks > 0;
}

static void steer(world *w, body *b) {
    switch (b->kind) {
    case KIND_DART:
    case KIND_FLAIL:
        break;
    case KIND_ROCK:
        b->velocity = length(b->velocity) > 130 * tempo(w) ? times(b->velocity, 0.985f) : b->velocity;
        break;
    case KIND_NOVA:
        b->radius += ((float)b->variant - b->radius) * 0.11f;
        b->health = b->timer > 0;
        break;
    case KIND_SHOT:
    case KIND_BULLET:
        b->health = b->timer > 0;
        break;
    case KIND_BALL:
        steer_ball(w, b);
        break;
    case KIND_PICKUP:
        steer_pickup(w, b);
        break;
    default:
        steer_enemy(w, b);
        break;
    }
}

static void step_body(world *w, body *b) {
    count_down(&b->stunned);
    count_down(&b->flash);
    if (b->arriving > 0) {
        if (--b->arriving == 0) {
            announce(w, EVENT_ARRIVED, b, 0);
        }
    } else if (b->health > 0) {
        count_down(&b->timer);
        steer(w, b);
        move_body(b);
    }
}

static void remove_the_dead(world *w) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < w->body_count; i++) {
        if (w->bodies[i].health > 0) {
            w->bodies[kept++] = w->bodies[i];
        }
    }
    w->body_count = kept;
}

void step_world(world *w, const controls orders[PLAYER_COUNT]) {
    w->event_count = 0;
    w->now.ticks++;
    count_down(&w->now.chain_timer);
    w->now.chain = w->now.chain_timer > 0 ? w->now.chain : 0;
    for (uint32_t i = 0; i < w->body_count; i++) {
        remember_body(&w->bodies[i]);
    }
    for (int32_t i = 0; i < PLAYER_COUNT; i++) {
        step_player(w, i, orders[i]);
    }
    for (uint32_t i = 0; i < w->body_count; i++) {
        step_body(w, &w->bodies[i]);
    }
    resolve_contacts(w);
    remove_the_dead(w);
    step_waves(w);
}
