// Radiance .hdr, through a private copy of stb_image that knows no other format.
#include "image/codecs.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT SDL_assert
#define STBI_MALLOC SDL_malloc
#define STBI_REALLOC SDL_realloc
#define STBI_FREE SDL_free
#include <stb_image.h>

// Past the end of a file, stb_image reads zeros, and loops for ever on them as runs of no pixels. This source notes the
// overrun and supplies the longest runs instead, so that decoding ends.
typedef struct source {
    const uint8_t *data;
    size_t left;
    bool overrun;
} source;

static int read_source(void *user, char *to, int wanted) {
    source *from = user;
    if (from->left == 0) {
        from->overrun = true;
        SDL_memset(to, 0xff, (size_t)wanted);
        return wanted;
    }
    const size_t count = SDL_min((size_t)wanted, from->left);
    SDL_memcpy(to, from->data, count);
    from->data += count;
    from->left -= count;
    from->overrun = count < (size_t)wanted && wanted <= 4; // a pixel read by itself, not a refill of the buffer
    return (int)count;
}

static int source_ended(void *user) {
    return ((const source *)user)->left == 0;
}

bool limn_hdr_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    int width = 0, height = 0;
    if (!stbi_info_from_memory(data, (int)SDL_min(size, INT32_MAX), &width, &height, &(int){0}) || width < 0 ||
        height < 0) {
        return SDL_SetError("the header is damaged, or is not 32-bit_rle_rgbe with rows as -Y HEIGHT +X WIDTH");
    }
    info->width = (uint32_t)width;
    info->height = (uint32_t)height;
    return true;
}

float *limn_hdr_decode(const uint8_t *data, size_t size, const limn_image_info *info) {
    // At best 127 pixels take 8 bytes, so a small file cannot ask for much memory or time.
    source from = {.data = data, .left = size, .overrun = (uint64_t)info->width * info->height / 16 > size};
    float *pixels = NULL;
    if (!from.overrun) {
        const stbi_io_callbacks callbacks = {.read = read_source, .eof = source_ended};
        pixels = stbi_loadf_from_callbacks(&callbacks, &from, &(int){0}, &(int){0}, &(int){0}, 4);
    }
    if (from.overrun || !pixels) {
        SDL_free(pixels);
        SDL_SetError("%s", from.overrun ? "the data is cut short" : stbi_failure_reason());
        return NULL;
    }
    return pixels;
}
