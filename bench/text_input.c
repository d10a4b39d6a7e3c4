#include "text_input.h"

#include <SDL3/SDL_stdinc.h>

enum { SEED = 1, WIDTH = 1920, HEIGHT = 1080, PANEL_COLUMNS = 20, PANEL_WIDTH = 96, PANEL_HEIGHT = 108 };

const float bench_text_sizes[BENCH_TEXT_SIZES] = {12, 16, 24};

static const char *const words[] = {"Health", "Ammo",  "Shield", "Velocity", "Gold",  "Skill",  "Wave",  "Target",
                                    "Fuel",   "Score", "Player", "Range",    "Boost", "Damage", "Level", "Profile",
                                    "Armour", "Yield", "Timer",  "Power",    "Cargo", "Signal", "Orbit", "Quest"};

// Two words, cut or padded to `length` characters with digits. It is quick, since it is timed with the frame.
static void write_text(char *text, uint32_t length, Uint64 *random) {
    uint32_t at = 0;
    for (int i = 0; i < 2; i++) {
        for (const char *word = words[SDL_rand_r(random, SDL_arraysize(words))]; *word && at < length; word++) {
            text[at++] = *word;
        }
        if (at < length) {
            text[at++] = ' ';
        }
    }
    for (uint64_t digits = (uint64_t)SDL_rand_bits_r(random) * 251; at < length; digits /= 10) {
        text[at++] = (char)('0' + digits % 10);
    }
    text[at] = '\0';
}

void bench_make_labels(bench_label *labels, uint32_t count) {
    Uint64 random = SEED;
    for (uint32_t i = 0; i < count; i++) {
        write_text(labels[i].text, BENCH_LABEL_LENGTH, &random);
        labels[i].size = (uint8_t)(i % BENCH_TEXT_SIZES);
        labels[i].x = (float)SDL_rand_r(&random, WIDTH - 240);
        labels[i].y = (float)(24 + SDL_rand_r(&random, HEIGHT - 32));
        labels[i].color = SDL_rand_bits_r(&random) | LIMN_RGB(64, 64, 64);
    }
}

void bench_change_labels(bench_label *labels, uint32_t count, uint32_t frame) {
    Uint64 random = (SEED + 1 + (Uint64)frame) * 0x9e3779b97f4a7c15;
    for (uint32_t i = frame % 10; i < count; i += 10) {
        write_text(labels[i].text, BENCH_LABEL_LENGTH, &random);
    }
}

void bench_make_panels(bench_panel *panels, uint32_t count) {
    Uint64 random = SEED;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t place = (int32_t)(i % BENCH_PANELS);
        panels[i].scissor = (limn_irect){place % PANEL_COLUMNS * PANEL_WIDTH, place / PANEL_COLUMNS * PANEL_HEIGHT,
                                         PANEL_WIDTH - 4, PANEL_HEIGHT - 4};
        for (bench_widget *widget = panels[i].widgets; widget < panels[i].widgets + BENCH_PANEL_WIDGETS; widget++) {
            write_text(widget->text, 8 + (uint32_t)SDL_rand_r(&random, 9), &random);
            widget->icon = (uint8_t)SDL_rand_r(&random, BENCH_ICONS);
            widget->color = (SDL_rand_bits_r(&random) & 0x3f3f3f) + LIMN_RGB(32, 32, 48);
        }
    }
}

void bench_make_icons(limn_color pixels[BENCH_ICONS * BENCH_ICON_SIZE * BENCH_ICON_SIZE]) {
    for (uint32_t i = 0; i < BENCH_ICONS * BENCH_ICON_SIZE * BENCH_ICON_SIZE; i++) {
        const uint32_t x = i % BENCH_ICON_SIZE, icon = i / BENCH_ICON_SIZE % BENCH_ICONS;
        const uint32_t y = i / (BENCH_ICONS * BENCH_ICON_SIZE);
        pixels[i] = LIMN_RGB(255 - 16 * x, 255 - 16 * y, 15 + 16 * icon);
    }
}
