#include "text/plain.h"

#include "text/lookups.h"

enum { FIRST = LIMN_PLAIN_FIRST, ASCII_END = 0x80, ASCII_COUNT = ASCII_END - FIRST, COUNT = ASCII_COUNT + 256 };
enum { CODE_BITS = 9, MAX_WINDOW = 7, WINDOW_BITS = 10 };
enum { UNKNOWN = 0, IRREGULAR = -1 }; // any other entry of `advances` is an advance plus one

static const struct alphabet {
    uint32_t first, end; // of what it has beyond ASCII
    hb_script_t script;
} alphabets[LIMN_ALPHABET_COUNT] = {
    {0x80, 0x180, HB_SCRIPT_LATIN}, {0x370, 0x400, HB_SCRIPT_GREEK}, {0x400, 0x500, HB_SCRIPT_CYRILLIC}};

uint8_t limn_find_alphabet(uint32_t lowest, uint32_t highest) {
    uint8_t i = 0;
    while (i < LIMN_ALPHABET_COUNT && (lowest < alphabets[i].first || highest >= alphabets[i].end)) {
        i++;
    }
    return i;
}

// A few characters as HarfBuzz shapes them.
typedef struct window {
    uint64_t codes;
    bool plain;
    uint16_t glyphs[MAX_WINDOW]; // zero for the later characters of a ligature
    float advances[MAX_WINDOW];  // which share its advance
} window;

typedef struct limn_plain_table {
    bool usable;
    uint16_t glyphs[COUNT];                  // zero where the character is not plain even alone
    uint64_t rules[COUNT];                   // a bit for each lookup with context that mentions it, modulo 64
    uint64_t subjects[COUNT];                // the same, for those that may change it
    int16_t advances[COUNT][COUNT + 1];      // before each character, and last at the end of the text
    uint8_t mentioned[(UINT16_MAX + 1) / 8]; // a bit for every glyph that such a lookup mentions
    window windows[1 << WINDOW_BITS];
} limn_plain_table;

typedef struct learner {
    limn_plain_table *table;
    const limn_face *face;
    hb_buffer_t *buffer;
    struct alphabet alphabet;
} learner;

static uint32_t code_at(const learner *l, uint32_t index) {
    return index < ASCII_COUNT ? FIRST + index : l->alphabet.first + index - ASCII_COUNT;
}

static uint32_t index_of(const learner *l, uint32_t code) {
    return code < ASCII_END ? code - FIRST : code - l->alphabet.first + ASCII_COUNT;
}

