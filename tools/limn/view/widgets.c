#include "view/widgets.h"

#include <SDL3/SDL.h>

bool add_hot_spot(viewer *self, hot_spot spot) {
    SDL_assert(self->hot_spot_count < MAX_HOT_SPOTS);
    hot_spot *added = &self->hot_spots[self->hot_spot_count++];
    *added = spot;
    return self->pointer.drag == DRAG_NONE && viewer_hot_spot(self) == added;
}

void draw_panel(viewer *self, limn_rect rect) {
    add_hot_spot(self, (hot_spot){rect, .control = CONTROL_PANEL});
    limn_draw_rounded_rect(self->ctx, rect, 8, PANEL);
}

void draw_fitted_text(limn_context *ctx, const char *text, float x, float y, float room, limn_text_style style) {
    static const char ellipsis[] = "\xE2\x80\xA6";
    style.size = style.size > 0 ? style.size : TEXT_SIZE;
    style.valign = LIMN_VALIGN_MIDDLE;
    char line[256 + sizeof ellipsis];
    SDL_utf8strlcpy(line, text, 256);
    const size_t length = SDL_strlen(line);
    for (size_t i = 0; i < length; i++) {
        line[i] = (uint8_t)line[i] < ' ' ? ' ' : line[i];
    }
    if (limn_measure_text(ctx, line, &style).bounds.width > room) {
        const size_t end =
            limn_text_offset_at(ctx, line, length, &(limn_text_style){.size = style.size}, room - 1.1f * style.size, 0);
        SDL_memcpy(line + end, ellipsis, sizeof ellipsis);
    }
    limn_draw_text(ctx, line, x, y, &style);
}

void add_fact(facts *table, const char *name, const char *format, ...) {
    SDL_assert(table->count < MAX_FACTS);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(table->rows[table->count].value, sizeof table->rows->value, format, arguments);
    va_end(arguments);
    table->rows[table->count++].name = name;
}

float draw_facts(viewer *self, const char *title, const facts *table, float x, float y) {
    const float width = 256, row = 21, inside = width - 2 * PADDING;
    const float height = row * (float)(table->count + 1) + 2 * PADDING;
    draw_panel(self, (limn_rect){x, y, width, height});
    float middle = y + PADDING + row / 2 - 2;
    draw_fitted_text(self->ctx, title, x + PADDING, middle, inside, (limn_text_style){.color = ACCENT});
    middle += 4;
    for (uint32_t i = 0; i < table->count; i++) {
        middle += row;
        draw_fitted_text(self->ctx, table->rows[i].name, x + PADDING, middle, inside,
                         (limn_text_style){.size = 13, .color = FAINT_INK});
        draw_fitted_text(self->ctx, table->rows[i].value, x + width - PADDING, middle, inside - 72,
                         (limn_text_style){.size = 13, .color = INK, .align = LIMN_ALIGN_RIGHT});
    }
    return y + height + MARGIN / 2;
}
