// The Hive: a core inside a turning ring of plates. It goes through its attacks in turn, learns one more each time it
// returns, and at half health regrows its plates and rests less.
#include "rules.h"

enum { PLATES = 8, ATTACK_TICKS = 190 };
enum { ATTACK_FANS, ATTACK_SPIRAL, ATTACK_BROOD, ATTACK_RINGS, ATTACK_ROCKS, ATTACK_COUNT };
enum { BOSS_CALM, BOSS_ENRAGED }; // its variant

static int32_t rank(const world *w) {
    return w->now.wave / BOSS_EVERY;
}

static float plate_angle(const body *boss, int32_t place) {
    return boss->angle + LIMN_TAU * (float)place / PLATES;
}

static vec2 plate_position(const body *boss, int32_t place) {
    return plus(boss->position, polar(plate_angle(boss, place), 122));
}

static void grow_plates(world *w, const body *boss) {
    bool present[PLATES] = {0};
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        if (b->kind == KIND_PLATE) {
            present[b->variant] = true;
        }
    }
    for (int32_t place = 0; place < PLATES; place++) {
        if (!present[place]) {
            body *plate = add_body(w, KIND_PLATE, plate_position(boss, place), (vec2){0, 0});
            plate->angle = plate->last_angle = plate_angle(boss, place);
            plate->link = boss->id;
            plate->variant = place;
            plate->health = (plate->health + 5 * rank(w)) * (has_two_players(w) ? 3 : 2) / 2;
            plate->arriving = boss->arriving ? boss->arriving : 12;
        }
    }
}

void add_boss(world *w, vec2 position) {
    body *boss = add_body(w, KIND_BOSS, position, (vec2){0, 0});
    boss->health = (boss->health + 110 * rank(w)) * (has_two_players(w) ? 2 : 1);
    boss->arriving = ARRIVAL_TICKS;
    boss->timer = ATTACK_TICKS + SECOND;
    w->now.boss = boss->id;
    w->now.boss_health = boss->health;
    grow_plates(w, boss);
}

void steer_plate(world *w, body *plate) {
    const body *boss = find_body(w, plate->link);
    if (!boss) {
        plate->health = 0;
        announce(w, EVENT_DESTROYED, plate, 0);
        return;
    }
    plate->velocity = limited(times(way(plate->position, plate_position(boss, plate->variant)), 1 / TICK), 600);
    plate->spin = turn_between(plate->angle, plate_angle(boss, plate->variant)) * 30;
}

static void attack(world *w, const body *boss, float aim) {
    const int32_t beat = boss->timer, strength = (rank(w) < 5 ? rank(w) : 5) + boss->variant;
    if (boss->phase == ATTACK_FANS && beat % 45 == 0) {
        fire_fan(w, boss, aim, 3 + strength, 0.24f, 250);
    } else if (boss->phase == ATTACK_SPIRAL && beat % 9 == 0) {
        const int32_t arms = 3 + strength / 2;
        fire_fan(w, boss, (float)beat * 0.022f, arms, LIMN_TAU / (float)arms, 175);
    } else if (boss->phase == ATTACK_BROOD && beat % (30 - 2 * strength) == 0) {
        const vec2 out = roll_vector(w, 1, 1);
        add_body(w, KIND_SEEKER, plus(boss->position, times(out, boss->radius)), times(out, 260));
    } else if (boss->phase == ATTACK_RINGS && beat % 60 == 0) {
        const int32_t count = 14 + 2 * strength;
        fire_fan(w, boss, roll(w, 0, 1), count, LIMN_TAU / (float)count, 160);
    } else if (boss->phase == ATTACK_ROCKS && beat % 40 == 0) {
        const vec2 out = limn_unit_vector(aim + roll(w, -0.4f, 0.4f));
        add_rock(w, plus(boss->position, times(out, boss->radius / 2)), times(out, 430), 33);
        announce(w, EVENT_HURLED, boss, 0);
    }
}

void steer_boss(world *w, body *boss) {
    const vec2 to = way_to_ship(w, boss->position);
    const bool enraged = boss->variant == BOSS_ENRAGED;
    const float circling = clamp(LIMN_PI / 2 + (340 - length(to)) / 120, 0.6f, 2.4f); // it closes in, but never rams
    steer_towards(boss, polar(angle_of(to) + circling, enraged ? 70 : 42), 60);
    boss->spin = limn_lerp(boss->spin, enraged ? -1.1f : 0.6f, 0.02f);
    if (!enraged && boss->health < w->now.boss_health / 2) {
        boss->variant = BOSS_ENRAGED;
        grow_plates(w, boss);
        announce(w, EVENT_ARRIVED, boss, 0);
    }
    if (boss->timer == 0) {
        boss->phase = (boss->phase + 1) % (rank(w) + 2 < ATTACK_COUNT ? rank(w) + 2 : ATTACK_COUNT);
        boss->timer = ATTACK_TICKS + (enraged ? 30 : 80);
    } else if (boss->timer < ATTACK_TICKS) {
        attack(w, boss, angle_of(to));
    }
}
