// Lines and points for a user's program that includes limn_expand. Such a shader takes ordinary attributes, so each
// corner of a quad is a copy of its vertex, with the position of the other end and the way to move.
#include "imm/imm.h"

// How many quads are written between checks for room.
enum { QUADS_AT_ONCE = 4096 };

static uint32_t *write_corner(uint32_t *to, const limn_imm_binding *binding, const uint32_t *vertex,
                              const uint32_t *other, limn_vec4 expansion) {
    const size_t words = binding->format.words;
    // In pieces of one size, which need no call; each covers what the one before overshot.
    for (size_t word = 0; word < words; word += 4) {
        memcpy(to + word, vertex + word, 4 * sizeof *to);
    }
    memcpy(to + words, other + LIMN_ATTR_OFFSET(binding->expanded), 4 * sizeof *to);
    memcpy(to + binding->stride - 4, &expansion, sizeof expansion);
    return to + binding->stride;
}

static void write_quads(limn_imm_state *imm, limn_primitive primitive, uint32_t vertex_count, uint32_t first,
                        uint32_t count) {
    const limn_imm_binding *binding = imm->binding;
    const limn_pass_info *pass = &imm->batch.pass;
    const bool points = primitive == LIMN_POINTS;
    const float size = (points ? imm->point_size : imm->line_width) * pass->scale;
    const float half_x = size / (float)pass->viewport.width, half_y = size / (float)pass->viewport.height;
    const float side = limn_imm_winding(&imm->render_state);
    const float line = size <= 1 && pass->samples == 1 ? 0.5f : 0;
    // In the order of EXPANDED_QUADS: the start's right and left, then the end's, each as seen from there.
    const limn_vec2 line_corners[] = {{-side, line}, {side, line}, {-side, line}, {side, line}};
    const limn_vec2 point_corners[] = {{-side, -1}, {-side, 1}, {side, 1}, {side, -1}};
    const limn_vec2 *corners = points ? point_corners : line_corners;
    uint32_t *to = imm->head.cursor;
    for (size_t quad = first; quad < (size_t)first + count; quad++) {
        const size_t start = primitive == LIMN_LINES ? 2 * quad : quad;
        const size_t end = points ? start : start + 1 == vertex_count ? 0 : start + 1;
        const uint32_t *const ends[] = {imm->scratch.items + start * binding->stride,
                                        imm->scratch.items + end * binding->stride};
        for (size_t corner = 0; corner < 4; corner++) {
            to = write_corner(to, binding, ends[corner / 2], ends[1 - corner / 2],
                              (limn_vec4){corners[corner].x, corners[corner].y, half_x, half_y});
        }
    }
    imm->head.cursor = to;
}

void limn_imm_expand_block(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call) {
    imm->in_scratch = false;
    imm->head.cursor = (uint32_t *)(void *)imm->batch.stream->cursor;
    const uint32_t quads = primitive == LIMN_LINES                 ? count / 2
                           : primitive == LIMN_LINE_STRIP && count ? count - 1
                                                                   : count;
    for (uint32_t done = 0; done < quads; done += QUADS_AT_ONCE) {
        const uint32_t now = SDL_min(quads - done, QUADS_AT_ONCE);
        if (!limn_imm_join_batch(imm, primitive, 4 * now, call)) {
            return;
        }
        write_quads(imm, primitive, count, done, now);
        limn_imm_index_quads(imm, now, call);
    }
}
