// Any JSON that means the same loads the same, and what is not JSON is refused.
#include "models.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Closing it, after reading its text, frees both.
static SDL_IOStream *new_text(void) {
    SDL_IOStream *stream = SDL_IOFromDynamicMem();
    assert_ok(stream &&
              SDL_SetNumberProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_DYNAMIC_CHUNKSIZE_NUMBER, 1 << 20));
    return stream;
}

static const char *finish_text(SDL_IOStream *stream) {
    assert_ok(SDL_WriteU8(stream, 0));
    return SDL_GetPointerProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL);
}

static void repeat(SDL_IOStream *stream, const char *piece, size_t count) {
    const size_t length = SDL_strlen(piece);
    for (size_t i = 0; i < count; i++) {
        SDL_WriteIO(stream, piece, length);
    }
}

static void spellings_load_alike(void **state) {
    (void)state;
    static const char *const texts[] = {
        "{'asset':{'version':'2.0'},'nodes':[{'name':'é/😀','children':[1],'scale':[0.5,-2,40]},{}]}",
        "\xEF\xBB\xBF {\r\n\t'nodes' : [ { 'scale' : [ 5e-1 , -2.0 , 4E+1 ] , 'children' : [ 1.0 ] ,\r\n"
        "'name' : '\\u00e9\\/\\ud83d\\uDE00' } , { } ] , 'asset' : { 'version' : '2.0' } }\r\n",
        "{'\\u0061sset':{'versio\\u006e':'2\\u002e0'},'n\\u006Fdes':[{'children':[10e-1],'name':'first','mesh':null,"
        "'unknown':{'a':[1,{'b':null}],'c':'}'},'name':'é/😀','scale':[0.05e1,-200e-2,0.4e2]},{'extensions':null}]}",
    };
    for (size_t i = 0; i < SDL_arraysize(texts); i++) {
        char *json = requote(texts[i]);
        limn_gltf *model = limn_load_gltf_memory(json, SDL_strlen(json), NULL);
        assert_ok(model);
        assert_int_equal(model->node_count, 2);
        assert_string_equal(model->nodes[0].name, "é/😀");
        assert_memory_equal(&model->nodes[0].scale, (&(limn_vec3){0.5f, -2, 40}), sizeof(limn_vec3));
        assert_int_equal(model->nodes[1].parent, 0);
        assert_int_equal(model->nodes[0].mesh, NONE);
        limn_free_gltf(model);
        SDL_free(json);
    }
}

static void names_become_valid_utf8(void **state) {
    (void)state;
    limn_gltf *model = must_load("'nodes':[{'name':'caf\xE9'},{'name':'a\\u0000b\\ud800\\n\\\\'}]");
    assert_string_equal(model->nodes[0].name, "caf\xEF\xBF\xBD");
    assert_string_equal(model->nodes[1].name, "a\xEF\xBF\xBD"
                                              "b\xEF\xBF\xBD\n\\");
    limn_free_gltf(model);
}

// Random floats in the ways that exporters print them, and points at and beside halfway between two floats.
static void print_number(char *text, size_t size, Uint64 *random) {
    const uint32_t bits = SDL_rand_bits_r(random) & 0xFEFFFFFF;
    float value;
    SDL_memcpy(&value, &bits, sizeof value);
    value = SDL_rand_r(random, 4) ? ldexpf(SDL_randf_r(random) - 0.5f, SDL_rand_r(random, 50) - 28) : value;
    const double halfway = ((double)value + nextafterf(value, INFINITY)) / 2;
    const int digits = 1 + SDL_rand_r(random, 24);
    switch (SDL_rand_r(random, 6)) {
    case 0:
        snprintf(text, size, "%.*g", digits, value);
        break;
    case 1:
        snprintf(text, size, "%.*f", digits, value);
        break;
    case 2:
        snprintf(text, size, "%.*g", 15 + digits % 5, halfway);
        break;
    case 3:
        snprintf(text, size, "%.140e", halfway);
        break;
    case 4:
        snprintf(text, size, "%.160f1", halfway);
        break;
    default:
        snprintf(text, size, "%.17g", nextafter(halfway, digits % 2 ? INFINITY : -INFINITY));
    }
}

