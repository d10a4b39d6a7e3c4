// How frames are timed and paced, the same for every way of drawing them.
#include "harness.h"

#include "base/platform.h"

enum { UNTIMED_FRAMES = 2, TIMED_FRAMES = 30, ROUNDS = 3, LONE_FRAMES = 15 };

static bool submit_frames(const bench_side *side, uint32_t first, uint32_t count) {
    for (uint32_t frame = first; frame < first + count; frame++) {
        if (!side->submit(side->state, frame)) {
            return false;
        }
    }
    return true;
}

static bool report_median(bench *b, const char *side, const char *unit, double *times, uint32_t count) {
    const char *key = bench_format(b, "%s_%s", side, unit);
    if (key) {
        bench_report(b, key, bench_median(times, count));
    }
    return key != NULL;
}

bool bench_time_side(bench *b, const bench_side *side) {
    const uint32_t frames = bench_repeats(b, TIMED_FRAMES), lone_frames = SDL_min(frames, LONE_FRAMES);
    double frame_ms[ROUNDS], cpu_ms[LONE_FRAMES];
    if (!submit_frames(side, 0, UNTIMED_FRAMES) || !side->finish(side->state)) {
        return false;
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const uint64_t start = SDL_GetTicksNS();
        if (!submit_frames(side, UNTIMED_FRAMES + round * frames, frames) || !side->finish(side->state)) {
            return false;
        }
        frame_ms[round] = bench_ms_since(start) / frames;
    }
    // A driver spins as it waits for the frame before, so the processor's time is of frames that have none to wait for.
    for (uint32_t i = 0; i < lone_frames; i++) {
        const uint64_t start = limn_thread_cpu_ns();
        const bool submitted = submit_frames(side, UNTIMED_FRAMES + ROUNDS * frames + i, 1);
        cpu_ms[i] = (double)(limn_thread_cpu_ns() - start) / SDL_NS_PER_MS;
        if (!submitted || !side->finish(side->state)) {
            return false;
        }
    }
    return report_median(b, side->name, "ms", frame_ms, ROUNDS) &&
           report_median(b, side->name, "cpu_ms", cpu_ms, lone_frames);
}

bool bench_drain(bench_pacer *pacer) {
    if (!pacer->fence) {
        return true;
    }
    bool finished = SDL_WaitForGPUFences(pacer->device, true, &pacer->fence, 1);
    SDL_ReleaseGPUFence(pacer->device, pacer->fence);
    pacer->fence = NULL;
    return finished;
}

bool bench_pace(bench_pacer *pacer, SDL_GPUCommandBuffer *commands) {
    SDL_GPUFence *fence = commands ? SDL_SubmitGPUCommandBufferAndAcquireFence(commands) : NULL;
    bool drained = bench_drain(pacer);
    pacer->fence = fence;
    return fence && drained;
}
