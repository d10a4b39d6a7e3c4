// A context's life: its device, its modules, and the objects that wait to be released.
#include "gpu/context.h"

#include "base/error.h"

#include <SDL3/SDL.h>

static bool start_video(limn_context *ctx) {
    // With no window nobody reads events, so SDL must not turn Ctrl+C into one.
    if (!SDL_WasInit(SDL_INIT_EVENTS)) {
        SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    }
    ctx->started_video = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (!ctx->started_video && !SDL_GetHint(SDL_HINT_VIDEO_DRIVER)) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        ctx->started_video = SDL_InitSubSystem(SDL_INIT_VIDEO);
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    }
    return ctx->started_video || limn_prefix_error("cannot start SDL's video");
}

static bool open_device(limn_context *ctx, const limn_context_desc *desc) {
    ctx->device = desc->device;
    if (!ctx->device) {
        if (!start_video(ctx)) {
            return false;
        }
        const SDL_GPUShaderFormat formats =
            SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_DXIL | SDL_GPU_SHADERFORMAT_MSL;
        // With no display SDL remarks on a Vulkan extension that only windows need.
        const SDL_LogPriority priority = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
        SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_max(priority, SDL_LOG_PRIORITY_WARN));
        ctx->device = SDL_CreateGPUDevice(formats, desc->debug || SDL_GetHintBoolean("LIMN_DEBUG", false), NULL);
        SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, priority);
        ctx->owns_device = true;
        if (!ctx->device) {
            return limn_prefix_error("no GPU with Vulkan, Direct3D 12 or Metal (with none, Mesa's lavapipe serves)");
        }
    }
    ctx->direct3d = SDL_strcmp(SDL_GetGPUDeviceDriver(ctx->device), "direct3d12") == 0;
    // SDL can neither count a GPU's graphics units nor time its work, so those that are known to have few go by name.
    const char *name =
        SDL_GetStringProperty(SDL_GetGPUDeviceProperties(ctx->device), SDL_PROP_GPU_DEVICE_NAME_STRING, "");
    ctx->few_graphics_units =
        SDL_GetHintBoolean("LIMN_FEW_GRAPHICS_UNITS", SDL_strstr(name, "H100") || SDL_strstr(name, "H200"));

    static const SDL_GPUTextureFormat depth_formats[] = {
        SDL_GPU_TEXTUREFORMAT_D16_UNORM, SDL_GPU_TEXTUREFORMAT_D24_UNORM, SDL_GPU_TEXTUREFORMAT_D32_FLOAT};
    for (size_t i = 0; i < SDL_arraysize(depth_formats); i++) {
        if (SDL_GPUTextureSupportsFormat(ctx->device, depth_formats[i], SDL_GPU_TEXTURETYPE_2D,
                                         SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER)) {
            ctx->depth_format = depth_formats[i];
        }
    }
    return true;
}

static bool claim_window(limn_context *ctx, const limn_context_desc *desc) {
    if (!desc->window) {
        return true;
    }
    // The owner of a device may have claimed the window already.
    if (ctx->owns_device || !SDL_GetGPUSwapchainTextureFormat(ctx->device, desc->window)) {
        ctx->claimed_window = SDL_ClaimWindowForGPUDevice(ctx->device, desc->window);
        if (!ctx->claimed_window) {
            return limn_prefix_error("cannot draw to the window");
        }
    }
    ctx->window = desc->window;
    static const SDL_GPUPresentMode unsynchronised[] = {SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX};
    for (size_t i = 0; desc->no_vsync && i < SDL_arraysize(unsynchronised); i++) {
        if (SDL_WindowSupportsGPUPresentMode(ctx->device, ctx->window, unsynchronised[i])) {
            return SDL_SetGPUSwapchainParameters(ctx->device, ctx->window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                                 unsynchronised[i]);
        }
    }
    return true;
}

limn_context *limn_create_context(const limn_context_desc *desc) {
    desc = desc ? desc : &(const limn_context_desc){0};
    limn_context *ctx = SDL_calloc(1, sizeof *ctx);
    if (!ctx) {
        return NULL;
    }
    ctx->submission = 1;
    if (open_device(ctx, desc) && claim_window(ctx, desc) && limn_open_samplers(ctx) && limn_open_screen(ctx, desc)) {
        return ctx;
    }
    limn_destroy_context(ctx);
    return NULL;
}

static void delete_objects(limn_context *ctx) {
    for (size_t i = 0; i < ctx->pipelines.slots.count; i++) {
        limn_delete_pipeline(ctx, (limn_pipeline){ctx->pipelines.slots.items[i].id});
    }
    for (size_t i = 0; i < ctx->programs.slots.count; i++) {
        limn_delete_program(ctx, (limn_program){ctx->programs.slots.items[i].id});
    }
    for (size_t i = 0; i < ctx->textures.slots.count; i++) {
        limn_delete_texture(ctx, (limn_texture){ctx->textures.slots.items[i].id});
    }
    for (size_t i = 0; i < ctx->buffers.slots.count; i++) {
        limn_delete_buffer(ctx, (limn_buffer){ctx->buffers.slots.items[i].id});
    }
    for (size_t i = 0; i < ctx->samplers.count; i++) {
        SDL_ReleaseGPUSampler(ctx->device, ctx->samplers.items[i].sdl);
    }
    limn_release_graves(ctx);
    limn_pool_free(&ctx->pipelines);
    limn_pool_free(&ctx->programs);
    limn_pool_free(&ctx->targets);
    limn_pool_free(&ctx->textures);
    limn_pool_free(&ctx->buffers);
    LIMN_ARRAY_FREE(&ctx->samplers);
    LIMN_ARRAY_FREE(&ctx->slabs);
    LIMN_ARRAY_FREE(&ctx->graves);
}

