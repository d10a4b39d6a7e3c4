// The punctual lights that reach a view, and their shadow maps.
#include "scene/render.h"

#include <SDL3/SDL.h>

enum { MAX_CASCADES = 4 };

// Cameras and lights are relative to the view's eye.
typedef struct shadow_plan {
    const camera_frame *camera;
    centered_box scene_box;
    float max_distance;
    uint32_t size, count;
    shadow_record maps[LIMN_MAX_SHADOW_MAPS];
} shadow_plan;

// The box only grows as objects move, so it is measured again once they have moved often enough to pay for that.
static limn_bounds scene_bounds(scene_tree *scene) {
    enum { FEW_OBJECTS = 1024, MOVES_PER_OBJECT = 4 };
    for (size_t i = 0; i < scene->shifted.count && scene->bounds_credit > 0; i++) {
        const uint32_t object = scene->nodes.items[scene->shifted.items[i]].first_object;
        if (object != NONE) {
            limn_grow_scene_bounds(scene, object);
        }
    }
    scene->bounds_hold_shifted = true;
    if (scene->bounds_credit == 0 || scene->objects.count <= FEW_OBJECTS) {
        scene->bounds = EMPTY_BOUNDS;
        for (uint32_t i = 0; i < scene->objects.count; i++) {
            limn_grow_scene_bounds(scene, i);
        }
        scene->bounds_credit = scene->objects.count > FEW_OBJECTS ? scene->objects.count * MOVES_PER_OBJECT : 0;
    }
    return scene->bounds;
}

// The least and the greatest distance of a box along a direction.
static limn_vec2 box_span(centered_box box, limn_vec3 from, limn_vec3 direction) {
    const float middle = v3_dot(v3_sub(box.center, from), direction);
    const float half = v3_dot(box.extent, v3_abs(direction));
    return (limn_vec2){middle - half, middle + half};
}

// A sphere keeps its size as the camera turns, and whole texels keep their places as it moves, so edges stay still.
static void plan_cascade(shadow_plan *plan, limn_vec3 direction, limn_vec3 center, float radius) {
    const camera_frame light = limn_camera_frame(&(limn_camera){.target = direction}, 1);
    const float step = exp2f(floorf(log2f(radius)) - 3);
    const float width = 2 * ceilf(radius / step + 0.25F) * step;
    const float texel = width / (float)plan->size;
    const limn_vec3 in_world = v3_add(center, plan->camera->camera.eye);
    center = v3_step(center, light.right, -fmodf(v3_dot(in_world, light.right), texel));
    center = v3_step(center, light.up, -fmodf(v3_dot(in_world, light.up), texel));
    const limn_vec2 span = box_span(plan->scene_box, center, direction);
    const limn_camera camera = {
        .eye = center,
        .target = v3_step(center, direction, radius),
        .up = light.up,
        .height = width,
        .znear = span.x - radius / 100,
        .zfar = span.y + radius / 100,
    };
    plan->maps[plan->count++] = (shadow_record){.to_clip = limn_view_projection_matrix(&camera, 1), .texel = texel};
}

static void plan_directional(shadow_plan *plan, limn_vec3 direction) {
    const limn_camera *camera = &plan->camera->camera;
    const limn_vec3 ahead = v3_scale(plan->camera->back, -1);
    const limn_vec2 span = box_span(plan->scene_box, (limn_vec3){0}, ahead);
    const float last = fminf(fminf(span.y, camera->zfar), plan->max_distance);
    const float first = fmaxf(span.x, camera->znear);
    const float ratio = camera->height != 0 ? 1 : fminf(last / first, 256);
    const uint32_t wanted = ratio > 27 ? MAX_CASCADES : ratio > 9 ? 3 : ratio > 3 ? 2 : 1;
    const uint32_t count = SDL_min(wanted, LIMN_MAX_SHADOW_MAPS - plan->count);
    const float scene_radius = v3_length(plan->scene_box.extent);
    float start = first;
    for (uint32_t i = 1; i <= count && first <= last; i++) {
        const float end = last * powf(ratio, (float)i / (float)count - 1);
        const float corner = camera_half_height(camera, end) * hypotf(1, camera->aspect);
        const float radius = hypotf(corner, (end - start) / 2);
        if (radius >= scene_radius) {
            plan_cascade(plan, direction, plan->scene_box.center, scene_radius);
            return;
        }
        plan_cascade(plan, direction, v3_scale(ahead, (start + end) / 2), radius);
        start = end;
    }
}

