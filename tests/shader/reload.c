// Live reload, on real pixels.
#include "fixtures.h"
#include "support/gpu.h"

#include <limn/app.h>
#include <limn/canvas.h>
#include <limn/imm.h>
#include <limn/reload.h>

#define RED LIMN_RGB(255, 0, 0)
#define GREEN LIMN_RGB(0, 255, 0)
#define BLUE LIMN_RGB(0, 0, 255)
#define BACKGROUND LIMN_RGB(9, 9, 9)

enum { NEVER_MS = 1000000 }; // so that only limn_wait_for_shader_set looks at the files

static int logged_errors;

static void count_errors(void *user, int category, SDL_LogPriority priority, const char *message) {
    if (category == SDL_LOG_CATEGORY_APPLICATION && priority == SDL_LOG_PRIORITY_ERROR) {
        logged_errors++;
    } else {
        SDL_GetDefaultLogOutputFunction()(user, category, priority, message);
    }
}

typedef struct scene {
    limn_context *ctx;
    limn_shader_set *set;
    limn_program program;
    limn_pipeline pipeline;
} scene;

static void add_program(scene *s, const limn_program_files *files, SDL_GPUPrimitiveType primitive) {
    assert_ok(s->set);
    s->program = limn_add_program(s->set, files);
    assert_ok(s->program.id);
    s->pipeline = limn_create_pipeline(s->ctx, &(limn_pipeline_desc){.program = s->program, .primitive = primitive});
    logged_errors = 0;
}

// The folder's a.frag over the whole screen.
static scene open_scene(limn_context *ctx, uint32_t poll_ms, const char *preamble, const limn_struct_layout *layout) {
    scene s = {ctx, limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = in_folder(""),
                                                                        .options.preamble = preamble,
                                                                        .poll_ms = poll_ms})};
    add_program(&s,
                &(limn_program_files){.vertex_shader = limn_get_shader(LIMN_QUAD_VERT),
                                      .fragment = "a.frag",
                                      .layouts = layout,
                                      .layout_count = layout != NULL},
                SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP);
    return s;
}

static void begin_drawing(const scene *s) {
    const limn_quad quad = {.target = {-1, 1, 1, -1}};
    limn_begin_pass(s->ctx, &(limn_pass_desc){.clear = BACKGROUND});
    limn_bind_pipeline(s->ctx, s->pipeline);
    limn_set_uniforms(s->ctx, LIMN_VERTEX, 0, &quad, sizeof quad);
}

static limn_color end_pass(limn_context *ctx) {
    limn_end_pass(ctx);
    test_picture picture = test_read_screen(ctx);
    const limn_color color = test_pixel(&picture, 31, 31);
    test_free_picture(&picture);
    assert_ok(limn_end_frame(ctx));
    return color;
}

static limn_color end_drawing(const scene *s) {
    limn_draw(s->ctx, &(limn_draw_desc){.count = 4});
    return end_pass(s->ctx);
}

static limn_color drawn(const scene *s) {
    begin_drawing(s);
    return end_drawing(s);
}

static limn_program_status status(const scene *s) {
    return limn_get_program_status(s->set, s->program);
}

static void assert_reloads(const scene *s, limn_color color) {
    assert_ok(limn_wait_for_shader_set(s->set));
    assert_int_equal(drawn(s), color);
}

static void await_update(const scene *s) {
    for (int waited = 0; !limn_update_shader_set(s->set); waited++) {
        assert_true(waited < 12000);
        SDL_Delay(5);
    }
}

