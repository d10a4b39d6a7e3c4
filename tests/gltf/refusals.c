// What could lead out of bounds, or asks too much, is refused with its place and cause.
#include "models.h"

#define ACCESSOR(type, component, count, rest)                                                                         \
    "{'type':'" type "','componentType':" #component ",'count':" #count rest "}"
#define IN_VIEW(offset) ",'bufferView':0,'byteOffset':" #offset
#define PRIMITIVE(members) "'meshes':[{'primitives':[{" members "}]}]"
#define SPARSE(count, offset)                                                                                          \
    ",'sparse':{'count':" #count ",'values':{'bufferView':0},'indices':{'bufferView':0,'componentType':5121,"          \
    "'byteOffset':" #offset "}}"
#define ANIMATION(sampler, target)                                                                                     \
    "'nodes':[{}],'animations':[{'samplers':[" sampler "],'channels':[{'sampler':0,'target':" target "}]}]"
#define POINTER(text) "{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" text "'}}}"
#define SKINNED(weights)                                                                                               \
    "'accessors':[" ACCESSOR("VEC4", 5121, 1, IN_VIEW(0)) "," ACCESSOR(                                                \
        "VEC4", 5121, 1,                                                                                               \
        IN_VIEW(weights)) "]," PRIMITIVE("'attributes':{'JOINTS_1':0,'WEIGHTS_1':1}") ",'nodes':[{'mesh':0,'skin':0}]" \
                                                                                      ",'skins':[{'joints':[0,0]}]"

static const uint8_t binary[] = {0, 1, 2, 1, 1, 1, 0, 1, 0, 0, 0xC0, 0x7F, 0, 0, 0, 0};

