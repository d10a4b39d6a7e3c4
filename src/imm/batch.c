// Deciding whether a block can join the open batch, and opening and closing batches.
//
// A batch is a run of vertices in one chunk, with one stride. A batch of lists needs no indices. Once another
// primitive has made it indexed, short lists get indices too, so that a mixture stays one draw.
#include "imm/imm.h"

enum {
    LONGEST_INDEXED_LIST_RUN = 2048, // vertices; past this a draw of their own is cheaper than their indices
    LONGEST_TAGGED_RUN = 1024,       // and likewise than a state's number in each
    SPARE_WORDS = LIMN_IMM_WORDS,    // after a block: the count that closes a loop, and what the shader reads past it
};

enum {
    POINTS = 1 << LIMN_POINTS,
    LINES = 1 << LIMN_LINES | 1 << LIMN_LINE_STRIP | 1 << LIMN_LINE_LOOP,
    TRIANGLES = 1 << LIMN_TRIANGLES | 1 << LIMN_TRIANGLE_STRIP | 1 << LIMN_TRIANGLE_FAN | 1 << LIMN_QUADS,
};

static SDL_GPUPrimitiveType topology_for(const limn_imm_binding *binding, limn_primitive primitive) {
    if (primitive >= LIMN_TRIANGLES || binding->pulled || binding->expanded.bits) {
        return SDL_GPU_PRIMITIVETYPE_TRIANGLELIST;
    }
    return primitive == LIMN_POINTS ? SDL_GPU_PRIMITIVETYPE_POINTLIST : SDL_GPU_PRIMITIVETYPE_LINELIST;
}

// The primitive whose vertices are already in the order that the topology draws, or LIMN_PRIMITIVE_COUNT.
static limn_primitive plain_primitive(const limn_imm_binding *binding, SDL_GPUPrimitiveType topology) {
    if (topology == SDL_GPU_PRIMITIVETYPE_POINTLIST) {
        return LIMN_POINTS;
    }
    return binding->flat                                ? LIMN_PRIMITIVE_COUNT
           : topology == SDL_GPU_PRIMITIVETYPE_LINELIST ? LIMN_LINES
                                                        : LIMN_TRIANGLES;
}

static uint32_t indices_written(const limn_imm_state *imm) {
    return limn_stream_offset(imm->indices) / sizeof(uint32_t);
}

static void draw(limn_imm_state *imm, uint32_t vertex_count) {
    limn_imm_batch *batch = &imm->batch;
    if (batch->indexed) {
        limn_emit_draw(imm->ctx, &(limn_draw_desc){.count = indices_written(imm) - batch->first_index,
                                                   .first = batch->first_index,
                                                   .indexed = true});
    } else {
        limn_emit_draw(imm->ctx, &(limn_draw_desc){.count = vertex_count});
    }
}

static void close_batch(void *state, const char *call) {
    limn_imm_state *imm = state;
    limn_imm *head = &imm->head;
    limn_imm_batch *batch = &imm->batch;
    const bool interrupts = limn_imm_in_block(imm);
    if (!imm->in_scratch) {
        batch->stream->cursor = (uint8_t *)(interrupts ? head->start : head->cursor);
    }
    draw(imm, (uint32_t)((size_t)(batch->stream->cursor - (uint8_t *)batch->base) / sizeof(uint32_t)) / batch->stride);
    batch->binding = NULL;
    head->ready = 0;
    head->plain_block = LIMN_BLOCK_NONE;
    head->cursor = head->limit = head->end = imm->sink;
    if (interrupts) {
        // With no call, the block's own mistake is closing the batch.
        if (call) {
            limn_report(imm->ctx, head->begun_at, "%.*s was called inside the block begun here",
                        (int)strcspn(call, "@"), call);
        }
        limn_imm_drop_block(imm);
    }
}

void limn_imm_close_batch(limn_imm_state *imm, const char *call) {
    if (imm->batch.binding) {
        limn_close_batch(imm->ctx, call);
    }
}

