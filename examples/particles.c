// A steady fire and bursts of sparks, stepped at a fixed rate and drawn between steps.
#include <limn/limn.h>

static limn_particles flames, sparks;

static bool init(limn_context *ctx, void *user) {
    (void)user;
    flames = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 20,
                                                               .end_radius = 3,
                                                               .start_color = LIMN_RGBA(255, 110, 35, 70),
                                                               .end_color = LIMN_RGBA(200, 20, 40, 0),
                                                               .gravity = {0, -170},
                                                               .softness = 1});
    sparks = limn_create_particles(
        ctx, &(limn_particles_desc){
                 .start_radius = 1.4f, .end_radius = 0.6f, .gravity = {0, 60}, .drag = 2.2f, .streak = 0.12f});
    return flames.id && sparks.id;
}

static void update(limn_context *ctx, const limn_step *step) {
    limn_step_particles(ctx, flames, step->dt);
    limn_emit_particles(ctx, flames,
                        &(limn_emitter){130, 300, .radius = 26, .rate = 500, .speed = {5, 28}, .life = {0.7f, 1.8f}});

    limn_step_particles(ctx, sparks, step->dt);
    if (step->index % 22 == 0) {
        const limn_color colors[] = {LIMN_RGB(110, 210, 255), LIMN_RGB(255, 120, 170), LIMN_RGB(255, 210, 110)};
        const float turn = 2.4f * (float)step->index / 22;
        const limn_emitter shell = {420 + 105 * limn_cos(turn), 165 + 70 * limn_sin(turn), .speed = {60, 290},
                                    .life = {0.9f, 1.6f}, .tint = colors[step->index % 3]};
        limn_burst_particles(ctx, sparks, &shell, 260);
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    limn_set_blend_mode(ctx, LIMN_MODE_ADD);
    limn_draw_particles(ctx, flames, frame->alpha);
    limn_draw_particles(ctx, sparks, frame->alpha);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){
        .title = "Particles", .width = 640, .height = 360, .init = init, .update = update, .draw = draw});
}
