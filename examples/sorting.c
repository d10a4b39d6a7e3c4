// Trees drawn in no order, and sorted so that nearer ones stand in front and every shadow lies beneath.
#include <limn/limn.h>

// Each part is given the place of the tree's foot, so they sort as one and keep their order.
static void draw_tree(limn_context *ctx, float x, float y, float size, limn_color leaves) {
    limn_set_sort_layer(ctx, 0);
    limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_ELLIPSE, x + 8, y, .width = 2.2f * size, .height = 0.6f * size,
                                       .color = LIMN_RGBA(0, 20, 20, 80)});
    limn_set_sort_layer(ctx, 1);
    limn_draw_line(ctx, x, y, x, y - size, size / 4, LIMN_RGB(110, 76, 56));
    for (int i = 0; i < 3; i++) {
        const float half = size * (1 - 0.22f * (float)i), base = -size * (0.5f + 0.6f * (float)i);
        limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_TRIANGLE, x, y, .radius = 2, .color = leaves,
                                           .points = {{-half, base}, {half, base}, {0, base - 1.2f * size}},
                                           .gradient = {LIMN_LINEAR_GRADIENT, .color = LIMN_RGB(24, 84, 76)}});
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    (void)frame;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(196, 214, 226)});
    limn_random random = {3};
    limn_begin_sort(ctx, LIMN_SORT_BY_Y);
    for (int i = 0; i < 70; i++) {
        const float x = limn_random_between(&random, 20, 620), y = limn_random_between(&random, 70, 345);
        const float shade = limn_random_between(&random, 0, 1);
        draw_tree(ctx, x, y, 14 + y / 20, limn_lerp_color(LIMN_RGB(80, 190, 140), LIMN_RGB(190, 225, 120), shade));
    }
    limn_end_sort(ctx);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Sorting", .width = 640, .height = 360, .draw = draw});
}
