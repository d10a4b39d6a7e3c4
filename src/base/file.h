// Writing files without ever leaving half of one.
#ifndef LIMN_BASE_FILE_H
#define LIMN_BASE_FILE_H

#include <limn/base.h>

// In place of SDL_SaveFile, which misses a failure as the file is closed: for a small one, that is when a full disk
// shows. It may leave part of the file, so it is for drafts and scratch files.
bool limn_save_file(const char *path, const void *data, size_t size);

// Writes beside the file and renames, so a failure leaves what was there. A symbolic link is followed, and a device
// or pipe is written to directly. The error names the path.
bool limn_write_file(const char *path, const void *data, size_t size);

#endif
