#include "text/layout.h"

#include <SDL3/SDL_mutex.h>
#include <linebreak.h>

enum { SOFT_HYPHEN = 0xad, AN_IDEOGRAPH = 0x4e00, SPACES_TO_A_TAB = 4 };

// Widths that were measured, and then given back as a wrap width, must fit in spite of rounding.
static const double slack = 1.0 / 256;

typedef struct typesetter {
    limn_layout *layout;
    limn_paragraph *p;
    const limn_layout_style *style;
    const limn_face *face;
    const char *text;
    float left, right; // of the lines so far
} typesetter;

typedef struct line {
    uint32_t start, end; // code points
    double width;        // without letter spacing after the last character
    double hanging;      // the width of spaces at its end that lie outside it
} line;

static bool is_tab(const typesetter *t, uint32_t index) {
    return t->text[t->p->chars[index].offset] == '\t';
}

static bool can_hang(const typesetter *t, uint32_t index) {
    return t->p->codes[index] == ' ' || t->p->codes[index] == 0x3000 || is_tab(t, index);
}

// A character's advance when it comes at `pen`, which decides a tab's: to the next stop that is half a space away.
static double advance_at(const typesetter *t, uint32_t index, double pen) {
    limn_char *c = &t->p->chars[index];
    if (!t->p->alphabetic && is_tab(t, index)) {
        hb_codepoint_t space = 0;
        hb_font_get_nominal_glyph(t->face->font, ' ', &space);
        const float ems = (float)hb_font_get_glyph_h_advance(t->face->font, space) * t->face->ems_per_unit;
        const double stop = SPACES_TO_A_TAB * SDL_max(ems, 0.1) * t->style->size;
        c->advance =
            (float)((SDL_floor(pen / stop + 0.5 / SPACES_TO_A_TAB) + 1) * stop - pen - t->style->letter_spacing);
    }
    return (double)c->advance + (c->starts_grapheme ? t->style->letter_spacing : 0);
}

// UAX #14. Soft hyphens are left out, since no hyphen would be drawn.
static void find_breaks(limn_paragraph *p) {
    static SDL_InitState tables;
    if (SDL_ShouldInit(&tables)) {
        init_linebreak();
        SDL_SetInitialized(&tables, true);
    }
    // libunibreak 1.1 aborts on these. A flag breaks as an ideograph does, and its halves stay together as a cluster.
    for (uint32_t i = 0; i < p->count; i++) {
        if (p->codes[i] == 0xffff || limn_is_regional_indicator(p->codes[i])) {
            p->codes[i] = AN_IDEOGRAPH;
        }
    }
    set_linebreaks_utf32(p->codes, p->count, NULL, p->breaks);
    for (uint32_t i = 0; i < p->count; i++) {
        if (p->codes[i] == SOFT_HYPHEN) {
            p->breaks[i] = LINEBREAK_NOBREAK;
        }
    }
}

static line whole_line(const typesetter *t) {
    double pen = 0;
    for (uint32_t i = 0; i < t->p->count; i++) {
        pen += advance_at(t, i, pen);
    }
    return (line){.end = t->p->count, .width = t->p->count ? pen - t->style->letter_spacing : 0};
}

// As much as fits: up to a place where a line may break, or else part of a word, and at least one cluster.
static line wrapped_line(const typesetter *t, uint32_t start) {
    const limn_paragraph *p = t->p;
    const double limit = t->style->wrap_width + slack, spacing = t->style->letter_spacing;
    line at_break = {0}, at_cluster = {0};
    double pen = 0, width = 0;
    for (uint32_t i = start; i < p->count; i++) {
        if (i > start && p->chars[i].starts_cluster) {
            at_cluster = (line){start, i, width, pen - spacing - width};
            at_break = p->breaks[i - 1] == LINEBREAK_ALLOWBREAK ? at_cluster : at_break;
        }
        pen += advance_at(t, i, pen);
        if (!can_hang(t, i)) {
            width = pen - spacing;
            if (width > limit && at_cluster.end) {
                return at_break.end ? at_break : at_cluster;
            }
        }
    }
    const double spaces = pen - spacing - width; // which count at a paragraph's end, if they fit
    return width + spaces > limit ? (line){start, p->count, width, spaces} : (line){start, p->count, width + spaces, 0};
}

