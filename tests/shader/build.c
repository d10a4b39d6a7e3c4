// Building a folder: what is compiled, what is written, and what is said when it fails.
#include "fixtures.h"

static void assert_builds(const limn_shader_build_desc *desc, uint32_t compiled, uint32_t unchanged, uint32_t removed) {
    limn_shader_build_stats stats;
    assert_ok(desc ? limn_build_shaders(desc, &stats) : build_folder(WITHOUT_DXIL, &stats));
    assert_int_equal(stats.compiled, compiled);
    assert_int_equal(stats.unchanged, unchanged);
    assert_int_equal(stats.removed, removed);
    assert_ok(limn_check_shaders(in_folder("")));
}

static void compiles_only_what_changed(void **state) {
    (void)state;
    use_folder("incremental");
    put("tint.glsl", "const vec4 tint = vec4(1);\n");
    put("a.frag", "#include \"tint.glsl\"\n" GLSL_SOLID("tint"));
    put("B.FRAG", GLSL_SOLID("vec4(0)"));
    put(".#a.frag", "an editor's lock");
    assert_builds(NULL, 2, 0, 0);
    assert_true(exists("compiled/B.frag.spv") && exists("compiled/a.frag.msl") && !exists("compiled/a.frag.dxil"));
    const uint32_t first = output_checksum();

    // With nothing to do, no compiler is needed.
    assert_builds(
        &(limn_shader_build_desc){.folder = "incremental", .options = {.formats = WITHOUT_DXIL, .glslang = "none"}}, 0,
        2, 0);
    put("compiled/B.frag.spv", "damaged");
    assert_builds(NULL, 1, 1, 0);
    put("compiled/manifest.json", "<<<<<<<");
    assert_builds(NULL, 2, 0, 0);
    assert_int_equal(output_checksum(), first);

    put("tint.glsl", "const vec4 tint = vec4(0.5);\n");
    assert_builds(NULL, 1, 1, 0);
    put("compiled/notes.spv", "not ours");
    assert_ok(SDL_RemovePath(in_folder("B.FRAG")));
    assert_builds(NULL, 0, 1, 1);
    assert_true(!exists("compiled/B.frag.spv") && exists("compiled/notes.spv"));
    assert_builds(&(limn_shader_build_desc){.folder = "incremental", .options.formats = 1 << LIMN_SPIRV}, 0, 1, 0);
    assert_false(exists("compiled/a.frag.msl"));
    assert_builds(NULL, 1, 0, 0);
}

static void a_failed_build_changes_nothing(void **state) {
    (void)state;
    use_folder("failing");
    put("a.frag", GLSL_SOLID("vec4(0)"));
    assert_builds(NULL, 1, 0, 0);
    const uint32_t before = output_checksum();

    put("a.frag", GLSL_SOLID("vec4(1)"));
    put("b.frag", GLSL_SOLID("oops"));
    assert_false(build_folder(WITHOUT_DXIL, NULL));
    assert_error("failing/b.frag:2:");
    assert_int_equal(output_checksum(), before);

    assert_ok(SDL_RemovePath(in_folder("b.frag")));
    assert_ok(SDL_CreateDirectory(in_folder("taken.h")));
    assert_false(limn_build_shaders(
        &(limn_shader_build_desc){.folder = "failing", .options.formats = WITHOUT_DXIL, .header = "failing/taken.h"},
        NULL));
    assert_error("cannot write failing/taken.h");
    assert_int_equal(output_checksum(), before);
}

