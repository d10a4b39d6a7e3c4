#include "gpu/formats.h"

#include "gpu/module.h"

#include <SDL3/SDL_bits.h>

#define NAME(format) [SDL_GPU_TEXTUREFORMAT_##format] = #format
#define CHANNELS(bits, type)                                                                                           \
    NAME(R##bits##_##type), NAME(R##bits##G##bits##_##type), NAME(R##bits##G##bits##B##bits##A##bits##_##type)

const char *limn_format_name(SDL_GPUTextureFormat format) {
    // clang-format off
    static const char *const names[] = {
        [SDL_GPU_TEXTUREFORMAT_INVALID] = "none",
        CHANNELS(8, UNORM), CHANNELS(8, SNORM), CHANNELS(8, UINT), CHANNELS(8, INT),
        CHANNELS(16, UNORM), CHANNELS(16, SNORM), CHANNELS(16, UINT), CHANNELS(16, INT), CHANNELS(16, FLOAT),
        CHANNELS(32, UINT), CHANNELS(32, INT), CHANNELS(32, FLOAT),
        NAME(A8_UNORM), NAME(R10G10B10A2_UNORM), NAME(R11G11B10_UFLOAT),
        NAME(B5G6R5_UNORM), NAME(B5G5R5A1_UNORM), NAME(B4G4R4A4_UNORM),
        NAME(B8G8R8A8_UNORM), NAME(R8G8B8A8_UNORM_SRGB), NAME(B8G8R8A8_UNORM_SRGB),
        NAME(D16_UNORM), NAME(D24_UNORM), NAME(D32_FLOAT), NAME(D24_UNORM_S8_UINT), NAME(D32_FLOAT_S8_UINT),
    };
    // clang-format on
    return (size_t)format < SDL_arraysize(names) && names[format] ? names[format] : "a compressed format";
}

bool limn_is_texture_format(SDL_GPUTextureFormat format) {
    return format > SDL_GPU_TEXTUREFORMAT_INVALID && format <= SDL_GPU_TEXTUREFORMAT_ASTC_12x12_FLOAT;
}

bool limn_is_srgb_format(SDL_GPUTextureFormat format) {
    return (format >= SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB &&
            format <= SDL_GPU_TEXTUREFORMAT_BC7_RGBA_UNORM_SRGB) ||
           (format >= SDL_GPU_TEXTUREFORMAT_ASTC_4x4_UNORM_SRGB &&
            format <= SDL_GPU_TEXTUREFORMAT_ASTC_12x12_UNORM_SRGB);
}

bool limn_is_depth_format(SDL_GPUTextureFormat format) {
    return format >= SDL_GPU_TEXTUREFORMAT_D16_UNORM && format <= SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT;
}

limn_shader_scalar limn_format_scalar(SDL_GPUTextureFormat format) {
    if (format >= SDL_GPU_TEXTUREFORMAT_R8_UINT && format <= SDL_GPU_TEXTUREFORMAT_R32G32B32A32_UINT) {
        return LIMN_SHADER_UINT;
    }
    if (format >= SDL_GPU_TEXTUREFORMAT_R8_INT && format <= SDL_GPU_TEXTUREFORMAT_R32G32B32A32_INT) {
        return LIMN_SHADER_INT;
    }
    return LIMN_SHADER_FLOAT;
}

// SDL does not tell a block's size, but it is the largest image that takes no more room than one texel.
void limn_format_block(SDL_GPUTextureFormat format, uint32_t *width, uint32_t *height) {
    const uint32_t block = SDL_CalculateGPUTextureFormatSize(format, 1, 1, 1);
    *width = *height = 1;
    while (block && SDL_CalculateGPUTextureFormatSize(format, *width + 1, 1, 1) == block) {
        ++*width;
    }
    while (block && SDL_CalculateGPUTextureFormatSize(format, 1, *height + 1, 1) == block) {
        ++*height;
    }
}

// In two factors, since SDL's own result is 32 bits wide.
uint64_t limn_image_size(SDL_GPUTextureFormat format, uint32_t width, uint32_t height) {
    const uint64_t row = SDL_CalculateGPUTextureFormatSize(format, width, 1, 1);
    return row * SDL_CalculateGPUTextureFormatSize(format, 1, height, 1) / SDL_GPUTextureFormatTexelBlockSize(format);
}

SDL_GPUSampleCount limn_sample_count(uint32_t samples) {
    return (SDL_GPUSampleCount)SDL_MostSignificantBitIndex32(samples | 1);
}

typedef struct element_facts {
    uint32_t size;
    limn_shader_scalar scalar;
} element_facts;

#define ELEMENT(format, size, scalar) [SDL_GPU_VERTEXELEMENTFORMAT_##format] = {size, LIMN_SHADER_##scalar}
#define WIDE(type)                                                                                                     \
    ELEMENT(type, 4, type), ELEMENT(type##2, 8, type), ELEMENT(type##3, 12, type), ELEMENT(type##4, 16, type)
#define NARROW(type, size, scalar)                                                                                     \
    ELEMENT(type##2, 2 * (size), scalar), ELEMENT(type##4, 4 * (size), scalar),                                        \
        ELEMENT(type##2_NORM, 2 * (size), FLOAT), ELEMENT(type##4_NORM, 4 * (size), FLOAT)

static const element_facts elements[] = {
    WIDE(INT),
    WIDE(UINT),
    WIDE(FLOAT),
    NARROW(BYTE, 1, INT),
    NARROW(UBYTE, 1, UINT),
    NARROW(SHORT, 2, INT),
    NARROW(USHORT, 2, UINT),
    ELEMENT(HALF2, 4, FLOAT),
    ELEMENT(HALF4, 8, FLOAT),
};

uint32_t limn_element_size(SDL_GPUVertexElementFormat format) {
    return (size_t)format < SDL_arraysize(elements) ? elements[format].size : 0;
}

limn_shader_scalar limn_element_scalar(SDL_GPUVertexElementFormat format) {
    return elements[format].scalar;
}

const char *limn_scalar_name(limn_shader_scalar scalar) {
    return scalar == LIMN_SHADER_FLOAT ? "float" : scalar == LIMN_SHADER_INT ? "int" : "uint";
}

const char *limn_kind_name(limn_texture_kind kind) {
    static const char *const names[] = {"2D", "2D array", "3D", "cube", "cube array"};
    return (size_t)kind < SDL_arraysize(names) ? names[kind] : "unknown";
}

const char *limn_usage_name(limn_buffer_usage usage) {
    static const char *const names[] = {"LIMN_VERTEX_BUFFER", "LIMN_INDEX_BUFFER", "LIMN_STORAGE_BUFFER",
                                        "LIMN_INDIRECT_BUFFER"};
    return names[usage];
}
