#include "text/shape.h"

#include "text/plain.h"

enum { ZERO_WIDTH_SPACE = 0x200b, ZERO_WIDTH_JOINER = 0x200d, EMOJI_SELECTOR = 0xfe0f, FIRST_RIGHT_TO_LEFT = 0x590 };

// FriBidi's time grows with the square of a paragraph's isolates, so late ones are ignored. HarfBuzz's grows with the
// square of a run of marks, so a long run is cut: after a space if it has one.
enum { MAX_ISOLATES = 1024, MAX_GRAPHEME = 32, LONG_RUN = 512, MAX_RUN = 1024 };

// The arrays' contents are lost.
static bool reserve(limn_paragraph *p, size_t count) {
    if (p->chars && count <= p->capacity) {
        return true;
    }
    SDL_free(p->chars);
    p->capacity = count + count / 2 + 64;
    p->chars = SDL_malloc(p->capacity * (sizeof *p->chars + sizeof *p->codes + sizeof *p->types + sizeof *p->brackets +
                                         sizeof *p->order + sizeof *p->levels + sizeof *p->breaks));
    if (!p->chars) {
        return false;
    }
    p->codes = (void *)(p->chars + p->capacity);
    p->types = (void *)(p->codes + p->capacity);
    p->brackets = (void *)(p->types + p->capacity);
    p->order = (void *)(p->brackets + p->capacity);
    p->levels = (void *)(p->order + p->capacity);
    p->breaks = (void *)(p->levels + p->capacity);
    return true;
}

// How many bytes of line end start here: LF, VT, FF, CR, CR LF, or Unicode's next line and two separators.
static uint32_t line_end_length(const uint8_t *at, size_t left) {
    if (at[0] >= '\n' && at[0] <= '\r') {
        return at[0] == '\r' && left > 1 && at[1] == '\n' ? 2 : 1;
    }
    if (at[0] == 0xc2 && left > 1 && at[1] == 0x85) {
        return 2;
    }
    return at[0] == 0xe2 && left > 2 && at[1] == 0x80 && (at[2] & 0xfe) == 0xa8 ? 3 : 0;
}

bool limn_read_paragraph(limn_paragraph *paragraph, const char *text, uint32_t start, uint32_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    uint32_t end = start, ending = 0;
    bool printable = true;
    for (; end < length; end++) {
        if (bytes[end] < ' ' || bytes[end] > '~') {
            ending = line_end_length(bytes + end, length - end);
            if (ending) {
                break;
            }
            printable &= bytes[end] >= LIMN_PLAIN_FIRST;
        }
    }
    if (!reserve(paragraph, end - start)) {
        return false;
    }
    uint32_t count = 0, lowest = UINT32_MAX, highest = 0;
    for (uint32_t offset = start; offset < end; count++) {
        paragraph->chars[count] = (limn_char){.offset = offset};
        if (bytes[offset] < 0x80) {
            paragraph->codes[count] = bytes[offset++];
        } else {
            const char *next = text + offset;
            const uint32_t code = SDL_StepUTF8(&next, &(size_t){end - offset});
            paragraph->codes[count] = code <= 0x10ffff ? code : SDL_INVALID_UNICODE_CODEPOINT;
            lowest = SDL_min(lowest, code);
            highest = SDL_max(highest, code);
            offset = (uint32_t)(next - text);
        }
    }
    paragraph->count = count;
    paragraph->end = end;
    paragraph->next = end + ending;
    paragraph->alphabet = limn_find_alphabet(lowest, highest);
    paragraph->alphabetic = printable && paragraph->alphabet < LIMN_ALPHABET_COUNT;
    return true;
}

static bool find_levels(limn_paragraph *p, limn_direction direction) {
    p->has_levels = direction == LIMN_RIGHT_TO_LEFT;
    p->base = p->has_levels ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    for (uint32_t i = 0; !p->alphabetic && !p->has_levels && i < p->count; i++) {
        p->has_levels = p->codes[i] >= FIRST_RIGHT_TO_LEFT;
    }
    if (!p->has_levels || p->count == 0) {
        return true;
    }
    if (direction == LIMN_DIRECTION_AUTO) {
        p->base = FRIBIDI_PAR_ON;
    }
    const FriBidiStrIndex count = (FriBidiStrIndex)p->count;
    fribidi_get_bidi_types(p->codes, count, p->types);
    for (uint32_t i = 0, isolates = 0; i < p->count; i++) {
        if (FRIBIDI_IS_ISOLATE(p->types[i]) && ++isolates > 2 * MAX_ISOLATES) {
            p->types[i] = FRIBIDI_TYPE_BN;
        }
    }
    fribidi_get_bracket_types(p->codes, count, p->types, p->brackets);
    return fribidi_get_par_embedding_levels_ex(p->types, p->brackets, count, &p->base, p->levels) || SDL_OutOfMemory();
}

