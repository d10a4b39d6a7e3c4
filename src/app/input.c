#include "app/window.h"

#include <SDL3/SDL.h>
#include <limn/input.h>

#define DEAD_ZONE 0.2f

_Static_assert((int)SDL_SCANCODE_COUNT <= (int)LIMN_KEY_COUNT, "every key needs a place");

typedef struct button {
    uint8_t presses; // that no sample has shown yet
    bool held;
} button;

typedef struct pad {
    SDL_Gamepad *device; // NULL while the place is free
    SDL_JoystickID id;
    int16_t axes[SDL_GAMEPAD_AXIS_COUNT];
    button buttons[LIMN_PAD_BUTTON_COUNT];
} pad;

struct limn_input_queue {
    limn_input sample;
    button keys[LIMN_KEY_COUNT], mouse_buttons[LIMN_MOUSE_BUTTON_COUNT];
    limn_vec2 position, motion, wheel;
    pad pads[LIMN_MAX_PADS];
    bool waiting;
};

static pad *find_pad(limn_input_queue *queue, SDL_JoystickID id) {
    for (size_t i = 0; i < LIMN_MAX_PADS; i++) {
        if (queue->pads[i].id == id) {
            return &queue->pads[i];
        }
    }
    return NULL;
}

// Looks at all of them, so that a pad that had no place takes one that has come free.
static void open_pads(limn_input_queue *queue) {
    SDL_JoystickID *ids = SDL_WasInit(SDL_INIT_GAMEPAD) ? SDL_GetGamepads(NULL) : NULL;
    for (const SDL_JoystickID *id = ids; id && *id; id++) {
        pad *place = find_pad(queue, *id) ? NULL : find_pad(queue, 0);
        if (place) {
            place->device = SDL_OpenGamepad(*id);
            place->id = place->device ? *id : 0;
        }
    }
    SDL_free(ids);
}

static void close_pad(pad *closing) {
    if (closing->device) {
        SDL_CloseGamepad(closing->device);
    }
    closing->device = NULL;
    closing->id = 0;
    SDL_zeroa(closing->axes);
    for (size_t i = 0; i < LIMN_PAD_BUTTON_COUNT; i++) {
        closing->buttons[i].held = false;
    }
}

limn_input_queue *limn_create_input_queue(void) {
    limn_input_queue *queue = SDL_calloc(1, sizeof *queue);
    if (queue) {
        open_pads(queue);
    }
    return queue;
}

void limn_destroy_input_queue(limn_input_queue *queue) {
    for (size_t i = 0; queue && i < LIMN_MAX_PADS; i++) {
        close_pad(&queue->pads[i]);
    }
    SDL_free(queue);
}

static void set_button(limn_input_queue *queue, button *buttons, size_t count, size_t index, bool down) {
    if (index >= count || buttons[index].held == down) {
        return;
    }
    buttons[index].held = down;
    if (down && buttons[index].presses < UINT8_MAX) {
        buttons[index].presses++;
    }
    queue->waiting = true;
}

static limn_vec2 to_logical(SDL_WindowID window, float x, float y) {
    const float units = window ? limn_window_units(SDL_GetWindowFromID(window)) : 1;
    return (limn_vec2){x / units, y / units};
}

static void add(limn_vec2 *sum, limn_vec2 more) {
    sum->x += more.x;
    sum->y += more.y;
}

static void queue_pad_event(limn_input_queue *queue, const SDL_Event *event) {
    pad *source = find_pad(queue, event->gdevice.which);
    if (!source || !source->device) {
        return;
    }
    if (event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        close_pad(source);
        open_pads(queue);
        queue->waiting = true;
    } else if (event->type != SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        set_button(queue, source->buttons, LIMN_PAD_BUTTON_COUNT, event->gbutton.button, event->gbutton.down);
    } else if (event->gaxis.axis < SDL_GAMEPAD_AXIS_COUNT) {
        source->axes[event->gaxis.axis] = event->gaxis.value;
    }
}

