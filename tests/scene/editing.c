// Changing trees, picking, and cameras.
#include "stage.h"

static void nodes_are_added_reparented_and_removed(void **state) {
    stage *s = *state;
    limn_context *ctx = s->ctx;
    const limn_node parent = limn_add_node(
        ctx, s->scene,
        &(limn_node_desc){.name = "parent",
                          .transform = {{1, 0, 0}, limn_axis_rotation((limn_vec3){0, 0, 1}, SDL_PI_F / 2), {2, 1, 1}}});
    const limn_node child = add_quad(s, (limn_material){0}, (limn_transform){.position = {0.5F, 0, 0}});
    assert_ok(limn_set_parent(ctx, child, parent, true));
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){32, 24, 16, 16}), LIMN_WHITE, 0);
    limn_set_node_transform(ctx, child, &(limn_transform){.position = {0.5F, 0, 0}});
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){40, 0, 16, 32}), LIMN_WHITE, 0);
    assert_true(limn_first_node(ctx, s->scene).id == parent.id &&
                limn_find_node(ctx, parent, "parent").id == parent.id);
    assert_true(limn_describe_node(ctx, parent).first_child.id == child.id);
    assert_false(limn_set_parent(ctx, parent, child, false));
    assert_mistake("one of its descendants");

    limn_remove_node(ctx, parent);
    assert_int_equal(limn_get_scene_stats(ctx, s->scene).nodes, 0);
    add_quad(s, (limn_material){0}, (limn_transform){0});
    assert_null(limn_describe_node(ctx, child).name);
    assert_false(limn_set_node_position(ctx, parent, (limn_vec3){0}));
    assert_mistake("the node's handle is stale");
}

static void a_copy_takes_its_scattered_nodes_with_it(void **state) {
    stage *s = *state;
    const limn_node copy = limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = s->quad});
    const limn_node inner = limn_copy_node(s->ctx, copy, 0);
    assert_ok(limn_set_parent(s->ctx, inner, (limn_node){0}, false) && limn_set_parent(s->ctx, copy, inner, false));
    assert_ok(limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = s->quad, .parent = inner}).id);
    limn_remove_node(s->ctx, copy);
    const limn_scene_stats stats = limn_get_scene_stats(s->ctx, s->scene);
    assert_true(stats.nodes == 0 && stats.objects == 0 && stats.batches == 0 && stats.triangles == 0);
}

static void rays_pick_the_nearest_visible_front(void **state) {
    stage *s = *state;
    const limn_node back = add_quad(s, (limn_material){0}, (limn_transform){.scale = {-4, 4, 1}});
    const limn_node front = add_quad(s, (limn_material){0}, (limn_transform){.position = {1, 0, 2}});
    add_quad(s, (limn_material){0}, (limn_transform){{1, 0, 3}, {0, 1, 0, 0}});
    const limn_ray ray = limn_camera_ray(&s->view.camera, (limn_rect){0, 0, 64, 64}, 52, 34);
    limn_hit hit;
    assert_true(limn_pick(s->ctx, s->scene, ray, &hit) && hit.node.id == front.id && hit.triangle == 1);
    assert_near(hit.distance, 8);
    assert_near(hit.position.x, 1.25);
    assert_near(hit.normal.z, 1);
    limn_set_node_visible(s->ctx, front, false);
    assert_true(limn_pick(s->ctx, s->scene, ray, &hit) && hit.node.id == back.id);
    assert_false(limn_pick(s->ctx, s->scene, (limn_ray){{3, 0, 5}, {0, 0, -1}}, &hit));
}

static void instances_are_drawn_and_picked(void **state) {
    stage *s = *state;
    model_file file = begin_quad_file();
    model_add(&file, "materials", "{" UNLIT "}");
    model_add(&file, "meshes", "{'primitives':[{" QUAD "},'material':0}]}");
    const int places = FLOATS(&file, 3, -1, 0, 0, 1, 0, 0);
    model_add(&file, "nodes",
              "{'mesh':0,'translation':[0,1,0],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':%d,"
              "'SCALE':%d}}}}",
              places, FLOATS(&file, 3, 1, 1, 1, -1, 1, 1));
    place_file(s, &file);
    shoot(s);
    assert_true(color_at(s, -1, 1) == LIMN_WHITE && color_at(s, 1, 1) == LIMN_WHITE && color_at(s, 0, 1) == 0);
    limn_hit hit;
    assert_true(limn_pick(s->ctx, s->scene, (limn_ray){{1, 1, 1}, {0, 0, -1}}, &hit) && hit.instance == 1);
}

static float between(Uint64 *random, float low, float high) {
    return low + (high - low) * SDL_randf_r(random);
}

static limn_vec3 somewhere(Uint64 *random, float reach) {
    const float x = between(random, -reach, reach);
    const float y = between(random, -reach, reach);
    return (limn_vec3){x, y, between(random, -reach, reach)};
}