// HarfBuzz's glyph positions, if they have no offsets; otherwise NULL.
static const hb_glyph_position_t *shape(const learner *l, const uint32_t *codes, uint32_t count) {
    hb_buffer_clear_contents(l->buffer);
    hb_buffer_add_codepoints(l->buffer, codes, (int)count, 0, (int)count);
    hb_buffer_set_direction(l->buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(l->buffer, l->alphabet.script);
    hb_shape(l->face->font, l->buffer, l->face->features, l->face->feature_count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(l->buffer, NULL);
    bool regular = hb_buffer_allocation_successful(l->buffer);
    for (uint32_t i = 0; regular && i < hb_buffer_get_length(l->buffer); i++) {
        regular = positions[i].x_offset == 0 && positions[i].y_offset == 0 && positions[i].x_advance >= 0 &&
                  positions[i].x_advance < INT16_MAX;
    }
    return regular ? positions : NULL;
}

static uint32_t shaped_glyph(const learner *l, uint32_t index) {
    return hb_buffer_get_glyph_infos(l->buffer, NULL)[index].codepoint;
}

// Not the control characters and the soft hyphen, which are not drawn as their glyphs, nor marks, nor what would make
// the run another script's.
static bool belongs(const learner *l, uint32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    const bool shared = script == HB_SCRIPT_COMMON && (code < ASCII_END || l->alphabet.script == HB_SCRIPT_LATIN);
    const bool visible = (code < 0x7f || code >= 0xa0) && code != 0xad, mark = code >= 0x483 && code <= 0x489;
    return visible && !mark && (shared || script == l->alphabet.script);
}

static hb_codepoint_t nominal_glyph(const learner *l, uint32_t index) {
    const uint32_t code = code_at(l, index);
    hb_codepoint_t glyph;
    return belongs(l, code) && hb_font_get_nominal_glyph(l->face->font, code, &glyph) ? glyph : 0;
}

static void learn_rules(const learner *l, hb_tag_t tag, const hb_set_t *plain) {
    static const char defaults[] = "rvrnltraltrmccmploclrligcaltcligligarcltkerndistcursmarkmkmkabvmblwm";
    hb_tag_t features[sizeof defaults / 4 + LIMN_MAX_FEATURES + 1] = {0};
    size_t count = 0;
    for (; count < sizeof defaults / 4; count++) {
        features[count] = hb_tag_from_string(defaults + count * 4, 4);
    }
    for (uint32_t i = 0; i < l->face->feature_count; i++) {
        features[count++] = l->face->features[i].tag;
    }
    hb_face_t *tables = hb_font_get_face(l->face->font);
    hb_blob_t *table = hb_face_reference_table(tables, tag);
    hb_set_t *lookups = hb_set_create(), *context = hb_set_create(), *input = hb_set_create();
    hb_ot_layout_collect_lookups(tables, tag, NULL, NULL, features, lookups);
    uint32_t bit = 0;
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);) {
        const limn_reach reach = limn_lookup_reach(table, tag, index, plain);
        if (reach == LIMN_REACHES_PAIRS) {
            continue;
        }
        hb_set_clear(context);
        hb_set_clear(input);
        hb_ot_layout_lookup_collect_glyphs(tables, tag, index, context, input, context, NULL);
        for (uint32_t i = 0; reach == LIMN_REACHES_FURTHER && i < COUNT; i++) {
            const hb_codepoint_t nominal = nominal_glyph(l, i), shaped = l->table->glyphs[i];
            const bool subject = hb_set_has(input, nominal) || hb_set_has(input, shaped);
            const bool mentioned = subject || hb_set_has(context, nominal) || hb_set_has(context, shaped);
            l->table->rules[i] |= (uint64_t)mentioned << bit % 64;
            l->table->subjects[i] |= (uint64_t)subject << bit % 64;
        }
        hb_set_union(context, input);
        for (hb_codepoint_t glyph = HB_SET_VALUE_INVALID; hb_set_next(context, &glyph) && glyph <= UINT16_MAX;) {
            l->table->mentioned[glyph / 8] |= (uint8_t)(1 << glyph % 8);
        }
        l->table->usable &= hb_set_allocation_successful(context) && hb_set_allocation_successful(input);
        bit++;
    }
    l->table->usable &= hb_set_allocation_successful(lookups);
    hb_set_destroy(input);
    hb_set_destroy(context);
    hb_set_destroy(lookups);
    hb_blob_destroy(table);
}

static bool has_table(const limn_face *face, const char *name) {
    hb_blob_t *table = hb_face_reference_table(hb_font_get_face(face->font), hb_tag_from_string(name, 4));
    const bool found = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return found;
}

static void learn_font(const learner *l) {
    // Apple's state machines can look anywhere, and colours need noting.
    l->table->usable =
        !l->face->colored && !has_table(l->face, "morx") && !has_table(l->face, "mort") && !has_table(l->face, "kerx");
    for (uint32_t i = 0; i < COUNT; i++) {
        const hb_glyph_position_t *alone = nominal_glyph(l, i) ? shape(l, &(uint32_t){code_at(l, i)}, 1) : NULL;
        const uint32_t glyph = alone && hb_buffer_get_length(l->buffer) == 1 ? shaped_glyph(l, 0) : 0;
        // Rules may skip over marks and ligatures, which would make neighbours of glyphs that are not.
        const bool plain = glyph != 0 && hb_ot_layout_get_glyph_class(hb_font_get_face(l->face->font), glyph) <=
                                             HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH;
        l->table->glyphs[i] = plain ? (uint16_t)glyph : 0;
        l->table->advances[i][COUNT] = (int16_t)(plain ? alone->x_advance + 1 : IRREGULAR);
    }
    hb_set_t *glyphs = hb_set_create();
    for (uint32_t i = 0; i < COUNT; i++) {
        hb_set_add(glyphs, nominal_glyph(l, i));
        hb_set_add(glyphs, l->table->glyphs[i]);
    }
    l->table->usable &= hb_set_allocation_successful(glyphs) != 0;
    learn_rules(l, HB_OT_TAG_GSUB, glyphs);
    learn_rules(l, HB_OT_TAG_GPOS, glyphs);
    hb_set_destroy(glyphs);
}

static int16_t learn_pair(const learner *l, uint32_t left, uint32_t right) {
    limn_plain_table *table = l->table;
    const hb_glyph_position_t *pair = shape(l, (uint32_t[]){code_at(l, left), code_at(l, right)}, 2);
    const bool plain = pair && hb_buffer_get_length(l->buffer) == 2 && table->glyphs[left] &&
                       shaped_glyph(l, 0) == table->glyphs[left] && shaped_glyph(l, 1) == table->glyphs[right] &&
                       pair[1].x_advance + 1 == table->advances[right][COUNT];
    return table->advances[left][right] = (int16_t)(plain ? pair[0].x_advance + 1 : IRREGULAR);
}

