// test-endurance-soak [FRAMES]: every module in a window that changes size, while resources come and go, a model loads
// in the background and a shader is edited. Fails if the last third of the run holds more memory than the middle third
// did.
#include "assets.h"
#include "mix.h"
#include "test_shaders.h"

#include <limn/reload.h>
#include <malloc.h>
#include <stdio.h>

// The work repeats after ROUNDS rounds. Each makes the resources anew, and resizes the window.
enum { DEFAULT_FRAMES = 450, ROUNDS = 3, MOST_EDITS = 300 };

// In each third of a run that has room for them. Filtering one is slow without a GPU, and SDL's caches of descriptors
// grow over the first ten.
enum { ENVIRONMENTS = 16 };

typedef enum measure { HEAP_BYTES, ALLOCATIONS, GPU_BYTES, MEASURE_COUNT } measure;

// The validation layer grows a little, and the text cache fills with the frames' numbers until it evicts. A short run
// ends while SDL's caches still grow.
static const uint64_t long_slack[MEASURE_COUNT] = {2 << 20, 50, 16 << 10};
static const uint64_t short_slack[MEASURE_COUNT] = {8 << 20, 100, 16 << 10};

typedef struct soak {
    uint32_t frames, round_frames, edit_frames;
    uint32_t environment_rounds; // between two environments; zero in a short run
    uint32_t edits, reloads, resizes;
    float width;
    mix mix;
    limn_shader_set *shaders;
    limn_program edited;
    limn_pipeline pipeline;
    SDL_Thread *loader;
    limn_prepared_model *prepared;
    uint64_t peaks[3][MEASURE_COUNT]; // in each third of the run
} soak;

// A sanitizer replaces the C library's heap.
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)

// Lavapipe's GPU memory is part of it.
static uint64_t heap_bytes(void) {
    if (__sanitizer_get_current_allocated_bytes) {
        return __sanitizer_get_current_allocated_bytes();
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void take_measures(limn_context *ctx, soak *s, uint32_t frame) {
    const limn_stats stats = limn_get_stats(ctx);
    const uint64_t now[MEASURE_COUNT] = {heap_bytes(), (uint64_t)test_live_allocations(),
                                         stats.texture_bytes + stats.buffer_bytes + stats.upload_bytes};
    uint64_t *peaks = s->peaks[(uint64_t)frame * 3 / s->frames];
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        peaks[i] = SDL_max(peaks[i], now[i]);
    }
}

// Every third version is broken.
static bool edit_shader(soak *s) {
    char text[256];
    SDL_snprintf(text, sizeof text, "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(0.%u)%s }\n",
                 (unsigned)(s->edits % 3), s->edits % 3 == 2 ? "" : ";");
    s->edits++;
    return SDL_SaveFile("shaders/draft", text, SDL_strlen(text)) &&
           SDL_RenamePath("shaders/draft", "shaders/edited.frag");
}

static int prepare_model(void *user) {
    const test_assets *assets = test_get_assets();
    ((soak *)user)->prepared = limn_prepare_model(&(limn_model_desc){.bytes = assets->glb, .size = assets->glb_size});
    return 0;
}

static bool init(limn_context *ctx, void *user) {
    soak *s = user;
    if (!SDL_CreateDirectory("shaders") || !edit_shader(s)) {
        return false;
    }
    s->shaders = limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = "shaders", .poll_ms = 20});
    const limn_program_files files = {.vertex_shader = limn_get_shader(LIMN_QUAD_VERT), .fragment = "edited.frag"};
    s->edited = s->shaders ? limn_add_program(s->shaders, &files) : (limn_program){0};
    s->pipeline = limn_create_pipeline(ctx, &(limn_pipeline_desc){.program = s->edited});
    mix_create_programs(ctx, &s->mix);
    return s->pipeline.id && limn_wait_for_shader_set(s->shaders);
}

static void finish_loading(limn_context *ctx, soak *s) {
    if (s->loader) {
        SDL_WaitThread(s->loader, NULL);
        s->loader = NULL;
        const limn_model model = limn_upload_model(ctx, s->prepared);
        s->mix.failed |= !model.id;
        limn_destroy_model(ctx, model);
    }
}

