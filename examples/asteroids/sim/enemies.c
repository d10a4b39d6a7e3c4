// How each enemy behaves. Each warns before it does harm.
#include "rules.h"

static const body *nearest_ship(const world *w, vec2 from) {
    const body *dart = find_body(w, w->now.players[DART].ship), *flail = find_body(w, w->now.players[FLAIL].ship);
    if (!dart || !flail) {
        return dart ? dart : flail;
    }
    return length(way(from, dart->position)) < length(way(from, flail->position)) ? dart : flail;
}

vec2 way_to_ship(const world *w, vec2 from) {
    const body *ship = nearest_ship(w, from);
    return way(from, ship ? ship->position : (vec2){ARENA_WIDTH / 2, ARENA_HEIGHT / 4});
}

void steer_towards(body *b, vec2 velocity, float acceleration) {
    b->velocity = plus(b->velocity, limited(minus(velocity, b->velocity), acceleration * TICK));
}

static void face(body *b, float angle, float fastest) {
    b->spin = clamp(turn_between(b->angle, angle) * 10, -fastest, fastest);
}

static int32_t hurried(const world *w, int32_t ticks) {
    return (int32_t)((float)ticks / tempo(w));
}

void fire_fan(world *w, const body *from, float angle, int32_t count, float spacing, float speed) {
    speed *= (1 + tempo(w)) / 2;
    for (int32_t i = 0; i < count; i++) {
        const vec2 heading = limn_unit_vector(angle + spacing * ((float)i - (float)(count - 1) / 2));
        body *bullet =
            add_body(w, KIND_BULLET, plus(from->position, times(heading, from->radius)), times(heading, speed));
        bullet->timer = (int32_t)((from->kind == KIND_MINE ? 260 : 720) / (speed * TICK));
    }
    announce(w, EVENT_ENEMY_FIRED, from, 0);
}

// Weaves across the arena, and fires at where a ship is going.
static void steer_saucer(world *w, body *saucer) {
    const float weave = limn_sin((float)saucer->age * 0.03f + (float)saucer->id);
    steer_towards(saucer, times((vec2){saucer->id % 2 ? 120 : -120, weave * 110}, tempo(w)), 400);
    face(saucer, weave * 0.25f, 2);
    const body *ship = nearest_ship(w, saucer->position);
    if (ship && saucer->timer == 0) {
        const vec2 to = way(saucer->position, ship->position);
        fire_fan(w, saucer, angle_of(plus(to, times(ship->velocity, length(to) / 500))), 1, 0, 280);
        saucer->timer = hurried(w, 110);
    }
}

// Hunts in a pack, and turns too slowly to follow a dodge.
static void steer_seeker(world *w, body *seeker) {
    const float sway = limn_sin((float)seeker->age * 0.07f + (float)seeker->id * 2) * 0.5f;
    const float angle = angle_of(way_to_ship(w, seeker->position)) + sway;
    steer_towards(seeker, polar(angle, 165 * tempo(w)), 260 * tempo(w));
    face(seeker, angle_of(seeker->velocity), 9);
}

// Stops, shows its line, and charges down it.
static void steer_lancer(world *w, body *lancer) {
    enum { DASH_TICKS = 42 };
    const vec2 to = way_to_ship(w, lancer->position);
    if (lancer->phase == LANCER_DRIFTING) {
        steer_towards(lancer, resized(to, 110), 2000);
        face(lancer, angle_of(to), 5);
    } else if (lancer->phase == LANCER_AIMING) {
        steer_towards(lancer, (vec2){0, 0}, 600);
        face(lancer, angle_of(to), lancer->timer > 24 ? 3 : 0);
    }
    if (lancer->timer > 0 || (lancer->phase == LANCER_DRIFTING && length(to) > LANCER_REACH * 0.8f)) {
        return;
    }
    lancer->phase = (lancer->phase + 1) % 3;
    const int32_t durations[] = {hurried(w, 90), LANCER_AIM_TICKS, DASH_TICKS};
    lancer->timer = durations[lancer->phase];
    if (lancer->phase == LANCER_DASHING) {
        lancer->velocity = polar(lancer->angle, LANCER_REACH / (DASH_TICKS * TICK));
        lancer->spin = 0;
        announce(w, EVENT_HURLED, lancer, 0);
    }
}

