// Materials, maps, alpha and output, on pixels that are worked out by hand.
#include "stage.h"
#include "test_shaders.h"

#include <limn/imm.h>

static const limn_transform LARGE = {.scale = {4, 4, 1}};

static void a_quad_covers_its_own_pixels(void **state) {
    stage *s = *state;
    add_quad(s, unlit(s, LIMN_RGB(200, 100, 50)), (limn_transform){.position = {1, 0.5F, 0}});
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){40, 16, 16, 16}), LIMN_RGB(200, 100, 50), 0);
    s->view.crop = (limn_rect){0.5F, 0, 0.5F, 0.5F};
    shoot(s);
    assert_only_rect(&s->picture, ((limn_irect){16, 32, 32, 32}), LIMN_RGB(200, 100, 50), 0);
}

static void tone_curves_follow_their_formulas(void **state) {
    stage *s = *state;
    add_quad(s, (limn_material){0}, LARGE);
    s->view.exposure = 0.5F;
    shoot(s);
    assert_at(s, 0, 0, grey(0.5F), 1);
    s->view.tonemap = LIMN_TONEMAP_NEUTRAL;
    shoot(s);
    assert_at(s, 0, 0, grey(0.46F), 1);
    s->view.exposure = 2;
    shoot(s);
    assert_at(s, 0, 0, grey(1 - 0.0576F / (1.96F - 0.52F)), 1);
    s->view.tonemap = LIMN_TONEMAP_ACES;
    s->view.exposure = 0.3F;
    shoot(s);
    const long level =
        lround(255 * pow((0.5 * 0.5245786 - 0.000090537) / (0.5 * (0.983729 * 0.5 + 0.432951) + 0.238081), 1 / 2.2));
    assert_at(s, 0, 0, LIMN_RGB(level, level, level), 1);
}

static void blending_is_sorted_and_linear(void **state) {
    stage *s = *state;
    add_quad(s, unlit(s, LIMN_RGBA(255, 0, 0, 128)), (limn_transform){.position = {0, 0, 2}, .scale = {4, 4, 1}});
    add_quad(s, unlit(s, LIMN_RGBA(0, 255, 0, 128)), (limn_transform){.position = {0, 0, 1}});
    add_quad(s, unlit(s, BLUE), (limn_transform){.scale = {2, 2, 1}});
    add_quad(s, unlit(s, BLUE), (limn_transform){.position = {-1.5F, 0, 3}});
    shoot(s);
    assert_at(s, 0, 0, encoded(0.5F, 0.25F, 0.25F), 1);
    assert_at(s, 0.75F, 0, encoded(0.5F, 0, 0.5F), 1);
    assert_at(s, 1.5F, 0, LIMN_RGBA(128, 0, 0, 128), 1);
    assert_at(s, -1.5F, 0, BLUE, 0);
}

static void scenes_share_the_pass_and_its_depth(void **state) {
    stage *s = *state;
    const limn_scene other = limn_create_scene(s->ctx, NULL);
    limn_add_node(s->ctx, other,
                  &(limn_node_desc){.model = s->quad, .transform.position.z = 1, .material = unlit(s, RED)});
    add_quad(s, unlit(s, GREEN), (limn_transform){.scale = {2, 2, 1}});
    add_quad(s, unlit(s, LIMN_RGBA(0, 0, 0, 0)), LARGE); // takes it through the float target
    limn_begin_pass(s->ctx, &(limn_pass_desc){.clear = BLUE});
    limn_set_viewport(s->ctx, &(limn_irect){32, 0, 32, 32});
    assert_ok(limn_draw_scene(s->ctx, other, &s->view) && limn_draw_scene(s->ctx, s->scene, &s->view));
    limn_end_pass(s->ctx);
    limn_destroy_scene(s->ctx, other);
    s->picture = test_read_screen(s->ctx);
    assert_pixel(&s->picture, 48, 16, RED, 0);
    assert_pixel(&s->picture, 54, 16, GREEN, 0);
    assert_pixel(&s->picture, 60, 16, BLUE, 0);
    assert_pixel(&s->picture, 32, 40, BLUE, 0);
}

