// The module's life in a context, its fonts, and the way from a string and a style to a layout.
#include "text/state.h"

#include <string.h>

enum { DEFAULT_SIZE = 20 };

static void destroy(void *state) {
    limn_text_state *text = state;
    limn_clear_cache(&text->cache);
    limn_free_layout(&text->layout);
    limn_free_atlas(&text->atlas);
    limn_free_atlas(&text->color_atlas);
    LIMN_ARRAY_FREE(&text->color_quads);
    limn_free_fonts(&text->fonts);
}

static void frame_ended(void *state) {
    limn_text_state *text = state;
    limn_age_cache(&text->cache);
    limn_destroy_retired_atlases(&text->atlas);
    limn_destroy_retired_atlases(&text->color_atlas);
}

static void trim(void *state) {
    limn_text_state *text = state;
    limn_clear_cache(&text->cache);
    limn_free_layout(&text->layout);
    LIMN_ARRAY_FREE(&text->color_quads);
    limn_reset_atlas(&text->atlas, text->atlas.limit);
    limn_reset_atlas(&text->color_atlas, text->color_atlas.limit);
    frame_ended(text);
}

limn_text_state *limn_get_text_state(limn_context *ctx) {
    static const limn_module_hooks hooks = {.destroy = destroy, .frame_ended = frame_ended, .trim = trim};
    limn_text_state *state = limn_find_module(ctx, LIMN_MODULE_TEXT);
    if (!state && (state = limn_add_module(ctx, LIMN_MODULE_TEXT, sizeof *state, &hooks)) != NULL) {
        state->atlas = (limn_atlas){.ctx = ctx, .limit = LIMN_MAX_ATLAS_SIDE};
        state->color_atlas = (limn_atlas){.ctx = ctx, .colored = true, .limit = LIMN_MAX_ATLAS_SIDE / 2};
    }
    return state;
}

static bool check_font(limn_context *ctx, const char *call, const limn_text_state *state, limn_font font) {
    return font.id == 0 || limn_pool_find(&state->fonts.loaded, font.id) ||
           limn_report(ctx, call, "the font was destroyed, or is not of this context");
}

limn_font limn_load_font(limn_context *ctx, const limn_font_desc *desc) {
    if (!desc || (desc->path && desc->bytes)) {
        limn_report(ctx, __func__, "%s", desc ? "limn_font_desc has both a path and bytes" : "desc is NULL");
        return (limn_font){0};
    }
    limn_text_state *state = limn_get_text_state(ctx);
    return state ? limn_add_font(&state->fonts, desc) : (limn_font){0};
}

// Its glyphs stay in the atlas, under an id that no font will have again.
void limn_destroy_font(limn_context *ctx, limn_font font) {
    limn_text_state *state = font.id ? limn_get_text_state(ctx) : NULL;
    if (state && check_font(ctx, __func__, state, font)) {
        limn_remove_font(&state->fonts, font);
        limn_clear_cache(&state->cache);
    }
}

bool limn_set_font_fallbacks(limn_context *ctx, limn_font font, const limn_font *fallbacks, size_t count) {
    if (count > LIMN_MAX_FALLBACKS) {
        return limn_report(ctx, __func__, "count is %zu, over the limit of %d", count, LIMN_MAX_FALLBACKS);
    }
    if (count > 0 && !fallbacks) {
        return limn_report(ctx, __func__, "fallbacks is NULL");
    }
    limn_text_state *state = limn_get_text_state(ctx);
    bool valid = state && check_font(ctx, __func__, state, font);
    for (size_t i = 0; valid && i < count; i++) {
        valid = check_font(ctx, __func__, state, fallbacks[i]);
    }
    limn_face *face = valid ? limn_find_face(&state->fonts, font) : NULL;
    if (!face) {
        return false;
    }
    for (face->fallback_count = 0; face->fallback_count < count; face->fallback_count++) {
        face->fallbacks[face->fallback_count] = fallbacks[face->fallback_count];
    }
    limn_clear_cache(&state->cache);
    return true;
}

bool limn_set_atlas_limit(limn_context *ctx, uint32_t side) {
    if (side < LIMN_MIN_ATLAS_SIDE || side > LIMN_MAX_ATLAS_SIDE) {
        return limn_report(ctx, __func__, "side is %" SDL_PRIu32 ", not from %d to %d", side, LIMN_MIN_ATLAS_SIDE,
                           LIMN_MAX_ATLAS_SIDE);
    }
    limn_text_state *state = limn_get_text_state(ctx);
    return state && (side == state->atlas.limit ||
                     (limn_reset_atlas(&state->color_atlas, side / 2) && limn_reset_atlas(&state->atlas, side)));
}

