// crowd: walking figures of 19 joints and 608 triangles, on a grid, each at its own time.
#include "baseline.h"
#include "workloads.h"

#include <cglm/cglm.h>

enum {
    JOINTS = 19,
    KEYS = 31,
    SIDES = 8,
    RINGS = 3, // around each bone
    BONE_VERTICES = SIDES * RINGS,
    VERTICES = JOINTS * BONE_VERTICES,
    INDICES = JOINTS * (RINGS - 1) * SIDES * 6,
};

// Each hangs from its joint along Y, and swings about X.
static const struct bone {
    int parent;
    limn_vec3 at; // at rest, in the figure's space
    float length, radius, swing, phase;
} bones[JOINTS] = {
    {-1, {0, 0.9F, 0}, 0.2F, 0.16F, 0.05F, 0},          {0, {0, 1.1F, 0}, 0.2F, 0.15F, 0.08F, 1},
    {1, {0, 1.3F, 0}, 0.2F, 0.18F, 0.08F, 2},           {2, {0, 1.5F, 0}, 0.08F, 0.06F, 0.1F, 3},
    {3, {0, 1.58F, 0}, 0.24F, 0.11F, 0.15F, 4},         {2, {0.24F, 1.48F, 0}, -0.3F, 0.06F, 0.7F, 0},
    {5, {0.24F, 1.18F, 0}, -0.28F, 0.05F, 0.5F, 0.6F},  {6, {0.24F, 0.9F, 0}, -0.15F, 0.04F, 0.3F, 1.2F},
    {2, {-0.24F, 1.48F, 0}, -0.3F, 0.06F, 0.7F, 3.1F},  {8, {-0.24F, 1.18F, 0}, -0.28F, 0.05F, 0.5F, 3.7F},
    {9, {-0.24F, 0.9F, 0}, -0.15F, 0.04F, 0.3F, 4.3F},  {0, {0.1F, 0.9F, 0}, -0.38F, 0.09F, 0.6F, 3.1F},
    {11, {0.1F, 0.52F, 0}, -0.36F, 0.07F, 0.5F, 4.1F},  {12, {0.1F, 0.16F, 0}, -0.1F, 0.06F, 0.3F, 5},
    {13, {0.1F, 0.06F, 0}, -0.06F, 0.07F, 0.2F, 5.5F},  {0, {-0.1F, 0.9F, 0}, -0.38F, 0.09F, 0.6F, 0},
    {15, {-0.1F, 0.52F, 0}, -0.36F, 0.07F, 0.5F, 1},    {16, {-0.1F, 0.16F, 0}, -0.1F, 0.06F, 0.3F, 1.9F},
    {17, {-0.1F, 0.06F, 0}, -0.06F, 0.07F, 0.2F, 2.4F},
};

static const limn_vec4 PAINT = {0.8F, 0.45F, 0.25F, 0.6F};
static const float SPACING = 1.2F;

typedef struct crowd {
    uint32_t count, columns, frame;
    limn_node *figures;
    limn_scene scene;
    scene_baseline baseline;
    scene_vertex vertices[VERTICES];
    uint16_t indices[INDICES];
    float rotations[JOINTS][KEYS][4];
} crowd;

static void make_bone(crowd *c, uint16_t joint) {
    const struct bone *bone = &bones[joint];
    const uint16_t parent = bone->parent < 0 ? 1 : (uint16_t)bone->parent;
    for (int i = 0; i < BONE_VERTICES; i++) {
        const int ring = i / SIDES;
        const float along = (float)ring / (RINGS - 1);
        const float angle = copysignf(2 * GLM_PIf, -bone->length) * (float)(i % SIDES) / SIDES;
        const float own = 0.5F + 0.45F * along;
        c->vertices[joint * BONE_VERTICES + i] = (scene_vertex){
            {bone->at.x + bone->radius * cosf(angle), bone->at.y + bone->length * along, bone->radius * sinf(angle)},
            {cosf(angle), 0, sinf(angle)},
            {joint, parent},
            {own, 1 - own},
        };
    }
    for (int quad = 0; quad < (RINGS - 1) * SIDES; quad++) {
        const int here = joint * BONE_VERTICES + quad;
        const int next = here + (quad % SIDES == SIDES - 1 ? 1 - SIDES : 1);
        const int corners[6] = {here, next, here + SIDES, here + SIDES, next, next + SIDES};
        for (int i = 0; i < 6; i++) {
            c->indices[(joint * (RINGS - 1) * SIDES + quad) * 6 + i] = (uint16_t)corners[i];
        }
    }
    for (int key = 0; key < KEYS; key++) {
        glm_quat(c->rotations[joint][key], bone->swing * sinf(2 * GLM_PIf * (float)key / (KEYS - 1) + bone->phase), 1,
                 0, 0);
    }
}

