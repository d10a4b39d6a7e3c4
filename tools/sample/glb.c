#include "sample/glb.h"

#include <SDL3/SDL.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, GL_UNSIGNED_SHORT = 5123, GL_FLOAT = 5126 };

static void append(glb *file, glb_bytes *to, const void *bytes, size_t size) {
    file->failed = file->failed || !LIMN_ARRAY_RESERVE(to, to->count + size);
    if (!file->failed && size) {
        SDL_memcpy(to->items + to->count, bytes, size);
        to->count += size;
    }
}

static void append_text(glb *file, glb_bytes *to, const char *text) {
    append(file, to, text, SDL_strlen(text));
}

static void append_word(glb *file, glb_bytes *to, size_t value) {
    const uint32_t word = SDL_Swap32LE((uint32_t)value);
    append(file, to, &word, sizeof word);
}

uint32_t glb_add(glb *file, glb_list list, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    file->failed = file->failed || SDL_vasprintf(&text, format, arguments) < 0;
    va_end(arguments);
    if (text) {
        append_text(file, &file->lists[list], file->counts[list] ? "," : "");
        append_text(file, &file->lists[list], text);
    }
    SDL_free(text);
    return file->counts[list]++;
}

static uint32_t add_view(glb *file, const void *bytes, size_t size) {
    const size_t offset = file->binary.count;
    append(file, &file->binary, bytes, size);
    append(file, &file->binary, "\0\0\0", (4 - size % 4) % 4);
    return glb_add(file, GLB_VIEWS, "{'buffer':0,'byteOffset':%u,'byteLength':%u}", (unsigned)offset, (unsigned)size);
}

uint32_t glb_add_floats(glb *file, const float *values, uint32_t count, uint32_t width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    char min[96] = "", max[96] = "";
    for (uint32_t axis = 0; axis < width; axis++) {
        float low = values[axis], high = low;
        for (uint32_t i = 1; i < count; i++) {
            low = SDL_min(low, values[i * width + axis]);
            high = SDL_max(high, values[i * width + axis]);
        }
        SDL_snprintf(min + SDL_strlen(min), sizeof min / 4, "%s%.9g", axis ? "," : "", low);
        SDL_snprintf(max + SDL_strlen(max), sizeof max / 4, "%s%.9g", axis ? "," : "", high);
    }
    const uint32_t view = add_view(file, values, sizeof *values * count * width);
    return glb_add(file, GLB_ACCESSORS,
                   "{'bufferView':%u,'componentType':%d,'count':%u,'type':'%s','min':[%s],'max':[%s]}", view, GL_FLOAT,
                   count, types[width - 1], min, max);
}

uint32_t glb_add_indices(glb *file, const uint16_t *indices, uint32_t count) {
    const uint32_t view = add_view(file, indices, sizeof *indices * count);
    return glb_add(file, GLB_ACCESSORS, "{'bufferView':%u,'componentType':%d,'count':%u,'type':'SCALAR'}", view,
                   GL_UNSIGNED_SHORT, count);
}

uint32_t glb_add_png(glb *file, const void *bytes, size_t size) {
    const uint32_t view = add_view(file, bytes, size);
    const uint32_t image = glb_add(file, GLB_IMAGES, "{'bufferView':%u,'mimeType':'image/png'}", view);
    return glb_add(file, GLB_TEXTURES, "{'source':%u,'sampler':0}", image);
}

static glb_bytes write_json(glb *file, const char *members, const char *animation_name) {
    static const char *const openings[GLB_LIST_COUNT] = {
        [GLB_VIEWS] = ",'bufferViews':[",  [GLB_ACCESSORS] = "],'accessors':[",
        [GLB_IMAGES] = "],'images':[",     [GLB_TEXTURES] = "],'textures':[",
        [GLB_MESHES] = "],'meshes':[",     [GLB_MATERIALS] = "],'materials':[",
        [GLB_NODES] = "],'nodes':[",       [GLB_CURVES] = "],'animations':[{'samplers':[",
        [GLB_CHANNELS] = "],'channels':[",
    };
    glb_bytes json = {0};
    append_text(file, &json, "{");
    append_text(file, &json, members);
    for (int list = 0; list < GLB_LIST_COUNT; list++) {
        append_text(file, &json, openings[list]);
        append(file, &json, file->lists[list].items, file->lists[list].count);
        LIMN_ARRAY_FREE(&file->lists[list]);
    }
    char ending[256];
    SDL_snprintf(ending, sizeof ending, "],'name':'%s'}],'buffers':[{'byteLength':%u}]}", animation_name,
                 (unsigned)file->binary.count);
    append_text(file, &json, ending);
    append(file, &json, "   ", (4 - json.count % 4) % 4);
    for (size_t i = 0; i < json.count; i++) {
        json.items[i] = json.items[i] == '\'' ? '"' : json.items[i];
    }
    return json;
}

static void append_chunk(glb *file, glb_bytes *to, const char type[4], glb_bytes *contents) {
    append_word(file, to, contents->count);
    append(file, to, type, 4);
    append(file, to, contents->items, contents->count);
    LIMN_ARRAY_FREE(contents);
}

void *glb_finish(glb *file, const char *members, const char *animation_name, size_t *size) {
    glb_bytes json = write_json(file, members, animation_name), whole = {0};
    *size = HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + json.count + file->binary.count;
    append_text(file, &whole, "glTF");
    append_word(file, &whole, 2);
    append_word(file, &whole, *size);
    append_chunk(file, &whole, "JSON", &json);
    append_chunk(file, &whole, "BIN", &file->binary);
    if (file->failed) {
        LIMN_ARRAY_FREE(&whole);
    }
    return whole.items;
}
