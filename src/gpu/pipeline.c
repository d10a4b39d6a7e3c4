// Pipelines. SDL's are tied to a target's formats, so each of ours makes one for every kind of pass it meets.
#include "gpu/context.h"

#include "gpu/formats.h"

#include <math.h>
#include <string.h>

// The most that Vulkan guarantees for a stride, and so for an offset.
enum { MAX_STRIDE = 2048 };

static size_t name_length(const char *name) {
    const size_t length = strlen(name);
    const bool lone_zero = length > 1 && name[length - 1] == '0' && !SDL_isdigit(name[length - 2]);
    return length - lone_zero;
}

bool limn_same_name(const char *a, const char *b) {
    const size_t length = name_length(a);
    return length == name_length(b) && SDL_strncasecmp(a, b, length) == 0;
}

static uint32_t attribute_count(const limn_pipeline_desc *desc) {
    uint32_t count = 0;
    while (count < LIMN_MAX_ATTRIBUTES && desc->attributes[count].format) {
        count++;
    }
    return count;
}

static bool is_blend_rule(limn_blend_rule rule) {
    return (uint32_t)rule.source_factor - 1 < SDL_GPU_BLENDFACTOR_SRC_ALPHA_SATURATE &&
           (uint32_t)rule.target_factor - 1 < SDL_GPU_BLENDFACTOR_SRC_ALPHA_SATURATE &&
           (uint32_t)rule.op <= SDL_GPU_BLENDOP_MAX;
}

bool limn_check_render_state(limn_context *ctx, const char *call, const limn_render_state *state) {
    if ((uint32_t)state->blend > LIMN_BLEND_CUSTOM || (uint32_t)state->depth_test > LIMN_ALWAYS ||
        (uint32_t)state->cull > LIMN_CULL_BACK || !isfinite(state->depth_bias) || !isfinite(state->slope_bias)) {
        return limn_report(ctx, call, "the blend, depth test or cull mode is unknown, or a bias is not finite");
    }
    return state->blend != LIMN_BLEND_CUSTOM ||
           (is_blend_rule(state->custom_color) && is_blend_rule(state->custom_alpha)) ||
           limn_report(ctx, call, "LIMN_BLEND_CUSTOM needs both factors of custom_color and of custom_alpha");
}

static bool check_desc(limn_context *ctx, const char *call, const limn_pipeline_desc *desc) {
    if ((uint32_t)desc->primitive > SDL_GPU_PRIMITIVETYPE_POINTLIST) {
        return limn_report(ctx, call, "the primitive is unknown");
    }
    for (uint32_t i = 0; i < attribute_count(desc); i++) {
        const limn_vertex_attribute *attribute = &desc->attributes[i];
        const uint32_t size = limn_element_size(attribute->format);
        if (!size || attribute->buffer >= LIMN_MAX_VERTEX_BUFFERS) {
            return limn_report(ctx, call, "attribute %u has an unknown format or buffer", i);
        }
        const uint32_t stride = desc->buffers[attribute->buffer].stride;
        if ((attribute->offset | stride) % 4 != 0 || stride > MAX_STRIDE ||
            (uint64_t)attribute->offset + size > (stride ? stride : MAX_STRIDE)) {
            return limn_report(
                ctx, call, "attribute %u, at offset %u, must fit its stride of %u, and both be multiples of 4 up to %d",
                i, attribute->offset, stride, MAX_STRIDE);
        }
    }
    return limn_check_render_state(ctx, call, &desc->state);
}

static const limn_vertex_attribute *find_attribute(const limn_pipeline_desc *desc, const limn_shader_variable *input) {
    for (uint32_t i = 0; i < attribute_count(desc); i++) {
        const limn_vertex_attribute *attribute = &desc->attributes[i];
        if (attribute->name ? limn_same_name(attribute->name, input->name) : i == input->location) {
            return attribute;
        }
    }
    return NULL;
}

static uint32_t packed_stride(const limn_pipeline_desc *desc, uint32_t buffer) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < attribute_count(desc); i++) {
        const limn_vertex_attribute *attribute = &desc->attributes[i];
        if (attribute->buffer == buffer) {
            end = SDL_max(end, attribute->offset + limn_element_size(attribute->format));
        }
    }
    return (end + 3) & ~3U;
}

