#include "floors.h"

#include "base/error.h"

static const struct {
    const char *workload;
    bool (*run)(bench *b);
} floors[] = {
    {"tris", bench_floor_tris},           {"blocks", bench_floor_blocks},   {"uniforms", bench_floor_blocks},
    {"strips", bench_floor_strips},       {"sprites", bench_floor_sprites}, {"mixedtex", bench_floor_mixedtex},
    {"circles", bench_floor_circles},     {"lines", bench_floor_lines},     {"models", bench_floor_models},
    {"particles", bench_floor_particles},
#ifdef BENCH_HAS_TEXT
    {"text", bench_floor_text},           {"ui", bench_floor_ui},
#endif
};

bool bench_run_floor(bench *b, const char *workload) {
    for (size_t i = 0; i < SDL_arraysize(floors); i++) {
        if (SDL_strcmp(floors[i].workload, workload) == 0) {
            return floors[i].run(b) || limn_prefix_error("the floor");
        }
    }
    return true;
}
