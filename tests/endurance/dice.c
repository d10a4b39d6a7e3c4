#include "dice.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { KEPT_HANDLES = 4 };

dice_settings dice;
uint32_t noise[NOISE_WORDS];

static Uint64 state;
static uint64_t calls;
static struct {
    uint64_t ids[KEPT_HANDLES];
    uint32_t count;
} handles[HANDLE_KIND_COUNT];

void seed_dice(uint64_t seed) {
    state = seed * 0x9e3779b97f4a7c15U;
    SDL_zeroa(handles);
    for (size_t i = 0; i < NOISE_WORDS; i++) {
        noise[i] = (uint32_t)(i % 3);
    }
}

uint64_t calls_made(void) {
    return calls;
}

bool takes_turn(uint32_t weight, const char *call) {
    if (below(200) >= weight) {
        return false;
    }
    calls++;
    if (dice.trace) {
        (void)fprintf(stderr, "%.100s\n", call);
    }
    return true;
}

uint32_t below(uint32_t limit) {
    return (uint32_t)SDL_rand_r(&state, (Sint32)limit);
}

bool odd(void) {
    return below(1000) < dice.oddness;
}

bool one_in(uint32_t chances) {
    return below(chances) == 0;
}

bool flip(void) {
    return one_in(2);
}

uint32_t whole(uint32_t limit) {
    const uint32_t odd_ones[] = {0, limit, limit + 1, INT32_MAX, (uint32_t)INT32_MAX + 1, UINT32_MAX - 3, UINT32_MAX};
    return odd() ? odd_ones[below(SDL_arraysize(odd_ones))] : below(limit);
}

uint32_t length(uint32_t most) {
    return whole(most) + 1;
}

uint32_t seldom(uint32_t limit) {
    return one_in(6) ? whole(limit) : 0;
}

float real(float most) {
    static const float odd_ones[] = {0,     -0.0f,  -1,      1e-30f,   1e-42f,   1e6f,      -1e6f,
                                     1e20f, -1e20f, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
    return odd() ? odd_ones[below(SDL_arraysize(odd_ones))] : one_in(5) ? 0 : SDL_randf_r(&state) * most;
}

float signed_real(float most) {
    return flip() ? real(most) : -real(most);
}

float place(void) {
    return real(24) - 4;
}

limn_color color(void) {
    return one_in(5) ? 0 : SDL_rand_bits_r(&state);
}

limn_vec2 vec2(void) {
    return (limn_vec2){place(), place()};
}

limn_vec3 vec3(void) {
    return (limn_vec3){signed_real(3), signed_real(3), signed_real(3)};
}

limn_rect rect(void) {
    return (limn_rect){place(), place(), real(16), real(16)};
}

limn_irect irect(void) {
    return (limn_irect){(int32_t)seldom(4), (int32_t)seldom(4), (int32_t)length(8), (int32_t)length(8)};
}

limn_mat4 matrix(void) {
    limn_mat4 result = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    for (int i = 0; i < 3; i++) {
        result.m[below(16)] = signed_real(2);
    }
    return result;
}

const char *text(void) {
    static const char *const texts[] = {
        "",
        "hip",
        "walk",
        "office 100%s\r\n\tfjord  ",
        "e\xcc\x81\xcc\x81 \xd7\x90\xd7\x91 (1) \xd8\xb3\xd9\x84\xd8\xa7\xd9\x85\n\n\xe2\x80\xae\xf0\x9f\x98\x80",
        "\xff\xc0\x80\xed\xa0\x80\xe2\x82",
        "A name that goes on and on, for longer than any label of Limn's has room for, and then on again. \xc3\xa9",
    };
    return OR_NULL(texts[below(SDL_arraysize(texts))]);
}

void keep(handle_kind kind, uint64_t id) {
    if (id) {
        handles[kind].ids[handles[kind].count++ % KEPT_HANDLES] = id;
    }
}

uint64_t recall(handle_kind kind) {
    const uint32_t count = handles[kind].count;
    if (count == 0 || odd()) {
        return flip() ? 0 : UINT64_MAX - below(3);
    }
    return handles[kind].ids[flip() ? (count - 1) % KEPT_HANDLES : below(SDL_min(count, KEPT_HANDLES))];
}
