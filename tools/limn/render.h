// What the files of `limn render` share.
#ifndef LIMN_RENDER_H
#define LIMN_RENDER_H

#include "background.h"
#include "base/array.h"
#include "commands.h"
#include "orbit.h"

#define RENDER_NAME "limn render"

enum { RENDER_MAX_FRAMES = 100000 };

typedef struct render_options {
    const char *output, *out_dir, *root, *environment;
    uint32_t size[2];
    orbit view; // the parts that were not given are found for each model
    bool has_target, has_radius;
    int64_t scene, camera, animation, variant; // negative for the default
    float time;
    bool has_time;
    int64_t frames, turntable; // zero if not given
    float fps;
    bool json;
    limn_color background;
    limn_view_desc look; // all but the camera
} render_options;

// One model, from its path to its status.
typedef struct render_job {
    const render_options *options;
    const char *path;
    char *output; // frames add their number to it
    limn_prepared_model *prepared;
    uint32_t frames; // zero for a single picture
    uint32_t missing_images;
    bool failed;
    char *error; // NULL if there was no memory for it
} render_job;

// ## render_names.c

// Gives each job an output of its own in `folder`.
bool render_name_outputs(render_job *jobs, size_t count, const char *folder);
// To SDL_free.
char *render_frame_path(const render_job *job, uint32_t frame);

// ## render_sources.c

// The real paths of files that must not be written.
typedef LIMN_ARRAY(char *) render_sources;

// Lists the PNG files in the output folder that any of several models reads.
bool render_find_sources(const render_job *jobs, size_t count, render_sources *sources);
// Fails if `output` is one of those, or one of the files of the model that it shows.
bool render_spares_sources(const render_sources *others, const limn_gltf *own, const char *output);
void render_free_sources(render_sources *sources);

// ## render_shot.c

// A model in a scene of its own, and how it is filmed.
typedef struct render_shot {
    const render_options *options;
    limn_model model;
    limn_scene scene;
    limn_node copy;
    uint32_t animation; // or LIMN_GLTF_NONE
    uint32_t frames;    // zero for a single picture
    float start, step;  // of the animation, in seconds
    float loop_start, loop_length;
    orbit view;
} render_shot;

// Takes the model over. End the shot even if this fails.
bool render_begin_shot(limn_context *ctx, const render_options *options, limn_model model, render_shot *shot);
// Writes tight rows with premultiplied alpha.
bool render_draw_frame(limn_context *ctx, const render_shot *shot, uint32_t frame, uint8_t *pixels);
void render_end_shot(limn_context *ctx, const render_shot *shot);
// A context whose screen suits the pictures.
limn_context *render_create_context(const render_options *options);

// ## render_status.c

// Keeps SDL's error as the job's, unless it has one already.
void render_fail(render_job *job);
// Says how a job ended. `number` counts from 1.
bool render_report(const render_job *job, size_t number, size_t count);

// ## render_batch.c

// Draws and reports every job. It fails if any of them does.
cli_status render_jobs(render_options *options, render_job *jobs, size_t count);

#endif
