#include "game.h"

#include "rules.h"

#include <string.h>

// ## Controls

typedef struct key_set {
    SDL_Scancode left, right, up, down, attack[2], nova[2];
} key_set;

static const key_set key_sets[PLAYER_COUNT] = {
    [DART] = {SDL_SCANCODE_A,
              SDL_SCANCODE_D,
              SDL_SCANCODE_W,
              SDL_SCANCODE_S,
              {SDL_SCANCODE_SPACE, SDL_SCANCODE_F},
              {SDL_SCANCODE_E, SDL_SCANCODE_Q}},
    [FLAIL] = {SDL_SCANCODE_LEFT,
               SDL_SCANCODE_RIGHT,
               SDL_SCANCODE_UP,
               SDL_SCANCODE_DOWN,
               {SDL_SCANCODE_RETURN, SDL_SCANCODE_RCTRL},
               {SDL_SCANCODE_RSHIFT, SDL_SCANCODE_SLASH}},
};

static float axis(bool negative, bool positive) {
    return (float)(positive - negative);
}

static void add_keys(controls *orders, const limn_input *input, const key_set *keys) {
    orders->move.x += axis(limn_key_down(input, keys->left), limn_key_down(input, keys->right));
    orders->move.y += axis(limn_key_down(input, keys->up), limn_key_down(input, keys->down));
    orders->attack |= limn_key_down(input, keys->attack[0]) || limn_key_down(input, keys->attack[1]);
    orders->nova |= limn_key_pressed(input, keys->nova[0]) || limn_key_pressed(input, keys->nova[1]);
}

static void add_pad(controls *orders, const limn_input *input, uint32_t index, int32_t ship) {
    const limn_pad *pad = &input->pads[index];
    vec2 stick = pad->left_stick;
    if (ship == DART) { // a stick pushed sideways to turn is never quite level
        stick.y = (fabsf(stick.y) > 0.5f ? stick.y : 0) - pad->left_trigger;
    }
    orders->move = plus(orders->move, stick);
    orders->move.x += axis(limn_pad_down(input, index, SDL_GAMEPAD_BUTTON_DPAD_LEFT),
                           limn_pad_down(input, index, SDL_GAMEPAD_BUTTON_DPAD_RIGHT));
    orders->move.y += axis(limn_pad_down(input, index, SDL_GAMEPAD_BUTTON_DPAD_UP),
                           limn_pad_down(input, index, SDL_GAMEPAD_BUTTON_DPAD_DOWN));
    orders->attack |= limn_pad_down(input, index, SDL_GAMEPAD_BUTTON_SOUTH) || pad->right_trigger > 0.3f;
    orders->nova |= limn_pad_pressed(input, index, SDL_GAMEPAD_BUTTON_EAST);
}

// One player has every key and pad. Of two, the Flail has the first pad, and the Dart the second.
static controls read_controls(const limn_input *input, int32_t ship, bool alone) {
    controls orders = {0};
    add_keys(&orders, input, &key_sets[ship]);
    if (alone) {
        add_keys(&orders, input, &key_sets[1 - ship]);
    }
    for (uint32_t i = 0; i < LIMN_MAX_PADS; i++) {
        if (alone || (i % 2 == 0) == (ship == FLAIL)) {
            add_pad(&orders, input, i, ship);
        }
    }
    orders.move = (vec2){clamp(orders.move.x, -1, 1), clamp(orders.move.y, -1, 1)};
    return orders;
}

typedef struct menu_input {
    int32_t move;
    bool confirm, pause, escape, pad_lost;
} menu_input;

static menu_input read_menu(menu *m, const limn_input *input) {
    menu_input result = {
        .confirm = limn_key_pressed(input, SDL_SCANCODE_RETURN) || limn_key_pressed(input, SDL_SCANCODE_SPACE),
        .pause = limn_key_pressed(input, SDL_SCANCODE_P),
        .escape = limn_key_pressed(input, SDL_SCANCODE_ESCAPE),
    };
    int32_t pads = 0;
    for (uint32_t i = 0; i < LIMN_MAX_PADS; i++) {
        pads += input->pads[i].connected;
        result.confirm |= limn_pad_pressed(input, i, SDL_GAMEPAD_BUTTON_SOUTH);
        result.pause |= limn_pad_pressed(input, i, SDL_GAMEPAD_BUTTON_START);
    }
    result.pad_lost = pads < m->pads;
    m->pads = pads;

    const vec2 move = read_controls(input, FLAIL, true).move;
    const float push = fabsf(move.x) > fabsf(move.y) ? move.x : move.y;
    const int32_t held = (push > 0.5f) - (push < -0.5f);
    result.move = held != m->stick_held ? held : 0;
    m->stick_held = held;
    return result;
}

