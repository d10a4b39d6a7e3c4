// A live program made of any fragment shader, and a vertex shader that covers the viewport and feeds all its inputs.
#ifndef LIMN_TOOL_PLAY_PROGRAM_H
#define LIMN_TOOL_PLAY_PROGRAM_H

#include "shader/watch.h"

#include <limn/gpu.h>

typedef struct play_program {
    limn_program handle; // drawn as quad.vert is
    const char *error;   // NULL unless the shader is broken

    limn_watcher *watcher;
    const limn_watched_shader *fragment;
    // For inputs other than quad.vert's one UV, a vertex shader is written into a temporary folder.
    limn_watcher *feeder_watcher;
    const limn_watched_shader *feeder;
    char *feeder_folder, *feeder_path;
    bool hlsl;
    char link_error[1024];
} play_program;

// Close it also after a failure.
bool open_play_program(limn_context *ctx, play_program *program, const char *path, limn_shader_options options);
void close_play_program(play_program *program);

// Takes in what has been compiled, after waiting for it if `wait` is set. Errors are logged as they arrive.
void update_play_program(limn_context *ctx, play_program *program, bool wait);

#endif
