// The GPU layer: a context, its resources, passes, and draws with your own shaders.
//
// Calls only record. limn_end_frame uploads what the frame wrote, replays its commands in order and shows the
// result. So anything may be done at any time: a texture may be written between two draws of one pass, and a pass
// may begin inside another. Limn splits SDL's pass where the order needs it.
//
// Objects are small handles. A zero handle is none, and a handle whose object is gone is caught. An object may be
// destroyed as soon as the last call that uses it has returned, and the context destroys whatever is left.
//
// In a desc, a field left zero takes its default. A desc and all it points to are read during the call only.
//
// A mistake, which is a call that cannot do what it asks, does nothing but set SDL's error and go to the mistake
// handler. A context and its objects belong to one thread at a time; with a window, that is the main thread.
#ifndef LIMN_GPU_H
#define LIMN_GPU_H

#include <SDL3/SDL_gpu.h>
#include <limn/shader.h>

LIMN_BEGIN_DECLS

typedef struct limn_context limn_context;

// clang-format off
typedef struct limn_texture  { uint32_t id; } limn_texture;
typedef struct limn_sampler  { uint32_t id; } limn_sampler;
typedef struct limn_buffer   { uint32_t id; } limn_buffer;
typedef struct limn_target   { uint32_t id; } limn_target;
typedef struct limn_program  { uint32_t id; } limn_program;
typedef struct limn_pipeline { uint32_t id; } limn_pipeline;
// clang-format on

enum {
    LIMN_MAX_TEXTURE_SIZE = 16384,
    LIMN_MAX_TEXTURE_LAYERS = 2048,
    LIMN_MAX_STORAGE_SIZE = 128 << 20, // bytes in a storage buffer, and in one limn_allocate
    LIMN_MAX_BUFFER_SIZE = 1 << 30,    // bytes in any other buffer, and in one write or read
    LIMN_MAX_VERTEX_BUFFERS = 8,
    LIMN_MAX_PASS_NESTING = 16,
};

#define LIMN_MAX_TEXTURE_BYTES (1U << 31) // with all its layers, levels and samples

// ## Contexts

typedef struct limn_context_desc {
    SDL_Window *window;     // shows the screen; without one, the screen is only a texture
    SDL_GPUDevice *device;  // yours, which must outlive the context; by default Limn creates one
    uint32_t width, height; // of the screen in pixels, if there is no window; 1280 by 720
    float scale;            // pixels to a logical pixel, if there is no window; 1
    uint32_t samples;       // of the screen, for MSAA; 1
    bool no_vsync;
    bool debug; // SDL's debug mode, with the back end's validation; LIMN_DEBUG=1 in the environment also sets it
} limn_context_desc;

// Starts SDL's video subsystem, with the offscreen driver if there is no display. `desc` may be NULL.
LIMN_API limn_context *limn_create_context(const limn_context_desc *desc);
LIMN_API void limn_destroy_context(limn_context *ctx);

// Sends the frame to the GPU, and shows the screen if it was drawn. It waits for the frame before this one, so the
// processor never runs more than one frame ahead. False if memory ran out during the frame or the device is lost.
LIMN_API bool limn_end_frame(limn_context *ctx);

// Waits until the GPU has finished every frame that has ended.
LIMN_API bool limn_wait(limn_context *ctx);

// Gives back the memory that streams, atlases and caches have grown. Call it between frames.
LIMN_API void limn_trim(limn_context *ctx);

typedef struct limn_stats {
    // Of the last frame that ended:
    uint32_t draws, dispatches;
    uint32_t passes; // SDL render passes, so a split pass counts twice
    uint64_t bytes_uploaded;
    // Held now. SDL keeps up to two more copies of a stream's upload memory, for frames in flight.
    uint64_t texture_bytes, buffer_bytes, upload_bytes;
    // Since the context was created:
    uint64_t frames, mistakes;
} limn_stats;

LIMN_API limn_stats limn_get_stats(const limn_context *ctx);

typedef struct limn_mistake {
    const char *call;    // such as "limn_draw"
    const char *message; // the cause
    const char *file;    // the caller's, for immediate mode; otherwise NULL
    int32_t line;
} limn_mistake;

// The strings last until the handler returns. It may return or abort, but must not call Limn.
typedef void (*limn_mistake_handler)(void *user, const limn_mistake *mistake);

// NULL restores the default, which logs each different mistake once.
LIMN_API void limn_set_mistake_handler(limn_context *ctx, limn_mistake_handler handler, void *user);