// Keeps away, and leaves mines behind.
static void steer_sower(world *w, body *sower) {
    const vec2 to = way_to_ship(w, sower->position);
    const bool threatened = length(to) < 300;
    const float wander = limn_sin((float)sower->age * 0.02f + (float)sower->id) * 0.5f;
    face(sower, threatened ? angle_of(to) + LIMN_PI : sower->angle + wander * 0.1f, 1.6f);
    steer_towards(sower, polar(sower->angle, (threatened ? 125.0f : 80.0f) * tempo(w)), 250);
    if (sower->timer == 0) {
        body *mine = add_body(w, KIND_MINE, minus(sower->position, polar(sower->angle, 30)), polar(sower->angle, -50));
        mine->timer = 15 * SECOND;
        mine->spin = 1;
        sower->timer = hurried(w, 120);
    }
}

// Bursts into a ring of bullets, soon after a ship comes near or when it grows old.
static void steer_mine(world *w, body *mine) {
    mine->velocity = times(mine->velocity, 0.97f);
    if (mine->phase == MINE_TRIPPED && mine->timer == 0) {
        fire_fan(w, mine, mine->angle, 8, LIMN_TAU / 8, 190);
        mine->health = 0;
        announce(w, EVENT_DESTROYED, mine, 0);
    } else if (mine->phase == MINE_WAITING && (mine->timer == 0 || length(way_to_ship(w, mine->position)) < 140)) {
        mine->phase = MINE_TRIPPED;
        mine->timer = 50;
        mine->spin = 9;
    }
}

// Each segment follows the one before. Cut it, and the rest grows a head of its own.
static void steer_serpent(world *w, body *segment) {
    const body *leader = find_body(w, segment->link);
    if (leader) {
        const vec2 to = way(segment->position, leader->position);
        segment->velocity = resized(to, clamp((length(to) - 27) / TICK, 0, 500));
        segment->spin = turn_between(segment->angle, angle_of(to)) * 30;
        return;
    }
    segment->link = 0;
    const float slither = limn_sin((float)segment->age * 0.06f + (float)segment->id) * 0.9f;
    face(segment, angle_of(way_to_ship(w, segment->position)) + slither, 2.1f);
    segment->velocity = polar(segment->angle, 150 * tempo(w));
}

// Advances behind a shield that stops shots. Get behind it, or send a ball through.
static void steer_warden(world *w, body *warden) {
    const vec2 to = way_to_ship(w, warden->position);
    face(warden, angle_of(to), 0.75f);
    steer_towards(warden, resized(to, length(to) > 260 ? 60 * tempo(w) : -30), 150);
    if (warden->timer == 0) {
        fire_fan(w, warden, warden->angle, 3, 0.26f, 220);
        warden->timer = hurried(w, 170);
    }
}

// Pulls on everything near, and bends shots.
static void steer_well(world *w, body *well) {
    const float reach = 400;
    well->velocity = limited(well->velocity, 18);
    well->spin = 2.4f;
    for (body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        const side its = traits[b->kind].side;
        const vec2 to = way(b->position, well->position);
        if (its != SIDE_ENEMY && b->kind != KIND_NOVA && dot(to, to) < reach * reach) {
            const float pull = b->kind == KIND_SHOT ? 2400 : b->kind == KIND_FLAIL ? 3400 : 380;
            b->velocity = plus(b->velocity, resized(to, pull * (1 - length(to) / reach) * TICK));
        }
    }
}

void steer_enemy(world *w, body *enemy) {
    static void (*const behaviours[KIND_COUNT])(world *, body *) = {
        [KIND_SAUCER] = steer_saucer, [KIND_SEEKER] = steer_seeker, [KIND_LANCER] = steer_lancer,
        [KIND_SOWER] = steer_sower,   [KIND_MINE] = steer_mine,     [KIND_SERPENT] = steer_serpent,
        [KIND_WARDEN] = steer_warden, [KIND_WELL] = steer_well,     [KIND_BOSS] = steer_boss,
        [KIND_PLATE] = steer_plate,
    };
    behaviours[enemy->kind](w, enemy);
}
