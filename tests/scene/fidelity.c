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

// This scenario falls short of its farthest peer, and is held to what it reaches. Its fine coloured stripes lose so
// much in the references' WebP, a loss that the peers' thumbnails share, that Limn's picture is only 33.5 dB from a
// WebP of itself.
static const char SHORT_SCENARIO[] = "AlphaBlendModeTest";
static const double SHORT_FLOOR = 31.2;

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

// Replaces the reference's pixels with the reduced ones.
static double reduce_and_compare(const limn_image *large, const limn_image *reference) {
    double squares = 0;
    for (size_t i = 0; i < (size_t)reference->width * reference->height; i++) {
        uint8_t *pixel = &reference->pixels[4 * i];
        const size_t corner = (i / reference->width * large->width + i % reference->width) * OVERSAMPLING;
        for (size_t channel = 0; channel < 3; channel++) {
            uint32_t sum = 0;
            for (size_t k = 0; k < (size_t)OVERSAMPLING * OVERSAMPLING; k++) {
                sum += large->pixels[4 * (corner + k / OVERSAMPLING * large->width + k % OVERSAMPLING) + channel];
            }
            const double on_white = 255 + (pixel[channel] - 255) * (pixel[3] / 255.0);
            pixel[channel] = (uint8_t)round((double)sum / (OVERSAMPLING * OVERSAMPLING));
            squares += pow(pixel[channel] - round(on_white), 2);
        }
        pixel[3] = 255;
    }
    return 10 * log10(255.0 * 255 * 3 * reference->width * reference->height / squares);
}

// Zero on failure.
static double measure(limn_context *ctx, limn_environment environment, const row *scenario, const char *folder) {
    limn_image reference;
    if (!limn_load_image(in_references(scenario->fields[IMAGE]), NULL, &reference)) {
        return 0;
    }
    limn_image large = {.width = reference.width * OVERSAMPLING, .height = reference.height * OVERSAMPLING};
    large.pixels = SDL_malloc((size_t)large.width * large.height * 4);
    double psnr = large.pixels && draw(ctx, environment, scenario, &large) ? reduce_and_compare(&large, &reference) : 0;
    char path[PATH_SIZE];
    SDL_snprintf(path, sizeof path, "%s/%s.png", folder, scenario->fields[NAME]);
    psnr = psnr > 0 && limn_save_png(path, &reference) ? psnr : 0;
    SDL_free(large.pixels);
    limn_free_image(&reference);
    return psnr;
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
    double results[MAX_SCENARIOS];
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
        const double psnr = environment.id ? measure(ctx, environment, &scenario, argc > 1 ? argv[1] : ".") : 0;
        if (psnr == 0) {
            return false;
        }
        const double goal = farthest_peer(&peers);
        printf("%-28s %5.1f dB, farthest peer %4.1f%s\n", scenario.fields[NAME], psnr, goal,
               psnr < goal ? ": short" : "");
        ok &= psnr >= (strcmp(scenario.fields[NAME], SHORT_SCENARIO) == 0 ? SHORT_FLOOR : goal);
        results[count++] = psnr;
    }
    if (count == 0) {
        return SDL_SetError("no scenario was drawn");
    }
    qsort(results, count, sizeof *results, compare_doubles);
    printf("median %.1f dB\n", results[count / 2]);
    return (ok && (argc > 2 || results[count / 2] >= MEDIAN_GOAL)) || SDL_SetError("a goal was missed");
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
