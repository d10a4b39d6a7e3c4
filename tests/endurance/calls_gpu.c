// Random calls of <limn/gpu.h> and <limn/interop.h>.
#include "assets.h"
#include "canvas_test_shaders.h"
#include "dice.h"
#include "test_shaders.h"

enum { EXTERNAL_SIZE = 8 };

static uint8_t read_back[sizeof noise];

// ## Resources

static SDL_GPUTextureFormat texture_format(void) {
    static const SDL_GPUTextureFormat usual[] = {
        SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB,
        SDL_GPU_TEXTUREFORMAT_D32_FLOAT,          SDL_GPU_TEXTUREFORMAT_R8_UNORM,
        SDL_GPU_TEXTUREFORMAT_R32_UINT,           SDL_GPU_TEXTUREFORMAT_BC1_RGBA_UNORM};
    const SDL_GPUTextureFormat format =
        COSTLY(flip() ? usual[below(SDL_arraysize(usual))] : whole(SDL_GPU_TEXTUREFORMAT_ASTC_4x4_UNORM + 1));
    // Lavapipe cannot blend into these, and SDL has no way to ask.
    return format >= SDL_GPU_TEXTUREFORMAT_R8_SNORM && format <= SDL_GPU_TEXTUREFORMAT_R16G16B16A16_SNORM ? 0 : format;
}

static uint32_t side(void) {
    return flip() ? 8 : length(16);
}

static limn_texture_desc *texture_desc(limn_texture_desc *desc) {
    *desc = (limn_texture_desc){.width = side(),
                                .height = side(),
                                .format = texture_format(),
                                .kind = seldom(LIMN_TEXTURE_CUBE_ARRAY + 1),
                                .layers = seldom(7),
                                .levels = seldom(4),
                                .usage = whole(one_in(4) ? 8 : 4),
                                .pixels = flip() ? noise : NULL,
                                .label = text()};
    return OR_NULL(desc);
}

static limn_region *region(limn_region *made) {
    *made = (limn_region){seldom(4), seldom(4), length(4), length(4), seldom(3), seldom(3)};
    return flip() ? made : NULL;
}

static size_t bytes(uint32_t words) {
    return odd() ? SIZE_MAX - below(9) : (size_t)whole(words) * 4 + odd();
}

static size_t offset(void) {
    return flip() ? 0 : bytes(4);
}

static void map_buffer(limn_context *ctx) {
    const size_t size = bytes(16);
    void *mapped = limn_map_buffer(ctx, ANY(limn_buffer, BUFFER), offset(), size);
    if (mapped) {
        SDL_memcpy(mapped, noise, size);
    }
}

// Its buffer holds anything outside the span, so it is never one that counts are read from.
static void allocate(limn_context *ctx) {
    const size_t size = one_in(8) ? 70000 : bytes(64);
    const limn_span span = limn_allocate(ctx, whole(LIMN_INDIRECT_BUFFER - 1) * 2, size);
    if (span.data) {
        SDL_memcpy(span.data, noise, size);
        keep(BUFFER, span.buffer.id);
    }
}

static limn_program_desc *program_desc(limn_program_desc *desc) {
    const limn_program_desc usual[] = {
        {limn_get_shader(LIMN_QUAD_VERT), limn_get_shader(LIMN_TEXTURE_FRAG)},
        {&test_wide_vert, &test_tinted_frag},
        {&test_plain_vert, &test_flat_frag},
        {&test_instanced_vert, &test_smooth_frag},
        {limn_canvas_vertex_shader(), &test_shader_uv_frag},
        {.compute = &test_paint_comp},
        {0},
        {limn_canvas_vertex_shader(), &test_shader_mix_frag},
        {limn_material_vertex_shader(), limn_get_shader(LIMN_SOLID_FRAG)},
    };
    *desc = usual[below(SDL_arraysize(usual) - (dice.varied ? 0 : 2))];
    if (odd()) {
        desc->fragment = flip() ? desc->vertex : limn_get_shader(whole(LIMN_SOLID_FRAG + 1));
    }
    return OR_NULL(desc);
}

limn_render_state render_state(void) {
    return (limn_render_state){.blend = odd() ? LIMN_BLEND_CUSTOM + below(2) : LIMN_BLEND_OVER ^ COSTLY(below(4)),
                               .custom_color = {COSTLY(whole(4)), COSTLY(whole(4))},
                               .depth_test = COSTLY(flip() ? LIMN_LESS : whole(LIMN_ALWAYS + 1)),
                               .cull = COSTLY(seldom(LIMN_CULL_BACK + 1)),
                               .depth_bias = COSTLY(odd() ? real(0) : 0),
                               .wireframe = COSTLY(one_in(4)),
                               .alpha_to_coverage = COSTLY(one_in(4))};
}

