#include "shader/cross.h"

#include <SDL3/SDL.h>

static bool succeeded(const limn_cross *cross, spvc_result result, const char *task) {
    return result == SPVC_SUCCESS ||
           SDL_SetError("SPIRV-Cross cannot %s: %s", task, spvc_context_get_last_error_string(cross->context));
}

static spvc_result create_compiler(const limn_cross *cross, spvc_backend backend, spvc_compiler *compiler) {
    return spvc_context_create_compiler(cross->context, backend, cross->module, SPVC_CAPTURE_MODE_COPY, compiler);
}

bool limn_open_cross(limn_cross *cross) {
    if (spvc_context_create(&cross->context) != SPVC_SUCCESS) {
        return SDL_OutOfMemory();
    }
    const char *task = "read it";
    return succeeded(cross,
                     spvc_context_parse_spirv(cross->context, cross->spirv.words, cross->spirv.count, &cross->module),
                     task) &&
           succeeded(cross, create_compiler(cross, SPVC_BACKEND_NONE, &cross->reflector), task) &&
           succeeded(cross, spvc_compiler_create_shader_resources(cross->reflector, &cross->resources), task);
}

void limn_close_cross(limn_cross *cross) {
    if (cross->context) {
        spvc_context_destroy(cross->context);
    }
}

limn_cross_list limn_cross_resources(const limn_cross *cross, spvc_resource_type type) {
    limn_cross_list list = {0};
    spvc_resources_get_resource_list_for_type(cross->resources, type, &list.items, &list.count);
    return list;
}

bool limn_cross_refuse(limn_cross *cross, const char *culprit, const char *format, ...) {
    cross->culprit = limn_arena_string(cross->arena, culprit);
    va_list arguments;
    va_start(arguments, format);
    SDL_SetErrorV(format, arguments);
    va_end(arguments);
    return false;
}

typedef struct option {
    spvc_compiler_option name;
    unsigned value;
} option;

static bool open_backend(const limn_cross *cross, spvc_backend backend, const option *options, size_t count,
                         spvc_compiler *compiler) {
    spvc_compiler_options set;
    if (!succeeded(cross, create_compiler(cross, backend, compiler), "start") ||
        !succeeded(cross, spvc_compiler_create_compiler_options(*compiler, &set), "start")) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        spvc_compiler_options_set_uint(set, options[i].name, options[i].value);
    }
    return succeeded(cross, spvc_compiler_install_compiler_options(*compiler, set), "start");
}

static void bind_for_metal(spvc_compiler compiler, uint32_t set, uint32_t binding, uint32_t index) {
    spvc_msl_resource_binding entry;
    spvc_msl_resource_binding_init(&entry);
    entry.stage = spvc_compiler_get_execution_model(compiler);
    entry.desc_set = set;
    entry.binding = binding;
    entry.msl_buffer = entry.msl_texture = entry.msl_sampler = index;
    spvc_compiler_msl_add_resource_binding(compiler, &entry);
}

// SDL numbers Metal's textures, and its buffers after the uniform blocks, straight through the classes.
static void bind_all_for_metal(const limn_shader *shader, spvc_compiler compiler) {
    for (uint32_t i = 0; i < shader->block_count; i++) {
        bind_for_metal(compiler, limn_descriptor_set(shader->stage, LIMN_RESOURCE_CLASS_COUNT), i, i);
    }
    uint32_t binding = 0, texture = 0, buffer = shader->block_count;
    for (limn_resource_class group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        binding = group == LIMN_WRITABLE_TEXTURES ? 0 : binding;
        uint32_t *index = group == LIMN_STORAGE_BUFFERS || group == LIMN_WRITABLE_BUFFERS ? &buffer : &texture;
        for (uint32_t i = 0; i < shader->resources[group].count; i++) {
            bind_for_metal(compiler, limn_descriptor_set(shader->stage, group), binding++, (*index)++);
        }
    }
}

const char *limn_write_msl(const limn_cross *cross) {
    static const option options[] = {{SPVC_COMPILER_OPTION_MSL_VERSION, SPVC_MAKE_MSL_VERSION(2, 1, 0)}};
    spvc_compiler compiler;
    if (!open_backend(cross, SPVC_BACKEND_MSL, options, SDL_arraysize(options), &compiler)) {
        return NULL;
    }
    bind_all_for_metal(cross->shader, compiler);
    const char *msl;
    if (!succeeded(cross, spvc_compiler_compile(compiler, &msl), "write it as MSL")) {
        return NULL;
    }
    if (spvc_compiler_msl_needs_buffer_size_buffer(compiler)) {
        SDL_SetError("it asks for a storage buffer's length, which SDL does not give to Metal; pass it as a uniform");
        return NULL;
    }
    return limn_arena_string(cross->arena, msl);
}

const char *limn_write_hlsl(const limn_cross *cross) {
    static const option options[] = {
        {SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 60},
        {SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true},
        {SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true},
        {SPVC_COMPILER_OPTION_HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS, true},
    };
    spvc_compiler compiler;
    const char *hlsl;
    if (!open_backend(cross, SPVC_BACKEND_HLSL, options, SDL_arraysize(options), &compiler) ||
        !succeeded(cross, spvc_compiler_compile(compiler, &hlsl), "write it as HLSL, for DXIL")) {
        return NULL;
    }
    return limn_fix_signature(cross->arena, hlsl, cross->shader);
}
