// The scene shaders' programs and pipelines, each made when it is first needed.
#include "scene/model.h"
#include "shaders.h"

#include <SDL3/SDL.h>

const limn_shader *limn_material_vertex_shader(void) {
    return &limn_shader_scene_deformed_vert;
}

static limn_program surface_program(scene_state *state, shader_tier tier, view_lighting lighting, bool deformed) {
    static const limn_shader *const fragments[TIER_COUNT][LIGHTING_COUNT] = {
        {&limn_shader_pbr_plain_frag, &limn_shader_pbr_plain_environment_frag, &limn_shader_pbr_plain_sun_frag},
        {&limn_shader_pbr_textured_frag, &limn_shader_pbr_textured_environment_frag,
         &limn_shader_pbr_textured_sun_frag},
        {&limn_shader_pbr_cutout_frag, &limn_shader_pbr_cutout_environment_frag},
        {&limn_shader_pbr_extended_frag, &limn_shader_pbr_extended_environment_frag},
        {&limn_shader_scene_depth_frag},
        {&limn_shader_scene_depth_cutout_frag},
    };
    static const limn_shader *const vertices[2][2] = {
        {&limn_shader_scene_rigid_vert, &limn_shader_scene_deformed_vert},
        {&limn_shader_scene_plain_rigid_vert, &limn_shader_scene_plain_deformed_vert},
    };
    lighting = fragments[tier][lighting] ? lighting : LIT_BY_ANYTHING;
    limn_program *program = &state->surface_programs[tier][lighting][deformed];
    if (!program->id) {
        const bool plain = tier == TIER_PLAIN || tier == TIER_DEPTH;
        *program = limn_create_program(state->ctx, &(limn_program_desc){.vertex = vertices[plain][deformed],
                                                                        .fragment = fragments[tier][lighting],
                                                                        .label = fragments[tier][lighting]->name});
    }
    return *program;
}

static limn_pipeline create_surface_pipeline(scene_state *state, const char *call, const surface_pipeline *wanted,
                                             limn_program program) {
    // Each attribute has a price, so neighbours travel as one. What the layout lacks reads the position's bytes, and
    // the shader ignores it.
    const vertex_layout layout = limn_lay_out_vertex(wanted->layout);
    const SDL_GPUVertexElementFormat uv_formats[2] = {
        layout.uvs[1] ? SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4 : SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2,
        layout.uvs[3] ? SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4 : SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2,
    };
    const limn_pipeline_desc desc = {
        .program = program,
        .primitive = wanted->mode == LIMN_GLTF_POINTS  ? SDL_GPU_PRIMITIVETYPE_POINTLIST
                     : wanted->mode == LIMN_GLTF_LINES ? SDL_GPU_PRIMITIVETYPE_LINELIST
                                                       : SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .state = {.blend = wanted->blended ? LIMN_BLEND_OVER : LIMN_BLEND_REPLACE,
                  .depth_test = LIMN_LESS_EQUAL,
                  .cull = wanted->cull,
                  .depth_read_only = wanted->blended,
                  .clockwise = wanted->clockwise,
                  .wireframe = wanted->wireframe},
        .attributes =
            {
                {"POSITION", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, 0, 0},
                {"NORMAL", SDL_GPU_VERTEXELEMENTFORMAT_SHORT4_NORM, layout.normal, 0},
                {"TANGENT", SDL_GPU_VERTEXELEMENTFORMAT_SHORT4_NORM, layout.tangent, 0},
                {"COLOR", SDL_GPU_VERTEXELEMENTFORMAT_USHORT4_NORM, layout.color, 0},
                {"FIRST_UVS", uv_formats[0], layout.uvs[0], 0},
                {"LAST_UVS", uv_formats[1], layout.uvs[2], 0},
                {"FIRST_JOINTS", SDL_GPU_VERTEXELEMENTFORMAT_UINT4, layout.joints[0], 0},
                {"LAST_JOINTS", SDL_GPU_VERTEXELEMENTFORMAT_UINT4, layout.joints[1], 0},
                {"OBJECT", SDL_GPU_VERTEXELEMENTFORMAT_UINT, 0, 1},
            },
        .buffers = {{layout.stride, false}, {sizeof(uint32_t), true}},
    };
    return limn_shared_pipeline(state->ctx, call, &desc);
}

limn_pipeline limn_surface_pipeline(scene_state *state, const char *call, const surface_pipeline *desc) {
    if (desc->program.id) {
        return create_surface_pipeline(state, call, desc, desc->program);
    }
    const uint32_t key = desc->layout << 13 | (uint32_t)desc->lighting << 11 | (uint32_t)desc->tier << 8 |
                         (uint32_t)desc->mode << 5 | (uint32_t)desc->cull << 3 | (uint32_t)desc->clockwise << 2 |
                         (uint32_t)desc->blended << 1 | desc->wireframe;
    for (size_t i = 0; i < state->pipelines.count; i++) {
        if (state->pipelines.items[i].key == key) {
            return state->pipelines.items[i].pipeline;
        }
    }
    const limn_program program =
        surface_program(state, desc->tier, desc->lighting, desc->layout & (LAYOUT_SKINNED | LAYOUT_MORPHED));
    const limn_pipeline pipeline =
        program.id ? create_surface_pipeline(state, call, desc, program) : (limn_pipeline){0};
    known_pipeline *known = pipeline.id ? LIMN_ARRAY_PUSH(&state->pipelines) : NULL;
    if (known) {
        *known = (known_pipeline){key, pipeline};
    }
    return pipeline;
}

limn_program limn_helper_program(scene_state *state, helper_program which) {
    static const limn_shader *const shaders[HELPER_PROGRAM_COUNT] = {
        &limn_shader_scene_sky_frag, &limn_shader_scene_tonemap_frag, &limn_shader_ibl_prefilter_frag,
        &limn_shader_texture_frag,   &limn_shader_scene_cull_comp,    &limn_shader_scene_scatter_comp,
    };
    limn_program *program = &state->helper_programs[which];
    if (!program->id) {
        const limn_shader *shader = shaders[which];
        const limn_program_desc compute = {.compute = shader, .label = shader->name};
        const limn_program_desc fill = {
            .vertex = &limn_shader_scene_fill_vert, .fragment = shader, .label = shader->name};
        *program = limn_create_program(state->ctx, shader->stage == LIMN_COMPUTE ? &compute : &fill);
    }
    return *program;
}

bool limn_fill_viewport(scene_state *state, const char *call, helper_program which, limn_render_state render,
                        const limn_bindings *fragment) {
    const limn_pipeline_desc desc = {.program = limn_helper_program(state, which), .state = render};
    if (!desc.program.id || !limn_apply(state->ctx, call,
                                        &(limn_draw_state){.pipeline = limn_shared_pipeline(state->ctx, call, &desc),
                                                           .fragment = fragment})) {
        return false;
    }
    limn_emit_draw(state->ctx, &(limn_draw_desc){.count = 3});
    return true;
}

bool limn_fill_texture(scene_state *state, const char *call, helper_program which, const limn_target_desc *place,
                       const limn_bindings *fragment) {
    const limn_target target = limn_create_target(state->ctx, place);
    if (!target.id) {
        return false;
    }
    const bool ok = limn_begin_pass(state->ctx, &(limn_pass_desc){.target = target, .load = LIMN_DONT_CARE}) &&
                    limn_fill_viewport(state, call, which, (limn_render_state){0}, fragment);
    limn_end_pass(state->ctx);
    limn_destroy_target(state->ctx, target);
    return ok;
}
