// Sprites from a sheet: turned, tinted, flipped, magnified and nine-sliced. limn_load_texture would read the sheet from
// a file; this one is drawn into a target.
#include <limn/limn.h>

static limn_texture sheet;
static const limn_irect fish = {0, 0, 48, 32}, panel = {48, 0, 32, 32};

static bool init(limn_context *ctx, void *user) {
    (void)user;
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){.width = 80, .height = 32});
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_TRIANGLE, .points = {{3, 6}, {3, 26}, {20, 16}}, .radius = 1,
                                       .color = LIMN_RGB(200, 200, 200)});
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_ELLIPSE, 29, 16, .width = 34, .height = 23});
    limn_draw_circle(ctx, 37, 13, 2.5f, LIMN_RGB(18, 20, 32));
    limn_draw_rounded_rect(ctx, (limn_rect){48, 0, 32, 32}, 12, LIMN_RGB(110, 210, 255));
    limn_draw_rounded_rect(ctx, (limn_rect){51, 3, 26, 26}, 9, LIMN_RGB(32, 48, 80));
    limn_end_pass(ctx);
    sheet = limn_target_texture(ctx, target);
    return sheet.id != 0;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    for (int i = 0; i < 36; i++) {
        const float radius = i < 18 ? 140 : i < 30 ? 96 : 52, count = i < 18 ? 18 : i < 30 ? 12 : 6;
        const float angle = LIMN_TAU * (float)i / count + 60 * (float)frame->time / radius;
        limn_draw_sprite(ctx, &(limn_sprite){sheet, 180 + radius * limn_cos(angle), 180 + radius * limn_sin(angle),
                                             .source = fish, .origin = {0.5f, 0.5f}, .rotation = angle + LIMN_PI / 2,
                                             .tint = LIMN_RGB(255, 110 + 4 * i, 160 - 3 * i)});
    }
    const limn_borders borders = {.left = 13, .top = 13, .right = 13, .bottom = 13};
    limn_draw_nine_slice(ctx, &(limn_sprite){sheet, 370, 24, 246, 148, .source = panel}, &borders);
    limn_draw_nine_slice(ctx, &(limn_sprite){sheet, 370, 188, 246, 148, .source = panel}, &borders);
    limn_draw_sprite(ctx, &(limn_sprite){sheet, 397, 34, 192, 128, .source = fish});
    limn_set_filter(ctx, LIMN_NEAREST);
    limn_draw_sprite(ctx, &(limn_sprite){sheet, 397, 198, 192, 128, .source = fish, .flip_x = true});
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Sprites", .width = 640, .height = 360, .init = init, .draw = draw});
}
