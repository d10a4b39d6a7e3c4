// The floors of text and ui, which place ASCII from a table at whole pixels, with no kerning or shaping.
#include "floors.h"

#include "floor_shaders.h"
#include "renderer_text/renderer_text.h"
#include "text_input.h"

#include <stb_truetype.h>

enum { FIRST = ' ', GLYPHS = '~' - FIRST + 1, SIDE = 512, ICON_ROW = SIDE - BENCH_ICON_SIZE, BOX = -1 };

typedef struct record {
    int16_t x, y, source_x, source_y;
    uint32_t size_and_clip;
    limn_color color;
} record;

typedef struct input {
    uint32_t count;
    bench_label *labels;
    bench_panel *panels;
    stbtt_packedchar glyphs[BENCH_TEXT_SIZES][GLYPHS];
} input;

static limn_color *bake_atlas(bench *b, input *in, const float *sizes, size_t size_count) {
    uint8_t *coverage = bench_alloc(b, SIDE, SIDE);
    limn_color *texels = bench_alloc(b, SIDE, SIDE * sizeof *texels);
    stbtt_pack_context packer;
    if (!coverage || !texels || !stbtt_PackBegin(&packer, coverage, SIDE, ICON_ROW, 0, 1, NULL)) {
        return NULL;
    }
    for (size_t i = 0; i < size_count; i++) {
        stbtt_PackFontRange(&packer, bench_font_file, 0, STBTT_POINT_SIZE(sizes[i]), FIRST, GLYPHS, in->glyphs[i]);
    }
    stbtt_PackEnd(&packer);
    for (int i = 0; i < SIDE * SIDE; i++) {
        texels[i] = LIMN_RGBA(255, 255, 255, coverage[i]);
    }
    return texels;
}

// `clip` may be NULL. Nothing here crosses its left side.
static inline record make_record(limn_irect at, int source_x, int source_y, limn_color color, const limn_irect *clip) {
    uint32_t packed = (uint32_t)(at.width | at.height << 8);
    if (clip) {
        const int top = clip->y - at.y, right = at.x + at.width - clip->x - clip->width;
        const int bottom = at.y + at.height - clip->y - clip->height;
        packed |= (uint32_t)SDL_clamp(top, 0, 31) << 16 | (uint32_t)SDL_clamp(right, 0, 63) << 21 |
                  (uint32_t)SDL_clamp(bottom, 0, 31) << 27;
    }
    return (record){(int16_t)at.x, (int16_t)at.y, (int16_t)source_x, (int16_t)source_y, packed, color};
}

static inline record *write_text(record *out, const stbtt_packedchar *glyphs, const char *text, limn_vec2 pen,
                                 limn_color color, const limn_irect *clip) {
    for (; *text; text++) {
        const stbtt_packedchar *g = &glyphs[*text - FIRST];
        const limn_irect at = {(int)(pen.x + g->xoff + 0.5f), (int)(pen.y + g->yoff), g->x1 - g->x0, g->y1 - g->y0};
        *out = make_record(at, g->x0, g->y0, color, clip);
        out += *text != ' ';
        pen.x += g->xadvance;
    }
    return out;
}

static bool time_records(bench *b, input *in, bench_fill fill, uint32_t count, const limn_color *texels) {
    return bench_time_floor(b, &(bench_floor){&bench_shader_widgets_vert, &bench_shader_widget_frag, fill, in,
                                              count * sizeof(record), count, .blend = true, .texels = texels,
                                              .texture_size = SIDE, .layers = 1,
                                              .tolerance = {.levels = 40, .share = 0.05, .cell = 16}});
}

static uint32_t fill_labels(void *records, void *user, uint32_t frame) {
    const input *in = user;
    record *out = records;
    bench_change_labels(in->labels, in->count, frame);
    for (const bench_label *l = in->labels, *end = l + in->count; l < end; l++) {
        out = write_text(out, in->glyphs[l->size], l->text, (limn_vec2){l->x, l->y}, l->color, NULL);
    }
    return (uint32_t)(out - (record *)records);
}

bool bench_floor_text(bench *b) {
    input in = {.count = bench_size(b, BENCH_LABELS)};
    const limn_color *texels = bake_atlas(b, &in, bench_text_sizes, BENCH_TEXT_SIZES);
    in.labels = bench_alloc(b, in.count, sizeof *in.labels);
    if (!texels || !in.labels) {
        return false;
    }
    bench_make_labels(in.labels, in.count);
    return time_records(b, &in, fill_labels, in.count * BENCH_LABEL_LENGTH, texels);
}

static uint32_t fill_panels(void *records, void *user, uint32_t frame) {
    const input *in = user;
    record *out = records;
    for (const bench_panel *panel = in->panels, *end = panel + in->count; panel < end; panel++) {
        const limn_irect clip = panel->scissor;
        for (uint32_t i = 0; i < BENCH_PANEL_WIDGETS; i++) {
            const bench_widget *widget = &panel->widgets[i];
            const limn_rect place = bench_widget_box(panel, i, frame);
            const limn_irect box = {(int)place.x, (int)place.y, BENCH_WIDGET_WIDTH, BENCH_WIDGET_HEIGHT};
            const limn_irect icon = {box.x + BENCH_ICON_X, box.y + BENCH_ICON_Y, BENCH_ICON_SIZE, BENCH_ICON_SIZE};
            const limn_vec2 pen = {place.x + BENCH_WIDGET_TEXT_X, place.y + BENCH_WIDGET_BASELINE};
            *out++ = make_record(box, BOX, BOX, widget->color, &clip);
            *out++ = make_record(icon, widget->icon * BENCH_ICON_SIZE, ICON_ROW, LIMN_WHITE, &clip);
            out = write_text(out, in->glyphs[0], widget->text, pen, LIMN_WHITE, &clip);
        }
    }
    return (uint32_t)(out - (record *)records);
}

bool bench_floor_ui(bench *b) {
    input in = {.count = bench_size(b, BENCH_PANELS)};
    limn_color *texels = bake_atlas(b, &in, (const float[]){BENCH_WIDGET_TEXT_SIZE}, 1);
    in.panels = bench_alloc(b, in.count, sizeof *in.panels);
    if (!texels || !in.panels) {
        return false;
    }
    enum { SHEET_WIDTH = BENCH_ICONS * BENCH_ICON_SIZE };
    limn_color icons[SHEET_WIDTH * BENCH_ICON_SIZE];
    bench_make_icons(icons);
    for (size_t y = 0; y < BENCH_ICON_SIZE; y++) {
        SDL_memcpy(texels + (ICON_ROW + y) * SIDE, icons + y * SHEET_WIDTH, SHEET_WIDTH * sizeof *icons);
    }
    bench_make_panels(in.panels, in.count);
    return time_records(b, &in, fill_panels, in.count * BENCH_PANEL_WIDGETS * (2 + BENCH_LABEL_LENGTH), texels);
}
