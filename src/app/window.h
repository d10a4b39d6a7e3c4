// The loop's window.
#ifndef LIMN_APP_WINDOW_H
#define LIMN_APP_WINDOW_H

#include <limn/app.h>

// A hidden window, once SDL's video has started. Fails if the video driver has no display.
SDL_Window *limn_open_window(const limn_app_desc *desc);

// SDL's window coordinates to a logical pixel: the display's scale on Windows and X11, and 1 on macOS and Wayland.
float limn_window_units(SDL_Window *window);

bool limn_window_visible(SDL_Window *window);

// The time between the refreshes of the window's display, or a guess.
uint64_t limn_refresh_ns(SDL_Window *window);

// Whether an on-demand program should draw after this event.
bool limn_event_needs_frame(const SDL_Event *event);

// Sets the error that tells how to run with no display. Returns false.
bool limn_no_display(const char *cause);

#endif
