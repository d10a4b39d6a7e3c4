// HLSL and DXIL, which need DXC.
#include "fixtures.h"

#define MAIN "\nfloat4 main() : SV_Target { return 0; }\n"

static char *disassemble(const char *file) {
    char *text = run_program((const char *[]){"dxc", "-dumpbin", in_folder(file), NULL});
    assert_non_null(text);
    return text;
}

static void takes_ordinary_sdl_style_hlsl(void **state) {
    (void)state;
    use_folder("ordinary");
    put("lit.frag.hlsl", "Texture2D unused : register(t0, space2);\n"
                         "SamplerState unused_sampler : register(s0, space2);\n"
                         "Texture2DArray<float> shadows : register(t1, space2);\n"
                         "SamplerComparisonState compare : register(s1, space2);\n"
                         "Texture2D<uint> cells : register(t2, space2);\n"
                         "struct Item { float4 color; float4x4 place; };\n"
                         "StructuredBuffer<Item> items : register(t3, space2);\n"
                         "ByteAddressBuffer raw : register(t4, space2);\n"
                         "cbuffer Frame : register(b0, space3) { float time; float2 size; float4x4 view; };\n"
                         "ConstantBuffer<Item> chosen : register(b1, space3);\n"
                         "float4 main(float3 uv : TEXCOORD0) : SV_Target {\n"
                         "    Item item = items[cells.Load(0) + raw.Load(0)];\n"
                         "    return mul(view, mul(item.place, item.color)) * shadows.SampleCmp(compare, uv, time);\n"
                         "}\n");
    put("fill.comp.hlsl", "RWTexture2D<float4> picture : register(u0, space1);\n"
                          "RWStructuredBuffer<float> sums : register(u1, space1);\n"
                          "[numthreads(4, 2, 1)] void main(uint3 id : SV_DispatchThreadID) {\n"
                          "    picture[id.xy] = sums[id.x]++;\n"
                          "}\n");
    put("shared.frag.hlsl", "Texture2D a : register(t0, space2); Texture2D b : register(t1, space2);\n"
                            "SamplerState both : register(s0, space2);\n"
                            "float4 main() : SV_Target { return a.Sample(both, 0) + b.Sample(both, 0); }\n");
    limn_shader_pack *pack = build_pack(0);
    const limn_shader *lit = limn_find_shader(pack, "lit.frag.hlsl");
    assert_int_equal(lit->resources[LIMN_SAMPLED_TEXTURES].count, 2);
    assert_int_equal(lit->resources[LIMN_SAMPLED_TEXTURES].slots[1].kind, LIMN_TEXTURE_2D_ARRAY);
    assert_int_equal(lit->resources[LIMN_STORAGE_TEXTURES].count, 1);
    assert_int_equal(lit->resources[LIMN_STORAGE_BUFFERS].count, 2);
    assert_string_equal(lit->resources[LIMN_STORAGE_BUFFERS].slots[0].name, "items");
    assert_string_equal(lit->blocks[0].name, "Frame");
    assert_int_equal(lit->blocks[0].fields[1].offset, 8);
    assert_int_equal(lit->blocks[0].size, 80);
    assert_string_equal(lit->blocks[1].name, "chosen");
    assert_string_equal(lit->inputs[0].name, "TEXCOORD0");
    const char *msl = (const char *)lit->code[LIMN_MSL].data;
    assert_contains(msl, "shadows [[texture(1)]]");
    assert_contains(msl, "compare [[sampler(1)]]");
    assert_contains(msl, "items [[buffer(2)]]");
    assert_contains(msl, "Frame.view * "); // mul(m, v) on columns

    char *dxil = disassemble("compiled/lit.frag.dxil");
    const char *raw_view = SDL_strstr(dxil, " byte ");
    assert_non_null(raw_view);
    assert_ptr_equal(SDL_strstr(raw_view, ",space2") - 2, SDL_strstr(dxil, "t3,space2"));
    SDL_free(dxil);

    const limn_shader *fill = limn_find_shader(pack, "fill.comp");
    assert_int_equal(fill->resources[LIMN_WRITABLE_TEXTURES].count, 1);
    assert_int_equal(fill->resources[LIMN_WRITABLE_BUFFERS].count, 1);
    assert_int_equal(fill->threads[1], 2);
    assert_int_equal(limn_find_shader(pack, "shared.frag")->resources[LIMN_SAMPLED_TEXTURES].count, 2);
    limn_destroy_shader_pack(pack);
}

