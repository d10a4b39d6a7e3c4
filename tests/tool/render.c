// `limn render` as its users run it, on models whose pictures can be worked out by hand.
#include "pictures.h"

#include <limn/image.h>

#define RENDER(...) expect_status(test_run_program("limn", "render", __VA_ARGS__, NULL), 0, "")
#define REFUSED(status, cause, ...) expect_status(test_run_program("limn", "render", __VA_ARGS__, NULL), status, cause)

static void expect_status(test_run run, int status, const char *cause) {
    if (run.status != status) {
        fail_msg("the exit status is %d: %s", run.status, run.errors);
    }
    assert_contains(run.errors, cause);
    test_free_run(&run);
}

static void write_text(const char *path, const char *text) {
    assert_ok(SDL_SaveFile(path, text, SDL_strlen(text)));
}

// An unlit square from (-1, -1) to (1, 1) that faces +Z, is red at `alpha`, and is seen from both sides. Its one
// animation moves it 4 along X in 2 seconds, and its one camera sees 8 metres from bottom to top.
static void write_square(const char *path, const char *transform, float alpha) {
    static const float data[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 2, 0, 0, 0, 4, 0, 0};
    assert_ok(SDL_SaveFile("square.bin", data, sizeof data));
    char text[2048];
    SDL_snprintf(text, sizeof text,
                 "{'asset':{'version':'2.0'},'extensionsUsed':['KHR_materials_unlit'],'scenes':[{'nodes':[0,1]}],"
                 "'nodes':[{'mesh':0%s},{'camera':0,'translation':[0,0,5]}],"
                 "'cameras':[{'type':'orthographic','orthographic':{'xmag':4,'ymag':4,'znear':1,'zfar':9}}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]}],"
                 "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,%g]},'alphaMode':'BLEND',"
                 "'doubleSided':true,'extensions':{'KHR_materials_unlit':{}}}],"
                 "'animations':[{'samplers':[{'input':1,'output':2}],"
                 "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],"
                 "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
                 "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':2,'type':'SCALAR'},"
                 "{'bufferView':0,'byteOffset':56,'componentType':5126,'count':2,'type':'VEC3'}],"
                 "'bufferViews':[{'buffer':0,'byteLength':80}],'buffers':[{'uri':'square.bin','byteLength':80}]}",
                 transform, alpha);
    for (char *at = text; *at; at++) {
        *at = *at == '\'' ? '"' : *at;
    }
    write_text(path, text);
}

static void assert_margins(const char *path, uint32_t left, uint32_t right, uint32_t top, uint32_t bottom) {
    const silhouette found = read_silhouette(path);
    if (found.left != left || found.right != right || found.top != top || found.bottom != bottom) {
        fail_msg("%s has margins of %u, %u, %u and %u", path, found.left, found.right, found.top, found.bottom);
    }
}

static void assert_color(limn_color found, limn_color wanted) {
    for (int shift = 0; shift < 32; shift += 8) {
        if (SDL_abs((int)(found >> shift & 255) - (int)(wanted >> shift & 255)) > 2) {
            fail_msg("the colour is %08x, not %08x", found, wanted);
        }
    }
}

static void any_model_is_framed_at_any_size(void **state) {
    (void)state;
    write_square("tiny.gltf", ",'scale':[1e-12,1e-12,1e-12]", 1);
    write_square("huge.gltf", ",'scale':[1e15,1e15,1e15]", 1);
    write_square("far.gltf", ",'translation':[30000,-20000,50000]", 1);
    write_square("floor.gltf", ",'rotation':[-0.70710678,0,0,0.70710678],'scale':[9,1,1]", 1);
    write_text("empty.gltf", "{\"asset\":{\"version\":\"2.0\"}}");
    static const char *const sizes[] = {"--size=5000x24", "--size=24x5000", "--size=12x12"};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        RENDER("square.gltf", "tiny.gltf", "huge.gltf", "far.gltf", "floor.gltf", "empty.gltf", "--out-dir=out",
               sizes[i]);
        assert_framed("out/square.png", 0.6f);
        assert_framed("out/tiny.png", 0.6f);
        assert_framed("out/huge.png", 0.6f);
        assert_framed("out/far.png", 0.6f);
        assert_framed("out/floor.png", 0.6f);
        assert_int_equal(read_silhouette("out/empty.png").covered, 0);
    }
    RENDER("square.gltf", "-o", "a.png", "--size=1x1", "--angle=0,90");
    assert_int_equal(read_silhouette("a.png").covered, 1);
}

// At 90 degrees, what is 1 from the axis and 4 away is a quarter of the way to the edge.
static void the_camera_is_where_it_is_asked_to_be(void **state) {
    (void)state;
    RENDER("square.gltf", "-o", "a.png", "--size=64x64", "--fov=90", "--orbit=0,90,0", "--target=1,2,4");
    assert_margins("a.png", 16, 32, 40, 8);
    // From straight above, with theta 90, up is -X and right is -Z.
    write_square("floor.gltf", ",'rotation':[-0.70710678,0,0,0.70710678]", 1);
    RENDER("floor.gltf", "-o", "a.png", "--size=64x64", "--fov=90", "--orbit=90,0,4", "--target=1,0,2");
    assert_margins("a.png", 40, 8, 16, 32);
    RENDER("square.gltf", "-o", "a.png", "--size=64x48", "--target=3,1,0", "--fov=20");
    assert_framed("a.png", 0.15f);
}

