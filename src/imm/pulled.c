// The built-in programs: their inputs, and the state that their vertices refer to.
#include "imm/imm.h"

#include "shaders.h"

#include <cglm/mat4.h>

typedef enum color_source { NO_COLOR, UNIFORM_COLOR, VERTEX_COLOR, EITHER_COLOR } color_source;

// One for each pair of a 2D and a 3D program.
static const struct builtin {
    const char *name;
    const limn_shader *vertex, *fragment;
    color_source color;
    const char *extra, *extra_alias;
    limn_pulled_effect effect;
} builtins[LIMN_BUILTIN_COUNT / 2] = {
    {"UNIFORM_COLOR", &limn_shader_imm_color_vert, &limn_shader_imm_color_frag, .color = UNIFORM_COLOR},
    {"FLAT_COLOR", &limn_shader_imm_flat_vert, &limn_shader_imm_flat_frag, .color = VERTEX_COLOR},
    {"SMOOTH_COLOR", &limn_shader_imm_color_vert, &limn_shader_imm_color_frag, .color = VERTEX_COLOR},
    {"TEXTURE", &limn_shader_imm_texture_vert, &limn_shader_imm_texture_frag, NO_COLOR, "uv", "texcoord", 0},
    {"TEXTURE_COLOR", &limn_shader_imm_texture_vert, &limn_shader_imm_texture_frag, EITHER_COLOR, "uv", "texcoord", 0},
    {"ROUND_POINTS", &limn_shader_imm_marks_vert, &limn_shader_imm_marks_frag, EITHER_COLOR,
     .effect = LIMN_EFFECT_ROUND},
    {"DASHED_LINES", &limn_shader_imm_marks_vert, &limn_shader_imm_marks_frag, EITHER_COLOR,
     .effect = LIMN_EFFECT_DASHED},
    {"LIGHTING", &limn_shader_imm_color_vert, &limn_shader_imm_color_frag, EITHER_COLOR, "normal", "nor",
     LIMN_EFFECT_LIGHTING},
};

static void name_builtin(limn_builtin builtin, char name[32]) {
    SDL_snprintf(name, 32, "LIMN_%dD_%s", 2 + (int)builtin % 2, builtins[builtin / 2].name);
}

limn_program limn_builtin_program(limn_context *ctx, limn_builtin builtin) {
    limn_imm_state *imm = limn_imm_state_of(limn_immediate(ctx));
    if ((uint32_t)builtin >= LIMN_BUILTIN_COUNT) {
        limn_report(ctx, __func__, "there is no built-in program %d", (int)builtin);
        return (limn_program){0};
    }
    // One that the user has destroyed or replaced is made anew.
    if (imm->ctx && limn_program_revision(ctx, imm->builtins[builtin]) != 1) {
        char name[32];
        name_builtin(builtin, name);
        const struct builtin *entry = &builtins[builtin / 2];
        imm->builtins[builtin] = limn_create_program(
            ctx, &(limn_program_desc){.vertex = entry->vertex, .fragment = entry->fragment, .label = name});
        if (!imm->builtins[builtin].id) {
            limn_fail_frame(ctx);
        }
    }
    return imm->builtins[builtin];
}

static uint32_t pulled_input(limn_attr attr) {
    const uint32_t words = limn_attr_words(attr);
    const limn_component component = limn_attr_component(attr);
    uint32_t layout = words;
    if (LIMN_ATTR_FETCH(attr) == LIMN_NORMALIZE && component <= LIMN_U8) {
        layout = component == LIMN_U8 ? LIMN_PULLED_UNORM8 : LIMN_PULLED_SNORM8;
    } else if (LIMN_ATTR_FETCH(attr) == LIMN_NORMALIZE && component <= LIMN_U16) {
        layout = words == 1 ? LIMN_PULLED_UNORM16X2 : LIMN_PULLED_UNORM16X4;
        layout += component == LIMN_I16;
    }
    return layout << 8 | LIMN_ATTR_OFFSET(attr) * 4;
}