static void immediate_mode_meets_a_scene_in_depth(void **state) {
    stage *s = *state;
    add_quad(s, unlit(s, GREEN), (limn_transform){.scale = {2, 2, 1}});
    s->view.camera = (limn_camera){.eye = {0, 0, 4}, .fov = 2 * atanf(0.5F)};
    const limn_mat4 view = limn_view_matrix(&s->view.camera);
    const limn_mat4 projection = limn_projection_matrix(&s->view.camera, 1);
    limn_imm *imm = limn_immediate(s->ctx);
    limn_begin_pass(s->ctx, NULL);
    limn_load_projection(imm, &projection);
    limn_load_matrix(imm, &view);
    limn_set_depth(imm, LIMN_LESS, true);
    limn_imm_box(imm, (limn_vec3){-2, 0.2F, -1}, (limn_vec3){0, 0.8F, 0.01F}, LIMN_FILLED, RED);
    assert_ok(limn_draw_scene(s->ctx, s->scene, &s->view));
    limn_imm_box(imm, (limn_vec3){0, -0.8F, -1}, (limn_vec3){2, -0.2F, -0.01F}, LIMN_FILLED, BLUE);
    limn_end_pass(s->ctx);
    s->picture = test_read_screen(s->ctx);
    assert_at(s, -0.5F, 0.5F, RED, 0);
    assert_at(s, 0.5F, -0.5F, GREEN, 0);
    assert_at(s, 1.5F, -0.5F, BLUE, 0);
}

static void a_wireframe_shows_only_edges(void **state) {
    stage *s = *state;
    add_quad(s, (limn_material){0}, (limn_transform){.position = {0.03125F, -0.03125F, 0}, .scale = {2, 2, 1}});
    s->view.wireframe = true;
    shoot(s);
    assert_at(s, 1, 0, LIMN_WHITE, 0);
    assert_at(s, 0.5F, -0.25F, 0, 0);
}

static void backs_are_culled_unless_mirrored_or_two_sided(void **state) {
    stage *s = *state;
    limn_gltf_material both = limn_basic_material(LIMN_WHITE, 0, 1);
    both.double_sided = true;
    const limn_vec4 around = limn_axis_rotation((limn_vec3){0, 1, 0}, SDL_PI_F);
    add_quad(s, (limn_material){0}, (limn_transform){{-1, 0, 0}, around});
    add_quad(s, material_of(s, both), (limn_transform){{0, 0, 0}, around});
    add_quad(s, (limn_material){0}, (limn_transform){.position = {1, 0, 0}, .scale = {-1, 1, 1}});
    s->view.channel = LIMN_CHANNEL_NORMAL;
    shoot(s);
    assert_at(s, -1, 0, 0, 0);
    assert_at(s, 0, 0, LIMN_RGB(128, 128, 255), 1);
    assert_at(s, 1, 0, LIMN_RGB(128, 128, 255), 1);
}

static void maps_use_their_sets_transforms_and_wraps(void **state) {
    stage *s = *state;
    model_file file = begin_quad_file();
    const int turned = FLOATS(&file, 2, 1, 0, 1, 1, 0, 0, 0, 1);
    add_texture(&file, (const limn_color[]){LIMN_RGB(100, 150, 200), LIMN_RGBA(0, 255, 0, 100)}, 2,
                LIMN_GLTF_MIRRORED_REPEAT);
    model_add(&file, "materials",
              "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':5,"
              "'extensions':{'KHR_texture_transform':{'scale':[2,1],'offset':[1,0]}}}}," UNLIT "}");
    model_add(&file, "materials",
              "{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}," UNLIT "}");
    model_add(&file, "meshes",
              "{'primitives':[{" QUAD
              ",'TEXCOORD_1':2,'TEXCOORD_2':2,'TEXCOORD_3':2,'TEXCOORD_4':2,'TEXCOORD_5':%d},'material':0}]}",
              turned);
    model_add(&file, "meshes", "{'primitives':[{" QUAD ",'COLOR_0':%d},'material':1}]}",
              FLOATS(&file, 3, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1));
    model_add(&file, "nodes", "{'mesh':0,'translation':[0,1,0],'scale':[4,1,1]}");
    model_add(&file, "nodes", "{'mesh':1,'translation':[0,-1,0],'scale':[4,1,1]}");
    model_add(&file, "nodes", "{'children':[0,1]}");
    place_file(s, &file);
    shoot(s);
    assert_at(s, -1.5F, 1, GREEN, 1); // u falls from 3 to 1
    assert_at(s, -0.5F, 1, LIMN_RGB(100, 150, 200), 1);
    assert_at(s, 0.5F, 1, LIMN_RGB(100, 150, 200), 1);
    assert_at(s, 1.5F, 1, GREEN, 1);
    assert_at(s, -1, -1, LIMN_RGB(0, 150, 200), 1);
    assert_at(s, 1, -1, 0, 0);
}

