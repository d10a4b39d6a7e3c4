#include "text/atlas.h"

#include "gpu/module.h"

#include FT_OUTLINE_H

// Small glyphs are fitted to the pixel grid vertically, and kept in four horizontal positions within a pixel, so they
// are sharp and still spaced as the layout says. Large ones need neither.
enum { PHASE_BITS = 2, LARGEST_SMALL_SIZE = 48 };
// A size keeps six bits after its first, which is within 0.8% and lets an animated size reuse glyphs.
enum { SIZE_SHIFT = 17 };
enum { FIRST_AREA = 1 << 20, FIRST_TABLE_SIZE = 1024, MAX_GLYPHS = 1 << 18 };

typedef struct limn_atlas_glyph {
    uint64_t key;         // font, glyph, size and phase; zero in a free slot
    limn_glyph_quad quad; // from the pen; of no width if the glyph has no ink
} limn_atlas_glyph;

typedef enum outcome { DONE, FULL, FAILED } outcome;

static limn_atlas_glyph *find_slot(const limn_atlas *atlas, uint64_t key) {
    for (uint32_t i = (uint32_t)(key * 0x9e3779b97f4a7c15 >> 40);; i++) {
        limn_atlas_glyph *slot = &atlas->table[i & (atlas->table_size - 1)];
        if (slot->key == key || slot->key == 0) {
            return slot;
        }
    }
}

static bool grow_table(limn_atlas *atlas) {
    limn_atlas_glyph *old = atlas->table;
    const uint32_t old_size = atlas->table_size, size = old ? old_size * 2 : FIRST_TABLE_SIZE;
    limn_atlas_glyph *table = SDL_calloc(size, sizeof *table);
    if (!table) {
        return false;
    }
    atlas->table = table;
    atlas->table_size = size;
    for (uint32_t i = 0; i < old_size; i++) {
        if (old[i].key) {
            *find_slot(atlas, old[i].key) = old[i];
        }
    }
    SDL_free(old);
    return true;
}

static bool retire_texture(limn_atlas *atlas) {
    if (!LIMN_ARRAY_RESERVE(&atlas->retired, atlas->retired.count + 1)) {
        return false;
    }
    if (atlas->texture.id) {
        atlas->retired.items[atlas->retired.count++] = atlas->texture;
    }
    atlas->texture = (limn_texture){0};
    // Uploads to unused texels may go ahead of a copy, so nothing more goes into the rows that are copied.
    SDL_zeroa(atlas->shelves);
    return true;
}

static bool grow_texture(limn_atlas *atlas, uint32_t needed) {
    uint32_t height = SDL_max(atlas->height, FIRST_AREA / atlas->limit);
    while (height < needed) {
        height *= 2;
    }
    height = SDL_min(height, atlas->limit);
    const limn_texture grown = limn_create_texture(
        atlas->ctx,
        &(limn_texture_desc){
            .width = atlas->limit, .height = height, .format = SDL_GPU_TEXTUREFORMAT_R8_UNORM, .label = "glyph atlas"});
    const limn_region used = {.width = atlas->limit, .height = atlas->top};
    if (!grown.id || (atlas->top && !limn_copy_texture(atlas->ctx, grown, &used, atlas->texture, &used)) ||
        !retire_texture(atlas)) {
        limn_destroy_texture(atlas->ctx, grown);
        return false;
    }
    atlas->texture = grown;
    atlas->height = height;
    return true;
}

// Gives a region of known size its place.
static outcome find_room(limn_atlas *atlas, limn_region *region) {
    const uint32_t step = region->height > 64 ? 4 * LIMN_SHELF_STEP : LIMN_SHELF_STEP;
    const uint32_t height = (region->height + step - 1) / step * step;
    struct limn_shelf *shelf = &atlas->shelves[height / LIMN_SHELF_STEP];
    if (shelf->room < region->width) {
        if (atlas->top + height > atlas->limit) {
            return FULL;
        }
        if ((!atlas->texture.id || atlas->top + height > atlas->height) && !grow_texture(atlas, atlas->top + height)) {
            return FAILED;
        }
        *shelf = (struct limn_shelf){(uint16_t)atlas->top, (uint16_t)atlas->limit};
        atlas->top += height;
    }
    region->x = atlas->limit - shelf->room;
    region->y = shelf->y;
    shelf->room = (uint16_t)(shelf->room - region->width);
    return DONE;
}

static FT_Error load_outline(FT_Face face, uint16_t glyph, float size) {
    const FT_F26Dot6 units = (FT_F26Dot6)(size * 64 + 0.5F);
    // Fonts that ask for whole sizes get them from a nominal request, which would not match the layout.
    const FT_Fixed scale = FT_DivFix(units, face->units_per_EM);
    FT_Error error = 0;
    if (face->size->metrics.x_scale != scale) {
        error = FT_Request_Size(
            face, &(FT_Size_RequestRec){.type = FT_SIZE_REQUEST_TYPE_SCALES, .width = scale, .height = scale});
    }
    const FT_Int32 hinting = size <= LARGEST_SMALL_SIZE ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    return error ? error : FT_Load_Glyph(face, glyph, FT_LOAD_NO_BITMAP | hinting);
}