bool limn_imm_link_builtin(limn_imm_state *imm, limn_imm_binding *binding, limn_builtin builtin, const char *call) {
    const struct builtin *entry = &builtins[builtin / 2];
    const limn_format *format = &binding->format;
    char program[32];
    name_builtin(builtin, program);
    const char *const names[][2] = {
        [LIMN_PULLED_POSITION] = {"pos", "position"},
        [LIMN_PULLED_COLOR] = {entry->color >= VERTEX_COLOR ? "color" : NULL, "colour"},
        [LIMN_PULLED_EXTRA] = {entry->extra, entry->extra_alias},
    };
    uint32_t read = 0;
    for (size_t input = 0; input < SDL_arraysize(names); input++) {
        if (!names[input][0]) {
            continue;
        }
        int32_t index = limn_find_attr(format, names[input][0]);
        index = index >= 0 ? index : limn_find_attr(format, names[input][1]);
        if (index < 0 && input == LIMN_PULLED_COLOR && entry->color == EITHER_COLOR) {
            continue;
        }
        if (index < 0) {
            return limn_report(imm->ctx, call, "%s reads '%s', but no attribute has that name", program,
                               names[input][0]);
        }
        if (LIMN_ATTR_FETCH(format->attrs[index].attr) == LIMN_KEEP_INT) {
            return limn_report(imm->ctx, call, "%s reads '%s' as float: use LIMN_NORMALIZE or LIMN_TO_FLOAT", program,
                               names[input][0]);
        }
        binding->layout.inputs[input] = pulled_input(format->attrs[index].attr);
        read |= 1U << index;
    }
    for (uint32_t i = 0; i < format->count; i++) {
        if (!(read >> i & 1)) {
            return limn_report(imm->ctx, call, "the format has '%s', which %s does not read", format->attrs[i].name,
                               program);
        }
    }
    binding->pulled = true;
    binding->flat = entry->vertex == &limn_shader_imm_flat_vert;
    binding->layout.effect = entry->effect | (builtin % 2 == 0 ? LIMN_EFFECT_PLANAR : 0);
    binding->uniform_color = entry->color != NO_COLOR && !binding->layout.inputs[LIMN_PULLED_COLOR];
    binding->stride = format->words + binding->uniform_color;
    if (binding->uniform_color) {
        binding->layout.inputs[LIMN_PULLED_COLOR] = LIMN_PULLED_UNORM8 << 8 | format->words * 4;
    }
    return true;
}

// The cofactors of the model-view matrix turn normals as its inverse transpose does, but for their length and sign.
static void write_normal_matrix(limn_vec4 *columns, const limn_mat4 *model_view) {
    mat4 matrix;
    memcpy(matrix, model_view, sizeof matrix);
    vec3 cofactors[3];
    for (int i = 0; i < 3; i++) {
        glm_vec3_cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3], cofactors[i]);
    }
    const float sign = glm_vec3_dot(matrix[0], cofactors[0]) < 0 ? -1.0f : 1.0f;
    for (int i = 0; i < 3; i++) {
        columns[i] = (limn_vec4){sign * cofactors[i][0], sign * cofactors[i][1], sign * cofactors[i][2], 0};
    }
}

bool limn_imm_write_state(limn_imm_state *imm, const limn_imm_binding *binding, const limn_pass_info *pass) {
    limn_stream *states = imm->states;
    if (limn_stream_room(states) < sizeof(limn_pulled_state)) {
        return false;
    }
    limn_pulled_state *state = (limn_pulled_state *)(void *)states->cursor;
    imm->state_number = limn_stream_offset(states) / sizeof(limn_vec4);
    state->matrix = limn_imm_mvp(imm, pass);
    state->line_width = imm->line_width * pass->scale;
    state->point_size = imm->point_size * pass->scale;
    state->dash = imm->dash * pass->scale;
    state->dash_period = (imm->dash + imm->gap) * pass->scale;
    if (binding->layout.effect & LIMN_EFFECT_LIGHTING) {
        write_normal_matrix(state->normal_matrix, &imm->matrices.model_view);
        state->light = imm->light;
        states->cursor += sizeof *state;
    } else {
        states->cursor += offsetof(limn_pulled_state, normal_matrix);
    }
    return true;
}

float limn_imm_winding(const limn_render_state *state) {
    return (state->cull == LIMN_CULL_FRONT) == state->clockwise ? 1.0f : -1.0f;
}
