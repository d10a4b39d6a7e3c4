// The pipeline of `limn render`: while one picture is drawn, the next models load and earlier pictures are encoded.
#include "render.h"

#include "base/error.h"

#include <SDL3/SDL.h>
#include <limn/image.h>

enum { LOADERS = 2, MAX_WRITERS = 8, WRITER_BYTES = 256 << 20 };

typedef struct writer {
    background task;
    limn_image image;
    render_job *job; // NULL while it is idle
    char *path;
} writer;

typedef struct batch {
    render_options *options;
    render_job *jobs;
    size_t count;
    size_t drawn, reported; // jobs
    render_sources sources;
    limn_context *ctx;
    background loaders[LOADERS];
    writer writers[MAX_WRITERS];
    size_t writer_count, next_writer;
} batch;

static bool load(void *user) {
    render_job *job = user;
    job->prepared = limn_prepare_model(&(limn_model_desc){.path = job->path, .options.root = job->options->root});
    return job->prepared != NULL;
}

static void start_loading(batch *self, size_t job) {
    if (job < self->count) {
        background_start(&self->loaders[job % LOADERS], load, &self->jobs[job]);
    }
}

static bool write_picture(void *user) {
    const writer *self = user;
    return limn_save_png(self->path, &self->image);
}

static void finish_writing(writer *self) {
    if (!background_finish(&self->task)) {
        render_fail(self->job);
    }
    SDL_free(self->path);
    self->path = NULL;
    self->job = NULL;
}

// Reports, in order, the jobs that are drawn and that no writer still holds.
static bool report_finished(batch *self) {
    for (; self->reported < self->drawn; self->reported++) {
        for (size_t i = 0; i < self->writer_count; i++) {
            if (self->writers[i].job == &self->jobs[self->reported]) {
                return true;
            }
        }
        if (!render_report(&self->jobs[self->reported], self->reported + 1, self->count)) {
            return false;
        }
    }
    return true;
}

static bool draw_frame(batch *self, render_job *job, const render_shot *shot, uint32_t frame) {
    writer *next = &self->writers[self->next_writer++ % self->writer_count];
    finish_writing(next);
    const uint32_t *size = self->options->size;
    if (!next->image.pixels) {
        next->image = (limn_image){.pixels = SDL_malloc((size_t)size[0] * size[1] * 4),
                                   .width = size[0],
                                   .height = size[1],
                                   .premultiplied = true};
    }
    next->path = next->image.pixels ? render_frame_path(job, frame) : NULL;
    if (!next->path ||
        !render_spares_sources(&self->sources, limn_describe_model(self->ctx, shot->model).gltf, next->path) ||
        !render_draw_frame(self->ctx, shot, frame, next->image.pixels)) {
        return false;
    }
    next->job = job;
    background_start(&next->task, write_picture, next);
    return true;
}

static void draw_model(batch *self, render_job *job, limn_model model) {
    render_shot shot;
    bool drawn = render_begin_shot(self->ctx, self->options, model, &shot);
    job->frames = shot.frames;
    job->missing_images = limn_describe_model(self->ctx, model).missing_images;
    for (uint32_t frame = 0; drawn && !job->failed && frame < SDL_max(shot.frames, 1); frame++) {
        drawn = draw_frame(self, job, &shot, frame);
    }
    if (!drawn) {
        limn_prefix_error("%s", job->path);
        render_fail(job);
    }
    render_end_shot(self->ctx, &shot);
}

static void run_job(batch *self, size_t index) {
    render_job *job = &self->jobs[index];
    if (!background_finish(&self->loaders[index % LOADERS])) {
        render_fail(job);
    }
    start_loading(self, index + LOADERS);
    if (!job->failed) {
        const limn_model model = limn_upload_model(self->ctx, job->prepared);
        job->prepared = NULL;
        if (model.id) {
            draw_model(self, job, model);
        } else {
            render_fail(job);
        }
    }
}

static bool start_drawing(batch *self) {
    render_options *options = self->options;
    self->ctx = render_create_context(options);
    if (!self->ctx || !options->environment) {
        return self->ctx != NULL;
    }
    options->look.environment =
        limn_load_environment(self->ctx, &(limn_environment_desc){.path = options->environment});
    return options->look.environment.id != 0;
}

cli_status render_jobs(render_options *options, render_job *jobs, size_t count) {
    const size_t affordable = WRITER_BYTES / ((size_t)options->size[0] * options->size[1] * 4);
    const size_t useful = (size_t)SDL_clamp(SDL_GetNumLogicalCPUCores(), 2, MAX_WRITERS);
    batch self = {.options = options, .jobs = jobs, .count = count, .writer_count = SDL_clamp(affordable, 1, useful)};
    for (size_t i = 0; i < LOADERS; i++) {
        start_loading(&self, i); // before the device, whose start-up it hides behind
    }
    bool going = render_find_sources(jobs, count, &self.sources) && start_drawing(&self);
    while (going && self.drawn < count) {
        run_job(&self, self.drawn++);
        going = report_finished(&self);
    }
    if (!going) {
        cli_failure(RENDER_NAME);
    }
    limn_destroy_context(self.ctx);
    render_free_sources(&self.sources);
    for (size_t i = 0; i < self.writer_count; i++) {
        finish_writing(&self.writers[i]);
        SDL_free(self.writers[i].image.pixels);
    }
    for (size_t i = self.drawn; i < SDL_min(self.drawn + LOADERS, count); i++) {
        background_finish(&self.loaders[i % LOADERS]);
        limn_free_prepared_model(jobs[i].prepared);
    }
    if (going && !report_finished(&self)) {
        return cli_failure(RENDER_NAME);
    }
    for (size_t i = 0; i < count; i++) {
        going &= !jobs[i].failed;
    }
    return going ? CLI_DONE : CLI_FAILED;
}
