// The context, and what the GPU layer's files call of each other.
#ifndef LIMN_GPU_CONTEXT_H
#define LIMN_GPU_CONTEXT_H

#include "base/pool.h"
#include "gpu/commands.h"
#include "gpu/objects.h"

enum { LIMN_MAX_GROUPS = 64, LIMN_LOGGED_MISTAKES = 256 };

// A pass as the user sees it. It becomes an SDL pass at its first draw, and again after each split.
typedef struct limn_pass {
    limn_pass_info info;
    uint64_t serial;
    limn_target target, depth_target;
    limn_texture texture;
    limn_load load;       // for the next SDL pass
    size_t clear_command; // holds the place of a clear that no draw has carried out yet
    SDL_FColor clear;
    uint32_t outer_groups, own_groups; // groups open before it, and with its label
    SDL_GPUTextureFormat external_depth;
    bool failed;
} limn_pass;

// Where a push's data lies among the list's extras.
typedef struct limn_pushed_uniforms {
    size_t offset, size;
} limn_pushed_uniforms;

// What the commands so far have set in the open SDL pass.
typedef struct limn_bound_state {
    SDL_GPUGraphicsPipeline *pipeline;
    limn_stage_resources stages[LIMN_FRAGMENT + 1];
    limn_pushed_uniforms uniforms[LIMN_FRAGMENT + 1][LIMN_MAX_UNIFORM_BLOCKS];
    SDL_GPUBufferBinding vertices[LIMN_MAX_VERTEX_BUFFERS], indices;
    uint32_t pitches[LIMN_MAX_VERTEX_BUFFERS];
    limn_index_type index_type;
    limn_irect viewport, scissor;
} limn_bound_state;

typedef struct limn_user_state {
    limn_draw_state draw;
    limn_buffer_binding indices;
    limn_bindings stages[LIMN_FRAGMENT + 1];
    uint8_t uniforms[LIMN_FRAGMENT + 1][LIMN_MAX_UNIFORM_BLOCKS][LIMN_MAX_UNIFORM_SIZE];
} limn_user_state;

typedef enum limn_external_state {
    LIMN_EXTERNAL_NONE,
    LIMN_EXTERNAL_BEGUN,
    LIMN_EXTERNAL_DRAWN,   // nothing more can come before it
    LIMN_EXTERNAL_WAITING, // limn_record_frame has run, and limn_record_external_pass has not
} limn_external_state;

typedef enum limn_grave_kind {
    LIMN_GRAVE_TEXTURE,
    LIMN_GRAVE_BUFFER,
    LIMN_GRAVE_GRAPHICS_PIPELINE,
    LIMN_GRAVE_COMPUTE_PIPELINE,
} limn_grave_kind;

typedef struct limn_grave {
    limn_grave_kind kind;
    void *sdl;
} limn_grave;

enum { LIMN_IDLE_SUBMISSIONS = 240 }; // after which a chunk or a blank that is not needed is released

enum { LIMN_MAX_BLANKS = 4 };

typedef struct limn_blank {
    uint32_t width, height;
    SDL_GPUTextureFormat format;
    SDL_FColor color;
    uint64_t clears, last_use; // a count, and a submission
    limn_texture texture;      // zero until it is earned
} limn_blank;

struct limn_context {
    limn_context_head head;
    const limn_module_hooks *hooks[LIMN_MODULE_COUNT];

    SDL_GPUDevice *device;
    SDL_Window *window;
    SDL_GPUTextureFormat depth_format;
    bool owns_device, started_video, claimed_window;
    bool direct3d, few_graphics_units;

    limn_pool textures, buffers, targets, programs, pipelines;
    LIMN_ARRAY(limn_sampler_object) samplers; // a handle is an index plus one; the first is the default
    LIMN_ARRAY(struct limn_slab) slabs;
    limn_target screen;
    bool screen_sized, screen_drawn; // in this frame
    limn_screen_size step_screen;
    limn_blank blanks[LIMN_MAX_BLANKS];

