// Each part of a file arrives in its place in the structs.
#include "models.h"

#include <math.h>

static void defaults_are_the_specifications(void **state) {
    (void)state;
    limn_gltf *model =
        must_load("'materials':[{}],'nodes':[{}],'samplers':[{'magFilter':9987}],'textures':[{}],'scenes':[{}]");
    const limn_gltf_material *material = model->materials;
    assert_memory_equal(material, limn_gltf_default_material(), sizeof *material);
    assert_true(material->metallic == 1 && material->roughness == 1 && material->base_color.w == 1);
    assert_true(material->ior == 1.5f && material->alpha_cutoff == 0.5f && isinf(material->attenuation_distance));
    assert_true(material->iridescence_thickness_max == 400 && material->specular == 1 && material->features == 0);
    for (size_t slot = 0; slot < LIMN_GLTF_SLOT_COUNT; slot++) {
        const limn_gltf_map *map = &material->maps[slot];
        assert_true(map->texture == NONE && map->strength == 1 && map->scale.x == 1 && map->scale.y == 1);
    }
    const limn_mat4 local = limn_gltf_local_matrix(model->nodes);
    for (size_t i = 0; i < 16; i++) {
        assert_true(local.m[i] == (float)(i % 5 == 0));
    }
    assert_true(model->nodes[0].visible && !model->nodes[0].extra && !*model->nodes[0].name);
    assert_int_equal(model->samplers[0].wrap_t, LIMN_GLTF_REPEAT);
    assert_int_equal(model->samplers[0].mag_filter, LIMN_GLTF_DEFAULT_FILTER);
    assert_int_equal(model->textures[0].image, NONE);
    assert_int_equal(model->scene, 0);
    limn_free_gltf(model);
}

// The factors count up in the order of the struct, and each map's texCoord is its slot.
static void every_material_extension_is_read(void **state) {
    (void)state;
#define MAP(key, slot) "'" key "Texture':{'index':0,'texCoord':" #slot "}"
#define KHR(name) "'KHR_materials_" name "':"
    limn_gltf *model = must_load(
        "'textures':[{}],'extensionsRequired':['KHR_materials_dispersion','KHR_materials_variants'],"
        "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[7,8,9],"
        "'pbrMetallicRoughness':{'baseColorFactor':[1,2,3,4],'metallicFactor':5,'roughnessFactor':6," MAP("baseColor", 0) "," MAP("metallicRoughness", 1) "},"
                                                                                                                                                          "'normalTexture':{'index':0,'texCoord':2,'scale':3},'occlusionTexture':{'index':0,'texCoord':3,'strength':0.5},"
                                                                                                                                                          "'emissiveTexture':{'extensions':{'KHR_texture_transform':{'texCoord':4,'offset':[1,2],'rotation':3,'scale':[4,5]}},"
                                                                                                                                                          "'index':0,'texCoord':9},'extensions':{" KHR("unlit") "{}," KHR("emissive_strength") "{'emissiveStrength':10}," KHR("ior") "{'ior':11}," KHR("specular") "{'specularFactor':12,'specularColorFactor':[13,14,15]," MAP("specular", 5) "," MAP("specularColor", 6) "}," KHR("clearcoat") "{'clearcoatFactor':16,'clearcoatRoughnessFactor':17," MAP("clearcoat", 7) "," MAP("clearcoatRoughness", 8) "," MAP("clearcoatNormal",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     9) "}," KHR("sheen") "{'sheenColorFactor':[18,19,20],'sheenRoughnessFactor':21," MAP("sheenColor",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                          10) "," MAP("sheenRoughness",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                      11) "}," KHR("transmission") "{'transmissionFactor':22," MAP("transmission",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                   12) "}," KHR("volume") "{'thicknessFactor':23,'attenuationDistance':24,'attenuationColor':[25,26,27]," MAP("thickness",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                              13) "}," KHR("dispersion") "{'dispersion':28}," KHR("iridescence") "{'iridescenceFactor':29,'iridescenceIor':30,'iridescenceThicknessMinimum':31,"
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                 "'iridescenceThicknessMaximum':32," MAP(
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                     "iridescence", 14) "," MAP("iridescenceThickness",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                15) "}," KHR("anisotropy") "{'anisotropyStrength':33,'anisotropyRotation':34," MAP("anisotropy",
                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                   16) "}," KHR("diffuse_transmission") "{'diffuseTransmissionFactor':35,'diffuseTransmissionColorFactor':[36,37,38]," MAP("diffuseTransmission", 17) "," MAP("diffuseTransmissionColor", 18) "}," KHR("pbrSpecularGlossiness") "{'diffuseFactor':[39,40,41,42],'specularFactor':[43,44,45],'glossinessFactor':46," MAP("diffuse", 19) "," MAP("specularGlossiness", 20) "}}}]");
    const limn_gltf_material *material = model->materials;
    float factors[46];
    SDL_memcpy(factors, (const char *)material + offsetof(limn_gltf_material, base_color), sizeof factors);
    for (size_t i = 0; i < SDL_arraysize(factors); i++) {
        assert_int_equal(factors[i], i + 1);
    }
    for (uint32_t slot = 0; slot < LIMN_GLTF_SLOT_COUNT; slot++) {
        assert_int_equal(material->maps[slot].texture, 0);
        assert_int_equal(material->maps[slot].texcoord, slot);
    }
    const limn_gltf_map *map = &material->maps[LIMN_GLTF_EMISSIVE_MAP];
    assert_true(map->offset.x == 1 && map->offset.y == 2 && map->rotation == 3 && map->scale.x == 4 &&
                map->scale.y == 5);
    assert_true(material->maps[LIMN_GLTF_NORMAL_MAP].strength == 3 &&
                material->maps[LIMN_GLTF_OCCLUSION_MAP].strength == 0.5f);
    assert_true(material->alpha_mode == LIMN_GLTF_MASK && material->alpha_cutoff == 0.25f && material->double_sided);
    assert_int_equal(material->features, 2 * LIMN_GLTF_SPECULAR_GLOSSINESS - 1);
    assert_null(material->extra);
    limn_free_gltf(model);
}

