// Sampling, cross-fades, pointers, skins and morph targets.
#include "stage.h"

#define NODE_CHANNEL(node, path) "'channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]"
#define POINTER_CHANNEL(pointer)                                                                                       \
    "'channels':[{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer   \
    "'}}}}]"

static void add_animation(model_file *file, const char *channels, const char *interpolation, int output) {
    model_add(file, "animations", "{'name':'%s',%s,'samplers':[{'input':%d,'output':%d,'interpolation':'%s'}]}",
              interpolation, channels, FLOATS(file, 1, 0, 2), output, interpolation);
}

static limn_transform posed(stage *s, limn_node copy, limn_pose_desc pose) {
    assert_ok(limn_set_pose(s->ctx, copy, &pose));
    return limn_describe_node(s->ctx, limn_copy_node(s->ctx, copy, 0)).transform;
}

static limn_node place_mover(stage *s) {
    model_file file = begin_quad_file();
    model_add(&file, "nodes", "{'translation':[10,0,0]}");
    add_animation(&file, NODE_CHANNEL(0, "translation"), "LINEAR", FLOATS(&file, 3, 0, 0, 0, 4, 0, 0));
    add_animation(&file, NODE_CHANNEL(0, "translation"), "STEP", FLOATS(&file, 3, 1, 0, 0, 5, 0, 0));
    add_animation(&file, NODE_CHANNEL(0, "translation"), "CUBICSPLINE",
                  FLOATS(&file, 3, 9, 9, 9, 0, 0, 0, 1, 0, 0, 3, 0, 0, 4, 0, 0, 9, 9, 9));
    add_animation(&file, NODE_CHANNEL(0, "rotation"), "LINEAR", FLOATS(&file, 4, 0, 0, 0, 1, 0, 0, -sinf(1), -cosf(1)));
    add_animation(&file, NODE_CHANNEL(0, "rotation"), "LINEAR",
                  FLOATS(&file, 4, 0, 0, 0, 1, 0, 0, sinf(0.5F), cosf(0.5F)));
    return place_file(s, &file);
}

static void curves_interpolate_as_specified(void **state) {
    stage *s = *state;
    const limn_node copy = place_mover(s);
    assert_near(posed(s, copy, (limn_pose_desc){0, 0.5F}).position.x, 1);
    assert_near(posed(s, copy, (limn_pose_desc){0, -1}).position.x, 0);
    assert_near(posed(s, copy, (limn_pose_desc){0, 7}).position.x, 4);
    assert_near(posed(s, copy, (limn_pose_desc){0, 7, .loop = true}).position.x, 2);
    assert_near(posed(s, copy, (limn_pose_desc){1, 1.9F}).position.x, 1);
    assert_near(posed(s, copy, (limn_pose_desc){1, 2}).position.x, 5);
    assert_near(posed(s, copy, (limn_pose_desc){2, 1}).position.x, 2 + 2 * 0.125 * 1 - 2 * 0.125 * 3);
    const limn_transform turned = posed(s, copy, (limn_pose_desc){3, 0.5F});
    assert_near(turned.rotation.z, sinf(0.25F)); // the short way round
    assert_near(turned.position.x, 10);          // what it does not drive is at rest
    assert_float_equal(posed(s, copy, (limn_pose_desc){4, 0.5F}).rotation.z, sinf(0.125F), 1e-6);
    assert_int_equal(limn_find_animation(s->ctx, limn_describe_node(s->ctx, copy).model, "STEP"), 1);
    assert_false(limn_set_pose(s->ctx, copy, &(limn_pose_desc){.animation = 5}));
    assert_mistake("animation 5 was asked for, but the model has 5");
}

