// What the scene tests share: a scene seen by an orthographic camera, in which a metre is 16 pixels and the origin is
// the middle of the screen, with no tone mapping, so that pixels can be worked out by hand.
#ifndef LIMN_TEST_SCENE_STAGE_H
#define LIMN_TEST_SCENE_STAGE_H

#include "model_file.h"
#include "support/gpu.h"

#include <limn/scene.h>
#include <math.h>

typedef struct stage {
    limn_context *ctx;
    limn_scene scene;
    limn_view_desc view;
    limn_model quad;        // unlit white, from -0.5 to 0.5, facing +Z, with UVs from the top left
    limn_environment white; // 1 in every direction
    test_picture picture;
} stage;

// Each test gets a fresh scene and view in one context.
#define stage_test(function) cmocka_unit_test_setup_teardown(function, open_stage, close_stage)
int open_stage(void **state);
int close_stage(void **state);

extern const struct CMUnitTest material_tests[], light_tests[], animation_tests[], editing_tests[], limit_tests[],
    solid_tests[];
extern const size_t material_test_count, light_test_count, animation_test_count, editing_test_count, limit_test_count,
    solid_test_count;

#define RED LIMN_RGB(255, 0, 0)
#define GREEN LIMN_RGB(0, 255, 0)
#define BLUE LIMN_RGB(0, 0, 255)

// Draws over transparency, into `picture`.
void shoot(stage *s);
limn_color color_at(const stage *s, float x, float y);
#define assert_at(s, x, y, color, tolerance)                                                                           \
    assert_pixel(&(s)->picture, (uint32_t)(32 + 16 * (x)), (uint32_t)(32 - 16 * (y)), color, tolerance)
#define assert_near(value, expected) assert_float_equal((value), (expected), 1e-4)

// Opaque, from linear values.
limn_color encoded(float r, float g, float b);
limn_color grey(float value);

limn_material unlit(stage *s, limn_color color);
limn_material material_of(stage *s, limn_gltf_material factors);
limn_node add_quad(stage *s, limn_material material, limn_transform transform);
limn_node add_light(stage *s, limn_light light, limn_vec3 position, limn_vec3 direction);

// A file that has the quad's positions, normals, UVs and indices as accessors 0 to 3.
model_file begin_quad_file(void);
#define QUAD "'indices':3,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2"
#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"
#define FLOATS(file, width, ...)                                                                                       \
    model_add_accessor(file, (const float[]){__VA_ARGS__}, (width) * sizeof(float),                                    \
                       sizeof((const float[]){__VA_ARGS__}) / sizeof(float) / (width), width, LIMN_GLTF_F32)

// A texture of one row, with no filtering.
int add_texture(model_file *file, const limn_color *texels, uint32_t width, limn_gltf_wrap wrap);

// Saves it as "model.glb", loads that, and places it.
limn_node place_file(stage *s, model_file *file);

#endif
