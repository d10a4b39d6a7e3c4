// Scenes. An item is one node, or one call where the name is a call's; each frame but those of the queries draws.
#include "calls.h"

#include "scene/model_file.h"

enum { SMALL_SCENE = 1000, MOST_NODES = 200000 };
enum { FLAT, CHAIN, OWN_MODELS, COPIES };

static const limn_view_desc VIEW = {.camera = {.eye = {320, 180, 500}, .target = {320, 180, 0}}};

static limn_model create_box(limn_context *ctx) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    static const limn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                        {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    return limn_create_mesh(ctx, &(limn_mesh_desc){.positions = corners,
                                                   .vertex_count = SDL_arraysize(corners),
                                                   .indices = indices,
                                                   .index_count = SDL_arraysize(indices)});
}

// A triangle on a node that an animation moves.
static limn_model load_bobbing(const call_run *r) {
    static const float times[] = {0, 0.5F, 1};
    static const limn_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const char *path = bench_path(r->b, "bobbing.glb");
    model_file file = model_begin();
    const int keys = model_add_accessor(&file, times, sizeof *times, 3, 1, LIMN_GLTF_F32);
    const int corners = model_add_accessor(&file, points, sizeof *points, 3, 3, LIMN_GLTF_F32);
    model_add(&file, "meshes", "{'primitives':[{'attributes':{'POSITION':%d}}]}", corners);
    model_add(&file, "nodes", "{'mesh':0}");
    model_add(
        &file, "animations",
        "{'samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}",
        keys, corners);
    return model_save(&file, path) ? limn_load_model(r->ctx, &(limn_model_desc){.path = path}) : (limn_model){0};
}

static limn_vec3 place_of(const call_run *r, uint32_t i) {
    const call_item *it = &r->items[i % CALL_ITEMS];
    return (limn_vec3){it->x, it->y, -(float)(i / CALL_ITEMS) - it->size}; // NOLINT(bugprone-integer-division)
}

static void add_nodes(call_run *r, uint32_t count) {
    limn_node *nodes = r->memory;
    for (uint32_t i = 0; i < count; i++) {
        limn_node_desc desc = {.model = r->model, .transform.position = place_of(r, i)};
        if (r->variant == CHAIN && i > 0) {
            desc.parent = nodes[i - 1];
            desc.transform.position = (limn_vec3){0.001F, 0, 0};
        } else if (r->variant == OWN_MODELS) {
            desc.model = create_box(r->ctx);
        }
        nodes[i] = (r->variant == COPIES ? limn_place_model : limn_add_node)(r->ctx, r->scene, &desc);
    }
}

static void build(call_run *r, uint32_t count) {
    r->model = r->variant == COPIES ? load_bobbing(r) : create_box(r->ctx);
    r->scene = limn_create_scene(r->ctx, NULL);
    if (call_allocate(r, count, sizeof(limn_node))) {
        add_nodes(r, count);
    }
}

static void make_scene(call_run *r) {
    build(r, r->count);
}

static void make_small_scene(call_run *r) {
    build(r, SMALL_SCENE);
}

static void draw(call_run *r) {
    limn_draw_scene(r->ctx, r->scene, &VIEW);
}

// The statements see each node as `node`.
#define EACH_NODE(name, ...)                                                                                           \
    static void name(call_run *r) {                                                                                    \
        const limn_node *nodes = r->memory;                                                                            \
        FOR_ITEMS(r, const limn_node node = nodes[i]; __VA_ARGS__)                                                     \
        draw(r);                                                                                                       \
    }

// clang-format off
EACH_NODE(move, limn_set_node_position(r->ctx, node, place_of(r, i + r->frame)))
EACH_NODE(turn,
          const limn_transform transform = {place_of(r, i), {0, it->angle, (float)r->frame, 1}, {1, 2, 1}};
          limn_set_node_transform(r->ctx, node, &transform))
EACH_NODE(blink, limn_set_node_visible(r->ctx, node, (i + r->frame) % 2))
EACH_NODE(reparent, limn_set_parent(r->ctx, node, i > 0 && r->frame % 2 ? nodes[0] : (limn_node){0}, true))
EACH_NODE(move_and_ask,
          limn_set_node_position(r->ctx, node, (limn_vec3){0.001F * it->size, 0, 0});
          call_require(r, limn_describe_node(r->ctx, node).name != NULL))
