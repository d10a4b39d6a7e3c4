// Loading and unloading, budgets, mistakes and failed allocations.
#include "stage.h"

static void save_everything(void) {
    model_file file = begin_quad_file();
    add_texture(&file, (const limn_color[]){GREEN}, 1, LIMN_GLTF_REPEAT);
    model_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}," UNLIT "}");
    const int joints = model_add_accessor(&file, (uint16_t[4]){0}, 0, 4, 4, LIMN_GLTF_U16);
    model_add(&file, "meshes",
              "{'primitives':[{" QUAD ",'JOINTS_0':%d,'WEIGHTS_0':%d},'targets':[{'POSITION':0}],'material':0}]}",
              joints, model_add_accessor(&file, (float[4]){1}, 0, 4, 4, LIMN_GLTF_F32));
    model_add(&file, "nodes", "{'mesh':0,'skin':0}");
    model_add(&file, "skins", "{'joints':[1]}");
    model_add(&file, "cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    model_add(&file, "nodes", "{'children':[0],'camera':0}");
    const int times = FLOATS(&file, 1, 0, 1);
    model_add(&file, "animations",
              "{'samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}",
              times, times);
    assert_ok(model_save(&file, "everything.glb"));
}

static int prepare(void *prepared) {
    *(limn_prepared_model **)prepared = limn_prepare_model(&(limn_model_desc){.path = "everything.glb"});
    return 0;
}

static bool stop_while_decoding(void *user, float fraction) {
    assert_true(fraction >= *(float *)user);
    *(float *)user = fraction;
    return fraction < 0.9F;
}

static void models_load_every_way_and_unload(void **state) {
    stage *s = *state;
    save_everything();
    const limn_stats before = limn_get_stats(s->ctx);
    limn_prepared_model *prepared = NULL;
    SDL_WaitThread(SDL_CreateThread(prepare, "prepare", (void *)&prepared), NULL);
    size_t size;
    void *bytes = SDL_LoadFile("everything.glb", &size);
    const limn_model models[] = {
        limn_upload_model(s->ctx, prepared),
        limn_load_model(s->ctx, &(limn_model_desc){.bytes = bytes, .size = size}),
        limn_load_model(s->ctx, &(limn_model_desc){.gltf = limn_load_gltf("everything.glb", NULL)}),
    };
    SDL_free(bytes);
    for (int i = 0; i < 3; i++) {
        assert_ok(
            limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = models[i], .transform.position.x = i - 1})
                .id);
    }
    const limn_node single =
        limn_add_node(s->ctx, s->scene, &(limn_node_desc){.model = models[0], .transform.position.y = 1});
    shoot(s);
    assert_true(color_at(s, -1, 0) == GREEN && color_at(s, 0, 0) == GREEN && color_at(s, 1, 0) == GREEN &&
                color_at(s, 0, 1) == GREEN);
    assert_true(limn_pick(s->ctx, s->scene, (limn_ray){{0, 0, 1}, {0, 0, -1}}, NULL));
    for (int i = 0; i < 3; i++) {
        limn_destroy_model(s->ctx, models[i]);
    }
    assert_int_equal(limn_get_scene_stats(s->ctx, s->scene).nodes, 1);
    assert_int_equal(limn_describe_node(s->ctx, single).model.id, 0);
    shoot(s);
    assert_at(s, 0, 1, 0, 0);
    assert_int_equal(limn_get_stats(s->ctx).texture_bytes, before.texture_bytes);

    float fraction = 0;
    assert_null(limn_prepare_model(
        &(limn_model_desc){.path = "everything.glb", .options = {.progress = stop_while_decoding, .user = &fraction}}));
    assert_error("everything.glb: cancelled");
}

