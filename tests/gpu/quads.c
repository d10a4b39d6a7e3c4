#include "quads.h"

limn_pipeline quad_pipeline(limn_context *ctx, limn_stock_shader fragment, limn_render_state state) {
    const limn_program program = limn_create_program(
        ctx, &(limn_program_desc){.vertex = limn_get_shader(LIMN_QUAD_VERT), .fragment = limn_get_shader(fragment)});
    const limn_pipeline pipeline = limn_create_pipeline(
        ctx,
        &(limn_pipeline_desc){.program = program, .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP, .state = state});
    assert_ok(pipeline.id);
    return pipeline;
}

void set_quad(limn_context *ctx, limn_irect rect) {
    const limn_irect viewport = limn_current_pass(ctx).viewport;
    const limn_quad quad = limn_make_quad((limn_rect){rect.x, rect.y, rect.width, rect.height}, viewport.width,
                                          viewport.height, (limn_rect){0, 0, 1, 1}, 1, 1);
    assert_ok(limn_set_uniforms(ctx, LIMN_VERTEX, 0, &quad, sizeof quad));
}

void fill(limn_context *ctx, limn_pipeline solid, limn_irect rect, limn_color color) {
    const limn_vec4 channels = {(color & 255) / 255.0f, (color >> 8 & 255) / 255.0f, (color >> 16 & 255) / 255.0f,
                                (color >> 24) / 255.0f};
    assert_ok(limn_bind_pipeline(ctx, solid));
    set_quad(ctx, rect);
    assert_ok(limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, &channels, sizeof channels));
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 4}));
}

void copy(limn_context *ctx, limn_pipeline textured, limn_irect rect, limn_texture texture) {
    const limn_sampler nearest = limn_get_sampler(ctx, &(limn_sampler_desc){LIMN_NEAREST, LIMN_NEAREST, LIMN_NEAREST});
    assert_ok(limn_bind_pipeline(ctx, textured));
    set_quad(ctx, rect);
    assert_ok(limn_bind_texture(ctx, LIMN_FRAGMENT, 0, texture, nearest));
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 4}));
}

limn_texture one_texel(limn_context *ctx, limn_color color) {
    const limn_texture texture =
        limn_create_texture(ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &color});
    assert_ok(texture.id);
    return texture;
}

void expect_only_rect(limn_context *ctx, limn_irect rect, limn_color inside, limn_color outside) {
    test_picture picture = test_read_screen(ctx);
    assert_only_rect(&picture, rect, inside, outside);
    test_free_picture(&picture);
}
