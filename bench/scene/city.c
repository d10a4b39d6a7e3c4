// city and street: a grid of turned boxes, of which every tenth bobs up and down.
#include "baseline.h"
#include "workloads.h"

#include <math.h>

enum { MESHES = 200, MATERIALS = 50, BOX_VERTICES = 24, BOX_INDICES = 36, MOVING_EVERY = 10 };

static const float SPACING = 2;

// What the baseline pushes, and then what it draws.
typedef struct building {
    limn_vec4 paint;
    float rows[3][4];
    uint32_t mesh;
} building;

typedef struct city {
    uint32_t count;
    building *buildings;
    limn_node *movers;
    limn_scene scene;
    scene_baseline baseline;
    scene_vertex vertices[MESHES * BOX_VERTICES];
    uint16_t indices[BOX_INDICES];
    limn_vec4 paints[MATERIALS];
} city;

static void make_box(scene_vertex *vertices, uint16_t *indices, const float half[3]) {
    for (uint16_t face = 0; face < 6; face++) {
        const int axis = face / 2;
        const float side = face % 2 ? -1 : 1;
        for (int corner = 0; corner < 4; corner++) {
            float at[3];
            float normal[3] = {0};
            at[axis] = normal[axis] = side;
            at[(axis + 1) % 3] = corner & 1 ? side : -side;
            at[(axis + 2) % 3] = corner & 2 ? 1 : -1;
            vertices[4 * face + corner] =
                (scene_vertex){.position = {at[0] * half[0], (at[1] + 1) * half[1], at[2] * half[2]},
                               .normal = {normal[0], normal[1], normal[2]}};
        }
        for (int i = 0; i < 6; i++) {
            indices[6 * face + i] = (uint16_t)(4 * face + (uint16_t[]){0, 1, 2, 2, 1, 3}[i]);
        }
    }
}

static float between(Uint64 *random, float low, float high) {
    return low + (high - low) * SDL_randf_r(random);
}

static bool save_boxes(city *c, const char *path, Uint64 *random) {
    model_file file = model_begin();
    for (int i = 0; i < MATERIALS; i++) {
        float values[4];
        for (int k = 0; k < 4; k++) {
            values[k] = between(random, 0.25F, 0.9F);
        }
        c->paints[i] = (limn_vec4){values[0], values[1], values[2], values[3]};
        add_scene_material(&file, c->paints[i]);
    }
    for (int i = 0; i < MESHES; i++) {
        float half[3];
        for (int axis = 0; axis < 3; axis++) {
            half[axis] = between(random, 0.35F, axis == 1 ? 1.5F : 0.7F);
        }
        scene_vertex *vertices = &c->vertices[i * BOX_VERTICES];
        make_box(vertices, c->indices, half);
        add_scene_mesh(&file, &(scene_geometry){vertices, c->indices, BOX_VERTICES, BOX_INDICES}, i % MATERIALS, false);
    }
    model_add(&file, "nodes", "{'mesh':0}");
    return model_save(&file, path);
}

static limn_vec3 place_of(const building *b) {
    return (limn_vec3){b->rows[0][3], b->rows[1][3], b->rows[2][3]};
}

static bool build(limn_context *ctx, city *c, limn_model model, uint32_t columns, Uint64 *random) {
    for (uint32_t i = 0; i < c->count; i++) {
        const uint32_t mesh = (uint32_t)SDL_rand_r(random, MESHES);
        const uint32_t row = i / columns;
        const float turn = between(random, 0, SDL_PI_F);
        const float x = (float)(i % columns) * SPACING;
        const float z = (float)row * SPACING;
        c->buildings[i] = (building){c->paints[mesh % MATERIALS],
                                     {{cosf(turn), 0, sinf(turn), x}, {0, 1, 0, 0}, {-sinf(turn), 0, cosf(turn), z}},
                                     mesh};
        const limn_node node =
            limn_add_node(ctx, c->scene,
                          &(limn_node_desc){.transform = {.position = {x, 0, z},
                                                          .rotation = limn_axis_rotation((limn_vec3){0, 1, 0}, turn)},
                                            .model = model,
                                            .mesh = mesh});
        if (!node.id) {
            return false;
        }
        if (i % MOVING_EVERY == 0) {
            c->movers[i / MOVING_EVERY] = node;
        }
    }
    return true;
}

