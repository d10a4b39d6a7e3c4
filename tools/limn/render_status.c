// What `limn render` says about each model: progress and errors for people, and a line of JSON for programs.
#include "render.h"

#include <SDL3/SDL.h>
#include <cJSON.h>
#include <stdio.h>

static const char missing_images[] = "drawn without its KTX2 images, for which the transcoder is missing";

void render_fail(render_job *job) {
    if (!job->failed) {
        job->failed = true;
        job->error = SDL_strdup(SDL_GetError());
    }
}

// JSON is UTF-8, and a file's name need not be: other bytes become U+FFFD.
static bool add_text(cJSON *object, const char *key, const char *text) {
    char *valid = text ? SDL_malloc(SDL_strlen(text) * 3 + 1) : NULL;
    if (!valid) {
        return false;
    }
    char *end = valid;
    for (uint32_t letter; (letter = SDL_StepUTF8(&text, NULL)) != 0;) {
        end = SDL_UCS4ToUTF8(letter, end);
    }
    *end = '\0';
    const bool added = cJSON_AddStringToObject(object, key, valid) != NULL;
    SDL_free(valid);
    return added;
}

static bool print_json(const render_job *job, const char *output, const char *error) {
    cJSON *line = cJSON_CreateObject();
    bool built = add_text(line, "model", job->path) && add_text(line, "status", job->failed ? "error" : "ok");
    if (job->failed) {
        built = built && add_text(line, "error", error);
    } else {
        built = built && add_text(line, "output", output) &&
                (!job->frames || cJSON_AddNumberToObject(line, "frames", job->frames)) &&
                (!job->missing_images || add_text(line, "warning", missing_images));
    }
    char *text = built ? cJSON_PrintUnformatted(line) : NULL;
    cJSON_Delete(line);
    if (!text) {
        return SDL_OutOfMemory();
    }
    puts(text);
    (void)fflush(stdout); // a program that reads the lines sees each as it happens
    cJSON_free(text);
    return true;
}

bool render_report(const render_job *job, size_t number, size_t count) {
    const char *error = job->error ? job->error : "out of memory";
    char *output = render_frame_path(job, 0);
    if (!output) {
        return false;
    }
    char progress[64] = "";
    if (job->options->out_dir) {
        SDL_snprintf(progress, sizeof progress, "[%zu/%zu] ", number, count);
    }
    if (job->failed) {
        fprintf(stderr, "%slimn render: %s\n", progress, error);
    } else if (job->frames) {
        fprintf(stderr, "%s%s -> %s, the first of %" SDL_PRIu32 "\n", progress, job->path, output, job->frames);
    } else if (*progress) {
        fprintf(stderr, "%s%s -> %s\n", progress, job->path, output);
    }
    if (!job->failed && job->missing_images) {
        fprintf(stderr, "limn render: %s: %s\n", job->path, missing_images);
    }
    const bool printed = !job->options->json || print_json(job, output, error);
    SDL_free(output);
    return printed;
}
