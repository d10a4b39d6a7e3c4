#include <limn/clock.h>

enum {
    DEFAULT_MAX_FRAME_NS = 250000000,
    FIT_FRAMES = 64,     // how many frames the fitted line remembers
    NEW_RATE_FRAMES = 6, // jitter swings both ways, so this many slow or fast frames in a row are a new rate
};

static uint64_t step_ns(const limn_clock *clock) {
    if (clock->step_ns == 0) {
        return LIMN_DEFAULT_STEP_NS;
    }
    return clock->step_ns < LIMN_MIN_STEP_NS ? LIMN_MIN_STEP_NS : clock->step_ns;
}

// No frame counts as more than an hour, which keeps every product below in range.
static int64_t capped(const limn_clock *clock, uint64_t elapsed) {
    const uint64_t hour = UINT64_C(3600000000000);
    const uint64_t wanted = clock->max_frame_ns ? clock->max_frame_ns : DEFAULT_MAX_FRAME_NS;
    const uint64_t cap = wanted < hour ? wanted : hour;
    return (int64_t)(elapsed < cap ? elapsed : cap);
}

static int64_t restart_fit(limn_clock *clock, int64_t elapsed) {
    clock->pace_ns = elapsed;
    clock->fitted = 2;
    clock->trend = 0;
    return clock->lag_ns;
}

// How much of the lag to count in this frame. This is an alpha-beta filter with the gains of a least-squares line
// through the last `fitted` frames.
static int64_t follow_fit(limn_clock *clock, int64_t elapsed) {
    const int64_t pace = clock->pace_ns;
    const int32_t way = (elapsed > pace + pace / 16) - (elapsed < pace - pace / 16);
    clock->trend = clock->trend * way > 0 ? clock->trend + way : way;
    if (pace <= 0 || clock->lag_ns < pace / 4 || clock->trend * way >= NEW_RATE_FRAMES) {
        return restart_fit(clock, elapsed);
    }
    // A frame may wake up to three quarters of a refresh late and still be shown on time.
    const int64_t refreshes = clock->lag_ns < pace ? 1 : (clock->lag_ns + pace / 4) / pace;
    clock->fitted += clock->fitted < FIT_FRAMES;
    const int64_t n = clock->fitted;
    const int64_t error = clock->lag_ns - refreshes * pace;
    clock->pace_ns += error * 6 / (n * (n + 1));
    return refreshes * pace + error * 2 * (2 * n - 1) / (n * (n + 1));
}

uint32_t limn_advance_clock(limn_clock *clock, uint64_t now_ns) {
    const int64_t elapsed = clock->started && now_ns > clock->last_ns ? capped(clock, now_ns - clock->last_ns) : 0;
    clock->started = true;
    clock->last_ns = now_ns;
    clock->lag_ns += elapsed;

    const int64_t wanted = elapsed > 0 ? follow_fit(clock, elapsed) : 0;
    const int64_t counted = wanted > 0 ? capped(clock, (uint64_t)wanted) : 0;
    clock->lag_ns -= wanted > 0 ? wanted : 0;
    clock->frame_ns = (uint64_t)counted;
    clock->time_ns += clock->frame_ns;

    const uint64_t before = clock->steps;
    clock->steps = clock->time_ns / step_ns(clock);
    return (uint32_t)(clock->steps - before);
}

float limn_clock_alpha(const limn_clock *clock) {
    const float below_one = 0.99999994f;
    const float alpha = (float)(clock->time_ns % step_ns(clock)) / (float)step_ns(clock);
    return alpha < below_one ? alpha : below_one;
}
