// What the random calls are made of. Each value is usually sensible, and now and then odd.
//
// Odd counts and sizes are past Limn's limits or past their object's end, never large and legal, which would only be
// slow. Pointers are NULL or lead to as much as their counts say: Limn cannot know better.
#ifndef LIMN_TEST_DICE_H
#define LIMN_TEST_DICE_H

#include "support/gpu.h"

#include <limn/limn.h>

typedef enum handle_kind {
    TEXTURE,
    SAMPLER,
    BUFFER,
    TARGET,
    PROGRAM,
    PIPELINE,
    FONT,
    MODEL2D,
    PARTICLES,
    RECORDING,
    MODEL,
    MATERIAL,
    ENVIRONMENT,
    SCENE,
    NODE,
    HANDLE_KIND_COUNT,
} handle_kind;

typedef struct dice_settings {
    uint32_t oddness; // of a thousand values, how many are odd
    bool varied;      // any render state, format and shader, at the price of compiling them all
    bool trace;       // print each call before it is made
} dice_settings;

extern dice_settings dice;

// Forgets all handles too.
void seed_dice(uint64_t seed);
uint64_t calls_made(void);

// Makes the call with a chance of `weight` in two hundred.
#define MAYBE(weight, ...) (void)(takes_turn(weight, #__VA_ARGS__) && ((void)(__VA_ARGS__), true))
bool takes_turn(uint32_t weight, const char *call);

uint32_t below(uint32_t limit);
bool odd(void);
bool flip(void);
bool one_in(uint32_t chances);

#define OR_NULL(...) (odd() ? NULL : (__VA_ARGS__))
// A value that costs another shader or pipeline, and so is zero unless the run is varied.
#define COSTLY(...) (dice.varied && one_in(8) ? (__VA_ARGS__) : 0)

uint32_t whole(uint32_t limit);  // below the limit; serves for enums too
uint32_t length(uint32_t most);  // from 1
uint32_t seldom(uint32_t limit); // mostly zero
float real(float most);          // from 0
float signed_real(float most);
float place(void); // on the screen, or near it
limn_color color(void);
limn_vec2 vec2(void);
limn_vec3 vec3(void);
limn_rect rect(void);
limn_irect irect(void);
limn_mat4 matrix(void);
const char *text(void);
limn_render_state render_state(void);

// Words below 3, so that they are harmless as indices and counts. There are enough for any object made here.
enum { NOISE_WORDS = 1 << 16 };
extern uint32_t noise[NOISE_WORDS];

// The last few handles of each kind are kept, also after their objects are destroyed.
void keep(handle_kind kind, uint64_t id);
uint64_t recall(handle_kind kind);

#define ANY(type, kind) ((type){(uint32_t)recall(kind)})
#define ANY_OR_NONE(type, kind) ((type){flip() ? 0 : (uint32_t)recall(kind)})

void forget_attributes(void);

// Each makes a few random calls, or none.
void call_frames(limn_context *ctx);
void call_resources(limn_context *ctx);
void call_draws(limn_context *ctx);
void call_immediate(limn_context *ctx);
void call_canvas(limn_context *ctx);
void call_text(limn_context *ctx);
void call_scene(limn_context *ctx);

// Ends the frame through <limn/interop.h>, with a render pass of the test's own if Limn waits for one.
void record_frame(limn_context *ctx);

#endif
