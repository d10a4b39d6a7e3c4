// JSON tokens, read through a window that slides over the source, so that the text stays in the cache and is never
// in memory as a whole. A reader takes the position of a token and returns the position after it, or NULL with the
// error set. Zeros follow the window's end, so readers look ahead freely and need no bounds checks.
//
// Any reader may move the window: keep only the position that it returns.
#ifndef LIMN_GLTF_JSON_H
#define LIMN_GLTF_JSON_H

#include "base/array.h"
#include "gltf/loader.h"

#include <SDL3/SDL_intrin.h>

// SSE2 is part of every 64-bit x86 processor.
#if defined(SDL_SSE2_INTRINSICS) && (defined(__x86_64__) || defined(_M_X64))
#define GLTF_SSE2 1
#endif

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { JSON_WINDOW = 1024 }; // so that small inputs make it slide
#else
enum { JSON_WINDOW = 256 << 10 };
#endif
enum { JSON_PADDING = 64 };

typedef struct json_reader {
    const char *slide_at; // from here on, too little is left in the window
    const char *end;
    gltf_loader *loader;
    const gltf_source *source;
    gltf_block window;
    uint64_t window_offset;
    const char *fault; // where the text was found wrong, or NULL after any other failure
    LIMN_ARRAY(char) closers;
} json_reader;

// Fills a window of at least `size` bytes from `offset` in the source, and returns its start.
const char *limn_json_seek(json_reader *json, uint64_t offset, uint64_t size);
// Whether the last fault may only be the end of the window, with more of the source to come.
bool limn_json_ran_out(const json_reader *json);
// The line of the last fault, or zero. Moves the window.
uint64_t limn_json_fault_line(json_reader *json);
void limn_json_close(json_reader *json);

LIMN_COLD const char *limn_json_fail(json_reader *json, const char *p, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(3);
// "expected `what`, found ...", for a value of the wrong type.
LIMN_COLD const char *limn_json_expected(json_reader *json, const char *p, const char *what);
LIMN_COLD const char *limn_json_syntax(json_reader *json, const char *p, const char *what);

// A string as valid UTF-8 that the model owns.
const char *limn_json_string(json_reader *json, const char *p, const char **text);
// Passes over any value. With `text`, the model gets a copy of it.
const char *limn_json_value(json_reader *json, const char *p, const char **text);

// number.c

// Passes over a number.
const char *limn_json_number(json_reader *json, const char *p);
// The nearest float, or the largest.
const char *limn_json_any_float(json_reader *json, const char *p, float *value);
// A whole number up to `most`, however it is written.
const char *limn_json_any_integer(json_reader *json, const char *p, uint64_t most, uint64_t *value);
// An array of at most `most` floats.
const char *limn_json_floats(json_reader *json, const char *p, float *values, uint32_t most, uint32_t *count);

// data_uri.c

// A URI's text, or if it is a data URI, its bytes.
const char *limn_json_uri(json_reader *json, const char *p, const char **text, const uint8_t **bytes, uint64_t *size);

LIMN_INLINE uint64_t json_offset(const json_reader *json, const char *p) {
    return json->window_offset + (uint64_t)(p - (const char *)json->window.bytes);
}

LIMN_INLINE bool json_has_more(const json_reader *json) {
    return json_offset(json, json->end) < json->source->size;
}

LIMN_INLINE uint64_t json_word(const char *p) {
    uint64_t word;
    memcpy(&word, p, sizeof word);
    return word;
}

// Called between the members of objects and arrays.
LIMN_INLINE const char *json_slide(json_reader *json, const char *p) {
    return LIMN_UNLIKELY(p >= json->slide_at) ? limn_json_seek(json, json_offset(json, p), 0) : p;
}

LIMN_INLINE bool json_is_space(char character) {
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

LIMN_INLINE const char *json_skip_space(const char *p) {
    if (LIMN_LIKELY((uint8_t)*p > ' ')) {
        return p;
    }
    if (p[0] == ' ' && (uint8_t)p[1] > ' ') {
        return p + 1;
    }
#ifdef GLTF_SSE2
    for (;; p += 16) {
        const __m128i text = _mm_loadu_si128((const __m128i *)p);
        const __m128i blanks =
            _mm_or_si128(_mm_cmpeq_epi8(text, _mm_set1_epi8(' ')), _mm_cmpeq_epi8(text, _mm_set1_epi8('\t')));
        const __m128i breaks =
            _mm_or_si128(_mm_cmpeq_epi8(text, _mm_set1_epi8('\n')), _mm_cmpeq_epi8(text, _mm_set1_epi8('\r')));
        const uint32_t others = (uint32_t)_mm_movemask_epi8(_mm_or_si128(blanks, breaks)) ^ 0xFFFF;
        if (others) {
            return p + limn_lowest_bit(others);
        }
    }
#else
    while (json_is_space(*p)) {
        p += json_word(p) == 0x2020202020202020 ? 8 : 1;
    }
    return p;
#endif
}

// The first quote, backslash, control character or byte that is not ASCII.
LIMN_INLINE const char *json_skip_plain(const char *p) {
#ifdef GLTF_SSE2
    for (;; p += 16) {
        const __m128i text = _mm_loadu_si128((const __m128i *)p);
        const __m128i marks =
            _mm_or_si128(_mm_cmpeq_epi8(text, _mm_set1_epi8('"')), _mm_cmpeq_epi8(text, _mm_set1_epi8('\\')));
        const uint32_t stops =
            (uint32_t)_mm_movemask_epi8(_mm_or_si128(marks, _mm_cmplt_epi8(text, _mm_set1_epi8(' '))));
        if (stops) {
            return p + limn_lowest_bit(stops);
        }
    }
#else
    while ((int8_t)*p >= ' ' && *p != '"' && *p != '\\') {
        p++;
    }
    return p;
#endif
}

// How many of a word's characters, from the first, are digits.
LIMN_INLINE uint32_t json_count_digits(uint64_t word) {
    const uint64_t values = word ^ 0x3030303030303030;
    const uint64_t others = ((values + 0x7676767676767676) | values) & 0x8080808080808080;
    return others ? limn_lowest_bit(others) / 8 : 8;
}

// The value of a word's first 1 to 8 digits, summed in pairs, then in fours.
LIMN_INLINE uint32_t json_digits_value(uint64_t word, uint32_t count) {
    word = (word << (64 - 8 * count)) & 0x0F0F0F0F0F0F0F0F;
    word = (word * (10 * 256 + 1) >> 8) & 0x00FF00FF00FF00FF;
    word = (word * (100 * 65536 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return (uint32_t)(word * (((uint64_t)10000 << 32) + 1) >> 32);
}

LIMN_INLINE const char *json_integer(json_reader *json, const char *p, uint64_t most, uint64_t *value) {
    const uint64_t word = json_word(p);
    const uint32_t count = json_count_digits(word);
    if (LIMN_LIKELY(count - 1 < 7 && p[count] != '.' && (p[count] | 32) != 'e' && ((*p != '0') | (count == 1)))) {
        *value = json_digits_value(word, count);
        if (LIMN_LIKELY(*value <= most)) {
            return p + count;
        }
    }
    return limn_json_any_integer(json, p, most, value);
}

#endif
