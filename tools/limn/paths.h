// The parts of a path.
#ifndef LIMN_PATHS_H
#define LIMN_PATHS_H

#include <SDL3/SDL_stdinc.h>

// What follows the last folder. Either slash ends one, so that a name means the same on every system.
static inline const char *path_name(const char *path) {
    for (const char *at = path; *at; at++) {
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    }
    return path;
}

// The name's last dot, or else its end.
static inline const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = SDL_strrchr(name, '.');
    return dot && dot != name ? dot : name + SDL_strlen(name);
}

#endif
