// Random calls of <limn/model.h> and <limn/scene.h>.
#include "assets.h"
#include "dice.h"

static limn_node node(void) {
    return (limn_node){recall(NODE)};
}

static limn_node parent(void) {
    return flip() ? node() : (limn_node){0};
}

static limn_transform transform(void) {
    return flip() ? (limn_transform){vec3()} : (limn_transform){vec3(), {real(1), real(1), real(1), real(1)}, vec3()};
}

static limn_light light(void) {
    return (limn_light){whole(LIMN_SPOT_LIGHT + 1), {real(1), real(1)}, real(9), real(9), real(0.3f), real(1), flip()};
}

static limn_gltf_material factors(void) {
    limn_gltf_material made = limn_basic_material(color() | (COSTLY(true) ? 0 : LIMN_BLACK), real(1), real(1));
    made.features = COSTLY(1U << below(14));
    made.alpha_mode = odd() ? LIMN_GLTF_BLEND + 1 : made.alpha_mode | COSTLY(LIMN_GLTF_MASK);
    made.double_sided = COSTLY(true);
    made.transmission = COSTLY(real(1));
    return made;
}

static limn_material_desc *material_desc(limn_material_desc *desc, const limn_gltf_material *given) {
    *desc = (limn_material_desc){.factors = OR_NULL(given), .program = {one_in(6) ? (uint32_t)recall(PROGRAM) : 0}};
    desc->maps[COSTLY(below(LIMN_GLTF_SLOT_COUNT))] =
        (limn_texture_binding){ANY_OR_NONE(limn_texture, TEXTURE), ANY_OR_NONE(limn_sampler, SAMPLER)};
    desc->textures[0].texture.id = odd() ? (uint32_t)recall(TEXTURE) : 0;
    desc->uniforms = (limn_uniform_binding){odd() ? noise : NULL, seldom(17)};
    return OR_NULL(desc);
}

static void create_mesh(limn_context *ctx) {
    const limn_vec3 positions[6] = {vec3(), vec3(), vec3()};
    const uint32_t indices[6] = {whole(3), whole(3), whole(3)};
    const limn_gltf_material material = factors();
    const limn_mesh_desc desc = {.positions = OR_NULL(positions),
                                 .normals = flip() ? positions : NULL,
                                 .uvs = flip() ? (const limn_vec2[6]){vec2()} : NULL,
                                 .indices = flip() ? indices : NULL,
                                 .vertex_count = odd() ? below(7) : 3,
                                 .index_count = odd() ? below(7) : 3,
                                 .primitive = COSTLY(whole(SDL_GPU_PRIMITIVETYPE_POINTLIST + 1)),
                                 .material = OR_NULL(&material)};
    keep(MODEL, limn_create_mesh(ctx, OR_NULL(&desc)).id);
}

static void call_models(limn_context *ctx) {
    const test_assets *assets = test_get_assets();
    const limn_model_desc model = {.bytes = OR_NULL(assets->glb),
                                   .size = assets->glb_size - odd(),
                                   .max_gpu_bytes = odd(),
                                   .max_triangles = odd()};
    const limn_gltf_material given = factors();
    const float sky[24] = {real(9), real(9)};
    limn_material_desc material;
    MAYBE(5, keep(MODEL, limn_load_model(ctx, OR_NULL(&model)).id));
    MAYBE(2, keep(MODEL, limn_upload_model(ctx, limn_prepare_model(OR_NULL(&model))).id));
    MAYBE(4, create_mesh(ctx));
    MAYBE(2, limn_destroy_model(ctx, ANY(limn_model, MODEL)));
    MAYBE(1, limn_describe_model(ctx, ANY(limn_model, MODEL)),
          limn_find_animation(ctx, ANY(limn_model, MODEL), text()));
    MAYBE(6, keep(MATERIAL, limn_create_material(ctx, material_desc(&material, &given)).id));
    MAYBE(3, limn_update_material(ctx, ANY(limn_material, MATERIAL), material_desc(&material, &given)));
    MAYBE(2, limn_destroy_material(ctx, ANY(limn_material, MATERIAL)));
    MAYBE(1, keep(ENVIRONMENT,
                  limn_load_environment(ctx, OR_NULL(&(limn_environment_desc){
                                                 .pixels = OR_NULL(sky), .width = below(5), .height = below(3)}))
                      .id));
    MAYBE(1, limn_destroy_environment(ctx, ANY(limn_environment, ENVIRONMENT)));
}

