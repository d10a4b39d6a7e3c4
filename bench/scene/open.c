// open: from a path to the first finished frame, in a fresh process that has a context. The model is two spheres, each
// with colour and emission in JPEG, and normals and roughness in PNG. The baseline decodes them one after another
// with stb_image, as most programs do, and leaves the rest to Limn.
#include "model_file.h"
#include "workloads.h"

#include <limn/image.h>
#include <limn/scene.h>
#include <math.h>
#include <stb_image.h>
#include <turbojpeg.h>

enum { SPHERES = 2, MAPS = 4, COLUMNS = 64, ROWS = 32, VERTICES = (COLUMNS + 1) * (ROWS + 1) };

static const limn_gltf_slot slots[MAPS] = {LIMN_GLTF_BASE_COLOR_MAP, LIMN_GLTF_EMISSIVE_MAP, LIMN_GLTF_NORMAL_MAP,
                                           LIMN_GLTF_METALLIC_ROUGHNESS_MAP};

// Waves with a little grain, which compress about as well as a scanned material.
static void paint(const limn_image *image, int map, Uint64 *random) {
    static const float means[MAPS][3] = {{170, 130, 90}, {30, 30, 40}, {128, 128, 215}, {200, 130, 50}};
    uint8_t *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++) {
        const float down = sinf(37 * (float)y / (float)image->height);
        for (uint32_t x = 0; x < image->width; x++, pixel += 4) {
            const float wave = 24 * sinf(63 * (float)x / (float)image->width + 2 * down);
            const uint32_t grain = SDL_rand_bits_r(random);
            for (int channel = 0; channel < 3; channel++) {
                pixel[channel] = (uint8_t)(means[map][channel] + wave * (channel == 1 ? down : 1) +
                                           (float)(grain >> 8 * channel & 3));
            }
            pixel[3] = 255;
        }
    }
}

static void add_image(model_file *file, const limn_image *image, bool as_png) {
    size_t size = 0;
    unsigned long jpeg_size = 0;
    uint8_t *png = as_png ? limn_encode_png(image, &size) : NULL;
    uint8_t *jpeg = NULL;
    tjhandle encoder = as_png ? NULL : tjInitCompress();
    if (encoder) {
        file->failed |= tjCompress2(encoder, image->pixels, (int)image->width, 0, (int)image->height, TJPF_RGBA, &jpeg,
                                    &jpeg_size, TJSAMP_420, 90, 0) != 0;
        tjDestroy(encoder);
    }
    file->failed |= !png && !jpeg;
    const int view = model_add_view(file, png ? png : jpeg, png ? size : jpeg_size);
    model_add(file, "textures", "{'source':%d}",
              model_add(file, "images", "{'bufferView':%d,'mimeType':'image/%s'}", view, png ? "png" : "jpeg"));
    SDL_free(png);
    tjFree(jpeg);
}

static void add_spheres(model_file *file) {
    static struct {
        limn_vec3 position;
        limn_vec2 uv;
    } vertices[VERTICES];
    static uint16_t indices[COLUMNS * ROWS * 6];
    for (int i = 0; i < VERTICES; i++) {
        const int row = i / (COLUMNS + 1);
        const limn_vec2 uv = vertices[i].uv = (limn_vec2){(float)(i % (COLUMNS + 1)) / COLUMNS, (float)row / ROWS};
        const float ring = sinf(SDL_PI_F * uv.y);
        vertices[i].position =
            (limn_vec3){ring * sinf(2 * SDL_PI_F * uv.x), cosf(SDL_PI_F * uv.y), ring * cosf(2 * SDL_PI_F * uv.x)};
    }
    for (int i = 0; i < COLUMNS * ROWS * 6; i++) {
        static const int corners[6] = {0, COLUMNS + 1, 1, 1, COLUMNS + 1, COLUMNS + 2};
        indices[i] = (uint16_t)(i / 6 + i / 6 / COLUMNS + corners[i % 6]);
    }
    const int positions = model_add_accessor(file, &vertices->position, sizeof *vertices, VERTICES, 3, LIMN_GLTF_F32);
    const int uvs = model_add_accessor(file, &vertices->uv, sizeof *vertices, VERTICES, 2, LIMN_GLTF_F32);
    const int order = model_add_accessor(file, indices, sizeof *indices, SDL_arraysize(indices), 1, LIMN_GLTF_U16);
    for (int i = 0; i < SPHERES; i++) {
        model_add(file, "materials",
                  "{'emissiveFactor':[1,1,1],'emissiveTexture':{'index':%d},'normalTexture':{'index':%d},"
                  "'pbrMetallicRoughness':{'baseColorTexture':{'index':%d},'metallicRoughnessTexture':{'index':%d}}}",
                  MAPS * i + 1, MAPS * i + 2, MAPS * i, MAPS * i + 3);
        model_add(
            file, "meshes",
            "{'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d},'indices':%d,'material':%d}]}",
            positions, positions, uvs, order, i);
        model_add(file, "nodes", "{'mesh':%d,'translation':[%f,0,0]}", i, 2.2 * i - 1.1);
    }
    model_add(file, "nodes", "{'children':[0,1]}");
}

