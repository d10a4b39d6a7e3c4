// Input in a file, a step at a time. The loop does this for its desc's `record` and `replay`; these calls are for a
// loop of your own, and need no window or GPU.
//
// A simulation that depends only on its seed and its input repeats exactly. Files have a version, and every later
// release reads them. A recorder or a replay belongs to one thread at a time.
#ifndef LIMN_REPLAY_H
#define LIMN_REPLAY_H

#include <limn/input.h>

LIMN_BEGIN_DECLS

typedef struct limn_recorder limn_recorder;
typedef struct limn_replay limn_replay;

// Creates or overwrites the file. A zero step is LIMN_DEFAULT_STEP_NS.
LIMN_API limn_recorder *limn_create_recorder(const char *path, uint64_t seed, uint64_t step_ns);

// Steps reach the file at least every half second of the time that they simulate, so a crash loses no more. After a
// failure the file holds what was written before, and every later call fails.
LIMN_API bool limn_record_step(limn_recorder *recorder, const limn_input *input);

// Writes the rest and frees the recorder, also when it fails. NULL succeeds.
LIMN_API bool limn_finish_recorder(limn_recorder *recorder);

typedef struct limn_replay_info {
    uint64_t seed, step_ns, steps;
    bool cut_short; // the recorder never finished; the steps that it had written are whole
} limn_replay_info;

// Reads and checks the whole file. Fails, naming it and the cause, if it is damaged or from a newer release.
LIMN_API limn_replay *limn_load_replay(const char *path);
LIMN_API void limn_free_replay(limn_replay *replay);
LIMN_API limn_replay_info limn_describe_replay(const limn_replay *replay);

// The next step's input, which lasts until the next call. NULL after the last.
LIMN_API const limn_input *limn_replay_step(limn_replay *replay);

LIMN_END_DECLS

#endif