limn_text_stats limn_get_text_stats(const limn_context *ctx) {
    const limn_text_state *state = limn_find_module(ctx, LIMN_MODULE_TEXT);
    if (!state) {
        return (limn_text_stats){0};
    }
    return (limn_text_stats){.atlas_width = state->atlas.height ? state->atlas.limit : 0,
                             .atlas_height = state->atlas.height,
                             .glyphs = state->atlas.glyph_count + state->color_atlas.glyph_count,
                             .cache_bytes = limn_cache_size(&state->cache),
                             .layouts = state->layouts,
                             .rasterized = state->atlas.rasterized + state->color_atlas.rasterized,
                             .evictions = state->atlas.evictions + state->color_atlas.evictions};
}

static bool check_number(limn_context *ctx, const char *call, const char *field, float value, float least, float most) {
    return (value >= least && value <= most) || limn_report(ctx, call, "limn_text_style.%s is %g, not from %g to %g",
                                                            field, (double)value, (double)least, (double)most);
}

static bool check_style(limn_context *ctx, const char *call, const limn_layout_style *style) {
    const char *unknown = style->align > LIMN_ALIGN_START         ? "align"
                          : style->valign > LIMN_VALIGN_BASELINE  ? "valign"
                          : style->direction > LIMN_RIGHT_TO_LEFT ? "direction"
                                                                  : NULL;
    return (!unknown || limn_report(ctx, call, "limn_text_style.%s is not one of its enum's values", unknown)) &&
           check_number(ctx, call, "size", style->size, 0, 1e6F) &&
           check_number(ctx, call, "wrap_width", style->wrap_width, 0, 1e9F) &&
           check_number(ctx, call, "line_spacing", style->line_spacing, 0, 1e3F) &&
           check_number(ctx, call, "letter_spacing", style->letter_spacing, -1e6F, 1e6F);
}

// Only what is in the cache has been checked, so the checks cost a cached label nothing.
static limn_entry *add_layout(limn_context *ctx, const char *call, limn_text_state *state, const limn_cache_key *key) {
    if (state && !(check_style(ctx, call, &key->style) && check_font(ctx, call, state, key->style.font))) {
        return NULL;
    }
    limn_chain chain;
    limn_entry *entry = NULL;
    if (state && limn_find_chain(&state->fonts, key->style.font, &chain) &&
        limn_lay_out(&state->layout, &chain, &key->style, key->text, key->length)) {
        state->layouts++;
        entry = limn_add_entry(&state->cache, key, &state->layout);
    }
    if (!entry && limn_canvas_is_open(ctx)) {
        limn_fail_frame(ctx);
    }
    return entry;
}

static uint8_t narrow(uint32_t choice) {
    return (uint8_t)SDL_min(choice, UINT8_MAX);
}

limn_entry *limn_get_layout(limn_context *ctx, const char *call, const char *text, size_t length,
                            const limn_text_style *style, uint8_t flags) {
    static const limn_text_style plain = {0};
    style = style ? style : &plain;
    length = !text ? 0 : length == LIMN_UNTIL_NUL ? strlen(text) : length;
    if (length > LIMN_MAX_TEXT_LENGTH) {
        limn_report(ctx, call, "the text has %zu bytes, over the limit of %d", length, LIMN_MAX_TEXT_LENGTH);
        return NULL;
    }
    flags |= (uint8_t)((style->underline ? LIMN_UNDERLINED : 0) | (style->strikethrough ? LIMN_STRUCK : 0));
    limn_cache_key key = {.style = {.font = style->font,
                                    .size = style->size == 0 ? DEFAULT_SIZE : style->size,
                                    .wrap_width = style->wrap_width > 1e9F ? 0 : style->wrap_width,
                                    .line_spacing = style->line_spacing == 0 ? 1 : style->line_spacing,
                                    .letter_spacing = style->letter_spacing,
                                    .align = narrow(style->align),
                                    .valign = narrow(style->valign),
                                    .direction = narrow(style->direction),
                                    .flags = flags},
                          .text = text ? text : "",
                          .length = (uint32_t)length};
    limn_text_state *state = limn_get_text_state(ctx);
    limn_entry *entry = state ? limn_find_entry(&state->cache, &key) : NULL;
    return LIMN_LIKELY(entry) ? entry : add_layout(ctx, call, state, &key);
}
