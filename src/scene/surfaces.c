// Recording the draws of batches.
#include "scene/render.h"

#include <SDL3/SDL.h>

static bool is_deformed(const scene_batch *batch) {
    return batch->skinned || batch->primitive->morph_table != NONE;
}

static bool same_state(const scene_batch *a, const scene_batch *b) {
    const scene_primitive *p = a->primitive;
    const scene_primitive *q = b->primitive;
    return a->material == b->material && a->mirrored == b->mirrored && a->skinned == b->skinned &&
           p->model == q->model && p->layout == q->layout && p->morph_table == q->morph_table &&
           p->has_normals == q->has_normals && p->source->list_mode == q->source->list_mode;
}

static shader_tier choose_tier(const scene_render *render, const scene_batch *batch) {
    const scene_material *material = batch->material;
    if (render->depth_only) {
        return material->masked ? TIER_DEPTH_CUTOUT : TIER_DEPTH;
    }
    if (render->shows_channel) {
        return TIER_EXTENDED;
    }
    return material->tier == TIER_PLAIN && batch->primitive->layout & LAYOUT_COLOR ? TIER_TEXTURED : material->tier;
}

static bool is_ordinary(const scene_batch *batch) {
    return batch->primitive->has_normals && !(batch->material->record.flags & MATERIAL_UNLIT);
}

static limn_texture_binding or_white(const scene_state *state, limn_texture_binding binding) {
    return binding.texture.id ? binding : (limn_texture_binding){.texture = state->white};
}

static void bind_material(const scene_state *state, const scene_material *material, shader_tier tier,
                          limn_bindings *fragment) {
    const size_t maps = tier == TIER_EXTENDED ? SDL_arraysize(material->maps) : CORE_MAPS;
    for (size_t i = 0; i < maps; i++) {
        fragment->textures[SLOT_MAPS + i] = or_white(state, material->maps[i]);
    }
    fragment->textures[SLOT_MORE_MAPS] = (limn_texture_binding){
        material->more_maps.id ? material->more_maps : state->white_array, state->repeating_sampler};
    const size_t size = tier == TIER_EXTENDED ? sizeof(material_record)
                        : tier == TIER_PLAIN  ? offsetof(material_record, normal_scale)
                                              : offsetof(material_record, sheen_color);
    fragment->uniforms[1] = (limn_uniform_binding){&material->record, size};
}

static void bind_custom(const scene_state *state, const custom_shading *custom, limn_bindings *fragment) {
    for (size_t i = 0; i < LIMN_MATERIAL_TEXTURES; i++) {
        fragment->textures[SLOT_USER_TEXTURES + i] = or_white(state, custom->textures[i]);
    }
    fragment->uniforms[2] =
        (limn_uniform_binding){custom->uniform_size ? custom->uniforms : NULL, custom->uniform_size};
}

static bool apply_batch(scene_render *render, const scene_batch *batch, limn_cull cull) {
    scene_state *state = render->scene->state;
    const scene_primitive *primitive = batch->primitive;
    const scene_material *material = batch->material;
    const scene_model *model = primitive->model;
    const shader_tier tier = choose_tier(render, batch);
    const custom_shading *custom = tier == TIER_CUTOUT ? material->custom : NULL;
    const geometry_record geometry = {
        .layout = primitive->layout | (batch->skinned ? LAYOUT_SKINNED : 0U) |
                  (primitive->morph_table != NONE ? LAYOUT_MORPHED : 0U),
        .morph_table = primitive->morph_table != NONE ? primitive->morph_table - primitive->first_vertex : 0,
    };
    const instance_source *instances = material_is_sorted(material) ? &render->sorted_instances : &render->instances;
    const limn_bindings vertex = {
        .buffers = {instances->records, is_deformed(batch) ? render->scene->gpu_rows.buffer : state->no_rows,
                    model->morphs.id ? model->morphs : state->no_rows},
        .uniforms = {{&render->eye, sizeof render->eye}, {&geometry, sizeof geometry}},
    };
    bind_material(state, material, tier, &render->fragment);
    if (custom) {
        bind_custom(state, custom, &render->fragment);
    }
    material_record without_normals;
    if (!primitive->has_normals) { // glTF asks for flat triangles, and for unlit points and lines
        SDL_memcpy(&without_normals, &material->record, render->fragment.uniforms[1].size);
        without_normals.flags |=
            primitive->source->list_mode == LIMN_GLTF_TRIANGLES ? MATERIAL_FACETED : MATERIAL_UNLIT;
        render->fragment.uniforms[1].data = &without_normals;
    }
    const surface_pipeline pipeline = {
        .program = custom ? custom->program : (limn_program){0},
        .tier = tier,
        .lighting = is_ordinary(batch) ? render->lighting : LIT_BY_ANYTHING,
        .layout = geometry.layout,
        .mode = primitive->source->list_mode,
        .cull = render->wireframe || render->depth_only ? LIMN_CULL_NONE : cull,
        .clockwise = batch->mirrored,
        .blended = material->record.flags & MATERIAL_BLENDED && !render->shows_channel,
        .wireframe = render->wireframe,
    };
    const bool applied = limn_apply(
        state->ctx, render->call,
        &(limn_draw_state){
            .pipeline = limn_surface_pipeline(state, render->call, &pipeline),
            .vertex = &vertex,
            .fragment = &render->fragment,
            .vertices = {{model->vertices.buffer, model->vertices.offset + primitive->region}, instances->rows},
            .indices = model->indices,
            .index_type = model->index_size == 2 ? LIMN_INDEX_16 : LIMN_INDEX_32,
        });
    render->fragment.uniforms[1].data = NULL;
    // A user's program may be waiting for its first shaders.
    render->failed |= !applied && (!custom || limn_program_shader(state->ctx, custom->program, LIMN_FRAGMENT));
    return applied;
}