static hb_unicode_general_category_t category(uint32_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

// Marks, joiners, skin tones, emoji tags and the vowels and finals of Hangul spelt in parts.
static bool extends_grapheme(uint32_t code) {
    if (code < 0x300) {
        return false;
    }
    const hb_unicode_general_category_t kind = category(code);
    return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK || kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || code == ZERO_WIDTH_JOINER ||
           (code >= 0x1f3fb && code <= 0x1f3ff) || (code >= 0xe0020 && code <= 0xe007f) ||
           (code >= 0x1160 && code <= 0x11ff);
}

// Where the grapheme that begins at `start` ends: the rules of UAX #29 that text is likely to meet.
static uint32_t grapheme_end(const limn_paragraph *p, uint32_t start) {
    const uint32_t *codes = p->codes;
    uint32_t end = start + 1;
    if (end < p->count && limn_is_regional_indicator(codes[start]) && limn_is_regional_indicator(codes[end])) {
        end++;
    }
    while (end < p->count && end - start < MAX_GRAPHEME &&
           (extends_grapheme(codes[end]) || (codes[end - 1] == ZERO_WIDTH_JOINER &&
                                             category(codes[end]) == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL))) {
        end++;
    }
    return end;
}

// Characters that HarfBuzz hides when a font lacks them.
static bool is_invisible(uint32_t code) {
    return code >= 0xad && (category(code) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
                            (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0xe0100 && code <= 0xe01ef));
}

static bool has_glyph(const limn_face *face, uint32_t code) {
    return hb_font_get_nominal_glyph(face->font, code, &(hb_codepoint_t){0}) || is_invisible(code);
}

// How many of a grapheme's code points a font can show, an accent counting if the font has it built into the letter.
static uint32_t coverage(const limn_face *face, const uint32_t *codes, uint32_t count) {
    uint32_t base = codes[0], covered = has_glyph(face, base);
    for (; covered > 0 && covered < count; covered++) {
        hb_codepoint_t composed;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, codes[covered], &composed) &&
            has_glyph(face, composed)) {
            base = composed;
        } else if (!has_glyph(face, codes[covered])) {
            break;
        }
    }
    return covered;
}

// The first that shows most of it, but one with colours if it asks for them.
static uint16_t choose_face(const limn_chain *chain, const uint32_t *codes, uint32_t count) {
    const bool wants_color = count > 1 && codes[1] == EMOJI_SELECTOR;
    uint16_t best = 0;
    for (uint32_t i = 0, most = 0; i < chain->count && most < count + wants_color; i++) {
        const uint32_t covered = coverage(chain->faces[i], codes, count);
        const uint32_t score = covered + (covered > 0 && wants_color && chain->faces[i]->colored);
        if (score > most) {
            most = score;
            best = (uint16_t)i;
        }
    }
    return best;
}

// Code points of one font, script and level, which HarfBuzz shapes together.
typedef struct run {
    uint32_t start, end;
    hb_script_t script; // invalid while it has only digits, spaces and punctuation
    uint16_t face;
    FriBidiLevel level;
} run;

static hb_script_t script_of(uint32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    const bool shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? HB_SCRIPT_INVALID : script;
}

// Also marks its graphemes.
static run next_run(limn_paragraph *p, const limn_chain *chain, uint32_t start) {
    run r = {.start = start, .end = start};
    while (r.end < p->count && r.end - start < MAX_RUN && (r.end - start < LONG_RUN || p->codes[r.end - 1] != ' ')) {
        const uint32_t at = r.end, end = grapheme_end(p, at);
        const bool unseen = end == at + 1 && is_invisible(p->codes[at]);
        const uint16_t face = unseen ? r.face : choose_face(chain, p->codes + at, end - at);
        const FriBidiLevel level = p->has_levels ? p->levels[at] : 0;
        const hb_script_t script = script_of(p->codes[at]);
        if (at > start && (face != r.face || level != r.level || (script && r.script && script != r.script))) {
            break;
        }
        p->chars[at].starts_grapheme = true;
        r = (run){start, end, script ? script : r.script, face, level};
    }
    return r;
}

