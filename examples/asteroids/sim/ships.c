// The two ships, their weapons and their pick-ups.
#include "rules.h"

#define LEASH 390.0f // less than half the arena, so that a ball's shortest way home never flips

static int32_t ball_count(const player *p) {
    return p->power < 2 ? 1 : 2;
}

static void fire_shots(world *w, player *p, const body *ship) {
    const int32_t count = 1 + p->power;
    for (int32_t i = 0; i < count; i++) {
        const float place = (float)i - (float)(count - 1) / 2;
        const float angle = ship->angle + place * 0.03f * (float)p->power;
        const vec2 muzzle = plus(polar(ship->angle, 12), polar(ship->angle + LIMN_PI / 2, place * 11));
        body *shot =
            add_body(w, KIND_SHOT, plus(ship->position, muzzle), plus(polar(angle, 980), times(ship->velocity, 0.3f)));
        shot->owner = DART;
        shot->timer = 42;
    }
    p->reload = p->overdrive ? 5 : 10;
    announce(w, EVENT_FIRED, ship, 0);
}

static void fly_dart(world *w, player *p, body *ship, controls orders) {
    // The turn builds up over a few ticks, so that a tap of a key can aim finely.
    ship->spin = limn_lerp(ship->spin, orders.move.x * DART_TURN, orders.move.x != 0 ? 0.3f : 0.6f);
    p->thrust = clamp(-orders.move.y, 0, 1);
    const float drag = 0.7f + 4.5f * clamp(orders.move.y, 0, 1);
    const vec2 acceleration = minus(polar(ship->angle, DART_THRUST * p->thrust), times(ship->velocity, drag));
    ship->velocity = limited(plus(ship->velocity, times(acceleration, TICK)), 520);
    if (orders.attack && p->reload == 0) {
        fire_shots(w, p, ship);
    }
}

// At the nearest target, and for choice one ahead, allowing for its speed.
static float hurl_angle(const world *w, const body *ship) {
    float angle = ship->angle, best = INFINITY;
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        const vec2 to = way(ship->position, b->position);
        const float distance = length(to) - b->radius;
        const float cost = (distance + 60) * (2 - dot(resized(to, 1), limn_unit_vector(ship->angle)));
        if (is_target(b) && distance < LEASH && cost < best) {
            best = cost;
            angle = angle_of(plus(to, times(b->velocity, distance / 1100)));
        }
    }
    return angle;
}

static void hurl_balls(world *w, const player *p, const body *ship) {
    const float angle = hurl_angle(w, ship);
    bool hurled = false;
    for (body *ball = w->bodies; ball < w->bodies + w->body_count; ball++) {
        if (ball->kind == KIND_BALL && ball->phase == BALL_HELD) {
            const float fan[] = {0, 0.2f};
            const vec2 goal = plus(ship->position, polar(angle + fan[ball->variant], LEASH * 0.8f));
            ball->velocity = resized(way(ball->position, goal), 1150);
            ball->phase = p->charge >= CHARGE_TICKS ? BALL_HURLED_HARD : BALL_HURLED;
            ball->timer = 20;
            hurled = true;
        }
    }
    if (hurled) {
        announce(w, EVENT_HURLED, ship, 0);
    }
}

static void add_missing_balls(world *w, const player *p, const body *ship) {
    int32_t count = 0;
    for (uint32_t i = 0; i < w->body_count; i++) {
        count += w->bodies[i].kind == KIND_BALL;
    }
    for (; count < ball_count(p); count++) {
        body *ball = add_body(w, KIND_BALL, ship->position, ship->velocity);
        ball->owner = FLAIL;
        ball->variant = count;
        ball->link = ship->id;
        ball->spin = 7;
    }
}

static void fly_flail(world *w, player *p, body *ship, controls orders) {
    const vec2 move = limited(orders.move, 1);
    steer_towards(ship, times(move, FLAIL_SPEED), 2400);
    p->thrust = length(move);
    ship->spin = p->thrust > 0 ? turn_between(ship->angle, angle_of(move)) * 14 : 0;
    add_missing_balls(w, p, ship);

    if (orders.attack && ++p->charge == CHARGE_TICKS) {
        announce(w, EVENT_CHARGED, ship, 0);
    } else if (!orders.attack && p->charge > 0) {
        hurl_balls(w, p, ship);
        p->charge = 0;
    }
    const float rate = (p->charge ? 10.0f : 3.0f) * (p->overdrive ? 1.6f : 1.0f);
    p->whirl = limn_wrap_around(p->whirl + rate * TICK, LIMN_TAU);
}

