#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for setrlimit
#include "support/test.h"

#ifdef SDL_PLATFORM_LINUX
#include <signal.h>
#include <sys/resource.h>
#endif

void test_limit_files(size_t bytes) {
#ifdef SDL_PLATFORM_LINUX
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = SDL_min(bytes, limit.rlim_max);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
#else
    (void)bytes;
    skip();
#endif
}