static uint32_t slot_for(limn_vertex_layout *layout, const limn_pipeline_desc *desc, uint32_t buffer) {
    uint32_t slot = 0;
    while (slot < layout->buffer_count && layout->user_slots[slot] != buffer) {
        slot++;
    }
    if (slot == layout->buffer_count) {
        const limn_vertex_step step = desc->buffers[buffer];
        layout->user_slots[layout->buffer_count++] = buffer;
        layout->buffers[slot] = (SDL_GPUVertexBufferDescription){
            .slot = slot,
            .pitch = step.stride ? step.stride : packed_stride(desc, buffer),
            .input_rate = step.per_instance ? SDL_GPU_VERTEXINPUTRATE_INSTANCE : SDL_GPU_VERTEXINPUTRATE_VERTEX};
    }
    return slot;
}

static bool lay_out(limn_context *ctx, const char *call, const limn_pipeline_desc *desc, const limn_shader *shader,
                    limn_vertex_layout *layout) {
    *layout = (limn_vertex_layout){.attribute_count = shader->input_count};
    for (uint32_t i = 0; i < shader->input_count; i++) {
        const limn_shader_variable *input = &shader->inputs[i];
        const limn_vertex_attribute *attribute = find_attribute(desc, input);
        if (!attribute) {
            return limn_report(ctx, call, "%s reads '%s', but no attribute has that name", shader->name, input->name);
        }
        if (limn_element_scalar(attribute->format) != input->scalar) {
            return limn_report(ctx, call, "%s reads '%s' as %s, but the attribute gives %s", shader->name, input->name,
                               limn_scalar_name(input->scalar),
                               limn_scalar_name(limn_element_scalar(attribute->format)));
        }
        const uint32_t slot = slot_for(layout, desc, attribute->buffer);
        layout->attributes[i] = (SDL_GPUVertexAttribute){input->location, slot, attribute->format, attribute->offset};
        layout->extents[slot] =
            SDL_max(layout->extents[slot], attribute->offset + limn_element_size(attribute->format));
    }
    return true;
}

static void drop_variants(limn_context *ctx, limn_pipeline_object *pipeline) {
    for (size_t i = 0; i < pipeline->variants.count; i++) {
        limn_bury(ctx, LIMN_GRAVE_GRAPHICS_PIPELINE, pipeline->variants.items[i].sdl);
    }
    pipeline->variants.count = 0;
}

bool limn_link_pipeline(limn_context *ctx, const char *call, limn_pipeline_object *pipeline,
                        const limn_program_object *program) {
    if (pipeline->revision == program->revision) {
        return true;
    }
    if (program->code.compute) {
        return limn_report(ctx, call, "'%s' is a compute program: run it with limn_dispatch", program->label);
    }
    drop_variants(ctx, pipeline);
    const limn_shader *vertex = program->code.shaders[LIMN_VERTEX];
    if (vertex && !lay_out(ctx, call, &pipeline->desc, vertex, &pipeline->layout)) {
        return false;
    }
    pipeline->revision = program->revision;
    return true;
}

static SDL_GPUColorTargetBlendState blend_state(const limn_render_state *state, bool writes_color) {
    static const limn_blend_rule over = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, 0};
    static const limn_blend_rule add = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE, 0};
    static const limn_blend_rule multiply = {SDL_GPU_BLENDFACTOR_DST_COLOR, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, 0};
    static const limn_blend_rule keep = {SDL_GPU_BLENDFACTOR_ZERO, SDL_GPU_BLENDFACTOR_ONE, 0};
    const limn_blend_rule color = (limn_blend_rule[]){over, over, add, multiply, state->custom_color}[state->blend];
    const limn_blend_rule alpha = (limn_blend_rule[]){over, over, add, keep, state->custom_alpha}[state->blend];
    return (SDL_GPUColorTargetBlendState){
        .src_color_blendfactor = color.source_factor,
        .dst_color_blendfactor = color.target_factor,
        .color_blend_op = color.op ? color.op : SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = alpha.source_factor,
        .dst_alpha_blendfactor = alpha.target_factor,
        .alpha_blend_op = alpha.op ? alpha.op : SDL_GPU_BLENDOP_ADD,
        .color_write_mask = (SDL_GPUColorComponentFlags)(writes_color ? ~state->masked_channels & 15 : 0),
        .enable_blend = state->blend != LIMN_BLEND_REPLACE,
        .enable_color_write_mask = true,
    };
}

bool limn_check_color_format(limn_context *ctx, const char *call, const limn_pipeline_object *pipeline,
                             SDL_GPUTextureFormat format) {
    return !pipeline->desc.color_format || pipeline->desc.color_format == format ||
           limn_report(ctx, call, "the colour format of '%s' is %s, but the target's is %s", pipeline->label,
                       limn_format_name(pipeline->desc.color_format), limn_format_name(format));
}

