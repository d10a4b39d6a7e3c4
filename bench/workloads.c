#include "workloads.h"

// A workload whose function is NULL is not in this build.
const bench_workload bench_workloads[] = {
    // Immediate mode
    {"tris", bench_tris, "300,000 two-pixel triangles, 1,000 to a block"},
    {"blocks", bench_blocks, "100,000 blocks of one quad, a colour each"},
    {"uniforms", bench_uniforms, "the same, with each colour set as a uniform"},
    {"strips", bench_strips, "50,000 line strips, line loops, triangle strips and fans"},

    // The canvas
    {"sprites", bench_sprites, "200,000 rotated, tinted sprites from one texture"},
    {"mixedtex", bench_mixedtex, "20,000 sprites that alternate among 8 textures"},
    {"circles", bench_circles, "50,000 circles of radius 4"},
    {"lines", bench_lines, "100,000 smooth segments, in polylines of 100"},
    {"models", bench_models, "20,000 instances of 16 outlines"},
    {"particles", bench_particles, "1,000,000 particles, stepped and drawn"},

// Text
#ifdef BENCH_HAS_TEXT
    {"text", bench_text, "5,000 labels, of which a tenth change each frame"},
    {"ui", bench_ui, "2,000 widgets under 200 scissors"},
#endif

// The game
#ifdef BENCH_WITH_GAME
    {"swarm", bench_swarm, "the game under load: 10,000 colliding rocks and 100,000 particles"},
#endif

    // Shaders
    {"reload", bench_reload, "the time from saving a shader to drawing with it, and the cost of polling"},

    // Scenes
    {"city", bench_city, "100,000 nodes, a tenth of them moving, all in view"},
    {"street", bench_street, "the same, with a tenth in view"},
    {"crowd", bench_crowd, "2,000 skinned, animated characters"},
    {"open", bench_open, "from the path of a model with eight large textures to its first frame"},

    // Loading
    {"gltf-nodes", bench_gltf_nodes, "28 MB of JSON with 100,000 nodes"},
    {"gltf-pretty", bench_gltf_pretty, "the same, indented"},
    {"gltf-base64", bench_gltf_base64, "a 32 MB buffer in a data URI"},
    {"gltf-mesh", bench_gltf_mesh, "a 112 MB GLB"},
    {"gltf-small", bench_gltf_small, "a 3 kB GLB, 10,000 times"},

    {"calls", bench_calls, "every kind of call, at 10, 1,000 and 1,000,000 items; run only when named"},
};

const size_t bench_workload_count = SDL_arraysize(bench_workloads);
const size_t bench_usual_count = SDL_arraysize(bench_workloads) - 1;