static void extras_and_unknown_extensions_are_kept(void **state) {
    (void)state;
    limn_gltf *model =
        must_load("'extras':[1, 2],'materials':[{'extras':{'a' : null},'extensions':{'A':{},'KHR_materials_ior':"
                  "{'extras':7},'B':[1],'C':true},'pbrMetallicRoughness':{'extensions':{'D':0}}}]");
    assert_string_equal(model->extra->extras, "[1, 2]");
    const limn_gltf_extra *extra = model->materials[0].extra;
    assert_string_equal(extra->extras, "{\"a\" : null}");
    const limn_gltf_extension expected[] = {
        {"A", "{}"}, {"KHR_materials_ior.extras", "7"}, {"B", "[1]"}, {"C", "true"}, {"pbrMetallicRoughness.D", "0"}};
    assert_int_equal(extra->extension_count, SDL_arraysize(expected));
    for (size_t i = 0; i < SDL_arraysize(expected); i++) {
        assert_string_equal(extra->extensions[i].name, expected[i].name);
        assert_string_equal(extra->extensions[i].json, expected[i].json);
    }
    limn_free_gltf(model);
}

static void nodes_carry_their_extensions(void **state) {
    (void)state;
    limn_gltf *model = must_load(
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'red'},{'name':'blue'}]},'KHR_lights_punctual':"
        "{'lights':[{'type':'spot','color':[1,0,0],'intensity':9,'spot':{'innerConeAngle':0.5}}]}},'materials':[{},{}],"
        "'cameras':[{'type':'orthographic','orthographic':{'xmag':1,'ymag':2,'znear':3,'zfar':4}}],"
        "'accessors':[{'componentType':5126,'type':'VEC3','count':5},{'componentType':5126,'type':'VEC2','count':5}],"
        "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_12':1,'TEXCOORD_01':0,'_ID':1},"
        "'targets':[{'POSITION':0},{'TANGENT':0}],'extensions':{'KHR_materials_variants':{'mappings':"
        "[{'material':1,'variants':[1]}]}}}]}],"
        "'nodes':[{'mesh':0,'camera':0,'extensions':{'KHR_lights_punctual':{'light':0},'KHR_node_visibility':"
        "{'visible':false},'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0,'_ID':1}}}},{'mesh':0,'weights':[1,2,3]}"
        "]");
    const limn_gltf_node *node = model->nodes;
    assert_true(!node->visible && node->light == 0 && node->camera == 0);
    assert_true(node->instances->count == 5 && node->instances->scale == 0 && node->instances->rotation == NONE);
    assert_true(node->weight_count == 2 && node->weights[0] == 0.5f && node->weights[1] == 0);
    assert_true(node[1].weight_count == 2 && node[1].weights[1] == 2);
    const limn_gltf_light *light = model->lights;
    assert_true(light->type == LIMN_GLTF_SPOT && light->color.y == 0 && light->intensity == 9 && light->range == 0);
    assert_true(light->inner_cone_angle == 0.5f && light->outer_cone_angle == SDL_PI_F / 4);
    assert_true(model->cameras->projection == LIMN_GLTF_ORTHOGRAPHIC && model->cameras->ymag == 2 &&
                model->cameras->zfar == 4);
    const limn_gltf_primitive *primitive = model->meshes->primitives;
    assert_ptr_equal(limn_gltf_find(model, &primitive->attributes, LIMN_GLTF_TEXCOORD, 12), &model->accessors[1]);
    assert_null(limn_gltf_find(model, &primitive->attributes, LIMN_GLTF_TEXCOORD, 1));
    assert_int_equal(primitive->mappings->material, 1);
    assert_string_equal(model->variants[primitive->mappings->variants[0]].name, "blue");
    limn_free_gltf(model);
}

