// Helpers that draw with a binding of their own.
#include "imm/imm.h"

#include <math.h>

enum { MAX_DIVISIONS = 65536, DEFAULT_SEGMENTS = 64 };

typedef struct pen {
    limn_imm_state *state;
    limn_imm *imm;
    limn_imm_binding *outer_binding;
    limn_attr position, color;
    const char *call;
} pen;

static bool begin_shape(pen *drawing, limn_imm *imm, limn_primitive primitive, uint32_t count, limn_color color,
                        const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!limn_imm_may_change(state, call)) {
        return false;
    }
    const limn_program program = limn_builtin_program(state->ctx, LIMN_3D_SMOOTH_COLOR);
    if (program.id && (!state->helper_binding || state->helper_binding->program.id != program.id)) {
        limn_format format = {0};
        limn_add_attr(&format, "pos", LIMN_F32, 3, LIMN_KEEP_FLOAT);
        limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
        state->helper_binding = limn_imm_get_binding(state, program, &format, call);
    }
    limn_imm_binding *binding = state->helper_binding;
    if (!program.id || !binding) {
        return false;
    }
    *drawing = (pen){state, imm, state->binding, binding->format.attrs[0].attr, binding->format.attrs[1].attr, call};
    limn_imm_select(state, binding);
    limn_begin(imm, primitive, count, call);
    limn_attr_color(imm, drawing->color, color, call);
    return true;
}

static void add_vertex(const pen *drawing, float x, float y, float z) {
    limn_imm_f(drawing->imm, drawing->position, true, drawing->call, 3, x, y, z, 0);
}

static void end_shape(const pen *drawing) {
    limn_end(drawing->imm, drawing->call);
    limn_imm_select(drawing->state, drawing->outer_binding);
}

static bool check_divisions(limn_imm *imm, uint32_t divisions, uint32_t fewest, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    return (divisions >= fewest && divisions <= MAX_DIVISIONS) ||
           (state->ctx &&
            limn_report(state->ctx, call, "%u divisions are not from %u to %d", divisions, fewest, MAX_DIVISIONS));
}

void limn_imm_rect(limn_imm *imm, limn_rect rect, limn_imm_style style, limn_color color, const char *call) {
    pen drawing;
    if (begin_shape(&drawing, imm, style == LIMN_FILLED ? LIMN_QUADS : LIMN_LINE_LOOP, 4, color, call)) {
        add_vertex(&drawing, rect.x, rect.y, 0);
        add_vertex(&drawing, rect.x + rect.width, rect.y, 0);
        add_vertex(&drawing, rect.x + rect.width, rect.y + rect.height, 0);
        add_vertex(&drawing, rect.x, rect.y + rect.height, 0);
        end_shape(&drawing);
    }
}

void limn_imm_circle(limn_imm *imm, limn_vec2 center, float radius, uint32_t segments, limn_imm_style style,
                     limn_color color, const char *call) {
    segments = segments ? segments : DEFAULT_SEGMENTS;
    pen drawing;
    if (!check_divisions(imm, segments, 3, call) ||
        !begin_shape(&drawing, imm, style == LIMN_FILLED ? LIMN_TRIANGLE_FAN : LIMN_LINE_LOOP, segments, color, call)) {
        return;
    }
    const double step = 2 * SDL_PI_D / segments, cosine = cos(step), sine = sin(step);
    double x = radius, y = 0;
    for (uint32_t i = 0; i < segments; i++) {
        add_vertex(&drawing, center.x + (float)x, center.y + (float)y, 0);
        const double next_x = x * cosine - y * sine;
        y = x * sine + y * cosine;
        x = next_x;
    }
    end_shape(&drawing);
}

void limn_imm_box(limn_imm *imm, limn_vec3 min, limn_vec3 max, limn_imm_style style, limn_color color,
                  const char *call) {
    // A corner's bits choose `max` for x, y and z. Faces are counter-clockwise from outside.
    static const uint8_t faces[24] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    static const uint8_t edges[24] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7};
    pen drawing;
    if (begin_shape(&drawing, imm, style == LIMN_FILLED ? LIMN_QUADS : LIMN_LINES, sizeof faces, color, call)) {
        for (size_t i = 0; i < sizeof faces; i++) {
            const uint8_t corner = style == LIMN_FILLED ? faces[i] : edges[i];
            add_vertex(&drawing, corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
        }
        end_shape(&drawing);
    }
}

void limn_imm_grid(limn_imm *imm, uint32_t cells, float spacing, limn_color color, const char *call) {
    pen drawing;
    if (!check_divisions(imm, cells, 1, call) ||
        !begin_shape(&drawing, imm, LIMN_LINES, 4 * (2 * cells + 1), color, call)) {
        return;
    }
    const float reach = (float)cells * spacing;
    for (int32_t line = -(int32_t)cells; line <= (int32_t)cells; line++) {
        const float at = (float)line * spacing;
        add_vertex(&drawing, at, 0, -reach);
        add_vertex(&drawing, at, 0, reach);
        add_vertex(&drawing, -reach, 0, at);
        add_vertex(&drawing, reach, 0, at);
    }
    end_shape(&drawing);
}

void limn_imm_axes(limn_imm *imm, float length, const char *call) {
    static const limn_color colors[] = {LIMN_RGB(235, 70, 80), LIMN_RGB(120, 200, 60), LIMN_RGB(60, 130, 245)};
    pen drawing;
    if (begin_shape(&drawing, imm, LIMN_LINES, 6, colors[0], call)) {
        for (int axis = 0; axis < 3; axis++) {
            limn_attr_color(imm, drawing.color, colors[axis], call);
            add_vertex(&drawing, 0, 0, 0);
            add_vertex(&drawing, axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
        }
        end_shape(&drawing);
    }
}