void steer_ball(world *w, body *ball) {
    const player *p = &w->now.players[FLAIL];
    const body *ship = find_body(w, ball->link);
    if (!ship) {
        ball->health = 0;
        return;
    }
    ball->radius = limn_lerp(ball->radius, (p->power % 2 ? 20.0f : 16.0f) + (p->overdrive ? 12.0f : 0.0f), 0.1f);
    const vec2 home = way(ball->position, ship->position);
    if (ball->phase == BALL_HELD) {
        const float angle = p->whirl + LIMN_TAU * (float)ball->variant / (float)ball_count(p);
        const vec2 to_orbit = plus(home, polar(angle, p->charge ? 98 : 52));
        ball->velocity = limited(times(to_orbit, 0.35f / TICK), 1500);
    } else if (ball->phase == BALL_RETURNING) {
        steer_towards(ball, resized(home, 1150), 14000);
        ball->phase = length(home) < 90 ? BALL_HELD : BALL_RETURNING;
    } else if (ball->timer == 0 || length(home) > LEASH - 30) {
        ball->velocity = times(ball->velocity, 0.3f);
        ball->phase = BALL_RETURNING;
    }
}

void set_off_nova(world *w, vec2 position, int32_t owner, int32_t reach) {
    body *nova = add_body(w, KIND_NOVA, position, (vec2){0, 0});
    nova->owner = owner;
    nova->variant = reach;
    nova->timer = NOVA_TICKS;
    announce(w, EVENT_NOVA, nova, 0);
}

static void launch_ship(world *w, int32_t index) {
    player *p = &w->now.players[index];
    const float aside = has_two_players(w) ? (index == DART ? -110.0f : 110.0f) : 0;
    vec2 place = {ARENA_WIDTH / 2 + aside, ARENA_HEIGHT * 0.6f};
    const body *boss = find_body(w, w->now.boss);
    if (boss && length(way(place, boss->position)) < 380) {
        place.x += boss->position.x < place.x ? 420.0f : -420.0f;
    }
    body *ship = add_body(w, index == DART ? KIND_DART : KIND_FLAIL, place, (vec2){0, 0});
    ship->angle = ship->last_angle = LIMN_PI * 1.5f;
    ship->owner = index;
    p->ship = ship->id;
    p->safe = 3 * SECOND;
    p->charge = 0;
    announce(w, EVENT_ARRIVED, ship, 0);
}

void step_player(world *w, int32_t index, controls orders) {
    player *p = &w->now.players[index];
    int32_t *timers[] = {&p->respawn, &p->safe, &p->overdrive, &p->reload};
    for (size_t i = 0; i < sizeof timers / sizeof *timers; i++) {
        *timers[i] -= *timers[i] > 0;
    }
    const body *found = find_body(w, p->ship);
    if (!found) {
        if (p->lives > 0 && p->respawn == 0) {
            launch_ship(w, index);
        }
        return;
    }
    body *ship = &w->bodies[found - w->bodies];
    (index == DART ? fly_dart : fly_flail)(w, p, ship, orders);
    if (orders.nova && p->novas > 0) {
        p->novas--;
        set_off_nova(w, ship->position, index, 420);
    }
}

void hurt_ship(world *w, body *ship) {
    player *p = &w->now.players[ship->owner];
    if (p->safe > 0) {
        return;
    }
    if (p->shielded) {
        p->shielded = false;
        p->safe = 3 * SECOND / 2;
        announce(w, EVENT_SHIELD_LOST, ship, 0);
        set_off_nova(w, ship->position, ship->owner, 110);
        return;
    }
    ship->health = 0;
    p->lives--;
    p->power -= p->power > 0;
    p->novas += p->novas == 0;
    p->overdrive = 0;
    p->respawn = 3 * SECOND / 2;
    w->now.chain = 0;
    announce(w, EVENT_SHIP_LOST, ship, 0);
    set_off_nova(w, ship->position, ship->owner, 200);
}

void steer_pickup(world *w, body *item) {
    const vec2 to = way_to_ship(w, item->position);
    if (length(to) < 130 && !world_is_lost(w)) {
        steer_towards(item, resized(to, 420), 1300);
    } else {
        item->velocity = limited(item->velocity, 40 + length(item->velocity) * 0.8f);
    }
    item->health = item->timer > 0;
}

void take_pickup(world *w, body *ship, body *item) {
    player *p = &w->now.players[ship->owner], *partner = &w->now.players[1 - ship->owner];
    switch ((pickup)item->variant) {
    case PICKUP_POWER: // what one player cannot use goes to the other
        p = p->power < MAX_POWER ? p : partner;
        p->power += p->power < MAX_POWER;
        break;
    case PICKUP_SHIELD:
        p = p->shielded ? partner : p;
        p->shielded = true;
        break;
    case PICKUP_OVERDRIVE:
        p->overdrive = OVERDRIVE_TICKS;
        break;
    case PICKUP_NOVA:
        p = p->novas < MAX_NOVAS ? p : partner;
        p->novas += p->novas < MAX_NOVAS;
        break;
    default:
        p = partner->playing && partner->lives < p->lives ? partner : p;
        p->lives += p->lives < MAX_LIVES;
        break;
    }
    item->health = 0;
    w->now.score += 100 * score_multiplier(w);
    announce(w, EVENT_PICKED_UP, item, 0);
}
