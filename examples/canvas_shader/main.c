// Shapes drawn through a fragment shader of your own. With --live, it follows ripple.frag.hlsl as you save it.
#include <limn/limn.h>
#include <limn/reload.h>

static bool live;
static limn_shader_set *shaders;
static limn_program ripple;

static bool init(limn_context *ctx, void *user) {
    (void)user;
    const limn_shader_set_desc desc = {.folder = SHADER_FOLDER};
    shaders = live ? limn_create_shader_set(ctx, &desc) : limn_load_shader_set(ctx, &desc);
    if (shaders) {
        ripple = limn_add_program(shaders, &(limn_program_files){.vertex_shader = limn_canvas_vertex_shader(),
                                                                 .fragment = "ripple.frag.hlsl"});
    }
    return ripple.id != 0 && limn_wait_for_shader_set(shaders);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    const float time = (float)frame->time;
    limn_update_shader_set(shaders);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    limn_set_canvas_program(ctx, ripple);
    limn_set_uniforms(ctx, LIMN_FRAGMENT, 0, &time, sizeof time);
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_STAR, 320, 188, time / 4, 140, 68, .sides = 5, .glow = 40});
    for (int side = -1; side <= 1; side += 2) {
        limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_RING, 320 + 226 * (float)side, 180, 0, 70, .inner_radius = 34});
    }
    limn_end_pass(ctx);
}

static void quit(limn_context *ctx, void *user) {
    (void)ctx, (void)user;
    limn_destroy_shader_set(shaders);
}

int main(int argc, char **argv) {
    live = argc > 1 && SDL_strcmp(argv[1], "--live") == 0;
    return limn_run(&(limn_app_desc){
        .title = "A canvas shader", .width = 640, .height = 360, .init = init, .draw = draw, .quit = quit});
}
