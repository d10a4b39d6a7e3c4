// Checking a draw's state against its shaders, and recording what differs from the draw before.
#include "gpu/context.h"

#include <string.h>

// Direct3D 12 copies a stage's resources into two heaps whenever they or the pipeline change, and SDL does not survive
// either filling up in mid-draw. One holds 65536 views and the other 2048 samplers, so a sampler counts as 32 views.
enum { DESCRIPTOR_BUDGET = 64000 };

bool limn_report_empty(limn_context *ctx, const char *call, const limn_shader *shader, const char *kind, uint32_t slot,
                       const char *name) {
    return limn_report(ctx, call, "%s slot %u of %s ('%s') is empty", kind, slot, shader->name, name);
}

static bool check_uniforms(limn_context *ctx, const char *call, const limn_shader *shader,
                           const limn_bindings *bindings) {
    for (uint32_t slot = 0; slot < shader->block_count; slot++) {
        const limn_shader_block *block = &shader->blocks[slot];
        const limn_uniform_binding *uniform = &bindings->uniforms[slot];
        if (!uniform->data) {
            return limn_report_empty(ctx, call, shader, "uniform", slot, block->name);
        }
        if (!limn_fits_block(block, uniform->size)) {
            return limn_report(ctx, call, "the uniform block '%s' of %s has %u bytes, but was given %zu", block->name,
                               shader->name, block->size, uniform->size);
        }
    }
    return true;
}

bool limn_resolve_bindings(limn_context *ctx, const char *call, const limn_shader *shader,
                           const limn_bindings *bindings, limn_stage_resources *resources) {
    static const limn_bindings nothing;
    bindings = bindings ? bindings : &nothing;
    for (size_t group = LIMN_SAMPLED_TEXTURES; group <= LIMN_STORAGE_TEXTURES; group++) {
        const bool sampled = group == LIMN_SAMPLED_TEXTURES;
        for (uint32_t slot = 0; slot < shader->resources[group].count; slot++) {
            const limn_shader_resource *wanted = &shader->resources[group].slots[slot];
            const limn_texture handle = sampled ? bindings->textures[slot].texture : bindings->storage_textures[slot];
            if (!handle.id) {
                return limn_report_empty(ctx, call, shader, sampled ? "texture" : "storage texture", slot,
                                         wanted->name);
            }
            const limn_texture_object *texture = limn_read_from(ctx, call, handle, wanted->kind, sampled);
            if (!texture || (shader->stage != LIMN_COMPUTE && !limn_check_not_target(ctx, call, handle))) {
                return false;
            }
            if (!sampled) {
                resources->storage_textures[slot] = texture->sdl;
                continue;
            }
            resources->textures[slot].texture = texture->sdl;
            resources->textures[slot].sampler = limn_sampler_for(ctx, call, texture, bindings->textures[slot].sampler);
            if (!resources->textures[slot].sampler) {
                return false;
            }
        }
    }
    for (uint32_t slot = 0; slot < shader->resources[LIMN_STORAGE_BUFFERS].count; slot++) {
        const limn_buffer handle = bindings->buffers[slot];
        if (!handle.id) {
            return limn_report_empty(ctx, call, shader, "storage buffer", slot,
                                     shader->resources[LIMN_STORAGE_BUFFERS].slots[slot].name);
        }
        if (!limn_use_buffer(ctx, call, handle, LIMN_STORAGE_BUFFER)) {
            return false;
        }
        resources->buffers[slot] = ((const limn_buffer_object *)limn_pool_find(&ctx->buffers, handle.id))->sdl;
    }
    return check_uniforms(ctx, call, shader, bindings);
}

static bool resolve_buffer(limn_context *ctx, const char *call, limn_buffer_binding binding, limn_buffer_usage usage,
                           SDL_GPUBufferBinding *resolved) {
    if (!limn_use_buffer(ctx, call, binding.buffer, usage)) {
        return false;
    }
    const limn_buffer_object *buffer = limn_pool_find(&ctx->buffers, binding.buffer.id);
    *resolved = (SDL_GPUBufferBinding){buffer->sdl, binding.offset};
    return true;
}

uint32_t limn_descriptor_cost(const limn_shader *shader) {
    uint32_t cost = 0;
    for (size_t i = 0; i < LIMN_RESOURCE_CLASS_COUNT; i++) {
        cost += shader->resources[i].count * (i == LIMN_SAMPLED_TEXTURES ? LIMN_SAMPLER_COST : 1);
    }
    return cost;
}

void limn_spend_descriptors(limn_context *ctx, uint32_t cost) {
    // Only Limn's own command buffers can be exchanged.
    if (!ctx->direct3d || ctx->external_state != LIMN_EXTERNAL_NONE) {
        return;
    }
    if (ctx->descriptors_spent + cost > DESCRIPTOR_BUDGET) {
        limn_end_sdl_pass(ctx);
        limn_add_command(&ctx->ordered, (limn_command){.kind = LIMN_COMMAND_NEXT_COMMAND_BUFFER});
        ctx->descriptors_spent = 0;
    }
    ctx->descriptors_spent += cost;
}

