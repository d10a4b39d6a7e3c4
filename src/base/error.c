#include "base/error.h"

bool limn_prefix_error(const char *format, ...) {
    char place[1024];
    char cause[4096];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    SDL_utf8strlcpy(cause, SDL_GetError(), sizeof cause);
    return SDL_SetError("%s: %s", place, cause);
}
