// Sizes, carets, clicks and selections.
#include "text/state.h"

static limn_text_metrics measure(limn_context *ctx, const char *call, const char *text, size_t length,
                                 const limn_text_style *style) {
    const limn_entry *entry = limn_get_layout(ctx, call, text, length, style, 0);
    return entry ? entry->metrics : (limn_text_metrics){0};
}

limn_text_metrics limn_measure_text(limn_context *ctx, const char *text, const limn_text_style *style) {
    return measure(ctx, __func__, text, LIMN_UNTIL_NUL, style);
}

limn_text_metrics limn_measure_text_n(limn_context *ctx, const char *text, size_t length,
                                      const limn_text_style *style) {
    return measure(ctx, __func__, text, length, style);
}

// The last cell that starts no later than `offset`, and on a line no later than `line`. The first cell always does.
static const limn_cell *last_cell(limn_entry *entry, size_t offset, uint32_t line) {
    const limn_cell *cells = limn_entry_cells(entry);
    uint32_t low = 0, high = entry->cell_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (cells[middle].offset <= offset && cells[middle].line <= line) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &cells[low];
}

static limn_rect cell_box(const limn_entry *entry, const limn_cell *cell) {
    const limn_text_metrics *m = &entry->metrics;
    return (limn_rect){cell->x, m->bounds.y + (float)cell->line * m->line_height, cell->width, m->line_height};
}

limn_rect limn_text_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                          size_t offset) {
    limn_entry *entry = limn_get_layout(ctx, __func__, text, length, style, LIMN_WANTS_CELLS);
    if (!entry) {
        return (limn_rect){0};
    }
    const limn_cell *cell = last_cell(entry, offset, UINT32_MAX);
    const limn_rect box = cell_box(entry, cell);
    return (limn_rect){box.x + (cell->reversed ? box.width : 0), box.y, 0, box.height};
}

// Negative inside. A far point is brought nearer, so that its distances do not all round to one number.
static double distance(const limn_cell *cell, double x) {
    x = SDL_clamp(x, -1e10, 1e10);
    return SDL_max(cell->x - x, x - cell->x - cell->width);
}

size_t limn_text_offset_at(limn_context *ctx, const char *text, size_t length, const limn_text_style *style, float x,
                           float y) {
    limn_entry *entry = limn_get_layout(ctx, __func__, text, length, style, LIMN_WANTS_CELLS);
    if (!entry) {
        return 0;
    }
    const float row = (y - entry->metrics.bounds.y) / entry->metrics.line_height;
    const uint32_t line = row > 0 ? (uint32_t)SDL_min(row, (float)LIMN_MAX_TEXT_LENGTH) : 0;
    const limn_cell *last = last_cell(entry, SIZE_MAX, line), *nearest = last;
    double least = distance(last, x);
    for (const limn_cell *cell = last; cell > limn_entry_cells(entry) && cell[-1].line == last->line;) {
        cell--;
        if (distance(cell, x) < least - 1.0 / 1024) {
            least = distance(cell, x);
            nearest = cell;
        }
    }
    const bool past_middle = (x > nearest->x + nearest->width / 2) != nearest->reversed;
    return nearest[past_middle && nearest < last].offset;
}

size_t limn_step_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style, size_t offset,
                       int32_t steps) {
    limn_entry *entry = limn_get_layout(ctx, __func__, text, length, style, LIMN_WANTS_CELLS);
    if (!entry) {
        return 0;
    }
    const limn_cell *cells = limn_entry_cells(entry);
    const int64_t index = (int64_t)(last_cell(entry, offset, UINT32_MAX) - cells) + steps;
    return cells[SDL_clamp(index, 0, (int64_t)entry->cell_count - 1)].offset;
}

// Widens `box` to take in `other`, if they touch.
static bool join(limn_rect *box, limn_rect other) {
    const float left = SDL_min(box->x, other.x), right = SDL_max(box->x + box->width, other.x + other.width);
    if (box->y != other.y || right - left > (box->width + other.width) * 1.0001F + 1.0F / 16) {
        return false;
    }
    *box = (limn_rect){left, box->y, right - left, box->height};
    return true;
}

size_t limn_text_selection(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                           size_t from, size_t to, limn_rect *rects, size_t capacity) {
    limn_entry *entry = limn_get_layout(ctx, __func__, text, length, style, LIMN_WANTS_CELLS);
    if (!entry) {
        return 0;
    }
    limn_text_state *state = limn_find_module(ctx, LIMN_MODULE_TEXT);
    limn_layout *scratch = &state->layout;
    size_t count = 0;
    const limn_cell *end = last_cell(entry, SDL_max(from, to), UINT32_MAX);
    for (const limn_cell *cell = last_cell(entry, SDL_min(from, to), UINT32_MAX); cell < end; cell++) {
        if (!LIMN_ARRAY_RESERVE(&scratch->rules, count + 1)) {
            return 0;
        }
        // A run in the other direction grows back towards the box before it, so joining may cascade.
        limn_rect *boxes = scratch->rules.items;
        boxes[count++] = cell_box(entry, cell);
        while (count > 1 && join(&boxes[count - 2], boxes[count - 1])) {
            count--;
        }
    }
    for (size_t i = 0; rects && i < SDL_min(count, capacity); i++) {
        rects[i] = scratch->rules.items[i];
    }
    return count;
}
