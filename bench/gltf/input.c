#include "input.h"

#include "../bench.h"

// JSON that is indented, if at all, as it is written. Strings must hold no bracket, comma or colon.
typedef struct writer {
    SDL_IOStream *stream;
    bool indented, failed;
    int depth;
    Uint64 random;
    uint32_t checksum;
} writer;

static void put_bytes(writer *out, const void *bytes, size_t size) {
    out->failed |= size && SDL_WriteIO(out->stream, bytes, size) != size;
}

static void put(writer *out, SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
static void put(writer *out, const char *format, ...) {
    char text[512], spaced[8192];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = 0;
    for (const char *p = text; *p; p++) {
        const bool opens = *p == '{' || *p == '[', closes = *p == '}' || *p == ']';
        out->depth += opens - closes;
        if (!closes || !out->indented) {
            spaced[length++] = *p;
        }
        if (out->indented && (opens || closes || *p == ',')) {
            spaced[length++] = '\n';
            SDL_memset(spaced + length, ' ', 4 * (size_t)out->depth);
            length += 4 * (size_t)out->depth;
        }
        if (out->indented && (closes || *p == ':')) {
            spaced[length++] = closes ? *p : ' ';
        }
    }
    put_bytes(out, spaced, length);
}

static float between(writer *out, float low, float high) {
    return low + (high - low) * SDL_randf_r(&out->random);
}

// The buffer holds all positions, then all normals, texture coordinates and indices: one view each.
typedef struct layout {
    uint32_t vertices, indices; // in a mesh
    size_t index_size;
    size_t sizes[4], starts[4]; // a mesh's bytes in each view, and where the view starts
    size_t size;
} layout;

static layout lay_out(const gltf_recipe *recipe) {
    layout at = {.vertices = recipe->columns * recipe->rows, .indices = 6 * (recipe->columns - 1) * (recipe->rows - 1)};
    at.index_size = at.vertices < UINT16_MAX ? 2 : 4;
    const size_t sizes[] = {12 * (size_t)at.vertices, 12 * (size_t)at.vertices, 8 * (size_t)at.vertices,
                            at.indices * at.index_size};
    for (size_t i = 0; i < 4; i++) {
        at.sizes[i] = sizes[i];
        at.starts[i] = at.size;
        at.size += sizes[i] * recipe->meshes;
    }
    return at;
}

static void make_grid(writer *out, const gltf_recipe *recipe, gltf_vertex *vertices, uint32_t *indices) {
    const uint32_t columns = recipe->columns, rows = recipe->rows;
    for (uint32_t y = 0, i = 0; y < rows; y++) {
        for (uint32_t x = 0; x < columns; x++, i++) {
            const float u = (float)x / (float)(columns - 1), v = (float)y / (float)(rows - 1),
                        tilt = between(out, 0, 1);
            vertices[i] = (gltf_vertex){
                {u - 0.5f, between(out, -0.25f, 0.25f), v - 0.5f}, {SDL_sinf(tilt), SDL_cosf(tilt), 0}, {u, v}};
            if (x && y) {
                const uint32_t corner = i - columns - 1, quad[] = {corner, i - 1, i, corner, i, corner + 1};
                SDL_memcpy(indices, quad, sizeof quad);
                indices += 6;
            }
        }
    }
}

static uint8_t *make_buffer(writer *out, const gltf_recipe *recipe, const layout *at) {
    uint8_t *buffer = SDL_malloc(at->size);
    gltf_vertex *vertices = SDL_malloc(at->vertices * sizeof *vertices);
    uint32_t *indices = SDL_malloc(at->indices * sizeof *indices);
    out->failed |= !buffer || !vertices || !indices;
    for (size_t mesh = 0; mesh < recipe->meshes && !out->failed; mesh++) {
        make_grid(out, recipe, vertices, indices);
        out->checksum = SDL_murmur3_32(vertices, at->vertices * sizeof *vertices, out->checksum);
        out->checksum = SDL_murmur3_32(indices, at->indices * sizeof *indices, out->checksum);
        for (size_t i = 0; i < at->vertices; i++) {
            SDL_memcpy(buffer + at->starts[0] + mesh * at->sizes[0] + 12 * i, vertices[i].position, 12);
            SDL_memcpy(buffer + at->starts[1] + mesh * at->sizes[1] + 12 * i, vertices[i].normal, 12);
            SDL_memcpy(buffer + at->starts[2] + mesh * at->sizes[2] + 8 * i, vertices[i].texcoord, 8);
        }
        for (size_t i = 0; i < at->indices; i++) {
            SDL_memcpy(buffer + at->starts[3] + mesh * at->sizes[3] + at->index_size * i, &indices[i], at->index_size);
        }
    }
    SDL_free(vertices);
    SDL_free(indices);
    return buffer;
}

// The nodes form a tree in which each has up to eight children. Nine digits bring a float back exactly.
static void put_nodes(writer *out, const gltf_recipe *recipe) {
    put(out, "\"nodes\":[");
    for (uint32_t i = 0; i < recipe->nodes; i++) {
        float v[10], length = 0;
        for (int k = 0; k < 10; k++) {
            v[k] = k < 3 ? between(out, -500, 500) : k < 7 ? between(out, -1, 1) : between(out, 0.5f, 2);
            length += k >= 3 && k < 7 ? v[k] * v[k] : 0;
        }
        for (int k = 3; k < 7; k++) {
            v[k] /= SDL_sqrtf(length);
        }
        out->checksum = SDL_murmur3_32(v, sizeof v, out->checksum);
        put(out,
            "%s{\"name\":\"District_4_Building.%07u_instance\",\"mesh\":%u,\"translation\":[%.9g,%.9g,%.9g],"
            "\"rotation\":[%.9g,%.9g,%.9g,%.9g],\"scale\":[%.9g,%.9g,%.9g]",
            i ? "," : "", i, i % recipe->meshes, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9]);
        const uint64_t first = 8 * (uint64_t)i + 1, end = SDL_min(first + 8, recipe->nodes);
        for (uint64_t child = first; child < end; child++) {
            put(out, "%s%u%s", child == first ? ",\"children\":[" : ",", (unsigned)child, child + 1 == end ? "]" : "");
        }
        put(out, "}");
    }
    put(out, "],");
}

