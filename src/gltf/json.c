// The window, strings, and passing over values that the schema does not describe.
#include "gltf/json.h"

enum { LOOKAHEAD = JSON_WINDOW / 16, LONGEST_TOKEN_TAIL = 16 };

const char *limn_json_seek(json_reader *json, uint64_t offset, uint64_t size) {
    json->fault = NULL;
    const uint64_t left = json->source->size - offset;
    const uint64_t wanted = SDL_min(left, SDL_max(size, (uint64_t)JSON_WINDOW));
    if (wanted + JSON_PADDING > json->window.capacity && !limn_gltf_grow(&json->window, 0, wanted + JSON_PADDING)) {
        return NULL;
    }
    char *start = (char *)json->window.bytes;
    const float fraction = GLTF_PARSED * (float)offset / (float)json->source->size;
    if (!limn_gltf_report(json->loader, fraction) ||
        !limn_gltf_read_source(json->source, offset, start, (size_t)wanted)) {
        return NULL;
    }
    memset(start + wanted, 0, JSON_PADDING);
    json->window_offset = offset;
    json->end = start + wanted;
    json->slide_at = wanted < left ? json->end - LOOKAHEAD : json->end + JSON_PADDING;
    return start;
}

bool limn_json_ran_out(const json_reader *json) {
    return json->fault && json->end - json->fault <= LONGEST_TOKEN_TAIL && json_has_more(json);
}

uint64_t limn_json_fault_line(json_reader *json) {
    if (!json->fault) {
        return 0;
    }
    const uint64_t fault = json_offset(json, json->fault);
    uint64_t line = 1;
    for (uint64_t offset = 0; offset < fault;) {
        const char *p = limn_json_seek(json, offset, 0);
        if (!p) {
            return 0;
        }
        const size_t size = (size_t)SDL_min(fault - offset, (uint64_t)(json->end - p));
        for (size_t i = 0; i < size; i++) {
            line += p[i] == '\n';
        }
        offset += size;
    }
    return line;
}

void limn_json_close(json_reader *json) {
    SDL_free(json->window.allocation);
    LIMN_ARRAY_FREE(&json->closers);
}

const char *limn_json_fail(json_reader *json, const char *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_SetErrorV(format, arguments);
    va_end(arguments);
    json->fault = SDL_min(p, json->end);
    return NULL;
}

const char *limn_json_syntax(json_reader *json, const char *p, const char *what) {
    if (p >= json->end) {
        return limn_json_fail(json, p, "JSON syntax error: expected %s, but the text ends", what);
    }
    if (SDL_isprint(*p)) {
        return limn_json_fail(json, p, "JSON syntax error: expected %s, found '%c'", what, *p);
    }
    return limn_json_fail(json, p, "JSON syntax error: expected %s, found the byte 0x%02X", what, (uint8_t)*p);
}

const char *limn_json_expected(json_reader *json, const char *p, const char *what) {
    const char *found = *p == '{'                                                 ? "an object"
                        : *p == '['                                               ? "an array"
                        : *p == '"'                                               ? "a string"
                        : *p == '-' || SDL_isdigit(*p)                            ? "a number"
                        : memcmp(p, "true", 4) == 0 || memcmp(p, "false", 5) == 0 ? "a boolean"
                        : memcmp(p, "null", 4) == 0                               ? "null"
                                                                                  : NULL;
    return found ? limn_json_fail(json, p, "expected %s, found %s", what, found) : limn_json_syntax(json, p, what);
}

static const char escape_letters[] = "\"\\/bfnrt", escaped_characters[] = "\"\\/\b\f\n\r\t";

static const char *skip_string(json_reader *json, const char *p) {
    for (p = json_skip_plain(p + 1); *p != '"'; p = json_skip_plain(p)) {
        if ((uint8_t)*p >= 0x80) {
            while ((uint8_t)*p >= 0x80) {
                p++;
            }
        } else if (*p != '\\') {
            return limn_json_syntax(json, p, "the end of the string");
        } else if (p[1] == 'u' && gltf_hex(p + 2, 4) != GLTF_NOT_HEX) {
            p += 6;
        } else if (p[1] && strchr(escape_letters, p[1])) {
            p += 2;
        } else {
            return limn_json_syntax(json, p + 1, "an escape sequence");
        }
    }
    return p + 1;
}

static const char *skip_scalar(json_reader *json, const char *p) {
    if (*p == '"') {
        return skip_string(json, p);
    }
    if (*p == '-' || SDL_isdigit(*p)) {
        return limn_json_number(json, p);
    }
    if (memcmp(p, "true", 4) == 0 || memcmp(p, "null", 4) == 0) {
        return p + 4;
    }
    return memcmp(p, "false", 5) == 0 ? p + 5 : limn_json_syntax(json, p, "a value");
}

static const char *skip_key(json_reader *json, const char *p) {
    p = *p == '"' ? skip_string(json, p) : limn_json_syntax(json, p, "a key");
    if (!p) {
        return NULL;
    }
    p = json_skip_space(p);
    return *p == ':' ? json_skip_space(p + 1) : limn_json_syntax(json, p, "':'");
}

