// The whole simulation: the screens around a world, driven by one sample of input a tick.
#ifndef ASTEROIDS_GAME_H
#define ASTEROIDS_GAME_H

#include "world.h"

#include <limn/input.h>

typedef enum screen { SCREEN_TITLE, SCREEN_PLAYING, SCREEN_PAUSED, SCREEN_OVER, SCREEN_CLOSED } screen;

// The choices of the title's menu, and of the pause's.
enum { MODE_DART, MODE_BOTH, MODE_FLAIL, MODE_COUNT };
enum { PAUSE_RESUME, PAUSE_GIVE_UP, PAUSE_COUNT };

enum { OVER_LOCK_TICKS = 2 * SECOND }; // the last shots of a game do not dismiss its result

typedef struct menu {
    screen screen;
    int32_t ticks; // on this screen
    int32_t mode, pause_choice;
    int32_t first_wave;
    int32_t pads;       // connected at the last tick
    int32_t stick_held; // so that one push of a stick is one move
} menu;

typedef struct game {
    limn_random random; // seeds each world
    menu menu;
    world world; // behind the title, bots play in it
} game;

void start_game(game *g, uint64_t seed, int32_t first_wave);
void step_game(game *g, const limn_input *input);

// Of all that decides what happens next.
uint64_t hash_game(const game *g);

// bots.c: what a fair player would do now.
controls bot_controls(const world *w, int32_t index);

// Two such players as two gamepads, which also work the menus.
limn_input bot_input(const game *g);

#endif