static limn_pipeline_desc *pipeline_desc(limn_pipeline_desc *desc) {
    *desc = (limn_pipeline_desc){.program = ANY(limn_program, PROGRAM),
                                 .primitive = COSTLY(whole(SDL_GPU_PRIMITIVETYPE_POINTLIST + 1)),
                                 .state = render_state(),
                                 .attributes = {{"corner", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2},
                                                {"place", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, 0, 1},
                                                {"shade", SDL_GPU_VERTEXELEMENTFORMAT_UINT, 8, 1},
                                                {"pos", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2},
                                                {"color", SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM}},
                                 .buffers[1].per_instance = true,
                                 .color_format = odd() ? whole(8) : 0};
    if (odd()) {
        desc->attributes[below(5)] = (limn_vertex_attribute){text(), whole(32), whole(16), whole(9)};
        desc->buffers[0].stride = whole(64);
    }
    return OR_NULL(desc);
}

static void call_textures(limn_context *ctx) {
    limn_region from, to;
    const test_assets *assets = test_get_assets();
    MAYBE(16, keep(TEXTURE, limn_create_texture(ctx, texture_desc(&(limn_texture_desc){0})).id));
    MAYBE(2, keep(TEXTURE, limn_load_texture(ctx, OR_NULL(&(limn_picture_desc){.bytes = OR_NULL(assets->png),
                                                                               .size = odd() ? 50 : assets->png_size,
                                                                               .mipmaps = flip()}))
                               .id));
    MAYBE(3, limn_destroy_texture(ctx, ANY(limn_texture, TEXTURE)));
    MAYBE(6, limn_write_texture(ctx, ANY(limn_texture, TEXTURE), region(&to), OR_NULL(noise)));
    MAYBE(2, limn_map_texture(ctx, ANY(limn_texture, TEXTURE), region(&to)));
    MAYBE(6,
          limn_copy_texture(ctx, ANY(limn_texture, TEXTURE), region(&to), ANY(limn_texture, TEXTURE), region(&from)));
    MAYBE(3, limn_generate_mipmaps(ctx, ANY(limn_texture, TEXTURE)));
    MAYBE(4, limn_read_texture(ctx, ANY(limn_texture, TEXTURE), region(&from), OR_NULL(read_back)));
    MAYBE(1, limn_save_texture(ctx, ANY(limn_texture, TEXTURE), OR_NULL("random.png")));
    MAYBE(1, limn_sdl_texture(ctx, ANY(limn_texture, TEXTURE)), limn_sdl_sampler(ctx, ANY(limn_sampler, SAMPLER)));
    MAYBE(1, keep(SAMPLER, limn_get_sampler(ctx, OR_NULL(&(limn_sampler_desc){.mag_filter = COSTLY(whole(2)),
                                                                              .wrap_u = COSTLY(whole(3)),
                                                                              .compare = COSTLY(seldom(9)),
                                                                              .anisotropy = COSTLY(whole(3))}))
                               .id));
    MAYBE(8,
          keep(TARGET, limn_create_target(ctx, OR_NULL(&(limn_target_desc){
                                                   side(), side(), texture_format(), ANY_OR_NONE(limn_texture, TEXTURE),
                                                   seldom(3), seldom(2), COSTLY(whole(9)), one_in(4) ? real(2) : 0}))
                           .id));
    MAYBE(2, limn_destroy_target(ctx, ANY(limn_target, TARGET)));
    MAYBE(5, keep(TEXTURE, limn_target_texture(ctx, ANY_OR_NONE(limn_target, TARGET)).id));
    MAYBE(1, limn_resize_screen(ctx, side(), side(), real(2)));
}