static limn_vec3 offset_in_parent(int joint) {
    const limn_vec3 parent = bones[joint].parent < 0 ? (limn_vec3){0} : bones[bones[joint].parent].at;
    return (limn_vec3){bones[joint].at.x - parent.x, bones[joint].at.y - parent.y, 0};
}

enum { LIST_SIZE = 1536 };

static void append(char list[LIST_SIZE], const char *item) {
    SDL_strlcat(list, *list ? "," : "", LIST_SIZE);
    SDL_strlcat(list, item, LIST_SIZE);
}

static void add_skeleton(model_file *file) {
    mat4 inverse_binds[JOINTS];
    char joints[LIST_SIZE] = "";
    char number[16];
    for (int joint = 0; joint < JOINTS; joint++) {
        char children[LIST_SIZE] = "";
        for (int child = joint + 1; child < JOINTS; child++) {
            if (bones[child].parent == joint) {
                append(children, SDL_itoa(child, number, 10));
            }
        }
        const limn_vec3 offset = offset_in_parent(joint);
        model_add(file, "nodes", "{'name':'bone%d','translation':[%f,%f,0]%s%s%s}", joint, offset.x, offset.y,
                  *children ? ",'children':[" : "", children, *children ? "]" : "");
        glm_translate_make(inverse_binds[joint], (vec3){-bones[joint].at.x, -bones[joint].at.y, 0});
        append(joints, SDL_itoa(joint, number, 10));
    }
    model_add(file, "skins", "{'joints':[%s],'inverseBindMatrices':%d}", joints,
              model_add_accessor(file, inverse_binds, sizeof(mat4), JOINTS, 16, LIMN_GLTF_F32));
}

static void add_walk(model_file *file, const crowd *c) {
    float times[KEYS];
    for (int key = 0; key < KEYS; key++) {
        times[key] = (float)key / (KEYS - 1);
    }
    const int input = model_add_accessor(file, times, sizeof(float), KEYS, 1, LIMN_GLTF_F32);
    char curves[LIST_SIZE] = "";
    char channels[LIST_SIZE] = "";
    char item[96];
    for (int joint = 0; joint < JOINTS; joint++) {
        SDL_snprintf(item, sizeof item, "{'input':%d,'output':%d}", input,
                     model_add_accessor(file, c->rotations[joint], sizeof(versor), KEYS, 4, LIMN_GLTF_F32));
        append(curves, item);
        SDL_snprintf(item, sizeof item, "{'sampler':%d,'target':{'node':%d,'path':'rotation'}}", joint, joint);
        append(channels, item);
    }
    model_add(file, "animations", "{'name':'walk','samplers':[%s],'channels':[%s]}", curves, channels);
}

static bool save_figure(crowd *c, const scene_geometry *geometry, const char *path) {
    for (int joint = 0; joint < JOINTS; joint++) {
        make_bone(c, (uint16_t)joint);
    }
    model_file file = model_begin();
    add_skeleton(&file);
    add_walk(&file, c);
    const int mesh = add_scene_mesh(&file, geometry, add_scene_material(&file, PAINT), true);
    model_add(&file, "nodes", "{'children':[0,%d]}", model_add(&file, "nodes", "{'mesh':%d,'skin':0}", mesh));
    return model_save(&file, path);
}

static limn_vec3 place_of(const crowd *c, uint32_t figure) {
    const uint32_t row = figure / c->columns;
    return (limn_vec3){(float)(figure % c->columns) * SPACING, 0, (float)row * SPACING};
}

