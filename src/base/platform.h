// All that Limn needs from the operating system and SDL does not offer. Paths are UTF-8.
#ifndef LIMN_BASE_PLATFORM_H
#define LIMN_BASE_PLATFORM_H

#include <limn/base.h>

// The absolute path with symbolic links resolved, to SDL_free. NULL, with the error set, if nothing is there.
char *limn_real_path(const char *path);

// Processor time that the calling thread has used.
uint64_t limn_thread_cpu_ns(void);

#endif
