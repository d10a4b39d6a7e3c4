// Errors are SDL's: return SDL_SetError(...). This adds the place on the way up.
#ifndef LIMN_BASE_ERROR_H
#define LIMN_BASE_ERROR_H

#include <SDL3/SDL_error.h>

// Turns the current error "cause" into "place: cause". Returns false.
bool limn_prefix_error(SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(1);

#endif