static void follows_saves_by_polling(void **state) {
    use_folder("polling");
    put("a.frag", GLSL_SOLID("vec4(1, 0, 0, 1)"));
    scene s = open_scene(*state, 5, NULL, NULL);
    assert_int_equal(status(&s).state, LIMN_PROGRAM_COMPILING);
    assert_int_equal(drawn(&s), BACKGROUND);
    await_update(&s);
    assert_int_equal(drawn(&s), RED);

    put("a.frag~", GLSL_SOLID("vec4(0, 1, 0, 1)"));
    assert_ok(SDL_RenamePath(in_folder("a.frag~"), in_folder("a.frag")));
    await_update(&s);
    assert_int_equal(drawn(&s), GREEN);

    // The second save, of the same size, lands while the first is being compiled.
    put("a.frag", GLSL_SOLID("vec4(1, 0, 0, 1)"));
    SDL_Delay(20);
    put("a.frag", GLSL_SOLID("vec4(0, 0, 1, 1)"));
    while (drawn(&s) != BLUE) {
        await_update(&s);
    }
    limn_destroy_shader_set(s.set);
}

static void follows_includes_and_the_preamble_and_skips_what_is_unchanged(void **state) {
    use_folder("includes");
    put("shared.h", "#define LEVEL 1\n");
    put("tint.glsl", "#define TINT vec4(LEVEL, 0, 0, 1)\n");
    put("a.frag", "#include \"tint.glsl\"\n" GLSL_SOLID("TINT"));
    scene s = open_scene(*state, NEVER_MS, in_folder("shared.h"), NULL);
    assert_reloads(&s, RED);
    put("tint.glsl", "#define TINT vec4(0, LEVEL, 0, 1)\n");
    assert_reloads(&s, GREEN);
    put("shared.h", "#define LEVEL 0\n");
    assert_reloads(&s, LIMN_BLACK);

    put("shared.h", "#define LEVEL 0\r\n");
    assert_reloads(&s, LIMN_BLACK);
    assert_int_equal(status(&s).generation, 3);
    assert_false(limn_update_shader_set(s.set));
    limn_destroy_shader_set(s.set);
}

static void a_broken_shader_is_logged_once_and_the_last_good_one_draws(void **state) {
    use_folder("broken");
    scene s = open_scene(*state, NEVER_MS, NULL, NULL);
    assert_false(limn_wait_for_shader_set(s.set));
    assert_error("cannot read broken/a.frag");
    assert_int_equal(status(&s).state, LIMN_PROGRAM_FAILED);
    assert_int_equal(drawn(&s), BACKGROUND);

    put("a.frag", GLSL_SOLID("vec4(1, 0, 0, 1)"));
    assert_reloads(&s, RED);
    put("a.frag", "#include \"later.glsl\"\n" GLSL_SOLID("TINT"));
    for (int i = 0; i < 3; i++) {
        assert_false(limn_wait_for_shader_set(s.set));
    }
    assert_int_equal(logged_errors, 2);
    assert_int_equal(status(&s).state, LIMN_PROGRAM_OUTDATED);
    assert_contains(status(&s).message, "broken/a.frag:1:");
    assert_int_equal(drawn(&s), RED);

    put("later.glsl", "#define TINT vec4(0, 1, 0, 1)\n");
    assert_reloads(&s, GREEN);
    assert_int_equal(status(&s).state, LIMN_PROGRAM_READY);
    assert_string_equal(status(&s).message, "");

    put("a.frag", "layout(location = 3) in vec4 tint;\n" GLSL_SOLID("tint"));
    assert_false(limn_wait_for_shader_set(s.set));
    assert_false(limn_wait_for_shader_set(s.set));
    assert_contains(status(&s).message, "varying 'tint'");
    assert_int_equal(logged_errors, 3);
    assert_int_equal(drawn(&s), GREEN);
    limn_destroy_shader_set(s.set);
}

