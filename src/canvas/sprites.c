// Sprites, and the text module's glyphs.
#include "canvas/canvas.h"
#include "canvas/glyphs.h"

void limn_report_source(limn_context *ctx, const char *call, const limn_irect *source,
                        const limn_canvas_texture *texture) {
    limn_report(ctx, call, "the source, %d by %d at (%d, %d), is empty or not inside the %u by %u texture",
                source->width, source->height, source->x, source->y, texture->width, texture->height);
}

LIMN_INLINE limn_item_span reserve_sprite(limn_context *ctx, const char *call, const limn_sprite *sprite,
                                          size_t count) {
    const limn_item_span none = {0};
    if (LIMN_UNLIKELY(!sprite || sprite->texture.id == 0)) {
        limn_report(ctx, call, "the sprite is NULL, or its texture is zero");
        return none;
    }
    const limn_item_span span = limn_reserve_textured(ctx, call, count, sprite->texture, false);
    const float sum = (sprite->x + sprite->y) + (sprite->width + sprite->height) +
                      (sprite->origin.x + sprite->origin.y) + sprite->rotation;
    return span.canvas && limn_check_numbers(ctx, call, sum, limn_minf(sprite->width, sprite->height)) &&
                   limn_check_source(ctx, call, &sprite->source, limn_span_texture(span))
               ? span
               : none;
}

static limn_irect source_of(const limn_sprite *sprite, const limn_canvas_texture *texture) {
    return limn_is_whole_source(&sprite->source) ? (limn_irect){0, 0, (int32_t)texture->width, (int32_t)texture->height}
                                                 : sprite->source;
}

LIMN_INLINE limn_vec2 size_of(const limn_sprite *sprite, const limn_canvas_texture *texture) {
    if (sprite->width + sprite->height > 0) {
        return (limn_vec2){sprite->width, sprite->height};
    }
    const limn_irect source = source_of(sprite, texture);
    return (limn_vec2){(float)source.width, (float)source.height};
}

// With another size, origin and source than the sprite's, for the pieces of a nine-slice.
LIMN_INLINE void write_sprite(limn_item *item, uint32_t head, const limn_sprite *sprite, limn_vec2 size,
                              limn_vec2 origin, limn_source source) {
    item->x = sprite->x;
    item->y = sprite->y;
    item->width = size.x;
    item->height = size.y;
    item->color = limn_or_white(sprite->tint);
    item->head = head | LIMN_KIND_SPRITE;
    item->rotation = sprite->rotation;
    item->flags = (sprite->flip_x ? LIMN_SPRITE_FLIP_X : 0) | (sprite->flip_y ? LIMN_SPRITE_FLIP_Y : 0);
    item->sprite.origin = origin;
    item->sprite.source = source;
}

LIMN_INLINE void draw_sprite(limn_context *ctx, const char *call, const limn_sprite *sprite) {
    const limn_item_span span = reserve_sprite(ctx, call, sprite, 1);
    if (span.canvas) {
        const limn_source source = limn_pack_source(&sprite->source);
        write_sprite(limn_span_items(span), span.head, sprite, size_of(sprite, limn_span_texture(span)), sprite->origin,
                     source);
        limn_commit(span, 1, LIMN_HAS_SPRITES | (source.size != 0 ? LIMN_HAS_SHEETS : 0));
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
    int32_t first_texel, texels;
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
            .first_texel = axis.first_texel + texel_cuts[i],
            .texels = texel_cuts[i + 1] - texel_cuts[i],
        };
    }
    return true;
}

void limn_draw_nine_slice(limn_context *ctx, const limn_sprite *sprite, const limn_borders *borders) {
    const limn_borders edges = borders ? *borders : (limn_borders){0};
    const limn_item_span span = reserve_sprite(ctx, __func__, sprite, 9);
    if (!span.canvas || !limn_check_numbers(ctx, __func__, edges.scale, edges.scale)) {
        return;
    }
    const limn_irect source = source_of(sprite, limn_span_texture(span));
    const limn_vec2 size = size_of(sprite, limn_span_texture(span));
    const float scale = limn_or_one(edges.scale);
    const slice_axis across = {size.x,       sprite->origin.x,          scale,         source.x,
                               source.width, {edges.left, edges.right}, sprite->flip_x};
    const slice_axis down = {size.y,        sprite->origin.y,          scale,         source.y,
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
            const limn_irect texels = {column.first_texel, row.first_texel, column.texels, row.texels};
            write_sprite(&limn_span_items(span)[count++], span.head, sprite, (limn_vec2){column.size, row.size},
                         (limn_vec2){-column.start / column.size, -row.start / row.size}, limn_pack_source(&texels));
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
    const float x = run->x, y = run->y, texel_size = run->texel_size;
    const limn_color color = run->colored ? run->color | 0xffffffu : run->color;
    const uint32_t head = span.head | (run->colored ? LIMN_KIND_COLOR_GLYPH : LIMN_KIND_GLYPH);
    const limn_glyph_quad *quads = run->quads;
    const size_t count = run->count;
    limn_item *items = limn_span_items(span);
    _Static_assert(sizeof items->sprite == sizeof *quads, "a quad is an item's last row");
    for (size_t i = 0; i < count; i++) {
        limn_prefetch_after(&items[i]);
        items[i].x = x;
        items[i].y = y;
        items[i].width = items[i].height = texel_size;
        items[i].color = color;
        items[i].head = head;
        items[i].rotation = 0;
        items[i].flags = 0;
        memcpy(&items[i].sprite, &quads[i], sizeof *quads);
    }
    limn_commit(span, count, LIMN_HAS_GLYPHS | (run->colored ? LIMN_HAS_SPRITES : 0));
    if (span.canvas->recorder.recorded) {
        record_atlas(span.canvas, run);
    }
}