// ## Textures

// What a texture is for, besides being sampled.
typedef enum limn_texture_usage {
    LIMN_TEXTURE_TARGET = 1,   // drawn into
    LIMN_TEXTURE_WRITABLE = 2, // written by compute shaders
    LIMN_TEXTURE_STORAGE = 4,  // read with no sampler, instead of being sampled
} limn_texture_usage;

#define LIMN_ALL_LEVELS UINT32_MAX

typedef struct limn_texture_desc {
    uint32_t width, height;
    SDL_GPUTextureFormat format; // R8G8B8A8_UNORM
    limn_texture_kind kind;
    uint32_t layers; // of an array, or the depth of a 3D texture; a cube has six
    uint32_t levels; // 1, or up to LIMN_ALL_LEVELS for mipmaps
    uint32_t usage;  // limn_texture_usage bits
    // Tight rows from the top, for each layer of level 0; other levels are generated from them. Without pixels the
    // contents are undefined until written.
    const void *pixels;
    const char *label; // for messages and for graphics debuggers
} limn_texture_desc;

// Part of one layer of one level. A NULL region, or a zero width and height, is all of it.
typedef struct limn_region {
    uint32_t x, y, width, height;
    uint32_t layer, level;
} limn_region;

LIMN_API limn_texture limn_create_texture(limn_context *ctx, const limn_texture_desc *desc);
LIMN_API void limn_destroy_texture(limn_context *ctx, limn_texture texture);

// Its desc with the defaults filled in; all zero if the handle is stale.
LIMN_API limn_texture_desc limn_describe_texture(const limn_context *ctx, limn_texture texture);

// Draws recorded before the call see the old pixels, and later ones the new. Rows are tight.
LIMN_API bool limn_write_texture(limn_context *ctx, limn_texture texture, const limn_region *region,
                                 const void *pixels);

// The same with no copy: fill the returned memory, from any thread, before the frame ends or anything is read back.
// Write it forwards and do not read it.
LIMN_API void *limn_map_texture(limn_context *ctx, limn_texture texture, const limn_region *region);

// Copies between textures of one format. The size is that of `from_region`.
LIMN_API bool limn_copy_texture(limn_context *ctx, limn_texture to, const limn_region *to_region, limn_texture from,
                                const limn_region *from_region);

// Fills the other levels from level 0. Compressed, integer, depth and 3D textures need each level written.
LIMN_API bool limn_generate_mipmaps(limn_context *ctx, limn_texture texture);

// Sends what has been recorded, waits for it, and writes tight rows. Call it outside passes.
LIMN_API bool limn_read_texture(limn_context *ctx, limn_texture texture, const limn_region *region, void *pixels);

// A PNG, JPEG or WebP picture, as a texture with premultiplied alpha.
typedef struct limn_picture_desc {
    const char *path;  // a file, or else
    const void *bytes; // a file's contents
    size_t size;
    bool mipmaps;
} limn_picture_desc;

LIMN_API limn_texture limn_load_texture(limn_context *ctx, const limn_picture_desc *desc);

// Reads back a premultiplied 8-bit RGBA texture and writes it as a PNG with straight alpha. Zero is the screen.
LIMN_API bool limn_save_texture(limn_context *ctx, limn_texture texture, const char *path);

// ## Samplers

typedef enum limn_filter { LIMN_LINEAR, LIMN_NEAREST } limn_filter;
typedef enum limn_wrap { LIMN_CLAMP, LIMN_REPEAT, LIMN_MIRROR } limn_wrap;

typedef enum limn_compare {
    LIMN_NO_TEST,
    LIMN_NEVER,
    LIMN_LESS,
    LIMN_EQUAL,
    LIMN_LESS_EQUAL,
    LIMN_GREATER,
    LIMN_NOT_EQUAL,
    LIMN_GREATER_EQUAL,
    LIMN_ALWAYS,
} limn_compare;

typedef struct limn_sampler_desc {
    limn_filter min_filter, mag_filter, mip_filter;
    limn_wrap wrap_u, wrap_v, wrap_w;
    limn_compare compare; // for shadow maps
    uint32_t anisotropy;  // up to 16; it replaces min_filter, and needs mipmaps and the other two filters linear
    bool no_mipmaps;      // sample level 0 only
} limn_sampler_desc;

// Equal descs give the same sampler, which lasts as long as the context. Wherever a sampler is asked for, zero is
// the default one: linear and clamped. A depth texture is filtered only by a sampler that compares.
LIMN_API limn_sampler limn_get_sampler(limn_context *ctx, const limn_sampler_desc *desc);