static void budgets_refuse_what_is_too_large(void **state) {
    stage *s = *state;
    save_everything();
    assert_false(limn_load_model(s->ctx, &(limn_model_desc){.path = "everything.glb", .max_gpu_bytes = 100}).id);
    assert_error("bytes of GPU memory, and the budget is 100");
    assert_null(limn_prepare_model(&(limn_model_desc){.path = "everything.glb", .max_triangles = 1}));
    assert_error("everything.glb: it draws 2 triangles, and the budget is 1");

    model_file file = begin_quad_file(); // a few hundred bytes that would draw ten thousand million triangles
    const int many =
        model_add(&file, "accessors", "{'componentType':5126,'count':30000,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}");
    model_add(&file, "meshes", "{'primitives':[{'attributes':{'POSITION':%d}}]}", many);
    model_add(&file, "nodes", "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':%d}}}}",
              model_add(&file, "accessors", "{'componentType':5126,'count':1000000,'type':'VEC3'}"));
    assert_ok(model_save(&file, "bomb.glb"));
    assert_false(limn_load_model(s->ctx, &(limn_model_desc){.path = "bomb.glb"}).id);
    assert_error("it draws 10000000000 triangles");

    const limn_scene small = limn_create_scene(s->ctx, &(limn_scene_desc){.max_triangles = 3});
    assert_ok(limn_place_model(s->ctx, small, &(limn_node_desc){.model = s->quad}).id);
    assert_false(limn_place_model(s->ctx, small, &(limn_node_desc){.model = s->quad}).id);
    assert_error("budget of 3 triangles");
    assert_int_equal(limn_get_scene_stats(s->ctx, small).nodes, 2);
    limn_destroy_scene(s->ctx, small);
}

static void repeated_data_cannot_cost_much(void **state) {
    (void)state;
    model_file file = begin_quad_file(); // each mesh asks for a box for each of 65,536 joints
    const int joints = model_add_accessor(&file, (uint16_t[4]){UINT16_MAX}, 0, 4, 4, LIMN_GLTF_U16);
    const int weights = model_add_accessor(&file, (float[4]){1}, 0, 4, 4, LIMN_GLTF_F32);
    for (int i = 0; i < 200; i++) {
        model_add(&file, "meshes", "{'primitives':[{" QUAD ",'JOINTS_0':%d,'WEIGHTS_0':%d}}]}", joints, weights);
    }
    model_add(&file, "nodes", "{'mesh':0}");
    assert_ok(model_save(&file, "joints.glb"));
    assert_null(limn_prepare_model(&(limn_model_desc){.path = "joints.glb"}));
    assert_error("joints.glb: its joints repeat so much");
}

// Two primitives each draw one triangle of the same vertices, and a target moves it up.
static void primitives_share_their_vertices_and_targets(void **state) {
    stage *s = *state;
    uint64_t gpu_bytes[2];
    for (int shared = 0; shared < 2; shared++) {
        model_file file = begin_quad_file();
        const int positions = FLOATS(&file, 3, -2, 0, 0, -1, 0, 0, -2, 1, 0, 1, -1, 0, 2, -1, 0, 2, 0, 0, 9, 9, 9);
        const int up = model_add_accessor(&file, (float[3]){0, 1, 0}, 0, 7, 3, LIMN_GLTF_F32);
        const int twice = model_add_accessor(&file, (float[3]){0, 2, 0}, 0, 7, 3, LIMN_GLTF_F32);
        const int left = model_add_accessor(&file, (uint16_t[]){0, 1, 2}, 2, 3, 1, LIMN_GLTF_U16);
        const int right = model_add_accessor(&file, (uint16_t[]){3, 4, 5}, 2, 3, 1, LIMN_GLTF_U16);
        model_add(
            &file, "meshes",
            "{'weights':[0.5],'primitives':[{'attributes':{'POSITION':%d},'indices':%d,'targets':[{'POSITION':%d}]},"
            "{'attributes':{'POSITION':%d},'indices':%d,'targets':[{'POSITION':%d}]}]}",
            positions, left, up, positions, right, shared ? up : twice);
        model_add(&file, "nodes", "{'mesh':0}");
        const limn_node copy = place_file(s, &file);
        const limn_bounds bounds = limn_node_bounds(s->ctx, copy);
        assert_true(bounds.min.x == -2 && bounds.max.x == 2 && bounds.max.y == 1.5f && bounds.max.z == 0);
        assert_near(bounds.min.y, shared ? -0.5 : 0);
        shoot(s);
        assert_int_equal(color_at(s, 1.8f, -0.3f) != 0, shared);
        const limn_model model = limn_describe_node(s->ctx, limn_copy_node(s->ctx, copy, 0)).model;
        gpu_bytes[shared] = limn_describe_model(s->ctx, model).gpu_bytes;
        limn_destroy_model(s->ctx, model);
    }
    assert_true(gpu_bytes[1] < gpu_bytes[0]);
}

