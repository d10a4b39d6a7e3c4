// What the viewer tells its user.
#include "view/viewer.h"

#include "cli/cli.h"

#include <SDL3/SDL.h>

enum { NOTICE_MS = 3000 };

void viewer_show_error(viewer *self) {
    SDL_utf8strlcpy(self->error, SDL_GetError(), sizeof self->error);
    self->failed_loader = NULL;
    cli_failure("limn view");
    limn_request_redraw(self->ctx);
}

void viewer_notify(viewer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(self->notice, sizeof self->notice, format, arguments);
    va_end(arguments);
    self->notice_until_ms = SDL_GetTicks() + NOTICE_MS;
    limn_request_redraw(self->ctx);
}
