// CMakeLists.txt finds the functions to wrap by the macros at the start of this file's lines.
#include "go_between.h"

#include "support/gpu.h"

#include <limn/interop.h>

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker chooses these names
#define REAL(name) __real_##name
#define WRAP(name, result, parameters)                                                                                 \
    result REAL(name) parameters;                                                                                      \
    result __wrap_##name parameters

static struct {
    fault kind;
    SDL_AtomicInt calls;
    int32_t doomed;
} plan;

static limn_context *owner; // of the device
static int32_t live_objects;

bool go_between_fail(fault kind, int32_t number) {
    const bool struck = plan.kind != NO_FAULT && SDL_GetAtomicInt(&plan.calls) >= plan.doomed;
    plan.kind = kind;
    plan.doomed = number;
    SDL_SetAtomicInt(&plan.calls, 0);
    return struck;
}

int32_t go_between_live_objects(void) {
    return live_objects;
}

// ## Allocations

__attribute__((weak)) void __sanitizer_print_stack_trace(void);

static bool may_allocate(void) {
    if (plan.kind != ONE_ALLOCATION && plan.kind != ALL_ALLOCATIONS) {
        return true;
    }
    const int32_t number = SDL_AddAtomicInt(&plan.calls, 1) + 1;
    if (number == plan.doomed && __sanitizer_print_stack_trace && SDL_getenv("LIMN_FAILURE")) {
        __sanitizer_print_stack_trace();
    }
    return number < plan.doomed || (number > plan.doomed && plan.kind == ONE_ALLOCATION) || SDL_OutOfMemory();
}

#define ALLOCATOR(name, result, parameters, arguments)                                                                 \
    WRAP(name, result, parameters) {                                                                                   \
        return may_allocate() ? REAL(name) arguments : NULL;                                                           \
    }

#define CREATOR(name, type)                                                                                            \
    WRAP(name, type *, (SDL_GPUDevice * device, const type##CreateInfo *info)) {                                       \
        type *object = may_allocate() ? REAL(name)(device, info) : NULL;                                               \
        live_objects += object != NULL;                                                                                \
        return object;                                                                                                 \
    }

#define RELEASER(name, type)                                                                                           \
    WRAP(name, void, (SDL_GPUDevice * device, type * object)) {                                                        \
        live_objects -= object != NULL;                                                                                \
        REAL(name)(device, object);                                                                                    \
    }

// clang-format off
ALLOCATOR(SDL_malloc, void *, (size_t size), (size))
ALLOCATOR(SDL_calloc, void *, (size_t count, size_t size), (count, size))
ALLOCATOR(SDL_realloc, void *, (void *memory, size_t size), (memory, size))
ALLOCATOR(SDL_strdup, char *, (const char *text), (text))
ALLOCATOR(SDL_MapGPUTransferBuffer, void *, (SDL_GPUDevice *device, SDL_GPUTransferBuffer *buffer, bool cycle),
          (device, buffer, cycle))
CREATOR(SDL_CreateGPUTexture, SDL_GPUTexture)
CREATOR(SDL_CreateGPUBuffer, SDL_GPUBuffer)
CREATOR(SDL_CreateGPUTransferBuffer, SDL_GPUTransferBuffer)
CREATOR(SDL_CreateGPUSampler, SDL_GPUSampler)
RELEASER(SDL_ReleaseGPUTexture, SDL_GPUTexture)
RELEASER(SDL_ReleaseGPUBuffer, SDL_GPUBuffer)
RELEASER(SDL_ReleaseGPUTransferBuffer, SDL_GPUTransferBuffer)
RELEASER(SDL_ReleaseGPUSampler, SDL_GPUSampler)
RELEASER(SDL_ReleaseGPUFence, SDL_GPUFence)
// clang-format on

// ## Shaders and pipelines

typedef struct kept_object {
    uint64_t key;
    void *object;
    int32_t users;
    bool filters_environment;
    void (*release)(void *object);
} kept_object;

static kept_object kept[1 << 14];
static size_t kept_count;

static uint64_t hash(uint64_t key, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        key = (key ^ ((const uint8_t *)data)[i]) * 0x100000001b3U;
    }
    return key;
}

