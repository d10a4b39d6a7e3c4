// What reflection finds in GLSL, and what it refuses.
#include "fixtures.h"

#include <limn/shader_types.h>

static void reflects_every_kind_of_resource(void **state) {
    (void)state;
    use_folder("resources");
    put("all.comp", "layout(local_size_x = 8, local_size_y = 4) in;\n"
                    "layout(set = 0, binding = 0) uniform sampler2D unused;\n"
                    "layout(set = 0, binding = 1) uniform samplerCube sky;\n"
                    "layout(set = 0, binding = 2) uniform texture3D volume;\n"
                    "layout(set = 0, binding = 3) readonly buffer Items { vec4 items[]; };\n"
                    "layout(set = 1, binding = 0, rgba8) writeonly uniform image2D picture;\n"
                    "layout(set = 1, binding = 1) buffer Sums { vec4 sums[]; };\n"
                    "layout(set = 2, binding = 0) uniform Unused { float nothing; };\n"
                    "struct Sun { vec3 direction; float power; };\n"
                    "layout(set = 2, binding = 1) uniform Frame { Sun sun; mat3 turn; float weights[3]; vec2 last; };\n"
                    "void main() {\n"
                    "    sums[0] = textureLod(sky, turn * sun.direction, 0) + texelFetch(volume, ivec3(0), 0);\n"
                    "    imageStore(picture, ivec2(last), items[0] * weights[2]);\n"
                    "}\n");
    limn_shader_pack *pack = build_pack(WITHOUT_DXIL);
    const limn_shader *shader = limn_find_shader(pack, "all.comp");
    assert_memory_equal(shader->threads, ((uint32_t[]){8, 4, 1}), sizeof shader->threads);
    const uint32_t counts[LIMN_RESOURCE_CLASS_COUNT] = {2, 1, 1, 1, 1};
    const char *last_names[LIMN_RESOURCE_CLASS_COUNT] = {"sky", "volume", "Items", "picture", "Sums"};
    for (int group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        assert_int_equal(shader->resources[group].count, counts[group]);
        assert_string_equal(shader->resources[group].slots[counts[group] - 1].name, last_names[group]);
    }
    assert_int_equal(shader->resources[LIMN_SAMPLED_TEXTURES].slots[1].kind, LIMN_TEXTURE_CUBE);
    assert_int_equal(shader->resources[LIMN_STORAGE_TEXTURES].slots[0].kind, LIMN_TEXTURE_3D);

    const limn_shader_field fields[] = {
        {"sun.direction", 0, 12}, {"sun.power", 12, 4}, {"turn", 16, 44}, {"weights", 64, 36}, {"last", 112, 8}};
    assert_int_equal(shader->block_count, 2);
    assert_int_equal(shader->blocks[1].size, 120);
    assert_int_equal(shader->blocks[1].field_count, SDL_arraysize(fields));
    for (size_t i = 0; i < SDL_arraysize(fields); i++) {
        assert_string_equal(shader->blocks[1].fields[i].name, fields[i].name);
        assert_int_equal(shader->blocks[1].fields[i].offset, fields[i].offset);
        assert_int_equal(shader->blocks[1].fields[i].size, fields[i].size);
    }

    // Metal's indices count the unused texture and block too.
    const char *msl = (const char *)shader->code[LIMN_MSL].data;
    const char *bindings[] = {"sky [[texture(1)]]", "skySmplr [[sampler(1)]]", "volume [[texture(2)]]",
                              "picture [[texture(3)]]"};
    for (size_t i = 0; i < SDL_arraysize(bindings); i++) {
        assert_contains(msl, bindings[i]);
    }
    const char *buffers[] = {"Frame& ", "Items& ", "Sums& "};
    for (size_t i = 0; i < SDL_arraysize(buffers); i++) {
        assert_int_equal(SDL_strstr(SDL_strstr(msl, buffers[i]), "[[buffer(")[9], '1' + i);
    }
    assert_string_equal(shader->code[LIMN_MSL].entry, "main0");
    assert_null(shader->code[LIMN_DXIL].data);
    limn_destroy_shader_pack(pack);
}

