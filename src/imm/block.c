// The slow paths of a block's calls: what the inline ones cannot do alone, and every mistake.
#include "imm/imm.h"

static const char *const primitive_names[] = {
    "LIMN_POINTS",    "LIMN_LINES",          "LIMN_LINE_STRIP",   "LIMN_LINE_LOOP",
    "LIMN_TRIANGLES", "LIMN_TRIANGLE_STRIP", "LIMN_TRIANGLE_FAN", "LIMN_QUADS",
};

static bool is_dropped(const limn_imm_state *imm) {
    return !imm->ctx || (limn_imm_in_block(imm) && imm->head.block == LIMN_BLOCK_DROPPED);
}

void limn_imm_drop_block(limn_imm_state *imm) {
    limn_imm *head = &imm->head;
    if (limn_imm_in_block(imm)) {
        limn_imm_close_batch(imm, NULL);
    }
    imm->in_scratch = false;
    head->cursor = head->limit = head->end = imm->sink;
    head->stride = head->unset = head->ready = 0;
    head->block = LIMN_BLOCK_DROPPED;
}

static bool check_count(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call) {
    static const char *const needs[] = {"",           "a multiple of 2", "at least 2",
                                        "at least 2", "a multiple of 3", "at least 3",
                                        "at least 3", "a multiple of 4"};
    return !LIMN_IMM_FAILS(!limn_imm_usable_count(primitive, count)) ||
           limn_report(imm->ctx, call, "%s cannot use %u vertices: it takes %s", primitive_names[primitive], count,
                       needs[primitive]);
}

static bool check_size(limn_imm_state *imm, limn_primitive primitive, const char *call) {
    const float size = primitive == LIMN_POINTS ? imm->point_size : imm->line_width;
    const limn_imm_binding *binding = imm->binding;
    return primitive >= LIMN_TRIANGLES || size == 1 || binding->pulled || binding->expanded.bits ||
           !limn_program_shader(imm->ctx, binding->program, LIMN_VERTEX) ||
           limn_report(imm->ctx, call,
                       "the %s is %g, but a size other than 1 needs <limn/expand.hlsli> or <limn/expand.glsl> in the "
                       "vertex shader, and the two inputs that it describes",
                       primitive == LIMN_POINTS ? "point size" : "line width", (double)size);
}

static bool check_begin(limn_imm_state *imm, uint32_t block, uint32_t count, const char *call) {
    const limn_primitive primitive = (limn_primitive)(block & ~(uint32_t)LIMN_IMM_AT_MOST);
    if (!imm->binding) {
        return !imm->bind_failed && limn_report(imm->ctx, call, "no program is bound: call limn_bind_program first");
    }
    if (primitive >= LIMN_PRIMITIVE_COUNT) {
        return limn_report(imm->ctx, call, "the primitive is unknown");
    }
    // The pass and the program cannot have changed under an open batch.
    if (imm->batch.binding != imm->binding &&
        (!limn_require_pass(imm->ctx, call) || !limn_imm_relink(imm, imm->binding, call))) {
        return false;
    }
    if ((uint64_t)count * imm->binding->stride * sizeof(uint32_t) > LIMN_MAX_BLOCK_SIZE) {
        return limn_report(imm->ctx, call, "%u vertices of %u bytes are over a block's limit of %d MiB", count,
                           imm->binding->stride * 4, LIMN_MAX_BLOCK_SIZE >> 20);
    }
    return ((block & LIMN_IMM_AT_MOST) || check_count(imm, primitive, count, call)) && check_size(imm, primitive, call);
}

static bool place_block(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call) {
    if (primitive >= LIMN_TRIANGLES || !imm->binding->expanded.bits) {
        return limn_imm_join_batch(imm, primitive, count, call);
    }
    if (!LIMN_ARRAY_RESERVE(&imm->scratch, (size_t)count * imm->binding->stride + LIMN_IMM_WORDS)) {
        return limn_fail_frame(imm->ctx);
    }
    if (!limn_imm_join_batch(imm, primitive, 0, call)) {
        return false;
    }
    imm->batch.stream->cursor = (uint8_t *)imm->head.cursor;
    imm->head.cursor = imm->scratch.items;
    imm->head.ready = 0;
    imm->in_scratch = true;
    return true;
}

void limn_imm_begin(limn_imm *imm, uint32_t block, uint32_t count, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!state->ctx) {
        return;
    }
    if (limn_imm_in_block(state) && !is_dropped(state)) {
        limn_report(state->ctx, call, "the block begun at %s has not ended", strchr(imm->begun_at, '@') + 1);
        limn_imm_drop_block(state);
    }
    imm->unset = LIMN_IMM_OUTSIDE;
    if (check_begin(state, block, count, call) &&
        place_block(state, (limn_primitive)(block & ~(uint32_t)LIMN_IMM_AT_MOST), count, call)) {
        limn_imm_open_block(imm, block, count * imm->stride, call);
    } else {
        limn_imm_close_batch(state, call);
        limn_imm_drop_block(state);
    }
}

