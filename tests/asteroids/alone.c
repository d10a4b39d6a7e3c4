// What limn-asteroids --bots --headless --seed 5 --wave 9 --ticks 6000 plays, with no SDL and no drawing.
#include "sim/game.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    static game g;
    start_game(&g, 5 | UINT64_C(8) << 56, 9);
    for (int tick = 0; tick < 6000; tick++) {
        const limn_input input = bot_input(&g);
        step_game(&g, &input);
    }
    printf("%016" PRIx64 "\n", hash_game(&g));
    return 0;
}
