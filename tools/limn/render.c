// `limn render`: its command line.
#include "render.h"

#include "base/error.h"
#include "paths.h"

#include <SDL3/SDL.h>
#include <cglm/util.h>

static const char name[] = RENDER_NAME;

// Options as they are written, where that is not how they are used.
typedef struct written {
    float orbit[3], angle[2], fov;
    bool has_angle, has_fov;
    const char *background;
    uint32_t tonemap;
} written;

static bool read_background(const char *text, render_options *options) {
    options->look.sky = SDL_strcasecmp(text, "env") == 0;
    if (options->look.sky || SDL_strcasecmp(text, "transparent") == 0) {
        return true;
    }
    text += *text == '#';
    for (int i = 0; i < 6; i++) {
        if (!SDL_isxdigit(text[i])) {
            return false;
        }
    }
    const unsigned long rgb = SDL_strtoul(text, NULL, 16);
    options->background = LIMN_RGB(rgb >> 16, rgb >> 8, rgb);
    return !text[6];
}

static const char *find_conflict(const render_options *options, const written *text, int models) {
    if (!options->output == !options->out_dir) {
        return "give either -o OUT.png or --out-dir DIR";
    }
    if (options->output && models > 1) {
        return "several models take --out-dir DIR, not -o";
    }
    const char *extension = path_extension(options->output ? options->output : "");
    static const char *const others[] = {".glb", ".gltf", ".bin", ".hdr", ".jpg", ".jpeg", ".webp"};
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        if (SDL_strcasecmp(extension, others[i]) == 0) {
            return "-o names the PNG to write, not a model or a picture in another format";
        }
    }
    if (options->has_radius && text->has_angle) {
        return "give either --orbit or --angle";
    }
    if (options->has_radius && text->orbit[2] < 0) {
        return "the RADIUS of --orbit must not be negative";
    }
    if (options->camera >= 0 &&
        (options->has_radius || text->has_angle || options->has_target || text->has_fov || options->turntable)) {
        return "--camera takes the place of --orbit, --angle, --target, --fov and --turntable";
    }
    if (options->frames && options->turntable) {
        return "give either --frames or --turntable; a turntable with --animation plays that too";
    }
    return NULL;
}

static cli_status interpret(const written *text, int models, render_options *options) {
    const char *conflict = find_conflict(options, text, models);
    if (conflict) {
        return cli_usage_error(name, "%s", conflict);
    }
    if (!read_background(text->background, options)) {
        return cli_usage_error(name, "--background takes transparent, env or RRGGBB, not '%s'", text->background);
    }
    const float *angles = options->has_radius ? text->orbit : text->angle;
    options->view.theta = glm_rad(fmodf(angles[0], 360));
    options->view.phi = glm_rad(fmodf(angles[1], 360));
    options->view.radius = text->orbit[2];
    options->view.fov = glm_rad(text->fov);
    options->look.tonemap = (limn_tonemap)text->tonemap;
    // A view's zero exposure would mean the default.
    options->look.exposure = SDL_max(options->look.exposure, 1e-30f);
    options->json |= options->out_dir != NULL;
    return CLI_DONE;
}