// Opaque bars, each a quarter of the way to the next, which is two pixels on.
static void fine_masks_keep_their_area_under_msaa(void **state) {
    stage *s = *state;
    limn_color texels[256];
    for (size_t i = 0; i < SDL_arraysize(texels); i++) {
        texels[i] = i % 8 < 2 ? LIMN_WHITE : LIMN_RGBA(255, 255, 255, 0);
    }
    model_file file = begin_quad_file();
    add_texture(&file, texels, SDL_arraysize(texels), LIMN_GLTF_REPEAT);
    model_add(&file, "textures", "{'source':0,'sampler':%d}",
              model_add(&file, "samplers", "{'minFilter':%d}", LIMN_GLTF_LINEAR_MIPMAP_NEAREST));
    model_add(&file, "materials",
              "{'alphaMode':'MASK','alphaCutoff':0.55,'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}," UNLIT
              "}");
    model_add(&file, "meshes", "{'primitives':[{" QUAD "},'material':0}]}");
    model_add(&file, "nodes", "{'mesh':0,'scale':[4,4,1]}");
    place_file(s, &file);
    const limn_target target =
        limn_create_target(s->ctx, &(limn_target_desc){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, .samples = 4});
    assert_ok(limn_begin_pass(s->ctx, &(limn_pass_desc){.target = target}));
    assert_ok(limn_draw_scene(s->ctx, s->scene, &s->view));
    limn_end_pass(s->ctx);
    test_picture picture = test_read_target(s->ctx, target);
    for (uint32_t x = 20; x < 30; x++) {
        assert_in_range(test_pixel(&picture, x, 32) >> 24, x % 2 ? 0 : 126, x % 2 ? 0 : 129);
    }
    test_free_picture(&picture);
    limn_destroy_target(s->ctx, target);
}

static void normal_maps_agree_with_and_without_tangents(void **state) {
    stage *s = *state;
    model_file file = begin_quad_file();
    add_texture(&file, (const limn_color[]){LIMN_RGB(189, 209, 204)}, 1, LIMN_GLTF_REPEAT); // 0.48, 0.64, 0.6
    model_add(
        &file, "materials",
        "{'doubleSided':true,'normalTexture':{'index':0},'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}}");
    model_add(&file, "meshes", "{'primitives':[{" QUAD ",'TANGENT':%d},'material':0}]}",
              FLOATS(&file, 4, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1));
    model_add(&file, "meshes", "{'primitives':[{" QUAD "},'material':0}]}");
    model_add(&file, "meshes",
              "{'primitives':[{'indices':3,'attributes':{'POSITION':0,'TEXCOORD_0':2},'material':0}]}");
    for (int mesh = 0; mesh < 3; mesh++) {
        model_add(&file, "nodes", "{'mesh':%d,'translation':[-1,%d,0]}", mesh, mesh - 1);
        model_add(&file, "nodes", "{'mesh':%d,'translation':[0,%d,0],'scale':[-1,1,1]}", mesh, mesh - 1);
        model_add(&file, "nodes", "{'mesh':%d,'translation':[1,%d,0],'rotation':[0,1,0,0]}", mesh, mesh - 1);
    }
    model_add(&file, "nodes", "{'children':[0,1,2,3,4,5,6,7,8]}");
    place_file(s, &file);
    s->view.channel = LIMN_CHANNEL_NORMAL;
    shoot(s);
    for (int y = -1; y <= 1; y++) {
        assert_at(s, -1, y, LIMN_RGB(189, 209, 204), 2);
        assert_at(s, 0, y, LIMN_RGB(66, 209, 204), 2);
        assert_at(s, 1, y, LIMN_RGB(189, 46, 204), 2); // from behind, the whole normal is reversed
    }
    s->view.channel = LIMN_CHANNEL_EMISSIVE; // the same image, as colour
    shoot(s);
    assert_at(s, 0, 0, LIMN_RGB(189, 209, 204), 1);
}

