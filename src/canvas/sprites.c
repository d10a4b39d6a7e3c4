// Sprites, and the text module's glyphs.
#include "canvas/canvas.h"
#include "canvas/glyphs.h"

bool limn_is_whole_source(limn_irect source) {
    return (source.x | source.y | source.width | source.height) == 0;
}

bool limn_pack_source(limn_context *ctx, const char *call, limn_irect source, const limn_canvas_texture *texture,
                      uint16_t packed[4]) {
    if (LIMN_UNLIKELY(source.x < 0 || source.y < 0 || source.width <= 0 || source.height <= 0 ||
                      source.width > (int32_t)texture->width - source.x ||
                      source.height > (int32_t)texture->height - source.y)) {
        return limn_report(ctx, call, "the source, %d by %d at (%d, %d), is empty or not inside the %u by %u texture",
                           source.width, source.height, source.x, source.y, texture->width, texture->height);
    }
    packed[0] = (uint16_t)source.x;
    packed[1] = (uint16_t)source.y;
    packed[2] = (uint16_t)source.width;
    packed[3] = (uint16_t)source.height;
    return true;
}

// Reserves `count` items, and describes the sprite as one, with its defaults filled in.
LIMN_INLINE limn_item_span prepare_sprite(limn_context *ctx, const char *call, const limn_sprite *sprite, size_t count,
                                          limn_item *item) {
    const limn_item_span none = {0};
    if (LIMN_UNLIKELY(!sprite || sprite->texture.id == 0)) {
        limn_report(ctx, call, "the sprite is NULL, or its texture is zero");
        return none;
    }
    const limn_item_span span = limn_reserve_textured(ctx, call, count, sprite->texture, false);
    const float sum = (sprite->x + sprite->y) + (sprite->width + sprite->height) +
                      (sprite->origin.x + sprite->origin.y) + sprite->rotation;
    if (!span.canvas || !limn_check_numbers(ctx, call, sum, limn_minf(sprite->width, sprite->height))) {
        return none;
    }
    *item = (limn_item){
        .x = sprite->x,
        .y = sprite->y,
        .width = sprite->width,
        .height = sprite->height,
        .color = limn_or_white(sprite->tint),
        .head = span.head | LIMN_KIND_SPRITE,
        .rotation = sprite->rotation,
        .flags = (sprite->flip_x ? LIMN_SPRITE_FLIP_X : 0) | (sprite->flip_y ? LIMN_SPRITE_FLIP_Y : 0),
        .sprite.origin = sprite->origin,
    };
    const limn_canvas_texture *texture = limn_span_texture(span);
    const bool whole = limn_is_whole_source(sprite->source);
    if (!whole) {
        uint16_t source[4];
        if (!limn_pack_source(ctx, call, sprite->source, texture, source)) {
            return none;
        }
        memcpy(item->sprite.source, source, sizeof source);
    }
    if (sprite->width + sprite->height == 0) {
        item->width = whole ? (float)texture->width : (float)sprite->source.width;
        item->height = whole ? (float)texture->height : (float)sprite->source.height;
    }
    return span;
}

LIMN_INLINE void draw_sprite(limn_context *ctx, const char *call, const limn_sprite *sprite) {
    limn_item item;
    const limn_item_span span = prepare_sprite(ctx, call, sprite, 1, &item);
    if (span.canvas) {
        *limn_span_items(span) = item;
        limn_commit(span, 1, LIMN_HAS_SPRITES | (item.sprite.source[2] != 0 ? LIMN_HAS_SHEETS : 0));
    }
}

void limn_draw_texture(limn_context *ctx, limn_texture texture, float x, float y) {
    draw_sprite(ctx, __func__, &(limn_sprite){.texture = texture, .x = x, .y = y});
}

void limn_draw_sprite(limn_context *ctx, const limn_sprite *sprite) {
    draw_sprite(ctx, __func__, sprite);
}

void limn_draw_sprites(limn_context *ctx, const limn_sprite *sprites, size_t count) {
    for (size_t i = 0; i < count; i++) {
        draw_sprite(ctx, __func__, sprites ? &sprites[i] : NULL);
        if (!sprites) {
            return;
        }
    }
}

// One of the three parts of a nine-slice along one axis.
typedef struct slice {
    float start, size; // from the sprite's origin
    uint16_t first_texel, texels;
} slice;

typedef struct slice_axis {
    float size, origin, scale;
    int32_t first_texel, texels, borders[2];
    bool flipped;
} slice_axis;

