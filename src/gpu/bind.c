// The user's own draws: what is bound, and whether a draw stays inside it.
#include "gpu/context.h"

#include <string.h>

const limn_bindings *limn_user_bindings(const limn_context *ctx, limn_stage stage) {
    return &ctx->user.stages[stage];
}

static limn_bindings *stage_slot(limn_context *ctx, const char *call, limn_stage stage, uint32_t slot, uint32_t limit) {
    if ((uint32_t)stage > LIMN_FRAGMENT) {
        limn_report(ctx, call,
                    "the stage must be LIMN_VERTEX or LIMN_FRAGMENT; compute bindings go in limn_dispatch_desc");
    } else if (slot >= limit) {
        limn_report(ctx, call, "there is no slot %u: the last is %u", slot, limit - 1);
    } else if (limn_require_pass(ctx, call)) {
        return &ctx->user.stages[stage];
    }
    return NULL;
}

// A module's open batch may draw with the user's bindings, so it must close before they change.
static bool change(limn_context *ctx, const char *call, void *bound, const void *wanted, size_t size) {
    if (memcmp(bound, wanted, size) != 0) {
        limn_close_batch(ctx, call);
        memcpy(bound, wanted, size);
    }
    return true;
}

bool limn_bind_pipeline(limn_context *ctx, limn_pipeline pipeline) {
    ctx->user.draw.pipeline.id = 0;
    const limn_pipeline_object *object =
        limn_require_pass(ctx, __func__) ? limn_require(ctx, __func__, &ctx->pipelines, pipeline.id, "pipeline") : NULL;
    if (!object || !limn_check_color_format(ctx, __func__, object, limn_top_pass(ctx)->info.format)) {
        return false;
    }
    ctx->user.draw.pipeline = pipeline;
    return true;
}

static bool check_buffer(limn_context *ctx, const char *call, limn_buffer buffer, limn_buffer_usage usage,
                         uint32_t offset, uint32_t alignment) {
    if (!limn_require_pass(ctx, call) || !limn_check_buffer(ctx, call, buffer, usage)) {
        return false;
    }
    const limn_buffer_object *object = limn_pool_find(&ctx->buffers, buffer.id);
    return (offset % alignment == 0 && offset < object->size) ||
           limn_report(ctx, call, "the offset %u is past the end of '%s' or not a multiple of %u", offset,
                       object->label, alignment);
}

bool limn_bind_vertices(limn_context *ctx, uint32_t slot, limn_buffer buffer, uint32_t offset) {
    if (!stage_slot(ctx, __func__, LIMN_VERTEX, slot, LIMN_MAX_VERTEX_BUFFERS) ||
        !check_buffer(ctx, __func__, buffer, LIMN_VERTEX_BUFFER, offset, 4)) {
        return false;
    }
    ctx->user.draw.vertices[slot] = (limn_buffer_binding){buffer, offset};
    return true;
}

bool limn_bind_indices(limn_context *ctx, limn_buffer buffer, uint32_t offset, limn_index_type type) {
    if (!check_buffer(ctx, __func__, buffer, LIMN_INDEX_BUFFER, offset, 4)) {
        return false;
    }
    ctx->user.indices = (limn_buffer_binding){buffer, offset};
    ctx->user.draw.index_type = type == LIMN_INDEX_16 ? LIMN_INDEX_16 : LIMN_INDEX_32;
    return true;
}

static bool check_texture(limn_context *ctx, const char *call, limn_texture texture) {
    return limn_require(ctx, call, &ctx->textures, texture.id, "texture") && limn_check_not_target(ctx, call, texture);
}

bool limn_bind_texture(limn_context *ctx, limn_stage stage, uint32_t slot, limn_texture texture, limn_sampler sampler) {
    limn_bindings *bindings = stage_slot(ctx, __func__, stage, slot, LIMN_MAX_TEXTURES);
    const limn_texture_binding binding = {texture, sampler};
    return bindings && check_texture(ctx, __func__, texture) &&
           change(ctx, __func__, &bindings->textures[slot], &binding, sizeof binding);
}

bool limn_bind_storage_texture(limn_context *ctx, limn_stage stage, uint32_t slot, limn_texture texture) {
    limn_bindings *bindings = stage_slot(ctx, __func__, stage, slot, LIMN_MAX_STORAGE_TEXTURES);
    return bindings && check_texture(ctx, __func__, texture) &&
           change(ctx, __func__, &bindings->storage_textures[slot], &texture, sizeof texture);
}