static void plan_spot(shadow_plan *plan, const light_record *record, const limn_gltf_light *light) {
    const float reach = box_span(plan->scene_box, record->position, record->direction).y * 1.01F;
    const float last = light->range > 0 ? fminf(light->range, reach) : reach;
    if (last > 0 && plan->count < LIMN_MAX_SHADOW_MAPS) {
        const limn_camera camera = {
            .eye = record->position,
            .target = v3_step(record->position, record->direction, last),
            .fov = glm_clamp(2.05F * light->outer_cone_angle, 0.001F, 2.9F),
            .znear = last / 1000,
            .zfar = last,
        };
        plan->maps[plan->count++] = (shadow_record){
            .to_clip = limn_view_projection_matrix(&camera, 1),
            .texel_per_metre = 2 * camera_half_height(&camera, 1) / (float)plan->size,
        };
    }
}

void limn_release_shadow_maps(scene_state *state) {
    for (size_t i = 0; i < LIMN_MAX_SHADOW_MAPS; i++) {
        limn_destroy_target(state->ctx, state->shadow_targets[i]);
        state->shadow_targets[i].id = 0;
    }
    limn_destroy_texture(state->ctx, state->shadow_maps);
    state->shadow_maps.id = 0;
}

static bool draw_shadow_map(scene_render *render, uint32_t layer) {
    scene_state *state = render->scene->state;
    limn_target *target = &state->shadow_targets[layer];
    if (!target->id) {
        *target = limn_create_target(state->ctx, &(limn_target_desc){.texture = state->shadow_maps, .layer = layer});
    }
    if (!target->id || !limn_cull_batches(render)) {
        return false;
    }
    const bool begun = limn_begin_pass(state->ctx, &(limn_pass_desc){.target = *target, .label = "shadow map"});
    if (begun) {
        limn_draw_batches(render);
    }
    limn_end_pass(state->ctx);
    return begun && !render->failed;
}

static bool draw_shadow_maps(scene_render *render, const shadow_plan *plan) {
    scene_state *state = render->scene->state;
    const limn_texture_desc held = limn_describe_texture(state->ctx, state->shadow_maps);
    if (held.width != plan->size || held.layers < plan->count) {
        limn_release_shadow_maps(state);
        state->shadow_maps = limn_create_shadow_array(state->ctx, plan->size, plan->count);
    }
    scene_render from_light = *render;
    from_light.depth_only = true;
    from_light.wireframe = false;
    from_light.lighting = LIT_BY_ANYTHING;
    bool ok = state->shadow_maps.id != 0;
    for (uint32_t i = 0; ok && i < plan->count; i++) {
        from_light.eye.to_clip = plan->maps[i].to_clip;
        ok = draw_shadow_map(&from_light, i);
    }
    render->fragment.textures[SLOT_SHADOWS].texture = state->shadow_maps;
    return ok;
}

limn_texture limn_create_shadow_array(limn_context *ctx, uint32_t size, uint32_t layers) {
    return limn_create_texture(ctx, &(limn_texture_desc){.width = size,
                                                         .height = size,
                                                         .format = limn_depth_format(ctx),
                                                         .kind = LIMN_TEXTURE_2D_ARRAY,
                                                         .layers = layers,
                                                         .usage = LIMN_TEXTURE_TARGET,
                                                         .label = "shadow maps"});
}

static const limn_gltf_light *light_values(const scene_light *light) {
    return light->of_copy ? light->of_copy : &light->own;
}

