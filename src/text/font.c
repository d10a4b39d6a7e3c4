#include "text/font.h"

#include "base/error.h"

#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ot.h>

enum { MAX_AXES = 64, MAX_FILE_SIZE = 1 << 30 };

static void *note_failure(FT_Memory memory, void *block) {
    ((limn_fonts *)memory->user)->starved |= !block;
    return block;
}

bool limn_freetype_starved(FT_Memory memory) {
    limn_fonts *fonts = memory->user;
    const bool starved = fonts->starved;
    fonts->starved = false;
    return starved;
}

static void *allocate(FT_Memory memory, long size) {
    return note_failure(memory, SDL_malloc((size_t)size));
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    return note_failure(memory, SDL_realloc(block, (size_t)size));
}

static void release(FT_Memory memory, void *block) {
    (void)memory;
    SDL_free(block);
}

static void stop_freetype(limn_fonts *fonts) {
    FT_Done_Library(fonts->library);
    fonts->library = NULL;
}

static bool start_freetype(limn_fonts *fonts) {
    if (fonts->library) {
        return true;
    }
    fonts->memory = (struct FT_MemoryRec_){.user = fonts, .alloc = allocate, .free = release, .realloc = reallocate};
    if (FT_New_Library(&fonts->memory, &fonts->library) != 0) {
        return SDL_OutOfMemory();
    }
    // Adding modules reports no failure, so look for those that matter.
    FT_Add_Default_Modules(fonts->library);
    static const char *const needed[] = {"truetype", "cff", "sfnt", "psaux", "psnames", "smooth", "autofitter"};
    for (size_t i = 0; i < SDL_arraysize(needed); i++) {
        if (!FT_Get_Module(fonts->library, needed[i])) {
            stop_freetype(fonts);
            return SDL_SetError("FreeType lacks its %s module, or the memory for it", needed[i]);
        }
    }
    return true;
}

static bool open_outlines(limn_fonts *fonts, limn_face *face, const void *bytes, size_t size, uint32_t index) {
    if (size > MAX_FILE_SIZE) {
        return SDL_SetError("the font is over the limit of 1 GiB");
    }
    if (size >= 4 && SDL_memcmp(bytes, "wOF", 3) == 0) {
        return SDL_SetError("WOFF fonts are not supported; convert it to .ttf or .otf");
    }
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    const unsigned count = hb_face_count(blob);
    hb_face_t *tables = hb_face_create(blob, index);
    face->font = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (count == 0) {
        return SDL_SetError("not a TrueType or OpenType font");
    }
    if (index >= count) {
        return SDL_SetError("limn_font_desc.index is %" SDL_PRIu32 ", but the file's last font is %u", index,
                            count - 1);
    }
    fonts->starved = false;
    const FT_Error error = FT_New_Memory_Face(fonts->library, bytes, (FT_Long)size, (FT_Long)index, &face->outlines);
    if (limn_freetype_starved(&fonts->memory)) {
        return SDL_OutOfMemory();
    }
    FT_ULong whole_tables = 0; // FreeType leaves out those that reach past the end of the file
    if (error != 0 || face->outlines->num_charmaps == 0 ||
        FT_Sfnt_Table_Info(face->outlines, 0, NULL, &whole_tables) != 0 ||
        whole_tables < hb_face_get_table_tags(hb_font_get_face(face->font), 0, NULL, NULL)) {
        return SDL_SetError("the font is damaged or cut short");
    }
    face->colored = FT_HAS_COLOR(face->outlines);
    return FT_IS_SCALABLE(face->outlines) || face->colored ||
           SDL_SetError("the font has neither outlines nor colour bitmaps");
}

// The length of the next item in a list with commas, after moving `list` to it. Zero at the end.
static int next_item(const char **list) {
    while (*list && (**list == ',' || **list == ' ')) {
        ++*list;
    }
    int length = 0;
    while (*list && (*list)[length] && (*list)[length] != ',') {
        length++;
    }
    return length;
}

static bool set_features(limn_face *face, const char *list) {
    for (int length; (length = next_item(&list)) > 0; list += length) {
        if (face->feature_count == LIMN_MAX_FEATURES) {
            return SDL_SetError("limn_font_desc.features has more than %d items", LIMN_MAX_FEATURES);
        }
        hb_feature_t *feature = &face->features[face->feature_count++];
        if (!hb_feature_from_string(list, length, feature) || feature->start != HB_FEATURE_GLOBAL_START ||
            feature->end != HB_FEATURE_GLOBAL_END) {
            return SDL_SetError("limn_font_desc.features: \"%.*s\" is not like tnum, -liga or salt=2", length, list);
        }
    }
    return true;
}

static bool set_variations(limn_face *face, const char *list) {
    hb_variation_t settings[MAX_AXES];
    unsigned count = 0;
    for (int length; count < MAX_AXES && (length = next_item(&list)) > 0; list += length, count++) {
        if (!hb_variation_from_string(list, length, &settings[count])) {
            return SDL_SetError("limn_font_desc.variations: \"%.*s\" is not like wght=650", length, list);
        }
        if (!hb_ot_var_find_axis_info(hb_font_get_face(face->font), settings[count].tag, &(hb_ot_var_axis_info_t){0})) {
            return SDL_SetError("limn_font_desc.variations: the font has no axis for \"%.*s\"", length, list);
        }
    }
    if (count == 0) {
        return true;
    }
    hb_font_set_variations(face->font, settings, count);
    const float *values = hb_font_get_var_coords_design(face->font, &count);
    FT_Fixed coordinates[MAX_AXES];
    count = SDL_min(count, MAX_AXES);
    for (unsigned i = 0; i < count; i++) {
        coordinates[i] = (FT_Fixed)(SDL_clamp(values[i], -32767.0F, 32767.0F) * 65536);
    }
    return FT_Set_Var_Design_Coordinates(face->outlines, count, coordinates) == 0 ||
           SDL_SetError("the font's variations are damaged");
}

