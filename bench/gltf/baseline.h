// simdjson, which has only a C++ interface.
#ifndef LIMN_BENCH_GLTF_BASELINE_H
#define LIMN_BENCH_GLTF_BASELINE_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

// Reads a .gltf or .glb file, and parses its JSON into simdjson's DOM.
bool gltf_parse_with_simdjson(const char *path);

LIMN_END_DECLS

#endif
