#include "text/raster.h"

#include FT_OUTLINE_H
#include <hb-ot.h>

static FT_Error set_size(FT_Face face, float size) {
    // Fonts that ask for whole sizes would get them from a nominal request, and then not match the layout.
    const FT_Fixed scale = FT_DivFix((FT_F26Dot6)SDL_lroundf(size * 64), face->units_per_EM);
    FT_Size_RequestRec request = {.type = FT_SIZE_REQUEST_TYPE_SCALES, .width = scale, .height = scale};
    return face->size->metrics.x_scale == scale ? 0 : FT_Request_Size(face, &request);
}

// The smallest set of bitmaps that is large enough, or else the largest.
static FT_Error choose_strike(FT_Face face, float size) {
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        const FT_Pos held = face->available_sizes[best].y_ppem, other = face->available_sizes[i].y_ppem;
        if ((float)held < size * 64 ? other > held : other < held && (float)other >= size * 64) {
            best = i;
        }
    }
    return FT_Select_Size(face, best);
}

// Makes clear texels that cover a box, given in texels with y down.
static FT_Error prepare(limn_raster *raster, const limn_raster_request *request, float left, float top, float right,
                        float bottom) {
    raster->x = SDL_floorf(left) - 1;
    raster->y = SDL_floorf(top) - 1;
    const float width = SDL_ceilf(right) + 1 - raster->x, height = SDL_ceilf(bottom) + 1 - raster->y;
    if (SDL_min(width, height) <= 2 || SDL_max(width, height) > (float)request->max_side ||
        SDL_fabsf(left) + SDL_fabsf(top) > 1 << 20) {
        return FT_Err_Invalid_Outline;
    }
    raster->width = (uint32_t)width;
    raster->height = (uint32_t)height;
    const size_t size = (size_t)raster->width * raster->height * (request->colored ? 4 : 1);
    if (!LIMN_ARRAY_RESERVE(&raster->texels, size)) {
        return FT_Err_Out_Of_Memory;
    }
    raster->texels.count = size;
    SDL_memset(raster->texels.items, 0, size);
    return 0;
}

static FT_Error draw_outline(limn_raster *raster, const limn_raster_request *request) {
    FT_Face face = request->face->outlines;
    const FT_Int32 hinting = request->size <= LIMN_LARGEST_SMALL_SIZE ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    FT_Error error = set_size(face, request->size);
    error = error ? error : FT_Load_Glyph(face, request->glyph, FT_LOAD_NO_BITMAP | hinting);
    if (error || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        return error;
    }
    FT_Outline *outline = &face->glyph->outline;
    FT_Outline_Translate(outline, (FT_Pos)request->phase * (64 >> LIMN_PHASE_BITS), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    error = prepare(raster, request, (float)box.xMin / 64, (float)box.yMax / -64, (float)box.xMax / 64,
                    (float)box.yMin / -64);
    if (error) {
        return error;
    }
    FT_Outline_Translate(outline, (FT_Pos)raster->x * -64, ((FT_Pos)raster->y + (FT_Pos)raster->height) * 64);
    const FT_Bitmap target = {.rows = raster->height,
                              .width = raster->width,
                              .pitch = (int)raster->width,
                              .buffer = raster->texels.items,
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    return FT_Outline_Get_Bitmap(face->glyph->library, outline, &target);
}

// The mean of BGRA pixels under a tent, as RGBA. Pixels have their centres on whole numbers, and outside are clear.
static void sample(const FT_Bitmap *from, float x, float y, float radius, uint8_t *to) {
    float sums[4] = {0}, total = 0;
    const int left = (int)SDL_ceilf(x - radius), right = (int)SDL_floorf(x + radius);
    for (int row = (int)SDL_ceilf(y - radius); (float)row <= y + radius; row++) {
        const float row_weight = radius - SDL_max((float)row - y, y - (float)row);
        for (int column = left; column <= right; column++) {
            const float weight = row_weight * (radius - SDL_max((float)column - x, x - (float)column));
            total += weight;
            for (int i = 0; i < 4 && (uint32_t)row < from->rows && (uint32_t)column < from->width; i++) {
                sums[i] += weight * (float)from->buffer[row * from->pitch + column * 4 + i];
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        to[i == 3 ? 3 : 2 - i] = (uint8_t)SDL_lroundf(sums[i] / total);
    }
}

// Layers of outlines come at the right size, and bitmaps at whatever size the font has.
static FT_Error draw_colors(limn_raster *raster, const limn_raster_request *request) {
    FT_Face face = request->face->outlines;
    FT_Error error = FT_IS_SCALABLE(face) ? set_size(face, request->size) : choose_strike(face, request->size);
    error = error ? error : FT_Load_Glyph(face, request->glyph, FT_LOAD_COLOR | FT_LOAD_RENDER | FT_LOAD_NO_HINTING);
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (error || bitmap->pixel_mode != FT_PIXEL_MODE_BGRA || face->size->metrics.y_ppem == 0) {
        return error;
    }
    const float scale = FT_IS_SCALABLE(face) ? 1 : request->size / (float)face->size->metrics.y_ppem;
    const float left = (float)face->glyph->bitmap_left * scale, top = (float)-face->glyph->bitmap_top * scale;
    error = prepare(raster, request, left, top, left + (float)bitmap->width * scale, top + (float)bitmap->rows * scale);
    const float radius = SDL_clamp(1 / scale, 1, 256);
    for (uint32_t y = 1; !error && y + 1 < raster->height; y++) {
        for (uint32_t x = 1; x + 1 < raster->width; x++) {
            sample(bitmap, (raster->x + (float)x + 0.5F - left) / scale - 0.5F,
                   (raster->y + (float)y + 0.5F - top) / scale - 0.5F, radius,
                   raster->texels.items + ((size_t)y * raster->width + x) * 4);
        }
    }
    return error;
}

// A glyph with a layer in the text's own colour, which an atlas cannot know, is drawn wholly in that colour.
static bool is_colored(const limn_face *face, uint16_t glyph) {
    if (!face->colored || !FT_IS_SCALABLE(face->outlines)) {
        return face->colored;
    }
    hb_ot_color_layer_t layers[64];
    unsigned count = SDL_arraysize(layers);
    bool colored = hb_ot_color_glyph_get_layers(hb_font_get_face(face->font), glyph, 0, &count, layers) > 0;
    for (unsigned i = 0; colored && i < count; i++) {
        colored = layers[i].color_index != UINT16_MAX;
    }
    return colored;
}

bool limn_rasterize(limn_raster *raster, const limn_raster_request *request) {
    const bool colored = is_colored(request->face, request->glyph);
    raster->width = raster->height = 0;
    if (colored != request->colored) {
        return true;
    }
    const FT_Error error = colored ? draw_colors(raster, request) : draw_outline(raster, request);
    if (error) {
        raster->width = raster->height = 0;
    }
    const bool starved = limn_freetype_starved(request->face->outlines->memory);
    return (!starved && FT_ERROR_BASE(error) != FT_Err_Out_Of_Memory) || SDL_OutOfMemory();
}
