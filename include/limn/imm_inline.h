// The inline half of immediate mode. Include <limn/imm.h>; nothing here is for users.
//
// A vertex call writes straight into upload memory: its own attribute from its arguments, and the others from
// `current`, which is how they carry over. Only 32-bit words are stored and no field has that type, so the compiler
// knows that the fields survive the stores.
#ifndef LIMN_IMM_INLINE_H
#define LIMN_IMM_INLINE_H

#include <string.h>

LIMN_BEGIN_DECLS

#ifdef LIMN_NO_CHECKS
#define LIMN_IMM_FAILS(condition) false
#else
#define LIMN_IMM_FAILS(condition) LIMN_UNLIKELY(condition)
#endif

// A limn_attr's bits: its index, its offset in words, its fetch, and its kind, which is never zero.
#define LIMN_ATTR_INDEX(attr) ((attr).bits & 15)
#define LIMN_ATTR_OFFSET(attr) ((attr).bits >> 8 & 63)
#define LIMN_ATTR_FETCH(attr) ((limn_fetch)((attr).bits >> 16 & 3))
#define LIMN_ATTR_KIND(component, count) ((uint32_t)(component) << 28 | (uint32_t)(count) << 24)

enum {
    LIMN_IMM_WORDS = 72,        // the widest format, Limn's own words after it, and what a copy overshoots
    LIMN_IMM_OUTSIDE = 1 << 16, // `unset`, between blocks
    LIMN_IMM_AT_MOST = 1 << 8,  // in `block`, with the primitive
};

struct limn_imm {
    uint32_t *cursor, *limit; // the next vertex, and the end of the block's promise
    size_t stride;            // in words
    // A bit for each attribute that `current` does not hold. The vertex call's own attribute never goes there.
    size_t unset;
    size_t all_attrs;
    size_t ready;          // a bit for each primitive that can join the open batch as it is
    size_t block;          // its primitive
    size_t plain_block;    // the block that needs no work at its end
    uint32_t *start, *end; // of the block, and of the room for blocks
    const char *begun_at;
    uint32_t *color_word; // where in `current` the uniform colour goes
    size_t color;
    size_t accepted[16]; // the bound format's attributes
    uint32_t current[LIMN_IMM_WORDS];
};

LIMN_API void limn_imm_begin(limn_imm *imm, uint32_t block, uint32_t count, const char *call);
LIMN_API void limn_imm_end(limn_imm *imm, const char *call);
LIMN_API LIMN_COLD void limn_imm_refuse_attr(limn_imm *imm, limn_attr attr, uint32_t kind, const char *call);
// These two return whether the call may go on.
LIMN_API LIMN_COLD bool limn_imm_prepare_vertex(limn_imm *imm, limn_attr attr, uint32_t kind, const char *call);
LIMN_API LIMN_COLD bool limn_imm_refuse_change(limn_imm *imm, const char *call);

LIMN_INLINE bool limn_imm_usable_count(limn_primitive primitive, uint32_t count) {
    switch (primitive) {
    case LIMN_LINES:
        return count % 2 == 0;
    case LIMN_LINE_STRIP:
    case LIMN_LINE_LOOP:
        return count != 1;
    case LIMN_TRIANGLES:
        return count % 3 == 0;
    case LIMN_TRIANGLE_STRIP:
    case LIMN_TRIANGLE_FAN:
        return count == 0 || count >= 3;
    case LIMN_QUADS:
        return count % 4 == 0;
    default:
        return true;
    }
}

LIMN_INLINE void limn_imm_open_block(limn_imm *imm, uint32_t block, size_t words, const char *call) {
    imm->start = imm->cursor;
    imm->limit = imm->cursor + words;
    imm->unset = imm->all_attrs;
    imm->block = block;
    imm->begun_at = call;
}

LIMN_INLINE void limn_imm_begin_inline(limn_imm *imm, limn_primitive primitive, uint32_t at_most, uint32_t count,
                                       const char *call) {
    const uint32_t block =
        ((uint32_t)primitive < LIMN_PRIMITIVE_COUNT ? (uint32_t)primitive : (uint32_t)LIMN_PRIMITIVE_COUNT) | at_most;
    const uint64_t words = (uint64_t)count * imm->stride;
    if (LIMN_UNLIKELY(!(imm->ready >> (block & 15) & 1) || (int64_t)words > imm->end - imm->cursor) ||
        LIMN_IMM_FAILS(imm->unset != LIMN_IMM_OUTSIDE || (!at_most && !limn_imm_usable_count(primitive, count)))) {
        limn_imm_begin(imm, block, count, call);
    } else {
        limn_imm_open_block(imm, block, (size_t)words, call);
    }
}