static bool order_line(limn_paragraph *p, const line *l) {
    for (uint32_t i = l->start; i < l->end; i++) {
        p->order[i] = (FriBidiStrIndex)i;
    }
    return l->end == l->start ||
           fribidi_reorder_line(0, p->types + l->start, (FriBidiStrIndex)(l->end - l->start), 0, p->base,
                                p->levels + l->start, NULL, p->order + l->start) ||
           SDL_OutOfMemory();
}

static double left_edge(const typesetter *t, const line *l) {
    const bool from_right =
        t->style->align == LIMN_ALIGN_RIGHT || (t->style->align == LIMN_ALIGN_START && FRIBIDI_IS_RTL(t->p->base));
    return (t->style->wrap_width - l->width) * (from_right ? 1 : t->style->align == LIMN_ALIGN_CENTER ? 0.5 : 0);
}

static bool add_rule(const typesetter *t, uint8_t flag, limn_rule rule, limn_rect baseline) {
    if (!(t->style->flags & flag) || baseline.width <= 0) {
        return true;
    }
    limn_rect *added = LIMN_ARRAY_PUSH(&t->layout->rules);
    if (added) {
        const float size = t->style->size;
        *added = (limn_rect){baseline.x, baseline.y + rule.top * size, baseline.width, rule.thickness * size};
    }
    return added != NULL;
}

// Walks the line from left to right. Room for the paragraph's glyphs has been made.
static void add_glyphs(const typesetter *t, const line *l, double pen, float y) {
    const limn_paragraph *p = t->p;
    limn_glyph *out = t->layout->glyphs.items + t->layout->glyphs.count;
    for (uint32_t i = l->start; i < l->end; i++) {
        const limn_char *c = &p->chars[p->has_levels ? (uint32_t)p->order[i] : i];
        for (uint32_t g = 0; g < c->glyph_count; g++) {
            const limn_glyph glyph = p->glyphs.items[c->first_glyph + g];
            *out++ = (limn_glyph){glyph.x + (float)pen, glyph.y + y, glyph.id, glyph.face};
        }
        pen += (double)c->advance + (c->starts_grapheme ? t->style->letter_spacing : 0);
    }
    t->layout->glyphs.count = (size_t)(out - t->layout->glyphs.items);
}

// Fills a cell for each code point from left to right, and keeps those of graphemes.
static void add_cells(const typesetter *t, const line *l, double pen) {
    const limn_paragraph *p = t->p;
    const uint32_t number = t->layout->metrics.lines;
    const double left = pen, right = pen + l->width + l->hanging;
    limn_cell *cells = t->layout->cells.items + t->layout->cells.count, *kept = cells;
    for (uint32_t i = l->start; i < l->end; i++) {
        const uint32_t index = p->has_levels ? (uint32_t)p->order[i] : i;
        const limn_char *c = &p->chars[index];
        const double next = pen + c->advance + (c->starts_grapheme ? t->style->letter_spacing : 0);
        cells[index - l->start] = (limn_cell){c->offset, number, (float)pen, (float)(SDL_min(next, right) - pen),
                                              p->has_levels && p->levels[index] & 1};
        pen = next;
    }
    for (uint32_t i = l->start; i < l->end; i++) {
        if (p->chars[i].starts_grapheme) {
            *kept++ = cells[i - l->start];
        }
    }
    if (l->end == p->count) {
        *kept++ = (limn_cell){.offset = p->end, .line = number, .x = (float)(FRIBIDI_IS_RTL(p->base) ? left : right)};
    }
    t->layout->cells.count += (size_t)(kept - cells);
}

