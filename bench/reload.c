// reload: from saving a shader to a picture drawn with it, beside the compiler run alone; and what a frame pays for
// watching 10 files and 1,000.
#include "workloads.h"

#ifdef LIMN_SHADER_TOOLS

#include <limn/reload.h>

enum { POLL_MS = 50, MAX_SAVES = 200, PATIENCE_MS = 60000 };

typedef struct scene {
    limn_context *ctx;
    limn_shader_set *set;
    limn_program program;
    limn_pipeline pipeline;
    limn_target target;
} scene;

static bool save_shader(const char *path, uint32_t red, const char *includes) {
    char *text;
    if (SDL_asprintf(&text,
                     "#version 450\n%slayout(location = 0) out vec4 result;\n"
                     "void main() { result = vec4(%u / 255.0, 0, 0, 1); }\n",
                     includes, red) < 0) {
        return false;
    }
    const bool saved = SDL_SaveFile(path, text, SDL_strlen(text));
    SDL_free(text);
    return saved;
}

static bool open_scene(scene *s, const char *path) {
    s->set = limn_create_shader_set(s->ctx, &(limn_shader_set_desc){.poll_ms = POLL_MS});
    if (!s->set) {
        return false;
    }
    s->program = limn_add_program(
        s->set, &(limn_program_files){.vertex_shader = limn_get_shader(LIMN_QUAD_VERT), .fragment = path});
    return s->program.id && limn_wait_for_shader_set(s->set);
}

static bool draws_red(const scene *s, uint32_t red) {
    const limn_quad quad = {.target = {-1, 1, 1, -1}};
    limn_begin_pass(s->ctx, &(limn_pass_desc){.target = s->target});
    limn_bind_pipeline(s->ctx, s->pipeline);
    limn_set_uniforms(s->ctx, LIMN_VERTEX, 0, &quad, sizeof quad);
    limn_draw(s->ctx, &(limn_draw_desc){.count = 4});
    limn_end_pass(s->ctx);
    limn_color pixel = 0;
    return limn_read_texture(s->ctx, limn_target_texture(s->ctx, s->target), NULL, &pixel) && limn_end_frame(s->ctx) &&
           (pixel == LIMN_RGB(red, 0, 0) || SDL_SetError("the picture is not that of the shader last saved"));
}

static bool time_compiler(const char *path, const char *output, double *ms) {
    const uint64_t start = SDL_GetTicksNS();
    SDL_Process *process =
        SDL_CreateProcess((const char *[]){"glslangValidator", "-V", "--quiet", "-o", output, path, NULL}, false);
    int status = 1;
    const bool ran = process && SDL_WaitProcess(process, true, &status) && status == 0;
    *ms = bench_ms_since(start);
    SDL_DestroyProcess(process);
    return ran || SDL_SetError("cannot run glslangValidator");
}

// Updates once a millisecond, as a very fast game would, until the shader arrives.
static bool await_reload(const scene *s, double *longest_update_ms) {
    for (uint32_t waited = 0; waited < PATIENCE_MS; waited++) {
        const uint64_t start = SDL_GetTicksNS();
        const bool changed = limn_update_shader_set(s->set);
        const double ms = bench_ms_since(start);
        *longest_update_ms = SDL_max(*longest_update_ms, ms);
        if (changed) {
            return true;
        }
        SDL_Delay(1);
    }
    return SDL_SetError("the saved shader never arrived");
}

static bool time_saves(bench *b, const scene *s, const char *path, const char *output) {
    const uint32_t saves = SDL_min(bench_repeats(b, 25), MAX_SAVES);
    double limn_ms[MAX_SAVES], compiler_ms[MAX_SAVES], longest_update_ms = 0;
    Uint64 seed = BENCH_SEED;
    for (uint32_t i = 0; i < saves; i++) {
        if (!time_compiler(path, output, &compiler_ms[i])) {
            return false;
        }
        SDL_Delay((Uint32)SDL_rand_r(&seed, POLL_MS)); // so that saves fall anywhere between two polls
        const uint64_t start = SDL_GetTicksNS();
        if (!save_shader(path, i + 1, "") || !await_reload(s, &longest_update_ms) || !draws_red(s, i + 1)) {
            return false;
        }
        limn_ms[i] = bench_ms_since(start);
    }
    const double compiler = bench_median(compiler_ms, saves);
    bench_name_baseline(b, "glslang alone");
    bench_report(b, "limn_ms", bench_median(limn_ms, saves));
    bench_report(b, "baseline_ms", compiler);
    bench_report(b, "goal_ms", 1.2 * compiler + POLL_MS);
    bench_report(b, "longest_update_ms", longest_update_ms);
    return true;
}

static bool time_latency(bench *b, limn_context *ctx) {
    const char *path = bench_path(b, "reload.frag"), *output = bench_path(b, "reload.spv");
    scene s = {.ctx = ctx, .target = limn_create_target(ctx, &(limn_target_desc){.width = 1, .height = 1})};
    bool done = path && output && s.target.id && save_shader(path, 0, "") && open_scene(&s, path);
    if (done) {
        s.pipeline = limn_create_pipeline(
            ctx, &(limn_pipeline_desc){.program = s.program, .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP});
        done = draws_red(&s, 0) && time_saves(b, &s, path, output);
    }
    limn_destroy_shader_set(s.set);
    return done;
}

// The shader and the includes that it takes come to `count` files.
static bool save_files(bench *b, const char *path, uint32_t count) {
    enum { LINE_SIZE = 48 };
    char *includes = bench_alloc(b, count, LINE_SIZE);
    for (uint32_t i = 1, length = 0; includes && i < count; i++) {
        char name[LINE_SIZE];
        SDL_snprintf(name, sizeof name, "reload%u.glsl", i);
        const char *include = bench_path(b, name);
        if (!include || !SDL_SaveFile(include, "\n", 1)) {
            return false;
        }
        length += (uint32_t)SDL_snprintf(includes + length, LINE_SIZE, "#include \"%s\"\n", name);
    }
    return includes && save_shader(path, 0, includes);
}

static bool time_polling(bench *b, limn_context *ctx, uint32_t files, const char *key) {
    enum { SAMPLES = 31, UPDATES = 10000 };
    const char *path = bench_path(b, "polled.frag");
    scene s = {.ctx = ctx};
    const bool opened = path && save_files(b, path, bench_size(b, files)) && open_scene(&s, path);
    double ns[SAMPLES];
    for (size_t sample = 0; opened && sample < SAMPLES; sample++) {
        const uint64_t start = SDL_GetTicksNS();
        for (int i = 0; i < UPDATES; i++) {
            limn_update_shader_set(s.set);
        }
        ns[sample] = bench_ms_since(start) * 1e6 / UPDATES;
        SDL_Delay(bench_size(b, 10)); // the samples span several polls
    }
    if (opened) {
        bench_report(b, key, bench_median(ns, SAMPLES));
    }
    limn_destroy_shader_set(s.set);
    return opened;
}

bool bench_reload(bench *b) {
    limn_context *ctx = bench_context(b);
    return ctx && time_latency(b, ctx) && time_polling(b, ctx, 10, "update_10_files_ns") &&
           time_polling(b, ctx, 1000, "update_1000_files_ns");
}

#else

bool bench_reload(bench *b) {
    (void)b;
    return SDL_SetError("this Limn was built with LIMN_SHADER_TOOLS off");
}

#endif
