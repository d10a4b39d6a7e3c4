// What the drawing modules use of the GPU layer, beyond <limn/gpu.h>.
//
// A module writes its data into streams of its own and merges neighbouring calls into a batch. While a batch is
// open its draw is not yet recorded; anything that must come after it closes it first. So a module's fast path only
// checks that its batch is still open, and every change of pass, viewport, scissor or frame reaches it as a close.
//
// `call` names the public function, for mistakes: "limn_draw", or with the caller's place, "limn_end@main.c:12".
#ifndef LIMN_GPU_MODULE_H
#define LIMN_GPU_MODULE_H

#include <limn/gpu.h>

// limn_report(ctx, call, format, ...) reports a mistake and is false. The compiler must see that it is, or it takes the
// code after `ok || limn_report(...)` for cold too.
#define limn_report(...) limn_as_failure(limn_report_mistake(__VA_ARGS__))

LIMN_COLD bool limn_report_mistake(limn_context *ctx, const char *call, SDL_PRINTF_FORMAT_STRING const char *format,
                                   ...) SDL_PRINTF_VARARG_FUNC(3);

LIMN_INLINE bool limn_as_failure(bool reported) {
    (void)reported;
    return false;
}

// Keeps SDL's error for the log of the next mistake, which is likely to be a use of the zero handle that the load gave.
void limn_note_failed_load(limn_context *ctx);

// For a drawing call that had to drop its work and has no result to say so: makes limn_end_frame fail with SDL's
// current error. Returns false.
bool limn_fail_frame(limn_context *ctx);

// Whether triangles and clears are slow here beside compute shaders and copies, as on a GPU for data centres.
bool limn_has_few_graphics_units(const limn_context *ctx);

bool limn_is_srgb_format(SDL_GPUTextureFormat format);

// ## Modules

// Each hook may be NULL. No batch is open when one is called.
typedef struct limn_module_hooks {
    void (*destroy)(void *state);   // later modules first; GPU objects that are left go with the context
    void (*submitted)(void *state); // the streams were emptied, by a frame's end or by a read-back
    void (*frame_ended)(void *state);
    void (*trim)(void *state);
} limn_module_hooks;

// A zeroed state of `size` bytes, which the context frees after the destroy hook. NULL if there is no memory.
void *limn_add_module(limn_context *ctx, limn_module_id id, size_t size, const limn_module_hooks *hooks);

static inline void *limn_find_module(const limn_context *ctx, limn_module_id id) {
    return ((const limn_context_head *)ctx)->modules[id];
}

// Tells passes apart: it differs for each limn_begin_pass, comes back when a nested pass ends, and is 0 outside.
uint64_t limn_pass_serial(const limn_context *ctx);

// Reports a mistake if no pass is open. Also false, with no report, inside a pass that failed to begin.
bool limn_require_pass(limn_context *ctx, const char *call);

// ## The screen that input refers to

typedef struct limn_screen_size {
    float width, height, scale; // in pixels, and pixels to a logical pixel
} limn_screen_size;

// During a step of the loop it is that step's, which may come from a replay. A zero scale brings back the real one.
void limn_set_input_screen(limn_context *ctx, limn_screen_size size);
limn_screen_size limn_input_screen(limn_context *ctx);

// ## Streams

enum { LIMN_STREAM_SLACK = 256 }; // bytes past `end` that may be written, and are then ignored

// Upload memory that reaches `buffer`, at the same offsets, before anything is drawn. Write at `cursor` and move it
// forwards; it may also be moved back over what is not wanted. A module may keep the cursor elsewhere while its batch
// is open, and store it here on closing. All the fields are zero after each submission.
typedef struct limn_stream {
    uint8_t *base, *cursor, *end;
    limn_buffer buffer;
} limn_stream;

// The context owns it. `label` is not copied.
limn_stream *limn_create_stream(limn_context *ctx, limn_buffer_usage usage, const char *label);

// Moves on to another chunk, with another `buffer`, that has at least `size` bytes, up to LIMN_MAX_STORAGE_SIZE.
// What was written stays valid. On failure it has called limn_fail_frame.
bool limn_next_chunk(limn_context *ctx, limn_stream *stream, size_t size);

static inline size_t limn_stream_room(const limn_stream *stream) {
    return (size_t)((uintptr_t)stream->end - (uintptr_t)stream->cursor);
}

