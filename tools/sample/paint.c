#include "sample/paint.h"

#include "base/parallel.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>
#include <limn/image.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

typedef struct texel {
    vec3 color; // sRGB
    float metallic, roughness;
    float height; // in texels
} texel;

static texel over(texel under, texel top, float amount) {
    glm_vec3_lerp(under.color, top.color, amount, under.color);
    under.metallic = glm_lerp(under.metallic, top.metallic, amount);
    under.roughness = glm_lerp(under.roughness, top.roughness, amount);
    under.height = glm_lerp(under.height, top.height, amount);
    return under;
}

// How much of a texel lies within `half_width` texels of a line that is `distance` away.
static float stroke(float distance, float half_width) {
    return glm_clamp_zo(half_width + 0.5f - fabsf(distance));
}

// The distance to the nearest multiple of `spacing`.
static float nearest(float position, float spacing) {
    return fabsf(position - spacing * floorf(position / spacing + 0.5f));
}

static float noise_on_sphere(float u, float v, float frequency, int octaves) {
    const float radius = frequency * sinf(v * GLM_PIf), angle = 2 * GLM_PIf * u;
    return stb_perlin_fbm_noise3(radius * sinf(angle) + 3.1f, frequency * cosf(v * GLM_PIf) + 7.4f,
                                 radius * cosf(angle) + 1.7f, 2.1f, 0.52f, octaves);
}

static texel paint_globe(float u, float v) {
    const texel deep = {{0.02f, 0.13f, 0.33f}, 0, 0.25f, 0}, shallow = {{0.04f, 0.50f, 0.66f}, 0, 0.25f, 0};
    const texel gold = {{1, 0.85f, 0.52f}, 1, 0.34f, 1.2f}, wire = {{0.95f, 0.80f, 0.50f}, 1, 0.3f, 0};
    const float land = noise_on_sphere(u, v, 1.45f, 5) - 0.04f;
    const float shelf = glm_clamp_zo(1 + land / 0.42f);
    const float meridian = nearest(u * 1024, 1024 / 18.0f) * sinf(v * GLM_PIf),
                parallel = nearest(v * 512, 512 / 10.0f);
    texel result = over(deep, shallow, shelf * shelf * shelf);
    result = over(result, wire, stroke(SDL_min(meridian, parallel), 0.35f));
    result = over(result, gold, glm_smoothstep(-0.008f, 0.008f, land));
    result.height += 8 * SDL_max(land, 0);
    return result;
}

static texel paint_scale(float u, float v) {
    const texel brass = {{0.98f, 0.84f, 0.56f}, 1, 0.3f, 0}, enamel = {{0.03f, 0.07f, 0.17f}, 0, 0.25f, -0.8f};
    const float x = u * 256, y = v * 96, from_middle = fabsf(x - 128);
    const float band = stroke(y - 34, 22);
    const float ticks = SDL_max(stroke(nearest(x, 256 / 15.0f), 1.2f) * stroke(y - 78, 7),
                                stroke(nearest(x, 256 / 3.0f), 1.8f) * stroke(y - 74, 11));
    const float star = glm_clamp_zo((4.7f - sqrtf(from_middle * 0.8f) - sqrtf(fabsf(y - 34))) * 4);
    const float dots = stroke(hypotf(nearest(x, 256 / 3.0f), y - 34), 4);
    const texel engraved = over(brass, enamel, SDL_max(band, SDL_max(ticks, stroke(y - 85, 0.8f))));
    return over(engraved, brass, SDL_max(star, dots));
}

static texel paint_agate(float u, float v) {
    const texel cream = {{0.96f, 0.89f, 0.76f}, 0, 0.2f, 0}, amber = {{0.87f, 0.52f, 0.22f}, 0, 0.2f, 0};
    const texel rust = {{0.52f, 0.17f, 0.09f}, 0, 0.2f, 0};
    const float level = v + 0.014f * noise_on_sphere(u, v, 2.5f, 2);
    const float band = stb_perlin_fbm_noise3(0.4f, level * 11, 0.7f, 2.3f, 0.6f, 3);
    return over(over(cream, amber, glm_smoothstep(-0.25f, 0.1f, band)), rust, glm_smoothstep(0.1f, 0.45f, band));
}

