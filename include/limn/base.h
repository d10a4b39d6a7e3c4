// What every Limn header shares: the version, colours, and the few compiler extensions in use.
//
// Errors follow SDL: a call that fails returns false, NULL or a zero handle, and SDL_GetError() says why.
// Memory comes from SDL_malloc, so SDL_SetMemoryFunctions is Limn's allocator hook too.
// The error is each thread's own. Every header says which threads may make its calls.
#ifndef LIMN_BASE_H
#define LIMN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIMN_VERSION "0.1.0"

#ifdef __cplusplus
#define LIMN_BEGIN_DECLS extern "C" {
#define LIMN_END_DECLS }
#else
#define LIMN_BEGIN_DECLS
#define LIMN_END_DECLS
#endif

#if defined(_WIN32) && defined(LIMN_BUILDING_DLL)
#define LIMN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LIMN_API __attribute__((visibility("default")))
#else
#define LIMN_API
#endif

#if defined(__GNUC__)
#define LIMN_INLINE static inline __attribute__((always_inline, unused))
#define LIMN_COLD __attribute__((cold, noinline))
#define LIMN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define LIMN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LIMN_PREFETCH_WRITE(address) __builtin_prefetch((address), 1)
#else
#define LIMN_INLINE static __forceinline
#define LIMN_COLD
#define LIMN_LIKELY(condition) (condition)
#define LIMN_UNLIKELY(condition) (condition)
#define LIMN_PREFETCH_WRITE(address) ((void)(address))
#endif

// "file:line" of the code that expands it, as one string literal.
#define LIMN_HERE __FILE__ ":" LIMN_STRING(__LINE__)
#define LIMN_STRING(token) LIMN_STRING_EXPANDED(token)
#define LIMN_STRING_EXPANDED(token) #token

// An sRGB colour with straight alpha, red in the low byte. Limn premultiplies it where it blends.
typedef uint32_t limn_color;

#define LIMN_RGBA(r, g, b, a)                                                                                          \
    ((limn_color)(uint8_t)(r) | (limn_color)(uint8_t)(g) << 8 | (limn_color)(uint8_t)(b) << 16 |                       \
     (limn_color)(uint8_t)(a) << 24)
#define LIMN_RGB(r, g, b) LIMN_RGBA(r, g, b, 255)
#define LIMN_WHITE LIMN_RGB(255, 255, 255)
#define LIMN_BLACK LIMN_RGB(0, 0, 0)
#define LIMN_TRANSPARENT LIMN_RGBA(0, 0, 0, 0)

typedef struct limn_vec2 {
    float x, y;
} limn_vec2;

typedef struct limn_vec3 {
    float x, y, z;
} limn_vec3;

typedef struct limn_vec4 {
    float x, y, z, w;
} limn_vec4;

// Column-major, as in glTF and OpenGL: m[12], m[13] and m[14] are the translation.
typedef struct limn_mat4 {
    float m[16];
} limn_mat4;

// From the top left corner.
typedef struct limn_rect {
    float x, y, width, height;
} limn_rect;

// Whole pixels from the top left corner.
typedef struct limn_irect {
    int32_t x, y, width, height;
} limn_irect;

#endif
