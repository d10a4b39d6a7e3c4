// Linked into every sanitized program. A graphics driver that is unloaded leaves its globals behind as leaks with no
// name, which leaks.txt cannot tell from Limn's own; so nothing is unloaded.
#include <dlfcn.h>

int dlclose(void *handle) { // NOLINT(readability-inconsistent-declaration-parameter-name): the C library's is reserved
    (void)handle;
    return 0;
}