static void alpha_is_straight(void **state) {
    (void)state;
    write_square("glass.gltf", "", 0.5f);
    RENDER("glass.gltf", "-o", "a.png", "--size=1x1", "--orbit=0,90,1", "--tonemap=none", "--exposure=0.21586");
    assert_color(read_pixel("a.png", 0, 0), LIMN_RGBA(128, 0, 0, 128));
    RENDER("glass.gltf", "-o", "a.png", "--size=16x16", "--tonemap=none", "--background=0040ff");
    assert_color(read_pixel("a.png", 0, 0), LIMN_RGB(0, 64, 255));
    assert_color(read_pixel("a.png", 8, 8), LIMN_RGB(128, 32, 127));
}

static void sequences_are_numbered_frames(void **state) {
    (void)state;
    SDL_RemovePath("move-0004.png");
    RENDER("square.gltf", "-o", "move.png", "--size=64x64", "--camera=0", "--fps=2");
    assert_margins("move-0000.png", 24, 24, 24, 24);
    assert_margins("move-0002.png", 40, 8, 24, 24);
    assert_true(SDL_GetPathInfo("move-0003.png", NULL) && !SDL_GetPathInfo("move-0004.png", NULL));
    RENDER("square.gltf", "-o", "turn.png", "--size=64x64", "--turntable=3", "--angle=0,70", "--time=0");
    assert_framed("turn-0000.png", 0.1f);
    assert_framed("turn-0001.png", 0.1f);
    assert_framed("turn-0002.png", 0.1f);
}

static void a_batch_goes_on_past_bad_models_and_overwrites_nothing(void **state) {
    (void)state;
    char sample[1024];
    SDL_snprintf(sample, sizeof sample, "%ssample.glb", SDL_GetBasePath());
    write_square("SQUARE.glb", "", 1);
    write_square("square-2.gltf", "", 1);
    write_text("bad \xC3\xA9.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scene\":3}");
    SDL_RemovePath("all/bad \xC3\xA9.png");
    test_run run = test_run_program("limn", "render", "square.gltf", "bad \xC3\xA9.gltf", "SQUARE.glb", "no\"\xFF.glb",
                                    "square-2.gltf", sample, "--out-dir", "all", "--size=48x48", NULL);
    static const char *const expected[][2] = {{"output", "all/square.png"},   {"error", "bad \xC3\xA9.gltf: scene"},
                                              {"output", "all/SQUARE-3.png"}, {"model", "no\"\xEF\xBF\xBD.glb"},
                                              {"output", "all/square-2.png"}, {"output", "all/sample.png"}};
    char *lines = run.output;
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        cJSON *status = next_status(&lines);
        const bool good = SDL_strcmp(expected[i][0], "output") == 0;
        assert_contains(status_text(status, expected[i][0]), expected[i][1]);
        assert_string_equal(status_text(status, "status"), good ? "ok" : "error");
        if (good) {
            assert_framed(expected[i][1], 0.7f);
        }
        cJSON_Delete(status);
    }
    assert_false(SDL_GetPathInfo("all/bad \xC3\xA9.png", NULL));
    expect_status(run, 1, "[6/6]");
}

static void bad_input_writes_nothing(void **state) {
    (void)state;
    SDL_RemovePath("none.png");
    REFUSED(1, "square.gltf: there is no animation 1", "square.gltf", "-o", "none.png", "--animation=1");
    REFUSED(1, "absent.hdr", "square.gltf", "-o", "none.png", "--env=absent.hdr");
    REFUSED(1, "cannot write absent/none.png", "square.gltf", "-o", "absent/none.png", "--size=8x8");
    REFUSED(2, "-o OUT.png", "square.gltf");
    REFUSED(2, "--out-dir", "square.gltf", "square.gltf", "-o", "none.png");
    REFUSED(2, "not a model", "-o", "square.gltf", "square.gltf");
    REFUSED(2, "not a model", "square.gltf", "-o", "./square.bin");
    REFUSED(2, "another format", "square.gltf", "-o", "none.JPG");
    REFUSED(2, "--size", "square.gltf", "-o", "none.png", "--size=16385x1");
    REFUSED(2, "--background", "square.gltf", "-o", "none.png", "--background=12345");
    REFUSED(2, "RADIUS", "square.gltf", "-o", "none.png", "--orbit=0,0,-1");
    REFUSED(2, "--camera", "square.gltf", "-o", "none.png", "--camera=0", "--fov=30");
    assert_false(SDL_GetPathInfo("none.png", NULL));
}

static void a_models_texture_is_not_replaced(void **state) {
    (void)state;
    uint8_t green[4] = {0, 255, 0, 255};
    assert_ok(limn_save_png("square.png", &(limn_image){.pixels = green, .width = 1, .height = 1}));
    write_text("other.gltf", "{\"asset\":{\"version\":\"2.0\"},\"images\":[{\"uri\":\"square.png\"}]}");
    REFUSED(1, "part of a model", "other.gltf", "-o", "./square.png", "--size=8x8");
    REFUSED(1, "square.png, which is part of a model", "square.gltf", "other.gltf", "--out-dir=.", "--size=8x8");
    assert_color(read_pixel("square.png", 0, 0), LIMN_RGB(0, 255, 0));
}

static int write_models(void **state) {
    (void)state;
    write_square("square.gltf", "", 1);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_model_is_framed_at_any_size),
        cmocka_unit_test(the_camera_is_where_it_is_asked_to_be),
        cmocka_unit_test(alpha_is_straight),
        cmocka_unit_test(sequences_are_numbered_frames),
        cmocka_unit_test(a_batch_goes_on_past_bad_models_and_overwrites_nothing),
        cmocka_unit_test(bad_input_writes_nothing),
        cmocka_unit_test(a_models_texture_is_not_replaced),
    };
    return cmocka_run_group_tests(tests, write_models, NULL);
}
