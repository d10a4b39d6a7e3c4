// Turns a gathered draw into a pipeline, bindings and uniforms.
#include "canvas/canvas.h"

#include "shaders.h"

// One instance draws up to this many quads, so a small index buffer serves a draw of any length.
enum { QUADS_PER_INSTANCE = 2048, INDICES_PER_QUAD = 6 };

typedef struct tier {
    uint32_t source, features;
    const limn_shader *vertex, *fragment;
} tier;

// Leanest first.
static const tier tiers[] = {
    {LIMN_FROM_QUADS, LIMN_TIER_SPRITES, &limn_shader_canvas_sprites_vert, &limn_shader_canvas_sprites_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_GLYPHS, &limn_shader_canvas_glyphs_vert, &limn_shader_canvas_glyphs_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_DISCS, &limn_shader_canvas_discs_vert, &limn_shader_canvas_discs_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_BOXES, &limn_shader_canvas_boxes_vert, &limn_shader_canvas_boxes_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_LINES, &limn_shader_canvas_lines_vert, &limn_shader_canvas_lines_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_SLOTS, &limn_shader_canvas_slots_vert, &limn_shader_canvas_slots_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_SHEETS, &limn_shader_canvas_sheets_vert, &limn_shader_canvas_sheets_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_WIDGETS, &limn_shader_canvas_widgets_vert, &limn_shader_canvas_widgets_frag},
    {LIMN_FROM_QUADS, LIMN_TIER_MIXED, &limn_shader_canvas_mixed_vert, &limn_shader_canvas_mixed_frag},
    {LIMN_FROM_DISCS, LIMN_TIER_DISCS, &limn_shader_canvas_disc_run_vert, &limn_shader_canvas_discs_frag},
    {LIMN_FROM_POINTS, LIMN_TIER_LINES, &limn_shader_canvas_line_run_vert, &limn_shader_canvas_lines_frag},
    {LIMN_FROM_STRIP, LIMN_TIER_OUTLINES, &limn_shader_canvas_outlines_vert, &limn_shader_canvas_outlines_frag},
    {LIMN_FROM_STRIP, LIMN_TIER_MESHES, &limn_shader_canvas_meshes_vert, &limn_shader_canvas_meshes_frag},
    {LIMN_FROM_PARTICLES, LIMN_TIER_DISCS, &limn_shader_canvas_disc_particles_vert, &limn_shader_canvas_discs_frag},
    {LIMN_FROM_PARTICLES, LIMN_TIER_DOTS, &limn_shader_canvas_dot_particles_vert, &limn_shader_canvas_dots_frag},
    {LIMN_FROM_PARTICLES, LIMN_TIER_SQUARES, &limn_shader_canvas_square_particles_vert,
     &limn_shader_canvas_squares_frag},
    {LIMN_FROM_PARTICLES, LIMN_TIER_BOXES, &limn_shader_canvas_box_particles_vert, &limn_shader_canvas_boxes_frag},
    {LIMN_FROM_PARTICLES, LIMN_TIER_SHEETS, &limn_shader_canvas_sprite_particles_vert, &limn_shader_canvas_sheets_frag},
    {LIMN_FROM_ANY, LIMN_HAS_ALL, &limn_shader_canvas_vert, &limn_shader_canvas_frag},
};

enum { FULL_TIER = SDL_arraysize(tiers) - 1 };
_Static_assert(SDL_arraysize(tiers) <= LIMN_MAX_TIERS, "each tier has its pipelines");

const limn_shader *limn_canvas_vertex_shader(void) {
    return tiers[FULL_TIER].vertex;
}

uint32_t limn_choose_tier(const limn_canvas_material *material, uint32_t features) {
    if (material->program.id != 0) {
        return FULL_TIER;
    }
    features = limn_needed_features(features);
    uint32_t index = 0;
    while (index < FULL_TIER && (tiers[index].source != material->source || features & ~tiers[index].features)) {
        index++;
    }
    return index;
}