// ## Buffers

// SDL synchronises a buffer for one way of reading, so each has one.
typedef enum limn_buffer_usage {
    LIMN_VERTEX_BUFFER,
    LIMN_INDEX_BUFFER,
    LIMN_STORAGE_BUFFER,
    LIMN_INDIRECT_BUFFER,
    LIMN_BUFFER_USAGE_COUNT,
} limn_buffer_usage;

typedef struct limn_buffer_desc {
    size_t size;
    limn_buffer_usage usage;
    bool writable;    // by compute shaders
    const void *data; // without it the contents are undefined until written
    const char *label;
} limn_buffer_desc;

LIMN_API limn_buffer limn_create_buffer(limn_context *ctx, const limn_buffer_desc *desc);
LIMN_API void limn_destroy_buffer(limn_context *ctx, limn_buffer buffer);

// These keep the rules of their texture twins. Offsets are multiples of 4, and so is a size that stops short of the
// buffer's end.
LIMN_API bool limn_write_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size, const void *data);
LIMN_API void *limn_map_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size);
LIMN_API bool limn_copy_buffer(limn_context *ctx, limn_buffer to, size_t to_offset, limn_buffer from,
                               size_t from_offset, size_t size);
LIMN_API bool limn_read_buffer(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size, void *data);

typedef struct limn_span {
    void *data; // write it forwards and do not read it; NULL on failure
    limn_buffer buffer;
    uint32_t offset; // a multiple of 16
} limn_span;

// Room in the frame's stream, for data that is drawn once. It lasts until the frame ends or anything is read back.
LIMN_API limn_span limn_allocate(limn_context *ctx, limn_buffer_usage usage, size_t size);

// ## Targets and passes

typedef struct limn_target_desc {
    uint32_t width, height;
    SDL_GPUTextureFormat format; // R8G8B8A8_UNORM; with a depth format the target holds depth alone
    limn_texture texture;        // instead of the three above: draw into this LIMN_TEXTURE_TARGET texture
    uint32_t layer, level;       // of `texture`
    uint32_t samples;            // 1, 2, 4 or 8; if the device lacks that count, the nearest that it has
    float scale;                 // pixels to a logical pixel; 1
    const char *label;
} limn_target_desc;

// A target that makes its own texture starts transparent. It gets a depth buffer when a draw first tests depth.
LIMN_API limn_target limn_create_target(limn_context *ctx, const limn_target_desc *desc);
LIMN_API void limn_destroy_target(limn_context *ctx, limn_target target);

// Its desc with the defaults filled in, `texture` included; all zero if the handle is stale. The zero target is the
// screen, which takes the window's size and scale when a frame first asks for it or draws to it.
LIMN_API limn_target_desc limn_describe_target(limn_context *ctx, limn_target target);

// The texture that holds what was drawn, with MSAA resolved.
LIMN_API limn_texture limn_target_texture(limn_context *ctx, limn_target target);

// Changes the screen of a context that has no window. Its contents are lost. A zero scale is 1.
LIMN_API bool limn_resize_screen(limn_context *ctx, uint32_t width, uint32_t height, float scale);

// The depth format that Limn uses on this device, which can also be sampled.
LIMN_API SDL_GPUTextureFormat limn_depth_format(const limn_context *ctx);

typedef enum limn_load { LIMN_CLEAR, LIMN_KEEP, LIMN_DONT_CARE } limn_load;

typedef struct limn_pass_desc {
    limn_target target; // the screen
    limn_load load;
    limn_color clear;
    limn_load depth_load; // depth clears to 1, the far plane
    bool share_depth;     // use the depth of the enclosing pass, which has the same size and samples
    const char *label;
} limn_pass_desc;

// A pass begun inside another suspends that one until it ends. The viewport and scissor start as the whole target.
// End the pass even if this fails. `desc` may be NULL.
LIMN_API bool limn_begin_pass(limn_context *ctx, const limn_pass_desc *desc);
LIMN_API void limn_end_pass(limn_context *ctx);

typedef struct limn_pass_info {
    uint32_t width, height; // in pixels; zero outside a pass
    float scale;
    uint32_t samples;
    SDL_GPUTextureFormat format; // of the colour; invalid for a pass with depth alone
    limn_irect viewport, scissor;
    bool external; // see <limn/interop.h>
} limn_pass_info;

