// Small models for tests, written inline. In their JSON, ' stands for ".
#ifndef LIMN_TEST_GLTF_MODELS_H
#define LIMN_TEST_GLTF_MODELS_H

#include "support/test.h"

#include <limn/gltf.h>

LIMN_BEGIN_DECLS

#include "oracle.h"

#define NONE LIMN_GLTF_NONE

// The text with each ' made ", to SDL_free.
char *requote(const char *text);

// A GLB, to SDL_free, whose root has an asset, a buffer 0 that holds `binary`, and then `members`. Unless those
// replace it, view 0 is all of the buffer.
uint8_t *make_glb(const char *members, const void *binary, size_t binary_size, size_t *size);

// Loads that GLB, and walks it if it loads. The model borrows nothing.
limn_gltf *load_members(const char *members, const void *binary, size_t size, const limn_gltf_options *options);

// The same with no binary data, where it must load.
limn_gltf *must_load(const char *members);

// Checks that a load fails with `cause` in its error.
void must_refuse(const char *members, const void *binary, size_t size, const char *cause);

// Writes a file whose text has been through requote.
void save_text(const char *path, const char *text);

// Fails each allocation of `attempt` in turn. It must then fail with "Out of memory", and leak nothing.
void fail_each_allocation(bool (*attempt)(const void *user), const void *user);

int run_json_tests(void);
int run_schema_tests(void);
int run_geometry_tests(void);
int run_refusal_tests(void);
int run_file_tests(void);
int run_draco_tests(void);

LIMN_END_DECLS

#endif
