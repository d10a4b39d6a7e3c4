// Keeps shaders compiled as their files change, on a thread of its own. It knows nothing of the GPU.
//
// All calls come from one thread, the owner's. They are exported for limn_reload and `limn play`, and are not for
// users.
#ifndef LIMN_SHADER_WATCH_H
#define LIMN_SHADER_WATCH_H

#include "shader/names.h"

#include <limn/shader_build.h>

typedef struct limn_watcher limn_watcher;

// The newest news of one source. It changes only inside limn_collect_shaders.
typedef struct limn_watched_shader {
    uint32_t version;          // zero until the first result
    const limn_shader *shader; // NULL if the source is broken
    const char *message;       // the errors, or the warnings
} limn_watched_shader;

LIMN_API limn_watcher *limn_create_watcher(const char *folder, const limn_shader_options *options, uint32_t poll_ms);
LIMN_API void limn_destroy_watcher(limn_watcher *watcher);

// The same file gives the same result, which lives as long as the watcher. Fails unless it is of that stage.
LIMN_API const limn_watched_shader *limn_watch_shader(limn_watcher *watcher, const char *file, limn_naming naming,
                                                      limn_stage stage);

// Takes in finished results and logs their messages, after waiting for a fresh look at every file if `wait` is set.
// Shaders that one change touched arrive together. True if there were any.
LIMN_API bool limn_collect_shaders(limn_watcher *watcher, bool wait);

#endif
