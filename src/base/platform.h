// All that Limn needs from the operating system and SDL does not offer. Paths are UTF-8.
#ifndef LIMN_BASE_PLATFORM_H
#define LIMN_BASE_PLATFORM_H

#include <limn/base.h>

// The absolute path with symbolic links resolved, to SDL_free. NULL, with the error set, if nothing is there.
char *limn_real_path(const char *path);

// A regular file that any threads may read at once.
typedef struct limn_input_file {
    intptr_t handle;
    uint64_t size; // when it was opened
} limn_input_file;

// Refuses folders, devices and pipes, without waiting on them.
bool limn_open_input(const char *path, limn_input_file *file);
// Fails if the file ends before `size` bytes are read.
bool limn_read_input(const limn_input_file *file, uint64_t offset, void *bytes, size_t size);
void limn_close_input(const limn_input_file *file);
// The whole of a file that is not empty, read-only, or NULL with the error set. It outlasts limn_close_input.
void *limn_map_input(const limn_input_file *file);
void limn_unmap_input(void *bytes, size_t size);

enum { LIMN_LARGE_PAGE = 2 << 20 };

// A hint that fresh memory is about to be written from end to end. Where the system can then use large pages, the
// page faults cost a tenth as much. It changes no contents.
void limn_prefer_large_pages(void *bytes, size_t size);

// The position of the lowest set bit. `bits` is not zero.
#ifdef _MSC_VER
#include <intrin.h>
LIMN_INLINE uint32_t limn_lowest_bit(uint64_t bits) {
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
}
#else
LIMN_INLINE uint32_t limn_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
#endif

// Makes an empty file with the permissions of `model`, where there is such a file and the system has them.
bool limn_create_file_like(const char *path, const char *model);

// Makes an empty folder, for this user alone, among the system's temporary files. Returns its path, to SDL_free.
char *limn_create_temporary_folder(void);

// Processor time that the calling thread has used.
uint64_t limn_thread_cpu_ns(void);

#endif