static void animations_cross_fade_and_finish(void **state) {
    stage *s = *state;
    const limn_node copy = place_mover(s);
    const limn_node node = limn_copy_node(s->ctx, copy, 0);
    assert_near(posed(s, copy, (limn_pose_desc){0, 2, .blend = 0.25F, .blend_animation = 1}).position.x, 3.25);
    const limn_transform mixed =
        posed(s, copy, (limn_pose_desc){0, 2, .blend = 0.25F, .blend_animation = 3, .blend_time = 2});
    assert_near(mixed.position.x, 5.5);
    assert_near(fabsf(mixed.rotation.z), sinf(0.25F));

    assert_ok(limn_play_animation(s->ctx, copy, NULL));
    assert_int_equal(limn_advance_scene(s->ctx, s->scene, 2.5F), 1);
    assert_near(limn_describe_node(s->ctx, node).world.m[12], 1);
    assert_false(limn_play_animation(s->ctx, copy, &(limn_play_desc){.name = "step"}));
    assert_mistake("no animation named 'step'");
    assert_ok(limn_play_animation(s->ctx, copy, &(limn_play_desc){.name = "STEP", .fade = 1, .once = true}));
    assert_int_equal(limn_advance_scene(s->ctx, s->scene, 0.5F), 1);
    assert_near(limn_describe_node(s->ctx, node).world.m[12], 1.5);
    assert_int_equal(limn_advance_scene(s->ctx, s->scene, 5), 0);
    limn_set_node_position(s->ctx, node, (limn_vec3){7, 0, 0}); // after the pose, so it wins
    assert_near(limn_describe_node(s->ctx, node).world.m[12], 7);
}

static void pointers_drive_each_copy_apart(void **state) {
    stage *s = *state;
    model_file file = begin_quad_file();
    model_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1]}," UNLIT "}");
    model_add(&file, "meshes", "{'primitives':[{" QUAD "},'material':0}]}");
    model_add(&file, "cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    model_add(&file, "nodes", "{'mesh':0,'camera':0,'extensions':{'KHR_node_visibility':{'visible':true}}}");
    add_animation(&file, POINTER_CHANNEL("/materials/0/pbrMetallicRoughness/baseColorFactor"), "LINEAR",
                  FLOATS(&file, 4, 1, 0, 0, 1, 0, 1, 0, 1));
    add_animation(&file, POINTER_CHANNEL("/cameras/0/perspective/yfov"), "LINEAR", FLOATS(&file, 1, 1, 2));
    const int flags = model_add(&file, "accessors", "{'bufferView':%d,'componentType':5121,'count':2,'type':'SCALAR'}",
                                model_add_view(&file, "\1\0", 2));
    add_animation(&file, POINTER_CHANNEL("/nodes/0/extensions/KHR_node_visibility/visible"), "STEP", flags);
    const limn_node first = place_file(s, &file);
    limn_place_model(s->ctx, s->scene,
                     &(limn_node_desc){.model = limn_describe_node(s->ctx, first).model, .transform.position.x = 1});
    posed(s, first, (limn_pose_desc){0, 1});
    shoot(s);
    assert_at(s, 0, 0, encoded(0.5F, 0.5F, 0), 1);
    assert_at(s, 1, 0, BLUE, 0);
    posed(s, first, (limn_pose_desc){2, 2});
    shoot(s);
    assert_at(s, 0, 0, 0, 0);
    posed(s, first, (limn_pose_desc){1, 1});
    shoot(s);
    assert_at(s, 0, 0, BLUE, 0);
    limn_camera camera;
    assert_ok(limn_copy_camera(s->ctx, first, 0, &camera));
    assert_near(camera.fov, 1.5);
    assert_false(limn_copy_camera(s->ctx, first, 0, NULL));
    assert_mistake("the camera is NULL");
}

