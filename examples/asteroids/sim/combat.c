// What happens when two bodies touch.
#include "rules.h"

static void split_rock(world *w, const body *rock) {
    if (rock->radius < 24) {
        return;
    }
    const int32_t pieces = 2 + (roll_below(w, 20) < w->now.wave + 4);
    const float first = roll(w, 0, LIMN_TAU);
    for (int32_t i = 0; i < pieces; i++) {
        const vec2 out = limn_unit_vector(first + LIMN_TAU * (float)i / (float)pieces);
        const float speed = roll(w, 45, 95) * tempo(w);
        const float radius = rock->radius * roll(w, 0.52f, 0.58f);
        body *piece = add_rock(w, plus(rock->position, times(out, rock->radius / 2)),
                               plus(times(rock->velocity, 0.7f), times(out, speed)), radius);
        piece->stunned = 10;
    }
}

static void drop(world *w, vec2 position, pickup kind) {
    body *item = add_body(w, KIND_PICKUP, position, roll_vector(w, 40, 110));
    item->variant = (int32_t)kind;
    item->timer = PICKUP_TICKS;
}

// Power comes more often to those who lack it.
static pickup roll_pickup(world *w) {
    int32_t lacking = 0;
    for (const player *p = w->now.players; p < w->now.players + PLAYER_COUNT; p++) {
        lacking += p->playing ? MAX_POWER - p->power : 0;
    }
    static const pickup others[] = {PICKUP_SHIELD, PICKUP_SHIELD, PICKUP_OVERDRIVE, PICKUP_OVERDRIVE, PICKUP_NOVA};
    const int32_t choice = roll_below(w, lacking ? 8 : 5);
    return choice < 5 ? others[choice] : PICKUP_POWER;
}

static int32_t score_kill(world *w, const body *victim, int32_t owner) {
    progress *now = &w->now;
    if (world_is_lost(w)) {
        return 0;
    }
    const int32_t points = traits[victim->kind].score * score_multiplier(w);
    now->score = now->score < 999000000 ? now->score + points : now->score;
    now->chain++;
    now->chain_timer = CHAIN_TICKS;
    now->players[owner].kills++;
    now->drop_debt += victim->kind == KIND_BOSS ? 0 : traits[victim->kind].score;
    if (now->score >= now->next_life_score) {
        now->next_life_score += 25000 + now->next_life_score / 3;
        drop(w, victim->position, PICKUP_LIFE);
    } else if (now->drop_debt >= 550 + 130 * now->wave) {
        now->drop_debt = 0;
        drop(w, victim->position, roll_pickup(w));
    }
    return points;
}

static void hurt(world *w, body *victim, int32_t damage, int32_t owner) {
    victim->health -= damage;
    victim->flash = 5;
    if (victim->health > 0) {
        return;
    }
    announce(w, EVENT_DESTROYED, victim, score_kill(w, victim, owner));
    if (victim->kind == KIND_ROCK && victim->phase == ROCK_VOLATILE) {
        set_off_nova(w, victim->position, owner, 170);
    } else if (victim->kind == KIND_ROCK) {
        split_rock(w, victim);
    } else if (victim->kind == KIND_WELL) {
        set_off_nova(w, victim->position, owner, 240);
    } else if (victim->kind == KIND_BOSS) {
        set_off_nova(w, victim->position, owner, 440);
        drop(w, victim->position, PICKUP_LIFE);
        drop(w, victim->position, PICKUP_POWER);
        drop(w, victim->position, PICKUP_SHIELD);
    }
}

// `between` leads from the weapon to the target, here and below.
static void shoot(world *w, body *shot, body *target, vec2 between) {
    shot->health = 0;
    if (target->kind == KIND_WARDEN &&
        fabsf(turn_between(target->angle + LIMN_PI, angle_of(between))) < WARDEN_SHIELD_ARC) {
        // Each shot that the shield stops turns it a little, so steady fire gets round it in the end.
        target->angle += target->id % 2 ? 0.11f : -0.11f;
        announce(w, EVENT_BLOCKED, shot, 0);
        return;
    }
    announce(w, EVENT_HIT, shot, 0);
    hurt(w, target, 1, shot->owner);
}

static void smash(world *w, const body *weapon, body *target, vec2 between) {
    if (target->stunned) {
        return;
    }
    const bool nova = weapon->kind == KIND_NOVA;
    const int32_t weight = 2 + w->now.players[FLAIL].power % 2;
    target->stunned = nova ? weapon->timer : 12;
    if (target->kind != KIND_BOSS) {
        target->velocity = plus(target->velocity, resized(between, 2600 / target->radius));
    }
    if (!nova) {
        announce(w, EVENT_HIT, weapon, 0);
    }
    hurt(w, target,
         nova                                ? 4 + weapon->variant / 30
         : weapon->phase == BALL_HURLED_HARD ? 2 * weight
                                             : weight,
         weapon->owner);
}

// A shot and a bullet cancel out, and a ball bats a bullet back as a shot.
static void stop_bullet(world *w, body *weapon, body *bullet) {
    weapon->health = weapon->kind != KIND_SHOT;
    bullet->health = 0;
    announce(w, EVENT_BLOCKED, bullet, 0);
    if (weapon->kind == KIND_BALL) {
        body *shot = add_body(w, KIND_SHOT, bullet->position, resized(bullet->velocity, -800));
        shot->owner = FLAIL;
        shot->timer = 40;
    }
}

static void touch_ship(world *w, body *ship, body *other) {
    const side its = traits[other->kind].side;
    if (its == SIDE_PICKUP) {
        take_pickup(w, ship, other);
    } else if (its == SIDE_BULLET || is_target(other)) {
        other->health = its == SIDE_BULLET ? 0 : other->health;
        hurt_ship(w, ship);
    }
}

static void touch_weapon(world *w, body *weapon, body *other, vec2 between) {
    if (is_target(other)) {
        if (weapon->kind == KIND_SHOT) {
            shoot(w, weapon, other, between);
        } else {
            smash(w, weapon, other, between);
        }
    } else if (other->kind == KIND_BULLET) {
        stop_bullet(w, weapon, other);
    }
}

static void touch(void *user, body *a, body *b, vec2 between) {
    world *w = user;
    if (a->health <= 0 || b->health <= 0 || a->arriving || b->arriving) {
        return;
    }
    const bool swap = traits[a->kind].side > traits[b->kind].side;
    body *first = swap ? b : a, *second = swap ? a : b;
    between = swap ? times(between, -1) : between;

    if (traits[first->kind].side == SIDE_SHIP) {
        touch_ship(w, first, second);
    } else if (traits[first->kind].side == SIDE_WEAPON) {
        touch_weapon(w, first, second, between);
    } else if (first->kind == KIND_ROCK && second->kind == KIND_WELL) {
        first->health = 0;
        announce(w, EVENT_DESTROYED, first, 0);
    } else if (first->kind == second->kind &&
               (first->kind == KIND_ROCK || first->kind == KIND_SEEKER || first->kind == KIND_WARDEN)) {
        if (bounce_bodies(first, second, between) > 60 && first->kind == KIND_ROCK) {
            const body spot = {.position = wrapped(plus(first->position, resized(between, first->radius)))};
            announce(w, EVENT_BUMPED, &spot, 0);
        }
    }
}

void resolve_contacts(world *w) {
    grid_entry entries[MAX_BODIES];
    uint32_t starts[MAX_BODIES + 2];
    find_contacts(w->bodies, w->body_count, (grid){entries, starts}, touch, w);
}
