// Data URIs. Plain base64 is decoded as the window slides over it.
#include "gltf/json.h"

enum { NOT_BASE64 = 64, DECODER_SLACK = 32 };

static uint32_t sextet(char character) {
    // For ASCII from '+' to 'z'. The URL-safe '-' and '_' count too.
    static const uint8_t values[] = {62, 64, 62, 64, 63, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 64, 64, 64, 64, 64,
                                     64, 64, 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                                     18, 19, 20, 21, 22, 23, 24, 25, 64, 64, 64, 64, 63, 64, 26, 27, 28, 29, 30, 31,
                                     32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51};
    const uint32_t index = (uint32_t)(character - '+');
    return index < sizeof values ? values[index] : NOT_BASE64;
}

#ifdef SDL_AVX2_INTRINSICS
// The method of Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2 Instructions" (2018): a character's
// high half selects what to add to it, and multiply-adds join the sextets.
SDL_TARGETING("avx2") static size_t decode_with_avx2(const char *text, size_t length, uint8_t *out) {
    // One bit for each high half from 2 to 7, and for each low half, the high halves that make it a base64 character.
    const __m256i row_bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 0, 1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i valid_rows =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(42, 62, 62, 62, 62, 62, 62, 62, 62, 62, 60, 21, 20, 20, 20, 21));
    const __m256i shifts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 63 - '/', 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a', 0, 0, 0, 0, 0, 0, 0, 0));
    const __m256i byte_order =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
    size_t done = 0;
    for (; done + 32 <= length; done += 32, out += 24) {
        const __m256i characters = _mm256_loadu_si256((const __m256i *)(text + done));
        const __m256i rows = _mm256_and_si256(_mm256_srli_epi16(characters, 4), _mm256_set1_epi8(15));
        const __m256i valid =
            _mm256_and_si256(_mm256_shuffle_epi8(row_bits, rows), _mm256_shuffle_epi8(valid_rows, characters));
        if (_mm256_movemask_epi8(_mm256_cmpeq_epi8(valid, _mm256_setzero_si256()))) {
            break;
        }
        const __m256i shift_index = _mm256_add_epi8(rows, _mm256_cmpeq_epi8(characters, _mm256_set1_epi8('/')));
        const __m256i sextets = _mm256_add_epi8(characters, _mm256_shuffle_epi8(shifts, shift_index));
        const __m256i pairs = _mm256_maddubs_epi16(sextets, _mm256_set1_epi16(0x0140));
        const __m256i triples =
            _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x00011000)), byte_order);
        _mm256_storeu_si256((__m256i *)out,
                            _mm256_permutevar8x32_epi32(triples, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7)));
    }
    return done;
}
#endif

// Decodes whole groups of four characters for as long as there are any, and returns how many characters that was.
// `out` may be `text`; otherwise it needs DECODER_SLACK bytes to spare.
static size_t decode_groups(const char *text, size_t length, uint8_t *out) {
    size_t done = 0;
#ifdef SDL_AVX2_INTRINSICS
    if (SDL_HasAVX2()) {
        done = decode_with_avx2(text, length, out);
    }
#endif
    for (out += done / 4 * 3; done + 4 <= length; done += 4, out += 3) {
        const char *p = text + done;
        const uint32_t a = sextet(p[0]), b = sextet(p[1]), c = sextet(p[2]), d = sextet(p[3]);
        if ((a | b | c | d) & NOT_BASE64) {
            break;
        }
        out[0] = (uint8_t)(a << 2 | b >> 4);
        out[1] = (uint8_t)(b << 4 | c >> 2);
        out[2] = (uint8_t)(c << 6 | d);
    }
    return done;
}

// Decodes the incomplete last group, if any, and passes its padding.
static const char *decode_tail(const char *p, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0, count = 0;
    for (; count < 3 && sextet(p[count]) != NOT_BASE64; count++) {
        bits |= sextet(p[count]) << (18 - 6 * count);
    }
    if (count == 1) {
        return p;
    }
    for (uint32_t i = 1; i < count; i++) {
        bytes[(*size)++] = (uint8_t)(bits >> (24 - 8 * i));
    }
    p += count;
    p += *p == '=';
    return p + (*p == '=');
}

