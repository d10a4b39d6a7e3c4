// The text calls of a build without text: each says so.
#include "gpu/module.h"

#include <limn/text.h>

// NOLINTBEGIN(misc-unused-parameters)

static bool refuse(limn_context *ctx, const char *call) {
    return limn_report(ctx, call, "text is switched off in this build of Limn (LIMN_TEXT)");
}

limn_font limn_load_font(limn_context *ctx, const limn_font_desc *desc) {
    return (limn_font){refuse(ctx, __func__)};
}

void limn_destroy_font(limn_context *ctx, limn_font font) {
}

bool limn_set_font_fallbacks(limn_context *ctx, limn_font font, const limn_font *fallbacks, size_t count) {
    return refuse(ctx, __func__);
}

void limn_draw_text(limn_context *ctx, const char *text, float x, float y, const limn_text_style *style) {
    refuse(ctx, __func__);
}

void limn_draw_text_n(limn_context *ctx, const char *text, size_t length, float x, float y,
                      const limn_text_style *style) {
    refuse(ctx, __func__);
}

void limn_draw_textf(limn_context *ctx, float x, float y, const limn_text_style *style, const char *format, ...) {
    refuse(ctx, __func__);
}

void limn_draw_labels(limn_context *ctx, const limn_label *labels, size_t count) {
    refuse(ctx, __func__);
}

limn_text_metrics limn_measure_text(limn_context *ctx, const char *text, const limn_text_style *style) {
    return (limn_text_metrics){.lines = refuse(ctx, __func__)};
}

limn_text_metrics limn_measure_text_n(limn_context *ctx, const char *text, size_t length,
                                      const limn_text_style *style) {
    return (limn_text_metrics){.lines = refuse(ctx, __func__)};
}

limn_rect limn_text_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                          size_t offset) {
    refuse(ctx, __func__);
    return (limn_rect){0};
}

size_t limn_text_offset_at(limn_context *ctx, const char *text, size_t length, const limn_text_style *style, float x,
                           float y) {
    return refuse(ctx, __func__);
}

size_t limn_step_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style, size_t offset,
                       int32_t steps) {
    return refuse(ctx, __func__);
}

size_t limn_text_selection(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                           size_t from, size_t to, limn_rect *rects, size_t capacity) {
    return refuse(ctx, __func__);
}

bool limn_set_atlas_limit(limn_context *ctx, uint32_t side) {
    return refuse(ctx, __func__);
}

limn_text_stats limn_get_text_stats(const limn_context *ctx) {
    return (limn_text_stats){0};
}

// NOLINTEND(misc-unused-parameters)