// FreeType reads what it writes, so it draws in ordinary memory.
static bool upload_outline(limn_atlas *atlas, FT_GlyphSlot glyph, const limn_region *region) {
    const size_t size = (size_t)region->width * region->height;
    if (!LIMN_ARRAY_RESERVE(&atlas->bitmap, size)) {
        return false;
    }
    const FT_Bitmap bitmap = {.rows = region->height,
                              .width = region->width,
                              .pitch = (int)region->width,
                              .buffer = SDL_memset(atlas->bitmap.items, 0, size),
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    if (FT_Outline_Get_Bitmap(glyph->library, &glyph->outline, &bitmap) == FT_Err_Out_Of_Memory) {
        return SDL_OutOfMemory();
    }
    void *texels = limn_map_unused_texels(atlas->ctx, atlas->texture, region);
    return texels && SDL_memcpy(texels, bitmap.buffer, size);
}

// A glyph that is damaged, or larger than an atlas, is left blank.
static outcome rasterize(limn_atlas *atlas, FT_Face face, uint16_t id, float size, uint32_t phase,
                         limn_glyph_quad *quad) {
    const FT_Error error = load_outline(face, id, size);
    if (error == FT_Err_Out_Of_Memory) {
        SDL_OutOfMemory();
        return FAILED;
    }
    FT_Outline *outline = &face->glyph->outline;
    if (error || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || outline->n_points == 0) {
        return DONE;
    }
    FT_Outline_Translate(outline, (FT_Pos)phase * (64 >> PHASE_BITS), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    const int64_t left = box.xMin >> 6, bottom = box.yMin >> 6;
    const int64_t width = (((int64_t)box.xMax + 63) >> 6) - left, height = (((int64_t)box.yMax + 63) >> 6) - bottom;
    if (SDL_min(width, height) <= 0 || SDL_max(width, height) > atlas->limit - 8 * LIMN_SHELF_STEP) {
        return DONE;
    }
    limn_region region = {.width = (uint32_t)width + 2, .height = (uint32_t)height + 2};
    const outcome found = find_room(atlas, &region);
    if (found != DONE) {
        return found;
    }
    FT_Outline_Translate(outline, (FT_Pos)((1 - left) * 64), (FT_Pos)((1 - bottom) * 64));
    *quad = (limn_glyph_quad){
        (float)left,     (float)-(bottom + height), (uint16_t)(region.x + 1), (uint16_t)(region.y + 1),
        (uint16_t)width, (uint16_t)height};
    atlas->rasterized++;
    return upload_outline(atlas, face->glyph, &region) ? DONE : FAILED;
}

LIMN_COLD static outcome add_glyph(limn_atlas *atlas, const limn_face *face, uint64_t key, float size) {
    if (atlas->glyph_count == MAX_GLYPHS) {
        return FULL;
    }
    if (atlas->glyph_count * 2 >= atlas->table_size && !grow_table(atlas)) {
        return FAILED;
    }
    limn_atlas_glyph glyph = {.key = key};
    const outcome result = rasterize(atlas, face->outlines, (uint16_t)key, size, key >> 16 & 3, &glyph.quad);
    if (result == DONE) {
        *find_slot(atlas, key) = glyph;
        atlas->glyph_count++;
    }
    return result;
}

enum { BIAS = 1 << 30 };

// The nearest whole number plus BIAS, which makes it positive, so that shifting it rounds down.
static uint32_t round_biased(float value) {
    const double biased = (double)value + (BIAS + 0.5);
    return (uint32_t)SDL_clamp(biased, 0, 2.0 * BIAS);
}

bool limn_place_glyphs(limn_atlas *atlas, limn_placement *placement, limn_glyph_quad *quads, uint32_t *count) {
    *count = 0;
    if (!atlas->table && !grow_table(atlas)) {
        return false;
    }
    union {
        float pixels;
        uint32_t bits;
    } size = {placement->size * placement->density};
    const uint32_t size_key = (size.bits + (1 << (SIZE_SHIFT - 1))) >> SIZE_SHIFT; // 14 bits
    size.bits = size_key << SIZE_SHIFT;
    const uint32_t phase_bits = size.pixels <= LARGEST_SMALL_SIZE ? PHASE_BITS : 0, phases = 1U << phase_bits;
    const float density = placement->density, across = density * (float)phases;

    limn_glyph_quad *out = quads;
    const limn_glyph *glyph = placement->next;
    outcome result = DONE;
    for (; glyph < placement->end; glyph++) {
        const limn_face *face = placement->chain->faces[glyph->face];
        const uint32_t x = round_biased(glyph->x * across), phase = x & (phases - 1);
        const uint64_t key = (uint64_t)face->id << 32 | size_key << 18 | phase << 16 | glyph->id;
        const limn_atlas_glyph *found = find_slot(atlas, key);
        if (LIMN_UNLIKELY(found->key == 0)) {
            result = add_glyph(atlas, face, key, size.pixels);
            if (result != DONE) {
                break;
            }
            found = find_slot(atlas, key);
        }
        limn_glyph_quad quad = found->quad;
        quad.x += (float)((int64_t)(x >> phase_bits) - (BIAS >> phase_bits));
        quad.y += (float)((int64_t)round_biased(glyph->y * density) - BIAS);
        *out = quad;
        out += quad.width != 0;
    }
    placement->next = glyph;
    *count = (uint32_t)(out - quads);
    return result != FAILED;
}

bool limn_empty_atlas(limn_atlas *atlas) {
    if (!retire_texture(atlas)) {
        return false;
    }
    SDL_free(atlas->table);
    atlas->table = NULL;
    atlas->table_size = atlas->glyph_count = atlas->top = 0;
    atlas->epoch++;
    return true;
}

void limn_destroy_retired_atlases(limn_atlas *atlas) {
    while (atlas->retired.count > 0) {
        limn_destroy_texture(atlas->ctx, atlas->retired.items[--atlas->retired.count]);
    }
}

void limn_free_atlas(limn_atlas *atlas) {
    SDL_free(atlas->table);
    LIMN_ARRAY_FREE(&atlas->retired);
    LIMN_ARRAY_FREE(&atlas->bitmap);
}
