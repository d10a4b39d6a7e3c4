// A scene from arrays: a field of moving blocks under a sun that casts shadows. Click one to turn it to gold.
#include <limn/limn.h>

enum { SIDE = 24 };

static limn_scene scene;
static limn_node blocks[SIDE][SIDE];
static limn_material gold;

static limn_model create_cube(limn_context *ctx) {
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    limn_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (limn_vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
    }
    return limn_create_mesh(
        ctx, &(limn_mesh_desc){.positions = corners, .vertex_count = 8, .indices = indices, .index_count = 36});
}

static limn_material create_material(limn_context *ctx, limn_color color, float metallic, float roughness) {
    const limn_gltf_material factors = limn_basic_material(color, metallic, roughness);
    return limn_create_material(ctx, &(limn_material_desc){.factors = &factors});
}

static bool init(limn_context *ctx, void *user) {
    (void)user;
    const limn_model cube = create_cube(ctx);
    scene = limn_create_scene(ctx, NULL);
    gold = create_material(ctx, LIMN_RGB(255, 200, 90), 1, 0.3f);
    for (int row = 0; row < SIDE; row++) {
        const limn_color color = limn_lerp_color(LIMN_RGB(70, 150, 230), LIMN_RGB(240, 110, 100), (float)row / SIDE);
        const limn_node_desc block = {
            .model = cube, .material = create_material(ctx, color, 0, 0.5f), .transform.scale = {0.8f, 1, 0.8f}};
        for (int column = 0; column < SIDE; column++) {
            blocks[row][column] = limn_add_node(ctx, scene, &block);
        }
    }
    limn_add_node(ctx, scene, &(limn_node_desc){.model = cube, .transform = {.position.y = -1, .scale = {28, 1, 28}}});
    const limn_node_desc sun = {.transform.rotation = limn_aim_rotation((limn_vec3){1, -1.2f, -0.4f}),
                                .light = {.type = LIMN_DIRECTIONAL_LIGHT, .intensity = 2.5f}};
    return cube.id && limn_add_node(ctx, scene, &sun).id;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const float x = (float)column - (SIDE - 1) / 2.0f, z = (float)row - (SIDE - 1) / 2.0f;
            const float wave = limn_sin(0.4f * x + (float)frame->time) * limn_cos(0.3f * z);
            limn_set_node_position(ctx, blocks[row][column], (limn_vec3){x, 1 + 1.5f * wave, z});
        }
    }
    const limn_view_desc view = {
        .camera.eye = {17, 15, 25}, .camera.target.y = -3, .environment_intensity = 0.4f, .shadows = true};
    const limn_vec2 mouse = frame->input->mouse.position;
    const limn_ray ray =
        limn_camera_ray(&view.camera, (limn_rect){0, 0, frame->width, frame->height}, mouse.x, mouse.y);
    limn_hit hit;
    if (limn_mouse_pressed(frame->input, SDL_BUTTON_LEFT) && limn_pick(ctx, scene, ray, &hit)) {
        limn_set_node_material(ctx, hit.node, gold);
    }

    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    limn_draw_scene(ctx, scene, &view);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(
        &(limn_app_desc){.title = "Scene", .width = 640, .height = 360, .samples = 4, .init = init, .draw = draw});
}