static limn_node_desc *node_desc(limn_node_desc *desc) {
    *desc = (limn_node_desc){parent(),
                             transform(),
                             text(),
                             one_in(4) ? (limn_model){0} : ANY(limn_model, MODEL),
                             seldom(2),
                             one_in(5) ? &noise[below(3)] : NULL,
                             ANY_OR_NONE(limn_material, MATERIAL),
                             one_in(3) ? light() : (limn_light){0}};
    return OR_NULL(desc);
}

static void call_nodes(limn_context *ctx, limn_scene scene) {
    limn_node_desc desc;
    const limn_mat4 value = matrix();
    MAYBE(12, keep(NODE, limn_add_node(ctx, scene, node_desc(&desc)).id));
    MAYBE(30, keep(NODE, limn_place_model(ctx, scene, node_desc(&desc)).id));
    MAYBE(6, limn_remove_node(ctx, node()));
    MAYBE(10, limn_set_parent(ctx, node(), parent(), flip()));
    MAYBE(4, limn_set_node_transform(ctx, node(), OR_NULL((limn_transform[]){transform()})));
    MAYBE(4, limn_set_node_position(ctx, node(), vec3()));
    MAYBE(3, limn_set_node_matrix(ctx, node(), OR_NULL(&value)));
    MAYBE(4, limn_set_node_visible(ctx, node(), flip()));
    MAYBE(4, limn_set_node_material(ctx, node(), ANY_OR_NONE(limn_material, MATERIAL)));
    MAYBE(4, limn_set_node_light(ctx, node(), flip() ? (limn_light[]){light()} : NULL));
    MAYBE(4, limn_set_node_weights(ctx, node(), OR_NULL((float[]){real(1), real(1)}), below(3)));
    MAYBE(4, limn_set_variant(ctx, node(), whole(1)));
    MAYBE(4, keep(NODE, limn_describe_node(ctx, node()).first_child.id));
    MAYBE(1, keep(NODE, limn_first_node(ctx, scene).id));
    MAYBE(2, keep(NODE, limn_find_node(ctx, node(), text()).id));
    MAYBE(6, keep(NODE, limn_copy_node(ctx, node(), whole(4)).id));
    MAYBE(4, limn_frame_bounds(&(limn_camera){0}, limn_node_bounds(ctx, node()), real(2)));
    MAYBE(2, limn_copy_camera(ctx, node(), whole(1), OR_NULL(&(limn_camera){0})));
    MAYBE(4, limn_pick(ctx, scene, (limn_ray){vec3(), vec3()}, OR_NULL(&(limn_hit){0})));
    MAYBE(8, limn_set_pose(ctx, node(),
                           OR_NULL(&(limn_pose_desc){whole(2), real(2), flip(), real(1), whole(2), real(2)})));
    MAYBE(8, limn_play_animation(ctx, node(),
                                 OR_NULL(&(limn_play_desc){whole(2), real(2), signed_real(2), real(1), flip()})));
}

static void draw_scene(limn_context *ctx, limn_scene scene) {
    const limn_view_desc view = {
        .camera = {vec3(), vec3(), flip() ? vec3() : (limn_vec3){0}, real(2), flip() ? real(5) : 0, real(2), real(1),
                   flip() ? 1 + real(50) : 0},
        .crop = one_in(5) ? (limn_rect){real(1), real(1), real(1), real(1)} : (limn_rect){0},
        .environment = ANY_OR_NONE(limn_environment, ENVIRONMENT),
        .environment_intensity = real(2),
        .environment_rotation = real(7),
        .no_environment = flip(),
        .sky = COSTLY(true),
        .sky_blur = real(1),
        .exposure = real(2),
        .tonemap = whole(LIMN_TONEMAP_NONE + 1),
        .shadows = flip(),
        .shadow_size = odd() ? UINT32_MAX - below(2) : 16 << below(2),
        .shadow_distance = real(9),
        .channel = odd() ? LIMN_CHANNEL_COUNT : COSTLY(whole(LIMN_CHANNEL_COUNT)),
        .wireframe = COSTLY(one_in(4)),
    };
    limn_draw_scene(ctx, scene, OR_NULL(&view));
}

void call_scene(limn_context *ctx) {
    const limn_scene scene = ANY(limn_scene, SCENE);
    MAYBE(limn_get_scene_stats(ctx, scene).cpu_bytes ? 1 : 60,
          keep(SCENE, limn_create_scene(ctx, OR_NULL(&(limn_scene_desc){odd() ? 3 : 0})).id));
    MAYBE(1, limn_destroy_scene(ctx, scene));
    call_models(ctx);
    call_nodes(ctx, scene);
    MAYBE(10, limn_advance_scene(ctx, scene, real(1)));
    MAYBE(30, draw_scene(ctx, scene));
}