static uint32_t vertices_up_to(const limn_imm *imm, const uint32_t *end) {
    return (uint32_t)(end - imm->start) / (uint32_t)imm->stride;
}

static bool check_end(limn_imm_state *imm, uint32_t count, const char *call) {
    const limn_imm *head = &imm->head;
    if (head->block & LIMN_IMM_AT_MOST) {
        return check_count(imm, (limn_primitive)(head->block & ~(size_t)LIMN_IMM_AT_MOST), count, call);
    }
    return head->cursor == head->limit ||
           limn_report(imm->ctx, call, "the block has %u vertices, fewer than the %u promised", count,
                       vertices_up_to(head, head->limit));
}

void limn_imm_end(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (LIMN_UNLIKELY(!state->ctx || !limn_imm_in_block(state))) {
        if (state->ctx) {
            limn_report(state->ctx, call, "no block is open: call limn_begin first");
        }
        return;
    }
    if (LIMN_LIKELY(imm->block != LIMN_BLOCK_DROPPED)) {
        const limn_primitive primitive = (limn_primitive)(imm->block & ~(size_t)LIMN_IMM_AT_MOST);
        const uint32_t count = vertices_up_to(imm, imm->cursor);
        if (LIMN_UNLIKELY(!check_end(state, count, call))) {
            limn_imm_drop_block(state);
        } else if (state->batch.indexed) {
            imm->unset = LIMN_IMM_OUTSIDE;
            (state->in_scratch ? limn_imm_expand_block : limn_imm_index_block)(state, primitive, count, call);
        }
    }
    imm->unset = LIMN_IMM_OUTSIDE;
}

static void describe_kind(uint32_t bits, char text[16]) {
    static const char *const names[] = {"F32", "I8", "U8", "I16", "U16", "I32", "U32"};
    const limn_attr attr = {bits};
    SDL_snprintf(text, 16, "%u LIMN_%s", limn_attr_count(attr), names[limn_attr_component(attr)]);
}

// False after a mistake, and in a dropped block.
static bool check_attr(limn_imm_state *imm, limn_attr attr, uint32_t kind, const char *call) {
    if (is_dropped(imm)) {
        return false;
    }
    if (!limn_imm_in_block(imm)) {
        return limn_report(imm->ctx, call, "called outside a block: call limn_begin first");
    }
    if (limn_imm_accepts(&imm->head, attr, kind)) {
        return true;
    }
    if (attr.bits && imm->head.accepted[LIMN_ATTR_INDEX(attr)] == attr.bits) {
        char given[16], wanted[16];
        describe_kind(kind, given);
        describe_kind(attr.bits, wanted);
        limn_report(imm->ctx, call, "the call gives %s, but '%s' is %s", given,
                    imm->binding->format.attrs[LIMN_ATTR_INDEX(attr)].name, wanted);
    } else {
        limn_report(imm->ctx, call, "the attribute is not one of the bound format");
    }
    limn_imm_drop_block(imm);
    return false;
}

void limn_imm_refuse_attr(limn_imm *imm, limn_attr attr, uint32_t kind, const char *call) {
    check_attr(limn_imm_state_of(imm), attr, kind, call);
}

static bool complete_vertex(limn_imm_state *imm, limn_attr attr, const char *call) {
    limn_imm *head = &imm->head;
    if (head->cursor == head->limit) {
        return limn_report(imm->ctx, call, "the block has more vertices than the %u promised",
                           vertices_up_to(head, head->limit));
    }
    const limn_format *format = &imm->binding->format;
    const size_t own = (size_t)1 << LIMN_ATTR_INDEX(attr);
    for (uint32_t i = 0; i < format->count; i++) {
        if (!((head->unset & ~own) >> i & 1)) {
            continue;
        }
        if (head->cursor == head->start) {
            return limn_report(imm->ctx, call, "'%s' is not set for the block's first vertex", format->attrs[i].name);
        }
        // It ended the last vertex, so only upload memory has it. That is slow to read, but a block seldom changes the
        // attribute that ends its vertices.
        const size_t offset = LIMN_ATTR_OFFSET(format->attrs[i].attr);
        memcpy(head->current + offset, head->cursor - head->stride + offset,
               limn_attr_words(format->attrs[i].attr) * sizeof(uint32_t));
    }
    head->unset = own;
    return true;
}

bool limn_imm_prepare_vertex(limn_imm *imm, limn_attr attr, uint32_t kind, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!check_attr(state, attr, kind, call)) {
        return false;
    }
    if (complete_vertex(state, attr, call)) {
        return true;
    }
    limn_imm_drop_block(state);
    return false;
}

bool limn_imm_refuse_change(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (state->ctx && !is_dropped(state)) {
        limn_report(state->ctx, call, "state cannot change inside the block begun at %s",
                    strchr(imm->begun_at, '@') + 1);
        limn_imm_drop_block(state);
        return false;
    }
    // A block that is already dropped may never be ended, and must not hold up all that follows.
    return state->ctx != NULL;
}
