#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for POSIX
#include "base/platform.h"

#include <SDL3/SDL.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static WCHAR *to_wide(const char *text) {
    return (WCHAR *)SDL_iconv_string("UTF-16LE", "UTF-8", text, SDL_strlen(text) + 1);
}

char *limn_real_path(const char *path) {
    WCHAR *wide = to_wide(path);
    if (!wide) {
        return NULL;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    SDL_free(wide);
    if (file == INVALID_HANDLE_VALUE) {
        SDL_SetError("No such file or directory");
        return NULL;
    }
    WCHAR resolved[4096];
    const DWORD length = GetFinalPathNameByHandleW(file, resolved, SDL_arraysize(resolved), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0 || length >= SDL_arraysize(resolved)) {
        SDL_SetError("the path cannot be resolved");
        return NULL;
    }
    // The result starts with \\?\, after which Windows takes no forward slashes; a drive letter needs no prefix.
    const DWORD skip = resolved[5] == L':' ? 4 : 0;
    return SDL_iconv_string("UTF-8", "UTF-16LE", (const char *)(resolved + skip), (length - skip + 1) * sizeof(WCHAR));
}

uint64_t limn_thread_cpu_ns(void) {
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    const uint64_t high = (uint64_t)kernel.dwHighDateTime + user.dwHighDateTime;
    return ((high << 32) + kernel.dwLowDateTime + user.dwLowDateTime) * 100;
}

#else
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

char *limn_real_path(const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) {
        SDL_SetError("%s", strerror(errno));
        return NULL;
    }
    return SDL_strdup(resolved);
}

uint64_t limn_thread_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * SDL_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

#endif
