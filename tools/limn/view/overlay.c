// All that is drawn over the model: settings, the timeline, progress and messages.
#include "view/widgets.h"

#include "paths.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>

static const float settings_width = 248, row_height = 27, bar_height = 38;

// ## Settings

static void draw_chevron(limn_context *ctx, float x, float y, float direction, bool lit) {
    const limn_vec2 points[] = {{x - 2 * direction, y - 4}, {x + 2 * direction, y}, {x - 2 * direction, y + 4}};
    limn_draw_polyline(ctx, points, 3, &(limn_line_style){.width = 1.6f, .color = lit ? ACCENT : FAINT_INK});
}

static void draw_switch(viewer *self, setting which, limn_rect row) {
    const bool on = self->settings[which];
    const float right = row.x + row.width - PADDING, y = row.y + row.height / 2;
    const bool lit = add_hot_spot(self, (hot_spot){row, CONTROL_NEXT, which});
    limn_draw_rounded_rect(self->ctx, (limn_rect){right - 28, y - 8, 28, 16}, 8, on ? ACCENT : TROUGH);
    limn_draw_circle(self->ctx, right - (on ? 8.0f : 20.0f), y, 5.5f, lit ? LIMN_WHITE : on ? PANEL : FAINT_INK);
}

static void draw_chooser(viewer *self, setting which, limn_rect row) {
    const float left = row.x + 112, width = row.width - 112, y = row.y + row.height / 2;
    const bool back = add_hot_spot(self, (hot_spot){{left - 8, row.y, 36, row.height}, CONTROL_PREVIOUS, which});
    const bool on = add_hot_spot(self, (hot_spot){{left + 28, row.y, width - 28, row.height}, CONTROL_NEXT, which});
    draw_chevron(self->ctx, left + 6, y, -1, back);
    draw_chevron(self->ctx, left + width - PADDING - 3, y, 1, on);
    char text[128];
    setting_text(self, which, text, sizeof text);
    draw_fitted_text(self->ctx, text, left + width / 2 - 4, y, width - 38,
                     (limn_text_style){.size = 13, .color = INK, .align = LIMN_ALIGN_CENTER});
}

static void draw_settings(viewer *self) {
    uint32_t rows = 0;
    for (int which = 0; which < SETTING_COUNT; which++) {
        rows += setting_count(self, (setting)which) > 1;
    }
    limn_rect row = {self->size.x - MARGIN - settings_width, MARGIN + 6, settings_width, row_height};
    draw_panel(self, (limn_rect){row.x, MARGIN, row.width, row_height * (float)rows + 12});
    for (int which = 0; which < SETTING_COUNT; which++) {
        if (setting_count(self, (setting)which) < 2) {
            continue;
        }
        const setting_info *info = &setting_infos[which];
        const float y = row.y + row.height / 2;
        draw_fitted_text(self->ctx, SDL_GetKeyName(info->key), row.x + PADDING + 4, y, 20,
                         (limn_text_style){.size = 11, .color = LIMN_RGB(112, 118, 134), .align = LIMN_ALIGN_CENTER});
        draw_fitted_text(self->ctx, info->label, row.x + PADDING + 18, y, 100,
                         (limn_text_style){.size = 13, .color = FAINT_INK});
        (info->is_switch ? draw_switch : draw_chooser)(self, (setting)which, row);
        row.y += row_height;
    }
}

// ## The bottom edge

static void draw_play_button(viewer *self, limn_rect rect) {
    const limn_color color = add_hot_spot(self, (hot_spot){rect, .control = CONTROL_PLAY}) ? ACCENT : INK;
    const float x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
    if (self->stage.playing) {
        limn_draw_rounded_rect(self->ctx, (limn_rect){x - 5, y - 6, 4, 12}, 1, color);
        limn_draw_rounded_rect(self->ctx, (limn_rect){x + 2, y - 6, 4, 12}, 1, color);
    } else {
        limn_draw_shape(self->ctx, &(limn_shape){.kind = LIMN_SHAPE_TRIANGLE,
                                                 .x = x,
                                                 .y = y,
                                                 .radius = 1,
                                                 .points = {{-4, -5.5f}, {5, 0}, {-4, 5.5f}},
                                                 .color = color});
    }
}