static bool learn_window(const learner *l, const uint32_t *codes, uint32_t count, window *w) {
    const hb_glyph_position_t *positions = shape(l, codes, count);
    unsigned length;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(l->buffer, &length);
    for (uint32_t i = 0; positions && i < length; i++) {
        const uint32_t start = infos[i].cluster, end = i + 1 < length ? infos[i + 1].cluster : count;
        const uint16_t glyph = (uint16_t)infos[i].codepoint;
        // A new glyph that rules mention could tie in characters outside the window.
        const bool changed = glyph != l->table->glyphs[index_of(l, codes[start])];
        if (end <= start || glyph == 0 || (changed && l->table->mentioned[glyph / 8] >> glyph % 8 & 1)) {
            return false;
        }
        w->glyphs[start] = glyph;
        for (uint32_t at = start; at < end; at++) {
            w->advances[at] = (float)positions[i].x_advance / (float)(end - start);
        }
    }
    return positions && length > 0;
}

static const window *find_window(const learner *l, const uint32_t *codes, uint32_t count) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < count; i++) {
        key = key << CODE_BITS | (index_of(l, codes[i]) + 1);
    }
    window *w = &l->table->windows[key * 0x9e3779b97f4a7c15 >> (64 - WINDOW_BITS)];
    if (w->codes != key) {
        *w = (window){.codes = key};
        w->plain = learn_window(l, codes, count, w);
    }
    return w;
}

static void set_char(limn_paragraph *p, uint32_t index, uint16_t glyph, float advance) {
    p->glyphs.items[index] = (limn_glyph){.id = glyph};
    limn_char *c = &p->chars[index];
    c->advance = advance;
    c->first_glyph = index;
    c->glyph_count = glyph != 0 && p->codes[index] != ' ';
    c->starts_grapheme = true;
    c->starts_cluster = glyph != 0;
}

// Shapes a stretch of tied characters, and kerns the one before it. Its neighbours must come through unchanged.
static bool shape_stretch(const learner *l, limn_paragraph *p, uint32_t start, uint32_t end, float scale,
                          bool ligatures) {
    const uint32_t first = start - (start > 0), last = end - (end == p->count);
    const window *w = last - first < MAX_WINDOW ? find_window(l, p->codes + first, last - first + 1) : NULL;
    if (!w || !w->plain) {
        return false;
    }
    for (uint32_t i = first; i <= last; i++) {
        const uint32_t index = index_of(l, p->codes[i]);
        const uint16_t glyph = w->glyphs[i - first], alone = l->table->glyphs[index];
        const float advance = w->advances[i - first];
        if (alone == 0 || (glyph != alone && (i < start || i == end || !ligatures)) ||
            (i == end && advance + 1 != (float)l->table->advances[index][COUNT])) {
            return false;
        }
        set_char(p, i, glyph, advance * scale);
    }
    return true;
}

bool limn_shape_plain(limn_paragraph *paragraph, limn_face *face, float size, bool ligatures) {
    learner l = {face->plain[paragraph->alphabet], face, paragraph->buffer, alphabets[paragraph->alphabet]};
    if (!l.table) {
        l.table = face->plain[paragraph->alphabet] = SDL_calloc(1, sizeof *l.table);
        if (!l.table) {
            return false;
        }
        learn_font(&l);
    }
    if (!l.table->usable) {
        return false;
    }
    const uint32_t *codes = paragraph->codes, count = paragraph->count;
    const float scale = size * face->ems_per_unit;
    uint32_t start = 0, free_from = 0; // of the stretch, and of where its window may lie
    uint64_t ties = 0, subjects = 0;
    bool irregular = false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t left = index_of(&l, codes[i]), right = i + 1 < count ? index_of(&l, codes[i + 1]) : COUNT;
        int16_t advance = l.table->advances[left][right];
        if (advance == UNKNOWN) {
            advance = learn_pair(&l, left, right);
        }
        set_char(paragraph, i, l.table->glyphs[left], (float)(advance - 1) * scale);
        irregular |= advance == IRREGULAR;
        subjects |= l.table->subjects[left];
        const uint64_t tie = right == COUNT ? 0 : l.table->rules[left] & l.table->rules[right];
        ties |= tie;
        if (tie) {
            continue;
        }
        // Characters that are only context, such as the digits that raise a colon, do nothing by themselves.
        if (irregular || (i - start >= 2 && (ties & subjects))) {
            if (start < free_from || !shape_stretch(&l, paragraph, start, i + 1, scale, ligatures)) {
                return false;
            }
            free_from = i + 2;
        }
        start = i + 1;
        ties = subjects = 0;
        irregular = false;
    }
    paragraph->glyphs.count = count;
    return true;
}
