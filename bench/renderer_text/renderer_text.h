// The baseline's text: the built-in font's ASCII, baked by stb_truetype and drawn by SDL_Renderer, a label to a call.
#ifndef LIMN_BENCH_RENDERER_TEXT_H
#define LIMN_BENCH_RENDERER_TEXT_H

#include "bench.h"

extern const unsigned char bench_font_file[];

typedef struct bench_font bench_font;

// It belongs to the run. NULL on failure.
bench_font *bench_bake_font(bench *b, float size);

// Up to 32 printable characters, kerned, with the baseline at y.
void bench_render_text(SDL_Renderer *renderer, const bench_font *font, const char *text, float x, float y,
                       limn_color color);

#endif
