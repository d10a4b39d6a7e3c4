// Programs: SDL's shaders, with a copy of their reflection.
#include "gpu/context.h"

#include "base/error.h"
#include "base/varyings.h"

// SDL's Vulkan back end binds both stages' storage and uniform buffers through one array of this size.
enum { MAX_GRAPHICS_BUFFERS = 16 };

static bool check_shader(const limn_shader *shader, limn_stage stage) {
    static const char *const stages[] = {"vertex", "fragment", "compute"};
    static const uint32_t limits[] = {LIMN_MAX_TEXTURES, LIMN_MAX_STORAGE_TEXTURES, LIMN_MAX_STORAGE_BUFFERS,
                                      LIMN_MAX_STORAGE_TEXTURES, LIMN_MAX_STORAGE_BUFFERS};
    if (shader->stage != stage) {
        return SDL_SetError("%s is not a %s shader", shader->name, stages[stage]);
    }
    bool within = shader->block_count <= LIMN_MAX_UNIFORM_BLOCKS &&
                  (stage != LIMN_VERTEX || shader->input_count <= LIMN_MAX_ATTRIBUTES);
    for (size_t i = 0; i < LIMN_RESOURCE_CLASS_COUNT; i++) {
        within &= shader->resources[i].count <= (i < LIMN_WRITABLE_TEXTURES || stage == LIMN_COMPUTE ? limits[i] : 0);
    }
    for (uint32_t i = 0; i < shader->block_count; i++) {
        within &= shader->blocks[i].size - 1 < LIMN_MAX_UNIFORM_SIZE;
    }
    return within || SDL_SetError("%s passes SDL_GPU's limits on resources or on a uniform block's size", shader->name);
}

static bool check_desc(const limn_program_desc *desc) {
    if (!desc) {
        return SDL_SetError("the desc is NULL");
    }
    if (!desc->vertex != !desc->fragment || (desc->compute && desc->vertex)) {
        return SDL_SetError("a program needs a vertex and a fragment shader, or a compute shader alone");
    }
    if (!desc->vertex) {
        return !desc->compute || check_shader(desc->compute, LIMN_COMPUTE);
    }
    const limn_shader *vertex = desc->vertex, *fragment = desc->fragment;
    if (!check_shader(vertex, LIMN_VERTEX) || !check_shader(fragment, LIMN_FRAGMENT) ||
        !limn_varyings_fit(vertex, fragment)) {
        return false;
    }
    const uint32_t buffers = vertex->block_count + vertex->resources[LIMN_STORAGE_BUFFERS].count +
                             fragment->block_count + fragment->resources[LIMN_STORAGE_BUFFERS].count;
    return buffers <= MAX_GRAPHICS_BUFFERS ||
           SDL_SetError("%s and %s have %u storage buffers and uniform blocks together, and SDL_GPU holds %d",
                        vertex->name, fragment->name, buffers, MAX_GRAPHICS_BUFFERS);
}

// Copies items that start with a name, as all reflected items do.
static void *copy_named(limn_arena *arena, const void *items, size_t count, size_t item_size, bool *copied) {
    uint8_t *copy = limn_arena_copy(arena, items, count, item_size);
    *copied &= copy != NULL;
    for (size_t i = 0; copy && i < count; i++) {
        const char **name = (const char **)(void *)(copy + i * item_size);
        *name = limn_arena_string(arena, *name ? *name : "");
        *copied &= *name != NULL;
    }
    return copy;
}

static const limn_shader *copy_reflection(limn_arena *arena, const limn_shader *shader) {
    bool copied = true;
    limn_shader *copy = copy_named(arena, shader, 1, sizeof *shader, &copied);
    limn_shader_block *blocks = copy_named(arena, shader->blocks, shader->block_count, sizeof *blocks, &copied);
    if (!copied) {
        return NULL;
    }
    SDL_zeroa(copy->code);
    copy->blocks = blocks;
    for (uint32_t i = 0; i < shader->block_count; i++) {
        blocks[i].fields = copy_named(arena, blocks[i].fields, blocks[i].field_count, sizeof *blocks->fields, &copied);
    }
    for (size_t i = 0; i < LIMN_RESOURCE_CLASS_COUNT; i++) {
        limn_shader_resources *resources = &copy->resources[i];
        resources->slots = copy_named(arena, resources->slots, resources->count, sizeof *resources->slots, &copied);
    }
    copy->inputs = copy_named(arena, shader->inputs, shader->input_count, sizeof *shader->inputs, &copied);
    copy->outputs = copy_named(arena, shader->outputs, shader->output_count, sizeof *shader->outputs, &copied);
    return copied ? copy : NULL;
}