static void run_harfbuzz(limn_paragraph *p, const run *r, const limn_face *face, bool ligatures) {
    hb_buffer_clear_contents(p->buffer);
    hb_buffer_add_codepoints(p->buffer, p->codes, (int)p->count, r->start, (int)(r->end - r->start));
    hb_buffer_set_direction(p->buffer, r->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(p->buffer, r->script ? r->script : HB_SCRIPT_LATIN);
    hb_feature_t features[2 + LIMN_MAX_FEATURES];
    features[0] = (hb_feature_t){.tag = HB_TAG('l', 'i', 'g', 'a'), .end = HB_FEATURE_GLOBAL_END};
    features[1] = (hb_feature_t){.tag = HB_TAG('c', 'l', 'i', 'g'), .end = HB_FEATURE_GLOBAL_END};
    SDL_memcpy(features + 2, face->features, face->feature_count * sizeof *features);
    hb_shape(face->font, p->buffer, features + (ligatures ? 2 : 0), face->feature_count + (ligatures ? 0 : 2));
}

// Shares a cluster's width among its graphemes. Right to left, the first of them is at the cluster's right end.
static void finish_cluster(limn_paragraph *p, uint32_t start, uint32_t end, float width, bool reversed) {
    limn_char *first = &p->chars[start];
    first->starts_cluster = first->starts_grapheme;
    uint32_t graphemes = 1;
    for (uint32_t i = start + 1; i < end; i++) {
        graphemes += p->chars[i].starts_grapheme;
    }
    first->advance = width / (float)graphemes;
    for (uint32_t i = start + 1; i < end; i++) {
        p->chars[i].advance = p->chars[i].starts_grapheme ? first->advance : 0;
    }
    for (uint32_t i = 0; reversed && i < first->glyph_count; i++) {
        p->glyphs.items[first->first_glyph + i].x -= width - first->advance;
    }
}

static bool collect_glyphs(limn_paragraph *p, const run *r, float scale) {
    const bool reversed = r->level & 1;
    if (reversed) {
        hb_buffer_reverse_clusters(p->buffer); // into the text's order, each cluster's glyphs still left to right
    }
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(p->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(p->buffer, NULL);
    if (!hb_buffer_allocation_successful(p->buffer)) {
        return SDL_OutOfMemory();
    }
    if (!LIMN_ARRAY_RESERVE(&p->glyphs, p->glyphs.count + count)) {
        return false;
    }
    for (uint32_t i = 0, start = r->start; i < count;) {
        limn_char *first = &p->chars[start];
        first->first_glyph = (uint32_t)p->glyphs.count;
        float pen = 0;
        // A font may shape apart what is one grapheme to us.
        do {
            p->glyphs.items[p->glyphs.count++] =
                (limn_glyph){pen + (float)positions[i].x_offset * scale, -(float)positions[i].y_offset * scale,
                             (uint16_t)infos[i].codepoint, r->face};
            pen += (float)positions[i].x_advance * scale;
            i++;
        } while (i < count && (infos[i].cluster <= SDL_max(start, infos[i - 1].cluster) ||
                               !p->chars[infos[i].cluster].starts_grapheme));
        first->glyph_count = (uint32_t)p->glyphs.count - first->first_glyph;
        const uint32_t end = i < count ? infos[i].cluster : r->end;
        finish_cluster(p, start, end, pen, reversed);
        start = end;
    }
    return true;
}

bool limn_shape_paragraph(limn_paragraph *paragraph, const limn_chain *chain, float size, limn_direction direction,
                          bool ligatures) {
    if (!paragraph->buffer) {
        paragraph->buffer = hb_buffer_create();
    }
    if (!find_levels(paragraph, direction) || !LIMN_ARRAY_RESERVE(&paragraph->glyphs, paragraph->count)) {
        return false;
    }
    if (paragraph->alphabetic && !paragraph->has_levels &&
        limn_shape_plain(paragraph, chain->faces[0], size, ligatures)) {
        return true;
    }
    paragraph->glyphs.count = 0;
    for (uint32_t i = 0; i < paragraph->count; i++) {
        paragraph->chars[i] = (limn_char){.offset = paragraph->chars[i].offset};
        const uint32_t code = paragraph->codes[i];
        if (code < ' ' || (code >= 0x7f && code < 0xa0)) { // a control character, which fonts would show as a box
            paragraph->codes[i] = ZERO_WIDTH_SPACE;
        }
    }
    for (uint32_t start = 0; start < paragraph->count;) {
        const run r = next_run(paragraph, chain, start);
        const limn_face *face = chain->faces[r.face];
        paragraph->colored |= face->colored;
        run_harfbuzz(paragraph, &r, face, ligatures);
        if (!collect_glyphs(paragraph, &r, size * face->ems_per_unit)) {
            return false;
        }
        start = r.end;
    }
    return true;
}

void limn_free_paragraph(limn_paragraph *paragraph) {
    hb_buffer_destroy(paragraph->buffer);
    LIMN_ARRAY_FREE(&paragraph->glyphs);
    SDL_free(paragraph->chars);
    *paragraph = (limn_paragraph){0};
}
