// A map of 16,384 tiles, recorded once and replayed under a moving camera with no upload.
#include <limn/limn.h>

enum { TILES = 128, TILE = 16 };
static limn_recording map;

static limn_color ground_at(float x, float y) {
    static const limn_color grounds[] = {LIMN_RGB(36, 72, 140),   LIMN_RGB(48, 104, 176),  LIMN_RGB(72, 148, 204),
                                         LIMN_RGB(232, 212, 150), LIMN_RGB(116, 188, 110), LIMN_RGB(72, 148, 96),
                                         LIMN_RGB(132, 132, 140), LIMN_RGB(236, 240, 244)};
    const float height = limn_sin(0.17f * x + 1.5f * limn_sin(0.13f * y)) + limn_sin(0.19f * y + limn_cos(0.23f * x));
    return grounds[(int)(1.99f * (height + 2))];
}

static bool init(limn_context *ctx, void *user) {
    (void)user;
    limn_begin_recording(ctx);
    for (int y = 0; y < TILES; y++) {
        for (int x = 0; x < TILES; x++) {
            const limn_rect tile = {(float)(x * TILE), (float)(y * TILE), TILE - 1, TILE - 1};
            limn_draw_rounded_rect(ctx, tile, 3, ground_at((float)x, (float)y));
        }
    }
    map = limn_end_recording(ctx);
    return map.id != 0;
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    const float t = 0.2f * (float)frame->time;
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});
    limn_apply_camera2d(ctx, &(limn_camera2d){{1024 + 400 * limn_cos(t), 1024 + 400 * limn_sin(t)}, .zoom = 0.75f});
    limn_draw_recording(ctx, map);
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "A tile map", .width = 640, .height = 360, .init = init, .draw = draw});
}
