#include "support/test.h"

#include <limn/input.h>
#include <limn/maths.h>

static int create_queue(void **state) {
    *state = limn_create_input_queue();
    return !*state;
}

static int destroy_queue(void **state) {
    limn_destroy_input_queue(*state);
    return 0;
}

static void send_key(limn_input_queue *queue, SDL_Scancode key, bool down) {
    limn_queue_event(
        queue,
        &(SDL_Event){.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP, .scancode = key, .down = down}});
}

static void a_tap_between_samples_is_down_for_one(void **state) {
    limn_input_queue *queue = *state;
    send_key(queue, SDL_SCANCODE_A, true);
    send_key(queue, SDL_SCANCODE_A, true); // a repeat
    send_key(queue, SDL_SCANCODE_A, false);
    const uint8_t expected[] = {LIMN_DOWN | LIMN_PRESSED, LIMN_RELEASED, 0};
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        assert_int_equal(limn_input_waiting(queue), i < 2);
        assert_int_equal(limn_key_state(limn_sample_input(queue), SDL_SCANCODE_A), expected[i]);
    }
    send_key(queue, (SDL_Scancode)100000, true);
    assert_false(limn_key_down(limn_sample_input(queue), (SDL_Scancode)100000));
}

static void every_press_and_release_is_seen_once(void **state) {
    limn_input_queue *queue = *state;
    limn_random random = {1};
    int sent = 0, presses = 0, releases = 0;
    bool down = false;
    for (int frame = 0; frame < 5000 || down || limn_input_waiting(queue); frame++) {
        for (uint32_t changes = frame < 5000 ? limn_random_below(&random, 5) : down; changes > 0; changes--) {
            down = !down;
            sent += down;
            send_key(queue, SDL_SCANCODE_SPACE, down);
        }
        for (uint32_t steps = limn_random_below(&random, 6); steps > 0; steps--) {
            const limn_input *input = limn_sample_input(queue);
            presses += limn_key_pressed(input, SDL_SCANCODE_SPACE);
            releases += limn_key_released(input, SDL_SCANCODE_SPACE);
        }
    }
    assert_true(sent > 4000);
    assert_int_equal(presses, sent);
    assert_int_equal(releases, sent);
}

static void mouse_motion_and_wheel_add_up_once(void **state) {
    limn_input_queue *queue = *state;
    for (int i = 1; i <= 3; i++) {
        limn_queue_event(
            queue, &(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 10.0f * (float)i, .y = 5, .xrel = 10}});
        limn_queue_event(queue, &(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -1}});
    }
    limn_queue_event(
        queue,
        &(SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .x = 30, .y = 5}});
    const limn_input *input = limn_sample_input(queue);
    assert_true(input->mouse.position.x == 30 && input->mouse.motion.x == 30 && input->mouse.wheel.y == -3);
    assert_true(limn_mouse_pressed(input, SDL_BUTTON_RIGHT) && !limn_mouse_down(input, SDL_BUTTON_LEFT));
    input = limn_sample_input(queue);
    assert_true(input->mouse.position.x == 30 && input->mouse.motion.x == 0 && input->mouse.wheel.y == 0);
    assert_int_equal(limn_mouse_state(input, SDL_BUTTON_RIGHT), LIMN_DOWN);
}

static const limn_input *pump(limn_input_queue *queue) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        limn_queue_event(queue, &event);
    }
    return limn_sample_input(queue);
}

static SDL_Joystick *plug_in(void) {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    desc.vendor_id = desc.product_id = 1;
    SDL_Joystick *pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    assert_ok(pad);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    assert_ok(SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad)));
    SDL_CloseJoystick(pad);
}

static void pads_come_and_go_and_keep_their_places(void **state) {
    limn_input_queue *queue = *state;
    assert_false(pump(queue)->pads[0].connected);
    SDL_Joystick *pads[LIMN_MAX_PADS + 1];
    for (size_t i = 0; i < SDL_arraysize(pads); i++) {
        pads[i] = plug_in();
        assert_true(pump(queue)->pads[SDL_min(i, LIMN_MAX_PADS - 1)].connected);
    }
    SDL_SetJoystickVirtualButton(pads[1], SDL_GAMEPAD_BUTTON_SOUTH, true);
    assert_int_equal(limn_pad_state(pump(queue), 1, SDL_GAMEPAD_BUTTON_SOUTH), LIMN_DOWN | LIMN_PRESSED);

    unplug(pads[0]); // the fifth takes its place
    assert_int_equal(limn_pad_state(pump(queue), 1, SDL_GAMEPAD_BUTTON_SOUTH), LIMN_DOWN);
    SDL_SetJoystickVirtualButton(pads[4], SDL_GAMEPAD_BUTTON_START, true);
    assert_true(limn_pad_pressed(pump(queue), 0, SDL_GAMEPAD_BUTTON_START));

    unplug(pads[1]);
    const limn_input *input = pump(queue);
    assert_true(!input->pads[1].connected && limn_pad_released(input, 1, SDL_GAMEPAD_BUTTON_SOUTH));
    for (size_t i = 2; i < SDL_arraysize(pads); i++) {
        unplug(pads[i]);
    }
    assert_false(pump(queue)->pads[0].connected);
}

static void sticks_have_a_round_dead_zone(void **state) {
    limn_input_queue *queue = *state;
    SDL_Joystick *pad = plug_in();
    pump(queue);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 4000);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
    const limn_pad *seen = &pump(queue)->pads[0];
    assert_true(seen->left_stick.x == 0 && seen->left_trigger == 1 && seen->right_trigger == 0);
    assert_float_equal(seen->right_stick.x, 0.7071f, 0.001f);
    assert_float_equal(seen->right_stick.y, -0.7071f, 0.001f);
    unplug(pad);
    assert_true(pump(queue)->pads[0].right_stick.x == 0);
}

int main(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0001/0x0001"); // not the machine's own pads
    if (!SDL_Init(SDL_INIT_GAMEPAD)) {
        return 1;
    }
#define QUEUE_TEST(name) cmocka_unit_test_setup_teardown(name, create_queue, destroy_queue)
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(a_tap_between_samples_is_down_for_one), QUEUE_TEST(every_press_and_release_is_seen_once),
        QUEUE_TEST(mouse_motion_and_wheel_add_up_once),    QUEUE_TEST(pads_come_and_go_and_keep_their_places),
        QUEUE_TEST(sticks_have_a_round_dead_zone),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