LIMN_INLINE void limn_begin(limn_imm *imm, limn_primitive primitive, uint32_t count, const char *call) {
    limn_imm_begin_inline(imm, primitive, 0, count, call);
}

LIMN_INLINE void limn_begin_at_most(limn_imm *imm, limn_primitive primitive, uint32_t count, const char *call) {
    limn_imm_begin_inline(imm, primitive, LIMN_IMM_AT_MOST, count, call);
}

LIMN_INLINE void limn_end(limn_imm *imm, const char *call) {
    if (imm->block != imm->plain_block || LIMN_IMM_FAILS(imm->cursor != imm->limit || imm->unset == LIMN_IMM_OUTSIDE)) {
        limn_imm_end(imm, call);
    } else {
        imm->unset = LIMN_IMM_OUTSIDE;
    }
}

LIMN_INLINE void limn_uniform_color(limn_imm *imm, limn_color color, const char *call) {
    if (LIMN_UNLIKELY(imm->unset != LIMN_IMM_OUTSIDE) && !limn_imm_refuse_change(imm, call)) {
        return;
    }
    imm->color = color;
    *imm->color_word = color;
}

// An attribute's value as it is stored.
typedef struct limn_imm_value {
    uint32_t count, words[4];
} limn_imm_value;

LIMN_INLINE void limn_imm_store(uint32_t *to, limn_imm_value value) {
    to[0] = value.words[0];
    if (value.count > 1) {
        to[1] = value.words[1];
    }
    if (value.count > 2) {
        to[2] = value.words[2];
    }
    if (value.count > 3) {
        to[3] = value.words[3];
    }
}

LIMN_INLINE bool limn_imm_accepts(const limn_imm *imm, limn_attr attr, uint32_t kind) {
    return imm->accepted[LIMN_ATTR_INDEX(attr)] == ((attr.bits & 0xffffff) | kind);
}

LIMN_INLINE void limn_imm_attr(limn_imm *imm, limn_attr attr, uint32_t kind, limn_imm_value value, const char *call) {
    if (LIMN_IMM_FAILS(!limn_imm_accepts(imm, attr, kind) || imm->unset == LIMN_IMM_OUTSIDE)) {
        limn_imm_refuse_attr(imm, attr, kind, call);
        return;
    }
#ifndef LIMN_NO_CHECKS
    imm->unset &= ~((size_t)1 << LIMN_ATTR_INDEX(attr));
#endif
    limn_imm_store(imm->current + LIMN_ATTR_OFFSET(attr), value);
}

LIMN_INLINE void limn_imm_vertex(limn_imm *imm, limn_attr attr, uint32_t kind, limn_imm_value value, const char *call) {
    if (LIMN_IMM_FAILS(!limn_imm_accepts(imm, attr, kind) || imm->unset != (size_t)1 << LIMN_ATTR_INDEX(attr) ||
                       imm->cursor == imm->limit) &&
        !limn_imm_prepare_vertex(imm, attr, kind, call)) {
        return;
    }
    const size_t offset = LIMN_ATTR_OFFSET(attr), stride = imm->stride;
    uint32_t *const vertex = imm->cursor;
    imm->cursor = vertex + stride;
    LIMN_PREFETCH_WRITE((const void *)((uintptr_t)vertex + 2048));
    // A word at a time, which volatile enforces: a wider load would stall on the narrow store just before it. The copy
    // may overshoot into the next vertex.
    const volatile uint32_t *const current = imm->current;
    size_t word = offset == 0 ? value.count : 0;
    vertex[word] = current[word];
    for (word++; word < stride; word += 2) {
        vertex[word] = current[word];
        vertex[word + 1] = current[word + 1];
    }
    limn_imm_store(vertex + offset, value);
#ifdef LIMN_NO_CHECKS
    limn_imm_store(imm->current + offset, value);
#endif
}

LIMN_INLINE void limn_imm_give(limn_imm *imm, limn_attr attr, uint32_t kind, limn_imm_value value, bool ends_vertex,
                               const char *call) {
    if (ends_vertex) {
        limn_imm_vertex(imm, attr, kind, value, call);
    } else {
        limn_imm_attr(imm, attr, kind, value, call);
    }
}

LIMN_INLINE uint32_t limn_imm_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

LIMN_INLINE limn_imm_value limn_imm_floats(uint32_t count, float x, float y, float z, float w) {
    const limn_imm_value value = {
        count, {limn_imm_float_bits(x), limn_imm_float_bits(y), limn_imm_float_bits(z), limn_imm_float_bits(w)}};
    return value;
}

