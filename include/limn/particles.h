// Particles: systems that emit steadily or in bursts, drawn on the canvas.
//
// A particle is written once, when it is born, and the GPU works out from its age where it is and how it looks. So a
// step costs only its births, and a frame between two steps is exact. The same seed and calls give the same
// particles. Only drawing needs a pass; the conventions of <limn/canvas.h> hold here, and times are seconds.
// Calls belong to the context's thread.
#ifndef LIMN_PARTICLES_H
#define LIMN_PARTICLES_H

#include <limn/canvas.h>

LIMN_BEGIN_DECLS

// clang-format off
typedef struct limn_particles { uint32_t id; } limn_particles;
// clang-format on

enum {
    LIMN_MAX_PARTICLES = 1 << 22,  // in one system; past it, each birth replaces the oldest
    LIMN_MAX_PARTICLE_LIFE = 1000, // seconds
};

// Each particle draws a value between the two. A `max` of zero is the same as `min`.
typedef struct limn_range {
    float min, max;
} limn_range;

// What all of a system's particles share. Each pair goes evenly from its start to its end over a particle's life.
typedef struct limn_particles_desc {
    uint64_t seed;
    float start_radius, end_radius;
    float start_rotation, end_rotation;
    limn_color start_color; // white
    limn_color end_color;   // the start colour, faded out
    limn_vec2 gravity;      // units a second, each second
    float drag;             // speed falls by a factor of e in 1 / drag seconds
    float softness;         // the part of a disc's radius over which it fades, from 0 to 1
    float streak;           // draws each as a spark, along the way it would move in this many seconds
    bool square;            // squares instead of discs
    limn_texture texture;   // sprites instead, two radii wide; it must outlive the system
    limn_irect source;      // of the texture; all of it
} limn_particles_desc;

// Where and how particles are born.
typedef struct limn_emitter {
    float x, y;
    float radius;        // they start anywhere in this disc,
    float width, height; // moved by any point of this box, which is centred
    float rate;          // particles a second, for limn_emit_particles
    float direction;
    float spread; // the whole angle of the fan about `direction`; zero is every way
    limn_range speed;
    limn_vec2 velocity;  // added to each, such as the emitter's own
    limn_range life;     // 1
    limn_range size;     // multiplies the radius; 1
    limn_range rotation; // added to the system's
    limn_range spin;     // radians a second
    limn_color tint;     // white
} limn_emitter;

// Zero on failure.
LIMN_API limn_particles limn_create_particles(limn_context *ctx, const limn_particles_desc *desc);
LIMN_API void limn_destroy_particles(limn_context *ctx, limn_particles particles);

// Moves the system's clock on. Call it once in each fixed step, before that step's bursts and emitters.
LIMN_API void limn_step_particles(limn_context *ctx, limn_particles particles, float seconds);

// `count` particles at once, born at the end of the last step. False after a mistake, or if there is no memory.
LIMN_API bool limn_burst_particles(limn_context *ctx, limn_particles particles, const limn_emitter *emitter,
                                   uint32_t count);

// The emitter's share of the last step, born evenly through it along the path that its velocity says it took. Any
// number of emitters may feed one system.
LIMN_API bool limn_emit_particles(limn_context *ctx, limn_particles particles, const limn_emitter *emitter);

LIMN_API void limn_clear_particles(limn_context *ctx, limn_particles particles);

// How many are alive at the end of the last step. It looks at each of them.
LIMN_API uint32_t limn_count_particles(limn_context *ctx, limn_particles particles);

// One draw, oldest first. `alpha` is how far through the last step to show them, from 0 to 1.
LIMN_API void limn_draw_particles(limn_context *ctx, limn_particles particles, float alpha);

LIMN_END_DECLS

#endif
