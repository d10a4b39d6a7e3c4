// Reading accessors, filling vertices and indices, bounds, and meshopt.
#include "models.h"

#include <math.h>
#include <meshoptimizer.h>

static void accessors_of_every_layout_read_right(void **state) {
    (void)state;
    Uint64 random = 3;
    uint8_t bytes[ACCESSOR_RECIPE_SIZE + 6000];
    int loaded = 0;
    for (int round = 0; round < 1500; round++) {
        for (size_t i = 0; i < sizeof bytes; i += 4) {
            SDL_memcpy(bytes + i, &(uint32_t){SDL_rand_bits_r(&random)}, 4);
        }
        // Rising numbers where the sparse indices are, or hardly any sparse accessor would be valid.
        const size_t size = (size_t)1 << bytes[8] % 3;
        for (uint32_t i = 0, index = 0; i < 32; i++, index += 1 + (uint32_t)SDL_rand_r(&random, 3)) {
            SDL_memcpy(bytes + ACCESSOR_RECIPE_SIZE + bytes[9] + i * size, &index, size);
        }
        loaded += try_accessor(bytes, sizeof bytes);
    }
    assert_in_range(loaded, 600, 1400);
}

// The specification's table of topologies, as the position in the file's order of one list index.
static uint32_t listed_position(limn_gltf_mode mode, uint32_t index, uint32_t count) {
    const uint32_t i = index / 3, corner = index % 3;
    switch (mode) {
    case LIMN_GLTF_LINE_LOOP:
    case LIMN_GLTF_LINE_STRIP:
        return (index / 2 + index % 2) % count;
    case LIMN_GLTF_TRIANGLE_STRIP:
        return (uint32_t[]){i, i + 1 + i % 2, i + 2 - i % 2}[corner];
    case LIMN_GLTF_TRIANGLE_FAN:
        return (uint32_t[]){i + 1, i + 2, 0}[corner];
    default:
        return index;
    }
}

static void check_list(limn_gltf_mode mode, uint32_t count, bool indexed, uint32_t index_size, uint32_t base) {
    uint32_t *listed = SDL_malloc(count * sizeof *listed);
    for (uint32_t i = 0; i < count; i++) {
        listed[i] = indexed ? (i * 7 + 3) % count : i;
    }
    char members[512];
    SDL_snprintf(members, sizeof members,
                 "'accessors':[{'componentType':5121,'type':'VEC3','count':%u},{'bufferView':0,'componentType':5125,"
                 "'type':'SCALAR','count':%u}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':%d%s}]}]",
                 count, count, mode, indexed ? ",'indices':1" : "");
    limn_gltf *model = load_members(members, listed, count * sizeof *listed, NULL);
    assert_ok(model);
    const limn_gltf_primitive *primitive = model->meshes->primitives;
    const uint32_t fan = count < 3 ? 0 : 3 * (count - 2);
    const uint32_t lengths[] = {count, count / 2 * 2, count < 2 ? 0 : 2 * count, 2 * (count - 1), count / 3 * 3, fan,
                                fan};
    assert_int_equal(primitive->index_count, lengths[mode]);
    assert_int_equal(primitive->list_mode, ((int[]){0, 1, 1, 1, 4, 4, 4}[mode]));
    uint8_t *out = SDL_malloc((size_t)primitive->index_count * index_size);
    assert_ok(limn_gltf_fill(model, primitive,
                             &(limn_gltf_fill_desc){.indices = out, .index_size = index_size, .base_vertex = base}));
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        uint32_t index = 0;
        SDL_memcpy(&index, out + (size_t)i * index_size, index_size);
        REQUIRE(index == base + listed[listed_position(mode, i, count)]);
    }
    SDL_free(out);
    SDL_free(listed);
    limn_free_gltf(model);
}

static void every_mode_becomes_a_list(void **state) {
    (void)state;
    static const uint32_t counts[] = {1, 2, 3, 4, 5, 256, 257, 258, 259, 770};
    for (limn_gltf_mode mode = LIMN_GLTF_POINTS; mode <= LIMN_GLTF_TRIANGLE_FAN; mode++) {
        for (uint32_t i = 0; i < 8 * SDL_arraysize(counts); i++) {
            check_list(mode, counts[i / 8], i & 1, i & 2 ? 2 : 4, i & 4 ? 1000 : 0);
        }
    }
    // Large enough for threads.
    check_list(LIMN_GLTF_TRIANGLE_STRIP, 200003, true, 4, 1);
    check_list(LIMN_GLTF_LINE_LOOP, 300001, false, 4, 0);
}