// Each row of the fragment shader's input signature, but for those that the rasterizer makes, is one of the vertex
// shader's outputs: the same semantic, index, mask, register and type.
static void assert_signatures_link(const char *vertex_file, const char *fragment_file, int expected_rows) {
    enum { COLUMNS_BEFORE_USED = 60 };
    char *vertex = disassemble(vertex_file), *fragment = disassemble(fragment_file);
    const char *outputs = SDL_strstr(vertex, "; Output signature:");
    char *rest = NULL;
    int rows = 0;
    *SDL_strstr(fragment, "; Output signature:") = '\0';
    for (char *row = SDL_strtok_r(fragment, "\n", &rest); row; row = SDL_strtok_r(NULL, "\n", &rest)) {
        if (SDL_strstr(row, " NONE ") || SDL_strstr(row, " POS ")) {
            row[COLUMNS_BEFORE_USED] = '\0';
            assert_contains(outputs, row);
            rows++;
        }
    }
    assert_int_equal(rows, expected_rows);
    SDL_free(vertex);
    SDL_free(fragment);
}

static void dxil_signatures_link_whatever_the_fragment_shader_leaves_out(void **state) {
    (void)state;
    use_folder("signatures");
    put("all.vert.hlsl", "struct Out { float2 a : A; float2 b : B; float c : C; uint d : D; float3x3 e : E;\n"
                         "             float3 f : F; float4 position : SV_Position; };\n"
                         "Out main(float4 p : TEXCOORD0) { Out o = (Out)1; o.position = p; return o; }\n");
    put("all.frag.hlsl",
        "float4 main(float2 a : A, nointerpolation float2 b : B, noperspective float c : C, uint d : D,\n"
        "            float3x3 e : E, float3 f : F) : SV_Target { return float4(mul(e, f), d); }\n");
    put("none.frag.hlsl", MAIN);
    put("prefix.frag.hlsl",
        "float4 main(bool front : SV_IsFrontFace, float2 a : A, float4 p : SV_Position) : SV_Target {\n"
        "    return front ? a.xyxy : p;\n}\n");
    put("position.frag.hlsl", "float4 main(float4 p : SV_Position) : SV_Target { return p; }\n");
    put("gap.frag", "layout(location = 2) in float c;\n" GLSL_SOLID("vec4(c)"));
    put("skip.frag", "layout(location = 7) in vec3 f;\n" GLSL_SOLID("f.xyzz"));
    put("rows.vert",
        "layout(location = 0) out vec4 w[2]; layout(location = 2) out vec2 a; layout(location = 3) out mat2 m;\n"
        "layout(location = 5) out vec3 f; void main() { gl_Position = vec4(0); }\n");
    put("whole.frag", "layout(location = 2) in vec2 a;\n" GLSL_SOLID("a.xyxy"));
    put("column.frag", "layout(location = 3) in vec2 c;\n" GLSL_SOLID("c.xyxy"));
    put("past.frag", "layout(location = 5) in vec3 f;\n" GLSL_SOLID("f.xyzz"));
    limn_shader_pack *pack = build_pack(0);
    const limn_shader *rows = limn_find_shader(pack, "rows.vert");
    assert_ok(limn_check_varyings(rows, limn_find_shader(pack, "whole.frag")));
    assert_signatures_link("compiled/rows.vert.dxil", "compiled/whole.frag.dxil", 4);
    assert_false(limn_check_varyings(rows, limn_find_shader(pack, "column.frag")));
    assert_error("'c' at location 3 is part of a matrix or array in only one");
    assert_false(limn_check_varyings(rows, limn_find_shader(pack, "past.frag")));
    assert_error("past.frag skips the matrix or array varying 'm'");
    const char *vertex = "compiled/all.vert.dxil";
    assert_signatures_link(vertex, "compiled/all.frag.dxil", 9);
    assert_signatures_link(vertex, "compiled/none.frag.dxil", 0);
    assert_signatures_link(vertex, "compiled/prefix.frag.dxil", 2);
    assert_signatures_link(vertex, "compiled/position.frag.dxil", 1);
    assert_signatures_link(vertex, "compiled/gap.frag.dxil", 4);
    assert_false(limn_check_varyings(limn_find_shader(pack, "all.vert"), limn_find_shader(pack, "skip.frag")));
    assert_error("Direct3D 12 cannot link");
    assert_contains((const char *)limn_find_shader(pack, "all.vert")->code[LIMN_MSL].data, "gl_PointSize = 1.0");
    limn_destroy_shader_pack(pack);

    put("all.frag.hlsl", "float4 main(float2 b : B) : SV_Target { return b.xyxy; }\n");
    assert_false(build_folder(0, NULL));
    assert_error("all.frag reads varying 'B' at location 0, but all.vert writes it at location 1");
    put("all.frag.hlsl", "float4 main(float2 z : Z) : SV_Target { return z.xyxy; }\n");
    assert_false(build_folder(0, NULL));
    assert_error("all.frag reads varying 'Z' at location 0, where all.vert writes 'A'");
    put("all.frag.hlsl", "float4 main(float2 a : a0) : SV_Target { return a.xyxy; }\n");
    assert_ok(build_folder(0, NULL));
}

