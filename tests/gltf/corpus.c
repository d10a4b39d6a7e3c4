// The public files in $LIMN_GLTF_DIR: valid ones against expected.tsv through `limn info`, and invalid ones for
// their cause.
#include "oracle.h"
#include "support/test.h"

#include <cJSON.h>

enum { MOST_COLUMNS = 17, FIRST_BOUND = 10, EXTENSIONS = 16 };

static const char *folder;

// Splits the next line at its tabs.
static bool read_row(char **rest, const char *cells[MOST_COLUMNS]) {
    char *cell = SDL_strtok_r(NULL, "\r\n", rest);
    const bool found = cell != NULL;
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        cells[i] = cell ? cell : "";
        cell = cell ? SDL_strchr(cell, '\t') : NULL;
        if (cell) {
            *cell++ = 0;
        }
    }
    return found;
}

static const char *path_of(const char *subfolder, const char *name) {
    static char path[1024];
    SDL_snprintf(path, sizeof path, "%s/%s%s", folder, subfolder, name);
    return path;
}

static void check_bounds(const cJSON *bounds, const char *const *cells) {
    assert_int_equal(cJSON_IsNull(bounds), !*cells[FIRST_BOUND]);
    double size = 0;
    for (int i = 0; i < 6; i++) {
        size = SDL_max(size, SDL_fabs(SDL_atof(cells[FIRST_BOUND + i])));
    }
    for (int i = 0; i < 6 && *cells[FIRST_BOUND]; i++) {
        const double found =
            cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(bounds, i < 3 ? "min" : "max"), i % 3));
        if (!(SDL_fabs(found - SDL_atof(cells[FIRST_BOUND + i])) <= 1e-6 * size)) {
            fail_msg("%s: bound %d is %.9g, not %s", cells[0], i, found, cells[FIRST_BOUND + i]);
        }
    }
}

static void check_info(const char *const *header, const char *const *cells) {
    test_run run = test_run_program("limn", "info", "--json", path_of("", cells[0]), NULL);
    assert_string_equal(run.errors, "");
    cJSON *info = cJSON_Parse(run.output);
    for (size_t i = 1; i < FIRST_BOUND; i++) {
        if (cJSON_GetNumberValue(cJSON_GetObjectItem(info, header[i])) != SDL_atof(cells[i])) {
            fail_msg("%s: %s should be %s in %s", cells[0], header[i], cells[i], run.output);
        }
    }
    check_bounds(cJSON_GetObjectItem(info, "bounds"), cells);
    char names[1024] = "";
    for (const cJSON *name = cJSON_GetObjectItem(info, "extensions")->child; name; name = name->next) {
        SDL_strlcat(names, name->valuestring, sizeof names);
        SDL_strlcat(names, name->next ? "," : "", sizeof names);
    }
    assert_string_equal(names, cells[EXTENSIONS]);
    cJSON_Delete(info);
    test_free_run(&run);
}

static void valid_files_match(void **state) {
    (void)state;
    char *table = SDL_LoadFile(path_of("", "expected.tsv"), NULL), *rest = table;
    const char *header[MOST_COLUMNS], *cells[MOST_COLUMNS];
    assert_ok(table && read_row(&rest, header));
    int count = 0;
    for (; read_row(&rest, cells); count++) {
        limn_gltf *model = limn_load_gltf(path_of("", cells[0]), NULL);
        if (!model && SDL_strstr(SDL_GetError(), "Limn was built without it")) {
            continue;
        }
        assert_ok(model);
        walk_model(model);
        limn_free_gltf(model);
        check_info(header, cells);
    }
    assert_true(count >= 134);
    SDL_free(table);
}

