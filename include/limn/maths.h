// Arithmetic for simulations that must repeat: random numbers, trigonometry and interpolation.
//
// The C library's sinf and rand differ between systems. The functions here give the same bits on every build with IEEE
// floats, as do +, -, *, / and sqrtf if your own code is compiled with -ffp-contract=off (MSVC: /fp:precise) and
// without fast maths. Angles are radians. Any thread may call them.
#ifndef LIMN_MATHS_H
#define LIMN_MATHS_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

#define LIMN_PI 3.14159265358979323846f
#define LIMN_TAU 6.28318530717958647692f

// Within 1e-7 of the truth for angles up to a million. Past a thousand million, and for what is not a number, the
// angle counts as zero.
LIMN_API float limn_sin(float angle);
LIMN_API float limn_cos(float angle);
LIMN_API limn_vec2 limn_unit_vector(float angle); // the cosine and the sine

// The angle of (x, y), from -pi to pi. Zero at the origin, and for what is not a number.
LIMN_API float limn_atan2(float y, float x);

// Any value is a good seed: limn_random random = {seed}. Not for secrets.
typedef struct limn_random {
    uint64_t state;
} limn_random;

LIMN_API uint64_t limn_random_bits(limn_random *random);
// From zero to count - 1; zero if `count` is.
LIMN_API uint32_t limn_random_below(limn_random *random, uint32_t count);
LIMN_API float limn_random_between(limn_random *random, float low, float high);

// For a value that wraps around, such as an angle or a place on a wrapping screen: its equal from zero up to, but
// never at, `period`.
LIMN_API float limn_wrap_around(float value, float period);

// The shortest way from one such value to another: from -period / 2 to period / 2.
LIMN_API float limn_wrapped_offset(float from, float to, float period);

// `from` at 0 and `to` at 1.
LIMN_API float limn_lerp(float from, float to, float t);
LIMN_API limn_vec2 limn_lerp_vec2(limn_vec2 from, limn_vec2 to, float t);
LIMN_API limn_color limn_lerp_color(limn_color from, limn_color to, float t); // `t` is clamped

// These take the short way round, and give a value from zero up to the period.
LIMN_API float limn_lerp_wrapped(float from, float to, float t, float period);
LIMN_API float limn_lerp_angle(float from, float to, float t);

LIMN_END_DECLS

#endif
