// Translucent polylines with each join and cap, thin lines, and a concave polygon.
#include <limn/limn.h>

static void draw(limn_context *ctx, const limn_frame *frame) {
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(18, 20, 32)});

    const limn_color colors[] = {LIMN_RGBA(255, 184, 76, 170), LIMN_RGBA(120, 220, 170, 170),
                                 LIMN_RGBA(255, 120, 150, 170)};
    for (int i = 0; i < 3; i++) {
        const float x = 42 + 206 * (float)i;
        const limn_vec2 points[] = {{x, 130}, {x + 45, 55}, {x + 95, 125}, {x + 145, 55}};
        limn_draw_polyline(ctx, points, 4, &(limn_line_style){32, colors[i], (limn_join)i, .cap = (limn_cap)i});
        limn_draw_polyline(ctx, points, 4, NULL);
    }

    for (int i = 0; i < 7; i++) {
        limn_vec2 wave[101];
        for (int j = 0; j <= 100; j++) {
            const float phase = 0.12f * (float)j + 0.4f * (float)i - 2 * (float)frame->time;
            wave[j] = (limn_vec2){30 + 3.8f * (float)j, 205 + 19 * (float)i + 14 * limn_sin(phase)};
        }
        const limn_color color = limn_lerp_color(LIMN_RGB(110, 210, 255), LIMN_RGB(150, 110, 255), (float)i / 6);
        limn_draw_polyline(ctx, wave, 101, &(limn_line_style){.width = 0.25f + 0.2f * (float)(i * i), .color = color});
    }

    limn_vec2 cog[40];
    for (int i = 0; i < 40; i++) {
        const float angle = LIMN_TAU * (float)i / 40 + 0.3f * (float)frame->time, radius = i % 4 < 2 ? 72 : 52;
        cog[i] = (limn_vec2){528 + radius * limn_cos(angle), 262 + radius * limn_sin(angle)};
    }
    limn_draw_polygon(ctx, cog, 40, LIMN_RGBA(110, 210, 255, 70));
    limn_draw_polyline(ctx, cog, 40, &(limn_line_style){3, LIMN_RGB(110, 210, 255), LIMN_JOIN_MITER, .closed = true});
    limn_end_pass(ctx);
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Lines", .width = 640, .height = 360, .draw = draw});
}
