// The frame loop of every floor. Limn only creates and reads back its resources, outside the timing.
#include "floors.h"

#include "harness/harness.h"

#include <limn/interop.h>

typedef struct loop {
    const bench_floor *floor;
    bench_pacer pacer;
    SDL_GPUGraphicsPipeline *pipeline;
    SDL_GPUTransferBuffer *upload;
    SDL_GPUBuffer *records, *indices;
    SDL_GPUTextureSamplerBinding texture;
    SDL_GPUTexture *target;
} loop;

static SDL_GPUShader *create_shader(SDL_GPUDevice *device, const limn_shader *shader) {
    static const SDL_GPUShaderFormat formats[LIMN_BYTECODE_FORMAT_COUNT] = {
        SDL_GPU_SHADERFORMAT_SPIRV, SDL_GPU_SHADERFORMAT_DXIL, SDL_GPU_SHADERFORMAT_MSL};
    size_t format = 0;
    while (format < LIMN_MSL && !(SDL_GetGPUShaderFormats(device) & formats[format])) {
        format++;
    }
    const SDL_GPUShaderCreateInfo info = {
        .code = shader->code[format].data,
        .code_size = shader->code[format].size,
        .entrypoint = shader->code[format].entry,
        .format = formats[format],
        .stage = shader->stage == LIMN_VERTEX ? SDL_GPU_SHADERSTAGE_VERTEX : SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = shader->resources[LIMN_SAMPLED_TEXTURES].count,
        .num_storage_buffers = shader->resources[LIMN_STORAGE_BUFFERS].count,
    };
    return SDL_CreateGPUShader(device, &info);
}

static SDL_GPUGraphicsPipeline *create_pipeline(SDL_GPUDevice *device, const bench_floor *floor) {
    const SDL_GPUColorTargetDescription target = {
        .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .blend_state = {SDL_GPU_BLENDFACTOR_SRC_ALPHA, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
                        SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
                        .enable_blend = floor->blend},
    };
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = create_shader(device, floor->vertex),
        .fragment_shader = create_shader(device, floor->fragment),
        .rasterizer_state.enable_depth_clip = true,
        .target_info = {.color_target_descriptions = &target, .num_color_targets = 1},
    };
    SDL_GPUGraphicsPipeline *pipeline =
        info.vertex_shader && info.fragment_shader ? SDL_CreateGPUGraphicsPipeline(device, &info) : NULL;
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return pipeline;
}

static SDL_GPUBuffer *create_quad_indices(limn_context *ctx, size_t quads) {
    static const uint32_t corners[6] = {0, 1, 2, 2, 1, 3};
    const limn_buffer_desc desc = {.size = quads * sizeof corners, .usage = LIMN_INDEX_BUFFER};
    limn_buffer buffer = limn_create_buffer(ctx, &desc);
    uint32_t *indices = buffer.id ? limn_map_buffer(ctx, buffer, 0, desc.size) : NULL;
    for (size_t i = 0; indices && i < quads * 6; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    }
    return indices ? limn_sdl_buffer(ctx, buffer) : NULL;
}

static bool create_resources(limn_context *ctx, loop *l) {
    const bench_floor *floor = l->floor;
    SDL_GPUDevice *device = l->pacer.device;
    if (floor->texels) {
        const limn_texture_desc desc = {.width = floor->texture_size,
                                        .height = floor->texture_size,
                                        .kind = LIMN_TEXTURE_2D_ARRAY,
                                        .layers = floor->layers,
                                        .pixels = floor->texels};
        l->texture.texture = limn_sdl_texture(ctx, limn_create_texture(ctx, &desc));
        l->texture.sampler = limn_sdl_sampler(ctx, (limn_sampler){0});
    }
    l->indices = floor->max_quads ? create_quad_indices(ctx, floor->max_quads) : NULL;
    l->pipeline = create_pipeline(device, floor);
    l->upload = SDL_CreateGPUTransferBuffer(device, &(SDL_GPUTransferBufferCreateInfo){.size = (Uint32)floor->size});
    l->records = SDL_CreateGPUBuffer(device, &(SDL_GPUBufferCreateInfo){
                                                 .usage = SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
                                                 .size = (Uint32)floor->size,
                                             });
    return l->pipeline && l->upload && l->records && l->target && (l->indices || !floor->max_quads) &&
           (l->texture.texture || !floor->texels) && limn_end_frame(ctx);
}

static void draw(const loop *l, SDL_GPUCommandBuffer *commands, uint32_t count) {
    const SDL_GPUColorTargetInfo target = {.texture = l->target, .clear_color.a = 1, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
    SDL_BindGPUGraphicsPipeline(pass, l->pipeline);
    SDL_BindGPUVertexStorageBuffers(pass, 0, &l->records, 1);
    if (l->texture.texture) {
        SDL_BindGPUFragmentSamplers(pass, 0, &l->texture, 1);
    }
    if (l->indices) {
        SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){.buffer = l->indices}, SDL_GPU_INDEXELEMENTSIZE_32BIT);
        SDL_DrawGPUIndexedPrimitives(pass, count * 6, 1, 0, 0, 0);
    } else {
        SDL_DrawGPUPrimitives(pass, count, 1, 0, 0);
    }
    SDL_EndGPURenderPass(pass);
}

static bool submit(void *state, uint32_t frame) {
    loop *l = state;
    void *records = SDL_MapGPUTransferBuffer(l->pacer.device, l->upload, true);
    if (!records) {
        return false;
    }
    uint32_t count = l->floor->fill(records, l->floor->user, frame);
    SDL_UnmapGPUTransferBuffer(l->pacer.device, l->upload);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(l->pacer.device);
    if (!commands) {
        return false;
    }
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(copy, &(SDL_GPUTransferBufferLocation){.transfer_buffer = l->upload},
                          &(SDL_GPUBufferRegion){.buffer = l->records, .size = (Uint32)l->floor->size}, true);
    SDL_EndGPUCopyPass(copy);
    draw(l, commands, count);
    return bench_pace(&l->pacer, commands);
}

static bool finish(void *state) {
    loop *l = state;
    return bench_drain(&l->pacer);
}

bool bench_time_floor(bench *b, const bench_floor *floor) {
    if (floor->size > LIMN_MAX_STORAGE_SIZE) {
        return true; // one draw cannot reach that much, so this scale has no floor
    }
    limn_context *ctx = b->context;
    limn_texture screen = limn_target_texture(ctx, (limn_target){0});
    loop l = {.floor = floor, .pacer.device = limn_sdl_device(ctx), .target = limn_sdl_texture(ctx, screen)};
    uint8_t *pixels = bench_alloc(b, BENCH_HEIGHT, BENCH_WIDTH * sizeof(limn_color));
    bool done = pixels && create_resources(ctx, &l) && bench_time_side(b, &(bench_side){"floor", &l, submit, finish});
    done = bench_drain(&l.pacer) && done;
    SDL_ReleaseGPUGraphicsPipeline(l.pacer.device, l.pipeline);
    SDL_ReleaseGPUTransferBuffer(l.pacer.device, l.upload);
    SDL_ReleaseGPUBuffer(l.pacer.device, l.records);
    double mismatch = 0;
    return done && limn_read_texture(ctx, screen, NULL, pixels) && bench_save_picture(b, "floor", pixels) &&
           bench_check_picture(b->picture, pixels, BENCH_WIDTH, BENCH_HEIGHT, floor->tolerance, &mismatch);
}