typedef enum map { MAP_COLOR, MAP_METAL_ROUGHNESS, MAP_NORMAL, MAP_COUNT } map;

static const struct {
    texel (*paint)(float u, float v);
    uint32_t width, height;
} patterns[PATTERN_COUNT] = {
    [PATTERN_GLOBE] = {paint_globe, 1024, 512},
    [PATTERN_SCALE] = {paint_scale, 256, 96},
    [PATTERN_AGATE] = {paint_agate, 256, 128},
};

typedef struct painting {
    texel (*paint)(float u, float v);
    uint32_t width, height;
    texel *texels;
    void *pngs[MAP_COUNT];
    size_t sizes[MAP_COUNT];
} painting;

static bool paint_row(void *user, size_t y) {
    const painting *work = user;
    for (uint32_t x = 0; x < work->width; x++) {
        work->texels[y * work->width + x] =
            work->paint(((float)x + 0.5f) / (float)work->width, ((float)y + 0.5f) / (float)work->height);
    }
    return true;
}

static void read_map(const painting *work, map which, uint32_t x, uint32_t y, vec3 value) {
    const uint32_t width = work->width;
    texel *row = work->texels + y * width;
    if (which == MAP_COLOR) {
        glm_vec3_copy(row[x].color, value);
    } else if (which == MAP_METAL_ROUGHNESS) {
        glm_vec3_copy((vec3){1, row[x].roughness, row[x].metallic}, value);
    } else {
        const texel *above = y ? row - width : row, *below = y + 1 < work->height ? row + width : row;
        value[0] = row[x ? x - 1 : width - 1].height - row[x + 1 < width ? x + 1 : 0].height;
        value[1] = below[x].height - above[x].height;
        value[2] = 2;
        glm_vec3_scale_as(value, 0.5f, value);
        glm_vec3_adds(value, 0.5f, value);
    }
}

static bool encode_map(void *user, size_t which) {
    painting *work = user;
    limn_image image = {
        .pixels = SDL_malloc((size_t)work->width * work->height * 4), .width = work->width, .height = work->height};
    uint8_t *out = image.pixels;
    for (uint32_t y = 0; out && y < work->height; y++) {
        for (uint32_t x = 0; x < work->width; x++) {
            vec3 value;
            read_map(work, (map)which, x, y, value);
            for (int k = 0; k < 3; k++) {
                *out++ = (uint8_t)(value[k] * 255.9f);
            }
            *out++ = 255;
        }
    }
    work->pngs[which] = image.pixels ? limn_encode_png(&image, &work->sizes[which]) : NULL;
    SDL_free(image.pixels);
    return work->pngs[which] != NULL;
}

void add_patterns(glb *file, painted materials[PATTERN_COUNT]) {
    for (int i = 0; i < PATTERN_COUNT; i++) {
        painting work = {.paint = patterns[i].paint, .width = patterns[i].width, .height = patterns[i].height};
        work.texels = SDL_malloc(sizeof *work.texels * work.width * work.height);
        file->failed |= !work.texels || !limn_parallel_for(work.height, paint_row, &work) ||
                        !limn_parallel_for(MAP_COUNT, encode_map, &work);
        uint32_t textures[MAP_COUNT];
        for (int k = 0; k < MAP_COUNT; k++) {
            textures[k] = glb_add_png(file, work.pngs[k], work.sizes[k]);
            SDL_free(work.pngs[k]);
        }
        SDL_free(work.texels);
        SDL_snprintf(materials[i].json, sizeof materials[i].json,
                     "'pbrMetallicRoughness':{'baseColorTexture':{'index':%u},'metallicRoughnessTexture':{'index':%u}},"
                     "'normalTexture':{'index':%u}",
                     textures[MAP_COLOR], textures[MAP_METAL_ROUGHNESS], textures[MAP_NORMAL]);
    }
}
