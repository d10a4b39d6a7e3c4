// A parallel-for on one set of worker threads, started as they are first needed.
#ifndef LIMN_BASE_PARALLEL_H
#define LIMN_BASE_PARALLEL_H

#include <limn/base.h>

// Returns false, with the error set, to fail the loop.
typedef bool (*limn_task)(void *user, size_t index);

// Calls task(user, 0 .. count - 1) on the workers and on this thread, and waits. If tasks fail, those not yet started
// are skipped, and the error of the lowest failed index becomes this thread's. Any thread may call it, also from
// inside a task. Where threads cannot be started, this thread does all the work. Waking a worker takes tens of
// microseconds, so make tasks longer than that.
bool limn_parallel_for(size_t count, limn_task task, void *user);

// How many threads a loop can run on, the caller's included.
uint32_t limn_parallel_width(void);

#endif