static void reflects_inputs_and_outputs_and_adds_a_point_size(void **state) {
    (void)state;
    use_folder("interface");
    put("mesh.vert", "layout(location = 2) in mat2 turn;\n"
                     "layout(location = 0) in uvec3 cell;\n"
                     "layout(location = 0) out Block { vec2 uv; flat int index; } block;\n"
                     "void main() { block.uv = turn[0]; block.index = 1; gl_Position = vec4(cell, 1); }\n");
    put("mesh.frag", "layout(location = 0) in vec2 uv;\n"
                     "layout(location = 1) flat in int index;\n" GLSL_SOLID("vec4(uv, index, 1)"));
    put("sized.vert", "void main() { gl_PointSize = 7; gl_Position = vec4(0); }\n");
    put("empty.vert", "void main() {}\n");
    limn_shader_pack *pack = build_pack(WITHOUT_DXIL);
    const limn_shader *vertex = limn_find_shader(pack, "mesh.vert"), *fragment = limn_find_shader(pack, "mesh.frag");
    assert_int_equal(vertex->input_count, 3);
    assert_string_equal(vertex->inputs[0].name, "cell");
    assert_int_equal(vertex->inputs[0].scalar, LIMN_SHADER_UINT);
    assert_int_equal(vertex->inputs[0].components, 3);
    assert_int_equal(vertex->inputs[2].location, 3);
    assert_int_equal(vertex->output_count, 2);
    assert_string_equal(vertex->outputs[1].name, "index");
    assert_true(fragment->inputs[1].flat && !fragment->inputs[0].flat);
    assert_contains((const char *)vertex->code[LIMN_MSL].data, "gl_PointSize = 1.0");
    assert_contains((const char *)limn_find_shader(pack, "empty.vert")->code[LIMN_MSL].data, "gl_PointSize = 1.0");
    const char *sized = (const char *)limn_find_shader(pack, "sized.vert")->code[LIMN_MSL].data;
    assert_contains(SDL_strstr(sized, "gl_PointSize = 1.0"), "gl_PointSize = 7.0");
    limn_destroy_shader_pack(pack);

    replace_in("mesh.frag", "vec2 uv;", "vec3 uv;");
    replace_in("mesh.frag", "index, 1)", "index)");
    assert_false(build_folder(WITHOUT_DXIL, NULL));
    assert_error("mesh.frag reads varying 'uv' at location 0 as float3, but mesh.vert writes 'uv' there as float2");
    put("mesh.frag", "layout(location = 5) in vec4 tint;\n" GLSL_SOLID("tint"));
    assert_false(build_folder(WITHOUT_DXIL, NULL));
    assert_error("'tint' at location 5, which mesh.vert does not write");
}

#define MAIN "\nvoid main() {}\n"

static void refuses_what_sdl_cannot_bind(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"set.frag", "// Look\nlayout(set = 1, binding = 0) uniform Look { vec4 tint; };" MAIN,
         "set.frag:2: uniform block 'Look'", "must be at layout(set = 3, binding = 0)"},
        {"gap.vert", "layout(set = 0, binding = 1) uniform sampler2D height;" MAIN, "'height'",
         "must be at layout(set = 0, binding = 0)"},
        {"order.frag",
         "layout(set = 2, binding = 0) readonly buffer Items { vec4 items[]; };\n"
         "layout(set = 2, binding = 1) uniform sampler2D albedo;" MAIN,
         "'albedo'", "must be at layout(set = 2, binding = 0)"},
        {"large.vert", "layout(set = 1, binding = 0) uniform Bones { mat4 bones[65]; };" MAIN, "'Bones' has 4160 bytes",
         "4096"},
        {"many.vert",
         "#define B(n, name) layout(set = 1, binding = n) uniform name { float x; } v##n;\n"
         "B(0, A) B(1, C) B(2, D) B(3, E) B(4, Fifth)" MAIN,
         "'Fifth'", "limit is 4"},
        {"attribute.vert", "layout(location = 16) in vec4 extra;" MAIN, "'extra'", "limit of 16"},
        {"writes.frag", "layout(set = 2, binding = 0) buffer Log { uint count; };" MAIN, "'Log'", "readonly buffer"},
        {"image.frag", "layout(set = 2, binding = 0, r32f) readonly uniform image2D mask;" MAIN, "'mask'", "texture2D"},
        {"array.frag", "layout(set = 2, binding = 0) uniform sampler2D maps[2];" MAIN, "'maps'", "array"},
        {"push.vert", "layout(push_constant) uniform Push { float x; } push;" MAIN, "push constants", "uniform block"},
        {"length.frag",
         "layout(set = 2, binding = 0) readonly buffer Items { float items[]; };\n" GLSL_SOLID("vec4(items.length())"),
         "length", "uniform"},
    };
    assert_refused(cases, SDL_arraysize(cases), WITHOUT_DXIL);
}