static void record_uniforms(limn_context *ctx, const limn_shader *shader, const limn_bindings *bindings) {
    limn_command_list *list = ctx->pass_list;
    for (uint16_t slot = 0; slot < shader->block_count; slot++) {
        const limn_uniform_binding *uniform = &bindings->uniforms[slot];
        limn_pushed_uniforms *pushed = &ctx->bound.uniforms[shader->stage][slot];
        if (pushed->size == uniform->size &&
            memcmp(limn_command_extra(list, pushed->offset), uniform->data, uniform->size) == 0) {
            continue;
        }
        const size_t offset = list->extras.count;
        const limn_command push = {.kind = LIMN_COMMAND_UNIFORMS, .stage = (uint16_t)shader->stage, .slot = slot};
        if (limn_add_extra_command(list, push, uniform->data, uniform->size)) {
            *pushed = (limn_pushed_uniforms){offset, uniform->size};
        }
    }
}

static void record_resources(limn_context *ctx, const limn_shader *shader, const limn_stage_resources *wanted) {
    const uint16_t stage = (uint16_t)shader->stage;
    limn_stage_resources *bound = &ctx->bound.stages[stage];
    for (uint16_t slot = 0; slot < shader->resources[LIMN_SAMPLED_TEXTURES].count; slot++) {
        const SDL_GPUTextureSamplerBinding texture = wanted->textures[slot];
        if (bound->textures[slot].texture != texture.texture || bound->textures[slot].sampler != texture.sampler) {
            bound->textures[slot] = texture;
            limn_add_command(ctx->pass_list, (limn_command){LIMN_COMMAND_TEXTURE, stage, slot, .texture = texture});
        }
    }
    for (uint16_t slot = 0; slot < shader->resources[LIMN_STORAGE_TEXTURES].count; slot++) {
        SDL_GPUTexture *texture = wanted->storage_textures[slot];
        if (bound->storage_textures[slot] != texture) {
            bound->storage_textures[slot] = texture;
            limn_add_command(ctx->pass_list,
                             (limn_command){LIMN_COMMAND_STORAGE_TEXTURE, stage, slot, .texture.texture = texture});
        }
    }
    for (uint16_t slot = 0; slot < shader->resources[LIMN_STORAGE_BUFFERS].count; slot++) {
        SDL_GPUBuffer *buffer = wanted->buffers[slot];
        if (bound->buffers[slot] != buffer) {
            bound->buffers[slot] = buffer;
            limn_add_command(ctx->pass_list,
                             (limn_command){LIMN_COMMAND_STORAGE_BUFFER, stage, slot, .buffer.buffer = buffer});
        }
    }
}

static bool same_binding(SDL_GPUBufferBinding a, SDL_GPUBufferBinding b) {
    return a.buffer == b.buffer && a.offset == b.offset;
}

static void record_vertices(limn_context *ctx, uint16_t slot, SDL_GPUBufferBinding binding, uint32_t pitch) {
    limn_bound_state *bound = &ctx->bound;
    limn_command bind = {LIMN_COMMAND_VERTICES, .slot = slot, .buffer = binding};
    if (same_binding(bound->vertices[slot], binding)) {
        if (!ctx->direct3d || bound->pitches[slot] == pitch) {
            return;
        }
        // SDL gives Direct3D 12 a new stride only when the binding changes, so change it and change it back.
        bind.buffer.offset ^= 4;
        limn_add_command(ctx->pass_list, bind);
        bind.buffer.offset ^= 4;
    }
    bound->vertices[slot] = binding;
    bound->pitches[slot] = pitch;
    limn_add_command(ctx->pass_list, bind);
}

// A draw's state in SDL's objects.
typedef struct resolved_state {
    limn_stage_resources stages[LIMN_FRAGMENT + 1];
    SDL_GPUBufferBinding vertices[LIMN_MAX_VERTEX_BUFFERS], indices;
} resolved_state;

static bool resolve(limn_context *ctx, const char *call, const limn_draw_state *state, const limn_vertex_layout *layout,
                    const limn_shader *const *shaders, resolved_state *resolved) {
    if (!limn_resolve_bindings(ctx, call, shaders[LIMN_VERTEX], state->vertex, &resolved->stages[LIMN_VERTEX]) ||
        !limn_resolve_bindings(ctx, call, shaders[LIMN_FRAGMENT], state->fragment, &resolved->stages[LIMN_FRAGMENT])) {
        return false;
    }
    for (uint32_t slot = 0; slot < layout->buffer_count; slot++) {
        const limn_buffer_binding binding = state->vertices[layout->user_slots[slot]];
        if (!binding.buffer.id) {
            return limn_report(ctx, call, "vertex buffer slot %u of %s is empty", layout->user_slots[slot],
                               shaders[LIMN_VERTEX]->name);
        }
        if (!resolve_buffer(ctx, call, binding, LIMN_VERTEX_BUFFER, &resolved->vertices[slot])) {
            return false;
        }
    }
    resolved->indices = (SDL_GPUBufferBinding){0};
    return !state->indices.buffer.id ||
           resolve_buffer(ctx, call, state->indices, LIMN_INDEX_BUFFER, &resolved->indices);
}