static void put_meshes(writer *out, const gltf_recipe *recipe, const layout *at) {
    put(out, "\"materials\":[");
    for (uint32_t i = 0; i < recipe->materials; i++) {
        const float shade = between(out, 0, 1), roughness = between(out, 0, 1);
        put(out,
            "%s{\"name\":\"Material.%04u\",\"doubleSided\":true,\"pbrMetallicRoughness\":{"
            "\"baseColorFactor\":[%.9g,%.9g,0.5,1],\"metallicFactor\":0,\"roughnessFactor\":%.9g}}",
            i ? "," : "", i, shade, 1 - shade, roughness);
    }
    put(out, "],\"meshes\":[");
    for (uint32_t i = 0; i < recipe->meshes; i++) {
        put(out,
            "%s{\"name\":\"Mesh.%06u\",\"primitives\":[{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,"
            "\"TEXCOORD_0\":%u},\"indices\":%u,\"material\":%u}]}",
            i ? "," : "", i, 4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3, i % recipe->materials);
    }
    put(out, "],\"accessors\":[");
    for (uint32_t i = 0; i < 4 * recipe->meshes; i++) {
        const uint32_t view = i % 4;
        put(out,
            "%s{\"bufferView\":%u,\"byteOffset\":%" SDL_PRIu64 ",\"componentType\":%d,\"count\":%u,\"type\":\"%s\"%s}",
            i ? "," : "", view, (uint64_t)(i / 4 * at->sizes[view]),
            view < 3              ? 5126
            : at->index_size == 2 ? 5123
                                  : 5125,
            view < 3 ? at->vertices : at->indices, (const char *[]){"VEC3", "VEC3", "VEC2", "SCALAR"}[view],
            view == 0   ? ",\"min\":[-0.5,-0.25,-0.5],\"max\":[0.5,0.25,0.5]"
            : view == 1 ? ",\"min\":[0,0.5,0],\"max\":[0.875,1,0]"
                        : "");
    }
    put(out, "],\"bufferViews\":[");
    for (uint32_t view = 0; view < 4; view++) {
        put(out, "%s{\"buffer\":0,\"byteOffset\":%" SDL_PRIu64 ",\"byteLength\":%" SDL_PRIu64 ",%s}", view ? "," : "",
            (uint64_t)at->starts[view], (uint64_t)(at->sizes[view] * recipe->meshes),
            view < 2    ? "\"byteStride\":12,\"target\":34962"
            : view == 2 ? "\"byteStride\":8,\"target\":34962"
                        : "\"target\":34963");
    }
    put(out, "],");
}

