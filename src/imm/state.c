// The module's life, and its sizes and render state.
#include "imm/imm.h"

#include <cglm/vec3.h>
#include <math.h>

static void destroy(void *state) {
    limn_imm_state *imm = state;
    limn_imm_forget_bindings(imm, true);
    limn_imm_forget_uniforms(imm, true);
    LIMN_ARRAY_FREE(&imm->bindings);
    LIMN_ARRAY_FREE(&imm->uniforms);
    LIMN_ARRAY_FREE(&imm->matrix_stack);
    LIMN_ARRAY_FREE(&imm->scratch);
}

static void frame_ended(void *state) {
    limn_imm_state *imm = state;
    imm->head.unset = LIMN_IMM_OUTSIDE;
    if (imm->matrix_stack.count > 0) {
        limn_report(imm->ctx, imm->pushed_at, "the frame ended before the limn_pop_matrix for this");
        imm->matrices = imm->matrix_stack.items[0];
        imm->matrix_stack.count = 0;
    }
}

static void trim(void *state) {
    limn_imm_state *imm = state;
    limn_imm_forget_bindings(imm, false);
    limn_imm_forget_uniforms(imm, false);
    LIMN_ARRAY_FREE(&imm->scratch);
}

static limn_vec4 light_from(limn_vec3 direction, float ambient) {
    vec3 unit = {direction.x, direction.y, direction.z};
    glm_vec3_normalize(unit);
    return (limn_vec4){unit[0], unit[1], unit[2], ambient};
}

static limn_imm *create(limn_context *ctx) {
    static const limn_module_hooks hooks = {.destroy = destroy, .frame_ended = frame_ended, .trim = trim};
    // Stands in when there is no memory: it is forever inside a dropped block, so every call does nothing.
    static limn_imm_state stand_in = {.head = {.cursor = stand_in.sink,
                                               .limit = stand_in.sink,
                                               .end = stand_in.sink,
                                               .block = LIMN_BLOCK_DROPPED,
                                               .color_word = stand_in.sink}};
    limn_stream *const streams[] = {
        limn_create_stream(ctx, LIMN_STORAGE_BUFFER, "immediate vertices, pulled"),
        limn_create_stream(ctx, LIMN_VERTEX_BUFFER, "immediate vertices"),
        limn_create_stream(ctx, LIMN_INDEX_BUFFER, "immediate indices"),
        limn_create_stream(ctx, LIMN_STORAGE_BUFFER, "immediate states"),
    };
    // All at once, since a push that failed would leave the matrices changed for good.
    limn_imm_matrices *stack = SDL_malloc(LIMN_MAX_MATRIX_DEPTH * sizeof *stack);
    limn_imm_state *imm = stack && streams[0] && streams[1] && streams[2] && streams[3]
                              ? limn_add_module(ctx, LIMN_MODULE_IMM, sizeof *imm, &hooks)
                              : NULL;
    if (!imm) {
        SDL_free(stack);
        limn_fail_frame(ctx);
        return &stand_in.head;
    }
    *imm = (limn_imm_state){
        .head = {.cursor = imm->sink,
                 .limit = imm->sink,
                 .end = imm->sink,
                 .unset = LIMN_IMM_OUTSIDE,
                 .plain_block = LIMN_BLOCK_NONE,
                 .color_word = imm->sink,
                 .color = LIMN_WHITE},
        .ctx = ctx,
        .render_state = {.blend = LIMN_BLEND_OVER},
        .matrices = {.model_view = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}}, .pixels = true},
        .matrix_stack = {.items = stack, .capacity = LIMN_MAX_MATRIX_DEPTH},
        .line_width = 1,
        .point_size = 1,
        .dash = 4,
        .gap = 4,
        .light = light_from((limn_vec3){-1, 2, 3}, 0.3f),
        .pulled_vertices = streams[0],
        .vertices = streams[1],
        .indices = streams[2],
        .states = streams[3],
    };
    return &imm->head;
}

limn_imm *limn_immediate(limn_context *ctx) {
    limn_imm *imm = limn_find_module(ctx, LIMN_MODULE_IMM);
    return imm ? imm : create(ctx);
}

static bool set_length(limn_imm *imm, float *length, float value, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!limn_imm_may_change(state, call)) {
        return false;
    }
    if (!(value > 0 && value <= LIMN_MAX_TEXTURE_SIZE)) {
        return limn_report(state->ctx, call, "%g is not a length above 0 and up to %d", (double)value,
                           LIMN_MAX_TEXTURE_SIZE);
    }
    state->style_changed |= *length != value;
    *length = value;
    return true;
}

void limn_line_width(limn_imm *imm, float width, const char *call) {
    set_length(imm, &limn_imm_state_of(imm)->line_width, width, call);
}

void limn_point_size(limn_imm *imm, float size, const char *call) {
    set_length(imm, &limn_imm_state_of(imm)->point_size, size, call);
}

void limn_line_dashes(limn_imm *imm, float dash, float gap, const char *call) {
    if (set_length(imm, &limn_imm_state_of(imm)->dash, dash, call)) {
        set_length(imm, &limn_imm_state_of(imm)->gap, gap, call);
    }
}

void limn_light_from(limn_imm *imm, limn_vec3 direction, float ambient, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (limn_imm_may_change(state, call)) {
        state->light = light_from(direction, ambient);
        state->style_changed = true;
    }
}

void limn_set_render_state(limn_imm *imm, const limn_render_state *state, const char *call) {
    limn_imm_state *own = limn_imm_state_of(imm);
    state = state ? state : &(const limn_render_state){.blend = LIMN_BLEND_OVER};
    if (limn_imm_may_change(own, call) && limn_check_render_state(own->ctx, call, state)) {
        own->render_state = *state;
    }
}

limn_render_state limn_get_render_state(const limn_imm *imm) {
    return ((const limn_imm_state *)imm)->render_state;
}

void limn_set_blend(limn_imm *imm, limn_blend blend, const char *call) {
    limn_render_state state = limn_get_render_state(imm);
    state.blend = blend;
    limn_set_render_state(imm, &state, call);
}

void limn_set_depth(limn_imm *imm, limn_compare test, bool write, const char *call) {
    limn_render_state state = limn_get_render_state(imm);
    state.depth_test = test;
    state.depth_read_only = test != LIMN_NO_TEST && !write;
    limn_set_render_state(imm, &state, call);
}

void limn_set_cull(limn_imm *imm, limn_cull cull, const char *call) {
    limn_render_state state = limn_get_render_state(imm);
    state.cull = cull;
    limn_set_render_state(imm, &state, call);
}

void limn_set_color_mask(limn_imm *imm, bool red, bool green, bool blue, bool alpha, const char *call) {
    limn_render_state state = limn_get_render_state(imm);
    state.masked_channels = (red ? 0 : SDL_GPU_COLORCOMPONENT_R) | (green ? 0 : SDL_GPU_COLORCOMPONENT_G) |
                            (blue ? 0 : SDL_GPU_COLORCOMPONENT_B) | (alpha ? 0 : SDL_GPU_COLORCOMPONENT_A);
    limn_set_render_state(imm, &state, call);
}