static void gives_the_same_bytes_in_any_folder_however_files_are_saved(void **state) {
    (void)state;
    use_folder("clean");
    assert_ok(SDL_CreateDirectory(in_folder("l\303\257b $x")));
    put("l\303\257b $x/a.glsl", "#pragma once\n#include \"../b.glsl\"\nconst vec4 tint = base;\n");
    put("b.glsl", "#ifndef B\n#define B\nconst vec4 base = vec4(1);\n#include \"l\303\257b $x/a.glsl\"\n#endif\n");
    put("a.frag", "// A comment\n#version 450\n#include \"l\303\257b $x/a.glsl\"\n" GLSL_SOLID("tint"));
    assert_builds(NULL, 1, 0, 0);
    const uint32_t clean = output_checksum();

    use_folder("-caf\303\251 `x` $(y); 'q' \"z\" *");
    assert_ok(SDL_CreateDirectory(in_folder("l\303\257b $x")));
    put("l\303\257b $x/a.glsl", "\xEF\xBB\xBF#pragma once\r\n#include \"../b.glsl\"\r\nconst vec4 tint = base;\r\n");
    put("b.glsl", "#ifndef B\r#define B\rconst vec4 base = vec4(1);\r#include \"l\303\257b $x/a.glsl\"\r#endif\r");
    put("a.frag",
        "\xEF\xBB\xBF// A comment\r\n#version 450\r\n#include \"l\303\257b $x/a.glsl\"\r\n" GLSL_SOLID("tint"));
    assert_builds(NULL, 1, 0, 0);
    assert_int_equal(output_checksum(), clean);
}

static void errors_give_the_real_file_and_line(void **state) {
    (void)state;
    use_folder("lines");
    put("preamble.h", "#define A 1\n#define B 2\n#define C 3\n");
    put("fine.glsl", "\n\n\n\n");
    put("broken.glsl", "#pragma once\n\nfloat x = oops;\n");
    put("after.frag", "#version 450\n#if 0\n#include \"absent.glsl\"\n#endif\n/*\n#include \"no.glsl\"\n*/\n"
                      "#include \"fine.glsl\"\nfloat y = oops;\n");
    put("inside.frag", "#include \"broken.glsl\"\n");
    put("missing.frag", "\n#include \"absent.glsl\"\n");
    put("endless.frag", "#include \"endless.frag\"\n");
    limn_shader_build_desc desc = {.folder = "lines",
                                   .options = {.formats = WITHOUT_DXIL, .preamble = "lines/preamble.h"}};
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("lines/after.frag:9: 'oops'");
    assert_error("lines/broken.glsl:3: 'oops'");
    assert_error("while compiling lines/inside.frag");
    assert_error("lines/missing.frag:2:");
    assert_error("absent.glsl");
    assert_error("lines/endless.frag:1:");
    assert_error("includes itself without end");

    use_folder("lines");
    put("preamble.h", "\nfloat x = oops;\n");
    put("a.frag", GLSL_SOLID("vec4(0)"));
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("lines/preamble.h:2: 'oops'");
}

static void takes_a_version_and_an_include_folder(void **state) {
    (void)state;
    use_folder("options");
    assert_ok(SDL_CreateDirectory(in_folder("more")));
    put("more/a.glsl", "#if __VERSION__ != 460\n#error wrong version\n#endif\n");
    put("a.frag",
        "#include <a.glsl>\n#include <limn/shader_types.h>\nLIMN_STRUCT(s) { int i; };\n" GLSL_SOLID("vec4(0)"));
    limn_shader_build_desc desc = {
        .folder = "options",
        .options = {.formats = WITHOUT_DXIL, .version = "#version 460\n", .include_folder = "options/more/"}};
    assert_builds(&desc, 1, 0, 0);
    desc.options.version = "450";
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("options/more/a.glsl:2:");
    desc.options.version = "450\nvoid";
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("is not a GLSL version");
}

static void assert_compiles(const char *language, const char *standard, const char *file) {
    char include[1024];
    SDL_snprintf(include, sizeof include, "-I%s/include", SDL_getenv("LIMN_SOURCE_DIR"));
    char *output = run_program((const char *[]){C_COMPILER, "-x", language, standard, "-fsyntax-only", "-Wall",
                                                "-Wextra", "-Wpedantic", "-Werror", include, in_folder(file), NULL});
    assert_non_null(output);
    SDL_free(output);
}