limn_pipeline limn_canvas_pipeline(limn_context *ctx, const char *call, limn_program program, limn_blend_mode blend,
                                   bool strip) {
    static const SDL_GPUBlendFactor factors[LIMN_MODE_COUNT][4] = {
        // The source's and the target's, for colour and then for alpha.
        [LIMN_MODE_OVER] = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDFACTOR_ONE,
                            SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [LIMN_MODE_ADD] = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ZERO,
                           SDL_GPU_BLENDFACTOR_ONE},
        [LIMN_MODE_MULTIPLY] = {SDL_GPU_BLENDFACTOR_DST_COLOR, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                SDL_GPU_BLENDFACTOR_ZERO, SDL_GPU_BLENDFACTOR_ONE},
        [LIMN_MODE_SCREEN] = {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_GPU_BLENDFACTOR_ONE,
                              SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [LIMN_MODE_ERASE] = {SDL_GPU_BLENDFACTOR_ZERO, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                             SDL_GPU_BLENDFACTOR_ZERO, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
    };
    const SDL_GPUBlendFactor *factor = factors[blend];
    const limn_pipeline_desc desc = {
        .program = program,
        .primitive = strip ? SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP : SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .state.blend = LIMN_BLEND_CUSTOM,
        .state.custom_color = {.source_factor = factor[0], .target_factor = factor[1]},
        .state.custom_alpha = {.source_factor = factor[2], .target_factor = factor[3]},
        .label = "canvas",
    };
    return limn_shared_pipeline(ctx, call, &desc);
}

static limn_pipeline find_pipeline(limn_canvas *canvas, const char *call, const limn_canvas_draw *draw) {
    const limn_canvas_material *material = &draw->material;
    const bool strip = material->source == LIMN_FROM_STRIP;
    if (material->program.id != 0) {
        return limn_canvas_pipeline(canvas->ctx, call, material->program, material->blend, strip);
    }
    const uint32_t index = limn_choose_tier(material, draw->features);
    limn_program *program = &canvas->programs[index];
    limn_pipeline *pipeline = &canvas->pipelines[index][strip][material->blend];
    if (program->id == 0) {
        const limn_program_desc desc = {
            .vertex = tiers[index].vertex, .fragment = tiers[index].fragment, .label = "canvas"};
        *program = limn_create_program(canvas->ctx, &desc);
    }
    if (program->id != 0 && pipeline->id == 0) {
        *pipeline = limn_canvas_pipeline(canvas->ctx, call, *program, material->blend, strip);
    }
    if (pipeline->id == 0) {
        limn_fail_frame(canvas->ctx);
    }
    return *pipeline;
}

bool limn_create_canvas_resources(limn_canvas *canvas) {
    if (canvas->white.id == 0) {
        const limn_color white = LIMN_WHITE;
        canvas->white = limn_create_texture(
            canvas->ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &white, .label = "canvas white"});
    }
    canvas->nearest =
        limn_get_sampler(canvas->ctx, &(limn_sampler_desc){.min_filter = LIMN_NEAREST, .mag_filter = LIMN_NEAREST});
    if (canvas->white.id == 0 || canvas->nearest.id == 0) {
        return false;
    }
    static const uint16_t corners[INDICES_PER_QUAD] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[QUADS_PER_INSTANCE * INDICES_PER_QUAD];
    for (size_t i = 0; i < SDL_arraysize(indices); i++) {
        indices[i] = (uint16_t)(i / INDICES_PER_QUAD * 4 + corners[i % INDICES_PER_QUAD]);
    }
    const limn_buffer_desc desc = {
        .size = sizeof indices, .usage = LIMN_INDEX_BUFFER, .data = indices, .label = "canvas quads"};
    canvas->quad_indices = limn_create_buffer(canvas->ctx, &desc);
    return canvas->quad_indices.id != 0;
}