static void begin_round(limn_context *ctx, soak *s, uint32_t round) {
    finish_loading(ctx, s);
    s->loader = SDL_CreateThread(prepare_model, "loader", s);
    mix_destroy(ctx, &s->mix);
    if (round % ROUNDS == 0) {
        limn_trim(ctx);
        s->mix.failed |=
            !limn_replace_program(ctx, s->mix.tinted, &(limn_program_desc){&test_wide_vert, &test_tinted_frag});
    }
    s->mix.own_environment = s->environment_rounds > 0 && round % s->environment_rounds == 1;
    mix_create(ctx, &s->mix);
    SDL_SetWindowSize(limn_window(ctx), 64 + (int)(round % ROUNDS) * 9, 80 - (int)(round % ROUNDS) * 7);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    soak *s = frame->user;
    const uint32_t index = (uint32_t)frame->index;
    take_measures(ctx, s, index);
    s->resizes += frame->width != s->width;
    s->width = frame->width;
    if (index % s->round_frames == 0) {
        begin_round(ctx, s, index / s->round_frames);
    }
    if (index % s->edit_frames == s->edit_frames / 2) {
        s->mix.failed |= !edit_shader(s);
    }
    limn_update_shader_set(s->shaders);

    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    mix_draw(ctx, &s->mix, index);
    const limn_quad corner = {.target = {0.9f, 1, 1, 0.9f}};
    limn_bind_pipeline(ctx, s->pipeline);
    limn_set_uniforms(ctx, LIMN_VERTEX, 0, &corner, sizeof corner);
    limn_draw(ctx, &(limn_draw_desc){.count = 3});
    limn_end_pass(ctx);

    if (s->mix.failed || limn_get_stats(ctx).mistakes > 0) {
        limn_fail(ctx);
    } else if (index + 1 == s->frames) {
        limn_quit(ctx, 0);
    }
    if (index % 10000 == 9999) {
        printf("%u frames\n", (unsigned)index + 1);
    }
}

static void quit(limn_context *ctx, void *user) {
    soak *s = user;
    finish_loading(ctx, s);
    if (s->shaders) {
        limn_wait_for_shader_set(s->shaders);
        s->reloads = limn_get_program_status(s->shaders, s->edited).generation - 1;
    }
    limn_destroy_shader_set(s->shaders);
}

static bool report(const soak *s) {
    static const char *const names[MEASURE_COUNT] = {"heap bytes", "allocations", "GPU bytes"};
    printf("%u frames, %u resizes, %u edits, %u reloads\n", (unsigned)s->frames, (unsigned)s->resizes,
           (unsigned)s->edits, (unsigned)s->reloads);
    const uint64_t *slack = s->environment_rounds > 0 ? long_slack : short_slack;
    bool level = true;
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        const bool grew = s->peaks[2][i] > s->peaks[1][i] + slack[i];
        printf("peak %s in each third: %" SDL_PRIu64 " %" SDL_PRIu64 " %" SDL_PRIu64 "%s\n", names[i], s->peaks[0][i],
               s->peaks[1][i], s->peaks[2][i], grew ? ", still growing" : "");
        level &= !grew;
    }
    return level && s->resizes > ROUNDS && s->reloads > 0;
}

int main(int argc, char **argv) {
    test_watch_memory();
    test_get_assets(); // made here, before two threads ask for them
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    soak s = {.frames = argc > 1 ? (uint32_t)SDL_atoi(argv[1]) : 0};
    s.frames = SDL_max(s.frames, DEFAULT_FRAMES);
    s.round_frames = SDL_min(s.frames / (3 * ROUNDS), 100);
    s.edit_frames = SDL_max(s.frames / MOST_EDITS, s.round_frames);
    s.environment_rounds = s.frames / s.round_frames / (3 * ENVIRONMENTS * ROUNDS) * ROUNDS;
    const int status = limn_run(&(limn_app_desc){
        .user = &s, .init = init, .draw = draw, .quit = quit, .width = 64, .height = 64, .no_vsync = true});
    return status != 0 || !report(&s);
}
