#include "stage.h"

#include <limn/image.h>

static const limn_vec3 positions[] = {{-0.5F, 0.5F, 0}, {-0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}, {0.5F, -0.5F, 0}};
static const limn_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
static const limn_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};

static stage shared;

static int open_group(void **state) {
    if (test_open_gpu(state) != 0) {
        return -1;
    }
    shared.ctx = *state;
    limn_gltf_material white = limn_basic_material(LIMN_WHITE, 0, 1);
    white.features = LIMN_GLTF_UNLIT;
    shared.quad = limn_create_mesh(shared.ctx, &(limn_mesh_desc){.positions = positions,
                                                                 .normals = normals,
                                                                 .uvs = uvs,
                                                                 .vertex_count = 4,
                                                                 .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
                                                                 .material = &white});
    shared.white = limn_load_environment(
        shared.ctx, &(limn_environment_desc){.pixels = (const float[]){1, 1, 1}, .width = 1, .height = 1});
    return shared.quad.id && shared.white.id ? 0 : -1;
}

int open_stage(void **state) {
    shared.scene = limn_create_scene(shared.ctx, NULL);
    shared.view = (limn_view_desc){
        .camera = {.eye = {0, 0, 10}, .height = 4}, .no_environment = true, .tonemap = LIMN_TONEMAP_NONE};
    *state = &shared;
    return shared.scene.id ? 0 : -1;
}

int close_stage(void **state) {
    limn_destroy_scene(shared.ctx, shared.scene);
    test_free_picture(&shared.picture);
    shared.picture = (test_picture){0};
    *state = shared.ctx;
    return test_end_gpu_test(state);
}

void shoot(stage *s) {
    assert_ok(limn_begin_pass(s->ctx, NULL));
    assert_ok(limn_draw_scene(s->ctx, s->scene, &s->view));
    limn_end_pass(s->ctx);
    test_free_picture(&s->picture);
    s->picture = test_read_screen(s->ctx);
}

limn_color color_at(const stage *s, float x, float y) {
    return test_pixel(&s->picture, (uint32_t)(32 + 16 * x), (uint32_t)(32 - 16 * y));
}

static long encode(float value) {
    return lround(255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * pow(fmin(value, 1), 1 / 2.4) - 0.055));
}

limn_color encoded(float r, float g, float b) {
    return LIMN_RGB(encode(r), encode(g), encode(b));
}

limn_color grey(float value) {
    return encoded(value, value, value);
}

limn_material material_of(stage *s, limn_gltf_material factors) {
    const limn_material material = limn_create_material(s->ctx, &(limn_material_desc){.factors = &factors});
    assert_ok(material.id);
    return material;
}

limn_material unlit(stage *s, limn_color color) {
    limn_gltf_material factors = limn_basic_material(color, 0, 1);
    factors.features = LIMN_GLTF_UNLIT;
    return material_of(s, factors);
}

limn_node add_quad(stage *s, limn_material material, limn_transform transform) {
    const limn_node node = limn_add_node(
        s->ctx, s->scene, &(limn_node_desc){.transform = transform, .model = s->quad, .material = material});
    assert_ok(node.id);
    return node;
}

limn_node add_light(stage *s, limn_light light, limn_vec3 position, limn_vec3 direction) {
    const limn_node node = limn_add_node(
        s->ctx, s->scene, &(limn_node_desc){.transform = {position, limn_aim_rotation(direction)}, .light = light});
    assert_ok(node.id);
    return node;
}

model_file begin_quad_file(void) {
    model_file file = model_begin();
    model_add_accessor(&file, positions, sizeof *positions, 4, 3, LIMN_GLTF_F32);
    model_add_accessor(&file, normals, sizeof *normals, 4, 3, LIMN_GLTF_F32);
    model_add_accessor(&file, uvs, sizeof *uvs, 4, 2, LIMN_GLTF_F32);
    model_add_accessor(&file, (const uint16_t[]){0, 1, 2, 2, 1, 3}, sizeof(uint16_t), 6, 1, LIMN_GLTF_U16);
    return file;
}

int add_texture(model_file *file, const limn_color *texels, uint32_t width, limn_gltf_wrap wrap) {
    size_t size;
    void *png = limn_encode_png(&(limn_image){.pixels = (uint8_t *)texels, .width = width, .height = 1}, &size);
    assert_ok(png);
    const int image =
        model_add(file, "images", "{'bufferView':%d,'mimeType':'image/png'}", model_add_view(file, png, size));
    SDL_free(png);
    return model_add(file, "textures", "{'source':%d,'sampler':%d}", image,
                     model_add(file, "samplers", "{'magFilter':9728,'minFilter':9728,'wrapS':%d}", (int)wrap));
}

limn_node place_file(stage *s, model_file *file) {
    assert_ok(model_save(file, "model.glb"));
    const limn_model model = limn_load_model(s->ctx, &(limn_model_desc){.path = "model.glb"});
    assert_ok(model.id);
    const limn_node copy = limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = model});
    assert_ok(copy.id);
    return copy;
}

int main(void) {
    test_watch_memory();
    const struct {
        const struct CMUnitTest *tests;
        size_t count;
    } lists[] = {{material_tests, material_test_count},   {light_tests, light_test_count},
                 {animation_tests, animation_test_count}, {editing_tests, editing_test_count},
                 {limit_tests, limit_test_count},         {solid_tests, solid_test_count}};
    struct CMUnitTest all[128];
    size_t count = 0;
    for (size_t i = 0; i < SDL_arraysize(lists); i++) {
        SDL_memcpy(all + count, lists[i].tests, lists[i].count * sizeof *all);
        count += lists[i].count;
    }
    return _cmocka_run_group_tests("scene", all, count, open_group, test_close_gpu);
}
