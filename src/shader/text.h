// Building, reading and hashing text.
#ifndef LIMN_SHADER_TEXT_H
#define LIMN_SHADER_TEXT_H

#include "base/arena.h"
#include "base/array.h"

// Text that grows. A zeroed one is empty and ready. Running out of memory sets `failed` and the error and makes later
// additions do nothing, so a writer checks once, at its end.
typedef struct limn_string {
    LIMN_ARRAY(char) chars;
    bool failed;
} limn_string;

void limn_string_add(limn_string *string, const char *chars, size_t count);
void limn_string_printf(limn_string *string, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);
// Frees the string and returns a copy in the arena, or NULL if memory ran out at any point.
char *limn_string_finish(limn_string *string, limn_arena *arena);

// Adds the current error, as a line, to a list of faults.
void limn_note_fault(limn_string *faults);
// Frees the list. True if it was empty; otherwise it becomes the error.
bool limn_report_faults(limn_string *faults);

// A copy of the current error, which is never NULL or empty.
const char *limn_keep_error(limn_arena *arena);

char *limn_arena_printf(limn_arena *arena, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

// A file's bytes and a terminator, in the arena. The error names the path.
char *limn_read_bytes(limn_arena *arena, const char *path, size_t *size);
// The same as UTF-8 with no byte-order mark and with LF line ends, however it was saved.
char *limn_read_text(limn_arena *arena, const char *path);
char *limn_clean_text(limn_arena *arena, const char *bytes, size_t size);

// A SHA-256 in hexadecimal.
typedef struct limn_digest {
    char hex[65];
} limn_digest;

limn_digest limn_digest_of(const void *data, size_t size);
bool limn_same_digest(const limn_digest *a, const limn_digest *b);

static inline bool limn_is_name_character(char c) {
    return SDL_isalnum(c) || c == '_';
}

// Equal, or both NULL.
bool limn_same_text(const char *a, const char *b);
// What follows `prefix`, or NULL if `text` does not start with it.
const char *limn_after_prefix(const char *text, const char *prefix);

#endif