static void dxil_keeps_the_padding_of_a_nested_struct(void **state) {
    (void)state;
    use_folder("nested");
    put("a.frag.hlsl", "struct Light { float radius; float2 fade; float3 position; };\n"
                       "cbuffer Unused : register(b0, space3) { float nothing; };\n"
                       "cbuffer Lights : register(b1, space3) { Light lights[3]; };\n"
                       "float4 main() : SV_Target { return lights[2].fade.y; }\n");
    assert_ok(build_folder(0, NULL));
    // Byte 2 * 32 + 12 is the last word of row 4; HLSL's own packing would give the third.
    char *dxil = disassemble("compiled/a.frag.dxil");
    assert_contains(dxil, "cb1,space3");
    assert_contains(dxil, "i32 4)  ; CBufferLoadLegacy");
    assert_contains(SDL_strstr(dxil, "extractvalue"), ", 3\n");
    SDL_free(dxil);
}

static void gives_the_right_spelling_of_a_wrong_register(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"space.frag.hlsl", "\ncbuffer Look : register(b0) { float4 tint; };" MAIN,
         "space.frag.hlsl:2: uniform block 'Look'", "must be at register(b0, space3)"},
        {"gap.frag.hlsl", "Texture2D map : register(t1, space2); SamplerState s : register(s1, space2);" MAIN, "'map'",
         "must be at register(t0, space2)"},
        {"bare.frag.hlsl", "StructuredBuffer<float> items;" MAIN, "'items'", "must be at register(t0, space2)"},
        {"sampler.frag.hlsl",
         "Texture2D map : register(t0, space2); SamplerState s : register(s3, space2);\n"
         "float4 main() : SV_Target { return map.Sample(s, 0); }",
         "sampler 's'", "must be at register(s0, space2)"},
        {"alone.frag.hlsl", "SamplerState s : register(s0, space2);" MAIN, "sampler 's'", "register(t0, space2)"},
        {"global.frag.hlsl", "float4 tint;\nfloat4 main() : SV_Target { return tint; }", "'tint'",
         "register(b0, space3)"},
        {"writes.frag.hlsl", "RWStructuredBuffer<float> log : register(u0, space2);" MAIN, "'log'", "StructuredBuffer"},
        {"out.comp.hlsl", "RWByteAddressBuffer out_data : register(u0);\n[numthreads(1, 1, 1)] void main() {}",
         "'out_data'", "must be at register(u0, space1)"},
        {"groups.comp", "layout(set = 1, binding = 0) buffer B { uint n; };\nvoid main() { n = gl_NumWorkGroups.x; }",
         "gl_NumWorkGroups", "uniform"},
        {"syntax.frag.hlsl", "\n\nfloat x = oops;" MAIN, "syntax.frag.hlsl:3:", "oops"},
    };
    assert_refused(cases, SDL_arraysize(cases), 0);
}

static void reads_includes_and_a_preamble_and_gives_the_same_bytes_anywhere(void **state) {
    (void)state;
    const char *folders[] = {"plain", "-\303\251t\303\251 $(x) 'q' \"&\""};
    uint32_t sums[2];
    limn_shader_build_desc desc = {0};
    for (size_t i = 0; i < 2; i++) {
        use_folder(folders[i]);
        put("shared.h", "LIMN_STRUCT(look) { vec4 tint; mat4 turn; };\nLIMN_FUNCTION float one() { return 1.0f; }\n");
        put("t\303\257nt.hlsli", "#pragma once\nConstantBuffer<look> chosen : register(b0, space3);\n");
        put("a.frag.hlsl", i ? "\xEF\xBB\xBF#include \"t\303\257nt.hlsli\"\r\n#include \"./t\303\257nt.hlsli\"\r\n"
                               "float4 main() : SV_Target { return chosen.tint * one(); }"
                             : "#include \"t\303\257nt.hlsli\"\n#include \"./t\303\257nt.hlsli\"\n"
                               "float4 main() : SV_Target { return chosen.tint * one(); }");
        desc = (limn_shader_build_desc){.folder = folders[i], .options.preamble = in_folder("shared.h")};
        assert_ok(limn_build_shaders(&desc, NULL));
        sums[i] = output_checksum();
    }
    assert_int_equal(sums[0], sums[1]);

    put("t\303\257nt.hlsli", "#pragma once\n\nfloat broken = oops;\n");
    desc.options.preamble = in_folder("shared.h");
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error(in_folder("t\303\257nt.hlsli:3:"));

    put("t\303\257nt.hlsli", "#pragma once\n/* chosen\n*/\nConstantBuffer<look> chosen : register(b1, space3);\n");
    desc.options.preamble = in_folder("shared.h");
    assert_false(limn_build_shaders(&desc, NULL));
    assert_error(in_folder("t\303\257nt.hlsli:4: uniform block 'chosen'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_ordinary_sdl_style_hlsl),
        cmocka_unit_test(dxil_signatures_link_whatever_the_fragment_shader_leaves_out),
        cmocka_unit_test(dxil_keeps_the_padding_of_a_nested_struct),
        cmocka_unit_test(gives_the_right_spelling_of_a_wrong_register),
        cmocka_unit_test(reads_includes_and_a_preamble_and_gives_the_same_bytes_anywhere),
    };
    return has_program("dxc") && has_program("glslangValidator") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
