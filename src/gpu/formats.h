// Facts about SDL's texture and vertex formats.
#ifndef LIMN_GPU_FORMATS_H
#define LIMN_GPU_FORMATS_H

#include <limn/gpu.h>

const char *limn_format_name(SDL_GPUTextureFormat format);
bool limn_is_texture_format(SDL_GPUTextureFormat format);
bool limn_is_depth_format(SDL_GPUTextureFormat format);
// What a shader reads from it and writes to it.
limn_shader_scalar limn_format_scalar(SDL_GPUTextureFormat format);
// The width and height of a compressed block; one by one for other formats.
void limn_format_block(SDL_GPUTextureFormat format, uint32_t *width, uint32_t *height);
uint64_t limn_image_size(SDL_GPUTextureFormat format, uint32_t width, uint32_t height);
SDL_GPUSampleCount limn_sample_count(uint32_t samples);

// Zero for a value that is no format.
uint32_t limn_element_size(SDL_GPUVertexElementFormat format);
limn_shader_scalar limn_element_scalar(SDL_GPUVertexElementFormat format);

const char *limn_scalar_name(limn_shader_scalar scalar);
const char *limn_kind_name(limn_texture_kind kind);
const char *limn_usage_name(limn_buffer_usage usage);

#endif