bool limn_imm_next_index_chunk(limn_imm_state *imm, size_t size, const char *call) {
    limn_imm_batch *batch = &imm->batch;
    draw(imm, 0);
    const bool moved = limn_next_chunk(imm->ctx, imm->indices, size);
    batch->first_index = 0;
    batch->draw.indices.buffer = imm->indices->buffer;
    if (moved && limn_apply(imm->ctx, call, &batch->draw)) {
        return true;
    }
    limn_imm_close_batch(imm, call);
    return false;
}

static bool ensure_room(limn_imm_state *imm, limn_stream *stream, size_t size) {
    return limn_stream_room(stream) >= size || limn_next_chunk(imm->ctx, stream, size);
}

static bool bind_pulled(limn_imm_state *imm, const limn_imm_binding *binding, const char *call) {
    limn_imm_batch *batch = &imm->batch;
    if (!ensure_room(imm, imm->states, sizeof(limn_pulled_state))) {
        return false;
    }
    limn_imm_write_state(imm, binding, &batch->pass);
    limn_pulled_uniforms *uniforms = &batch->uniforms;
    *uniforms = binding->layout;
    uniforms->base = limn_stream_offset(batch->stream);
    uniforms->stride = batch->stride * sizeof(uint32_t);
    uniforms->corner_bits = batch->indexed ? LIMN_CORNER_BITS : 0;
    uniforms->first_state = imm->state_number;
    uniforms->inputs[LIMN_PULLED_STATE] = batch->tagged ? 1 << 8 | binding->stride * 4 : 0;
    uniforms->pixel[0] = 2 / (float)batch->pass.viewport.width;
    uniforms->pixel[1] = 2 / (float)batch->pass.viewport.height;
    uniforms->winding = limn_imm_winding(&imm->render_state);
    uniforms->effect |= batch->pass.samples > 1 ? LIMN_EFFECT_MULTISAMPLED : 0;

    limn_bindings *vertex = &batch->stages[LIMN_VERTEX];
    vertex->buffers[0] = batch->stream->buffer;
    vertex->buffers[1] = imm->states->buffer;
    vertex->uniforms[0] = (limn_uniform_binding){uniforms, sizeof *uniforms};
    batch->draw.fragment = limn_user_bindings(imm->ctx, LIMN_FRAGMENT);
    batch->draw.pipeline = limn_shared_pipeline(
        imm->ctx, call, &(limn_pipeline_desc){.program = binding->program, .state = imm->render_state});
    return true;
}

static bool bind_user_program(limn_imm_state *imm, limn_imm_binding *binding, const char *call) {
    limn_imm_batch *batch = &imm->batch;
    if (!limn_imm_complete_uniforms(imm, binding->uniforms, call)) {
        return false;
    }
    for (limn_stage stage = LIMN_VERTEX; stage <= LIMN_FRAGMENT; stage++) {
        batch->stages[stage] = *limn_user_bindings(imm->ctx, stage);
        memcpy(batch->stages[stage].uniforms, binding->uniforms->blocks[stage], sizeof batch->stages[stage].uniforms);
    }
    binding->pipeline.primitive = batch->topology;
    binding->pipeline.state = imm->render_state;
    batch->draw.fragment = &batch->stages[LIMN_FRAGMENT];
    batch->draw.vertices[0] = (limn_buffer_binding){batch->stream->buffer, limn_stream_offset(batch->stream)};
    batch->draw.pipeline = limn_shared_pipeline(imm->ctx, call, &binding->pipeline);
    return true;
}