static void follows_new_bindings_and_refuses_a_changed_layout(void **state) {
    use_folder("bindings");
    put("a.frag", "layout(set = 3, binding = 0) uniform Look { vec4 tint; };\n" GLSL_SOLID("tint"));
    static const limn_shader_field fields[] = {{"tint", 0, 16}};
    static const limn_struct_layout layout = {"Look", 16, fields, 1};
    scene s = open_scene(*state, NEVER_MS, NULL, &layout);
    const limn_vec4 yellow = {1, 1, 0, 1};
    const limn_color cyan = LIMN_RGB(0, 255, 255);
    const limn_texture texture =
        limn_create_texture(s.ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &cyan});
    const char *edits[][2] = {{"tint;", "tint;"},
                              {"void main() { result = tint", "layout(set = 2, binding = 0) uniform sampler2D map;\n"
                                                              "void main() { result = tint * texture(map, vec2(0))"},
                              {"vec4 tint;", "vec3 tint2; vec4 tint;"}};
    for (size_t i = 0; i < SDL_arraysize(edits); i++) {
        replace_in("a.frag", edits[i][0], edits[i][1]);
        assert_int_equal(limn_wait_for_shader_set(s.set), i < 2);
        begin_drawing(&s);
        limn_set_uniforms(s.ctx, LIMN_FRAGMENT, 0, &yellow, sizeof yellow);
        limn_bind_texture(s.ctx, LIMN_FRAGMENT, 0, texture, (limn_sampler){0});
        assert_int_equal(end_drawing(&s), i ? GREEN : LIMN_RGB(255, 255, 0));
    }
    assert_contains(status(&s).message, "field 'tint2' of block 'Look'");
    limn_destroy_shader_set(s.set);
}

#define POINT_VERT                                                                                                     \
    "#include \"link.glsl\"\nlayout(location = 0) out TYPE tint;\n"                                                    \
    "void main() { tint = TYPE(VALUE); gl_Position = vec4(-1.0 / 64, 1.0 / 64, 0, 1); }\n"
#define POINT_FRAG "#include \"link.glsl\"\nlayout(location = 0) in TYPE tint;\n" GLSL_SOLID("vec4(tint.xy, 0, 1)")

// They draw points, which the validation layer allows only because a point size was added.
static void both_stages_change_together_and_shipping_is_one_call(void **state) {
    use_folder("stages");
    put("link.glsl", "#define TYPE vec2\n#define VALUE 1, 0\n");
    put("p.vert", POINT_VERT);
    put("p.frag", POINT_FRAG);
    const limn_shader_set_desc desc = {.folder = "stages", .poll_ms = NEVER_MS};
    const limn_program_files files = {.vertex = "p.vert", .fragment = "p.frag"};
    scene s = {*state, limn_create_shader_set(*state, &desc)};
    add_program(&s, &files, SDL_GPU_PRIMITIVETYPE_POINTLIST);
    assert_reloads(&s, RED);
    put("link.glsl", "#define TYPE vec3\n#define VALUE 0, 1, 0\n");
    assert_reloads(&s, GREEN);
    assert_int_equal(logged_errors, 0);
    limn_destroy_shader_set(s.set);

    assert_null(limn_load_shader_set(s.ctx, &desc));
    assert_error("stages/compiled/manifest.json");
    assert_ok(build_folder(WITHOUT_DXIL, NULL));
    assert_ok(SDL_RemovePath(in_folder("p.frag")));
    s.set = limn_load_shader_set(s.ctx, &desc);
    add_program(&s, &files, SDL_GPU_PRIMITIVETYPE_POINTLIST);
    assert_int_equal(status(&s).state, LIMN_PROGRAM_READY);
    assert_int_equal(drawn(&s), GREEN);
    assert_false(limn_add_program(s.set, &(limn_program_files){.compute = "absent.comp"}).id);
    assert_error("no compiled shader absent.comp");
    limn_destroy_shader_set(s.set);
}