    // Transfers that nothing depends on the order of, everything else, and the draws for the caller's own pass.
    limn_command_list front, ordered, external;
    limn_external_state external_state;
    limn_irect external_rect; // all of its target
    uint64_t submission;      // counts from one
    uint64_t last_callback;   // the submission that held it
    SDL_GPUFence *fence;      // of the last submission

    struct limn_chunked_stream *streams;
    limn_stream *staging, *user_streams[LIMN_BUFFER_USAGE_COUNT];
    SDL_GPUTransferBuffer *small_download;

    // SDL objects that recorded commands may refer to. There is always room for each live one.
    LIMN_ARRAY(limn_grave) graves;
    size_t mortal_count;

    limn_pass passes[LIMN_MAX_PASS_NESTING];
    uint32_t pass_count; // may pass the limit, after a mistake
    uint64_t pass_serial;
    limn_command_list *pass_list; // where the open SDL pass is recorded; NULL if there is none
    limn_pass_formats pass_formats;
    limn_bound_state bound;
    uint32_t descriptors_spent; // since the command buffer began
    bool front_spends;          // the front list takes descriptors too, which that count lacks

    char groups[LIMN_MAX_GROUPS][LIMN_LABEL_SIZE];
    uint32_t group_count; // may pass the limit; the deepest are then not shown

    limn_batch_closer close_batch;
    void *batch_state;

    limn_stats stats, counting; // what limn_get_stats returns, and the counts of the frame under way
    char failure[256];          // why the frame failed, or the device was lost
    bool lost;

    limn_mistake_handler mistake_handler;
    void *mistake_user;
    uint32_t logged[LIMN_LOGGED_MISTAKES];
    uint32_t logged_count;
    char failed_load[256]; // the cause of the last, until a mistake is logged

    limn_user_state user;
};

// context.c
void limn_copy_label(char label[LIMN_LABEL_SIZE], const char *given, const char *kind, uint32_t id);
// Properties that hold one name, to SDL_DestroyProperties.
SDL_PropertiesID limn_name_properties(const char *property, const char *label);
// Call limn_expect_mortal before creating an SDL object that commands will refer to, and limn_bury to be rid of it,
// also if it could not be created.
bool limn_expect_mortal(limn_context *ctx);
void limn_bury(limn_context *ctx, limn_grave_kind kind, void *sdl);
void limn_release_graves(limn_context *ctx);

// mistake.c: finds a handle's object, or reports that it is zero or stale.
void *limn_require(limn_context *ctx, const char *call, const limn_pool *pool, uint32_t id, const char *kind);

// frame.c: the list for a transfer. NULL after a mistake. `read` may be NULL.
limn_command_list *limn_transfer_list(limn_context *ctx, const char *call, limn_use *written, limn_use *read);
bool limn_is_used(const limn_context *ctx, const limn_use *use);
bool limn_is_written(const limn_context *ctx, const limn_use *use);
// Reads back: `record` adds the command that downloads into the transfer buffer.
typedef bool (*limn_download_recorder)(limn_command_list *list, SDL_GPUTransferBuffer *memory, const void *user);
bool limn_download(limn_context *ctx, const char *call, size_t size, void *data, limn_download_recorder record_download,
                   const void *user);
void limn_release_download(limn_context *ctx);

// stream.c
void *limn_stage_upload(limn_context *ctx, size_t size, size_t alignment, SDL_GPUTransferBufferLocation *location);
void limn_upload_streams(limn_context *ctx, limn_replay *replay);
// Releases the chunks that have long been idle, or all. Call it only when the streams are empty.
void limn_release_chunks(limn_context *ctx, bool all);
void limn_free_streams(limn_context *ctx);