static void draw_bar(limn_context *ctx, float x, float y, float width, float fraction) {
    limn_draw_line(ctx, x, y, x + width, y, 4, TROUGH);
    limn_draw_line(ctx, x, y, x + width * fraction, y, 4, ACCENT);
}

static void draw_timeline(viewer *self) {
    const stage *shown = &self->stage;
    const float width = glm_clamp(self->size.x - 220, 220, 680);
    const limn_rect bar = {SDL_roundf((self->size.x - width) / 2), self->size.y - MARGIN - bar_height, width,
                           bar_height};
    const limn_rect track = {bar.x + 50, bar.y, bar.width - 170, bar.height};
    const float y = bar.y + bar.height / 2, fraction = shown->time / shown->duration;
    draw_panel(self, bar);
    draw_play_button(self, (limn_rect){bar.x, bar.y, 42, bar.height});
    const bool lit =
        add_hot_spot(self, (hot_spot){track, .control = CONTROL_TIMELINE}) || self->pointer.drag == DRAG_TIME;
    draw_bar(self->ctx, track.x, y, track.width, fraction);
    limn_draw_circle(self->ctx, track.x + track.width * fraction, y, lit ? 8.0f : 6.0f, INK);
    char text[128];
    SDL_snprintf(text, sizeof text, "%.2f / %.2f s", shown->time, shown->duration);
    draw_fitted_text(self->ctx, text, bar.x + bar.width - PADDING, y, 104,
                     (limn_text_style){.size = 13, .color = FAINT_INK, .align = LIMN_ALIGN_RIGHT});
}

static void draw_help_button(viewer *self) {
    const limn_rect rect = {self->size.x - MARGIN - bar_height, self->size.y - MARGIN - bar_height, bar_height,
                            bar_height};
    const bool lit = add_hot_spot(self, (hot_spot){rect, .control = CONTROL_HELP});
    const float x = rect.x + bar_height / 2, y = rect.y + bar_height / 2;
    limn_draw_circle(self->ctx, x, y, bar_height / 2, PANEL);
    draw_fitted_text(self->ctx, "?", x, y, bar_height,
                     (limn_text_style){.size = 17, .color = lit ? ACCENT : INK, .align = LIMN_ALIGN_CENTER});
}

// Which way the world's axes point, the farthest first.
static void draw_compass(viewer *self, const limn_camera *camera) {
    static const limn_color colors[3] = {X_AXIS_COLOR, Y_AXIS_COLOR, Z_AXIS_COLOR};
    const limn_mat4 view = limn_view_matrix(camera);
    const float x = MARGIN + 38, y = self->size.y - MARGIN - 38, length = 28;
    bool drawn[3] = {false};
    for (int count = 0; count < 3; count++) {
        int axis = -1;
        for (int other = 0; other < 3; other++) {
            axis = !drawn[other] && (axis < 0 || view.m[other * 4 + 2] < view.m[axis * 4 + 2]) ? other : axis;
        }
        drawn[axis] = true;
        const float tip_x = x + view.m[axis * 4] * length, tip_y = y - view.m[axis * 4 + 1] * length;
        limn_draw_line(self->ctx, x, y, tip_x, tip_y, 2, colors[axis]);
        limn_draw_circle(self->ctx, tip_x, tip_y, 8, colors[axis]);
        limn_draw_text_n(
            self->ctx, &"XYZ" [axis], 1, tip_x, tip_y, &(limn_text_style) {
                .size = 11, .color = LIMN_BLACK, .align = LIMN_ALIGN_CENTER, .valign = LIMN_VALIGN_MIDDLE
            });
    }
}

// ## Messages, which stack upwards from `bottom`. Each returns the bottom for the next.