static inline uint32_t limn_stream_offset(const limn_stream *stream) {
    return (uint32_t)((uintptr_t)stream->cursor - (uintptr_t)stream->base);
}

// ## Batches

// Records the batch's draw. `call` is what interrupted it.
typedef void (*limn_batch_closer)(void *state, const char *call);

// Closes the batch that is open, and makes this the open one.
void limn_open_batch(limn_context *ctx, const char *call, limn_batch_closer close, void *state);
void limn_close_batch(limn_context *ctx, const char *call);

// Checks that the texture can be sampled in this pass as `kind`, and notes that it is read from here on, so that
// writing or destroying it closes the batch. Call these as a resource joins a batch; limn_apply does it too.
bool limn_use_texture(limn_context *ctx, const char *call, limn_texture texture, limn_texture_kind kind);
bool limn_use_buffer(limn_context *ctx, const char *call, limn_buffer buffer, limn_buffer_usage usage);

// For what is a module's own, and no open batch holds: these neither check nor close anything. Zero is ignored.
void limn_delete_texture(limn_context *ctx, limn_texture texture);
void limn_delete_buffer(limn_context *ctx, limn_buffer buffer);

// ## Draws

typedef struct limn_buffer_binding {
    limn_buffer buffer;
    uint32_t offset;
} limn_buffer_binding;

typedef struct limn_draw_state {
    limn_pipeline pipeline;
    const limn_bindings *vertex, *fragment; // NULL for a stage that binds nothing
    limn_buffer_binding vertices[LIMN_MAX_VERTEX_BUFFERS];
    limn_buffer_binding indices; // may be zero
    limn_index_type index_type;
} limn_draw_state;

// Checks the state against the program's reflection and records what differs from the last draw. It does not close
// the open batch: call it from that batch, as it opens or as it closes, or after limn_close_batch. If it returns
// false (a mistake, a program with no shaders, an empty scissor) do not draw.
bool limn_apply(limn_context *ctx, const char *call, const limn_draw_state *state);

// Records a draw with the state last applied, unchecked.
void limn_emit_draw(limn_context *ctx, const limn_draw_desc *desc);

// As limn_dispatch, but it does not close the open batch. Not for a frame whose external pass has drawn.
bool limn_emit_dispatch(limn_context *ctx, const char *call, const limn_dispatch_desc *desc);

// What the user has set with limn_bind_texture, limn_set_uniforms and their kin, for drawing with a user's shader.
// Changing any of it closes the open batch.
const limn_bindings *limn_user_bindings(const limn_context *ctx, limn_stage stage);

// A pipeline that lasts as long as its program; equal descs give the same one. The search is linear in the program's
// pipelines. Zero, after a mistake, if the desc is wrong.
limn_pipeline limn_shared_pipeline(limn_context *ctx, const char *call, const limn_pipeline_desc *desc);

// One at first, and more after each limn_replace_program, which also closes the open batch. Zero if the handle is
// stale.
uint32_t limn_program_revision(const limn_context *ctx, limn_program program);

bool limn_check_render_state(limn_context *ctx, const char *call, const limn_render_state *state);
bool limn_same_render_state(const limn_render_state *a, const limn_render_state *b);

// Whether `size` bytes are the block's, with or without its padding to 16.
static inline bool limn_fits_block(const limn_shader_block *block, size_t size) {
    return size >= block->size && size <= ((block->size + 15) & ~15U);
}

// Whether a shader's input and an attribute have one name: letter case aside, and "COLOR0" being "COLOR".
bool limn_same_name(const char *a, const char *b);

// ## Uploads

// As limn_write_texture and limn_map_buffer, for a part that no draw since the last submission reads, such as an
// atlas's free space. These neither close the batch nor split the pass.
bool limn_write_unused_texels(limn_context *ctx, limn_texture texture, const limn_region *region, const void *pixels);
void *limn_map_unused_bytes(limn_context *ctx, limn_buffer buffer, size_t offset, size_t size);

// ## Slices
//
// SDL's cost for each buffer in a frame grows with their number, so small things that are written once share buffers.

// Room for `desc->size` bytes, which are returned to be filled as limn_map_buffer's are. NULL on failure, after which
// the slice is still to be destroyed.
void *limn_create_slice(limn_context *ctx, const limn_buffer_desc *desc, limn_buffer_binding *slice);
// A zero one is ignored.
void limn_destroy_slice(limn_context *ctx, limn_buffer_binding slice);

#endif