static void record_indices(limn_context *ctx, SDL_GPUBufferBinding indices, limn_index_type type) {
    if (indices.buffer && (!same_binding(ctx->bound.indices, indices) || ctx->bound.index_type != type)) {
        ctx->bound.indices = indices;
        ctx->bound.index_type = type;
        const uint16_t size = type == LIMN_INDEX_16 ? SDL_GPU_INDEXELEMENTSIZE_16BIT : SDL_GPU_INDEXELEMENTSIZE_32BIT;
        limn_add_command(ctx->pass_list, (limn_command){LIMN_COMMAND_INDICES, .slot = size, .buffer = indices});
    }
}

bool limn_apply(limn_context *ctx, const char *call, const limn_draw_state *state) {
    // A module has no pipeline only if making it failed, which has been reported.
    if (!limn_require_pass(ctx, call) || !state->pipeline.id) {
        return false;
    }
    limn_pipeline_object *pipeline = limn_require(ctx, call, &ctx->pipelines, state->pipeline.id, "pipeline");
    const limn_program_object *program =
        pipeline ? limn_require(ctx, call, &ctx->programs, pipeline->desc.program.id, "pipeline's program") : NULL;
    if (!program || !limn_link_pipeline(ctx, call, pipeline, program) || !program->code.shaders[LIMN_VERTEX]) {
        return false;
    }
    const limn_shader *const *shaders = program->code.shaders;
    const limn_irect scissor = limn_top_pass(ctx)->info.scissor;
    resolved_state resolved;
    if (!resolve(ctx, call, state, &pipeline->layout, shaders, &resolved) || scissor.width == 0 ||
        scissor.height == 0) {
        return false;
    }
    if (ctx->direct3d) {
        limn_spend_descriptors(ctx, limn_descriptor_cost(shaders[LIMN_VERTEX]) +
                                        limn_descriptor_cost(shaders[LIMN_FRAGMENT]));
    }
    if (!limn_enter_pass(ctx, call, pipeline->desc.state.depth_test != LIMN_NO_TEST)) {
        return false;
    }
    SDL_GPUGraphicsPipeline *variant = limn_pipeline_for_pass(ctx, call, pipeline, program);
    if (!variant) {
        return false;
    }
    if (ctx->bound.pipeline != variant) {
        ctx->bound.pipeline = variant;
        limn_add_command(ctx->pass_list, (limn_command){LIMN_COMMAND_PIPELINE, .pipeline = variant});
    }
    for (size_t stage = LIMN_VERTEX; stage <= LIMN_FRAGMENT; stage++) {
        record_resources(ctx, shaders[stage], &resolved.stages[stage]);
        record_uniforms(ctx, shaders[stage], stage == LIMN_VERTEX ? state->vertex : state->fragment);
    }
    for (uint32_t slot = 0; slot < pipeline->layout.buffer_count; slot++) {
        record_vertices(ctx, (uint16_t)slot, resolved.vertices[slot], pipeline->layout.buffers[slot].pitch);
    }
    // SDL may now give Direct3D 12 a stride of zero for the buffers that stay bound in the other slots.
    for (uint32_t slot = pipeline->layout.buffer_count; ctx->direct3d && slot < LIMN_MAX_VERTEX_BUFFERS; slot++) {
        ctx->bound.pitches[slot] = 0;
    }
    record_indices(ctx, resolved.indices, state->index_type);
    return true;
}

void limn_emit_draw(limn_context *ctx, const limn_draw_desc *desc) {
    if (!ctx->pass_list || desc->count == 0) {
        return;
    }
    limn_command draw = {.kind = desc->indexed ? LIMN_COMMAND_DRAW_INDEXED : LIMN_COMMAND_DRAW};
    if (desc->indirect.id) {
        limn_buffer_object *buffer = limn_pool_find(&ctx->buffers, desc->indirect.id);
        if (!buffer) {
            return;
        }
        buffer->use.read = ctx->submission;
        draw.kind = desc->indexed ? LIMN_COMMAND_DRAW_INDEXED_INDIRECT : LIMN_COMMAND_DRAW_INDIRECT;
        draw.indirect = (SDL_GPUBufferRegion){buffer->sdl, desc->first, desc->count};
    } else {
        draw.draw = (SDL_GPUIndexedIndirectDrawCommand){desc->count, desc->instances ? desc->instances : 1, desc->first,
                                                        desc->base_vertex, desc->first_instance};
    }
    limn_add_command(ctx->pass_list, draw);
    ctx->counting.draws++;
}
