// limn play, drawing one frame into a file.
#include "fixtures.h"

#include <limn/image.h>

static test_run play(const char *file) {
    SDL_RemovePath("out.png");
    return test_run_program("limn", "play", in_folder(file), "-o", "out.png", "--size", "10x4", "--time", "0.2", NULL);
}

// At x = 2, y = 3, whose centre has the UV (0.25, 0.875).
static void assert_plays(const char *file, int red, int green, int blue) {
    test_run run = play(file);
    if (run.status != 0) {
        fail_msg("%s", run.errors);
    }
    test_free_run(&run);
    limn_image image;
    assert_ok(limn_load_image("out.png", NULL, &image));
    assert_true(image.width == 10 && image.height == 4);
    const int expected[] = {red, green, blue, 255};
    for (int i = 0; i < 4; i++) {
        assert_in_range(image.pixels[(3 * 10 + 2) * 4 + i] + 1, expected[i], expected[i] + 2);
    }
    limn_free_image(&image);
}

static void gives_time_size_and_a_uv(void **state) {
    (void)state;
    use_folder("play");
    put("a.frag",
        "layout(set = 3, binding = 0) uniform U { vec4 mouse; float other; vec2 u_resolution; float iTime; };\n"
        "layout(location = 0) in vec2 uv;\n" GLSL_SOLID("vec4(uv.y, iTime + other, u_resolution.x / 255, 0)"));
    assert_plays("a.frag", 223, 51, 10);
}

static void feeds_any_inputs_and_resources(void **state) {
    (void)state;
    use_folder("play");
    put("a.frag", "layout(location = 0) in vec4 color;\nlayout(location = 1) flat in int index;\n"
                  "layout(location = 3) in vec2 uv;\nlayout(set = 2, binding = 0) uniform sampler2D map;\n"
                  "layout(set = 2, binding = 1) uniform samplerCube sky;\n"
                  "layout(set = 2, binding = 2) uniform texture2DArray cells;\n"
                  "layout(set = 2, binding = 3) readonly buffer B { float items[]; };\n" GLSL_SOLID(
                      "color * vec4(uv.x, texture(map, vec2(0.05)).x, items[index] + 1, 1)"));
    assert_plays("a.frag", 64, 192, 255);
    if (has_program("dxc")) {
        put("a.frag.hlsl", "cbuffer U : register(b0, space3) { float time; float2 size; };\n"
                           "float4 main(float4 color : COLOR, float2 uv : TEXCOORD, uint i : I) : SV_Target {\n"
                           "    return color * float4(uv.x, time + i, size.y / 255, 1);\n}\n");
        assert_plays("a.frag.hlsl", 64, 51, 4);
    }
}

static void takes_a_name_with_no_stage_and_never_writes_over_it(void **state) {
    (void)state;
    use_folder("play");
    put("sky.glsl", GLSL_SOLID("vec4(1, 0, 0.2, 1)"));
    test_run run = test_run_program("limn", "play", in_folder("sky.glsl"), "-o", in_folder("./sky.glsl"), NULL);
    assert_int_equal(run.status, 2);
    test_free_run(&run);
    assert_plays("sky.glsl", 255, 0, 51);
    if (has_program("dxc")) {
        put("sky.HLSL", "float4 main() : SV_Target { return float4(0.2, 1, 0, 1); }");
        assert_plays("sky.HLSL", 51, 255, 0);
    }
}

static void a_bad_shader_gives_its_cause_and_no_picture(void **state) {
    (void)state;
    use_folder("play");
    put("a.frag", GLSL_SOLID("oops"));
    put("a.vert", "");
    put("int.frag", "layout(location = 0) out uvec4 c; void main() { c = uvec4(1); }");
    const char *cases[][2] = {{"a.frag", "play/a.frag:2:"},
                              {"a.vert", "not a fragment shader"},
                              {"b.frag", "no such file"},
                              {"int.frag", "writes uint"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        test_run run = play(cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.errors, cases[i][1]);
        assert_false(SDL_GetPathInfo("out.png", NULL));
        test_free_run(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_time_size_and_a_uv),
        cmocka_unit_test(feeds_any_inputs_and_resources),
        cmocka_unit_test(takes_a_name_with_no_stage_and_never_writes_over_it),
        cmocka_unit_test(a_bad_shader_gives_its_cause_and_no_picture),
    };
    return has_program("glslangValidator") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