static float draw_message(viewer *self, const char *text, float bottom, bool is_error) {
    const limn_text_style style = {
        .size = TEXT_SIZE, .color = INK, .wrap_width = glm_clamp(self->size.x - 2 * (MARGIN + PADDING), 60, 656)};
    const limn_rect lines = limn_measure_text(self->ctx, text, &style).bounds;
    const float width = lines.width + 2 * PADDING, height = lines.height + 20;
    const limn_rect rect = {SDL_roundf((self->size.x - width) / 2), SDL_roundf(bottom - height), width, height};
    limn_draw_rounded_rect(self->ctx, rect, 8, is_error ? LIMN_RGB(150, 36, 40) : PANEL);
    limn_draw_text(self->ctx, text, rect.x + PADDING - lines.x, rect.y + 10, &style);
    if (is_error) {
        add_hot_spot(self, (hot_spot){rect, .control = CONTROL_DISMISS});
    }
    return rect.y - MARGIN / 2;
}

static float draw_progress(viewer *self, loader *loads, float bottom) {
    if (!loads->busy) {
        return bottom;
    }
    const limn_rect rect = {SDL_roundf(self->size.x / 2 - 160), bottom - 54, 320, 54};
    char text[256];
    SDL_snprintf(text, sizeof text, "Loading %s", loads->path ? path_name(loads->path) : "the sample");
    limn_draw_rounded_rect(self->ctx, rect, 8, PANEL);
    draw_fitted_text(self->ctx, text, rect.x + PADDING, rect.y + 18, rect.width - 2 * PADDING,
                     (limn_text_style){.color = INK});
    draw_bar(self->ctx, rect.x + PADDING + 2, rect.y + 39, rect.width - 2 * PADDING - 4,
             (float)SDL_GetAtomicInt(&loads->progress) / LOADER_FULL);
    return rect.y - MARGIN / 2;
}

static void draw_messages(viewer *self) {
    float bottom = self->size.y - MARGIN * 1.5f - bar_height;
    bottom = draw_progress(self, &self->model_loader, bottom);
    bottom = draw_progress(self, &self->environment_loader, bottom);
    bottom = *self->error ? draw_message(self, self->error, bottom, true) : bottom;
    bottom = *self->notice ? draw_message(self, self->notice, bottom, false) : bottom;
    if (!self->stage.gltf && !self->model_loader.busy) {
        draw_message(self, "Drop a .glb or .gltf file here", SDL_min(bottom, self->size.y / 2), false);
    }
}

// ## The whole

static float draw_title(viewer *self) {
    const limn_text_style style = {.size = 16, .color = INK};
    const char *name = stage_name(&self->stage);
    const float room = SDL_min(limn_measure_text(self->ctx, name, &style).bounds.width + 1, self->size.x / 2);
    draw_panel(self, (limn_rect){MARGIN, MARGIN, room + 2 * PADDING, bar_height});
    draw_fitted_text(self->ctx, name, MARGIN + PADDING, MARGIN + bar_height / 2, room, style);
    return MARGIN * 1.5f + bar_height;
}

static void draw_panels(viewer *self, const limn_camera *camera) {
    draw_compass(self, camera);
    if (self->stage.gltf) {
        float y = draw_title(self);
        y = self->stage.selection.node.id ? draw_selection(self, MARGIN, y) : y;
        if (self->settings[SETTING_STATISTICS]) {
            draw_statistics(self, MARGIN, y);
        }
    }
    // In a small window the panel would hide the model, and the keys still work.
    if (self->size.x >= 3 * settings_width && self->size.y >= row_height * SETTING_COUNT + 2 * bar_height) {
        draw_settings(self);
    }
    if (self->stage.duration > 0) {
        draw_timeline(self);
    }
    draw_help_button(self);
}

void draw_overlay(viewer *self, const limn_camera *camera) {
    self->hot_spot_count = 0;
    if (!self->hide_overlay) {
        draw_panels(self, camera);
    }
    draw_messages(self);
    if (self->show_help) {
        draw_help(self);
    }
}