static uint64_t key_of_SDL_GPUShader(const SDL_GPUShaderCreateInfo *info) {
    return (uintptr_t)info->code; // the tests' bytecode is all static
}

static uint64_t key_of_SDL_GPUComputePipeline(const SDL_GPUComputePipelineCreateInfo *info) {
    return (uintptr_t)info->code;
}

static uint64_t key_of_SDL_GPUGraphicsPipeline(const SDL_GPUGraphicsPipelineCreateInfo *info) {
    const SDL_GPUVertexInputState *input = &info->vertex_input_state;
    const SDL_GPUGraphicsPipelineTargetInfo *targets = &info->target_info;
    uint64_t key = hash(1, info, offsetof(SDL_GPUGraphicsPipelineCreateInfo, vertex_input_state));
    key = hash(key, &info->primitive_type,
               offsetof(SDL_GPUGraphicsPipelineCreateInfo, depth_stencil_state) + sizeof info->depth_stencil_state -
                   offsetof(SDL_GPUGraphicsPipelineCreateInfo, primitive_type));
    key = hash(key, input->vertex_buffer_descriptions,
               input->num_vertex_buffers * sizeof *input->vertex_buffer_descriptions);
    key = hash(key, input->vertex_attributes, input->num_vertex_attributes * sizeof *input->vertex_attributes);
    key = hash(key, targets->color_target_descriptions,
               targets->num_color_targets * sizeof *targets->color_target_descriptions);
    return hash(key, &targets->depth_stencil_format, sizeof targets->depth_stencil_format);
}

static kept_object *find_key(uint64_t key) {
    for (size_t i = 0; i < kept_count; i++) {
        if (kept[i].key == key) {
            return &kept[i];
        }
    }
    assert_true(kept_count < SDL_arraysize(kept));
    kept[kept_count] = (kept_object){.key = key};
    return &kept[kept_count++];
}

static bool filters_environment(SDL_PropertiesID properties) {
    return SDL_strstr(SDL_GetStringProperty(properties, SDL_PROP_GPU_GRAPHICSPIPELINE_CREATE_NAME_STRING, ""),
                      "prefilter");
}

// Fails the test if Limn has released it.
static kept_object *find_live(const void *object) {
    size_t i = 0;
    while (i < kept_count && kept[i].object != object) {
        i++;
    }
    assert_true(i < kept_count && kept[i].users > 0);
    return &kept[i];
}

#define KEPT_RELEASER(name, type)                                                                                      \
    WRAP(name, void, (SDL_GPUDevice * device, type * object)) {                                                        \
        (void)device;                                                                                                  \
        find_live(object)->users--;                                                                                    \
        live_objects--;                                                                                                \
    }                                                                                                                  \
    static void release_##type(void *object) {                                                                         \
        REAL(name)(limn_sdl_device(owner), object);                                                                    \
    }