static void put_data_uri(writer *out, const uint8_t *bytes, size_t size) {
    static const char opening[] = ",\"uri\":\"data:application/octet-stream;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    put_bytes(out, opening, sizeof opening - 1);
    char text[4096];
    size_t length = 0;
    for (size_t i = 0; i < size; i += 3) {
        const size_t count = SDL_min(size - i, 3);
        uint32_t group = 0;
        SDL_memcpy(&group, bytes + i, count);
        for (size_t k = 0; k < 4; k++) {
            text[length++] = digits[k > count ? 64 : SDL_Swap32BE(group) >> (26 - 6 * k) & 63];
        }
        if (length == sizeof text || i + 3 >= size) {
            put_bytes(out, text, length);
            length = 0;
        }
    }
    put(out, "\"");
}

// Follows the JSON with the buffer, and fills in the room that was left for the headers.
static void finish_glb(writer *out, const uint8_t *buffer, size_t size) {
    put_bytes(out, "   ", (size_t)-SDL_TellIO(out->stream) % 4);
    const uint32_t json_size = (uint32_t)SDL_TellIO(out->stream) - 20;
    put_bytes(out, (uint32_t[]){(uint32_t)size, 0x004E4942}, 8);
    put_bytes(out, buffer, size);
    out->failed |= SDL_SeekIO(out->stream, 0, SDL_IO_SEEK_SET) != 0;
    put_bytes(out, (uint32_t[]){0x46546C67, 2, 28 + json_size + (uint32_t)size, json_size, 0x4E4F534A}, 20);
}

bool gltf_generate(const gltf_recipe *recipe, const char *path, const char *buffer_path, uint32_t *checksum) {
    writer out = {.stream = SDL_IOFromFile(path, "wb"), .indented = recipe->indented, .random = BENCH_SEED};
    if (!out.stream) {
        return false;
    }
    const layout at = lay_out(recipe);
    uint8_t *buffer = make_buffer(&out, recipe, &at);
    if (!out.failed) {
        put_bytes(&out, (uint32_t[5]){0}, recipe->storage == GLTF_IN_GLB ? 20 : 0);
        put(&out,
            "{\"asset\":{\"generator\":\"limn-bench\",\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],");
        put_nodes(&out, recipe);
        put_meshes(&out, recipe, &at);
        put(&out, "\"buffers\":[{\"byteLength\":%" SDL_PRIu64, (uint64_t)at.size);
        if (recipe->storage == GLTF_BESIDE) {
            put(&out, ",\"uri\":\"gltf-buffer.bin\"");
            out.failed |= !SDL_SaveFile(buffer_path, buffer, at.size);
        } else if (recipe->storage == GLTF_IN_DATA_URI) {
            put_data_uri(&out, buffer, at.size);
        }
        put(&out, "}]}");
        if (recipe->storage == GLTF_IN_GLB) {
            finish_glb(&out, buffer, at.size);
        }
    }
    SDL_free(buffer);
    *checksum = out.checksum;
    return SDL_CloseIO(out.stream) && !out.failed;
}
