// PNG. libspng decodes every kind and says what is wrong with a bad file. The usual kinds, 8-bit RGB and RGBA, first
// try a path that is several times as fast, through libdeflate; so does encoding.
#include "image/codecs.h"

#include <libdeflate.h>
#include <spng.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME = 12, // the length, type and checksum around a chunk's data
    MAX_METADATA = 32 << 20,
};

static bool check(int status) {
    return status == SPNG_OK || (status == SPNG_EMEM ? SDL_OutOfMemory() : SDL_SetError("%s", spng_strerror(status)));
}

// Sets the error and gives NULL if the header is wrong.
static spng_ctx *open_png(const uint8_t *data, size_t size, struct spng_ihdr *header) {
    spng_ctx *png = spng_ctx_new2(&(struct spng_alloc){SDL_malloc, SDL_realloc, SDL_calloc, SDL_free}, 0);
    if (png && check(spng_set_chunk_limits(png, MAX_METADATA, MAX_METADATA)) &&
        check(spng_set_png_buffer(png, data, size)) && check(spng_get_ihdr(png, header))) {
        return png;
    }
    spng_ctx_free(png);
    return NULL;
}

static uint32_t read_32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static uint8_t *write_32(uint8_t *at, uint32_t value) {
    const uint32_t big_endian = SDL_Swap32BE(value);
    return (uint8_t *)SDL_memcpy(at, &big_endian, 4) + 4;
}

typedef struct chunk {
    const uint8_t *data;
    size_t size;
} chunk;

// Moves to the next chunk of a type, or from a zeroed chunk to the first. False when there are no more whole ones.
static bool next_chunk(const uint8_t *file, size_t size, const char *type, chunk *c) {
    size_t at = c->data ? (size_t)(c->data - file) + c->size + 4 : SIGNATURE_SIZE;
    while (size - at >= CHUNK_FRAME && read_32(file + at) <= size - at - CHUNK_FRAME) {
        *c = (chunk){file + at + 8, read_32(file + at)};
        if (SDL_memcmp(file + at + 4, type, 4) == 0) {
            return true;
        }
        at += c->size + CHUNK_FRAME;
    }
    return false;
}

bool limn_png_probe(const uint8_t *data, size_t size, limn_image_info *info) {
    struct spng_ihdr header;
    spng_ctx *png = open_png(data, size, &header);
    if (!png) {
        return false;
    }
    spng_ctx_free(png);
    info->width = header.width;
    info->height = header.height;
    info->has_alpha = (header.color_type & 4) || next_chunk(data, size, "tRNS", &(chunk){0});
    return true;
}

