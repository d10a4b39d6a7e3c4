// The keyboard, mouse and gamepads as plain data, sampled once a step.
//
//     if (limn_key_pressed(step->input, SDL_SCANCODE_SPACE)) jump();
//
// Every press is in exactly one sample, and is down in that sample however short it was. If a button was pressed twice
// since the last sample, the second press is in the next one. Key repeats are not presses.
//
// The loop samples for you. A loop of your own can use a limn_input_queue, from the main thread.
#ifndef LIMN_INPUT_H
#define LIMN_INPUT_H

#include <SDL3/SDL_events.h>
#include <limn/base.h>

LIMN_BEGIN_DECLS

enum { LIMN_MAX_PADS = 4, LIMN_KEY_COUNT = 512, LIMN_MOUSE_BUTTON_COUNT = 8, LIMN_PAD_BUTTON_COUNT = 32 };

// The state of a key or button is a byte of these.
enum { LIMN_DOWN = 1, LIMN_PRESSED = 2, LIMN_RELEASED = 4 };

typedef struct limn_mouse {
    limn_vec2 position; // logical pixels from the top left
    limn_vec2 motion;   // logical pixels since the last sample
    limn_vec2 wheel;    // notches since the last sample; positive is to the right, and away from the user
    uint8_t buttons[LIMN_MOUSE_BUTTON_COUNT]; // by SDL_BUTTON_LEFT and its kin
} limn_mouse;

// A pad takes the first free place when it is plugged in, and keeps it until it is unplugged.
typedef struct limn_pad {
    limn_vec2 left_stick, right_stick;      // +Y is down; of length 1 at most, and zero in a round dead zone
    float left_trigger, right_trigger;      // from 0 to 1
    uint8_t buttons[LIMN_PAD_BUTTON_COUNT]; // by SDL_GamepadButton
    bool connected;
} limn_pad;

typedef struct limn_input {
    uint8_t keys[LIMN_KEY_COUNT]; // by SDL_Scancode: a place on the keyboard, whatever its layout
    limn_mouse mouse;
    limn_pad pads[LIMN_MAX_PADS];
    // The screen that the mouse was on: its size in logical pixels, and the pixels to each. The loop fills these in,
    // and a replay repeats them whatever its own window's size. A limn_input_queue leaves them zero.
    limn_vec2 screen;
    float scale;
} limn_input;

// These give zero for a key, button or pad that does not exist.
LIMN_INLINE uint8_t limn_key_state(const limn_input *input, SDL_Scancode key) {
    return (uint32_t)key < LIMN_KEY_COUNT ? input->keys[key] : 0;
}

LIMN_INLINE uint8_t limn_mouse_state(const limn_input *input, uint32_t button) {
    return button < LIMN_MOUSE_BUTTON_COUNT ? input->mouse.buttons[button] : 0;
}

LIMN_INLINE uint8_t limn_pad_state(const limn_input *input, uint32_t pad, SDL_GamepadButton button) {
    return pad < LIMN_MAX_PADS && (uint32_t)button < LIMN_PAD_BUTTON_COUNT ? input->pads[pad].buttons[button] : 0;
}

LIMN_INLINE bool limn_key_down(const limn_input *input, SDL_Scancode key) {
    return (limn_key_state(input, key) & LIMN_DOWN) != 0;
}

LIMN_INLINE bool limn_key_pressed(const limn_input *input, SDL_Scancode key) {
    return (limn_key_state(input, key) & LIMN_PRESSED) != 0;
}

LIMN_INLINE bool limn_key_released(const limn_input *input, SDL_Scancode key) {
    return (limn_key_state(input, key) & LIMN_RELEASED) != 0;
}

LIMN_INLINE bool limn_mouse_down(const limn_input *input, uint32_t button) {
    return (limn_mouse_state(input, button) & LIMN_DOWN) != 0;
}

LIMN_INLINE bool limn_mouse_pressed(const limn_input *input, uint32_t button) {
    return (limn_mouse_state(input, button) & LIMN_PRESSED) != 0;
}

LIMN_INLINE bool limn_mouse_released(const limn_input *input, uint32_t button) {
    return (limn_mouse_state(input, button) & LIMN_RELEASED) != 0;
}

LIMN_INLINE bool limn_pad_down(const limn_input *input, uint32_t pad, SDL_GamepadButton button) {
    return (limn_pad_state(input, pad, button) & LIMN_DOWN) != 0;
}

LIMN_INLINE bool limn_pad_pressed(const limn_input *input, uint32_t pad, SDL_GamepadButton button) {
    return (limn_pad_state(input, pad, button) & LIMN_PRESSED) != 0;
}

LIMN_INLINE bool limn_pad_released(const limn_input *input, uint32_t pad, SDL_GamepadButton button) {
    return (limn_pad_state(input, pad, button) & LIMN_RELEASED) != 0;
}

// ## In your own loop

// What has happened since the last sample. It opens the pads that SDL announces, so start SDL_INIT_GAMEPAD for those.
typedef struct limn_input_queue limn_input_queue;

LIMN_API limn_input_queue *limn_create_input_queue(void);
LIMN_API void limn_destroy_input_queue(limn_input_queue *queue);

// Give it every event.
LIMN_API void limn_queue_event(limn_input_queue *queue, const SDL_Event *event);

// Takes the next sample, which lasts until the one after.
LIMN_API const limn_input *limn_sample_input(limn_input_queue *queue);

// Whether a press or a release is waiting for a sample.
LIMN_API bool limn_input_waiting(const limn_input_queue *queue);

LIMN_END_DECLS

#endif
