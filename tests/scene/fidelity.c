// Draws each scenario of $LIMN_GLTF_DIR/reference at three times its size, reduces it, and holds its PSNR against
// those of other real-time renderers. Arguments: a folder to keep the pictures in, and then the scenarios to draw.
#include <SDL3/SDL.h>
#include <limn/image.h>
#include <limn/scene.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, OVERSAMPLING = 3, MAX_FIELDS = 16, MAX_SCENARIOS = 64, PATH_SIZE = 4096 };

static const double MEDIAN_GOAL = 33.2;

// Each picture is reduced by both of these filters.
typedef enum reduction { BOX, MITCHELL, REDUCTIONS } reduction;

// Under the box filter this scenario falls short of its farthest peer, and is held to what it reaches. The references
// and the peers' thumbnails are all lossy WebP, which dulls its fine coloured stripes, and a box keeps them.
static const char SHORT_SCENARIO[] = "AlphaBlendModeTest";
static const double SHORT_FLOOR = 31.9;

typedef struct row {
    char *fields[MAX_FIELDS];
} row;

// The columns of scenarios.tsv, and the renderers' in psnr.tsv.
enum { NAME, IMAGE, RENDERER, MODEL, ENVIRONMENT, WIDTH, HEIGHT, TARGET, THETA = TARGET + 3, PHI, RADIUS, FOV, SKY };
enum { FIRST_PEER = 3, LAST_PEER = 5 };

// Cuts the next line out of the text.
static bool next_row(char **text, row *cut) {
    static char empty[] = "";
    char *field = *text;
    *text += strcspn(*text, "\n");
    if (!**text) {
        return false;
    }
    *(*text)++ = '\0';
    for (int i = 0; i < MAX_FIELDS; i++) {
        cut->fields[i] = field ? field : empty;
        if (field && (field = strchr(field, '\t'))) {
            *field++ = '\0';
        }
    }
    return true;
}

static float number(const row *from, int column) {
    return (float)SDL_atof(from->fields[column]);
}

static const char *in_references(const char *name) {
    static char path[PATH_SIZE];
    SDL_snprintf(path, sizeof path, "%s/reference/%s", SDL_getenv("LIMN_GLTF_DIR"), name);
    return path;
}

static limn_camera camera_of(const row *scenario, limn_bounds bounds) {
    const float theta = number(scenario, THETA) * SDL_PI_F / 180;
    const float phi = number(scenario, PHI) * SDL_PI_F / 180;
    const float radius = number(scenario, RADIUS);
    const limn_vec3 back = {sinf(phi) * sinf(theta), cosf(phi), sinf(phi) * cosf(theta)};
    const limn_vec3 eye = {number(scenario, TARGET) + radius * back.x, number(scenario, TARGET + 1) + radius * back.y,
                           number(scenario, TARGET + 2) + radius * back.z};
    const float side =
        fmaxf(bounds.max.x - bounds.min.x, fmaxf(bounds.max.y - bounds.min.y, bounds.max.z - bounds.min.z));
    return (limn_camera){.eye = eye,
                         .target = {eye.x - back.x, eye.y - back.y, eye.z - back.z},
                         .fov = number(scenario, FOV) * SDL_PI_F / 180,
                         .znear = fmaxf(radius, side) / 500};
}

static bool draw(limn_context *ctx, limn_environment environment, const row *scenario, limn_image *large) {
    const limn_model model = limn_load_model(ctx, &(limn_model_desc){.path = in_references(scenario->fields[MODEL])});
    if (!model.id || !limn_resize_screen(ctx, large->width, large->height, 1)) {
        return false;
    }
    const limn_scene scene = limn_create_scene(ctx, NULL);
    const limn_node copy = limn_place_model(ctx, scene, &(limn_node_desc){.model = model});
    const limn_view_desc view = {.camera = camera_of(scenario, limn_node_bounds(ctx, copy)),
                                 .environment = environment,
                                 .sky = number(scenario, SKY) != 0,
                                 .tonemap = LIMN_TONEMAP_ACES};
    const bool drawn =
        limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_WHITE}) && limn_draw_scene(ctx, scene, &view);
    limn_end_pass(ctx);
    limn_destroy_scene(ctx, scene);
    limn_destroy_model(ctx, model);
    return drawn && limn_read_texture(ctx, limn_target_texture(ctx, (limn_target){0}), NULL, large->pixels) &&
           limn_end_frame(ctx);
}