// Into the scene's `sorted` list, the nearest first.
static bool choose_lights(const scene_render *render) {
    scene_tree *scene = render->scene;
    const limn_vec3 eye = v3_of(render->eye.origin);
    const view_frustum frustum = limn_make_frustum(&render->eye.to_clip, eye);
    scene->sorted.count = 0;
    if (!LIMN_ARRAY_RESERVE(&scene->sorted, scene->lights.count)) {
        return false;
    }
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        const limn_gltf_light *light = light_values(&scene->lights.items[i]);
        const scene_node *node = &scene->nodes.items[scene->lights.items[i].node];
        const centered_box reach = {affine_column(&node->world, 3), {light->range, light->range, light->range}};
        const bool directional = light->type == LIMN_GLTF_DIRECTIONAL;
        const float distance = directional ? 0 : v3_length(v3_sub(reach.center, eye));
        if (!(node->flags & NODE_UNSEEN) && light->intensity > 0 && isfinite(distance) &&
            (directional || !(light->range > 0) || frustum_sees(&frustum, reach))) {
            scene->sorted.items[scene->sorted.count++] = (sorted_object){distance, i};
        }
    }
    limn_sort_objects(scene);
    scene->sorted.count = SDL_min(scene->sorted.count, LIMN_MAX_LIGHTS);
    return true;
}

static light_record record_light(const limn_gltf_light *light, const affine *world, limn_vec3 eye) {
    const bool spot = light->type == LIMN_GLTF_SPOT;
    const float outer = cosf(light->outer_cone_angle);
    const float cone_scale = spot ? 1 / fmaxf(0.001F, cosf(light->inner_cone_angle) - outer) : 0;
    return (light_record){
        .position = v3_sub(affine_column(world, 3), eye),
        .inverse_range = light->range > 0 ? 1 / glm_pow2(light->range) : 0,
        .color = v3_scale(light->color, light->intensity),
        .directional = light->type == LIMN_GLTF_DIRECTIONAL,
        .direction = v3_scale(v3_unit_or(affine_column(world, 2), (limn_vec3){0, 0, 1}), -1),
        .cone_scale = cone_scale,
        .cone_offset = spot ? -outer * cone_scale : 1,
    };
}

bool limn_prepare_lights(scene_render *render, const limn_view_desc *desc, const camera_frame *camera,
                         view_record *view) {
    scene_tree *scene = render->scene;
    if (!choose_lights(render)) {
        return false;
    }
    const size_t count = scene->sorted.count;
    if (count == 0) {
        render->lighting = LIT_BY_ENVIRONMENT;
        return true;
    }
    shadow_plan plan = {
        .camera = camera,
        .max_distance = desc->shadow_distance > 0 ? desc->shadow_distance : INFINITY,
        .size = desc->shadow_size ? desc->shadow_size : 2048,
    };
    if (desc->shadows) {
        plan.scene_box = box_of(scene_bounds(scene));
        plan.scene_box.center = v3_sub(plan.scene_box.center, view->eye);
    }
    const limn_span span = limn_allocate(scene->state->ctx, LIMN_STORAGE_BUFFER,
                                         count * sizeof(light_record) + (desc->shadows ? sizeof plan.maps : 0));
    light_record *records = span.data;
    if (!records) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const scene_light *light = &scene->lights.items[scene->sorted.items[i].object];
        const limn_gltf_light *values = light_values(light);
        light_record record = record_light(values, &scene->nodes.items[light->node].world, view->eye);
        record.first_shadow = (float)plan.count;
        const bool casts = !light->no_shadow && isnormal(v3_length(plan.scene_box.extent));
        if (casts && values->type == LIMN_GLTF_DIRECTIONAL) {
            plan_directional(&plan, record.direction);
        } else if (casts && values->type == LIMN_GLTF_SPOT) {
            plan_spot(&plan, &record, values);
        }
        record.end_shadow = (float)plan.count;
        records[i] = record;
        if (count == 1 && plan.count == 0 && values->type == LIMN_GLTF_DIRECTIONAL &&
            view->environment_intensity == 0) {
            render->lighting = LIT_BY_SUN;
            view->to_sun = v3_scale(record.direction, -1);
            view->sun = record.color;
        }
    }
    SDL_memcpy(records + count, plan.maps, plan.count * sizeof *plan.maps);
    view->first_light_row = span.offset / (uint32_t)sizeof(limn_vec4);
    view->light_count = (uint32_t)count;
    view->shadow_texel = 1 / (float)plan.size;
    render->fragment.buffers[0] = span.buffer;
    return plan.count == 0 || draw_shadow_maps(render, &plan);
}
