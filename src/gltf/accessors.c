// Points each accessor at its bytes, once it is sure that they are there.
#include "gltf/read.h"

// Real files read each byte once or twice.
enum { MOST_SCANS = 16 };

bool limn_gltf_scan(gltf_loader *loader, uint64_t size) {
    loader->scanned += size;
    const uint64_t allowed = MOST_SCANS * loader->buffer_bytes;
    return loader->scanned <= allowed || loader->scanned - allowed <= loader->options.limits.max_decoded_bytes ||
           SDL_SetError("accessors overlap so much that checking them passes the limit (limits.max_decoded_bytes)");
}

bool limn_gltf_expect_shape(const limn_gltf *gltf, uint32_t accessor, limn_gltf_shape shape) {
    static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    const limn_gltf_shape found = gltf->accessors[accessor].shape;
    return found == shape ||
           SDL_SetError("accessor %" SDL_PRIu32 " is %s, not %s", accessor, names[found], names[shape]);
}

static const uint8_t *view_range(const limn_gltf *gltf, uint32_t index, uint64_t offset, uint64_t size) {
    const limn_gltf_view *view = &gltf->views[index];
    if (gltf_fits(offset, size, view->size)) {
        return view->data + offset;
    }
    SDL_SetError("%" SDL_PRIu64 " bytes from offset %" SDL_PRIu64 " run past the end of buffer view %" SDL_PRIu32
                 ", which has %" SDL_PRIu64,
                 size, offset, index, view->size);
    return NULL;
}

static bool place_sparse_indices(gltf_loader *loader, limn_gltf_sparse *sparse, uint32_t element_count) {
    if (!gltf_is_unsigned(sparse->index_component)) {
        return SDL_SetError("the componentType %u is not an unsigned integer", (unsigned)sparse->index_component);
    }
    const uint64_t size = (uint64_t)sparse->count * gltf_component_size(sparse->index_component);
    sparse->indices = view_range(loader->gltf, sparse->index_view, sparse->index_offset, size);
    if (!sparse->indices || !limn_gltf_scan(loader, size)) {
        return false;
    }
    for (uint32_t i = 0, least = 0; i < sparse->count; i++) {
        const uint32_t index = gltf_sparse_index(sparse, i);
        if (index >= element_count) {
            return SDL_SetError("index %" SDL_PRIu32 " is not below the accessor's count of %" SDL_PRIu32, index,
                                element_count);
        }
        if (index < least) {
            return SDL_SetError("index %" SDL_PRIu32 " follows %" SDL_PRIu32 ", but they must rise", index, least - 1);
        }
        least = index + 1;
    }
    return true;
}

// Zeros cost nothing here, but whoever reads them needs the room.
static bool spend_on_zeros(gltf_loader *loader, const limn_gltf_accessor *accessor) {
    const uint64_t size = (uint64_t)accessor->count * accessor->width * 4, limit = limn_gltf_earned(loader, 16 << 20);
    loader->zeros += size;
    return limn_gltf_spend(loader, size) &&
           (!loader->decoding_follows_input || loader->zeros <= limit ||
            SDL_SetError("accessors with no buffer view stand for more than the limit of %" SDL_PRIu64
                         " bytes for a model of this size (limits.max_decoded_bytes)",
                         limit));
}

static bool place_elements(gltf_loader *loader, limn_gltf_accessor *accessor) {
    const uint32_t size = gltf_element_size(accessor);
    accessor->stride = (uint16_t)size;
    if (accessor->view == LIMN_GLTF_NONE) {
        return accessor->data || spend_on_zeros(loader, accessor); // only Draco gives it data
    }
    const uint16_t stride = loader->gltf->views[accessor->view].stride;
    if (stride && stride < size) {
        return SDL_SetError("its elements take %" SDL_PRIu32 " bytes, more than its buffer view's byteStride of %d",
                            size, stride);
    }
    accessor->stride = stride ? stride : accessor->stride;
    const uint64_t span = (uint64_t)(accessor->count - 1) * accessor->stride + size;
    accessor->data = view_range(loader->gltf, accessor->view, accessor->offset, span);
    return accessor->data != NULL;
}

bool limn_gltf_place_accessors(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    for (uint32_t i = 0; i < gltf->accessor_count; i++) {
        limn_gltf_accessor *accessor = gltf_writable(&gltf->accessors[i]);
        if (!place_elements(loader, accessor)) {
            return limn_prefix_error("accessors[%" SDL_PRIu32 "]", i);
        }
        limn_gltf_sparse *sparse = gltf_writable(accessor->sparse);
        if (!sparse) {
            continue;
        }
        if (!place_sparse_indices(loader, sparse, accessor->count)) {
            return limn_prefix_error("accessors[%" SDL_PRIu32 "].sparse.indices", i);
        }
        const uint64_t size = (uint64_t)sparse->count * gltf_element_size(accessor);
        sparse->values = view_range(gltf, sparse->value_view, sparse->value_offset, size);
        if (!sparse->values) {
            return limn_prefix_error("accessors[%" SDL_PRIu32 "].sparse.values", i);
        }
    }
    loader->facts = limn_arena_calloc(&loader->scratch, gltf->accessor_count, sizeof *loader->facts);
    return loader->facts != NULL;
}
