// Text: UTF-8 in TrueType and OpenType fonts, shaped, wrapped and aligned.
//
//     limn_draw_text(ctx, "Hello", 20, 20, NULL);
//     limn_draw_textf(ctx, 320, 20, &(limn_text_style){.size = 32, .align = LIMN_ALIGN_CENTER}, "Score %d", score);
//
// Text is part of the canvas: its transform, camera, clip and blend mode apply, and it shares batches with shapes and
// sprites. Positions and sizes are in logical pixels. A layout is the same at every scale, while its glyphs are drawn
// at the size that they have on the target. Layouts and glyphs are cached, so draw the same strings every frame and
// keep nothing.
//
// Any bytes are valid text: NULL is empty, malformed UTF-8 shows as U+FFFD, and control characters take no room. A
// style may be NULL. Only drawing needs a pass. Calls belong to the context's thread.
#ifndef LIMN_TEXT_H
#define LIMN_TEXT_H

#include <limn/gpu.h>

LIMN_BEGIN_DECLS

enum {
    LIMN_MAX_TEXT_LENGTH = 16 << 20, // bytes in one string
    LIMN_MAX_FALLBACKS = 14,
};

// As a length: the text ends at its NUL.
#define LIMN_UNTIL_NUL SIZE_MAX

// ## Fonts

// One font serves every size. Zero is the built-in font.
typedef struct limn_font {
    uint32_t id;
} limn_font;

typedef struct limn_font_desc {
    const char *path;  // a .ttf, .otf or .ttc file, or else
    const void *bytes; // a file's contents, which are copied
    size_t size;
    uint32_t index;         // of the font in a collection
    const char *features;   // OpenType features to switch on or off, such as "tnum, -liga"
    const char *variations; // the axes of a variable font, such as "wght=650, wdth=90"
} limn_font_desc;

// With neither path nor bytes it loads the built-in font again, to give it features. Zero on failure.
LIMN_API limn_font limn_load_font(limn_context *ctx, const limn_font_desc *desc);
LIMN_API void limn_destroy_font(limn_context *ctx, limn_font font);

// Where `font`, which may be zero, looks for the characters it lacks: in these, in order, and last in the built-in
// font. Their own fallbacks are not followed, and one that is destroyed is skipped.
LIMN_API bool limn_set_font_fallbacks(limn_context *ctx, limn_font font, const limn_font *fallbacks, size_t count);

// ## Drawing

// Where each line lies: beside x, or, with a wrap width, between x and x + wrap_width.
typedef enum limn_align {
    LIMN_ALIGN_LEFT,
    LIMN_ALIGN_CENTER,
    LIMN_ALIGN_RIGHT,
    LIMN_ALIGN_START, // left, or right for a right-to-left paragraph
} limn_align;

// What part of the text lies at y.
typedef enum limn_valign {
    LIMN_VALIGN_TOP,
    LIMN_VALIGN_MIDDLE,
    LIMN_VALIGN_BOTTOM,
    LIMN_VALIGN_BASELINE, // of the first line
} limn_valign;

// A paragraph's own direction. Runs inside it always go the way that their letters do.
typedef enum limn_direction {
    LIMN_DIRECTION_AUTO, // that of its first letter
    LIMN_LEFT_TO_RIGHT,
    LIMN_RIGHT_TO_LEFT,
} limn_direction;

typedef struct limn_text_style {
    limn_font font;
    float size;       // of the em, as in CSS; 20
    limn_color color; // white, if all four bytes are zero
    limn_align align;
    limn_valign valign;
    limn_direction direction;
    float wrap_width;     // lines break to fit it; by default only at line ends in the text
    float line_spacing;   // times the font's line height; 1
    float letter_spacing; // added between characters, which also turns off optional ligatures
    bool underline, strikethrough;
} limn_text_style;

LIMN_API void limn_draw_text(limn_context *ctx, const char *text, float x, float y, const limn_text_style *style);
// `length` is in bytes, here and below.
LIMN_API void limn_draw_text_n(limn_context *ctx, const char *text, size_t length, float x, float y,
                               const limn_text_style *style);
LIMN_API void limn_draw_textf(limn_context *ctx, float x, float y, const limn_text_style *style,
                              SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(5);

typedef struct limn_label {
    const char *text;
    float x, y;
    const limn_text_style *style;
} limn_label;

LIMN_API void limn_draw_labels(limn_context *ctx, const limn_label *labels, size_t count);

// ## Measuring and editing
//
// Positions are relative to the x and y that the text is drawn at, and offsets are in bytes. After a failure the result
// is all zero.

typedef struct limn_text_metrics {
    limn_rect bounds;      // of the lines, as tall as the font says and as wide as the pen moves
    float baseline;        // the first line's y
    float line_height;     // from one baseline to the next
    float ascent, descent; // the font's reach above and below a baseline, both positive
    uint32_t lines;        // empty text has one
} limn_text_metrics;

LIMN_API limn_text_metrics limn_measure_text(limn_context *ctx, const char *text, const limn_text_style *style);
LIMN_API limn_text_metrics limn_measure_text_n(limn_context *ctx, const char *text, size_t length,
                                               const limn_text_style *style);

// The caret before the character that holds `offset`, as a rectangle of no width and its line's height. A character is
// what a reader sees as one: a letter with its accents, or one letter of a ligature. The text's length is its end.
LIMN_API limn_rect limn_text_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                                   size_t offset);

// The offset of the caret nearest to a point, for a click.
LIMN_API size_t limn_text_offset_at(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                                    float x, float y);

// The offset `steps` characters later in the text, or earlier if negative, stopping at either end.
LIMN_API size_t limn_step_caret(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                                size_t offset, int32_t steps);

// The rectangles that cover the characters between two offsets, in either order: one for each line, or more where
// directions mix. Writes up to `capacity` of them and returns how many there are.
LIMN_API size_t limn_text_selection(limn_context *ctx, const char *text, size_t length, const limn_text_style *style,
                                    size_t from, size_t to, limn_rect *rects, size_t capacity);

// ## Memory

// The glyph atlas, one byte to a texel, doubles as it fills, up to this width and height. When it is full at that size
// it evicts its glyphs, and those still in use come back. From 256 to 4096, which is the default. Glyphs with
// colours of their own, such as emoji, have a second atlas of half the side and as many bytes.
LIMN_API bool limn_set_atlas_limit(limn_context *ctx, uint32_t side);

typedef struct limn_text_stats {
    // Held now:
    uint32_t atlas_width, atlas_height; // of the first atlas
    uint32_t glyphs;
    uint64_t cache_bytes; // for layouts
    // Since the context was created:
    uint64_t layouts;    // strings that the cache did not have
    uint64_t rasterized; // glyphs
    uint64_t evictions;  // of the full atlas
} limn_text_stats;

LIMN_API limn_text_stats limn_get_text_stats(const limn_context *ctx);

LIMN_END_DECLS

#endif