static void broken_models_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'asset':{'version':'1.0'},'accessors':{'old':{}}", "asset.version: the file is glTF 1.0"},
        {"'asset':{'version':'2.0','minVersion':'2.1'}", "needs glTF 2.1"},
        {"'accessors':[{}],'extensionsRequired':['KHR_texture_transform','X_new']",
         "extensionsRequired[1]: the extension X_new"},
        {"'scene':0", "scene: scene 0 does not exist"},
        {"'nodes':[{'camera':0}]", "nodes[0].camera: camera 0 does not exist"},
        {"'nodes':[{'mesh':-1}]", "nodes[0].mesh: -1 is not a whole number"},
        {"'nodes':[{'skin':4294967295}]", "nodes[0].skin: 4294967295 is not a whole number"},
        {"'nodes':[{'rotation':[0,0,1]}]", "nodes[0].rotation: expected 4 numbers, found 3"},
        {"'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}}]",
         "nodes[0].extensions.KHR_lights_punctual.light: light 0"},
        {"'nodes':[{},{'children':[2]},{'children':[3,1]},{}]", "nodes[1]: the node is its own ancestor"},
        {"'nodes':[{'children':[1,1]},{}]", "nodes[0].children[1]: node 1 already has a parent"},
        {"'nodes':[{'children':[1]},{}],'scenes':[{'nodes':[0]},{'nodes':[1]}]",
         "scenes[1].nodes[0]: node 1 is not a root"},
        {"'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}]",
         "KHR_texture_basisu.source: image 0 does not exist"},
        {"'materials':[{'alphaMode':'ADD'}]", "materials[0].alphaMode: \"ADD\" is not a value"},
        {"'materials':[{'alphaMode':'é\\u001b[2J'}]", "\"é?[2J\" is not a value"},
        {"'images':[{}]", "images[0]: it has neither a uri nor a bufferView"},
        {"'buffers':[{'byteLength':17}]", "buffers[0]: the GLB's BIN chunk holds 16 bytes"},
        {"'buffers':[{'byteLength':16},{'byteLength':1}]", "buffers[1]: it has no uri"},
        {"'extensionsUsed':['EXT_meshopt_compression'],'buffers':[{'byteLength':1},{'byteLength':1}],"
         "'bufferViews':[{'buffer':1,'byteLength':1}]",
         "bufferViews[0]: buffer 1 is a meshopt fallback"},
        {"'bufferViews':[{'buffer':0,'byteOffset':9007199254740992,'byteLength':9007199254740992}]",
         "run past the end of buffer 0"},
        {"'accessors':[" ACCESSOR("VEC4", 5126, 268435457, IN_VIEW(0)) "]",
         "accessors[0]: 4294967312 bytes from offset 0 run past"},
        {"'accessors':[" ACCESSOR("MAT3", 5121, 1, IN_VIEW(5)) "]", "accessors[0]: 12 bytes from offset 5 run past"},
        {"'accessors':[" ACCESSOR("VEC3", 5124, 1, "") "]", "5124 is not a componentType"},
        {"'accessors':[" ACCESSOR("VEC3", 5126, 0, "") "]", "the count is 0"},
        {"'accessors':[" ACCESSOR("MAT4", 5126, 4000000000, "") "]",
         "accessors[0]: the model needs more than the limit of 1073741824"},
        {"'accessors':[" ACCESSOR("SCALAR", 5121, 2, SPARSE(3, 0)) "]", "sparse.indices: index 2 is not below"},
        {"'accessors':[" ACCESSOR("SCALAR", 5121, 9, SPARSE(2, 3)) "]", "sparse.indices: index 1 follows 1"},
        {"'accessors':[" ACCESSOR("VEC3", 5126, 9, SPARSE(2, 0)) "]", "sparse.values: 24 bytes from offset 0 run past"},
        {"'accessors':[" ACCESSOR("VEC3", 5126, 2, "") "," ACCESSOR("SCALAR", 5121, 9, SPARSE(3, 0)) "]," PRIMITIVE(
             "'attributes':{'POSITION':0},'indices':1"),
         "meshes[0].primitives[0].indices: index 2 is not below"},
        {"'accessors':[" ACCESSOR("VEC3", 5126, 2, "") "," ACCESSOR("VEC3", 5126, 1, "") "]," PRIMITIVE(
             "'attributes':{'POSITION':0},'targets':[{'NORMAL':1}]"),
         "primitives[0].targets[0].NORMAL: accessor 1 has a count of 1"},
        {"'accessors':[" ACCESSOR("VEC2", 5126, 2, "") "]," PRIMITIVE("'attributes':{'COLOR_3':0}"),
         "COLOR_3: accessor 0 is VEC2"},
        {PRIMITIVE("'attributes':{},'mode':7"), "meshes[0].primitives[0].mode: 7 is not a mode"},
        {"'accessors':[" ACCESSOR("VEC3", 5126, 2, "") "],'nodes':[{'extensions':{'EXT_mesh_gpu_instancing':"
                                                       "{'attributes':{'ROTATION':0}}}}]",
         "attributes.ROTATION: accessor 0 is VEC3, not VEC4"},
        {SKINNED(3), "attributes.JOINTS_1: joint 2 has weight, but is not below the joint count of 2"},
        {"'nodes':[{}],'skins':[{'joints':[]}]", "skins[0].joints: there are none"},
        {"'accessors':[" ACCESSOR("SCALAR", 5126, 1, IN_VIEW(8)) "]," ANIMATION("{'input':0,'output':0}",
                                                                                "{'path':'x'}"),
         "animations[0].samplers[0].input: the time of key 0 is not finite"},
        {"'accessors':[" ACCESSOR("SCALAR", 5121, 4, IN_VIEW(0)) "]," ANIMATION("{'input':0,'output':0}",
                                                                                "{'path':'x'}"),
         "the time of key 3"},
        {"'accessors':[" ACCESSOR("SCALAR", 5126, 1, "") "," ACCESSOR("VEC3", 5126, 1, "") "]," ANIMATION(
             "{'input':0,'output':1,'interpolation':'CUBICSPLINE'}", "{'node':0,'path':'scale'}"),
         "channels[0].sampler: its output count is 1, but should be 3"},
        {"'accessors':[" ACCESSOR("SCALAR", 5126, 1, "") "]," ANIMATION("{'input':0,'output':0}",
                                                                        POINTER("/nodes/0/scale")),
         "its output: accessor 0 is SCALAR, not VEC3"},
        {"'accessors':[" ACCESSOR("SCALAR", 5126, 1, "") "]," ANIMATION("{'input':0,'output':0}",
                                                                        POINTER("/materials/0/alphaCutoff")),
         "KHR_animation_pointer.pointer: it names element 0 of an array that has 0"},
    };
    const int32_t live = test_live_allocations();
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        must_refuse(cases[i][0], binary, sizeof binary, cases[i][1]);
    }
    assert_int_equal(test_live_allocations(), live);
}

static void a_joint_without_weight_may_be_anything(void **state) {
    (void)state;
    limn_gltf *model = load_members(SKINNED(4), binary, sizeof binary, NULL);
    assert_ok(model);
    limn_free_gltf(model);
}

