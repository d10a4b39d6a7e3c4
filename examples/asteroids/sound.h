// Synthesised effects and music. With no audio device there is no `sound`, and every call takes NULL.
#ifndef ASTEROIDS_SOUND_H
#define ASTEROIDS_SOUND_H

#include "sim/game.h"

typedef struct sound sound;

sound *open_sound(void);
void close_sound(sound *s);
void toggle_mute(sound *s);

// After each tick.
void play_sounds(sound *s, const game *g);

#endif