static bool cut_axis(slice_axis axis, slice slices[3]) {
    if (axis.borders[0] < 0 || axis.borders[1] < 0 || axis.borders[0] >= axis.texels - axis.borders[1]) {
        return false;
    }
    const int32_t border_texels = axis.borders[0] + axis.borders[1];
    const float scale = border_texels > 0 ? limn_minf(axis.scale, axis.size / (float)border_texels) : 0;
    const float cuts[] = {0, scale * (float)axis.borders[0], axis.size - scale * (float)axis.borders[1], axis.size};
    const int32_t texel_cuts[] = {0, axis.borders[0], axis.texels - axis.borders[1], axis.texels};
    for (size_t i = 0; i < 3; i++) {
        slices[i] = (slice){
            .start = (axis.flipped ? axis.size - cuts[i + 1] : cuts[i]) - axis.origin * axis.size,
            .size = cuts[i + 1] - cuts[i],
            .first_texel = (uint16_t)(axis.first_texel + texel_cuts[i]),
            .texels = (uint16_t)(texel_cuts[i + 1] - texel_cuts[i]),
        };
    }
    return true;
}

void limn_draw_nine_slice(limn_context *ctx, const limn_sprite *sprite, const limn_borders *borders) {
    const limn_borders edges = borders ? *borders : (limn_borders){0};
    limn_item piece;
    const limn_item_span span = prepare_sprite(ctx, __func__, sprite, 9, &piece);
    if (!span.canvas || !limn_check_numbers(ctx, __func__, edges.scale, edges.scale)) {
        return;
    }
    const limn_canvas_texture *texture = limn_span_texture(span);
    const limn_irect source = limn_is_whole_source(sprite->source)
                                  ? (limn_irect){0, 0, (int32_t)texture->width, (int32_t)texture->height}
                                  : sprite->source;
    const float scale = limn_or_one(edges.scale);
    const slice_axis across = {piece.width,  sprite->origin.x,          scale,         source.x,
                               source.width, {edges.left, edges.right}, sprite->flip_x};
    const slice_axis down = {piece.height,  sprite->origin.y,          scale,         source.y,
                             source.height, {edges.top, edges.bottom}, sprite->flip_y};
    slice columns[3], rows[3];
    if (!cut_axis(across, columns) || !cut_axis(down, rows)) {
        limn_report(ctx, __func__, "a border is negative, or they leave no middle in the %d by %d source", source.width,
                    source.height);
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < 9; i++) {
        const slice column = columns[i % 3], row = rows[i / 3];
        if (column.size > 0 && row.size > 0) {
            const uint16_t texels[] = {column.first_texel, row.first_texel, column.texels, row.texels};
            piece.width = column.size;
            piece.height = row.size;
            piece.sprite.origin = (limn_vec2){-column.start / column.size, -row.start / row.size};
            memcpy(piece.sprite.source, texels, sizeof texels);
            limn_span_items(span)[count++] = piece;
        }
    }
    limn_commit(span, count, LIMN_HAS_SPRITES | LIMN_HAS_SHEETS);
}

static void record_atlas(limn_canvas *canvas, const limn_glyph_run *run) {
    uint32_t width = 0, height = 0;
    for (size_t i = 0; i < run->count; i++) {
        const limn_glyph_quad *quad = &run->quads[i];
        width = SDL_max(width, quad->left + quad->width + 1u);
        height = SDL_max(height, quad->top + quad->height + 1u);
    }
    limn_record_atlas(canvas, run->atlas, width, height);
}

void limn_draw_glyphs(limn_context *ctx, const char *call, const limn_glyph_run *run) {
    if (run->count == 0) {
        return;
    }
    const limn_item_span span = limn_reserve_textured(ctx, call, run->count, run->atlas, true);
    if (!span.canvas || !limn_check_numbers(ctx, call, run->x + run->y + run->texel_size, run->texel_size)) {
        return;
    }
    const limn_item shared = {
        .x = run->x,
        .y = run->y,
        .width = run->texel_size,
        .color = run->colored ? run->color | 0xffffffu : run->color,
        .head = span.head | (run->colored ? LIMN_KIND_COLOR_GLYPH : LIMN_KIND_GLYPH),
    };
    _Static_assert(sizeof shared.sprite == sizeof(limn_glyph_quad), "a quad is an item's last row");
    limn_item *items = limn_span_items(span);
    const limn_glyph_quad *quads = run->quads;
    const size_t count = run->count;
    for (size_t i = 0; i < count; i++) {
        memcpy(&items[i], &shared, offsetof(limn_item, sprite));
        memcpy(&items[i].sprite, &quads[i], sizeof *quads);
    }
    limn_commit(span, count, LIMN_HAS_GLYPHS | (run->colored ? LIMN_HAS_SPRITES : 0));
    if (span.canvas->recorder.recorded) {
        record_atlas(span.canvas, run);
    }
}