static bool add_line(typesetter *t, const line *l) {
    if (t->p->has_levels && !order_line(t->p, l)) {
        return false;
    }
    limn_text_metrics *metrics = &t->layout->metrics;
    const double left = left_edge(t, l), pen = left - (FRIBIDI_IS_RTL(t->p->base) ? l->hanging : 0);
    const limn_rect baseline = {(float)left, (float)metrics->lines * metrics->line_height, (float)l->width, 0};
    if (t->style->flags & LIMN_WANTS_CELLS) {
        add_cells(t, l, pen);
    } else {
        add_glyphs(t, l, pen, baseline.y);
    }
    t->left = metrics->lines ? SDL_min(t->left, baseline.x) : baseline.x;
    t->right = metrics->lines ? SDL_max(t->right, baseline.x + baseline.width) : baseline.x + baseline.width;
    metrics->lines++;
    return add_rule(t, LIMN_UNDERLINED, t->face->underline, baseline) &&
           add_rule(t, LIMN_STRUCK, t->face->strikethrough, baseline);
}

static bool add_paragraph(typesetter *t) {
    limn_layout *layout = t->layout;
    if (t->style->flags & LIMN_WANTS_CELLS
            ? !LIMN_ARRAY_RESERVE(&layout->cells, layout->cells.count + t->p->count + 1)
            : !LIMN_ARRAY_RESERVE(&layout->glyphs, layout->glyphs.count + t->p->glyphs.count + 1)) {
        return false;
    }
    line l = whole_line(t);
    if (t->style->wrap_width == 0 || l.width <= t->style->wrap_width) {
        return add_line(t, &l);
    }
    find_breaks(t->p);
    for (uint32_t start = 0; start < t->p->count; start = l.end) {
        l = wrapped_line(t, start);
        if (!add_line(t, &l)) {
            return false;
        }
    }
    return true;
}

// So far the first baseline is at zero. As in CSS, a line's spare height is shared above and below it.
static void align_vertically(const typesetter *t) {
    limn_layout *layout = t->layout;
    limn_text_metrics *m = &layout->metrics;
    const float height = (float)m->lines * m->line_height, above = (m->line_height + m->ascent - m->descent) / 2;
    const float tops[] = {[LIMN_VALIGN_TOP] = 0,
                          [LIMN_VALIGN_MIDDLE] = -height / 2,
                          [LIMN_VALIGN_BOTTOM] = -height,
                          [LIMN_VALIGN_BASELINE] = -above};
    m->bounds = (limn_rect){t->left, tops[t->style->valign], t->right - t->left, height};
    m->baseline = m->bounds.y + above;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        layout->glyphs.items[i].y += m->baseline;
    }
    for (size_t i = 0; i < layout->rules.count; i++) {
        layout->rules.items[i].y += m->baseline;
    }
}

bool limn_lay_out(limn_layout *layout, const limn_chain *chain, const limn_layout_style *style, const char *text,
                  uint32_t length) {
    const limn_face *face = chain->faces[0];
    limn_paragraph *p = &layout->paragraph;
    typesetter t = {.layout = layout, .p = p, .style = style, .face = face, .text = text};
    layout->glyphs.count = layout->rules.count = layout->cells.count = 0;
    layout->metrics = (limn_text_metrics){.line_height = (face->ascent + face->descent + face->line_gap) * style->size *
                                                         style->line_spacing,
                                          .ascent = face->ascent * style->size,
                                          .descent = face->descent * style->size};
    p->next = 0;
    p->colored = false;
    do {
        if (!limn_read_paragraph(p, text, p->next, length) ||
            !limn_shape_paragraph(p, chain, style->size, (limn_direction)style->direction,
                                  style->letter_spacing == 0) ||
            !add_paragraph(&t)) {
            return false;
        }
    } while (p->next > p->end);
    align_vertically(&t);
    return true;
}

void limn_free_layout(limn_layout *layout) {
    LIMN_ARRAY_FREE(&layout->glyphs);
    LIMN_ARRAY_FREE(&layout->rules);
    LIMN_ARRAY_FREE(&layout->cells);
    limn_free_paragraph(&layout->paragraph);
}
