#include "assets.h"

#include "support/test.h"

#include <limn/image.h>

typedef struct geometry {
    float positions[9], uvs[6], weights[12], times[2], moves[6];
    uint8_t joints[12];
} geometry;

static const char model[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1,3]},{'nodes':[3]}],"
    "'extensionsUsed':['KHR_lights_punctual','KHR_materials_variants'],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]},"
    "'KHR_materials_variants':{'variants':[{'name':'other'}]}},"
    "'nodes':[{'name':'body','mesh':0,'skin':0},{'name':'hip','children':[2]},"
    "{'name':'knee','camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}},{'name':'prop','mesh':1}],"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],'skins':[{'joints':[1,2]}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'WEIGHTS_0':2,'JOINTS_0':5},"
    "'targets':[{'POSITION':0}],'material':0}],'weights':[0.5]},"
    "{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0,"
    "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],"
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},"
    "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}}],"
    "'textures':[{'source':0},{'source':1}],"
    "'images':[{'bufferView':1,'mimeType':'image/png'},{'bufferView':1,'mimeType':'image/png'}],"
    "'animations':[{'name':'walk','channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}],"
    "'samplers':[{'input':3,'output':4}]},"
    "{'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}],'samplers':[{'input':3,'output':3}]}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[0,0,0],'max':[1,1,0]},"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
    "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':3,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':108,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[1]},"
    "{'bufferView':0,'byteOffset':116,'componentType':5126,'count':2,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':140,'componentType':5121,'count':3,'type':'VEC4'}],"
    "'bufferViews':[{'buffer':0,'byteLength':152},{'buffer':0,'byteOffset':152,'byteLength':%zu}],"
    "'buffers':[{'byteLength':%zu}]}";

static void make_png(test_assets *assets) {
    limn_color pixels[4] = {LIMN_RGB(255, 0, 0), LIMN_RGB(0, 255, 0), LIMN_RGB(0, 0, 255), LIMN_WHITE};
    void *png = limn_encode_png(&(limn_image){.pixels = (uint8_t *)pixels, .width = 2, .height = 2}, &assets->png_size);
    assert_ok(png && assets->png_size <= sizeof assets->png);
    SDL_memcpy(assets->png, png, assets->png_size);
    SDL_free(png);
}

static void make_glb(test_assets *assets) {
    static const geometry data = {.positions = {0, 0, 0, 1, 0, 0, 0, 1, 0},
                                  .uvs = {0, 0, 1, 0, 0, 1},
                                  .weights = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
                                  .times = {0, 1},
                                  .moves = {0, 0, 0, -1, 0, 0},
                                  .joints = {[8] = 1}};
    char json[3072];
    const size_t binary_size = sizeof data + sizeof assets->png;
    const size_t length = (size_t)SDL_snprintf(json, sizeof json, model, assets->png_size, binary_size);
    assert_true(length < sizeof json);
    for (size_t i = 0; i < sizeof json; i++) {
        json[i] = (char)(i >= length ? ' ' : json[i] == '\'' ? '"' : json[i]);
    }
    assets->glb_size = 28 + sizeof json + binary_size;
    SDL_IOStream *out = SDL_IOFromMem(assets->glb, sizeof assets->glb);
    assert_ok(SDL_WriteIO(out, "glTF", 4) && SDL_WriteU32LE(out, 2) && SDL_WriteU32LE(out, (Uint32)assets->glb_size) &&
              SDL_WriteU32LE(out, sizeof json) && SDL_WriteIO(out, "JSON", 4) && SDL_WriteIO(out, json, sizeof json) &&
              SDL_WriteU32LE(out, (Uint32)binary_size) && SDL_WriteIO(out, "BIN", 4) &&
              SDL_WriteIO(out, &data, sizeof data) && SDL_WriteIO(out, assets->png, sizeof assets->png));
    SDL_CloseIO(out);
}

const test_assets *test_get_assets(void) {
    static test_assets assets;
    if (!assets.glb_size) {
        make_png(&assets);
        make_glb(&assets);
    }
    return &assets;
}
