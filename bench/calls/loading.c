// Loading. An item is what the name counts: a pixel, a node or a vertex of one file, or one small file.
#include "calls.h"

#include "scene/model_file.h"

#include <limn/image.h>
#include <math.h>
#include <turbojpeg.h>

enum { PNG, JPEG, NODES, VERTICES };

// Smooth, with a little noise, as a painted texture is. Free its pixels.
static limn_image paint(call_run *r, uint32_t pixels) {
    const uint32_t side = (uint32_t)ceil(sqrt(pixels));
    limn_color *colors = SDL_malloc((size_t)side * side * sizeof *colors);
    for (uint32_t i = 0; colors && i < side * side; i++) {
        const uint32_t x = i % side, y = i / side;
        colors[i] = LIMN_RGBA(x / 2, y / 3, (x + y) / 4, 255 - y / 8) ^ (r->items[i * 7 % 4093].color & 0x030303);
    }
    call_require(r, colors != NULL);
    return (limn_image){.pixels = (uint8_t *)colors, .width = side, .height = side};
}

static void encode_jpeg(call_run *r, const limn_image *image) {
    const int side = (int)image->width;
    unsigned long size = tjBufSize(side, side, TJSAMP_420);
    unsigned char *bytes = call_allocate(r, size, 1);
    tjhandle encoder = tjInitCompress();
    call_require(r, bytes && encoder &&
                        tjCompress2(encoder, image->pixels, side, 0, side, TJPF_RGBA, &bytes, &size, TJSAMP_420, 90,
                                    TJFLAG_NOREALLOC) == 0);
    tjDestroy(encoder);
    r->size = size;
}

static void encode_picture(call_run *r, uint32_t pixels) {
    limn_image image = paint(r, pixels);
    if (image.pixels && r->variant == JPEG) {
        encode_jpeg(r, &image);
    } else if (image.pixels) {
        r->memory = limn_encode_png(&image, &r->size);
    }
    limn_free_image(&image);
}

static void make_picture(call_run *r) {
    encode_picture(r, r->count);
}

static void make_icon(call_run *r) {
    encode_picture(r, 32 * 32);
}

static void make_pixels(call_run *r) {
    const limn_image image = paint(r, r->count);
    r->memory = image.pixels;
    r->size = image.width;
}

static void decode(call_run *r) {
    limn_image image;
    call_require(r, limn_decode_image(r->memory, r->size, NULL, &image));
    limn_free_image(&image);
}

static void encode(call_run *r) {
    const limn_image image = {.pixels = r->memory, .width = (uint32_t)r->size, .height = (uint32_t)r->size};
    void *bytes = limn_encode_png(&image, &(size_t){0});
    call_require(r, bytes != NULL);
    SDL_free(bytes);
}

static void load_texture(call_run *r) {
    const limn_texture texture = limn_load_texture(r->ctx, &(limn_picture_desc){.bytes = r->memory, .size = r->size});
    call_require(r, texture.id != 0);
    limn_destroy_texture(r->ctx, texture);
}

static void make_sky(call_run *r) {
    float *light = call_allocate(r, (size_t)r->count * 3 + 6, sizeof *light);
    FOR_ITEMS(
        r, if (light) { light[(size_t)i * 3] = it->size; })
}

static void load_environment(call_run *r) {
    const uint32_t height = SDL_max((uint32_t)sqrt(r->count * 0.5), 1);
    const limn_environment environment = limn_load_environment(
        r->ctx, &(limn_environment_desc){.pixels = r->memory, .width = 2 * height, .height = height});
    call_require(r, environment.id != 0);
    limn_destroy_environment(r->ctx, environment);
}

// Nodes in a chain, each with a mesh of its own; the meshes have no normals and no indices.
static void write_model(call_run *r, uint32_t nodes, uint32_t triangles) {
    limn_vec3 *points = SDL_calloc((size_t)triangles * 3, sizeof *points);
    const char *path = bench_path(r->b, "calls.glb");
    if (points && path) {
        for (uint32_t i = 0; i < triangles * 3; i++) {
            const call_item *it = &r->items[i % CALL_ITEMS];
            points[i] = (limn_vec3){it->x, it->y, it->size};
        }
        model_file file = model_begin();
        model_add_accessor(&file, points, sizeof *points, (size_t)triangles * 3, 3, LIMN_GLTF_F32);
        for (uint32_t i = 0; i < nodes; i++) {
            model_add(&file, "meshes", "{'primitives':[{'attributes':{'POSITION':0}}]}");
            if (i == 0) {
                model_add(&file, "nodes", "{'mesh':0}");
            } else {
                model_add(&file, "nodes", "{'mesh':%u,'translation':[0,%u,0],'children':[%u]}", i, i % 7, i - 1);
            }
        }
        r->memory = model_save(&file, path) ? SDL_LoadFile(path, &r->size) : NULL;
    }
    call_require(r, r->memory != NULL);
    SDL_free(points);
}

static void make_model(call_run *r) {
    write_model(r, r->variant == NODES ? r->count : 1, r->variant == NODES ? 1 : r->count / 3 + 1);
}

static void make_small_model(call_run *r) {
    write_model(r, 3, 50);
}

static void load_gltf(call_run *r) {
    limn_gltf *gltf = limn_load_gltf_memory(r->memory, r->size, NULL);
    call_require(r, gltf != NULL);
    limn_free_gltf(gltf);
}

static void load_model(call_run *r) {
    const limn_model model = limn_load_model(r->ctx, &(limn_model_desc){.bytes = r->memory, .size = r->size});
    call_require(r, model.id != 0);
    limn_destroy_model(r->ctx, model);
}

EACH_ITEM(load_textures, load_texture(r))
EACH_ITEM(load_models, load_model(r))

const call_case calls_loading[] = {
    {"decode_image: PNG pixel", decode, make_picture, PNG, 0},
    {"decode_image: JPEG pixel", decode, make_picture, JPEG, 0},
    {"encode_png: pixel", encode, make_pixels, 0, 0},
    {"load_texture: PNG pixel", load_texture, make_picture, PNG, 0},
    {"load_texture: 32x32 PNG", load_textures, make_icon, PNG, 1000},
    {"load_environment: pixel", load_environment, make_sky, 0, 0},
    {"load_gltf: node", load_gltf, make_model, NODES, 10000},
    {"load_model: node", load_model, make_model, NODES, 10000},
    {"load_model: vertex", load_model, make_model, VERTICES, 0},
    {"load_model: 2 kB file", load_models, make_small_model, 0, 1000},
    {0},
};