static void floats_are_exact_in_any_locale(void **state) {
    (void)state;
    enum { COUNT = 30000 };
    float *expected = SDL_malloc(COUNT * sizeof *expected);
    SDL_IOStream *text = new_text();
    Uint64 random = 1;
    SDL_IOprintf(text, "'extensions':{'KHR_lights_punctual':{'lights':[");
    for (size_t i = 0; i < COUNT; i++) {
        char number[256];
        print_number(number, sizeof number, &random);
        expected[i] = strtof(number, NULL);
        SDL_IOprintf(text, "%s{'type':'point','range':%s}", i ? "," : "", number);
    }
    SDL_IOprintf(text, "]}}");
    // Where this locale is installed, its decimal point is a comma.
    setlocale(LC_ALL, "de_DE.UTF-8");
    limn_gltf *model = must_load(finish_text(text));
    setlocale(LC_ALL, "C");
    for (size_t i = 0; i < COUNT; i++) {
        assert_memory_equal(&model->lights[i].range, &expected[i], sizeof *expected);
    }
    limn_free_gltf(model);
    SDL_CloseIO(text);
    SDL_free(expected);

    model = must_load("'nodes':[{'scale':[1e400,-1.7976931348623157e308,1e-99999999999999999999]}]");
    assert_memory_equal(&model->nodes[0].scale, (&(limn_vec3){FLT_MAX, -FLT_MAX, 0}), sizeof(limn_vec3));
    limn_free_gltf(model);
}

static void what_is_not_json_is_refused(void **state) {
    (void)state;
    static const char *const values[] = {"01",   "1.",    ".5",        "+1",     "1e",    "1e-",   "-",        "NaN",
                                         "0x10", "tru",   "[1,]",      "[,1]",   "[1 2]", "{'a'}", "{'a':1,}", "{a:1}",
                                         "[1}",  "'\\x'", "'\\u12g4'", "'a\nb'", "'open", ""};
    for (size_t i = 0; i < SDL_arraysize(values); i++) {
        char members[128];
        SDL_snprintf(members, sizeof members, "'extras':%s", values[i]);
        must_refuse(members, NULL, 0, "JSON syntax error");
        SDL_snprintf(members, sizeof members, "'nodes':[{'scale':[1,%s,1]}]", values[i]);
        must_refuse(members, NULL, 0, "nodes[0].scale: ");
        SDL_snprintf(members, sizeof members, "'nodes':[{'children':[%s,2]},{},{}]", values[i]);
        must_refuse(members, NULL, 0, "nodes[0].children");
    }
    must_refuse("'scene':null} {", NULL, 0, "expected the end of the text");
    must_refuse("'nodes':[\n{},\n{'mesh':1.5}]", NULL, 0,
                "nodes[1].mesh: 1.5 is not a whole number from 0 to 4294967294 (line 3)");
    assert_null(limn_load_gltf_memory("\xFF\xFE{\0}\0", 6, NULL));
    assert_error("UTF-16");
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    char *json = requote("{'asset':{'version':'2.0'},'extras':{'a':[true,'\\u00e9']},'nodes':[{'scale':[1.5e-1,1,1]}],"
                         "'buffers':[{'byteLength':2,'uri':'data:;base64,AAA='}]}");
    size_t size;
    uint8_t *glb = make_glb("'scene':null", "data", 4, &size);
    for (size_t i = 0; i < SDL_strlen(json) + size; i++) {
        const size_t length = i < size ? i : i - size;
        void *part = SDL_memcpy(SDL_malloc(length), i < size ? (void *)glb : json, length);
        assert_null(limn_load_gltf_memory(part, length, NULL));
        SDL_free(part);
    }
    SDL_free(glb);
    SDL_free(json);
}

// Each of these is longer than the window that the parser reads through.
static void long_tokens_load(void **state) {
    (void)state;
    enum { LONG = 300000 };
    static const char *const parts[][3] = {
        {"'name':'", "a", "'"},   {"'name':'", "\\n", "'"},      {"'extras':[", "1,", "1]"}, {"'", "k", "':0"},
        {"'mesh':", " ", "null"}, {"'scale':[1.", "0", ",1,1]"}, {"'extras':1", "0", ""},
    };
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        SDL_IOStream *text = new_text();
        SDL_IOprintf(text, "'nodes':[{%s", parts[i][0]);
        repeat(text, parts[i][1], LONG);
        SDL_IOprintf(text, "%s},{'name':'last'}]", parts[i][2]);
        limn_gltf *model = must_load(finish_text(text));
        const limn_gltf_node *node = model->nodes;
        assert_int_equal(SDL_strlen(node->name), i < 2 ? LONG : 0);
        assert_int_equal(node->extra ? SDL_strlen(node->extra->extras) : 0, i == 2   ? 2 * LONG + 3
                                                                            : i == 6 ? LONG + 1
                                                                                     : 0);
        assert_true(node->scale.x == 1);
        assert_string_equal(model->nodes[1].name, "last");
        limn_free_gltf(model);
        SDL_CloseIO(text);
    }
}

