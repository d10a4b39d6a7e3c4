// The text workload: many short labels, of which a tenth change each frame.
#include "renderer_text/renderer_text.h"
#include "text_input.h"
#include "workloads.h"

#include <limn/text.h>

typedef struct input {
    uint32_t count;
    bench_label *labels, *baseline_labels; // each side changes its own
    bench_font *fonts[BENCH_TEXT_SIZES];
} input;

static void draw(limn_context *ctx, void *user, uint32_t frame) {
    const input *in = user;
    bench_change_labels(in->labels, in->count, frame);
    for (const bench_label *label = in->labels; label < in->labels + in->count; label++) {
        const limn_text_style style = {
            .size = bench_text_sizes[label->size], .color = label->color, .valign = LIMN_VALIGN_BASELINE};
        limn_draw_text(ctx, label->text, label->x, label->y, &style);
    }
}

static void render(SDL_Renderer *renderer, void *user, uint32_t frame) {
    const input *in = user;
    bench_change_labels(in->baseline_labels, in->count, frame);
    for (const bench_label *label = in->baseline_labels; label < in->baseline_labels + in->count; label++) {
        bench_render_text(renderer, in->fonts[label->size], label->text, label->x, label->y, label->color);
    }
}

bool bench_text(bench *b) {
    input in = {.count = bench_size(b, BENCH_LABELS)};
    in.labels = bench_alloc(b, in.count, sizeof *in.labels);
    in.baseline_labels = bench_alloc(b, in.count, sizeof *in.labels);
    if (!in.labels || !in.baseline_labels) {
        return false;
    }
    bench_make_labels(in.labels, in.count);
    bench_make_labels(in.baseline_labels, in.count);
    for (int i = 0; i < BENCH_TEXT_SIZES; i++) {
        in.fonts[i] = bench_bake_font(b, bench_text_sizes[i]);
        if (!in.fonts[i]) {
            return false;
        }
    }
    // The baseline has no hinting and no ligatures, so the two agree only over a few pixels.
    const bench_tolerance tolerance = {.levels = 32, .share = 0.05, .cell = 8};
    return bench_draw(b, &(bench_drawing){.user = &in, .limn = draw, .renderer = render, .tolerance = tolerance});
}
