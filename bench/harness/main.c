// limn-bench: the command line, and a line of output for each workload.
#include "harness.h"

#include "base/error.h"
#include "cli/cli.h"
#include "floors/floors.h"
#include "workloads.h"

#include <SDL3/SDL_main.h>
#include <limits.h>
#include <stdio.h>

static const char program_name[] = "limn-bench";

static const bench_workload *find_workload(const char *name) {
    for (size_t i = 0; i < bench_workload_count; i++) {
        if (bench_workloads[i].run && SDL_strcmp(bench_workloads[i].name, name) == 0) {
            return &bench_workloads[i];
        }
    }
    return NULL;
}

static void list_workloads(void) {
    for (size_t i = 0; i < bench_workload_count; i++) {
        if (bench_workloads[i].run) {
            printf("%-12s %s\n", bench_workloads[i].name, bench_workloads[i].summary);
        }
    }
}

// Every line has a baseline and its time, null for a workload with none.
static bool print_json(cJSON *figures) {
    const char *keys[] = {"baseline", "baseline_ms", "baseline_cpu_ms"};
    size_t count = cJSON_HasObjectItem(figures, "limn_cpu_ms") ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        if (!cJSON_HasObjectItem(figures, keys[i])) {
            cJSON_AddNullToObject(figures, keys[i]);
        }
    }
    char *line = cJSON_PrintUnformatted(figures);
    if (!line) {
        return SDL_OutOfMemory();
    }
    puts(line);
    cJSON_free(line);
    return true;
}

// Prints Limn's time beside the baseline's, and takes both out of the figures.
static void print_times(cJSON *figures, const char *label, const char *limn_key, const char *baseline_key) {
    cJSON *limn = cJSON_DetachItemFromObject(figures, limn_key);
    cJSON *baseline = cJSON_DetachItemFromObject(figures, baseline_key);
    if (limn) {
        printf("%s%.3f ms", label, limn->valuedouble);
    }
    if (limn && baseline) {
        printf(" against %.3f (%.1fx)", baseline->valuedouble, baseline->valuedouble / limn->valuedouble);
    }
    cJSON_Delete(limn);
    cJSON_Delete(baseline);
}

static bool print_text(const char *name, cJSON *figures) {
    cJSON_DeleteItemFromObject(figures, "name");
    printf("%-12s", name);
    print_times(figures, " ", "limn_ms", "baseline_ms");
    print_times(figures, ", CPU ", "limn_cpu_ms", "baseline_cpu_ms");
    for (const cJSON *figure = figures->child; figure; figure = figure->next) {
        if (cJSON_IsString(figure)) {
            printf(", %s %s", figure->string, figure->valuestring);
        } else {
            printf(", %s %g", figure->string, figure->valuedouble);
        }
    }
    putchar('\n');
    return true;
}

static bool run_workload(const bench_workload *workload, const bench_options *options) {
    bench b = {.options = options, .name = workload->name, .figures = cJSON_CreateObject()};
    bool done = cJSON_AddStringToObject(b.figures, "name", b.name) ? workload->run(&b) : SDL_OutOfMemory();
    done =
        done && bench_run_floor(&b, b.name) && (options->json ? print_json(b.figures) : print_text(b.name, b.figures));
    fflush(stdout);
    if (!done) {
        limn_prefix_error("%s", b.name);
        cli_failure(program_name);
    }
    bench_release(&b);
    cJSON_Delete(b.figures);
    return done;
}

// So that no workload inherits another's heap or driver state. NVIDIA's driver, for one, refused the sixteenth device
// that one process had created and destroyed.
static bool run_in_own_process(const bench_workload *workload, const bench_options *options) {
    char scale[48], frames[48];
    SDL_snprintf(scale, sizeof scale, "--scale=%.12f", options->scale);
    SDL_snprintf(frames, sizeof frames, "--frames=%" SDL_PRIs64, options->frames);
    const char *arguments[8] = {options->program, workload->name, scale}, **next = arguments + 3;
    if (options->frames) {
        *next++ = frames;
    }
    if (options->json) {
        *next++ = "--json";
    }
    if (options->out_dir) {
        *next++ = "--out-dir";
        *next = options->out_dir;
    }
    int status = -1;
    SDL_Process *process = SDL_CreateProcess(arguments, false);
    if (process && SDL_WaitProcess(process, true, &status)) {
        SDL_SetError("its process ended with the status %d", status);
    }
    if (status != CLI_DONE && status != CLI_FAILED) {
        limn_prefix_error("%s", workload->name);
        cli_failure(program_name);
    }
    SDL_DestroyProcess(process);
    return status == CLI_DONE;
}

// With no names, runs the usual workloads. One that fails does not stop the rest.
static cli_status run_workloads(char **names, size_t name_count, const bench_options *options) {
    for (size_t i = 0; i < name_count; i++) {
        if (!find_workload(names[i])) {
            return cli_usage_error(program_name, "unknown workload '%s'; --list names them", names[i]);
        }
    }
    if (options->out_dir && !SDL_CreateDirectory(options->out_dir)) {
        limn_prefix_error("%s", options->out_dir);
        return cli_failure(program_name);
    }
    cli_status status = CLI_DONE;
    for (size_t i = 0; i < (name_count ? name_count : bench_usual_count); i++) {
        const bench_workload *workload = name_count ? find_workload(names[i]) : &bench_workloads[i];
        if (workload->run && !(name_count == 1 ? run_workload : run_in_own_process)(workload, options)) {
            status = CLI_FAILED;
        }
    }
    return status;
}

static cli_status run(int argc, char **argv) {
    bench_options options = {.program = argv[0], .scale = 1};
    bool list = false;
    const cli_option table[] = {
        {"--json", CLI_FLAG, &options.json, .help = "print one JSON object a line"},
        {"--frames", CLI_INTEGER, &options.frames, "N",
         "time N frames, after two untimed ones (30); for loading, N processes (15)", .min = 1, .max = 1e6},
        {"--scale", CLI_NUMBERS, &options.scale, "X", "multiply the size of each workload (1)", .min = 1e-7,
         .max = 1000},
        {"--out-dir", CLI_TEXT, &options.out_dir, "DIR", .help = "keep the pictures and the generated files in DIR"},
        {"--list", CLI_FLAG, &list, .help = "name the workloads and exit"},
        {"--task", CLI_TEXT, &options.task, "WORD", .help = "what to time: for calls, part of the cases' names"},
        {0},
    };
    const cli_command command = {
        .name = program_name,
        .operands = "[NAME...]",
        .summary = "Times the named workloads, or all but calls, beside a baseline, and checks Limn's results.",
        .options = table,
        .max_operands = INT_MAX,
    };
    cli_status status = CLI_DONE;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    if (list) {
        list_workloads();
        return CLI_DONE;
    }
    return run_workloads(argv, (size_t)argc, &options);
}

int main(int argc, char **argv) {
    // Nothing here reads events, so Ctrl+C must not become one.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const cli_status status = cli_finish(program_name, run(argc, argv));
    SDL_Quit();
    return (int)status;
}