LIMN_INLINE void limn_imm_f(limn_imm *imm, limn_attr attr, bool ends_vertex, const char *call, uint32_t count, float x,
                            float y, float z, float w) {
    limn_imm_give(imm, attr, LIMN_ATTR_KIND(LIMN_F32, count), limn_imm_floats(count, x, y, z, w), ends_vertex, call);
}

LIMN_INLINE float limn_imm_normalized(int64_t value, int64_t largest) {
    return (float)((double)(value < -largest ? -largest : value) * (1 / (double)largest));
}

// Widens to a format that SDL has: narrow integers to whole words, and what it cannot convert to floats.
LIMN_INLINE void limn_imm_integers(limn_imm *imm, limn_attr attr, bool ends_vertex, const char *call,
                                   limn_component component, int64_t largest, uint32_t count, int64_t x, int64_t y,
                                   int64_t z, int64_t w) {
    const uint32_t kind = LIMN_ATTR_KIND(component, count);
    const limn_fetch fetch = LIMN_ATTR_FETCH(attr);
    const uint32_t a = (uint32_t)x, b = (uint32_t)y, c = (uint32_t)z;
    const uint32_t d = (uint32_t)(count == 4 ? w : fetch == LIMN_NORMALIZE ? largest : 1);
    if (fetch == LIMN_TO_FLOAT) {
        limn_imm_give(imm, attr, kind, limn_imm_floats(count, (float)x, (float)y, (float)z, (float)w), ends_vertex,
                      call);
    } else if (largest <= UINT8_MAX) {
        const limn_imm_value value = {1, {(a & 0xff) | (b & 0xff) << 8 | (c & 0xff) << 16 | d << 24, 0, 0, 0}};
        limn_imm_give(imm, attr, kind, value, ends_vertex, call);
    } else if (largest <= UINT16_MAX) {
        const limn_imm_value value = {(count + 1) / 2, {(a & 0xffff) | b << 16, (c & 0xffff) | d << 16, 0, 0}};
        limn_imm_give(imm, attr, kind, value, ends_vertex, call);
    } else if (fetch == LIMN_NORMALIZE) {
        const limn_imm_value value =
            limn_imm_floats(count, limn_imm_normalized(x, largest), limn_imm_normalized(y, largest),
                            limn_imm_normalized(z, largest), limn_imm_normalized(w, largest));
        limn_imm_give(imm, attr, kind, value, ends_vertex, call);
    } else {
        const limn_imm_value value = {count, {a, b, c, d}};
        limn_imm_give(imm, attr, kind, value, ends_vertex, call);
    }
}

#define LIMN_IMM_ARRAY_FORM(letters, type)                                                                             \
    LIMN_INLINE void limn_imm_##letters##v(limn_imm *imm, limn_attr attr, bool ends_vertex, const char *call,          \
                                           uint32_t count, const type *v) {                                            \
        const type zero = 0;                                                                                           \
        limn_imm_##letters(imm, attr, ends_vertex, call, count, v[0], count > 1 ? v[1] : zero,                         \
                           count > 2 ? v[2] : zero, count > 3 ? v[3] : zero);                                          \
    }

#define LIMN_IMM_INTEGER_FORMS(letters, type, component, largest)                                                      \
    LIMN_INLINE void limn_imm_##letters(limn_imm *imm, limn_attr attr, bool ends_vertex, const char *call,             \
                                        uint32_t count, type x, type y, type z, type w) {                              \
        limn_imm_integers(imm, attr, ends_vertex, call, component, largest, count, x, y, z, w);                        \
    }                                                                                                                  \
    LIMN_IMM_ARRAY_FORM(letters, type)

LIMN_IMM_ARRAY_FORM(f, float)
LIMN_IMM_INTEGER_FORMS(b, int8_t, LIMN_I8, INT8_MAX)
LIMN_IMM_INTEGER_FORMS(ub, uint8_t, LIMN_U8, UINT8_MAX)
LIMN_IMM_INTEGER_FORMS(s, int16_t, LIMN_I16, INT16_MAX)
LIMN_IMM_INTEGER_FORMS(us, uint16_t, LIMN_U16, UINT16_MAX)
LIMN_IMM_INTEGER_FORMS(i, int32_t, LIMN_I32, INT32_MAX)
LIMN_IMM_INTEGER_FORMS(ui, uint32_t, LIMN_U32, UINT32_MAX)

LIMN_INLINE void limn_attr_color(limn_imm *imm, limn_attr attr, limn_color color, const char *call) {
    limn_imm_ub(imm, attr, false, call, 4, (uint8_t)color, (uint8_t)(color >> 8), (uint8_t)(color >> 16),
                (uint8_t)(color >> 24));
}

LIMN_END_DECLS

#endif
