// Checking and loading compiled output. No compiler runs: the output is that of Limn's own shaders.
#include "fixtures.h"

static void copy_own_shaders(void) {
    char source[512];
    SDL_snprintf(source, sizeof source, "%s/shaders", SDL_getenv("LIMN_SOURCE_DIR"));
    use_folder("own");
    char **files = SDL_GlobDirectory(source, NULL, 0, NULL);
    for (char **file = files; *file; file++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/%s", source, *file);
        SDL_PathInfo info;
        assert_ok(SDL_GetPathInfo(path, &info));
        size_t size;
        void *bytes = info.type == SDL_PATHTYPE_FILE ? SDL_LoadFile(path, &size) : NULL;
        if (bytes) {
            put_bytes(*file, bytes, size);
        } else {
            assert_ok(SDL_CreateDirectory(in_folder(*file)));
        }
        SDL_free(bytes);
    }
    SDL_free((void *)files);
}

static void assert_stale(const char *part) {
    assert_false(limn_check_shaders(in_folder("")));
    assert_error(part);
}

static void names_each_shader_that_is_stale(void **state) {
    (void)state;
    copy_own_shaders();
    replace_in("solid.frag.hlsl", "return color", "return -color");
    put("new.frag", "");
    assert_ok(SDL_RemovePath(in_folder("texture.frag.hlsl")));
    assert_ok(SDL_RemovePath(in_folder("compiled/quad.vert.msl")));
    put("compiled/old.vert.spv", "");
    put("compiled/solid.frag.spv", "altered");
    size_t size;
    char *dxil = get("compiled/texture.frag.dxil", &size);
    SDL_memset(dxil + 4, 0, 16);
    put_bytes("compiled/texture.frag.dxil", dxil, size);
    SDL_free(dxil);

    assert_stale("solid.frag: own/solid.frag.hlsl has changed");
    assert_error("new.frag: the source new.frag has no bytecode");
    assert_error("texture.frag: it is bytecode without a source");
    assert_error("quad.vert: cannot read own/compiled/quad.vert.msl");
    assert_error("own/compiled/old.vert.spv is bytecode without a source");
    assert_error("solid.frag: own/compiled/solid.frag.spv was altered");
    assert_error("texture.frag: own/compiled/texture.frag.dxil is unsigned");
    assert_null(limn_load_shader_pack("own"));
}

static void save_with_crlf(const char *file) {
    size_t size, length = 0;
    char *text = get(file, &size), *changed = SDL_malloc(2 * size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n') {
            changed[length++] = '\r';
        }
        changed[length++] = text[i];
    }
    put_bytes(file, changed, length);
    SDL_free(changed);
    SDL_free(text);
}

static void a_crlf_checkout_is_current_but_an_edited_table_is_not(void **state) {
    (void)state;
    copy_own_shaders();
    const char *files[] = {"solid.frag.hlsl", "compiled/solid.frag.msl", "compiled/manifest.json", "compiled/shaders.c",
                           "compiled/shaders.h"};
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        save_with_crlf(files[i]);
    }
    assert_ok(limn_check_shaders("own"));
    replace_in("compiled/shaders.c", "limn_shader_solid_frag_spv[] = {\r\n1", "limn_shader_solid_frag_spv[] = {\r\n2");
    assert_stale("solid.frag: its embedded table in own/compiled/shaders.c disagrees");
}