static void animation_pointers_become_targets(void **state) {
    (void)state;
    static const struct {
        const char *pointer;
        limn_gltf_path path;
        uint32_t target, offset, width;
    } cases[] = {
        {"/nodes/1/rotation", LIMN_GLTF_PATH_ROTATION, 1, 0, 4},
        {"/nodes/0/weights/1", LIMN_GLTF_PATH_WEIGHTS, 0, 1, 1},
        {"/nodes/1/extensions/KHR_node_visibility/visible", LIMN_GLTF_PATH_VISIBLE, 1, 0, 1},
        {"/materials/1/emissiveFactor", LIMN_GLTF_PATH_MATERIAL, 1, offsetof(limn_gltf_material, emissive), 3},
        {"/materials/0/extensions/KHR_materials_sheen/sheenColorTexture/extensions/KHR_texture_transform/scale",
         LIMN_GLTF_PATH_MATERIAL, 0, offsetof(limn_gltf_material, maps[LIMN_GLTF_SHEEN_COLOR_MAP].scale), 2},
        {"/cameras/0/perspective/yfov", LIMN_GLTF_PATH_CAMERA, 0, offsetof(limn_gltf_camera, yfov), 1},
        {"/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle", LIMN_GLTF_PATH_LIGHT, 0,
         offsetof(limn_gltf_light, outer_cone_angle), 1},
        {"/materials/0/normalTexture/index", LIMN_GLTF_PATH_OTHER, NONE, 0, 0},
        {"/nodes/1/weights", LIMN_GLTF_PATH_OTHER, NONE, 0, 0},
        {"/extensions/VENDOR/thing", LIMN_GLTF_PATH_OTHER, NONE, 0, 0},
    };
    const float times[] = {0.5f, 2};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        char members[2048];
        SDL_snprintf(
            members, sizeof members,
            "'nodes':[{'mesh':0},{}],'meshes':[{'primitives':[{'attributes':{},'targets':[{},{}]}]}],"
            "'materials':[{},{}],'cameras':[{'type':'perspective'}],"
            "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot'}]}},'accessors':["
            "{'bufferView':0,'componentType':5126,'type':'SCALAR','count':2},{'componentType':5126,'type':'%s','count':"
            "6}],"
            "'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'CUBICSPLINE'}],'channels':[{'sampler':0,"
            "'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'%s'}}}}]}]",
            (const char *[]){"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"}[cases[i].width], cases[i].pointer);
        limn_gltf *model = load_members(members, times, sizeof times, NULL);
        assert_ok(model);
        const limn_gltf_channel *channel = model->animations->channels;
        assert_string_equal(channel->pointer, cases[i].pointer);
        assert_int_equal(channel->path, cases[i].path);
        assert_int_equal(channel->target, cases[i].target);
        assert_int_equal(channel->offset, cases[i].offset);
        assert_int_equal(channel->width, cases[i].width);
        assert_true(model->animations->start == 0.5f && model->animations->end == 2);
        limn_free_gltf(model);
    }
}

static void harmless_breaches_load(void **state) {
    (void)state;
    limn_gltf *model =
        must_load("'accessors':[{'componentType':5126,'type':'VEC2','count':1,'min':[1],'max':[1,2]},"
                  "{'componentType':5126,'type':'VEC2','count':1,'min':[null,0],'max':[]}],"
                  "'scenes':[{'nodes':[1,3,1,2]}],'nodes':[{'children':[1,4]},{'children':[2]},{},{},{}]");
    assert_true(!model->accessors[0].min && model->accessors[0].max[1] == 2);
    assert_true(!model->accessors[1].min && !model->accessors[1].max);
    assert_int_equal(model->scenes->node_count, 2);
    assert_memory_equal(model->scenes->nodes, ((uint32_t[]){1, 3}), 8);
    assert_true(model->nodes[1].parent == NONE && model->nodes[2].parent == 1);
    assert_memory_equal(model->node_order, ((uint32_t[]){0, 4, 1, 2, 3}), 20);
    limn_free_gltf(model);
}

int run_schema_tests(void) {
    const struct CMUnitTest schema[] = {
        cmocka_unit_test(defaults_are_the_specifications),        cmocka_unit_test(every_material_extension_is_read),
        cmocka_unit_test(extras_and_unknown_extensions_are_kept), cmocka_unit_test(nodes_carry_their_extensions),
        cmocka_unit_test(animation_pointers_become_targets),      cmocka_unit_test(harmless_breaches_load),
    };
    return cmocka_run_group_tests(schema, NULL, NULL);
}
