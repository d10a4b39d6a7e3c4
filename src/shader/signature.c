// Direct3D 12 links stages by register, and DXC packs each stage's varyings on its own, so two stages agree only if
// they declare exactly the same ones. Limn's stages are compiled apart and paired freely. So here the position takes
// register 0 in both, location n takes the whole of register n + 1, and locations that a stage skips are filled.
#include "shader/cross.h"

#include <SDL3/SDL.h>
#include <string.h>

typedef struct span {
    const char *start;
    int length;
} span;

typedef struct rewriter {
    limn_string out;
    const char *structure; // the line that opens the struct of varyings
    const char *instance;  // how the entry point refers to its members
    uint32_t declared;     // a bit for each location that the shader has
    uint32_t next_location;
    uint32_t widened_count;
    struct {
        span name;
        int components;
    } widened[LIMN_MAX_VARYINGS];
} rewriter;

static span word_before(const char *line, const char *end) {
    const char *start = end;
    while (start > line && limn_is_name_character(start[-1])) {
        start--;
    }
    return (span){start, (int)(end - start)};
}

// Takes "    [qualifiers] float2 name : TEXCOORD3;". Arrays and matrices span registers, and stay as they are.
static void rewrite_varying(rewriter *r, const char *line, const char *colon, uint32_t location) {
    for (; r->next_location < location; r->next_location++) {
        if (!(r->declared >> r->next_location & 1)) {
            limn_string_printf(&r->out, "    float4 limn_unused%u : TEXCOORD%u;\n", r->next_location, r->next_location);
        }
    }
    const span name = word_before(line, colon);
    const span type = name.length && name.start > line ? word_before(line, name.start - 1) : (span){line, 0};
    const int letters = (int)strspn(type.start, "abcdefghijklmnopqrstuvwxyz");
    const int components = type.length == letters ? 1 : type.start[letters] - '0';
    if (!type.length || type.length > letters + 1 || components < 1 || components > 3 ||
        r->widened_count == LIMN_MAX_VARYINGS) {
        limn_string_printf(&r->out, "%s\n", line);
        return;
    }
    limn_string_printf(&r->out, "%.*s4 %s\n", (int)(type.start - line) + letters, line, name.start);
    r->widened[r->widened_count].name = name;
    r->widened[r->widened_count++].components = components;
}

static void rewrite_member(rewriter *r, const char *line) {
    const char *colon = strstr(line, " : ");
    const char *number = colon ? limn_after_prefix(colon, " : TEXCOORD") : NULL;
    if (number) {
        const unsigned long location = SDL_strtoul(number, NULL, 10);
        rewrite_varying(r, line, colon, (uint32_t)SDL_min(location, LIMN_MAX_VARYINGS));
    } else if (!colon || strcmp(colon, " : SV_Position;") != 0) {
        limn_string_printf(&r->out, "%s\n", line);
    }
}

// The entry point copies each varying to or from the struct; a widened one needs a swizzle there.
static void rewrite_statement(rewriter *r, const char *line) {
    if (strcmp(line, "    SPIRV_Cross_Output stage_output;") == 0) {
        limn_string_printf(&r->out, "    SPIRV_Cross_Output stage_output = (SPIRV_Cross_Output)0;\n");
        return;
    }
    const char *member = strstr(line, r->instance);
    for (uint32_t i = 0; member && i < r->widened_count; i++) {
        const char *name = member + strlen(r->instance);
        const span wanted = r->widened[i].name;
        if (strncmp(name, wanted.start, (size_t)wanted.length) == 0 && !limn_is_name_character(name[wanted.length])) {
            limn_string_printf(&r->out, "%.*s.%.*s%s\n", (int)(name - line) + wanted.length, line,
                               r->widened[i].components, "xyz", name + wanted.length);
            return;
        }
    }
    limn_string_printf(&r->out, "%s\n", line);
}

// The declaration of the position in the struct whose members start at `members`, or one to stand in for it.
static void write_position(rewriter *r, const char *members) {
    const char *end = strstr(members, "};");
    const char *semantic = strstr(members, " : SV_Position;");
    if (!semantic || !end || semantic > end) {
        limn_string_printf(&r->out, "    float4 limn_position : SV_Position;\n");
        return;
    }
    const char *line = semantic;
    while (line > members && line[-1] != '\n') {
        line--;
    }
    limn_string_printf(&r->out, "%.*s : SV_Position;\n", (int)(semantic - line), line);
}

const char *limn_fix_signature(limn_arena *arena, const char *hlsl, const limn_shader *shader) {
    char *text = limn_arena_string(arena, hlsl);
    if (!text || shader->stage == LIMN_COMPUTE) {
        return text;
    }
    const bool vertex = shader->stage == LIMN_VERTEX;
    rewriter r = {
        .structure = vertex ? "struct SPIRV_Cross_Output" : "struct SPIRV_Cross_Input",
        .instance = vertex ? "stage_output." : "stage_input.",
    };
    for (uint32_t i = 0; i < (vertex ? shader->output_count : shader->input_count); i++) {
        r.declared |= 1u << (vertex ? shader->outputs : shader->inputs)[i].location;
    }

    enum { BEFORE, AT_BRACE, INSIDE, AFTER } place = BEFORE;
    for (char *line = text, *next; *line; line = next) {
        char *end = line + strcspn(line, "\n");
        next = *end ? end + 1 : end;
        *end = '\0';
        if (place == INSIDE && strcmp(line, "};") != 0) {
            rewrite_member(&r, line);
            continue;
        }
        rewrite_statement(&r, line);
        if (place == AT_BRACE) {
            write_position(&r, next);
            place = INSIDE;
        } else if (place == INSIDE) {
            place = AFTER;
        } else if (place == BEFORE && strcmp(line, r.structure) == 0) {
            place = AT_BRACE;
        }
    }
    return limn_string_finish(&r.out, arena);
}
