#include "app/window.h"

#include <SDL3/SDL.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_REFRESH_RATE = 60 };

bool limn_no_display(const char *cause) {
    char copy[256]; // the cause may be SDL's error
    SDL_strlcpy(copy, cause, sizeof copy);
    return SDL_SetError("there is no display to open a window on (%s). To run without one, set LIMN_FRAMES to a "
                        "number of frames, and LIMN_PICTURE to a PNG file for the last",
                        copy);
}

float limn_window_units(SDL_Window *window) {
    const float scale = window ? SDL_GetWindowDisplayScale(window) : 0;
    const float density = window ? SDL_GetWindowPixelDensity(window) : 0;
    return scale > 0 && density > 0 ? scale / density : 1;
}

SDL_Window *limn_open_window(const limn_app_desc *desc) {
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0) {
        SDL_SetError("SDL's video driver is \"%s\"", driver);
        limn_no_display(SDL_GetError());
        return NULL;
    }
    const float units = SDL_max(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1);
    const float width = (float)(desc->width ? desc->width : DEFAULT_WIDTH) * units;
    const float height = (float)(desc->height ? desc->height : DEFAULT_HEIGHT) * units;
    return SDL_CreateWindow(desc->title, (int)SDL_lroundf(width), (int)SDL_lroundf(height),
                            SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                                (desc->fullscreen ? SDL_WINDOW_FULLSCREEN : 0));
}

bool limn_window_visible(SDL_Window *window) {
    return !(SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED));
}

uint64_t limn_refresh_ns(SDL_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    const double rate = mode && mode->refresh_rate >= 1 ? mode->refresh_rate : (double)DEFAULT_REFRESH_RATE;
    return (uint64_t)(SDL_NS_PER_SECOND / rate);
}

bool limn_event_needs_frame(const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        return event->motion.state != 0;
    case SDL_EVENT_WINDOW_SHOWN:
    case SDL_EVENT_WINDOW_EXPOSED:
    case SDL_EVENT_WINDOW_RESTORED:
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
    case SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED:
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_TEXT_EDITING:
    case SDL_EVENT_TEXT_INPUT:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
    case SDL_EVENT_MOUSE_WHEEL:
    case SDL_EVENT_DROP_FILE:
    case SDL_EVENT_DROP_TEXT:
        return true;
    default:
        return false;
    }
}
