// Folders of shaders for the tests to build.
#ifndef LIMN_TEST_SHADER_FIXTURES_H
#define LIMN_TEST_SHADER_FIXTURES_H

#include "support/test.h"

#include <limn/shader_build.h>

enum { WITHOUT_DXIL = 1 << LIMN_SPIRV | 1 << LIMN_MSL, SKIPPED = 77 };

#define GLSL_OUTPUT "layout(location = 0) out vec4 result;\n"
#define GLSL_SOLID(color) GLSL_OUTPUT "void main() { result = " color "; }\n"

// Runs a program from PATH, and returns what it printed, to SDL_free; NULL if it fails or is not there.
char *run_program(const char *const *arguments);
bool has_program(const char *program);

// Empties or creates the folder, and makes it the one that the calls below work in.
void use_folder(const char *name);
// The path of a file there. The last few results stay valid.
const char *in_folder(const char *file);
void put(const char *file, const char *text);
void put_bytes(const char *file, const void *bytes, size_t size);
// To SDL_free.
char *get(const char *file, size_t *size);
bool exists(const char *file);
void replace_in(const char *file, const char *old, const char *replacement);
// A checksum of the names and bytes of everything in its compiled folder.
uint32_t output_checksum(void);

bool build_folder(uint32_t formats, limn_shader_build_stats *stats);
// Builds, loads, and has spirv-val check each shader for Vulkan 1.0 if that is installed.
limn_shader_pack *build_pack(uint32_t formats);

// A source that must not build, and two parts of the error.
typedef struct refusal {
    const char *file, *source, *part, *other_part;
} refusal;

// Builds them all at once, in one folder.
void assert_refused(const refusal *cases, size_t count, uint32_t formats);

#endif