static void depth_has_a_limit_and_needs_no_stack(void **state) {
    (void)state;
    enum { DEEP = 100000 };
    SDL_IOStream *text = new_text();
    SDL_IOprintf(text, "'scenes':[{'nodes':[0]}],'nodes':[");
    for (int i = 1; i < DEEP; i++) {
        SDL_IOprintf(text, "{'children':[%d]},", i);
    }
    SDL_IOprintf(text, "{}],'extras':");
    repeat(text, "[", DEEP);
    repeat(text, "]", DEEP);
    const char *members = finish_text(text);
    must_refuse(members, NULL, 0, "extras: nested deeper than the limit of 512");
    limn_gltf *model = load_members(members, NULL, 0, &(limn_gltf_options){.limits.max_depth = DEEP});
    assert_ok(model);
    assert_int_equal(model->node_order[DEEP - 1], DEEP - 1);
    limn_free_gltf(model);
    SDL_CloseIO(text);
}

// Style 1 escapes slashes for JSON, 2 escapes '+' for the URI, 3 breaks lines, and 4 leaves out the padding.
static void print_base64(SDL_IOStream *text, const uint8_t *bytes, size_t size, int style) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t count = 0;
    for (size_t bit = 0; bit < 8 * size; bit += 6, count++) {
        const uint32_t pair = (uint32_t)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        const char digit[] = {digits[pair >> (10 - bit % 8) & 63], 0};
        repeat(text, "\\r\\n", style == 3 && count % 76 == 75);
        repeat(text, style == 1 && *digit == '/' ? "\\/" : style == 2 && *digit == '+' ? "%2B" : digit, 1);
    }
    repeat(text, "=", style == 4 ? 0 : (0 - count) % 4);
}

static void data_uris_decode(void **state) {
    (void)state;
    enum { LONG = 400001 };
    uint8_t *bytes = SDL_malloc(LONG);
    Uint64 random = 2;
    for (size_t i = 0; i < LONG; i++) {
        bytes[i] = (uint8_t)SDL_rand_bits_r(&random);
    }
    for (int round = 0; round < 202; round++) {
        const size_t size = round < 200 ? (size_t)round : LONG;
        SDL_IOStream *text = new_text();
        SDL_IOprintf(text, "'bufferViews':[],'buffers':[{'uri':'data:application/gltf-buffer;base64,");
        print_base64(text, bytes, size, round % 5);
        SDL_IOprintf(text, "','byteLength':%u}]", (unsigned)size);
        limn_gltf *model = must_load(finish_text(text));
        assert_null(model->buffers[0].uri);
        assert_memory_equal(model->buffers[0].data, bytes, size);
        limn_free_gltf(model);
        SDL_CloseIO(text);
    }
    SDL_free(bytes);

    limn_gltf *model = must_load("'buffers':[{'byteLength':3,'uri':'DATA:application/octet-stream,a%00%Ff'}]");
    assert_memory_equal(model->buffers[0].data, "a\0\xFF", 3);
    limn_free_gltf(model);
    for (int code = '!'; code < 256; code++) {
        char members[] =
            "'buffers':[{'byteLength':1,'uri':'data:;base64,AAAAAAAAAAAAAAAAAAAA?AAAAAAAAAAAAAAAAAAAAAAA'}]";
        *SDL_strchr(members, '?') = (char)code;
        model = load_members(members, NULL, 0, NULL);
        assert_int_equal(model != NULL, code < 128 && (SDL_isalnum(code) || SDL_strchr("+/-_", code)));
        limn_free_gltf(model);
    }
}

int run_json_tests(void) {
    const struct CMUnitTest json[] = {
        cmocka_unit_test(spellings_load_alike),
        cmocka_unit_test(names_become_valid_utf8),
        cmocka_unit_test(floats_are_exact_in_any_locale),
        cmocka_unit_test(what_is_not_json_is_refused),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(long_tokens_load),
        cmocka_unit_test(depth_has_a_limit_and_needs_no_stack),
        cmocka_unit_test(data_uris_decode),
    };
    return cmocka_run_group_tests(json, NULL, NULL);
}