LIMN_API limn_pass_info limn_current_pass(const limn_context *ctx);

// In the target's pixels, for everything drawn after the call. NULL is the whole target. A scissor must lie inside
// the target, and may be empty; a viewport may reach past its left and top only, as SDL asks.
LIMN_API bool limn_set_viewport(limn_context *ctx, const limn_irect *viewport);
LIMN_API bool limn_set_scissor(limn_context *ctx, const limn_irect *scissor);

// Names the calls between them, in graphics debuggers such as RenderDoc.
LIMN_API void limn_push_group(limn_context *ctx, const char *name);
LIMN_API void limn_pop_group(limn_context *ctx);

// ## Programs and pipelines

// A vertex and a fragment shader, or a compute shader. A program with none draws nothing, until it is replaced.
typedef struct limn_program_desc {
    const limn_shader *vertex, *fragment, *compute;
    const char *label;
} limn_program_desc;

// Takes the bytecode that the device accepts, preferring MSL, then SPIR-V, then DXIL.
LIMN_API limn_program limn_create_program(limn_context *ctx, const limn_program_desc *desc);
LIMN_API void limn_destroy_program(limn_context *ctx, limn_program program);

// Gives the program new shaders, which its pipelines follow. On failure it keeps the old ones; shaders that do not
// fit each other set SDL's error here without counting as a mistake.
LIMN_API bool limn_replace_program(limn_context *ctx, limn_program program, const limn_program_desc *desc);

// The reflection of one stage, without bytecode, until the program is replaced or destroyed. NULL if it has none.
LIMN_API const limn_shader *limn_program_shader(const limn_context *ctx, limn_program program, limn_stage stage);

// All but the first take colours with premultiplied alpha.
typedef enum limn_blend {
    LIMN_BLEND_REPLACE,
    LIMN_BLEND_OVER,
    LIMN_BLEND_ADD,
    LIMN_BLEND_MULTIPLY,
    LIMN_BLEND_CUSTOM,
} limn_blend;

// result = op(source * source_factor, target * target_factor). A zero op adds.
typedef struct limn_blend_rule {
    SDL_GPUBlendFactor source_factor, target_factor;
    SDL_GPUBlendOp op;
} limn_blend_rule;

typedef enum limn_cull { LIMN_CULL_NONE, LIMN_CULL_FRONT, LIMN_CULL_BACK } limn_cull;

typedef struct limn_render_state {
    limn_blend blend;
    limn_blend_rule custom_color, custom_alpha; // for LIMN_BLEND_CUSTOM
    limn_compare depth_test;
    limn_cull cull;
    uint32_t masked_channels; // SDL_GPU_COLORCOMPONENT bits that are left as they are
    float depth_bias, slope_bias;
    bool depth_read_only;
    bool clockwise; // front faces; by default they are counter-clockwise in clip space
    bool wireframe;
    bool alpha_to_coverage;
} limn_render_state;

typedef struct limn_vertex_attribute {
    const char *name; // the shader's input, in any letter case; NULL for the location equal to this index
    SDL_GPUVertexElementFormat format; // invalid ends the list
    uint32_t offset;
    uint32_t buffer;
} limn_vertex_attribute;

typedef struct limn_vertex_step {
    uint32_t stride; // zero packs the buffer's attributes tightly
    bool per_instance;
} limn_vertex_step;

typedef struct limn_pipeline_desc {
    limn_program program;
    SDL_GPUPrimitiveType primitive; // a triangle list
    limn_render_state state;
    limn_vertex_attribute attributes[LIMN_MAX_ATTRIBUTES];
    limn_vertex_step buffers[LIMN_MAX_VERTEX_BUFFERS];
    SDL_GPUTextureFormat color_format; // the only format it may draw into; by default it adapts to any target
    const char *label;
} limn_pipeline_desc;

LIMN_API limn_pipeline limn_create_pipeline(limn_context *ctx, const limn_pipeline_desc *desc);
LIMN_API void limn_destroy_pipeline(limn_context *ctx, limn_pipeline pipeline);

// ## Drawing
//
// What is bound stays so until the outermost pass ends; Limn's other drawing calls leave it alone. Slots are numbered
// as in limn_shader: from zero for each stage and kind of resource.

typedef enum limn_index_type { LIMN_INDEX_32, LIMN_INDEX_16 } limn_index_type;