void limn_queue_event(limn_input_queue *queue, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        set_button(queue, queue->keys, LIMN_KEY_COUNT, event->key.scancode, event->type == SDL_EVENT_KEY_DOWN);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        queue->position = to_logical(event->button.windowID, event->button.x, event->button.y);
        set_button(queue, queue->mouse_buttons, LIMN_MOUSE_BUTTON_COUNT, event->button.button,
                   event->type == SDL_EVENT_MOUSE_BUTTON_DOWN);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        queue->position = to_logical(event->motion.windowID, event->motion.x, event->motion.y);
        add(&queue->motion, to_logical(event->motion.windowID, event->motion.xrel, event->motion.yrel));
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        add(&queue->wheel, (limn_vec2){event->wheel.x, event->wheel.y});
        break;
    case SDL_EVENT_GAMEPAD_ADDED:
        open_pads(queue);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        queue_pad_event(queue, event);
        break;
    default:
        break;
    }
}

// Returns whether the next sample has something left to show.
static bool sample_buttons(button *buttons, uint8_t *states, size_t count) {
    bool waiting = false;
    for (size_t i = 0; i < count; i++) {
        const bool pressed = buttons[i].presses > 0;
        const bool down = pressed || buttons[i].held;
        const bool released = (states[i] & LIMN_DOWN) && (pressed || !down);
        buttons[i].presses -= pressed;
        states[i] = (uint8_t)((down ? LIMN_DOWN : 0) | (pressed ? LIMN_PRESSED : 0) | (released ? LIMN_RELEASED : 0));
        waiting |= buttons[i].presses > 0 || down != buttons[i].held;
    }
    return waiting;
}

static float unit_axis(int16_t value) {
    return (float)value / SDL_JOYSTICK_AXIS_MAX;
}

// Grows from zero at the edge of the dead zone, so that slow movement is possible.
static limn_vec2 sample_stick(int16_t x, int16_t y) {
    const limn_vec2 raw = {unit_axis(x), unit_axis(y)};
    const float length = SDL_sqrtf(raw.x * raw.x + raw.y * raw.y);
    if (length <= DEAD_ZONE) {
        return (limn_vec2){0, 0};
    }
    const float scale = SDL_min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
    return (limn_vec2){raw.x * scale, raw.y * scale};
}

const limn_input *limn_sample_input(limn_input_queue *queue) {
    limn_input *sample = &queue->sample;
    queue->waiting = sample_buttons(queue->keys, sample->keys, LIMN_KEY_COUNT);
    queue->waiting |= sample_buttons(queue->mouse_buttons, sample->mouse.buttons, LIMN_MOUSE_BUTTON_COUNT);
    sample->mouse.position = queue->position;
    sample->mouse.motion = queue->motion;
    sample->mouse.wheel = queue->wheel;
    queue->motion = queue->wheel = (limn_vec2){0, 0};

    for (size_t i = 0; i < LIMN_MAX_PADS; i++) {
        pad *from = &queue->pads[i];
        limn_pad *to = &sample->pads[i];
        queue->waiting |= sample_buttons(from->buttons, to->buttons, LIMN_PAD_BUTTON_COUNT);
        to->connected = from->device != NULL;
        to->left_stick = sample_stick(from->axes[SDL_GAMEPAD_AXIS_LEFTX], from->axes[SDL_GAMEPAD_AXIS_LEFTY]);
        to->right_stick = sample_stick(from->axes[SDL_GAMEPAD_AXIS_RIGHTX], from->axes[SDL_GAMEPAD_AXIS_RIGHTY]);
        to->left_trigger = unit_axis(from->axes[SDL_GAMEPAD_AXIS_LEFT_TRIGGER]);
        to->right_trigger = unit_axis(from->axes[SDL_GAMEPAD_AXIS_RIGHT_TRIGGER]);
    }
    return sample;
}

bool limn_input_waiting(const limn_input_queue *queue) {
    return queue->waiting;
}
