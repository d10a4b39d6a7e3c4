// Environments: a picture of all directions, and a cube map of it with a level for each roughness. The last level,
// for roughness 1, is also the light that a matt surface gets, since GGX's lobe is then a cosine.
#include "scene/state.h"

#include <SDL3/SDL.h>
#include <limn/image.h>

// The last level has a thirty-second of a cube's side. Filtering one of 8 texels leaks several percent of a strong
// light round to the shade, so only a coarse picture gets the smaller cube.
enum { SMALL_CUBE = 256, LARGE_CUBE = 512 };

// Each level has twice the samples of the one before, and the last has more still, for the same reason.
enum { MATT_DOUBLINGS = 7 };

static const SDL_GPUTextureFormat HALVES = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;

typedef struct float_picture {
    const float *pixels;
    uint32_t width, height, channels;
} float_picture;

typedef struct prefilter_record {
    uint32_t face, samples; // with no samples, it reads the picture
    float alpha;
    float level; // of the picture; or of the cube, if each sample stood for one steradian
} prefilter_record;

static bool upload_picture(limn_context *ctx, const float_picture *source, scene_environment *environment) {
    const float largest_half = 60000;
    environment->picture = limn_create_texture(ctx, &(limn_texture_desc){.width = source->width,
                                                                         .height = source->height,
                                                                         .format = HALVES,
                                                                         .levels = LIMN_ALL_LEVELS,
                                                                         .label = "environment"});
    uint16_t *texels = environment->picture.id ? limn_map_texture(ctx, environment->picture, NULL) : NULL;
    if (!texels) {
        return false;
    }
    const size_t count = (size_t)source->width * source->height;
    float brightest = largest_half;
    for (size_t i = 0; i < count * source->channels; i++) {
        brightest = source->pixels[i] > brightest ? source->pixels[i] : brightest;
    }
    environment->scale = fminf(brightest / largest_half, 256); // more would cost the dark parts their precision
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < 4; channel++) {
            const float value = channel < 3 ? source->pixels[i * source->channels + channel] / environment->scale : 1;
            texels[4 * i + channel] = value > 0 ? half_of(SDL_min(value, largest_half)) : 0;
        }
    }
    return limn_generate_mipmaps(ctx, environment->picture);
}

static bool fill_level(scene_state *state, const char *call, limn_texture cube, uint32_t level, prefilter_record record,
                       limn_texture picture, limn_texture source) {
    const limn_bindings bindings = {
        .textures = {{picture, state->sky_sampler}, {.texture = source}},
        .uniforms = {{&record, sizeof record}},
    };
    bool ok = true;
    for (record.face = 0; ok && record.face < 6; record.face++) {
        ok = limn_fill_texture(state, call, PROGRAM_PREFILTER,
                               &(limn_target_desc){.texture = cube, .layer = record.face, .level = level}, &bindings);
    }
    return ok;
}

// The inverse of the shaders' limn_environment_level.
static float level_roughness(uint32_t level) {
    return (1.7F - sqrtf(2.89F - 2.8F * (float)level / (ENVIRONMENT_LEVELS - 1))) / 1.4F;
}

// Filtered importance sampling (Křivánek and Colbert): each sample reads a mipmap of about its own share of the sphere.
static bool filter_cube(scene_state *state, const char *call, const scene_environment *environment, limn_texture sharp,
                        uint32_t picture_width, uint32_t fewest_samples) {
    const float side = (float)limn_describe_texture(state->ctx, sharp).width;
    const prefilter_record from_picture = {.level = log2f((float)picture_width / (4 * side))};
    bool ok = fill_level(state, call, sharp, 0, from_picture, environment->picture, environment->cube) &&
              limn_generate_mipmaps(state->ctx, sharp);
    for (uint32_t face = 0; ok && face < 6; face++) {
        const limn_region region = {.layer = face};
        ok = limn_copy_texture(state->ctx, environment->cube, &region, sharp, &region);
    }
    for (uint32_t level = 1; ok && level < ENVIRONMENT_LEVELS; level++) {
        const uint32_t samples = fewest_samples << (level == ENVIRONMENT_LEVELS - 1 ? MATT_DOUBLINGS : level - 1);
        const float texel = 4 * GLM_PIf / (6 * side * side);
        const prefilter_record record = {
            .samples = samples,
            .alpha = glm_pow2(level_roughness(level)),
            .level = -0.5F * log2f(texel * (float)samples),
        };
        ok = fill_level(state, call, environment->cube, level, record, environment->picture, sharp);
    }
    return ok;
}

static void release_environment(limn_context *ctx, scene_environment *environment) {
    limn_destroy_texture(ctx, environment->picture);
    limn_destroy_texture(ctx, environment->cube);
    *environment = (scene_environment){0};
}

