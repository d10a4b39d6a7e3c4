// Punctual lights, shadows and environments.
#include "stage.h"

#include <limn/interop.h>

static const limn_transform LARGE = {.scale = {4, 4, 1}};
static const limn_vec3 AWAY = {0, 0, -1};

static limn_material lambert(stage *s) {
    limn_gltf_material factors = limn_basic_material(LIMN_WHITE, 0, 1);
    factors.specular = 0;
    return material_of(s, factors);
}

// Head on, the specification's BRDF is (1 - F) c / pi + F / (4 pi alpha^2).
static void every_tier_follows_the_specification(void **state) {
    stage *s = *state;
    const limn_texture white =
        limn_create_texture(s->ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &(limn_color){LIMN_WHITE}});
    limn_gltf_material factors = limn_basic_material(LIMN_WHITE, 0.25F, 0.7F);
    factors.base_color = (limn_vec4){0.5F, 0.2F, 0, 1};
    const limn_material_desc tiers[] = {
        {&factors},
        {&factors, .maps[LIMN_GLTF_OCCLUSION_MAP].texture = white},
        {&factors, .maps[LIMN_GLTF_SPECULAR_MAP].texture = white},
    };
    for (int i = 0; i < 3; i++) {
        add_quad(s, limn_create_material(s->ctx, &tiers[i]), (limn_transform){.position.x = i - 1});
    }
    const float lobe = 1 / (4 * powf(0.7F, 4));
    for (int suns = 1; suns <= 2; suns++) { // one alone has shaders of its own
        add_light(s, (limn_light){.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F / 2}, (limn_vec3){0}, AWAY);
        const float coat = 0.75F * 0.04F * lobe * suns / 2;
        const float colored = (0.75F * 0.96F + 0.25F * lobe) * suns / 2;
        shoot(s);
        for (int x = -1; x <= 1; x++) {
            assert_at(s, x, 0, encoded(0.5F * colored + coat, 0.2F * colored + coat, coat), 1);
        }
    }
}

static void specular_glossiness_sets_the_reflectance_and_the_roughness(void **state) {
    stage *s = *state;
    limn_gltf_material factors = limn_basic_material(LIMN_BLACK, 1, 0);
    factors.features = LIMN_GLTF_SPECULAR_GLOSSINESS;
    factors.diffuse = (limn_vec4){0.8F, 0.4F, 0, 1};
    factors.glossy_specular = (limn_vec3){0.25F, 0.1F, 0.5F};
    factors.glossiness = 0.3F;
    add_quad(s, material_of(s, factors), LARGE);
    add_light(s, (limn_light){.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F}, (limn_vec3){0}, AWAY);
    shoot(s);
    const float lobe = 1 / (4 * powf(0.7F, 4));
    assert_at(s, 0, 0, encoded(0.4F + 0.25F * lobe, 0.2F + 0.1F * lobe, 0.5F * lobe), 1);
}

static void diffuse_transmission_takes_its_share_from_behind(void **state) {
    stage *s = *state;
    limn_gltf_material factors = limn_basic_material(LIMN_WHITE, 0, 1);
    factors.specular = 0;
    factors.diffuse_transmission = 0.25F;
    factors.diffuse_transmission_color = (limn_vec3){1, 0.5F, 0};
    add_quad(s, material_of(s, factors), LARGE);
    const limn_light sun = {.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F / 2};
    add_light(s, sun, (limn_vec3){0}, AWAY);
    shoot(s);
    assert_at(s, 0, 0, grey(0.375F), 1);
    add_light(s, sun, (limn_vec3){0}, (limn_vec3){0, 0, 1});
    shoot(s);
    assert_at(s, 0, 0, encoded(0.5F, 0.4375F, 0.375F), 1);
}

static void lamps_fade_with_distance_range_and_cone(void **state) {
    stage *s = *state;
    add_quad(s, lambert(s), LARGE);
    const limn_vec3 above = {0.03125F, -0.03125F, 2}; // a pixel's middle
    limn_light light = {.type = LIMN_POINT_LIGHT, .intensity = 2 * SDL_PI_F};
    const limn_node lamp = add_light(s, light, above, AWAY);
    shoot(s);
    assert_at(s, 0, 0, grey(0.5F), 1);
    assert_at(s, 1.5F, 0, grey(2 / 6.25F * 0.8F), 1);
    light =
        (limn_light){LIMN_SPOT_LIGHT, {1, 0, 0}, light.intensity, .range = 4, .inner_cone = 0.3F, .outer_cone = 0.6F};
    assert_ok(limn_set_node_light(s->ctx, lamp, &light));
    shoot(s);
    assert_at(s, 0, 0, encoded(0.5F * 15 / 16, 0, 0), 1);
    assert_at(s, 1.5F, 0, LIMN_BLACK, 0);
    limn_set_node_visible(s->ctx, lamp, false);
    shoot(s);
    assert_at(s, 0, 0, LIMN_BLACK, 0);
}

