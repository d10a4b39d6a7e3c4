// Dispatches. Each is a compute pass of its own, since SDL does not order those within one.
#include "gpu/context.h"

#include <string.h>

enum { MAX_GROUPS = 65535 };

static bool is_read(const limn_dispatch_command *command, const void *sdl) {
    bool read = false;
    for (uint32_t i = 0; i < LIMN_MAX_TEXTURES; i++) {
        read |= command->reads.textures[i].texture == sdl;
    }
    for (uint32_t i = 0; i < LIMN_MAX_STORAGE_TEXTURES; i++) {
        read |= command->reads.storage_textures[i] == sdl;
    }
    for (uint32_t i = 0; i < LIMN_MAX_STORAGE_BUFFERS; i++) {
        read |= command->reads.buffers[i] == sdl;
    }
    return read;
}

static bool check_writable(limn_context *ctx, const char *call, const limn_dispatch_command *command, const void *sdl,
                           bool writable, const char *label) {
    if (!writable) {
        return limn_report(ctx, call, "'%s' was not created as writable", label);
    }
    return !is_read(command, sdl) ||
           limn_report(ctx, call, "'%s' is bound both for reading and for writing in one dispatch", label);
}

static bool resolve_textures(limn_context *ctx, const char *call, const limn_shader *shader,
                             const limn_dispatch_desc *desc, limn_dispatch_command *command) {
    const limn_shader_resources *wanted = &shader->resources[LIMN_WRITABLE_TEXTURES];
    for (uint32_t slot = 0; slot < wanted->count; slot++) {
        const limn_writable_texture *binding = &desc->writable_textures[slot];
        if (!binding->texture.id) {
            return limn_report_empty(ctx, call, shader, "writable texture", slot, wanted->slots[slot].name);
        }
        limn_texture_object *texture = limn_require(ctx, call, &ctx->textures, binding->texture.id, "texture");
        if (!texture || !check_writable(ctx, call, command, texture->sdl, texture->desc.usage & LIMN_TEXTURE_WRITABLE,
                                        texture->label)) {
            return false;
        }
        const bool volume = texture->desc.kind == LIMN_TEXTURE_3D;
        if (wanted->slots[slot].kind != (volume ? LIMN_TEXTURE_3D : LIMN_TEXTURE_2D)) {
            return limn_report(ctx, call, "%s must declare '%s' as %s to write '%s'", shader->name,
                               wanted->slots[slot].name, volume ? "3D" : "2D, for one layer,", texture->label);
        }
        if (binding->level >= texture->desc.levels || binding->layer >= (volume ? 1 : texture->desc.layers)) {
            return limn_report(ctx, call, "'%s' has no layer %u in level %u", texture->label, binding->layer,
                               binding->level);
        }
        limn_settle_texture(ctx, binding->texture);
        texture->use.written = ctx->submission;
        command->textures[slot] = (SDL_GPUStorageTextureReadWriteBinding){
            .texture = texture->sdl, .mip_level = binding->level, .layer = binding->layer};
    }
    return true;
}

static bool resolve_buffers(limn_context *ctx, const char *call, const limn_shader *shader,
                            const limn_dispatch_desc *desc, limn_dispatch_command *command) {
    const limn_shader_resources *wanted = &shader->resources[LIMN_WRITABLE_BUFFERS];
    for (uint32_t slot = 0; slot < wanted->count; slot++) {
        const limn_buffer handle = desc->writable_buffers[slot];
        if (!handle.id) {
            return limn_report_empty(ctx, call, shader, "writable buffer", slot, wanted->slots[slot].name);
        }
        limn_buffer_object *buffer = limn_require(ctx, call, &ctx->buffers, handle.id, "buffer");
        if (!buffer || !check_writable(ctx, call, command, buffer->sdl, buffer->writable, buffer->label)) {
            return false;
        }
        buffer->use.written = ctx->submission;
        command->buffers[slot].buffer = buffer->sdl;
    }
    return true;
}

static bool record(limn_context *ctx, const limn_shader *shader, const limn_bindings *reads,
                   limn_dispatch_command *command) {
    size_t size = sizeof *command;
    for (uint32_t slot = 0; slot < shader->block_count; slot++) {
        command->uniform_sizes[slot] = (uint32_t)reads->uniforms[slot].size;
        size += reads->uniforms[slot].size;
    }
    for (size_t i = 0; i < LIMN_RESOURCE_CLASS_COUNT; i++) {
        command->counts[i] = shader->resources[i].count;
    }
    limn_spend_descriptors(ctx, limn_descriptor_cost(shader));
    limn_record_groups(ctx, &ctx->ordered, LIMN_COMMAND_PUSH_GROUP);
    uint8_t *stored = limn_add_extra_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_DISPATCH}, NULL, size);
    if (!stored) {
        return false;
    }
    memcpy(stored, command, sizeof *command);
    stored += sizeof *command;
    for (uint32_t slot = 0; slot < shader->block_count; slot++) {
        memcpy(stored, reads->uniforms[slot].data, reads->uniforms[slot].size);
        stored += reads->uniforms[slot].size;
    }
    limn_record_groups(ctx, &ctx->ordered, LIMN_COMMAND_POP_GROUP);
    ctx->counting.dispatches++;
    return true;
}

static bool dispatch(limn_context *ctx, const char *call, const limn_dispatch_desc *desc, bool from_batch) {
    if (!desc) {
        return limn_report(ctx, call, "the desc is NULL");
    }
    const limn_program_object *program = limn_require(ctx, call, &ctx->programs, desc->program.id, "program");
    if (!program) {
        return false;
    }
    if (program->code.shaders[LIMN_VERTEX]) {
        return limn_report(ctx, call, "'%s' has no compute shader", program->label);
    }
    limn_dispatch_command command = {
        .pipeline = program->code.compute,
        .groups = {desc->groups[0], SDL_max(desc->groups[1], 1), SDL_max(desc->groups[2], 1)}};
    if ((command.groups[0] | command.groups[1] | command.groups[2]) > MAX_GROUPS) {
        return limn_report(ctx, call, "%u by %u by %u groups is over the limit of %d a side", command.groups[0],
                           command.groups[1], command.groups[2], MAX_GROUPS);
    }
    const limn_shader *shader = program->code.shaders[LIMN_COMPUTE];
    if (!shader || command.groups[0] == 0) {
        return true;
    }
    if (!limn_resolve_bindings(ctx, call, shader, &desc->reads, &command.reads) ||
        !resolve_textures(ctx, call, shader, desc, &command) || !resolve_buffers(ctx, call, shader, desc, &command) ||
        (!from_batch && !limn_leave_pass(ctx, call))) {
        return false;
    }
    limn_end_sdl_pass(ctx);
    return record(ctx, shader, &desc->reads, &command);
}

bool limn_dispatch(limn_context *ctx, const limn_dispatch_desc *desc) {
    return dispatch(ctx, __func__, desc, false);
}

bool limn_emit_dispatch(limn_context *ctx, const char *call, const limn_dispatch_desc *desc) {
    return dispatch(ctx, call, desc, true);
}
