// External files, images, progress, and failed allocations. Links and pipes are tested by info.sh.
#include "models.h"

#include <limn/image.h>

enum { LARGE = 9 << 20 };

static limn_gltf *load_uri(const char *uri, const limn_gltf_options *options) {
    char text[512];
    SDL_snprintf(text, sizeof text, "{'asset':{'version':'2.0'},'buffers':[{'byteLength':4,'uri':'%s'}]}", uri);
    save_text("box/model/Uri.GLTF", text);
    return limn_load_gltf("box/model/Uri.GLTF", options);
}

static void expect_bytes(limn_gltf *model, const char *bytes) {
    assert_ok(model);
    assert_memory_equal(model->buffers->data, bytes, 4);
    limn_free_gltf(model);
}

static int make_files(void **state) {
    (void)state;
    assert_ok(SDL_CreateDirectory("box/model/sub") && SDL_CreateDirectory("box/model-two"));
    save_text("box/model/sub/é b+.bin", "near");
    save_text("box/model/100%25.bin", "raw!");
    save_text("box/model-two/far.bin", "far!");
    uint8_t pixels[2 * 3 * 4] = {1, 2, 3, 4, [23] = 9};
    assert_ok(limn_save_png("box/model/small.png", &(limn_image){.pixels = pixels, .width = 2, .height = 3}));
    return 0;
}

static void uris_may_be_encoded_or_raw(void **state) {
    (void)state;
    expect_bytes(load_uri("sub/é b+.bin", NULL), "near");
    expect_bytes(load_uri("./sub%2F%C3%a9%20b%2B.bin", NULL), "near");
    expect_bytes(load_uri("..\\\\model\\\\sub\\\\\\u00e9 b+.bin", NULL), "near");
    expect_bytes(load_uri("100%2525.bin", NULL), "raw!");
    expect_bytes(load_uri("100%25.bin", NULL), "raw!");
}

static void uris_stay_in_the_root(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"../model-two/far.bin", "widen the root (--root DIR"},
        {"sub/%2e%2e/..%2Fmodel-two/far.bin", "leads outside the folder"},
        {"../model-two/missing.bin", "leads outside the folder"},
        {"sub/missing%20.bin", "buffers[0]: \"sub/missing%20.bin\": No such file"},
        {"/absolute.bin", "absolute paths"},
        {"%2Fabsolute.bin", "absolute paths"},
        {"C:\\\\absolute.bin", "absolute paths"},
        {"file:///absolute.bin", "schemes other than data:"},
        {"sub", "not a regular file"},
        {"", "not a file name"},
        {"100%2525.bin%00", "not a file name"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_null(load_uri(cases[i][0], NULL));
        assert_error(cases[i][1]);
    }
    expect_bytes(load_uri("../model-two/far.bin", &(limn_gltf_options){.root = "box/"}), "far!");
    expect_bytes(load_uri("../model-two/far.bin", &(limn_gltf_options){.allow_parent_folders = true}), "far!");
    assert_null(load_uri("/absolute.bin", &(limn_gltf_options){.allow_parent_folders = true}));
    assert_error("absolute paths");
}

static void *read_back_path(void *user, const char *path, size_t *size) {
    ++*(int *)user;
    *size = SDL_strlen(path);
    return SDL_strdup(path);
}

static void models_in_memory_read_only_where_told(void **state) {
    (void)state;
    char *json = requote("{'asset':{'version':'2.0'},'buffers':[{'byteLength':4,'uri':'x/../f%61r.bin'},"
                         "{'byteLength':1,'uri':'x/../far.bin'}]}");
    const size_t size = SDL_strlen(json);
    assert_null(limn_load_gltf_memory(json, size, NULL));
    assert_error("a model in memory has no folder");
    int calls = 0;
    const limn_gltf_options options = {.read = read_back_path, .user = &calls};
    expect_bytes(limn_load_gltf_memory(json, size, &options), "x/..");
    assert_int_equal(calls, 1);
    *SDL_strstr(json, "x/..") = '.';
    assert_null(limn_load_gltf_memory(json, size, &options));
    assert_error("leads outside the model's folder");
    assert_int_equal(calls, 1);
    SDL_free(json);

    json = requote("{'asset':{'version':'2.0'},'buffers':[{'byteLength':4,'uri':'far.bin'}]}");
    expect_bytes(limn_load_gltf_memory(json, SDL_strlen(json), &(limn_gltf_options){.root = "box/model-two"}), "far!");
    SDL_free(json);
}