static bool check_pass(limn_context *ctx, const char *call, const limn_pipeline_object *pipeline,
                       const limn_shader *fragment) {
    const SDL_GPUTextureFormat format = ctx->pass_formats.color;
    if (!limn_check_color_format(ctx, call, pipeline, format)) {
        return false;
    }
    const limn_shader_scalar scalar = limn_format_scalar(format);
    if (format && fragment->output_count && fragment->outputs[0].scalar != scalar) {
        return limn_report(ctx, call, "%s writes %s, but the target is %s", fragment->name,
                           limn_scalar_name(fragment->outputs[0].scalar), limn_format_name(format));
    }
    return scalar == LIMN_SHADER_FLOAT || pipeline->desc.state.blend == LIMN_BLEND_REPLACE ||
           limn_report(ctx, call, "'%s' blends, which a target in %s cannot", pipeline->label,
                       limn_format_name(format));
}

static SDL_GPUGraphicsPipeline *create_variant(const limn_context *ctx, const limn_pipeline_object *pipeline,
                                               const limn_program_code *code) {
    const limn_render_state *state = &pipeline->desc.state;
    const limn_vertex_layout *layout = &pipeline->layout;
    const limn_pass_formats formats = ctx->pass_formats;
    const SDL_GPUColorTargetDescription color = {formats.color,
                                                 blend_state(state, code->shaders[LIMN_FRAGMENT]->output_count > 0)};
    const bool tests_depth = state->depth_test != LIMN_NO_TEST;
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = code->stages[LIMN_VERTEX],
        .fragment_shader = code->stages[LIMN_FRAGMENT],
        .vertex_input_state = {layout->buffers, layout->buffer_count, layout->attributes, layout->attribute_count},
        .primitive_type = pipeline->desc.primitive,
        .rasterizer_state = {.fill_mode = state->wireframe ? SDL_GPU_FILLMODE_LINE : SDL_GPU_FILLMODE_FILL,
                             .cull_mode = (SDL_GPUCullMode)state->cull,
                             .front_face =
                                 state->clockwise ? SDL_GPU_FRONTFACE_CLOCKWISE : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                             .depth_bias_constant_factor = state->depth_bias,
                             .depth_bias_slope_factor = state->slope_bias,
                             .enable_depth_bias = state->depth_bias != 0 || state->slope_bias != 0,
                             .enable_depth_clip = true},
        .multisample_state = {.sample_count = limn_sample_count(formats.samples),
                              .enable_alpha_to_coverage = state->alpha_to_coverage && formats.samples > 1},
        .depth_stencil_state = {.compare_op =
                                    tests_depth ? (SDL_GPUCompareOp)state->depth_test : SDL_GPU_COMPAREOP_ALWAYS,
                                .enable_depth_test = tests_depth,
                                .enable_depth_write = tests_depth && !state->depth_read_only},
        .target_info = {.color_target_descriptions = &color,
                        .num_color_targets = formats.color ? 1 : 0,
                        .depth_stencil_format = formats.depth,
                        .has_depth_stencil_target = formats.depth != SDL_GPU_TEXTUREFORMAT_INVALID},
        .props = limn_name_properties(SDL_PROP_GPU_GRAPHICSPIPELINE_CREATE_NAME_STRING, pipeline->label),
    };
    SDL_GPUGraphicsPipeline *variant = SDL_CreateGPUGraphicsPipeline(ctx->device, &info);
    SDL_DestroyProperties(info.props);
    return variant;
}

SDL_GPUGraphicsPipeline *limn_pipeline_for_pass(limn_context *ctx, const char *call, limn_pipeline_object *pipeline,
                                                const limn_program_object *program) {
    for (size_t i = 0; i < pipeline->variants.count; i++) {
        if (memcmp(&pipeline->variants.items[i].formats, &ctx->pass_formats, sizeof ctx->pass_formats) == 0) {
            return pipeline->variants.items[i].sdl;
        }
    }
    if (!check_pass(ctx, call, pipeline, program->code.shaders[LIMN_FRAGMENT])) {
        return NULL;
    }
    if (!LIMN_ARRAY_RESERVE(&pipeline->variants, pipeline->variants.count + 1) || !limn_expect_mortal(ctx)) {
        limn_fail_frame(ctx);
        return NULL;
    }
    SDL_GPUGraphicsPipeline *variant = create_variant(ctx, pipeline, &program->code);
    if (!variant) {
        limn_bury(ctx, LIMN_GRAVE_GRAPHICS_PIPELINE, NULL);
        limn_report(ctx, call, "the device refused '%s': %s", pipeline->label, SDL_GetError());
        return NULL;
    }
    pipeline->variants.items[pipeline->variants.count++] = (limn_pipeline_variant){ctx->pass_formats, variant};
    return variant;
}