void call_resources(limn_context *ctx) {
    call_textures(ctx);
    MAYBE(12, keep(BUFFER, limn_create_buffer(
                               ctx, OR_NULL(&(limn_buffer_desc){flip() ? 256 : bytes(64), whole(LIMN_INDIRECT_BUFFER),
                                                                flip(), flip() ? noise : NULL}))
                               .id));
    MAYBE(2, limn_destroy_buffer(ctx, ANY(limn_buffer, BUFFER)));
    MAYBE(4, limn_write_buffer(ctx, ANY(limn_buffer, BUFFER), offset(), bytes(16), OR_NULL(noise)));
    MAYBE(2, map_buffer(ctx));
    MAYBE(2, allocate(ctx));
    MAYBE(4, limn_copy_buffer(ctx, ANY(limn_buffer, BUFFER), offset(), ANY(limn_buffer, BUFFER), offset(), bytes(16)));
    MAYBE(2, limn_read_buffer(ctx, ANY(limn_buffer, BUFFER), offset(), bytes(16), OR_NULL(read_back)));
    MAYBE(1, limn_sdl_buffer(ctx, ANY(limn_buffer, BUFFER)));
    MAYBE(10, keep(PROGRAM, limn_create_program(ctx, program_desc(&(limn_program_desc){0})).id));
    MAYBE(3, limn_replace_program(ctx, ANY(limn_program, PROGRAM), program_desc(&(limn_program_desc){0})));
    MAYBE(2, limn_destroy_program(ctx, ANY(limn_program, PROGRAM)));
    MAYBE(1, limn_program_shader(ctx, ANY(limn_program, PROGRAM), whole(3)));
    MAYBE(10, keep(PIPELINE, limn_create_pipeline(ctx, pipeline_desc(&(limn_pipeline_desc){0})).id));
    MAYBE(1, limn_destroy_pipeline(ctx, ANY(limn_pipeline, PIPELINE)));
}

// ## Draws

static limn_buffer filled_buffer(limn_context *ctx, limn_buffer_usage usage, bool writable) {
    return limn_create_buffer(ctx, &(limn_buffer_desc){256, usage, writable, noise});
}

// Counts come only from a buffer of small ones.
static void draw(limn_context *ctx) {
    const limn_buffer counts = one_in(5) ? filled_buffer(ctx, LIMN_INDIRECT_BUFFER, false) : (limn_buffer){0};
    limn_draw(ctx, OR_NULL(&(limn_draw_desc){.count = below(odd() ? 300 : 7),
                                             .instances = below(3),
                                             .first = seldom(3) * 4,
                                             .first_instance = seldom(3),
                                             .base_vertex = (int32_t)seldom(3),
                                             .indexed = one_in(3),
                                             .indirect = odd() ? ANY(limn_buffer, BUFFER) : counts}));
    limn_destroy_buffer(ctx, counts);
}

static void bind_for_any_program(limn_context *ctx) {
    const limn_buffer buffers[] = {filled_buffer(ctx, LIMN_VERTEX_BUFFER, false),
                                   filled_buffer(ctx, LIMN_INDEX_BUFFER, false),
                                   filled_buffer(ctx, LIMN_STORAGE_BUFFER, false)};
    limn_bind_vertices(ctx, 0, buffers[0], 0);
    limn_bind_vertices(ctx, 1, buffers[0], 0);
    limn_bind_indices(ctx, buffers[1], 0, LIMN_INDEX_32);
    limn_bind_storage_buffer(ctx, LIMN_VERTEX, 0, buffers[2]);
    keep(BUFFER, buffers[below(3)].id);
    limn_bind_texture(ctx, LIMN_FRAGMENT, 0, ANY(limn_texture, TEXTURE), (limn_sampler){0});
    limn_bind_texture(ctx, LIMN_FRAGMENT, LIMN_CANVAS_TEXTURES, ANY(limn_texture, TEXTURE), (limn_sampler){0});
    limn_set_uniforms(ctx, LIMN_VERTEX, 0, noise, flip() ? sizeof(limn_quad) : sizeof(limn_mat4));
    limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, noise, flip() ? 16 : 20);
    limn_bind_pipeline(ctx, ANY(limn_pipeline, PIPELINE));
}

// Reflection does not hold the format that a shader writes, so Limn cannot check it.
static limn_texture texture_to_paint(limn_context *ctx) {
    const limn_texture texture = ANY(limn_texture, TEXTURE);
    const limn_texture_desc desc = limn_describe_texture(ctx, texture);
    return desc.format == SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM || !(desc.usage & LIMN_TEXTURE_WRITABLE)
               ? texture
               : (limn_texture){0};
}

static void dispatch(limn_context *ctx) {
    const limn_program program = limn_create_program(ctx, &(limn_program_desc){.compute = &test_paint_comp});
    const limn_buffer read = filled_buffer(ctx, LIMN_STORAGE_BUFFER, false);
    const limn_buffer written = filled_buffer(ctx, LIMN_VERTEX_BUFFER, true);
    limn_dispatch(ctx, OR_NULL(&(limn_dispatch_desc){
                           .program = odd() ? ANY(limn_program, PROGRAM) : program,
                           .groups = {odd() ? whole(1) : 1, seldom(2), seldom(2)},
                           .reads = {.textures = {{ANY(limn_texture, TEXTURE), ANY_OR_NONE(limn_sampler, SAMPLER)}},
                                     .buffers = {one_in(4) ? ANY(limn_buffer, BUFFER) : read},
                                     .uniforms = {{OR_NULL(noise), odd() ? bytes(8) : 4}}},
                           .writable_textures = {{texture_to_paint(ctx), seldom(3), seldom(3)}},
                           .writable_buffers = {one_in(4) ? ANY(limn_buffer, BUFFER) : written}}));
    limn_destroy_buffer(ctx, read);
    limn_destroy_buffer(ctx, written);
    limn_destroy_program(ctx, program);
}

