// From a layout to the canvas.
#include "text/state.h"

enum {
    LONG_TEXT = 256,   // quads, from which it pays to find the lines that are in sight
    MAX_RUN = 1 << 21, // that the canvas takes at once
};

// The first quad at or below `y`. Quads go line by line, and lie within a few ems of their line.
static uint32_t first_below(const limn_glyph_quad *quads, uint32_t count, float y) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (quads[middle].y < y) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static void draw_long_run(limn_context *ctx, const char *call, limn_glyph_run run, float size) {
    const limn_rect visible = limn_visible_rect(ctx);
    const float top = visible.y - run.y - 4 * size, bottom = visible.y - run.y + visible.height + 4 * size;
    const limn_glyph_quad *end = run.quads + first_below(run.quads, (uint32_t)run.count, bottom / run.texel_size);
    run.quads += first_below(run.quads, (uint32_t)run.count, top / run.texel_size);
    for (; run.quads < end; run.quads += run.count) {
        run.count = SDL_min((size_t)(end - run.quads), MAX_RUN);
        limn_draw_glyphs(ctx, call, &run);
    }
}

static void draw_run(limn_context *ctx, const char *call, const limn_glyph_run *run, float size) {
    if (run->count >= LONG_TEXT) {
        draw_long_run(ctx, call, *run, size);
    } else {
        limn_draw_glyphs(ctx, call, run);
    }
}

// Text that meets a full atlas is drawn in parts, with an eviction between them. `run` is left as the last part.
static bool place_and_draw(limn_text_state *state, limn_atlas *atlas, const char *call, limn_entry *entry,
                           float density, limn_glyph_quad *quads, limn_glyph_run *run) {
    limn_chain chain;
    const limn_glyph *glyphs = limn_entry_glyphs(entry);
    limn_placement placement = {&chain, entry->style.size, density, glyphs, glyphs + entry->glyph_count};
    if (!limn_find_chain(&state->fonts, entry->style.font, &chain)) {
        return limn_fail_frame(atlas->ctx);
    }
    run->quads = quads;
    run->colored = atlas->colored;
    while (limn_place_glyphs(atlas, &placement, quads, &run->count)) {
        run->atlas = atlas->texture;
        draw_run(atlas->ctx, call, run, entry->style.size);
        if (placement.next == placement.end) {
            return true;
        }
        if (!limn_empty_atlas(atlas)) {
            break;
        }
        atlas->evictions++;
    }
    return limn_fail_frame(atlas->ctx);
}

static void draw_glyphs(limn_text_state *state, const char *call, limn_entry *entry, float density,
                        limn_glyph_run *run) {
    limn_atlas *atlas = &state->atlas;
    const float drift = entry->density * run->texel_size; // a turning transform's scale wavers in its last digits
    if (LIMN_LIKELY(entry->epoch == atlas->epoch && drift > 0.999999F && drift < 1.000001F)) {
        run->atlas = atlas->texture;
        run->quads = limn_entry_quads(entry);
        run->count = entry->quad_count;
        draw_run(atlas->ctx, call, run, entry->style.size);
        return;
    }
    entry->epoch = atlas->epoch; // so that quads which an eviction cuts short are never reused
    entry->density = place_and_draw(state, atlas, call, entry, density, limn_entry_quads(entry), run) ? density : 0;
    entry->quad_count = (uint32_t)run->count;
}

// These are few, so they are placed each time.
static void draw_colored_glyphs(limn_text_state *state, const char *call, limn_entry *entry, float density,
                                limn_glyph_run *run) {
    if (LIMN_ARRAY_RESERVE(&state->color_quads, entry->glyph_count + 1)) {
        place_and_draw(state, &state->color_atlas, call, entry, density, state->color_quads.items, run);
    } else {
        limn_fail_frame(state->atlas.ctx);
    }
}

static float round_to(float value, float step) {
    return SDL_floorf(value / step + 0.5F) * step;
}

// On whole pixels, from the same origin as the glyphs, so that rules are as sharp as they are.
static void draw_rules(limn_context *ctx, limn_entry *entry, const limn_glyph_run *run, float scale) {
    const limn_transform2d t = limn_get_transform(ctx);
    const float pixel = 1 / scale;
    float x = run->x, y = run->y;
    if (t.x_axis.y == 0 && t.y_axis.x == 0 && t.x_axis.x == t.y_axis.y && t.x_axis.x > 0) {
        const float left = t.origin.x / t.x_axis.x, top = t.origin.y / t.y_axis.y;
        x = round_to(x + left, pixel) - left;
        y = round_to(y + top, pixel) - top;
    }
    const limn_rect *rules = limn_entry_rules(entry);
    for (uint32_t i = 0; i < entry->rule_count; i++) {
        const float thickness = round_to(rules[i].height, pixel);
        limn_draw_rect(ctx,
                       (limn_rect){x + round_to(rules[i].x, pixel), y + round_to(rules[i].y, pixel),
                                   round_to(rules[i].width, pixel), SDL_max(thickness, pixel)},
                       run->color);
    }
}

static void draw(limn_context *ctx, const char *call, const char *text, size_t length, float x, float y,
                 const limn_text_style *style) {
    const float scale = limn_canvas_pixel_scale(ctx, call);
    limn_entry *entry = scale > 0 ? limn_get_layout(ctx, call, text, length, style, 0) : NULL;
    if (!entry || entry->style.size * scale < 1.0F / 16) {
        return;
    }
    limn_text_state *state = limn_find_module(ctx, LIMN_MODULE_TEXT);
    const float density = limn_atlas_density(&state->atlas, entry->style.size, scale);
    limn_glyph_run run = {
        .color = style && style->color ? style->color : LIMN_WHITE, .x = x, .y = y, .texel_size = 1 / density};
    draw_glyphs(state, call, entry, density, &run);
    if (entry->colored) {
        draw_colored_glyphs(state, call, entry, density, &run);
    }
    if (entry->rule_count > 0) {
        draw_rules(ctx, entry, &run, scale);
    }
}

void limn_draw_text(limn_context *ctx, const char *text, float x, float y, const limn_text_style *style) {
    draw(ctx, __func__, text, LIMN_UNTIL_NUL, x, y, style);
}

void limn_draw_text_n(limn_context *ctx, const char *text, size_t length, float x, float y,
                      const limn_text_style *style) {
    draw(ctx, __func__, text, length, x, y, style);
}

void limn_draw_textf(limn_context *ctx, float x, float y, const limn_text_style *style, const char *format, ...) {
    char small[256], *text = small;
    va_list arguments;
    va_start(arguments, format);
    int length = format ? SDL_vsnprintf(small, sizeof small, format, arguments) : 0;
    va_end(arguments);
    if (length >= (int)sizeof small) {
        va_start(arguments, format);
        length = SDL_vasprintf(&text, format, arguments);
        va_end(arguments);
    }
    if (length < 0) {
        limn_fail_frame(ctx);
        return;
    }
    draw(ctx, __func__, text, (size_t)length, x, y, style);
    if (text != small) {
        SDL_free(text);
    }
}

void limn_draw_labels(limn_context *ctx, const limn_label *labels, size_t count) {
    if (count > 0 && !labels) {
        limn_report(ctx, __func__, "labels is NULL");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        draw(ctx, __func__, labels[i].text, LIMN_UNTIL_NUL, labels[i].x, labels[i].y, labels[i].style);
    }
}
