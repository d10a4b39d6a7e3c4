#include "quads.h"

int main(void) {
    test_watch_memory();
    return test_pixels() + test_buffers() + test_mistakes() + test_interop() + test_lifetime() != 0;
}