#define KEPT_CREATOR(name, type)                                                                                       \
    WRAP(name, type *, (SDL_GPUDevice * device, const type##CreateInfo *info)) {                                       \
        if (!may_allocate()) {                                                                                         \
            return NULL;                                                                                               \
        }                                                                                                              \
        kept_object *entry = find_key(key_of_##type(info));                                                            \
        entry->object = entry->object ? entry->object : REAL(name)(device, info);                                      \
        entry->release = release_##type;                                                                               \
        entry->filters_environment = filters_environment(info->props);                                                 \
        entry->users += entry->object != NULL;                                                                         \
        live_objects += entry->object != NULL;                                                                         \
        return entry->object;                                                                                          \
    }

// clang-format off
KEPT_RELEASER(SDL_ReleaseGPUShader, SDL_GPUShader)
KEPT_RELEASER(SDL_ReleaseGPUGraphicsPipeline, SDL_GPUGraphicsPipeline)
KEPT_RELEASER(SDL_ReleaseGPUComputePipeline, SDL_GPUComputePipeline)
KEPT_CREATOR(SDL_CreateGPUShader, SDL_GPUShader)
KEPT_CREATOR(SDL_CreateGPUGraphicsPipeline, SDL_GPUGraphicsPipeline)
KEPT_CREATOR(SDL_CreateGPUComputePipeline, SDL_GPUComputePipeline)

static bool dry, skips_draws;

void go_between_skip_draws(bool skip) {
    dry = skip;
}

WRAP(SDL_BindGPUGraphicsPipeline, void, (SDL_GPURenderPass *pass, SDL_GPUGraphicsPipeline *pipeline)) {
    skips_draws = find_live(pipeline)->filters_environment || dry;
    REAL(SDL_BindGPUGraphicsPipeline)(pass, pipeline);
}

#define DRAW(name, parameters, arguments) \
    WRAP(name, void, parameters) {        \
        if (!skips_draws) {               \
            REAL(name) arguments;         \
        }                                 \
    }

DRAW(SDL_DrawGPUPrimitives, (SDL_GPURenderPass *pass, Uint32 count, Uint32 instances, Uint32 first, Uint32 instance),
     (pass, count, instances, first, instance))
DRAW(SDL_DrawGPUIndexedPrimitives,
     (SDL_GPURenderPass *pass, Uint32 count, Uint32 instances, Uint32 first, Sint32 base, Uint32 instance),
     (pass, count, instances, first, base, instance))

WRAP(SDL_BeginGPURenderPass, SDL_GPURenderPass *, (SDL_GPUCommandBuffer *commands, const SDL_GPUColorTargetInfo *colors,
                                                   Uint32 count, const SDL_GPUDepthStencilTargetInfo *depth)) {
    SDL_GPUColorTargetInfo color = *colors;
    color.load_op = color.load_op == SDL_GPU_LOADOP_LOAD ? color.load_op : SDL_GPU_LOADOP_CLEAR;
    return REAL(SDL_BeginGPURenderPass)(commands, &color, count, depth);
}

// ## Losing the device. The work is really done, so that the device is sound for the next context.

static bool device_works(void) {
    return plan.kind != DEVICE_LOST || SDL_AddAtomicInt(&plan.calls, 1) + 1 < plan.doomed ||
           SDL_SetError("VK_ERROR_DEVICE_LOST");
}

WRAP(SDL_AcquireGPUCommandBuffer, SDL_GPUCommandBuffer *, (SDL_GPUDevice *device)) {
    return device_works() ? REAL(SDL_AcquireGPUCommandBuffer)(device) : NULL;
}

WRAP(SDL_WaitForGPUFences, bool, (SDL_GPUDevice *device, bool all, SDL_GPUFence *const *fences, Uint32 count)) {
    return REAL(SDL_WaitForGPUFences)(device, all, fences, count) && device_works();
}

WRAP(SDL_SubmitGPUCommandBufferAndAcquireFence, SDL_GPUFence *, (SDL_GPUCommandBuffer *commands)) {
    if (!device_works()) {
        SDL_SubmitGPUCommandBuffer(commands);
        return NULL;
    }
    SDL_GPUFence *fence = REAL(SDL_SubmitGPUCommandBufferAndAcquireFence)(commands);
    live_objects += fence != NULL;
    return fence;
}

WRAP(SDL_WaitAndAcquireGPUSwapchainTexture, bool,
     (SDL_GPUCommandBuffer *commands, SDL_Window *window, SDL_GPUTexture **texture, Uint32 *width, Uint32 *height)) {
    return device_works() && REAL(SDL_WaitAndAcquireGPUSwapchainTexture)(commands, window, texture, width, height);
}
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

SDL_GPUDevice *go_between_open(void) {
    owner = limn_create_context(&(limn_context_desc){.width = 1, .height = 1});
    assert_ok(owner);
    return limn_sdl_device(owner);
}

void go_between_close(void) {
    for (; kept_count > 0; kept_count--) {
        if (kept[kept_count - 1].object) {
            kept[kept_count - 1].release(kept[kept_count - 1].object);
        }
    }
    limn_destroy_context(owner);
    SDL_Quit();
}