static void reloads_compute_shaders_and_hlsl(void **state) {
    use_folder("compute");
    put("n.comp", "layout(local_size_x = 1) in;\nlayout(set = 1, binding = 0) buffer Out { uint n; };\n"
                  "void main() { n = 1; }\n");
    put("n.comp.hlsl", "RWStructuredBuffer<uint> n : register(u0, space1);\n"
                       "[numthreads(1, 1, 1)] void main() { n[0] = 1; }\n");
    limn_context *ctx = *state;
    limn_shader_set *set =
        limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = "compute", .poll_ms = NEVER_MS});
    const limn_buffer buffer =
        limn_create_buffer(ctx, &(limn_buffer_desc){.size = 4, .usage = LIMN_STORAGE_BUFFER, .writable = true});
    const char *files[] = {"n.comp", has_program("dxc") ? "n.comp.hlsl" : NULL};
    for (size_t i = 0; i < SDL_arraysize(files) && files[i]; i++) {
        const limn_program program = limn_add_program(set, &(limn_program_files){.compute = files[i]});
        for (uint32_t expected = 1, n = 0; expected <= 2; expected++) {
            replace_in(files[i], "= 1;", expected == 1 ? "= 1;" : "= 2;");
            assert_ok(limn_wait_for_shader_set(set));
            assert_ok(limn_dispatch(
                ctx, &(limn_dispatch_desc){.program = program, .groups = {1}, .writable_buffers = {buffer}}));
            assert_ok(limn_read_buffer(ctx, buffer, 0, sizeof n, &n));
            assert_int_equal(n, expected);
        }
    }
    limn_destroy_shader_set(set);
}

static void the_canvas_follows_a_reloaded_program(void **state) {
    limn_context *ctx = *state;
    use_folder("canvas");
    put("a.frag", "#include <limn/canvas.glsl>\nvec4 limn_shade(limn_pixel pixel) { return pixel.color.grba; }\n");
    limn_shader_set *set =
        limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = "canvas", .poll_ms = NEVER_MS});
    const limn_program program = limn_add_program(
        set, &(limn_program_files){.vertex_shader = limn_canvas_vertex_shader(), .fragment = "a.frag"});
    const limn_color expected[] = {BACKGROUND, GREEN, BLUE};
    const limn_vec4 blue = {0, 0, 1, 1};
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        if (i == 2) {
            put("a.frag", "#include <limn/canvas.glsl>\nlayout(set = 3, binding = 0) uniform Look { vec4 tint; };\n"
                          "vec4 limn_shade(limn_pixel pixel) { return tint; }\n");
        }
        assert_ok(i == 0 || limn_wait_for_shader_set(set));
        limn_begin_pass(ctx, &(limn_pass_desc){.clear = BACKGROUND});
        limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, &blue, sizeof blue);
        limn_set_canvas_program(ctx, program);
        limn_draw_rect(ctx, (limn_rect){0, 0, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE}, RED);
        limn_set_canvas_program(ctx, (limn_program){0});
        assert_int_equal(end_pass(ctx), expected[i]);
    }
    limn_destroy_shader_set(set);
}

static void immediate_mode_follows_a_reloaded_program(void **state) {
    limn_context *ctx = *state;
    use_folder("immediate");
    put("a.vert", "layout(location = 0) in vec2 pos;\nvoid main() { gl_Position = vec4(pos, 0, 1); }\n");
    put("a.frag", GLSL_SOLID("vec4(0, 1, 0, 1)"));
    limn_shader_set *set =
        limn_create_shader_set(ctx, &(limn_shader_set_desc){.folder = "immediate", .poll_ms = NEVER_MS});
    const limn_program program = limn_add_program(set, &(limn_program_files){.vertex = "a.vert", .fragment = "a.frag"});
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    limn_imm *imm = limn_bind_program(ctx, program, &format);
    const limn_color expected[] = {BACKGROUND, GREEN, BLUE};
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        if (i == 2) {
            put("a.frag", "layout(set = 3, binding = 0) uniform Look { vec4 tint; };\n" GLSL_SOLID("tint"));
        }
        assert_ok(i == 0 || limn_wait_for_shader_set(set));
        limn_begin_pass(ctx, &(limn_pass_desc){.clear = BACKGROUND});
        if (i == 2) {
            limn_uniform4f(imm, "tint", 0, 0, 1, 1);
        }
        limn_begin(imm, LIMN_TRIANGLES, 3);
        limn_vertex2f(imm, pos, -1, -1);
        limn_vertex2f(imm, pos, 3, -1);
        limn_vertex2f(imm, pos, -1, 3);
        limn_end(imm);
        assert_int_equal(end_pass(ctx), expected[i]);
    }
    limn_destroy_shader_set(set);
}