static bool open_batch(limn_imm_state *imm, SDL_GPUPrimitiveType topology, bool indexed, bool tagged, uint32_t count,
                       const char *call) {
    limn_imm_binding *binding = imm->binding;
    limn_imm_batch *batch = &imm->batch;
    limn_close_batch(imm->ctx, call);
    batch->topology = topology;
    batch->render_state = imm->render_state;
    batch->pass = limn_current_pass(imm->ctx);
    batch->stream = binding->pulled ? imm->pulled_vertices : imm->vertices;
    batch->stride = binding->stride + tagged;
    batch->indexed = indexed;
    batch->tagged = tagged;
    batch->vertex_count = batch->list_run = 0;
    if (!ensure_room(imm, batch->stream, ((size_t)count * batch->stride + SPARE_WORDS) * sizeof(uint32_t)) ||
        (indexed && !ensure_room(imm, imm->indices, 6 * sizeof(uint32_t)))) {
        return false;
    }
    batch->base = (uint32_t *)(void *)batch->stream->cursor;
    batch->first_index = indices_written(imm);
    batch->draw.vertex = &batch->stages[LIMN_VERTEX];
    batch->draw.indices.buffer = indexed ? imm->indices->buffer : (limn_buffer){0};
    if (!(binding->pulled ? bind_pulled(imm, binding, call) : bind_user_program(imm, binding, call)) ||
        !limn_apply(imm->ctx, call, &batch->draw)) {
        return false;
    }
    limn_open_batch(imm->ctx, call, close_batch, imm);
    batch->binding = binding;
    imm->head.cursor = batch->base;
    imm->head.end = (uint32_t *)(void *)batch->stream->end - SPARE_WORDS;
    return true;
}

// Tells the inline calls what they may add to the batch unaided, and fills in the words that Limn adds to a vertex.
static void publish(limn_imm_state *imm) {
    limn_imm *head = &imm->head;
    const limn_imm_batch *batch = &imm->batch;
    const limn_imm_binding *binding = batch->binding;
    const limn_primitive plain = plain_primitive(binding, batch->topology);
    if (batch->indexed) {
        const size_t all = binding->pulled                                     ? POINTS | LINES | TRIANGLES
                           : batch->topology == SDL_GPU_PRIMITIVETYPE_LINELIST ? LINES
                                                                               : TRIANGLES;
        head->ready = all & ~((size_t)1 << plain);
    } else {
        head->ready = (size_t)1 << plain;
    }
    head->plain_block = batch->indexed ? (size_t)LIMN_BLOCK_NONE : (size_t)plain;
    head->stride = batch->stride;
    if (binding->uniform_color) {
        head->color_word = &head->current[binding->format.words];
        *head->color_word = (uint32_t)head->color;
    }
    if (batch->tagged) {
        head->current[binding->stride] = imm->state_number;
    }
    if (binding->expanded.bits) {
        memset(&head->current[binding->format.words], 0, (binding->stride - binding->format.words) * sizeof(uint32_t));
    }
    imm->matrices_changed = imm->style_changed = false;
}

bool limn_imm_join_batch(limn_imm_state *imm, limn_primitive primitive, uint32_t count, const char *call) {
    const limn_imm_binding *binding = imm->binding;
    limn_imm_batch *batch = &imm->batch;
    const SDL_GPUPrimitiveType topology = topology_for(binding, primitive);
    bool indexed = primitive != plain_primitive(binding, topology);
    bool tagged = false;
    bool joins = batch->binding == binding && batch->topology == topology &&
                 limn_same_render_state(&batch->render_state, &imm->render_state);
    if (joins) {
        tagged = batch->tagged && count <= LONGEST_TAGGED_RUN;
        if (batch->indexed && !indexed) {
            batch->list_run += SDL_min(count, LONGEST_INDEXED_LIST_RUN);
            indexed = batch->list_run < LONGEST_INDEXED_LIST_RUN;
        }
        joins = batch->indexed == indexed && batch->tagged == tagged &&
                (int64_t)count * batch->stride <= imm->head.end - imm->head.cursor;
        if ((imm->matrices_changed || imm->style_changed) && binding->pulled) {
            tagged |= count <= LONGEST_TAGGED_RUN &&
                      imm->head.cursor - batch->base <= (ptrdiff_t)LONGEST_TAGGED_RUN * batch->stride;
            joins = joins && batch->tagged && limn_imm_write_state(imm, binding, &batch->pass);
        } else if (imm->matrices_changed) {
            joins = joins && !binding->uniforms->has_matrices;
        }
    }
    if (!joins && !open_batch(imm, topology, indexed, tagged, count, call)) {
        return false;
    }
    publish(imm);
    return true;
}