// texture.c
limn_texture limn_new_texture(limn_context *ctx, const char *call, const limn_texture_desc *given, uint32_t samples);
// Readies a texture for deletion. False, after a mistake, if a pass is open on it.
bool limn_let_go_of_texture(limn_context *ctx, const char *call, limn_texture texture);
// A level is thin once halving has worn the shorter side down to nothing. SDL takes that side for 0, not 1, and so
// cannot draw into the level.
uint32_t limn_first_thin_level(const limn_texture_desc *desc);
bool limn_can_generate_mipmaps(const limn_context *ctx, const limn_texture_desc *desc);
// The size of a level, with the number of its layers or slices in `layer`.
limn_region limn_whole_level(const limn_texture_desc *desc, uint32_t level);
// Checks that a shader can read the texture so, and notes that it does. NULL after a mistake.
limn_texture_object *limn_read_from(limn_context *ctx, const char *call, limn_texture texture, limn_texture_kind kind,
                                    bool sampled);
bool limn_check_not_target(limn_context *ctx, const char *call, limn_texture texture);

// sampler.c
bool limn_open_samplers(limn_context *ctx);
// NULL after a mistake. Depth that is not compared is never filtered: Vulkan and Metal do not promise that it can be.
SDL_GPUSampler *limn_sampler_for(limn_context *ctx, const char *call, const limn_texture_object *texture,
                                 limn_sampler sampler);

// buffer.c
limn_buffer_object *limn_check_buffer(limn_context *ctx, const char *call, limn_buffer buffer, limn_buffer_usage usage);

// target.c
bool limn_open_screen(limn_context *ctx, const limn_context_desc *desc);
limn_target_object *limn_find_target(limn_context *ctx, limn_target *target);
bool limn_attach_depth(limn_context *ctx, const char *call, limn_target_object *target, limn_attachments *attachments);
limn_attachments limn_target_attachments(const limn_context *ctx, const limn_target_object *target, limn_load load,
                                         SDL_FColor clear);

// blanks.c: records copies in place of the clears of a pass that is about to begin, where those are faster.
void limn_clear_from_blanks(limn_context *ctx, const limn_target_desc *target, limn_attachments *attachments);
// Those that have long been idle, or all.
void limn_release_blanks(limn_context *ctx, bool all);

// pass.c
limn_pass *limn_top_pass(limn_context *ctx);
// Makes sure that an SDL pass is open, with depth if `depth`.
bool limn_enter_pass(limn_context *ctx, const char *call, bool depth);
void limn_end_sdl_pass(limn_context *ctx);
// Closes the batch and the SDL pass, for a command that goes between passes. False after a mistake.
bool limn_leave_pass(limn_context *ctx, const char *call);
// Carries out the clear that an open pass still owes this texture. Returns whether a pass is open on it.
bool limn_settle_texture(limn_context *ctx, limn_texture texture);
void limn_record_groups(limn_context *ctx, limn_command_list *list, limn_command_kind push_or_pop);
// Ends passes and groups that were left open, after reporting them.
void limn_unwind_passes(limn_context *ctx, const char *call);

// program.c, pipeline.c
void limn_delete_program(limn_context *ctx, limn_program program);
void limn_delete_pipeline(limn_context *ctx, limn_pipeline pipeline);
bool limn_check_color_format(limn_context *ctx, const char *call, const limn_pipeline_object *pipeline,
                             SDL_GPUTextureFormat format);
// Brings the pipeline up to date with its program.
bool limn_link_pipeline(limn_context *ctx, const char *call, limn_pipeline_object *pipeline,
                        const limn_program_object *program);
SDL_GPUGraphicsPipeline *limn_pipeline_for_pass(limn_context *ctx, const char *call, limn_pipeline_object *pipeline,
                                                const limn_program_object *program);

// draw.c
bool limn_report_empty(limn_context *ctx, const char *call, const limn_shader *shader, const char *kind, uint32_t slot,
                       const char *name);
bool limn_resolve_bindings(limn_context *ctx, const char *call, const limn_shader *shader,
                           const limn_bindings *bindings, limn_stage_resources *resources);
// Counts descriptors about to be written, and moves to a new command buffer before Direct3D 12's heaps fill.
void limn_spend_descriptors(limn_context *ctx, uint32_t cost);
uint32_t limn_descriptor_cost(const limn_shader *shader);
enum { LIMN_SAMPLER_COST = 32 };

#endif
