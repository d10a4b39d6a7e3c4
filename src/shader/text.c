#include "shader/text.h"

#include "base/error.h"

#include <SDL3/SDL.h>
#include <sha2.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FILE_SIZE = 256 << 20 };

// Room for `count` more characters and a terminator.
static char *reserve(limn_string *string, size_t count) {
    string->failed = string->failed || !LIMN_ARRAY_RESERVE(&string->chars, string->chars.count + count + 1);
    return string->failed ? NULL : string->chars.items + string->chars.count;
}

void limn_string_add(limn_string *string, const char *chars, size_t count) {
    char *end = reserve(string, count);
    if (end) {
        memcpy(end, chars, count);
        end[count] = '\0';
        string->chars.count += count;
    }
}

static SDL_PRINTF_VARARG_FUNCV(2) void add_formatted(limn_string *string, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t count = (size_t)SDL_vsnprintf(NULL, 0, format, arguments);
    char *end = reserve(string, count);
    if (end) {
        SDL_vsnprintf(end, count + 1, format, again);
        string->chars.count += count;
    }
    va_end(again);
}

void limn_string_printf(limn_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(string, format, arguments);
    va_end(arguments);
}

char *limn_string_finish(limn_string *string, limn_arena *arena) {
    limn_string_add(string, "", 0);
    char *copy = string->failed ? NULL : limn_arena_copy(arena, string->chars.items, string->chars.count + 1, 1);
    LIMN_ARRAY_FREE(&string->chars);
    return copy;
}

void limn_note_fault(limn_string *faults) {
    // SDL has no message where it had no memory for one.
    faults->failed = faults->failed || !*SDL_GetError();
    limn_string_printf(faults, "%s%s", faults->chars.count ? "\n" : "", SDL_GetError());
}

const char *limn_keep_error(limn_arena *arena) {
    const char *copy = limn_arena_string(arena, SDL_GetError());
    return copy && *copy ? copy : "Out of memory";
}

bool limn_report_faults(limn_string *faults) {
    const bool none = !faults->failed && faults->chars.count == 0;
    if (faults->failed) {
        SDL_OutOfMemory();
    } else if (!none) {
        SDL_SetError("%s", faults->chars.items);
    }
    LIMN_ARRAY_FREE(&faults->chars);
    return none;
}

char *limn_arena_printf(limn_arena *arena, const char *format, ...) {
    limn_string string = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&string, format, arguments);
    va_end(arguments);
    return limn_string_finish(&string, arena);
}

static char *load_file(const char *path, size_t *size) {
    SDL_PathInfo info;
    char *bytes = NULL;
    if (!SDL_GetPathInfo(path, &info)) {
        SDL_SetError("there is no such file");
    } else if (info.type != SDL_PATHTYPE_FILE) {
        SDL_SetError("it is not a file");
    } else if (info.size > MAX_FILE_SIZE) {
        SDL_SetError("it is larger than %d MiB", MAX_FILE_SIZE >> 20);
    } else {
        bytes = SDL_LoadFile(path, size);
    }
    if (!bytes) {
        limn_prefix_error("cannot read %s", path);
    }
    return bytes;
}

char *limn_read_bytes(limn_arena *arena, const char *path, size_t *size) {
    char *bytes = load_file(path, size);
    char *copy = bytes ? limn_arena_copy(arena, bytes, *size + 1, 1) : NULL;
    SDL_free(bytes);
    return copy;
}

char *limn_clean_text(limn_arena *arena, const char *bytes, size_t size) {
    if (memchr(bytes, '\0', size)) {
        SDL_SetError("it is not UTF-8 text");
        return NULL;
    }
    char *text = limn_arena_alloc(arena, size + 1, 1);
    if (!text) {
        return NULL;
    }
    char *end = text;
    for (size_t i = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        if (bytes[i] != '\r') {
            *end++ = bytes[i];
        } else if (i + 1 == size || bytes[i + 1] != '\n') {
            *end++ = '\n';
        }
    }
    *end = '\0';
    return text;
}

char *limn_read_text(limn_arena *arena, const char *path) {
    size_t size;
    char *bytes = load_file(path, &size);
    char *text = bytes ? limn_clean_text(arena, bytes, size) : NULL;
    if (bytes && !text) {
        limn_prefix_error("cannot read %s", path);
    }
    SDL_free(bytes);
    return text;
}

limn_digest limn_digest_of(const void *data, size_t size) {
    limn_digest digest;
    SHA256Data(data, size, digest.hex);
    return digest;
}

bool limn_same_digest(const limn_digest *a, const limn_digest *b) {
    return strcmp(a->hex, b->hex) == 0;
}

bool limn_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const char *limn_after_prefix(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}