static void refuses_files_that_make_no_program(void **state) {
    limn_shader_set *set = limn_create_shader_set(*state, &(limn_shader_set_desc){.options.glslang = "no-glslang"});
    const struct {
        limn_program_files files;
        const char *error;
    } cases[] = {
        {{.vertex = "a.vert"}, "one vertex and one fragment"},
        {{.fragment = "a.frag", .compute = "a.comp"}, "one vertex and one fragment"},
        {{.vertex = "a.frag", .fragment = "a.frag"}, "a.frag is not a vertex shader"},
        {{.vertex = "a.geom", .fragment = "a.frag"}, "no such stage"},
        {{.compute = "a.txt"}, "must end in"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_false(limn_add_program(set, &cases[i].files).id);
        assert_error(cases[i].error);
    }
    assert_int_equal(limn_get_program_status(set, (limn_program){0}).state, LIMN_PROGRAM_UNKNOWN);
    use_folder("untooled");
    put("a.comp", "");
    assert_ok(limn_add_program(set, &(limn_program_files){.compute = "untooled/a.comp"}).id);
    assert_false(limn_wait_for_shader_set(set));
    assert_error("glslang-tools");
    limn_destroy_shader_set(set);
}

typedef struct headless_run {
    scene scene;
    limn_color drawn;
} headless_run;

static bool open_run(limn_context *ctx, void *user) {
    ((headless_run *)user)->scene = open_scene(ctx, NEVER_MS, NULL, NULL);
    return true;
}

static void draw_run(limn_context *ctx, const limn_frame *frame) {
    headless_run *run = frame->user;
    limn_update_shader_set(run->scene.set);
    begin_drawing(&run->scene);
    limn_draw(ctx, &(limn_draw_desc){.count = 4});
    run->drawn = end_pass(ctx);
}

static void close_run(limn_context *ctx, void *user) {
    (void)ctx;
    limn_destroy_shader_set(((headless_run *)user)->scene.set);
}

static void a_headless_run_waits_for_its_shaders_and_fails_on_a_broken_one(void **state) {
    (void)state;
    headless_run run = {0};
    const limn_app_desc desc = {
        .user = &run, .init = open_run, .draw = draw_run, .quit = close_run, .width = 32, .height = 32, .frames = 1};
    use_folder("headless");
    put("a.frag", "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }\n");
    assert_int_equal(limn_run(&desc), 0);
    assert_int_equal(run.drawn, GREEN);
    put("a.frag", "broken");
    assert_int_equal(limn_run(&desc), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(follows_saves_by_polling),
        gpu_test(follows_includes_and_the_preamble_and_skips_what_is_unchanged),
        gpu_test(a_broken_shader_is_logged_once_and_the_last_good_one_draws),
        gpu_test(follows_new_bindings_and_refuses_a_changed_layout),
        gpu_test(both_stages_change_together_and_shipping_is_one_call),
        gpu_test(reloads_compute_shaders_and_hlsl),
        gpu_test(the_canvas_follows_a_reloaded_program),
        gpu_test(immediate_mode_follows_a_reloaded_program),
        gpu_test(refuses_files_that_make_no_program),
    };
    SDL_SetLogOutputFunction(count_errors, NULL);
    if (!has_program("glslangValidator")) {
        return SKIPPED;
    }
    const int failures = cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
    // Apart, because limn_run shuts SDL down.
    const struct CMUnitTest loop_tests[] = {
        cmocka_unit_test(a_headless_run_waits_for_its_shaders_and_fails_on_a_broken_one)};
    return failures + cmocka_run_group_tests(loop_tests, NULL, NULL);
}
