// What the files of the rules share.
#ifndef ASTEROIDS_RULES_H
#define ASTEROIDS_RULES_H

#include "world.h"

// world.c
body *add_body(world *w, body_kind kind, vec2 position, vec2 velocity); // never NULL
void announce(world *w, event_kind kind, const body *subject, int32_t value);
float roll(world *w, float low, float high);
int32_t roll_below(world *w, int32_t count);
vec2 roll_vector(world *w, float shortest, float longest);
bool has_two_players(const world *w);

// ships.c
void step_player(world *w, int32_t index, controls orders);
void steer_ball(world *w, body *ball);
void steer_pickup(world *w, body *item);
void set_off_nova(world *w, vec2 position, int32_t owner, int32_t reach);
void hurt_ship(world *w, body *ship);
void take_pickup(world *w, body *ship, body *item);

// enemies.c
void steer_enemy(world *w, body *enemy);
vec2 way_to_ship(const world *w, vec2 from); // to the nearest, or to the middle if there is none
void steer_towards(body *b, vec2 velocity, float acceleration);
void fire_fan(world *w, const body *from, float angle, int32_t count, float spacing, float speed);

// boss.c
void add_boss(world *w, vec2 position);
void steer_boss(world *w, body *boss);
void steer_plate(world *w, body *plate);

// combat.c
void resolve_contacts(world *w);

// waves.c
void step_waves(world *w);
body *add_rock(world *w, vec2 position, vec2 velocity, float radius);
vec2 roll_safe_place(world *w); // away from the ships
float tempo(const world *w);    // 1 in the first wave, and rising: how fast enemies move and fire

#endif