EACH_NODE(light, limn_set_node_light(r->ctx, node, &(limn_light){LIMN_POINT_LIGHT, .intensity = 9, .range = it->size}))
EACH_NODE(pose, limn_set_pose(r->ctx, node, &(limn_pose_desc){.time = it->angle + (float)r->frame / 60, .loop = true}))
EACH_ITEM(draws, draw(r))
EACH_ITEM(picks,
          limn_hit hit;
          limn_pick(ctx, r->scene, (limn_ray){{it->x + 0.5F, it->y + 0.5F, 9}, {0, 0, -1}}, &hit))
EACH_ITEM(meshes, limn_destroy_model(ctx, create_box(ctx)))
EACH_ITEM(materials, limn_destroy_material(ctx, limn_create_material(ctx, &(limn_material_desc){0})))
// clang-format on

static void make_room_for_models(call_run *r) {
    call_allocate(r, r->count, sizeof(limn_model));
}

static void create_together(call_run *r) {
    limn_model *models = r->memory;
    FOR_ITEMS(r, models[i] = create_box(r->ctx))
    FOR_ITEMS(r, limn_destroy_model(r->ctx, models[i]))
}

static void replace_nodes(call_run *r) {
    const limn_node *nodes = r->memory;
    FOR_ITEMS(r, limn_remove_node(r->ctx, nodes[i]))
    add_nodes(r, r->count);
    draw(r);
}

static void replace_one_node(call_run *r) {
    limn_remove_node(r->ctx, *(const limn_node *)r->memory);
    add_nodes(r, 1);
    draw(r);
}

static void move_root(call_run *r) {
    limn_set_node_position(r->ctx, *(const limn_node *)r->memory, place_of(r, r->frame));
    draw(r);
}

static void draw_shadows(call_run *r) {
    limn_view_desc view = VIEW;
    view.shadows = true;
    view.shadow_size = 256;
    limn_set_node_light(r->ctx, *(const limn_node *)r->memory, &(limn_light){LIMN_DIRECTIONAL_LIGHT, .intensity = 3});
    limn_draw_scene(r->ctx, r->scene, &view);
}

static void pick(call_run *r) {
    limn_pick(r->ctx, r->scene, (limn_ray){{320, 180, 9}, {0, 0, -1}}, &(limn_hit){0});
}

static void search(call_run *r) {
    call_require(r, limn_find_node(r->ctx, *(const limn_node *)r->memory, "absent").id == 0);
}

static void measure(call_run *r) {
    const limn_bounds bounds = limn_node_bounds(r->ctx, *(const limn_node *)r->memory);
    call_require(r, bounds.min.x < bounds.max.x);
}

static void make_players(call_run *r) {
    make_scene(r);
    const limn_node *nodes = r->memory;
    if (nodes) {
        FOR_ITEMS(r, limn_play_animation(r->ctx, nodes[i], &(limn_play_desc){.time = it->angle}))
    }
}

static void advance(call_run *r) {
    limn_advance_scene(r->ctx, r->scene, 1.0F / 60);
    draw(r);
}

const call_case calls_scene[] = {
    {"still node", draw, make_scene, FLAT, 0},
    {"still node, shadows", draw_shadows, make_scene, FLAT, MOST_NODES},
    {"still node, own model", draw, make_scene, OWN_MODELS, 20000},
    {"node, of which one is new", replace_one_node, make_scene, FLAT, MOST_NODES},
    {"node under a moving root", move_root, make_scene, CHAIN, MOST_NODES},
    {"node, picked among", pick, make_scene, FLAT, MOST_NODES},
    {"node, searched by name", search, make_scene, CHAIN, MOST_NODES},
    {"node, in node_bounds", measure, make_scene, CHAIN, MOST_NODES},
    {"set_node_position", move, make_scene, FLAT, MOST_NODES},
    {"set_node_transform", turn, make_scene, FLAT, MOST_NODES},
    {"set_node_visible", blink, make_scene, FLAT, MOST_NODES},
    {"set_parent", reparent, make_scene, FLAT, 20000},
    {"set_node_light", light, make_scene, FLAT, 20000},
    {"move, describe_node", move_and_ask, make_scene, FLAT, 20000},
    {"remove_node, add_node", replace_nodes, make_scene, FLAT, MOST_NODES},
    {"remove_node, place_model", replace_nodes, make_scene, COPIES, 20000},
    {"set_pose", pose, make_scene, COPIES, 50000},
    {"playing copy", advance, make_players, COPIES, 50000},
    {"draw_scene of 1,000", draws, make_small_scene, FLAT, 20},
    {"pick in 1,000", picks, make_small_scene, FLAT, 1000},
    {"create_mesh", create_together, make_room_for_models, 0, 10000},
    {"create_mesh, destroy at once", meshes, NULL, 0, 10000},
    {"create_material", materials, NULL, 0, 20000},
    {0},
};