// One text, for C here and for the shader below.
#define SHARED(...)                                                                                                    \
    static const char preamble[] = #__VA_ARGS__ "\n";                                                                  \
    __VA_ARGS__
SHARED(
    LIMN_STRUCT(light) {
        float radius;
        vec2 fade;
        vec3 position;
        uint flags;
        mat3 turn;
        ivec4 cell;
        mat4 shadow;
    };
    LIMN_FUNCTION float twice(float x) { return x * 2.0f; })

static void finds_where_a_struct_differs_from_its_block(void **state) {
    (void)state;
    use_folder("layout");
    put("shared.h", preamble);
    put("lit.frag",
        "layout(set = 3, binding = 0) uniform Light { light lamp; };\n"
        "layout(set = 3, binding = 1) uniform Loose { float time; vec3 tint; float weights[2]; };\n" GLSL_SOLID(
            "vec4(twice(lamp.radius))"));
    const limn_shader_options options = {.preamble = in_folder("shared.h"), .formats = WITHOUT_DXIL};
    assert_ok(limn_build_shaders(&(limn_shader_build_desc){.folder = "layout", .options = options}, NULL));
    limn_shader_pack *pack = limn_load_shader_pack("layout");
    const limn_shader *shader = limn_find_shader(pack, "lit.frag");
    assert_true(twice(2) == 4);

    const limn_shader_field fields[] = {LIMN_FIELD(light, radius), LIMN_FIELD(light, fade), LIMN_FIELD(light, position),
                                        LIMN_FIELD(light, flags),  LIMN_FIELD(light, turn), LIMN_FIELD(light, cell),
                                        LIMN_FIELD(light, shadow)};
    assert_ok(limn_check_layout(shader, &(limn_struct_layout){"Light", sizeof(light), fields, 7}));
    assert_false(limn_check_layout(shader, &(limn_struct_layout){"Light", sizeof(light), fields, 6}));
    assert_error("'lamp.shadow'");
    assert_false(limn_check_layout(shader, &(limn_struct_layout){"Light", sizeof(light) + 16, fields, 7}));
    assert_error("has 160 bytes in the shader, but its C struct has 176");
    assert_false(limn_check_layout(shader, &(limn_struct_layout){"Dark", sizeof(light), fields, 7}));
    assert_error("no uniform block 'Dark'");

    typedef struct loose {
        float time;
        vec3 tint;
    } loose;
    const limn_shader_field unpadded[] = {LIMN_FIELD(loose, time), LIMN_FIELD(loose, tint)};
    assert_false(limn_check_layout(shader, &(limn_struct_layout){"Loose", sizeof(loose), unpadded, 2}));
    assert_error("field 'tint' of block 'Loose' is at byte 16 in the shader, but at byte 4 in C");
    const limn_shader_field tight_array[] = {{"time", 0, 4}, {"tint", 16, 12}, {"weights", 32, 8}};
    assert_false(limn_check_layout(shader, &(limn_struct_layout){"Loose", 40, tight_array, 3}));
    assert_error("field 'weights' of block 'Loose' has 20 bytes in the shader, but 8 in C");
    limn_destroy_shader_pack(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reflects_every_kind_of_resource),
        cmocka_unit_test(reflects_inputs_and_outputs_and_adds_a_point_size),
        cmocka_unit_test(refuses_what_sdl_cannot_bind),
        cmocka_unit_test(finds_where_a_struct_differs_from_its_block),
    };
    return has_program("glslangValidator") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
