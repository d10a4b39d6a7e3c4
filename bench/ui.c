// The ui workload: widgets of a rounded box, an icon and a label, under many scissors.
#include "renderer_text/renderer_text.h"
#include "text_input.h"
#include "workloads.h"

#include <limn/canvas.h>
#include <limn/text.h>

enum { SHEET_WIDTH = BENCH_ICONS * BENCH_ICON_SIZE, CORNER_POINTS = 4, BOX_POINTS = 4 * CORNER_POINTS };

typedef struct input {
    uint32_t count;
    bench_panel *panels;
    limn_texture icons;
    // The baseline's:
    SDL_Texture *sheet;
    bench_font *font;
    SDL_FPoint outline[BOX_POINTS];
    int fan[(BOX_POINTS - 2) * 3];
} input;

static void draw(limn_context *ctx, void *user, uint32_t frame) {
    const input *in = user;
    const limn_text_style style = {.size = BENCH_WIDGET_TEXT_SIZE, .valign = LIMN_VALIGN_BASELINE};
    for (const bench_panel *panel = in->panels; panel < in->panels + in->count; panel++) {
        const limn_irect s = panel->scissor;
        limn_push_clip(ctx, (limn_rect){(float)s.x, (float)s.y, (float)s.width, (float)s.height});
        for (uint32_t i = 0; i < BENCH_PANEL_WIDGETS; i++) {
            const bench_widget *widget = &panel->widgets[i];
            const limn_rect box = bench_widget_box(panel, i, frame);
            const limn_irect icon = {widget->icon * BENCH_ICON_SIZE, 0, BENCH_ICON_SIZE, BENCH_ICON_SIZE};
            limn_draw_rounded_rect(ctx, box, BENCH_WIDGET_RADIUS, widget->color);
            limn_draw_sprite(
                ctx, &(limn_sprite){
                         .texture = in->icons, .x = box.x + BENCH_ICON_X, .y = box.y + BENCH_ICON_Y, .source = icon});
            limn_draw_text(ctx, widget->text, box.x + BENCH_WIDGET_TEXT_X, box.y + BENCH_WIDGET_BASELINE, &style);
        }
        limn_pop_clip(ctx);
    }
}

static void render_box(SDL_Renderer *renderer, const input *in, limn_rect box, limn_color color) {
    const SDL_FColor fill = bench_float_color(color);
    SDL_Vertex vertices[BOX_POINTS];
    for (int i = 0; i < BOX_POINTS; i++) {
        vertices[i] = (SDL_Vertex){.position = {box.x + in->outline[i].x, box.y + in->outline[i].y}, .color = fill};
    }
    SDL_RenderGeometry(renderer, NULL, vertices, BOX_POINTS, in->fan, SDL_arraysize(in->fan));
}

static void render(SDL_Renderer *renderer, void *user, uint32_t frame) {
    const input *in = user;
    for (const bench_panel *panel = in->panels; panel < in->panels + in->count; panel++) {
        const limn_irect s = panel->scissor;
        SDL_SetRenderClipRect(renderer, &(SDL_Rect){s.x, s.y, s.width, s.height});
        for (uint32_t i = 0; i < BENCH_PANEL_WIDGETS; i++) {
            const bench_widget *widget = &panel->widgets[i];
            const limn_rect box = bench_widget_box(panel, i, frame);
            const SDL_FRect icon = {(float)widget->icon * BENCH_ICON_SIZE, 0, BENCH_ICON_SIZE, BENCH_ICON_SIZE};
            render_box(renderer, in, box, widget->color);
            SDL_RenderTexture(renderer, in->sheet, &icon,
                              &(SDL_FRect){box.x + BENCH_ICON_X, box.y + BENCH_ICON_Y, icon.w, icon.h});
            bench_render_text(renderer, in->font, widget->text, box.x + BENCH_WIDGET_TEXT_X,
                              box.y + BENCH_WIDGET_BASELINE, LIMN_WHITE);
        }
    }
    SDL_SetRenderClipRect(renderer, NULL);
}

// Clockwise from the right side's lower end.
static void outline_box(input *in) {
    const float radius = BENCH_WIDGET_RADIUS;
    for (int i = 0; i < BOX_POINTS; i++) {
        const int corner = i / CORNER_POINTS;
        const float angle = SDL_PI_F / 2 * ((float)corner + (float)(i % CORNER_POINTS) / (CORNER_POINTS - 1));
        in->outline[i].x = (corner % 3 == 0 ? BENCH_WIDGET_WIDTH - radius : radius) + radius * SDL_cosf(angle);
        in->outline[i].y = (corner < 2 ? BENCH_WIDGET_HEIGHT - radius : radius) + radius * SDL_sinf(angle);
    }
    for (int i = 0; i < BOX_POINTS - 2; i++) {
        in->fan[i * 3 + 1] = i + 1;
        in->fan[i * 3 + 2] = i + 2;
    }
}

bool bench_ui(bench *b) {
    limn_context *ctx = bench_context(b);
    input in = {.count = bench_size(b, BENCH_PANELS), .font = bench_bake_font(b, BENCH_WIDGET_TEXT_SIZE)};
    in.panels = bench_alloc(b, in.count, sizeof *in.panels);
    if (!ctx || !in.font || !in.panels) {
        return false;
    }
    bench_make_panels(in.panels, in.count);
    outline_box(&in);

    limn_color pixels[SHEET_WIDTH * BENCH_ICON_SIZE];
    bench_make_icons(pixels);
    in.icons = limn_create_texture(
        ctx, &(limn_texture_desc){.width = SHEET_WIDTH, .height = BENCH_ICON_SIZE, .pixels = pixels});
    in.sheet = SDL_CreateTexture(bench_renderer(b), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SHEET_WIDTH,
                                 BENCH_ICON_SIZE);
    const bench_tolerance tolerance = {.levels = 32, .share = 0.05, .cell = 8};
    return in.icons.id && in.sheet && SDL_UpdateTexture(in.sheet, NULL, pixels, SHEET_WIDTH * sizeof *pixels) &&
           bench_draw(b, &(bench_drawing){.user = &in, .limn = draw, .renderer = render, .tolerance = tolerance});
}
