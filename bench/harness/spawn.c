// Timing in fresh processes, whose heaps and caches no earlier run has warmed.
#include "harness.h"

enum { PROCESSES = 15 };

const char *bench_task(const bench *b) {
    return b->options->task;
}

// The figures that one process prints. Its errors go straight to ours.
static cJSON *run_process(const char *const *arguments) {
    SDL_Process *process = SDL_CreateProcess(arguments, true);
    if (!process) {
        return NULL;
    }
    int status = -1;
    char *output = SDL_ReadProcess(process, NULL, &status);
    SDL_DestroyProcess(process);
    cJSON *figures = output && status == 0 ? cJSON_Parse(output) : NULL;
    SDL_free(output);
    if (!figures) {
        SDL_SetError("a timed process gave no figures, and the exit status %d", status);
    }
    return figures;
}

static void keep_least(bench *b, const cJSON *figures) {
    for (const cJSON *figure = figures->child; figure; figure = figure->next) {
        const cJSON *least = cJSON_GetObjectItemCaseSensitive(b->figures, figure->string);
        if (cJSON_IsNumber(figure) && (!least || figure->valuedouble < least->valuedouble)) {
            bench_report(b, figure->string, figure->valuedouble);
        } else if (cJSON_IsString(figure) && SDL_strcmp(figure->string, "baseline") == 0) {
            bench_name_baseline(b, figure->valuestring);
        }
    }
}

bool bench_spawn(bench *b, const char *task) {
    uint32_t count = bench_repeats(b, PROCESSES);
    const char *folder = bench_path(b, ".");
    const char *scale = bench_format(b, "%.12f", b->options->scale);
    if (!folder || !scale) {
        return false;
    }
    const char *arguments[] = {b->options->program, b->name, "--json", "--scale", scale,
                               "--out-dir",         folder,  "--task", task,      NULL};
    for (uint32_t i = 0; i < count; i++) {
        cJSON *figures = run_process(arguments);
        if (!figures) {
            return false;
        }
        keep_least(b, figures);
        cJSON_Delete(figures);
    }
    return true;
}