// Decodes from the start of the payload, and returns where that stopped.
static const char *stream_base64(json_reader *json, const char *p, gltf_block *block, size_t *size) {
    const char *quote = memchr(p, '"', (size_t)(json->end - p));
    const uint64_t longest = quote ? (uint64_t)(quote - p) : json->source->size - json_offset(json, p);
    if (!limn_gltf_grow(block, 0, longest / 4 * 3 + DECODER_SLACK)) {
        return NULL;
    }
    for (;;) {
        const size_t done = decode_groups(p, (size_t)((quote ? quote : json->end) - p), block->bytes + *size);
        *size += done / 4 * 3;
        p += done;
        if (quote || json->end - p >= 8 || !json_has_more(json)) {
            return decode_tail(p, block->bytes, size);
        }
        p = limn_json_seek(json, json_offset(json, p), 0);
        if (!p) {
            return NULL;
        }
    }
}

// Any data URI, in place: percent escapes, base64 broken into lines, or no base64 at all.
static bool decode_in_place(char *uri, const uint8_t **bytes, uint64_t *size) {
    char *comma = strchr(uri, ',');
    if (!comma) {
        return SDL_SetError("the data URI has no comma");
    }
    char *payload = comma + 1;
    size_t length = limn_gltf_unescape_uri(payload);
    if (comma - uri >= 7 && SDL_strncasecmp(comma - 7, ";base64", 7) == 0) {
        size_t kept = 0;
        for (size_t i = 0; i < length; i++) {
            payload[kept] = payload[i];
            kept += !json_is_space(payload[i]);
        }
        payload[kept] = 0;
        const size_t done = decode_groups(payload, kept, (uint8_t *)payload);
        length = done / 4 * 3;
        if (decode_tail(payload + done, (uint8_t *)payload, &length) != payload + kept) {
            return SDL_SetError("the data URI is not valid base64");
        }
    }
    *bytes = (const uint8_t *)payload;
    *size = length;
    return true;
}

// Where the payload starts, for a string that opens in the usual way with "data:TYPE;base64,".
static const char *find_payload(const json_reader *json, const char *p) {
    if (memcmp(p, "\"data:", 6) != 0) {
        return NULL;
    }
    const char *comma = memchr(p, ',', (size_t)SDL_min(json->end - p, 100));
    if (!comma || comma - p < 13 || memcmp(comma - 7, ";base64", 7) != 0) {
        return NULL;
    }
    for (p++; p < comma; p++) {
        if ((int8_t)*p < ' ' || *p == '"' || *p == '\\') {
            return NULL;
        }
    }
    return comma + 1;
}

const char *limn_json_uri(json_reader *json, const char *p, const char **text, const uint8_t **bytes, uint64_t *size) {
    *text = NULL;
    *bytes = NULL;
    const char *payload = find_payload(json, p);
    if (payload) {
        const uint64_t offset = json_offset(json, p);
        gltf_block block = {0};
        size_t length = 0;
        const char *stop = stream_base64(json, payload, &block, &length);
        if (stop && *stop == '"') {
            *size = length;
            *bytes = limn_gltf_keep(json->loader, &block, length);
            return *bytes ? stop + 1 : NULL;
        }
        SDL_free(block.allocation);
        if (stop && offset < json->window_offset) {
            p = limn_json_seek(json, offset, 0);
        } else {
            p = stop ? (const char *)json->window.bytes + (offset - json->window_offset) : NULL;
        }
    }
    p = p ? limn_json_string(json, p, text) : NULL;
    if (!p || SDL_strncasecmp(*text, "data:", 5) != 0) {
        return p;
    }
    char *uri = gltf_writable(*text);
    *text = NULL;
    return decode_in_place(uri, bytes, size) ? p : NULL;
}
