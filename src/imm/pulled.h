// The built-in programs, which pull their vertices from a storage buffer. shaders/imm.hlsli has the other side.
#ifndef LIMN_IMM_PULLED_H
#define LIMN_IMM_PULLED_H

#include <limn/base.h>

// An index is a vertex's number, then its role, then a bit for the side.
enum { LIMN_CORNER_BITS = 4 };

typedef enum limn_corner_role {
    LIMN_LINE_START = 1 << 1, // of the line to the next vertex
    LIMN_LINE_END = 2 << 1,
    LIMN_POINT_BOTTOM = 3 << 1,
    LIMN_POINT_TOP = 4 << 1,
    LIMN_LOOP_START = 5 << 1, // of a loop's closing line; the number is that of the slot after its last vertex
    LIMN_LOOP_END = 6 << 1,
} limn_corner_role;

// 1 to 4 are that many floats.
typedef enum limn_pulled_layout {
    LIMN_PULLED_UNORM8 = 5,
    LIMN_PULLED_SNORM8,
    LIMN_PULLED_UNORM16X2,
    LIMN_PULLED_SNORM16X2,
    LIMN_PULLED_UNORM16X4,
    LIMN_PULLED_SNORM16X4,
} limn_pulled_layout;

typedef enum limn_pulled_effect {
    LIMN_EFFECT_PLANAR = 1,
    LIMN_EFFECT_LIGHTING = 2,
    LIMN_EFFECT_ROUND = 4,
    LIMN_EFFECT_DASHED = 8,
    LIMN_EFFECT_MULTISAMPLED = 16,
} limn_pulled_effect;

typedef enum limn_pulled_input {
    LIMN_PULLED_POSITION,
    LIMN_PULLED_COLOR,
    LIMN_PULLED_EXTRA, // the UV or the normal
    LIMN_PULLED_STATE,
    LIMN_PULLED_INPUT_COUNT,
} limn_pulled_input;

typedef struct limn_pulled_uniforms {
    uint32_t base, stride; // in bytes
    uint32_t corner_bits, first_state;
    uint32_t inputs[LIMN_PULLED_INPUT_COUNT]; // an offset in bytes, and a layout above bit 8; zero if absent
    float pixel[2];
    float winding;
    uint32_t effect;
} limn_pulled_uniforms;

// What may differ between the blocks of one batch. Only the lighting programs have the last two members.
typedef struct limn_pulled_state {
    limn_mat4 matrix;
    float line_width, point_size, dash, dash_period; // in pixels
    limn_vec4 normal_matrix[3];
    limn_vec4 light;
} limn_pulled_state;

#endif
