// The arena, which wraps at every edge, and the round bodies that move and collide in it.
#ifndef ASTEROIDS_SPACE_H
#define ASTEROIDS_SPACE_H

#include <limn/maths.h>
#include <math.h>

#define ARENA_WIDTH 1600.0f
#define ARENA_HEIGHT 900.0f
#define TICK 0.016f // seconds

typedef limn_vec2 vec2;

static inline vec2 plus(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 minus(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 times(vec2 a, float factor) {
    return (vec2){a.x * factor, a.y * factor};
}

static inline float dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float length(vec2 a) {
    return sqrtf(dot(a, a));
}

static inline vec2 polar(float angle, float radius) {
    return times(limn_unit_vector(angle), radius);
}

static inline float angle_of(vec2 a) {
    return limn_atan2(a.y, a.x);
}

static inline float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// The same way with another length. No way stays none.
static inline vec2 resized(vec2 a, float size) {
    const float now = length(a);
    return now > 0 ? times(a, size / now) : a;
}

static inline vec2 limited(vec2 a, float size) {
    return dot(a, a) > size * size ? resized(a, size) : a;
}

static inline vec2 wrapped(vec2 place) {
    return (vec2){limn_wrap_around(place.x, ARENA_WIDTH), limn_wrap_around(place.y, ARENA_HEIGHT)};
}

// The shortest way between two places, which may cross an edge.
static inline vec2 way(vec2 from, vec2 to) {
    return (vec2){limn_wrapped_offset(from.x, to.x, ARENA_WIDTH), limn_wrapped_offset(from.y, to.y, ARENA_HEIGHT)};
}

static inline float turn_between(float from, float to) {
    return limn_wrapped_offset(from, to, LIMN_TAU);
}

typedef enum body_kind {
    KIND_ROCK,
    KIND_DART,
    KIND_FLAIL,
    KIND_SHOT,
    KIND_BALL,
    KIND_NOVA,
    KIND_SAUCER,
    KIND_SEEKER,
    KIND_LANCER,
    KIND_SOWER,
    KIND_MINE,
    KIND_SERPENT,
    KIND_WARDEN,
    KIND_WELL,
    KIND_BOSS,
    KIND_PLATE,
    KIND_BULLET,
    KIND_PICKUP,
    KIND_COUNT,
} body_kind;

// Every field is four bytes, so that there is no padding to spoil the hash.
typedef struct body {
    vec2 position, velocity;
    vec2 last_position; // before the last tick, for drawing in between
    float angle, last_angle, spin;
    float radius, last_radius;
    body_kind kind;
    int32_t id;
    int32_t link;    // the id of the body that it follows, or zero
    int32_t owner;   // the player who scores with it
    int32_t health;  // it is gone at zero
    int32_t variant; // a rock's shape, a pick-up's kind, a place among its fellows, or a nova's reach
    int32_t phase;   // where its behaviour has got to
    int32_t age;
    // Ticks left:
    int32_t timer;    // until its behaviour's next move
    int32_t arriving; // until it has warped in, and can touch or be touched
    int32_t stunned;  // until a ball or a nova can hurt it again
    int32_t flash;    // of showing that it was hit
} body;

// Keeps its last state, to draw from.
void remember_body(body *b);
void move_body(body *b);

// Pushes two overlapping bodies apart, elastically. `between` is the way from a to b. Returns the speed of the impact.
float bounce_bodies(body *a, body *b, vec2 between);

typedef struct grid_entry {
    vec2 position;
    float radius;
    uint32_t index;
} grid_entry;

// Scratch memory for find_contacts: an entry for each body, and two more starts than bodies.
typedef struct grid {
    grid_entry *entries;
    uint32_t *starts;
} grid;

typedef void (*contact_handler)(void *user, body *a, body *b, vec2 between);

// Reports each pair that overlaps at the time of the call once, in an order that depends only on the bodies. The cost
// is linear in their number, as long as they do not pile up.
void find_contacts(body *bodies, uint32_t count, grid scratch, contact_handler handler, void *user);

#endif
