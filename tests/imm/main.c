#include "support.h"

int main(void) {
    test_watch_memory();
    int failures = test_primitives() + test_formats() + test_programs() + test_batching();
#ifndef LIMN_NO_CHECKS
    failures += test_checks();
#endif
    return failures != 0;
}
