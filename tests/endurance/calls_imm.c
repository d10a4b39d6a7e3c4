// Random calls of <limn/imm.h>.
#include "dice.h"

static limn_attr pos, shade, extra; // of the last format, which may not be the bound one

void forget_attributes(void) {
    pos = shade = extra = (limn_attr){0};
}

static void bind_program(limn_context *ctx) {
    const limn_builtin builtin = dice.varied || odd() ? whole(LIMN_BUILTIN_COUNT) : LIMN_2D_SMOOTH_COLOR + below(2);
    const bool own = one_in(3);
    const limn_program program = own ? ANY(limn_program, PROGRAM) : limn_builtin_program(ctx, builtin);
    if (one_in(10)) {
        keep(PROGRAM, program.id);
    }
    const bool textured = !own && builtin >= LIMN_2D_TEXTURE && builtin <= LIMN_3D_TEXTURE_COLOR;
    const bool colorless = !own && (builtin <= LIMN_3D_UNIFORM_COLOR || builtin / 2 == LIMN_2D_TEXTURE / 2);
    limn_format format = {0};
    forget_attributes();
    pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    if (!colorless) {
        shade = limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    }
    if (textured || (!own && builtin >= LIMN_2D_LIGHTING)) {
        extra = limn_add_attr(&format, textured ? "uv" : "normal", LIMN_I16, 3, LIMN_TO_FLOAT);
    }
    for (uint32_t i = odd() ? below(20) : 0; i > 0; i--) {
        limn_add_attr(&format, text(), whole(LIMN_U32 + 1), length(4), whole(LIMN_TO_FLOAT + 1));
    }
    limn_imm *imm = limn_bind_program(ctx, program, OR_NULL(&format));
    if (own) {
        limn_uniform(imm, "Tint", noise, 20);
    }
}

static void add_vertex(limn_imm *imm) {
    if (shade.bits && !odd()) {
        limn_attr_color(imm, shade, color());
    }
    if (extra.bits) {
        limn_attr3s(imm, extra, 1, 2, 3);
    }
    limn_vertex2f(imm, pos, place(), place());
}

static void draw_block(limn_context *ctx, limn_imm *imm) {
    const uint32_t count = one_in(40) ? 6000 : 12 * below(3);
    if (flip()) {
        limn_begin(imm, whole(LIMN_PRIMITIVE_COUNT), odd() ? whole(5) : count);
    } else {
        limn_begin_at_most(imm, whole(LIMN_PRIMITIVE_COUNT), count + seldom(30));
    }
    for (uint32_t i = 0; i < count && i < 24; i++) {
        add_vertex(imm);
    }
    if (one_in(8)) {
        (flip() ? call_resources : flip() ? call_frames : flip() ? call_canvas : call_draws)(ctx);
    }
    for (uint32_t i = 24; i < count; i++) {
        limn_vertex2f(imm, pos, 1, 1);
    }
    limn_end(imm);
}

static void call_matrices(limn_imm *imm) {
    const limn_mat4 value = matrix();
    MAYBE(4, limn_push_matrix(imm));
    MAYBE(4, limn_pop_matrix(imm));
    MAYBE(3, limn_load_identity(imm), limn_pixel_projection(imm));
    MAYBE(1, limn_load_matrix(imm, OR_NULL(&value)));
    MAYBE(1, limn_multiply_matrix(imm, OR_NULL(&value)));
    MAYBE(1, limn_load_projection(imm, OR_NULL(&value)));
    MAYBE(6, limn_translate3f(imm, real(2), real(2), 0));
    MAYBE(1, limn_rotate3f(imm, real(6), real(1), real(1), real(1)));
    MAYBE(1, limn_scale3f(imm, real(2), real(2), real(2)));
    MAYBE(1, limn_look_at(imm, vec3(), vec3(), vec3()));
    MAYBE(1, limn_ortho(imm, place(), place(), place(), place(), real(1), real(9)));
    MAYBE(1, limn_frustum(imm, place(), place(), place(), place(), real(1), real(9)));
    MAYBE(1, limn_perspective(imm, real(3), real(2), real(1), real(9)));
    MAYBE(1, limn_get_model_view(imm), limn_get_projection(imm));
}

void call_immediate(limn_context *ctx) {
    limn_imm *imm = limn_immediate(ctx);
    const limn_render_state state = render_state();
    MAYBE(30, bind_program(ctx));
    MAYBE(1, limn_unbind_program(imm));
    MAYBE(80, draw_block(ctx, imm));
    MAYBE(2, limn_begin_at_most(imm, whole(LIMN_PRIMITIVE_COUNT), whole(9)));
    MAYBE(4, add_vertex(imm));
    MAYBE(1, limn_vertex3s(imm, extra, 1, 2, 3), limn_attr4f(imm, pos, 1, 2, 3, 4));
    MAYBE(6, limn_end(imm));
    MAYBE(6, limn_uniform_color(imm, color()));
    MAYBE(2, limn_uniform1f(imm, flip() ? "gain" : text(), real(1)));
    MAYBE(2, limn_uniform(imm, "color", OR_NULL((float[]){real(2), real(2), real(2), real(2)}), 4 * (size_t)length(4)));
    MAYBE(4, limn_line_width(imm, flip() ? 1 : real(4)));
    MAYBE(4, limn_point_size(imm, flip() ? 1 : real(4)));
    MAYBE(1, limn_line_dashes(imm, real(4), real(4)), limn_light_from(imm, vec3(), real(1)));
    MAYBE(5, limn_set_render_state(imm, OR_NULL(&state)));
    MAYBE(1, limn_set_blend(imm, state.blend), limn_set_cull(imm, state.cull));
    MAYBE(2, limn_set_depth(imm, state.depth_test, flip()));
    MAYBE(1, limn_set_color_mask(imm, true, true, true, !COSTLY(true)));
    MAYBE(5, limn_imm_rect(imm, rect(), whole(2), color()));
    MAYBE(3, limn_imm_circle(imm, vec2(), real(9), whole(9), whole(2), color()));
    MAYBE(2, limn_imm_box(imm, vec3(), vec3(), whole(2), color()));
    MAYBE(1, limn_imm_grid(imm, whole(4), real(2), color()), limn_imm_axes(imm, real(9)));
    call_matrices(imm);
}
