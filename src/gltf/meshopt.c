// EXT_ and KHR_meshopt_compression: decodes views, several at a time.
#include "gltf/loader.h"

#include <meshoptimizer.h>

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };
enum { BYTES_PER_TASK = 256 << 10 };

// meshoptimizer asserts these, so they must hold before it is called.
static bool check_layout(const limn_gltf_meshopt *packed) {
    const uint32_t stride = packed->stride, filter = packed->filter;
    bool suits = stride == 2 || stride == 4;
    if (packed->mode == ATTRIBUTES) {
        suits = filter == QUATERNION                      ? stride == 8
                : filter == OCTAHEDRAL || filter == COLOR ? stride == 4 || stride == 8
                                                          : stride && stride <= 256 && stride % 4 == 0;
    } else if (filter != NO_FILTER) {
        return SDL_SetError("indices can have no filter");
    }
    if (!suits) {
        return SDL_SetError("a byteStride of %" SDL_PRIu32 " does not suit its mode and filter", stride);
    }
    return packed->mode != TRIANGLES || packed->count % 3 == 0 ||
           SDL_SetError("%" SDL_PRIu32 " indices do not make whole triangles", packed->count);
}

static uint64_t decoded_size(const limn_gltf_view *view) {
    return (uint64_t)view->meshopt->count * view->meshopt->stride;
}

static bool check_view(gltf_loader *loader, const limn_gltf_view *view) {
    const limn_gltf_meshopt *packed = view->meshopt;
    return check_layout(packed) && limn_gltf_buffer_range(loader->gltf, packed->buffer, packed->offset, packed->size) &&
           (view->size <= decoded_size(view) ||
            SDL_SetError("it decodes to %" SDL_PRIu64 " bytes, fewer than the view's byteLength of %" SDL_PRIu64,
                         decoded_size(view), view->size)) &&
           limn_gltf_spend(loader, decoded_size(view));
}

static bool decode_view(const limn_gltf *gltf, const limn_gltf_view *view) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
                                                              meshopt_decodeFilterExp, meshopt_decodeFilterColor};
    const limn_gltf_meshopt *packed = view->meshopt;
    const uint8_t *source = gltf->buffers[packed->buffer].data + packed->offset;
    void *out = gltf_writable(view->data);
    if (decoders[packed->mode](out, packed->count, packed->stride, source, (size_t)packed->size) != 0) {
        return SDL_SetError("the compressed data is damaged");
    }
    if (packed->filter != NO_FILTER) {
        filters[packed->filter](out, packed->count, packed->stride);
    }
    return true;
}

static bool fail_in_view(uint32_t index) {
    return limn_prefix_error("bufferViews[%" SDL_PRIu32 "]: meshopt", index);
}

// Task i takes the views from starts[i] up to starts[i + 1].
typedef struct batches {
    const limn_gltf *gltf;
    uint32_t *starts;
} batches;

static bool decode_batch(void *user, size_t index) {
    const batches *job = user;
    for (uint32_t i = job->starts[index]; i < job->starts[index + 1]; i++) {
        if (job->gltf->views[i].meshopt && !decode_view(job->gltf, &job->gltf->views[i])) {
            return fail_in_view(i);
        }
    }
    return true;
}

bool limn_gltf_decode_meshopt(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    uint64_t total = 0;
    size_t compressed = 0;
    for (uint32_t i = 0; i < gltf->view_count; i++) {
        if (gltf->views[i].meshopt) {
            if (!check_view(loader, &gltf->views[i])) {
                return fail_in_view(i);
            }
            total += (decoded_size(&gltf->views[i]) + 3) / 4 * 4;
            compressed++;
        }
    }
    if (!compressed) {
        return true;
    }
    loader->buffer_bytes += total;
    uint8_t *out = limn_gltf_alloc(loader, total);
    batches job = {gltf, limn_arena_alloc(&loader->scratch, compressed + 1, sizeof *job.starts)};
    if (!out || !job.starts) {
        return false;
    }
    size_t batch_count = 0;
    const uint8_t *batch_start = out;
    for (uint32_t i = 0; i < gltf->view_count; i++) {
        limn_gltf_view *view = gltf_writable(&gltf->views[i]);
        if (view->meshopt) {
            if (batch_count == 0 || out - batch_start >= BYTES_PER_TASK) {
                job.starts[batch_count++] = i;
                batch_start = out;
            }
            view->data = out;
            out += (decoded_size(view) + 3) / 4 * 4;
        }
    }
    job.starts[batch_count] = gltf->view_count;
    return limn_gltf_run(loader, batch_count, decode_batch, &job, GLTF_DECOMPRESSED);
}