static const limn_bytecode *choose_bytecode(const limn_context *ctx, const limn_shader *shader,
                                            SDL_GPUShaderFormat *format) {
    static const struct {
        limn_bytecode_format ours;
        SDL_GPUShaderFormat sdl;
    } preferred[] = {{LIMN_MSL, SDL_GPU_SHADERFORMAT_MSL},
                     {LIMN_SPIRV, SDL_GPU_SHADERFORMAT_SPIRV},
                     {LIMN_DXIL, SDL_GPU_SHADERFORMAT_DXIL}};
    for (size_t i = 0; i < SDL_arraysize(preferred); i++) {
        if ((SDL_GetGPUShaderFormats(ctx->device) & preferred[i].sdl) && shader->code[preferred[i].ours].data) {
            *format = preferred[i].sdl;
            return &shader->code[preferred[i].ours];
        }
    }
    SDL_SetError("it was not built in a format that the %s back end accepts", SDL_GetGPUDeviceDriver(ctx->device));
    return NULL;
}

static bool create_graphics_stage(const limn_context *ctx, const limn_shader *shader, limn_program_code *code) {
    SDL_GPUShaderCreateInfo info = {
        .stage = shader->stage == LIMN_VERTEX ? SDL_GPU_SHADERSTAGE_VERTEX : SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = shader->resources[LIMN_SAMPLED_TEXTURES].count,
        .num_storage_textures = shader->resources[LIMN_STORAGE_TEXTURES].count,
        .num_storage_buffers = shader->resources[LIMN_STORAGE_BUFFERS].count,
        .num_uniform_buffers = shader->block_count,
    };
    const limn_bytecode *bytecode = choose_bytecode(ctx, shader, &info.format);
    if (!bytecode) {
        return false;
    }
    info.code = bytecode->data;
    info.code_size = bytecode->size;
    info.entrypoint = bytecode->entry;
    info.props = limn_name_properties(SDL_PROP_GPU_SHADER_CREATE_NAME_STRING, shader->name);
    code->stages[shader->stage] = SDL_CreateGPUShader(ctx->device, &info);
    SDL_DestroyProperties(info.props);
    return code->stages[shader->stage] != NULL;
}

static bool create_compute_stage(limn_context *ctx, const limn_shader *shader, limn_program_code *code) {
    SDL_GPUComputePipelineCreateInfo info = {
        .num_samplers = shader->resources[LIMN_SAMPLED_TEXTURES].count,
        .num_readonly_storage_textures = shader->resources[LIMN_STORAGE_TEXTURES].count,
        .num_readonly_storage_buffers = shader->resources[LIMN_STORAGE_BUFFERS].count,
        .num_readwrite_storage_textures = shader->resources[LIMN_WRITABLE_TEXTURES].count,
        .num_readwrite_storage_buffers = shader->resources[LIMN_WRITABLE_BUFFERS].count,
        .num_uniform_buffers = shader->block_count,
        .threadcount_x = shader->threads[0],
        .threadcount_y = shader->threads[1],
        .threadcount_z = shader->threads[2],
    };
    const limn_bytecode *bytecode = choose_bytecode(ctx, shader, &info.format);
    if (!bytecode || !limn_expect_mortal(ctx)) {
        return false;
    }
    info.code = bytecode->data;
    info.code_size = bytecode->size;
    info.entrypoint = bytecode->entry;
    info.props = limn_name_properties(SDL_PROP_GPU_COMPUTEPIPELINE_CREATE_NAME_STRING, shader->name);
    code->compute = SDL_CreateGPUComputePipeline(ctx->device, &info);
    SDL_DestroyProperties(info.props);
    if (!code->compute) {
        limn_bury(ctx, LIMN_GRAVE_COMPUTE_PIPELINE, NULL);
    }
    return code->compute != NULL;
}

