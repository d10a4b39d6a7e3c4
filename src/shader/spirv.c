#include "shader/spirv.h"

#include <SDL3/SDL.h>
#include <spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5, BOUND_WORD = 3, MAX_IDS = 0x3FFFFF, FLOAT_ONE = 0x3F800000 };

static uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

static SpvOp op_of(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

// Word `index` of an instruction, or zero, which is no id, if it is shorter.
static uint32_t operand(const uint32_t *instruction, uint32_t index) {
    return index < length_of(instruction) ? instruction[index] : 0;
}

#define FOR_EACH_INSTRUCTION(at, spirv)                                                                                \
    for (const uint32_t *at = (spirv)->words + HEADER_WORDS; /* NOLINT(bugprone-macro-parentheses): a name */          \
         (at) < (spirv)->words + (spirv)->count; (at) += length_of(at))

bool limn_open_spirv(limn_spirv *spirv, const void *bytes, size_t size) {
    *spirv = (limn_spirv){bytes, size / sizeof(uint32_t)};
    if (size % sizeof(uint32_t) || spirv->count < HEADER_WORDS || spirv->words[0] != SpvMagicNumber ||
        spirv->words[BOUND_WORD] > MAX_IDS) {
        return SDL_SetError("the compiler's output is not SPIR-V");
    }
    FOR_EACH_INSTRUCTION(at, spirv) {
        if (length_of(at) == 0 || length_of(at) > (size_t)(spirv->words + spirv->count - at)) {
            return SDL_SetError("the compiler's SPIR-V is cut short");
        }
    }
    return true;
}

const bool *limn_find_sampled_textures(const limn_spirv *spirv, limn_arena *arena, uint32_t *id_count) {
    const uint32_t bound = *id_count = spirv->words[BOUND_WORD];
    bool *sampled = limn_arena_calloc(arena, bound, sizeof *sampled);
    if (!sampled) {
        return NULL;
    }
    FOR_EACH_INSTRUCTION(at, spirv) {
        if (op_of(at) == SpvOpSampledImage && operand(at, 3) < bound) {
            sampled[operand(at, 3)] = true;
        }
    }
    FOR_EACH_INSTRUCTION(at, spirv) {
        if (op_of(at) == SpvOpLoad && operand(at, 2) < bound && operand(at, 3) < bound && sampled[operand(at, 2)]) {
            sampled[operand(at, 3)] = true;
        }
    }
    return sampled;
}

// What adding a point size needs to know. Ids are zero, and places NULL, where the module has none.
typedef struct survey {
    bool has_own_output;
    uint32_t float_type, int_type;
    uint32_t block_type, block_member, block_pointer, block; // GLSL's gl_PerVertex
    const uint32_t *entry_point, *first_type, *first_function, *first_statement;
} survey;

static void survey_declaration(survey *s, const uint32_t *at) {
    const SpvOp op = op_of(at);
    const uint32_t first = operand(at, 1), second = operand(at, 2), third = operand(at, 3);
    if (op == SpvOpEntryPoint && !s->entry_point) {
        s->entry_point = at;
    } else if (op == SpvOpDecorate && second == SpvDecorationBuiltIn && third == SpvBuiltInPointSize) {
        s->has_own_output = true;
    } else if (op == SpvOpMemberDecorate && third == SpvDecorationBuiltIn && operand(at, 4) == SpvBuiltInPointSize) {
        s->block_type = first;
        s->block_member = second;
    } else if (op == SpvOpTypeFloat && second == 32) {
        s->float_type = first;
    } else if (op == SpvOpTypeInt && second == 32) {
        s->int_type = first;
    } else if (op == SpvOpTypePointer && second == SpvStorageClassOutput && third == s->block_type) {
        s->block_pointer = first;
    } else if (op == SpvOpVariable && first == s->block_pointer) {
        s->block = second;
    }
    if (op >= SpvOpTypeVoid && op <= SpvOpTypeForwardPointer && !s->first_type) {
        s->first_type = at;
    }
}

static survey survey_module(const limn_spirv *spirv) {
    survey s = {0};
    bool in_entry_point = false;
    FOR_EACH_INSTRUCTION(at, spirv) {
        const SpvOp op = op_of(at);
        if (op == SpvOpFunction) {
            s.first_function = s.first_function ? s.first_function : at;
            in_entry_point = s.entry_point && operand(at, 2) == operand(s.entry_point, 2);
        } else if (!s.first_function) {
            survey_declaration(&s, at);
        } else if (in_entry_point && op != SpvOpLabel && op != SpvOpVariable && op != SpvOpLine && op != SpvOpNoLine) {
            s.first_statement = at;
            break;
        }
    }
    return s;
}

typedef struct writer {
    uint32_t *end;
    const uint32_t *source; // how far the old module has been copied
} writer;

static void copy_up_to(writer *w, const uint32_t *place) {
    memcpy(w->end, w->source, (size_t)(place - w->source) * sizeof *place);
    w->end += place - w->source;
    w->source = place;
}

static void emit(writer *w, SpvOp op, uint32_t count, const uint32_t *operands) {
    *w->end++ = (count + 1) << SpvWordCountShift | (uint32_t)op;
    memcpy(w->end, operands, count * sizeof *operands);
    w->end += count;
}

bool limn_add_point_size(limn_spirv *spirv, limn_arena *arena) {
    enum { MOST_WORDS_ADDED = 40 };
    survey s = survey_module(spirv);
    if (s.has_own_output) {
        return true;
    }
    if (!s.first_statement || !s.first_type || s.first_type < s.entry_point || length_of(s.entry_point) == 0xFFFF) {
        return SDL_SetError("the compiler's SPIR-V has no entry point");
    }
    uint32_t *words = limn_arena_alloc(arena, spirv->count + MOST_WORDS_ADDED, sizeof *words);
    if (!words) {
        return false;
    }
    uint32_t next_id = spirv->words[BOUND_WORD];
    const uint32_t output = next_id++, pointer = next_id++, one = next_id++, member = next_id++;
    writer w = {words, spirv->words};

    if (!s.block) {
        copy_up_to(&w, s.entry_point + length_of(s.entry_point));
        words[s.entry_point - spirv->words] += 1 << SpvWordCountShift;
        *w.end++ = output;
        copy_up_to(&w, s.first_type);
        emit(&w, SpvOpDecorate, 3, (uint32_t[]){output, SpvDecorationBuiltIn, SpvBuiltInPointSize});
    }

    copy_up_to(&w, s.first_function);
    if (!s.float_type) {
        s.float_type = next_id++;
        emit(&w, SpvOpTypeFloat, 2, (uint32_t[]){s.float_type, 32});
    }
    if (s.block && !s.int_type) {
        s.int_type = next_id++;
        emit(&w, SpvOpTypeInt, 3, (uint32_t[]){s.int_type, 32, 1});
    }
    emit(&w, SpvOpTypePointer, 3, (uint32_t[]){pointer, SpvStorageClassOutput, s.float_type});
    emit(&w, SpvOpConstant, 3, (uint32_t[]){s.float_type, one, FLOAT_ONE});
    if (s.block) {
        emit(&w, SpvOpConstant, 3, (uint32_t[]){s.int_type, member, s.block_member});
    } else {
        emit(&w, SpvOpVariable, 3, (uint32_t[]){pointer, output, SpvStorageClassOutput});
    }

    copy_up_to(&w, s.first_statement);
    if (s.block) {
        emit(&w, SpvOpAccessChain, 4, (uint32_t[]){pointer, output, s.block, member});
    }
    emit(&w, SpvOpStore, 2, (uint32_t[]){output, one});
    copy_up_to(&w, spirv->words + spirv->count);

    words[BOUND_WORD] = next_id;
    *spirv = (limn_spirv){words, (size_t)(w.end - words)};
    return true;
}
