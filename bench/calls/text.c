// Text. An item is one label of about twenty characters, one character of a long text, or one query.
#include "calls.h"

enum { LATIN, CYRILLIC, ARABIC, MOST_LABELS = 50000 };

static const char *const phrases[] = {
    [LATIN] = "Quiet office, floor ",
    [CYRILLIC] = "Тихий офис, этаж ",
    [ARABIC] = "مكتب هادئ، الطابق ",
};

// Without a font that has Arabic, its letters are reordered but not joined.
static void load_font(call_run *r) {
    if (r->variant == ARABIC && SDL_GetPathInfo(ARABIC_FONT, NULL)) {
        r->font = limn_load_font(r->ctx, &(limn_font_desc){.path = ARABIC_FONT});
    }
}

static limn_text_style style_of(const call_run *r) {
    return (limn_text_style){.font = r->font, .size = 9, .wrap_width = r->memory ? CALL_WIDTH : 0};
}

// Not by printf, which would take longer than the drawing.
static const char *label_of(const call_run *r, uint32_t number, char text[64]) {
    size_t length = SDL_strlcpy(text, phrases[r->variant], 64);
    do {
        text[length++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    text[length] = '\0';
    return text;
}

// The statements see `style`, and room for a label as `text`.
#define EACH_TEXT(name, ...)                                                                                           \
    static void name(call_run *r) {                                                                                    \
        limn_text_style style = style_of(r);                                                                           \
        char text[64];                                                                                                 \
        (void)text;                                                                                                    \
        FOR_ITEMS(r, __VA_ARGS__)                                                                                      \
    }

static uint32_t fresh(const call_run *r, uint32_t i) {
    return r->frame * r->count + i;
}

// clang-format off
EACH_TEXT(steady, limn_draw_text(r->ctx, label_of(r, i, text), it->x, it->y, &style))
EACH_TEXT(changing, limn_draw_text(r->ctx, label_of(r, fresh(r, i), text), it->x, it->y, &style))
EACH_TEXT(labels, limn_draw_labels(r->ctx, &(limn_label){label_of(r, i, text), it->x, it->y, &style}, 1))
EACH_TEXT(formatted, limn_draw_textf(r->ctx, it->x, it->y, &style, "%u at %.1f", i, it->size))
EACH_TEXT(wrapped,
          style.wrap_width = 40;
          style.underline = true;
          limn_draw_text(r->ctx, label_of(r, fresh(r, i), text), it->x, it->y, &style))
EACH_TEXT(growing,
          style.size = 6 + it->size + (float)(r->frame % 64) * 0.05F;
          limn_draw_text(r->ctx, phrases[LATIN], it->x, it->y, &style))
EACH_TEXT(turning,
          limn_save(r->ctx);
          limn_translate(r->ctx, it->x, it->y);
          limn_rotate(r->ctx, it->angle);
          limn_draw_text(r->ctx, label_of(r, i, text), 0, 0, &style);
          limn_restore(r->ctx))
EACH_TEXT(measured, call_require(r, limn_measure_text(r->ctx, label_of(r, fresh(r, i), text), &style).lines > 0))
EACH_TEXT(with_line,
          limn_draw_line(r->ctx, it->x, it->y, it->x + 9, it->y + 9, 1, it->color);
          limn_draw_text(r->ctx, label_of(r, i, text), it->x, it->y, &style))
EACH_TEXT(carets, limn_text_caret(r->ctx, r->memory, r->size, &style, it->color % r->size))
EACH_TEXT(clicks, limn_text_offset_at(r->ctx, r->memory, r->size, &style, it->x, it->y))
EACH_TEXT(steps, limn_step_caret(r->ctx, r->memory, r->size, &style, it->color % r->size, 1))
EACH_TEXT(selections,
          limn_rect rects[4];
          const size_t from = it->color % r->size;
          limn_text_selection(r->ctx, r->memory, r->size, &style, from, SDL_min(from + 99, r->size), rects, 4))
EACH_ITEM(fonts, limn_destroy_font(ctx, limn_load_font(ctx, &(limn_font_desc){.features = "tnum"})))
// clang-format on

// Paragraphs of fifty labels.
static void write_document(call_run *r, uint32_t characters) {
    load_font(r);
    const uint32_t count = characters / 20 + 1;
    char *document = call_allocate(r, count, 64), text[64];
    r->size = 0;
    for (uint32_t i = 0; document && i < count; i++) {
        r->size += SDL_strlcpy(document + r->size, label_of(r, i % 97, text), sizeof text);
        document[r->size++] = i % 50 == 49 ? '\n' : ' ';
    }
}

static void make_document(call_run *r) {
    write_document(r, r->count);
}

static void make_page(call_run *r) {
    write_document(r, 10000);
}

static void document(call_run *r) {
    const limn_text_style style = style_of(r);
    limn_draw_text_n(r->ctx, r->memory, r->size, 0, 0, &style);
}

static void edited_document(call_run *r) {
    char *text = r->memory;
    text[r->size - 1] = (char)('!' + r->frame % 90);
    document(r);
}

const call_case calls_text[] = {
    {"label", steady, NULL, LATIN, MOST_LABELS},
    {"label, Arabic", steady, load_font, ARABIC, 10000},
    {"new label", changing, NULL, LATIN, MOST_LABELS},
    {"new label, Cyrillic", changing, NULL, CYRILLIC, 10000},
    {"new label, Arabic", changing, load_font, ARABIC, 5000},
    {"new label, wrapped", wrapped, NULL, LATIN, 10000},
    {"draw_labels", labels, NULL, LATIN, MOST_LABELS},
    {"draw_textf", formatted, NULL, LATIN, MOST_LABELS},
    {"label of a new size", growing, NULL, LATIN, 10000},
    {"turned label", turning, NULL, LATIN, MOST_LABELS},
    {"line, label", with_line, NULL, LATIN, MOST_LABELS},
    {"measure a new label", measured, NULL, LATIN, MOST_LABELS},
    {"character", document, make_document, LATIN, 0},
    {"character, edited", edited_document, make_document, LATIN, 0},
    {"character, edited Arabic", edited_document, make_document, ARABIC, 100000},
    {"caret in 10,000", carets, make_page, LATIN, 1000},
    {"offset_at in 10,000", clicks, make_page, LATIN, 1000},
    {"step_caret in 10,000", steps, make_page, LATIN, 1000},
    {"selection in 10,000", selections, make_page, LATIN, 1000},
    {"load_font", fonts, NULL, LATIN, 100},
    {0},
};
