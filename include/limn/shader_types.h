// Types that mean the same in C, C++, GLSL and HLSL, for a preamble that a program and its shaders share.
//
//     #include <limn/shader_types.h>
//     #define ALBEDO_SLOT 0
//     LIMN_STRUCT(light) { vec3 position; float radius; vec4 color; };
//     LIMN_FUNCTION float falloff(float reach, float radius) { return 1.0f - reach / radius; }
//
// In C each type is aligned as std140 and std430 align it, where C can say so: vec3 and its kin cannot be, so put them
// at multiples of 16 bytes. limn_check_layout finds what still differs. These names have no prefix, so <limn/limn.h>
// does not include this header. One of LIMN_HLSL, LIMN_GLSL and LIMN_C is defined.
#ifndef LIMN_SHADER_TYPES_H
#define LIMN_SHADER_TYPES_H

#if defined(LIMN_HLSL)

typedef float2 vec2;
typedef float3 vec3;
typedef float4 vec4;
typedef int2 ivec2;
typedef int3 ivec3;
typedef int4 ivec4;
typedef uint2 uvec2;
typedef uint3 uvec3;
typedef uint4 uvec4;
typedef float3x3 mat3;
typedef float4x4 mat4;

#define LIMN_STRUCT(name) struct name
#define LIMN_FUNCTION

#elif defined(LIMN_GLSL)

#define LIMN_STRUCT(name) struct name
#define LIMN_FUNCTION

#else

#include <limn/base.h>

#define LIMN_C 1

#ifdef __cplusplus
#define LIMN_ALIGNED(bytes) alignas(bytes)
#else
#define LIMN_ALIGNED(bytes) _Alignas(bytes)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and the names of types
#define LIMN_STRUCT(name)                                                                                              \
    typedef struct name name;                                                                                          \
    struct name
#define LIMN_FUNCTION LIMN_INLINE

#define LIMN_VECTORS(scalar, name)                                                                                     \
    LIMN_STRUCT(name##2) {                                                                                             \
        LIMN_ALIGNED(8) scalar x;                                                                                      \
        scalar y;                                                                                                      \
    };                                                                                                                 \
    LIMN_STRUCT(name##3) {                                                                                             \
        scalar x, y, z;                                                                                                \
    };                                                                                                                 \
    LIMN_STRUCT(name##4) {                                                                                             \
        LIMN_ALIGNED(16) scalar x;                                                                                     \
        scalar y, z, w;                                                                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

typedef unsigned int uint;

LIMN_VECTORS(float, vec);
LIMN_VECTORS(int32_t, ivec);
LIMN_VECTORS(uint32_t, uvec);

// Three columns, each padded to four floats.
LIMN_STRUCT(mat3) {
    LIMN_ALIGNED(16) float m[12];
};

// Column-major, as limn_mat4 is.
LIMN_STRUCT(mat4) {
    LIMN_ALIGNED(16) float m[16];
};

#endif

#endif
