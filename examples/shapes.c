// Every kind of shape: filled, stroked, with a gradient, and glowing.
#include <limn/limn.h>

static const limn_shape shapes[] = {
    {LIMN_SHAPE_CIRCLE, .radius = 22},
    {LIMN_SHAPE_RING, .radius = 22, .inner_radius = 13},
    {LIMN_SHAPE_ARC, .radius = 22, .inner_radius = 12, .rotation = 2.3f, .sweep = 4.8f},
    {LIMN_SHAPE_PIE, .radius = 22, .rotation = 0.6f, .sweep = 5.1f},
    {LIMN_SHAPE_ELLIPSE, .width = 26, .height = 50, .rotation = 0.5f},
    {LIMN_SHAPE_BOX, .width = 40, .height = 44, .corners = {18, 4, 18, 0}},
    {LIMN_SHAPE_CAPSULE, .points = {{-10, 15}, {10, -15}}, .radius = 10},
    {LIMN_SHAPE_TRIANGLE, .points = {{-19, 19}, {19, 19}, {0, -19}}, .radius = 3},
    {LIMN_SHAPE_POLYGON, .radius = 24, .sides = 6},
    {LIMN_SHAPE_STAR, .radius = 25, .inner_radius = 11, .sides = 5},
    {LIMN_SHAPE_CURVE, .points = {{-16, 18}, {0, -56}, {16, 18}}, .radius = 5},
};

static void draw(limn_context *ctx, const limn_frame *frame) {
    (void)frame;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    for (size_t i = 0; i < SDL_arraysize(shapes); i++) {
        limn_shape looks[4] = {shapes[i], shapes[i], shapes[i], shapes[i]};
        looks[0].color = LIMN_RGB(255, 184, 76);
        looks[1].color = LIMN_RGB(120, 220, 170);
        looks[1].stroke = 2;
        looks[2].color = LIMN_RGB(255, 120, 150);
        looks[2].gradient = (limn_gradient){LIMN_LINEAR_GRADIENT, .color = LIMN_RGB(120, 90, 255)};
        looks[3].color = LIMN_RGB(110, 210, 255);
        looks[3].stroke = 1.5f;
        looks[3].glow = 14;
        for (size_t row = 0; row < 4; row++) {
            looks[row].x = 40 + 56 * (float)i;
            looks[row].y = 54 + 84 * (float)row;
        }
        limn_draw_shapes(ctx, looks, 4);
    }
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Shapes", .width = 640, .height = 360, .draw = draw});
}