static void shadows_fall_where_they_should_and_nowhere_else(void **state) {
    stage *s = *state;
    add_quad(s, lambert(s), LARGE);
    add_quad(s, (limn_material){0}, (limn_transform){.position = {-1, 0, 1}});
    limn_gltf_material hole = limn_basic_material(LIMN_RGBA(0, 0, 0, 0), 0, 1);
    hole.alpha_mode = LIMN_GLTF_MASK;
    add_quad(s, material_of(s, hole), (limn_transform){.position = {-1, 1.25F, 1}});
    limn_light light = {.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F};
    const limn_node lamp = add_light(s, light, (limn_vec3){-3, 0, 3}, (limn_vec3){1, 0, -1});
    s->view.shadows = true;
    s->view.shadow_size = 256;
    shoot(s);
    assert_at(s, 0, 0, LIMN_BLACK, 0);
    for (uint32_t x = 0; x < TEST_SCREEN_SIZE; x++) {
        assert_pixel(&s->picture, x, 12, grey(sqrtf(0.5F)), 1);
    }
    light = (limn_light){.type = LIMN_SPOT_LIGHT, .intensity = 40, .inner_cone = 0.7F};
    limn_set_node_light(s->ctx, lamp, &light);
    shoot(s);
    assert_at(s, 0, 0, LIMN_BLACK, 0);
    const test_picture shadowed = s->picture;
    s->picture.pixels = NULL;
    light.no_shadow = true;
    limn_set_node_light(s->ctx, lamp, &light);
    shoot(s);
    assert_true(color_at(s, 0, 0) > grey(0.3F));
    assert_memory_equal(shadowed.pixels, s->picture.pixels, sizeof(limn_color) * TEST_SCREEN_SIZE * 16);
    test_free_picture(&(test_picture){shadowed.pixels});
}

static void cascades_reach_from_near_to_far(void **state) {
    stage *s = *state;
    const limn_vec4 level = limn_axis_rotation((limn_vec3){1, 0, 0}, -SDL_PI_F / 2);
    add_quad(s, lambert(s), (limn_transform){.rotation = level, .scale = {400, 400, 1}});
    add_quad(s, (limn_material){0}, (limn_transform){{0, 20, -6}, level});
    add_quad(s, (limn_material){0}, (limn_transform){{0, 20, -40}, level, {8, 50, 1}});
    add_light(s, (limn_light){.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F}, (limn_vec3){0},
              (limn_vec3){0, -1, 0});
    s->view.camera = (limn_camera){.eye = {0, 2, 0}, .target = {0, 1, -6}};
    s->view.shadows = true;
    s->view.shadow_size = 512;
    shoot(s);
    const struct {
        limn_vec3 place;
        limn_color color;
    } spots[] = {
        {{0, 0, -6}, LIMN_BLACK}, {{1, 0, -6}, LIMN_WHITE}, {{0, 0, -30}, LIMN_BLACK}, {{9, 0, -30}, LIMN_WHITE}};
    for (size_t i = 0; i < SDL_arraysize(spots); i++) {
        limn_vec3 at;
        assert_true(limn_project(&s->view.camera, (limn_rect){0, 0, 64, 64}, spots[i].place, &at));
        assert_pixel(&s->picture, (uint32_t)at.x, (uint32_t)at.y, spots[i].color, 1);
    }
}

static void white_surfaces_vanish_in_an_even_environment(void **state) {
    stage *s = *state;
    for (int i = 0; i < 16; i++) {
        const int row = i / 4;
        limn_gltf_material factors = limn_basic_material(LIMN_WHITE, row % 2, (float)(i % 4) / 3);
        factors.clearcoat = row == 2;
        factors.sheen_color.x = factors.sheen_color.y = factors.sheen_color.z = factors.sheen_roughness = row == 3;
        add_quad(s, material_of(s, factors),
                 (limn_transform){{i % 4 - 1.5F, row - 1.5F, 0}, limn_axis_rotation((limn_vec3){0, 1, 0}, 0.3F * row)});
    }
    s->view.no_environment = false;
    s->view.environment = s->white;
    s->view.environment_intensity = 0.5F;
    s->view.sky = true;
    shoot(s);
    for (uint32_t i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        assert_pixel(&s->picture, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE, grey(0.5F), 1);
    }
}

// Red shines from where x > 0, green from y > 0 and blue from z > 0, so a matt surface gets (1 + n) / 2.
static void an_environment_lights_from_its_own_directions(void **state) {
    enum { WIDTH = 64, HEIGHT = 32 };
    stage *s = *state;
    static limn_vec3 pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            pixels[y][x] = (limn_vec3){x >= WIDTH / 4 && x < 3 * WIDTH / 4, y < HEIGHT / 2, x >= WIDTH / 2};
        }
    }
    s->view.no_environment = false;
    s->view.environment = limn_load_environment(
        s->ctx, &(limn_environment_desc){.pixels = &pixels[0][0].x, .width = WIDTH, .height = HEIGHT});
    const limn_vec4 facing = limn_aim_rotation((limn_vec3){-0.48F, 0.6F, -0.64F});
    add_quad(s, lambert(s), (limn_transform){.rotation = facing});
    add_quad(s, material_of(s, limn_basic_material(LIMN_WHITE, 1, 0)), (limn_transform){{1, 0, 0}, facing});
    s->view.sky = true;
    shoot(s);
    assert_at(s, 0, 0, encoded(0.74F, 0.2F, 0.82F), 2);
    assert_at(s, 1, 0, RED, 2);
    assert_at(s, -1.5F, 1.5F, GREEN, 0);
    assert_at(s, 1.5F, -1.5F, RED, 0);
    s->view.environment_rotation = SDL_PI_F / 2; // what shone from +Z now shines from +X
    shoot(s);
    assert_at(s, 0, 0, encoded(0.18F, 0.2F, 0.74F), 2);
    limn_destroy_environment(s->ctx, s->view.environment);
}