static const char *enter(json_reader *json, const char *p) {
    const uint32_t limit = json->loader->options.limits.max_depth;
    if (json->closers.count >= limit) {
        return limn_json_fail(json, p, "nested deeper than the limit of %" SDL_PRIu32 " (limits.max_depth)", limit);
    }
    char *closer = LIMN_ARRAY_PUSH(&json->closers);
    if (!closer) {
        return NULL;
    }
    *closer = *p == '{' ? '}' : ']';
    return json_skip_space(p + 1);
}

// Keeps its own stack, so that no depth of nesting can exhaust the thread's.
static const char *skip_value(json_reader *json, const char *p) {
    json->closers.count = 0;
    while (p) {
        const bool opens = *p == '{' || *p == '[';
        p = opens ? enter(json, p) : skip_scalar(json, p);
        bool needs_comma = !opens;
        while (p && json->closers.count) {
            const char closer = json->closers.items[json->closers.count - 1];
            p = json_skip_space(p);
            if (*p != closer) {
                if (needs_comma && *p != ',') {
                    return limn_json_syntax(json, p, closer == '}' ? "',' or '}'" : "',' or ']'");
                }
                p = json_skip_space(p + needs_comma);
                p = closer == '}' ? skip_key(json, p) : p;
                break;
            }
            json->closers.count--;
            needs_comma = true;
            p++;
        }
        if (!json->closers.count) {
            break;
        }
    }
    return p;
}

// Finds the end of the value at *start, first widening the window, and so moving *start, until all of it is in.
static const char *find_end(json_reader *json, const char **start) {
    for (;;) {
        json->fault = NULL;
        const char *end = skip_value(json, *start);
        if (end || !limn_json_ran_out(json)) {
            return end;
        }
        *start = limn_json_seek(json, json_offset(json, *start), 4 * (uint64_t)(json->end - *start));
        if (!*start) {
            return NULL;
        }
    }
}

const char *limn_json_value(json_reader *json, const char *p, const char **text) {
    const char *end = find_end(json, &p);
    if (!end || !text) {
        return end;
    }
    const size_t length = (size_t)(end - p);
    char *copy = gltf_alloc_small(json->loader, length + 1);
    if (!copy) {
        return NULL;
    }
    memcpy(copy, p, length);
    copy[length] = 0;
    *text = copy;
    return end;
}

// What C strings and UTF-8 cannot hold (a zero, half a surrogate pair, a stray byte) becomes U+FFFD.
static uint32_t next_code_point(const char **cursor) {
    const char *p = *cursor;
    if (*p != '\\') {
        return SDL_StepUTF8(cursor, NULL);
    }
    if (p[1] != 'u') {
        *cursor += 2;
        return (uint8_t)escaped_characters[strchr(escape_letters, p[1]) - escape_letters];
    }
    const uint32_t unit = gltf_hex(p + 2, 4);
    *cursor += 6;
    if (unit >> 10 == 0xD800 >> 10 && p[6] == '\\' && p[7] == 'u' && gltf_hex(p + 8, 4) >> 10 == 0xDC00 >> 10) {
        *cursor += 6;
        return 0x10000 + ((unit & 0x3FF) << 10 | (gltf_hex(p + 8, 4) & 0x3FF));
    }
    return unit == 0 || unit >> 11 == 0xD800 >> 11 ? SDL_INVALID_UNICODE_CODEPOINT : unit;
}

// Decodes a string that skip_string has passed, and returns its length. With no `out`, only measures it.
static size_t decode_string(const char *p, char *out) {
    size_t length = 0;
    for (p++; *p != '"';) {
        char encoded[4];
        const char *run = p;
        size_t size;
        if (*p != '\\' && (uint8_t)*p < 0x80) {
            p = json_skip_plain(p);
            size = (size_t)(p - run);
        } else {
            size = (size_t)(SDL_UCS4ToUTF8(next_code_point(&p), encoded) - encoded);
            run = encoded;
        }
        if (out) {
            memcpy(out + length, run, size);
        }
        length += size;
    }
    return length;
}

const char *limn_json_string(json_reader *json, const char *p, const char **text) {
    if (*p != '"') {
        return limn_json_expected(json, p, "a string");
    }
    const char *end = json_skip_plain(p + 1) + 1;
    const bool plain = end[-1] == '"';
    if (!plain && (end = find_end(json, &p)) == NULL) {
        return NULL;
    }
    const size_t length = plain ? (size_t)(end - p) - 2 : decode_string(p, NULL);
    char *copy = gltf_alloc_small(json->loader, length + 1);
    if (!copy) {
        return NULL;
    }
    if (plain) {
        // Whole words: the arena rounds sizes up to one, and the window is padded.
        for (size_t i = 0; i < length; i += 8) {
            memcpy(copy + i, p + 1 + i, 8);
        }
    } else {
        decode_string(p, copy);
    }
    copy[length] = 0;
    *text = copy;
    return end;
}