// Part of a file's name, and what its error must say.
static const char *const causes[][2] = {
    {"joint-out-of-range", "JOINTS_0: joint 1 has weight, but is not below the joint count"},
    {"index-out-of-range", "sparse.indices: index 14 is not below the accessor's count"},
    {"past-view", "run past the end of buffer view 1"},
    {"Compatibility_04", "asset.minVersion: the file needs glTF 2.1"},
    {"Compatibility_05", "FAKE_materials_quantumRendering is required"},
    {"accessor-empty_object", "accessors[0]: \"componentType\" is missing"},
    {"unresolved_bufferviews", "accessors[0].bufferView: buffer view 0 does not exist"},
    {"sampler_output_count", "its output count is 2, but should be 1"},
    {"unresolved_channel_sampler", "channels[0].sampler: sampler 1 does not exist"},
    {"unresolved_sampler_input", "samplers[0].input: accessor 1 does not exist"},
    {"1_0_version", "the file is glTF 1.0"},
    {"invalid_uri_data_bytelength", "the data URI holds 1 bytes, fewer than the byteLength"},
    {"no_bin_chunk", "the file has no BIN chunk"},
    {"not_found", "\"not_found.bin\": No such file"},
    {"wrong_bytelength", "BIN chunk holds 16 bytes, fewer than the byteLength"},
    {"buffer_view-invalid_length", "run past the end of buffer 0"},
    {"buffer_view-unresolved_buffer", "bufferViews[0].buffer: buffer 1 does not exist"},
    {"chunk_too_big", "runs past the length in the file's header"},
    {"empty_file", "the file is empty"},
    {"empty_json_chunk", "JSON chunk is empty"},
    {"invalid_json_chunk", "JSON syntax error"},
    {"invalid_magic", "GLB magic"},
    {"invalid_version", "container's version is 0, not 2"},
    {"only_bin_chunk", "the first GLB chunk is not JSON"},
    {"only_header", "the GLB has no chunks"},
    {"truncated_chunk_data", "ends inside a chunk"},
    {"image-unresolved_buffer_view", "images[0].bufferView: buffer view 0 does not exist"},
    {"json-invalid_object", "expected an object, found an array"},
    {"json-invalid_syntax", "JSON syntax error"},
    {"unresolved_basecolor", "baseColorTexture.index: texture 0 does not exist"},
    {"unequal_count", "has a count of 4, but the primitive's first attribute has 3"},
    {"indices_invalid_format", "indices: accessor 1 holds floats"},
    {"position_accessor_invalid_format", "POSITION: accessor 0 is VEC4, not VEC3"},
    {"unresolved_material", "material 0 does not exist"},
    {"unresolved_positions", "POSITION: accessor 0 does not exist"},
    {"index_buffer_oob", "meshes[0].primitives[0].indices: index 5 is not below the vertex count"},
    {"node_loop", "makes a cycle"},
    {"parent_override", "already has a parent"},
    {"unresolved_child_node", "children[0]: node 1 does not exist"},
    {"unresolved_mesh", "mesh 0 does not exist"},
    {"root-empty_object", "\"asset\" is missing"},
    {"unresolved_default_scene", "scene: scene 0 does not exist"},
    {"ibm_invalid_count", "2 matrices are fewer than the 3 joints"},
    {"unresolved_joint", "joints[0]: node 0 does not exist"},
    {"unresolved_source", "source: image 0 does not exist"},
};

static void invalid_files_are_refused_for_their_cause(void **state) {
    (void)state;
    char *table = SDL_LoadFile(path_of("invalid/", "expected.tsv"), NULL), *rest = table;
    const char *cells[MOST_COLUMNS];
    assert_ok(table && read_row(&rest, cells));
    int count = 0;
    while (read_row(&rest, cells)) {
        assert_null(limn_load_gltf(path_of("invalid/", cells[0]), NULL));
        assert_error(cells[0]);
        for (size_t i = 0; i < SDL_arraysize(causes); i++) {
            if (SDL_strstr(cells[0], causes[i][0])) {
                assert_error(causes[i][1]);
                count++;
            }
        }
    }
    assert_int_equal(count, 48);
    SDL_free(table);
}

int main(void) {
    folder = SDL_getenv("LIMN_GLTF_DIR");
    if (!folder || !SDL_GetPathInfo(path_of("", "expected.tsv"), NULL)) {
        return 77;
    }
    const struct CMUnitTest corpus[] = {cmocka_unit_test(valid_files_match),
                                        cmocka_unit_test(invalid_files_are_refused_for_their_cause)};
    return cmocka_run_group_tests(corpus, NULL, NULL);
}
