// The names of the files that `limn render` writes.
#include "render.h"

#include "paths.h"

#include <SDL3/SDL.h>

typedef struct entry {
    char *stem;
    size_t job;
} entry;

// Letter case is ignored, as many file systems ignore it.
static int SDLCALL compare_stems(const void *a, const void *b) {
    return SDL_strcasecmp(((const entry *)a)->stem, ((const entry *)b)->stem);
}

static int SDLCALL compare_entries(const void *a, const void *b) {
    const size_t first = ((const entry *)a)->job, second = ((const entry *)b)->job;
    const int order = compare_stems(a, b);
    return order ? order : (first > second) - (first < second);
}

// "STEM-2", or with the next number after `*number` that gives no model's own stem.
static char *next_free_stem(const entry *sorted, size_t count, const char *stem, uint32_t *number) {
    for (;;) {
        entry candidate = {0};
        if (SDL_asprintf(&candidate.stem, "%s-%" SDL_PRIu32, stem, ++*number) < 0) {
            return NULL;
        }
        if (!SDL_bsearch(&candidate, sorted, count, sizeof *sorted, compare_stems)) {
            return candidate.stem;
        }
        SDL_free(candidate.stem);
    }
}

static bool name_sorted(render_job *jobs, const entry *sorted, size_t count, const char *folder) {
    const char *slash = *path_name(folder) ? "/" : "";
    uint32_t number = 1;
    bool named = true;
    for (size_t i = 0; named && i < count; i++) {
        const bool taken = i > 0 && compare_stems(&sorted[i - 1], &sorted[i]) == 0;
        number = taken ? number : 1;
        char *stem = taken ? next_free_stem(sorted, count, sorted[i].stem, &number) : SDL_strdup(sorted[i].stem);
        named = stem && SDL_asprintf(&jobs[sorted[i].job].output, "%s%s%s.png", folder, slash, stem) >= 0;
        SDL_free(stem);
    }
    return named;
}

bool render_name_outputs(render_job *jobs, size_t count, const char *folder) {
    entry *entries = SDL_calloc(count, sizeof *entries);
    bool named = entries != NULL;
    for (size_t i = 0; named && i < count; i++) {
        const char *name = path_name(jobs[i].path);
        entries[i] = (entry){SDL_strndup(name, (size_t)(path_extension(name) - name)), i};
        named = entries[i].stem != NULL;
    }
    if (named) {
        SDL_qsort(entries, count, sizeof *entries, compare_entries);
        named = name_sorted(jobs, entries, count, folder);
    }
    for (size_t i = 0; entries && i < count; i++) {
        SDL_free(entries[i].stem);
    }
    SDL_free(entries);
    return named;
}

char *render_frame_path(const render_job *job, uint32_t frame) {
    if (!job->frames) {
        return SDL_strdup(job->output);
    }
    const char *extension = path_extension(job->output);
    char *path = NULL;
    SDL_asprintf(&path, "%.*s-%0*" SDL_PRIu32 "%s", (int)(extension - job->output), job->output,
                 job->frames > 10000 ? 5 : 4, frame, extension);
    return path;
}