static void do_nothing(void *user, const limn_callback_info *info) {
    (void)user;
    assert_non_null(info->commands);
}

void call_draws(limn_context *ctx) {
    limn_irect area = irect();
    MAYBE(30, bind_for_any_program(ctx));
    MAYBE(6, limn_bind_pipeline(ctx, ANY(limn_pipeline, PIPELINE)));
    MAYBE(4, limn_bind_vertices(ctx, whole(2), ANY(limn_buffer, BUFFER), (uint32_t)offset()));
    MAYBE(4, limn_bind_indices(ctx, ANY(limn_buffer, BUFFER), (uint32_t)offset(), whole(2)));
    MAYBE(8,
          limn_bind_texture(ctx, whole(2), seldom(9), ANY(limn_texture, TEXTURE), ANY_OR_NONE(limn_sampler, SAMPLER)));
    MAYBE(1, limn_bind_storage_texture(ctx, whole(2), whole(2), ANY(limn_texture, TEXTURE)));
    MAYBE(3, limn_bind_storage_buffer(ctx, whole(2), whole(2), ANY(limn_buffer, BUFFER)));
    MAYBE(3, limn_set_uniforms(ctx, whole(2), whole(2), OR_NULL(noise), bytes(17)));
    MAYBE(50, draw(ctx));
    MAYBE(8, dispatch(ctx));
    MAYBE(4, limn_set_viewport(ctx, flip() ? &area : NULL));
    MAYBE(4, limn_set_scissor(ctx, flip() ? &area : NULL));
    MAYBE(3, limn_push_group(ctx, text()));
    MAYBE(3, limn_pop_group(ctx));
    MAYBE(3,
          limn_add_callback(ctx, OR_NULL(&(limn_callback_desc){odd() ? NULL : do_nothing, .depth = COSTLY(flip())})));
}

// ## Passes and frames

void record_frame(limn_context *ctx) {
    SDL_GPUDevice *device = limn_sdl_device(ctx);
    const SDL_GPUTextureCreateInfo info = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                           .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                           .width = EXTERNAL_SIZE,
                                           .height = EXTERNAL_SIZE,
                                           .layer_count_or_depth = 1,
                                           .num_levels = 1};
    const SDL_GPUColorTargetInfo target = {SDL_CreateGPUTexture(device, &info), .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    limn_record_frame(ctx, OR_NULL(commands));
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
    limn_record_external_pass(ctx, commands, OR_NULL(pass));
    SDL_EndGPURenderPass(pass);
    assert_ok(SDL_SubmitGPUCommandBuffer(commands));
    SDL_ReleaseGPUTexture(device, target.texture);
}

static void begin_pass(limn_context *ctx) {
    limn_begin_pass(ctx, OR_NULL(&(limn_pass_desc){ANY_OR_NONE(limn_target, TARGET), whole(3), color(), whole(3),
                                                   one_in(12), flip() ? text() : NULL}));
}

static void begin_external_pass(limn_context *ctx) {
    limn_begin_external_pass(
        ctx, OR_NULL(&(limn_external_pass_desc){odd() ? 0 : EXTERNAL_SIZE, EXTERNAL_SIZE,
                                                SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, .scale = real(2)}));
}

void call_frames(limn_context *ctx) {
    if (limn_current_pass(ctx).width == 0) {
        MAYBE(100, limn_end_pass(ctx));
        MAYBE(10, limn_end_frame(ctx));
        MAYBE(10, record_frame(ctx));
        MAYBE(5, limn_trim(ctx));
        MAYBE(12, begin_external_pass(ctx));
        MAYBE(100, begin_pass(ctx));
        return;
    }
    MAYBE(5, begin_pass(ctx));
    MAYBE(12, limn_end_pass(ctx));
    if (limn_current_pass(ctx).external) {
        MAYBE(10, limn_end_pass(ctx), record_frame(ctx));
    }
    if (one_in(8)) {
        MAYBE(8, limn_end_frame(ctx));
        MAYBE(4, record_frame(ctx));
        MAYBE(4, begin_external_pass(ctx));
        MAYBE(4, limn_trim(ctx));
        MAYBE(4, limn_wait(ctx));
    }
}