static limn_cull usual_cull(const scene_batch *batch) {
    return batch->material->double_sided ? LIMN_CULL_NONE : LIMN_CULL_BACK;
}

static void emit_instances(const scene_render *render, const scene_batch *batch, size_t first, size_t count) {
    limn_emit_draw(render->scene->state->ctx, &(limn_draw_desc){.count = batch->primitive->index_count,
                                                                .instances = (uint32_t)count,
                                                                .first = batch->primitive->first_index,
                                                                .first_instance = (uint32_t)first,
                                                                .indexed = true});
}

static void draw_direct(scene_render *render) {
    const scene_tree *scene = render->scene;
    const scene_batch *previous = NULL;
    bool applied = false;
    for (size_t i = 0; i < scene->order.count; i++) {
        const scene_batch *batch = scene->order.items[i];
        if (batch->visible == 0) {
            continue;
        }
        applied = previous && same_state(previous, batch) ? applied : apply_batch(render, batch, usual_cull(batch));
        previous = batch;
        if (applied) {
            emit_instances(render, batch, batch->first, batch->visible);
        }
    }
}

static void draw_indirect(scene_render *render) {
    enum { MAX_COMMANDS = 65535 }; // in one draw, on every Vulkan device
    const scene_tree *scene = render->scene;
    for (size_t first = 0, end; first < scene->order.count; first = end) {
        const scene_batch *batch = scene->order.items[first];
        end = first + 1;
        while (end < scene->order.count && end - first < MAX_COMMANDS && same_state(batch, scene->order.items[end])) {
            end++;
        }
        if (apply_batch(render, batch, usual_cull(batch))) {
            limn_emit_draw(scene->state->ctx,
                           &(limn_draw_desc){.count = (uint32_t)(end - first),
                                             .first = (uint32_t)(first * sizeof(SDL_GPUIndexedIndirectDrawCommand)),
                                             .indexed = true,
                                             .indirect = render->commands});
        }
    }
}

void limn_draw_batches(scene_render *render) {
    if (render->commands.id) {
        draw_indirect(render);
    } else {
        draw_direct(render);
    }
}

void limn_draw_sorted(scene_render *render, size_t count) {
    // Drawing a two-sided shell's inside before its outside takes two draws an object, so it is for the few.
    enum { FEW_OBJECTS = 256 };
    const scene_tree *scene = render->scene;
    const scene_batch *previous = NULL;
    bool applied = false;
    for (size_t first = 0, next; first < count; first = next) {
        const scene_batch *batch = sorted_batch(scene, first);
        next = first + 1;
        if (batch->material->double_sided && batch->material->record.flags & MATERIAL_BLENDED &&
            scene->sorted.count <= FEW_OBJECTS && batch->primitive->source->list_mode == LIMN_GLTF_TRIANGLES &&
            !render->wireframe) {
            for (limn_cull cull = LIMN_CULL_FRONT; cull <= LIMN_CULL_BACK && apply_batch(render, batch, cull); cull++) {
                emit_instances(render, batch, first, 1);
            }
            previous = NULL;
            continue;
        }
        while (next < count && sorted_batch(scene, next) == batch) {
            next++;
        }
        applied = previous && same_state(previous, batch) ? applied : apply_batch(render, batch, usual_cull(batch));
        previous = batch;
        if (applied) {
            emit_instances(render, batch, first, next - first);
        }
    }
}