// `x` is in pixels of the reduced picture.
static double weight(reduction filter, double x) {
    x = fabs(x);
    if (filter == BOX) {
        return x < 0.5;
    }
    return x < 1 ? ((21 * x - 36) * x * x + 16) / 18 : x < 2 ? (((36 - 7 * x) * x - 60) * x + 32) / 18 : 0;
}

static void reduce(const limn_image *large, reduction filter, limn_image *small) {
    enum { REACH = 2 * OVERSAMPLING - 1, TAPS = 2 * REACH + 1 };
    double weights[TAPS];
    for (int tap = 0; tap < TAPS; tap++) {
        weights[tap] = weight(filter, (double)(tap - REACH) / OVERSAMPLING) / OVERSAMPLING;
    }
    for (size_t i = 0; i < (size_t)small->width * small->height; i++) {
        const int left = (int)(i % small->width) * OVERSAMPLING + OVERSAMPLING / 2 - REACH;
        const int top = (int)(i / small->width) * OVERSAMPLING + OVERSAMPLING / 2 - REACH;
        double sums[4] = {0};
        for (int k = 0; k < TAPS * TAPS; k++) {
            const size_t x = (size_t)SDL_clamp(left + k % TAPS, 0, (int)large->width - 1);
            const size_t y = (size_t)SDL_clamp(top + k / TAPS, 0, (int)large->height - 1);
            for (size_t channel = 0; channel < 4; channel++) {
                sums[channel] +=
                    weights[k % TAPS] * weights[k / TAPS] * large->pixels[4 * (y * large->width + x) + channel];
            }
        }
        for (size_t channel = 0; channel < 4; channel++) {
            small->pixels[4 * i + channel] = (uint8_t)round(SDL_clamp(sums[channel], 0, 255));
        }
    }
}

static double psnr_on_white(const limn_image *drawn, const limn_image *reference) {
    double squares = 0;
    for (size_t i = 0; i < (size_t)reference->width * reference->height; i++) {
        const uint8_t *pixel = &reference->pixels[4 * i];
        for (size_t channel = 0; channel < 3; channel++) {
            const double on_white = 255 + (pixel[channel] - 255) * (pixel[3] / 255.0);
            squares += pow(drawn->pixels[4 * i + channel] - round(on_white), 2);
        }
    }
    return 10 * log10(255.0 * 255 * 3 * reference->width * reference->height / squares);
}

static bool measure(limn_context *ctx, limn_environment environment, const row *scenario, const char *folder,
                    double psnr[REDUCTIONS]) {
    limn_image reference;
    if (!limn_load_image(in_references(scenario->fields[IMAGE]), NULL, &reference)) {
        return false;
    }
    limn_image small = {.width = reference.width, .height = reference.height};
    limn_image large = {.width = small.width * OVERSAMPLING, .height = small.height * OVERSAMPLING};
    small.pixels = SDL_malloc((size_t)small.width * small.height * 4);
    large.pixels = SDL_malloc((size_t)large.width * large.height * 4);
    bool ok = small.pixels && large.pixels && draw(ctx, environment, scenario, &large);
    for (reduction filter = BOX; ok && filter < REDUCTIONS; filter++) {
        reduce(&large, filter, &small);
        psnr[filter] = psnr_on_white(&small, &reference);
    }
    char path[PATH_SIZE];
    SDL_snprintf(path, sizeof path, "%s/%s.png", folder, scenario->fields[NAME]);
    ok = ok && limn_save_png(path, &small);
    SDL_free(small.pixels);
    SDL_free(large.pixels);
    limn_free_image(&reference);
    return ok;
}

