// Draws triangle.gltf and a letter, and checks the pixels. This is both C and C++.
#include <SDL3/SDL.h>
#include <limn/limn.h>

enum { SIZE = 64 };

static bool draw(limn_context *ctx, const char *path) {
    static limn_model_desc model;
    static limn_node_desc node;
    static limn_view_desc view;
    model.path = path;
    node.model = limn_load_model(ctx, &model);
    if (!node.model.id) {
        return false;
    }
    const limn_scene scene = limn_create_scene(ctx, NULL);
    limn_frame_bounds(&view.camera, limn_node_bounds(ctx, limn_place_model(ctx, scene, &node)), 1);
    view.tonemap = LIMN_TONEMAP_NONE;
    view.no_environment = true;

    limn_begin_pass(ctx, NULL);
    limn_draw_scene(ctx, scene, &view);
    limn_draw_text(ctx, "H", 2, 2, NULL);
    limn_end_pass(ctx);
    return limn_end_frame(ctx) && limn_get_stats(ctx).mistakes == 0;
}

static bool check(limn_context *ctx) {
    static limn_color pixels[SIZE][SIZE];
    static limn_target screen;
    if (!limn_read_texture(ctx, limn_target_texture(ctx, screen), NULL, pixels)) {
        return false;
    }
    if (pixels[SIZE / 2][SIZE / 2] != LIMN_RGB(255, 0, 0) || pixels[0][SIZE - 1] != LIMN_TRANSPARENT) {
        return SDL_SetError("no red triangle: the middle is %08x", (unsigned)pixels[SIZE / 2][SIZE / 2]);
    }
    limn_color ink = 0;
    for (int x = 0; x < SIZE / 4; x++) {
        ink |= pixels[12][x];
    }
    return ink != 0 || SDL_SetError("no text");
}

int main(int argc, char **argv) {
    static limn_context_desc desc;
    desc.width = desc.height = SIZE;
    limn_context *ctx = limn_create_context(&desc);
    const bool drawn = ctx && draw(ctx, argv[argc - 1]) && check(ctx);
    if (!drawn) {
        SDL_Log("%s", SDL_GetError());
    }
    limn_destroy_context(ctx);
    SDL_Quit();
    return !drawn;
}
