// What the tests and the fuzzers hold the loader to. A broken promise aborts, naming the condition.
#ifndef LIMN_TEST_GLTF_ORACLE_H
#define LIMN_TEST_GLTF_ORACLE_H

#include <limn/gltf.h>

#define REQUIRE(condition) ((condition) ? (void)0 : oracle_fail(#condition, LIMN_HERE))
void oracle_fail(const char *condition, const char *place);

// A GLB, to SDL_free, with no byte to spare at its end.
uint8_t *pack_glb(const char *json, const void *binary, size_t binary_size, size_t *size);

// Follows every reference and reads every byte of a model, checking what gltf.h promises.
void walk_model(const limn_gltf *model);

enum { ACCESSOR_RECIPE_SIZE = 16 };

// Takes the first bytes as a recipe for an accessor of any layout, and the rest as its buffer. The file must load
// exactly if the accessor fits, and every reader must then agree with a plain one. Returns whether it loaded.
bool try_accessor(const uint8_t *bytes, size_t size);

#endif