// From 0 up to 1 second.
static float time_of(uint32_t figure, uint32_t frame) {
    return (float)((figure * 617 + frame * 17) % 1024) / 1024;
}

static void draw_crowd(limn_context *ctx, void *user, uint32_t frame) {
    const crowd *c = user;
    for (uint32_t i = 0; i < c->count; i++) {
        limn_set_pose(ctx, c->figures[i], &(limn_pose_desc){.time = time_of(i, frame)});
    }
    draw_sunlit_scene(ctx, c->scene, &c->baseline.camera);
}

static void draw_each_figure(void *user, const limn_callback_info *info) {
    crowd *c = user;
    struct {
        limn_vec4 paint;
        float joints[JOINTS][3][4];
    } pushed = {.paint = PAINT};
    for (uint32_t i = 0; i < c->count; i++) {
        const float between_keys = time_of(i, c->frame) * (KEYS - 1);
        const int key = (int)between_keys;
        const limn_vec3 place = place_of(c, i);
        mat4 world[1 + JOINTS];
        glm_translate_make(world[0], (vec3){place.x, place.y, place.z});
        for (int joint = 0; joint < JOINTS; joint++) {
            versor rotation;
            mat4 matrix;
            glm_quat_slerp(c->rotations[joint][key], c->rotations[joint][key + 1], between_keys - (float)key, rotation);
            glm_quat_mat4(rotation, matrix);
            matrix[3][0] = offset_in_parent(joint).x;
            matrix[3][1] = offset_in_parent(joint).y;
            glm_mul(world[1 + bones[joint].parent], matrix, world[1 + joint]);
            glm_translate_to(world[1 + joint], (vec3){-bones[joint].at.x, -bones[joint].at.y, 0}, matrix);
            glm_mat4_transpose(matrix);
            SDL_memcpy(pushed.joints[joint], matrix, sizeof pushed.joints[joint]);
        }
        SDL_PushGPUVertexUniformData(info->commands, 1, &pushed, sizeof pushed);
        SDL_DrawGPUIndexedPrimitives(info->pass, INDICES, 1, 0, 0, 0);
    }
}

static void draw_baseline(limn_context *ctx, void *user, uint32_t frame) {
    crowd *c = user;
    c->frame = frame;
    record_scene_baseline(ctx, &c->baseline);
}

bool bench_crowd(bench *b) {
    limn_context *ctx = bench_context(b);
    const char *path = bench_path(b, "crowd.glb");
    crowd *c = bench_alloc(b, 1, sizeof *c);
    if (!ctx || !c) {
        return false;
    }
    const scene_geometry geometry = {c->vertices, c->indices, VERTICES, INDICES};
    c->count = bench_size(b, 2000);
    c->columns = (uint32_t)ceil(sqrt(c->count * 1.25));
    c->figures = bench_alloc(b, c->count, sizeof *c->figures);
    c->scene = create_sunlit_scene(ctx);
    bool ok = c->figures && c->scene.id && save_figure(c, &geometry, path);
    const limn_model model = ok ? limn_load_model(ctx, &(limn_model_desc){.path = path}) : (limn_model){0};
    ok = model.id != 0;
    for (uint32_t i = 0; ok && i < c->count; i++) {
        c->figures[i] =
            limn_place_model(ctx, c->scene, &(limn_node_desc){.model = model, .transform.position = place_of(c, i)});
        ok = c->figures[i].id != 0;
    }
    c->baseline = (scene_baseline){.camera.eye = {0, 1, 1}, .draw = draw_each_figure, .user = c};
    const limn_bounds bounds = {{-1, 0, -1}, {(float)c->columns * SPACING, 2, place_of(c, c->count - 1).z + 1}};
    limn_frame_bounds(&c->baseline.camera, bounds, (float)BENCH_WIDTH / BENCH_HEIGHT);
    ok = ok && open_scene_baseline(ctx, &c->baseline, &geometry, true) &&
         bench_draw(b, &(bench_drawing){.user = c,
                                        .limn = draw_crowd,
                                        .baseline = draw_baseline,
                                        .baseline_name = SCENE_BASELINE_NAME,
                                        .tolerance = SCENE_TOLERANCE});
    close_scene_baseline(&c->baseline);
    return ok;
}
