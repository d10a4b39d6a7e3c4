// Holds the accessor readers against a plain one, for every layout.
#include "oracle.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_accessor(data, size);
    return 0;
}