static float metric(const limn_face *face, hb_ot_metrics_tag_t tag) {
    hb_position_t units;
    hb_ot_metrics_get_position_with_fallback(face->font, tag, &units);
    return (float)units * face->ems_per_unit;
}

static limn_rule read_rule(const limn_face *face, hb_ot_metrics_tag_t height, hb_ot_metrics_tag_t size) {
    const float thickness = metric(face, size);
    return (limn_rule){-metric(face, height), thickness > 0 ? thickness : 0.05F};
}

static void read_metrics(limn_face *face) {
    face->ems_per_unit = 1 / (float)hb_face_get_upem(hb_font_get_face(face->font));
    face->ascent = SDL_fabsf(metric(face, HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER));
    face->descent = SDL_fabsf(metric(face, HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER));
    if (face->ascent + face->descent == 0) {
        face->ascent = 1;
    }
    const float gap = metric(face, HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP);
    face->line_gap = SDL_max(gap, 0);
    face->underline = read_rule(face, HB_OT_METRICS_TAG_UNDERLINE_OFFSET, HB_OT_METRICS_TAG_UNDERLINE_SIZE);
    face->strikethrough = read_rule(face, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET, HB_OT_METRICS_TAG_STRIKEOUT_SIZE);
}

static void close_face(limn_face *face) {
    for (size_t i = 0; i < LIMN_ALPHABET_COUNT; i++) {
        SDL_free(face->plain[i]);
    }
    FT_Done_Face(face->outlines);
    hb_font_destroy(face->font);
    SDL_free(face->file);
    *face = (limn_face){0};
}

static bool read_file(limn_face *face, const limn_font_desc *desc, size_t *size) {
    if (desc->path) {
        face->file = SDL_LoadFile(desc->path, size);
    } else if ((face->file = SDL_malloc(desc->size)) != NULL) {
        SDL_memcpy(face->file, desc->bytes, desc->size);
        *size = desc->size;
    }
    return face->file != NULL;
}

static bool open_face(limn_fonts *fonts, limn_face *face, const limn_font_desc *desc) {
    size_t size = limn_builtin_font_size;
    if (!start_freetype(fonts) || ((desc->path || desc->bytes) && !read_file(face, desc, &size))) {
        return false;
    }
    if (!open_outlines(fonts, face, face->file ? face->file : (const void *)limn_builtin_font, size, desc->index) ||
        !set_features(face, desc->features) || !set_variations(face, desc->variations)) {
        close_face(face);
        return desc->path && limn_prefix_error("%s", desc->path);
    }
    read_metrics(face);
    return true;
}

limn_font limn_add_font(limn_fonts *fonts, const limn_font_desc *desc) {
    limn_font font = {0};
    limn_face *face = limn_pool_add(&fonts->loaded, sizeof *face, &font.id);
    if (!face || !open_face(fonts, face, desc)) {
        limn_pool_remove(&fonts->loaded, font.id);
        return (limn_font){0};
    }
    face->id = font.id;
    return font;
}

void limn_remove_font(limn_fonts *fonts, limn_font font) {
    close_face(limn_pool_find(&fonts->loaded, font.id));
    limn_pool_remove(&fonts->loaded, font.id);
}

void limn_free_fonts(limn_fonts *fonts) {
    for (size_t i = 0; i < fonts->loaded.slots.count; i++) {
        if (fonts->loaded.slots.items[i].object) {
            close_face(fonts->loaded.slots.items[i].object);
        }
    }
    limn_pool_free(&fonts->loaded);
    close_face(&fonts->builtin);
    stop_freetype(fonts);
}

limn_face *limn_find_face(limn_fonts *fonts, limn_font font) {
    if (font.id == 0) {
        return fonts->builtin.font || open_face(fonts, &fonts->builtin, &(limn_font_desc){0}) ? &fonts->builtin : NULL;
    }
    limn_face *face = limn_pool_find(&fonts->loaded, font.id);
    if (!face) {
        SDL_SetError("the font was destroyed, or is not of this context");
    }
    return face;
}

bool limn_find_chain(limn_fonts *fonts, limn_font font, limn_chain *chain) {
    limn_face *builtin = limn_find_face(fonts, (limn_font){0});
    limn_face *first = builtin ? limn_find_face(fonts, font) : NULL;
    if (!first) {
        return false;
    }
    chain->faces[0] = first;
    chain->count = 1;
    for (uint32_t i = 0; i < first->fallback_count; i++) {
        const uint32_t id = first->fallbacks[i].id;
        chain->faces[chain->count] = id ? limn_pool_find(&fonts->loaded, id) : builtin;
        chain->count += chain->faces[chain->count] != NULL;
    }
    if (first != builtin) {
        chain->faces[chain->count++] = builtin;
    }
    return true;
}
