// The state of one load, and the steps that it goes through. Each step returns false, with the error set, to fail it.
#ifndef LIMN_GLTF_LOADER_H
#define LIMN_GLTF_LOADER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/platform.h"

#include <SDL3/SDL.h>
#include <limn/gltf.h>
#include <string.h>

SDL_COMPILE_TIME_ASSERT(gltf_is_little_endian, SDL_BYTEORDER == SDL_LIL_ENDIAN);

// Memory outside the arena that is released with the model.
typedef struct gltf_held {
    struct gltf_held *next;
    void *bytes;
    size_t mapped_size; // zero for a block from SDL_malloc
} gltf_held;

typedef struct gltf_model {
    limn_gltf gltf;
    limn_arena arena;
    gltf_held *held;
    uint64_t first_block[1024]; // a small model needs no other allocation
} gltf_model;

// A run of bytes in memory or in an open file.
typedef struct gltf_source {
    const uint8_t *bytes; // NULL for a file
    const limn_input_file *file;
    uint64_t offset, size;
} gltf_source;

typedef struct gltf_loader {
    gltf_model *model;
    limn_gltf *gltf;
    limn_gltf_options options; // with the default limits filled in
    const char *path;          // NULL for a model in memory
    gltf_source binary;        // the GLB's chunk
    bool has_binary, cancelled;
    uint64_t spent;                                   // of limits.max_decoded_bytes
    uint64_t input_bytes;                             // of the model's files
    uint64_t zeros;                                   // bytes that accessors with no view stand for
    bool images_follow_input, decoding_follows_input; // the caller has left the limit at its default
    uint64_t buffer_bytes;                            // that buffers and decompression have brought in
    uint64_t scanned;                                 // bytes that checks have read
    float progress;
    limn_arena scratch;        // freed when the load ends
    struct gltf_files *files;  // made for the first external file
    struct gltf_survey *facts; // for each accessor, what checks have found in its data
} gltf_loader;

typedef struct gltf_survey {
    uint32_t largest_index;
    uint32_t joints_needed, joint_weights; // for JOINTS, under that WEIGHTS accessor
    bool indices_seen, joints_seen, times_seen;
} gltf_survey;

// The model is const to its users, but the loader is still filling it in.
static inline void *gltf_writable(const void *pointer) {
    return (void *)(uintptr_t)pointer;
}

// load.c

