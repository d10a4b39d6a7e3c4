// An SDL_GPU program with its own device, window, loop and render pass, to which Limn adds a dial and a label. The
// additions are marked "Limn". Like the other examples, with LIMN_PICTURE=out.png it saves a frame and opens no window.
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <limn/limn.h>

enum { WIDTH = 640, HEIGHT = 360 };

static const SDL_GPUTextureFormat FORMAT = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

typedef struct program {
    SDL_Window *window; // NULL when it only saves a picture
    SDL_GPUDevice *device;
    SDL_GPUTexture *picture; // what it draws into, and then stretches over the window
    limn_context *limn;
} program;

static bool start(program *p, bool with_window) {
    if (!with_window) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    }
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        return false;
    }
    p->device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_DXIL | SDL_GPU_SHADERFORMAT_MSL,
                                    SDL_GetHintBoolean("LIMN_DEBUG", false), NULL);
    if (!p->device) {
        return false;
    }
    if (with_window) {
        p->window = SDL_CreateWindow("An existing program", WIDTH, HEIGHT, 0);
        if (!p->window || !SDL_ClaimWindowForGPUDevice(p->device, p->window)) {
            return false;
        }
    }
    const SDL_GPUTextureCreateInfo info = {.format = FORMAT,
                                           .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                           .width = WIDTH,
                                           .height = HEIGHT,
                                           .layer_count_or_depth = 1,
                                           .num_levels = 1};
    p->picture = SDL_CreateGPUTexture(p->device, &info);

    // Limn: a context on the program's device. It is given no window, so presenting stays the program's job.
    p->limn = p->picture ? limn_create_context(&(limn_context_desc){.device = p->device}) : NULL;
    return p->limn != NULL;
}

static void stop(program *p) {
    limn_destroy_context(p->limn); // Limn: before the device
    if (p->device) {
        SDL_ReleaseGPUTexture(p->device, p->picture);
        SDL_DestroyGPUDevice(p->device);
    }
    SDL_Quit();
}

// Limn: these calls only record, so they need no command buffer.
static void draw_overlay(limn_context *ctx, uint32_t frame) {
    limn_begin_external_pass(ctx, &(limn_external_pass_desc){.width = WIDTH, .height = HEIGHT, .color_format = FORMAT});
    const float angle = (float)frame / 30;
    limn_draw_circle(ctx, 320, 180, 100, LIMN_RGB(255, 128, 0));
    limn_draw_circle(ctx, 320 + 75 * SDL_cosf(angle), 180 + 75 * SDL_sinf(angle), 14, LIMN_WHITE);
    limn_draw_textf(ctx, 20, 20, NULL, "Frame %u", (unsigned)frame);
    limn_end_pass(ctx);
}

static bool present(const program *p, SDL_GPUCommandBuffer *commands) {
    SDL_GPUBlitInfo blit = {.source = {.texture = p->picture, .w = WIDTH, .h = HEIGHT},
                            .load_op = SDL_GPU_LOADOP_DONT_CARE};
    SDL_GPUBlitRegion *screen = &blit.destination;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, p->window, &screen->texture, &screen->w, &screen->h)) {
        return false;
    }
    if (screen->texture) {
        SDL_BlitGPUTexture(commands, &blit);
    }
    return true;
}

static bool draw_frame(const program *p, uint32_t frame) {
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(p->device);
    if (!commands) {
        return false;
    }
    draw_overlay(p->limn, frame);
    bool drawn = limn_record_frame(p->limn, commands); // Limn: its uploads, before the pass

    const SDL_GPUColorTargetInfo target = {
        .texture = p->picture, .clear_color = {0, 0.2f, 0.4f, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
    // The program's own draws go here.
    drawn = drawn && limn_record_external_pass(p->limn, commands, pass); // Limn: its draws, inside the pass
    SDL_EndGPURenderPass(pass);

    drawn = drawn && (!p->window || present(p, commands));
    return SDL_SubmitGPUCommandBuffer(commands) && drawn;
}

static bool run(const program *p) {
    for (uint32_t frame = 0; p->window || frame < 3; frame++) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) {
                return true;
            }
        }
        if (!draw_frame(p, frame)) {
            return false;
        }
    }
    return true;
}

// Limn: it can use the program's textures too.
static bool save(const program *p, const char *path) {
    const limn_texture_desc desc = {.width = WIDTH, .height = HEIGHT, .format = FORMAT, .usage = LIMN_TEXTURE_TARGET};
    const limn_texture texture = limn_wrap_texture(p->limn, p->picture, &desc);
    return texture.id && limn_save_texture(p->limn, texture, path);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    const char *path = SDL_getenv("LIMN_PICTURE");
    program p = {0};
    const bool done = start(&p, !path) && run(&p) && (!path || save(&p, path));
    if (!done) {
        SDL_Log("%s", SDL_GetError());
    }
    stop(&p);
    return !done;
}
