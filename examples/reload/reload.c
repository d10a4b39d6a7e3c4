// Live reload: edit shaders/ripple.frag while this runs. It needs glslang.
#include "shaders/shared.h"

#include <limn/limn.h>
#include <limn/reload.h>

static limn_shader_set *set;
static limn_program program;
static limn_pipeline pipeline;

// With this, a shader whose block no longer matches the struct is refused, and the field is named.
static const limn_shader_field ripple_fields[] = {LIMN_FIELD(ripple, center), LIMN_FIELD(ripple, time),
                                                  LIMN_FIELD(ripple, wavelength)};
static const limn_struct_layout ripple_layout = {"Ripple", sizeof(ripple), ripple_fields, 3};

static bool init(limn_context *ctx, void *user) {
    (void)user;
    // To ship: run `limn shaders build shaders --preamble shaders/shared.h`, and call limn_load_shader_set here.
    set = limn_create_shader_set(ctx,
                                 &(limn_shader_set_desc){.folder = SHADERS, .options.preamble = SHADERS "/shared.h"});
    if (!set) {
        return false;
    }
    program = limn_add_program(set, &(limn_program_files){.vertex_shader = limn_get_shader(LIMN_QUAD_VERT),
                                                          .fragment = "ripple.frag",
                                                          .layouts = &ripple_layout,
                                                          .layout_count = 1});
    limn_wait_for_shader_set(set); // so that the first frame has a picture; a broken shader can be mended later
    pipeline = limn_create_pipeline(
        ctx, &(limn_pipeline_desc){.program = program, .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP});
    return pipeline.id != 0;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_update_shader_set(set);

    const limn_quad window = {.target = {-1, 1, 1, -1}};
    const ripple wave = {.center = {frame->width * frame->scale / 2, frame->height * frame->scale / 2},
                         .time = (float)frame->time,
                         .wavelength = 60 * frame->scale};
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    limn_bind_pipeline(ctx, pipeline);
    limn_set_uniforms(ctx, LIMN_VERTEX, 0, &window, sizeof window);
    limn_set_uniforms(ctx, LIMN_FRAGMENT, RIPPLE_SLOT, &wave, sizeof wave);
    limn_draw(ctx, &(limn_draw_desc){.count = 4});

    const char *message = limn_get_program_status(set, program).message;
    limn_draw_text(ctx, *message ? message : "Edit " SHADERS "/ripple.frag, and save.", 20, 20,
                   &(limn_text_style){.wrap_width = frame->width - 40});
    limn_end_pass(ctx);
}

static void quit(limn_context *ctx, void *user) {
    (void)ctx, (void)user;
    limn_destroy_shader_set(set);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Live reload", .init = init, .draw = draw, .quit = quit});
}