static float share_in_view(const city *c, const limn_camera *camera) {
    const uint32_t step = c->count / 5000 | 1;
    uint32_t seen = 0;
    uint32_t tried = 0;
    for (uint32_t i = 0; i < c->count; i += step, tried++) {
        limn_vec3 at;
        seen += limn_project(camera, (limn_rect){0, 0, BENCH_WIDTH, BENCH_HEIGHT}, place_of(&c->buildings[i]), &at) &&
                at.x >= 0 && at.x <= BENCH_WIDTH && at.y >= 0 && at.y <= BENCH_HEIGHT;
    }
    return (float)seen / (float)tried;
}

// Looks down at 45 degrees, from as far as sees `share` of the city.
static limn_camera find_camera(const city *c, uint32_t columns, float share) {
    const uint32_t rows = (c->count + columns - 1) / columns;
    const limn_bounds bounds = {{-1, 0, -1}, {(float)columns * SPACING, 4, (float)rows * SPACING}};
    limn_camera camera = {.eye = {0, 1, 1}};
    limn_frame_bounds(&camera, bounds, (float)BENCH_WIDTH / BENCH_HEIGHT);
    while (share_in_view(c, &camera) > share && camera.eye.y > 16) {
        camera.eye.y = camera.target.y + (camera.eye.y - camera.target.y) * 0.995F;
        camera.eye.z = camera.target.z + (camera.eye.z - camera.target.z) * 0.995F;
    }
    return camera;
}

static float height_at(uint32_t mover, uint32_t frame) {
    return (float)((mover + frame) % 32) / 32;
}

static void draw_city(limn_context *ctx, void *user, uint32_t frame) {
    const city *c = user;
    for (uint32_t mover = 0; mover * MOVING_EVERY < c->count; mover++) {
        limn_vec3 position = place_of(&c->buildings[mover * MOVING_EVERY]);
        position.y = height_at(mover, frame);
        limn_set_node_position(ctx, c->movers[mover], position);
    }
    draw_sunlit_scene(ctx, c->scene, &c->baseline.camera);
}

static void draw_each_building(void *user, const limn_callback_info *info) {
    const city *c = user;
    for (const building *b = c->buildings; b < c->buildings + c->count; b++) {
        SDL_PushGPUVertexUniformData(info->commands, 1, b, offsetof(building, mesh));
        SDL_DrawGPUIndexedPrimitives(info->pass, BOX_INDICES, 1, 0, (Sint32)b->mesh * BOX_VERTICES, 0);
    }
}

static void draw_baseline(limn_context *ctx, void *user, uint32_t frame) {
    city *c = user;
    for (uint32_t mover = 0; mover * MOVING_EVERY < c->count; mover++) {
        c->buildings[mover * MOVING_EVERY].rows[1][3] = height_at(mover, frame);
    }
    record_scene_baseline(ctx, &c->baseline);
}

static bool run_city(bench *b, float share) {
    Uint64 random = BENCH_SEED;
    limn_context *ctx = bench_context(b);
    const char *path = bench_path(b, "boxes.glb");
    city *c = bench_alloc(b, 1, sizeof *c);
    if (!ctx || !c || !save_boxes(c, path, &random)) {
        return false;
    }
    c->count = bench_size(b, 100000);
    c->buildings = bench_alloc(b, c->count, sizeof *c->buildings);
    c->movers = bench_alloc(b, c->count / MOVING_EVERY + 1, sizeof *c->movers);
    c->scene = create_sunlit_scene(ctx);
    const uint32_t columns = (uint32_t)ceil(sqrt(c->count * 1.25));
    const limn_model model = limn_load_model(ctx, &(limn_model_desc){.path = path});
    if (!c->buildings || !c->movers || !c->scene.id || !model.id || !build(ctx, c, model, columns, &random)) {
        return false;
    }
    c->baseline = (scene_baseline){.camera = find_camera(c, columns, share), .draw = draw_each_building, .user = c};
    const bool ok =
        open_scene_baseline(ctx, &c->baseline,
                            &(scene_geometry){c->vertices, c->indices, MESHES * BOX_VERTICES, BOX_INDICES}, false) &&
        bench_draw(b, &(bench_drawing){.user = c,
                                       .limn = draw_city,
                                       .baseline = draw_baseline,
                                       .baseline_name = SCENE_BASELINE_NAME,
                                       .tolerance = SCENE_TOLERANCE});
    close_scene_baseline(&c->baseline);
    const limn_scene_stats stats = limn_get_scene_stats(ctx, c->scene);
    bench_report(b, "in_view", share_in_view(c, &c->baseline.camera));
    bench_report(b, "cpu_mb", (double)stats.cpu_bytes / 1e6);
    bench_report(b, "gpu_mb", (double)stats.gpu_bytes / 1e6);
    return ok;
}

bool bench_city(bench *b) {
    return run_city(b, 1);
}

bool bench_street(bench *b) {
    return run_city(b, 0.1F);
}
