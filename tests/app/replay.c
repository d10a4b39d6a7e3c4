#include "support/test.h"

#include <limn/maths.h>
#include <limn/replay.h>

#define PATH "a game \xc3\xa9.replay"

enum { STEPS = 200 };

static limn_input inputs[STEPS];

static void invent_inputs(void) {
    limn_random random = {1};
    for (size_t i = 1; i < STEPS; i++) {
        limn_input *input = &inputs[i];
        SDL_memcpy(input, input - 1, sizeof *input);
        input->keys[limn_random_below(&random, LIMN_KEY_COUNT)] = (uint8_t)limn_random_below(&random, 8);
        limn_pad *pad = &input->pads[limn_random_below(&random, LIMN_MAX_PADS)];
        float *values[] = {&input->mouse.position.y, &input->mouse.motion.x, &input->mouse.wheel.y, &pad->left_stick.x,
                           &pad->right_stick.y,      &pad->right_trigger,    &input->screen.y,      &input->scale};
        *values[i % SDL_arraysize(values)] = limn_random_between(&random, -1, 1);
        pad->connected = i % 3;
        pad->buttons[i % LIMN_PAD_BUTTON_COUNT] ^= LIMN_DOWN;
        input->mouse.buttons[i % LIMN_MOUSE_BUTTON_COUNT] ^= LIMN_PRESSED;
    }
}

static limn_recorder *record(size_t steps) {
    limn_recorder *recorder = limn_create_recorder(PATH, UINT64_MAX - 5, 0);
    assert_ok(recorder);
    for (size_t i = 0; i < steps; i++) {
        assert_ok(limn_record_step(recorder, &inputs[i]));
    }
    return recorder;
}

// Frees it.
static limn_replay_info check_steps(limn_replay *replay) {
    assert_ok(replay);
    const limn_replay_info info = limn_describe_replay(replay);
    for (size_t i = 0; i < info.steps; i++) {
        assert_memory_equal(limn_replay_step(replay), &inputs[i], sizeof *inputs);
    }
    assert_null(limn_replay_step(replay));
    limn_free_replay(replay);
    return info;
}

static limn_replay *load_bytes(const void *bytes, size_t size) {
    SDL_RemovePath("other.replay"); // overwriting it would make some file systems wait for the disk
    SDL_IOStream *file = SDL_IOFromFile("other.replay", "wb");
    assert_int_equal(SDL_WriteIO(file, bytes, size), size);
    SDL_CloseIO(file);
    return limn_load_replay("other.replay");
}

static void what_was_recorded_comes_back(void **state) {
    (void)state;
    const size_t lengths[] = {0, 1, 31, STEPS};
    for (size_t i = 0; i < SDL_arraysize(lengths); i++) {
        assert_ok(limn_finish_recorder(record(lengths[i])));
        const limn_replay_info info = check_steps(limn_load_replay(PATH));
        assert_true(info.steps == lengths[i] && info.seed == UINT64_MAX - 5 && info.step_ns == 16000000 &&
                    !info.cut_short);
    }
}

// While the recorder is open, the file is what a crash would leave.
static void a_crash_loses_half_a_second_at_most(void **state) {
    (void)state;
    if (test_on_windows()) {
        skip(); // nobody can read a file that SDL has open for writing
    }
    limn_recorder *recorder = record(0);
    for (size_t i = 0; i < STEPS; i++) {
        assert_ok(limn_record_step(recorder, &inputs[i]));
        const limn_replay_info info = check_steps(limn_load_replay(PATH));
        assert_true(info.cut_short && (i + 1 - info.steps) * 16 <= 500);
    }
    assert_ok(limn_finish_recorder(recorder));
}

static void any_changed_byte_is_noticed_and_any_cut_is_survived(void **state) {
    (void)state;
    assert_ok(limn_finish_recorder(record(35)));
    size_t size;
    uint8_t *bytes = SDL_LoadFile(PATH, &size);
    for (size_t at = 0; at < size; at++) {
        bytes[at] ^= 0x10;
        assert_null(load_bytes(bytes, size));
        assert_error(at < 8 ? "other.replay: not a Limn replay" : at < 12 ? "from a newer Limn" : "damaged");
        bytes[at] ^= 0x10;
        if (at < 32) {
            assert_null(load_bytes(bytes, at));
        } else {
            assert_true(check_steps(load_bytes(bytes, at)).cut_short);
        }
    }
    SDL_free(bytes);
}

// Every later release must read this.
static void version_1_opens(void **state) {
    (void)state;
    static const uint8_t file[] = {0x4c, 0x49, 0x4d, 0x4e, 0x50, 0x4c, 0x41, 0x59, 0x01, 0x00, 0x00, 0x00, 0x07,
                                   0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x96, 0x98, 0x00, 0x00, 0x00,
                                   0x00, 0x00, 0xeb, 0x29, 0x06, 0x7a, 0x11, 0x00, 0x00, 0x00, 0x4b, 0xae, 0x0d,
                                   0x60, 0x9f, 0x5e, 0xdc, 0xb2, 0x01, 0x01, 0x03, 0x00, 0x00, 0x00, 0x02, 0x80,
                                   0x00, 0x00, 0xc0, 0x3f, 0xc3, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                   0x00, 0x00, 0x00, 0x00, 0x69, 0xdf, 0x22, 0x65};
    limn_replay *replay = load_bytes(file, sizeof file);
    assert_ok(replay);
    const limn_replay_info info = limn_describe_replay(replay);
    assert_true(info.seed == 7 && info.step_ns == 10000000 && info.steps == 2 && !info.cut_short);
    assert_true(limn_key_pressed(limn_replay_step(replay), SDL_SCANCODE_A));
    const limn_input *input = limn_replay_step(replay);
    assert_true(input->mouse.position.x == 1.5f && input->pads[3].connected && limn_key_down(input, SDL_SCANCODE_A));
    limn_free_replay(replay);
}

static void failures_name_the_file(void **state) {
    (void)state;
    assert_null(limn_load_replay("missing.replay"));
    assert_error("missing.replay: ");
    assert_null(limn_load_replay("."));
    assert_error("a plain file");
    assert_null(limn_create_recorder("no/such/folder", 0, 0));
    assert_error("cannot record to no/such/folder: ");
    assert_null(limn_create_recorder(PATH, 0, 16));
    assert_error("a step of 16 ns");
}

static void a_failed_allocation_leaks_nothing(void **state) {
    (void)state;
    SDL_SetError("%1000d", 0); // SDL keeps the error's memory
    const int32_t before = test_live_allocations();
    bool failed = true;
    for (int32_t number = 1; failed; number++) {
        test_fail_allocation(number);
        limn_recorder *recorder = limn_create_recorder(PATH, 1, 0);
        for (size_t i = 0; recorder && i < 40; i++) {
            limn_record_step(recorder, &inputs[i]);
        }
        limn_finish_recorder(recorder);
        limn_free_replay(limn_load_replay(PATH));
        failed = test_fail_allocation(0);
        assert_int_equal(test_live_allocations(), before);
    }
}

int main(void) {
    test_watch_memory();
    invent_inputs();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_recorded_comes_back),
        cmocka_unit_test(a_crash_loses_half_a_second_at_most),
        cmocka_unit_test(any_changed_byte_is_noticed_and_any_cut_is_survived),
        cmocka_unit_test(version_1_opens),
        cmocka_unit_test(failures_name_the_file),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
