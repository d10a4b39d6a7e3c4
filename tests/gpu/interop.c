// Limn on the caller's device and in the caller's pass, and raw SDL calls in Limn's.
#include "quads.h"

#include <limn/interop.h>

static const limn_render_state REPLACE = {0};

// The group's context lends its device, and its screen stands for a texture of the caller's own.
static limn_context *guest_of(limn_context *host) {
    limn_context *guest =
        limn_create_context(&(limn_context_desc){.device = limn_sdl_device(host), .width = 1, .height = 1});
    assert_ok(guest);
    test_watch_mistakes(guest);
    assert_ok(limn_end_frame(host));
    return guest;
}

static SDL_GPUTexture *screen_of(limn_context *host) {
    return limn_sdl_texture(host, limn_target_texture(host, (limn_target){0}));
}

static void limn_draws_inside_the_callers_pass(void **state) {
    limn_context *host = *state, *ctx = guest_of(host);
    const limn_irect rect = {9, 3, 20, 40};
    const limn_target layer = limn_create_target(ctx, &(limn_target_desc){2, 2});
    const limn_texture texture = limn_target_texture(ctx, layer);
    assert_ok(limn_begin_external_pass(
        ctx, &(limn_external_pass_desc){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM}));
    // Before the first draw, other passes are still in time.
    assert_ok(limn_begin_pass(ctx, &(limn_pass_desc){.target = layer, .clear = GREEN}));
    limn_end_pass(ctx);
    limn_set_scissor(ctx, &rect);
    copy(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, REPLACE), WHOLE, texture);

    assert_false(limn_write_texture(ctx, texture, NULL, (limn_color[4]){0}));
    assert_mistake("limn_write_texture: this would split the external pass");
    assert_false(limn_begin_pass(ctx, &(limn_pass_desc){.target = layer}));
    limn_end_pass(ctx);
    assert_mistake("limn_begin_pass: this would split the external pass");
    limn_bind_pipeline(ctx, quad_pipeline(ctx, LIMN_TEXTURE_FRAG, (limn_render_state){.depth_test = LIMN_LESS}));
    assert_false(limn_draw(ctx, &(limn_draw_desc){.count = 4}));
    assert_mistake("the external pass has no depth_format");
    limn_end_pass(ctx);
    limn_destroy_target(ctx, layer);

    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(limn_sdl_device(ctx));
    assert_ok(limn_record_frame(ctx, commands));
    const SDL_GPUColorTargetInfo color = {
        .texture = screen_of(host), .clear_color = {0, 0, 1, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, NULL);
    assert_ok(limn_record_external_pass(ctx, commands, pass));
    SDL_EndGPURenderPass(pass);
    assert_ok(SDL_SubmitGPUCommandBuffer(commands));
    assert_int_equal(limn_get_stats(ctx).draws, 1);
    limn_destroy_context(ctx);
    expect_only_rect(host, rect, GREEN, BLUE);
}

static void a_wrapped_texture_is_a_target_and_stays_the_callers(void **state) {
    limn_context *host = *state, *ctx = guest_of(host);
    const limn_texture wrapped = limn_wrap_texture(
        ctx, screen_of(host), &(limn_texture_desc){TEST_SCREEN_SIZE, TEST_SCREEN_SIZE, .usage = LIMN_TEXTURE_TARGET});
    limn_begin_pass(ctx, &(limn_pass_desc){.target = limn_create_target(ctx, &(limn_target_desc){.texture = wrapped}),
                                           .clear = RED});
    fill(ctx, quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE), (limn_irect){1, 2, 3, 4}, BLUE);
    limn_end_pass(ctx);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(limn_sdl_device(ctx));
    assert_ok(limn_record_frame(ctx, commands));
    assert_ok(SDL_SubmitGPUCommandBuffer(commands));
    limn_destroy_context(ctx);
    expect_only_rect(host, (limn_irect){1, 2, 3, 4}, BLUE, RED);
}

// Draws with the pipeline that Limn left bound, and leaves a uniform and a scissor of its own behind.
static void draw_raw(void *calls, const limn_callback_info *info) {
    ++*(int *)calls;
    assert_int_equal(info->color_format, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM);
    SDL_PushGPUFragmentUniformData(info->commands, 0, &(limn_vec4){0, 1, 0, 1}, sizeof(limn_vec4));
    SDL_SetGPUScissor(info->pass, &(SDL_Rect){0, 0, 64, 8});
    SDL_DrawGPUPrimitives(info->pass, 4, 1, 0, 0);
}

static void a_callback_draws_in_its_place(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline solid = quad_pipeline(ctx, LIMN_SOLID_FRAG, REPLACE);
    int calls = 0;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = RED});
    fill(ctx, solid, (limn_irect){0, 0, 64, 8}, RED);
    assert_ok(limn_add_callback(ctx, &(limn_callback_desc){draw_raw, &calls}));
    fill(ctx, solid, (limn_irect){32, 0, 32, 64}, RED);
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){0, 0, 32, 8}, GREEN, RED);
    assert_int_equal(calls, 1);
}

int test_interop(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(limn_draws_inside_the_callers_pass),
        gpu_test(a_wrapped_texture_is_a_target_and_stays_the_callers),
        gpu_test(a_callback_draws_in_its_place),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
