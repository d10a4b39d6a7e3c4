#include "renderer_text.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

enum { FIRST = ' ', COUNT = '~' - FIRST + 1, SIDE = 512, MAX_LENGTH = 32 };

struct bench_font {
    SDL_Texture *texture;
    stbtt_packedchar glyphs[COUNT];
    float kerning[COUNT][COUNT];
    int indices[MAX_LENGTH * 6];
};

static bool bake(bench_font *font, const uint8_t *file, float size, uint8_t *coverage) {
    stbtt_fontinfo info;
    stbtt_pack_context packer;
    if (!stbtt_InitFont(&info, file, 0) || !stbtt_PackBegin(&packer, coverage, SIDE, SIDE, 0, 1, NULL)) {
        return SDL_SetError("stb_truetype cannot read the built-in font");
    }
    stbtt_PackSetOversampling(&packer, 2, 1);
    stbtt_PackFontRange(&packer, file, 0, STBTT_POINT_SIZE(size), FIRST, COUNT, font->glyphs);
    stbtt_PackEnd(&packer);
    const float scale = stbtt_ScaleForMappingEmToPixels(&info, size);
    for (int left = 0; left < COUNT; left++) {
        for (int right = 0; right < COUNT; right++) {
            font->kerning[left][right] =
                scale * (float)stbtt_GetCodepointKernAdvance(&info, FIRST + left, FIRST + right);
        }
    }
    return true;
}

bench_font *bench_bake_font(bench *b, float size) {
    SDL_Renderer *renderer = bench_renderer(b);
    bench_font *font = bench_alloc(b, 1, sizeof *font);
    uint8_t *coverage = bench_alloc(b, SIDE, SIDE);
    limn_color *pixels = bench_alloc(b, SIDE, SIDE * sizeof *pixels);
    if (!renderer || !font || !coverage || !pixels || !bake(font, bench_font_file, size, coverage)) {
        return NULL;
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = LIMN_RGBA(255, 255, 255, coverage[i]);
    }
    for (int i = 0; i < MAX_LENGTH * 6; i++) {
        font->indices[i] = i / 6 * 4 + (const int[]){0, 1, 2, 2, 1, 3}[i % 6];
    }
    font->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    return font->texture && SDL_UpdateTexture(font->texture, NULL, pixels, SIDE * sizeof *pixels) ? font : NULL;
}

void bench_render_text(SDL_Renderer *renderer, const bench_font *font, const char *text, float x, float y,
                       limn_color color) {
    const SDL_FColor tint = bench_float_color(color);
    SDL_Vertex vertices[MAX_LENGTH * 4];
    int count = 0;
    for (; *text && count < MAX_LENGTH * 4; text++) {
        if (*text == ' ') {
            x += font->glyphs[0].xadvance;
        } else {
            stbtt_aligned_quad q;
            stbtt_GetPackedQuad(font->glyphs, SIDE, SIDE, *text - FIRST, &x, &y, &q, 0);
            vertices[count++] = (SDL_Vertex){{q.x0, q.y0}, tint, {q.s0, q.t0}};
            vertices[count++] = (SDL_Vertex){{q.x1, q.y0}, tint, {q.s1, q.t0}};
            vertices[count++] = (SDL_Vertex){{q.x0, q.y1}, tint, {q.s0, q.t1}};
            vertices[count++] = (SDL_Vertex){{q.x1, q.y1}, tint, {q.s1, q.t1}};
        }
        x += text[1] ? font->kerning[text[0] - FIRST][text[1] - FIRST] : 0;
    }
    SDL_RenderGeometry(renderer, font->texture, vertices, count, font->indices, count / 4 * 6);
}
