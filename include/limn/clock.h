// The loop's clock, for a loop of your own: it turns the times of frames into fixed steps.
//
//     limn_clock clock = {0};
//     for (;;) {
//         for (uint32_t steps = limn_advance_clock(&clock, SDL_GetTicksNS()); steps > 0; steps--) update();
//         draw(limn_clock_alpha(&clock));
//     }
//
// A display shows frames evenly, but a program wakes for them early or late. So the clock follows a line fitted to the
// recent frames, not each reading, and stays within a frame of real time. It counts in whole nanoseconds and reads no
// timer itself, so equal readings give equal steps everywhere. A clock belongs to one thread at a time.
#ifndef LIMN_CLOCK_H
#define LIMN_CLOCK_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

enum { LIMN_DEFAULT_STEP_NS = 16000000, LIMN_MIN_STEP_NS = 10000, LIMN_MAX_STEP_NS = 1000000000 };

// A zeroed clock is ready. Set the first two fields before its first use, read the next three, and leave the rest.
typedef struct limn_clock {
    uint64_t step_ns;      // LIMN_DEFAULT_STEP_NS; at least LIMN_MIN_STEP_NS
    uint64_t max_frame_ns; // a longer frame counts as this long, and the rest is dropped; 250 ms

    uint64_t time_ns;  // counted so far
    uint64_t frame_ns; // counted by the last advance
    uint64_t steps;    // that have come due so far

    uint64_t last_ns;
    int64_t pace_ns, lag_ns;
    int32_t fitted, trend;
    bool started;
} limn_clock;

// Call it once a frame. Returns how many steps have come due; the first call only starts the clock.
LIMN_API uint32_t limn_advance_clock(limn_clock *clock, uint64_t now_ns);

// How much of the next step has passed: at least 0 and less than 1.
LIMN_API float limn_clock_alpha(const limn_clock *clock);

LIMN_END_DECLS

#endif