LIMN_API bool limn_bind_pipeline(limn_context *ctx, limn_pipeline pipeline);
LIMN_API bool limn_bind_vertices(limn_context *ctx, uint32_t slot, limn_buffer buffer, uint32_t offset);
LIMN_API bool limn_bind_indices(limn_context *ctx, limn_buffer buffer, uint32_t offset, limn_index_type type);
LIMN_API bool limn_bind_texture(limn_context *ctx, limn_stage stage, uint32_t slot, limn_texture texture,
                                limn_sampler sampler);
LIMN_API bool limn_bind_storage_texture(limn_context *ctx, limn_stage stage, uint32_t slot, limn_texture texture);
LIMN_API bool limn_bind_storage_buffer(limn_context *ctx, limn_stage stage, uint32_t slot, limn_buffer buffer);

// Copies the data. Its size is the block's, with or without the padding to 16 bytes.
LIMN_API bool limn_set_uniforms(limn_context *ctx, limn_stage stage, uint32_t slot, const void *data, size_t size);

// Back ends disagree on whether `first`, `base_vertex` and `first_instance` count in a shader's vertex and instance
// index, so a shader that reads those should be drawn with zeros and given its base in a uniform.
typedef struct limn_draw_desc {
    uint32_t count;     // of vertices, or of indices
    uint32_t instances; // 1
    uint32_t first;     // vertex, or index
    uint32_t first_instance;
    int32_t base_vertex; // added to each index
    bool indexed;
    // If set, `count` SDL_GPUIndirectDrawCommand or SDL_GPUIndexedIndirectDrawCommand structs are read from this
    // buffer, from the byte offset `first`.
    limn_buffer indirect;
} limn_draw_desc;

LIMN_API bool limn_draw(limn_context *ctx, const limn_draw_desc *desc);

// The uniform block of the built-in quad.vert: left, top, right and bottom, in clip space and in UV.
typedef struct limn_quad {
    limn_vec4 target, source;
} limn_quad;

// `target` is in the pixels of a viewport, and `source` in those of a texture.
LIMN_API limn_quad limn_make_quad(limn_rect target, float viewport_width, float viewport_height, limn_rect source,
                                  float texture_width, float texture_height);

// quad.vert draws four vertices as a strip, with no vertex buffer, and outputs a UV. texture.frag samples its one
// texture there, and solid.frag returns its uniform, a limn_vec4.
typedef enum limn_stock_shader { LIMN_QUAD_VERT, LIMN_TEXTURE_FRAG, LIMN_SOLID_FRAG } limn_stock_shader;

LIMN_API const limn_shader *limn_get_shader(limn_stock_shader shader);

// ## Compute

typedef struct limn_texture_binding {
    limn_texture texture;
    limn_sampler sampler;
} limn_texture_binding;

typedef struct limn_uniform_binding {
    const void *data;
    size_t size;
} limn_uniform_binding;

// What one stage reads, by slot.
typedef struct limn_bindings {
    limn_texture_binding textures[LIMN_MAX_TEXTURES];
    limn_texture storage_textures[LIMN_MAX_STORAGE_TEXTURES];
    limn_buffer buffers[LIMN_MAX_STORAGE_BUFFERS];
    limn_uniform_binding uniforms[LIMN_MAX_UNIFORM_BLOCKS];
} limn_bindings;

// One layer of one level, which the shader sees as a 2D texture; or a level of a 3D texture.
typedef struct limn_writable_texture {
    limn_texture texture;
    uint32_t layer, level;
} limn_writable_texture;

typedef struct limn_dispatch_desc {
    limn_program program;
    uint32_t groups[3]; // each up to 65535; the second and third are 1 by default
    limn_bindings reads;
    limn_writable_texture writable_textures[LIMN_MAX_STORAGE_TEXTURES];
    limn_buffer writable_buffers[LIMN_MAX_STORAGE_BUFFERS];
} limn_dispatch_desc;

// Each dispatch sees all that was drawn, written and dispatched before it.
LIMN_API bool limn_dispatch(limn_context *ctx, const limn_dispatch_desc *desc);

// Not for users: a context starts with this, so that inline calls reach their module's state with one load.
typedef enum limn_module_id {
    LIMN_MODULE_IMM,
    LIMN_MODULE_CANVAS,
    LIMN_MODULE_TEXT,
    LIMN_MODULE_SCENE,
    LIMN_MODULE_APP,
    LIMN_MODULE_COUNT,
} limn_module_id;

typedef struct limn_context_head {
    void *modules[LIMN_MODULE_COUNT]; // NULL until the module is first used
} limn_context_head;

LIMN_END_DECLS

#endif