static void cameras_project_unproject_and_frame(void **state) {
    (void)state;
    Uint64 random = 1;
    const limn_rect viewport = {10, 20, 300, 100};
    for (int i = 0; i < 200; i++) {
        limn_camera camera = {.eye = i < 2 ? (limn_vec3){0, 1, 0} : somewhere(&random, 5), .height = i % 2};
        const limn_vec3 low = somewhere(&random, 5);
        const limn_bounds bounds = {low, {low.x + between(&random, 0, 9), low.y + 1, low.z + (i % 3 ? 2 : 0)}};
        limn_frame_bounds(&camera, bounds, 3);
        const limn_mat4 m = limn_view_projection_matrix(&camera, 3);
        for (int k = 0; k < 8; k++) {
            const limn_vec3 p = {k & 1 ? low.x : bounds.max.x, k & 2 ? low.y : bounds.max.y,
                                 k & 4 ? low.z : bounds.max.z};
            limn_vec3 at;
            assert_true(limn_project(&camera, viewport, p, &at));
            assert_true(at.x > 20 && at.x < 300 && at.y > 23 && at.y < 117 && at.z > 0 && at.z < 1);
            const float w = m.m[3] * p.x + m.m[7] * p.y + m.m[11] * p.z + m.m[15];
            assert_float_equal(160 + 150 * (m.m[0] * p.x + m.m[4] * p.y + m.m[8] * p.z + m.m[12]) / w, at.x, 0.01);
            const limn_vec3 again = limn_unproject(&camera, viewport, at);
            assert_true(fabsf(again.x - p.x) + fabsf(again.y - p.y) + fabsf(again.z - p.z) < 0.01F);
        }
    }
}

enum { CELLS = 64 * 64, NODES = 3000, GROUPS = 4 };

typedef struct shadow_node {
    limn_node node;
    int cell, color, group;
    bool hidden;
} shadow_node;

typedef struct board {
    shadow_node nodes[NODES];
    limn_node groups[GROUPS];
    bool group_is_away[GROUPS];
    bool taken[CELLS];
    limn_material colors[3];
    Uint64 random;
} board;

static limn_vec3 move_to_free_cell(board *b, shadow_node *n) {
    b->taken[n->cell] = !n->node.id && b->taken[n->cell];
    do {
        n->cell = SDL_rand_r(&b->random, CELLS);
    } while (b->taken[n->cell]);
    b->taken[n->cell] = true;
    const int row = n->cell / 64;
    return (limn_vec3){(n->cell % 64 - 31.5F) / 16, (31.5F - row) / 16, 0};
}

static void edit_at_random(stage *s, board *b, shadow_node *n) {
    const int choice = SDL_rand_r(&b->random, 6);
    const limn_vec3 scale = {SDL_rand_r(&b->random, 4) ? 0.0625F : -0.0625F, 0.0625F, 1};
    if (!n->node.id) {
        *n = (shadow_node){0};
        n->node = limn_add_node(s->ctx, s->scene,
                                &(limn_node_desc){.parent = b->groups[0],
                                                  .model = s->quad,
                                                  .material = b->colors[0],
                                                  .transform = {.position = move_to_free_cell(b, n), .scale = scale}});
    } else if (choice == 0) {
        limn_remove_node(s->ctx, n->node);
        b->taken[n->cell] = false;
        n->node.id = 0;
    } else if (choice == 1) {
        limn_set_node_position(s->ctx, n->node, move_to_free_cell(b, n));
    } else if (choice == 2) {
        limn_set_node_transform(s->ctx, n->node,
                                &(limn_transform){.position = move_to_free_cell(b, n), .scale = scale});
    } else if (choice == 3) {
        limn_set_node_material(s->ctx, n->node, b->colors[n->color = SDL_rand_r(&b->random, 3)]);
    } else if (choice == 4) {
        limn_set_node_visible(s->ctx, n->node, !(n->hidden = !n->hidden));
    } else {
        limn_set_parent(s->ctx, n->node, b->groups[n->group = SDL_rand_r(&b->random, GROUPS)], false);
    }
}