static void large_primitives_are_filled_and_checked_to_the_end(void **state) {
    (void)state;
    enum { COUNT = 200001, WORDS = 3 * COUNT };
    static const char members[] =
        "'accessors':[{'bufferView':0,'componentType':5125,'type':'VEC3','count':200001},{'bufferView':0,"
        "'componentType':5125,'type':'SCALAR','count':600003}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'"
        "indices':1}]}]";
    uint32_t *words = SDL_malloc(WORDS * sizeof *words);
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = i / 3;
    }
    limn_gltf *model = load_members(members, words, WORDS * sizeof *words, NULL);
    assert_ok(model);
    typedef struct vertex {
        limn_vec3 position;
        uint8_t color[4];
    } vertex;
    const limn_gltf_field fields[] = {
        {.semantic = LIMN_GLTF_POSITION, .width = 3},
        {.semantic = LIMN_GLTF_COLOR, .offset = 12, .width = 4, .format = LIMN_GLTF_AS_UNORM8}};
    vertex *vertices = SDL_malloc(COUNT * sizeof *vertices);
    limn_gltf_fill_desc desc = {
        .vertices = vertices, .vertex_size = sizeof *vertices, .fields = fields, .field_count = 2};
    assert_ok(limn_gltf_fill(model, model->meshes->primitives, &desc));
    for (uint32_t i = 0; i < COUNT; i++) {
        REQUIRE(vertices[i].position.z == (float)i && vertices[i].color[2] == 0 && vertices[i].color[3] == 255);
    }
    const limn_gltf_box box = limn_gltf_accessor_bounds(model->accessors);
    assert_true(box.min.y == 0 && box.max.y == COUNT - 1);

    desc.vertex_size = 15;
    assert_false(limn_gltf_fill(model, model->meshes->primitives, &desc));
    assert_error("limn_gltf_fill_desc.fields[1].offset is 12, so the field runs past the vertex_size of 15");
    assert_false(
        limn_gltf_fill(model, model->meshes->primitives, &(limn_gltf_fill_desc){.indices = words, .index_size = 2}));
    assert_error("200001 vertices from base_vertex 0 do not fit indices of 16 bits");
    limn_free_gltf(model);

    words[WORDS - 1] = COUNT;
    must_refuse(members, words, WORDS * sizeof *words, "indices: index 200001 is not below the vertex count of 200001");
    SDL_free(vertices);
    SDL_free(words);
}

static void scene_bounds_are_exact(void **state) {
    (void)state;
    const float points[] = {1, 0, 0, 0, 1, 0, -1, 0, 0, 0, -1, 2};
    // A diamond turned by 45 degrees is a square, smaller than its turned box. The file's own min and max are wrong.
    limn_gltf *model = load_members(
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':4,'min':[0,0,0],'max':[9,9,9]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'scenes':[{'nodes':[1]},{'nodes':[2]},{}],"
        "'nodes':[{'mesh':0,'rotation':[0,0,0.38268343,0.92387953]},"
        "{'children':[0],'matrix':[2,0,0,0,0,2,0,0,0,0,-1,0,10,20,30,1]},{'mesh':0,'scale':[-3,1,1],'translation':[1,0,"
        "0]}]",
        points, sizeof points, NULL);
    assert_ok(model);
    const double root = sqrt(2),
                 expected[2][6] = {{10 - root, 20 - root, 28, 10 + root, 20 + root, 30}, {-2, -1, 0, 4, 1, 2}};
    double box[6];
    for (uint32_t i = 0; i < 12; i++) {
        assert_ok(limn_gltf_scene_bounds(model, i / 6, box, box + 3));
        assert_true(fabs(box[i % 6] - expected[i / 6][i % 6]) < 1e-6);
    }
    assert_true(limn_gltf_scene_bounds(model, 2, box, box + 3) && box[0] > box[3]);
    assert_false(limn_gltf_scene_bounds(model, 3, box, box + 3));
    limn_mat4 world[3];
    limn_gltf_world_matrices(model, world);
    assert_true(fabs(world[0].m[1] - root) < 1e-6 && fabs(world[0].m[4] + root) < 1e-6 && world[0].m[13] == 20);
    limn_free_gltf(model);
}