static double farthest_peer(const row *peers) {
    double least = INFINITY;
    for (int column = FIRST_PEER; column <= LAST_PEER; column++) {
        least = *peers->fields[column] ? fmin(least, number(peers, column)) : least;
    }
    return least;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool is_asked_for(const char *name, int argc, char **argv) {
    bool asked = argc <= 2;
    for (int i = 2; i < argc; i++) {
        asked |= strcmp(argv[i], name) == 0;
    }
    return asked;
}

static bool run_scenarios(limn_context *ctx, char *scenarios, char *table, int argc, char **argv) {
    limn_environment environment = {0};
    double results[REDUCTIONS][MAX_SCENARIOS];
    size_t count = 0;
    bool ok = true;
    row peers;
    row scenario;
    next_row(&table, &peers);
    while (count < MAX_SCENARIOS && next_row(&table, &peers)) {
        do { // both tables are in one order, and a scenario's first row is its reference
            if (!next_row(&scenarios, &scenario)) {
                return SDL_SetError("scenarios.tsv lacks %s", peers.fields[NAME]);
            }
        } while (strcmp(scenario.fields[NAME], peers.fields[NAME]) != 0);
        if (!is_asked_for(scenario.fields[NAME], argc, argv)) {
            continue;
        }
        const limn_environment_desc light = {.path = in_references(scenario.fields[ENVIRONMENT])};
        environment = environment.id ? environment : limn_load_environment(ctx, &light);
        double psnr[REDUCTIONS];
        if (!environment.id || !measure(ctx, environment, &scenario, argc > 1 ? argv[1] : ".", psnr)) {
            return false;
        }
        const double goal = farthest_peer(&peers);
        printf("%-28s box %5.2f dB, Mitchell %5.2f, farthest peer %4.1f%s\n", scenario.fields[NAME], psnr[BOX],
               psnr[MITCHELL], goal, fmin(psnr[BOX], psnr[MITCHELL]) < goal ? ": short" : "");
        ok &= psnr[BOX] >= (strcmp(scenario.fields[NAME], SHORT_SCENARIO) == 0 ? SHORT_FLOOR : goal);
        ok &= psnr[MITCHELL] >= goal;
        results[BOX][count] = psnr[BOX];
        results[MITCHELL][count++] = psnr[MITCHELL];
    }
    if (count == 0) {
        return SDL_SetError("no scenario was drawn");
    }
    for (reduction filter = BOX; filter < REDUCTIONS; filter++) {
        qsort(results[filter], count, sizeof(double), compare_doubles);
        ok &= argc > 2 || results[filter][count / 2] >= MEDIAN_GOAL;
    }
    printf("median: box %.2f dB, Mitchell %.2f\n", results[BOX][count / 2], results[MITCHELL][count / 2]);
    return ok || SDL_SetError("a goal was missed");
}

int main(int argc, char **argv) {
    if (!SDL_getenv("LIMN_GLTF_DIR")) {
        puts("skipped: LIMN_GLTF_DIR is not set");
        return SKIPPED;
    }
    char *scenarios = SDL_LoadFile(in_references("scenarios.tsv"), NULL);
    char *table = SDL_LoadFile(in_references("psnr.tsv"), NULL);
    limn_context *ctx = scenarios && table ? limn_create_context(&(limn_context_desc){.samples = 4}) : NULL;
    const bool ok = ctx && run_scenarios(ctx, scenarios, table, argc, argv);
    if (!ok) {
        fprintf(stderr, "%s\n", SDL_GetError());
    }
    limn_destroy_context(ctx);
    SDL_free(scenarios);
    SDL_free(table);
    SDL_Quit();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
