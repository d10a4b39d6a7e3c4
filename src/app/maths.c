// Only operations that IEEE 754 defines exactly are used here, and the build forbids the compiler to fuse them.
// Stored replays depend on every bit of these results.
#include <limn/maths.h>
#include <math.h>

#define PI 3.14159265358979323846
#define MAX_ANGLE 1e9f

// Taylor series, whose error within an eighth of a turn is far below a float's last bit.
static double sine_near_zero(double x) {
    const double s = x * x;
    return x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800)))));
}

static double cosine_near_zero(double x) {
    const double s = x * x;
    return 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 - s * (1.0 / 3628800)))));
}

// The angle is the returned number of quarter turns, plus `rest`.
static uint32_t split_angle(float angle, double *rest) {
    const double x = fabsf(angle) <= MAX_ANGLE ? angle : 0;
    const int32_t quarters = (int32_t)(x * (2 / PI) + copysign(0.5, x));
    *rest = x - quarters * (PI / 2);
    return (uint32_t)quarters;
}

limn_vec2 limn_unit_vector(float angle) {
    double rest;
    const uint32_t quarters = split_angle(angle, &rest);
    const float sine = (float)sine_near_zero(rest), cosine = (float)cosine_near_zero(rest);
    const float around[4] = {sine, cosine, -sine, -cosine};
    return (limn_vec2){around[(quarters + 1) & 3], around[quarters & 3]};
}

float limn_sin(float angle) {
    return limn_unit_vector(angle).y;
}

float limn_cos(float angle) {
    return limn_unit_vector(angle).x;
}

// For t from 0 to 1. Above tan(pi / 8) it measures from the diagonal instead, so that the series stays short.
static double arctangent(double t) {
    const bool from_diagonal = t > 0.41421356237309503;
    const double x = from_diagonal ? (t - 1) / (t + 1) : t;
    const double s = x * x;
    const double tail = 1.0 / 11 - s * (1.0 / 13 - s * (1.0 / 15 - s * (1.0 / 17 - s * (1.0 / 19))));
    const double sum = 1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * tail))));
    return (from_diagonal ? PI / 4 : 0) + x * sum;
}

float limn_atan2(float y, float x) {
    const double across = fabsf(x), up = fabsf(y);
    if (!(across + up > 0)) {
        return 0;
    }
    double angle = PI / 4;
    if (up != across) {
        angle = up < across ? arctangent(up / across) : PI / 2 - arctangent(across / up);
    }
    angle = x < 0 ? PI - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

// SplitMix64: Steele, Lea and Flood's generator, with Stafford's thirteenth mixer.
uint64_t limn_random_bits(limn_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// Of 64 bits, so that no value is favoured by more than one part in 2^32.
uint32_t limn_random_below(limn_random *random, uint32_t count) {
    const uint64_t bits = limn_random_bits(random);
    return count ? (uint32_t)(bits % count) : 0;
}

float limn_random_between(limn_random *random, float low, float high) {
    return limn_lerp(low, high, (float)(limn_random_bits(random) >> 40) * 0x1p-24f);
}

float limn_wrap_around(float value, float period) {
    if (value >= 0 && value < period) {
        return value;
    }
    const float rest = fmodf(value, period);
    const float wrapped = rest < 0 ? rest + period : rest;
    return wrapped < period ? wrapped : 0; // a tiny negative value rounds up to the period
}

float limn_wrapped_offset(float from, float to, float period) {
    const float direct = to - from;
    if (fabsf(direct) <= period / 2) {
        return direct;
    }
    const float forwards = limn_wrap_around(direct, period);
    return forwards > period / 2 ? forwards - period : forwards;
}

float limn_lerp(float from, float to, float t) {
    return t == 1 ? to : from + (to - from) * t;
}

limn_vec2 limn_lerp_vec2(limn_vec2 from, limn_vec2 to, float t) {
    return (limn_vec2){limn_lerp(from.x, to.x, t), limn_lerp(from.y, to.y, t)};
}

limn_color limn_lerp_color(limn_color from, limn_color to, float t) {
    const float part = t > 0 ? (t < 1 ? t : 1) : 0;
    limn_color mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const float channel = limn_lerp((float)(from >> shift & 255), (float)(to >> shift & 255), part);
        mixed |= (limn_color)lrintf(channel) << shift;
    }
    return mixed;
}

float limn_lerp_wrapped(float from, float to, float t, float period) {
    return limn_wrap_around(from + limn_wrapped_offset(from, to, period) * t, period);
}

float limn_lerp_angle(float from, float to, float t) {
    return limn_lerp_wrapped(from, to, t, LIMN_TAU);
}
