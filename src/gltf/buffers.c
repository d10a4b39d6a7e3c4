// Finds the bytes of each buffer, and of each view that is not compressed.
#include "gltf/loader.h"

static bool load_buffer(gltf_loader *loader, uint32_t index, bool uses_meshopt) {
    limn_gltf_buffer *buffer = gltf_writable(&loader->gltf->buffers[index]);
    const float fraction =
        GLTF_PARSED + (GLTF_BUFFERS_READ - GLTF_PARSED) * (float)(index + 1) / (float)loader->gltf->buffer_count;
    if (buffer->fallback) {
        buffer->data = NULL;
        return true;
    }
    if (buffer->data) {
        loader->buffer_bytes += buffer->size;
        return true;
    }
    if (buffer->uri) {
        uint64_t size = 0;
        return limn_gltf_fetch(loader, buffer->uri, &buffer->data, &size, fraction) &&
               (buffer->size <= size ||
                SDL_SetError("\"%.300s\" holds %" SDL_PRIu64 " bytes, fewer than the byteLength of %" SDL_PRIu64,
                             buffer->uri, size, buffer->size));
    }
    if (index == 0 && loader->has_binary) {
        if (buffer->size > loader->binary.size) {
            return SDL_SetError("the GLB's BIN chunk holds %" SDL_PRIu64
                                " bytes, fewer than the byteLength of %" SDL_PRIu64,
                                loader->binary.size, buffer->size);
        }
        loader->buffer_bytes += buffer->size;
        buffer->data = limn_gltf_retain(loader, &loader->binary, fraction);
        return buffer->data != NULL;
    }
    // meshopt lets a fallback go unmarked. A plain view into it is refused.
    buffer->fallback = uses_meshopt;
    return uses_meshopt || SDL_SetError("it has no uri, and %s",
                                        index ? "only buffer 0 can be a GLB's BIN chunk" : "the file has no BIN chunk");
}

const uint8_t *limn_gltf_buffer_range(const limn_gltf *gltf, uint32_t index, uint64_t offset, uint64_t size) {
    const limn_gltf_buffer *buffer = &gltf->buffers[index];
    if (!buffer->data) {
        SDL_SetError("buffer %" SDL_PRIu32 " is a meshopt fallback, and has no data", index);
    } else if (!gltf_fits(offset, size, buffer->size)) {
        SDL_SetError("%" SDL_PRIu64 " bytes from offset %" SDL_PRIu64 " run past the end of buffer %" SDL_PRIu32
                     ", which has %" SDL_PRIu64,
                     size, offset, index, buffer->size);
    } else {
        return buffer->data + offset;
    }
    return NULL;
}

bool limn_gltf_load_buffers(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    const bool uses_meshopt =
        limn_gltf_uses(gltf, "EXT_meshopt_compression") || limn_gltf_uses(gltf, "KHR_meshopt_compression");
    for (uint32_t i = 0; i < gltf->buffer_count; i++) {
        if (!load_buffer(loader, i, uses_meshopt)) {
            return limn_prefix_error("buffers[%" SDL_PRIu32 "]", i);
        }
    }
    for (uint32_t i = 0; i < gltf->view_count; i++) {
        limn_gltf_view *view = gltf_writable(&gltf->views[i]);
        if (!view->meshopt &&
            (view->data = limn_gltf_buffer_range(gltf, view->buffer, view->offset, view->size)) == NULL) {
            return limn_prefix_error("bufferViews[%" SDL_PRIu32 "]", i);
        }
    }
    return limn_gltf_report(loader, GLTF_BUFFERS_READ);
}
