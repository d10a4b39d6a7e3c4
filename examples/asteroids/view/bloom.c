// The glow: halve the picture again and again, then add each level to the one above it. It needs no shader.
#include "view.h"

static bool fit_levels(limn_context *ctx, bloom *b, limn_target_desc screen_desc) {
    if (b->width != screen_desc.width || b->height != screen_desc.height) {
        b->width = screen_desc.width;
        b->height = screen_desc.height;
        // The levels keep their size on a larger screen, so that the glow reaches as far across the arena.
        const uint32_t height = SDL_min(SDL_max(b->height / 2, 32u), 540u);
        const uint32_t width = SDL_clamp(height * b->width / SDL_max(b->height, 1u), 32u, 4096u);
        for (uint32_t i = 0; i < BLOOM_LEVELS; i++) {
            if (b->levels[i].id) {
                limn_destroy_target(ctx, b->levels[i]);
            }
            b->levels[i] =
                limn_create_target(ctx, &(limn_target_desc){.width = width >> i,
                                                            .height = height >> i,
                                                            .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
                                                            .label = "bloom"});
        }
    }
    return b->levels[0].id && b->levels[BLOOM_LEVELS - 1].id;
}

// Draws one target over the whole of the current one, moved by `shift` of its own pixels.
static void stretch(limn_context *ctx, limn_target from, vec2 shift, float strength) {
    const vec2 size = limn_canvas_size(ctx);
    limn_draw_sprite(ctx, &(limn_sprite){.texture = limn_target_texture(ctx, from),
                                         .x = shift.x,
                                         .y = shift.y,
                                         .width = size.x,
                                         .height = size.y,
                                         .tint = limn_fade(LIMN_WHITE, strength)});
}

// Four samples apart from each other blur more evenly than one.
static void blur_into(limn_context *ctx, limn_target to, limn_load load, limn_target from, float spread,
                      float strength) {
    limn_begin_pass(ctx, &(limn_pass_desc){.target = to, .load = load, .clear = LIMN_BLACK});
    limn_set_blend_mode(ctx, LIMN_MODE_ADD);
    for (int32_t i = 0; i < 4; i++) {
        stretch(ctx, from, (vec2){i & 1 ? spread : -spread, i & 2 ? spread : -spread}, strength / 4);
    }
    limn_end_pass(ctx);
}

void add_bloom(limn_context *ctx, bloom *b) {
    const limn_target screen_target = {0};
    if (!fit_levels(ctx, b, limn_describe_target(ctx, screen_target))) {
        return;
    }
    // The picture times itself keeps what is bright, and loses the sky.
    limn_begin_pass(ctx, &(limn_pass_desc){.target = b->levels[0], .clear = LIMN_BLACK});
    stretch(ctx, screen_target, (vec2){0, 0}, 1);
    limn_set_blend_mode(ctx, LIMN_MODE_MULTIPLY);
    stretch(ctx, screen_target, (vec2){0, 0}, 0.9f);
    limn_end_pass(ctx);

    for (int32_t i = 1; i < BLOOM_LEVELS; i++) {
        blur_into(ctx, b->levels[i], LIMN_CLEAR, b->levels[i - 1], 0.45f, 1);
    }
    for (int32_t i = BLOOM_LEVELS - 1; i > 1; i--) {
        blur_into(ctx, b->levels[i - 1], LIMN_KEEP, b->levels[i], 0.9f, 1);
    }
    limn_begin_pass(ctx, &(limn_pass_desc){.load = LIMN_KEEP});
    limn_set_blend_mode(ctx, LIMN_MODE_ADD);
    stretch(ctx, b->levels[1], (vec2){0, 0}, 0.48f);
    limn_end_pass(ctx);
}
