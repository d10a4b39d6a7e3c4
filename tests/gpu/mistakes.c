// What would draw nothing, or the wrong thing, is refused by name.
#include "quads.h"

#include "test_shaders.h"

static const limn_render_state REPLACE = {0};
static const limn_draw_desc QUAD = {.count = 4};

#define REFUSED(call, message) (assert_false(call), assert_mistake(message), assert_error(message))

static void drawing_before_a_pipeline_is_bound(void **state) {
    limn_context *ctx = *state;
    REFUSED(limn_draw(ctx, &QUAD), "limn_draw: no pass is open");
    limn_begin_pass(ctx, NULL);
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), WHOLE, RED);
    limn_end_pass(ctx);
    limn_begin_pass(ctx, NULL);
    REFUSED(limn_draw(ctx, &QUAD), "limn_draw: no pipeline is bound");
    limn_end_pass(ctx);
    expect_only_rect(ctx, WHOLE, 0, 0);
}

static void an_empty_slot(void **state) {
    limn_context *ctx = *state;
    limn_begin_pass(ctx, NULL);
    limn_bind_pipeline(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE));
    REFUSED(limn_draw(ctx, &QUAD), "uniform slot 0 of quad.vert ('Quad') is empty");
    set_quad(ctx, WHOLE);
    REFUSED(limn_draw(ctx, &QUAD), "texture slot 0 of texture.frag");

    limn_pipeline_desc desc = {
        .program = limn_create_program(ctx, &(limn_program_desc){&test_instanced_vert, &test_smooth_frag}),
        .attributes = {{NULL, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2}, {NULL, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2}},
    };
    REFUSED(limn_create_pipeline(ctx, &desc).id, "instanced.vert reads 'SHADE', but no attribute has that name");
    desc.attributes[2].format = SDL_GPU_VERTEXELEMENTFORMAT_UINT;
    limn_bind_pipeline(ctx, limn_create_pipeline(ctx, &desc));
    REFUSED(limn_draw(ctx, &QUAD), "storage buffer slot 0 of instanced.vert ('palette') is empty");
    limn_bind_storage_buffer(ctx, LIMN_VERTEX, 0, limn_allocate(ctx, LIMN_STORAGE_BUFFER, 16).buffer);
    REFUSED(limn_draw(ctx, &QUAD), "vertex buffer slot 0 of instanced.vert is empty");
    REFUSED(limn_draw(ctx, &(limn_draw_desc){.count = 3, .indexed = true}), "the index buffer slot is empty");
    limn_end_pass(ctx);
}

static void a_pipeline_for_another_colour_format(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline pipeline = limn_create_pipeline(
        ctx, &(limn_pipeline_desc){.program =
                                       limn_create_program(ctx, &(limn_program_desc){limn_get_shader(LIMN_QUAD_VERT),
                                                                                     limn_get_shader(LIMN_SOLID_FRAG)}),
                                   .color_format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
                                   .label = "glow"});
    limn_begin_pass(ctx, NULL);
    REFUSED(limn_bind_pipeline(ctx, pipeline),
            "the colour format of 'glow' is R16G16B16A16_FLOAT, but the target's is R8G8B8A8_UNORM");
    limn_end_pass(ctx);
}

static void a_scissor_past_the_target(void **state) {
    limn_context *ctx = *state;
    limn_begin_pass(ctx, NULL);
    REFUSED(limn_set_scissor(ctx, &(limn_irect){60, 0, 5, 5}),
            "the scissor of 5 by 5 at (60, 0) reaches past the target");
    REFUSED(limn_set_scissor(ctx, &(limn_irect){0, -1, 5, 5}), "reaches past the target");
    REFUSED(limn_set_scissor(ctx, &(limn_irect){1, 1, INT32_MAX, 5}), "reaches past the target");
    REFUSED(limn_set_viewport(ctx, &(limn_irect){0, 0, 0, 5}), "is empty");
    REFUSED(limn_set_viewport(ctx, &(limn_irect){1, 0, 64, 5}), "reaches past the target");
    limn_end_pass(ctx);
}

static void a_uniform_block_of_the_wrong_size(void **state) {
    limn_context *ctx = *state;
    static const uint8_t bytes[LIMN_MAX_UNIFORM_SIZE + 1];
    limn_begin_pass(ctx, NULL);
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), WHOLE, RED);
    for (size_t size = 28; size <= 36; size += 8) {
        limn_set_uniforms(ctx, LIMN_VERTEX, 0, bytes, size);
        REFUSED(limn_draw(ctx, &QUAD), "the uniform block 'Quad' of quad.vert has 32 bytes, but was given");
    }
    REFUSED(limn_set_uniforms(ctx, LIMN_VERTEX, 0, bytes, sizeof bytes), "4097 bytes are not from 1 to 4096");
    limn_end_pass(ctx);
}

static void a_stale_handle(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline pipeline = quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE);
    const limn_texture texture = one_texel(ctx, RED);
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){4, 4});
    const limn_buffer buffer = limn_create_buffer(ctx, &(limn_buffer_desc){.size = 4});
    limn_begin_pass(ctx, NULL);
    copy(ctx, pipeline, WHOLE, texture);
    limn_destroy_texture(ctx, texture);
    one_texel(ctx, GREEN); // takes its slot
    REFUSED(limn_draw(ctx, &QUAD), "the texture handle is stale");
    limn_destroy_pipeline(ctx, pipeline);
    REFUSED(limn_draw(ctx, &QUAD), "the pipeline handle is stale");
    limn_destroy_target(ctx, target);
    REFUSED(limn_begin_pass(ctx, &(limn_pass_desc){.target = target}), "the target handle is stale");
    limn_end_pass(ctx);
    limn_end_pass(ctx);
    limn_destroy_buffer(ctx, buffer);
    limn_destroy_buffer(ctx, buffer);
    assert_mistake("limn_destroy_buffer: the buffer handle is stale");
    expect_only_rect(ctx, WHOLE, RED, 0);
}

