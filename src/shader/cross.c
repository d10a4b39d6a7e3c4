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

// Has SPIRV-Cross take the uniform blocks for read-only buffers, whose members it loads by their offsets.
static void disguise_blocks(const limn_cross *cross, spvc_compiler compiler) {
    const limn_cross_list blocks = limn_cross_resources(cross, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER);
    for (size_t i = 0; i < blocks.count; i++) {
        spvc_compiler_unset_decoration(compiler, blocks.items[i].base_type_id, SpvDecorationBlock);
        spvc_compiler_set_decoration(compiler, blocks.items[i].base_type_id, SpvDecorationBufferBlock, 0);
        spvc_compiler_set_decoration(compiler, blocks.items[i].id, SpvDecorationNonWritable, 0);
    }
}

// Turns each "ByteAddressBuffer name : register(t0, space3);" back into a cbuffer, behind the same methods.
static const char *restore_blocks(const limn_cross *cross, const char *hlsl) {
    const uint32_t space = limn_descriptor_set(cross->shader->stage, LIMN_RESOURCE_CLASS_COUNT);
    for (uint32_t slot = 0; hlsl && slot < cross->shader->block_count; slot++) {
        char binding[64];
        const int length = SDL_snprintf(binding, sizeof binding, " : register(t%u, space%u);", slot, space);
        const char *end = SDL_strstr(hlsl, binding);
        if (!end) {
            continue;
        }
        const char *line = end, *name = end;
        for (; line > hlsl && line[-1] != '\n'; line--) {
            name -= name == line && limn_is_name_character(line[-1]);
        }
        hlsl = limn_arena_printf(cross->arena,
                                 "%.*scbuffer limn_block%u : register(b%u, space%u) { uint4 limn_rows%u[%u]; };\n"
                                 "static struct {\n"
                                 "    uint Load(uint at) { return limn_rows%u[at >> 4][at >> 2 & 3]; }\n"
                                 "    uint2 Load2(uint at) { return uint2(Load(at), Load(at + 4)); }\n"
                                 "    uint3 Load3(uint at) { return uint3(Load2(at), Load(at + 8)); }\n"
                                 "    uint4 Load4(uint at) { return uint4(Load3(at), Load(at + 12)); }\n"
                                 "} %.*s;%s",
                                 (int)(line - hlsl), hlsl, slot, slot, space, slot,
                                 (cross->shader->blocks[slot].size + 15) / 16, slot, (int)(end - name), name,
                                 end + length);
    }
    return hlsl;
}

static const char *translate_to_hlsl(const limn_cross *cross, bool by_offsets) {
    static const option options[] = {
        {SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 60},
        {SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true},
        {SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true},
        {SPVC_COMPILER_OPTION_HLSL_FLATTEN_MATRIX_VERTEX_INPUT_SEMANTICS, true},
    };
    spvc_compiler compiler;
    const char *hlsl;
    if (!open_backend(cross, SPVC_BACKEND_HLSL, options, SDL_arraysize(options), &compiler)) {
        return NULL;
    }
    if (by_offsets) {
        disguise_blocks(cross, compiler);
    }
    if (!succeeded(cross, spvc_compiler_compile(compiler, &hlsl), "write it as HLSL, for DXIL")) {
        return NULL;
    }
    return by_offsets ? restore_blocks(cross, hlsl) : hlsl;
}

const char *limn_write_hlsl(const limn_cross *cross) {
    spvc_compiler_update_active_builtins(cross->reflector);
    if (spvc_compiler_has_active_builtin(cross->reflector, SpvBuiltInNumWorkgroups, SpvStorageClassInput)) {
        SDL_SetError("it reads gl_NumWorkGroups, which Direct3D 12 lacks; pass the counts as a uniform");
        return NULL;
    }
    // A cbuffer cannot say where std140 pads inside a nested struct, as between a float and a float2.
    const char *hlsl = translate_to_hlsl(cross, false);
    hlsl = hlsl ? hlsl : translate_to_hlsl(cross, true);
    return hlsl ? limn_fix_signature(cross->arena, hlsl, cross->shader) : NULL;
}
