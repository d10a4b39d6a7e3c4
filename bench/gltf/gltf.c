// The loading workloads: load and check a file, convert every primitive to interleaved floats and 32-bit indices, and
// free it all. `limn_ms` is a process's first load, and `warm_ms` its best of a few more.
#include "../workloads.h"
#include "baseline.h"
#include "input.h"

#include <limn/gltf.h>

static bool convert(const limn_gltf *model, const limn_gltf_primitive *primitive, uint32_t *checksum) {
    static const limn_gltf_field fields[] = {
        {.semantic = LIMN_GLTF_POSITION, .offset = offsetof(gltf_vertex, position), .width = 3},
        {.semantic = LIMN_GLTF_NORMAL, .offset = offsetof(gltf_vertex, normal), .width = 3},
        {.semantic = LIMN_GLTF_TEXCOORD, .offset = offsetof(gltf_vertex, texcoord), .width = 2},
    };
    const size_t vertex_bytes = primitive->vertex_count * sizeof(gltf_vertex);
    const size_t index_bytes = primitive->index_count * sizeof(uint32_t);
    const limn_gltf_fill_desc desc = {.vertices = SDL_malloc(vertex_bytes),
                                      .vertex_size = sizeof(gltf_vertex),
                                      .fields = fields,
                                      .field_count = SDL_arraysize(fields),
                                      .indices = SDL_malloc(index_bytes)};
    const bool filled = desc.vertices && desc.indices && limn_gltf_fill(model, primitive, &desc);
    if (filled && checksum) {
        *checksum = SDL_murmur3_32(desc.indices, index_bytes, SDL_murmur3_32(desc.vertices, vertex_bytes, *checksum));
    }
    SDL_free(desc.vertices);
    SDL_free(desc.indices);
    return filled;
}

static bool load(const char *path, uint32_t *checksum) {
    limn_gltf *model = limn_load_gltf(path, NULL);
    bool loaded = model != NULL;
    for (uint32_t i = 0; loaded && i < model->mesh_count; i++) {
        for (uint32_t k = 0; loaded && k < model->meshes[i].primitive_count; k++) {
            loaded = convert(model, &model->meshes[i].primitives[k], checksum);
        }
    }
    for (uint32_t i = 0; loaded && checksum && i < model->node_count; i++) {
        const limn_gltf_node *node = &model->nodes[i];
        const struct {
            limn_vec3 translation;
            limn_vec4 rotation;
            limn_vec3 scale;
        } pose = {node->translation, node->rotation, node->scale};
        *checksum = SDL_murmur3_32(&pose, sizeof pose, *checksum);
    }
    limn_free_gltf(model);
    return loaded;
}

static bool load_with_limn(const char *path) {
    return load(path, NULL);
}

#ifdef LIMN_BENCH_SIMDJSON
#define BASELINE_NAME "simdjson"
#define load_with_baseline gltf_parse_with_simdjson
#else
#define BASELINE_NAME "reading the file"
static bool load_with_baseline(const char *path) {
    void *bytes = SDL_LoadFile(path, NULL);
    SDL_free(bytes);
    return bytes != NULL;
}
#endif

static bool time_loads(bench *b, const char *key, bool (*loader)(const char *), const char *path, uint32_t loads,
                       uint32_t rounds) {
    double best = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        const uint64_t start = SDL_GetTicksNS();
        for (uint32_t i = 0; i < loads; i++) {
            if (!loader(path)) {
                return false;
            }
        }
        const double ms = bench_ms_since(start);
        best = round ? SDL_min(best, ms) : ms;
    }
    bench_report(b, key, best);
    return true;
}

// The whole process's, where the system tells it this way.
static void report_peak_memory(bench *b) {
    char status[4096] = "";
    SDL_IOStream *file = SDL_IOFromFile("/proc/self/status", "rb");
    if (file) {
        SDL_ReadIO(file, status, sizeof status - 1);
        SDL_CloseIO(file);
    }
    const char *line = SDL_strstr(status, "VmHWM:");
    if (line) {
        bench_report(b, "peak_mb", (double)SDL_strtol(line + SDL_strlen("VmHWM:"), NULL, 10) * 1024 / 1e6);
    }
}

static bool run(bench *b, const char *name, const gltf_recipe *recipe, uint32_t loads) {
    const char *path = bench_path(b, name), *buffer_path = bench_path(b, "gltf-buffer.bin"), *task = bench_task(b);
    if (!path || !buffer_path) {
        return false;
    }
    if (task && SDL_strcmp(task, "baseline") == 0) {
        return time_loads(b, "baseline_ms", load_with_baseline, path, loads, 1);
    }
    if (task) {
        const bool timed = time_loads(b, "limn_ms", load_with_limn, path, loads, 1);
        report_peak_memory(b);
        return timed && time_loads(b, "warm_ms", load_with_limn, path, loads, 2);
    }
    uint32_t expected = 0, checksum = 0;
    bench_name_baseline(b, BASELINE_NAME);
    return gltf_generate(recipe, path, buffer_path, &expected) && load(path, &checksum) &&
           (checksum == expected || SDL_SetError("what was loaded differs from what was generated")) &&
           bench_spawn(b, "limn") && bench_spawn(b, "baseline");
}

static gltf_recipe city(const bench *b, bool indented) {
    return (gltf_recipe){bench_size(b, 100000), bench_size(b, 10000), bench_size(b, 1000), 6, 4, GLTF_BESIDE, indented};
}

bool bench_gltf_nodes(bench *b) {
    const gltf_recipe recipe = city(b, false);
    return run(b, "gltf-nodes.gltf", &recipe, 1);
}

bool bench_gltf_pretty(bench *b) {
    const gltf_recipe recipe = city(b, true);
    return run(b, "gltf-pretty.gltf", &recipe, 1);
}

bool bench_gltf_base64(bench *b) {
    return run(b, "gltf-base64.gltf", &(gltf_recipe){1, 1, 1, 1000, 1 + bench_size(b, 571), GLTF_IN_DATA_URI, false},
               1);
}

bool bench_gltf_mesh(bench *b) {
    return run(b, "gltf-mesh.glb", &(gltf_recipe){1, 1, 1, 1001, 1 + bench_size(b, 2000), GLTF_IN_GLB, false}, 1);
}

bool bench_gltf_small(bench *b) {
    return run(b, "gltf-small.glb", &(gltf_recipe){3, 1, 2, 8, 4, GLTF_IN_GLB, false}, bench_size(b, 10000));
}