static bool build_environment(scene_state *state, const char *call, const float_picture *source,
                              uint32_t fewest_samples, scene_environment *environment) {
    limn_context *ctx = state->ctx;
    const uint32_t side = source->width > SMALL_CUBE ? LARGE_CUBE : SMALL_CUBE;
    limn_texture_desc cube = {
        .width = side,
        .height = side,
        .format = HALVES,
        .kind = LIMN_TEXTURE_CUBE,
        .levels = ENVIRONMENT_LEVELS,
        .usage = LIMN_TEXTURE_TARGET,
        .label = "filtered environment",
    };
    environment->cube = limn_create_texture(ctx, &cube);
    cube.levels = LIMN_ALL_LEVELS;
    const limn_texture sharp = limn_create_texture(ctx, &cube);
    state->sky_sampler = limn_get_sampler(ctx, &(limn_sampler_desc){.wrap_u = LIMN_REPEAT});
    const bool ok = environment->cube.id && sharp.id && state->sky_sampler.id &&
                    upload_picture(ctx, source, environment) &&
                    filter_cube(state, call, environment, sharp, source->width, fewest_samples);
    limn_destroy_texture(ctx, sharp);
    if (!ok) {
        release_environment(ctx, environment);
    }
    return ok;
}

// A grey room with four soft boxes. It gives a matt white surface that faces the default camera about the value 1.
static float studio_radiance(limn_vec3 direction) {
    static const struct {
        limn_vec3 direction;
        float half_width, half_height, radiance;
    } boxes[] = {
        {{-0.55F, 0.57F, 0.61F}, 0.42F, 0.32F, 5.5F}, // the key light
        {{0.85F, 0.15F, 0.50F}, 0.25F, 0.50F, 2.0F},  // the fill
        {{0.35F, 0.50F, -0.79F}, 0.55F, 0.18F, 4.5F}, // the rim
        {{-0.90F, 0.10F, -0.42F}, 0.14F, 0.55F, 2.5F},
    };
    float radiance = 0.22F + 0.2F * glm_smoothstep(-0.12F, 0.05F, direction.y) + 0.25F * fmaxf(direction.y, 0);
    for (size_t i = 0; i < SDL_arraysize(boxes); i++) {
        const limn_vec3 axis = boxes[i].direction;
        const float ahead = v3_dot(direction, axis);
        if (ahead > 0.5F) {
            const limn_vec3 side = v3_unit_or((limn_vec3){axis.z, 0, -axis.x}, axis);
            const float x = fabsf(v3_dot(direction, side)) / ahead - boxes[i].half_width;
            const float y = fabsf(v3_dot(direction, v3_cross(axis, side))) / ahead - boxes[i].half_height;
            radiance += boxes[i].radiance * glm_smoothstep(-0.05F, 0.05F, -x) * glm_smoothstep(-0.05F, 0.05F, -y);
        }
    }
    return radiance;
}

const scene_environment *limn_studio_environment(scene_state *state, const char *call) {
    enum { WIDTH = 256, HEIGHT = 128, SAMPLES = 8 }; // it is soft enough for few samples
    if (state->studio.cube.id) {
        return &state->studio;
    }
    limn_vec3 *pixels = SDL_malloc(sizeof *pixels * WIDTH * HEIGHT);
    if (!pixels) {
        return NULL;
    }
    for (int y = 0; y < HEIGHT; y++) {
        const float down = ((float)y + 0.5F) / HEIGHT * GLM_PIf;
        for (int x = 0; x < WIDTH; x++) {
            const float around = (((float)x + 0.5F) / WIDTH - 0.5F) * 2 * GLM_PIf;
            const float value =
                studio_radiance((limn_vec3){sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)});
            pixels[y * WIDTH + x] = (limn_vec3){value, value, value};
        }
    }
    const float_picture picture = {(const float *)pixels, WIDTH, HEIGHT, 3};
    const bool ok = build_environment(state, call, &picture, SAMPLES, &state->studio);
    SDL_free(pixels);
    return ok ? &state->studio : NULL;
}

limn_environment limn_load_environment(limn_context *ctx, const limn_environment_desc *desc) {
    enum { SAMPLES = 48 };
    if (!desc || (!desc->path && !desc->bytes && !desc->pixels)) {
        limn_report(ctx, __func__, "limn_environment_desc has no path, bytes or pixels");
        return (limn_environment){0};
    }
    const limn_image_options limits = {.max_pixels = LIMN_MAX_BUFFER_SIZE / 8};
    limn_hdr_image image = {0};
    if (desc->path ? !limn_load_hdr_image(desc->path, &limits, &image)
                   : desc->bytes && !limn_decode_hdr_image(desc->bytes, desc->size, &limits, &image)) {
        return (limn_environment){0};
    }
    const float_picture picture = image.pixels ? (float_picture){image.pixels, image.width, image.height, 4}
                                               : (float_picture){desc->pixels, desc->width, desc->height, 3};
    scene_state *state = limn_scene_state(ctx);
    limn_environment handle = {0};
    scene_environment *environment =
        state ? limn_pool_add(&state->environments, sizeof *environment, &handle.id) : NULL;
    if (environment && !build_environment(state, __func__, &picture, SAMPLES, environment)) {
        limn_pool_remove(&state->environments, handle.id);
        handle.id = 0;
    }
    limn_free_hdr_image(&image);
    return handle;
}

void limn_destroy_environment(limn_context *ctx, limn_environment environment) {
    scene_environment *found = environment.id ? SCENE_LOOKUP(ctx, __func__, environment, environment) : NULL;
    if (found) {
        release_environment(ctx, found);
        limn_pool_remove(&find_scene_state(ctx)->environments, environment.id);
    }
}