static void small_files_cannot_ask_for_much(void **state) {
    (void)state;
    const limn_gltf_options options = {.limits.max_decoded_bytes = 100000};
    char members[32768] = "'materials':[{}";
    for (int i = 0; i < 200; i++) {
        SDL_strlcat(members, ",{}", sizeof members);
    }
    SDL_strlcat(members, "]", sizeof members);
    assert_null(load_members(members, NULL, 0, &options));
    assert_error("the model needs more than the limit of 100000 decoded bytes");

    // Every accessor covers all of the buffer, and each must be checked.
    static const uint8_t zeros[10000];
    SDL_strlcpy(members, "'accessors':[", sizeof members);
    for (int i = 0; i < 50; i++) {
        SDL_strlcat(members, ACCESSOR("SCALAR", 5121, 10000, IN_VIEW(0)) ",", sizeof members);
    }
    SDL_strlcat(members, ACCESSOR("VEC3", 5126, 1, "") "],'meshes':[{'primitives':[", sizeof members);
    for (int i = 0; i < 50; i++) {
        const size_t length = SDL_strlen(members);
        SDL_snprintf(members + length, 100, "{'attributes':{'POSITION':50},'indices':%d}%s", i, i < 49 ? "," : "]}]");
    }
    assert_null(load_members(members, zeros, sizeof zeros, &options));
    assert_error("accessors overlap so much");
}

static void must_load_only_with(const char *members, const void *data, size_t size, limn_gltf_limits limits) {
    must_refuse(members, data, size, "for a model of this size");
    size_t glb_size;
    uint8_t *glb = make_glb(members, data, size, &glb_size);
    limn_gltf *model = limn_load_gltf_memory(glb, glb_size, &(limn_gltf_options){.limits = limits});
    assert_ok(model);
    limn_free_gltf(model);
    SDL_free(glb);
}

static void default_limits_follow_the_size_of_the_file(void **state) {
    (void)state;
    // The header of a KTX2 image of 8192 by 8192 pixels, which is 256 MiB. The zeros after it earn as much again.
    static const uint8_t image[256 << 10] = {0xAB, 'K',  'T',  'X',  ' ',  '2',       '0',
                                             0xBB, '\r', '\n', 0x1A, '\n', [21] = 32, [25] = 32};
    const char *const members[] = {"'images':[{'bufferView':0},{'bufferView':0}]",
                                   "'accessors':[" ACCESSOR("VEC3", 5126, 2000000, "") "]"};
    must_load_only_with(members[0], image, 80, (limn_gltf_limits){.max_image_bytes = 512 << 20});
    must_load_only_with(members[1], image, 80, (limn_gltf_limits){.max_decoded_bytes = 32 << 20});
    for (size_t i = 0; i < SDL_arraysize(members); i++) {
        limn_gltf *model = load_members(members[i], image, sizeof image, NULL);
        assert_ok(model);
        limn_free_gltf(model);
    }
}

// Whatever becomes of a file with a few bytes changed, it is an error or a model that keeps every promise.
static void damaged_files_do_no_harm(void **state) {
    (void)state;
    size_t size;
    uint8_t *glb = make_glb("'scenes':[{'nodes':[0]}]," SKINNED(4), binary, sizeof binary, &size);
    uint8_t *copy = SDL_malloc(size);
    Uint64 random = 4;
    int loaded = 0;
    for (int round = 0; round < 5000; round++) {
        SDL_memcpy(copy, glb, size);
        for (int i = 0; i <= round % 3; i++) {
            uint8_t *byte = &copy[SDL_rand_r(&random, (Sint32)size)];
            *byte = (uint8_t)(SDL_isdigit(*byte) ? '0' + SDL_rand_r(&random, 10) : SDL_rand_r(&random, 128));
        }
        limn_gltf *model = limn_load_gltf_memory(copy, size, NULL);
        if (model) {
            walk_model(model);
            loaded++;
        }
        limn_free_gltf(model);
    }
    assert_in_range(loaded, 100, 2500);
    SDL_free(copy);
    SDL_free(glb);
}

int run_refusal_tests(void) {
    const struct CMUnitTest refusals[] = {
        cmocka_unit_test(broken_models_are_refused),       cmocka_unit_test(a_joint_without_weight_may_be_anything),
        cmocka_unit_test(small_files_cannot_ask_for_much), cmocka_unit_test(default_limits_follow_the_size_of_the_file),
        cmocka_unit_test(damaged_files_do_no_harm),
    };
    return cmocka_run_group_tests(refusals, NULL, NULL);
}