// The quad starts far out of view, and half its weight is on the last of 300 joints, in its second set.
static void skins_take_eight_weights_and_many_joints(void **state) {
    enum { JOINTS = 300, COPIES = 1200 };
    stage *s = *state;
    model_file file = begin_quad_file();
    const uint16_t joints[2][4] = {{0, 1, 2, 3}, {4, 5, 6, JOINTS - 1}};
    const float weights[2][4] = {{0.2F, 0.05F, 0.05F, 0.05F}, {0.05F, 0.05F, 0.05F, 0.5F}};
    int sets[4];
    for (int i = 0; i < 2; i++) {
        sets[i] = model_add_accessor(&file, joints[i], 0, 4, 4, LIMN_GLTF_U16);
        sets[2 + i] = model_add_accessor(&file, weights[i], 0, 4, 4, LIMN_GLTF_F32);
    }
    model_add(&file, "materials", "{" UNLIT "}");
    model_add(&file, "meshes",
              "{'primitives':[{" QUAD ",'JOINTS_0':%d,'JOINTS_1':%d,'WEIGHTS_0':%d,'WEIGHTS_1':%d},'material':0}]}",
              sets[0], sets[1], sets[2], sets[3]);
    char list[4 * JOINTS] = "";
    for (int i = 0; i < JOINTS; i++) {
        model_add(&file, "nodes", "{'translation':[100,0,0]}");
        SDL_snprintf(list + SDL_strlen(list), 5, "%s%d", i ? "," : "", i);
    }
    model_add(&file, "skins", "{'joints':[%s]}", list);
    model_add(&file, "nodes", "{'mesh':0,'skin':0,'translation':[0,50,0]}"); // which a skin ignores
    model_add(&file, "nodes", "{'children':[%s,%d]}", list, JOINTS);
    add_animation(&file, NODE_CHANNEL(299, "translation"), "LINEAR", FLOATS(&file, 3, 100, 0, 0, -98, 0, 0));
    const limn_node copy = place_file(s, &file);
    limn_set_pose(s->ctx, copy, &(limn_pose_desc){.time = 2});
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){40, 24, 16, 16}), LIMN_WHITE, 0);
    assert_float_equal(limn_node_bounds(s->ctx, copy).min.x, 0.5, 0.01);
    assert_true(limn_pick(s->ctx, s->scene, (limn_ray){{1, 0, 5}, {0, 0, -1}}, NULL));

    for (int i = 0; i < COPIES; i++) { // enough that the GPU culls
        add_quad(s, (limn_material){0}, (limn_transform){.position.y = 100});
    }
    shoot(s);
    limn_set_node_transform(s->ctx, copy, &(limn_transform){.scale = {-1, 1, 1}});
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){8, 24, 16, 16}), LIMN_WHITE, 0);
}

static void a_crowd_keeps_a_time_for_each_copy(void **state) {
    enum { COPIES = 4096 };
    stage *s = *state;
    model_file file = begin_quad_file();
    model_add(&file, "materials", "{" UNLIT "}");
    model_add(&file, "meshes", "{'primitives':[{" QUAD ",'JOINTS_0':%d,'WEIGHTS_0':%d},'material':0}]}",
              model_add_accessor(&file, (uint16_t[4]){0, 999}, 0, 4, 4, LIMN_GLTF_U16),
              model_add_accessor(&file, (float[4]){1}, 0, 4, 4, LIMN_GLTF_F32));
    model_add(&file, "nodes", "{}"); // a skeleton that is left out of the scene
    model_add(&file, "skins", "{'joints':[0]}");
    model_add(&file, "nodes", "{'mesh':0,'skin':0}");
    model_add(&file, "animations",
              "{'samplers':[{'input':6,'output':7},{'input':6,'output':8}],'channels':[{'sampler':0,'target':{'node':0,"
              "'path':'translation'}},"
              "{'sampler':1,'target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':1,'path':'scale'}}]}");
    FLOATS(&file, 1, 0, 1);
    FLOATS(&file, 3, 0, 0, 0, 0, 0, 400);
    FLOATS(&file, 3, 1, 1, 1, 1, 1, 1);
    const limn_node first = place_file(s, &file);
    const limn_model model = limn_describe_node(s->ctx, first).model;
    limn_remove_node(s->ctx, first);
    static limn_node copies[COPIES];
    for (int round = 0; round < 2; round++) { // the second reuses the first's room for joints
        for (int i = 0; i < COPIES; i++) {
            const int row = i / 64;
            limn_remove_node(s->ctx, round ? copies[i] : (limn_node){0});
            copies[i] = limn_place_model(
                s->ctx, s->scene,
                &(limn_node_desc){.model = model,
                                  .transform = {.position = {(i % 64 - 31.5F) / 16, (31.5F - row) / 16, 0},
                                                .scale = {0.0625F, 0.0625F, 0.0625F}}});
        }
        for (int i = 0; i < COPIES; i++) { // at time 1 it is behind the camera
            limn_set_pose(s->ctx, copies[i], &(limn_pose_desc){.time = (i + round) % 3 == 0});
        }
        shoot(s);
        for (uint32_t i = 0; i < COPIES; i++) {
            assert_pixel(&s->picture, i % 64, i / 64, (i + round) % 3 == 0 ? 0 : LIMN_WHITE, 0);
        }
    }
}

