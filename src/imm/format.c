// Vertex formats, and how each attribute is stored.
#include "imm/imm.h"

static bool is_stored_as_floats(limn_attr attr) {
    const limn_fetch fetch = LIMN_ATTR_FETCH(attr);
    return fetch == LIMN_KEEP_FLOAT || fetch == LIMN_TO_FLOAT ||
           (fetch == LIMN_NORMALIZE && limn_attr_component(attr) >= LIMN_I32);
}

uint32_t limn_attr_words(limn_attr attr) {
    const limn_component component = limn_attr_component(attr);
    if (is_stored_as_floats(attr) || component >= LIMN_I32) {
        return limn_attr_count(attr);
    }
    return component <= LIMN_U8 ? 1 : (limn_attr_count(attr) + 1) / 2;
}

SDL_GPUVertexElementFormat limn_attr_element(limn_attr attr) {
    // For an attribute of one word; SDL lists the wider ones next.
    static const SDL_GPUVertexElementFormat integers[][2] = {
        [LIMN_I8] = {SDL_GPU_VERTEXELEMENTFORMAT_BYTE4, SDL_GPU_VERTEXELEMENTFORMAT_BYTE4_NORM},
        [LIMN_U8] = {SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM},
        [LIMN_I16] = {SDL_GPU_VERTEXELEMENTFORMAT_SHORT2, SDL_GPU_VERTEXELEMENTFORMAT_SHORT2_NORM},
        [LIMN_U16] = {SDL_GPU_VERTEXELEMENTFORMAT_USHORT2, SDL_GPU_VERTEXELEMENTFORMAT_USHORT2_NORM},
        [LIMN_I32] = {SDL_GPU_VERTEXELEMENTFORMAT_INT},
        [LIMN_U32] = {SDL_GPU_VERTEXELEMENTFORMAT_UINT},
    };
    const SDL_GPUVertexElementFormat narrowest =
        is_stored_as_floats(attr) ? SDL_GPU_VERTEXELEMENTFORMAT_FLOAT
                                  : integers[limn_attr_component(attr)][LIMN_ATTR_FETCH(attr) == LIMN_NORMALIZE];
    return (SDL_GPUVertexElementFormat)(narrowest + limn_attr_words(attr) - 1);
}

int32_t limn_find_attr(const limn_format *format, const char *name) {
    for (uint32_t i = 0; i < format->count; i++) {
        if (limn_same_name(format->attrs[i].name, name)) {
            return (int32_t)i;
        }
    }
    return -1;
}

static const char *find_problem(const limn_format *format, size_t length, limn_component component, uint32_t count,
                                limn_fetch fetch) {
    if (format->count >= LIMN_MAX_FORMAT_ATTRS) {
        return "it has more than 14 attributes, or did not start from zero";
    }
    if (length == 0 || length > LIMN_MAX_ATTR_NAME) {
        return "an attribute's name is empty or longer than 27 bytes";
    }
    if (count < 1 || count > 4) {
        return "an attribute has fewer than 1 or more than 4 components";
    }
    if ((uint32_t)component > LIMN_U32 || (uint32_t)fetch > LIMN_TO_FLOAT ||
        (component == LIMN_F32) != (fetch == LIMN_KEEP_FLOAT)) {
        return "LIMN_F32 goes with LIMN_KEEP_FLOAT, and integers with LIMN_KEEP_INT, LIMN_NORMALIZE or LIMN_TO_FLOAT";
    }
    return NULL;
}

limn_attr limn_add_attr(limn_format *format, const char *name, limn_component component, uint32_t count,
                        limn_fetch fetch) {
    const size_t length = name ? strlen(name) : 0;
    const char *problem = find_problem(format, length, component, count, fetch);
    if (problem) {
        format->problem = problem;
        return (limn_attr){0};
    }
    const limn_attr attr = {format->count | format->words << 8 | (uint32_t)fetch << 16 |
                            LIMN_ATTR_KIND(component, count)};
    format->attrs[format->count].attr = attr;
    memcpy(format->attrs[format->count].name, name, length + 1);
    format->count++;
    format->words += limn_attr_words(attr);
    return attr;
}
