// The grid, the axes and the selection's box: immediate mode, in the model's pass and against its depth.
#include "view/widgets.h"

#include <SDL3/SDL.h>
#include <limn/imm.h>
#include <math.h>

enum { PIECES = 10, MAJOR_EVERY = 5 };

// A disc of lines under the model, which fades towards its rim. Lines fall on round numbers of the world.
typedef struct floor_grid {
    limn_attr position, color;
    float center[3];
    float spacing, reach; // metres, and cells
    limn_color ink;
} floor_grid;

static floor_grid plan_grid(const viewer *self) {
    const limn_bounds bounds = self->stage.rest_bounds;
    const float size = bounds_radius(bounds) > 0 ? bounds_radius(bounds) : 1;
    const bool light = self->settings[SETTING_BACKGROUND] == BACKGROUND_LIGHT;
    floor_grid grid = {.ink = light ? LIMN_RGB(40, 46, 60) : LIMN_RGB(200, 208, 225)};
    bounds_center(bounds, grid.center);
    // A little below the model, so that a flat underside does not fight it for depth.
    grid.center[1] = (bounds_are_usable(bounds) ? bounds.min.y : 0) - size / 500;
    grid.spacing = powf(10, floorf(log10f(size / 2)));
    grid.spacing *= size / grid.spacing > 8 ? 2.0f : 1.0f;
    grid.reach = 3.5f * size / grid.spacing;
    return grid;
}

// `along` is 0 for a line along X, or 2 for one along Z. `offset` is in cells from the centre.
static void draw_grid_line(limn_imm *imm, const floor_grid *grid, int along, float offset, limn_color color) {
    const float half_length = sqrtf(fmaxf(grid->reach * grid->reach - offset * offset, 0));
    limn_begin(imm, LIMN_LINE_STRIP, PIECES + 1);
    for (int i = 0; i <= PIECES; i++) {
        float point[3] = {0};
        point[along] = half_length * (2 * (float)i / PIECES - 1);
        point[2 - along] = offset;
        const float inside = fmaxf(1 - hypotf(point[0], point[2]) / grid->reach, 0);
        limn_attr_color(imm, grid->color, limn_fade(color, inside * inside * (3 - 2 * inside)));
        limn_vertex3fv(imm, grid->position, point);
    }
    limn_end(imm);
}

static void draw_grid(limn_context *ctx, floor_grid *grid) {
    limn_format format = {0};
    grid->position = limn_add_attr(&format, "pos", LIMN_F32, 3, LIMN_KEEP_FLOAT);
    grid->color = limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_3D_SMOOTH_COLOR), &format);
    limn_push_matrix(imm);
    limn_translate3f(imm, grid->center[0], grid->center[1], grid->center[2]);
    limn_scale3f(imm, grid->spacing, grid->spacing, grid->spacing);
    const int cells = (int)grid->reach;
    for (int along = 0; along <= 2; along += 2) {
        const double middle = (double)grid->center[2 - along] / grid->spacing;
        for (int i = -cells; i <= cells; i++) {
            const double line = round(middle) + i;
            const limn_color axis = along == 0 ? X_AXIS_COLOR : Z_AXIS_COLOR;
            const limn_color plain = limn_fade(grid->ink, fmod(line, MAJOR_EVERY) == 0 ? 0.34f : 0.14f);
            draw_grid_line(imm, grid, along, (float)(line - middle), line == 0 ? limn_fade(axis, 0.8f) : plain);
        }
    }
    limn_pop_matrix(imm);
    limn_unbind_program(imm);
}

void draw_guides(viewer *self, const limn_camera *camera) {
    limn_imm *imm = limn_immediate(self->ctx);
    const limn_mat4 view = limn_view_matrix(camera);
    const limn_mat4 projection = limn_projection_matrix(camera, self->size.x / self->size.y);
    limn_load_matrix(imm, &view);
    limn_load_projection(imm, &projection);
    limn_set_depth(imm, LIMN_LESS_EQUAL, false);
    if (self->settings[SETTING_GRID]) {
        floor_grid grid = plan_grid(self);
        limn_line_width(imm, 1);
        draw_grid(self->ctx, &grid);
        limn_line_width(imm, 2);
        limn_imm_axes(imm, grid.reach * grid.spacing / 10);
    }
    const limn_bounds box = self->stage.selection_bounds;
    if (self->stage.selection.node.id && bounds_are_usable(box)) {
        limn_line_width(imm, 2);
        limn_imm_box(imm, box.min, box.max, LIMN_OUTLINED, ACCENT);
        limn_set_depth(imm, LIMN_GREATER, false); // faintly, where the model hides it
        limn_imm_box(imm, box.min, box.max, LIMN_OUTLINED, limn_fade(ACCENT, 0.25f));
    }
}