// Enough turned copies that their points go into a tree, against moving every point of every copy.
static void bounds_of_many_copies_are_exact(void **state) {
    (void)state;
    enum { POINTS = 900, COPIES = 200 };
    static float points[POINTS][3];
    static char members[32768];
    Uint64 random = 9;
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 3 * POINTS; i++) {
            const float spread = round % 3 == 1 ? ldexpf(1, -i / 27) : 1; // which splits unevenly
            points[i / 3][i % 3] =
                round % 3 == 2 ? (float)SDL_rand_r(&random, 2) : (SDL_randf_r(&random) - 0.5f) * spread;
        }
        points[7][1] = NAN;
        SDL_strlcpy(members,
                    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':450},"
                    "{'bufferView':0,'byteOffset':5400,'componentType':5126,'type':'VEC3','count':450}],'meshes':["
                    "{'primitives':[{'attributes':{'POSITION':1}},{'attributes':{}},{'attributes':{'POSITION':0}},"
                    "{'attributes':{'POSITION':1}}]},{'primitives':[{'attributes':{'POSITION':0}}]},"
                    "{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[",
                    sizeof members);
        double expected[6] = {1e9, 1e9, 1e9, -1e9, -1e9, -1e9}, box[6];
        for (int copy = 0; copy < COPIES; copy++) {
            int m[9];
            for (int i = 0; i < 9; i++) {
                m[i] = SDL_rand_r(&random, 201) - 100;
            }
            const size_t length = SDL_strlen(members);
            SDL_snprintf(members + length, sizeof members - length,
                         "{'mesh':%d,'matrix':[%d,%d,%d,0,%d,%d,%d,0,%d,%d,%d,0,5,5,5,1]}%s", copy % 3, m[0], m[1],
                         m[2], m[3], m[4], m[5], m[6], m[7], m[8], copy + 1 < COPIES ? "," : "],'scenes':[{'nodes':[");
            for (int i = 0; i < 3 * (copy % 3 ? POINTS / 2 : POINTS); i++) {
                const float *p = points[i / 3];
                const int row = i % 3;
                const double value = 5 + m[row] * (double)p[0] + m[3 + row] * (double)p[1] + m[6 + row] * (double)p[2];
                expected[row] = fmin(expected[row], value);
                expected[3 + row] = fmax(expected[3 + row], value);
            }
        }
        for (int copy = 0; copy < COPIES; copy++) {
            const size_t length = SDL_strlen(members);
            SDL_snprintf(members + length, sizeof members - length, "%d%s", copy, copy + 1 < COPIES ? "," : "]}]");
        }
        limn_gltf *model = load_members(members, points, sizeof points, NULL);
        assert_ok(model);
        assert_ok(limn_gltf_scene_bounds(model, 0, box, box + 3));
        for (int i = 0; i < 6; i++) {
            assert_true(fabs(box[i] - expected[i]) < 1e-9);
        }
        limn_free_gltf(model);
    }
}

static limn_gltf *load_meshopt(const uint8_t *bytes, size_t size, uint32_t count, uint32_t stride, const char *rest) {
    char members[1024];
    SDL_snprintf(
        members, sizeof members,
        "'extensionsRequired':['KHR_meshopt_compression'],'buffers':[{'byteLength':%u},{'byteLength':9999,"
        "'extensions':{'KHR_meshopt_compression':{'fallback':true}}}],'bufferViews':[{'buffer':1,'byteLength':%u,"
        "'extensions':{'KHR_meshopt_compression':{'buffer':0,'byteLength':%u,'count':%u,'byteStride':%u,%s}}}]",
        (unsigned)size, count * stride, (unsigned)size, count, stride, rest);
    return load_members(members, bytes, size, NULL);
}

static void meshopt_views_decode(void **state) {
    (void)state;
    const float values[] = {1.5f, -2, 1024, 0.25f, 0, 3};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5};
    uint32_t filtered[6];
    meshopt_encodeFilterExp(filtered, 2, 12, 16, values, meshopt_EncodeExpSeparate);
    uint8_t packed[3][512];
    const size_t sizes[] = {meshopt_encodeVertexBuffer(packed[0], 512, filtered, 2, 12),
                            meshopt_encodeIndexBuffer(packed[1], 512, indices, 6),
                            meshopt_encodeIndexSequence(packed[2], 512, indices, 6)};
    const char *const modes[] = {"'mode':'ATTRIBUTES','filter':'EXPONENTIAL'", "'mode':'TRIANGLES'",
                                 "'mode':'INDICES'"};
    for (size_t i = 0; i < 3; i++) {
        limn_gltf *model = load_meshopt(packed[i], sizes[i], i ? 6 : 2, i ? 4 : 12, modes[i]);
        assert_ok(model);
        assert_memory_equal(model->views->data, i ? (const void *)indices : values, 24);
        limn_free_gltf(model);
        assert_null(load_meshopt(packed[i], sizes[i] - 2, i ? 6 : 2, i ? 4 : 12, modes[i]));
        assert_error("bufferViews[0]: meshopt: the compressed data is damaged");
        assert_null(load_meshopt(packed[i], sizes[i], 6, 3, modes[i]));
        assert_error("a byteStride of 3 does not suit");
        assert_null(load_meshopt(packed[i], sizes[i], 900000000, 4, modes[i]));
        assert_error("limits.max_decoded_bytes");
        assert_null(load_meshopt(packed[i], sizes[i], 90000000, 4, modes[i]));
        assert_error("for a model of this size");
    }
}

int run_geometry_tests(void) {
    const struct CMUnitTest geometry[] = {
        cmocka_unit_test(accessors_of_every_layout_read_right),
        cmocka_unit_test(every_mode_becomes_a_list),
        cmocka_unit_test(large_primitives_are_filled_and_checked_to_the_end),
        cmocka_unit_test(scene_bounds_are_exact),
        cmocka_unit_test(bounds_of_many_copies_are_exact),
        cmocka_unit_test(meshopt_views_decode),
    };
    return cmocka_run_group_tests(geometry, NULL, NULL);
}