// The sun is four texels about +X, and gives a matt surface that faces it a half.
static void a_sun_in_the_environment_follows_the_cosine(void **state) {
    enum { WIDTH = 512, HEIGHT = 256 };
    stage *s = *state;
    static limn_vec3 pixels[HEIGHT][WIDTH];
    const float texel = SDL_PI_F / HEIGHT, radiance = 0.5F * SDL_PI_F / (4 * texel * texel);
    for (int i = 0; i < 4; i++) {
        pixels[HEIGHT / 2 - i / 2][WIDTH / 2 - i % 2] = (limn_vec3){radiance, radiance, radiance};
    }
    s->view.no_environment = false;
    s->view.environment = limn_load_environment(
        s->ctx, &(limn_environment_desc){.pixels = &pixels[0][0].x, .width = WIDTH, .height = HEIGHT});
    add_quad(s, lambert(s), (limn_transform){0});
    for (int degrees = -20; degrees <= 90; degrees += 10) { // above the surface
        const float height = (float)degrees * SDL_PI_F / 180;
        s->view.environment_rotation = -height;
        shoot(s);
        const float stored = (float)(color_at(s, 0, 0) & 255) / 255;
        const float light = stored <= 0.04045F ? stored / 12.92F : powf((stored + 0.055F) / 1.055F, 2.4F);
        assert_float_equal(light, 0.5F * fmaxf(sinf(height), 0), degrees == 0 ? 0.02 : 0.01);
    }
    limn_destroy_environment(s->ctx, s->view.environment);
}

static void the_studio_shows_colours_about_as_they_are(void **state) {
    stage *s = *state;
    add_quad(s, lambert(s), LARGE);
    s->view.no_environment = false;
    s->view.exposure = 0.5F;
    shoot(s);
    assert_at(s, 0, 0, grey(0.5F), 16);
}

static void scenes_draw_in_an_external_pass(void **state) {
    stage *s = *state;
    add_quad(s, unlit(s, RED), (limn_transform){0});
    add_quad(s, unlit(s, LIMN_RGBA(0, 255, 0, 51)), (limn_transform){.position = {1, 0, 1}});
    const limn_texture depth = limn_create_texture(
        s->ctx, &(limn_texture_desc){64, 64, limn_depth_format(s->ctx), .usage = LIMN_TEXTURE_TARGET});
    const SDL_GPUColorTargetInfo color = {limn_sdl_texture(s->ctx, limn_target_texture(s->ctx, (limn_target){0})),
                                          .load_op = SDL_GPU_LOADOP_CLEAR};
    const SDL_GPUDepthStencilTargetInfo depths = {limn_sdl_texture(s->ctx, depth), 1, SDL_GPU_LOADOP_CLEAR};
    limn_begin_external_pass(
        s->ctx, &(limn_external_pass_desc){64, 64, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, limn_depth_format(s->ctx)});
    assert_ok(limn_draw_scene(s->ctx, s->scene, &s->view));
    limn_end_pass(s->ctx);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(limn_sdl_device(s->ctx));
    assert_ok(limn_record_frame(s->ctx, commands));
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depths);
    assert_ok(limn_record_external_pass(s->ctx, commands, pass));
    SDL_EndGPURenderPass(pass);
    assert_ok(SDL_SubmitGPUCommandBuffer(commands));
    s->picture = test_read_screen(s->ctx);
    assert_at(s, 0, 0, RED, 0);
    assert_at(s, 1, 0, LIMN_RGBA(0, 51, 0, 51), 1);
}

const struct CMUnitTest light_tests[] = {
    stage_test(every_tier_follows_the_specification),
    stage_test(specular_glossiness_sets_the_reflectance_and_the_roughness),
    stage_test(diffuse_transmission_takes_its_share_from_behind),
    stage_test(lamps_fade_with_distance_range_and_cone),
    stage_test(shadows_fall_where_they_should_and_nowhere_else),
    stage_test(cascades_reach_from_near_to_far),
    stage_test(white_surfaces_vanish_in_an_even_environment),
    stage_test(an_environment_lights_from_its_own_directions),
    stage_test(a_sun_in_the_environment_follows_the_cosine),
    stage_test(the_studio_shows_colours_about_as_they_are),
    stage_test(scenes_draw_in_an_external_pass),
};
const size_t light_test_count = SDL_arraysize(light_tests);
