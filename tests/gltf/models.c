#include "models.h"

char *requote(const char *text) {
    char *copy = SDL_strdup(text);
    for (char *p = copy; *p; p++) {
        *p = (char)(*p == '\'' ? '"' : *p);
    }
    return copy;
}

uint8_t *make_glb(const char *members, const void *binary, size_t binary_size, size_t *size) {
    char *text;
    assert_true(SDL_asprintf(&text,
                             "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%u}],"
                             "'bufferViews':[{'buffer':0,'byteLength':%u}],%s}",
                             (unsigned)binary_size, (unsigned)binary_size, members) > 0);
    char *json = requote(text);
    uint8_t *glb = pack_glb(json, binary, binary_size, size);
    SDL_free(json);
    SDL_free(text);
    return glb;
}

typedef struct handover {
    void *bytes;
    size_t size;
} handover;

static void *hand_over(void *user, const char *path, size_t *size) {
    handover *file = user;
    assert_string_equal(path, "test.glb");
    *size = file->size;
    return file->bytes;
}

limn_gltf *load_members(const char *members, const void *binary, size_t size, const limn_gltf_options *options) {
    handover file;
    file.bytes = make_glb(members, binary, size, &file.size);
    limn_gltf_options reading = options ? *options : (limn_gltf_options){0};
    reading.read = hand_over;
    reading.user = &file;
    limn_gltf *model = limn_load_gltf("test.glb", &reading);
    if (model) {
        walk_model(model);
    }
    return model;
}

limn_gltf *must_load(const char *members) {
    limn_gltf *model = load_members(members, NULL, 0, NULL);
    assert_ok(model);
    return model;
}

void must_refuse(const char *members, const void *binary, size_t size, const char *cause) {
    if (load_members(members, binary, size, NULL)) {
        fail_msg("%.300s loaded, but should fail with: %s", members, cause);
    }
    assert_error("test.glb: ");
    assert_error(cause);
}

void save_text(const char *path, const char *text) {
    char *json = requote(text);
    assert_ok(SDL_SaveFile(path, json, SDL_strlen(json)));
    SDL_free(json);
}

void fail_each_allocation(bool (*attempt)(const void *user), const void *user) {
    assert_ok(attempt(user));
    const int32_t live = test_live_allocations();
    for (int32_t number = 1;; number++) {
        test_fail_allocation(number);
        const bool succeeded = attempt(user);
        const bool happened = test_fail_allocation(0);
        assert_int_equal(test_live_allocations(), live);
        // On Windows SDL allocates to ask whether a file exists, so a failure can pass for a missing file.
        if (happened && test_on_windows()) {
            continue;
        }
        assert_int_equal(succeeded, !happened);
        if (!happened) {
            assert_true(number > 3);
            return;
        }
        assert_error("Out of memory");
    }
}

int main(void) {
    test_watch_memory();
    int failed = run_json_tests() + run_schema_tests() + run_geometry_tests() + run_refusal_tests() + run_file_tests();
#ifdef LIMN_HAS_DRACO
    failed += run_draco_tests();
#endif
    return failed;
}