bool limn_bind_storage_buffer(limn_context *ctx, limn_stage stage, uint32_t slot, limn_buffer buffer) {
    limn_bindings *bindings = stage_slot(ctx, __func__, stage, slot, LIMN_MAX_STORAGE_BUFFERS);
    return bindings && limn_check_buffer(ctx, __func__, buffer, LIMN_STORAGE_BUFFER) &&
           change(ctx, __func__, &bindings->buffers[slot], &buffer, sizeof buffer);
}

bool limn_set_uniforms(limn_context *ctx, limn_stage stage, uint32_t slot, const void *data, size_t size) {
    limn_bindings *bindings = stage_slot(ctx, __func__, stage, slot, LIMN_MAX_UNIFORM_BLOCKS);
    if (!bindings) {
        return false;
    }
    if (!data || size == 0 || size > LIMN_MAX_UNIFORM_SIZE) {
        return limn_report(ctx, __func__, "the data is NULL, or its %zu bytes are not from 1 to %d", size,
                           LIMN_MAX_UNIFORM_SIZE);
    }
    uint8_t *stored = ctx->user.uniforms[stage][slot];
    const limn_uniform_binding binding = {stored, size};
    return change(ctx, __func__, &bindings->uniforms[slot], &binding, sizeof binding) &&
           change(ctx, __func__, stored, data, size);
}

static bool check_inside(limn_context *ctx, const char *call, limn_buffer_binding binding, uint64_t end,
                         const char *what) {
    const limn_buffer_object *buffer = limn_pool_find(&ctx->buffers, binding.buffer.id);
    return binding.offset + end <= buffer->size ||
           limn_report(ctx, call, "the %s reach byte %" SDL_PRIu64 " of '%s', which has %u", what, binding.offset + end,
                       buffer->label, buffer->size);
}

static bool check_ranges(limn_context *ctx, const char *call, const limn_draw_state *state,
                         const limn_draw_desc *desc) {
    if (desc->indirect.id) {
        const size_t each =
            desc->indexed ? sizeof(SDL_GPUIndexedIndirectDrawCommand) : sizeof(SDL_GPUIndirectDrawCommand);
        return check_buffer(ctx, call, desc->indirect, LIMN_INDIRECT_BUFFER, desc->first, 4) &&
               check_inside(ctx, call, (limn_buffer_binding){desc->indirect, desc->first}, (uint64_t)desc->count * each,
                            "indirect draws");
    }
    const uint64_t end = (uint64_t)desc->first + desc->count;
    if (desc->indexed &&
        !check_inside(ctx, call, state->indices, end * (state->index_type == LIMN_INDEX_16 ? 2 : 4), "indices")) {
        return false;
    }
    const limn_vertex_layout *layout =
        &((const limn_pipeline_object *)limn_pool_find(&ctx->pipelines, state->pipeline.id))->layout;
    for (uint32_t slot = 0; slot < layout->buffer_count; slot++) {
        const bool instanced = layout->buffers[slot].input_rate == SDL_GPU_VERTEXINPUTRATE_INSTANCE;
        const uint64_t elements = instanced ? (uint64_t)desc->first_instance + SDL_max(desc->instances, 1) : end;
        if ((instanced || !desc->indexed) &&
            !check_inside(ctx, call, state->vertices[layout->user_slots[slot]],
                          (elements - 1) * layout->buffers[slot].pitch + layout->extents[slot],
                          instanced ? "instances" : "vertices")) {
            return false;
        }
    }
    return true;
}

bool limn_draw(limn_context *ctx, const limn_draw_desc *desc) {
    if (!desc) {
        return limn_report(ctx, __func__, "the desc is NULL");
    }
    limn_close_batch(ctx, __func__);
    limn_draw_state *state = &ctx->user.draw;
    if (!limn_require_pass(ctx, __func__)) {
        return false;
    }
    if (!state->pipeline.id) {
        return limn_report(ctx, __func__, "no pipeline is bound: call limn_bind_pipeline first");
    }
    if (desc->indexed && !ctx->user.indices.buffer.id) {
        return limn_report(ctx, __func__, "the draw is indexed, but the index buffer slot is empty");
    }
    state->vertex = &ctx->user.stages[LIMN_VERTEX];
    state->fragment = &ctx->user.stages[LIMN_FRAGMENT];
    state->indices = desc->indexed ? ctx->user.indices : (limn_buffer_binding){0};
    const uint64_t mistakes = ctx->stats.mistakes;
    if (limn_apply(ctx, __func__, state) && desc->count > 0 && check_ranges(ctx, __func__, state, desc)) {
        limn_emit_draw(ctx, desc);
    }
    return ctx->stats.mistakes == mistakes;
}
