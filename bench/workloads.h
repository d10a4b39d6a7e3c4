// The workloads. bench.h says how to write one.
#ifndef LIMN_BENCH_WORKLOADS_H
#define LIMN_BENCH_WORKLOADS_H

#include "bench.h"

LIMN_BEGIN_DECLS

typedef struct bench_workload {
    const char *name;
    bool (*run)(bench *b);
    const char *summary;
} bench_workload;

extern const bench_workload bench_workloads[];
extern const size_t bench_workload_count;
extern const size_t bench_usual_count; // those after these run only when they are named

bool bench_tris(bench *b);
bool bench_blocks(bench *b);
bool bench_uniforms(bench *b);
bool bench_strips(bench *b);

bool bench_sprites(bench *b);
bool bench_mixedtex(bench *b);
bool bench_circles(bench *b);
bool bench_lines(bench *b);
bool bench_models(bench *b);
bool bench_particles(bench *b);

bool bench_text(bench *b);
bool bench_ui(bench *b);

bool bench_swarm(bench *b);
bool bench_reload(bench *b);

bool bench_city(bench *b);
bool bench_street(bench *b);
bool bench_crowd(bench *b);
bool bench_open(bench *b);

bool bench_gltf_nodes(bench *b);
bool bench_gltf_pretty(bench *b);
bool bench_gltf_base64(bench *b);
bool bench_gltf_mesh(bench *b);
bool bench_gltf_small(bench *b);

bool bench_calls(bench *b);

LIMN_END_DECLS

#endif