void limn_destroy_context(limn_context *ctx) {
    if (!ctx) {
        return;
    }
    // A program that is cleaning up after a failure still wants to report it.
    char error[1024];
    SDL_utf8strlcpy(error, SDL_GetError(), sizeof error);
    // What was recorded is dropped.
    ctx->close_batch = NULL;
    ctx->pass_count = 0;
    ctx->pass_list = NULL;
    for (size_t id = LIMN_MODULE_COUNT; id-- > 0;) {
        if (ctx->head.modules[id] && ctx->hooks[id]->destroy) {
            ctx->hooks[id]->destroy(ctx->head.modules[id]);
        }
        SDL_free(ctx->head.modules[id]);
        ctx->head.modules[id] = NULL;
    }
    limn_wait(ctx);
    limn_free_streams(ctx);
    limn_release_download(ctx);
    delete_objects(ctx);
    limn_free_commands(&ctx->front);
    limn_free_commands(&ctx->ordered);
    limn_free_commands(&ctx->external);
    if (ctx->claimed_window) {
        SDL_ReleaseWindowFromGPUDevice(ctx->device, ctx->window);
    }
    if (ctx->owns_device && ctx->device) {
        SDL_DestroyGPUDevice(ctx->device);
    }
    if (ctx->started_video) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    SDL_free(ctx);
    SDL_SetError("%s", error);
}

SDL_GPUDevice *limn_sdl_device(const limn_context *ctx) {
    return ctx->device;
}

SDL_GPUTextureFormat limn_depth_format(const limn_context *ctx) {
    return ctx->depth_format;
}

bool limn_has_few_graphics_units(const limn_context *ctx) {
    return ctx->few_graphics_units;
}

limn_stats limn_get_stats(const limn_context *ctx) {
    return ctx->stats;
}

void *limn_add_module(limn_context *ctx, limn_module_id id, size_t size, const limn_module_hooks *hooks) {
    static const limn_module_hooks no_hooks;
    ctx->hooks[id] = hooks ? hooks : &no_hooks;
    ctx->head.modules[id] = SDL_calloc(1, size);
    return ctx->head.modules[id];
}

void limn_open_batch(limn_context *ctx, const char *call, limn_batch_closer close, void *state) {
    limn_close_batch(ctx, call);
    ctx->close_batch = close;
    ctx->batch_state = state;
}

void limn_close_batch(limn_context *ctx, const char *call) {
    const limn_batch_closer close = ctx->close_batch;
    if (close) {
        ctx->close_batch = NULL;
        close(ctx->batch_state, call);
    }
}

void limn_copy_label(char label[LIMN_LABEL_SIZE], const char *given, const char *kind, uint32_t id) {
    if (given) {
        SDL_utf8strlcpy(label, given, LIMN_LABEL_SIZE);
    } else {
        SDL_snprintf(label, LIMN_LABEL_SIZE, "%s %u", kind, (unsigned)(id & LIMN_POOL_SLOT_MASK));
    }
}

SDL_PropertiesID limn_name_properties(const char *property, const char *label) {
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetStringProperty(properties, property, label);
    return properties;
}

bool limn_expect_mortal(limn_context *ctx) {
    if (!LIMN_ARRAY_RESERVE(&ctx->graves, ctx->graves.count + ctx->mortal_count + 1)) {
        return false;
    }
    ctx->mortal_count++;
    return true;
}

void limn_bury(limn_context *ctx, limn_grave_kind kind, void *sdl) {
    ctx->mortal_count--;
    if (sdl) {
        ctx->graves.items[ctx->graves.count++] = (limn_grave){kind, sdl};
    }
    if (ctx->front.commands.count + ctx->ordered.commands.count + ctx->external.commands.count == 0) {
        limn_release_graves(ctx);
    }
}

void limn_release_graves(limn_context *ctx) {
    for (size_t i = 0; i < ctx->graves.count; i++) {
        void *sdl = ctx->graves.items[i].sdl;
        switch (ctx->graves.items[i].kind) {
        case LIMN_GRAVE_TEXTURE:
            SDL_ReleaseGPUTexture(ctx->device, sdl);
            break;
        case LIMN_GRAVE_BUFFER:
            SDL_ReleaseGPUBuffer(ctx->device, sdl);
            break;
        case LIMN_GRAVE_GRAPHICS_PIPELINE:
            SDL_ReleaseGPUGraphicsPipeline(ctx->device, sdl);
            break;
        case LIMN_GRAVE_COMPUTE_PIPELINE:
            SDL_ReleaseGPUComputePipeline(ctx->device, sdl);
            break;
        }
    }
    ctx->graves.count = 0;
}
