// Players for the title screen, the tests and tuning. They keep no state. To be about as good as people, they notice a
// thing only once it has been there for a moment, look away now and then, and aim a little off.
#include "game.h"

enum { REACTION_TICKS = 16, MAX_THREATS = 32, FORESIGHT_STEPS = 8 };

#define FORESIGHT_STEP 0.075f // seconds

typedef struct threat {
    vec2 at, velocity; // from where the ship is now
    float reach;
} threat;

typedef struct outlook {
    threat threats[MAX_THREATS];
    int32_t threat_count;
    int32_t crowd; // threats close by
    vec2 target;   // the way to what to attack
    vec2 target_velocity;
    vec2 prize; // the way to a pick-up
    float target_distance, prize_distance;
} outlook;

static bool overlooked(const world *w, const body *b) {
    limn_random attention = {(uint64_t)b->id * 1000003 + (uint64_t)(w->now.ticks / 24)};
    return b->age < REACTION_TICKS || limn_random_below(&attention, 5) == 0;
}

static void note_threat(outlook *seen, const body *b, vec2 to) {
    const bool lunging = b->kind == KIND_LANCER && b->phase == LANCER_AIMING && b->timer < 24;
    const vec2 velocity = lunging ? polar(b->angle, 700) : b->velocity;
    const float berth = b->kind == KIND_BULLET ? 28.0f : b->kind == KIND_BOSS ? 150.0f : 45.0f;
    if (length(to) < b->radius + 200 + length(velocity) * 0.6f && seen->threat_count < MAX_THREATS) {
        seen->threats[seen->threat_count++] = (threat){to, velocity, b->radius + berth};
        seen->crowd += length(to) < b->radius + 110;
    }
}

static outlook look_around(const world *w, const body *ship) {
    outlook seen = {.target_distance = INFINITY, .prize_distance = INFINITY};
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        const vec2 to = way(ship->position, b->position);
        const float distance = length(to) - b->radius;
        if (b->kind == KIND_PICKUP && distance < seen.prize_distance) {
            seen.prize = to;
            seen.prize_distance = distance;
        }
        if ((is_target(b) || b->kind == KIND_BULLET) && !overlooked(w, b)) {
            note_threat(&seen, b, to);
        }
        if (is_target(b) && distance < seen.target_distance) {
            seen.target = to;
            seen.target_velocity = b->velocity;
            seen.target_distance = distance;
        }
    }
    return seen;
}

// Flies a rough copy of the ship with the stick held there. Zero if nothing comes near it.
static float danger_of(const outlook *seen, const body *ship, vec2 move) {
    vec2 at = {0, 0}, velocity = ship->velocity;
    float angle = ship->angle, danger = 0;
    for (int32_t step = 1; seen->threat_count > 0 && step <= FORESIGHT_STEPS; step++) {
        if (ship->kind == KIND_DART) {
            angle += step <= 4 ? move.x * DART_TURN * FORESIGHT_STEP : 0;
            const vec2 push = move.y < 0 ? polar(angle, DART_THRUST) : times(velocity, -4 * move.y);
            velocity = plus(velocity, times(push, FORESIGHT_STEP));
        } else {
            velocity = limn_lerp_vec2(velocity, times(move, FLAIL_SPEED), 0.5f);
        }
        at = plus(at, times(velocity, FORESIGHT_STEP));
        for (const threat *t = seen->threats; t < seen->threats + seen->threat_count; t++) {
            const vec2 apart = minus(plus(t->at, times(t->velocity, FORESIGHT_STEP * (float)step)), at);
            const float closeness = 1 - dot(apart, apart) / (t->reach * t->reach);
            danger += closeness > 0 ? closeness * closeness / (float)(step + 1) : 0;
        }
    }
    return danger;
}

// The move that it wants, unless another is clearly safer.
static vec2 safest_move(const outlook *seen, const body *ship, vec2 wanted) {
    vec2 best = wanted;
    float least = danger_of(seen, ship, wanted) - 0.02f;
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1 && least > 0; x++) {
            const vec2 stick = {(float)x, (float)y}, move = ship->kind == KIND_DART ? stick : limited(stick, 1);
            const float danger = danger_of(seen, ship, move);
            best = danger < least ? move : best;
            least = danger < least ? danger : least;
        }
    }
    return best;
}

static controls pilot_dart(const world *w, const body *ship, const outlook *seen) {
    const float tremor = limn_sin((float)(w->now.ticks % 6283) * 0.05f) * 0.08f;
    const float aim = angle_of(plus(seen->target, times(seen->target_velocity, length(seen->target) / 980))) + tremor;
    const bool fetching = seen->prize_distance < 600 && seen->target_distance > (find_body(w, w->now.boss) ? 260 : 130);
    const float error = turn_between(ship->angle, fetching ? angle_of(seen->prize) : aim);

    const bool travelling = fetching || (seen->target_distance > 420 && seen->target_distance < INFINITY);
    const bool thrust = travelling && fabsf(error) < 0.5f && length(ship->velocity) < 230;
    const bool brake = !travelling && length(ship->velocity) > 70;
    return (controls){.move = {clamp(error * 4, -1, 1), (float)(brake - thrust)},
                      .attack = seen->target_distance < 640};
}

static controls pilot_flail(const world *w, const outlook *seen) {
    vec2 goal = {0, 0};
    if (seen->prize_distance < 420) {
        goal = resized(seen->prize, 0.8f);
    } else if (seen->target_distance < INFINITY) {
        goal = plus(resized(seen->target, clamp((seen->target_distance - 150) / 150, -0.7f, 0.7f)),
                    resized((vec2){-seen->target.y, seen->target.x}, 0.3f));
    }
    const bool hurl =
        w->now.players[FLAIL].charge > CHARGE_TICKS + 8 && seen->target_distance < 320 && seen->target_distance > 90;
    return (controls){.move = limited(goal, 1), .attack = !hurl && seen->target_distance < 600};
}

controls bot_controls(const world *w, int32_t index) {
    const body *ship = find_body(w, w->now.players[index].ship);
    if (!ship) {
        return (controls){0};
    }
    const outlook seen = look_around(w, ship);
    controls orders = index == DART ? pilot_dart(w, ship, &seen) : pilot_flail(w, &seen);
    orders.move = safest_move(&seen, ship, orders.move);
    orders.nova = seen.crowd >= 5 && w->now.ticks % 30 == 0;
    return orders;
}

limn_input bot_input(const game *g) {
    limn_input input = {0};
    for (int32_t index = 0; index < PLAYER_COUNT; index++) {
        limn_pad *pad = &input.pads[index == FLAIL ? 0 : 1];
        pad->connected = true;
        if (g->menu.screen == SCREEN_PLAYING) {
            const controls orders = bot_controls(&g->world, index);
            pad->left_stick = orders.move;
            pad->right_trigger = orders.attack;
            pad->buttons[SDL_GAMEPAD_BUTTON_EAST] = orders.nova ? LIMN_DOWN | LIMN_PRESSED : 0;
        } else if (g->menu.screen == SCREEN_TITLE || g->menu.ticks > 4 * SECOND) {
            pad->buttons[SDL_GAMEPAD_BUTTON_START] = LIMN_DOWN | LIMN_PRESSED;
        }
    }
    return input;
}