static limn_pipeline create(limn_context *ctx, const char *call, const limn_pipeline_desc *desc) {
    limn_pipeline handle = {0};
    const limn_program_object *program = limn_require(ctx, call, &ctx->programs, desc->program.id, "program");
    limn_pipeline_object *pipeline =
        program && check_desc(ctx, call, desc) ? limn_pool_add(&ctx->pipelines, sizeof *pipeline, &handle.id) : NULL;
    if (!pipeline) {
        return handle;
    }
    pipeline->desc = *desc;
    pipeline->desc.label = pipeline->label;
    limn_copy_label(pipeline->label, desc->label ? desc->label : program->label, "pipeline", handle.id);
    bool copied = true;
    for (uint32_t i = 0; copied && i < attribute_count(desc); i++) {
        const char **name = &pipeline->desc.attributes[i].name;
        if (*name) {
            *name = limn_arena_string(&pipeline->names, *name);
            copied = *name != NULL;
        }
    }
    if (!copied || !limn_link_pipeline(ctx, call, pipeline, program)) {
        limn_delete_pipeline(ctx, handle);
        handle.id = 0;
    }
    return handle;
}

limn_pipeline limn_create_pipeline(limn_context *ctx, const limn_pipeline_desc *desc) {
    return create(ctx, __func__, desc ? desc : &(const limn_pipeline_desc){0});
}

void limn_delete_pipeline(limn_context *ctx, limn_pipeline pipeline) {
    limn_pipeline_object *object = limn_pool_find(&ctx->pipelines, pipeline.id);
    if (object) {
        drop_variants(ctx, object);
        LIMN_ARRAY_FREE(&object->variants);
        limn_arena_free(&object->names);
        limn_pool_remove(&ctx->pipelines, pipeline.id);
    }
}

void limn_destroy_pipeline(limn_context *ctx, limn_pipeline pipeline) {
    if (pipeline.id && limn_require(ctx, __func__, &ctx->pipelines, pipeline.id, "pipeline")) {
        limn_close_batch(ctx, __func__);
        limn_delete_pipeline(ctx, pipeline);
    }
}

bool limn_same_render_state(const limn_render_state *a, const limn_render_state *b) {
    // The struct has no padding, and telling 0 from -0 only costs a pipeline.
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

static bool same_desc(const limn_pipeline_desc *a, const limn_pipeline_desc *b) {
    if (a->primitive != b->primitive || a->color_format != b->color_format ||
        !limn_same_render_state(&a->state, &b->state) || attribute_count(a) != attribute_count(b)) {
        return false;
    }
    for (uint32_t i = 0; i < LIMN_MAX_ATTRIBUTES && a->attributes[i].format; i++) {
        const limn_vertex_attribute *x = &a->attributes[i], *y = &b->attributes[i];
        if (x->format != y->format || x->offset != y->offset || x->buffer != y->buffer ||
            (x->name && y->name ? strcmp(x->name, y->name) != 0 : x->name != y->name) ||
            a->buffers[x->buffer].stride != b->buffers[x->buffer].stride ||
            a->buffers[x->buffer].per_instance != b->buffers[x->buffer].per_instance) {
            return false;
        }
    }
    return true;
}

limn_pipeline limn_shared_pipeline(limn_context *ctx, const char *call, const limn_pipeline_desc *desc) {
    limn_program_object *program = limn_require(ctx, call, &ctx->programs, desc->program.id, "program");
    if (!program) {
        return (limn_pipeline){0};
    }
    for (size_t i = 0; i < program->shared_pipelines.count; i++) {
        const limn_pipeline handle = program->shared_pipelines.items[i];
        const limn_pipeline_object *pipeline = limn_pool_find(&ctx->pipelines, handle.id);
        if (pipeline && same_desc(&pipeline->desc, desc)) {
            return handle;
        }
    }
    const uint64_t mistakes = ctx->stats.mistakes;
    const limn_pipeline handle = LIMN_ARRAY_RESERVE(&program->shared_pipelines, program->shared_pipelines.count + 1)
                                     ? create(ctx, call, desc)
                                     : (limn_pipeline){0};
    if (handle.id) {
        program->shared_pipelines.items[program->shared_pipelines.count++] = handle;
    } else if (ctx->stats.mistakes == mistakes) {
        limn_fail_frame(ctx);
    }
    return handle;
}
