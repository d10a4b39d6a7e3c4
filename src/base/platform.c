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
    // The result starts with \\?\, after which Windows takes no forward slashes. A drive letter needs no prefix, and
    // \\?\UNC\server is \\server.
    DWORD skip = resolved[5] == L':' ? 4 : 0;
    if (SDL_wcsncmp(resolved + 4, L"UNC\\", 4) == 0) {
        skip = 6;
        resolved[skip] = L'\\';
    }
    return SDL_iconv_string("UTF-8", "UTF-16LE", (const char *)(resolved + skip), (length - skip + 1) * sizeof(WCHAR));
}

bool limn_open_input(const char *path, limn_input_file *file) {
    WCHAR *wide = to_wide(path);
    if (!wide) {
        return false;
    }
    HANDLE handle = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    const DWORD cause = GetLastError();
    SDL_free(wide);
    if (handle == INVALID_HANDLE_VALUE) {
        const bool missing = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND;
        return SDL_SetError("%s", missing ? "No such file or directory" : "not a regular file that can be read");
    }
    LARGE_INTEGER size;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size)) {
        CloseHandle(handle);
        return SDL_SetError("not a regular file");
    }
    *file = (limn_input_file){(intptr_t)handle, (uint64_t)size.QuadPart};
    return true;
}

bool limn_read_input(const limn_input_file *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD count = 0;
        if (!ReadFile((HANDLE)file->handle, (char *)bytes + done, (DWORD)SDL_min(size - done, 1u << 30), &count, &at) ||
            count == 0) {
            return SDL_SetError("the file cannot be read to its end");
        }
        done += count;
    }
    return true;
}

void limn_close_input(const limn_input_file *file) {
    CloseHandle((HANDLE)file->handle);
}

void *limn_map_input(const limn_input_file *file) {
    HANDLE mapping = CreateFileMappingW((HANDLE)file->handle, NULL, PAGE_READONLY, 0, 0, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, (size_t)file->size) : NULL;
    if (mapping) {
        CloseHandle(mapping);
    }
    if (!bytes) {
        SDL_SetError("the file cannot be mapped");
    }
    return bytes;
}

void limn_unmap_input(void *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

void limn_prefer_large_pages(void *bytes, size_t size) {
    (void)bytes;
    (void)size;
}

bool limn_create_file_like(const char *path, const char *model) {
    (void)path; // it gets its folder's permissions when it is written
    (void)model;
    return true;
}

char *limn_create_temporary_folder(void) {
    static SDL_AtomicInt serial;
    WCHAR path[MAX_PATH + 64];
    const DWORD length = GetTempPathW(MAX_PATH + 1, path);
    SDL_swprintf(path + length, SDL_arraysize(path) - length, L"limn-%lx-%x-%x", GetCurrentProcessId(),
                 (unsigned)SDL_GetPerformanceCounter(), (unsigned)SDL_AddAtomicInt(&serial, 1));
    if (length == 0 || !CreateDirectoryW(path, NULL)) {
        SDL_SetError("cannot create a temporary folder");
        return NULL;
    }
    return SDL_iconv_string("UTF-8", "UTF-16LE", (const char *)path, (SDL_wcslen(path) + 1) * sizeof(WCHAR));
}

uint64_t limn_thread_cpu_ns(void) {
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    const uint64_t high = (uint64_t)kernel.dwHighDateTime + user.dwHighDateTime;
    return ((high << 32) + kernel.dwLowDateTime + user.dwLowDateTime) * 100;
}

#else
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

char *limn_real_path(const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) {
        SDL_SetError("%s", strerror(errno));
        return NULL;
    }
    return SDL_strdup(resolved);
}

bool limn_open_input(const char *path, limn_input_file *file) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0) {
        return SDL_SetError("%s", strerror(errno));
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return SDL_SetError("not a regular file");
    }
    *file = (limn_input_file){descriptor, (uint64_t)status.st_size};
    return true;
}

bool limn_read_input(const limn_input_file *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pread((int)file->handle, (char *)bytes + done, SDL_min(size - done, 1u << 30), (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return SDL_SetError("%s", count ? strerror(errno) : "the file cannot be read to its end");
        }
    }
    return true;
}

void limn_close_input(const limn_input_file *file) {
    close((int)file->handle);
}

void *limn_map_input(const limn_input_file *file) {
    void *bytes = mmap(NULL, (size_t)file->size, PROT_READ, MAP_PRIVATE, (int)file->handle, 0);
    if (bytes == MAP_FAILED) {
        SDL_SetError("%s", strerror(errno));
        return NULL;
    }
    return bytes;
}

void limn_unmap_input(void *bytes, size_t size) {
    munmap(bytes, size);
}

void limn_prefer_large_pages(void *bytes, size_t size) {
    const size_t lead = (size_t)(0 - (uintptr_t)bytes) % LIMN_LARGE_PAGE;
    if (size >= lead + LIMN_LARGE_PAGE) {
#ifdef MADV_HUGEPAGE
        madvise((char *)bytes + lead, (size - lead) / LIMN_LARGE_PAGE * LIMN_LARGE_PAGE, MADV_HUGEPAGE);
#endif
    }
}

bool limn_create_file_like(const char *path, const char *model) {
    struct stat status;
    if (stat(model, &status) != 0) {
        return true;
    }
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return SDL_SetError("%s", strerror(errno));
    }
    (void)fchmod(descriptor, status.st_mode & 0777); // some file systems have no permissions
    close(descriptor);
    return true;
}

char *limn_create_temporary_folder(void) {
    const char *parent = SDL_getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *path;
    if (SDL_asprintf(&path, "%s/limn-XXXXXX", parent) < 0) {
        return NULL;
    }
    if (!mkdtemp(path)) {
        SDL_SetError("cannot create a temporary folder in %s: %s", parent, strerror(errno));
        SDL_free(path);
        return NULL;
    }
    return path;
}

uint64_t limn_thread_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * SDL_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

#endif
