// The inline calls are C++ too.
#include "support.h"

void draw_from_cpp(limn_context *ctx) {
    limn_format format = {};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_I16, 2, LIMN_TO_FLOAT);
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_UNIFORM_COLOR), &format);
    const int16_t corners[4][2] = {{3, 4}, {9, 4}, {9, 12}, {3, 12}};
    limn_uniform_color(imm, GREEN);
    limn_begin(imm, LIMN_QUADS, 4);
    for (const auto &corner : corners) {
        limn_vertex2sv(imm, pos, corner);
    }
    limn_end(imm);
}