static bool parse(int *argc, char **argv, render_options *o, cli_status *status) {
    *o = (render_options){
        .size = {1024, 1024}, .scene = -1, .camera = -1, .animation = -1, .variant = -1, .look.exposure = 1};
    written text = {.angle = {ORBIT_THETA, ORBIT_PHI}, .fov = 45, .background = "transparent"};
    const cli_option table[] = {
        {"-o", CLI_TEXT, (void *)&o->output, "OUT.png", .help = "the picture to write"},
        {"--out-dir", CLI_TEXT, (void *)&o->out_dir, "DIR", .help = "write each model's picture to DIR/NAME.png"},
        {"--size", CLI_SIZE, o->size, "WxH", "in pixels (default: 1024x1024)", .min = 1, .max = LIMN_MAX_TEXTURE_SIZE},
        {"--orbit", CLI_NUMBERS, text.orbit, "THETA,PHI,RADIUS",
         "degrees about +Y from +Z towards +X, degrees down from +Y, and metres", .count = 3, .given = &o->has_radius},
        {"--angle", CLI_NUMBERS, text.angle, "THETA,PHI",
         "the same, at the radius that frames the model (default: 30,70)", .count = 2, .given = &text.has_angle},
        {"--target", CLI_NUMBERS, o->view.target, "X,Y,Z", "the point to look at (default: the model's middle)",
         .count = 3, .given = &o->has_target},
        {"--fov", CLI_NUMBERS, &text.fov, "DEGREES", "the vertical field of view (default: 45)", .min = 0.0625,
         .max = 179, .given = &text.has_fov},
        {"--camera", CLI_INTEGER, &o->camera, "N", "look through the model's own camera, from 0", .max = INT32_MAX},
        {"--scene", CLI_INTEGER, &o->scene, "N", "the scene to draw (default: the model's choice)", .max = INT32_MAX},
        {"--variant", CLI_INTEGER, &o->variant, "N", "a material variant", .max = INT32_MAX},
        {"--animation", CLI_INTEGER, &o->animation, "N", "the animation to play (default: the rest pose)",
         .max = INT32_MAX},
        {"--time", CLI_NUMBERS, &o->time, "SECONDS", "the moment to draw; alone, it plays animation 0",
         .given = &o->has_time},
        {"--frames", CLI_INTEGER, &o->frames, "N", "write N numbered frames of the animation", .min = 1,
         .max = RENDER_MAX_FRAMES},
        {"--fps", CLI_NUMBERS, &o->fps, "RATE", "frames to a second of animation; alone, it writes all of it",
         .min = 0.0625, .max = 1000},
        {"--turntable", CLI_INTEGER, &o->turntable, "N", "write N numbered frames of one turn about the model",
         .min = 1, .max = RENDER_MAX_FRAMES},
        {"--env", CLI_TEXT, (void *)&o->environment, "FILE.hdr", .help = "the light (default: a built-in studio)"},
        {"--background", CLI_TEXT, (void *)&text.background, "transparent|env|RRGGBB",
         .help = "(default: transparent)"},
        {"--tonemap", CLI_CHOICE, &text.tonemap, "neutral|aces|none", .help = "(default: neutral)"},
        {"--exposure", CLI_NUMBERS, &o->look.exposure, "X", "multiplies all light (default: 1)", .max = 1e9},
        {"--shadows", CLI_FLAG, &o->look.shadows, .help = "let the model's own lights cast shadows"},
        {"--root", CLI_TEXT, (void *)&o->root, "DIR",
         .help = "the folder that a model may read from (default: its own)"},
        {"--json", CLI_FLAG, &o->json, .help = "print each model's status as a line of JSON, as --out-dir does"},
        {0},
    };
    const cli_command command = {name,  "MODEL...", "Draws .gltf and .glb files into PNG files, with no display.",
                                 table, 1,          INT32_MAX};
    return cli_parse(&command, argc, argv, status) && (*status = interpret(&text, *argc, o)) == CLI_DONE;
}

static bool name_outputs(const render_options *options, render_job *jobs, size_t count) {
    if (options->output) {
        jobs->output = SDL_strdup(options->output);
        return jobs->output != NULL;
    }
    return (SDL_CreateDirectory(options->out_dir) || limn_prefix_error("%s", options->out_dir)) &&
           render_name_outputs(jobs, count, options->out_dir);
}

cli_status command_render(int argc, char **argv) {
    render_options options;
    cli_status status;
    if (!parse(&argc, argv, &options, &status)) {
        return status;
    }
    const size_t count = (size_t)argc;
    render_job *jobs = SDL_calloc(count, sizeof *jobs);
    if (!jobs) {
        return cli_failure(name);
    }
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (render_job){.options = &options, .path = argv[i]};
    }
    status = name_outputs(&options, jobs, count) ? render_jobs(&options, jobs, count) : cli_failure(name);
    for (size_t i = 0; i < count; i++) {
        SDL_free(jobs[i].output);
        SDL_free(jobs[i].error);
    }
    SDL_free(jobs);
    return status;
}