static limn_canvas_uniforms make_uniforms(const limn_canvas *canvas, const limn_canvas_draw *draw) {
    const limn_pass_info pass = limn_current_pass(canvas->ctx);
    const limn_canvas_view view = limn_view_of(canvas, &pass);
    limn_canvas_uniforms uniforms = {
        .offset = view.offset,
        .scale = view.scale,
        .margin = pass.samples > 1 ? 1.25f : 0.5f, // with MSAA, a quad must hold each sample of the pixels it touches
        .to_clip = {2 / (float)pass.viewport.width, -2 / (float)pass.viewport.height},
        .viewport_corner = {(float)pass.viewport.x, (float)pass.viewport.y},
        .first = draw->first,
        .count = draw->count,
        .source = draw->material.source,
        .triangles = draw->triangles,
        .shared_head = draw->material.shared_head,
        .snaps = canvas->scope.resolution.snap,
    };
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        uniforms.texel_sizes[i] = (limn_vec2){1 / (float)draw->textures[i].width, 1 / (float)draw->textures[i].height};
        uniforms.srgb_slots |= (uint32_t)draw->textures[i].srgb << i;
    }
    return uniforms;
}

static limn_bindings fragment_bindings(const limn_canvas *canvas, const limn_canvas_draw *draw) {
    limn_bindings bindings = {0};
    if (draw->material.program.id != 0) {
        bindings = *limn_user_bindings(canvas->ctx, LIMN_FRAGMENT);
    }
    for (uint32_t i = 0; i < LIMN_CANVAS_TEXTURES; i++) {
        const limn_canvas_texture *texture = &draw->textures[i];
        bindings.textures[i] = (limn_texture_binding){
            .texture = i < draw->texture_count ? texture->texture : canvas->white,
            .sampler = texture->filter == LIMN_NEAREST ? canvas->nearest : (limn_sampler){0},
        };
    }
    return bindings;
}

// Each slot needs a buffer, even if the draw does not read it.
static limn_buffer or_items(limn_buffer buffer, const limn_canvas_draw *draw) {
    return buffer.id != 0 ? buffer : draw->items;
}

void limn_submit_draw(limn_canvas *canvas, const char *call, const limn_canvas_draw *given, bool outer,
                      const limn_particle_uniforms *particles) {
    limn_canvas_draw draw = *given;
    limn_canvas_uniforms uniforms = make_uniforms(canvas, &draw);
    draw.features |= uniforms.srgb_slots != 0 ? LIMN_HAS_REST : 0;
    if (outer) {
        draw.features |= limn_record_state(canvas, 0, &uniforms.outer);
        uniforms.has_outer = true;
    }
    if (particles) {
        uniforms.particles = *particles;
    }
    const bool strip = draw.material.source == LIMN_FROM_STRIP;
    limn_draw_desc desc = {.count = draw.count};
    if (draw.triangles) {
        desc.count *= 3;
    } else if (!strip) {
        desc.indexed = true;
        desc.instances = (draw.count + QUADS_PER_INSTANCE - 1) / QUADS_PER_INSTANCE;
        uniforms.per_instance = (draw.count + desc.instances - 1) / desc.instances;
        desc.count = uniforms.per_instance * INDICES_PER_QUAD;
    }
    const limn_bindings vertex = {
        .buffers = {draw.items, or_items(draw.material.rows, &draw), or_items(canvas->store.buffer, &draw),
                    strip ? canvas->strip_table->buffer : draw.items},
        .uniforms = {{&uniforms, sizeof uniforms}},
    };
    limn_tile_plan plan;
    if (limn_plan_tiles(canvas, &draw, &plan) &&
        !limn_paint_tiles(canvas, call, &plan, &vertex, draw.material.blend, &desc)) {
        return;
    }
    const limn_bindings fragment = fragment_bindings(canvas, &draw);
    const limn_draw_state state = {
        .pipeline = find_pipeline(canvas, call, &draw),
        .vertex = &vertex,
        .fragment = &fragment,
        .indices.buffer = canvas->quad_indices,
        .index_type = LIMN_INDEX_16,
    };
    if (state.pipeline.id != 0 && limn_apply(canvas->ctx, call, &state)) {
        limn_emit_draw(canvas->ctx, &desc);
    }
}
