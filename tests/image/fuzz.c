// A libFuzzer target for every decoder.
#include <limn/image.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const limn_image_options options = {.premultiply = true, .max_pixels = 1 << 18};
    limn_image image;
    limn_hdr_image floats;
    limn_decode_image(data, size, &options, &image);
    limn_decode_hdr_image(data, size, &options, &floats);
    limn_free_image(&image);
    limn_free_hdr_image(&floats);
    return 0;
}
