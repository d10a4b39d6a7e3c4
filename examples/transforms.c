// A tree drawn with the transform stack, and seen through two cameras in two clips.
#include <limn/limn.h>

static void draw_branch(limn_context *ctx, int depth, float sway) {
    limn_draw_line(ctx, 0, 0, 0, -70, 9,
                   limn_lerp_color(LIMN_RGB(120, 220, 170), LIMN_RGB(170, 120, 90), (float)depth / 8));
    if (depth == 0) {
        limn_draw_circle(ctx, 0, -70, 26, LIMN_RGBA(255, 140, 170, 200));
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        limn_save(ctx);
        limn_translate(ctx, 0, -70);
        limn_rotate(ctx, 0.45f * (float)side + sway);
        limn_scale(ctx, 0.73f, 0.73f);
        draw_branch(ctx, depth - 1, sway);
        limn_restore(ctx);
    }
}

static void draw_view(limn_context *ctx, limn_rect view, const limn_camera2d *camera, float sway) {
    limn_draw_rect(ctx, view, LIMN_RGB(28, 32, 52));
    limn_push_clip(ctx, view);
    limn_save(ctx);
    // A camera looks at the middle of the canvas, so move that to the middle of the view.
    const limn_vec2 size = limn_canvas_size(ctx);
    limn_translate(ctx, view.x + (view.width - size.x) / 2, view.y + (view.height - size.y) / 2);
    limn_apply_camera2d(ctx, camera);
    draw_branch(ctx, 8, sway);
    limn_restore(ctx);
    limn_pop_clip(ctx);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    const float sway = 0.04f * limn_sin((float)frame->time);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    draw_view(ctx, (limn_rect){12, 12, 352, 336}, &(limn_camera2d){.center = {0, -118}, .zoom = 1.15f}, sway);
    draw_view(ctx, (limn_rect){376, 12, 252, 336}, &(limn_camera2d){{75, -185}, .zoom = 5, .rotation = 0.6f}, sway);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Transforms and cameras", .width = 640, .height = 360, .draw = draw});
}
