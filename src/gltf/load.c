// The container, and the order of a load's steps.
#include "gltf/loader.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    GLB_MAGIC = 0x46546C67,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    LARGEST_READ_AT_ONCE = 64 << 10,
};

bool limn_gltf_fail_within(const char *format, ...) {
    char place[128], inner[1024];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    SDL_utf8strlcpy(inner, SDL_GetError(), sizeof inner);
    return SDL_SetError("%s.%s", place, inner);
}

static bool read_chunk(const gltf_source *glb, uint64_t offset, uint32_t *type, gltf_source *chunk) {
    uint32_t header[2];
    if (!gltf_fits(offset, sizeof header, glb->size)) {
        return SDL_SetError("a GLB chunk's header runs past the length in the file's header");
    }
    if (!limn_gltf_read_source(glb, offset, header, sizeof header)) {
        return false;
    }
    if (!gltf_fits(offset + sizeof header, header[0], glb->size)) {
        return SDL_SetError("a GLB chunk of %" SDL_PRIu32 " bytes runs past the length in the file's header",
                            header[0]);
    }
    *type = header[1];
    *chunk = (gltf_source){glb->bytes, glb->file, offset + sizeof header, header[0]};
    return true;
}

// Narrows `source` to the JSON chunk, and notes the binary one. Later chunks belong to extensions.
static bool open_glb(gltf_loader *loader, const uint32_t header[3], gltf_source *source) {
    if (source->size < GLB_HEADER_SIZE) {
        return SDL_SetError("the GLB ends inside its header");
    }
    if (header[1] != 2) {
        return SDL_SetError("the GLB container's version is %" SDL_PRIu32 ", not 2", header[1]);
    }
    if (header[2] > source->size) {
        return SDL_SetError("the GLB is cut short: it ends inside a chunk, after %" SDL_PRIu64 " of its %" SDL_PRIu32
                            " bytes",
                            source->size, header[2]);
    }
    if (header[2] <= GLB_HEADER_SIZE) {
        return SDL_SetError("the GLB has no chunks");
    }
    const gltf_source glb = {source->bytes, source->file, 0, header[2]};
    uint32_t type = 0;
    if (!read_chunk(&glb, GLB_HEADER_SIZE, &type, source)) {
        return false;
    }
    if (type != JSON_CHUNK) {
        return SDL_SetError("the first GLB chunk is not JSON");
    }
    if (source->size == 0) {
        return SDL_SetError("the GLB's JSON chunk is empty");
    }
    const uint64_t next = source->offset + source->size;
    if (glb.size - next >= CHUNK_HEADER_SIZE) {
        if (!read_chunk(&glb, next, &type, &loader->binary)) {
            return false;
        }
        loader->has_binary = type == BINARY_CHUNK;
    }
    return true;
}

static bool find_json(gltf_loader *loader, gltf_source *source) {
    if (source->size == 0) {
        return SDL_SetError("the file is empty");
    }
    uint32_t header[3] = {0};
    if (!limn_gltf_read_source(source, 0, header, (size_t)SDL_min(source->size, sizeof header))) {
        return false;
    }
    if (header[0] == GLB_MAGIC) {
        return open_glb(loader, header, source);
    }
    if ((header[0] & 0xFFFF) == 0xFEFF || (header[0] & 0xFFFF) == 0xFFFE) {
        return SDL_SetError("the file is UTF-16, but glTF must be saved as UTF-8");
    }
    const char first = (char)(header[0] & 0xFF);
    return (first && strchr("{[ \t\r\n\xEF", first)) ||
           SDL_SetError("not a glTF file: it starts with neither a JSON object nor the GLB magic \"glTF\"");
}

// Without the library, a primitive can only be used if the file also has it uncompressed.
static bool decode_draco(gltf_loader *loader) {
    const limn_gltf *gltf = loader->gltf;
    for (uint32_t i = 0; i < gltf->mesh_count; i++) {
        for (uint32_t k = 0; k < gltf->meshes[i].primitive_count; k++) {
            const limn_gltf_primitive *primitive = &gltf->meshes[i].primitives[k];
            if (!primitive->draco) {
                continue;
            }
#if LIMN_GLTF_DRACO
            return limn_gltf_decode_draco(loader);
#else
            const limn_gltf_accessor *positions = limn_gltf_find(gltf, &primitive->attributes, LIMN_GLTF_POSITION, 0);
            if (positions && positions->view == LIMN_GLTF_NONE) {
                return SDL_SetError("meshes[%" SDL_PRIu32 "].primitives[%" SDL_PRIu32
                                    "]: it needs KHR_draco_mesh_compression, and Limn was built without it",
                                    i, k);
            }
#endif
        }
    }
    return true;
}

