#include "text/atlas.h"

#include "gpu/module.h"

// A size keeps six bits after its first, which is within 0.8% and lets an animated size reuse glyphs.
enum { SIZE_SHIFT = 17 };
enum { TALL_SHELF_STEP = 16, FIRST_BYTES = 1 << 20, FIRST_TABLE_SIZE = 1024, MAX_GLYPHS = 1 << 18 };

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
    uint32_t height = SDL_max(atlas->height, FIRST_BYTES / (atlas->colored ? 4U : 1U) / atlas->limit);
    while (height < needed) {
        height *= 2;
    }
    height = SDL_min(height, atlas->limit);
    const limn_texture_desc desc = {.width = atlas->limit,
                                    .height = height,
                                    .format = atlas->colored ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
                                                             : SDL_GPU_TEXTUREFORMAT_R8_UNORM,
                                    .label = "glyph atlas"};
    const limn_texture grown = limn_create_texture(atlas->ctx, &desc);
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
    const uint32_t step = region->height > 64 ? TALL_SHELF_STEP : LIMN_SHELF_STEP;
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

static outcome upload_raster(limn_atlas *atlas, limn_glyph_quad *quad) {
    const limn_raster *raster = &atlas->raster;
    limn_region region = {.width = raster->width, .height = raster->height};
    const outcome found = find_room(atlas, &region);
    if (found != DONE) {
        return found;
    }
    if (!limn_write_unused_texels(atlas->ctx, atlas->texture, &region, raster->texels.items)) {
        return FAILED;
    }
    *quad = (limn_glyph_quad){raster->x + 1,
                              raster->y + 1,
                              (uint16_t)(region.x + 1),
                              (uint16_t)(region.y + 1),
                              (uint16_t)(region.width - 2),
                              (uint16_t)(region.height - 2)};
    atlas->rasterized++;
    return DONE;
}

LIMN_COLD static outcome add_glyph(limn_atlas *atlas, const limn_face *face, uint64_t key, float size) {
    if (atlas->glyph_count == MAX_GLYPHS) {
        return FULL;
    }
    const limn_raster_request request = {.face = face,
                                         .glyph = (uint16_t)key,
                                         .size = size,
                                         .phase = key >> 16 & 3,
                                         .colored = atlas->colored,
                                         .max_side = atlas->limit - TALL_SHELF_STEP};
    if ((atlas->glyph_count * 2 >= atlas->table_size && !grow_table(atlas)) ||
        !limn_rasterize(&atlas->raster, &request)) {
        return FAILED;
    }
    limn_atlas_glyph glyph = {.key = key};
    const outcome result = atlas->raster.width ? upload_raster(atlas, &glyph.quad) : DONE;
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

bool limn_place_glyphs(limn_atlas *atlas, limn_placement *placement, limn_glyph_quad *quads, size_t *count) {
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
    const uint32_t phase_bits = size.pixels <= LIMN_LARGEST_SMALL_SIZE && !atlas->colored ? LIMN_PHASE_BITS : 0;
    const uint32_t phases = 1U << phase_bits;
    const float density = placement->density, across = density * (float)phases;

    limn_glyph_quad *out = quads;
    const limn_glyph *glyph = placement->next;
    outcome result = DONE;
    for (; glyph < placement->end; glyph++) {
        const limn_face *face = placement->chain->faces[glyph->face];
        if (atlas->colored && !face->colored) {
            continue;
        }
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
    *count = (size_t)(out - quads);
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

bool limn_reset_atlas(limn_atlas *atlas, uint32_t limit) {
    if (!limn_empty_atlas(atlas)) {
        return false;
    }
    LIMN_ARRAY_FREE(&atlas->raster.texels);
    atlas->height = 0;
    atlas->limit = limit;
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
    LIMN_ARRAY_FREE(&atlas->raster.texels);
}