static void images_are_sized_and_decoded(void **state) {
    (void)state;
    const uint8_t ktx2[32] = {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n', [20] = 2, [24] = 1};
    size_t size;
    uint8_t *glb =
        make_glb("'extensionsRequired':['KHR_texture_basisu'],'images':[{'uri':'small.png'},{'bufferView':0},"
                 "{'uri':'data:,junk'}],'textures':[{'source':0,'extensions':{'KHR_texture_basisu':{'source':1}}},"
                 "{'extensions':{'KHR_texture_basisu':{'source':1}}}]",
                 ktx2, sizeof ktx2, &size);
    limn_gltf_options options = {.root = "box/model"};
    limn_gltf *model = limn_load_gltf_memory(glb, size, &options);
    assert_ok(model);
    assert_true(model->images[0].format == LIMN_GLTF_PNG && model->images[0].width == 2 &&
                model->images[0].height == 3);
    assert_true(model->images[1].format == LIMN_GLTF_KTX2 && model->images[1].width == 2 &&
                model->images[1].size == 32);
    assert_ptr_equal(model->images[1].data, glb + size - sizeof ktx2);
    assert_true(model->textures[0].image == 0 && model->textures[1].image == 1 && model->file_count == 1);
    assert_contains(model->files[0], "small.png");
    uint8_t pixels[24];
    assert_ok(limn_gltf_decode_images(model, (void *[]){pixels, NULL, NULL}));
    assert_memory_equal(pixels, ((uint8_t[24]){1, 2, 3, 4, [23] = 9}), 24);
    assert_false(limn_gltf_decode_images(model, (void *[]){NULL, pixels, NULL}));
    assert_error("images[1]: it is KTX2 (KHR_texture_basisu), and Limn has no Basis Universal transcoder");
    assert_false(limn_gltf_decode_images(model, (void *[]){NULL, NULL, pixels}));
    assert_error("images[2]: it is not a PNG, JPEG or WebP image");
    limn_free_gltf(model);

    options.limits.max_image_bytes = 31;
    assert_null(limn_load_gltf_memory(glb, size, &options));
    assert_error("images[1]: the images together decode to more than the limit of 31 bytes");
    options.limits.max_image_size = 2;
    assert_null(limn_load_gltf_memory(glb, size, &options));
    assert_error("images[0]: 2 by 3 pixels is over the limit of 2 a side");
    model = limn_load_gltf_memory(glb, size, &(limn_gltf_options){.skip_images = true});
    assert_true(model && !model->images[0].data);
    limn_free_gltf(model);
    SDL_free(glb);
}

static void save_large(void) {
    uint8_t *bytes = SDL_calloc(LARGE, 1);
    bytes[LARGE - 1] = 7;
    size_t size;
    uint8_t *glb = make_glb("'images':[{'uri':'small.png'}]", bytes, LARGE, &size);
    assert_ok(SDL_SaveFile("box/model/large.glb", glb, size));
    SDL_free(glb);
    SDL_free(bytes);
}

typedef struct watcher {
    int calls, cancel_at, truncate_at;
    float last;
    SDL_ThreadID thread;
} watcher;

static bool watch(void *user, float fraction) {
    watcher *seen = user;
    REQUIRE(fraction >= seen->last && fraction <= 1 && SDL_GetCurrentThreadID() == seen->thread);
    seen->last = fraction;
    if (++seen->calls == seen->truncate_at) {
        save_text("box/model/large.glb", "");
    }
    return seen->calls != seen->cancel_at;
}

static limn_gltf *load_watched(watcher *seen) {
    seen->thread = SDL_GetCurrentThreadID();
    return limn_load_gltf("box/model/large.glb", &(limn_gltf_options){.progress = watch, .user = seen});
}

static void a_load_reports_and_can_be_cancelled(void **state) {
    (void)state;
    save_large();
    for (int cancel_at = 1;; cancel_at++) {
        watcher seen = {.cancel_at = cancel_at};
        limn_gltf *model = load_watched(&seen);
        if (model) {
            assert_true(seen.last == 1 && seen.calls >= 5 && seen.calls < cancel_at);
            limn_free_gltf(model);
            return;
        }
        assert_string_equal(SDL_GetError(), "box/model/large.glb: cancelled");
        assert_int_equal(seen.calls, cancel_at);
    }
}

static void a_changing_file_does_no_harm(void **state) {
    (void)state;
    if (test_on_windows()) {
        skip(); // SDL cannot write a file that is open
    }
    save_large();
    limn_gltf *mapped = limn_load_gltf("box/model/large.glb", &(limn_gltf_options){.map_files = true});
    assert_true(mapped && mapped->buffers->data[LARGE - 1] == 7);
    limn_free_gltf(mapped);
    limn_gltf *model = limn_load_gltf("box/model/large.glb", NULL);
    assert_ok(model);
    assert_null(load_watched(&(watcher){.truncate_at = 2}));
    assert_error("buffers[0]: the file cannot be read to its end");
    assert_int_equal(model->buffers->data[LARGE - 1], 7);
    assert_string_equal(model->files[0], "box/model/large.glb");
    limn_free_gltf(model);
}

static bool load_and_measure(const void *path) {
    limn_gltf *model = limn_load_gltf(path, NULL);
    double min[3], max[3];
    const bool done = model && limn_gltf_scene_bounds(model, model->scene, min, max);
    assert_true(!model || model->images->width == 2);
    limn_free_gltf(model);
    return done;
}

static void every_failed_allocation_is_an_error(void **state) {
    (void)state;
    enum { NODES = 1200, SIZE = 400 * NODES };
    char *text = SDL_malloc(SIZE);
    size_t length =
        (size_t)SDL_snprintf(text, SIZE,
                             "{'asset':{'version':'2.0'},'images':[{'uri':'small.png'}],'scenes':[{'nodes':[1]}],"
                             "'buffers':[{'byteLength':4,'uri':'100%%25.bin'},{'byteLength':1,'uri':'data:;base64,AA=='"
                             "}],'skins':[{'joints':[0]}],"
                             "'accessors':[{'type':'VEC3','componentType':5126,'count':1,'min':[0,0,0]}],'meshes':[{'"
                             "primitives':[{'attributes':"
                             "{'POSITION':0},'targets':[{}]}]}],'nodes':[{'children':[1]}");
    for (int i = 0; i < NODES; i++) {
        length += (size_t)SDL_snprintf(text + length, SIZE - length,
                                       ",{'name':'\\u00e9','mesh':0,'skin':0,'extensions':{'X':[%*d]},"
                                       "'matrix':[2,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}",
                                       1 + i % 300, i);
    }
    SDL_strlcpy(text + length, "]}", 3);
    save_text("box/model/busy.gltf", text);
    SDL_free(text);
    fail_each_allocation(load_and_measure, "box/model/busy.gltf");
}

int run_file_tests(void) {
    const struct CMUnitTest files[] = {
        cmocka_unit_test(uris_may_be_encoded_or_raw),
        cmocka_unit_test(uris_stay_in_the_root),
        cmocka_unit_test(models_in_memory_read_only_where_told),
        cmocka_unit_test(images_are_sized_and_decoded),
        cmocka_unit_test(a_load_reports_and_can_be_cancelled),
        cmocka_unit_test(a_changing_file_does_no_harm),
        cmocka_unit_test(every_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(files, make_files, NULL);
}
