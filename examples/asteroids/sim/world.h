// One play of the game: everything in the arena, and the rules that move it on by a tick.
//
// It depends on its seed and its controls alone, to the bit. So it calls Limn's trigonometry and never the C library's,
// and it draws one random number to a statement, since C leaves the order within an expression to the compiler.
#ifndef ASTEROIDS_WORLD_H
#define ASTEROIDS_WORLD_H

#include "space.h"

enum {
    DART,  // turns, thrusts and shoots
    FLAIL, // moves directly, and swings wrecking balls
    PLAYER_COUNT,
    NOBODY = -1,
};

enum {
    SECOND = 62, // ticks, nearly
    MAX_BODIES = 1024,
    MAX_EVENTS = 256,
    MAX_POWER = 3,
    MAX_LIVES = 6,
    MAX_NOVAS = 3,
    ROCK_SHAPES = 8,
    ARRIVAL_TICKS = 70,
    CHARGE_TICKS = 36, // of whirling, for a hurl that hits twice as hard
    CHAIN_TICKS = 2 * SECOND,
    NOVA_TICKS = 30,
    PICKUP_TICKS = 14 * SECOND,
    OVERDRIVE_TICKS = 9 * SECOND,
    LANCER_AIM_TICKS = 55,
    BREAK_TICKS = 3 * SECOND, // between waves
    BOSS_EVERY = 5,           // waves
    WAVE_BONUS = 500,         // points, times the wave
};

#define DART_TURN 4.8f
#define DART_THRUST 820.0f
#define FLAIL_SPEED 360.0f
#define LANCER_REACH 620.0f
#define WARDEN_SHIELD_ARC 1.15f // to either side of its front

typedef enum side { SIDE_SHIP, SIDE_WEAPON, SIDE_ROCK, SIDE_ENEMY, SIDE_BULLET, SIDE_PICKUP } side;
typedef enum pickup { PICKUP_POWER, PICKUP_SHIELD, PICKUP_OVERDRIVE, PICKUP_NOVA, PICKUP_LIFE, PICKUP_COUNT } pickup;

// The phases of some kinds.
enum { ROCK_PLAIN, ROCK_VOLATILE };
enum { BALL_HELD, BALL_HURLED, BALL_HURLED_HARD, BALL_RETURNING };
enum { LANCER_DRIFTING, LANCER_AIMING, LANCER_DASHING };
enum { MINE_WAITING, MINE_TRIPPED };

typedef struct kind_traits {
    side side;
    float radius;
    int32_t health, score;
} kind_traits;

extern const kind_traits traits[KIND_COUNT];

typedef struct controls {
    vec2 move; // the Flail's way. The Dart turns by x, thrusts by -y and brakes by +y
    bool attack, nova;
} controls;

typedef struct player {
    int32_t playing;
    int32_t ship; // its id, or zero
    int32_t lives, power, novas, shielded;
    int32_t charge; // ticks that the Flail has been whirling
    int32_t kills;
    float thrust, whirl;
    // Ticks left:
    int32_t respawn, safe, overdrive, reload;
} player;

// What has just happened, for the effects and the sound. The rules never read these.
typedef enum event_kind {
    EVENT_FIRED,
    EVENT_HURLED,
    EVENT_CHARGED,
    EVENT_ENEMY_FIRED,
    EVENT_HIT,
    EVENT_BLOCKED,
    EVENT_BUMPED,
    EVENT_DESTROYED, // value: the points
    EVENT_SHIP_LOST,
    EVENT_SHIELD_LOST,
    EVENT_NOVA,
    EVENT_ARRIVED,
    EVENT_PICKED_UP,
    EVENT_WAVE,
    EVENT_CLEARED,
    EVENT_MENU,
    EVENT_KIND_COUNT,
} event_kind;

typedef struct event {
    event_kind kind;
    int32_t value;
    body subject;
} event;

// Like a body, it has no padding.
typedef struct progress {
    int32_t ticks, next_id;
    int32_t score, next_life_score;
    int32_t chain, chain_timer; // kills in quick succession, which multiply the score
    int32_t wave, wave_ticks;
    int32_t rest;                // ticks until the next wave, or zero during one
    int32_t squads, squad_timer; // still to come in this wave
    int32_t quiet;               // ticks with only scraps left
    int32_t drop_debt;           // points of worth destroyed since the last pick-up fell
    int32_t boss, boss_health;   // its id, and its health when whole
    player players[PLAYER_COUNT];
} progress;

typedef struct world {
    limn_random random;
    progress now;
    uint32_t body_count, event_count;
    body bodies[MAX_BODIES]; // by rising id
    body overflow;           // what add_body gives when the arena is full
    event events[MAX_EVENTS];
} world;

void start_world(world *w, uint64_t seed, bool dart, bool flail, int32_t wave);
void step_world(world *w, const controls orders[PLAYER_COUNT]);
bool world_is_lost(const world *w);
int32_t score_multiplier(const world *w);

// NULL if it is gone.
const body *find_body(const world *w, int32_t id);
bool is_target(const body *b); // a rock or an enemy that can be hurt now

#endif