#ifdef LIMN_IMAGE_SSE2
// Whether the file holds exactly `length` bytes of filtered rows, with the right checksum.
static bool inflate_rows(const uint8_t *file, size_t size, uint8_t *rows, size_t length) {
    uint8_t *joined = limn_allocate_pixels(size);
    struct libdeflate_decompressor *inflater = joined ? libdeflate_alloc_decompressor() : NULL;
    size_t used = 0;
    for (chunk c = {0}; inflater && next_chunk(file, size, "IDAT", &c); used += c.size) {
        SDL_memcpy(joined + used, c.data, c.size);
    }
    const bool inflated =
        inflater && libdeflate_zlib_decompress(inflater, joined, used, rows, length, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    SDL_free(joined);
    return inflated;
}

static bool decode_quickly(const uint8_t *data, size_t size, const struct spng_ihdr *header, const limn_image *target) {
    const bool rgb = header->color_type == SPNG_COLOR_TYPE_TRUECOLOR && !next_chunk(data, size, "tRNS", &(chunk){0});
    if (header->bit_depth != 8 || header->interlace_method != SPNG_INTERLACE_NONE ||
        !(rgb || header->color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)) {
        return false;
    }
    const size_t channels = rgb ? 3 : 4, stride = target->width * channels + 1;
    const size_t length = stride * target->height, spare = (stride + 4) * LIMN_UNFILTER_BAND;
    uint8_t *rows = limn_allocate_pixels(length + spare);
    const bool decoded = rows && inflate_rows(data, size, rows, length) && SDL_memset(rows + length, 0, spare) &&
                         limn_unfilter(rows, channels, target);
    SDL_free(rows);
    return decoded;
}
#else
#define decode_quickly(data, size, header, target) false
#endif

// An interlaced picture comes back to its rows, so it is decoded whole; any other goes a row at a time.
static bool decode_rows(spng_ctx *png, bool interlaced, const limn_image *target) {
    const size_t size = (size_t)target->width * 4 * (interlaced ? target->height : 1);
    uint8_t *rows = limn_allocate_pixels(size);
    const int flags = SPNG_DECODE_TRNS | (interlaced ? 0 : SPNG_DECODE_PROGRESSIVE);
    bool decoded = rows && check(spng_decode_image(png, rows, size, SPNG_FMT_RGBA8, flags));
    if (decoded && interlaced) {
        limn_store_image_rows(target, 0, target->height, rows);
    }
    for (uint32_t y = 0; decoded && !interlaced && y < target->height; y++) {
        const int status = spng_decode_row(png, rows, size);
        decoded = status == SPNG_EOI || check(status);
        if (decoded) {
            limn_store_image_rows(target, y, 1, rows);
        }
    }
    SDL_free(rows);
    return decoded;
}

bool limn_png_decode(const uint8_t *data, size_t size, const limn_image *target) {
    struct spng_ihdr header;
    spng_ctx *png = open_png(data, size, &header);
    const bool decoded = png && (decode_quickly(data, size, &header, target) ||
                                 decode_rows(png, header.interlace_method != SPNG_INTERLACE_NONE, target));
    spng_ctx_free(png);
    return decoded;
}

// Each row as its difference from the one above, which is quick and suits rendered pictures.
static uint8_t *filter_rows(const limn_image *image) {
    const size_t size = (size_t)image->width * 4;
    uint8_t *rows = limn_allocate_pixels((size + 1) * image->height);
    for (uint32_t y = 0; rows && y < image->height; y++) {
        uint8_t *row = rows + y * (size + 1);
        *row++ = SPNG_FILTER_UP;
        if (image->premultiplied) {
            limn_unpremultiply(row, image->pixels + y * image->pitch, image->width);
        } else {
            SDL_memcpy(row, image->pixels + y * image->pitch, size);
        }
    }
    for (uint32_t y = image->height - 1; rows && y > 0; y--) {
        uint8_t *row = rows + y * (size + 1) + 1;
        const uint8_t *above = row - (size + 1);
        for (size_t i = 0; i < size; i++) {
            row[i] -= above[i];
        }
    }
    return rows;
}

// Frames the data that is already at `at` + 8.
static uint8_t *close_chunk(uint8_t *at, const char *type, size_t size) {
    SDL_memcpy(write_32(at, (uint32_t)size), type, 4);
    return write_32(at + 8 + size, libdeflate_crc32(0, at + 4, size + 4));
}

void *limn_encode_png(const limn_image *image, size_t *size) {
    limn_image checked;
    if (!limn_check_image(image, &checked)) {
        return NULL;
    }
    const uint64_t length = ((uint64_t)image->width * 4 + 1) * image->height;
    if (length > (uint64_t)INT32_MAX / 8 * 7) {
        SDL_SetError("the image is over the limit of 1.75 GiB for a PNG");
        return NULL;
    }
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(2);
    const size_t room = deflater ? libdeflate_zlib_compress_bound(deflater, (size_t)length) : 0;
    uint8_t *rows = deflater || SDL_OutOfMemory() ? filter_rows(&checked) : NULL;
    uint8_t *file = rows ? SDL_malloc(SIGNATURE_SIZE + 3 * CHUNK_FRAME + 13 + room) : NULL;
    if (file) {
        uint8_t *at = (uint8_t *)SDL_memcpy(file, "\x89PNG\r\n\x1a\n", SIGNATURE_SIZE) + SIGNATURE_SIZE;
        const uint8_t format[5] = {8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
        SDL_memcpy(write_32(write_32(at + 8, image->width), image->height), format, sizeof format);
        at = close_chunk(at, "IHDR", 13);
        at = close_chunk(at, "IDAT", libdeflate_zlib_compress(deflater, rows, (size_t)length, at + 8, room));
        *size = (size_t)(close_chunk(at, "IEND", 0) - file);
        uint8_t *trimmed = SDL_realloc(file, *size);
        file = trimmed ? trimmed : file;
    }
    SDL_free(rows);
    libdeflate_free_compressor(deflater);
    return file;
}