static void many_sparse_targets_move_a_mesh_into_view(void **state) {
    enum { TARGETS = 70 };
    stage *s = *state;
    model_file file = begin_quad_file();
    const int right = model_add_view(&file, (const uint8_t[]){2, 3}, 2);
    const int deltas = model_add_view(&file, (const float[]){1, 0, 0, 1, 0, 0}, 6 * sizeof(float));
    const int sparse =
        model_add(&file, "accessors",
                  "{'componentType':5126,'count':4,'type':'VEC3','min':[0,0,0],'max':[1,0,0],'sparse':{'count':2,"
                  "'indices':{'bufferView':%d,'componentType':5121},'values':{'bufferView':%d}}}",
                  right, deltas);
    const int down =
        model_add_accessor(&file, (const float[]){0, -10, 0, 0, -10, 0, 0, -10, 0, 0, -10, 0}, 12, 4, 3, LIMN_GLTF_F32);
    char targets[20 * TARGETS] = "";
    for (int i = 0; i < TARGETS; i++) {
        SDL_snprintf(targets + SDL_strlen(targets), 20, "%s{'POSITION':%d}", i ? "," : "", i == 5 ? down : sparse);
    }
    model_add(&file, "materials", "{" UNLIT "}");
    model_add(&file, "meshes", "{'primitives':[{'indices':3,'attributes':{'POSITION':%d,'NORMAL':1,'TEXCOORD_0':2}}]}",
              down); // so that it is not first
    model_add(&file, "meshes", "{'primitives':[{" QUAD "},'targets':[%s],'material':0}]}", targets);
    model_add(&file, "nodes", "{'mesh':1,'translation':[0,30,0]}");
    const limn_node copy = place_file(s, &file);
    const float weights[TARGETS + 1] = {[5] = 3, [6] = 0.25F, [TARGETS - 1] = 0.75F};
    assert_ok(limn_set_node_weights(s->ctx, limn_copy_node(s->ctx, copy, 0), weights, TARGETS));
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){24, 24, 32, 16}), LIMN_WHITE, 0);
    assert_near(limn_node_bounds(s->ctx, copy).max.x, 1.5);
    assert_false(limn_set_node_weights(s->ctx, limn_copy_node(s->ctx, copy, 0), weights, TARGETS + 1));
    assert_mistake("has 70 morph targets");
}

const struct CMUnitTest animation_tests[] = {
    stage_test(curves_interpolate_as_specified),    stage_test(animations_cross_fade_and_finish),
    stage_test(pointers_drive_each_copy_apart),     stage_test(skins_take_eight_weights_and_many_joints),
    stage_test(a_crowd_keeps_a_time_for_each_copy), stage_test(many_sparse_targets_move_a_mesh_into_view),
};
const size_t animation_test_count = SDL_arraysize(animation_tests);