static void free_code(limn_context *ctx, limn_program_code *code) {
    for (size_t i = 0; i < SDL_arraysize(code->stages); i++) {
        if (code->stages[i]) {
            SDL_ReleaseGPUShader(ctx->device, code->stages[i]);
        }
    }
    if (code->compute) {
        limn_bury(ctx, LIMN_GRAVE_COMPUTE_PIPELINE, code->compute);
    }
    limn_arena_free(&code->arena);
}

static bool set_code(limn_context *ctx, const char *call, limn_program_object *program, const limn_program_desc *desc) {
    const limn_shader *const shaders[] = {desc->vertex, desc->fragment, desc->compute};
    limn_program_code code = {0};
    for (size_t stage = 0; stage < SDL_arraysize(shaders); stage++) {
        const limn_shader *shader = shaders[stage];
        if (!shader) {
            continue;
        }
        code.shaders[stage] = copy_reflection(&code.arena, shader);
        if (!code.shaders[stage] || !(stage == LIMN_COMPUTE ? create_compute_stage(ctx, shader, &code)
                                                            : create_graphics_stage(ctx, shader, &code))) {
            free_code(ctx, &code);
            return limn_prefix_error("%s", shader->name);
        }
    }
    if (program->revision) {
        limn_close_batch(ctx, call);
    }
    free_code(ctx, &program->code);
    program->code = code;
    program->revision++;
    return true;
}

limn_program limn_create_program(limn_context *ctx, const limn_program_desc *desc) {
    limn_program handle = {0};
    if (!check_desc(desc)) {
        limn_report(ctx, __func__, "%s", SDL_GetError());
        return handle;
    }
    limn_program_object *program = limn_pool_add(&ctx->programs, sizeof *program, &handle.id);
    if (!program) {
        return handle;
    }
    const limn_shader *last_stage = desc->compute ? desc->compute : desc->fragment;
    limn_copy_label(program->label, desc->label || !last_stage ? desc->label : last_stage->name, "program", handle.id);
    if (!set_code(ctx, __func__, program, desc)) {
        limn_pool_remove(&ctx->programs, handle.id);
        handle.id = 0;
    }
    return handle;
}

bool limn_replace_program(limn_context *ctx, limn_program program, const limn_program_desc *desc) {
    limn_program_object *object = limn_require(ctx, __func__, &ctx->programs, program.id, "program");
    return object && check_desc(desc) && set_code(ctx, __func__, object, desc);
}

void limn_delete_program(limn_context *ctx, limn_program program) {
    limn_program_object *object = limn_pool_find(&ctx->programs, program.id);
    if (!object) {
        return;
    }
    for (size_t i = 0; i < object->shared_pipelines.count; i++) {
        limn_delete_pipeline(ctx, object->shared_pipelines.items[i]);
    }
    LIMN_ARRAY_FREE(&object->shared_pipelines);
    free_code(ctx, &object->code);
    limn_pool_remove(&ctx->programs, program.id);
}

void limn_destroy_program(limn_context *ctx, limn_program program) {
    if (program.id && limn_require(ctx, __func__, &ctx->programs, program.id, "program")) {
        limn_close_batch(ctx, __func__);
        limn_delete_program(ctx, program);
    }
}

const limn_shader *limn_program_shader(const limn_context *ctx, limn_program program, limn_stage stage) {
    const limn_program_object *object = limn_pool_find(&ctx->programs, program.id);
    return object && (uint32_t)stage <= LIMN_COMPUTE ? object->code.shaders[stage] : NULL;
}

uint32_t limn_program_revision(const limn_context *ctx, limn_program program) {
    const limn_program_object *object = limn_pool_find(&ctx->programs, program.id);
    return object ? object->revision : 0;
}