// Each node covers one pixel. The scene grows past the size at which the GPU takes over, and shrinks back.
static void random_edits_show_as_they_were_made(void **state) {
    static const limn_color colors[] = {RED, GREEN, BLUE};
    static board b = {.random = 1};
    stage *s = *state;
    for (int i = 0; i < GROUPS; i++) {
        b.groups[i] = limn_add_node(s->ctx, s->scene, NULL);
        b.colors[i % 3] = unlit(s, colors[i % 3]);
    }
    for (int frame = 0; frame < 40; frame++) {
        for (int edit = 0; edit < (frame % 3 ? 200 : 900); edit++) {
            edit_at_random(s, &b, &b.nodes[SDL_rand_r(&b.random, NODES / (1 + edit % 2 * 20))]);
            if (SDL_rand_r(&b.random, 400) == 0) {
                const int group = SDL_rand_r(&b.random, GROUPS);
                limn_set_node_position(s->ctx, b.groups[group], (limn_vec3){(b.group_is_away[group] ^= true) ? 9 : 0});
            }
        }
        for (int i = 500; frame == 25 && i < NODES; i++) {
            limn_remove_node(s->ctx, b.nodes[i].node);
            b.taken[b.nodes[i].cell] &= !b.nodes[i].node.id;
            b.nodes[i].node.id = 0;
        }
        limn_color expected[CELLS] = {0};
        for (const shadow_node *n = b.nodes; n < b.nodes + NODES; n++) {
            expected[n->cell] |= n->node.id && !n->hidden && !b.group_is_away[n->group] ? colors[n->color] : 0;
        }
        shoot(s);
        assert_memory_equal(s->picture.pixels, expected, sizeof expected);
    }
    assert_true(limn_get_scene_stats(s->ctx, s->scene).gpu_bytes > 0);
}

static void a_large_scene_uploads_only_what_moved(void **state) {
    stage *s = *state;
    limn_node last = {0};
    for (int i = 0; i < 20000; i++) {
        last = add_quad(s, (limn_material){0}, (limn_transform){.position.x = 10 + i});
    }
    for (int frame = 0; frame < 2; frame++) {
        limn_set_node_position(s->ctx, last, (limn_vec3){frame, 0, 0});
        shoot(s);
        assert_ok(limn_end_frame(s->ctx));
    }
    assert_only_rect(&s->picture, ((limn_irect){40, 24, 16, 16}), LIMN_WHITE, 0);
    assert_int_equal(limn_get_stats(s->ctx).draws, 1);
    assert_in_range(limn_get_stats(s->ctx).bytes_uploaded, 1, 256);
}

// A model that covers one pixel.
static limn_model place_dot(stage *s, uint32_t x, uint32_t y) {
    const float left = ((float)x - 32) / 16, top = (32 - (float)y) / 16;
    const limn_vec3 corners[] = {{left, top, 0}, {left, top - 0.08F, 0}, {left + 0.08F, top, 0}};
    const limn_model dot = limn_create_mesh(s->ctx, &(limn_mesh_desc){.positions = corners, .vertex_count = 3});
    limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = dot});
    return dot;
}

static void small_models_share_buffers_and_keep_their_own_vertices(void **state) {
    stage *s = *state;
    limn_model dots[3 * 64];
    for (uint32_t i = 0; i < SDL_arraysize(dots); i++) {
        dots[i] = place_dot(s, i % 64, i / 64);
    }
    // What has been drawn stays, though its models make way for others within the frame.
    limn_begin_pass(s->ctx, NULL);
    limn_draw_scene(s->ctx, s->scene, &s->view);
    for (uint32_t i = 0; i < SDL_arraysize(dots); i += 2) {
        limn_destroy_model(s->ctx, dots[i]);
        dots[i] = place_dot(s, i % 64, 3 + i / 64);
    }
    limn_end_pass(s->ctx);
    s->picture = test_read_screen(s->ctx);
    for (uint32_t i = 0; i < 6 * 64; i++) {
        assert_int_equal(s->picture.pixels[i] >> 24, i < 3 * 64 ? 255 : 0);
    }
    shoot(s);
    for (uint32_t i = 0; i < 6 * 64; i++) {
        assert_int_equal(s->picture.pixels[i] >> 24, (i < 3 * 64) == (i % 2 == 1) ? 255 : 0);
    }
    for (uint32_t i = 0; i < SDL_arraysize(dots); i++) {
        limn_destroy_model(s->ctx, dots[i]);
    }
}

static void a_deep_tree_needs_no_deep_stack(void **state) {
    stage *s = *state;
    limn_node node = {0};
    for (int i = 0; i < 1 << 17; i++) {
        node = limn_add_node(s->ctx, s->scene, &(limn_node_desc){.parent = node, .transform.position.x = 1});
    }
    assert_near(limn_describe_node(s->ctx, node).world.m[12], 1 << 17);
}

const struct CMUnitTest editing_tests[] = {
    stage_test(nodes_are_added_reparented_and_removed),
    stage_test(a_copy_takes_its_scattered_nodes_with_it),
    stage_test(rays_pick_the_nearest_visible_front),
    stage_test(instances_are_drawn_and_picked),
    stage_test(cameras_project_unproject_and_frame),
    stage_test(random_edits_show_as_they_were_made),
    stage_test(small_models_share_buffers_and_keep_their_own_vertices),
    stage_test(a_large_scene_uploads_only_what_moved),
    stage_test(a_deep_tree_needs_no_deep_stack),
};
const size_t editing_test_count = SDL_arraysize(editing_tests);