static void embeds_tables_that_c_and_cpp_compile(void **state) {
    (void)state;
    use_folder("embedded");
    put("my \"sky\".frag", "layout(set = 3, binding = 0) uniform Look { vec4 tint; };\n"
                           "layout(set = 2, binding = 0) uniform sampler2D map;\n" GLSL_SOLID("tint"));
    put("user.c", "#include \"tables.h\"\n#include <limn/shader_types.h>\n"
                  "const limn_shader *sky(void) { return &shader_my_sky_frag; }\n");
    limn_shader_build_desc desc = {
        .folder = "embedded", .options.formats = WITHOUT_DXIL, .header = "embedded/tables.h"};
    assert_builds(&desc, 1, 0, 0);
    assert_compiles("c", "-std=c11", "user.c");
    assert_compiles("c++", "-std=c++11", "user.c");
    desc.source = "embedded/tables.c";
    assert_builds(&desc, 0, 1, 0);
    assert_compiles("c", "-std=c11", "user.c");
    assert_compiles("c++", "-std=c++11", "tables.c");

    // A later build that does not name them still keeps them current.
    put("other.frag", GLSL_SOLID("vec4(0)"));
    assert_builds(NULL, 1, 1, 0);
    char *header = get("tables.h", NULL);
    assert_contains(header, "shader_other_frag");
    SDL_free(header);

    put("my-sky.frag", GLSL_SOLID("vec4(0)"));
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("would both be shader_my_sky_frag");
}

static void says_what_is_wrong_with_a_folder(void **state) {
    (void)state;
    assert_false(limn_build_shaders(&(limn_shader_build_desc){.folder = "nowhere"}, NULL));
    assert_error("nowhere: there is no such folder");
    const struct {
        const char *file, *error;
    } cases[] = {
        {"notes.txt", "has no shaders"},
        {"fur.geom", "fur.geom: SDL_GPU has no such stage"},
        {"fur.tesc", "no such stage"},
        {"fur.tese.hlsl", "no such stage"},
        {"a.frag.hlsl", "cannot run no-dxc. DXC compiles HLSL"},
        {"a.frag", "github.com/microsoft/DirectXShaderCompiler"},
    };
    const limn_shader_build_desc desc = {.folder = "wrong", .options.dxc = "no-dxc"};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        use_folder("wrong");
        put(cases[i].file, "");
        assert_false(limn_build_shaders(&desc, NULL));
        assert_error(cases[i].error);
    }
    put("a.frag.hlsl", "");
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error("a.frag and a.frag.hlsl would both be");
}

static void the_commands_keep_their_exit_statuses(void **state) {
    (void)state;
    use_folder("command");
    put("a.frag", GLSL_SOLID("vec4(0)"));
    const struct {
        const char *words[4];
        int status;
        const char *said;
    } cases[] = {
        {{"check", "command"}, 1, "a.frag"},
        {{"build", "command", "--formats", "spirv,msl"}, 0, "1 compiled"},
        {{"check", "command"}, 0, "up to date"},
        {{"build", "command", "--formats", "spirv,glsl"}, 2, "--formats"},
        {{"build", "nowhere"}, 1, "nowhere"},
        {{"build"}, 2, "--help"},
        {{"--help"}, 0, "check"},
        {{NULL}, 2, "build"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const char *const *words = cases[i].words;
        test_run run = test_run_program("limn", "shaders", words[0], words[1], words[2], words[3], NULL);
        assert_int_equal(run.status, cases[i].status);
        assert_contains(run.status ? run.errors : run.output, cases[i].said);
        test_free_run(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiles_only_what_changed),
        cmocka_unit_test(a_failed_build_changes_nothing),
        cmocka_unit_test(gives_the_same_bytes_in_any_folder_however_files_are_saved),
        cmocka_unit_test(errors_give_the_real_file_and_line),
        cmocka_unit_test(takes_a_version_and_an_include_folder),
        cmocka_unit_test(embeds_tables_that_c_and_cpp_compile),
        cmocka_unit_test(says_what_is_wrong_with_a_folder),
        cmocka_unit_test(the_commands_keep_their_exit_statuses),
    };
    return has_program("glslangValidator") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