// ## Screens

static void show(game *g, screen next) {
    g->menu.screen = next;
    g->menu.ticks = 0;
    g->menu.pause_choice = PAUSE_RESUME;
    announce(&g->world, EVENT_MENU, NULL, 0);
}

static void choose(game *g, int32_t *choice, int32_t move, int32_t count) {
    if (move) {
        *choice = (*choice + move + count) % count;
        announce(&g->world, EVENT_MENU, NULL, 0);
    }
}

static void start_demonstration(game *g) {
    start_world(&g->world, limn_random_bits(&g->random), true, true, 7);
}

static void step_title(game *g, menu_input input) {
    if (world_is_lost(&g->world)) {
        start_demonstration(g);
    }
    step_world(&g->world, (controls[]){bot_controls(&g->world, DART), bot_controls(&g->world, FLAIL)});
    choose(g, &g->menu.mode, input.move, MODE_COUNT);
    if (input.confirm || input.pause) {
        start_world(&g->world, limn_random_bits(&g->random), g->menu.mode != MODE_FLAIL, g->menu.mode != MODE_DART,
                    g->menu.first_wave);
        show(g, SCREEN_PLAYING);
    } else if (input.escape) {
        show(g, SCREEN_CLOSED);
    }
}

static void step_playing(game *g, menu_input menu_keys, const limn_input *input) {
    if (menu_keys.pause || menu_keys.escape || menu_keys.pad_lost) {
        show(g, SCREEN_PAUSED);
        return;
    }
    const bool alone = g->menu.mode != MODE_BOTH;
    step_world(&g->world, (controls[]){read_controls(input, DART, alone), read_controls(input, FLAIL, alone)});
    if (world_is_lost(&g->world)) {
        show(g, SCREEN_OVER);
    }
}

static void play_on(game *g) {
    step_world(&g->world, (controls[PLAYER_COUNT]){0});
}

static void step_paused(game *g, menu_input input) {
    choose(g, &g->menu.pause_choice, input.move, PAUSE_COUNT);
    if (input.confirm && g->menu.pause_choice == PAUSE_GIVE_UP) {
        start_demonstration(g);
        show(g, SCREEN_TITLE);
    } else if (input.confirm || input.pause || input.escape) {
        play_on(g);
        show(g, SCREEN_PLAYING);
    }
}

static void step_over(game *g, menu_input input) {
    play_on(g);
    if (g->menu.ticks > OVER_LOCK_TICKS && (input.confirm || input.pause || input.escape)) {
        start_demonstration(g);
        show(g, SCREEN_TITLE);
    }
}

void start_game(game *g, uint64_t seed, int32_t first_wave) {
    g->random.state = seed;
    g->menu = (menu){.screen = SCREEN_TITLE, .mode = MODE_BOTH, .first_wave = first_wave};
    start_demonstration(g);
}

void step_game(game *g, const limn_input *input) {
    const menu_input menu_keys = read_menu(&g->menu, input);
    g->world.event_count = 0;
    g->menu.ticks++;
    switch (g->menu.screen) {
    case SCREEN_TITLE:
        step_title(g, menu_keys);
        break;
    case SCREEN_PLAYING:
        step_playing(g, menu_keys, input);
        break;
    case SCREEN_PAUSED:
        step_paused(g, menu_keys);
        break;
    case SCREEN_OVER:
        step_over(g, menu_keys);
        break;
    case SCREEN_CLOSED:
        break;
    }
}

// FNV-1a, a four-byte field at a time, so that the processor's byte order does not matter.
static uint64_t hash_fields(uint64_t hash, const void *fields, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t field;
        memcpy(&field, (const uint8_t *)fields + at, sizeof field);
        hash = (hash ^ field) * UINT64_C(0x100000001b3);
    }
    return hash;
}

uint64_t hash_game(const game *g) {
    uint64_t hash = g->random.state * 3 + g->world.random.state;
    hash = hash_fields(hash, &g->menu, sizeof g->menu);
    hash = hash_fields(hash, &g->world.now, sizeof g->world.now);
    hash = hash_fields(hash, g->world.bodies, g->world.body_count * sizeof(body));
    return limn_random_bits(&(limn_random){hash});
}