static bool save_model(bench *b, const char *path) {
    const uint32_t side = (uint32_t)ceil(sqrt(bench_size(b, 2048 * 2048)));
    const limn_image image = {.pixels = bench_alloc(b, (size_t)side * side, 4), .width = side, .height = side};
    if (!image.pixels) {
        return false;
    }
    Uint64 random = BENCH_SEED;
    model_file file = model_begin();
    for (int i = 0; i < SPHERES * MAPS; i++) {
        paint(&image, i % MAPS, &random);
        add_image(&file, &image, i % MAPS >= 2);
    }
    add_spheres(&file);
    return model_save(&file, path);
}

static limn_texture decode_with_stb(limn_context *ctx, const limn_gltf_image *image, bool color) {
    int width;
    int height;
    uint8_t *pixels = stbi_load_from_memory(image->data, (int)image->size, &width, &height, NULL, 4);
    if (!pixels) {
        return (limn_texture){SDL_SetError("stb_image: %s", stbi_failure_reason())};
    }
    const limn_texture texture =
        limn_create_texture(ctx, &(limn_texture_desc){.width = (uint32_t)width,
                                                      .height = (uint32_t)height,
                                                      .format = color ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
                                                                      : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                                      .levels = LIMN_ALL_LEVELS,
                                                      .pixels = pixels});
    stbi_image_free(pixels);
    return texture;
}

static bool place_with_stb(limn_context *ctx, limn_scene scene, const char *path) {
    limn_gltf *gltf = limn_load_gltf(path, &(limn_gltf_options){.map_files = true});
    const limn_model model =
        gltf ? limn_load_model(ctx,
                               &(limn_model_desc){.path = path, .options = {.skip_images = true, .map_files = true}})
             : (limn_model){0};
    const limn_node copy = model.id ? limn_place_model(ctx, scene, &(limn_node_desc){.model = model}) : (limn_node){0};
    bool ok = copy.id != 0;
    for (uint32_t i = 0; ok && i < SPHERES; i++) {
        limn_material_desc material = {.factors = &gltf->materials[i]};
        for (uint32_t map = 0; ok && map < MAPS; map++) {
            ok =
                (material.maps[slots[map]].texture = decode_with_stb(ctx, &gltf->images[MAPS * i + map], map < 2)).id !=
                0;
        }
        ok = ok && limn_set_node_material(ctx, limn_copy_node(ctx, copy, i), limn_create_material(ctx, &material));
    }
    limn_free_gltf(gltf);
    return ok;
}

static bool place_with_limn(limn_context *ctx, limn_scene scene, const char *path) {
    const limn_model model = limn_load_model(ctx, &(limn_model_desc){.path = path});
    return model.id && limn_place_model(ctx, scene, &(limn_node_desc){.model = model}).id;
}

// Keeps its picture, which the first process compares.
static bool time_open(bench *b, const char *path, bool is_limn) {
    limn_context *ctx = bench_context(b);
    if (!ctx || !limn_end_frame(ctx) || !limn_wait(ctx)) {
        return false;
    }
    const uint64_t start = SDL_GetTicksNS();
    const limn_scene scene = limn_create_scene(ctx, NULL);
    if (!scene.id || !(is_limn ? place_with_limn : place_with_stb)(ctx, scene, path)) {
        return false;
    }
    bench_report(b, is_limn ? "limn_load_ms" : "baseline_load_ms", bench_ms_since(start));
    const bool drawn = limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK}) &&
                       limn_draw_scene(ctx, scene, &(limn_view_desc){.camera.eye = {0, 0, 4}});
    limn_end_pass(ctx);
    if (!drawn || !limn_end_frame(ctx) || !limn_wait(ctx)) {
        return false;
    }
    bench_report(b, is_limn ? "limn_ms" : "baseline_ms", bench_ms_since(start));
    const char *picture = bench_path(b, is_limn ? "open-limn.png" : "open-baseline.png");
    return picture && limn_save_texture(ctx, (limn_texture){0}, picture);
}

static bool compare_pictures(bench *b) {
    limn_image ours = {0};
    limn_image theirs = {0};
    const bool ok = limn_load_image(bench_path(b, "open-limn.png"), NULL, &ours) &&
                    limn_load_image(bench_path(b, "open-baseline.png"), NULL, &theirs) &&
                    bench_compare(b, ours.pixels, theirs.pixels, BENCH_WIDTH, BENCH_HEIGHT,
                                  (bench_tolerance){.levels = 6, .share = 0.02});
    limn_free_image(&ours);
    limn_free_image(&theirs);
    return ok;
}

bool bench_open(bench *b) {
    const char *path = bench_path(b, "open.glb");
    if (path && bench_task(b)) {
        return time_open(b, path, SDL_strcmp(bench_task(b), "limn") == 0);
    }
    bench_name_baseline(b, "stb_image");
    return path && save_model(b, path) && bench_spawn(b, "limn") && bench_spawn(b, "baseline") && compare_pictures(b);
}