// As the first release wrote it. Every later one must read this.
static void put_first_format(void) {
    use_folder("first");
    assert_ok(SDL_CreateDirectory(in_folder("compiled")));
    put("a.frag", "#include \"b.glsl\"\n");
    put("b.glsl", "");
    put("compiled/a.frag.spv", "abc");
    put("compiled/manifest.json",
        "{\"format\": 1, \"revision\": 1, \"formats\": [\"spv\"], \"glsl_version\": \"450\", \"shaders\": [{\n"
        "\"name\": \"a.frag\", \"stage\": \"fragment\", \"tools\": \"\",\n"
        "\"sources\": {\"a.frag\": \"dfa78d29e2d6a151f5e61cab952e98d3e0f1f7d6134d82f1beea791f0c2a4da0\",\n"
        "              \"b.glsl\": \"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855\"},\n"
        "\"bytecode\": {\"spv\": \"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"},\n"
        "\"sampled_textures\": [{\"name\": \"sky\", \"kind\": \"cube\"}],\n"
        "\"uniform_blocks\": [{\"name\": \"Look\", \"size\": 16,\n"
        "                     \"fields\": [{\"name\": \"tint\", \"offset\": 0, \"size\": 16}]}],\n"
        "\"inputs\": [{\"name\": \"id\", \"location\": 1, \"scalar\": \"uint\", \"components\": 2, \"flat\": "
        "true}]}]}");
}

static void reads_the_first_format(void **state) {
    (void)state;
    put_first_format();
    assert_ok(limn_check_shaders("first"));
    limn_shader_pack *pack = limn_load_shader_pack("first");
    const limn_shader *shader = limn_find_shader(pack, "a.frag");
    assert_int_equal(shader->code[LIMN_SPIRV].size, 3);
    assert_int_equal(shader->resources[LIMN_SAMPLED_TEXTURES].slots[0].kind, LIMN_TEXTURE_CUBE);
    assert_string_equal(shader->blocks[0].fields[0].name, "tint");
    assert_true(shader->inputs[0].flat && shader->inputs[0].scalar == LIMN_SHADER_UINT);
    assert_null(limn_find_shader(pack, "a.vert"));
    assert_error("first has no compiled shader a.vert");
    limn_destroy_shader_pack(pack);

    put("b.glsl", " ");
    assert_stale("a.frag: first/b.glsl has changed");
    assert_ok(SDL_RemovePath(in_folder("b.glsl")));
    assert_stale("a.frag: it was compiled from b.glsl, which is gone");
}

static void refuses_a_damaged_manifest(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"\"format\": 1", "\"format\": 2", "from a later Limn"},
        {"}]}]}", "}]}]", "not JSON"},
        {"\"name\": \"a.frag\"", "\"name\": \"../a.frag\"", "\"name\""},
        {"\"cube\"", "\"sphere\"", "shader a.frag: \"kind\""},
        {"\"offset\": 0", "\"offset\": 4", "\"offset\""},
        {"\"components\": 2", "\"components\": 2.5", "\"components\""},
        {"[\"spv\"]", "[\"spv\", \"msl\"]", "\"bytecode\""},
        {"sampled_textures", "writable_textures", "\"writable_textures\""},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        put_first_format();
        replace_in("compiled/manifest.json", cases[i][0], cases[i][1]);
        assert_null(limn_load_shader_pack("first"));
        assert_error("first/compiled/manifest.json");
        assert_error(cases[i][2]);
    }
}

static void survives_each_failed_allocation(void **state) {
    (void)state;
    put_first_format();
    put("compiled/stray.frag.spv", "");
    assert_false(limn_check_shaders("first"));
    const int32_t live = test_live_allocations();
    for (int32_t number = 1, failed = true; failed; number++) {
        test_fail_allocation(number);
        limn_destroy_shader_pack(limn_load_shader_pack("first"));
        assert_false(limn_check_shaders("first"));
        assert_false(limn_build_shaders(&(limn_shader_build_desc){.folder = "first", .options.dxc = "none"}, NULL));
        failed = test_fail_allocation(0);
        assert_in_range(test_live_allocations(), 0, live + 8); // what SDL keeps after its first use
    }
}

int main(void) {
    test_watch_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_each_shader_that_is_stale),
        cmocka_unit_test(a_crlf_checkout_is_current_but_an_edited_table_is_not),
        cmocka_unit_test(reads_the_first_format),
        cmocka_unit_test(refuses_a_damaged_manifest),
        cmocka_unit_test(survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