static void sampling_or_destroying_the_current_target(void **state) {
    limn_context *ctx = *state;
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){4, 4, .label = "mirror"});
    const limn_texture texture = limn_target_texture(ctx, target);
    limn_begin_pass(ctx, NULL);
    copy(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE), WHOLE, texture);
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
    REFUSED(limn_draw(ctx, &QUAD), "limn_draw: 'mirror' is the current target");
    REFUSED(limn_bind_texture(ctx, LIMN_FRAGMENT, 0, texture, (limn_sampler){0}), "'mirror' is the current target");
    limn_destroy_target(ctx, target);
    assert_mistake("a pass is still open on 'mirror'");
    limn_end_pass(ctx);
    limn_end_pass(ctx);
}

static void comparing_a_colour_texture(void **state) {
    limn_context *ctx = *state;
    limn_begin_pass(ctx, NULL);
    limn_bind_pipeline(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE));
    set_quad(ctx, WHOLE);
    const limn_sampler comparing = limn_get_sampler(ctx, &(limn_sampler_desc){.compare = LIMN_LESS});
    limn_bind_texture(ctx, LIMN_FRAGMENT, 0, one_texel(ctx, RED), comparing);
    REFUSED(limn_draw(ctx, &(limn_draw_desc){.count = 4}), "compares, which needs a depth texture");
    limn_end_pass(ctx);
}

static void a_wrong_desc(void **state) {
    limn_context *ctx = *state;
    REFUSED(limn_create_texture(ctx, &(limn_texture_desc){0, 4}).id, "the width and height are 0 and 4");
    REFUSED(limn_create_texture(ctx, &(limn_texture_desc){4, 8, .kind = LIMN_TEXTURE_CUBE}).id, "must be square");
    REFUSED(
        limn_create_texture(ctx, &(limn_texture_desc){16384, 16384, .kind = LIMN_TEXTURE_2D_ARRAY, .layers = 64}).id,
        "65536 MiB, over the limit");
    assert_false(limn_create_target(ctx, &(limn_target_desc){4, 4, SDL_GPU_TEXTUREFORMAT_A8_UNORM}).id);
    assert_error("no 2D textures in A8_UNORM for that usage");
    const limn_texture_desc volume = {4, 4, 0, LIMN_TEXTURE_3D, .layers = 4, .levels = 2, .usage = LIMN_TEXTURE_TARGET};
    REFUSED(limn_create_texture(ctx, &volume).id, "a 3D texture that has mipmaps");
    REFUSED(limn_create_buffer(ctx, &(limn_buffer_desc){0}).id, "limn_buffer_desc.size is 0");
    REFUSED(limn_create_target(ctx, &(limn_target_desc){4, 4, .samples = 3}).id, "samples is 3");
    REFUSED(limn_create_target(ctx, &(limn_target_desc){.texture = one_texel(ctx, 0)}).id,
            "lacks the usage LIMN_TEXTURE_TARGET");
    REFUSED(limn_create_target(ctx, &(limn_target_desc){.texture = limn_target_texture(ctx, (limn_target){0})}).id,
            "only the zero target draws into it");
    REFUSED(limn_write_texture(ctx, one_texel(ctx, 0), &(limn_region){UINT32_MAX, 0, 2, 1}, "12345678"),
            "reaches past");
    REFUSED(limn_create_program(ctx, &(limn_program_desc){&test_smooth_frag, &test_smooth_frag}).id,
            "smooth.frag is not a vertex shader");
    REFUSED(limn_create_program(ctx, &(limn_program_desc){limn_get_shader(LIMN_QUAD_VERT), &test_smooth_frag}).id,
            "at location 0 as float4, but quad.vert writes");
}

static void unbalanced_passes_and_groups(void **state) {
    limn_context *ctx = *state;
    limn_end_pass(ctx);
    assert_mistake("limn_end_pass: no pass is open");
    limn_begin_pass(ctx, &(limn_pass_desc){.label = "labelled"});
    limn_pop_group(ctx);
    assert_mistake("no group is open in this pass");
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), WHOLE, BLUE);
    limn_color texel;
    REFUSED(limn_read_texture(ctx, one_texel(ctx, 0), NULL, &texel), "nothing can be read back inside a pass");
    assert_ok(limn_end_frame(ctx));
    assert_mistake("limn_end_frame: a pass is still open");
    expect_only_rect(ctx, WHOLE, BLUE, 0);
}

int test_mistakes(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(drawing_before_a_pipeline_is_bound),
        gpu_test(an_empty_slot),
        gpu_test(a_pipeline_for_another_colour_format),
        gpu_test(a_scissor_past_the_target),
        gpu_test(a_uniform_block_of_the_wrong_size),
        gpu_test(a_stale_handle),
        gpu_test(sampling_or_destroying_the_current_target),
        gpu_test(comparing_a_colour_texture),
        gpu_test(a_wrong_desc),
        gpu_test(unbalanced_passes_and_groups),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