static bool load_source(gltf_loader *loader, gltf_source source) {
    loader->input_bytes = source.size;
    return find_json(loader, &source) && limn_gltf_parse(loader, &source) && limn_gltf_report(loader, GLTF_PARSED) &&
           limn_gltf_load_buffers(loader) && limn_gltf_decode_meshopt(loader) && decode_draco(loader) &&
           limn_gltf_report(loader, GLTF_DECOMPRESSED) && limn_gltf_place_accessors(loader) &&
           limn_gltf_check_meshes(loader) && limn_gltf_check_nodes(loader) && limn_gltf_check_skins(loader) &&
           limn_gltf_check_animations(loader) && limn_gltf_load_images(loader) && limn_gltf_list_files(loader) &&
           limn_gltf_report(loader, 1);
}

static bool load_path(gltf_loader *loader) {
    if (loader->options.read) {
        size_t size = 0;
        void *bytes = loader->options.read(loader->options.user, loader->path, &size);
        return bytes && limn_gltf_hold(loader, bytes, 0) &&
               load_source(loader, (gltf_source){.bytes = bytes, .size = size});
    }
    limn_input_file file;
    if (!limn_open_input(loader->path, &file)) {
        return false;
    }
    gltf_source source = {.file = &file, .size = file.size};
    const bool small = file.size <= LARGEST_READ_AT_ONCE;
    if (small) {
        source.bytes = limn_gltf_retain(loader, &source, 0);
    }
    const bool loaded = (source.bytes || !small) && load_source(loader, source);
    limn_close_input(&file);
    return loaded;
}

// An error quotes the file, perhaps cut short, and goes on to terminals and into JSON: it must be plain UTF-8.
static void clean_error(void) {
    char text[2048];
    SDL_strlcpy(text, SDL_GetError(), sizeof text);
    for (const char *next = text; *next;) {
        char *start = text + (next - text);
        const uint32_t code = SDL_StepUTF8(&next, NULL);
        if (code < ' ' || (code >= 0x7F && code < 0xA0) || code == SDL_INVALID_UNICODE_CODEPOINT) {
            memset(start, '?', (size_t)(next - start));
        }
    }
    SDL_SetError("%s", text);
}

static limn_gltf *load(const char *path, const void *data, size_t size, const limn_gltf_options *options) {
    gltf_model *model = SDL_malloc(sizeof *model);
    if (!model) {
        return NULL;
    }
    uint8_t *first_block = (uint8_t *)model->first_block;
    model->arena = (limn_arena){.cursor = first_block, .end = first_block + sizeof model->first_block};
    model->held = NULL;

    gltf_loader loader = {.model = model, .gltf = &model->gltf, .path = path};
    if (options) {
        loader.options = *options;
    }
    limn_gltf_limits *limits = &loader.options.limits;
    loader.images_follow_input = !limits->max_image_bytes;
    loader.decoding_follows_input = !limits->max_decoded_bytes;
    limits->max_depth = limits->max_depth ? limits->max_depth : 512;
    limits->max_image_size = limits->max_image_size ? limits->max_image_size : 16384;
    limits->max_image_bytes = limits->max_image_bytes ? limits->max_image_bytes : (uint64_t)4 << 30;
    limits->max_decoded_bytes = limits->max_decoded_bytes ? limits->max_decoded_bytes : (uint64_t)1 << 30;

    const bool loaded = path ? load_path(&loader) : load_source(&loader, (gltf_source){.bytes = data, .size = size});
    limn_arena_free(&loader.scratch);
    if (loaded) {
        return &model->gltf;
    }
    limn_gltf_release(model);
    if (loader.cancelled) {
        SDL_SetError("cancelled");
    }
    clean_error();
    if (path) {
        limn_prefix_error("%s", path);
    }
    return NULL;
}

limn_gltf *limn_load_gltf(const char *path, const limn_gltf_options *options) {
    if (!path) {
        SDL_InvalidParamError("path");
        return NULL;
    }
    return load(path, NULL, 0, options);
}

limn_gltf *limn_load_gltf_memory(const void *data, size_t size, const limn_gltf_options *options) {
    if (!data && size) {
        SDL_InvalidParamError("data");
        return NULL;
    }
    return load(NULL, data, size, options);
}

void limn_free_gltf(limn_gltf *model) {
    if (model) {
        limn_gltf_release((gltf_model *)model);
    }
}
