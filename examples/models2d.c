// Sixty different rocks, each a filled model, an outline and a glow, in two draws.
#include <limn/limn.h>

enum { ROCKS = 60, CORNERS = 11 };
static limn_model2d fills[ROCKS], outlines[ROCKS];

static bool init(limn_context *ctx, void *user) {
    (void)user;
    limn_random random = {7};
    for (int i = 0; i < ROCKS; i++) {
        limn_vec2 points[CORNERS];
        for (int j = 0; j < CORNERS; j++) {
            const float angle = LIMN_TAU * (float)j / CORNERS, radius = limn_random_between(&random, 0.65f, 1);
            points[j] = (limn_vec2){radius * limn_cos(angle), radius * limn_sin(angle)};
        }
        fills[i] = limn_create_model2d(ctx, &(limn_model2d_desc){LIMN_MODEL_FILLED, points, .point_count = CORNERS});
        outlines[i] =
            limn_create_model2d(ctx, &(limn_model2d_desc){LIMN_MODEL_OUTLINE, points, .point_count = CORNERS});
        if (!fills[i].id || !outlines[i].id) {
            return false;
        }
    }
    return true;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    for (int i = 0; i < ROCKS; i++) {
        const int column = i % 10, row = i / 10;
        const limn_color color = LIMN_RGB(110 + 16 * column, 220 - 20 * row, 255 - 14 * column);
        limn_instance2d rock = {fills[i],
                                .x = 41 + 62 * (float)column,
                                .y = 38 + 57 * (float)row,
                                .rotation = (float)frame->time * (float)(i % 5 - 2) / 2,
                                .scale = 22 + 6 * limn_sin((float)i),
                                .color = limn_fade(color, 0.2f)};
        limn_draw_model2d(ctx, &rock);
        rock.model = outlines[i];
        rock.color = color;
        rock.line_width = 1.5f;
        limn_draw_model2d(ctx, &rock);
        rock.blur = 5;
        limn_draw_model2d(ctx, &rock);
    }
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Models", .width = 640, .height = 360, .init = init, .draw = draw});
}