static void points_and_lines_without_normals_are_unlit(void **state) {
    stage *s = *state;
    const limn_gltf_material red = limn_basic_material(RED, 0, 1);
    const limn_vec3 ends[] = {{-1.03125F, 0.03125F, 0}, {1.03125F, 0.03125F, 0}};
    for (int line = 0; line < 2; line++) {
        const limn_model model =
            limn_create_mesh(s->ctx, &(limn_mesh_desc){.positions = ends,
                                                       .vertex_count = 2,
                                                       .material = &red,
                                                       .primitive = line ? SDL_GPU_PRIMITIVETYPE_LINESTRIP
                                                                         : SDL_GPU_PRIMITIVETYPE_POINTLIST});
        assert_ok(
            limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = model, .transform.position.y = line}).id);
    }
    shoot(s);
    assert_at(s, 1.03F, 0.03F, RED, 0);
    assert_at(s, 0, 0.03F, 0, 0);
    assert_at(s, 0, 1.03F, RED, 0);
}

static limn_gltf_material clear_glass(void) {
    limn_gltf_material glass = limn_basic_material(LIMN_WHITE, 0, 0);
    glass.features = LIMN_GLTF_TRANSMISSION | LIMN_GLTF_VOLUME;
    glass.transmission = 1;
    return glass;
}

static void glass_shows_what_is_behind_less_what_it_absorbs(void **state) {
    stage *s = *state;
    limn_gltf_material glass = clear_glass();
    glass.thickness = 1;
    glass.attenuation_distance = 1;
    glass.attenuation_color = (limn_vec3){1, 0.5F, 0.25F};
    add_quad(s, material_of(s, glass), (limn_transform){.position.z = 1, .scale = {2, 2, 2}});
    add_quad(s, (limn_material){0}, LARGE);
    shoot(s);
    assert_at(s, 0, 0, encoded(0.96F, 0.96F / 4, 0.96F / 16), 1);
    assert_at(s, 1.5F, 0, LIMN_WHITE, 0);
}

// The indices are 1.25, 1.5 and 1.75. At 45 degrees, four metres of glass move red, green and blue 0.73, 1.16 and
// 1.44 metres to the left, so the edge of a white wall parts them.
static void dispersion_bends_blue_most(void **state) {
    stage *s = *state;
    limn_gltf_material glass = clear_glass();
    glass.specular = 0;
    glass.thickness = 4;
    glass.dispersion = 20;
    add_quad(s, material_of(s, glass),
             (limn_transform){.rotation = limn_axis_rotation((limn_vec3){0, 1, 0}, SDL_PI_F / 4)});
    const limn_node wall =
        add_quad(s, (limn_material){0}, (limn_transform){.position = {1.05F, 0, -2}, .scale = {4, 4, 1}});
    shoot(s);
    assert_at(s, 0, 0, RED, 1);
    limn_set_node_position(s->ctx, wall, (limn_vec3){0.75F, 0, -2});
    shoot(s);
    assert_at(s, 0, 0, LIMN_RGB(255, 255, 0), 1);
}

static void a_material_may_have_every_map(void **state) {
    stage *s = *state;
    const limn_texture white =
        limn_create_texture(s->ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &(limn_color){LIMN_WHITE}});
    const limn_texture halves = limn_create_texture(
        s->ctx,
        &(limn_texture_desc){.width = 4, .height = 1, .pixels = (limn_color[]){LIMN_BLACK, LIMN_BLACK, RED, RED}});
    const limn_gltf_material glass = clear_glass();
    limn_material_desc desc = {.factors = &glass};
    for (int slot = LIMN_GLTF_SPECULAR_MAP; slot < LIMN_GLTF_DIFFUSE_MAP; slot++) {
        desc.maps[slot].texture = slot == LIMN_GLTF_TRANSMISSION_MAP ? halves : white; // which is past the bound ones
    }
    add_quad(s, limn_create_material(s->ctx, &desc), (limn_transform){.position.z = 1, .scale = {4, 4, 1}});
    add_quad(s, (limn_material){0}, LARGE);
    shoot(s);
    assert_at(s, -1, 0, LIMN_BLACK, 0);
    assert_at(s, 1, 0, grey(0.96F), 1);
}

