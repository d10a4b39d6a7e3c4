// What one run of a workload owns: its memory, files, context and figures.
#include "harness.h"

#include "base/error.h"

#include <limn/interop.h>

uint32_t bench_size(const bench *b, uint32_t full) {
    double size = SDL_round((double)full * b->options->scale);
    return (uint32_t)SDL_clamp(size, 1, UINT32_MAX);
}

uint32_t bench_repeats(const bench *b, uint32_t usual) {
    return b->options->frames ? (uint32_t)b->options->frames : usual;
}

void *bench_alloc(bench *b, size_t count, size_t item_size) {
    return limn_arena_calloc(&b->memory, count, item_size);
}

const char *bench_format(bench *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = SDL_vasprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = length < 0 ? NULL : limn_arena_string(&b->memory, text);
    SDL_free(text);
    return kept;
}

static const char *temporary_folder(bench *b) {
    if (!b->temporary_folder) {
        const char *root = SDL_getenv("TMPDIR") ? SDL_getenv("TMPDIR") : SDL_getenv("TEMP");
        const char *folder = bench_format(b, "%s/limn-bench-%08x%08x", root ? root : "/tmp", (unsigned)SDL_rand_bits(),
                                          (unsigned)SDL_rand_bits());
        b->temporary_folder = folder && SDL_CreateDirectory(folder) ? folder : NULL;
    }
    return b->temporary_folder;
}

const char *bench_path(bench *b, const char *name) {
    const char *folder = b->options->out_dir ? b->options->out_dir : temporary_folder(b);
    return folder ? bench_format(b, "%s/%s", folder, name) : NULL;
}

static SDL_EnumerationResult SDLCALL remove_entry(void *user, const char *folder, const char *name) {
    const char *path = bench_format(user, "%s%s", folder, name);
    if (path && !SDL_RemovePath(path)) {
        SDL_EnumerateDirectory(path, remove_entry, user);
        SDL_RemovePath(path);
    }
    return SDL_ENUM_CONTINUE;
}

limn_context *bench_context(bench *b) {
    if (!b->context) {
        b->context = limn_create_context(&(limn_context_desc){.width = BENCH_WIDTH, .height = BENCH_HEIGHT});
    }
    return b->context;
}

SDL_Renderer *bench_renderer(bench *b) {
    if (b->renderer || !bench_context(b)) {
        return b->renderer;
    }
    SDL_Renderer *renderer = SDL_CreateGPURenderer(limn_sdl_device(b->context), NULL);
    SDL_Texture *target = renderer ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                                       BENCH_WIDTH, BENCH_HEIGHT)
                                   : NULL;
    if (target && SDL_SetRenderTarget(renderer, target)) {
        b->renderer = renderer;
        return renderer;
    }
    limn_prefix_error("SDL_Renderer");
    if (renderer) {
        SDL_DestroyRenderer(renderer);
    }
    return NULL;
}

void bench_release(bench *b) {
    if (b->renderer) {
        SDL_DestroyRenderer(b->renderer);
    }
    if (b->context) {
        limn_destroy_context(b->context);
    }
    if (b->temporary_folder) {
        SDL_EnumerateDirectory(b->temporary_folder, remove_entry, b);
        SDL_RemovePath(b->temporary_folder);
    }
    limn_arena_free(&b->memory);
}

void bench_report(bench *b, const char *key, double value) {
    cJSON_DeleteItemFromObjectCaseSensitive(b->figures, key);
    cJSON_AddNumberToObject(b->figures, key, SDL_round(value * 1e6) / 1e6);
}

void bench_name_baseline(bench *b, const char *name) {
    cJSON_DeleteItemFromObjectCaseSensitive(b->figures, "baseline");
    cJSON_AddStringToObject(b->figures, "baseline", name);
}

double bench_ms_since(uint64_t start) {
    return (double)(SDL_GetTicksNS() - start) / SDL_NS_PER_MS;
}

static int SDLCALL compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double *values, size_t count) {
    SDL_qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
