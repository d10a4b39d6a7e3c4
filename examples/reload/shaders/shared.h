// The preamble: the program includes it, and every shader is compiled after it.
#include <limn/shader_types.h>

#define RIPPLE_SLOT 0

LIMN_STRUCT(ripple) {
    vec2 center; // in pixels
    float time;
    float wavelength;
};