static void mistakes_are_named(void **state) {
    stage *s = *state;
    assert_false(limn_draw_scene(s->ctx, s->scene, NULL));
    assert_mistake("pass");
    limn_begin_pass(s->ctx, NULL);
    assert_false(limn_draw_scene(s->ctx, (limn_scene){0}, NULL));
    assert_mistake("the scene's handle is zero");
    assert_false(limn_draw_scene(s->ctx, s->scene, &(limn_view_desc){.camera.fov = 60}));
    assert_mistake("must be in radians");
    assert_false(limn_draw_scene(s->ctx, s->scene, &(limn_view_desc){.camera = {.znear = 2, .zfar = 1}}));
    assert_mistake("znear of 2");
    limn_end_pass(s->ctx);
    assert_false(limn_create_mesh(s->ctx, &(limn_mesh_desc){.positions = &(limn_vec3){0},
                                                            .vertex_count = 1,
                                                            .indices = &(uint32_t){1},
                                                            .index_count = 1})
                     .id);
    assert_mistake("indices[0] is 1, but there are 1 vertices");
    assert_false(limn_add_node(s->ctx, s->scene, &(limn_node_desc){.model = s->quad, .mesh = 1}).id);
    assert_mistake("the model has 1 meshes");
    assert_false(limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = s->quad, .scene = &(uint32_t){1}}).id);
    assert_mistake("scene 1 was asked for");
    assert_false(limn_set_pose(s->ctx, limn_add_node(s->ctx, s->scene, NULL), NULL));
    assert_mistake("not one that limn_place_model returned");
    assert_false(limn_load_environment(s->ctx, &(limn_environment_desc){.path = "missing.hdr"}).id);
    assert_error("missing.hdr");
}

// Up to the GPU's door: SDL's own back end does not survive failed allocations.
static void failed_allocations_leave_nothing_behind(void **state) {
    stage *s = *state;
    save_everything();
    const limn_model model = limn_load_model(s->ctx, &(limn_model_desc){.path = "everything.glb"});
    const int32_t live = test_live_allocations();
    for (int32_t number = 1, failed = true; failed; number++) {
        test_fail_allocation(number);
        limn_prepared_model *prepared = limn_prepare_model(&(limn_model_desc){.path = "everything.glb"});
        const limn_scene scene = prepared ? limn_create_scene(s->ctx, NULL) : (limn_scene){0};
        const limn_node_desc desc = {.model = model, .name = "copy", .light.type = LIMN_POINT_LIGHT};
        const limn_node copy = scene.id ? limn_place_model(s->ctx, scene, &desc) : (limn_node){0};
        const bool done = copy.id && limn_play_animation(s->ctx, copy, NULL) &&
                          limn_pick(s->ctx, scene, (limn_ray){{0, 0, 1}, {0, 0, -1}}, NULL);
        failed = test_fail_allocation(0);
        assert_true(done || failed);
        limn_destroy_scene(s->ctx, scene);
        limn_free_prepared_model(prepared);
        assert_int_equal(test_live_allocations(), live);
    }
}

const struct CMUnitTest limit_tests[] = {
    stage_test(models_load_every_way_and_unload),
    stage_test(budgets_refuse_what_is_too_large),
    stage_test(repeated_data_cannot_cost_much),
    stage_test(primitives_share_their_vertices_and_targets),
    stage_test(mistakes_are_named),
    stage_test(failed_allocations_leave_nothing_behind),
};
const size_t limit_test_count = SDL_arraysize(limit_tests);