static void variants_and_overrides_belong_to_one_copy(void **state) {
    stage *s = *state;
    model_file file = begin_quad_file();
    cJSON_AddRawToObject(file.json, "extensions", "{\"KHR_materials_variants\":{\"variants\":[{\"name\":\"green\"}]}}");
    model_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}," UNLIT "}");
    model_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]}," UNLIT "}");
    model_add(&file, "meshes",
              "{'primitives':[{" QUAD
              "},'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}");
    model_add(&file, "nodes", "{'mesh':0}");
    const limn_node first = place_file(s, &file);
    const limn_node_desc beside = {.model = limn_describe_node(s->ctx, first).model, .transform.position.x = 1};
    const limn_node second = limn_place_model(s->ctx, s->scene, &beside);
    const limn_material blue = unlit(s, BLUE);
    assert_ok(limn_set_variant(s->ctx, first, 0) && limn_set_node_material(s->ctx, second, blue));
    shoot(s);
    assert_at(s, 0, 0, GREEN, 0);
    assert_at(s, 1, 0, BLUE, 0);
    limn_gltf_material faint = limn_basic_material(LIMN_RGBA(0, 0, 255, 51), 0, 1);
    faint.features = LIMN_GLTF_UNLIT;
    assert_ok(limn_update_material(s->ctx, blue, &(limn_material_desc){.factors = &faint}));
    shoot(s);
    assert_at(s, 1, 0, LIMN_RGBA(0, 0, 51, 51), 1);
    limn_destroy_material(s->ctx, blue);
    shoot(s);
    assert_at(s, 1, 0, RED, 0);
    assert_false(limn_set_variant(s->ctx, first, 1));
    assert_mistake("variant 1 was asked for");
}

static void a_users_shader_replaces_a_material(void **state) {
    stage *s = *state;
    limn_gltf_material red = limn_basic_material(RED, 0, 1);
    red.features = LIMN_GLTF_UNLIT;
    const limn_material_desc desc = {
        .factors = &red,
        .program =
            limn_create_program(s->ctx, &(limn_program_desc){limn_material_vertex_shader(), &test_shader_halves_frag}),
        .textures[1].texture = limn_create_texture(
            s->ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &(limn_color){LIMN_RGB(0, 255, 255)}}),
        .uniforms = {&(limn_vec4){1, 1, 0.5F, 1}, sizeof(limn_vec4)},
    };
    add_quad(s, limn_create_material(s->ctx, &desc), LARGE);
    shoot(s);
    assert_at(s, -1, 0, RED, 0);
    assert_at(s, 1, 0, encoded(0, 1, 0.5F), 1);
}

const struct CMUnitTest material_tests[] = {
    stage_test(a_quad_covers_its_own_pixels),
    stage_test(tone_curves_follow_their_formulas),
    stage_test(blending_is_sorted_and_linear),
    stage_test(scenes_share_the_pass_and_its_depth),
    stage_test(immediate_mode_meets_a_scene_in_depth),
    stage_test(a_wireframe_shows_only_edges),
    stage_test(backs_are_culled_unless_mirrored_or_two_sided),
    stage_test(maps_use_their_sets_transforms_and_wraps),
    stage_test(fine_masks_keep_their_area_under_msaa),
    stage_test(normal_maps_agree_with_and_without_tangents),
    stage_test(points_and_lines_without_normals_are_unlit),
    stage_test(glass_shows_what_is_behind_less_what_it_absorbs),
    stage_test(dispersion_bends_blue_most),
    stage_test(a_material_may_have_every_map),
    stage_test(variants_and_overrides_belong_to_one_copy),
    stage_test(a_users_shader_replaces_a_material),
};
const size_t material_test_count = SDL_arraysize(material_tests);
