// Immediate mode's vertices in many formats, compiled once as C and once as C++. An item is one vertex of a triangle,
// with each of its attributes given. A name ends in the bytes that are uploaded for a vertex.
#include "calls.h"

enum { BLOCK_VERTICES = 999 };

typedef struct attr_row {
    const char *name;
    limn_component component;
    uint32_t count;
    limn_fetch fetch;
} attr_row;

static limn_imm *bind_rows(const call_run *r, limn_builtin builtin, const attr_row *rows, limn_attr *attrs) {
    limn_format format;
    SDL_zero(format);
    for (size_t i = 0; i < 3 && rows[i].name; i++) {
        attrs[i] = limn_add_attr(&format, rows[i].name, rows[i].component, rows[i].count, rows[i].fetch);
    }
    const limn_sampler usual = {0};
    limn_bind_texture(r->ctx, LIMN_FRAGMENT, 0, r->textures[0], usual);
    return limn_bind_program(r->ctx, limn_builtin_program(r->ctx, builtin), &format);
}

// The statements see the three rows' attributes as a, b and c.
#define FORMAT(name, builtin, row_a, row_b, row_c, ...)                                                                \
    static void name(call_run *r) {                                                                                    \
        static const attr_row rows[3] = {row_a, row_b, row_c};                                                         \
        limn_attr attrs[3] = {{0}, {0}, {0}};                                                                          \
        limn_imm *const imm = bind_rows(r, builtin, rows, attrs);                                                      \
        const limn_attr a = attrs[0], b = attrs[1], c = attrs[2];                                                      \
        (void)b, (void)c;                                                                                              \
        for (uint32_t done = 0; done < r->count; done += BLOCK_VERTICES) {                                             \
            const uint32_t count = (SDL_min(r->count - done, (uint32_t)BLOCK_VERTICES) + 2) / 3 * 3;                   \
            const call_item *it = r->items + done % (CALL_ITEMS - BLOCK_VERTICES);                                     \
            limn_begin(imm, LIMN_TRIANGLES, count);                                                                    \
            for (const call_item *const end = it + count; it < end; it++) {                                            \
                __VA_ARGS__;                                                                                           \
            }                                                                                                          \
            limn_end(imm);                                                                                             \
        }                                                                                                              \
    }

// clang-format off
#define NONE {NULL, LIMN_F32, 0, LIMN_KEEP_FLOAT}
#define FLOATS(name, count) {name, LIMN_F32, count, LIMN_KEEP_FLOAT}
#define UNITS(name, component, count) {name, component, count, LIMN_NORMALIZE}
#define WHOLE(name, component, count) {name, component, count, LIMN_TO_FLOAT}

FORMAT(position, LIMN_2D_UNIFORM_COLOR, FLOATS("pos", 2), NONE, NONE,
       limn_vertex2f(imm, a, it->x, it->y))
FORMAT(colored, LIMN_2D_SMOOTH_COLOR, FLOATS("pos", 2), UNITS("color", LIMN_U8, 4), NONE,
       limn_attr_color(imm, b, it->color);
       limn_vertex2f(imm, a, it->x, it->y))
FORMAT(position_last, LIMN_2D_SMOOTH_COLOR, UNITS("color", LIMN_U8, 4), FLOATS("pos", 2), NONE,
       limn_attr_color(imm, a, it->color);
       limn_vertex2f(imm, b, it->x, it->y))
FORMAT(three_bytes, LIMN_2D_SMOOTH_COLOR, FLOATS("pos", 2), UNITS("color", LIMN_U8, 3), NONE,
       limn_attr3ub(imm, b, (uint8_t)it->color, (uint8_t)(it->color >> 8), 200);
       limn_vertex2f(imm, a, it->x, it->y))
FORMAT(converted, LIMN_2D_SMOOTH_COLOR, WHOLE("pos", LIMN_I32, 2), UNITS("color", LIMN_U8, 4), NONE,
       limn_attr_color(imm, b, it->color);
       limn_vertex2i(imm, a, (int32_t)it->x, (int32_t)it->y))
FORMAT(shorts, LIMN_2D_TEXTURE, WHOLE("pos", LIMN_I16, 2), UNITS("uv", LIMN_U16, 2), NONE,
       limn_attr2us(imm, b, (uint16_t)it->color, (uint16_t)(it->color >> 16));
       limn_vertex2s(imm, a, (int16_t)it->x, (int16_t)it->y))
FORMAT(textured, LIMN_2D_TEXTURE_COLOR, FLOATS("pos", 2), FLOATS("uv", 2), UNITS("color", LIMN_U8, 4),
       limn_attr2f(imm, b, it->size, it->angle);
       limn_attr_color(imm, c, it->color);
       limn_vertex2f(imm, a, it->x, it->y))
FORMAT(lit, LIMN_3D_LIGHTING, FLOATS("pos", 3), FLOATS("normal", 3), FLOATS("color", 4),
       limn_attr3f(imm, b, it->size, it->angle, 1);
       limn_attr4f(imm, c, it->angle, it->size, 0.5F, 1);
       limn_vertex3f(imm, a, it->x, it->y, 0))
FORMAT(lit_arrays, LIMN_3D_LIGHTING, FLOATS("normal", 3), FLOATS("color", 4), FLOATS("pos", 3),
       const float values[4] = {it->x, it->y, 0.5F, it->size};
       limn_attr3fv(imm, a, values + 1);
       limn_attr4fv(imm, b, values);
       limn_vertex3fv(imm, c, values))
FORMAT(flat, LIMN_2D_FLAT_COLOR, FLOATS("pos", 2), UNITS("color", LIMN_U8, 4), NONE,
       limn_attr_color(imm, b, it->color);
       limn_vertex2f(imm, a, it->x, it->y))
// clang-format on

const call_case CALLS_FORMATS[] = {
    {"2f, uniform colour: 12", position, NULL, 0, 0},
    {"2f 4ub: 12", colored, NULL, 0, 0},
    {"4ub 2f: 12", position_last, NULL, 0, 0},
    {"2f 3ub: 12", three_bytes, NULL, 0, 0},
    {"2i 4ub: 12", converted, NULL, 0, 0},
    {"2s 2us: 12", shorts, NULL, 0, 0},
    {"2f 4ub, flat: 16", flat, NULL, 0, 0},
    {"2f 2f 4ub: 20", textured, NULL, 0, 0},
    {"3f 3f 4f: 40", lit, NULL, 0, 0},
    {"3fv 4fv 3fv: 40", lit_arrays, NULL, 0, 0},
    {NULL, NULL, NULL, 0, 0},
};