// Like limn_prefix_error, for an error that starts with a member's key: "indices: cause" becomes "place.indices:
// cause".
bool limn_gltf_fail_within(SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(1);

// memory.c

// A block that grows, starting in storage of the caller's if it likes.
typedef struct gltf_block {
    uint8_t *bytes;
    size_t capacity;
    void *allocation; // NULL while `bytes` is the caller's
} gltf_block;

// Moves to a block of `capacity` bytes, keeping the first `used`. Free `allocation` unless the block is then kept.
bool limn_gltf_grow(gltf_block *block, size_t used, uint64_t capacity);
// Gives the first `used` bytes to the model, and empties the block even on failure.
void *limn_gltf_keep(gltf_loader *loader, gltf_block *block, size_t used);
// Bytes that last as long as the model.
void *limn_gltf_alloc(gltf_loader *loader, uint64_t size);
// Has the model release an allocation or a mapping. On failure it is released now.
bool limn_gltf_hold(gltf_loader *loader, void *bytes, size_t mapped_size);
void limn_gltf_release(gltf_model *model);
// Counts memory that the file asks for against the limit.
bool limn_gltf_spend(gltf_loader *loader, uint64_t size);
// What the input may decode to under a default limit, which keeps a tiny file from asking for gigabytes.
uint64_t limn_gltf_earned(const gltf_loader *loader, uint64_t free_bytes);

// limn_arena_alloc, inline for the parser's many small strings and lists. `size` is no more than the input's.
LIMN_INLINE void *gltf_alloc_small(gltf_loader *loader, size_t size) {
    limn_arena *arena = &loader->model->arena;
    const size_t rounded = (size + 7) & ~(size_t)7;
    if (LIMN_UNLIKELY(rounded > (size_t)(arena->end - arena->cursor))) {
        return limn_arena_alloc(arena, size, 1);
    }
    arena->cursor += rounded;
    return arena->cursor - rounded;
}

// progress.c

// Where each step ends on the progress bar.
#define GLTF_PARSED 0.3f
#define GLTF_BUFFERS_READ 0.5f
#define GLTF_DECOMPRESSED 0.75f
#define GLTF_IMAGES_READ 0.9f

bool limn_gltf_report(gltf_loader *loader, float fraction);
// limn_parallel_for, moving the progress on to `fraction` and stopping if the load is cancelled.
bool limn_gltf_run(gltf_loader *loader, size_t count, limn_task task, void *user, float fraction);

// files.c

bool limn_gltf_read_source(const gltf_source *source, uint64_t offset, void *bytes, size_t size);
// The source's bytes, for as long as the model lasts: borrowed, mapped or read.
const uint8_t *limn_gltf_retain(gltf_loader *loader, const gltf_source *source, float fraction);
// The file that a URI names, if the model may read it. Each file is read once.
bool limn_gltf_fetch(gltf_loader *loader, const char *uri, const uint8_t **bytes, uint64_t *size, float fraction);
// Decodes %XX in place, and returns the new length.
size_t limn_gltf_unescape_uri(char *text);
bool limn_gltf_list_files(gltf_loader *loader);

// asset.c

bool limn_gltf_check_asset(const limn_gltf *gltf);
bool limn_gltf_uses(const limn_gltf *gltf, const char *extension);

// The steps, in order.
bool limn_gltf_parse(gltf_loader *loader, const gltf_source *json);
bool limn_gltf_load_buffers(gltf_loader *loader);
bool limn_gltf_decode_meshopt(gltf_loader *loader);
bool limn_gltf_decode_draco(gltf_loader *loader);
bool limn_gltf_place_accessors(gltf_loader *loader);
bool limn_gltf_check_meshes(gltf_loader *loader);
bool limn_gltf_check_nodes(gltf_loader *loader);
bool limn_gltf_check_skins(gltf_loader *loader);
bool limn_gltf_check_animations(gltf_loader *loader);
bool limn_gltf_load_images(gltf_loader *loader);

// buffers.c

// NULL, with the error set, unless the range lies in the buffer.
const uint8_t *limn_gltf_buffer_range(const limn_gltf *gltf, uint32_t index, uint64_t offset, uint64_t size);

// accessors.c

// Counts a check's reading against a limit, since any number of accessors can cover the same bytes.
bool limn_gltf_scan(gltf_loader *loader, uint64_t size);
// Fails unless the accessor has that shape.
bool limn_gltf_expect_shape(const limn_gltf *gltf, uint32_t accessor, limn_gltf_shape shape);

// meshes.c

// Cuts or pads morph weights to the number of targets.
bool limn_gltf_fit_weights(gltf_loader *loader, const float **weights, uint32_t *count, uint32_t wanted);

// pointer.c

// Sets the channel's path, target, offset and width from its KHR_animation_pointer.
bool limn_gltf_resolve_pointer(const limn_gltf *gltf, limn_gltf_channel *channel);

enum { GLTF_NOT_HEX = 1 << 16 };

// The value of up to four hexadecimal digits. Reads no further than the first character that is not one.
static inline uint32_t gltf_hex(const char *digits, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t decimal = (uint32_t)(digits[i] - '0'), letter = (uint32_t)((digits[i] | 32) - 'a');
        if (decimal > 9 && letter > 5) {
            return GLTF_NOT_HEX;
        }
        value = value << 4 | (decimal <= 9 ? decimal : 10 + letter);
    }
    return value;
}

// Whether `size` bytes from `offset` lie within `available`.
static inline bool gltf_fits(uint64_t offset, uint64_t size, uint64_t available) {
    return offset <= available && size <= available - offset;
}

#endif
