// A full disk, as a limit on the size of files: writing gives an error, and what was saved before is still there.
#include "support/test.h"

#include <limn/image.h>
#include <limn/replay.h>
#include <limn/shader_build.h>

// Of the names and contents of all that is in the folder, in any order.
static uint32_t fingerprint(const char *folder) {
    uint32_t sum = 0;
    char **names = SDL_GlobDirectory(folder, NULL, 0, NULL);
    assert_ok(names);
    for (char **name = names; *name; name++) {
        char path[256];
        SDL_snprintf(path, sizeof path, "%s/%s", folder, *name);
        SDL_PathInfo info;
        size_t size = 0;
        void *bytes = SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE ? SDL_LoadFile(path, &size) : NULL;
        sum += SDL_crc32(SDL_crc32(0, path, SDL_strlen(path)), bytes, size);
        SDL_free(bytes);
    }
    SDL_free(names);
    return sum;
}

static void a_picture_leaves_the_old_one(void **state) {
    (void)state;
    uint8_t pixels[16] = {0};
    const limn_image image = {.pixels = pixels, .width = 2, .height = 2};
    assert_ok(SDL_CreateDirectory("pictures") && limn_save_png("pictures/old.png", &image));
    const uint32_t before = fingerprint("pictures");
    pixels[0] = 255;
    test_limit_files(40);
    const bool saved = limn_save_png("pictures/new.png", &image) || limn_save_png("pictures/old.png", &image);
    test_limit_files(SIZE_MAX);
    assert_false(saved);
    assert_error("cannot write pictures/old.png");
    assert_int_equal(fingerprint("pictures"), before);
    assert_false(limn_save_png("/dev/full", &image));
    assert_error("No space left");
}

// Returns how many steps were accepted.
static uint64_t record(const char *path, uint64_t steps, bool *finished) {
    limn_recorder *recorder = limn_create_recorder(path, 7, 0);
    limn_input input = {0};
    uint64_t accepted = 0;
    for (; recorder && accepted < steps && limn_record_step(recorder, &input); accepted++) {
        input.mouse.position.x++;
    }
    *finished = recorder && limn_finish_recorder(recorder);
    return accepted;
}

static void a_replay_keeps_the_steps_that_fitted(void **state) {
    (void)state;
    bool finished;
    test_limit_files(1000);
    const uint64_t accepted = record("cut.replay", 1000, &finished);
    test_limit_files(SIZE_MAX);
    assert_false(finished);
    assert_error("cut.replay");
    limn_replay *replay = limn_load_replay("cut.replay");
    assert_ok(replay);
    const limn_replay_info info = limn_describe_replay(replay);
    assert_true(info.cut_short);
    assert_in_range(info.steps, accepted - 32, accepted); // half a second
    for (uint64_t i = 0; i < info.steps; i++) {
        assert_int_equal(limn_replay_step(replay)->mouse.position.x, i);
    }
    limn_free_replay(replay);
}

static void a_replay_that_cannot_start_leaves_the_old_one(void **state) {
    (void)state;
    bool finished;
    assert_ok(SDL_CreateDirectory("replays") && record("replays/old.replay", 10, &finished) && finished);
    const uint32_t before = fingerprint("replays");
    test_limit_files(0);
    record("replays/old.replay", 10, &finished);
    test_limit_files(SIZE_MAX);
    assert_false(finished);
    assert_int_equal(fingerprint("replays"), before);
}

static void shader_output_stays_as_it_was(void **state) {
    (void)state;
    static const char first[] = "layout(location = 0) out vec4 color; void main() { color = vec4(1); }";
    static const char second[] = "layout(location = 0) out vec4 color; void main() { color = vec4(0.5); }";
    const limn_shader_build_desc desc = {
        .folder = "shaders", .options.formats = 1 << LIMN_SPIRV, .header = "shaders/compiled/tables.h"};
    assert_ok(SDL_CreateDirectory("shaders") && SDL_SaveFile("shaders/a.frag", first, sizeof first - 1));
    assert_ok(limn_build_shaders(&desc, NULL));
    assert_ok(SDL_SaveFile("shaders/a.frag", second, sizeof second - 1));
    const uint32_t before = fingerprint("shaders");
    // The first ones stop the compiler, and the last the header, after the bytecode has been written.
    static const size_t limits[] = {0, 100, 300, 1000};
    for (size_t i = 0; i < SDL_arraysize(limits); i++) {
        test_limit_files(limits[i]);
        const bool built = limn_build_shaders(&desc, NULL);
        test_limit_files(SIZE_MAX);
        assert_false(built);
        assert_int_equal(fingerprint("shaders"), before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_leaves_the_old_one),
        cmocka_unit_test(a_replay_keeps_the_steps_that_fitted),
        cmocka_unit_test(a_replay_that_cannot_start_leaves_the_old_one),
        cmocka_unit_test(shader_output_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
