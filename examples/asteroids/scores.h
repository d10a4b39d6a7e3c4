// The best score of each mode, kept in the user's data folder.
#ifndef ASTEROIDS_SCORES_H
#define ASTEROIDS_SCORES_H

#include "sim/game.h"

typedef struct high_scores {
    int32_t best[MODE_COUNT];
    bool beaten; // by the game that is being played, or has just ended
} high_scores;

// After each tick.
void update_high_scores(high_scores *scores, const game *g);

// Both log a failure and go on: a game is still worth playing without them.
void load_high_scores(high_scores *scores);
void save_high_scores(high_scores *scores);

#endif
